"""Maximum likelihood for a straight line with normal noise, and a review of a set of notes on it."""

import sympy as sp
from sympy import exp, log, pi, sqrt

from stepcheck import Derivation, at, derivative, equation, matrix, maximum

a, b = sp.symbols("a b")
sigma = sp.Symbol("sigma", positive=True)
i, j, N = sp.symbols("i j N", integer=True, positive=True)
x, y = sp.IndexedBase("x"), sp.IndexedBase("y")


def total(term, index=i):
    return sp.Sum(term, (index, 1, N))


d = Derivation("Linear regression by maximum likelihood")
d.prose(r"""
    We observe $N$ pairs $(x_i, y_i)$ and model them by $Y = aX + b + \varepsilon$, where the errors are independent and
    $\varepsilon \sim \mathcal{N}(0, \sigma^2)$. We find the slope $a$, the intercept $b$ and the noise variance
    $\sigma^2$ under which the data are most likely, and show that no other choice does better.

    The route is that of a set of published notes, called *the source* below. Each finding tests a claim from it or
    about it, and says what holds. One editorial remark comes first: the source writes
    $\varepsilon \approx \mathcal{N}(0, \sigma)$ and lists a parameter $\mu$. The relation meant is $\sim$, the variance
    is $\sigma^2$, and $\mu$ is never used, since $b$ would absorb a mean of the noise.
""")

d.heading("The likelihood")
d.prose("Given $x_i$, the response $y_i$ is normal about the line. Independence makes the likelihood a product.")
miss = a * x[i] + b - y[i]
density = 1 / (sigma * sqrt(2 * pi)) * exp(-1 / 2 * (miss / sigma) ** 2)
p = d.define("p_i", density, "the density of $y_i$")
L = d.define("L", sp.Product(p[i], (i, 1, N)), "the likelihood")
ell = d.define(r"\ell", log(L), "the log-likelihood")

squares = total(miss**2)
expanded = -N * log(sigma) - N / 2 * log(2 * pi) - 1 / (2 * sigma**2) * squares
varying = -N * log(sigma) - 1 / (2 * sigma**2) * squares
expansion = d.chain(ell, label="log-likelihood")
expansion.equals(total(log(p[i])), "the log of a product is a sum")
expansion.equals(total(log(density)), "insert the density")
expansion.equals(total(-log(sigma) - 1 / 2 * log(2 * pi) - miss**2 / (2 * sigma**2)), "split each log")
expansion.equals(expanded, "two terms are the same for every $i$")

d.prose("Neither taking the log nor dropping a constant moves the maximum, but both change the value.")
d.finding(
    "A product is not equal to its log",
    equation(sp.Product(p[i], (i, 1, N)), log(sp.Product(p[i], (i, 1, N)))),
    correction=d.chain(L).same_maximiser(ell, "the log is strictly increasing", over=(a, b, sigma)),
    remark=r"The two sides have the same maximiser in $(a, b, \sigma)$, which is all that the argument needs.",
)
d.finding(
    "A constant is dropped under an equals sign",
    equation(expanded, varying),
    correction=d.chain(ell).up_to_constant(varying, "drop the term without a parameter", over=(a, b, sigma)),
    remark=r"The two sides are equal up to the constant $\frac{N}{2} \log(2 \pi)$.",
)

d.heading("The normal equations")
d.prose("At a maximum the partial derivatives in $a$ and $b$ vanish. They involve four sums of the data.")
Sx = d.define("S_x", total(x[i]))
Sy = d.define("S_y", total(y[i]))
Sxx = d.define("S_{xx}", total(x[i] ** 2))
Sxy = d.define("S_{xy}", total(x[i] * y[i]))

d.heading("The intercept", level=3)
in_b = d.chain(derivative(ell, b), label="derivative-in-b")
in_b.equals(derivative(-1 / (2 * sigma**2) * squares, b), "only the last term of [@log-likelihood] has $b$")
in_b.equals(-1 / (2 * sigma**2) * total(derivative(miss**2, b)), "differentiate term by term")
in_b.equals(-1 / (2 * sigma**2) * total(2 * miss), "the chain rule")

