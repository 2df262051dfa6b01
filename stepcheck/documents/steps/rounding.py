"""What a rounded number claims: half a unit of its last digit proves it, and only more than a whole one refutes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from ...terms import INFINITY, PI, E, Term, call, number, rel, value_of
from ...terms.functions import FUNCTIONS
from ..text.lines import Side

if TYPE_CHECKING:
    from flint import arb

Units = Mapping[Term, Fraction]

#: Whoever gives this many more digits of a result than of an input takes that input for exact.
_MORE_DIGITS = 3


class Rounding(NamedTuple):
    claim: Term
    """That the sides are no further apart than rounding the result explains."""
    slack: Term
    """How far apart they may be without a mistake, once the error of rounded inputs is carried through."""


def rounding(left: Term, right: Term, written: Sequence[Side], *, approximate: bool) -> Rounding | None:
    """For a relation between numbers. Unless it is `approximate`, a side must look rounded as it is `written`."""
    if left.free or right.free:
        return None
    worked, result = (left, _units(written[0])), (right, _units(written[1]))
    if not result[1] and _is_number(*worked) and (right.op == "div" or value_of(right) is None):
        worked, result = result, worked
    (value, inputs), (shown, units) = worked, result
    if approximate and not units and r"\%" in written[1].formula.brackets.present and shown.op == "div":
        units = {part: Fraction(1) for part in shown.args[:1] if part.op == "num"}
    if units:
        unit = _spread(shown, units, 1)
        exact = unit if _is_number(shown, units) else min(unit or 0, *units.values())
    elif (whole := value_of(shown)) is not None and not shown.has(("div",)):
        if not (approximate or (abs(whole) >= 10 and (inputs or value.has(("div", "call", "const"))))):
            return None
        if not (approximate or inputs) and whole % 10 and (ball := _ball(value, {})) and ball.contains_integer():
            return None  # a whole number that is given to its last digit was not rounded
        digits = str(abs(whole))
        exact, unit = Fraction(1), Fraction(10 ** (len(digits) - len(digits.rstrip("0"))) if whole else 1)
    else:
        return None
    digits_shown = max((_digits(*item) for item in units.items()), default=0)
    inputs = {key: size for key, size in inputs.items() if digits_shown < _digits(key, size) + _MORE_DIGITS}
    carried = _spread(value, inputs, Fraction(1, 2))
    slack = INFINITY if unit is None or carried is None else number(unit + carried)
    return Rounding(rel("<=", call("abs", left - right), Fraction(exact or 0) / 2), slack)


def _units(side: Side) -> Units:
    """The unit of the last digit of each decimal, as it is written: that of 0.50 is 1/100."""
    units = {}
    for text in side.formula.brackets.texts:
        whole, point, decimals = text.partition(".")
        if point and (whole + decimals).isdecimal():
            value = Fraction(text)
            units[Term("num", (), value if value.denominator > 1 else int(value))] = Fraction(1, 10 ** len(decimals))
    return units


def _digits(decimal: Term, unit: Fraction) -> int:
    return len(str(int(decimal.number / unit)))


def _is_number(term: Term, units: Units) -> bool:
    """Whether it is one decimal, perhaps with a sign, a per cent sign or a power of ten."""
    return len(units) == 1 and _scale(term, units) is not None


def _scale(term: Term, units: Units) -> Fraction | None:
    if term in units:
        return Fraction(1)
    if term.op == "neg":
        return _scale(term.args[0], units)
    if not term.is_a("mul", "div") or len(term.args) != 2 or not (scale := _scale(term.args[0], units)):
        return None
    factor = term.args[1]
    exponent = value_of(factor.args[1]) if factor.op == "pow" and factor.args[0] is number(10) else None
    if exponent is not None and exponent.denominator == 1 and abs(exponent) < 400 and term.op == "mul":
        return scale * Fraction(10) ** int(exponent)
    return scale / 100 if term.op == "div" and factor is number(100) else None


def _spread(term: Term, units: Units, share: int | Fraction) -> Fraction | None:
    """A bound on how far the value moves if each decimal is off by that share of its unit, if one can be found."""
    if not units:
        return Fraction(0)
    if len(units) == 1 and (scale := _scale(term, units)):
        return scale * share * next(iter(units.values()))
    moved, exact = (_ball(term, {key: unit * part for key, unit in units.items()}) for part in (share, 0))
    if moved is None or exact is None or not (moved - exact).is_finite():
        return None
    mantissa, exponent = map(int, abs(moved - exact).upper().man_exp())
    return mantissa * Fraction(2) ** exponent if abs(exponent) < 2000 else None


def _ball(term: Term, radii: Units) -> arb | None:
    from flint import arb, fmpq  # most pages have no rounded numbers, and need not wait for it

    def of(value: int | Fraction) -> arb:
        return arb(fmpq(value.numerator, value.denominator))

    if term.op == "num":
        return of(term.number) + of(radii.get(term, 0)) * arb(0, 1)
    if term in (PI, E):
        return arb.pi() if term is PI else arb(1).exp()
    function = FUNCTIONS[term.function] if term.op == "call" else None
    if function and function.meaning and not function.ball:
        return _ball(function.meaning(*term.args), radii)
    args = [ball for arg in term.args if (ball := _ball(arg, radii)) is not None]
    if len(args) < len(term.args):
        return None
    match term.op:
        case "add":
            return sum(args[1:], args[0])
        case "mul":
            return prod(args[1:], start=args[0])
        case "neg":
            return -args[0]
        case "div":
            return args[0] / args[1]
        case "pow":
            return args[0] ** args[1]
        case "call" if term.function == "abs":
            return abs(args[0])
        case "call" if function and function.ball:
            found: arb = getattr(args[0], function.ball)()
            return found
        case "call" if term.function == "binomial" and args[1].is_exact() and args[0].is_exact():
            return (args[0] + 1).gamma() / (args[1] + 1).gamma() / (args[0] - args[1] + 1).gamma()
    return None
