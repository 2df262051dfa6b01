"""The set of signs that a number may have, as three bits, and the arithmetic of such sets."""

from ...terms import Relation
from ..forms import Exponent

NEGATIVE, NULL, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY = 3, 5, 6, 7
#: The signs of `a - b` under each relation.
SIGNS_OF: dict[Relation, int] = {
    "<": NEGATIVE,
    "=": NULL,
    "<=": NONPOSITIVE,
    ">": POSITIVE,
    "!=": NONZERO,
    ">=": NONNEGATIVE,
}
RELATIONS = {possible: symbol for symbol, possible in SIGNS_OF.items()}


def negated(possible: int) -> int:
    return (possible & NULL) | (possible & NEGATIVE) << 2 | (possible & POSITIVE) >> 2


def product_sign(a: int, b: int) -> int:
    return (b if a & POSITIVE else 0) | (negated(b) if a & NEGATIVE else 0) | (a & NULL)


def sum_sign(a: int, b: int) -> int:
    either = (a | b) & NONZERO
    return ANY if either == NONZERO and NULL not in (a, b) else either | (a & b & NULL)


def power_sign(possible: int, exponent: Exponent) -> int:
    if not exponent:
        return POSITIVE
    if exponent < 0:
        possible &= NONZERO
    if exponent.denominator != 1:
        return possible & NONNEGATIVE
    return possible if exponent % 2 else (possible & NULL) | (POSITIVE if possible & NONZERO else 0)


def number_sign(value: Exponent) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL
