"""Rigorous enclosures of integrals, by Arb's integrator."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from ..terms import E, Term
from .numbers import Unknown, Value, is_integer, tidied

if TYPE_CHECKING:
    from .scope import Scope

#: A function of a complex ball. Asked whether it is holomorphic there, it answers no with a ball that is not finite.
Holomorphic = Callable[[Value, bool], Value]

_MEROMORPHIC = frozenset(
    ("exp", "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch", "erf", "erfc")
)
_WITH_CUTS = {"log": "log", "sqrt": "sqrt", "abs": "real_abs", "sign": "real_sgn", "floor": "real_floor"}
_MOST_EVALUATIONS = 3000


def _plain(value: Value) -> Value:
    if type(value) not in (fmpq, arb, acb):
        raise Unknown("this integral has no enclosure")
    return acb(value)


def _arctan(z: Value, analytic: bool) -> Value:
    return acb("nan") if analytic and z.real.contains(0) and not abs(z.imag) < 1 else z.atan()


def _continued(scope: Scope, variable: Term, term: Term) -> Holomorphic:
    """The real function of the variable, continued into the complex plane."""
    if term is variable:
        return lambda z, analytic: z
    if variable not in term.free:
        constant = _plain(scope.value(term))
        return lambda z, analytic: constant
    if term.op not in ("add", "mul", "neg", "div", "pow", "call"):
        raise Unknown("this integral has no enclosure")
    first, *rest = parts = [_continued(scope, variable, arg) for arg in term.args]
    match term.op:
        case "add" | "mul":
            combine = add if term.op == "add" else mul
            return lambda z, analytic: reduce(combine, [part(z, analytic) for part in parts])
        case "neg":
            return lambda z, analytic: -first(z, analytic)
        case "div":
            return lambda z, analytic: first(z, analytic) / rest[0](z, analytic)
        case "pow" if term.args[0] is E:
            return lambda z, analytic: rest[0](z, analytic).exp()
        case "pow" if variable not in term.args[1].free and is_integer(count := scope.value(term.args[1])):
            return lambda z, analytic: first(z, analytic) ** int(count.p)
        case "pow":
            return lambda z, analytic: first(z, analytic).pow(rest[0](z, analytic), analytic=analytic)
        case "call" if term.data in _MEROMORPHIC:
            return lambda z, analytic: getattr(first(z, analytic), term.data)()
        case "call" if term.data in _WITH_CUTS and not scope.point.space.is_complex:
            return lambda z, analytic: getattr(first(z, analytic), _WITH_CUTS[term.data])(analytic=analytic)
        case "call" if term.data == "arctan":
            return lambda z, analytic: _arctan(first(z, analytic), analytic)
    raise Unknown("this integral has no enclosure")


def enclosure(scope: Scope, variable: Term, body: Term, low: Value, high: Value) -> Value:
    integrand = _continued(scope, variable, body)
    scope.point.spend(body.size * 100)
    result = acb.integral(
        integrand, _plain(low), _plain(high), rel_tol=1e-9, abs_tol=1e-9, eval_limit=_MOST_EVALUATIONS
    )
    if not result.is_finite() or not result.rad() < 1e-4 * (1 + abs(result)):
        raise Unknown("this integral has no enclosure")
    if scope.point.space.is_complex:
        return result
    if not result.imag.contains(0):
        raise Unknown("an integrand is not real")
    return tidied(result.real)
