"""The maximised likelihood of an additive noise model, and a review of a worked solution of it."""

import sympy as sp
from sympy import exp, log, oo, pi, sqrt

from stepcheck import Derivation, at, derivative, equation, expectation, matrix, maximum

X, noise = sp.symbols("X N_Y")
mu_X, mu_N, mu_0 = sp.symbols("mu_X mu_N mu_0")
sigma_X, sigma_N = sp.symbols("sigma_X sigma_N", positive=True)
k, n = sp.symbols("k n", integer=True, positive=True)
f, g = sp.Function("f"), sp.Function("g")
x, y, z = sp.symbols("x y z")
xs, ys = sp.IndexedBase("x"), sp.IndexedBase("y")


def total(term):
    return sp.Sum(term, (k, 1, n))


def normal(value, mean, deviation):
    return 1 / (deviation * sqrt(2 * pi)) * exp(-((value - mean) ** 2) / (2 * deviation**2))


def log_normal(value, mean, deviation):
    return -1 / 2 * log(2 * pi * deviation**2) - (value - mean) ** 2 / (2 * deviation**2)


def peak(variance):
    return -n / 2 * (log(2 * pi * variance) + 1)


d = Derivation("The maximised likelihood of an additive noise model")
d.prose(r"""
    A cause $X$ produces an effect $Y$ through a known function $f$ and independent noise. We show that the largest
    log-likelihood of $n$ independent pairs depends only on the variances of the inputs and of the residuals. That gives
    a score for each causal direction. The route is that of a published exercise and its solution, called *the source*
    below; each finding tests a claim from it or about it, in our notation, and says what holds.
""")
d.assume(r"X \sim \mathcal{N}(\mu_X, \sigma_X^2)", reason="the cause")
d.assume(r"N_Y \sim \mathcal{N}(\mu_N, \sigma_N^2)", r"X \perp N_Y", reason="the noise")
Y = d.define("Y", f(X) + noise)

d.heading("The conditional mean")
given = equation(X, x)
kernel = d.cite(
    "Given $X = x$, the law of $f(X)$ is the point mass at $f(x)$ (a regular conditional distribution)",
    equation(expectation(f(X), given), f(x)),
    label="kernel",
)
mean = d.chain(expectation(Y, given), label="conditional-mean")
mean.equals(expectation(f(X), given) + expectation(noise, given), "linearity")
mean.equals(f(x) + expectation(noise, given), "by [@kernel]", using=kernel)
mean.equals(f(x) + expectation(noise), "the noise is independent of $X$", blank=True)
mean.equals(f(x) + mu_N, "its mean")
d.finding(
    "The function is the conditional mean only if the noise has mean zero",
    equation(f(x), expectation(Y, given)),
    correction=r"f(x) = \mathbb{E}[Y \mid X = x] \iff \mu_N = 0",
    remark=r"""
        The exercise asks for this line, and the solution notes the gap. Nothing is lost by it: adding $\mu_N$ to $f$
        and centring the noise leaves the joint law as it was.
    """,
)

d.heading("The conditional law")
d.prose(r"""
    The pair $(X, N_Y)$ has independent normal components. The map from $(x, y)$ to $(x, y - f(x))$ takes $(X, Y)$ to
    that pair, is one to one, and keeps areas.
""")
jacobian = r"""\begin{pmatrix}
    \frac{\partial x}{\partial x} & \frac{\partial x}{\partial y} \\
    \frac{\partial}{\partial x} (y - f(x)) & \frac{\partial}{\partial y} (y - f(x))
\end{pmatrix}"""
area = d.chain(rf"\det {jacobian}", label="jacobian")
area.equals(sp.Determinant(matrix([[1, 0], [-derivative(f(x), x), 1]])), "the Jacobian matrix")
area.equals(1, "it is triangular")
d.cite(
    "The change-of-variables theorem: the density of $(X, Y)$ is that of $(X, N_Y)$ at the image point, times the "
    "absolute Jacobian determinant",
    label="change-of-variables",
)
p_X = d.define("p_X(x)", normal(x, mu_X, sigma_X), "the density of $X$")
p_N = d.define("p_N(z)", normal(z, mu_N, sigma_N), "the density of $N_Y$")
p = d.define("p(x, y)", p_X(x) * p_N(y - f(x)), "by [@jacobian] and [@change-of-variables]", label="joint")
d.chain(sp.Integral(p(x, y), (y, -oo, oo)), label="marginal").equals(p_X(x), "a shifted density integrates to 1")
d.finding(
    "The law of $Y$ given $X$ is left as a gap",
    equation(p(x, y) / p_X(x), normal(y, f(x) + mu_N, sigma_N)),
    verdict="proved",
    correction=equation(p(x, y) / sp.Integral(p(x, y), (y, -oo, oo)), p_N(y - f(x))),
    remark=r"""
        The source states that $Y$ given $X = x$ is $\mathcal{N}(f(x) + \mu_N, \sigma_N^2)$, without a proof. It is
        right: divide [@joint] by [@marginal].
    """,
)

