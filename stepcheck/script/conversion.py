"""From SymPy to terms, exactly as SymPy holds the expression. What has no counterpart is an error."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

import sympy as sp

from .. import terms
from ..terms import Ends, FunctionName, Op, Side, Style, Term, call, conjunction, node, number, rel
from ..terms.functions import FUNCTIONS
from .layout import Product, summed
from .names import Names
from .notation import Expression, Notation, at, expression
from .places import ScriptError

#: A Python float with more significant digits than this is the result of rounding, not a decimal that was typed.
TYPED_DIGITS = 12

_CONSTANTS = {
    sp.pi: terms.PI,
    sp.E: terms.E,
    sp.I: terms.IMAGINARY,
    sp.EulerGamma: terms.EULER,
    sp.oo: terms.INFINITY,
    -sp.oo: -terms.INFINITY,
    sp.true: terms.TRUE,
    sp.false: terms.FALSE,
    sp.Reals: terms.REALS,
    sp.Complexes: terms.COMPLEXES,
    sp.Integers: terms.INTEGERS,
    sp.Naturals: terms.NATURALS,
    sp.Naturals0: terms.NATURALS0,
}
_FUNCTIONS = {function.sympy: name for name, function in FUNCTIONS.items() if function.sympy}
#: The classes whose arguments are those of a node.
_NODES: dict[str, Op] = {
    "And": "and",
    "Or": "or",
    "Implies": "implies",
    "Contains": "member",
    "Tuple": "tuple",
    "FiniteSet": "finite",
    "Identity": "identity",
    "ZeroMatrix": "zeros",
    "OneMatrix": "ones",
    "Expectation": "expect",
    "Variance": "variance",
    "Covariance": "covariance",
    "Probability": "probability",
}


class Converter:
    """Converts the expressions of one derivation, whose symbols share one set of `names`."""

    def __init__(self) -> None:
        self.names = Names(self.term)
        self._converted: dict[int, tuple[Expression, Term]] = {}

    def term(self, value: object) -> Term:
        """Results are kept by identity, since SymPy's `==` also holds between some forms that print differently."""
        found = expression(value)
        if id(found) not in self._converted:
            self._converted[id(found)] = found, self._convert(found)
        return self._converted[id(found)][1]

    def _convert(self, found: Expression) -> Term:
        if isinstance(found, sp.Basic) and found in _CONSTANTS:
            return self.names.constant(found, _CONSTANTS[found])
        for kind in type(found).__mro__:
            name = kind.__name__
            if not str(kind.__module__).startswith(("sympy.", "stepcheck.")):
                continue
            if name in _CONVERSIONS:
                return _CONVERSIONS[name](self, found)
            if name in _FUNCTIONS:
                return self._call(_FUNCTIONS[name], found)
            if name in _NODES:
                return node(_NODES[name], *self._args(found))
        if found in (sp.nan, sp.zoo):
            raise ScriptError(f"SymPy evaluated a part of this line to {found}; is there a division by zero?")
        raise ScriptError(f"SymPy's {type(found).__name__} is not supported, in {found}")

    def _args(self, value: Expression) -> list[Term]:
        return [self.term(arg) for arg in value.args]

    def _call(self, name: FunctionName, value: Expression) -> Term:
        args = self._args(value)
        if name == "log" and len(args) == 2:
            name = "log_base"
        elif name == "polygamma" and args[0] is terms.ZERO:
            name, args = "digamma", args[1:]
        elif name == "beta" and len(args) == 1:
            args *= 2
        if FUNCTIONS[name].arity not in (0, len(args)):
            raise ScriptError(f"{type(value).__name__} with {len(args)} arguments is not supported, in {value}")
        return call(name, *args)

    def _float(self, value: Expression) -> Term:
        """The decimal that was typed."""
        is_double = value._prec <= 53
        decimal = Decimal(repr(float(value)) if is_double else str(value))
        if is_double and len(decimal.normalize().as_tuple().digits) > TYPED_DIGITS:
            raise ScriptError(
                f"{decimal} looks like a rounded float, and steps are checked exactly; "
                "write sympy.Rational(1, 3) for 1/3 and sympy.pi for π"
            )
        size = abs(Fraction(decimal))
        written = Term("num", (), size.numerator if size.denominator == 1 else size)
        return -written if decimal < 0 else written

    def _arithmetic(self, value: Expression) -> Term:
        return self._product(value).written()

    def _product(self, value: Expression) -> Product:
        if isinstance(value, sp.Rational):
            return Product(Fraction(value.p, value.q))
        if isinstance(value, sp.Float) and value < 0:
            return Product(Fraction(-1), (self.term(-value),))
        if isinstance(value, sp.Mul):
            return self._factors(value)
        coefficient = Fraction(1)
        if isinstance(value, sp.Add):
            coefficient, term = self._sum(value)
        elif not isinstance(value, sp.Pow):
            term = self.term(value)
        elif value.exp.is_Number and value.exp.is_negative and value.is_commutative:
            return Product(below=(self._power(value.base, -value.exp),))
        else:
            term = self._power(value.base, value.exp)
        commutes = value.is_commutative and not value.is_Matrix
        return Product(coefficient, above=(term,)) if commutes else Product(coefficient, matrices=(term,))

    def _sum(self, value: Expression) -> tuple[Fraction, Term]:
        """A sum that was kept from evaluating still has the author's order."""
        if not value.is_Matrix and sp.Add(*value.args).args != value.args:
            return Fraction(1), terms.add(*self._args(value))
        return summed([self._product(arg) for arg in value.args])

    def _factors(self, value: Expression) -> Product:
        """Of an unevaluated product such as `Mul(2, 3)`, every number but the first stays a factor."""
        numbers = [arg for arg in value.args if isinstance(arg, sp.Rational) and arg != -1]
        product = Product(above=tuple(map(self.term, numbers[1:])))
        for factor in (*numbers[:1], *(arg for arg in value.args if arg not in numbers)):
            product *= self._product(factor)
        return product

    def _power(self, base: Expression, exponent: Expression) -> Term:
        if exponent is sp.S.Half:
            return call("sqrt", self.term(base))
        return self.term(base) if exponent is sp.S.One else self.term(base) ** self.term(exponent)

    def _indexed(self, value: Expression) -> Term:
        return self.names.member(value.base, [self.term(index) for index in value.indices])

    def _bare_family(self, value: Expression) -> Term:
        raise ScriptError(f"{value} is a family; give it an index, as in {value}[i]")

    def _iterated(self, value: Expression) -> Term:
        op: Op = "sum" if type(value) is sp.Sum else "prod" if type(value) is sp.Product else "integral"
        result = self.term(value.function)
        for variable, *limits in value.limits:
            if len(limits) == 2:
                result = node(op, self._bound(variable), result, *map(self.term, limits))
            elif op == "integral" and not limits:
                result = node("antiderivative", result, self._bound(variable))
            else:
                raise ScriptError(f"give both limits of {variable} in {value}")
        return result

    def _bound(self, variable: Expression) -> Term:
        term = self.term(variable)
        if term.op != "sym":
            raise ScriptError(f"{variable} cannot be a bound variable; use a plain symbol")
        return term

    def _limit(self, value: Expression) -> Term:
        body, variable, point, direction = value.args
        side: Side = "" if point.is_infinite or direction.name == "+-" else direction.name
        return node("limit", self._bound(variable), self.term(body), self.term(point), data=side)

    def _derivative(self, value: Expression) -> Term:
        result = self.term(value.expr)
        for variable, count in value.variable_count:
            if not count.is_Integer or not isinstance(variable, sp.Symbol | sp.Indexed | sp.MatrixSymbol):
                raise ScriptError(f"this derivative is not supported: {value}")
            if variable.is_Matrix and getattr(value.expr, "shape", (1, 1)) != (1, 1):
                raise ScriptError("SymPy lays out a matrix's derivative in a matrix differently; write it in LaTeX")
            for _ in range(count):
                result = self._differentiated(result, variable)
        return result

    def _differentiated(self, body: Term, variable: Expression) -> Term:
        varied = self.term(variable)
        is_only = {name for name in body.free if name.op == "sym"} == {varied}
        style: Style = "nabla" if variable.is_Matrix else "d" if is_only else "partial"
        return node("diff", body, varied, data=style)

    def _substituted(self, value: Expression) -> Term:
        return self.term(at(value.expr, dict(zip(value.variables, value.point, strict=True))))

    def _notation(self, value: Notation) -> Term:
        if value.op == "hold":
            return self.term(value.operands[0])
        if value.op == "diff":
            return self._differentiated(self.term(value.operands[0]), value.operands[1])
        return Term(cast(Op, value.op), tuple(map(self.term, value.operands)), value.data)

    def _explicit_matrix(self, value: Expression) -> Term:
        if 0 in value.shape:
            raise ScriptError("a matrix needs at least one entry")
        return node("matrix", *map(self.term, value), data=(int(value.rows), int(value.cols)))

    def _entry(self, value: Expression) -> Term:
        """SymPy counts rows and columns from 0, and print from 1."""
        parent, row, column = value.args
        if parent.shape == (1, 1):
            return self.term(parent)
        indices = (row, column)[: 1 if parent.cols == 1 else 2]
        return node("entry", self.term(parent), *(self.term(index + 1) for index in indices))

    def _interval(self, value: Expression) -> Term:
        ends = cast(Ends, ("(" if value.left_open else "[") + (")" if value.right_open else "]"))
        return node("interval", self.term(value.start), self.term(value.end), data=ends)

    def _predicate(self, value: Expression) -> Term:
        """`Q.symmetric(A)` and its like."""
        subject = self.term(value.arguments[0])
        match value.function.name:
            case "positive_definite":
                return node("definite", subject, data=True)
            case "symmetric":
                return rel("=", call("transpose", subject), subject)
            case "invertible":
                return rel("!=", call("det", subject), 0)
        raise ScriptError(f"{value} is not supported; write it as a relation, such as x > 0")

    def _equivalent(self, value: Expression) -> Term:
        first, *others = self._args(value)
        return conjunction(*(node("iff", first, other) for other in others))


