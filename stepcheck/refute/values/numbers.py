"""Scalars: exact rationals, real and complex balls, and dual numbers that carry a derivative.

Whatever cannot be established raises `Unknown`. Nothing here ever guesses.
"""

from __future__ import annotations

from typing import Any

from flint import acb, arb, fmpq

#: An `fmpq`, `arb`, `acb`, `Dual`, `Infinity` or `Matrix`.
Value = Any

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)

#: Bits of working precision.
PRECISION = 256
#: A ball round zero that is narrower than this, for its scale, counts as agreement. It never counts as a proof.
_NARROW = 1e-4
#: Bounds the binary exponent of a ball that becomes a rational, and the bits of a power, so that neither fills memory.
_MOST_EXPONENT = 1000
#: An exact power with more bits than this becomes a ball.
LONGEST_EXACT = 20_000


class Unknown(Exception):
    """The value at this point cannot be established. The message says why."""


class Undefined(Unknown):
    """The term certainly has no value at this point."""


class Unsupported(Unknown):
    """No other point would do better."""


class TooClose(Unknown):
    """Two numbers agree to many digits, which shows neither that they are equal nor that they differ."""


class Infinity:
    """+∞ or −∞: a limit of integration or the value of a limit. It takes no part in arithmetic."""

    def __init__(self, direction: int) -> None:
        self.direction = direction

    def __neg__(self) -> Infinity:
        return Infinity(-self.direction)

    def _refuse(self, other: Value) -> Value:
        raise Unknown("arithmetic with ∞")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse


class Dual:
    """`value + slope·ε`, where ε² = 0. Each `tag` has its own ε, and the parts hold only smaller tags."""

    __slots__ = ("slope", "tag", "value")

    def __init__(self, value: Value, slope: Value, tag: int) -> None:
        self.value, self.slope, self.tag = value, slope, tag

    def __add__(self, other: Value) -> Value:
        if type(other) is Dual and other.tag >= self.tag:
            if other.tag > self.tag:
                return other + self
            return Dual(self.value + other.value, self.slope + other.slope, self.tag)
        return Dual(self.value + other, self.slope, self.tag) if type(other) in SCALARS else NotImplemented

    def __mul__(self, other: Value) -> Value:
        if type(other) is Dual and other.tag >= self.tag:
            if other.tag > self.tag:
                return other * self
            return Dual(self.value * other.value, self.slope * other.value + self.value * other.slope, self.tag)
        return Dual(self.value * other, self.slope * other, self.tag) if type(other) in SCALARS else NotImplemented

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Dual:
        return Dual(-self.value, -self.slope, self.tag)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other


SCALARS = frozenset((int, fmpq, arb, acb, Dual))


def slope_of(x: Value, tag: int) -> Value:
    return x.slope if type(x) is Dual and x.tag == tag else ZERO


def primal(x: Value) -> Value:
    """The number itself, without its derivatives."""
    while type(x) is Dual:
        x = x.value
    if type(x) not in SCALARS:
        raise Unknown("a number is needed")
    return x


def is_integer(x: Value) -> bool:
    return type(x) is fmpq and x.q == 1


def integer(x: Value) -> int:
    if not is_integer(x):
        raise Unknown("an index, a size or a limit of a sum is not an integer")
    return int(x.p)


def is_zero(x: Value) -> bool:
    """Whether it is certainly zero. (`fmpq.is_zero` is always false in python-flint 0.9.)"""
    return not x if type(x) is fmpq else type(x) in (arb, acb) and bool(x.is_zero())


def is_nonzero(x: Value) -> bool:
    """Whether it is certainly finite and not zero."""
    x = primal(x)
    return bool(x) if type(x) is fmpq else x.is_finite() and not x.contains(0)


def real(x: Value) -> Value:
    """The real number itself, without its derivatives."""
    if type(number := primal(x)) is not acb:
        return number
    if not number.imag.is_zero():
        raise Unknown("a complex number has no sign")
    return number.real


def sign(x: Value) -> int:
    """The sign of a real number. Where a dual number is zero, a derivative may not exist."""
    number = real(x)
    if is_nonzero(number):
        return 1 if number > 0 else -1
    if is_zero(x):
        return 0
    raise undecided(x)


def is_tiny(x: Value, scale: float = 1) -> bool:
    """Whether it is zero, or a small ball that holds zero."""
    return is_zero(x) or (type(x) in (arb, acb) and x.is_finite() and x.contains(0) and bool(x.rad() < _NARROW * scale))


def undecided(x: Value, scale: float = 1) -> Unknown:
    """Why a number cannot be told from zero."""
    if type(x) is Dual:
        return Unknown("a derivative at a corner")
    return TooClose("too close to tell") if is_tiny(x, scale) else Unknown("too few digits are known")


def ball(x: Value) -> Value:
    return arb(x) if type(x) is fmpq else x


def tidied(x: Value) -> Value:
    """A finite ball, as a rational if it is one of modest size."""
    if not x.is_finite():
        raise Unknown("a value is too large, or too near a singularity")
    if x.is_exact() and x.imag.is_zero() and abs(x.real.man_exp()[1]) < _MOST_EXPONENT:
        return x.real.fmpq()
    return x


def reciprocal(x: Value) -> Value:
    if type(x) is Dual:
        inverse = reciprocal(x.value)
        return Dual(inverse, -x.slope * inverse * inverse, x.tag)
    if is_nonzero(x):
        return ONE / x
    raise Undefined("division by zero") if is_zero(x) else Unknown("a divisor may be zero")


def integer_power(base: Value, count: int) -> Value:
    """0⁰ is 1."""
    if count == 2:
        return base * base
    if count < 0:
        return integer_power(reciprocal(base), -count)
    if count == 0:
        return ONE
    if type(base) is Dual:
        lower = integer_power(base.value, count - 1)
        return Dual(lower * base.value, count * lower * base.slope, base.tag)
    if type(primal(base)) is fmpq and base.height_bits() <= 1:
        return base if count % 2 else base * base
    if type(base) is fmpq and base.height_bits() * count <= LONGEST_EXACT:
        return base**count
    if count.bit_length() > _MOST_EXPONENT:
        raise Unknown("a power is too large")
    if count < 8:
        return integer_power(base, count - 1) * base
    return tidied(ball(base) ** count)


def magnitude(x: Value) -> float:
    """The rough size of a number and its derivatives. Floats steer searches and never decide."""
    if type(x) is arb:
        return abs(float(x))
    if type(x) is Dual:
        return magnitude(x.value) + magnitude(x.slope)
    return abs(complex(x if type(x) is acb else ball(primal(x))))


def widened(x: Value, radius: float) -> Value:
    if type(x) is Dual:
        return Dual(widened(x.value, radius), widened(x.slope, radius), x.tag)
    error = arb(0, radius)
    return x + (acb(error, error) if type(x) is acb else error)
