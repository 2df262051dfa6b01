"""Matrices of scalars. A 1×1 matrix is its entry, and beside a matrix a scalar is that multiple of the identity."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import mul

from .functions import conjugate, real_part, sqrt
from .numbers import ONE, ZERO, Undefined, Unknown, Value, is_nonzero, is_zero, reciprocal, sign

Rows = list[list[Value]]


class Matrix:
    __slots__ = ("height", "rows", "width")

    def __init__(self, rows: Rows) -> None:
        self.rows, self.height, self.width = rows, len(rows), len(rows[0])

    def __add__(self, other: Value) -> Value:
        if type(other) is not Matrix:
            if is_zero(other):
                return self
            other = scaled_identity(other, self.height)
        if size_of(other) != (self.height, self.width):
            raise Unknown("matrices of different shapes are added")
        return Matrix([[a + b for a, b in zip(*pair, strict=True)] for pair in zip(self.rows, other.rows, strict=True)])

    def __mul__(self, other: Value) -> Value:
        if type(other) is not Matrix:
            return each(lambda entry: entry * other, self)
        if self.width != other.height:
            raise Unknown("matrices that do not fit are multiplied")
        columns = list(zip(*other.rows, strict=True))
        return matrix([[sum(map(mul, row, column), ZERO) for column in columns] for row in self.rows])

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Value:
        return self * -ONE

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other


def matrix(rows: Rows) -> Value:
    return rows[0][0] if len(rows) == len(rows[0]) == 1 else Matrix(rows)


def tabulated(height: int, width: int, entry: Callable[[int, int], Value]) -> Value:
    return matrix([[entry(i, j) for j in range(width)] for i in range(height)])


def rows_of(x: Value) -> Rows:
    return x.rows if type(x) is Matrix else [[x]]


def size_of(x: Value) -> tuple[int, int]:
    return (x.height, x.width) if type(x) is Matrix else (1, 1)


def entries(x: Value) -> list[Value]:
    return [entry for row in x.rows for entry in row] if type(x) is Matrix else [x]


def each(change: Callable[[Value], Value], x: Value) -> Value:
    return Matrix([[change(entry) for entry in row] for row in x.rows]) if type(x) is Matrix else change(x)


def scaled_identity(scale: Value, size: int) -> Value:
    return tabulated(size, size, lambda i, j: scale if i == j else ZERO)


def product(factors: Sequence[Value]) -> Value:
    """Neighbours multiply as matrices, and a run that gives a 1×1 matrix is a scalar."""
    if Matrix not in map(type, factors):
        return reduce(mul, factors) if len(factors) > 1 else reduce(mul, factors, ONE)
    scale: Value = ONE
    runs: list[Matrix] = []
    for factor in factors:
        if type(factor) is Matrix and runs and runs[-1].width == factor.height:
            factor = runs.pop() * factor
        if type(factor) is Matrix:
            runs.append(factor)
        else:
            scale = scale * factor
    if len(runs) > 1:
        raise Unknown("matrices that do not fit are multiplied")
    return runs[0] * scale if runs else scale


def transpose(x: Value) -> Value:
    return Matrix([list(column) for column in zip(*x.rows, strict=True)]) if type(x) is Matrix else x


def _square(x: Value) -> Rows:
    height, width = size_of(x)
    if height != width:
        raise Unknown("a square matrix is needed")
    return rows_of(x)


def eliminate(rows: Rows, width: int) -> tuple[Rows, list[int], Value]:
    """Gauss–Jordan on the first columns: the reduced rows, the pivots' columns, and their signed product."""
    rows, volume = list(rows), ONE
    pivots: list[int] = []
    for column in range(width):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if is_nonzero(rows[i][column])), None)
        if found is None:
            if all(is_zero(row[column]) for row in rows[top:]):
                continue
            raise Unknown("a matrix may be singular")
        rows[top], rows[found] = rows[found], rows[top]
        volume = volume * rows[top][column] * (1 if found == top else -1)
        scale = reciprocal(rows[top][column])
        rows[top] = lead = [entry * scale for entry in rows[top]]
        for i, row in enumerate(rows):
            if i != top and not is_zero(row[column]):
                rows[i] = [entry - row[column] * above for entry, above in zip(row, lead, strict=True)]
        pivots.append(column)
    return rows, pivots, volume


