"""What SymPy knows of a symbol, such as `positive=True` or a distribution, as statements."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

import sympy as sp

from ..terms import COMPLEXES, INTEGERS, NATURALS, NATURALS0, Relation, Term, call, node, rel
from .nodes import Expression
from .places import ScriptError

_SIGNS: dict[str, Relation] = {"zero": "=", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
_UNDERSTOOD = {*_SIGNS, "nonzero", "integer", "even", "odd", "real", "complex", "finite"}

#: For each distribution of `sympy.stats`: its law, and that law's parameters. None if the values are relabelled.
_LAWS: dict[str, tuple[str, Callable[..., tuple[Expression, ...] | None]]] = {
    "NormalDistribution": ("normal", lambda mean, deviation: (mean, deviation**2)),
    "LogNormalDistribution": ("lognormal", lambda mean, deviation: (mean, deviation**2)),
    "UniformDistribution": ("uniform", lambda low, high: (low, high)),
    "ExponentialDistribution": ("exponential", lambda rate: (rate,)),
    "GammaDistribution": ("gamma", lambda shape, scale: (shape, 1 / scale)),
    "ChiSquaredDistribution": ("chi_squared", lambda degrees: (degrees,)),
    "BetaDistribution": ("beta", lambda a, b: (a, b)),
    "LaplaceDistribution": ("laplace", lambda mean, scale: (mean, scale)),
    "BernoulliDistribution": ("bernoulli", lambda p, *values: (p,) if values == (1, 0) else None),
    "BinomialDistribution": ("binomial", lambda n, p, *values: (n, p) if values == (1, 0) else None),
    "PoissonDistribution": ("poisson", lambda rate: (rate,)),
    "GeometricDistribution": ("geometric", lambda p: (p,)),
}


def assumed_of(value: Term, known: Mapping[str, bool], name: str) -> Iterator[Term]:
    """The statements that SymPy's assumptions `known` make of a value."""
    stated = {key: True for key in _UNDERSTOOD if known.get(key)}
    if known.get("zero") is False:
        stated["zero"] = False
    lost = known.items() - sp.Symbol("x", **stated).assumptions0.items()
    if lost:
        listed = ", ".join(f"{key}={truth}" for key, truth in sorted(lost))
        raise ScriptError(f"{name} has assumptions that the checker cannot state: {listed}")
    sign = next((symbol for key, symbol in _SIGNS.items() if stated.get(key)), None)
    sign = sign or ("!=" if "zero" in stated else None)
    if "integer" in stated:
        yield node("member", value, {">": NATURALS, ">=": NATURALS0}.get(sign or "", INTEGERS))
    elif "complex" in stated and "real" not in stated:
        yield node("member", value, COMPLEXES)
    if sign and not ("integer" in stated and sign in (">", ">=")):
        yield rel(sign, value, 0)
    if "even" in stated or "odd" in stated:
        yield rel("=", call("mod", value, 2), int("odd" in stated))


def law_of(variable: Expression, term: Callable[[Expression], Term]) -> Term | None:
    """The distribution of a random variable of `sympy.stats`, or None for a bare `RandomSymbol`."""
    if type(variable.pspace).__name__ == "PSpace":
        return None
    distribution = getattr(variable.pspace, "distribution", None)
    name, translate = _LAWS.get(type(distribution).__name__, ("", None))
    parameters = translate(*distribution.args) if translate and distribution else None
    if parameters is None or any(parameter.has(type(variable)) for parameter in parameters):
        raise ScriptError(f"the distribution of {variable} is not supported; state what is needed of it with `assume`")
    return node("law", *map(term, parameters), data=name)