for_b = equation(a * Sx + N * b, Sy)
zero_in_b = d.chain(equation(derivative(ell, b), 0), label="equation-for-b")
zero_in_b.iff(equation(total(miss), 0), r"multiply [@derivative-in-b] by $-\sigma^2$")
zero_in_b.iff(for_b, "split the sum")
d.prose(r"""
    The source prints this sum without brackets, as $\sum a x_i + b - y_i$. It covers all three terms, which is where
    $N b$ comes from (an editorial remark).
""")

d.heading("The slope", level=3)
in_a = d.chain(derivative(ell, a), label="derivative-in-a")
in_a.equals(derivative(-1 / (2 * sigma**2) * squares, a), "only the last term of [@log-likelihood] has $a$")
in_a.equals(-1 / (2 * sigma**2) * total(derivative(miss**2, a)), "differentiate term by term")
in_a.equals(-1 / (2 * sigma**2) * total(2 * x[i] * miss), "the chain rule")

for_a = equation(a * Sxx + b * Sx, Sxy)
zero_in_a = d.chain(equation(derivative(ell, a), 0), label="equation-for-a")
zero_in_a.iff(equation(total(x[i] * miss), 0), r"multiply [@derivative-in-a] by $-\sigma^2$")
zero_in_a.iff(equation(total(a * x[i] ** 2 + b * x[i] - x[i] * y[i]), 0), "multiply out")
zero_in_a.iff(for_a, "split the sum")

d.finding(
    "Factors vanish from the chains that begin with zero, and that is no mistake",
    [
        sp.Implies(equation(0, derivative(L, b)), equation(0, total(miss))),
        sp.Implies(equation(0, derivative(L, a)), equation(0, total(x[i] * miss))),
    ],
    verdict="proved",
    correction=[
        equation(derivative(L, b), -L / sigma**2 * total(miss)),
        equation(derivative(L, a), -L / sigma**2 * total(x[i] * miss)),
    ],
    remark=r"""
        For $b$ and again for $a$, the source starts from $0 = \partial L$, passes to $\ell$, and drops $-\frac{1}{2}$,
        $1 / \sigma^2$ and $2$, all under equals signs. Every row is zero, so nothing is false. As expressions the rows
        differ by a non-zero factor, which is why [@equation-for-b] and [@equation-for-a] join equivalent equations.
    """,
)

d.heading("Solving the system")
d.prose("We keep the source's order, with the equation for $b$ above the equation for $a$.")
M = d.define("M", matrix([[Sx, N], [Sxx, Sx]]), "the matrix of the system")
xbar = d.define(r"\bar{x}", Sx / N)
ybar = d.define(r"\bar{y}", Sy / N)
var = d.define("v_x", 1 / N * total((x[i] - xbar) ** 2), "the variance of the $x_i$")
d.chain(var, label="variance-from-sums").equals(Sxx / N - xbar**2, "expand the square", blank=True)
d.assume(var > 0, reason="the $x_i$ are not all equal", label="spread")

unknowns, sums = matrix([a, b]), matrix([Sy, Sxy])
adjugate, determinant, textbook = matrix([[Sx, -N], [-Sxx, Sx]]), Sx**2 - N * Sxx, N * Sxx - Sx**2
system = d.chain([for_b, for_a], label="system")
system.iff(equation(M * unknowns, sums), "in matrix form")
system.iff(equation(unknowns, M**-1 * sums), "$M$ is invertible by [@determinant]")
system.iff(equation(unknowns, 1 / determinant * adjugate * sums), "adjugate over determinant")

d.prose("Multiplying out gives the estimates.")
a_hat = d.define(r"\hat{a}", (N * Sxy - Sx * Sy) / (N * Sxx - Sx**2), label="slope")
b_hat = d.define(r"\hat{b}", (Sxx * Sy - Sx * Sxy) / (N * Sxx - Sx**2), label="intercept")
stationary = [equation(derivative(ell, b), 0), equation(derivative(ell, a), 0)]
d.chain(stationary, label="solution").iff([equation(a, a_hat), equation(b, b_hat)], "by [@system]")

