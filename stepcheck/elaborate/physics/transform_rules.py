"""The rules of the Laplace and Fourier transforms. What no rule reaches is left as the integral that defines it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import factorial

from ...terms import (
    HALF,
    IMAGINARY,
    INFINITY,
    ONE,
    PI,
    TRUE,
    ZERO,
    Term,
    add,
    call,
    conjuncts,
    mul,
    node,
    rel,
    replace,
    substitute,
)
from ...terms.templates import CONVOLUTION, pattern
from ..problem import Refusal
from .expansion import Factors, apart, line, number_in, products, root_of
from .impulses import delta, is_delta, sift

_MOST_WORK = 2_000


def step(argument: Term) -> Term:
    return call("indicator", rel(">", argument, 0))


def _exp(exponent: Term) -> Term:
    return call("exp", exponent)


def _without(factors: Factors, one: Term) -> Factors:
    at = factors.index(one)
    return factors[:at] + factors[at + 1 :]


def _is_imaginary(term: Term) -> bool:
    """Whether it is plainly i times a formula without i."""
    if term.is_a("neg", "div"):
        return _is_imaginary(term.args[0]) and not any(IMAGINARY in arg.walk() for arg in term.args[1:])
    if term.op == "mul":
        holders = [arg for arg in term.args if IMAGINARY in arg.walk()]
        return len(holders) == 1 and _is_imaginary(holders[0])
    return all(map(_is_imaginary, term.args)) if term.op == "add" else term is IMAGINARY


class Rules(ABC):
    """The transform with the kernel `scale` · exp(−`rate` · s t). `name` gives that of an unknown function."""

    rate: Term
    scale: Term
    start: Term

    def __init__(self, name: Callable[[Term, Term], Term]) -> None:
        self.name = name
        self.abscissas: dict[Term, None] = {}
        """What must be positive for it to converge."""
        self._work = 0

    def integral(self, t: Term, body: Term, s: Term) -> Term:
        return self.scale * node("integral", t, body * _exp(-self.rate * s * t), self.start, INFINITY)

    def of(self, body: Term, t: Term, s: Term) -> Term:
        parts = (apart(factors, t) for factors in products(body, t))
        return add(*(weight * self._product(varying, t, s) for weight, varying in parts))

    def _product(self, factors: Factors, t: Term, s: Term) -> Term:
        self._work += 1
        if self._work > _MOST_WORK:
            raise Refusal("the transform has too many terms")
        if any(map(is_delta, factors)):
            return self._impulse(factors, t, s)
        if (value := self._known(factors, t, s)) is not None:
            return value
        if not mul(*factors).has(("apply", "transform")):
            return self.integral(t, mul(*factors), s)
        if (value := self._shifted(factors, t, s)) is not None:
            return value
        if t in factors:  # t f(t) goes to −F′(s)
            dummy = Term("sym", (), f"s_{{{self._work}}}'")
            known = dict(self.abscissas)
            slope = node("diff", self._product(_without(factors, t), t, dummy), dummy, data="partial")
            self.abscissas = known | {substitute(one, {dummy: s}): None for one in self.abscissas}
            return -substitute(slope, {dummy: s}) / self.rate
        if len(factors) == 1 and (value := self._single(factors[0], t, s)) is not None:
            return value
        raise Refusal("there is no rule for the transform of this product")

    def _shifted(self, factors: Factors, t: Term, s: Term) -> Term | None:
        """exp(at) f(t) goes to F(s − a), and a sine or cosine is two exponentials."""
        for factor in factors:
            if factor.function in ("exp", "sin", "cos") and (straight := line(factor.args[0], t)):
                (a, b), rest = straight, _without(factors, factor)
                if factor.function == "exp":
                    return _exp(b) * self._product(rest, t, s - a / self.rate) if self._may_shift(a) else None
                if not self._may_shift(IMAGINARY * a):
                    return None
                up, down = (
                    _exp(i * b) * self._product(rest, t, s - i * a / self.rate) for i in (IMAGINARY, -IMAGINARY)
                )
                return (up + down) / 2 if factor.function == "cos" else (up - down) / (2 * IMAGINARY)
        return None

    def _single(self, factor: Term, t: Term, s: Term) -> Term | None:
        """An inverse transform, a convolution, a derivative, or an unknown function of at + b."""
        args = factor.args
        if factor.op == "transform":
            is_inverse = factor.template.startswith("inverse ") and args[2] is t and t not in args[1].free
            is_own = ("laplace" in factor.template) == (self.start is ZERO)
            return substitute(args[1], {args[0]: s}) if is_inverse and is_own else None
        if pattern(factor) == CONVOLUTION:
            return self.of(args[0], t, s) * self.of(args[1], t, s) / self.scale
        if factor.op == "integral":
            return self._convolution(factor, t, s)
        if factor.op == "diff" and args[1] is t:
            return self._of_derivative(args[0], t, s)
        if factor.op != "apply" or any(t in arg.free for arg in args[:-1]) or any(factor.signature.orders[:-1]):
            return None
        if args[-1] is not t:
            straight = line(args[-1], t)
            return straight and self._rescaled(factor.with_args((*args[:-1], t)), *straight, t, s)
        if orders := factor.signature.orders:
            lower = (*orders[:-1], orders[-1] - 1)
            return self._of_derivative(Term("apply", args, factor.signature._replace(orders=lower * any(lower))), t, s)
        return self.name(factor, s)

    def _convolution(self, integral: Term, t: Term, s: Term) -> Term | None:
        """∫ f(τ) g(t − τ) dτ goes to the product of the transforms."""
        tau, body, low, high = integral.args
        if (low, high) != ((ZERO, t) if self.start is ZERO else (-INFINITY, INFINITY)) or tau is t:
            return None
        lag = Term("sym", (), "#lag")
        parts = []
        for factors in products(replace(body, {t - tau: lag, -tau + t: lag}), tau):
            later, first = apart(factors, tau)
            if t in later.free or not {t, lag}.isdisjoint(mul(*first).free):
                return None
            pair = substitute(mul(*first), {tau: t}), substitute(later, {lag: t})
            parts.append(self.of(pair[0], t, s) * self.of(pair[1], t, s) / self.scale)
        return add(*parts)

    @abstractmethod
    def _known(self, factors: Factors, t: Term, s: Term) -> Term | None:
        """The transform of a product that is in this transform's own table."""

    @abstractmethod
    def _impulse(self, factors: Factors, t: Term, s: Term) -> Term: ...

    @abstractmethod
    def _may_shift(self, rate: Term) -> bool: ...

    @abstractmethod
    def _of_derivative(self, function: Term, t: Term, s: Term) -> Term | None: ...

    @abstractmethod
    def _rescaled(self, function: Term, a: Term, b: Term, t: Term, s: Term) -> Term | None:
        """The transform of f(at + b), given f(t)."""

    def _sifted(self, factors: Factors, t: Term, s: Term) -> tuple[Term, Term]:
        if found := sift((*factors, self.scale, _exp(-self.rate * s * t)), t):
            return found
        raise Refusal("there is no rule for the transform of this product with a delta")


