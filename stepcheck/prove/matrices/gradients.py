"""Derivatives in vectors and matrices, in denominator layout, and derivatives of matrices in a scalar.

They are taken on terms, before any fact is used, so every entry of a symmetric matrix varies on its own.
"""

from typing import cast

from ...terms import HALF, IMAGINARY, ONE, ZERO, Term, add, call, mul, node, substitute, transform, value_of
from ..core import Algebra, is_finite, kind_of
from ..elementary.derivatives import Derivative, derivative, opened, partial_derivative
from ..forms import Stuck
from .calculator import Calculator
from .entrywise import slopes
from .grids import Value
from .inverses import HIGHEST_POWER


def _transpose(term: Term) -> Term:
    return call("transpose", term)


def _multiplied_out(term: Term) -> Term:
    """A whole power of a matrix as a product of it or its inverse."""
    base, exponent = term.args[0], value_of(term.args[1])
    if not exponent or exponent.denominator > 1 or abs(exponent) > HIGHEST_POWER:
        raise Stuck("the prover has no rule for the derivative of this power of a matrix")
    return mul(*[base if exponent > 0 else base**-1] * abs(int(exponent)))


def _squared_norm(term: Term) -> Term | None:
    """An even power of a norm without the root, which has no derivative at zero."""
    exponent = value_of(term.args[1]) if term.op == "pow" and kind_of(term.args[0]) == "norm" else None
    if exponent is None or exponent % 2 or IMAGINARY in term.walk():
        return None
    inside = term.args[0].args[0]
    square = call("trace", _transpose(inside) * inside)
    return square if exponent == 2 else square ** (exponent / 2)


