"""Matrices written out, entry by entry or block by block."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from ...terms import OMITTED, ONE, Term, add, node
from ..forms import Form, Stuck
from .words import Matrix, shared

#: The most rows or columns into which a matrix that is only named is written out.
LONGEST_SIDE = 50


class Grid:
    """More than one cell. The cells of a row share a height, and those of a column a width."""

    def __init__(self, cells: Iterable[Iterable[Matrix]]) -> None:
        self.cells = [list(row) for row in cells]
        self.calculator = self.cells[0][0].calculator
        self.heights = [reduce(shared, (cell.rows for cell in row)) for row in self.cells]
        self.widths = [reduce(shared, (cell.columns for cell in column)) for column in zip(*self.cells, strict=True)]

    def mapped(self, change: Callable[[Matrix], Matrix]) -> Grid:
        return Grid(map(change, row) for row in self.cells)

    def scaled(self, factor: Form) -> Grid:
        return self.mapped(lambda cell: cell.scaled(factor))

    @property
    def transposed(self) -> Grid:
        return Grid((cell.transposed for cell in column) for column in zip(*self.cells, strict=True))

    def _extent(self, sizes: list[Term]) -> Term:
        return OMITTED if OMITTED in sizes else self.calculator.size(add(*sizes))

    @property
    def rows(self) -> Term:
        return self._extent(self.heights)

    @property
    def columns(self) -> Term:
        return self._extent(self.widths)

    @property
    def sizes(self) -> list[Term]:
        """The sizes of the blocks on the diagonal, which must be square."""
        return common_sizes(self.heights, self.widths)

    @property
    def forms(self) -> list[list[Form]] | None:
        """Its entries, unless it is made of blocks."""
        if any(size is not ONE for size in (*self.heights, *self.widths)):
            return None
        return [[cell.form for cell in row] for row in self.cells]

    @property
    def term(self) -> Term:
        shape = len(self.heights), len(self.widths)
        return node("matrix", *(cell.term for row in self.cells for cell in row), data=shape)


Value = Matrix | Grid


def common_sizes(these: Sequence[Term], those: Sequence[Term]) -> list[Term]:
    if len(these) != len(those):
        raise Stuck("the blocks do not fit")
    return list(map(shared, these, those))


def assembled(cells: list[list[Matrix]]) -> Value:
    return cells[0][0] if len(cells) == len(cells[0]) == 1 else Grid(cells)


def is_scalar(value: Value) -> bool:
    return isinstance(value, Matrix) and value.is_scalar


def cells_of(value: Value) -> list[Matrix]:
    return [cell for row in value.cells for cell in row] if isinstance(value, Grid) else [value]


def _divided(value: Value, heights: list[Term], widths: list[Term]) -> list[list[Matrix]]:
    """The cells of a matrix that is cut into blocks of these sizes."""
    if isinstance(value, Grid):
        common_sizes(value.heights, heights)
        common_sizes(value.widths, widths)
        return value.cells
    calculator = value.calculator
    if len(heights) == len(widths) == 1:
        return [[value]]
    frame = Grid([[Matrix(calculator, height, width, {}) for width in widths] for height in heights])
    shared(frame.rows, value.rows)
    shared(frame.columns, value.columns)
    if not value.letters:
        for place, size in enumerate(frame.sizes if value.terms else ()):
            frame.cells[place][place] = Matrix(calculator, size, size, value.terms)
        return frame.cells
    if frame.forms is None:
        raise Stuck("the blocks do not fit")
    places = [[(i + 1, j + 1) for j in range(len(widths))] for i in range(len(heights))]
    return [
        [calculator.scalar(calculator.algebra.normal(node("entry", value.term, *at))) for at in row] for row in places
    ]


def _sides(value: Value, inner: list[Term], outer: Term) -> list[Term]:
    """How to cut the far side of a matrix that multiplies a grid."""
    assert isinstance(value, Matrix)
    if not value.letters:
        return inner if value.terms else [outer]
    return [ONE] * outer.integer if len(inner) > 1 and outer.op == "num" and outer.number <= LONGEST_SIDE else [outer]


def plus(a: Value, b: Value) -> Value:
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        return a + b
    grid = a if isinstance(a, Grid) else b
    assert isinstance(grid, Grid)
    left, right = (_divided(part, grid.heights, grid.widths) for part in (a, b))
    return Grid(map(Matrix.__add__, *rows) for rows in zip(left, right, strict=True))


def minus(a: Value, b: Value) -> Value:
    return plus(a, b.scaled(-b.calculator.algebra.one))


def times(a: Value, b: Value) -> Value:
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        return a @ b
    if any(isinstance(part, Matrix) and not part.terms for part in (a, b)):
        return Matrix(a.calculator, a.rows, b.columns, {})
    inner = a.widths if isinstance(a, Grid) else b.heights if isinstance(b, Grid) else []
    left = _divided(a, a.heights if isinstance(a, Grid) else _sides(a, inner, a.rows), inner)
    right = _divided(b, inner, b.widths if isinstance(b, Grid) else _sides(b, inner, b.columns))
    columns = list(zip(*right, strict=True))
    return assembled(
        [[reduce(Matrix.__add__, map(Matrix.__matmul__, row, column)) for column in columns] for row in left]
    )
