"""Whether a side looks like a rounded number, and to which digits its decimals are written."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ...elaborate.approximations import is_figure
from ...terms import Term, node
from ..text.lines import Side

#: A smaller whole number is never taken for a rounded one.
_LEAST_ROUNDED = 10


def last_digits(sides: Iterable[Side]) -> list[Term]:
    """Each decimal that ends in a zero, which its term has lost, with the unit of that digit."""
    units = {}
    for text in (text for side in sides for text in side.formula.brackets.texts):
        whole, point, decimals = text.partition(".")
        if point and (whole + decimals).isdecimal() and text.endswith("0"):
            value = Fraction(text)
            units[Term("num", (), value if value.denominator > 1 else int(value))] = Fraction(1, 10 ** len(decimals))
    return [node("tuple", *pair) for pair in units.items()]


def rounded_reading(left: Side, right: Side) -> Term | None:
    """What an equation claims if its decimals are rounded, unless neither side looks so."""
    assert left.term
    assert right.term
    if is_figure(right.term):
        sizes = [part.number for part in right.term.find(("num",))[:1]]
        inexact = _has_decimals(left) or left.term.free or left.term.has(("div", "call", "const"))
        looks_rounded = _has_decimals(right) or bool(
            inexact and sizes[0] >= _LEAST_ROUNDED and not right.term.has(("div",))
        )
        looks_rounded |= bool(inexact and (right.term.free or r"\%" in right.formula.brackets.present))
    elif left.term.free or right.term.free:
        looks_rounded = False
    else:
        looks_rounded = _has_decimals(right) or (is_figure(left.term) and _has_decimals(left))
    marks = last_digits((left, right))
    return node("similar", left.term, right.term, *marks, data="rounded") if looks_rounded else None


def _has_decimals(side: Side) -> bool:
    return any("." in text and text.replace(".", "").isdecimal() for text in side.formula.brackets.texts)
