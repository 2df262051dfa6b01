"""Values of numbers, variables, arithmetic, functions, matrices, and finite sums and products."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from ...terms import OMITTED, E, Op, Term
from ...terms.functions import FUNCTIONS
from ..values.functions import SCALAR_FUNCTIONS, enclosed, exp, power
from ..values.matrices import (
    MATRIX_FUNCTIONS,
    Matrix,
    each,
    from_blocks,
    matrix_power,
    product,
    rows_of,
    scaled_identity,
    size_of,
    tabulated,
)
from ..values.numbers import ONE, ZERO, Infinity, Undefined, Unknown, Unsupported, Value, integer, reciprocal
from . import limits

if TYPE_CHECKING:
    from .scope import Scope

_CONSTANTS: dict[str, Callable[[], Value]] = {
    "pi": arb.pi,
    "e": arb.const_e,
    "euler": arb.const_euler,
    "i": lambda: acb(0, 1),
    "inf": lambda: Infinity(1),
}


def _constant(scope: Scope, term: Term) -> Value:
    if term.constant not in _CONSTANTS:
        raise Unsupported("a limit or a size is left out")
    return _CONSTANTS[term.constant]()


def _variable(scope: Scope, term: Term) -> Value:
    variable = scope.point.space.variable(term)
    indices = tuple([integer(scope.value(index)) for index in term.args]) if term.args else ()
    if scope.members and (variable, indices) in scope.members:
        return scope.members[variable, indices]
    return scope.point.value(variable, indices, scope)


def _add(scope: Scope, term: Term) -> Value:
    total = scope.value(term.args[0])
    for arg in term.args[1:]:
        total = total + scope.value(arg)
    return total


def _multiply(scope: Scope, term: Term) -> Value:
    if len(term.args) == 2:
        return scope.value(term.args[0]) * scope.value(term.args[1])
    return product([scope.value(arg) for arg in term.args])


def _power(scope: Scope, term: Term) -> Value:
    exponent = scope.value(term.args[1])
    if term.args[0] is E:
        return exp(exponent)
    base = scope.value(term.args[0])
    if type(base) is not Matrix:
        return power(base, exponent)
    scope.point.spend(base.height**3 * abs(integer(exponent)) // 2)
    return matrix_power(base, integer(exponent))


def _call(scope: Scope, term: Term) -> Value:
    if (function := SCALAR_FUNCTIONS.get(term.function)) is not None:
        if term.function == "abs" and scope.point.space.is_matrix(term.args[0]):
            raise Unsupported("bars round a matrix have several meanings")
        return function(*[scope.value(arg) for arg in term.args])
    if (function := MATRIX_FUNCTIONS.get(term.function)) is not None:
        values = [scope.value(arg) for arg in term.args]
        if term.function != "diag" and any(
            type(value) is not Matrix and scope.point.space.size_in_doubt(arg)
            for arg, value in zip(term.args, values, strict=True)
        ):
            raise Unknown("the size of a matrix is not stated")
        scope.point.spend(size_of(values[0])[0] ** 3 // 2)
        return function(*values)
    return _tabled(scope, term)


def _tabled(scope: Scope, term: Term) -> Value:
    """A function that has no rule of its own here, by its entry in the common table."""
    entry = FUNCTIONS[term.function]
    if not all(map(scope.holds, entry.domain(*term.args))):
        raise Undefined(f"{term.function} outside its domain")
    if entry.ball and type(argument := scope.value(term.args[0])) in (fmpq, arb, acb):
        return enclosed(entry.ball, argument)
    if entry.meaning:
        return scope.value(entry.meaning(*term.args))
    raise Unsupported(f"{term.function} has no numerical value")


def _cases(scope: Scope, term: Term) -> Value:
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        if scope.holds(condition):
            return scope.value(value)
    raise Undefined("no case applies")


def _matrix(scope: Scope, term: Term) -> Value:
    width = term.dimensions[1]
    values = [scope.value(arg) for arg in term.args]
    return from_blocks([values[start : start + width] for start in range(0, len(values), width)])


def _identity(scope: Scope, term: Term) -> Value:
    return ONE if term.args[0] is OMITTED else scaled_identity(ONE, scope.point.size(scope, term.args[0]))


def _filled(scope: Scope, term: Term) -> Value:
    if term.op == "zeros" and OMITTED in term.args:
        return ZERO
    height, width = (scope.point.size(scope, size) for size in term.args)
    return tabulated(height, width, lambda i, j: ZERO if term.op == "zeros" else ONE)


def position(rows: list[list[Value]], indices: list[int]) -> tuple[int, int]:
    """The row and column, from 0, of the entry that one or two indices name."""
    if len(indices) == 1 and 1 in (len(rows), len(rows[0])):
        indices = [1, indices[0]] if len(rows) == 1 else [indices[0], 1]
    if len(indices) != 2 or not (1 <= indices[0] <= len(rows) and 1 <= indices[1] <= len(rows[0])):
        raise Unknown("an index is outside its matrix")
    return indices[0] - 1, indices[1] - 1


def _entry(scope: Scope, term: Term) -> Value:
    whole = scope.value(term.args[0])
    if type(whole) is not Matrix and scope.point.space.size_in_doubt(term.args[0]):
        raise Unknown("the size of a matrix is not stated")
    i, j = position(rows_of(whole), [integer(scope.value(index)) for index in term.args[1:]])
    return rows_of(whole)[i][j]


def _combined(scope: Scope, term: Term, points: list[Value]) -> Value:
    values = list(map(scope.function(*term.args[:2]), points))
    return sum(values, ZERO) if term.op.startswith("sum") else product(values)


def _over_range(scope: Scope, term: Term) -> Value:
    low, high = scope.value(term.args[2]), scope.value(term.args[3])
    if Infinity in (type(low), type(high)):
        return limits.series(scope, term, low, high)
    return _combined(scope, term, scope.point.integers(low, high))


def _over_set(scope: Scope, term: Term) -> Value:
    points = members(scope, term.args[2])
    if points is None:
        raise Unsupported("the range of a sum or product is not stated")
    return _combined(scope, term, points)


def members(scope: Scope, collection: Term) -> list[Value] | None:
    """The distinct members of a finite set; None for any other."""
    if collection.op == "range":
        low, high = map(scope.value, collection.args)
        return None if Infinity in (type(low), type(high)) else scope.point.integers(low, high)
    if collection.op != "finite":
        return None
    found: list[Value] = []
    for value in map(scope.value, collection.args):
        if not any(SCALAR_FUNCTIONS["delta"](value, other) for other in found):
            found.append(value)
    return found


RULES: dict[Op, Callable[[Scope, Term], Value]] = {
    "num": lambda scope, term: fmpq(term.number.numerator, term.number.denominator),
    "const": _constant,
    "sym": _variable,
    "idx": _variable,
    "add": _add,
    "neg": lambda scope, term: -scope.value(term.args[0]),
    "mul": _multiply,
    "div": lambda scope, term: scope.value(term.args[0]) * reciprocal(scope.value(term.args[1])),
    "pow": _power,
    "call": _call,
    "cases": _cases,
    "tuple": lambda scope, term: from_blocks([[scope.value(arg)] for arg in term.args]),
    "matrix": _matrix,
    "identity": _identity,
    "zeros": _filled,
    "ones": _filled,
    "entry": _entry,
    "each": lambda scope, term: each(scope.function(*term.args[:2]), scope.value(term.args[2])),
    "sum": _over_range,
    "prod": _over_range,
    "sum_over": _over_set,
    "prod_over": _over_set,
}