d.heading("The log-likelihood splits")
r = d.define("r_k", ys[k] - f(xs[k]), "the residuals")
ell = d.define(r"\ell", total(log(p(xs[k], ys[k]))), "the log-likelihood")
ell_X = d.define(r"\ell_X", total(log_normal(xs[k], mu_X, sigma_X)), "the block of the inputs")
ell_N = d.define(r"\ell_N", total(log_normal(r[k], mu_N, sigma_N)), "the block of the residuals")
split = d.chain(ell, label="split")
split.equals(total(log(p_X(xs[k]))) + total(log(p_N(r[k]))), "the log of the product [@joint]", blank=True)
split.equals(ell_X + ell_N, "insert the densities")
d.prose("The blocks have the same form and share no parameter, so it is enough to maximise one.")

d.heading("First-order conditions")
xbar = d.define(r"\bar{x}", 1 / n * total(xs[k]))
v_x = d.define("v_x", 1 / n * total((xs[k] - xbar) ** 2), "the sample variance of the inputs")
squares = total((xs[k] - mu_X) ** 2)
centred = d.chain(squares, label="centred")
centred.equals(
    total((xs[k] - xbar) ** 2) + 2 * (xbar - mu_X) * total(xs[k] - xbar) + n * (xbar - mu_X) ** 2,
    r"add and subtract $\bar{x}$",
)
centred.equals(n * v_x + n * (xbar - mu_X) ** 2, "the deviations add up to zero", blank=True)

in_mean = d.chain(derivative(ell_X, mu_X), label="derivative-in-mean")
in_mean.equals(total((xs[k] - mu_X) / sigma_X**2), "the chain rule", blank=True)
in_mean.equals(n * (xbar - mu_X) / sigma_X**2, "split the sum")
in_variance = d.chain(derivative(ell_X, sigma_X**2), label="derivative-in-variance")
in_variance.equals(-n / (2 * sigma_X**2) + 1 / (2 * sigma_X**4) * squares, r"the variable is $\sigma_X^2$", blank=True)

conditions = d.chain([equation(derivative(ell_X, each), 0) for each in (mu_X, sigma_X**2)], label="estimates")
conditions.iff([equation(mu_X, xbar), equation(n * sigma_X**2, squares)], "clear the denominators")
conditions.iff([equation(mu_X, xbar), equation(sigma_X**2, v_x)], "by [@centred]", blank=True)

without_log = derivative(-1 / (2 * sigma_X**2) * squares, sigma_X**2)
d.finding(
    "Without the log term the derivative in the variance is strictly positive",
    without_log > 0,
    verdict="conditional",
    condition=squares > 0,
    correction=[equation(without_log, 1 / (2 * sigma_X**4) * squares), sp.Implies(squares > 0, without_log > 0)],
    remark=r"""
        This needs some $x_k \ne \mu_X$. The source's point stands: the log term depends on $\sigma_X$, and without it
        there would be no estimate of the variance.
    """,
)

d.prose(r"""
    The conditions have no solution if the data are constant. Then $v_x = 0$, and at $\mu_X = \bar{x}$ the likelihood is
    unbounded.
""")
d.chain(at(ell_X, {mu_X: xbar}), label="profile").equals(
    -n / 2 * log(2 * pi * sigma_X**2) - n * v_x / (2 * sigma_X**2), "by [@centred]"
)
d.chain(sp.Limit(-n / 2 * log(2 * pi * sigma_X**2), sigma_X, 0), label="unbounded").equals(
    oo, "what is left if $v_x = 0$"
)
d.assume(v_x > 0, reason="the inputs are not all equal", label="spread")

