"""The posterior of a normal mean under a normal prior, when the variance is known."""

import sympy as sp
from sympy import exp, oo, pi, sqrt

from stepcheck import Derivation, equation

mu, mu_0 = sp.symbols("mu mu_0")
sigma, tau_0 = sp.symbols("sigma tau_0", positive=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x = sp.IndexedBase("x")


def total(term):
    return sp.Sum(term, (i, 1, n))


def normal(value, mean, variance):
    return 1 / sqrt(2 * pi * variance) * exp(-((value - mean) ** 2) / (2 * variance))


d = Derivation("The conjugate posterior of a normal mean")
d.prose(r"""
    Given $\mu$, the observations $x_i$ are independent and $\mathcal{N}(\mu, \sigma^2)$, with $\sigma$ known. Before
    seeing them we believe that $\mu \sim \mathcal{N}(\mu_0, \tau_0^2)$. We show that the posterior is normal too, and
    find its mean and variance.
""")
prior = d.define(r"p(\mu)", normal(mu, mu_0, tau_0**2), "the prior")
L = d.define(r"L(\mu)", sp.Product(normal(x[i], mu, sigma**2), (i, 1, n)), "the likelihood")

d.heading("The data enter through their mean")
xbar = d.define(r"\bar{x}", 1 / n * total(x[i]))
d.chain(total((x[i] - mu) ** 2), label="squares").equals(
    total((x[i] - xbar) ** 2) + n * (mu - xbar) ** 2, "the cross term is zero", blank=True
)
d.prose(r"From here on, factors without $\mu$ are dropped. Normalising will restore them.")
likelihood = d.chain(L(mu), label="likelihood")
likelihood.proportional_to(exp(-1 / (2 * sigma**2) * total((x[i] - mu) ** 2)), "the exponents add", over=mu)
likelihood.proportional_to(exp(-n * (mu - xbar) ** 2 / (2 * sigma**2)), "by [@squares]", over=mu, blank=True)

d.heading("Completing the square")
precision = 1 / tau_0**2 + n / sigma**2
v = d.define("v", 1 / precision, label="variance")
m = d.define("m", v * (mu_0 / tau_0**2 + n * xbar / sigma**2), label="mean")
exponent = (mu - mu_0) ** 2 / tau_0**2 + n * (mu - xbar) ** 2 / sigma**2
square = d.chain(exponent, label="square")
square.up_to_constant(
    precision * mu**2 - 2 * (mu_0 / tau_0**2 + n * xbar / sigma**2) * mu,
    r"collect the powers of $\mu$",
    over=mu,
    blank=True,
)
square.equals((mu**2 - 2 * m * mu) / v, "by [@variance] and [@mean]")
square.up_to_constant((mu - m) ** 2 / v, "complete the square", over=mu, blank=True)

d.heading("The posterior")
d.prose("By Bayes' rule the posterior is the density that is proportional to prior times likelihood.")
posterior = d.chain(prior(mu) * L(mu), label="posterior")
posterior.proportional_to(exp(-1 / 2 * exponent), "by [@likelihood]", over=mu, blank=True)
posterior.proportional_to(exp(-((mu - m) ** 2) / (2 * v)), "by [@square]", over=mu)
q = d.define(r"q(\mu)", normal(mu, m, v), "supply the constant")
d.chain(prior(mu) * L(mu)).proportional_to(q(mu), "by [@posterior]", over=mu, blank=False)
d.chain(sp.Integral(q(mu), (mu, -oo, oo)), label="normalised").equals(1, r"so the posterior is $\mathcal{N}(m, v)$")

d.heading("Reading the result")
d.prose("Precisions, the reciprocals of variances, add. So the posterior is always narrower than the prior.")
d.claim(equation(1 / v, precision), label="precision")
d.chain(v).less_than(tau_0**2)
d.prose("The posterior mean is a weighted average, in which the data's weight grows with $n$.")
w = d.define("w", n * tau_0**2 / (n * tau_0**2 + sigma**2))
d.chain(m, label="weighted").equals(w * xbar + (1 - w) * mu_0, "insert [@variance] in [@mean]", blank=True)

d.heading("A worked example")
data = {x: [2.9, 1.6, 3.4, 2.1], sigma: 1.5, mu_0: 0, tau_0: 1}
d.example("Four observations against a standard normal prior", data, show=[xbar, w, m, v]).plot(
    "The posterior lies between the prior and the data, and is narrower than either.",
    x=mu,
    y=q(mu),
    between=(-3, 5),
    curves={"posterior": q(mu), "prior": prior(mu), "likelihood, scaled": normal(mu, xbar, sigma**2 / n)},
)
