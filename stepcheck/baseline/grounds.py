"""Whether a statement now rests on more than it did, or is about fewer things."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..terms import COMPLEXES, NATURALS0, REALS, Operators, Term, conjuncts, node
from ..terms.statements import unquantified
from .entries import StepEntry
from .formulas import Formulas

_RANDOM: Operators = ("random", "distributed", "iid", "independent")
_MOMENTS: Operators = ("expect", "variance", "covariance", "probability")


class Grounds:
    """Statements, with the facts and definitions that they rest on."""

    def __init__(
        self, formulas: Formulas, statements: Iterable[str], facts: Iterable[str], definitions: Iterable[str] = ()
    ) -> None:
        self._formulas = formulas
        self._statements = [formulas.term(text) for text in statements]
        self._facts = {text: formulas.term(text) for text in facts}
        self._definitions = {text: formulas.term(text) for text in definitions}

    @staticmethod
    def of(formulas: Formulas, *steps: StepEntry) -> Grounds:
        return Grounds(
            formulas,
            [step.claim for step in steps],
            [text for step in steps for text in (*step.given, *step.conditions)],
            [text for step in steps for text in step.definitions],
        )

    @cached_property
    def symbols(self) -> frozenset[Term]:
        terms = (*self._statements, *self._facts.values(), *self._definitions.values())
        return frozenset(part.head for term in terms for part in term.find(("sym", "idx", "apply")))

    def behind(self, *sides: Term) -> Grounds:
        """What bears on the two ends of a chain, without the names that only its inner lines use."""
        reached = {symbol for term in (*sides, *self._facts.values()) for symbol in term.free}
        idle = dict(self._definitions)
        while used := [text for text, definition in idle.items() if named_by(definition) in reached]:
            reached.update(*(idle.pop(text).free for text in used))
        ends = Grounds(self._formulas, (), self._facts, (text for text in self._definitions if text not in idle))
        ends._statements += sides
        return ends

    def imply(self, text: str) -> bool:
        if text in self._facts:
            return True
        facts = list(self._facts.values())
        return all(self._formulas.follows(part, facts) for part in conjuncts(self._formulas.term(text)))

    def _are_narrowed_by(self, text: str) -> bool:
        """A fact does no harm if it widens a kind, is about other symbols, or follows from those that there are."""
        fact = self._formulas.term(text)
        if widens(fact) or (fact.free and fact.free.isdisjoint(self.symbols)):
            return False
        subject = declared_by(fact)
        return (subject is None or subject in self.symbols) and not self.imply(text)

    def changes_in(self, now: Grounds, mending: bool = False) -> Iterator[tuple[str, ...]]:
        """Each change for the worse, as a headline and its details. A mistake may be mended in a definition."""
        for text in filter(self._are_narrowed_by, now._facts):
            yield (f"an assumption was added: {text}",)
        for text, fact in self._facts.items():
            if text not in now._facts and now._need(fact):
                yield (f"this was narrowed, and is no longer for {text}",)
        for text, definition in now._definitions.items():
            if named_by(definition) in self.symbols and named_by(definition) not in self._names:
                name, _, value = text.partition(" = ")
                yield (
                    f"this was {'claimed' if mending else 'proved'} for any {name}, which is now defined as {value}",
                )
        if not mending:
            yield from self.redefinitions_in(now)

    @cached_property
    def _names(self) -> dict[Term, str]:
        return {named_by(definition): text for text, definition in self._definitions.items()}

    def redefinitions_in(self, now: Grounds) -> Iterator[tuple[str, ...]]:
        for text, definition in now._definitions.items():
            if (old := self._names.get(named_by(definition))) and not self._define(text):
                name, _, value = text.partition(" = ")
                yield f"the definition of {name} changed", f"was: {old.partition(' = ')[2]}", f"now: {value}"

    def _define(self, text: str) -> bool:
        """Whether this is one of the definitions, whatever it calls its parameters."""
        if text in self._definitions:
            return True
        form, definition = self._formulas.form, self._formulas.term(text)
        return any(form(_general(old)) == form(_general(definition)) for old in self._definitions.values())

    def _need(self, fact: Term) -> bool:
        """Whether the statements say less without this fact, where most facts only limit them."""
        terms, core = (*self._statements, *self._definitions.values()), unquantified(fact)
        kept = [unquantified(part) for term in self._facts.values() for part in conjuncts(term)]
        varied = {variable for term in terms for part in term.find(("optimum",)) for variable in part.bound}
        if not varied.isdisjoint(fact.free) and not widens(fact):
            return not self._formulas.follows(fact, list(self._facts.values()))
        subject = _subject(core)
        if not any(subject in term.free for term in terms):
            return False
        if core.op in _RANDOM:
            still_random = any(other.op in _RANDOM and subject in (arg.head for arg in other.args) for other in kept)
            return any(term.has(_MOMENTS) for term in terms) and not still_random
        if core.op != "member":
            return False
        sets = [other.args[1] for other in kept if other.op == "member" and _subject(other) is subject]
        if core.args[1] is NATURALS0:  # where nothing is said, an upper limit counts from 1
            return not sets and any(
                subject in part.args[3].free for term in terms for part in term.find(("sum", "prod"))
            )
        if core.args[1].op == "space":
            return not any(other.op == "space" for other in sets)
        return core.args[1] is COMPLEXES and COMPLEXES not in sets


def widens(fact: Term) -> bool:
    """Whether it allows all that a symbol is by default: a real number that is not random."""
    core = unquantified(fact)
    if core.op == "member":
        return core.args[1] in (REALS, COMPLEXES) and core.args[0].is_a("sym", "idx")
    return core.op == "random"


def declared_by(fact: Term) -> Term | None:
    """The symbol whose kind, law or range the fact gives, if that is all that it does."""
    core = unquantified(fact)
    if core.op == "rel" and core.relation != "=":
        sides: Sequence[Term] = [side for side in core.args if side.free]
    else:
        sides = core.args[:1] if core.is_a("member", "definite", "random", "distributed", "iid") else ()
    if core.op == "member" and core.args[1].free and not core.args[1].is_a("space", "range"):
        return None
    return sides[0].head if len(sides) == 1 and sides[0].is_a("sym", "idx", "apply") else None


def _subject(statement: Term) -> Term:
    return statement.args[0].head if statement.args else statement


def named_by(definition: Term) -> Term:
    """What a definition defines: σ for `σ² = …`."""
    name = _subject(definition)
    return _subject(name) if name.op == "pow" else name


def _general(definition: Term) -> Term:
    name = definition.args[0] if definition.args else definition
    for parameter in name.args if name.is_a("idx", "apply") else ():
        definition = node("forall", parameter, definition) if parameter.op == "sym" else definition
    return definition