d.prose("The slope is a covariance over a variance, and the line passes through the centre of the data.")
d.chain(a_hat, label="centred-slope").equals(
    total((x[i] - xbar) * (y[i] - ybar)) / total((x[i] - xbar) ** 2), "divide above and below by $N$", blank=True
)
d.chain(b_hat, label="centred-intercept").equals(ybar - a_hat * xbar, "divide [@equation-for-b] by $N$", blank=True)

d.heading("The sign of the determinant")
d.prose("""
    Textbooks divide by $N S_{xx} - S_x^2$, and the source divides by its negative. That looks like a slip of sign. It
    is not one, and changing that sign alone makes the result wrong.
""")

d.heading("The determinant is negative", level=3)
sign = d.chain(sp.Determinant(M), label="determinant")
sign.equals(determinant, r"a $2 \times 2$ determinant")
sign.equals(-(N**2) * var, "by [@variance-from-sums]", blank=True)
sign.less_than(0, "by [@spread]")
d.prose("The textbook puts the equation for $a$ first, and exchanging two rows changes the sign.")
d.chain(sp.Determinant(matrix([[Sxx, Sx], [Sx, N]]))).equals(textbook).equals(-sp.Determinant(M))

d.heading("The source's adjugate goes with that determinant", level=3)
identity = matrix([[1, 0], [0, 1]])
inverse = d.chain(1 / determinant * adjugate * M, label="inverse")
inverse.equals(1 / determinant * matrix([[determinant, 0], [0, determinant]]), "multiply the matrices")
inverse.equals(identity, "so this is the inverse")

d.heading("The correction changes both signs together", level=3)
d.prose("For the usual positive denominator, negate the determinant and the adjugate.")
usual = d.chain(1 / determinant * adjugate * sums, label="sign-correction")
usual.equals(1 / textbook * matrix([[-Sx, N], [Sxx, -Sx]]) * sums, "both signs change")
usual.equals(1 / textbook * matrix([N * Sxy - Sx * Sy, Sxx * Sy - Sx * Sxy]), "multiply out")
usual.equals(matrix([a_hat, b_hat]), "the familiar [@slope] and [@intercept]")

d.heading("Changing the determinant's sign alone is wrong", level=3)
d.finding(
    "The textbook's determinant does not go with the source's adjugate",
    equation(1 / textbook * adjugate * M, identity),
    correction=equation(1 / textbook * adjugate * M, matrix([[-1, 0], [0, -1]])),
    remark="This line is not in the source: it is what a hasty correction would make of it. The product is $-I$.",
)
d.prose("That version returns the negative of each estimate.")
d.chain(1 / textbook * adjugate * sums, label="wrong-sign").equals(matrix([-a_hat, -b_hat]))
d.example("Three points", {x: [1, 2, 3], y: [2, 4, 7]}, show=[Sx, Sxx, Sy, Sxy, a_hat, b_hat])
d.prose("With these sums, the source's formula gives the fit, and the changed one gives its negative.")
product = matrix([[6, -3], [-14, 6]]) * matrix([13, 31])
d.chain(1 / (6**2 - 3 * 14) * product).equals(matrix([5 / 2, -2 / 3]), "the source's sign")
d.chain(1 / (3 * 14 - 6**2) * product).equals(matrix([-5 / 2, 2 / 3]), "the sign changed alone")

d.heading("The real slip in that line is an index", level=3)
d.finding(
    "The determinant has $x_I$ for $x_i$",
    equation(sp.Determinant(M), total(x[i]) ** 2 - N * total(x[sp.Symbol("I")] ** 2)),
    correction=equation(sp.Determinant(M), total(x[i]) ** 2 - N * total(x[i] ** 2)),
    remark="The sum does not run over the capital $I$, so as printed it adds one fixed square $N$ times.",
)

d.heading("The inverse needs two different inputs", level=3)
d.finding(
    "The inverse is taken without a condition",
    equation(M**-1, 1 / determinant * adjugate),
    verdict="conditional",
    condition=var > 0,
    correction=equation(sp.Determinant(M), -1 / 2 * total(total((x[i] - x[j]) ** 2, j))),
    remark="""
        The determinant is zero exactly when all the $x_i$ are equal, and then the data say nothing about the slope. The
        source does not exclude that case; we do so in [@spread].
    """,
)

