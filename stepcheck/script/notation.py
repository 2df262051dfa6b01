"""What a derivation needs and SymPy lacks, as SymPy expressions that never evaluate."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import sympy as sp

from .places import ScriptError
from .typed.evaluation import applied
from .typed.values import call_of, plain, throughout

#: A SymPy expression, a matrix or a number. SymPy has no type annotations to be more exact with.
Expression: TypeAlias = Any


class Notation(sp.Basic):  # type: ignore[misc]
    """The node `op[data]` of `stepcheck.terms`. Its arguments are `op`, `data` and the node's own."""

    def __new__(cls, *args: object) -> Notation:
        return sp.Basic.__new__(cls, *map(expression, args))  # type: ignore[no-any-return]

    @property
    def op(self) -> str:
        return str(self.args[0].name)

    @property
    def data(self) -> str | None:
        return self.args[1].name or None

    @property
    def operands(self) -> tuple[Expression, ...]:
        return tuple(self.args[2:])

    def doit(self, **hints: object) -> Notation:
        return self

    def _eval_derivative(self, variable: Expression) -> Expression:
        return derivative(self, variable)

    def _eval_subs(self, old: Expression, new: Expression) -> Expression:
        """None lets SymPy replace in the operands, which is wrong for a variable that they are functions of."""
        if self.op == "diff" and old in (self.operands[1], *self.operands[1].atoms(sp.Symbol)):
            return None if isinstance(self.operands[1], sp.Indexed) else at(self, {old: new})
        if self.op == "at" and self.operands[0].has(old):
            return self.func(*self.args[:-1], self.args[-1].subs(old, new))
        return self if self.op == "optimum" and self.operands[0].has(old) else None

    def _latex(self, printer: object) -> str:
        from ..printing import latex

        return rf"\left({latex(self._term())}\right)" if self.op in ("hold", "add") else latex(self._term())

    def _sympystr(self, printer: object) -> str:
        from ..printing import plain

        return f"({plain(self._term())})"

    def _term(self) -> Any:
        from .conversion import Converter

        return Converter().term(self)


class ScalarNotation(Notation, sp.Expr):  # type: ignore[misc]
    is_commutative = True
    is_number = False


class MatrixNotation(Notation, sp.MatrixExpr):  # type: ignore[misc]
    """Notation with a matrix operand. Derivatives have denominator layout."""

    @property
    def shape(self) -> tuple[Expression, Expression]:
        positions = {"at": (1, 1), "diff": (0, 1), "covariance": (0, 1)}.get(self.op, (0, 0))
        first, last = (self.operands[k].shape if self.operands[k].is_Matrix else (sp.S.One,) * 2 for k in positions)
        if self.op in ("variance", "covariance"):
            return first[0], last[0]
        if self.op == "diff" and (1, 1) not in (first, last):
            return last[0], first[0] if first[1] == 1 else first[1]
        return last if first == (1, 1) else first


def expression(value: object) -> Expression:
    """The value as SymPy's own. No text is ever evaluated."""
    if isinstance(value, bool):
        raise ScriptError(
            f"this is Python's {value}: `==` and `!=` compare expressions and state nothing; "
            "write equation(a, b) or sympy.Ne(a, b)"
        )
    if isinstance(value, str):
        raise ScriptError(f"{value!r}: a LaTeX string can be a whole line, but not a part of a SymPy expression")
    if isinstance(value, tuple):
        return sp.Tuple(*map(expression, value))
    try:
        return sp.sympify(plain(value), strict=True)
    except sp.SympifyError:
        raise ScriptError(f"expected a SymPy expression or a LaTeX string, not {type(value).__name__}") from None


def _made(function: Any, *args: object, **options: object) -> Expression:
    """The call's result, which remembers its arguments if any of them has a typed form."""
    calls: list[object] = []
    throughout(lambda arg: calls.append(call_of(arg)), args)
    return applied(function, *args, **options) if any(calls) else function(*throughout(plain, args), **options)


def _typed(value: object) -> Expression:
    """As `expression`, but a typed form is kept."""
    if isinstance(value, tuple):
        return _made(sp.Tuple, *map(_typed, value))
    return value if call_of(value) else expression(value)


