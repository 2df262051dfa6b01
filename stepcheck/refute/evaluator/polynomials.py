"""Where a term is a polynomial, its integral or expectation is a finite sum of its values."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_poly

from ...terms import Term
from ..values.numbers import ZERO, Value, is_integer

if TYPE_CHECKING:
    from .scope import Scope

#: A polynomial takes one value for each degree, with weights that grow fast. Beyond this it is treated as any function.
HIGHEST_DEGREE = 40


class _NotPolynomial(Exception):
    pass


def degree(scope: Scope, term: Term, varying: frozenset[Term]) -> int | None:
    """A bound on the term's degree in each of the varying quantities; None if it may be no polynomial in them."""
    try:
        found = _degree(scope, term, varying, frozenset())
    except _NotPolynomial:
        return None
    return found if found <= HIGHEST_DEGREE else None


def _degree(scope: Scope, term: Term, varying: frozenset[Term], bound: frozenset[Term]) -> int:
    if varying.isdisjoint(term.free):
        return 0

    def of(part: Term) -> int:
        return _degree(scope, part, varying, bound.union(term.bound))

    def count(part: Term) -> int:
        if not part.free.isdisjoint(varying | bound) or not is_integer(value := scope.value(part)) or value < 0:
            raise _NotPolynomial
        return int(value.p)

    args = term.args
    match term.op:
        case "sym" | "idx" if not any(map(of, args)):
            return 1
        case "add" | "neg" | "matrix" | "tuple":
            return max(map(of, args))
        case "mul":
            return sum(map(of, args))
        case "pow":
            return of(args[0]) * count(args[1])
        case "div" | "entry" if not any(map(of, args[1:])):
            return of(args[0])
        case "diff" if args[1].op != "pow":
            return of(args[0])
        case "call" if term.function in ("transpose", "trace"):
            return of(args[0])
        case "sum" if not any(map(of, args[2:])):
            return of(args[1])
        case "prod" if not any(map(of, args[2:])):
            return of(args[1]) * count(args[3] - args[2] + 1)
        case "integral":
            return (of(args[1]) + 1) if not any(map(of, args[2:])) else _iterated(scope, term, varying, bound)
        case "at":
            return _iterated(scope, term, varying, bound)
        case "apply" if not scope.point.space.variable(term).decays:
            return (6 if scope.point.sign_of(scope.point.space.variable(term)) else 3) * max(map(of, args))
        case "expect" | "variance" | "covariance":
            operands = args[: 2 if term.op == "covariance" else 1]
            if operands == args and varying <= scope.point.space.random.heads:
                return 0
            if all(given.is_a("sym", "idx") for given in args[len(operands) :]):
                return sum(map(of, operands)) * (2 if term.op == "variance" else 1)
    raise _NotPolynomial


def _iterated(scope: Scope, term: Term, varying: frozenset[Term], bound: frozenset[Term]) -> int:
    """The degree of an integral or an evaluation whose limits vary."""
    variable, body, *ends = term.args
    if variable.op != "sym":
        raise _NotPolynomial
    reach = max(_degree(scope, end, varying, bound) for end in ends)
    inner = bound | {variable}
    return _degree(scope, body, varying, inner) + reach * (
        _degree(scope, body, frozenset((variable,)), inner | varying) + 1
    )


@cache
def _lagrange(order: int) -> list[list[Value]]:
    """The coefficients of the polynomials that are 1 at one of 0, ..., order and 0 at the others."""
    basis = []
    for node in range(order + 1):
        polynomial = fmpq_poly([1])
        for other in range(order + 1):
            if other != node:
                polynomial *= fmpq_poly([-other, 1]) * fmpq(1, node - other)
        basis.append(polynomial.coeffs())
    return basis


def weights(moments: Sequence[Value]) -> list[tuple[Value, Value]]:
    """The nodes 0, 1, ... with the weights, perhaps negative, that give them these moments, from the zeroth."""
    return [
        (fmpq(node), sum((c * moment for c, moment in zip(coefficients, moments, strict=True)), ZERO))
        for node, coefficients in enumerate(_lagrange(len(moments) - 1))
    ]
