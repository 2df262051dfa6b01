"""Asymptotic expansions as t → ∞, in scales built from powers, exponentials and logarithms of t.

A scale is exp(Σ cⱼ gⱼ), where each growth gⱼ tends to ∞ and the cⱼ may hold parameters. So two scales need not be
comparable, and an expansion is a set of terms with a set of errors, not a list.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice
from math import factorial

from ...terms import Term
from ..core import STOP, Algebra, sign_through_logs
from ..effort import MOST_RIVALS
from ..elementary.arithmetic import invert
from ..forms import Form, Stuck, cancel
from ..signs import NEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, sum_sign


class Imprecise(Stuck):
    """The terms that were kept have cancelled: more are needed."""

    def __init__(self) -> None:
        super().__init__("the leading term of an expansion was not found")


class Scale:
    """A growth is a scale that tends to ∞, or a number k for the logarithm of t taken k times."""

    __slots__ = ("_hash", "powers")

    def __init__(self, powers: Mapping[Growth, Form]) -> None:
        self.powers = {growth: power for growth, form in powers.items() if (power := cancel(form))}
        self._hash = hash(frozenset(self.powers.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scale) and self.powers == other.powers

    def __mul__(self, other: Scale) -> Scale:
        if not self.powers or not other.powers:
            return self if self.powers else other
        powers = dict(self.powers)
        for growth, power in other.powers.items():
            powers[growth] = powers[growth] + power if growth in powers else power
        return Scale(powers)

    def __pow__(self, exponent: Form | int) -> Scale:
        return Scale({growth: power * exponent for growth, power in self.powers.items()})

    def __truediv__(self, other: Scale) -> Scale:
        return self * other**-1

    @property
    def free(self) -> frozenset[Term]:
        inner = (growth.free for growth in self.powers if isinstance(growth, Scale))
        return frozenset().union(*inner, *(power.free for power in self.powers.values()))

    def as_growth(self) -> Growth:
        match list(self.powers.items()):
            case [(int(depth), power)] if depth > 1 and power.value == 1:
                return depth - 1
        return self


Growth = Scale | int
UNIT = Scale({})


class Scales:
    """Compares the scales of one algebra."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self._known: dict[Scale, int] = {UNIT: NULL}

    def logarithm(self, depth: int) -> Scale:
        """The logarithm of t taken this many times; t itself at depth 0."""
        return Scale({depth + 1: self.algebra.one})

    def of_growth(self, growth: Growth) -> Scale:
        return self.logarithm(growth) if isinstance(growth, int) else growth

    def faster(self, a: Growth, b: Growth) -> bool:
        if isinstance(a, int) and isinstance(b, int):
            return a < b
        return self.trend(self.of_growth(a) / self.of_growth(b)) == POSITIVE

    def fastest(self, scale: Scale) -> Growth | None:
        growths = scale.powers
        return next((a for a in growths if all(a is b or self.faster(a, b) for b in growths)), None)

    def trend(self, scale: Scale) -> int:
        """What the scale may do: POSITIVE is to tend to ∞, NEGATIVE to tend to 0, and NULL to be constant."""
        if (signs := self._known.get(scale)) is None:
            self.algebra.budget.spend(3)
            if (growth := self.fastest(scale)) is None:
                signs = NULL
                for power in scale.powers.values():
                    signs = sum_sign(signs, sign_through_logs(self.algebra, power))
            elif (signs := sign_through_logs(self.algebra, scale.powers[growth])) & NULL:
                signs = signs & NONZERO | self.trend(Scale({a: b for a, b in scale.powers.items() if a is not growth}))
            self._known[scale] = signs
        return signs

    def vanishes(self, scale: Scale) -> bool:
        """Whether it tends to 0. If it might, the condition for that is asked for."""
        trend = self.trend(scale)
        if trend & NEGATIVE and trend != NEGATIVE and (growth := self.fastest(scale)) is not None:
            self.algebra.attempt(lambda: self.algebra.need((scale.powers[growth], NEGATIVE), otherwise=STOP))
        return trend == NEGATIVE

    def within(self, scale: Scale, bound: Scale) -> bool:
        return not self.trend(scale / bound) & ~NONPOSITIVE

    def largest(self, scales: Iterable[Scale]) -> list[Scale]:
        """Leave out each scale that another bounds."""
        kept: list[Scale] = []
        for scale in dict.fromkeys(scales):
            if not any(self.within(scale, other) for other in kept):
                kept = [*(other for other in kept if not self.within(other, scale)), scale]
        return kept


