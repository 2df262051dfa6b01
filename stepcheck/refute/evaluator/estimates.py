"""Numerical estimates of integrals, series and limits. Their error bars are likely, not certain: none refutes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from math import comb, factorial
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from ..values.matrices import Matrix, each, entries
from ..values.numbers import (
    HALF,
    PRECISION,
    ZERO,
    Infinity,
    Undefined,
    Unknown,
    Value,
    is_nonzero,
    is_zero,
    magnitude,
    reciprocal,
    widened,
)

if TYPE_CHECKING:
    from ..sampling.point import Point

Function = Callable[[Value], Value]

#: How often quadrature halves its step, and how many terms of a series are summed, before each gives up.
_FINEST_LEVEL, _MOST_TERMS = 7, 400
#: A series that starts with zeros is estimated as zero only if this term is zero too.
_FAR_TERM = 2000
#: Few integrals settle with fewer values than this.
_USUAL_NODES = 60
#: An integral that has just changed by this share of its size seldom settles in fewer than two more levels.
_ROUGH = 0.01
#: After so many terms a series is extrapolated, by a transform of at most this order: a higher one loses its digits.
_EXTRAPOLATIONS, _LEVIN_ORDER = (32, 96), 24
#: A sequence is extrapolated from this index on, to this order. Its early members say little of its limit.
_FIRST_MEMBER, _RICHARDSON_ORDER = 8, 17
#: A limit is approached to distances of 2 to minus these powers, with enough bits for their tenth powers to cancel.
_NEARNESS, _NEAR_PRECISION = (90, 151, 200), 2048


def no_convergence() -> Unknown:
    return Unknown("a numerical estimate does not settle")


def size(x: Value) -> float:
    return sum(map(magnitude, entries(x))) if type(x) is Matrix else magnitude(x)


def _is_measurable(amount: float) -> bool:
    """Whether it is far enough inside the range of floats that sizes near it can be compared."""
    return 1e-200 < amount < 1e200


def _converged(earlier: Value, later: Value, allowed: float) -> Value | None:
    if not _is_measurable(allowed):
        return later if all(map(is_zero, entries(later))) else None
    if not size(later - earlier) <= allowed:
        return None
    return each(lambda entry: widened(entry, 10 * allowed), later)


def _defined(f: Function, x: Value) -> Value:
    try:
        return f(x)
    except Undefined:
        raise Unknown("an integrand or a sequence is undefined somewhere") from None


@cache
def _node(infinite_ends: int, t: float) -> tuple[Value, Value]:
    """The double exponential map onto (0, 1), (0, ∞) or the line, and its derivative."""
    with ctx.workprec(PRECISION):
        u, rate = arb.pi() / 2 * arb(t).sinh(), arb.pi() / 2 * arb(t).cosh()
        if infinite_ends == 0:
            x, weight = 1 / (1 + (-2 * u).exp()), rate / (2 * u.cosh() ** 2)
        else:
            x, weight = (u.exp(), rate * u.exp()) if infinite_ends == 1 else (u.sinh(), rate * u.cosh())
        return x.mid(), weight.mid()


def quadrature(point: Point, f: Function, low: Value, high: Value, tolerance: float) -> Value:
    """∫ f, for low ≤ high, by the double exponential rule, which copes with singular and infinite ends.

    It stops as soon as the values so far show that those still needed would be too much work for the point.
    """
    if type(low) is Infinity:
        ends, origin, stretch = (2, ZERO, 1) if type(high) is Infinity else (1, high, -1)
    else:
        ends, origin, stretch = (1, low, 1) if type(high) is Infinity else (0, low, high - low)
    is_standard, start = is_zero(origin) and stretch == 1, point.work

    def term(t: float) -> Value:
        x, weight = _node(ends, t)
        if is_standard:
            return _defined(f, x) * weight
        return _defined(f, origin + stretch * x) * (weight if ends else weight * stretch)

    terms = [term(0)]
    point.expect(_USUAL_NODES * (point.work - start))
    left, right = (_extent(term, direction, terms, tolerance) for direction in (-1, 1))
    total, mass, step, is_rough = sum(terms, ZERO), sum(map(size, terms)), 0.5, True
    for level in range(2, _FINEST_LEVEL + 1):
        point.expect((point.work - start) * (3 if is_rough else 1))  # each level doubles the number of values
        terms = [term(left + step * (k + 0.5)) for k in range(round((right - left) / step))]
        earlier = total * fmpq(2, 2**level)
        total, mass, step = sum(terms, total), mass + sum(map(size, terms)), step / 2
        later = total * fmpq(1, 2**level)
        if level > 2 and (value := _converged(earlier, later, tolerance * mass * step)) is not None:
            return value
        is_rough = size(later - earlier) > _ROUGH * mass * step
    raise no_convergence()


def _extent(term: Callable[[float], Value], direction: int, terms: list[Value], tolerance: float) -> float:
    """Add terms at every half step outwards, and say where they have become negligible."""
    largest = max(map(size, terms))
    for half_steps in range(1, 10):
        terms.append(term(direction * half_steps / 2))
        largest = max(largest, last := size(terms[-1]))
        if half_steps > 2 and (largest or half_steps == 9) and last <= largest * tolerance / 1000:
            return direction * half_steps / 2
    raise no_convergence()


def summation(member: Callable[[int], Value], tolerance: float) -> Value:
    """The series of member(0), member(1), …: summed until they are negligible, or else by Levin's u-transform."""
    seen: list[Value] = []
    sizes: list[float] = []
    total = ZERO
    while len(seen) < _MOST_TERMS:
        for _ in range(8):
            seen.append(member(len(seen)) * arb(1))
            sizes.append(size(seen[-1]))
            total = total + seen[-1]
        allowed = tolerance * sum(sizes)
        is_over = len(seen) >= (16 if allowed else 100) and sum(sizes[-8:]) <= allowed / 1000
        if is_over and not allowed and not all(map(is_zero, entries(member(_FAR_TERM)))):
            break
        if is_over and (value := _converged(total, total, allowed)) is not None:
            return value
        if len(seen) in _EXTRAPOLATIONS and (value := _extrapolated(seen, allowed)) is not None:
            return value
    raise no_convergence()


