"""The values and derivatives of the known scalar functions, written apart from the prover's table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from flint import acb, arb, fmpq, fmpz

from .numbers import (
    HALF,
    ONE,
    SCALARS,
    ZERO,
    Dual,
    Undefined,
    Unknown,
    Value,
    ball,
    integer,
    integer_power,
    is_integer,
    is_nonzero,
    is_zero,
    primal,
    reciprocal,
    sign,
    tidied,
    undecided,
)

#: Factorials and binomials are exact up to here, and balls beyond.
LARGEST_FACTORIAL = 2000

Unary = Callable[[Value], Value]


def smooth(value: Unary, slope: Unary) -> Unary:
    """The function on dual numbers too, by the chain rule."""

    def function(x: Value) -> Value:
        if type(x) is not Dual:
            return value(x if type(x) in SCALARS else primal(x))
        result = function(x.value)
        try:
            return Dual(result, slope(x.value) * x.slope, x.tag)
        except Undefined:
            raise Unknown("a derivative at the edge of a domain") from None

    return function


def enclosed(method: str, x: Value) -> Value:
    """The ball that a method of flint gives."""
    if type(x) is not arb and type(x) is not acb:
        x = ball(primal(x))
    result = getattr(x, method)()
    if type(x) is arb and result.is_nan() and x.is_exact() and abs(x) < 1000:
        raise Undefined(f"{method} outside its domain")
    return tidied(result)


def _flint(method: str, slope: Unary) -> Unary:
    return smooth(partial(enclosed, method), slope)


def _above(low: int, x: Value, name: str) -> Value:
    if sign(primal(x) - low) <= 0:
        raise Undefined(f"{name} of a number that is not above {low}")
    return x


def _is_complex(x: Value) -> bool:
    return type(primal(x)) is acb


def power(base: Value, exponent: Value) -> Value:
    """A real power whose exponent is not an integer needs a base ≥ 0."""
    if type(exponent) is arb and exponent.is_exact():
        exponent = tidied(exponent)
    if is_integer(exponent):
        return integer_power(base, int(exponent.p))
    if not _is_complex(base) and (base_sign := sign(primal(base))) <= 0:
        if base_sign < 0 and type(exponent) is fmpq:
            raise Undefined("a fractional power of a negative number")
        if base_sign < 0 or Dual in (type(base), type(exponent)):
            raise Unknown("a power of a number that is not positive")
        return ZERO if sign(exponent) > 0 else reciprocal(ZERO)
    if type(base) is fmpq and type(exponent) is fmpq and exponent.q < 100:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return integer_power(root, int(exponent.p))
    return exp(exponent * log(base))


def sqrt(x: Value) -> Value:
    return power(x, HALF)


def _gamma(x: Value) -> Value:
    if is_integer(_above(0, x, "Γ")) and x <= LARGEST_FACTORIAL:
        return fmpq(fmpz.fac_ui(int(x.p) - 1))
    return enclosed("gamma", x)


def polygamma(order: Value, x: Value) -> Value:
    if not 0 <= integer(order) <= 100:
        raise Unknown("ψ of this order")
    return smooth(lambda y: tidied(acb(_above(0, y, "ψ")).polygamma(order).real), partial(polygamma, order + 1))(x)


def binomial(n: Value, k: Value) -> Value:
    if is_integer(k) and (k < 0 or (is_integer(n) and k > n >= 0)):
        return ZERO
    if is_integer(k) and k <= LARGEST_FACTORIAL:
        return reduce(lambda product, j: product * (n - j) * fmpq(1, j + 1), range(int(k.p)), ONE)
    try:
        return gamma(n + 1) * reciprocal(gamma(k + 1) * gamma(n - k + 1))
    except Undefined:
        raise Unknown("a binomial coefficient outside its usual range") from None


def _linear(part: Unary) -> Unary:
    """A map that is linear over the reals."""

    def function(x: Value) -> Value:
        return Dual(function(x.value), function(x.slope), x.tag) if type(x) is Dual else part(primal(x))

    return function


def absolute(x: Value) -> Value:
    if _is_complex(x):
        return sqrt(real_part(x * conjugate(x)))
    return abs(x) if type(x) is not Dual else sign(x) * x


def floor(x: Value) -> Value:
    number = primal(x)
    if type(number) is fmpq:
        if type(x) is Dual and is_integer(number):
            raise Unknown("a derivative at a jump")
        return fmpq(number.floor())
    if type(number) is acb or not abs(number) < 1e60 or (type(x) is Dual and number.contains_integer()):
        raise Unknown("the floor of this number")
    if (whole := number.floor().unique_fmpz()) is None:
        raise Unknown("a number is too near an integer")
    return fmpq(whole)


def _delta(a: Value, b: Value) -> Value:
    if is_nonzero(a - b):
        return ZERO
    if is_zero(a - b):
        return ONE
    raise undecided(a - b)


def _larger(a: Value, b: Value) -> Value:
    return (a + b + absolute(a - b)) * HALF


def _root(x: Value, degree: Value) -> Value:
    """An odd root of a negative number is real."""
    if is_integer(degree) and degree.p % 2 and not _is_complex(x) and sign(primal(x)) < 0:
        return -_root(-x, degree)
    return power(x, reciprocal(degree))


def _of_integers(combine: Callable[[fmpz, fmpz], fmpz], *xs: Value) -> Value:
    if not all(map(is_integer, xs)):
        raise Unknown("a common divisor or multiple of numbers that are not whole")
    return fmpq(abs(reduce(combine, (x.p for x in xs))))


def _argument(x: Value) -> Value:
    """Books agree on it only above the real axis, and on the positive half of that."""
    if type(x) is Dual:
        raise Unknown("a derivative of an argument")
    angle = tidied(acb(ball(x)).arg())
    if not is_nonzero(x) or sign(angle) < 0:
        raise Unknown("the argument of this number depends on a convention")
    return angle


def _without_slope(x: Value) -> Value:
    raise Unknown("a derivative of ζ")


exp: Unary = _flint("exp", lambda x: exp(x))
log: Unary = smooth(lambda x: enclosed("log", x if type(x) is acb else _above(0, x, "log")), reciprocal)
sin: Unary = _flint("sin", lambda x: cos(x))
cos: Unary = _flint("cos", lambda x: -sin(x))
tan: Unary = _flint("tan", lambda x: 1 + tan(x) * tan(x))
cot: Unary = _flint("cot", lambda x: -1 - cot(x) * cot(x))
sinh: Unary = _flint("sinh", lambda x: cosh(x))
cosh: Unary = _flint("cosh", sinh)
tanh: Unary = _flint("tanh", lambda x: 1 - tanh(x) * tanh(x))
coth: Unary = _flint("coth", lambda x: 1 - coth(x) * coth(x))
gamma: Unary = smooth(_gamma, lambda x: gamma(x) * polygamma(ZERO, x))
erfc: Unary = _flint("erfc", lambda x: -2 * exp(-x * x) * arb.pi().rsqrt())
real_part = _linear(lambda x: tidied(x.real) if type(x) is acb else x)
conjugate = _linear(lambda x: x.conjugate() if type(x) is acb else x)

SCALAR_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": exp,
    "log": log,
    "log_base": lambda x, base: log(x) * reciprocal(log(base)),
    "sqrt": sqrt,
    "root": _root,
    "abs": absolute,
    "sign": lambda x: fmpq(sign(x)),
    "floor": floor,
    "ceiling": lambda x: -floor(-x),
    "mod": lambda x, modulus: x - modulus * floor(x * reciprocal(_above(0, modulus, "a remainder"))),
    "max": lambda *xs: reduce(_larger, xs),
    "min": lambda *xs: -reduce(_larger, [-x for x in xs]),
    "delta": _delta,
    "sin": sin,
    "cos": cos,
    "tan": tan,
    "cot": cot,
    "sec": lambda x: reciprocal(cos(x)),
    "csc": lambda x: reciprocal(sin(x)),
    "arcsin": _flint("asin", lambda x: reciprocal(sqrt(1 - x * x))),
    "arccos": _flint("acos", lambda x: -reciprocal(sqrt(1 - x * x))),
    "arctan": _flint("atan", lambda x: reciprocal(1 + x * x)),
    "sinh": sinh,
    "cosh": cosh,
    "tanh": tanh,
    "coth": coth,
    "sech": lambda x: reciprocal(cosh(x)),
    "csch": lambda x: reciprocal(sinh(x)),
    "arsinh": _flint("asinh", lambda x: reciprocal(sqrt(x * x + 1))),
    "arcosh": _flint("acosh", lambda x: reciprocal(sqrt(x * x - 1))),
    "artanh": _flint("atanh", lambda x: reciprocal(1 - x * x)),
    "gamma": gamma,
    "factorial": lambda x: gamma(x + 1),
    "binomial": binomial,
    "beta": lambda a, b: gamma(a) * gamma(b) * reciprocal(gamma(a + b)),
    "digamma": partial(polygamma, ZERO),
    "polygamma": polygamma,
    "zeta": smooth(lambda x: enclosed("zeta", _above(1, x, "ζ")), _without_slope),
    "erf": _flint("erf", lambda x: 2 * exp(-x * x) * arb.pi().rsqrt()),
    "erfc": erfc,
    "normal_cdf": lambda x: erfc(-x * arb(2).rsqrt()) * HALF,
    "gcd": partial(_of_integers, fmpz.gcd),
    "lcm": partial(_of_integers, fmpz.lcm),
    "arg": _argument,
    "re": real_part,
    "im": _linear(lambda x: tidied(x.imag) if type(x) is acb else ZERO),
    "conjugate": conjugate,
}
