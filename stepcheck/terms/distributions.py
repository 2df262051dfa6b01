"""The named distributions: notation, parameters, support and density."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from .functions import exp, gamma, log
from .operators import Ends
from .tree import HALF, INFINITY, INTEGERS, NATURALS, NATURALS0, PI, REALS, Operand, Term, call, node, rel, sym


@dataclass(frozen=True)
class Distribution:
    r"""A distribution of one real variable. Each callable takes the parameters; `density` takes the point first.

    spellings   names as in `functions.Function`; the first is printed
    parameters  their letters in LaTeX; not t, r or x
    requires    the statements that its parameters satisfy
    support     a set
    density     the density or mass function on the support
    convention  which one is meant, if books disagree on the parameters. No claim is then refuted from them alone

    Three formulas may be given, each in LaTeX and followed by its conditions. They join the table of `stepcheck.laws`.

    generating  E[exp(tX)]
    power       E[Xʳ], where r is whole if X may be negative
    tail        P(X > x)
    """

    spellings: tuple[str, ...]
    parameters: tuple[str, ...]
    requires: Callable[..., tuple[Term, ...]]
    support: Callable[..., Term]
    density: Callable[..., Term]
    convention: str = ""
    generating: tuple[str, ...] = ()
    power: tuple[str, ...] = ()
    tail: tuple[str, ...] = ()

    @property
    def arity(self) -> int:
        return len(self.parameters)

    @property
    def disputed(self) -> bool:
        return bool(self.convention)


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


DISTRIBUTIONS: dict[str, Distribution] = {
    "normal": Distribution(
        ("N", "Normal"),
        (r"\mu", "v"),
        lambda mean, variance: _positive(variance),
        lambda *_: REALS,
        _normal,
        generating=(r"e^{\mu t + v t^2/2}",),
        tail=(r"1 - \Phi((x - \mu)/\sqrt{v})",),
    ),
    "lognormal": Distribution(
        ("LogNormal", "Lognormal", "LN"),
        (r"\mu", "v"),
        lambda mean, variance: _positive(variance),
        lambda *_: _interval(0, INFINITY),
        lambda x, mean, variance: _normal(log(x), mean, variance) / x,
        power=(r"e^{\mu r + v r^2/2}",),
        tail=(r"1 - \Phi((\log x - \mu)/\sqrt{v})", "x > 0"),
    ),
    "uniform": Distribution(
        ("Uniform", "Unif", "U"),
        ("a", "b"),
        lambda a, b: (rel("<", a, b),),
        lambda a, b: _interval(a, b, "[]"),
        lambda x, a, b: 1 / (b - a),
        generating=(r"\frac{e^{t b} - e^{t a}}{t \cdot (b - a)}", r"t \ne 0"),
        power=(r"\frac{b^{r+1} - a^{r+1}}{(r + 1) (b - a)}", r"r + 1 \ne 0"),
        tail=(r"\frac{b - x}{b - a}", r"x \ge a", r"x \le b"),
    ),
    "exponential": Distribution(
        ("Exp", "Exponential", "Expo"),
        (r"\lambda",),
        _positive,
        lambda _: _interval(0, INFINITY, "[)"),
        lambda x, rate: rate * exp(-(rate * x)),
        convention="with a rate",
        generating=(r"\frac{\lambda}{\lambda - t}", r"t < \lambda"),
        power=(r"\frac{\Gamma(1 + r)}{\lambda^r}", "1 + r > 0"),
        tail=(r"e^{-\lambda x}", r"x \ge 0"),
    ),
    "gamma": Distribution(
        ("Gam", "Gamma", "Ga"),
        (r"\alpha", r"\lambda"),
        _positive,
        lambda *_: _interval(0, INFINITY),
        _gamma,
        convention="with a rate",
        generating=(r"\left(\frac{\lambda}{\lambda - t}\right)^\alpha", r"t < \lambda"),
        power=(r"\frac{\Gamma(\alpha + r)}{\Gamma(\alpha) \lambda^r}", r"\alpha + r > 0"),
    ),
    "inverse_gamma": Distribution(
        ("InvGamma", "InvGam"),
        (r"\alpha", r"\beta"),
        _positive,
        lambda *_: _interval(0, INFINITY),
        lambda x, shape, scale: _gamma(1 / x, shape, scale) / x**2,
        power=(r"\frac{\Gamma(\alpha - r)}{\Gamma(\alpha)} \beta^r", r"\alpha - r > 0"),
    ),
    "student": Distribution(
        ("t",),
        ("k",),
        _positive,
        lambda _: REALS,
        lambda x, k: gamma((k + 1) / 2) / ((k * PI) ** HALF * gamma(k / 2)) * (1 + x**2 / k) ** (-(k + 1) / 2),
        power=(
            r"\frac{1 + (-1)^r}{2} k^{r/2}"
            r" \frac{\Gamma((r + 1)/2) \Gamma((k - r)/2)}{\sqrt{\pi} \Gamma(k/2)}",
            "r + 1 > 0",
            "k - r > 0",
        ),
    ),
    "chi_squared": Distribution(
        ("chi^2",),
        ("k",),
        _positive,
        lambda _: _interval(0, INFINITY),
        lambda x, k: _gamma(x, k / 2, HALF),
        generating=("(1 - 2t)^{-k/2}", "t < 1/2"),
        power=(r"2^r \frac{\Gamma(k/2 + r)}{\Gamma(k/2)}", "k/2 + r > 0"),
    ),
    "beta": Distribution(
        ("Beta", "Bet"),
        ("a", "b"),
        _positive,
        lambda *_: _interval(0, 1),
        lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / call("beta", a, b),
        power=(r"\frac{\mathrm{B}(a + r, b)}{\mathrm{B}(a, b)}", "a + r > 0"),
    ),
    "laplace": Distribution(
        ("Laplace",),
        (r"\mu", "b"),
        lambda mean, scale: _positive(scale),
        lambda *_: REALS,
        lambda x, mean, scale: exp(-call("abs", x - mean) / scale) / (2 * scale),
        generating=(r"\frac{e^{\mu t}}{1 - b^2 t^2}", "b t < 1", "b t > -1"),
    ),
    "rayleigh": Distribution(
        ("Rayleigh",),
        (r"\sigma",),
        _positive,
        lambda _: _interval(0, INFINITY),
        lambda x, scale: x / scale**2 * exp(-(x**2) / (2 * scale**2)),
        power=(r"2^{r/2} \sigma^r \Gamma(1 + r/2)", "r + 2 > 0"),
        tail=(r"e^{-x^2/(2 \sigma^2)}", r"x \ge 0"),
    ),
    "bernoulli": Distribution(
        ("Bernoulli", "Bern", "Ber"),
        ("p",),
        _chance,
        lambda _: node("range", 0, 1),
        lambda x, p: p**x * (1 - p) ** (1 - x),
        generating=("1 - p + p e^t",),
    ),
    "binomial": Distribution(
        ("Bin", "Binomial", "Binom"),
        ("n", "p"),
        lambda n, p: (node("member", n, NATURALS), *_chance(p)),
        lambda n, p: node("range", 0, n),
        lambda x, n, p: call("binomial", n, x) * p**x * (1 - p) ** (n - x),
        generating=("(1 - p + p e^t)^n",),
    ),
    "poisson": Distribution(
        ("Poisson", "Poiss", "Pois", "Poi"),
        (r"\lambda",),
        _positive,
        lambda _: NATURALS0,
        lambda x, rate: rate**x * exp(-rate) / call("factorial", x),
        generating=(r"e^{\lambda \cdot (e^t - 1)}",),
    ),
    "geometric": Distribution(
        ("Geom", "Geometric", "Geo"),
        ("p",),
        lambda p: (rel(">", p, 0), rel("<=", p, 1)),
        lambda _: NATURALS,
        lambda x, p: p * (1 - p) ** (x - 1),
        convention="counted from 1",
        generating=(r"\frac{p e^t}{1 - (1 - p) e^t}", "(1 - p) e^t < 1"),
        tail=("(1 - p)^x", r"x \in \mathbb{Z}", r"x \ge 0"),
    ),
    "negative_binomial": Distribution(
        ("NegBin", "NB", "NegativeBinomial", "NBin"),
        (r"\alpha", "p"),
        lambda r, p: (*_positive(r, p), rel("<=", p, 1)),
        lambda *_: NATURALS0,
        lambda x, r, p: gamma(x + r) / (gamma(r) * call("factorial", x)) * p**r * (1 - p) ** x,
        convention="counting failures",
        generating=(r"\left(\frac{p}{1 - (1 - p) e^t}\right)^\alpha", "(1 - p) e^t < 1"),
    ),
    "discrete_uniform": Distribution(
        ("DiscreteUniform", "DUnif"),
        ("a", "b"),
        lambda a, b: (node("member", a, INTEGERS), node("member", b, INTEGERS), rel("<=", a, b)),
        lambda a, b: node("range", a, b),
        lambda x, a, b: 1 / (b - a + 1),
    ),
}

#: The template of an expectation, variance or covariance #1 that is taken under the distribution #2.
UNDER_LAW = r"{#1}_{#2}"
#: The name of the law of a series whose members are uncorrelated. It takes their mean, 0, and perhaps their variance.
WHITE_NOISE = "WN"
#: Parts of the names of laws that lack some moments.
HEAVY_NAMES = ("cauchy", "lorentz", "levy", "lévy", "pareto", "lomax", "frechet", "fréchet", "zipf", "student", "heavy")
#: A law of which nothing else is known, so that nothing follows from it.
HEAVY_TAILED = sym(r"\text{heavy-tailed}")
_HEAVY = rf"(?i){'|'.join(HEAVY_NAMES)}|stable|zeta|inv.*(gam|chi|wish)|^(t|f|c|ig)$"


def is_heavy_tailed(law: Term) -> bool:
    """Whether its name is that of a law that lacks some moments. A bare letter, as in X ~ F, stands for any law."""
    name = str(law.data)
    return bool(re.search(_HEAVY, name)) and (law.op == "law" or len(name) > 2)