def _not_negative(value: Term, bound: Term) -> Term:
    """The value, made undefined unless the bound is at least 0, so that a proof must show or assume that."""
    return value + 0 * call("sqrt", bound)


class Laplace(Rules):
    rate, scale, start = ONE, ONE, ZERO

    def _known(self, factors: Factors, t: Term, s: Term) -> Term | None:
        for factor in factors:
            if factor.op == "cases":
                return self.of(mul(_by_steps(factor), *_without(factors, factor)), t, s)
        if any(factor.function == "indicator" for factor in factors):
            return self._delayed(factors, t, s)
        if factors and (factors[-1].op == "integral" or pattern(factors[-1]) == CONVOLUTION) and len(factors) == 1:
            return self._single(factors[0], t, s)
        if mul(*factors).has(("apply", "transform")):
            return None
        return self._elementary(factors, t, s, ZERO)

    def _elementary(self, factors: Factors, t: Term, decay: Term, frequency: Term) -> Term | None:
        """∫ tᵖ exp(−σt + iωt) is Γ(p + 1)/(σ − iω)ᵖ⁺¹ for σ > 0. The divisor is kept real."""
        for factor in factors:
            if factor.function in ("exp", "sin", "cos") and (straight := line(factor.args[0], t)):
                (a, b), rest = straight, _without(factors, factor)
                if factor.function == "exp":
                    real, imaginary = (call("re", a), call("im", a)) if IMAGINARY in a.walk() else (a, ZERO)
                    inner = self._elementary(
                        rest, t, decay - real, frequency if imaginary is ZERO else frequency + imaginary
                    )
                    return inner and _exp(b) * inner
                up, down = (self._elementary(rest, t, decay, frequency + sign * a) for sign in (1, -1))
                if IMAGINARY in a.walk() or not (up and down):
                    return None
                up, down = _exp(IMAGINARY * b) * up, _exp(-IMAGINARY * b) * down
                return (up + down) / 2 if factor.function == "cos" else (up - down) / (2 * IMAGINARY)
        n = len(factors)
        if set(factors) <= {t}:
            self.abscissas[decay] = None
            inverse = 1 / decay if frequency is ZERO else (decay + IMAGINARY * frequency) / (decay**2 + frequency**2)
            return factorial(n) * inverse ** (n + 1)
        powers = [_power_of(factor, t) for factor in factors]
        self.abscissas[decay] = None
        if frequency is not ZERO or None in powers:
            return None
        p = add(*filter(None, powers))
        return call("gamma", p + 1) / decay ** (p + 1)

    def _delayed(self, factors: Factors, t: Term, s: Term) -> Term | None:
        """u(t − c) g(t) goes to exp(−cs) times the transform of g(t + c), for c ≥ 0."""
        factor = next(factor for factor in factors if factor.function == "indicator")
        rest, (condition, *others) = mul(*_without(factors, factor)), conjuncts(factor.args[0])
        rest = mul(rest, *(call("indicator", other) for other in others))
        if condition.op != "rel":
            return None
        left, right = condition.args
        if not (straight := line(left if right is ZERO else left - right, t)):
            return None
        slope, c = number_in(straight[0]), root_of(*straight)
        if not slope:
            return None
        if condition.relation in ("=", "!="):
            return ZERO if condition.relation == "=" else self.of(rest, t, s)
        known = number_in(c)
        if known is not None and known <= 0:
            later = self.of(rest, t, s)
        else:
            later = _not_negative(_exp(-c * s) * self.of(substitute(rest, {t: t + c}), t, s), c)
        return later if (slope > 0) == (condition.relation[0] == ">") else self.of(rest, t, s) - later

    def _impulse(self, factors: Factors, t: Term, s: Term) -> Term:
        """The range starts just before 0, so that δ(t) goes to 1."""
        point, value = self._sifted(factors, t, s)
        return ZERO if (number_in(point) or 0) < 0 else _not_negative(value, point)

    def _may_shift(self, rate: Term) -> bool:
        return True

    def _of_derivative(self, function: Term, t: Term, s: Term) -> Term | None:
        """f′ goes to sF(s) − f(0), if f does not jump."""
        if function.has(("cases",)) or any(is_delta(part) or part.function == "indicator" for part in function.walk()):
            return None
        return s * self.of(function, t, s) - substitute(function, {t: ZERO})

    def _rescaled(self, function: Term, a: Term, b: Term, t: Term, s: Term) -> Term | None:
        """f(at) goes to F(s/a)/a for a > 0. A shift that a delay has undone is none."""
        if not _cancels(b):
            return None
        return self.of(function, t, s) if number_in(a) == 1 else self.of(function, t, s / a) / a + 0 * call("log", a)


