"""The formulas of one file, then and now, read back from their LaTeX so that they can be compared by meaning.

Both are read by today's parser under one notation, so neither the printer that wrote them nor a misreading can set
them apart. What cannot be read is compared as text.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property

from ..latex import Notation, ParseError, formula
from ..model import Place, Reading, Sheet, Step, Verdict
from ..run import check_sheet
from ..terms import Context, Operators, Term, conjuncts, generalised, node, rel, value_of
from ..terms.shapes import ShapeError, Shapes
from .entries import FileEntry
from .normal_forms import Level, NormalForms, is_matrix

TWO_SIDED: Operators = ("rel", "similar", "implies", "iff")
#: What is compared part by part.
_COMPOUND: Operators = (*TWO_SIDED, "and", "or", "forall", "member", "definite", "distributed", "law", "tuple")
#: What SymPy may evaluate as a line is built, beyond the arithmetic of the normal forms.
_EVALUATED: Operators = ("call", "pow", "const", "diff", "at", "cases", "entry", "matrix", "identity", "zeros")


class Formulas:
    """Nothing is read until it is asked for, since most texts are as they were."""

    def __init__(self, *entries: FileEntry) -> None:
        steps = [step for entry in entries for step in entry.steps]
        self._claims = [step.claim for step in steps]
        self._facts = [text for step in steps for text in step.given]
        self._facts += (text for entry in entries for text in (*entry.assumptions, *entry.given))
        self._definitions = [known.equation for entry in entries for known in entry.definitions]
        self._definitions += (text for step in steps for text in step.definitions)
        self.term = cache(lambda text: _read(text, self._notation))
        self._proves = cache(_proves)

    @cached_property
    def _notation(self) -> Notation:
        notation = Notation().surveying(map(formula, dict.fromkeys((*self._claims, *self._facts, *self._definitions))))
        facts = (part for text in dict.fromkeys(self._facts) for part in conjuncts(_read(text, notation)))
        return notation.including(Context((), tuple(fact for fact in facts if not fact.has(("rel",)))))

    @cached_property
    def _shapes(self) -> list[Term]:
        facts, definitions = (map(self.term, dict.fromkeys(texts)) for texts in (self._facts, self._definitions))
        return _with_defined_shapes([fact for fact in facts if fact.has(("space",))], definitions)

    @cached_property
    def _matrices(self) -> frozenset[str]:
        return self._notation.matrices.union(head.name for head in Shapes(self._shapes).declared)

    @cached_property
    def _forms(self) -> list[NormalForms]:
        return [NormalForms(level, self._matrices) for level in Level]

    def form(self, term: Term, level: Level = Level.ARITHMETIC) -> int:
        return self._forms[level].of(term)

    def level_of(self, statement: Term) -> Level:
        """The most that can be disregarded in the statement without making two of its sides the same."""
        pairs = [part.args[:2] for part in statement.find(TWO_SIDED)]
        for level in (Level.EXPANSION, Level.ARITHMETIC):
            if all(self.form(left, level) != self.form(right, level) for left, right in pairs):
                return level
        return Level.ORDER

    def follows(self, fact: Term, facts: Sequence[Term]) -> bool:
        """Whether the facts imply it. Those of a whole file may contradict each other, so each is tried alone too."""
        fact, known = generalised(fact), Context().assume(*facts)
        independent = (generalised(node("independent", *one.args)) for one in known.facts if one.op == "iid")
        if self.form(fact) in map(self.form, (*known.facts, *independent)):
            return True
        if fact.op == "forall" and len(fact.args) == 3 and self.follows(fact.args[1], facts):
            return True
        related = known.relevant(fact).facts
        singly = ((one,) for one in related if len(related) > 1 and fact.free <= one.free)
        return any(self._proves(fact, premises) for premises in (related, *singly))

    def evaluates_to(self, typed: Term, evaluated: Term, facts: Sequence[Term] | None) -> bool:
        """Whether SymPy may have made one statement of the other: part by part, and each side with its counterpart.

        The prover is the last resort, if there are facts for it, and only where there is a sign that SymPy did more
        than arithmetic.
        """
        if (
            typed.op in TWO_SIDED
            and evaluated.op in TWO_SIDED
            and self._triviality(typed) > self._triviality(evaluated)
        ):
            return False
        if self.form(typed) == self.form(evaluated):
            return True
        sizes = (symbol for part in evaluated.find(("identity", "zeros")) for symbol in part.free)
        if facts is None or not evaluated.free <= typed.free.union(sizes):
            return False
        if typed.op in _COMPOUND:
            return self._parts_evaluate_to(typed, evaluated, facts)
        if not (self._has_lost_a_function(typed, evaluated) or self._has_collected_matrices(evaluated)):
            return False
        signs = [fact for fact in facts if not (fact.op == "rel" and fact.relation == "=")]
        claim = rel("=", typed, evaluated)
        return self._proves(claim, Context().assume(*self._shapes, *signs).relevant(claim).facts)

    def _parts_evaluate_to(self, typed: Term, evaluated: Term, facts: Sequence[Term]) -> bool:
        if (typed.op, typed.data, len(typed.args)) != (evaluated.op, evaluated.data, len(evaluated.args)):
            return False
        if typed.is_a("and", "or", "iff"):  # SymPy sorts their parts
            matched = [[self.evaluates_to(new, old, facts) for old in evaluated.args] for new in typed.args]
            return all(map(any, matched)) and all(map(any, zip(*matched, strict=True)))
        return all(self.evaluates_to(new, old, facts) for new, old in zip(typed.args, evaluated.args, strict=True))

    def _triviality(self, statement: Term) -> int:
        left, right = statement.args[:2]
        return sum(self.form(left, level) == self.form(right, level) for level in (Level.ORDER, Level.ARITHMETIC))

    def _has_lost_a_function(self, typed: Term, evaluated: Term) -> bool:
        kept = {self.form(part) for part in evaluated.walk()}
        return any(self.form(part) not in kept for part in typed.find(_EVALUATED) if not self._is_arithmetic(part))

    def _is_arithmetic(self, part: Term) -> bool:
        """Whether it is a transpose or a whole power of a scalar, which the normal forms take care of."""
        if part.op == "call" and part.function == "transpose":
            return not part.has(("matrix", "identity", "zeros", "ones"))
        exponent = value_of(part.args[1]) if part.op == "pow" else None
        return exponent is not None and exponent.denominator == 1 and not is_matrix(part, self._matrices)

    def _has_collected_matrices(self, evaluated: Term) -> bool:
        """SymPy makes `(a + b) A` of `a A + b A`, and a zero matrix of `A - A`."""
        products = (part for part in evaluated.find(("mul",)) if is_matrix(part, self._matrices))
        sums = (factor for product in products for factor in product.args if factor.op == "add")
        return evaluated.has(("zeros",)) or not all(is_matrix(factor, self._matrices) for factor in sums)


def _read(text: str, notation: Notation) -> Term:
    try:
        return formula(text).read(notation).term
    except ParseError:
        return node("opaque", data="".join(text.split()))


def _with_defined_shapes(shapes: list[Term], definitions: Iterable[Term]) -> list[Term]:
    """The declared shapes, and those that defined names get from their values."""
    waiting = [known.args for known in definitions if known.op == "rel" and (shapes or known.has(("matrix",)))]
    while waiting:
        known, before = Shapes(shapes), len(waiting)
        for name, value in list(waiting):
            with suppress(ShapeError):
                if shape := known.of(value):
                    shapes.append(generalised(node("member", name, node("space", *shape))))
                    waiting.remove((name, value))
        if len(waiting) == before:
            break
    return shapes


def _proves(claim: Term, facts: tuple[Term, ...]) -> bool:
    """Ask a worker, which has limits on time and memory. With a doubt, it does not search for a hint."""
    step = Step(Place("", 1), (Reading(claim, Context((), facts)),), doubt="only a proof is of use")
    return check_sheet(Sheet("baseline", (step,))).outcomes[0].verdict is Verdict.PROVED
