"""Definite integrals: exact for a polynomial, enclosed by Arb where the point demands rigour, and else estimated."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from flint import fmpq

from ..terms import INFINITY, REALS, Term, node
from .enclosures import enclosure
from .estimates import quadrature
from .numbers import ONE, ZERO, Infinity, Unsupported, Value, is_zero, primal, reciprocal, sign
from .polynomials import degree, weights

if TYPE_CHECKING:
    from .scope import Scope


def _integral(scope: Scope, term: Term) -> Value:
    variable, body = term.args[:2]
    if variable.op != "sym" or scope.point.space.is_matrix(variable):
        raise Unsupported("an integral in several variables")
    low, high = scope.value(term.args[2]), scope.value(term.args[3])
    if Infinity not in (type(low), type(high)) and (order := degree(scope, body, frozenset((variable,)))) is not None:
        nodes = weights([fmpq(1, power + 1) for power in range(order + 1)])
        return (high - low) * sum((w * scope.at(variable, low + (high - low) * t, body) for t, w in nodes), ZERO)
    if scope.point.rigorous:
        return enclosure(scope, variable, body, low, high)
    tolerance = scope.point.estimating(term)
    ends = [low, *_corners(scope, variable, body, low, high), high]
    pieces = (quadrature(lambda x: scope.at(variable, x, body), a, b, tolerance) for a, b in pairwise(ends))
    return sum(pieces, ZERO)


def _corners(scope: Scope, variable: Term, body: Term, low: Value, high: Value) -> list[Value]:
    """The places between the limits where a linear function under an absolute value or a case changes sign."""

    def before(a: Value, b: Value) -> bool:
        if Infinity in (type(a), type(b)):
            return a.direction < 0 if type(a) is Infinity else bool(b.direction > 0)
        return sign(primal(b - a)) > 0

    found: list[Value] = []
    for part in body.walk():
        if part.op == "rel" or (part.op == "call" and part.data in ("max", "min") and len(part.args) == 2):
            switch = part.args[0] - part.args[1]
        elif part.op == "call" and part.data in ("abs", "sign"):
            switch = part.args[0]
        else:
            continue
        if switch.free <= body.free and degree(scope, switch, frozenset((variable,))) == 1:
            start, end = (scope.at(variable, x, switch) for x in (ZERO, ONE))
            if not is_zero(start - end):
                root = start * reciprocal(start - end)
                if before(low, root) and before(root, high) and all(sign(primal(root - other)) for other in found):
                    found.insert(sum(before(other, root) for other in found), root)
    return found


def _over_set(scope: Scope, term: Term) -> Value:
    variable, body, region = term.args
    if region is not REALS and region.op != "interval":
        raise Unsupported("an integral over a region")
    return scope.value(node("integral", variable, body, *(region.args or (-INFINITY, INFINITY))))


RULES: dict[str, Callable[[Scope, Term], Value]] = {"integral": _integral, "integral_over": _over_set}
