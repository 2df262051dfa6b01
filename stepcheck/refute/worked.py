"""The value of a formula on given data."""

from __future__ import annotations

from collections.abc import Mapping

from flint import arb, ctx, fmpq

from ..terms import TRUE, Term
from .sampling.point import Point
from .sampling.space import Space
from .values.numbers import PRECISION, Unknown, Value, integer
from .variables import Variable

#: A data set may take this many times the work of a sample.
_LARGER_ALLOWANCE = 20
#: A value is given if this many of its bits are known, which is more than the four digits that are printed.
_LEAST_BITS = 16


class EvaluationError(ValueError):
    """A formula that has no real value on the data. The message says why."""


class _Data(Point):
    """A point that draws nothing."""

    def draw(self, variable: Variable, indices: tuple[int, ...]) -> Value:
        example = variable.example
        name = example.name
        raise Unknown(f"no value is given for {name}" + (f" at index {', '.join(map(str, indices))}" * bool(indices)))

    def spend(self, work: int) -> None:
        super().spend(work // _LARGER_ALLOWANCE)


def evaluate(term: Term, values: Mapping[Term, Term]) -> float:
    """The keys are symbols and members of families, such as `x_1`. The term has its definitions written out."""
    point = _Data(Space(TRUE, ()), 0, tolerance=1e-10)
    try:
        with ctx.workprec(PRECISION):
            for name, value in values.items():
                indices = tuple(integer(point.scope.value(index)) for index in name.args)
                point.cells[point.space.variable(name), indices, ()] = point.scope.value(value)
            result = point.scope.value(term)
    except Unknown as error:
        raise EvaluationError(str(error)) from None
    if type(result) not in (fmpq, arb):
        raise EvaluationError("the value is not a real number")
    value = arb(result)
    if value.contains(0) and value.rad() < 1e-30:
        return 0.0
    if not value.is_finite() or value.rel_accuracy_bits() < _LEAST_BITS:
        raise EvaluationError("too few digits of the value are known")
    return float(value)
