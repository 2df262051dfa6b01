"""The least value of a function of one real variable on an interval, from the sign of its derivative."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

from ..terms import HALF, ONE, REALS, ZERO, Term, call, conjuncts, fresh, rel, substitute, sym
from .algebra import Algebra
from .derivatives import derivative
from .equations import possible_zeros
from .factoring import together
from .facts import membership
from .forms import Form
from .powers import exponential, logarithm
from .signs import NEGATIVE, POSITIVE, negated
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
        self.tried: list[Term] = []
        """The points of the interval that `minima` has looked at."""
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

    def minima(self, function: Term, *, unique: bool) -> Iterator[Minimum | list[Term]]:
        """Yield points at which the function is least, and the unmet conditions of stationary points out of range.

        A function that is defined on an interval and has a derivative inside it is continuous there, so it is least
        where it stops falling and starts rising. Whether the point is the only one is looked into if `unique`.
        """
        function = self.algebra.normal(function).term
        inside = self._loosened(strict=True)
        interior = self._within(inside) if inside != self.limits else self.algebra
        slope = interior.normal(derivative(interior, function, self.x))
        for point in self.candidates(interior, slope):
            missing = self.missing(point)
            if missing and not (point in self.ends and self._extends(function, point)):
                yield missing if point not in self.ends and point.free else []
                continue
            sides = []
            for direction in (1, -1):
                if not (grows := self._grows(slope.term, inside, point, direction, unique)):
                    break
                sides.append(grows)
            else:
                yield Minimum(point, sides == [">", ">"], not missing)
            if not missing:
                self.tried.append(point)

    def candidates(self, interior: Algebra, slope: Form) -> list[Term]:
        """Points at which the slope is zero, then the ends."""
        factors = possible_zeros(interior, slope)
        factors += [simpler for part in factors if (simpler := same_sign(interior, part)) is not None]
        proposals = [root for part in factors for root in _roots(part if part.atom else together(part)[1], self.x)]
        proposals += [
            x
            for x in (ZERO, ONE)
            if self.outer.attempt(lambda: not self.outer.normal(substitute(slope.term, {self.x: x})))
        ]  # noqa: B023
        points = (self.outer.attempt(partial(self.outer.normal, point)) for point in (*proposals, *self.ends))
        return list(dict.fromkeys(point.term for point in points if point is not None))

    def _extends(self, function: Term, end: Term) -> bool:
        limits = self._loosened(strict=False, point=end)
        closed = self._within(limits)
        inside = all(self.outer.holds(substitute(limit, {self.x: end})) for limit in limits)
        return inside and closed.attempt(lambda: closed.normal(function)) is not None

    def _grows(self, slope: Term, inside: list[Term], point: Term, direction: int, strictly: bool) -> str | None:
        """`>` or `>=`, if the function grows on going away from the point in that direction."""
        facts, goal = [*inside, rel(">", direction * (self.x - point), 0)], direction * slope
        inside_calls = {part.data for part in slope.walk() if part.op == "call" and self.x in part.free}
        if "exp" in inside_calls and "log" not in inside_calls:
            step = fresh(sym("#t"), frozenset().union(slope.free, *(fact.free for fact in (*self.others, *facts))))
            goal, *facts = (substitute(term, {self.x: point + direction * step}) for term in (goal, *facts))
        side = self._within(facts)
        if is_absurd(side):
            return ">"
        return next(
            (
                symbol
                for symbol in (">", ">=")[not strictly :]
                if side.attempt(lambda: side.prove(rel(symbol, goal, 0)))
            ),
            None,
        )  # noqa: B023


def same_sign(algebra: Algebra, form: Form) -> Form | None:
    """A form with the same sign and fewer logs or exponentials.

    Σ rⱼ log aⱼ + c has the sign of e^c Π aⱼ^rⱼ − 1, and a − b that of log a − log b for positive a and b.
    """
    logs = form.split(lambda atom: atom.kind == "log")
    logs.pop(algebra.one, algebra.zero)
    if logs and all(part.atom and value.is_constant for part, value in logs.items()):
        return exponential(algebra, form * lcm(*(value.offset.denominator for value in logs.values()))) - 1
    parts = list(form.split(lambda atom: atom.kind == "exp").items())
    if len(parts) == 2:
        a, b = (part * value for part, value in parts)
        if (sign := algebra.signs.of(a)) in (POSITIVE, NEGATIVE) and algebra.signs.shows(b, negated(sign)):
            high, low = (a, -b) if sign == POSITIVE else (b, -a)
            return logarithm(algebra, high) - logarithm(algebra, low)
    return None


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