def _extrapolated(terms: list[Value], allowed: float) -> Value | None:
    terms = [term for term in terms if size(term) > 1e-60]
    if len(terms) < 16 or len(entries(terms[0])) > 1:
        return None
    half, last = terms[len(terms) // 2], terms[-1]
    one_sign = size(last + terms[-2]) > size(last)
    if size(last) > size(half) * (0.45 if one_sign else 0.9):
        return None
    return _converged(_levin(terms[:-3]), _levin(terms), allowed)


def _levin(terms: list[Value]) -> Value:
    order = min(len(terms) - 1, _LEVIN_ORDER)
    start = len(terms) - 1 - order
    partial, top, bottom = sum(terms[:start], ZERO), ZERO, ZERO
    for j, term in enumerate(terms[start:]):
        partial = partial + term
        weight = reciprocal(term) * ((-1) ** j * comb(order, j) * (start + j + 1) ** (order - 2))
        top, bottom = top + weight * partial, bottom + weight
    return top * reciprocal(bottom)


def sequence_limit(f: Function, tolerance: float) -> Value:
    """The limit of f(n), where a large n costs too much, by Richardson's extrapolation in 1/n."""
    values = [_defined(f, fmpq(_FIRST_MEMBER + k)) for k in range(_RICHARDSON_ORDER + 1)]

    def extrapolated(order: int) -> Value:
        weights = (
            fmpq((-1) ** (order - k) * comb(order, k) * (_FIRST_MEMBER + k) ** order, factorial(order)) for k in count()
        )
        return sum((values[k] * next(weights) for k in range(order + 1)), ZERO)

    best = extrapolated(_RICHARDSON_ORDER)
    if (value := _converged(extrapolated(_RICHARDSON_ORDER - 2), best, tolerance * max(size(best), 1))) is None:
        raise no_convergence()
    return value


def is_extreme(constant: Value) -> bool:
    """Whether it would hide from `approach` that values drift, as the factor of 10⁻⁴⁰⁰ x does."""
    return type(constant) is not Infinity and is_nonzero(constant) and not _is_measurable(magnitude(constant))


def approach(f: Function, place: Value, side: int, tolerance: float) -> Value:
    """The limit of f from one side, by its values very near the place."""
    with ctx.workprec(_NEAR_PRECISION):
        gaps = [HALF**bits for bits in _NEARNESS]
        if type(place) is Infinity:
            values = [_defined(f, place.direction * (1 / gap + k)) for k, gap in zip(count(), gaps)]
        else:
            values = [_defined(f, place + side * gap) for gap in gaps]
        allowed = tolerance * max(size(values[-1]), 1)
        if (
            _converged(values[0], values[2], allowed) is None
            or (value := _converged(values[1], values[2], allowed)) is None
        ):
            raise no_convergence()
        first, second = values[1] - values[0], values[2] - values[1]
        if any(map(is_nonzero, entries(second))) and size(second) > size(first) / 2:
            raise no_convergence()  # it drifts, however slowly, as a tiny power of the gap does
    return value