d.heading("The Hessian at the estimate")
estimate = {mu_X: xbar, sigma_X**2: v_x}
d.chain(derivative(ell_X, mu_X, mu_X)).equals(-n / sigma_X**2, "from [@derivative-in-mean]")
d.chain(derivative(ell_X, mu_X, sigma_X**2)).equals(-n * (xbar - mu_X) / sigma_X**4, "from [@derivative-in-mean]")
d.chain(derivative(ell_X, sigma_X**2, sigma_X**2)).equals(
    n / (2 * sigma_X**4) - 1 / sigma_X**6 * squares, "from [@derivative-in-variance]", blank=True
)
second = matrix([[derivative(ell_X, one, other) for other in estimate] for one in estimate])
H = d.define("H", at(second, estimate), "the Hessian")
d.chain(H, label="hessian").equals(matrix([[-n / v_x, 0], [0, -n / (2 * v_x**2)]]), "by [@centred]", blank=True)

first_minor = at(derivative(ell_X, mu_X, mu_X), estimate)
d.chain(first_minor, label="first-minor").equals(-n / v_x, "the first leading minor").less_than(0, "by [@spread]")
d.chain(sp.Determinant(H), label="second-minor").equals(n**2 / (2 * v_x**3), "the second").greater_than(0)
signs = [first_minor < 0, sp.Determinant(H) > 0]
d.finding(
    "The Hessian's minors have the signs $-$ and $+$",
    signs,
    verdict="conditional",
    condition=v_x > 0,
    correction=[sp.Implies(v_x > 0, sign) for sign in signs],
    remark="This holds at the estimate, and only under [@spread]. It shows a local maximum, and no more.",
)

d.heading("The value at the estimate")
ell_X_hat = d.define(r"\hat{\ell}_X", at(ell_X, estimate))
quadratic = total((xs[k] - xbar) ** 2 / (2 * v_x))
collapse = d.chain(quadratic, label="half-n")
collapse.equals(n * v_x / (2 * v_x), "the definition of $v_x$")
collapse.equals(n / 2)
d.finding(
    "The quadratic term is $n / 2$",
    equation(quadratic, n / 2),
    verdict="conditional",
    condition=v_x > 0,
    correction=sp.Implies(v_x > 0, equation(quadratic, n / 2)),
    remark="With constant data the term is $0 / 0$, and by [@unbounded] there is no maximum to evaluate.",
)
value = d.chain(ell_X_hat, label="value")
value.equals(-n / 2 * log(2 * pi * v_x) - quadratic, "insert [@estimates]")
value.equals(peak(v_x), "by [@half-n]", blank=True)

d.heading("The maximum is global")
t = d.define("t", v_x / sigma_X**2)
gap = d.chain(ell_X_hat - ell_X, label="gap")
gap.equals(-n / 2 * (log(t) + 1) + 1 / (2 * sigma_X**2) * squares, "collect the logs")
gap.equals(n / 2 * (t - 1 - log(t)) + n * (xbar - mu_X) ** 2 / (2 * sigma_X**2), "by [@centred]", blank=True)
gap.at_least(0, r"$\log t \le t - 1$, and a square is never negative")
d.chain(maximum(ell_X, over=(mu_X, sigma_X**2)), label="input-maximum").equals(peak(v_x), "by [@value] and [@gap]")
d.finding(
    "The critical point is called a “global min”",
    ell_X_hat <= ell_X,
    correction=ell_X_hat >= ell_X,
    remark="It is the global maximum. That follows from [@gap], not from the Hessian.",
)

d.heading("The residual block")
rbar = d.define(r"\bar{r}", 1 / n * total(r[k]))
v_r = d.define("v_r", 1 / n * total((r[k] - rbar) ** 2), "the sample variance of the residuals")
d.assume(v_r > 0, reason="the residuals are not all equal")
d.prose("The same steps hold with $r_k$ in place of $x_k$.")
d.chain([equation(derivative(ell_N, each), 0) for each in (mu_N, sigma_N**2)], label="residual-estimates").iff(
    [equation(mu_N, rbar), equation(sigma_N**2, v_r)], "as for [@estimates]", blank=True
)
d.chain(maximum(ell_N, over=(mu_N, sigma_N**2)), label="residual-maximum").equals(
    peak(v_r), "as for [@input-maximum]", blank=True
)

