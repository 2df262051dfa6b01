"""The standard series, with polynomial weights and from any early term on."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...terms import IMAGINARY, ZERO, Term, call, substitute, sym
from ..core.algebra import Algebra
from ..core.forms import Form
from ..elementary.arithmetic import complex_parts, factored
from ..elementary.derivatives import derivative
from ..signs.sign_sets import NEGATIVE, NONNEGATIVE, POSITIVE
from .demands import demand, over
from .hypergeometric import Hypergeometric, missing_terms

W = sym("#w")
HALF = Fraction(1, 2)


class Standard(NamedTuple):
    """Σ Π (upper)ⱼ / Π (lower)ⱼ · zʲ wˡᵉᵃᵈ = value, where z = scale · wˢᵗᵉᵖ.

    With as many upper as lower parameters it needs |z| < 1, or z = −1 if the series is `alternating` there.
    """

    name: str
    upper: tuple[Fraction | int, ...]
    lower: tuple[Fraction | int, ...]
    value: Term
    lead: int = 0
    step: int = 1
    scale: Fraction | int = 1
    alternating: bool = False


STANDARD = (
    Standard("the exponential series", (), (1,), call("exp", W)),
    Standard("the logarithmic series", (1,), (2,), -call("log", 1 - W), 1, alternating=True),
    Standard("the cosine series", (), (HALF, 1), call("cos", W), 0, 2, -HALF / 2),
    Standard("the exponential series", (), (HALF, 1), call("cosh", W), 0, 2, HALF / 2),
    Standard("the sine series", (), (1, 3 * HALF), call("sin", W), 1, 2, -HALF / 2),
    Standard("the exponential series", (), (1, 3 * HALF), call("sinh", W), 1, 2, HALF / 2),
    Standard("the arctangent series", (HALF,), (3 * HALF,), call("arctan", W), 1, 2, -1, alternating=True),
    Standard("the logarithmic series", (HALF,), (3 * HALF,), call("artanh", W), 1, 2),
    Standard("the arcsine series", (HALF, HALF), (1, 3 * HALF), call("arcsin", W), 1, 2),
    Standard("the series of erf", (HALF,), (1, 3 * HALF), call("erf", W) * call("gamma", 3 * HALF), 1, 2, -1),
)


def _matches(term: Hypergeometric, low: Form) -> Iterator[tuple[Standard, Form]]:
    """Each standard series with the term's parameters, and the index at which it starts."""
    upper, lower = (sorted(side, key=lambda form: form.offset) for side in (term.upper, term.lower))
    if not upper and not lower:
        yield Standard("the geometric series", (), (), 1 / (1 - W)), low
    for row in STANDARD:
        if (len(upper), len(lower)) == (len(row.upper), len(row.lower)):
            start = row.lower[0] - lower[0]
            if tuple((a + start).value for a in (*upper, *lower)) == (*row.upper, *row.lower):
                yield row, start
    if len(upper) == len(lower) == 1:
        yield Standard("the binomial series", (), (), (1 - W) ** (lower[0] - upper[0] - 1).term), 1 - lower[0]


def _square_root(algebra: Algebra, form: Form) -> Form:
    """One of the two square roots, without an absolute value where the form is a square."""
    content, powers = factored(algebra, form)
    halves = algebra.product(atom ** (power // 2) for atom, power in powers if power % 2 == 0)
    rest = content * algebra.product(atom**power for atom, power in powers if power % 2)
    demand(algebra, (rest, NONNEGATIVE))
    return halves * algebra.call("sqrt", rest)


def _require_convergence(term: Hypergeometric, row: Standard) -> None:
    algebra, z = term.algebra, term.z
    if len(row.upper) < len(row.lower):
        return
    real, imaginary = complex_parts(algebra, z)
    if imaginary:
        demand(algebra, (1 - real * real - imaginary * imaginary, POSITIVE))
    elif not algebra.signs.shows(z * z - 1, NEGATIVE):
        demand(algebra, (1 - z, POSITIVE), (1 + z, NONNEGATIVE if row.alternating and not term.degree else POSITIVE))


def _sum_by(term: Hypergeometric, row: Standard, start: Form, missing: int, value: Form) -> Form:
    """Each weight k is a derivative, since w d/dw multiplies a term by its exponent."""
    algebra = term.algebra
    w = term.z * Fraction(1, row.scale)
    w = w if row.step == 1 else _square_root(algebra, w)
    _require_convergence(term, row)
    first, function = term.first(value, start, missing), ZERO
    for coefficient in reversed(term.weight.polynomial_in(term.index) or []):
        slope = W * derivative(algebra, function, W) / row.step
        function = (start - Fraction(row.lead, row.step)).term * function + slope + coefficient.term * row.value
    whole = term.divided(first, w**row.lead) * algebra.normal(substitute(function, {W: w.term}))
    algebra.use(row.name)
    return whole - first * algebra.total(term.head(start, missing))


def standard_series(
    algebra: Algebra, part: Form, coefficient: Form, angle: Form, index: Term, low: Form
) -> Form | None:
    """The sum of coefficient · part · exp(i angle) from `low` on, if it is a standard series.

    At z = 1, Σ (a)ⱼ/(c)ⱼ = (c − 1)/(c − a − 1) for c > a + 1.
    """
    term = Hypergeometric(algebra, part, index)
    if term.mirror or term.falling != algebra.one:
        return None
    term.absorb(low)
    value = coefficient * algebra.at(term.t, index, low)
    if angle:
        first, second = (algebra.at(angle, index, point).term for point in (low, low + 1))
        value *= algebra.normal(call("exp", IMAGINARY * first))
        term.z *= algebra.normal(call("exp", IMAGINARY * (second - first)))
    if term.z.value == 1 and len(term.upper) == len(term.lower) == 1 and not term.degree:
        (a,), (c,) = term.upper, term.lower
        demand(algebra, (c - a - 1, POSITIVE))
        algebra.use("Gauss's hypergeometric sum")
        return over(value * (low + c - 1), c - a - 1)
    for row, start in _matches(term, low):
        missing = missing_terms(low - start)
        total = None if missing is None else algebra.attempt(partial(_sum_by, term, row, start, missing, value))
        if total is not None:
            return total
    return None
