"""The mean squared error of an estimator, split into bias and variance."""

import sympy as sp

from stepcheck import Derivation, argmin, at, derivative, equation, expectation, variance

T, Y, Z, noise = sp.symbols("T Y Z varepsilon")
theta, c = sp.symbols("theta c")
sigma, tau = sp.symbols("sigma tau", positive=True)

d = Derivation("Bias and variance")
d.prose(r"""
    An estimator $T$ of a fixed number $\theta$ can miss in two ways: it can be off centre, and it can scatter. Its mean
    squared error is the sum of the two, and accepting a little of one can save much of the other.
""")

d.heading("The decomposition")
d.assume(r"T \text{ random}")
m = d.define("m", expectation(T), "the centre of the estimator")
b = d.define("b", m - theta, "its bias")
error = d.chain(expectation((T - theta) ** 2), label="decomposition")
error.equals(expectation(((T - m) + b) ** 2), "add and subtract $m$")
error.equals(expectation((T - m) ** 2) + 2 * b * expectation(T - m) + b**2, "expand; $b$ is not random", blank=True)
error.equals(variance(T) + b**2, "the middle term is zero", blank=True)

d.heading("Predicting a new observation")
d.prose(r"Now $T$ is to predict a fresh observation of $\theta$, whose noise it has not seen.")
d.assume(
    r"\varepsilon \text{ random}",
    r"\varepsilon \perp T",
    equation(expectation(noise), 0),
    equation(variance(noise), sigma**2),
    reason="the new noise",
)
d.define(Y, theta + noise)
miss = d.chain(expectation((Y - T) ** 2), label="prediction")
miss.equals(
    expectation(noise**2) - 2 * expectation(noise * (T - theta)) + expectation((T - theta) ** 2), "expand", blank=True
)
miss.equals(sigma**2 + expectation((T - theta) ** 2), "the noise is independent, with mean zero")
miss.equals(sigma**2 + variance(T) + b**2, "by [@decomposition]", blank=True)
miss.at_least(sigma**2, "no predictor removes the noise")

d.heading("A biased estimator can be better")
d.prose("Take an unbiased estimator $Z$, and shrink it by a factor $c$.")
d.assume(r"Z \text{ random}", equation(expectation(Z), theta), equation(variance(Z), tau**2))
squared_bias, scatter = (1 - c) ** 2 * theta**2, c**2 * tau**2
R = d.define("R", expectation((c * Z - theta) ** 2), "the mean squared error")
risk = d.chain(R, label="risk")
risk.equals(variance(c * Z) + (expectation(c * Z) - theta) ** 2, "as in [@decomposition]")
risk.equals(scatter + squared_bias, "take $c$ out", blank=True)

best = d.define(r"\hat{c}", theta**2 / (theta**2 + tau**2))
root = d.chain(equation(derivative(R, c), 0))
root.iff(equation(c * tau**2, (1 - c) * theta**2), "differentiate [@risk]")
root.iff(equation(c, best), "collect the terms in $c$", blank=True)
d.chain(argmin(scatter + squared_bias, over=c), label="best-factor").equals(best, "the parabola opens upwards")
gain = d.chain(at(R, {c: best}), label="gain")
gain.equals(best * tau**2, "insert it in [@risk]", blank=True)
gain.less_than(tau**2, "the error of $Z$ itself")
d.prose(r"Some shrinking always helps. How much depends on the unknown $\theta$, so in practice $c$ is estimated too.")

d.heading("A worked example")
example = d.example("Shrinking a noisy estimate", {theta: 3, tau: 2}, show=[best, best * tau**2])
example.plot(
    "The error is least where the estimator is biased.",
    x=c,
    y=R,
    between=(0, 1.2),
    curves={"mean squared error": scatter + squared_bias, "squared bias": squared_bias, "variance": scatter},
    points=[(best, best * tau**2)],
)
