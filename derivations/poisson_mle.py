"""Maximum likelihood for the rate of Poisson counts."""

import sympy as sp
from sympy import exp, factorial, log

from stepcheck import Derivation, argmax, at, derivative, equation, expectation, variance

rate = sp.Symbol("lambda", positive=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x, X = sp.IndexedBase("x", integer=True, nonnegative=True), sp.IndexedBase("X")


def total(term):
    return sp.Sum(term, (i, 1, n))


d = Derivation("Maximum likelihood for Poisson counts")
d.prose(r"""
    We count events in $n$ periods of equal length. The counts $x_i$ are independent and Poisson, with one rate
    $\lambda$. We find the likeliest rate.
""")

d.heading("The likelihood")
chance = rate ** x[i] * exp(-rate) / factorial(x[i])
L = d.define("L", sp.Product(chance, (i, 1, n)), "the likelihood")
ell = d.define(r"\ell", log(L), "the log-likelihood")
xbar = d.define(r"\bar{x}", 1 / n * total(x[i]), "the mean count")

expansion = d.chain(ell, label="log-likelihood")
expansion.equals(total(log(chance)), "the log of a product is a sum")
expansion.equals(total(x[i] * log(rate) - rate - log(factorial(x[i]))), "split each log", blank=True)
expansion.equals(n * xbar * log(rate) - n * rate - total(log(factorial(x[i]))), "split the sum", blank=True)
expansion.up_to_constant(n * (xbar * log(rate) - rate), r"the last sum has no $\lambda$", over=rate)
d.prose("So the data matter only through their mean.")

d.heading("The estimate")
d.assume(xbar > 0, reason="some event was seen")
d.prose(r"If every count is zero, then $\ell = -n \lambda$, which has no maximum at a positive rate.")
d.chain(derivative(ell, rate), label="score").equals(n * xbar / rate - n, "differentiate [@log-likelihood]", blank=True)
d.chain(equation(derivative(ell, rate), 0), label="estimate").iff(equation(rate, xbar), "solve [@score]", blank=True)

d.heading("It is the global maximum")
t = d.define("t", rate / xbar)
gap = d.chain(at(ell, {rate: xbar}) - ell, label="gap")
gap.equals(n * (xbar * log(xbar) - xbar) - n * (xbar * log(rate) - rate), "the constant cancels", blank=True)
gap.equals(n * xbar * (t - 1 - log(t)), "collect the logs", blank=True)
gap.at_least(0, r"$\log t \le t - 1$")
d.chain(argmax(ell, over=rate), label="maximiser").equals(xbar, "[@gap] is zero only at $t = 1$")

d.heading("How good is the estimate?")
d.assume(r"X_i \text{ iid}", r"X_i \sim \mathrm{Poisson}(\lambda)", reason="the counts, before they are seen")
mean = d.define(r"\bar{X}", 1 / n * total(X[i]))
d.chain(expectation(mean), label="unbiased").equals(1 / n * total(expectation(X[i])), "linearity").equals(
    rate, "no bias"
)
spread = d.chain(variance(mean), label="variance")
spread.equals(1 / n**2 * total(variance(X[i])), "the counts are independent")
spread.equals(rate / n, r"each has variance $\lambda$", blank=True)

d.heading("A worked example")
example = d.example("Calls in eight hours", {x: [2, 4, 3, 0, 5, 3, 1, 4]}, show=[xbar])
example.plot(
    "The log-likelihood. The dot is the estimate.",
    x=rate,
    y=ell,
    between=(1, 6),
    curves={"": ell},
    points=[(xbar, at(ell, {rate: xbar}))],
)