d.heading("The two constants")
c_1 = d.define("c_1", -2 * (log(2 * pi) + 1), label="c1")
c_2 = d.define("c_2", n / 2, label="c2")
parameters = (mu_X, mu_N, sigma_X**2, sigma_N**2)
best = d.chain(maximum(ell, over=parameters), label="maximum")
best.equals(
    maximum(ell_X, over=(mu_X, sigma_X**2)) + maximum(ell_N, over=(mu_N, sigma_N**2)), "the blocks share no parameter"
)
best.equals(peak(v_x) + peak(v_r), "by [@input-maximum] and [@residual-maximum]")
best.equals(c_2 * (c_1 - log(v_x) - log(v_r)), "take out $n / 2$")

d.prose(r"""
    No other constants will do. Suppose that $\gamma_1$ and $\gamma_2$ give the maximum for all data, and write $u$ for
    $\log v_x + \log v_r$. Stretching the residuals by $\sqrt{e}$ gives other data, with $u + 1$ in place of $u$.
""")
gamma_1, gamma_2, u = sp.symbols("gamma_1 gamma_2 u")
agree = [equation(gamma_2 * (gamma_1 - each), c_2 * (c_1 - each)) for each in (u, u + 1)]
unique = d.chain(agree, label="unique")
unique.iff([agree[0], equation(gamma_2, c_2)], "subtract the second equation from the first")
unique.iff([equation(gamma_1, c_1), equation(gamma_2, c_2)], "divide the first by $c_2 > 0$", blank=True)
rescaled = n * (-log(2 * pi) - 1 - log(v_x) - log(v_r))
d.finding(
    "Why the constants cannot be rescaled",
    equation(c_2 * (c_1 - log(v_x) - log(v_r)), rescaled),
    correction=equation(
        c_2 * (c_1 - log(v_x) - log(v_r)), n * (-log(2 * pi) - 1 - 1 / 2 * log(v_x) - 1 / 2 * log(v_r))
    ),
    remark=r"""
        The source asks why $(c_1, c_2)$ cannot be $(n, -\log 2\pi - 1)$. It means the pair the other way round, since
        $c_2$ must be positive (an editorial remark). But $c_2 = n$ and $c_1 = -\log 2\pi - 1$ fail too: they give the
        right constant term and double the coefficient of $\log v_x$, which by [@unique] fixes $c_2$.
    """,
)

d.heading("If the mean of the noise is fixed")
d.prose(r"A free $\mu_N$ is what centres the residuals. Hold it at $\mu_0$ instead.")
held = at(ell_N, {mu_N: mu_0})
v_0 = d.define("v_0", 1 / n * total((r[k] - mu_0) ** 2))
d.chain(equation(derivative(held, sigma_N**2), 0)).iff(equation(sigma_N**2, v_0), "as for [@estimates]")
d.chain(v_0, label="fixed-mean-variance").equals(v_r + (rbar - mu_0) ** 2, "as for [@centred]", blank=True)
fixed = d.chain(maximum(held, over=sigma_N**2), label="fixed-mean")
fixed.equals(peak(v_r + (rbar - mu_0) ** 2), "as for [@input-maximum]", blank=True)
fixed.at_most(peak(v_r), "the log is increasing")
d.finding(
    "A fixed mean inflates the estimated variance",
    equation(v_0, v_r + (rbar - mu_0) ** 2),
    verdict="proved",
    correction=fixed,
    remark=r"""
        The source is right. So the maximum is no larger than with a free mean, and [@maximum] holds only if
        $\bar{r} = \mu_0$.
    """,
)

