"""Why the sample variance divides by n - 1."""

import sympy as sp

from stepcheck import Derivation, equation, expectation, variance

mu = sp.Symbol("mu")
sigma = sp.Symbol("sigma", positive=True)
i, n = sp.symbols("i n", integer=True, positive=True)
X = sp.IndexedBase("X")


def total(term):
    return sp.Sum(term, (i, 1, n))


d = Derivation("Why the sample variance divides by $n - 1$")
d.prose("""
    A sample lies closer to its own mean than to the true mean, so its mean squared deviation is too small on average.
    We find by how much. Nothing is assumed of the distribution but that it has a variance.
""")
d.assume(r"X_i \text{ iid}", equation(expectation(X[i]), mu), equation(variance(X[i]), sigma**2), reason="the sample")
d.assume(n >= 2)

d.heading("The sample mean")
mean = d.define(r"\bar{X}", 1 / n * total(X[i]))
d.chain(expectation(mean), label="mean").equals(1 / n * total(expectation(X[i])), "linearity").equals(mu)
error = d.chain(expectation((mean - mu) ** 2), label="error")
error.equals(variance(mean), "by [@mean]")
error.equals(1 / n**2 * total(variance(X[i])), "the variances of independent terms add", blank=True)
error.equals(sigma**2 / n, r"each has variance $\sigma^2$", blank=True)

d.heading("Deviations from the sample mean")
d.prose("This part is algebra, and holds for any numbers.")
Q = d.define("Q", total((X[i] - mean) ** 2))
squares = d.chain(Q, label="squares")
squares.equals(total(((X[i] - mu) - (mean - mu)) ** 2), r"add and subtract $\mu$")
squares.equals(
    total((X[i] - mu) ** 2) - 2 * (mean - mu) * total(X[i] - mu) + n * (mean - mu) ** 2, "expand", blank=True
)
squares.equals(total((X[i] - mu) ** 2) - n * (mean - mu) ** 2, r"the middle sum is $n (\bar{X} - \mu)$", blank=True)

d.heading("Taking expectations")
expected = d.chain(expectation(Q), label="expected-squares")
expected.equals(total(expectation((X[i] - mu) ** 2)) - n * expectation((mean - mu) ** 2), "by [@squares]")
expected.equals(n * sigma**2 - sigma**2, "by [@error]", blank=True)
expected.equals((n - 1) * sigma**2)

d.prose("Estimating the mean costs exactly one observation's worth of variance. Dividing by $n$ ignores that.")
biased = d.chain(expectation(Q / n), label="biased")
biased.equals(sigma**2 - sigma**2 / n, "by [@expected-squares]", blank=True)
biased.less_than(sigma**2, "too small on average")

d.prose("Dividing by $n - 1$ makes up for it.")
unbiased = d.define("S^2", Q / (n - 1), "the sample variance")
d.chain(expectation(unbiased), label="unbiased").equals(expectation(Q) / (n - 1)).equals(sigma**2, "no bias")

d.heading("A worked example")
d.example("Five measurements", {X: [4, 7, 5, 9, 5]}, show=[X[i] - mean, mean, Q, Q / n, Q / (n - 1)])
