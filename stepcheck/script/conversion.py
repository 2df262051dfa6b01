"""From SymPy to terms: as typed where that is known, else as SymPy holds it. What has no counterpart is an error."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

import sympy as sp

from .. import terms
from ..terms import Ends, FunctionName, Op, Side, Style, Term, call, conjunction, node, number, rel, substitute
from ..terms.approximations import Approach
from ..terms.functions import FUNCTIONS
from ..terms.units import unit_named
from .layout import Product, summed
from .names import Names
from .nodes import Expression, expression
from .places import ScriptError
from .typed.evaluation import snapshot
from .typed.forms import Forms
from .typed.nodes import at
from .typed.values import call_of

#: A Python float with more significant digits than this is the result of rounding, not a decimal that was typed.
TYPED_DIGITS = 12
#: The most nodes of a typed form. A loop can double it each time round, while its value stays small.
LARGEST_TYPED = 10_000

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
#: SymPy's Fourier transform has 2π in its exponent.
_TRANSFORMS = {
    "LaplaceTransform": "laplace",
    "InverseLaplaceTransform": "inverse laplace",
    "FourierTransform": "fourier cycles",
    "InverseFourierTransform": "inverse fourier cycles",
}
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
        self._forms = Forms(self)
        self._converted: dict[int, tuple[Expression, Term]] = {}

    def term(self, value: object) -> Term:
        """Results are kept by identity, since SymPy's `==` also holds between some forms that print differently."""
        found = snapshot(value) if call_of(value) else expression(value)
        if id(found) not in self._converted:
            made = call_of(found)
            typed = self._forms.of(found, made) if made else None
            if typed and typed.size > LARGEST_TYPED:
                raise OverflowError
            self._converted[id(found)] = found, typed or self._convert(expression(found))
        return self._converted[id(found)][1]

    def _convert(self, found: Expression) -> Term:
        if isinstance(found, sp.Basic) and found in _CONSTANTS:
            return self.names.constant(found, _CONSTANTS[found])
        if isinstance(found, sp.Basic) and (term := self.application(type(found), found.args)):
            return term
        for name in _class_names(type(found)):
            if name in _CONVERSIONS:
                return _CONVERSIONS[name](self, found)
        if found in (sp.nan, sp.zoo):
            raise ScriptError(f"SymPy evaluated a part of this line to {found}; is there a division by zero?")
        raise ScriptError(f"SymPy's {type(found).__name__} is not supported, in {found}")

    def application(self, kind: type, operands: Sequence[Expression]) -> Term | None:
        """A function or operator at its operands, if the checker knows it."""
        for name in _class_names(kind):
            if name in _FUNCTIONS:
                return self._call(_FUNCTIONS[name], list(map(self.term, operands)))
            if name in _NODES:
                return node(_NODES[name], *map(self.term, operands))
            if name == "Equivalent" and len(operands) > 1:
                first, *others = map(self.term, operands)
                return conjunction(*(node("iff", first, other) for other in others))
        return None

    def _call(self, name: FunctionName, args: list[Term]) -> Term | None:
        if name == "log" and len(args) == 2:
            name = "log_base"
        elif name == "polygamma" and args[0] is terms.ZERO:
            name, args = "digamma", args[1:]
        elif name == "beta" and len(args) == 1:
            args *= 2
        return call(name, *args) if FUNCTIONS[name].arity in (0, len(args)) else None

    def _args(self, value: Expression) -> list[Term]:
        return [self.term(arg) for arg in value.args]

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

    def iterated(self, kind: type, body: Expression, ranges: Iterable[Sequence[Expression]]) -> Term:
        """A `Sum`, `Product` or `Integral`, with its innermost range first."""
        op: Op = "sum" if issubclass(kind, sp.Sum) else "prod" if issubclass(kind, sp.Product) else "integral"
        result = self.term(body)
        for variable, *limits in ranges:
            if len(limits) == 2:
                if op != "integral":
                    _refuse_unless_counted(kind, *map(expression, limits))
                result = node(op, self._bound(variable), result, *map(self.term, limits))
            elif op == "integral" and not limits:
                result = node("antiderivative", result, self._bound(variable))
            else:
                raise ScriptError(f"give both limits of {variable} in this {kind.__name__}")
        return result

    def refuse_reversed(self, value: Expression) -> None:
        """Check the sums and products that a substitution has left."""
        for part in value.atoms(sp.Sum, sp.Product):
            for _, *limits in part.limits:
                _refuse_unless_counted(type(part), *limits)

    def _bound(self, variable: Expression) -> Term:
        term = self.term(variable)
        if term.op != "sym":
            raise ScriptError(f"{variable} cannot be a bound variable; use a plain symbol")
        return term

    def limit(self, body: Expression, variable: Expression, point: Expression, direction: Expression) -> Term:
        side: Side = "" if expression(point).is_infinite or direction.name == "+-" else direction.name
        return node("limit", self._bound(variable), self.term(body), self.term(point), data=side)

    def _derivative(self, value: Expression) -> Term:
        for variable, count in value.variable_count:
            if not count.is_Integer or not isinstance(variable, sp.Symbol | sp.Indexed | sp.MatrixSymbol):
                raise ScriptError(f"this derivative is not supported: {value}")
            if variable.is_Matrix and value.expr.is_Matrix and value.expr.shape != (1, 1):
                raise ScriptError("SymPy lays out a matrix's derivative in a matrix differently; write it in LaTeX")
        return self.derivative(value.expr, value.variables)

    def derivative(self, body: Expression, variables: Iterable[Expression]) -> Term:
        result = self.term(body)
        for variable in variables:
            varied = self.term(variable)
            is_only = {name for name in result.free if name.op == "sym"} == {varied}
            style: Style = "nabla" if variable.is_Matrix else "d" if is_only else "partial"
            result = node("diff", result, varied, data=style)
        return result

    def _transform(self, value: Expression) -> Term:
        if (kind := _TRANSFORMS.get(type(value).__name__)) is None:
            raise ScriptError(f"SymPy's {type(value).__name__} is not supported, in {value}")
        body, variable, point = value.args[:3]
        return Term("transform", (self._bound(variable), self.term(body), self.term(point)), kind)

    def _delta(self, value: Expression) -> Term:
        orders = tuple(int(order) for order in value.args[1:] if order)
        return node("apply", self.term(value.args[0]), data=terms.Head(r"\delta", "(", orders))

    def _step(self, value: Expression) -> Term:
        x, at_zero = self._args(value)
        return node("cases", 1, rel(">", x, 0), 0, rel("<", x, 0), at_zero, terms.TRUE)

    def _order(self, value: Expression) -> Term:
        if len(value.variables) != 1:
            raise ScriptError(f"give {value} one variable and its limit, as in O(1, (n, oo))")
        limit = Approach(self._bound(value.variables[0]), self.term(value.point[0]))
        return node("order", self.term(value.expr), limit.statement, data=False)

    def _quantity(self, value: Expression) -> Term:
        """A unit of SymPy's, under the name that it has in a formula."""
        name = next((name for name in map(str, (value.abbrev, value.name)) if unit_named(name)), None)
        if name is None or "PhysicalConstant" in _class_names(type(value)):
            raise ScriptError(f"{value} is no unit that the checker knows; give a constant as a number with its unit")
        return terms.sym(rf"\mathrm{{{name}}}")

    def _evaluated(self, value: Expression) -> Term:
        return self.term(at(value.expr, dict(zip(value.variables, value.point, strict=True))))

    def substituted(self, term: Term, places: Mapping[Term, Term]) -> Term:
        """The term with values in place of symbols. A derivative in one, or a name that hides one, is taken there."""
        is_varied = len(places) == 1 and any(part.args[1] in places for part in term.find(("diff",)))
        if not is_varied and not self.names.hides(term, places):
            return substitute(term, places)
        for position, (key, place) in enumerate(places.items()):
            if not place.free.isdisjoint([*places][position + 1 :]) or self.names.hides(
                place, [*places][position + 1 :]
            ):
                raise ScriptError("a value mentions a variable that is replaced with it; substitute one at a time")
            term = node("at", key, term, place)
        return term

    def notation(self, op: str, data: str | None, operands: Sequence[Expression]) -> Term:
        if op == "hold":
            return self.term(operands[0])
        if op == "diff":
            return self.derivative(operands[0], operands[1:])
        return Term(cast(Op, op), tuple(map(self.term, operands)), data)

    def matrix(self, shape: Sequence[int], entries: Iterable[Expression]) -> Term:
        if 0 in shape:
            raise ScriptError("a matrix needs at least one entry")
        return node("matrix", *map(self.term, entries), data=(int(shape[0]), int(shape[1])))

    def entry(self, parent: Expression, row: Expression, column: Expression) -> Term:
        """SymPy counts rows and columns from 0, and print from 1."""
        if parent.shape == (1, 1) and not isinstance(parent, sp.MatrixBase):
            return self.term(parent)
        indices = [expression(index) for index in (row, column)[: 1 if parent.cols == 1 else 2]]
        if any(index.is_negative for index in indices):
            raise ScriptError("count a matrix's rows and columns from 0, not from the end")
        return node("entry", self.term(parent), *(self.term(index + 1) for index in indices))

    def interval(self, start: Expression, end: Expression, left_open: object, right_open: object) -> Term:
        left = "(" if left_open or expression(start).is_infinite else "["
        right = ")" if right_open or expression(end).is_infinite else "]"
        return node("interval", self.term(start), self.term(end), data=cast(Ends, left + right))

    def predicate(self, predicate: Expression, value: Expression) -> Term:
        """`Q.symmetric(A)` and its like."""
        subject = self.term(value)
        match predicate.name:
            case "positive_definite":
                return node("definite", subject, data=True)
            case "symmetric":
                return rel("=", call("transpose", subject), subject)
            case "invertible":
                return rel("!=", call("det", subject), 0)
        raise ScriptError(f"{predicate}({value}) is not supported; write it as a relation, such as x > 0")


