"""Maximum likelihood for the chance of success in independent trials."""

import sympy as sp
from sympy import log

from stepcheck import Derivation, argmax, at, derivative, equation, expectation, variance

p = sp.Symbol("p")
i, n = sp.symbols("i n", integer=True, positive=True)
x, X = sp.IndexedBase("x"), sp.IndexedBase("X")


def total(term):
    return sp.Sum(term, (i, 1, n))


d = Derivation("Maximum likelihood for Bernoulli trials")
d.prose("""
    Each of $n$ independent trials succeeds with the same chance $p$. Write $x_i = 1$ for a success and $x_i = 0$ for a
    failure. We find the likeliest value of $p$.
""")
d.assume(0 < p < 1)

d.heading("The likelihood")
d.prose("One formula covers both outcomes: the factor below is $p$ for a success and $1 - p$ for a failure.")
chance = p ** x[i] * (1 - p) ** (1 - x[i])
L = d.define("L", sp.Product(chance, (i, 1, n)), "the likelihood")
ell = d.define(r"\ell", log(L), "the log-likelihood")
s = d.define("s", total(x[i]), "the number of successes")

expansion = d.chain(ell, label="log-likelihood")
expansion.equals(total(log(chance)), "the log of a product is a sum")
expansion.equals(total(x[i] * log(p) + (1 - x[i]) * log(1 - p)), "bring the exponents down", blank=True)
expansion.equals(s * log(p) + (n - s) * log(1 - p), "count successes and failures", blank=True)
d.chain(L).same_maximiser(ell, "the log is strictly increasing", over=p)

d.heading("The estimate")
d.assume(0 < s < n, reason="both outcomes occur", label="mixed")
d.prose(r"Without that, $\ell$ is monotone, and its supremum lies at $p = 0$ or $p = 1$.")
score = d.chain(derivative(ell, p), label="score")
score.equals(s / p - (n - s) / (1 - p), "differentiate [@log-likelihood]", blank=True)
score.equals((s - n * p) / (p * (1 - p)), "over one denominator")

p_hat = d.define(r"\hat{p}", s / n)
root = d.chain(equation(derivative(ell, p), 0), label="estimate")
root.iff(equation(n * p, s), "the numerator of [@score] vanishes")
root.iff(equation(p, p_hat), "divide by $n$", blank=True)

d.heading("It is the global maximum")
d.prose("The log-likelihood is strictly concave, so its one stationary point is its highest.")
curvature = d.chain(derivative(ell, p, p), label="concave")
curvature.equals(-s / p**2 - (n - s) / (1 - p) ** 2, "differentiate again", blank=True)
curvature.less_than(0, "by [@mixed]")
d.chain(argmax(ell, over=p), label="maximiser").equals(p_hat, "by [@estimate] and [@concave]")

d.heading("How good is the estimate?")
d.prose("Before the trials the outcomes are random variables $X_i$, and so is their share of successes.")
d.assume(r"X_i \text{ iid}", r"X_i \sim \mathrm{Bernoulli}(p)", reason="the model")
share = d.define(r"\bar{X}", 1 / n * total(X[i]))
d.chain(expectation(share), label="unbiased").equals(1 / n * total(expectation(X[i])), "linearity").equals(p, "no bias")
spread = d.chain(variance(share), label="variance")
spread.equals(1 / n**2 * total(variance(X[i])), "the trials are independent")
spread.equals(p * (1 - p) / n, "each has variance $p (1 - p)$", blank=True)
spread.equals(1 / n * (1 / 4 - (p - 1 / 2) ** 2), "complete the square")
spread.at_most(1 / (4 * n), "whatever $p$ is")

d.heading("A worked example")
example = d.example("Ten trials", {x: [1, 0, 1, 1, 0, 1, 1, 1, 0, 1]}, show=[s, p_hat])
example.plot(
    "The log-likelihood. The dot is the estimate.",
    x=p,
    y=ell,
    between=(0.2, 0.97),
    curves={"": ell},
    points=[(p_hat, at(ell, {p: p_hat}))],
)
