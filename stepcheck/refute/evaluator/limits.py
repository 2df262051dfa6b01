"""Limits, series and infinite products: enclosed where the point demands rigour, and else estimated."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from flint import fmpq

from ...terms import INFINITY, Op, Term, call, node
from ..values.functions import exp
from ..values.matrices import entries
from ..values.numbers import HALF, ZERO, Infinity, Undefined, Unknown, Value, integer, is_nonzero
from . import enclosures
from .estimates import approach, is_extreme, sequence_limit, summation

if TYPE_CHECKING:
    from .scope import Scope


def series(scope: Scope, term: Term, low: Value, high: Value) -> Value:
    index, body = term.args[:2]
    if term.op == "prod":
        try:
            return exp(scope.value(node("sum", index, call("log", body), *term.args[2:])))
        except Undefined:
            raise Unknown("an infinite product has a factor that is not positive") from None
    if (type(low) is Infinity and low.direction > 0) or (type(high) is Infinity and high.direction < 0):
        raise Unknown("a series runs backwards")
    halves = []
    if type(high) is Infinity:
        halves.append((0 if type(low) is Infinity else integer(low), 1))
    if type(low) is Infinity:
        halves.append((-1 if type(high) is Infinity else integer(high), -1))
    if scope.point.rigorous:
        return sum((enclosures.series(scope, index, body, *half) for half in halves), ZERO)
    tolerance, member = scope.point.estimating(term), scope.function(index, body)

    def estimated(first: int, step: int) -> Value:
        return summation(lambda k: member(fmpq(first + step * k)), tolerance)

    return sum((estimated(*half) for half in halves), ZERO)


def sides_of(scope: Scope, term: Term, place: Value) -> list[int]:
    """A limit is taken within the function's domain, which may lie on one side only."""
    if term.side in ("+", "-") or type(place) is Infinity:
        return [-1 if term.side == "-" else 1]
    for side in (-1, 1):
        try:
            scope.at(term.args[0], place + side * HALF**40, term.args[1])
        except Undefined:
            return [-side]
    return [-1, 1]


def _constants(scope: Scope, term: Term, variable: Term) -> Iterator[Value]:
    """The values of the largest parts of a formula in which the variable does not occur."""
    if variable not in term.free:
        with suppress(Undefined, Unknown):
            yield from entries(scope.value(term))
    elif term.is_a("add", "neg", "mul", "div", "pow", "call"):
        for arg in term.args:
            yield from _constants(scope, arg, variable)


def _limit(scope: Scope, term: Term) -> Value:
    variable, body, target = term.args
    place = scope.value(target)
    if body.is_a("sum", "prod", "integral") and body.args[3] is variable and type(place) is Infinity:
        unbounded = body.with_args((*body.args[:3], target))
        if variable not in unbounded.free:
            return scope.value(unbounded)
    sides = sides_of(scope, term, place)
    if scope.point.rigorous:
        values = [enclosures.limit(scope, variable, body, place, side) for side in sides]
    else:
        tolerance = scope.point.estimating(term)
        if any(map(is_extreme, _constants(scope, body, variable))):
            raise Unknown("a constant is too large or too small for a limit to be estimated")
        # A new scope works out the constants again, with the digits that `approach` needs.
        near = (type(scope)(scope.point) if scope.parent is None else scope).function(variable, body)
        if any(part.is_a("sum", "prod") and variable in part.args[3].free for part in body.walk()):
            if target is not INFINITY:
                raise Unknown("a limit of a sum is not an integer")
            return sequence_limit(near, tolerance)
        values = [approach(near, place, side, tolerance) for side in sides]
    if any(map(is_nonzero, entries(values[0] - values[-1]))):
        raise Unknown("the limits from the two sides differ")
    return values[0]


#: An order term may stand for 0.
RULES: dict[Op, Callable[[Scope, Term], Value]] = {"limit": _limit, "order": lambda scope, term: ZERO}
