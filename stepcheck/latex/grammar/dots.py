r"""Dots: `x_1 + \dots + x_n` is a sum if its terms show a pattern, and opaque if they do not.

Dots that end a sum stay in it, since they may stand for a pattern or for terms of higher order.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import Term, add, mul
from ...terms.approximations import cut_short
from ...terms.patterns import DOTS, GAPS, filled
from .unknown import joined

if TYPE_CHECKING:
    from .reader import Reader


def _dots(reader: Reader) -> Term:
    reader.at += 1
    return DOTS


OPERANDS: dict[str, Callable[[Reader], Term]] = {r"\dots": _dots}


def series(terms: list[Term]) -> Term:
    if GAPS.isdisjoint(terms[:-1]):
        return add(*terms)
    if (parts := filled("sum", terms)) is not None:
        return add(*parts)
    signs = ["-" if term.op == "neg" else "+" for term in terms[1:]]
    return joined([terms[0], *(term.args[0] if term.op == "neg" else term for term in terms[1:])], signs)


def product(factors: list[Term]) -> Term:
    if factors[1:] == [DOTS] and factors[0].op == "num" and factors[0].number.denominator > 1:
        return cut_short(factors[0])
    parts = filled("prod", factors)
    return joined(factors, [r"\cdot"] * (len(factors) - 1)) if parts is None else mul(*parts)
