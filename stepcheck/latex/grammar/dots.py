r"""Dots: `x_1 + \dots + x_n` is a sum if its ends show the general term, and opaque if they do not."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import ONE, ZERO, Op, Term, add, fresh, mul, node, number, substitute, sym, transform, value_of
from .unknown import joined, opaque

if TYPE_CHECKING:
    from .reader import Reader

DOTS = opaque(r"\dots")
GAPS = frozenset((DOTS, -DOTS))


def _dots(reader: Reader) -> Term:
    reader.at += 1
    return DOTS


OPERANDS: dict[str, Callable[[Reader], Term]] = {r"\dots": _dots}


def series(terms: list[Term]) -> Term:
    if (parts := _filled("sum", terms)) is not None:
        return add(*parts)
    signs = ["-" if term.op == "neg" else "+" for term in terms[1:]]
    return joined([terms[0], *(term.args[0] if term.op == "neg" else term for term in terms[1:])], signs)


def product(factors: list[Term]) -> Term:
    parts = _filled("prod", factors)
    return joined(factors, [r"\cdot"] * (len(factors) - 1)) if parts is None else mul(*parts)


def _filled(op: Op, parts: list[Term]) -> list[Term] | None:
    """The parts, with the run that the dots stand in as one sum or product."""
    gaps = [at for at, part in enumerate(parts) if part in GAPS]
    if len(gaps) > 1 or gaps[0] in (0, len(parts) - 1):
        return None
    gap = gaps[0]
    if op == "sum" and len({part.op == "neg" for part in parts[gap : gap + 2]}) > 1:
        return None  # the signs alternate
    index = fresh(sym("k"), add(*parts).free)
    pattern = general_term(parts[gap - 1], parts[gap + 1], index)
    if pattern is None:
        return None
    body, low, high = pattern
    first, last = gap - 1, gap + 1
    while first and low and _as_written(substitute(body, {index: number(low - 1)})) is _as_written(parts[first - 1]):
        first, low = first - 1, low - 1
    if (
        high.op == "add"
        and high.args[1:] == (-ONE,)
        and parts[last + 1 : last + 2] == [substitute(body, {index: high.args[0]})]
    ):
        last, high = last + 1, high.args[0]
    indexed = any(part.op == "idx" and index in part.free for part in body.walk())
    if first == gap - 1 and not (low <= 1 and (indexed or (first == 0 and high.op == "sym"))):
        return None
    return [*parts[:first], node(op, index, body, low, high), *parts[last + 1 :]]


def general_term(first: Term, last: Term, index: Term) -> tuple[Term, int, Term] | None:
    """A term in the index that gives `first` at a whole number and `last` at a symbol plus a whole number."""
    ends: set[tuple[Term, Term]] = set()

    def merged(a: Term, b: Term) -> Term:
        if a is b:
            return a
        if a.op == b.op and a.data == b.data and a.args and len(a.args) == len(b.args):
            return a.with_args(map(merged, a.args, b.args))
        if b.op == "pow" and b.args[0] is a:
            return merged(a**ONE, b)
        ends.add((a, b))
        return index

    body = merged(first, last)
    if len(ends) != 1:
        return None
    low, high = ends.pop()
    shifted = high.op == "add" and len(high.args) == 2 and high.args[0].op == "sym" and value_of(high.args[1])
    if low.op != "num" or not isinstance(low.number, int) or not (high.is_a("sym", "num", "idx") or shifted):
        return None
    return None if high.op == "num" and high.number <= low.number else (body, low.number, high)


def _as_written(term: Term) -> Term:
    """The term as it would be written: without powers of 0 and 1, or a factor or divisor 1."""

    def tidied(part: Term) -> Term:
        if part.op == "pow" and (part.args[1] is ZERO or part.args[0] is ONE):
            return ONE
        if part.is_a("pow", "div") and part.args[1] is ONE:
            return part.args[0]
        return mul(*(arg for arg in part.args if arg is not ONE)) if part.op == "mul" else part

    return transform(term, tidied)
