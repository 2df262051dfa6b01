"""Telling an identity from an equation that holds only at its solutions, by its form."""

from __future__ import annotations

from fractions import Fraction
from math import prod

from ..terms import Term, value_of
from .quantities import INTEGRALS, MOMENTS, SUMS, has

_OPERATORS = INTEGRALS | MOMENTS | SUMS | {"diff", "limit", "matrix"}


def looks_like_identity(left: Term, right: Term) -> bool:
    """True of `(x + 1)² = x² + 1`, which sets out to expand a bracket, and not of `x² = 2x + 3`."""
    unknowns = left.free | right.free
    if not unknowns or has(left, _OPERATORS) or has(right, _OPERATORS):
        return True
    first, second = _leading_term(left), _leading_term(right)
    if len(unknowns) == 1:
        return first is not None and first == second
    return (_has_bracket(left) or _has_bracket(right)) and (not (first and second) or first[0] == second[0])


def _has_bracket(side: Term) -> bool:
    return any(
        arg.free and (arg.op == "add" or (arg.op == "mul" and part.op in ("call", "pow")))
        for part in side.walk()
        for arg in part.args
    )


def _leading_term(side: Term) -> tuple[int, Fraction] | None:
    """The degree and leading coefficient of a polynomial, with all its unknowns taken for one."""
    if (number := value_of(side)) is not None:
        return 0, number
    if side.op == "sym":
        return 1, Fraction(1)
    parts = [part for part in map(_leading_term, side.args) if part]
    if len(parts) < len(side.args):
        return None
    match side.op:
        case "neg":
            return parts[0][0], -parts[0][1]
        case "add":
            degree = max(parts)[0]
            return degree, sum((coefficient for power, coefficient in parts if power == degree), Fraction())
        case "mul":
            return sum(power for power, _ in parts), prod((coefficient for _, coefficient in parts), start=Fraction(1))
        case "div" if parts[1][1]:
            return parts[0][0] - parts[1][0], parts[0][1] / parts[1][1]
        case "pow" if side.args[1].op == "num" and side.args[1].data in range(10) and side.args[0].size < 20:
            return parts[0][0] * int(parts[1][1]), parts[0][1] ** int(parts[1][1])
    return None
