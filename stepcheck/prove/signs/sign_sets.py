"""Signs as masks of the possibilities that remain, and their arithmetic."""

from __future__ import annotations

from ...terms import Relation
from ..core.forms import Exponent

NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY = 3, 5, 6, 7
#: The signs of `a - b` under each relation.
MASKS: dict[Relation, int] = {
    "<": NEGATIVE,
    "=": ZERO,
    "<=": NONPOSITIVE,
    ">": POSITIVE,
    "!=": NONZERO,
    ">=": NONNEGATIVE,
}
RELATIONS = {mask: symbol for symbol, mask in MASKS.items()}


def negated(mask: int) -> int:
    return (mask & ZERO) | (mask & NEGATIVE) << 2 | (mask & POSITIVE) >> 2


def product_sign(a: int, b: int) -> int:
    return (b if a & POSITIVE else 0) | (negated(b) if a & NEGATIVE else 0) | (a & ZERO)


def sum_sign(a: int, b: int) -> int:
    either = (a | b) & NONZERO
    return ANY if either == NONZERO and ZERO not in (a, b) else either | (a & b & ZERO)


def power_sign(mask: int, exponent: Exponent) -> int:
    if exponent < 0:
        mask &= NONZERO
    if exponent.denominator != 1:
        return mask & NONNEGATIVE
    return mask if exponent % 2 else (mask & ZERO) | (POSITIVE if mask & NONZERO else 0)


def number_sign(value: Exponent) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO
