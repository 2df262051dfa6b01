"""Derivatives by automatic differentiation, and evaluation at a point."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import arb

from ...terms import TWO, Op, Term, node
from ..values.functions import sqrt
from ..values.matrices import Matrix, each, entries, matrix, rows_of, size_of
from ..values.numbers import (
    HALF,
    ONE,
    Dual,
    Infinity,
    Undefined,
    Unknown,
    Unsupported,
    Value,
    integer,
    reciprocal,
    slope_of,
)
from .algebra import position

if TYPE_CHECKING:
    from .scope import Scope


def _perturbed(value: Value, row: int, column: int, tag: int) -> Value:
    rows = [list(entries) for entries in rows_of(value)]
    rows[row][column] = Dual(rows[row][column], ONE, tag)
    return matrix(rows)


def _slope_in_entry(scope: Scope, body: Term, variable: Term, row: int, column: int) -> Value:
    """The derivative in one entry of a symbol, or of a member of a family."""
    tag = scope.depth + 1
    scope.point.spend(body.size << min(tag, 30))
    value = _perturbed(scope.value(variable), row, column, tag)
    if variable.op == "sym":
        inner = scope.where({variable: value})
    else:
        member = scope.point.space.variable(variable), tuple(integer(scope.value(index)) for index in variable.args)
        inner = scope.inside(frozenset((variable.head,)))
        inner.members = {**scope.members, member: value}
    result = inner.value(body)
    if type(result) is Infinity:
        raise Unknown("a derivative of ∞")
    return each(lambda entry: slope_of(entry, tag), result)


def _derivative(scope: Scope, term: Term) -> Value:
    """Gradients and Jacobians are in denominator layout."""
    body, variable = term.args
    if body.is_a("sym", "idx") and body.head not in variable.free:
        raise Unsupported("it is not stated how one symbol depends on another")
    if variable.op == "pow" and variable.args[1] is TWO and variable.args[0].is_a("sym", "idx"):
        root = variable.args[0]
        try:
            rate = HALF * reciprocal(scope.value(root))
        except Undefined:
            raise Unknown("a derivative in a square that is zero") from None
        return _slope_in_entry(scope, body, root, 0, 0) * rate
    if variable.op == "entry" and variable.args[0].is_a("sym", "idx"):
        indices = [integer(scope.value(index)) for index in variable.args[1:]]
        return _slope_in_entry(
            scope, body, variable.args[0], *position(rows_of(scope.value(variable.args[0])), indices)
        )
    if not variable.is_a("sym", "idx"):
        raise Unsupported("a derivative in an expression")
    if not scope.point.space.is_matrix(variable):
        return _slope_in_entry(scope, body, variable, 0, 0)
    height, width = size_of(scope.value(variable))
    partials = [[_slope_in_entry(scope, body, variable, i, j) for j in range(width)] for i in range(height)]
    if type(partials[0][0]) is not Matrix:
        return matrix(partials)
    if width > 1 or 1 not in size_of(partials[0][0]):
        raise Unknown("a derivative of a matrix in a matrix")
    return matrix([entries(row[0]) for row in partials])


def bound_to(variable: Term, value: Value) -> dict[Term, Value]:
    """What it means that a symbol, or its square, has a value."""
    return {variable.args[0]: sqrt(value)} if variable.op == "pow" else {variable: value}


def _at(scope: Scope, term: Term) -> Value:
    variable, body, place = term.args
    value = scope.value(place)
    if type(value) is Infinity:
        return scope.value(node("limit", variable, body, place, data=""))
    return scope.where(bound_to(variable, value)).value(body)


def _bracket(scope: Scope, term: Term) -> Value:
    variable, body, low, high = term.args
    try:
        return scope.value(node("at", variable, body, high) - node("at", variable, body, low))
    except Undefined:
        raise Unknown("a bracket may stand for a limit") from None


def _antiderivative(scope: Scope, term: Term) -> Value:
    """Its slope is the integrand, and its value could be anything."""
    body, variable = term.args
    x = scope.value(variable)
    anything = arb(0, 1e300)
    if type(x) is not Dual or type(x.value) is Dual:
        raise Unknown("an antiderivative has no single value")
    return each(lambda slope: Dual(anything, slope * x.slope, x.tag), scope.at(variable, x.value, body))


RULES: dict[Op, Callable[[Scope, Term], Value]] = {
    "diff": _derivative,
    "at": _at,
    "bracket": _bracket,
    "antiderivative": _antiderivative,
}
