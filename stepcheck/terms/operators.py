r"""The operators of terms, and what each carries beside its arguments.

Each line below is `op(args) payload`, and names the attribute that gives the payload with its type.
In a binder the variable comes first and the body second.

Values
    num() number                never negative; a Fraction only for a decimal as written
    sym() name                  the name is canonical LaTeX: `x`, `\sigma`, `\bar{x}`, `S_{xx}`, `\mathrm{RSS}`
    const() constant            `pi`, `e`, `i`, `inf`, `euler`, `true`, `false`; `omitted` for a limit left out
    idx(*indices) signature     a member of an indexed family; the family `x` is unrelated to the symbol `x`
    apply(*args) signature      an unknown or author-defined function, or one of its derivatives
    call(*args) function        a function of `functions.FUNCTIONS`
    add(*terms)  neg(x)  mul(*factors)  div(a, b)  pow(a, b)      `mul` keeps its order; `pow(A, -1)` inverts
    cases(value, condition, value, condition, ...)                the first condition that holds wins
    tuple(*items)
    order(gauge[, where]) strict   O(gauge), or o(gauge) if strict; `where` is `x → a`, and after elaboration just x
    opaque(*args) template      notation with no meaning to the checker; LaTeX with `#1`, `#2`, ... for the args
Sums and calculus
    sum(i, body, lo, hi)  prod(i, body, lo, hi)                   empty if hi < lo
    sum_over(i, body, range)  prod_over(i, body, range)           over a set, or where a statement about i holds
    integral(x, body, lo, hi)  integral_over(x, body, set)
    antiderivative(body, x)                                       x stays free
    limit(x, body, point) side                                    side is "", "+", "-", or "whole" for a sequence
    diff(body, x) style         x is a sym, an idx or `pow(sym, 2)`, and stays free; "d", "partial" or "nabla"
    at(x, body, value)          the body evaluated at x = value; x is a sym or `pow(sym, 2)`
    bracket(x, body, lo, hi)    the body at hi less the body at lo
    transform(x, body, point) template      "laplace" or "fourier", perhaps after "inverse"; elaboration writes it out
    optimum(xs, body, constraint) optimum   xs is a tuple of sym or `pow(sym, 2)`; max, min, argmax, argmin, sup, inf
Matrices (transpose, det, trace and norm are calls; a vector is a column)
    matrix(*entries) dimensions             row by row; entries may be blocks
    identity(n)  zeros(rows, columns)  ones(rows, columns)        a size may be `omitted`
    entry(matrix, *indices)
    each(t, body, matrix)                   the body at each entry t; the entrywise product `hadamard` is a call
Probability (a `given` is a random variable or an equation `X = x`)
    expect(x, *given)  variance(x, *given)  covariance(x, y, *given)  probability(event, *given)
    law(*parameters) name       a distribution of `laws.LAWS`, or any other name
    density(law, x)
    occurs(event)               a statement: the event is a name, or is made of names by ∩, ∪, ∖ and complements
Sets
    numbers() numbers           `R`, `C`, `Z`, `N` (from 1), `N0`
    space(rows[, columns])      real vectors or matrices
    interval(lo, hi) ends       ends is "[]", "[)", "(]" or "()"
    finite(*members)  range(lo, hi)         a range is the integers lo, ..., hi
Statements
    rel(a, b) relation          `=`, `!=`, `<`, `<=`, `>`, `>=`
    similar(a, b, *xs) similarity   as functions of xs: `proportional`, `up_to_constant`, `same_maximiser`
    similar(a, b, *marks) similarity   `approximately`, `rounded` (written =), `asymptotic`, `tends` or `much_less`;
                                    a mark is `x → a`, or a tuple of a decimal and the unit of its last digit
    solves(values, problem) strict  equations that give the unknowns values, which solve it; if strict, no others do
    bounded(limit) strict           from elaboration: on its way, the body of the limit stays bounded, or tends to 0
    and(*statements)  or(*statements)  implies(a, b)  iff(a, b)
    forall(i, statement[, set]) implicit    without a set, for every value; implicit if the author wrote none
    member(x, set)  definite(A) strict      symmetric and positive definite, or semidefinite if not strict
    random(X)  distributed(X, law, *given)
    independent(X, Y)           with one argument, X_i: the members of the family are mutually independent
    iid(X_i)                    the members of the family are independent and share one distribution
    stationary(X_t)             the means of the series, and its covariances at each lag, do not change with t
    continuous(f(x))            the function is continuous
    regular(x)                  a derivative in x may pass under integrals and expectations

What elaboration adds to the facts
    perhaps(statement)          the author may have meant it: a counterexample obeys it, and no proof uses it
    integrable(X)               the moments of X that the claim needs exist, or may be presumed to
    depends(X, *symbols)        the distribution of X may change with each of the symbols
    densities(*heads)           these functions may be the densities of one joint distribution
    counts(*symbols)            each may be the number of terms in a sum whose range is left out
Inside one stage, and described there
    head() name                 stands for a family or function in `Term.free`
    position, unit, beside      the prover's
    defined, unbeaten           the evaluator's
    unknown() number            a size that is still to be inferred from a page
"""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, NamedTuple

