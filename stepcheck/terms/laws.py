"""The named distributions: notation, parameters, support and density."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from .functions import exp, gamma, log
from .operators import Ends
from .tree import HALF, INFINITY, INTEGERS, NATURALS, NATURALS0, ONE, PI, REALS, Operand, Term, call, node, rel, sym


@dataclass(frozen=True)
class Law:
    r"""A distribution of one real variable. Each callable takes the parameters; `density` takes the point first.

    spellings   names as in `functions.Function`; the first is printed
    requires    the statements that its parameters satisfy
    support     a set
    density     the density or mass function on the support
    disputed    true if books disagree on what the parameters mean, so that no claim is refuted from them alone
    generating  E[exp(tX)], given t first
    converges   the statements about t under which that formula holds
    power       E[Xʳ], given r first, wherever the formula is defined; r is whole if X may be negative
    tail        P(X > x), given a point x of the support or of its edge first
    """

    spellings: tuple[str, ...]
    arity: int
    requires: Callable[..., tuple[Term, ...]]
    support: Callable[..., Term]
    density: Callable[..., Term]
    disputed: bool = False
    generating: Callable[..., Term] | None = None
    converges: Callable[..., tuple[Term, ...]] = lambda *_: ()
    power: Callable[..., Term] | None = None
    tail: Callable[..., Term] | None = None


def _positive(*parameters: Term) -> tuple[Term, ...]:
    return tuple(rel(">", parameter, 0) for parameter in parameters)


def _chance(p: Term) -> tuple[Term, ...]:
    return rel(">=", p, 0), rel("<=", p, 1)


def _interval(low: Operand, high: Operand, ends: Ends = "()") -> Term:
    return node("interval", low, high, data=ends)


def _normal(x: Term, mean: Term, variance: Term) -> Term:
    return exp(-((x - mean) ** 2) / (2 * variance)) / (2 * PI * variance) ** HALF


def _gamma(x: Term, shape: Term, rate: Term) -> Term:
    return rate**shape / gamma(shape) * x ** (shape - 1) * exp(-(rate * x))


def _gamma_power(r: Term, shape: Term, rate: Term) -> Term:
    return gamma(shape + r) / (gamma(shape) * rate**r)


def _normal_generating(t: Term, mean: Term, variance: Term) -> Term:
    return exp(mean * t + variance * t * t / 2)


def _normal_tail(x: Term, mean: Term, variance: Term) -> Term:
    return 1 - call("normal_cdf", (x - mean) / variance**HALF)


def _student_power(r: Term, k: Term) -> Term:
    return (1 + (-ONE) ** r) / 2 * k ** (r / 2) * gamma((r + 1) / 2) * gamma((k - r) / 2) / (PI**HALF * gamma(k / 2))


LAWS: dict[str, Law] = {
    "normal": Law(
        ("N", "Normal"),
        2,
        lambda mean, variance: _positive(variance),
        lambda *_: REALS,
        _normal,
        generating=_normal_generating,
        tail=_normal_tail,
    ),
    "lognormal": Law(
        ("LogNormal", "Lognormal", "LN"),
        2,
        lambda mean, variance: _positive(variance),
        lambda *_: _interval(0, INFINITY),
        lambda x, mean, variance: _normal(log(x), mean, variance) / x,
        power=_normal_generating,
        tail=lambda x, mean, variance: _normal_tail(log(x), mean, variance),
    ),
    "uniform": Law(
        ("Uniform", "Unif", "U"),
        2,
        lambda a, b: (rel("<", a, b),),
        lambda a, b: _interval(a, b, "[]"),
        lambda x, a, b: 1 / (b - a),
        generating=lambda t, a, b: (exp(t * b) - exp(t * a)) / (t * (b - a)),
        power=lambda r, a, b: (b ** (r + 1) - a ** (r + 1)) / ((r + 1) * (b - a)),
        tail=lambda x, a, b: (b - x) / (b - a),
    ),
    "exponential": Law(
        ("Exp", "Exponential", "Expo"),
        1,
        _positive,
        lambda _: _interval(0, INFINITY, "[)"),
        lambda x, rate: rate * exp(-(rate * x)),
        disputed=True,
        generating=lambda t, rate: rate / (rate - t),
        converges=lambda t, rate: (rel("<", t, rate),),
        power=lambda r, rate: _gamma_power(r, ONE, rate),
        tail=lambda x, rate: exp(-(rate * x)),
    ),
    "gamma": Law(
        ("Gam", "Gamma", "Ga"),
        2,
        _positive,
        lambda *_: _interval(0, INFINITY),
        _gamma,
        disputed=True,
        generating=lambda t, shape, rate: (rate / (rate - t)) ** shape,
        converges=lambda t, shape, rate: (rel("<", t, rate),),
        power=_gamma_power,
    ),
    "inverse_gamma": Law(
        ("InvGamma", "InvGam"),
        2,
        _positive,
        lambda *_: _interval(0, INFINITY),
        lambda x, shape, scale: _gamma(1 / x, shape, scale) / x**2,
        power=lambda r, shape, scale: _gamma_power(-r, shape, scale),
    ),
    "student": Law(
        ("t",),
        1,
        _positive,
        lambda _: REALS,
        lambda x, k: gamma((k + 1) / 2) / ((k * PI) ** HALF * gamma(k / 2)) * (1 + x**2 / k) ** (-(k + 1) / 2),
        power=_student_power,
    ),
    "chi_squared": Law(
        ("chi^2",),
        1,
        _positive,
        lambda _: _interval(0, INFINITY),
        lambda x, k: _gamma(x, k / 2, HALF),
        generating=lambda t, k: (1 - 2 * t) ** (-k / 2),
        converges=lambda t, k: (rel("<", t, HALF),),
        power=lambda r, k: _gamma_power(r, k / 2, HALF),
    ),
    "beta": Law(
        ("Beta", "Bet"),
        2,
        _positive,
        lambda *_: _interval(0, 1),
        lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / call("beta", a, b),
        power=lambda r, a, b: call("beta", a + r, b) / call("beta", a, b),
    ),
    "laplace": Law(
        ("Laplace",),
        2,
        lambda mean, scale: _positive(scale),
        lambda *_: REALS,
        lambda x, mean, scale: exp(-call("abs", x - mean) / scale) / (2 * scale),
        generating=lambda t, mean, scale: exp(mean * t) / (1 - scale**2 * t * t),
        converges=lambda t, mean, scale: (rel("<", scale * t, 1), rel(">", scale * t, -1)),
    ),
    "bernoulli": Law(
        ("Bernoulli", "Bern", "Ber"),
        1,
        _chance,
        lambda _: node("range", 0, 1),
        lambda x, p: p**x * (1 - p) ** (1 - x),
        generating=lambda t, p: 1 - p + p * exp(t),
    ),
    "binomial": Law(
        ("Bin", "Binomial", "Binom"),
        2,
        lambda n, p: (node("member", n, NATURALS), *_chance(p)),
        lambda n, p: node("range", 0, n),
        lambda x, n, p: call("binomial", n, x) * p**x * (1 - p) ** (n - x),
        generating=lambda t, n, p: (1 - p + p * exp(t)) ** n,
    ),
    "poisson": Law(
        ("Poisson", "Poiss", "Pois", "Poi"),
        1,
        _positive,
        lambda _: NATURALS0,
        lambda x, rate: rate**x * exp(-rate) / call("factorial", x),
        generating=lambda t, rate: exp(rate * (exp(t) - 1)),
    ),
    "geometric": Law(
        ("Geom", "Geometric", "Geo"),
        1,
        lambda p: (rel(">", p, 0), rel("<=", p, 1)),
        lambda _: NATURALS,
        lambda x, p: p * (1 - p) ** (x - 1),
        disputed=True,
        generating=lambda t, p: p * exp(t) / (1 - (1 - p) * exp(t)),
        converges=lambda t, p: (rel("<", (1 - p) * exp(t), 1),),
        tail=lambda x, p: (1 - p) ** x,
    ),
    "negative_binomial": Law(
        ("NegBin", "NB", "NegativeBinomial", "NBin"),
        2,
        lambda r, p: (*_positive(r, p), rel("<=", p, 1)),
        lambda *_: NATURALS0,
        lambda x, r, p: gamma(x + r) / (gamma(r) * call("factorial", x)) * p**r * (1 - p) ** x,
        disputed=True,
        generating=lambda t, r, p: (p / (1 - (1 - p) * exp(t))) ** r,
        converges=lambda t, r, p: (rel("<", (1 - p) * exp(t), 1),),
    ),
    "discrete_uniform": Law(
        ("DiscreteUniform", "DUnif"),
        2,
        lambda a, b: (node("member", a, INTEGERS), node("member", b, INTEGERS), rel("<=", a, b)),
        lambda a, b: node("range", a, b),
        lambda x, a, b: 1 / (b - a + 1),
    ),
}

#: Parts of the names of laws that lack some moments.
HEAVY_NAMES = ("cauchy", "lorentz", "levy", "lévy", "pareto", "lomax", "frechet", "fréchet", "zipf", "student", "heavy")
#: A law of which nothing else is known, so that nothing follows from it.
HEAVY_TAILED = sym(r"\text{heavy-tailed}")
_HEAVY = rf"(?i){'|'.join(HEAVY_NAMES)}|stable|zeta|inv.*(gam|chi|wish)|^(t|f|c|ig)$"


def is_heavy_tailed(law: Term) -> bool:
    """Whether its name is that of a law that lacks some moments. A bare letter, as in X ~ F, stands for any law."""
    name = str(law.data)
    return bool(re.search(_HEAVY, name)) and (law.op == "law" or len(name) > 2)
