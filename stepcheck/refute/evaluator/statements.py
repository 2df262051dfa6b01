"""Whether a statement holds at a point. If that is not certain, `Unknown` is raised.

Two statements are the refuter's own: `defined(term)`, and `unbeaten(optimum, claimed)` of `optima`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from ...terms import FALSE, TRUE, Term
from ..values.matrices import Matrix, entries, is_definite, size_of
from ..values.numbers import (
    ZERO,
    Infinity,
    TooClose,
    Unknown,
    Unsupported,
    Value,
    is_nonzero,
    is_zero,
    magnitude,
    primal,
    sign,
    undecided,
)
from . import optima, orders
from .algebra import members

if TYPE_CHECKING:
    from .scope import Scope

#: The signs of left minus right that each relation allows.
_SIGNS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_LEAST = {"N": 1, "N0": 0}


def equal(left: Value, right: Value) -> bool:
    """False only if the difference is a non-zero rational, or lies in a finite ball that excludes zero."""
    differences = entries(left - right)
    if any(map(is_nonzero, differences)):
        return False
    for difference in differences:
        if not is_zero(difference):
            raise undecided(difference, 1 + min(magnitude(entries(side)[0]) for side in (left, right)))
    return True


def related(symbol: str, left: Value, right: Value) -> bool:
    if Infinity in (type(left), type(right)):
        ranks = [side.direction if type(side) is Infinity else 0 for side in (left, right)]
        return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]) in _SIGNS[symbol]
    if symbol in ("=", "!="):
        return equal(left, right) == (symbol == "=")
    if Matrix in (type(left), type(right)):
        raise Unknown("an inequality between matrices has several meanings")
    return sign(left - right) in _SIGNS[symbol]


def _all_are(truth: bool, parts: Iterable[tuple[Scope, Term]]) -> bool:
    """One part that is certainly otherwise settles it, however close the others are."""
    doubt = None
    for scope, statement in parts:
        try:
            if holds(scope, statement) != truth:
                return False
        except TooClose as close:
            doubt = close
    if doubt:
        raise doubt
    return True


def _is_member(scope: Scope, value: Value, collection: Term) -> bool:
    if collection.op == "space":
        return size_of(value) == (*(scope.point.size(scope, size) for size in collection.args), 1)[:2]
    if type(value) is Matrix:
        raise Unknown("a matrix is said to be in a set of numbers")
    if collection.op == "finite":
        return any(equal(value, scope.value(member)) for member in collection.args)
    if collection.op == "interval":
        low, high = map(scope.value, collection.args)
        below, above = ("<" if end in "()" else "<=" for end in collection.ends)
        return related(below, low, value) and related(above, value, high)
    if collection.op == "range":
        low, high = map(scope.value, collection.args)
        return _is_whole(value) and related("<=", low, value) and related("<=", value, high)
    if collection.op != "numbers":
        raise Unsupported("it uses a set whose members are not known")
    if collection.numbers in "RC":
        return collection.numbers == "C" or type(primal(value)) is not acb or equal(primal(value).imag, ZERO)
    return _is_whole(value) and (collection.numbers == "Z" or value >= _LEAST[collection.numbers])


def _is_whole(value: Value) -> bool:
    if type(value) is fmpq:
        return bool(value.q == 1)
    if type(value) is arb and not value.contains_integer():
        return False
    raise Unknown("a number may be an integer")


def instances(scope: Scope, statement: Term, indices: Iterable[int]) -> Iterator[tuple[Scope, Term]]:
    """What a statement says about each index of its finite set, or else about each of the given indices."""
    if statement.op != "forall":
        yield scope, statement
        return
    index, body, *within = statement.args
    values = members(scope, within[0]) if within else None
    if values is None:
        if not scope.point.space.is_index(index, body):
            raise Unsupported("a statement about every number cannot be tested")
        values = [fmpq(i) for i in indices if not within or _is_member(scope, fmpq(i), within[0])]
    for value in values:
        scope.point.spend(body.size)
        yield from instances(scope.where({index: value}), body, indices)


def holds(scope: Scope, statement: Term) -> bool:
    args = statement.args
    match statement.op:
        case "rel":
            return related(statement.relation, scope.value(args[0]), scope.value(args[1]))
        case "member":
            return _is_member(scope, scope.value(args[0]), args[1])
        case "and":
            return _all_are(True, ((scope, part) for part in args))
        case "or":
            return not _all_are(False, ((scope, part) for part in args))
        case "implies":
            return not holds(scope, args[0]) or holds(scope, args[1])
        case "iff":
            return holds(scope, args[0]) == holds(scope, args[1])
        case "forall":
            return _all_are(True, instances(scope, statement, scope.point.indices()))
        case "definite":
            return is_definite(scope.value(args[0]), statement.strict)
        case "defined":
            return scope.value(args[0]) is not None
        case "bounded":
            return orders.is_bounded(scope, statement)
        case "unbeaten":
            return optima.unbeaten(scope, *args)
    if statement in (TRUE, FALSE):
        return statement is TRUE
    raise Unsupported("it uses a statement that cannot be tested at a point")