Op = Literal[
    "num", "sym", "const", "idx", "apply", "call", "add", "neg", "mul", "div", "pow", "cases", "tuple", "opaque",
    "order", "bounded", "solves",
    "sum", "prod", "sum_over", "prod_over", "integral", "integral_over", "antiderivative",
    "limit", "diff", "at", "bracket", "transform", "optimum",
    "matrix", "identity", "zeros", "ones", "entry", "each",
    "expect", "variance", "covariance", "probability", "law", "density", "occurs",
    "numbers", "space", "interval", "finite", "range",
    "rel", "similar", "and", "or", "implies", "iff", "forall", "member", "definite",
    "random", "distributed", "independent", "iid", "stationary", "continuous", "regular",
    "perhaps", "integrable", "depends", "densities", "counts",
    "head", "position", "unit", "beside", "defined", "unbeaten", "unknown",
]  # fmt: skip
FunctionName = Literal[
    "exp", "log", "log_base", "sqrt", "root", "abs", "sign", "floor", "ceiling", "mod", "max", "min", "delta",
    "indicator", "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh",
    "coth", "sech", "csch", "arsinh", "arcosh", "artanh", "logit", "gamma", "factorial", "binomial", "beta",
    "digamma", "polygamma", "zeta", "erf", "erfc", "normal_cdf", "re", "im", "conjugate", "transpose", "det", "trace",
    "rank", "diag", "kronecker", "hadamard", "norm", "sinc", "rect", "gcd", "lcm", "arg",
]  # fmt: skip
Relation = Literal["=", "!=", "<", "<=", ">", ">="]
Constant = Literal["pi", "e", "i", "inf", "euler", "true", "false", "omitted"]
Numbers = Literal["R", "C", "Z", "N", "N0"]
Ends = Literal["[]", "[)", "(]", "()"]
Side = Literal["", "+", "-", "whole"]
Style = Literal["d", "partial", "nabla"]
Extremum = Literal["max", "min", "argmax", "argmin", "sup", "inf"]
Similarity = Literal[
    "proportional", "up_to_constant", "same_maximiser", "approximately", "rounded", "asymptotic", "tends", "much_less"
]


class Head(NamedTuple):
    """The name of a family or function, and how its arguments are written.

    `marks` has the character before each argument: `_` for a subscript, `^` for a superscript in brackets, then `(`
    for a function's first argument and `,`, `;` or `|` for later ones. So `p_i(y | x)` has `_(|`. `orders` counts the
    derivatives taken in each argument, and is empty if there are none.

    Elaboration gives a joint density its `variables`: for each argument the name of the set of its values, or "" for a
    parameter. They tell the p of p(x) from the p of p(y), whatever is then put for x and y.
    """

    name: str
    marks: str
    orders: tuple[int, ...] = ()
    variables: tuple[str, ...] = ()


Payload = str | int | Fraction | Head | tuple[int, int] | None