d.heading("A score for each direction")
d.prose("The opposite model explains $X$ by a function $g$ of $Y$, with parameters of its own.")
s = d.define("s_k", xs[k] - g(ys[k]), "its residuals")
ybar, sbar = d.define(r"\bar{y}", 1 / n * total(ys[k])), d.define(r"\bar{s}", 1 / n * total(s[k]))
v_y = d.define("v_y", 1 / n * total((ys[k] - ybar) ** 2))
v_s = d.define("v_s", 1 / n * total((s[k] - sbar) ** 2))
mu_Y, mu_S = sp.symbols("mu_Y mu_S")
sigma_Y, sigma_S = sp.symbols("sigma_Y sigma_S", positive=True)
opposite = d.define(
    r"\tilde{\ell}", total(log_normal(ys[k], mu_Y, sigma_Y)) + total(log_normal(s[k], mu_S, sigma_S)), "as in [@split]"
)
d.assume(v_y > 0, v_s > 0, reason="not all equal")
forward = d.define(r"L_{X \to Y}", -log(v_x) - log(v_r), label="forward-score")
backward = d.define(r"L_{X \leftarrow Y}", -log(v_y) - log(v_s), label="backward-score")
d.chain(maximum(ell, over=parameters), label="forward").equals(c_2 * (c_1 + forward), "by [@maximum]", using=best)
d.chain(maximum(opposite, over=(mu_Y, mu_S, sigma_Y**2, sigma_S**2)), label="backward").equals(
    c_2 * (c_1 + backward), "with the roles exchanged"
)
d.prose("The constants are the same in both directions, so the larger score marks the larger likelihood.")
d.chain(c_2 * (c_1 + forward) > c_2 * (c_1 + backward), label="comparison").iff(forward > backward, "as $c_2 > 0$")

d.heading("Straight lines cannot tell the directions apart", level=3)
d.prose(r"""
    Take for $f$ and $g$ the least-squares lines, with slopes $v_{xy} / v_x$ and $v_{xy} / v_y$. Their residuals have
    mean zero, and variances $w_Y$ and $w_X$.
""")
v_xy = d.define("v_{xy}", 1 / n * total((xs[k] - xbar) * (ys[k] - ybar)), "the sample covariance")
misses = (ys[k] - ybar - v_xy / v_x * (xs[k] - xbar), xs[k] - xbar - v_xy / v_y * (ys[k] - ybar))
d.claim([equation(total(miss), 0) for miss in misses])
w_Y, w_X = d.define("w_Y", 1 / n * total(misses[0] ** 2)), d.define("w_X", 1 / n * total(misses[1] ** 2))
d.chain(w_Y).equals(v_y - v_xy**2 / v_x, "expand the square", blank=True)
d.chain(w_X).equals(v_x - v_xy**2 / v_y, "likewise", blank=True)
d.chain(v_x * w_Y, label="same-product").equals(v_x * v_y - v_xy**2, blank=True).equals(v_y * w_X)
same_score = equation(-log(v_x) - log(w_Y), -log(v_y) - log(w_X))
d.finding(
    "For least-squares lines the two scores are equal",
    same_score,
    verdict="conditional",
    condition=w_Y > 0,
    correction=sp.Implies(w_Y > 0, same_score),
    remark="""
        The source compares the scores of any two regressions. By [@same-product] straight lines always tie, provided
        that no variance is zero. The comparison says something only about a nonlinear model.
    """,
)

d.heading("A worked example")
d.prose(r"""
    Nine points scatter about a parabola. Both of its branches give the same $y$, so the best guess at $x$ from $y$ is
    zero, and the opposite model explains nothing.
""")
data = {
    xs: [-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2],
    ys: [4.2, 2.0, 1.3, 0.1, -0.2, 0.5, 0.8, 2.4, 3.9],
    f(x): x**2,
    g(y): 0,
}
example = d.example("A parabola", data, show=[r[k], xbar, v_x, v_r, v_y, v_s, forward, backward])
example.plot("The data and $f$.", x=x, y=y, between=(-2.2, 2.2), curves={"$f(x)$": f(x)}, points=[(xs[k], ys[k])])
example.plot(
    r"The block $\ell_X$ around its maximum, for two values of the mean. The dot is the estimate.",
    x=sigma_X,
    y=ell_X,
    between=(0.8, 3),
    curves={r"$\mu_X = \bar{x}$": at(ell_X, {mu_X: xbar}), r"$\mu_X = \bar{x} + 0.5$": at(ell_X, {mu_X: xbar + 0.5})},
    points=[(sqrt(v_x), peak(v_x))],
)
d.prose("The forward score is the larger, so the likelihood favours the direction in which the data were made.")
