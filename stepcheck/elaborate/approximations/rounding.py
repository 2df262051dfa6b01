"""What a rounded number claims: half a unit of its last digit proves it, and only a whole one refutes it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ...terms import ONE, Context, Term, add, call, conjunction, node, number, rel, replace, value_of
from ...terms.approximations import is_cut_short
from ..problem import Refusal
from .meaning import Figure, Meaning

#: The unit of the last digit of each decimal.
Units = Mapping[Term, Fraction]

#: Whoever gives this many more digits of a result than of an input takes that input for exact.
_MORE_DIGITS = 3
#: Within an expression, a decimal with so many digits is taken to be rounded.
_MANY_DIGITS = 3
#: The effect of so many decimals on a value is worked out, one by one.
_MOST_DECIMALS = 100
_TEN = number(10)


def is_number(side: Term) -> bool:
    return _digits_and_scale(replace(side, _cuts(side))) is not None


def _cuts(term: Term) -> dict[Term, Term]:
    return {part: part.args[0] for part in term.find(("opaque",)) if is_cut_short(part)}


def is_decimal(side: Term) -> bool:
    """Whether it is one number with decimal places, or with a power of ten."""
    found = _digits_and_scale(side)
    return found is not None and (found[0].number.denominator > 1 or abs(found[1]) != 1)


def has_long_decimals(claim: Term) -> bool:
    """Whether a decimal has several digits, and is no plain fraction such as 0.25 or 1.125."""
    decimals = _units(node("tuple", *claim.args[:2]), {})
    return any(_count(one, unit) > 1 and (8 * one.number).denominator > 1 for one, unit in decimals.items())


def rounded_meaning(claim: Term, context: Context) -> Meaning:
    """The further arguments of the claim give the last digit of decimals that end in a zero."""
    cuts = _cuts(claim)
    worked, result = (replace(side, cuts) for side in claim.args[:2])
    written = {pair.args[0]: value_of(pair.args[1]) or Fraction(1) for pair in claim.args[2:] if pair.op == "tuple"}
    if not _digits_and_scale(result) and not _units(result, written) and _digits_and_scale(worked):
        worked, result = result, worked
    units, figure, middle = _units(result, written), None, result
    doubt = _unfixed(worked - result, context)
    if found := _digits_and_scale(result):
        digits, scale = found
        unit = units.get(digits, Fraction(1))
        rough = unit if units else _last_place(digits.integer)
        tenth, is_loose = max(unit, min(rough, Fraction(digits.number, 10))), claim.similarity == "approximately"
        fine, rough = (tenth, max(unit, min(rough, Fraction(digits.number, 2)))) if is_loose else (unit, tenth)
        is_magnitude = digits is ONE and ONE not in result.args and abs(scale) != 1  # a bare power of ten
        tight, loose = [number(fine * abs(scale) / 2)], number((9 if is_magnitude else rough) * abs(scale))
        if digits in cuts.values():  # its last digit may be rounded up, or stand for up to one more
            middle, tight = result + number(unit * scale / 4), [number(unit * abs(scale) * 3 / 4)]
        figure = Figure(worked / number(scale), unit, digits, result)
    elif units:
        if worked.has(("integral", "diff", "sum")) and claim.similarity == "approximately":
            doubt = "the right side may be a numerical method, with an error of its own"
        loose = _spread(result, units, Fraction(1))
        long = {one: unit for one, unit in units.items() if _count(one, unit) >= _MANY_DIGITS}
        tight = [_spread(result, long, Fraction(1, 2))] if long else [loose / 2, number(min(units.values()) / 2)]
    else:
        raise Refusal("neither side is a rounded number, so it is not clear how close they are meant to be")
    shown = max((_count(*item) for item in units.items()), default=0)
    shown = shown or (len(str(found[0].integer).rstrip("0")) if found and claim.similarity == "rounded" else 0)
    inputs = {
        one: unit for one, unit in _units(worked, written).items() if _may_be_rounded(_count(one, unit), shown, claim)
    }
    gap = call("abs", worked - result)
    return Meaning(
        conjunction(*(rel("<=" if middle is result else "<", call("abs", worked - middle), bound) for bound in tight)),
        rel("<", gap, loose + _spread(worked, inputs, Fraction(1, 2))),
        doubt,
        "it is off by more than half a unit of its last digit, which rounded inputs or a cut may explain",
        sides=tuple(replace(side, cuts) for side in claim.args[:2]),
        figure=figure,
    )


def _digits_and_scale(term: Term) -> tuple[Term, Fraction] | None:
    """One number, and what its sign, per cent sign or power of ten multiplies it by."""
    if term.op == "num":
        return term, Fraction(1)
    if power := _power_of_ten(term):
        return ONE, power
    if not term.is_a("neg", "mul", "div") or len(term.args) > 2 or not (found := _digits_and_scale(term.args[0])):
        return None
    factor = term.args[-1]
    scale = {"neg": Fraction(-1), "mul": _power_of_ten(factor), "div": Fraction(factor is number(100), 100)}[term.op]
    return (found[0], found[1] * scale) if scale else None


def _power_of_ten(term: Term) -> Fraction | None:
    exponent = value_of(term.args[1]) if term.op == "pow" and term.args[0] is _TEN else None
    whole = exponent is not None and exponent.denominator == 1 and abs(exponent) < 400
    return Fraction(10) ** int(exponent or 0) if whole else None


def _units(side: Term, written: Units) -> Units:
    decimals = (part for part in side.find(("num",)) if part in written or part.number.denominator > 1)
    return {part: written.get(part) or _own_unit(Fraction(part.number)) for part in decimals}


def _own_unit(decimal: Fraction) -> Fraction:
    unit = Fraction(1)
    while (decimal / unit).denominator > 1:
        unit /= 10
    return unit


def _last_place(whole: int) -> Fraction:
    """The last zeros of 1600 may be rounded away."""
    place = 1
    while whole and not whole % (10 * place):
        place *= 10
    return Fraction(place)


def _count(decimal: Term, unit: Fraction) -> int:
    """The number of its significant digits."""
    return len(str(int(decimal.number / unit)))


def _may_be_rounded(digits: int, shown: int, claim: Term) -> bool:
    """Nobody rounds to one digit, goes on with more, and still writes =."""
    return shown < digits + (1 if digits == 1 and claim.similarity == "rounded" else _MORE_DIGITS)


def _spread(term: Term, units: Units, share: Fraction) -> Term:
    """How far the value moves if each decimal in turn is off by that share of its unit, all added up."""
    if len(units) > _MOST_DECIMALS:
        raise Refusal(f"it has more than {_MOST_DECIMALS} rounded numbers")
    moves = []
    for decimal, unit in units.items():
        moved = (replace(term, {decimal: number(decimal.number + sign * share * unit)}) for sign in (1, -1))
        moves.append(call("max", *(call("abs", one - term) for one in moved)))
    return add(*moves)


def _unfixed(term: Term, context: Context) -> str | None:
    """A symbol that no equation or distribution speaks of may be meant to be large or small."""
    fixing = (fact for fact in context.facts if fact.op != "member" and (fact.op != "rel" or fact.relation == "="))
    loose = term.free.difference(*(fact.free for fact in fixing))
    return f"it is not stated which value {min(symbol.name for symbol in loose)} has" if loose else None
