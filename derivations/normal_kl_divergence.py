"""The Kullback-Leibler divergence between two normal distributions."""

import sympy as sp
from sympy import exp, log, oo, pi, sqrt

from stepcheck import Derivation, at

x, mu_1, mu_2 = sp.symbols("x mu_1 mu_2")
sigma_1, sigma_2 = sp.symbols("sigma_1 sigma_2", positive=True)


def integral(body):
    return sp.Integral(body, (x, -oo, oo))


def normal(mean, deviation):
    return 1 / (deviation * sqrt(2 * pi)) * exp(-((x - mean) ** 2) / (2 * deviation**2))


d = Derivation("The Kullback–Leibler divergence of two normals")
d.prose(r"""
    The divergence of $q$ from $p$ is the mean of $\log(p / q)$ when the data come from $p$: how much log-likelihood is
    lost, on average, by using the wrong model. For two normal densities it has a closed form.
""")
p = d.define("p(x)", normal(mu_1, sigma_1), "the true density")
q = d.define("q(x)", normal(mu_2, sigma_2), "the model")
D = d.define("D", integral(p(x) * log(p(x) / q(x))), "the divergence")

d.heading("The log-ratio is a quadratic")
scale = log(sigma_2 / sigma_1)
d.chain(log(p(x) / q(x)), label="log-ratio").equals(
    scale - (x - mu_1) ** 2 / (2 * sigma_1**2) + (x - mu_2) ** 2 / (2 * sigma_2**2),
    r"the factors $\sqrt{2 \pi}$ cancel",
    blank=True,
)

d.heading("So only moments are needed")
d.chain(integral(p(x)), label="mass").equals(1, "$p$ is a density")
d.chain(integral((x - mu_1) * p(x)), label="first-moment").equals(0, r"its mean is $\mu_1$")
own, other = integral((x - mu_1) ** 2 * p(x)), integral((x - mu_2) ** 2 * p(x))
d.chain(own, label="second-moment").equals(sigma_1**2, "its variance")
about_other = d.chain(other, label="other-moment")
about_other.equals(integral(((x - mu_1) + (mu_1 - mu_2)) ** 2 * p(x)), r"add and subtract $\mu_1$")
about_other.equals(sigma_1**2 + (mu_1 - mu_2) ** 2, "by [@mass], [@first-moment] and [@second-moment]", blank=True)

d.heading("The divergence")
closed_form = scale + (sigma_1**2 + (mu_1 - mu_2) ** 2) / (2 * sigma_2**2) - 1 / 2
divergence = d.chain(D, label="divergence")
divergence.equals(scale - 1 / (2 * sigma_1**2) * own + 1 / (2 * sigma_2**2) * other, "integrate [@log-ratio]")
divergence.equals(closed_form, "insert the moments", blank=True)

d.heading("It is never negative")
t = d.define("t", sigma_1**2 / sigma_2**2)
sign = d.chain(D, label="non-negative")
sign.equals((t - 1 - log(t)) / 2 + (mu_1 - mu_2) ** 2 / (2 * sigma_2**2), "regroup [@divergence]", blank=True)
sign.at_least(0, r"$\log t \le t - 1$")
d.prose("The first term charges for the wrong spread and the second for the wrong centre. Both vanish only if $q = p$.")

d.heading("It is not symmetric")
d.prose(
    "Exchanging $p$ and $q$ inverts $t$. A model that is too narrow costs more than one too wide by the same factor."
)
centred = {mu_1: 0, mu_2: 0, sigma_1: 1}
narrow, wide = at(closed_form, {sigma_2: 1 / 2}), at(closed_form, {sigma_2: 2})
d.example("Models of a standard normal", centred, show=[narrow, wide]).plot(
    "The divergence against the model's standard deviation, when the means agree.",
    x=sigma_2,
    y=D,
    between=(0.4, 3),
    curves={"": closed_form},
    points=[(1 / 2, narrow), (2, wide)],
)
