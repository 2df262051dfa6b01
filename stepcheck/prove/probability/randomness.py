"""Which quantities are random, and on which variables each depends."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from ...terms import SCOPES, Term
from ..algebra import Algebra, random_subjects
from ..forms import Stuck
from ..statements import AVERAGES

#: Random symbols and members of families. The head of a family stands for all its members.
Sources = frozenset[Term]

_VARIABLES = ("sym", "idx")
_STATEMENTS = ("rel", "member", "and", "or", "const")
#: Names that authors give to random variables.
_LOOKS_RANDOM = r"(\\math\w+\{)?[A-Z]|\\(hat|bar|tilde|widehat|overline|epsilon|varepsilon|xi)\b"


def _looks_random(head: Term) -> bool:
    return bool(re.match(_LOOKS_RANDOM, head.data if head.op == "sym" else head.data[0]))


def operands_and_givens(average: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    count = 2 if average.op == "covariance" else 1
    return average.args[:count], average.args[count:]


def is_statement(given: Term) -> bool:
    return given.op in _STATEMENTS


def members(side: Term) -> tuple[Term, ...]:
    return side.args if side.op == "tuple" else (side,)


class Randomness:
    """A symbol is random if a fact says so, or if an equation gives it in terms of what is."""

    def __init__(self, algebra: Algebra) -> None:
        self.heads: set[Term] = set()
        self._sources: dict[Term, Sources] = {}
        equations = []
        for fact in algebra.facts:
            while fact.op in ("forall", "implies"):
                fact = fact.args[1]
            if sides := (*random_subjects(fact), *(fact.args[2:] if fact.op == "distributed" else ())):
                subjects = (part for side in sides for part in members(side.args[0] if side.op == "rel" else side))
                self.heads.update(subject.head for subject in subjects if subject.op in _VARIABLES)
            elif fact.op == "rel" and fact.data == "=":
                equations.append(fact.args)
        while self.heads and (new := self._tied(equations, algebra.shapes.declared.keys()) - self.heads):
            self.heads |= new
            self._sources.clear()

    def _tied(self, equations: list[tuple[Term, ...]], matrices: Collection[Term]) -> set[Term]:
        """What an equation gives by a random formula, and each scalar in such an equation whose name looks random."""
        found = set()
        for subject, value in equations:
            if self.varies(subject - value):
                found |= {name for name in (subject - value).free if name not in matrices and _looks_random(name)}
                if subject.op in _VARIABLES:
                    found.add(subject.head)
        return found

    def varies(self, term: Term) -> bool:
        return bool(self.sources(term))

    def sources(self, term: Term) -> Sources:
        """The variables of which a term is a function. An average is a function of the variables that it is given."""
        if self.heads.isdisjoint(term.free):
            return frozenset()
        if term not in self._sources:
            self._sources[term] = self._find(term)
        return self._sources[term]

    def _find(self, term: Term) -> Sources:
        parts = term.args
        if term.op in AVERAGES:
            parts = tuple(given for given in operands_and_givens(term)[1] if not is_statement(given))
        found = self.of_all(parts)
        if term.op in _VARIABLES and term.head in self.heads:
            return found | {term.head if found else term}
        if term.op in SCOPES:
            bound = frozenset(term.bound)
            return frozenset(one if bound.isdisjoint(one.free) else one.head for one in found)
        return found

    def of_all(self, terms: Sequence[Term]) -> Sources:
        return frozenset().union(*map(self.sources, terms))

    def is_known(self, term: Term, givens: Sequence[Term]) -> bool:
        """Whether a term is constant once the givens are."""
        return term in givens or self.sources(term) <= frozenset(givens)

    def check_declared(self, average: Term) -> None:
        """What is not declared random is a constant, but no name that looks random passes for its own mean."""
        for part in average.args:
            undeclared = not self.heads or (part.op in _VARIABLES and part.head not in self.heads)
            if undeclared and any(map(_looks_random, part.free)):
                raise Stuck("it takes the expectation of a quantity that is not declared to be random")
