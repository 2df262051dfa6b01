"""The EM algorithm for a mixture of normal distributions."""

import sympy as sp
from sympy import exp, log, pi, sqrt

from stepcheck import Derivation, derivative, equation

i, j, k, n, K = sp.symbols("i j k n K", integer=True, positive=True)
multiplier = sp.Symbol("lambda", positive=True)
x, mu = sp.IndexedBase("x"), sp.IndexedBase("mu")
w, v, r, f = (sp.IndexedBase(name, positive=True) for name in "wvrf")


def over_data(term):
    return sp.Sum(term, (i, 1, n))


def over_components(term):
    return sp.Sum(term, (j, 1, K))


d = Derivation("EM for a mixture of normal distributions")
d.prose(r"""
    Each observation $x_i$ comes from one of $K$ normal distributions, and we do not see which. Component $j$ has the
    weight $w_j$, the mean $\mu_j$ and the variance $v_j$. The log-likelihood has a sum inside its logarithm, so its
    maximum has no closed form. EM climbs it by turns: it finds a lower bound that touches it, and maximises the bound.
""")
d.prose(r"""
    Write $f_{ij}$ for $w_j$ times the density of component $j$ at $x_i$. Until the M-step, all that matters is that it
    is positive.
""")
p = d.define("p_i", over_components(f[i, j]), "the density of the mixture at $x_i$")
d.define(r"\ell", over_data(log(p[i])), "the log-likelihood")

d.heading("A lower bound")
d.prose(r"Share each observation out among the components in any way, with the shares $r_{ij}$.")
d.assume(equation(over_components(r[i, j]), 1), label="shares")
bound = d.chain(log(p[i]), label="bound")
bound.equals(log(over_components(r[i, j] * (f[i, j] / r[i, j]))), "multiply and divide by $r_{ij}$")
bound.at_least(over_components(r[i, j] * log(f[i, j] / r[i, j])), "Jensen's inequality, with [@shares]", blank=True)

d.heading("The E-step")
d.prose("By Bayes' rule, the probability that component $j$ has produced $x_i$ is its *responsibility*.")
gamma = d.define(r"\gamma_{ij}", f[i, j] / p[i], label="responsibility")
d.chain(over_components(gamma[i, j])).equals(1, "so the responsibilities can serve as the shares")
tight = d.chain(over_components(gamma[i, j] * log(f[i, j] / gamma[i, j])), label="tight")
tight.equals(over_components(gamma[i, j] * log(p[i])), "by [@responsibility]", blank=True)
tight.equals(log(p[i]), "so with these shares the bound [@bound] is an equality")

d.heading("The M-step")
d.prose("Now hold the shares fixed. Summed over the data, the part of the bound that has the parameters is $Q$.")
weighted = w[j] / sqrt(2 * pi * v[j]) * exp(-((x[i] - mu[j]) ** 2) / (2 * v[j]))
Q = d.define("Q", over_data(over_components(r[i, j] * log(weighted))), "with $f_{ij}$ written out")
d.chain(log(weighted), label="logarithm").equals(
    log(w[j]) - 1 / 2 * log(2 * pi * v[j]) - (x[i] - mu[j]) ** 2 / (2 * v[j]), "the logarithm of a product"
)
d.assume(k <= K)
N = d.define("N_j", over_data(r[i, j]), "the effective number of observations in component $j$")

d.prose("**The means.** Only the terms of component $k$ have $\\mu_k$.")
d.chain(derivative(Q, mu[k]), label="mean-slope").equals(
    over_data(r[i, k] * (x[i] - mu[k]) / v[k]), "from [@logarithm]", blank=True
)
mean = d.chain(equation(derivative(Q, mu[k]), 0), label="mean")
mean.iff(equation(over_data(r[i, k] * x[i]), N[k] * mu[k]), "by [@mean-slope]")
mean.iff(equation(mu[k], 1 / N[k] * over_data(r[i, k] * x[i])), "a weighted mean", blank=True)

d.prose("**The variances.**")
d.chain(derivative(Q, v[k]), label="variance-slope").equals(
    over_data(r[i, k] * ((x[i] - mu[k]) ** 2 / (2 * v[k] ** 2) - 1 / (2 * v[k]))), "from [@logarithm]", blank=True
)
d.chain(equation(derivative(Q, v[k]), 0), label="variance").iff(
    equation(v[k], 1 / N[k] * over_data(r[i, k] * (x[i] - mu[k]) ** 2)), "by [@variance-slope]", blank=True
)

d.prose(r"**The weights.** They must add up to 1, which takes a Lagrange multiplier $\lambda$.")
lagrangian = Q + multiplier * (1 - over_components(w[j]))
weight = d.chain(equation(derivative(lagrangian, w[k]), 0), label="weight")
weight.iff(equation(N[k] / w[k], multiplier), "from [@logarithm]")
weight.iff(equation(w[k], N[k] / multiplier))
total = d.chain(equation(over_components(N[j] / multiplier), 1), label="multiplier")
total.iff(equation(multiplier, over_data(over_components(r[i, j]))), "exchange the sums")
total.iff(equation(multiplier, n), "by [@shares]")
d.prose(r"""
    So $w_k = N_k / n$. The bound starts level with $\ell$ by [@tight], the M-step raises it, and $\ell$ lies above it
    by [@bound]. So no round of EM lowers the likelihood.
""")