_CONVERSIONS: dict[str, Callable[[Converter, Any], Term]] = {
    "Rational": lambda self, value: number(Fraction(value.p, value.q)),
    "Float": Converter._float,
    **dict.fromkeys(("Symbol", "Idx", "MatrixSymbol", "RandomSymbol"), lambda self, value: self.names.symbol(value)),
    "Indexed": Converter._indexed,
    "IndexedBase": Converter._bare_family,
    "AppliedUndef": lambda self, value: self.names.applied(value.func, self._args(value)),
    **dict.fromkeys(("Add", "Mul", "Pow"), Converter._arithmetic),
    "UnevaluatedExpr": lambda self, value: self.term(value.args[0]),
    **dict.fromkeys(("Sum", "Product", "Integral"), Converter._iterated),
    "Limit": Converter._limit,
    "Derivative": Converter._derivative,
    "Subs": Converter._substituted,
    "Piecewise": lambda self, value: node("cases", *(self.term(part) for case in value.args for part in case)),
    "Notation": Converter._notation,
    "MatrixBase": Converter._explicit_matrix,
    "BlockMatrix": lambda self, value: self.term(value.blocks),
    "MatPow": lambda self, value: self.term(value.base) ** self.term(value.exp),
    "MatrixElement": Converter._entry,
    "Relational": lambda self, value: rel(value.rel_op.replace("==", "="), *self._args(value)),
    "Equivalent": Converter._equivalent,
    "Interval": Converter._interval,
    "AppliedPredicate": Converter._predicate,
}