class Expansion:
    """Σ coefficient · scale + Σ O(error), for all large t."""

    def __init__(self, algebra: Algebra, terms: Mapping[Scale, Form], errors: Iterable[Scale] = ()) -> None:
        self.algebra, self.scales = algebra, algebra.state(Scales)
        self.errors = self.scales.largest(errors)
        self.terms = {
            scale: coefficient
            for scale, form in terms.items()
            if not any(self.scales.within(scale, error) for error in self.errors) and (coefficient := cancel(form))
        }

    @classmethod
    def constant(cls, algebra: Algebra, value: Form | Fraction | int) -> Expansion:
        return cls(algebra, {UNIT: algebra.one * value})

    def __add__(self, other: Expansion | Form | Fraction | int) -> Expansion:
        other = other if isinstance(other, Expansion) else Expansion.constant(self.algebra, other)
        terms = dict(self.terms)
        for scale, coefficient in other.terms.items():
            terms[scale] = terms[scale] + coefficient if scale in terms else coefficient
        return Expansion(self.algebra, terms, [*self.errors, *other.errors])

    def __sub__(self, other: Expansion) -> Expansion:
        return self + other * -1

    def __mul__(self, other: Expansion | Form | Fraction | int) -> Expansion:
        other = other if isinstance(other, Expansion) else Expansion.constant(self.algebra, other)
        self.algebra.budget.spend(4 * len(self.terms) * len(other.terms))
        terms: dict[Scale, Form] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                scale = left * right
                terms[scale] = terms[scale] + a * b if scale in terms else a * b
        errors = [
            error * size for one, two in ((self, other), (other, self)) for error in one.errors for size in two.sizes
        ]
        return Expansion(self.algebra, terms, errors)

    @property
    def sizes(self) -> list[Scale]:
        """Scales whose sum bounds it."""
        return self.scales.largest([*self.terms, *self.errors])

    def bound(self) -> Expansion:
        """Anything that is at most a constant times as large."""
        return Expansion(self.algebra, {}, self.sizes)

    def leading(self) -> tuple[Scale, Form]:
        """The term that outgrows all others. Its coefficient may still be zero."""
        for scale, coefficient in self.terms.items():
            others = (other for other in (*self.terms, *self.errors) if other is not scale)
            if all(self.scales.trend(other / scale) == NEGATIVE for other in others):
                return scale, coefficient
        if self.errors and len(self.terms) < 2:
            raise Imprecise
        for first, second in islice(combinations(self.terms, 2), MOST_RIVALS):
            self.scales.vanishes(second / first)
        raise Stuck("no term of an expansion is known to be the largest")

    def sign(self) -> int:
        """The sign that it has for all large t."""
        if not self.terms and not self.errors:
            return NULL
        sign = self.algebra.signs.of(self.leading()[1])
        if sign not in (POSITIVE, NEGATIVE):
            raise Stuck("the sign of a leading term is not known")
        return sign

    def escape(self) -> int:
        """1 if it is shown to tend to ∞, −1 to −∞, and otherwise 0."""
        if all(self.scales.trend(scale) != POSITIVE for scale in self.terms):
            return 0
        return {POSITIVE: 1, NEGATIVE: -1}.get(self.algebra.signs.of(self.leading()[1]), 0)

    def settled(self) -> tuple[Form, Expansion]:
        """Its finite limit, and the rest, which tends to 0."""
        rest = Expansion(self.algebra, {key: value for key, value in self.terms.items() if key != UNIT}, self.errors)
        if not all(map(self.scales.vanishes, rest.terms)):
            raise Stuck("an expression is not shown to have a finite limit")
        if not all(map(self.scales.vanishes, rest.errors)):
            raise Imprecise
        return self.terms.get(UNIT, self.algebra.zero), rest

    def series(self, coefficients: Sequence[Expansion | Form | Fraction | int]) -> Expansion:
        """Σ cⱼ εʲ for j < n, plus O(εⁿ), where this is ε and tends to 0."""
        errors = [size ** len(coefficients) for size in self.sizes]
        total, power = Expansion(self.algebra, {}, errors), Expansion.constant(self.algebra, 1)
        for degree, coefficient in enumerate(coefficients):
            if degree:
                power *= self
                power = Expansion(self.algebra, power.terms, [*power.errors, *errors])
            total += power * coefficient
        return total

    def _relative(self, sign: int) -> tuple[Scale, Form, Expansion]:
        """Write it as scale · c · (1 + ε), where c must have the sign."""
        scale, coefficient = self.leading()
        self.algebra.need((coefficient, sign), otherwise=STOP)
        inverse = invert(self.algebra, coefficient)
        rest = {other / scale: value * inverse for other, value in self.terms.items() if other is not scale}
        return scale, coefficient, Expansion(self.algebra, rest, [error / scale for error in self.errors])

    def power(self, exponent: Form, order: int) -> Expansion:
        """The binomial series. The base must be positive, or not zero if the exponent is whole."""
        algebra = self.algebra
        scale, coefficient, small = self._relative(NONZERO if algebra.signs.is_integer(exponent) else POSITIVE)
        binomials = [algebra.one]
        for k in range(1, order):
            binomials.append(binomials[-1] * (exponent - k + 1) * Fraction(1, k))
        front = Expansion(algebra, {scale**exponent: algebra.normal(coefficient.term**exponent.term)})
        return front * small.series(binomials)

    def log(self, order: int) -> Expansion:
        scale, coefficient, small = self._relative(POSITIVE)
        large = Expansion(
            self.algebra, {self.scales.of_growth(growth): power for growth, power in scale.powers.items()}
        )
        mercator = [Fraction((-1) ** (k + 1), k) if k else 0 for k in range(order)]
        return large + self.algebra.call("log", coefficient) + small.series(mercator)

    def exp(self, order: int) -> Expansion:
        """The terms that tend to infinity, which must be real, make a new scale."""
        algebra, scales = self.algebra, self.scales
        large = {scale: value for scale, value in self.terms.items() if scales.trend(scale) == POSITIVE}
        front = Scale({scale.as_growth(): algebra.real(value) for scale, value in large.items()})
        rest = Expansion(algebra, {key: value for key, value in self.terms.items() if key not in large}, self.errors)
        if any(scales.trend(error) != NEGATIVE for error in self.errors):
            if not all(scales.within(size, UNIT) for size in rest.sizes):
                raise Imprecise
            return Expansion(algebra, {}, [front])
        value, small = rest.settled()
        taylor = [Fraction(1, factorial(k)) for k in range(order)]
        return Expansion(algebra, {front: algebra.call("exp", value)}) * small.series(taylor)
