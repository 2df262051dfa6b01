"""Least squares in matrix form, with and without a ridge penalty."""

import sympy as sp

from stepcheck import Derivation, derivative, equation, norm

n, p = sp.symbols("n p", integer=True, positive=True)
penalty = sp.Symbol("lambda", positive=True)
X, y, beta = sp.MatrixSymbol("X", n, p), sp.MatrixSymbol("y", n, 1), sp.MatrixSymbol("beta", p, 1)
zero = sp.ZeroMatrix(p, 1)

d = Derivation("Least squares in matrix form, with ridge")
d.prose(r"""
    Each row of $X$ holds the $p$ features of one of $n$ cases, and $y$ holds their responses. We choose the
    coefficients $\beta$ to make the residuals small. Ridge regression also charges $\lambda$ for the squared length of
    $\beta$. We solve that problem first, since it always has exactly one solution, and then take the penalty away.
""")

d.heading("The objective")
S = d.define("S", norm(y - X * beta) ** 2, "the sum of squares")
J = d.define("J", S + penalty * norm(beta) ** 2, "the ridge objective")
squares = d.chain(S, label="squares")
squares.equals((y - X * beta).T * (y - X * beta), "a squared length is an inner product")
squares.equals(y.T * y - y.T * X * beta - beta.T * X.T * y + beta.T * X.T * X * beta, "multiply out")
squares.equals(y.T * y - 2 * beta.T * X.T * y + beta.T * X.T * X * beta, "a number is its own transpose", blank=True)

A = d.define("A", X.T * X + penalty * sp.Identity(p))
d.chain(J, label="quadratic").equals(y.T * y - 2 * beta.T * X.T * y + beta.T * A * beta, "by [@squares]")
d.prose("The matrix $A$ is symmetric, and its quadratic form is positive away from zero. So it has an inverse.")
d.chain(beta.T * A * beta).equals(norm(X * beta) ** 2 + penalty * norm(beta) ** 2, "two squared lengths", blank=True)
d.claim(sp.Q.positive_definite(A), r"as $\lambda > 0$", label="definite")

d.heading("The ridge estimate")
d.chain(derivative(J, beta), label="gradient").equals(2 * (A * beta - X.T * y), "from [@quadratic]", blank=True)
ridge = d.define(r"\hat{\beta}", A**-1 * X.T * y, label="ridge")
solution = d.chain(equation(derivative(J, beta), zero), label="normal-equations")
solution.iff(equation(A * beta, X.T * y), "the normal equations")
solution.iff(equation(beta, ridge), "by [@definite]")

d.prose("Completing the square shows that this is the global minimum.")
least = d.chain(J, label="minimum")
floor = y.T * y - y.T * X * ridge
least.equals(floor + (beta - ridge).T * A * (beta - ridge), r"use $A \hat{\beta} = X^\top y$", blank=True)
least.at_least(floor, r"by [@definite], with equality at $\hat{\beta}$")

d.heading("Ordinary least squares")
d.prose(r"Without the penalty, $X^\top X$ has to be invertible by itself. That fails whenever $p > n$.")
d.assume(sp.Q.positive_definite(X.T * X), reason="the columns of $X$ are independent")
plain = d.define(r"\tilde{\beta}", (X.T * X) ** -1 * X.T * y, label="least-squares")
ordinary = d.chain(equation(derivative(S, beta), zero), label="ordinary-equations")
ordinary.iff(equation(X.T * X * beta, X.T * y), "from [@squares]", blank=True)
ordinary.iff(equation(beta, plain))

d.prose("The residuals are orthogonal to every column, so Pythagoras' theorem applies.")
d.chain(X.T * (y - X * plain), label="orthogonal").equals(zero, "by [@ordinary-equations]")
pythagoras = d.chain(S, label="ordinary-minimum")
pythagoras.equals(norm(y - X * plain) ** 2 + norm(X * (beta - plain)) ** 2, "by [@orthogonal]", blank=True)
pythagoras.at_least(norm(y - X * plain) ** 2, r"with equality at $\tilde{\beta}$")

d.heading("What the penalty does")
shrunk = d.chain(ridge, label="shrinkage")
shrunk.equals(A**-1 * X.T * X * plain, "by [@ordinary-equations]")
shrunk.equals(plain - penalty * A**-1 * plain, r"as $X^\top X = A - \lambda I$", blank=True)
d.prose("Ridge pulls the estimate towards zero, most of all in the directions in which the features vary least.")
