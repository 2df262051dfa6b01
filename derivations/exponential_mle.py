"""Maximum likelihood for the rate of exponential waiting times."""

import sympy as sp
from sympy import exp, log, oo

from stepcheck import Derivation, argmax, at, derivative, equation

rate, t = sp.symbols("lambda t", positive=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x = sp.IndexedBase("x", positive=True)


def total(term):
    return sp.Sum(term, (i, 1, n))


d = Derivation("Maximum likelihood for exponential waiting times")
d.prose(r"""
    The waiting times $x_i$ are independent and exponential, with one rate $\lambda$. We find the likeliest rate.
""")

d.heading("The distribution")
f = d.define("f(t)", rate * exp(-rate * t), "the density, for $t > 0$")
d.chain(sp.Integral(f(t), (t, 0, oo))).equals(1, "it is a density")
mean = d.chain(sp.Integral(t * f(t), (t, 0, oo)), label="mean")
mean.equals(sp.Integral(exp(-rate * t), (t, 0, oo)), "by parts")
mean.equals(1 / rate, "the mean wait", blank=True)

d.heading("The likelihood")
L = d.define("L", sp.Product(f(x[i]), (i, 1, n)), "the likelihood")
ell = d.define(r"\ell", log(L), "the log-likelihood")
xbar = d.define(r"\bar{x}", 1 / n * total(x[i]))
expansion = d.chain(ell, label="log-likelihood")
expansion.equals(total(log(f(x[i]))), "the log of a product is a sum")
expansion.equals(total(log(rate) - rate * x[i]), "insert the density", blank=True)
expansion.equals(n * log(rate) - n * rate * xbar, "split the sum", blank=True)

d.heading("The estimate")
d.chain(derivative(ell, rate), label="score").equals(n / rate - n * xbar, "differentiate [@log-likelihood]", blank=True)
rate_hat = d.define(r"\hat{\lambda}", 1 / xbar)
root = d.chain(equation(derivative(ell, rate), 0), label="estimate")
root.iff(equation(1 / rate, xbar), "the model's mean [@mean] matches the data's")
root.iff(equation(rate, rate_hat), "take reciprocals", blank=True)

d.heading("It is the global maximum")
d.prose("The log-likelihood is strictly concave, so its one stationary point is its highest.")
d.chain(derivative(ell, rate, rate), label="concave").equals(
    -n / rate**2, "differentiate [@score]", blank=True
).less_than(0)
d.chain(argmax(ell, over=rate), label="maximiser").equals(rate_hat, "by [@estimate] and [@concave]")
highest = at(ell, {rate: rate_hat})
d.chain(highest, label="maximum").equals(-n * (log(xbar) + 1), "its height", blank=True)

d.heading("A worked example")
example = d.example("Six waits, in minutes", {x: [0.8, 3.1, 1.4, 0.3, 4.6, 1.8]}, show=[xbar, rate_hat])
example.plot(
    "The log-likelihood. The dot is the estimate.",
    x=rate,
    y=ell,
    between=(0.1, 1.5),
    curves={"": ell},
    points=[(rate_hat, highest)],
)
