"""What a derivation needs and SymPy lacks, as SymPy expressions that never evaluate."""

from __future__ import annotations

from collections.abc import Sequence

import sympy as sp

from .conversion import Converter
from .nodes import Expression as Expression
from .nodes import Notation, derivative_by, variables
from .places import ScriptError
from .typed.nodes import at as at
from .typed.nodes import made, typed, typed_node

Notation.as_term = lambda node: Converter().term(node)


def hold(value: Expression) -> Expression:
    """Keep a value in one piece. In a bare REPL, where lines are not kept as typed, `hold(x) / x` stays a quotient."""
    return typed_node("hold", value, shaped_by=[value])


def in_order(*terms: Expression) -> Expression:
    """The sum of the terms, which a bare REPL would sort: `in_order(t, -1, -log(t))` is t − 1 − log t."""
    if len(terms) < 2:
        raise ScriptError("in_order takes two or more terms")
    return typed_node("add", *terms, shaped_by=terms[:1])


def matrix(rows: Sequence[Expression]) -> Expression:
    """An explicit matrix whose products and inverse stay as written. A flat list is a column."""
    entries = [[typed(entry) for entry in (row if isinstance(row, list | tuple) else [row])] for row in rows]
    return hold(made(sp.ImmutableMatrix, entries))


def equation(left: Expression, right: Expression) -> Expression:
    """`left = right`. Unlike `sympy.Eq`, it never turns into `True` or `False`."""
    return made(sp.Eq, typed(left), typed(right), evaluate=False)


def derivative(value: Expression, *in_: Expression) -> Expression:
    """The derivative in each variable in turn: a symbol, a square such as `sigma**2`, `x[j]` or a vector."""
    if not in_:
        raise ScriptError("name the variable of the derivative")
    return derivative_by(typed_node, value, *in_)


def _optimum(kind: str, value: Expression, over: Expression, where: Expression) -> Expression:
    constraint = made(sp.And, *map(typed, where if isinstance(where, list) else [where]))
    return typed_node("optimum", variables(over), value, constraint, data=kind)


def maximum(value: Expression, over: Expression, where: Expression = sp.true) -> Expression:
    """The largest value as the variables `over` range over what the assumptions and `where` allow."""
    return _optimum("max", value, over, where)


def minimum(value: Expression, over: Expression, where: Expression = sp.true) -> Expression:
    """The smallest value; see `maximum`."""
    return _optimum("min", value, over, where)


def argmax(value: Expression, over: Expression, where: Expression = sp.true) -> Expression:
    """The one point at which the `maximum` is reached. For several variables it is a tuple."""
    return _optimum("argmax", value, over, where)


def argmin(value: Expression, over: Expression, where: Expression = sp.true) -> Expression:
    """The one point at which the `minimum` is reached."""
    return _optimum("argmin", value, over, where)


def _conditions(given: Expression) -> Sequence[Expression]:
    return () if given is None else given if isinstance(given, list | tuple) else [given]


def expectation(value: Expression, given: Expression = None) -> Expression:
    """E[value], or its conditional expectation `given` a random variable, an equation or a list of them."""
    return typed_node("expect", value, *_conditions(given), shaped_by=[value])


def variance(value: Expression, given: Expression = None) -> Expression:
    """Var[value]; `given` is as for `expectation`."""
    return typed_node("variance", value, *_conditions(given), shaped_by=[value])


def covariance(first: Expression, second: Expression, given: Expression = None) -> Expression:
    """Cov[first, second]; `given` is as for `expectation`."""
    return typed_node("covariance", first, second, *_conditions(given), shaped_by=[first, second])


def norm(value: Expression) -> Expression:
    """The Euclidean length of a vector, or the Frobenius norm of a matrix."""
    return typed_node("call", value, data="norm")
