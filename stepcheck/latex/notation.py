"""What the letters of a formula stand for, as far as reading it depends on that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..terms import COMPLEXES, INTEGERS, NATURALS, NATURALS0, OMITTED, ONE, Context, Term
from ..terms.statements import unquantified
from .lexer.symbols import is_capital, is_word
from .survey import Survey

if TYPE_CHECKING:
    from .formula import Formula

#: Letters that have a standard meaning unless they are used as variables.
_RESERVED = frozenset(("e", "i", "j", r"\pi"))


@dataclass(frozen=True)
class Notation:
    r"""Sets of names, each spelt as in a `sym` or a `Head`."""

    functions: frozenset[str] = frozenset()
    values: frozenset[str] = frozenset()
    """Plain variables: never a function of one argument, nor a constant such as e."""
    bare: frozenset[str] = frozenset()
    """Seen without arguments."""
    defined: frozenset[str] = frozenset()
    """Given a meaning by the author, which overrides any standard one."""
    families: frozenset[str] = frozenset()
    pairs: frozenset[str] = frozenset()
    """Families with several indices, for which `a_{12}` is `a_{1,2}`."""
    names: frozenset[str] = frozenset()
    r"""Spellings such as `\mu_n` that are one symbol, even if the letter is a family."""
    indices: frozenset[str] = frozenset()
    """Letters seen as an index or as the upper limit of one."""
    matrices: frozenset[str] = frozenset()
    """Vectors too."""
    vectors: frozenset[str] = frozenset()
    random: frozenset[str] = frozenset()
    complexes: frozenset[str] = frozenset()
    integers: frozenset[str] = frozenset()
    operators: frozenset[str] = frozenset()
    """δ and Δ, if they are seen before a letter, where they may be a variation or a difference."""
    integrated: frozenset[str] = frozenset()
    """Variables of integration, one of which `[F]_a^b` is about."""
    spatial: frozenset[str] = frozenset()
    """Unit vectors, and bold letters in a dot or cross product."""
    differentials: frozenset[str] = frozenset()
    """The letters, and the bracket, before which a plain d is no factor."""
    variations: frozenset[str] = frozenset()
    """δ, if it makes one name with the letter after it."""
    transforms: frozenset[str] = frozenset()
    """ℒ and ℱ, if they are the transforms of Laplace and Fourier."""
    signed: frozenset[str] = frozenset()
    """Letters on which a plus or minus above is part of the name, even if they are matrices."""
    labels: frozenset[str] = frozenset()
    """Capitals that stand above several letters, as the name of a frame or a body does."""
    primed: frozenset[str] = frozenset()
    """Letters seen with a prime."""
    parameters: frozenset[tuple[str, ...]] = frozenset()
    """Each function that is seen with letters alone for its arguments, followed by those."""
    explicit_matrices: bool = False
    """Whether a matrix is written out or a determinant or trace is taken, so that `I` is the identity."""
    beyond_the_reals: bool = False
    """Whether the page has spoken of complex things, so that an inner product may be conjugate in one argument."""
    imaginary: str | None = None
    """The letter for the imaginary unit. With None, `i` is one unless it is an index or a value."""
    limits: Mapping[str, tuple[Term, Term]] = field(default_factory=dict)
    """The range of an index where a sum gives none."""
    flipped: frozenset[str] = frozenset()
    """The keys of the choices to take the less likely way."""

    @staticmethod
    def of(context: Context) -> Notation:
        return _PLAIN.including(context)

    def including(self, context: Context) -> Notation:
        found: defaultdict[str, set[Any]] = defaultdict(set)
        for fact in context.facts:
            _declared(unquantified(fact), found)
        terms = list(context.facts)
        for definition in context.definitions:
            terms += (definition.name, definition.value)
            found["defined"].add(name := definition.name.name)
            if name.endswith(("^+", "^-")):
                found["signed"].add(name.partition("^")[0])
            found["parameters"].add((name, *(arg.name for arg in definition.name.args)))
            made_of_matrices = not found["matrices"].isdisjoint(head.name for head in definition.value.free)
            if definition.value.op == "matrix" or (made_of_matrices and is_capital(name) and not is_word(name)):
                found["matrices"].add(name)
        for head in {head for term in terms for head in term.free}:
            if head.op == "sym":
                found["names" if "_" in head.name else "values" if head.name in _RESERVED else "bare"].add(head.name)
            else:
                name, marks = head.signature[:2]
                found["functions" if "(" in marks else "families"].add(name)
                if marks.startswith("__"):
                    found["pairs"].add(name)
        return self._with(found)

    def surveying(self, formulas: Iterable[Formula]) -> Notation:
        """Add what the formulas show by the way in which they use their letters."""
        survey = Survey()
        for formula in formulas:
            survey.examine(formula.brackets)
        agreed = {index: ends for index, (ends, *others) in survey.limits.items() if not others and OMITTED not in ends}
        return self._with(
            survey.result(),
            explicit_matrices=self.explicit_matrices or survey.explicit_matrices,
            imaginary=self.imaginary or survey.imaginary,
            limits={**agreed, **self.limits},
        )

    def defining(self, definition: Formula) -> Notation:
        """The notation for a definition, whose first letter loses any standard meaning, as in `B(a, b) = …`."""
        name, after = (*definition.brackets.texts, "")[:2]
        if after == "_" and name != r"\delta":
            return self
        if definition.brackets.texts[1:5] in (["^", "{", "+", "}"], ["^", "{", "-", "}"]):
            return self._with({"signed": {name}})
        return self._with({"defined": {name}, "functions": {name} if after in ("(", "[") else set()})

    def flipping(self, keys: Iterable[str]) -> Notation:
        return self._with({"flipped": set(keys)})

    def _with(self, more: Mapping[str, set[Any]], **changes: Any) -> Notation:
        fields = self.__dict__
        grown = {name: fields[name] | found for name, found in more.items() if not found <= fields[name]}
        if not grown and not changes:
            return self
        notation = object.__new__(Notation)  # a third of the cost of `dataclasses.replace`
        notation.__dict__.update(fields, **grown, **changes)
        return notation


_PLAIN = Notation()


def _declared(fact: Term, found: defaultdict[str, set[str]]) -> None:
    if fact.is_a("random", "distributed", "iid"):
        found["random"].add(fact.args[0].name)
    elif fact.op == "independent":
        found["random"].update(arg.name for arg in fact.args if is_capital(arg.name))
    elif fact.op == "definite" or (fact.relation == "=" and fact.args[0].op == "sym" and fact.args[1].op == "matrix"):
        found["matrices"].add(fact.args[0].name)
    elif fact.op == "member":
        subject, space = fact.args
        if space is COMPLEXES:
            found["complexes"].add(subject.name)
        elif space in (INTEGERS, NATURALS, NATURALS0):
            found["integers"].add(subject.name)
        elif space.op == "space":
            found["matrices"].add(subject.name)
            if subject.op == "sym" and space.args[1:] in ((), (ONE,)):
                found["vectors"].add(subject.name)
