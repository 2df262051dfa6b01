"""Rigorous bounds on a function of u for all u ≥ T, which enclose the tails of integrals and series, and limits.

The function is written as a sum of parts c · u^p · (log u)^k · exp(q(u)). Here q is a sum of growing terms of the form
c · u^p · (log u)^k, and each c is a ball that holds, for every u ≥ T, a number that may depend on u.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq

from ...terms import PI, E, Term, call
from ..values.functions import SCALAR_FUNCTIONS, power
from ..values.numbers import HALF, ONE, ZERO, Dual, Unknown, Value, ball, is_integer, is_nonzero, is_zero, slope_of
from .unknowns import written_out

if TYPE_CHECKING:
    from .scope import Scope

#: The functions of a matrix that leave a number as it is.
OF_ONE_BY_ONE = ("transpose", "det", "trace")

#: A product with more parts is bounded by its leading one, or the parts would multiply without end.
_MOST_PARTS = 8
_BOUNDED = ("sin", "cos", "erf", "erfc", "tanh", "arctan", "normal_cdf")
_SMOOTH = (*_BOUNDED, "tan", "sinh", "cosh", "arcsin", "arccos", "artanh", "arsinh", "gamma", "factorial")


class Part(NamedTuple):
    c: Value
    p: Value = ZERO
    k: Value = ZERO
    q: tuple[Part, ...] = ()

    def times(self, other: Part) -> Part:
        return Part(self.c * other.c, self.p + other.p, self.k + other.k, tuple(_merged((*self.q, *other.q))))

    def raised(self, exponent: Value) -> Part:
        q = tuple(part._replace(c=part.c * exponent) for part in self.q)
        return Part(power(self.c, exponent), self.p * exponent, self.k * exponent, q)

    @property
    def unit(self) -> Part:
        return self._replace(c=ONE)

    @property
    def is_constant(self) -> bool:
        return not (self.p or self.k or self.q)


Sum = list[Part]


def _no_bound() -> Unknown:
    return Unknown("a tail could not be bounded")


def _merged(parts: Iterable[Part]) -> Sum:
    found: Sum = []
    for part in parts:
        like = [i for i, old in enumerate(found) if (old.p, old.k) == (part.p, part.k) and not (old.q or part.q)]
        if like:
            found[like[0]] = part._replace(c=found[like[0]].c + part.c)
        else:
            found.append(part)
    return [part for part in found if not is_zero(part.c)]


def _up_to(high: Value) -> Value:
    return arb(0).union(high)


class Tail:
    """The functions of u ≥ `start`, where the variable is the sum of parts `place`."""

    def __init__(self, scope: Scope, variable: Term, place: Sum, start: int, whole: bool = False) -> None:
        self.scope, self.variable, self.place, self.whole = scope, variable, _merged(place), whole
        self.start = arb(start)
        self.log_start = self.start.log()

    def _at_start(self, p: Value, k: Value) -> Value:
        return self.start**p * self.log_start**k

    def _greatest(self, part: Part) -> Value | None:
        """A bound on the part without its coefficient."""
        if not part.q:
            falls = part.k + part.p * self.log_start <= 0 if part.p else part.k <= 0
            return self._at_start(part.p, part.k) if part.p <= 0 and falls else None
        # log log u is at most this share of log u.
        logarithm = Part(part.p + part.k * _up_to(self.log_start.log() / self.log_start), ZERO, ONE)
        try:
            exponent = self.leading([*part.q, logarithm])
        except Unknown:
            return None
        return (ball(exponent.c).upper() * self._at_start(exponent.p, exponent.k)).exp() if exponent.c < 0 else None

    def range(self, parts: Sum) -> Value | None:
        """A ball that holds all the values."""
        total = ZERO
        for part in parts:
            if (greatest := ONE if part.is_constant else self._greatest(part)) is None:
                return None
            total = total + (part.c if part.is_constant else part.c * _up_to(greatest))
        return total

    def leading(self, parts: Sum) -> Part:
        """The sum as one part."""
        parts = _merged(parts)
        for lead in parts:
            rest = [part.times(lead.unit.raised(-ONE)) for part in parts if part is not lead]
            if (correction := self.range(rest)) is not None:
                return lead._replace(c=lead.c + correction)
        if parts:
            raise _no_bound()
        return Part(ZERO)

    def _product(self, first: Sum, second: Sum) -> Sum:
        self.scope.point.spend(5 * len(first) * len(second))
        parts = _merged(a.times(b) for a in first for b in second)
        return parts if len(parts) <= _MOST_PARTS else [self.leading(parts)]

    def _near_constant(self, name: str, parts: Sum) -> Sum:
        """f(a + h) = f(a) + h·f′(ξ) for some ξ between."""
        constant = sum((part.c for part in parts if part.is_constant), ZERO)
        rest = [part for part in parts if not part.is_constant]
        if (spread := self.range(rest)) is None:
            raise _no_bound()
        function = SCALAR_FUNCTIONS[name]
        slope = slope_of(function(Dual(constant + _up_to(spread), ONE, 1)), 1)
        return _merged([Part(function(constant)), *(part._replace(c=part.c * slope) for part in rest)])

    def _exp(self, parts: Sum) -> Sum:
        growing = [part for part in parts if self.range([part]) is None]
        if any(part.q or (part.p, part.k) <= (0, 0) or part.k < 0 for part in growing):
            raise _no_bound()
        bounded = self._near_constant("exp", [part for part in parts if not any(part is other for other in growing)])
        return self._product([Part(ONE, q=tuple(growing))], bounded)

    def _log(self, parts: Sum) -> Sum:
        lead = self.leading(parts)
        if lead.k or not lead.c > 0:
            raise _no_bound()
        rest = [Part(lead.c)] if lead.q else self._product(parts, [lead.unit.raised(-ONE)])
        return _merged([Part(lead.p, ZERO, ONE), *lead.q, *self._near_constant("log", rest)])

    def _power(self, base: Term, exponent: Term) -> Sum:
        if base is E:
            return self._exp(self.of(exponent))
        if self.variable not in exponent.free and type(count := self.scope.value(exponent)) is fmpq:
            if is_integer(count) and 0 <= count <= 4:
                return reduce(self._product, [self.of(base)] * int(count.p), [Part(ONE)])
            return [self.leading(self.of(base)).raised(count)]
        if self.whole and self.leading(self.of(base)).c < 0:
            return self._product([Part(arb(0, 1))], self._power(-base, exponent))
        return self._exp(self._product(self.of(exponent), self._log(self.of(base))))

    def _log_gamma(self, z: Term) -> Sum:
        """Stirling's formula, whose error lies between 0 and 1/(12z)."""
        if not self.leading(self.of(z)).c > 0:
            raise _no_bound()
        error = self._product([Part(_up_to(ONE / 12))], self.of(1 / z))
        return self.of((2 * z - 1) / 2 * call("log", z) - z + call("log", 2 * PI) / 2) + error

    def _call(self, name: str, args: tuple[Term, ...]) -> Sum:
        x, parts = args[0], self.of(args[0])
        if name in _SMOOTH and self.range(parts) is not None:
            return self._near_constant(name, parts)
        match name:
            case "exp":
                return self._exp(parts)
            case "log":
                return self._log(parts)
            case "sqrt":
                return [self.leading(parts).raised(HALF)]
            case "abs":
                return [(lead := self.leading(parts))._replace(c=abs(lead.c))]
            case "sinh" | "cosh":
                return self.of((E**x + (1 if name == "cosh" else -1) * E**-x) / 2)
            case "gamma" | "factorial":
                return self._exp(_merged(self._log_gamma(x + int(name == "factorial"))))
            case "binomial":
                return self.of(call("gamma", x + 1) / (call("gamma", args[1] + 1) * call("gamma", x - args[1] + 1)))
            case _ if name in OF_ONE_BY_ONE:
                return parts
            case _ if name in _BOUNDED:
                return [Part(arb(0, 2))]
        raise _no_bound()

    def _holds(self, condition: Term) -> bool:
        if self.variable not in condition.free:
            return self.scope.holds(condition)
        if condition.op != "rel" or not is_nonzero(
            gap := self.leading(self.of(condition.args[0] - condition.args[1])).c
        ):
            raise _no_bound()
        return bool(condition.relation == "!=" or condition.relation[0] == (">" if gap > 0 else "<"))

    def of(self, term: Term) -> Sum:
        args = term.args
        if self.variable not in term.free:
            if type(value := self.scope.value(term)) not in (fmpq, arb):
                raise _no_bound()
            return _merged([Part(value)])
        match term.op:
            case "sym":
                return self.place
            case "add":
                return _merged(part for arg in args for part in self.of(arg))
            case "neg":
                return [part._replace(c=-part.c) for part in self.of(args[0])]
            case "mul":
                return reduce(self._product, map(self.of, args))
            case "div":
                return self._product(self.of(args[0]), [self.leading(self.of(args[1])).raised(-ONE)])
            case "pow":
                return self._power(*args)
            case "call":
                return self._call(term.function, args)
            case "apply":
                return self.of(written_out(self.scope, term))
            case "cases":
                for value, condition in zip(args[::2], args[1::2], strict=True):
                    if self._holds(condition):
                        return self.of(value)
        raise _no_bound()

    def area(self, body: Term, weight: Part) -> Value:
        """A ball that holds ∫ body·weight du from the start, and the sum over the integers after it."""
        total = arb(0)
        for part in self._product(self.of(body), [weight]):
            steepest = ONE if part.q else (-1 - part.p) / (2 if part.k > 0 else 1)
            margins = [margin for margin in (steepest, steepest / 8) if margin > 0]
            bounds = [(margin, self._greatest(part.times(Part(ONE, 1 + margin)))) for margin in margins]
            margin, greatest = next((pair for pair in bounds if pair[1] is not None), (ZERO, None))
            if greatest is None:
                raise _no_bound()
            total += part.c * _up_to(greatest * self.start**-margin / margin)
        return total