def _cancels(term: Term) -> bool:
    """Whether a sum of multiples of symbols is zero as it stands."""
    for symbol in term.free:
        straight = line(term, symbol)
        return straight is not None and number_in(straight[0]) == 0 and _cancels(straight[1])
    if PI in term.walk():
        return _cancels(replace(term, {PI: Term("sym", (), "#pi")}))
    return number_in(term) == 0


def _power_of(factor: Term, t: Term) -> Term | None:
    if factor.op == "div" and factor.args[0] is ONE:
        inner = _power_of(factor.args[1], t)
        return inner and -inner
    if factor.op == "pow" and factor.args[0] is t and t not in factor.args[1].free:
        return factor.args[1]
    return ONE if factor is t else HALF if factor is call("sqrt", t) else None


def _by_steps(cases: Term) -> Term:
    """The sum of each value times the indicator of its case. Where no case holds, it is taken to be 0."""
    parts, earlier = [], [ONE]
    for value, condition in zip(cases.args[::2], cases.args[1::2], strict=True):
        holds = ONE if condition is TRUE else call("indicator", condition)
        parts += [mul(*earlier, holds, value)] * (value is not ZERO)
        earlier.append(1 - holds)
    return add(*parts)


class Fourier(Rules):
    start = -INFINITY

    def __init__(self, name: Callable[[Term, Term], Term], convention: str) -> None:
        super().__init__(name)
        self.speed = 2 * PI if "cycles" in convention else ONE
        self.rate = (-IMAGINARY if "positive" in convention else IMAGINARY) * self.speed
        self.scale = (
            1 / call("sqrt", 2 * PI) if "unitary" in convention else 1 / (2 * PI) if "mean" in convention else ONE
        )

    def inverse_integral(self, s: Term, body: Term, t: Term) -> Term:
        integral = node("integral", s, body * _exp(self.rate * s * t), -INFINITY, INFINITY)
        return self.speed / (2 * PI * self.scale) * integral

    def _known(self, factors: Factors, t: Term, s: Term) -> Term | None:
        """A constant goes to a delta, and so does each pure wave."""
        if not factors:
            return 2 * PI * self.scale / self.speed * delta(s)
        is_wave = (
            one.function in ("sin", "cos") or (one.function == "exp" and _is_imaginary(one.args[0])) for one in factors
        )
        return self._shifted(factors, t, s) if all(is_wave) else None

    def _impulse(self, factors: Factors, t: Term, s: Term) -> Term:
        return self._sifted(factors, t, s)[1]

    def _may_shift(self, rate: Term) -> bool:
        return _is_imaginary(rate)

    def _of_derivative(self, function: Term, t: Term, s: Term) -> Term | None:
        return self.rate * s * self.of(function, t, s)

    def _rescaled(self, function: Term, a: Term, b: Term, t: Term, s: Term) -> Term | None:
        return _exp(self.rate * s * b / a) * self.of(function, t, s / a) / call("abs", a)
