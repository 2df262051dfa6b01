"""The numbers that samples are made of: small integers first, then edges, fractions and the claim's own constants."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from flint import arb, fmpq

from ...terms import Term
from ..values.numbers import HALF, ONE, ZERO, Value


def _numbers(text: str) -> tuple[Value, ...]:
    return tuple(map(fmpq, text.split()))


class Strategy(NamedTuple):
    sizes: tuple[Value, ...]
    values: tuple[Value, ...]
    in_order: bool = False
    """Whether sizes and values are taken in order, so that they differ."""
    edges: bool = False
    """Whether a value may lie on the edge of its range."""
    constants: bool = False
    """Whether the claim's constants, and numbers near them, are among the values."""
    far: bool = False
    """Whether numbers beyond those constants are among the values and the sizes."""


_FIRST = (
    Strategy(_numbers("1"), _numbers("2 3 1 -2 4 -1 5 -3"), in_order=True),
    Strategy(_numbers("2"), _numbers("1 3 -2 4 2 -1 5 -3 7 -4 6"), in_order=True),
    Strategy(_numbers("3 2"), _numbers("0 -1 1 1/2 -3/2 2 1 3"), in_order=True, edges=True),
)
_LATER = (
    Strategy(_numbers("2 3"), _numbers("-3 -2 -1 1 2 3 4 5")),
    Strategy(_numbers("1 2"), _numbers("0 1 1 -1"), edges=True),
    Strategy(_numbers("1 2 3"), _numbers("1/2 -1/2 3/2 -3/2 1/3 2/3 5/2 1/4 -1/3 2")),
    Strategy(_numbers("1 2 3"), _numbers("0 1 -1 2 -2"), edges=True, constants=True),
    Strategy(_numbers("3 4 5"), _numbers("0 0 1 2 3 -1 -2 7"), edges=True),
    Strategy(_numbers("1 2 3"), _numbers("4 9 -4 -7 10 -10 30 1/10 -1/10 1/100 100")),
    Strategy(_numbers("2 2 3"), _numbers("0 0 0 1"), edges=True),
    Strategy(_numbers("1 2 6"), _numbers("1 1 2 1/2 -1 9/10 11/10")),
    Strategy(_numbers("2"), _numbers("17 -17"), far=True),
)
#: A constant of the claim is tried as a size up to here: a longer sum would use up the work of a point.
_LARGEST_SIZE = 200
#: Where between its two limits a value may lie.
_SHARES = _numbers("1/3 3/4 1/2 1/5 2/3 1/4 9/10 1/10")


class Limit(NamedTuple):
    value: Value
    strict: bool


def inner_limit(value: Value, strict: bool, direction: int) -> Limit | None:
    """A rational limit, on the inside of a lower (direction 1) or an upper one."""
    if type(value) is fmpq:
        return Limit(value, strict)
    if type(value) is arb and value.is_finite() and abs(value) < 1e30:
        return Limit(direction * fmpq((direction * 20 * value).mid().fmpq().floor() + 1, 20), False)
    return None


class Sampler:
    """The seeded source of one attempt's numbers."""

    def __init__(self, attempt: int, constants: Sequence[Term]) -> None:
        self.attempt = attempt
        self.strategy = _FIRST[attempt] if attempt < len(_FIRST) else _LATER[(attempt - len(_FIRST)) % len(_LATER)]
        self.values = self.strategy.values
        exact = [fmpq(c.number.numerator, c.number.denominator) for c in constants]
        if self.strategy.constants:
            self.values += tuple(x for c in exact for x in (c, -c, c + 1, c - 1, -c - 1, 1 / c))
        self.sizes = self.strategy.sizes
        if self.strategy.far:
            self.values += tuple(x for c in exact for x in (2 * c, 4 * c, -4 * c, -1 / (2 * c)))
            self.sizes += tuple(x for c in exact if c <= _LARGEST_SIZE for x in (c.ceil() + ZERO, c.ceil() + ONE))
        self._turns: dict[int, int] = {}
        """The latest turn, for options of each length."""

    @cached_property
    def random(self) -> Random:
        return Random(self.attempt)

    def pick(self, options: Sequence[Value]) -> Value:
        if not self.strategy.in_order:
            return options[int(self.random.random() * len(options))]
        self._turns[len(options)] = turn = self._turns.get(len(options), -1) + 1
        rounds, place = divmod(turn, len(options))
        return options[(place + rounds) % len(options)]

    def number(self) -> Value:
        return self.pick(self.values)

    def whole(self, low: Limit | None, high: Limit | None, counts: bool) -> Value:
        least = None if low is None else fmpq(low.value.floor() + 1 if low.strict else low.value.ceil())
        most = None if high is None else fmpq(high.value.ceil() - 1 if high.strict else high.value.floor())
        value = self.pick(self.sizes) if counts else fmpq(self.number().ceil())
        if counts and self.strategy.edges and least is not None and least < 1 and self.attempt % 2 == 0:
            return least
        if least is None:
            return value if most is None or value <= most else most - abs(value)
        if counts and (most is None or value <= most):
            return value if value >= least else least + value.p // 2
        if most is None:
            return value if value >= least else least + abs(value + 1)
        return least + (value - least).p % (most - least + 1).p if most > least else least

    def real(self, low: Limit | None, high: Limit | None) -> Value:
        value = self.number()
        if (low is None or value > low.value) and (high is None or value < high.value):
            return value
        edge = next((limit for limit in (low, high) if limit and not limit.strict and limit.value == value), None)
        if edge and self.strategy.edges:
            return value
        if low and high:
            ends = [limit.value for limit in (low, high) if self.strategy.edges and not limit.strict]
            return self.pick([*ends, *ends, low.value + (high.value - low.value) * self.pick(_SHARES)])
        limit, direction = (low, 1) if low else (high, -1)
        assert limit
        gap = abs(value) if value else HALF if limit.strict or not self.strategy.edges else value
        return limit.value + direction * gap

    def odds(self) -> list[Value]:
        """The relative probabilities of the states of a source."""
        count = 2 if self.attempt < 2 else 3
        return [ONE * (1 + self.attempt * (state + 1) % 3) for state in range(count)]