d.heading("The noise variance")
d.prose(r"""
    The source stops at $\hat{a}$ and $\hat{b}$. Neither depends on $\sigma$, so we can insert them and then solve for
    $\sigma^2$.
""")
residual = a_hat * x[i] + b_hat - y[i]
RSS = d.define(r"\mathrm{RSS}", total(residual**2), "the residual sum of squares")
d.assume(RSS > 0, reason="the points are not all on one line", label="noisy")
variance_hat = d.define(r"\hat{\sigma}^2", RSS / N, label="variance")

in_variance = d.chain(derivative(ell, sigma**2), label="derivative-in-variance")
in_variance.equals(
    -N / (2 * sigma**2) + 1 / (2 * sigma**4) * squares, r"as $\log \sigma = \frac{1}{2} \log \sigma^2$", blank=True
)
zero_in_variance = d.chain(
    equation(at(derivative(ell, sigma**2), {a: a_hat, b: b_hat}), 0), label="equation-for-variance"
)
zero_in_variance.iff(equation(RSS / (2 * sigma**4), N / (2 * sigma**2)), "insert the estimates")
zero_in_variance.iff(equation(sigma**2, variance_hat), r"multiply by $2 \sigma^4 / N$", blank=True)

d.heading("The maximum is global")
d.prose("""
    A stationary point need not be a maximum, so we compare it with every other point. By the normal equations the
    residuals are orthogonal to every line. Hence no line has a smaller sum of squares.
""")
shift = (a - a_hat) * x[i] + (b - b_hat)
d.chain(total(residual * shift), label="orthogonal").equals(0, "by [@equation-for-b] and [@equation-for-a]")
least = d.chain(squares, label="least-squares")
least.equals(RSS + 2 * total(residual * shift) + total(shift**2), "add and subtract the fitted line")
least.equals(RSS + total(shift**2), "by [@orthogonal]", blank=True)
least.at_least(RSS, "squares are never negative")

d.prose(r"What is left depends on $\sigma$ only through the ratio $t$, and $\log t \le t - 1$.")
t = d.define("t", variance_hat / sigma**2)
ell_hat = d.define(r"\hat{\ell}", -N / 2 * (log(2 * pi * variance_hat) + 1))
bound = d.chain(ell, label="bound")
bound.at_most(-N * log(sigma) - N / 2 * log(2 * pi) - RSS / (2 * sigma**2), "by [@least-squares]", using=least)
bound.equals(ell_hat - N / 2 * (t - 1 - log(t)), "collect the logs", blank=True)
bound.at_most(ell_hat, r"$\log t \le t - 1$")

estimate = {a: a_hat, b: b_hat, sigma**2: variance_hat}
reached = d.chain(at(ell, estimate), label="reached").equals(ell_hat, "here $t = 1$, and the bound is reached")
d.chain(maximum(ell, over=(a, b, sigma**2)), label="maximum").equals(
    ell_hat, "by [@bound] and [@reached]", using=[bound, reached]
)
d.finding(
    r"A stationary point is taken for the maximum, and $\sigma$ is left out",
    ell <= at(ell, estimate),
    verdict="conditional",
    condition=RSS > 0,
    correction=sp.Implies(RSS > 0, ell <= at(ell, estimate)),
    using=least,
    remark=r"""
        With $\hat{\sigma}^2 = \mathrm{RSS} / N$ the stationary point is the global maximum, but only under [@noisy]. If
        the points lie on one line, $\ell$ grows without bound as $\sigma$ shrinks, and there is no maximum.
    """,
)

d.heading("A worked example")
data = {x: [0.5, 1.5, 2, 3.5, 5, 6, 7.5, 8], y: [1.9, 1.8, 3.2, 3.7, 5.8, 5.6, 7.7, 7.6]}
example = d.example("Eight points", data, show=[a_hat * x[i] + b_hat, a_hat, b_hat, RSS, variance_hat, ell_hat])
X, Y = sp.symbols("x y")
example.plot(
    r"The data and the fitted line $\hat{a} x + \hat{b}$.",
    x=X,
    y=Y,
    between=(0, 9),
    curves={"fitted line": a_hat * X + b_hat},
    points=[(x[i], y[i])],
)