def _notation(op: str, *operands: object, data: str = "", shaped_by: Sequence[object] = ()) -> Expression:
    kind = MatrixNotation if any(getattr(operand, "is_Matrix", False) for operand in shaped_by) else ScalarNotation
    return _made(kind, sp.core.symbol.Str(op), sp.core.symbol.Str(data), *map(_typed, operands))


def variable(value: object) -> Expression:
    """A symbol, or the square of one, that something can vary in."""
    found = expression(value)
    base = found.base if found.is_Pow and found.exp == 2 else found
    if not isinstance(base, sp.Symbol | sp.MatrixSymbol):
        raise ScriptError(f"expected a symbol or its square, such as sigma**2, not {found}")
    return found


def variables(values: object) -> tuple[Expression, ...]:
    """One variable or several."""
    found = tuple(map(variable, values if isinstance(values, list | tuple) else [values]))
    if not found:
        raise ScriptError("name at least one variable")
    return found


def hold(value: Expression) -> Expression:
    """Keep a value in one piece. In a bare REPL, where lines are not kept as typed, `hold(x) / x` stays a quotient."""
    return hold_with(value, ())


def hold_with(value: Expression, variables: Sequence[Expression]) -> Expression:
    """The value as a function of the variables, of which SymPy knows nothing else."""
    return _notation("hold", value, *variables, shaped_by=[value])


def in_order(*terms: Expression) -> Expression:
    """The sum of the terms, which a bare REPL would sort: `in_order(t, -1, -log(t))` is t − 1 − log t."""
    if len(terms) < 2:
        raise ScriptError("in_order takes two or more terms")
    return _notation("add", *terms, shaped_by=terms[:1])


def matrix(rows: Sequence[Expression]) -> Expression:
    """An explicit matrix whose products and inverse stay as written. A flat list is a column."""
    entries = [[_typed(entry) for entry in (row if isinstance(row, list | tuple) else [row])] for row in rows]
    return hold(_made(sp.ImmutableMatrix, entries))


def equation(left: Expression, right: Expression) -> Expression:
    """`left = right`. Unlike `sympy.Eq`, it never turns into `True` or `False`."""
    return _made(sp.Eq, _typed(left), _typed(right), evaluate=False)


def derivative(value: Expression, *in_: Expression) -> Expression:
    """The derivative in each variable in turn: a symbol, a square such as `sigma**2`, `x[j]` or a vector."""
    if not in_:
        raise ScriptError("name the variable of the derivative")
    for each in in_:
        varied = each if isinstance(each, sp.Indexed) else variable(each)
        value = _notation("diff", value, varied, shaped_by=[value, varied])
    return value


def at(value: Expression, point: Mapping[Expression, Expression]) -> Expression:
    """The value at a point, such as `{mu: xbar, sigma**2: v}`. Derivatives inside it are taken first."""
    from .typed.variables import outside, remade

    keys = variables(list(point))
    for position, (key, place) in enumerate(zip(keys, map(_typed, point.values()), strict=True)):
        if any(later.free_symbols & expression(place).free_symbols for later in keys[position + 1 :]):
            raise ScriptError(f"the value of {key} mentions a variable that is replaced after it; nest the calls")
        renaming = outside(key, place) if call_of(value) else {}
        value = _notation("at", renaming.get(key, key), remade(value, renaming), place, shaped_by=[value])
    return value


def _optimum(kind: str, value: Expression, over: Expression, where: Expression) -> Expression:
    constraint = _made(sp.And, *map(_typed, where if isinstance(where, list) else [where]))
    return _notation("optimum", variables(over), value, constraint, data=kind)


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
    return _notation("expect", value, *_conditions(given), shaped_by=[value])


def variance(value: Expression, given: Expression = None) -> Expression:
    """Var[value]; `given` is as for `expectation`."""
    return _notation("variance", value, *_conditions(given), shaped_by=[value])


def covariance(first: Expression, second: Expression, given: Expression = None) -> Expression:
    """Cov[first, second]; `given` is as for `expectation`."""
    return _notation("covariance", first, second, *_conditions(given), shaped_by=[first, second])


def norm(value: Expression) -> Expression:
    """The Euclidean length of a vector, or the Frobenius norm of a matrix."""
    return _notation("call", value, data="norm")
