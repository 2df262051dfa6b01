"""Definite integrals: exact for a polynomial, enclosed by Arb where the point demands rigour, and else estimated."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from flint import fmpq

from ...terms import INFINITY, REALS, Op, Term, conjuncts, node
from ..values.numbers import (
    HALF,
    ONE,
    ZERO,
    Infinity,
    Undefined,
    Unknown,
    Unsupported,
    Value,
    is_zero,
    primal,
    reciprocal,
    sign,
)
from . import enclosures
from .estimates import quadrature
from .polynomials import degree, weights

if TYPE_CHECKING:
    from .scope import Scope


def _integral(scope: Scope, term: Term) -> Value:
    variable, body = term.args[:2]
    if variable.op != "sym" or scope.point.shape(scope.point.space.variable(variable), ()) != (1, 1):
        raise Unknown("an integral in several variables")
    low, high = scope.value(term.args[2]), scope.value(term.args[3])
    if Infinity not in (type(low), type(high)) and (order := degree(scope, body, frozenset((variable,)))) is not None:
        nodes = weights([fmpq(1, power + 1) for power in range(order + 1)])
        try:
            return (high - low) * sum((w * scope.at(variable, low + (high - low) * t, body) for t, w in nodes), ZERO)
        except Undefined:
            if is_zero(high - low):
                raise Unknown("an integrand is undefined, but its range is empty") from None
            raise
    if type(low) is type(high) is Infinity and low.direction == high.direction:
        raise Unknown("an integral from ∞ to ∞")
    if _before(high, low):
        return -scope.value(term.with_args((variable, body, term.args[3], term.args[2])))
    switches = _switches(scope, variable, body)
    pieces = list(pairwise([low, *_corners(scope, variable, switches, low, high), high]))
    if not scope.point.rigorous:
        tolerance = scope.point.estimating(term)
        integrand = scope.function(variable, body)
        return sum((quadrature(scope.point, integrand, *ends, tolerance) for ends in pieces), ZERO)
    conditions = [arg for part in body.walk() if part.op == "cases" for arg in part.args[1::2] if variable in arg.free]
    if not all(part in switches for condition in conditions for part in conjuncts(condition)):
        raise Unknown("an integral has cases that cannot be told apart")
    return sum((enclosures.integral(scope, variable, body, *ends, _between(*ends)) for ends in pieces), ZERO)


def _before(a: Value, b: Value) -> bool:
    if Infinity in (type(a), type(b)):
        return bool(a.direction < 0 if type(a) is Infinity else b.direction > 0)
    return sign(primal(b - a)) > 0


def _between(low: Value, high: Value) -> Value:
    if type(low) is Infinity:
        return ZERO if type(high) is Infinity else high - 1
    return low + 1 if type(high) is Infinity else (low + high) * HALF


def _switches(scope: Scope, variable: Term, body: Term) -> dict[Term, Term]:
    """The comparisons, absolute values and the like that turn on the sign of a linear function, with that function."""
    found = {}
    for part in body.walk():
        if part.op == "rel" or (part.op == "call" and part.function in ("max", "min") and len(part.args) == 2):
            found[part] = part.args[0] - part.args[1]
        elif part.op == "call" and part.function in ("abs", "sign"):
            found[part] = part.args[0]
    varying = frozenset((variable,))
    return {part: line for part, line in found.items() if line.free <= body.free and degree(scope, line, varying) == 1}


def _corners(scope: Scope, variable: Term, switches: dict[Term, Term], low: Value, high: Value) -> list[Value]:
    """The roots of the linear functions between the limits, in order."""
    found: list[Value] = []
    for line in switches.values():
        start, end = (scope.at(variable, x, line) for x in (ZERO, ONE))
        if not is_zero(start - end):
            root = start * reciprocal(start - end)
            if _before(low, root) and _before(root, high) and all(sign(primal(root - other)) for other in found):
                found.insert(sum(_before(other, root) for other in found), root)
    return found


def _over_set(scope: Scope, term: Term) -> Value:
    variable, body, region = term.args
    if region.op == "space":
        if any(scope.point.size(scope, size) > 1 for size in region.args):
            raise Unknown("an integral in several variables")
        region = REALS
    if region is not REALS and region.op != "interval":
        raise Unsupported("an integral over a region")
    return scope.value(node("integral", variable, body, *(region.args or (-INFINITY, INFINITY))))


RULES: dict[Op, Callable[[Scope, Term], Value]] = {"integral": _integral, "integral_over": _over_set}