class Gradient:
    """Differentiates in a vector or matrix X."""

    def __init__(self, algebra: Algebra, variable: Term) -> None:
        self.algebra, self.variable, self.shapes = algebra, variable, algebra.shapes
        self.height = self.shapes.declared_for(variable)[0]

    def _varies(self, term: Term) -> bool:
        return self.variable.head in term.free

    def of(self, term: Term) -> Term:
        """The gradient of a scalar, or the transposed Jacobian of a vector in a vector."""
        shape = self.shapes.of(term)
        if shape is None:
            return self._pull(term, ONE) + node("zeros", *self.shapes.declared_for(self.variable))
        if self.shapes.declared_for(self.variable)[1] is not ONE or ONE not in shape:
            raise Stuck("the derivative has more than two indices")
        column = term if shape[1] is ONE else _transpose(term)
        return self._jacobian(column) + node("zeros", self.height, shape[shape[1] is not ONE])

    def _runs(self, product: Term) -> tuple[list[list[Term]], list[Term]]:
        """The runs of factors that are scalars, and the run that is left."""
        scalars: list[list[Term]] = []
        open_runs: list[list[Term]] = []
        waiting = list(product.args)
        while waiting:
            factor = waiting.pop(0)
            shape = self.shapes.of(factor)
            if shape and factor.op == "mul":
                waiting[:0] = factor.args
                continue
            before = self.shapes.of(mul(*open_runs[-1])) if shape and open_runs else None
            run = [*open_runs.pop(), factor] if shape and before and self.shapes.fit(before[1], shape[0]) else [factor]
            (open_runs if self.shapes.of(mul(*run)) else scalars).append(run)
        return scalars, open_runs[0] if open_runs else []

    def _pull(self, term: Term, weight: Term) -> Term:
        """The gradient of tr(WᵀT), where the weight W has the shape of the term T and is held fixed."""
        if not self._varies(term):
            return ZERO
        self.algebra.budget.spend(5)
        args, shape = term.args, self.shapes.of(term)
        match term.op:
            case "sym" | "idx" if not any(map(self._varies, args)):
                return mul(*(call("delta", a, b) for a, b in zip(args, self.variable.args, strict=True)), weight)
            case "add":
                return add(*(self._pull(arg, weight) for arg in args))
            case "neg" | "beside":
                return self._pull(args[0], -weight if term.op == "neg" else weight)
            case "mul":
                return self._product(term, weight)
            case "div":
                return self._pull(args[0] * args[1] ** -1, weight)
            case "pow" if shape and value_of(args[1]) == -1:
                return self._pull(args[0], -mul(_transpose(term), weight, _transpose(term)))
            case "pow" if shape:
                return self._pull(_multiplied_out(term), weight)
            case "sum" | "prod" if is_finite(term, self.variable.head):
                index, body = opened(term, weight, self.variable)
                if term.op == "sum":
                    return node("sum", index, self._pull(body, weight), *args[2:])
                if not shape:
                    return mul(weight, term, node("sum", index, self._pull(body, 1 / body), *args[2:]))
            case "each" | "call" if term.op == "each" or term.function == "hadamard":
                return add(*(self._pull(part, call("hadamard", slope, weight)) for part, slope in self._slopes(term)))
            case "expect" | "density" if not shape:
                for rule in self.algebra.rules.derivatives[term.op]:
                    if inside := rule(cast(Derivative, self), term):
                        return weight * inside
            case "entry" if (inner := self.shapes.of(args[0])) and not any(map(self._varies, args[1:])):
                indices = iter(args[1:])
                row, column = (
                    ONE if size is ONE and len(args) == 2 else node("unit", size, next(indices)) for size in inner
                )
                return self._pull(args[0], mul(weight, row, _transpose(column)))
            case "call" if term.function in ("transpose", "trace", "det", "norm") or self.shapes.of(args[0]):
                return self._matrix_function(term, weight)
            case "call" | "pow" | "apply" if not shape and not any(map(self.shapes.of, filter(self._varies, args))):
                return add(
                    *(
                        self._pull(arg, weight * partial_derivative(self.algebra, term, at))
                        for at, arg in enumerate(args)
                        if self._varies(arg)
                    )
                )
        raise Stuck("the prover has no rule for this derivative in a vector or matrix")

    def _slopes(self, term: Term) -> list[tuple[Term, Term]]:
        if term.op == "each" and self._varies(term.args[1]):
            raise Stuck("the prover has no rule for this derivative of an entrywise function")
        return slopes(self.algebra, term)

    def _matrix_function(self, term: Term, weight: Term) -> Term:
        """∇ tr A = I, ∇ det A = det A · A⁻ᵀ, and ∇‖A‖ = A/‖A‖."""
        inside = term.args[0]
        shape = self.shapes.of(inside)
        match term.function:
            case "transpose":
                return self._pull(inside, _transpose(weight))
            case "trace":
                return self._pull(inside, weight * node("identity", shape[0]) if shape else weight)
            case "det" | "abs" if shape and self.shapes.fit(*shape):
                self.algebra.use("Jacobi's formula")
                return self._pull(inside, mul(weight, call("det", inside), _transpose(inside**-1)))
            case "norm":
                return self._pull(inside, weight * inside / term)
        raise Stuck(f"the prover has no rule for the derivative of {term.function} in a vector or matrix")

    def _product(self, term: Term, weight: Term) -> Term:
        scalars, chain = self._runs(term)
        numbers = [mul(*run) for run in scalars]
        paired = call("trace", _transpose(weight) * mul(*chain)) if chain else weight
        parts = [self._chain(chain, mul(*numbers, weight))]
        for at, run in enumerate(scalars):
            parts.append(self._chain(run, mul(*numbers[:at], *numbers[at + 1 :], paired)))
        return add(*parts)

    def _chain(self, run: list[Term], weight: Term) -> Term:
        """In a product LMR, the weight on M is LᵀWRᵀ."""
        return add(
            *(
                self._pull(factor, mul(_transpose(mul(*run[:at])), weight, _transpose(mul(*run[at + 1 :]))))
                for at, factor in enumerate(run)
            )
        )

    def _jacobian(self, column: Term) -> Term:
        """The matrix whose entry (i, j) is the derivative of entry j in entry i of the variable."""
        args = column.args
        if not self._varies(column):
            return ZERO
        match column.op:
            case "sym" | "idx":
                return self._pull(column, node("identity", self.height))
            case "add":
                return add(*map(self._jacobian, args))
            case "neg":
                return -self._jacobian(args[0])
            case "beside":
                return self._jacobian(args[0])
            case "div":
                return self._jacobian(args[0] * args[1] ** -1)
            case "sum" if is_finite(column, self.variable.head):
                index, body = opened(column, self.variable)
                return node("sum", index, self._jacobian(body), *args[2:])
            case "each" | "call" if column.op == "each" or column.function == "hadamard":
                return add(*(self._jacobian(part) * call("diag", slope) for part, slope in self._slopes(column)))
            case "call" if column.function == "transpose" and (inner := _transposed_inside(args[0])):
                return self._jacobian(inner)
            case "mul":
                scalars, (*before, last) = self._runs(column)
                scale = mul(*(mul(*run) for run in scalars))
                if not any(map(self._varies, before)):
                    own = mul(scale, self._jacobian(last), _transpose(mul(*before)))
                    return own + self._pull(scale, ONE) * _transpose(mul(*before, last))
        raise Stuck("the prover has no rule for this derivative of a vector")


