"""The square of i, the modulus, and Euler's formula."""

from __future__ import annotations

from fractions import Fraction

from ...terms import ONE, TWO, Term, call, rel, transform
from ..monomials import Monomial, addends, exponent_of, is_call, total
from ..setting import Setting
from ..steps import Use
from .algebra import IMAGINARY, multiply_out
from .move import Change, move


@move("mul", "pow")
def square_of_i(term: Term, setting: Setting) -> Change:
    coefficient, factors = setting.monomials.merged_of(term)
    power = dict(factors).get(IMAGINARY, Fraction(0))
    if power.denominator > 1 or power in (0, 1):
        return None
    rest = tuple((base, times % 2 if base is IMAGINARY else times) for base, times in factors)
    return setting.product(setting.monomials.written(Monomial(coefficient * (-1) ** (power // 2), rest))), Use(
        "i squared"
    )


@move("mul", "pow")
def multiply_out_complex(term: Term, setting: Setting) -> Change:
    brackets = (base for base, _ in setting.monomials.of(term).factors if base.op == "add")
    return multiply_out.rewrite(term, setting) if any(IMAGINARY in each.walk() for each in brackets) else None


def _conjugate(term: Term, setting: Setting) -> Term:
    """If all its letters are real."""

    def mirrored(part: Term) -> Term:
        if part is IMAGINARY:
            return -part
        return setting.product(part) if part.is_a("mul", "div", "neg") and IMAGINARY in part.walk() else part

    return transform(term, mirrored)


@move("pow", "call")
def modulus(term: Term, setting: Setting) -> Change:
    is_square = term.op == "pow" and term.args[1] is TWO
    size = term.args[0] if is_square else term
    if not is_call(size, "abs") or IMAGINARY not in size.walk():
        return None
    parts = size.args[0].args if size.args[0].op == "div" else size.args
    above, *below = (part if part is ONE else part * _conjugate(part, setting) for part in parts)
    square = above / below[0] if below else above
    result = square if is_square else call("sqrt", square)
    return (result, Use("modulus")) if setting.holds(rel("=", term, result)) else None


@move("pow", "call")
def euler(term: Term, setting: Setting) -> Change:
    exponent = exponent_of(term)
    if exponent is None or IMAGINARY not in exponent.walk():
        return None
    angle = total(setting.product(part / IMAGINARY) for part in addends(exponent))
    if IMAGINARY in angle.walk():
        return None
    if angle.op == "neg":
        return call("cos", *angle.args) - IMAGINARY * call("sin", *angle.args), Use("euler")
    return call("cos", angle) + IMAGINARY * call("sin", angle), Use("euler")
