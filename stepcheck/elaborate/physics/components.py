"""The algebra of vectors in space, in Cartesian components."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from ...terms import ONE, TWO, ZERO, Op, Term, add, call, conjunction, mul, node, rel, sym
from ...terms.templates import CROSS, CURL, DIFFERENTIAL, DIVERGENCE, DOT, GRADIENT, LAPLACIAN, NABLA, TRIPLE, pattern
from . import names
from .names import COORDINATES

Vector = tuple[Term, ...]
Value = Term | Vector
#: The linear operators, each with the place of its operand.
_LINEAR: dict[Op, int] = {
    **dict.fromkeys(("neg", "div", "diff", "antiderivative"), 0),
    **dict.fromkeys(("sum", "sum_over", "integral", "limit", "at", "bracket"), 1),
}
_LARGEST = 20_000


class NotSpatial(Exception):
    """The term uses a vector where a number is due, or the reverse."""


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*(factor for factor in factors if factor is not ONE))


def _plus(*terms: Term) -> Term:
    return add(*(term for term in terms if term not in (ZERO, -ZERO)))


def _slope(term: Term, axis: int) -> Term:
    return node("diff", term, COORDINATES[axis], data="partial") if term.free else ZERO


def _crossed(product: Callable[[int, int], Term]) -> Vector:
    return tuple(_plus(product(i, j), -product(j, i)) for i, j in ((1, 2), (2, 0), (0, 1)))


def _each(change: Callable[[Term], Term], value: Value) -> Value:
    return tuple(map(change, value)) if isinstance(value, tuple) else change(value)


class Components:
    def __init__(self, axes: Mapping[Term, int], vectors: Collection[Term]) -> None:
        self.axes, self.vectors = axes, {name.name for name in vectors}
        self.named: dict[Term, Vector] = {}
        """The vectors that have been met, other than the axes."""
        self._done: dict[Term, Value] = {}

    @staticmethod
    def dot(a: Vector, b: Vector) -> Term:
        return _plus(*map(_times, a, b))

    def statement(self, term: Term, whole: bool = False) -> Term:
        """An equation between vectors is three between numbers, or with `whole` one between columns."""
        if term.op == "rel":
            sides = list(map(self.of, term.args))
            if all(isinstance(side, Term) for side in sides):
                return term.with_args(map(self.number, term.args))
            left, right = map(self.vector, term.args)
            if term.relation == "!=":
                gap = tuple(a - b for a, b in zip(left, right, strict=True))
                return rel(">", self.dot(gap, gap), 0)
            if term.relation != "=":
                raise NotSpatial
            if whole:
                return rel("=", *(Term("matrix", side, (3, 1)) for side in (left, right)))
            return conjunction(*(rel("=", a, b) for a, b in zip(left, right, strict=True) if a is not b))
        if term.is_a("and", "or", "implies", "iff", "perhaps", "forall"):
            return term.with_args(map(self.statement, term.args))
        return self.number(term)

    def number(self, term: Term) -> Term:
        if isinstance(value := self.of(term), tuple):
            raise NotSpatial
        return value

    def vector(self, term: Term) -> Vector:
        value = self.of(term)
        if isinstance(value, Term) and value is not ZERO:
            raise NotSpatial
        return value if isinstance(value, tuple) else (ZERO,) * 3

    def of(self, term: Term) -> Value:
        if term not in self._done:
            self._done[term] = value = self._value(term)
            if node("tuple", *(value if isinstance(value, tuple) else (value,))).size > _LARGEST:
                raise NotSpatial
        return self._done[term]

    def _value(self, term: Term) -> Value:
        args = term.args
        if term in self.axes:
            return tuple(ONE if axis == self.axes[term] else ZERO for axis in range(3))
        if term.op == "zeros" or (pattern(term) == r"\vec#1" and args[0] is ZERO):
            return (ZERO,) * 3
        if term.is_a("sym", "idx", "apply"):
            return self._name(term)
        if len(args) == 3 and (term.op == "tuple" or term.op == "matrix"):
            return tuple(map(self.number, args))
        if term.op == "mul":
            return self._product(args)
        if term.op == "add" and any(isinstance(self.of(arg), tuple) for arg in args):
            return tuple(map(_plus, *map(self.vector, args)))
        if term.op in _LINEAR and isinstance(value := self.of(args[place := _LINEAR[term.op]]), tuple):
            others = [arg if at == place else self.number(arg) for at, arg in enumerate(args)]
            return tuple(
                ZERO
                if one is ZERO and term.is_a("neg", "diff")
                else term.with_args((*others[:place], one, *others[place + 1 :]))
                for one in value
            )
        if term.op == "opaque" and (found := self._notation(term)) is not None:
            return found
        if term.function == "det" and args[0].op == "matrix" and args[0].dimensions == (3, 3):
            return self._determinant(args[0].args)
        if (term.function in ("abs", "norm") or (term.op == "pow" and args[1] is TWO)) and isinstance(
            value := self.of(args[0]), tuple
        ):
            return self.dot(value, value) if term.op == "pow" else call("sqrt", self.dot(value, value))
        if term.op == "pow" and args[1] is TWO and args[0].function in ("abs", "norm"):
            return self.of(args[0].args[0] ** TWO) if isinstance(self.of(args[0].args[0]), tuple) else term
        return term.with_args(map(self.number, args))

    def _name(self, term: Term) -> Value:
        """A function of a vector is one of its components."""
        if term.op == "apply" and any(isinstance(self.of(arg), tuple) for arg in term.args):
            if term.signature.orders or term.signature.marks.strip("(,"):
                raise NotSpatial
            args = [
                one for value in map(self.of, term.args) for one in (value if isinstance(value, tuple) else (value,))
            ]
            term = Term("apply", tuple(args), term.signature._replace(marks="(" + "," * (len(args) - 1)))
        else:
            term = term.with_args(map(self.number, term.args))
        if term.name not in self.vectors:
            return term
        spelt = [names.component(term.name, axis) for axis in "xyz"]
        self.named[term] = tuple(
            sym(name) if term.op == "sym" else Term(term.op, term.args, term.signature._replace(name=name))
            for name in spelt
        )
        return self.named[term]

    def _product(self, factors: tuple[Term, ...]) -> Value:
        """Numbers times at most one vector, after each transpose has taken the vector that follows it."""
        numbers: list[Term] = []
        row: Vector | None = None
        column: Vector | None = None
        for at, factor in enumerate(factors):
            if (
                pattern(factor) == DOT
                and pattern(factor.args[1]) == NABLA
                and at == len(factors) - 2
                and not (row or column)
            ):
                along = self.vector(factor.args[0])
                return _each(
                    lambda one: _times(*numbers, self.dot(along, tuple(_slope(one, axis) for axis in range(3)))),  # noqa: B023
                    self.of(factors[-1]),
                )
            if factor.function == "transpose" and factor.args[0].op != "matrix" and not (row or column):
                row = self.vector(factor.args[0])
            elif isinstance(value := self.of(factor), Term):
                numbers.append(value)
            elif column:
                raise NotSpatial
            elif row:
                numbers.append(self.dot(row, value))
                row = None
            else:
                column = value
        if row:
            raise NotSpatial
        return tuple(_times(*numbers, one) for one in column) if column else mul(*numbers)

    def _notation(self, term: Term) -> Value | None:
        form, args = pattern(term), term.args
        if form in (DOT, CROSS):
            a, b = map(self.vector, args)
            return self.dot(a, b) if form == DOT else _crossed(lambda i, j: _times(a[i], b[j]))
        if form == r"\lvert#1\rvert" and isinstance(self.of(args[0]), tuple):
            return self.of(call("norm", *args))
        if form == TRIPLE:
            return tuple(map(self.number, args))
        if (
            form == DIFFERENTIAL
            and args[0].op == "sym"
            and args[0].name in self.vectors
            and names.is_displacement(args[0])
        ):
            return tuple(term.with_args((coordinate,)) for coordinate in COORDINATES)
        if form == DIFFERENTIAL:
            return _each(lambda one: term.with_args((one,)) if one.free else ZERO, self.of(args[0]))
        if form == GRADIENT:
            return tuple(_slope(self.number(args[0]), axis) for axis in range(3))
        if form == LAPLACIAN and args[1] is TWO:
            return _each(lambda one: _plus(*(_slope(_slope(one, axis), axis) for axis in range(3))), self.of(args[0]))
        if form in (DIVERGENCE, CURL):
            a = self.vector(args[0])
            return _plus(*map(_slope, a, range(3))) if form == DIVERGENCE else _crossed(lambda i, j: _slope(a[j], i))
        if form.startswith(NABLA):
            raise NotSpatial
        return None

    def _determinant(self, entries: tuple[Term, ...]) -> Value:
        """Its first row may hold the axes."""
        a, b = (tuple(map(self.number, entries[start : start + 3])) for start in (3, 6))
        minors = _crossed(lambda i, j: _times(a[i], b[j]))
        return self.of(add(*map(mul, minors, entries[:3])))
