"""Which quantities are random, and on which variables each depends."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...terms import SCOPES, Op, Term
from ..algebra import Algebra, random_subjects
from ..forms import Stuck
from ..statements import AVERAGES

#: Random symbols and members of families. The head of a family stands for all its members.
Sources = frozenset[Term]

_VARIABLES: tuple[Op, ...] = ("sym", "idx")
_STATEMENTS: tuple[Op, ...] = ("rel", "member", "and", "or", "const")
_NOISE = r"\\epsilon|\\varepsilon"
#: Names that authors give to random variables.
_LOOKS_RANDOM = r"(\\math\w+\{)?[A-Z]|\\(hat|bar|tilde|widehat|overline|epsilon|varepsilon|xi)\b"
#: Those of them that no author gives to a constant beside a random variable, without a word.
_SURELY_RANDOM = rf"([U-Z]|{_NOISE})(_|$)"
_ACCENTED = r"\\(?:bar|hat|tilde)\{(.+)\}"
_COORDINATES = frozenset("xyz")
#: Names for an observation, which is random where something must be.
_OBSERVED = r"(\\math\w+\{)?[u-z]\b|[u-z]_"


def _spelling(head: Term) -> str:
    return str(head.name)


def _is_named(head: Term, pattern: str) -> bool:
    return bool(re.match(pattern, _spelling(head)))


def _looks_random(head: Term) -> bool:
    return _is_named(head, _LOOKS_RANDOM)


def operands_and_givens(average: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    count = 2 if average.op == "covariance" else 1
    return average.args[:count], average.args[count:]


def is_statement(given: Term) -> bool:
    return given.op in _STATEMENTS


def members(side: Term) -> tuple[Term, ...]:
    return side.args if side.op == "tuple" else (side,)


def _averaged(fact: Term) -> set[Term]:
    """The variables whose own moment a fact states, and those in any of its averages whose names leave no doubt."""
    operands = [one for part in fact.walk() if part.op in AVERAGES for one in operands_and_givens(part)[0]]
    bare = {one.head for one in operands if one.op in _VARIABLES}
    return (bare | {name for one in operands for name in one.free if _is_named(name, "[X-Z]")}) & fact.free


class Randomness:
    """A symbol is random if a fact says so or states its moment, or if an equation gives it in terms of what is."""

    def __init__(self, algebra: Algebra) -> None:
        self.heads: set[Term] = set()
        self.lawful: set[Term] = set()
        """The heads that a fact gives a distribution."""
        self._sources: dict[Term, Sources] = {}
        self._matrices = algebra.shapes.declared.keys()
        self._mentioned = frozenset().union(*(fact.free for fact in algebra.facts))
        equations, formulas = [], []
        for fact in algebra.facts:
            while fact.is_a("forall", "implies"):
                fact = fact.args[1]
            if sides := (*random_subjects(fact), *(fact.args[2:] if fact.op == "distributed" else ())):
                subjects = [part for side in sides for part in members(side.args[0] if side.op == "rel" else side)]
                formulas += [subject for subject in subjects if subject.op not in _VARIABLES]
                self.lawful.update([subjects[0].head] if fact.op == "distributed" else ())
                self.heads.update(subject.head for subject in subjects if subject.op in _VARIABLES)
            elif fact.op == "rel" and fact.relation == "=":
                equations.append(fact.args)
            self.heads |= _averaged(fact)
        for formula in formulas:
            if self.heads.isdisjoint(formula.free):
                self.heads |= self._likeliest(formula.free) or formula.free
        while self.heads and (new := self._tied(equations) - self.heads):
            self.heads |= new
            self._sources.clear()

    def _likeliest(self, names: frozenset[Term]) -> set[Term]:
        """The names that are meant to be random, if one of them must be."""
        capitals = {name for name in names if name not in self._matrices and _looks_random(name)}
        return capitals or {name for name in names if _is_named(name, _OBSERVED)}

    def _tied(self, equations: list[tuple[Term, ...]]) -> set[Term]:
        """What an equation gives by a random formula, and each scalar in such an equation whose name looks random.

        An equation such as z = (x − μ)/σ with no other random name would make z constant, so it has one more.
        So has one that gives the noise, as ε = y − βx does.
        """
        found: set[Term] = set()
        for subject, value in equations:
            if sources := self.sources(subject - value):
                others = (subject - value).free - self.heads
                found |= {name for name in others if name not in self._matrices and _looks_random(name)}
                if subject.op in _VARIABLES and subject.head in others:
                    found.add(subject.head)
                elif (subject - value).has(AVERAGES):
                    continue
                elif len(sources) == 1 or (subject.op in _VARIABLES and _is_named(subject.head, _NOISE)):
                    found |= self._likeliest(others) or (others if self.lawful & (subject - value).free else set())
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

    def _is_doubtful(self, name: Term) -> bool:
        """Whether it is a name such as Y; or X̄ beside a random X; or y beside a random x."""
        random, accented = {_spelling(head) for head in self.heads}, re.match(_ACCENTED, _spelling(name))
        if accented:
            return accented[1] in random
        return _is_named(name, _SURELY_RANDOM) or (_spelling(name) in _COORDINATES and bool(random & _COORDINATES))

    def check_declared(self, average: Term) -> None:
        """What is not declared random is a constant, but no name that looks random passes for its own mean."""
        for part in average.args:
            undeclared = not self.heads or (part.op in _VARIABLES and part.head not in self.heads)
            fixed = part.free - self.heads - self._mentioned
            if (undeclared and any(map(_looks_random, part.free))) or any(map(self._is_doubtful, fixed)):
                raise Stuck("it takes the expectation of a quantity that is not declared to be random")
