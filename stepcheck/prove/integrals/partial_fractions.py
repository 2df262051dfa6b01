"""Partial fractions over linear and quadratic factors, whose coefficients may hold parameters."""

from collections.abc import Mapping
from typing import NamedTuple

from ...terms import Term
from ..core import Algebra
from ..elementary.arithmetic import over
from ..forms import Form, Stuck, cancel


class PartialFraction(NamedTuple):
    """top / baseᵖᵒʷᵉʳ, where the top has a lower degree than the base."""

    top: Form
    base: Form
    power: int


def coefficients_of(form: Form, variable: Term) -> list[Form]:
    coefficients = form.polynomial_in(variable)
    if coefficients is None:
        raise Stuck("an expression is not a polynomial")
    return coefficients


def divided(algebra: Algebra, top: Form, bottom: Form, variable: Term) -> tuple[Form, Form]:
    """The quotient and the remainder of two polynomials."""
    x, left, divisor = algebra.normal(variable), coefficients_of(top, variable), coefficients_of(bottom, variable)
    quotient = algebra.zero
    while len(left) >= len(divisor):
        lead = over(left.pop(), divisor[-1])
        shift = len(left) - len(divisor) + 1
        quotient += lead * x**shift
        left[shift:] = [cancel(old - lead * value) for old, value in zip(left[shift:], divisor, strict=False)]
    return quotient, algebra.total(value * x**degree for degree, value in enumerate(left))


def _inverse(algebra: Algebra, form: Form, modulus: Form, variable: Term) -> Form:
    """The reciprocal modulo a linear or quadratic polynomial, with which it must share no root."""
    rest = divided(algebra, form, modulus, variable)[1]
    if variable not in rest.free:
        return over(algebra.one, rest)
    if len(coefficients_of(modulus, variable)) > 3:
        raise Stuck("a denominator has a factor of too high a degree")
    quotient, left = divided(algebra, modulus, rest, variable)
    return -quotient * over(algebra.one, left)


def partial_fractions(
    algebra: Algebra, top: Form, factors: Mapping[Form, int], variable: Term
) -> tuple[Form, list[PartialFraction]]:
    """Write top / Π factorᵖᵒʷᵉʳ as a polynomial and proper fractions."""
    fractions, waiting = [], dict(factors)
    for base, highest in factors.items():
        del waiting[base]
        others = algebra.product(other**power for other, power in waiting.items())
        inverse = _inverse(algebra, others, base, variable)
        for power in range(highest, 0, -1):
            share = divided(algebra, top * inverse, base, variable)[1]
            top = divided(algebra, top - share * others, base, variable)[0]
            if share:
                fractions.append(PartialFraction(share, base, power))
    return top, fractions
