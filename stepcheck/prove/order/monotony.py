"""The least value of a function of one real variable on an interval, from the sign of its derivative."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import takewhile
from math import lcm
from typing import NamedTuple

from ...terms import HALF, ONE, STRICT, WEAK, ZERO, Op, Relation, Term, call, rel, substitute
from ..core import RETRY, Algebra, Mode, membership
from ..elementary.derivatives import derivative
from ..elementary.powers import exponential, logarithm
from ..forms import Form, Stuck, together
from ..logic.equations import possible_zeros
from ..logic.statements import is_absurd
from ..signs import NEGATIVE, POSITIVE, negated, power_sign, product_sign

MAY_JUMP: tuple[Op, ...] = ("cases", "integral", "integral_over", "limit", "optimum", "expect", "probability")

#: The work spent on a guess that may well be false: an eighth of a claim's.
BRIEF = 25_000

_ABOVE: tuple[Relation, ...] = (">", ">=")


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

    def __init__(self, algebra: Algebra, x: Term, facts: Sequence[Term], *, known: bool = False) -> None:
        """`known` says that the algebra has these facts already, and that they tell it nothing about other symbols."""
        self.x, self.exact = x, True
        self.others = [fact for fact in facts if x not in fact.free]
        self.outer = algebra if known else algebra.apart(*self.others)
        self.limits: list[Term] = []
        self.ends: list[Term] = []
        self.tried: list[Term] = []
        """The points of the interval that `minima` has looked at."""
        for fact in (fact for fact in facts if x in fact.free):
            parts = membership(*fact.args) if fact.op == "member" else [fact]
            self.exact &= parts is not None
            for part in parts or ():
                self.exact &= bool(self.outer.attempt(partial(self._limit, part)))
        self.algebra = self.outer if known or not self.limits else self._within(self.limits)

    def _limit(self, fact: Term) -> bool:
        if fact.op != "rel" or fact.relation in ("=", "!="):
            return False
        if line := self.outer.normal(fact.args[0] - fact.args[1]).line(self.x):
            self.ends.append(self.outer.normal(-line[0].term / line[1].term).term)
            self.limits.append(fact)
        return bool(line)

    def _within(self, limits: list[Term]) -> Algebra:
        return self.outer.apart(*self.others, *limits)

    def _loosened(self, strict: bool, point: Term | None = None) -> list[Term]:
        """The limits with every end, or just the one at the point, opened or closed."""
        pairs = zip(self.limits, self.ends, strict=True)
        return [
            rel((STRICT if strict else WEAK)[f.relation], *f.args) if point in (None, end) else f for f, end in pairs
        ]

    def missing(self, point: Term) -> list[Term]:
        """The limits that the point is not shown to satisfy."""
        return [fact for limit in self.limits if not self.outer.holds(fact := substitute(limit, {self.x: point}))]

    def minima(self, function: Term, *, unique: bool) -> Iterator[Minimum | list[Term]]:
        """Yield points at which the function is least, and the unmet conditions of stationary points out of range.

        A function that is defined on an interval and has a derivative inside it is continuous there, so it is least
        where it stops falling and starts rising. Whether the point is the only one is looked into if `unique`.
        """
        with self.algebra.conditions.in_mode(Mode.CHECK):
            function = self.algebra.normal(function).term
        if any(part.op in MAY_JUMP and self.x in part.free for part in function.walk()):
            raise Stuck("the function may jump at an end of the interval")
        inside = self._loosened(strict=True)
        interior = self._within(inside) if inside != self.limits else self.algebra
        with interior.conditions.in_mode(Mode.CHECK):
            slope = interior.normal(derivative(interior, function, self.x))
        turning = self._turning_point(interior, slope)
        for point in [turning] if turning and not self.missing(turning) else self.candidates(interior, slope):
            missing = self.missing(point)
            if missing and not (point in self.ends and self._extends(function, point)):
                yield missing if point not in self.ends and point.free else []
                continue
            sides = (self._grows(slope.term, inside, point, direction, unique) for direction in (1, -1))
            if len(grows := [">", ">"] if point is turning else list(takewhile(bool, sides))) == 2:
                yield Minimum(point, grows == [">", ">"], not missing)
            if not missing:
                self.tried.append(point)

    def _turning_point(self, interior: Algebra, slope: Form) -> Term | None:
        """The root of the slope, if that is a·xᵏ + b times factors of fixed sign, and goes from below zero to above."""
        zeros = possible_zeros(interior, slope, plainly=True)
        x, signs = interior.normal(self.x), interior.signs
        if len(zeros) != 1 or not (coefficients := zeros[0].polynomial_in(self.x)) or any(coefficients[1:-1]):
            return None
        degree, (rest, *_, lead) = len(coefficients) - 1, [*coefficients, coefficients[-1]]
        others = [power_sign(signs.of(part), power) for part, power in signs.factors(slope) if part != zeros[0]]
        once = (zeros[0], 1) in signs.factors(slope)
        if not (degree and once) or reduce(product_sign, others, signs.of(lead)) != POSITIVE:
            sign = reduce(product_sign, others, POSITIVE)
            if degree == 1 and len(lead.terms) == 1:
                interior.need(rel(">" if sign == POSITIVE else "<", lead.term, 0), otherwise=RETRY)
            return None
        if degree > 1 and not signs.shows(x, POSITIVE):
            return None
        return self._value((-rest.term / lead.term) ** Fraction(1, degree))

    def corners(self, function: Term) -> list[Term]:
        """The points of the interval at which an absolute value in the function is zero."""
        inner = (atom.args[0] for atom in self.algebra.normal(function).all_atoms() if atom.kind == "abs")
        points = filter(None, (self._value(root) for form in inner for root in _roots(form, self.x)))
        return [point for point in points if not self.missing(point)]

    def candidates(self, interior: Algebra, slope: Form) -> list[Term]:
        """Points at which the slope is zero, then the ends."""
        factors = possible_zeros(interior, slope)
        factors += [simpler for part in factors if (simpler := same_sign(interior, part)) is not None]
        proposals = [root for part in factors for root in _roots(part if part.atom else together(part)[1], self.x)]
        proposals += [x for x in (ZERO, ONE) if self._value(substitute(slope.term, {self.x: x})) is ZERO]
        return list(dict.fromkeys(filter(None, map(self._value, (*proposals, *self.ends)))))

    def _value(self, term: Term) -> Term | None:
        return self.outer.attempt(lambda: self.outer.normal(term).term)

    def ends_if_concave(self, function: Term) -> list[Term]:
        """The two ends of a closed interval on which the function is concave. It is least at one of them."""
        if len(self.ends) != 2 or self.limits != self._loosened(strict=False) or any(map(self.missing, self.ends)):
            return []
        slopes = [self.outer.normal(limit.args[0] - limit.args[1]).polynomial_in(self.x) or [] for limit in self.limits]
        sides = {
            (self.outer.signs.of(line[-1]) == POSITIVE) == (limit.relation == ">=")
            for line, limit in zip(slopes, self.limits, strict=True)
            if line[-1].is_constant
        }
        interior = self._within(self._loosened(strict=True))
        bend = derivative(interior, derivative(interior, function, self.x), self.x)
        return self.ends if len(sides) == 2 and interior.holds(rel("<=", bend, 0)) else []

    def _extends(self, function: Term, end: Term) -> bool:
        limits = self._loosened(strict=False, point=end)
        closed = self._within(limits)
        inside = all(self.outer.holds(substitute(limit, {self.x: end})) for limit in limits)
        return inside and closed.attempt(lambda: closed.normal(function)) is not None

    def _grows(self, slope: Term, inside: list[Term], point: Term, direction: int, strictly: bool) -> str | None:
        """`>` or `>=`, if the function grows on going away from the point in that direction."""
        facts, goal = [*inside, rel(">", direction * (self.x - point), 0)], direction * slope
        inside_calls = {part.function for part in slope.walk() if part.op == "call" and self.x in part.free}
        if "exp" in inside_calls and "log" not in inside_calls:
            step = self.outer.variables.new_symbol()
            goal, *facts = (substitute(term, {self.x: point + direction * step}) for term in (goal, *facts))
        side = self._within(facts)
        if is_absurd(side):
            return ">"
        shown = (symbol for symbol in _ABOVE[not strictly :] if prove_briefly(side, rel(symbol, goal, 0)))
        return next(shown, None)


def prove_briefly(algebra: Algebra, statement: Term) -> bool:
    """Prove something that may well be false, with little work and adding no condition."""
    return bool(algebra.attempt(lambda: algebra.budget.within(BRIEF, partial(algebra.prove, statement))))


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
    (first, scale), (second, rest) = sorted(parts.items(), key=lambda item: item[0].is_constant)
    value, powers = -rest.term / scale.term, (first * second**-1).powers()
    if len(powers) == 1 and powers[0][0].term is x:
        return [value ** (1 / Fraction(powers[0][1])), -(value ** (1 / Fraction(powers[0][1])))]
    if len(powers) == 1 and powers[0][0].kind == "log" and powers[0][1] == 1:
        inner, target = powers[0][0].args[0], call("exp", value)
    elif all(atom.kind == "exp" for atom, _ in powers):
        inner, target = form.ring.total(atom.args[0] * power for atom, power in powers), call("log", value)
    else:
        return []
    return [(target - found[0].term) / found[1].term] if (found := inner.line(x)) else []
