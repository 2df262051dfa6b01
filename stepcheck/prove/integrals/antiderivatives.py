"""Antiderivatives. The rules only propose: a proposal counts once its derivative is shown to be the integrand.

That derivative must be defined on the whole interval, so the antiderivative is continuous there.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import perm

from ...terms import HALF, IMAGINARY, PI, ZERO, FunctionName, Term, add, call
from ..core import STOP, Algebra
from ..elementary.arithmetic import complex_parts, exact_quotient, over
from ..elementary.derivatives import derivative
from ..forms import Atom, Exponent, Form, Stuck, shifted, vanishes
from ..signs import NEGATIVE, NONZERO, POSITIVE
from .kernels import HIGHEST_POWER, Kernel, natural, padded
from .partial_fractions import coefficients_of, partial_fractions

#: Functions that get simpler when they are differentiated.
INVERSES = ("log", "arctan", "arcsin", "erf")
#: How often one antiderivative may be integrated by parts.
MOST_PARTS = 5


def antiderivative(algebra: Algebra, body: Form, variable: Term) -> Term | None:
    """A function whose derivative is the body, over the whole range of a bound variable."""
    search = Antiderivatives(algebra, variable)
    proposal = search.of(body, MOST_PARTS)
    if proposal is None or not algebra.attempt(lambda: search.is_right(proposal, body)):
        return None
    algebra.use("the fundamental theorem of calculus")
    return proposal


class Antiderivatives:
    def __init__(self, algebra: Algebra, variable: Term) -> None:
        self.algebra, self.variable, self.x = algebra, variable, algebra.normal(variable)

    def slope(self, term: Term) -> Form:
        return self.algebra.normal(derivative(self.algebra, term, self.variable))

    def is_right(self, proposal: Term, body: Form) -> bool:
        self.algebra.normal(proposal)
        return self.algebra.is_zero(self.slope(proposal) - body)

    def of(self, body: Form, depth: int) -> Term | None:
        algebra, found, rest = self.algebra, [], self.algebra.zero
        for part, coefficient in body.split_on(self.variable).items():
            if (result := self._monomial(part, depth)) is None:
                rest += part * coefficient
            else:
                found.append(coefficient.term * result)
        if vanishes(rest):
            return add(*found)
        if len(rest.terms) > 1 and (guess := algebra.attempt(lambda: self._guess(rest))) is not None:
            return add(*found, guess)
        return algebra.attempt(lambda: self._guess(body)) if found else None

    def _monomial(self, part: Form, depth: int) -> Term | None:
        self.algebra.budget.spend(20)
        kernel = Kernel(self.algebra, part, self.variable)
        for rule in (self._algebraic, self._waves, self._gaussian):
            if (result := self.algebra.attempt(partial(rule, kernel))) is not None:
                return result
        return self.algebra.attempt(lambda: self._guess(part) or (self._by_parts(part, depth - 1) if depth else None))

    # Powers of polynomials

    def _algebraic(self, kernel: Kernel) -> Term | None:
        """A rational function, or a polynomial times any power of a polynomial of degree 1 or 2."""
        algebra = self.algebra
        if not kernel.is_algebraic or any(base.polynomial_in(self.variable) is None for base in kernel.powers):
            return None
        whole = {base: count for base, power in kernel.powers.items() if (count := natural(power)) is not None}
        weight = algebra.product(base**count for base, count in whole.items())
        hard = {base: power for base, power in kernel.powers.items() if base not in whole}
        poles = {base: count for base, power in hard.items() if (count := natural(-power))}
        if len(poles) == len(hard):
            polynomial, fractions = partial_fractions(algebra, weight, poles, self.variable)
            proper = (self._weighted(top, base, algebra.constant(-power)) for top, base, power in fractions)
            return add(self._weighted(polynomial, self.x, algebra.zero), *proper)
        lowest = min(hard.values(), key=lambda power: power.offset)
        for base, power in hard.items():
            if (extra := natural(power - lowest)) is None:
                return None
            weight *= base**extra
        return self._weighted(weight, algebra.product(hard), lowest)

    def _weighted(self, weight: Form, base: Form, power: Form) -> Term:
        """∫ weight · baseᵖᵒʷᵉʳ, with the weight written in powers of the base, or of x less the vertex."""
        match coefficients_of(base, self.variable):
            case [c, b]:
                scale = over(self.algebra.one, b)
                shares = self._recentred(weight, -c * scale)
                return add(
                    *((share * scale ** (k + 1)).term * _raised(self.algebra, base, power + k) for k, share in shares)
                )
            case [c, b, a]:
                vertex = over(-b, 2 * a)
                quadratic = Quadratic(self.algebra, base, a, self.x - vertex, c + b * vertex * Fraction(1, 2))
                return add(*(share.term * quadratic.moment(k, power) for k, share in self._recentred(weight, vertex)))
        raise Stuck("a polynomial has too high a degree")

    def _recentred(self, polynomial: Form, centre: Form) -> list[tuple[int, Form]]:
        return [
            (k, share) for k, share in enumerate(shifted(coefficients_of(polynomial, self.variable), centre)) if share
        ]

    # Exponentials

    def _waves(self, kernel: Kernel) -> Term | None:
        """∫ xⁿ exp(zx) = exp(zx) Σ (−1)ʲ n!/(n − j)! xⁿ⁻ʲ / zʲ⁺¹ for complex z ≠ 0, as in a sine or cosine."""
        algebra, degree = self.algebra, natural(kernel.degree)
        rate = padded(kernel.exponent, self.variable, 1)
        if degree is None or rate is None or kernel.logs or kernel.others or (waves := kernel.waves()) is None:
            return None
        pieces = []
        for angle, weight in waves.items():
            frequency = (padded(angle, self.variable, 1) or [])[1]
            z = rate[1] + algebra.normal(IMAGINARY) * frequency if frequency else rate[1]
            if not z:
                front = self.x ** (degree + 1) * Fraction(1, degree + 1)
            else:
                if not algebra.signs.shows(z, NONZERO):
                    algebra.need((rate[1] or frequency, NONZERO), otherwise=STOP)
                scale = over(-algebra.one, z)
                front = -algebra.total(
                    self.x ** (degree - j) * scale ** (j + 1) * perm(degree, j) for j in range(degree + 1)
                )
            real, imaginary = complex_parts(algebra, front * weight)
            turned = real.term * call("cos", angle.term) - imaginary.term * call("sin", angle.term)
            pieces.append(turned if angle else real.term)
        return add(*pieces) * call("exp", kernel.exponent.term)

    def _gaussian(self, kernel: Kernel) -> Term | None:
        """∫ xⁿ exp(ax² + bx) is a polynomial times the exponential, plus a multiple of the error function if a < 0."""
        algebra, degree = self.algebra, natural(kernel.degree)
        quadratic = padded(kernel.exponent, self.variable, 2)
        if degree is None or not quadratic or not quadratic[2] or kernel.logs or kernel.others or kernel.bases:
            return None
        _, b, a = quadratic
        left, front = [*[algebra.zero] * degree, algebra.one], algebra.zero
        for k in range(degree, 0, -1):
            lead = over(left[k], 2 * a)
            front += lead * self.x ** (k - 1)
            left[k - 1] -= lead * b
            left[max(k - 2, 0)] -= lead * (k - 1)
        result = front.term * call("exp", kernel.exponent.term)
        if not left[0]:
            return result
        algebra.need((a, NEGATIVE), otherwise=STOP)
        width, vertex = (-a).term**HALF, over(-b, 2 * a)
        height = left[0].term * call("exp", (b * vertex).term / 2) * PI**HALF / (2 * width)
        return result + height * call("erf", width * (self.x - vertex).term)

    # General methods

    def _by_parts(self, part: Form, depth: int) -> Term | None:
        """∫ u v′ = uv − ∫ u′ v, where u is a logarithm or the like, or else a whole power of x."""
        powers = [(atom, k) for atom, k in part.powers() if isinstance(k, int) and 0 < k <= HIGHEST_POWER]
        choices = [atom**k for atom, k in powers if atom.kind in INVERSES]
        choices += [atom**k for atom, k in powers if atom.term is self.variable]
        if not choices or (v := self.of(part * choices[0] ** -1, depth)) is None:
            return None
        u = choices[0].term
        rest = self.of(self.algebra.normal(v) * self.slope(u), depth)
        return rest and u * v - rest

    def _guess(self, body: Form) -> Term | None:
        """Find a function whose derivative is a constant multiple of the body."""
        for guess in self._guesses(body):
            slope = self.algebra.attempt(partial(self.slope, guess))
            scale = slope and exact_quotient(self.algebra, body, slope)
            if scale and self.variable not in scale.free:
                return scale.term * guess
        return None

    def _guesses(self, body: Form) -> Iterator[Term]:
        """If the body is g′ gᵖ, g′ exp g or the like, then g/g′ times it is an antiderivative, up to a constant."""
        algebra = self.algebra
        kernel = Kernel(algebra, body, self.variable)
        inners = [*kernel.bases, *(atom.form for atom, _ in kernel.others)]
        inners += [algebra.call("log", base) for base in kernel.logs]
        inners += [algebra.call("exp", kernel.exponent)] if kernel.exponent else []
        for atom, power in next(body.parts()).powers():
            if atom.kind in ("sin", "cos", "apply") and self.variable in atom.term.free:
                yield from _outer_guesses(atom, power)
        for inner in inners:
            slope = algebra.attempt(partial(self.slope, inner.term))
            if slope and (guess := exact_quotient(algebra, body * inner, slope)):
                yield guess.term if self.variable in guess.free else call("log", call("abs", inner.term))


def _outer_guesses(atom: Atom, power: Exponent) -> Iterator[Term]:
    """The antiderivatives of the outer function alone."""
    if atom.kind != "apply":
        names: tuple[FunctionName, ...] = ("cos", "cot") if atom.kind == "sin" else ("sin", "tan")
        yield call(names[power < 0], atom.args[0].term)
    else:
        yield from lower_derivatives(atom)


def lower_derivatives(atom: Atom) -> Iterator[Term]:
    """An unknown function, with one derivative fewer in one argument."""
    orders = atom.term.signature.orders
    for place in (place for place, order in enumerate(orders) if order):
        lower = tuple(order - (at == place) for at, order in enumerate(orders))
        yield Term("apply", atom.term.args, atom.term.signature._replace(orders=lower if any(lower) else ()))


def _raised(algebra: Algebra, base: Form, power: Form) -> Term:
    """∫ uᵖ du at u = base."""
    if not power + 1:
        return call("log", call("abs", base.term))
    algebra.need((power + 1, NONZERO), otherwise=STOP)
    return base.term ** (power + 1).term / (power + 1).term


@dataclass(frozen=True)
class Quadratic:
    """Q = a y² + d, where y is x less a constant."""

    algebra: Algebra
    whole: Form
    a: Form
    y: Form
    d: Form

    def moment(self, degree: int, power: Form) -> Term:
        """∫ yᵏ Qᵖ dy, by y² = (Q − d)/a."""
        a, d = self.a.term, self.d.term
        if degree > 1:
            return (self.moment(degree - 2, power + 1) - d * self.moment(degree - 2, power)) / a
        return _raised(self.algebra, self.whole, power) / (2 * a) if degree else self._plain(power.value)

    def _plain(self, p: Exponent | None) -> Term:
        """(2p + 1) ∫ Qᵖ = y Qᵖ + 2pd ∫ Qᵖ⁻¹ leads to p = −1 or p = −½."""
        self.algebra.budget.spend(20)
        if p is None or p.denominator > 2 or not -HIGHEST_POWER <= p <= HIGHEST_POWER:
            raise Stuck("the power of a quadratic has no elementary antiderivative")
        a, y, d, q = self.a.term, self.y.term, self.d.term, self.whole.term
        if p > -Fraction(1, 2):
            return (y * q**p + (2 * p * d * self._plain(p - 1) if p else 0)) / (2 * p + 1)
        if p < -1:
            lower = (2 * p + 3) * self._plain(p + 1) if 2 * p + 3 else ZERO
            return (lower - y * q ** (p + 1)) / (2 * (p + 1) * d)
        shows = self.algebra.signs.shows
        if p == -1 and shows(self.a * self.d, NEGATIVE):
            r = (-d / a) ** HALF
            return call("log", call("abs", (y - r) / (y + r))) / (2 * a * r)
        if p == -1:
            self.algebra.need((self.a * self.d, POSITIVE), otherwise=STOP)
            return call("arctan", y * (a / d) ** HALF) / (d * (a / d) ** HALF)
        if shows(self.a, NEGATIVE):
            return call("arcsin", y * (-a / d) ** HALF) / (-a) ** HALF
        return call("log", call("abs", a**HALF * y + q**HALF)) / a**HALF
