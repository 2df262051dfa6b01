"""The expansion of a term as its variable tends to a point. To have one, the term must be defined near the point."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import factorial
from typing import TypeVar

from ...terms import (
    EULER,
    HALF,
    IMAGINARY,
    INFINITY,
    NATURALS0,
    ONE,
    PI,
    TRUE,
    E,
    FunctionName,
    Term,
    call,
    node,
    rel,
    substitute,
)
from ...terms.functions import FUNCTIONS
from ..core import GIVEN, STOP, Algebra, Unmet, infinite_sign, is_finite, membership
from ..elementary.arithmetic import complex_parts, may_be_complex
from ..elementary.derivatives import derivative
from ..forms import Form, Stuck
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, SIGNS_OF
from ..sums.ranges import Range
from .scales import UNIT, Expansion, Imprecise, Scales

T = TypeVar("T")
#: How many terms of each Taylor series are kept, in turn, until the answer shows.
ORDERS = (2, 4, 8)
#: The logarithm taken this often grows more slowly than anything that can be written, so its inverse stands for o(1).
SLOWEST = 10_000
#: The coefficients of 1/z, 1/z², … in Stirling's series for log Γ(z), and in the series for ψ(z) − log z.
STIRLING = (0, Fraction(1, 12), 0, Fraction(-1, 360), 0, Fraction(1, 1260), 0, Fraction(-1, 1680))
DIGAMMA = (0, Fraction(-1, 2), Fraction(-1, 12), 0, Fraction(1, 120), 0, Fraction(-1, 252), 0)
#: √π z exp(z²) erfc z, in powers of 1/z.
GAUSSIAN_TAIL = (1, 0, Fraction(-1, 2), 0, Fraction(3, 4), 0, Fraction(-15, 8), 0)


def near(algebra: Algebra, variable: Term, point: Term, side: int, read: Callable[[Expander], T]) -> T:
    """Read something off expansions, from above the point if the side is 1, with as many terms as that takes."""
    for order in ORDERS[:-1]:
        try:
            return read(Expander(algebra, variable, point, side, order))
        except Imprecise:
            continue
    return read(Expander(algebra, variable, point, side, ORDERS[-1]))


class Expander:
    """The variable is ±t at infinity, and point ± 1/t elsewhere."""

    def __init__(self, algebra: Algebra, variable: Term, point: Term, side: int, order: int) -> None:
        self.algebra, self.variable, self.order = algebra, variable, order
        t = algebra.state(Scales).logarithm(0)
        if sign := infinite_sign(point):
            start = Expansion(algebra, {t: algebra.constant(sign)})
        else:
            start = Expansion(algebra, {UNIT: algebra.real(algebra.normal(point)), t**-1: algebra.constant(side)})
        self._done = {variable: start}
        self._opened: set[Term] = set()

    def of(self, term: Term) -> Expansion:
        if term not in self._done:
            self.algebra.budget.spend(5)
            self._done[term] = self._expand(term) if self.variable in term.free else self._fixed(self._value(term))
        return self._done[term]

    def _fixed(self, value: Form | int) -> Expansion:
        return Expansion.constant(self.algebra, value)

    def _value(self, term: Term) -> Form:
        try:
            return self.algebra.normal(term)
        except Unmet as unmet:
            self.algebra.need(unmet.condition, otherwise=STOP)
            raise

    def _real(self, term: Term) -> Expansion:
        expansion = self.of(term)
        if may_be_complex(self.algebra, term):
            raise Stuck("the prover has no rule for this limit of complex numbers")
        return expansion

    def _expand(self, term: Term) -> Expansion:
        args = term.args
        match term.op:
            case "add":
                return reduce(Expansion.__add__, map(self.of, args))
            case "neg":
                return self.of(args[0]) * -1
            case "mul":
                return reduce(Expansion.__mul__, map(self.of, args))
            case "div":
                return self.of(args[0]) * self.of(args[1]).power(-self.algebra.one, self.order)
            case "pow":
                return self._exp(args[1]) if args[0] is E else self._power(*args)
            case "cases":
                for value, condition in zip(args[::2], args[1::2], strict=True):
                    if self._holds(condition):
                        return self.of(value)
                raise Stuck("no case holds near the point")
            case "call":
                return self._call(term)
            case "order":
                size = self.of(args[0])
                slowly = Expansion(self.algebra, {size.scales.logarithm(SLOWEST) ** -1: self.algebra.one})
                return (size * slowly if term.strict else size).bound()
            case "apply":
                return self._smooth(term)
            case "sum" | "prod" if is_finite(term, self.variable):
                return self._termwise(term) or self._by_normal_form(term)
        return self._by_normal_form(term)

    def _by_normal_form(self, term: Term) -> Expansion:
        """Sums, integrals and derivatives are worked out first."""
        plain = self._value(term).term
        kept = [part for part in plain.walk() if part.op == term.op and self.variable in part.free]
        if not kept or (term not in kept and term not in self._opened):
            self._opened.update(kept)
            return self.of(plain)
        if term.is_a("sum", "integral") and self.variable not in term.args[1].free:
            moving = [end for end in term.args[2:] if self.variable in end.free]
            if term.op == "integral" and not any(self.of(end).escape() for end in moving):
                return self._smooth(term)
            if moving == [term.args[3]] and self.of(moving[0]).escape() == 1:
                return self._up_to_infinity(term)
        raise Stuck(f"the prover has no rule for the limit of this {term.op.replace('_', ' ')}")

    def _termwise(self, term: Term) -> Expansion | None:
        """A fixed number of terms with the same scales. Of a product, only the limit is found, if it is finite."""
        span = Range.of(self.algebra, term)
        each = self.algebra.attempt(lambda: self.of(substitute(term.args[1], {term.args[0]: span.index})))
        if each is None or any(span.index in scale.free for scale in (*each.terms, *each.errors)):
            return None
        if term.op == "sum":
            sums = {scale: self._value(span.binder("sum", value)) for scale, value in each.terms.items()}
            return Expansion(self.algebra, sums, each.errors)
        if self.order == ORDERS[0] and (parts := self.algebra.attempt(each.settled)):
            return parts[1].bound() + self._value(span.binder("prod", parts[0]))
        return None

    def _up_to_infinity(self, term: Term) -> Expansion:
        """Hₙ = ψ(n + 1) + γ. If f is O(s) and t s(t) falls like a power or faster, the tail of Σ f or ∫ f is O(t s)."""
        name, body, low, high = term.args
        if term.op == "sum" and low is ONE and body is 1 / name:
            return self.of(call("digamma", high + 1) + EULER)
        if high is not self.variable:
            raise Stuck("the tail of a sum or integral could not be bounded")
        rest = self.of(substitute(body, {name: high}) * high).bound()
        scales = rest.scales
        for size in rest.errors:
            growth, shows = scales.fastest(size), self.algebra.signs.shows
            if growth is None or not scales.faster(growth, 2) or not shows(size.powers[growth], NEGATIVE):
                raise Stuck("the tail of a sum or integral could not be bounded")
        return rest + self._value(term.with_args((name, body, low, INFINITY)))

    def _holds(self, condition: Term) -> bool:
        """Whether a condition holds near the point, or fails there."""
        match condition.op:
            case "rel":
                return bool(self._real(condition.args[0] - condition.args[1]).sign() & SIGNS_OF[condition.relation])
            case "and":
                return all(map(self._holds, condition.args))
            case "or":
                return any(map(self._holds, condition.args))
            case "member" if condition.args[1].op == "interval":
                return all(map(self._holds, membership(*condition.args) or ()))
            case "const":
                return condition is TRUE
        raise Stuck("it is not known which case holds near the point")

    def _exp(self, exponent: Term) -> Expansion:
        algebra = self.algebra
        form = algebra.attempt(lambda: algebra.normal(exponent)) if may_be_complex(algebra, exponent) else None
        if form is None:
            return self.of(exponent).exp(self.order)
        real, angle = (part.term for part in complex_parts(algebra, form))
        return self.of(call("exp", real) * (call("cos", angle) + IMAGINARY * call("sin", angle)))

    def _power(self, base: Term, exponent: Term) -> Expansion:
        algebra = self.algebra
        if self.variable not in exponent.free:
            power = self._value(exponent)
            if isinstance(power.value, int) and 0 <= power.value <= 2 * ORDERS[-1]:
                return reduce(Expansion.__mul__, [self.of(base)] * power.value, self.of(base) * 0 + 1)
            start = self.of(base).terms.get(UNIT)
            if start and not algebra.signs.shows(start, NONZERO) and algebra.holds(node("member", exponent, NATURALS0)):
                return algebra.attempt(lambda: self._smooth(base**exponent)) or self.of(base).power(power, self.order)
            return self.of(base).power(power, self.order)
        if self.variable not in base.free and not algebra.signs.shows(self._value(base), POSITIVE):
            return self._power_of_any_sign(algebra.real(self._value(base)), exponent)
        return self._exp(exponent * call("log", base))

    def _power_of_any_sign(self, base: Form, exponent: Term) -> Expansion:
        """|r|ⁿ is at most sⁿ for s ≥ |r| and n ≥ 0. The exponent is whole, or r is not negative."""
        algebra, shows = self.algebra, self.algebra.signs.shows
        if not algebra.signs.is_integer(self._value(exponent)):
            algebra.need((base, NONNEGATIVE), otherwise=STOP)
        if shows(base, NEGATIVE):
            return self.of((-base).term**exponent).bound()
        if self.of(exponent).escape() != 1:
            algebra.need((base, POSITIVE), otherwise=STOP)
        size = call("abs", base.term)
        if shows(1 - base * base, POSITIVE) or algebra.attempt(lambda: algebra.need(rel("<", size, 1), otherwise=STOP)):
            algebra.signs.learn(1 - base * base, POSITIVE, GIVEN)
            return self.of(((1 + base.term**2) / 2) ** (exponent / 2)).bound()

        return self.of((1 + base.term**2) ** exponent).bound()

    def _call(self, term: Term) -> Expansion:
        name, args = term.function, term.args
        if meaning := FUNCTIONS[name].meaning:
            if name == "arcosh" and not self._holds(rel(">", args[0], 1)):
                raise Stuck("a function is not defined near the point")
            return self.of(meaning(*args))
        if name == "exp":
            return self._exp(args[0])
        if name == "binomial":
            n, k = args
            return self.of(call("gamma", n + 1) / (call("gamma", k + 1) * call("gamma", n - k + 1)))
        if name in ("max", "min"):
            return self.of(reduce(lambda a, b: a if self._holds(rel(">" if name == "max" else "<", a, b)) else b, args))
        if name == "log":
            return self.of(args[0]).log(self.order)
        inner = self._real(args[-1])
        match name:
            case "abs":
                return self._absolute(inner)
            case "sign":
                return self._fixed({POSITIVE: 1, NEGATIVE: -1}.get(inner.sign(), 0))
            case "sin" | "cos" if (
                not all(inner.scales.within(size, UNIT) for size in inner.terms) or UNIT in inner.errors
            ):
                return self._fixed(1).bound()
        if (direction := inner.escape()) and len(args) == 1:
            return self._at_infinity(name, args[0], direction)
        return self._at_finite(term, *inner.settled())

    def _absolute(self, inner: Expansion) -> Expansion:
        algebra = self.algebra
        if not inner.errors and len(inner.terms) < 2:
            return Expansion(algebra, {scale: algebra.call("abs", value) for scale, value in inner.terms.items()})
        if not inner.terms or not algebra.signs.shows(leading := inner.leading()[1], NONZERO):
            return inner.bound()
        return inner * algebra.call("sign", leading)

    def _at_infinity(self, name: FunctionName, z: Term, direction: int) -> Expansion:
        """Stirling's series, and the tails of the arctangent and the error function."""
        if FUNCTIONS[name].parity == direction == -1:
            return self._at_infinity(name, -z, 1) * -1
        small, order = self.of(1 / z), self.order
        match name:
            case "floor":
                return self.of(z) + self._fixed(1).bound()
            case "arctan":
                return self.of(PI / 2 - call("arctan", 1 / z))
            case "erf":
                leading = self.of(call("exp", -(z**2)) / (z * PI**HALF))
                return self._fixed(1) - leading * small.series(GAUSSIAN_TAIL[:order])
            case "gamma" if direction > 0:
                main = (z - HALF) * call("log", z) - z + call("log", 2 * PI) / 2
                return (self.of(main) + small.series(STIRLING[:order])).exp(order)
            case "digamma" if direction > 0:
                return self.of(call("log", z)) + small.series(DIGAMMA[:order])
        raise Stuck(f"the prover has no rule for {name} at infinity")

    def _at_finite(self, term: Term, value: Form, small: Expansion) -> Expansion:
        name, z = term.function, term.args[-1]
        if name == "floor" and value.value is not None:
            below = isinstance(value.value, int) and small.sign() == NEGATIVE
            return self._fixed(int(value.value // 1) - below)
        if name == "gamma" and not value:
            return self.of(call("gamma", z + 1) / z)
        if name == "arcsin" and value.value in (1, -1):
            return self.of(2 * call("arctan", z / (1 + (1 - z**2) ** HALF)))
        if not FUNCTIONS[name].continuous:
            raise Stuck(f"{name} may jump at the point")
        return self._smooth(term)

    def _smooth(self, term: Term) -> Expansion:
        """Taylor's theorem, in one argument at a time. Each derivative that is used must be defined at the point."""
        place = next(at for at, arg in enumerate(term.args) if self.variable in arg.free)
        value, small = self._real(term.args[place]).settled()
        dummy = self.algebra.variables.new_symbol()
        function = term.with_args(dummy if at == place else arg for at, arg in enumerate(term.args))
        coefficients = []
        for degree in range(self.order):
            function = derivative(self.algebra, function, dummy) if degree else function
            coefficients.append(self.of(substitute(function, {dummy: value.term})) * Fraction(1, factorial(degree)))
        if term.op == "integral":
            self.of(substitute(derivative(self.algebra, function, dummy), {dummy: value.term}))
        return small.series(coefficients)
