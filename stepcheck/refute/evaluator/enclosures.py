"""Rigorous enclosures of integrals, series and limits: Arb's integrator or a partial sum, and a bound on each tail."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from operator import add, mul
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from ...terms import E, Term
from ..values.numbers import ONE, ZERO, Infinity, Unknown, Value, ball, is_integer, tidied
from .tails import OF_ONE_BY_ONE, Part, Tail
from .unknowns import written_out

if TYPE_CHECKING:
    from .scope import Scope

#: A function of a complex ball. Asked whether it is holomorphic there, it answers no with a ball that is not finite.
Holomorphic = Callable[[Value, bool], Value]

_MEROMORPHIC = ("exp", "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "erf", "erfc")
_WITH_CUTS = {"log": "log", "sqrt": "sqrt", "abs": "real_abs", "sign": "real_sgn", "floor": "real_floor"}
#: Arb's integrator gives a wider ball, which is still certain, after so many values of the integrand.
_MOST_EVALUATIONS = 4000
#: An enclosure this narrow tells a slip from the true value.
_SMALL = 1e-6
#: Where the tail of an integral, and of a series, may start. A later start gives a smaller tail, and costs more.
_INTEGRAL_TAILS = tuple(2**bits for bits in (4, 6, 8, 12, 20, 30, 45, 70))
_SERIES_TAILS = (16, 64, 256, 1024)


def _no_enclosure() -> Unknown:
    return Unknown("an integral, a series or a limit has no enclosure")


def _plain(value: Value) -> Value:
    if type(value) not in (fmpq, arb, acb):
        raise _no_enclosure()
    return acb(value)


def _arctan(z: Value, analytic: bool) -> Value:
    return acb("nan") if analytic and z.real.contains(0) and not abs(z.imag) < 1 else z.atan()


def _continued(scope: Scope, variable: Term, term: Term, middle: Value) -> Holomorphic:
    """The real function of the variable, continued into the complex plane."""
    if term is variable:
        return lambda z, analytic: z
    if variable not in term.free:
        constant = _plain(scope.value(term))
        return lambda z, analytic: constant
    if term.op == "apply":
        return _continued(scope, variable, written_out(scope, term), middle)
    if term.op == "cases":
        return _continued(scope, variable, _only_case(scope, variable, term, middle), middle)
    if not term.is_a("add", "mul", "neg", "div", "pow", "call"):
        raise _no_enclosure()
    first, *rest = parts = [_continued(scope, variable, arg, middle) for arg in term.args]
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
            return lambda z, analytic: _whole_power(first(z, analytic), int(count.p))
        case "pow":
            return lambda z, analytic: first(z, analytic).pow(rest[0](z, analytic), analytic=analytic)
        case "call" if term.function in OF_ONE_BY_ONE:
            return first
        case "call" if term.function in _MEROMORPHIC:
            return lambda z, analytic: getattr(first(z, analytic), term.function)()
        case "call" if term.function in _WITH_CUTS and not scope.point.space.is_complex:
            return lambda z, analytic: getattr(first(z, analytic), _WITH_CUTS[term.function])(analytic=analytic)
        case "call" if term.function == "arctan":
            return lambda z, analytic: _arctan(first(z, analytic), analytic)
    raise _no_enclosure()


def _whole_power(z: Value, count: int) -> Value:
    return z * z if count == 2 else z**count


def _only_case(scope: Scope, variable: Term, term: Term, middle: Value) -> Term:
    """The case that applies in the middle. The integral has been split wherever a linear condition changes."""
    inner = scope.where({variable: middle})
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        if inner.holds(condition):
            return value
    raise _no_enclosure()


def _narrowest(bounds: Callable[[int], Value], starts: Iterable[int]) -> tuple[int, Value]:
    """The first start from which a tail is small, or else the last from which it is bounded."""
    best = None
    for start in starts:
        with suppress(Unknown):
            best = start, bounds(start)
            if best[1].rad() < _SMALL:
                break
    if best is None:
        raise _no_enclosure()
    return best


def integral(scope: Scope, variable: Term, body: Term, low: Value, high: Value, middle: Value) -> Value:
    """For low < middle < high. An end that is infinite or singular is cut off, and its tail bounded."""
    if not {type(low), type(high)} <= {fmpq, arb, Infinity}:
        raise _no_enclosure()
    integrand = _continued(scope, variable, body, middle)
    total, cuts = ZERO, []
    for end, outward in ((low, -1), (high, 1)):
        if type(end) is not Infinity and integrand(_plain(end + arb(0, 1e-30)), False).is_finite():
            cuts.append(end)
            continue
        if type(end) is Infinity:
            origin, step, weight = middle, Part(ONE * outward, ONE), Part(ONE)
        else:
            origin, step, weight = end, Part(middle - end, -ONE), Part(outward * (end - middle), -2 * ONE)
        start, tail = _narrowest(
            lambda start: Tail(scope, variable, [Part(origin), step], start).area(body, weight),  # noqa: B023
            _INTEGRAL_TAILS,
        )
        total, cuts = total + tail, [*cuts, origin + step.c * fmpq(start) ** int(step.p)]
    scope.point.spend(body.size * 100)
    found = acb.integral(integrand, *map(_plain, cuts), rel_tol=_SMALL, abs_tol=_SMALL, eval_limit=_MOST_EVALUATIONS)
    if scope.point.space.is_complex:
        return tidied(found + total)
    if not found.imag.contains(0):
        raise _no_enclosure()
    return tidied(found.real + total)


def series(scope: Scope, index: Term, body: Term, first: int, step: int) -> Value:
    """The sum over first, first + step, ..., where the step is 1 or −1."""
    count, tail = _narrowest(
        lambda start: Tail(scope, index, [Part(fmpq(first)), Part(fmpq(step), ONE)], start, True).area(body, Part(ONE)),
        _SERIES_TAILS,
    )
    return tidied(sum((ball(scope.at(index, fmpq(first + step * k), body)) for k in range(count + 1)), tail))


def limit(scope: Scope, variable: Term, body: Term, place: Value, side: int) -> Value:
    """A ball that holds every value near the place, and so the limit if there is one."""
    if type(place) is Infinity:
        approach = [Part(fmpq(place.direction), ONE)]
    elif type(place) in (fmpq, arb):
        approach = [Part(place), Part(fmpq(side), -ONE)]
    else:
        raise _no_enclosure()
    tail = Tail(scope, variable, approach, 2**64)
    if (found := tail.range(tail.of(body))) is None or not ball(found).rad() < _SMALL:
        raise _no_enclosure()
    return found