def _transposed_inside(term: Term) -> Term | None:
    """The transpose of a term, with the sign moved one level in."""
    match term.op:
        case "add" | "neg":
            return term.with_args(map(_transpose, term.args))
        case "mul":
            return mul(*map(_transpose, reversed(term.args)))
        case "div":
            return _transpose(term.args[0]) / term.args[1]
    return term.args[0] if kind_of(term) == "transpose" else None


def _differentiated(calculator: Calculator, term: Term) -> Term:
    """One derivative, as a term. It stays beside its body, which must be defined too."""
    algebra, (body, variable) = calculator.algebra, term.args
    row = kind_of(variable) == "transpose"
    inner = variable.args[0] if row or variable.op == "entry" else variable

    if variable.op == "matrix":
        result = variable.with_args(_differentiated(calculator, term.with_args((body, arg))) for arg in variable.args)
    elif inner.head not in calculator.declared:
        result = derivative(algebra, body, variable)
    elif variable.op == "entry":
        if algebra.shapes.of(body):
            raise Stuck("the prover has no rule for the derivative of a matrix in an entry")
        result = node("entry", Gradient(algebra, inner).of(body), *variable.args[1:])
    else:
        result = Gradient(algebra, inner).of(body)
    algebra.use("the rules of matrix differentiation, in denominator layout")
    return node("beside", _transpose(result) if row else result, body)


def varies_a_matrix(calculator: Calculator, term: Term) -> bool:
    """Whether some derivative in the term is in a vector, a matrix or an entry, or is of a squared norm."""
    if any(map(_squared_norm, term.walk())):
        return True
    variables = (part.args[1] for part in term.walk() if part.op == "diff")
    return any(variable.op == "entry" or not calculator.is_plain(variable) for variable in variables)


def derivative_value(calculator: Calculator, term: Term) -> Value:
    """The value of a derivative, or of an expression at a point."""
    plain = transform(
        term, lambda part: _differentiated(calculator, part) if part.op == "diff" else _squared_norm(part) or part
    )
    if plain.op == "at":
        variable, body, point = plain.args
        plain = substitute(body, {variable.args[0]: point**HALF} if variable.op == "pow" else {variable: point})
    return calculator.value(plain)


def beside(calculator: Calculator, term: Term) -> Value:
    calculator.value(term.args[1])
    return calculator.value(term.args[0])


def in_a_scalar(derivative: Derivative, term: Term) -> Term | None:
    """(A⁻¹)′ = −A⁻¹A′A⁻¹, (det A)′ = det A · tr(A⁻¹A′), and ‖A‖′ = tr(AᵀA′)/‖A‖; the rest are linear."""
    inside, kind = term.args[0], kind_of(term)
    shape = derivative.algebra.shapes.of(inside)
    match kind:
        case "matrix" | "diag":
            return term.with_args(map(derivative.of, term.args))
        case "beside":
            return derivative.of(inside)
        case "pow" if value_of(term.args[1]) == -1:
            return -mul(term, derivative.of(inside), term)
        case "pow":
            return derivative.of(_multiplied_out(term))
        case "det" | "abs" if inside.op == "matrix" and not any(map(derivative.algebra.shapes.of, inside.args)):
            return add(
                *(call("det", _with_row_derived(derivative, inside, row)) for row in range(inside.dimensions[0]))
            )
        case "det" | "abs":
            return call("det", inside) * call("trace", inside**-1 * derivative.of(inside)) if shape else None
        case "norm":
            return call("trace", _transpose(inside) * derivative.of(inside)) / term
    if any(derivative.variable.head in index.free for index in term.args[1:]):
        return None
    return term.with_args((derivative.of(inside), *term.args[1:]))


def _with_row_derived(derivative: Derivative, matrix: Term, row: int) -> Term:
    return matrix.with_args(
        derivative.of(arg) if at // matrix.dimensions[1] == row else arg for at, arg in enumerate(matrix.args)
    )
