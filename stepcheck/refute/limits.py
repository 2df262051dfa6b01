"""Limits, series and infinite products. All are estimates."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from flint import fmpq

from ..terms import Term
from .estimates import approach, size, summation
from .functions import exp, log
from .numbers import ZERO, Infinity, Undefined, Unknown, Value, integer, primal

if TYPE_CHECKING:
    from .scope import Scope


def series(scope: Scope, term: Term, low: Value, high: Value) -> Value:
    tolerance = scope.point.estimating(term)
    index, body = term.args[:2]

    def terms(start: int, step: int) -> Iterator[Value]:
        for k in count(start, step):
            value = scope.at(index, fmpq(k), body)
            try:
                yield value if term.op == "sum" else log(value)
            except Undefined:
                raise Unknown("an infinite product has a factor that is not positive") from None

    if (type(low) is Infinity and low.direction > 0) or (type(high) is Infinity and high.direction < 0):
        raise Unknown("a series runs backwards")
    halves = []
    if type(high) is Infinity:
        halves.append(terms(0 if type(low) is Infinity else integer(low), 1))
    if type(low) is Infinity:
        halves.append(terms(-1 if type(high) is Infinity else integer(high), -1))
    total = sum((summation(half, tolerance) for half in halves), ZERO)
    return total if term.op == "sum" else exp(total)


def _limit(scope: Scope, term: Term) -> Value:
    variable, body, target = term.args
    place = scope.value(target)
    if body.op in ("sum", "prod", "integral") and body.args[3] is variable and type(place) is Infinity:
        unbounded = body.with_args((*body.args[:3], target))
        if variable not in unbounded.free:
            return scope.value(unbounded)
    tolerance = scope.point.estimating(term)

    # A new scope works out the constants again, with the digits that `approach` needs.
    outer = type(scope)(scope.point) if scope.parent is None else scope

    def near(x: Value) -> Value:
        return outer.at(variable, x, body)

    if term.data or type(place) is Infinity:
        return approach(near, place, -1 if term.data == "-" else 1, tolerance)
    below, above = (approach(near, place, side, tolerance) for side in (-1, 1))
    if size(below - above) > 10 * tolerance * max(size(primal(above)), 1):
        raise Unknown("the limits from the two sides differ")
    return above


RULES: dict[str, Callable[[Scope, Term], Value]] = {"limit": _limit}
