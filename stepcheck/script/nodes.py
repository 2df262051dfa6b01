"""The nodes that SymPy lacks, as plain SymPy expressions that never evaluate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeAlias

import sympy as sp

from ..terms import Term
from .places import ScriptError
from .typed.values import plain

#: A SymPy expression, a matrix or a number. SymPy has no type annotations to be more exact with.
Expression: TypeAlias = Any


class Notation(sp.Basic):  # type: ignore[misc]
    """The node `op[data]` of `stepcheck.terms`. Its arguments are `op`, `data` and the node's own."""

    as_term: ClassVar[Callable[[Notation], Term]]
    """A node prints as its term does. `notation` supplies this, since conversion is built on nodes."""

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
        return derivative_by(plain_node, self, variable)

    def _eval_subs(self, old: Expression, new: Expression) -> Expression:
        """None lets SymPy replace in the operands, which is wrong for a variable that they are functions of."""
        if self.op == "diff" and old in (self.operands[1], *self.operands[1].atoms(sp.Symbol)):
            return None if isinstance(self.operands[1], sp.Indexed) else plain_at(self, old, new)
        if self.op == "at" and self.operands[0].has(old):
            return self.func(*self.args[:-1], self.args[-1].subs(old, new))
        return self if self.op == "optimum" and self.operands[0].has(old) else None

    def _latex(self, printer: object) -> str:
        from ..printing import latex

        return rf"\left({latex(self.as_term())}\right)" if self.op in ("hold", "add") else latex(self.as_term())

    def _sympystr(self, printer: object) -> str:
        from ..printing import plain

        return f"({plain(self.as_term())})"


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


def class_for(shaped_by: Sequence[object]) -> type[Notation]:
    return MatrixNotation if any(getattr(operand, "is_Matrix", False) for operand in shaped_by) else ScalarNotation


def plain_node(op: str, *operands: object, shaped_by: Sequence[object]) -> Expression:
    return class_for(shaped_by)(sp.core.symbol.Str(op), sp.core.symbol.Str(""), *operands)


def plain_at(value: Expression, key: Expression, place: Expression) -> Expression:
    return plain_node("at", variable(key), value, place, shaped_by=[value])


def derivative_by(make: Callable[..., Expression], value: Expression, *in_: Expression) -> Expression:
    """The derivative in each variable in turn, with nodes that are made like `plain_node`."""
    for each in in_:
        varied = each if isinstance(each, sp.Indexed) else variable(each)
        value = make("diff", value, varied, shaped_by=[value, varied])
    return value