def determinant(x: Value) -> Value:
    rows = _square(x)
    if len(rows) == 2:
        return rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]
    if len(rows) == 1:
        return x
    _, pivots, volume = eliminate(rows, len(rows))
    return volume if len(pivots) == len(rows) else ZERO


def inverse(x: Value) -> Value:
    rows = _square(x)
    size = len(rows)
    beside = [row + unit for row, unit in zip(rows, rows_of(scaled_identity(ONE, size)), strict=True)]
    reduced, pivots, _ = eliminate(beside, size)
    if len(pivots) < size:
        raise Undefined("the inverse of a singular matrix")
    return matrix([row[size:] for row in reduced])


def matrix_power(x: Matrix, count: int) -> Value:
    if count < 0:
        return matrix_power(inverse(x), -count)
    return product([x] * count) if count else scaled_identity(ONE, len(_square(x)))


def _symmetric_factors(x: Value) -> tuple[Rows, list[Value]] | None:
    """The columns of L and the diagonal of D in x = L·D·Lᵀ, or None unless x is symmetric and D ≥ 0."""
    rest = _square(x)
    if any(sign(entry) for entry in entries(x - transpose(x))):
        return None
    columns, pivots = [], []
    for i in range(len(rest)):
        lead = rest[i]
        pivot_sign = sign(lead[i])
        if pivot_sign < 0 or (pivot_sign == 0 and any(map(sign, lead))):
            return None
        column = [entry * reciprocal(lead[i]) for entry in lead] if pivot_sign else lead
        rest = [
            [a - scale * b for a, b in zip(row, lead, strict=True)] for row, scale in zip(rest, column, strict=True)
        ]
        columns.append(column)
        pivots.append(lead[i])
    return columns, pivots


def is_definite(x: Value, strict: bool) -> bool:
    factors = _symmetric_factors(x)
    return factors is not None and (not strict or all(map(sign, factors[1])))


def cholesky(x: Value) -> Value:
    """A matrix L with L·Lᵀ = x."""
    if (factors := _symmetric_factors(x)) is None:
        raise Unknown("a variance is negative")
    return transpose(
        matrix([[entry * sqrt(pivot) for entry in column] for column, pivot in zip(*factors, strict=True)])
    )


def from_blocks(blocks: Rows) -> Value:
    heights = [max(size_of(block)[0] for block in band) for band in blocks]
    widths = [max(size_of(block)[1] for block in stack) for stack in zip(*blocks, strict=True)]
    rows: Rows = []
    for height, band in zip(heights, blocks, strict=True):
        filled = [
            rows_of(tabulated(height, width, lambda i, j: ZERO) + block)
            for width, block in zip(widths, band, strict=True)
        ]
        rows += [[entry for block in filled for entry in block[i]] for i in range(height)]
    return matrix(rows)


def _diagonal(*items: Value) -> Value:
    if any(1 not in size_of(item) or (len(items) > 1 and type(item) is Matrix) for item in items):
        raise Unknown("diag of a matrix")
    diagonal = [entry for item in items for entry in entries(item)]
    return tabulated(len(diagonal), len(diagonal), lambda i, j: diagonal[i] if i == j else ZERO)


def _trace(x: Value) -> Value:
    return sum((row[i] for i, row in enumerate(_square(x))), ZERO)


def _rank(x: Value) -> Value:
    return ZERO + len(eliminate(rows_of(x), size_of(x)[1])[1])


def _kronecker(a: Value, b: Value) -> Value:
    return from_blocks([[entry * b for entry in row] for row in rows_of(a)])


def _hadamard(a: Value, b: Value) -> Value:
    if any(type(x) is not Matrix and is_zero(x) for x in (a, b)):
        return ZERO
    if size_of(a) != size_of(b):
        raise Unknown("matrices of different shapes are multiplied entry by entry")
    return matrix([list(map(mul, *pair)) for pair in zip(rows_of(a), rows_of(b), strict=True)])


def _norm(x: Value) -> Value:
    return sqrt(sum((real_part(entry * conjugate(entry)) for entry in entries(x)), ZERO))


MATRIX_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "transpose": transpose,
    "det": determinant,
    "trace": _trace,
    "rank": _rank,
    "diag": _diagonal,
    "kronecker": _kronecker,
    "hadamard": _hadamard,
    "norm": _norm,
}
