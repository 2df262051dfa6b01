"""Terms whose ratio t(k + 1)/t(k) is a rational function of k."""

from collections.abc import Iterator

from ...terms import Term
from ..core import STOP, Algebra
from ..elementary.arithmetic import exact_quotient, over
from ..forms import Atom, Exponent, Form, Stuck
from ..signs import NEGATIVE, NONZERO, POSITIVE
from ..sums.closed import geometric_ratio

#: How many terms may be missing at an end of a standard range.
MOST_MISSING = 8


def rising(x: Form, count: int) -> Form:
    return x.ring.product(x + step for step in range(count))


class Hypergeometric:
    """A monomial weight(k) · t(k) · falling(k) · mirror(k), with t(k + 1) = z t(k) Π (k + upper) / Π (k + lower).

    The weight is a polynomial. Two kinds of factor are kept apart, since they may rise from zero: `falling` is a
    multiple of vᴺ⁻ᵏ, and `mirror` is a binomial coefficient C(B, N − k).
    """

    def __init__(self, algebra: Algebra, part: Form, index: Term) -> None:
        self.algebra, self.index = algebra, index
        self.weight = algebra.one
        self.upper: list[Form] = []
        self.lower: list[Form] = []
        self.t = self.z = self.falling = self.v = algebra.one
        self.mirror: Atom | None = None
        for atom, power in part.powers():
            self._read(atom, power)
        for shared in list(self.upper):
            if shared in self.lower:
                self.upper.remove(shared)
                self.lower.remove(shared)

    def absorb(self) -> None:
        """Move into the weight each pair of parameters that makes a polynomial, which must be shown not to be zero."""
        k = self.algebra.normal(self.index)
        for a in list(self.upper):
            for b in self.lower:
                if gap := missing_terms(a - b):
                    self.weight, self.t = self.weight * rising(k + b, gap), over(self.t, rising(k + b, gap))
                    self.upper.remove(a)
                    self.lower.remove(b)
                    break

    @property
    def degree(self) -> int:
        return len(self.weight.polynomial_in(self.index) or ()) - 1

    def weight_at(self, point: Form) -> Form:
        return self.algebra.at(self.weight, self.index, point)

    def _line(self, form: Form) -> tuple[Form, Form]:
        if (line := form.line(self.index)) is None:
            raise Stuck("an argument is not linear in the index")
        return line

    def _read(self, atom: Atom, power: Exponent) -> None:
        algebra, factor = self.algebra, atom**power
        if atom.kind in ("binomial", "pow") and self.index in atom.args[0].free:
            raise Stuck("a term is not hypergeometric")
        if atom.kind in ("exp", "pow"):
            falls = atom.kind == "pow" and algebra.signs.shows(self._line(atom.args[1])[1], NEGATIVE)
            if falls and not algebra.signs.shows(atom.args[0], NONZERO):
                self.falling *= factor
                self.v *= algebra.normal(atom.args[0].term ** (-self._line(atom.args[1])[1] * power).term)
                return
            if (ratio := geometric_ratio(algebra, factor, self.index)) is None:
                raise Stuck("a power is not geometric")
            self.z *= ratio
        elif not isinstance(power, int) or abs(power) > MOST_MISSING:
            raise Stuck("a term is not hypergeometric")
        elif atom.term is self.index and power > 0:
            self.weight = factor
            return
        elif atom.kind == "binomial" and self._line(atom.args[1])[1].value == -1 and not self.mirror and power == 1:
            self.mirror = atom
            return
        else:
            self._gather(atom, power)
        self.t *= factor

    def _gather(self, atom: Atom, power: int) -> None:
        for (start, slope), exponent in self._linear_factors(atom):
            count = exponent * power
            (self.upper if count > 0 else self.lower).extend([over(start, slope)] * abs(count))
            self.z *= slope**count if count > 0 else over(self.algebra.one, slope**-count)

    def _linear_factors(self, atom: Atom) -> Iterator[tuple[tuple[Form, Form], int]]:
        """The lines, each with an exponent of ±1, whose product is the atom at k + 1 over the atom at k."""
        if atom.kind in ("sym", "base"):
            start, slope = self._line(atom.value)
            yield from (((start + slope, slope), 1), ((start, slope), -1))
            return
        if atom.kind not in ("gamma", "binomial"):
            raise Stuck("a term is not hypergeometric")
        start, slope = self._line(atom.args[-1])
        step = slope.value
        if atom.kind == "gamma" and isinstance(step, int) and abs(step) <= MOST_MISSING:
            yield from (((start + j, slope), 1 if step > 0 else -1) for j in range(min(step, 0), max(step, 0)))
        elif step == 1 and self.algebra.signs.shows(atom.args[1] + 1, POSITIVE):
            yield from (((atom.args[0] - start, -slope), 1), ((start + 1, slope), -1))
        else:
            raise Stuck("a term is not hypergeometric")

    def advance(self, start: Form, steps: int) -> Form:
        """t(start + steps)/t(start), without the power of z."""
        top, bottom = (
            self.algebra.product(rising(start + a, steps) for a in side) for side in (self.upper, self.lower)
        )
        return over(top, bottom)

    def first(self, value: Form, start: Form, missing: int) -> Form:
        """What t would be at the start, given its value some steps later."""
        return self.divided(over(value, self.advance(start, missing)), self.z**missing)

    def divided(self, top: Form, bottom: Form) -> Form:
        if (result := exact_quotient(self.algebra, top, bottom)) is None:
            self.algebra.need((bottom, NONZERO), otherwise=STOP)
            raise Stuck("the ratio of the terms may be zero")
        return result

    def head(self, start: Form, count: int) -> Iterator[Form]:
        """The first terms weight(k) · t(k), for t(start) = 1."""
        return (self.weight_at(start + j) * self.advance(start, j) * self.z**j for j in range(count))


def missing_terms(gap: Form) -> int | None:
    count = gap.value
    return count if isinstance(count, int) and 0 <= count <= MOST_MISSING else None
