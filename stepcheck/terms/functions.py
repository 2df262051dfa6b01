"""The known functions. One entry gives a function its notation, its numerical value and its calculus."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from .operators import FunctionName, Relation
from .tree import HALF, ONE, PI, TRUE, TWO, ZERO, Term, call, node, rel


@dataclass(frozen=True)
class Function:
    r"""A function of `arity` arguments (0 for any number).

    spellings   LaTeX names, without `\`, `\mathrm` or `\operatorname`; the first is printed. A function with a
                notation of its own, such as `|x|` or `n!`, may have none.
    sympy       its class in SymPy
    ball        the method of `flint.arb` and `flint.acb` that encloses it
    domain      the statements that make it defined and real
    meaning     the same value in simpler functions, everywhere on the domain; the prover then needs nothing more
    derivative  in its one argument, wherever the result is defined
    parity      1 if even, -1 if odd
    bounds      the statements that its value satisfies, given the value
    slope       1 if strictly increasing on its domain, -1 if strictly decreasing
    values      pairs of an argument and the exact value there
    continuous  whether it is continuous on its domain
    """

    spellings: tuple[str, ...] = ()
    sympy: str | None = None
    ball: str | None = None
    arity: int = 1
    domain: Callable[..., tuple[Term, ...]] = lambda *args: ()
    meaning: Callable[..., Term] | None = None
    derivative: Callable[[Term], Term] | None = None
    parity: int = 0
    bounds: Callable[[Term], tuple[Term, ...]] = lambda value: ()
    slope: int = 0
    values: tuple[tuple[Term, Term], ...] = ()
    continuous: bool = True


def exp(x: Term) -> Term:
    return call("exp", x)


def log(x: Term) -> Term:
    return call("log", x)


def gamma(x: Term) -> Term:
    return call("gamma", x)


def _positive(*args: Term) -> tuple[Term, ...]:
    return tuple(rel(">", arg, 0) for arg in args)


def _between(low: Term, high: Term, symbol: Relation) -> Callable[[Term], tuple[Term, ...]]:
    return lambda x: (rel(symbol, low, x), rel(symbol, x, high))


_UNIT = _between(-ONE, ONE, "<=")
_SQRT2, _SQRT3 = TWO**HALF, (TWO + 1) ** HALF

_TABLE: dict[str, Function] = {
    "exp": Function(("exp",), "exp", "exp", derivative=exp, bounds=_positive, slope=1),
    "log": Function(("log", "ln"), "log", "log", domain=_positive, derivative=lambda x: 1 / x, slope=1),
    "log_base": Function(arity=2, meaning=lambda x, base: log(x) / log(base)),
    "sqrt": Function(ball="sqrt", meaning=lambda x: x**HALF),
    "root": Function(arity=2, meaning=lambda x, degree: x ** (1 / degree)),
    "abs": Function(sympy="Abs", derivative=lambda x: x / call("abs", x), parity=1),
    "sign": Function(("sgn", "sign"), "sign", "sgn", parity=-1, bounds=_UNIT, continuous=False),
    "floor": Function(sympy="floor", ball="floor", continuous=False),
    "ceiling": Function(sympy="ceiling", ball="ceil", meaning=lambda x: -call("floor", -x), continuous=False),
    "mod": Function(sympy="Mod", arity=2, domain=lambda x, modulus: _positive(modulus), continuous=False),
    "max": Function(("max",), "Max", arity=0),
    "min": Function(("min",), "Min", arity=0),
    "delta": Function(sympy="KroneckerDelta", arity=2, continuous=False),
    "indicator": Function(meaning=lambda event: node("cases", 1, event, 0, TRUE), continuous=False),
    "sin": Function(("sin",), "sin", "sin", derivative=lambda x: call("cos", x), parity=-1, bounds=_UNIT),
    "cos": Function(("cos",), "cos", "cos", derivative=lambda x: -call("sin", x), parity=1, bounds=_UNIT),
    "tan": Function(("tan",), "tan", "tan", meaning=lambda x: call("sin", x) / call("cos", x)),
    "cot": Function(("cot",), "cot", "cot", meaning=lambda x: call("cos", x) / call("sin", x)),
    "sec": Function(("sec",), "sec", "sec", meaning=lambda x: 1 / call("cos", x)),
    "csc": Function(("csc",), "csc", "csc", meaning=lambda x: 1 / call("sin", x)),
    "arcsin": Function(
        ("arcsin", "asin"),
        "asin",
        "asin",
        domain=_UNIT,
        derivative=lambda x: 1 / (1 - x**2) ** HALF,
        parity=-1,
        bounds=_between(-PI / 2, PI / 2, "<="),
        slope=1,
        values=((ZERO, ZERO), (HALF, PI / 6), (_SQRT2 / 2, PI / 4), (_SQRT3 / 2, PI / 3), (ONE, PI / 2)),
    ),
    "arccos": Function(("arccos", "acos"), "acos", "acos", meaning=lambda x: PI / 2 - call("arcsin", x)),
    "arctan": Function(
        ("arctan", "atan"),
        "atan",
        "atan",
        derivative=lambda x: 1 / (1 + x**2),
        parity=-1,
        bounds=_between(-PI / 2, PI / 2, "<"),
        slope=1,
        values=((ZERO, ZERO), (_SQRT3 / 3, PI / 6), (ONE, PI / 4), (_SQRT3, PI / 3)),
    ),
    "sinh": Function(("sinh",), "sinh", "sinh", meaning=lambda x: (exp(x) - exp(-x)) / 2),
    "cosh": Function(("cosh",), "cosh", "cosh", meaning=lambda x: (exp(x) + exp(-x)) / 2),
    "tanh": Function(("tanh",), "tanh", "tanh", meaning=lambda x: call("sinh", x) / call("cosh", x)),
    "coth": Function(("coth",), "coth", "coth", meaning=lambda x: call("cosh", x) / call("sinh", x)),
    "sech": Function(("sech",), "sech", "sech", meaning=lambda x: 1 / call("cosh", x)),
    "csch": Function(("csch",), "csch", "csch", meaning=lambda x: 1 / call("sinh", x)),
    "arsinh": Function(("arsinh", "arcsinh", "asinh"), "asinh", "asinh", meaning=lambda x: log(x + (x**2 + 1) ** HALF)),
    "arcosh": Function(
        ("arcosh", "arccosh", "acosh"),
        "acosh",
        "acosh",
        domain=lambda x: (rel(">=", x, 1),),
        meaning=lambda x: log(x + (x**2 - 1) ** HALF),
    ),
    "artanh": Function(("artanh", "arctanh", "atanh"), "atanh", "atanh", meaning=lambda x: log((1 + x) / (1 - x)) / 2),
    "logit": Function(("logit",), meaning=lambda p: log(p / (1 - p))),
    "softplus": Function(("softplus",), meaning=lambda x: log(1 + exp(x))),
    "gamma": Function(
        ("Gamma",), "gamma", "gamma", domain=_positive, derivative=lambda x: gamma(x) * call("digamma", x)
    ),
    "factorial": Function(sympy="factorial", meaning=lambda x: gamma(x + 1)),
    "binomial": Function(sympy="binomial", arity=2),
    "beta": Function(("B",), "beta", arity=2, meaning=lambda a, b: gamma(a) * gamma(b) / gamma(a + b)),
    "digamma": Function(
        ("psi",), "digamma", "digamma", domain=_positive, derivative=lambda x: call("polygamma", 1, x), slope=1
    ),
    "polygamma": Function(sympy="polygamma", arity=2, domain=lambda order, x: _positive(x)),
    "zeta": Function(("zeta",), "zeta", "zeta", domain=lambda x: (rel(">", x, 1),), bounds=_positive),
    "erf": Function(
        ("erf",),
        "erf",
        "erf",
        derivative=lambda x: 2 * exp(-(x**2)) / PI**HALF,
        parity=-1,
        bounds=_between(-ONE, ONE, "<"),
        slope=1,
        values=((ZERO, ZERO),),
    ),
    "erfc": Function(("erfc",), "erfc", "erfc", meaning=lambda x: 1 - call("erf", x)),
    "normal_cdf": Function(("Phi",), meaning=lambda x: (1 + call("erf", x / _SQRT2)) / 2),
    "sinc": Function(
        ("sinc",), "sinc", "sinc", meaning=lambda x: node("cases", call("sin", x) / x, rel("!=", x, 0), 1, TRUE)
    ),
    "rect": Function(
        ("rect",),
        meaning=lambda x: node(
            "cases", 1, rel("<", call("abs", x), HALF), 0, rel(">", call("abs", x), HALF), HALF, TRUE
        ),
        continuous=False,
    ),
    "gcd": Function(("gcd",), arity=0, continuous=False),
    "lcm": Function(("lcm",), arity=0, continuous=False),
    "arg": Function(("arg", "Arg"), "arg", continuous=False),  # in (−π, π]
    "re": Function(("Re",), "re"),
    "im": Function(("Im",), "im"),
    "conjugate": Function(sympy="conjugate"),
    "transpose": Function(sympy="Transpose"),
    "det": Function(("det",), "Determinant"),
    "trace": Function(("tr", "trace", "Tr"), "Trace"),
    "rank": Function(("rank", "rk")),
    "diag": Function(("diag",), arity=0),
    "kronecker": Function(sympy="KroneckerProduct", arity=2),
    "hadamard": Function(sympy="HadamardProduct", arity=2),
    "norm": Function(),  # Euclidean for a vector, Frobenius for a matrix
}
#: A name joins the type `FunctionName` only once some code mentions it.
FUNCTIONS = cast(dict[FunctionName, Function], _TABLE)
