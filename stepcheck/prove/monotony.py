"""The least value of a function of one real variable on an interval, from the sign of its derivative."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..terms import HALF, ONE, REALS, ZERO, Term, call, conjuncts, fresh, rel, substitute, sym
from .algebra import Algebra
from .derivatives import derivative
from .equations import possible_zeros
from .facts import membership
from .forms import Form
from .statements import is_absurd


class Minimum(NamedTuple):
    point: Term
    unique: bool
    attained: bool
    """Whether the point is in the interval, not just at an open end of it."""


class Line:
    """A variable that ranges over an interval, with the other symbols held fixed.

    The interval is given by the facts that are linear inequalities in the variable. Other facts about it are dropped,
    which only widens it; `exact` says that there were none.
    """

    def __init__(self, algebra: Algebra, x: Term, facts: tuple[Term, ...]) -> None:
        self.x, self.exact = x, True
        self.others = [fact for fact in facts if x not in fact.free]
        self.outer = algebra.apart(*self.others)
        self.limits: list[Term] = []
        self.ends: list[Term] = []
        for fact in (fact for fact in facts if x in fact.free):
            parts = membership(*fact.args) if fact.op == "member" else [fact]
            self.exact &= parts is not None or fact.args[1] is REALS
            for part in parts or ():
                self.exact &= bool(self.outer.attempt(lambda: self._limit(part)))  # noqa: B023
        self.algebra = self._within(self.limits)

    def _limit(self, fact: Term) -> bool:
        if fact.op != "rel" or fact.data in ("=", "!="):
            return False
        match self.outer.normal(fact.args[0] - fact.args[1]).polynomial_in(self.x):
            case [rest, slope]:
                self.ends.append(self.outer.normal(-rest.term / slope.term).term)
                self.limits.append(fact)
                return True
        return False

    def _within(self, limits: list[Term]) -> Algebra:
        return self.outer.apart(*self.others, *limits)

    def _loosened(self, strict: bool, point: Term | None = None) -> list[Term]:
        """The limits with every end, or just the one at the point, opened or closed."""
        pairs = zip(self.limits, self.ends, strict=True)
        return [rel(f.data[0] + "=" * (not strict), *f.args) if point in (None, end) else f for f, end in pairs]

    def missing(self, point: Term) -> list[Term]:
        """The limits that the point is not shown to satisfy."""
        return [fact for limit in self.limits if not self.outer.holds(fact := substitute(limit, {self.x: point}))]

    def minima(self, function: Term) -> Iterator[Minimum | list[Term]]:
        """Yield points at which the function is least, and the unmet conditions of stationary points out of range.

        A function that is defined on an interval and has a derivative inside it is continuous there, so it is least
        where it stops falling and starts rising.
        """
        function = self.algebra.normal(function).term
        inside = self._loosened(strict=True)
        interior = self._within(inside) if inside != self.limits else self.algebra
        slope = interior.normal(derivative(interior, function, self.x))
        stationary = [root for part in possible_zeros(interior, slope) for root in _roots(part, self.x)]
        for point in dict.fromkeys((*stationary, *self.ends, ZERO, ONE)):
            if self.outer.attempt(lambda: self.outer.normal(point)) is None:  # noqa: B023
                continue
            point, missing = self.outer.normal(point).term, self.missing(point)
            if missing and not (point in self.ends and self._extends(function, point)):
                yield missing if point not in self.ends and point.free else []
            elif (rises := self._grows(slope.term, inside, point, 1)) and (
                falls := self._grows(slope.term, inside, point, -1)
            ):
                yield Minimum(point, rises == falls == ">", not missing)

    def _extends(self, function: Term, end: Term) -> bool:
        limits = self._loosened(strict=False, point=end)
        closed = self._within(limits)
        inside = all(self.outer.holds(substitute(limit, {self.x: end})) for limit in limits)
        return inside and closed.attempt(lambda: closed.normal(function)) is not None

    def _grows(self, slope: Term, inside: list[Term], point: Term, direction: int) -> str | None:
        """`>` or `>=`, if the function grows on going away from the point in that direction."""
        facts, goal = [*inside, rel(">", direction * (self.x - point), 0)], direction * slope
        if any(part.op == "call" and part.data == "exp" and self.x in part.free for part in slope.walk()):
            step = fresh(sym("#t"), frozenset().union(slope.free, *(fact.free for fact in (*self.others, *facts))))
            goal, *facts = (substitute(term, {self.x: point + direction * step}) for term in (goal, *facts))
        side = self._within(facts)
        if is_absurd(side):
            return ">"
        return next((symbol for symbol in (">", ">=") if side.attempt(lambda: side.prove(rel(symbol, goal, 0)))), None)  # noqa: B023


def _roots(form: Form, x: Term) -> list[Term]:
    """Points at which the form may be zero. They are only proposals."""
    match [part.term for part in form.polynomial_in(x) or ()]:
        case [b, a]:
            return [-b / a]
        case [c, b, a] if b is not ZERO:
            return [(-b + sign * (b**2 - 4 * a * c) ** HALF) / (2 * a) for sign in (1, -1)]
    parts = form.split_on(x)
    if len(parts) != 2:
        return []
    (first, a), (second, b) = sorted(parts.items(), key=lambda item: item[0].is_constant)
    value, powers = -b.term / a.term, (first * second**-1).powers()
    if len(powers) == 1 and powers[0][0].term is x:
        return [value ** (1 / Fraction(powers[0][1])), -(value ** (1 / Fraction(powers[0][1])))]
    if len(powers) == 1 and powers[0][0].kind == "log" and powers[0][1] == 1:
        line, target = powers[0][0].args[0], call("exp", value)
    elif all(atom.kind == "exp" for atom, _ in powers):
        line, target = form.ring.total(atom.args[0] * power for atom, power in powers), call("log", value)
    else:
        return []
    match line.polynomial_in(x):
        case [rest, slope]:
            return [(target - rest.term) / slope.term]
    return []


def facts_of(algebra: Algebra) -> tuple[Term, ...]:
    return (*algebra.facts, *(part for fact in algebra.ledger.conditions for part in conjuncts(fact)))