def _class_names(kind: type) -> list[str]:
    """A class of the author's is not the known one of that name."""
    return [base.__name__ for base in kind.__mro__ if str(base.__module__).startswith(("sympy.", "stepcheck."))]


def _refuse_unless_counted(kind: type, low: Expression, high: Expression) -> None:
    """Our sums and products run upwards over whole numbers. SymPy gives the others a meaning of its own."""
    if any(end.is_integer is False and end.is_finite for end in (low, high)):
        raise ScriptError(f"the limits of this {kind.__name__}, {low} and {high}, are not both whole numbers")
    if (high - low).is_extended_negative and not (high - low + 1).is_zero:
        raise ScriptError(
            f"this {kind.__name__} runs backwards, from {low} to {high}: it would be checked as empty, "
            "and to SymPy it is not; put the lower limit first"
        )


_CONVERSIONS: dict[str, Callable[[Converter, Any], Term]] = {
    "Rational": lambda self, value: number(Fraction(value.p, value.q)),
    "Float": Converter._float,
    **dict.fromkeys(("Symbol", "Idx", "MatrixSymbol", "RandomSymbol"), lambda self, value: self.names.symbol(value)),
    "Indexed": Converter._indexed,
    "IndexedBase": Converter._bare_family,
    "AppliedUndef": lambda self, value: self.names.applied(value.func, self._args(value)),
    **dict.fromkeys(("Add", "Mul", "Pow"), Converter._arithmetic),
    "UnevaluatedExpr": lambda self, value: self.term(value.args[0]),
    **dict.fromkeys(
        ("Sum", "Product", "Integral"), lambda self, value: self.iterated(type(value), value.function, value.limits)
    ),
    "IntegralTransform": Converter._transform,
    "DiracDelta": Converter._delta,
    "Heaviside": Converter._step,
    "Limit": lambda self, value: self.limit(*value.args),
    "Derivative": Converter._derivative,
    "Order": Converter._order,
    "Quantity": Converter._quantity,
    "Subs": Converter._evaluated,
    "Piecewise": lambda self, value: node("cases", *(self.term(part) for case in value.args for part in case)),
    "Notation": lambda self, value: self.notation(value.op, value.data, value.operands),
    "MatrixBase": lambda self, value: self.matrix(value.shape, value),
    "BlockMatrix": lambda self, value: self.term(value.blocks),
    "MatPow": lambda self, value: self.term(value.base) ** self.term(value.exp),
    "MatrixElement": lambda self, value: self.entry(*value.args),
    "Relational": lambda self, value: rel(value.rel_op.replace("==", "="), *self._args(value)),
    "Interval": lambda self, value: self.interval(*value.args),
    "AppliedPredicate": lambda self, value: self.predicate(value.function, value.arguments[0]),
}
