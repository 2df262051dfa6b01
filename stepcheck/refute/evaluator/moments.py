"""The moments E[X⁰], E[X¹], ... of the named laws with infinitely many values."""

from __future__ import annotations

from collections.abc import Callable
from math import comb, factorial

from flint import fmpq

from ..values.functions import exp
from ..values.numbers import HALF, ONE, ZERO, Value, integer_power, reciprocal

#: From the moments below the k-th, and the parameters, to the k-th.
Recurrence = Callable[..., Value]


def _normal(m: list[Value], k: int, mean: Value, variance: Value) -> Value:
    return mean * m[-1] + ((k - 1) * variance * m[-2] if k > 1 else ZERO)


def _uniform(m: list[Value], k: int, a: Value, b: Value) -> Value:
    return (integer_power(b, k + 1) - integer_power(a, k + 1)) * reciprocal((k + 1) * (b - a))


def _gamma(m: list[Value], k: int, shape: Value, rate: Value) -> Value:
    return m[-1] * (shape + k - 1) * reciprocal(rate)


def _laplace(m: list[Value], k: int, mean: Value, scale: Value) -> Value:
    evens = range(0, k + 1, 2)
    return sum((comb(k, j) * factorial(j) * integer_power(scale, j) * integer_power(mean, k - j) for j in evens), ZERO)


RECURRENCES: dict[str, Recurrence] = {
    "normal": _normal,
    "lognormal": lambda m, k, mean, variance: exp(k * mean + fmpq(k * k, 2) * variance),
    "uniform": _uniform,
    "exponential": lambda m, k, rate: _gamma(m, k, ONE, rate),
    "gamma": _gamma,
    "chi_squared": lambda m, k, freedom: _gamma(m, k, freedom * HALF, HALF),
    "beta": lambda m, k, a, b: m[-1] * (a + k - 1) * reciprocal(a + b + k - 1),
    "laplace": _laplace,
    "poisson": lambda m, k, rate: rate * sum(comb(k - 1, j) * m[j] for j in range(k)),
    "geometric": lambda m, k, p: 1 + (1 - p) * reciprocal(p) * sum(comb(k, j) * m[j] for j in range(k)),
}


def moments(law: str, parameters: list[Value], highest: int) -> list[Value]:
    found = [ONE]
    for k in range(1, highest + 1):
        found.append(RECURRENCES[law](found, k, *parameters))
    return found
