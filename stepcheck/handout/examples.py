"""Worked examples: the numbers that formulas give on a data set."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

from .. import model
from ..printing import plain
from ..printing.boxes import Box, form, grid, letters, row, scripts
from ..printing.breaking import width
from ..printing.layout import Layout
from ..terms import Term, node, number, rel, substitute, value_of
from ..terms.shapes import ShapeError, Shapes
from .contents import Edition, Example, Figure, HandoutError
from .exercises import rule
from .lines import PAGE
from .prose import Text

#: The most data points that a table shows. A plot shows them all.
LONGEST_TABLE = 60
_CURVE_POINTS = 97
#: In ems, the blank for one number.
_NUMBER_ROOM = 3


def worked(
    example: model.Example,
    phrase: Callable[[str], Text],
    formula: Callable[[Term], Box],
    figures: Iterator[int],
    edition: Edition,
    later: Iterable[Term],
) -> Example:
    """A worksheet has no plots, and leaves blank the results that the formulas `later` do not show anyway."""
    data = _Data(example)
    printed = set(_numbers_in(later)) if edition is not Edition.FULL else set()

    def result(term: Term) -> Box:
        rows = data.entries(term)
        if any(math.isinf(value) for line in rows for value in line):
            raise HandoutError(f'in the example "{example.title}", {plain(term)} is too large to show')
        is_blank = edition is not Edition.FULL and not all(
            _rounded(value) in printed for line in rows for value in line
        )
        cells = [[_decimal(value, digits=4) for value in line] for line in rows]
        if is_blank and edition is Edition.WORKSHEET:
            cells = [[rule(_NUMBER_ROOM)] * len(line) for line in cells]
        elif is_blank:  # a line under each entry would make a column look like a fraction
            return form(r"\underline", _together(cells))
        return _together(cells)

    def named(term: Term) -> Box:
        definition = example.context.defined.get(term)
        whole = formula(rel("=", term, definition.value)) if definition else None
        return whole if whole and width(whole) < 0.7 * PAGE else formula(term)

    shown = range(1, min(data.length, LONGEST_TABLE) + 1)
    lines = [
        [formula(member), *(data.cell(value) for value in values[: len(shown)])] for member, values in example.data
    ]
    lines += (
        [formula(term), *(result(data.at(term, at)) for at in shown)] for term in example.show if data.indices(term)
    )
    if example.data:
        lines.insert(0, [formula(example.data[0][0].args[0]), *(letters(str(at)) for at in shown)])
    plots = example.plots if edition is not Edition.WORKSHEET else ()
    return Example(
        title=phrase(example.title),
        tables=tuple(_tables(lines)),
        left_out=data.length - len(shown),
        values=tuple(formula(rel("=", name, value)) for name, value in example.values),
        results=tuple((named(term), result(term)) for term in example.show if not data.indices(term)),
        figures=tuple(data.figure(plot, next(figures), phrase) for plot in plots),
    )


def _together(cells: list[list[Box]]) -> Box:
    return grid("pmatrix", cells) if cells[1:] or cells[0][1:] else cells[0][0]


def _rounded(value: float) -> str:
    return f"{abs(value):.3e}"


def _numbers_in(formulas: Iterable[Term]) -> Iterator[str]:
    """Among letters, a single digit is more likely an exponent or a coefficient than a result."""
    for formula in formulas:
        for part in formula.walk():
            value = value_of(part)
            if (
                value is not None
                and abs(value) < sys.float_info.max
                and (not formula.free or abs(value) not in range(10))
            ):
                yield _rounded(float(value))


def _tables(lines: list[list[Box]]) -> Iterator[tuple[tuple[Box, ...], ...]]:
    """Cut long lines into as few tables as fit the page, of equal length."""
    length = max(map(len, lines), default=1) - 1
    if length:
        cell = 1.1 + max(width(box) for line in lines for box in line[1:])
        most = max(1, int((PAGE - max(width(line[0]) for line in lines)) / cell))
        columns = math.ceil(length / math.ceil(length / most))
        for start in range(1, length + 1, columns):
            yield tuple((line[0], *line[start : start + columns]) for line in lines)


def _decimal(value: float, digits: int) -> Box:
    mantissa, _, exponent = f"{abs(value):.{max(digits, min(9, len(f'{abs(value):.0f}')))}g}".partition("e")
    power = scripts(letters("10"), above=_decimal(int(exponent), digits)) if exponent else None
    return row(*["negative"] * (value < 0), letters(mantissa), *((r"\times", power) if power else ()))


class _Data:
    def __init__(self, example: model.Example) -> None:
        self.example = example
        self.length = max((len(values) for _, values in example.data), default=0)
        self.values = dict(example.values)
        for member, values in example.data:
            self.values.update((self.at(member, at), value) for at, value in enumerate(values, 1))
        firsts = [*example.values, *((member, values[0]) for member, values in example.data if values)]
        self._shapes = Shapes(
            (node("member", name, node("space", *value.dimensions)) for name, value in firsts if value.op == "matrix"),
            same=lambda a, b: self.value(a) == self.value(b),
        )

    def indices(self, term: Term) -> set[Term]:
        """The indices that make the term one value for each data point."""
        used = {index for part in term.walk() if part.op == "idx" for index in part.args}
        return {index for index in used & term.free if index not in self.values}

    def at(self, term: Term, position: int) -> Term:
        return substitute(term, dict.fromkeys(self.indices(term), number(position)))

    def cell(self, value: Term) -> Box:
        return _together([[_decimal(entry, digits=6) for entry in line] for line in self.entries(value)])

    def entries(self, term: Term) -> list[list[float]]:
        """Row by row. A number has one."""
        try:
            shape = self._shapes.of(self.example.context.unfold(term))
        except ShapeError:
            raise HandoutError(
                f'in the example "{self.example.title}", the shapes in {plain(term)} do not fit'
            ) from None
        if shape is None:
            return [[self.value(term)]]
        rows, columns = (range(1, round(self.value(size)) + 1) for size in shape)
        return [[self.value(node("entry", term, row, column)) for column in columns] for row in rows]

    def value(self, term: Term, more: Mapping[Term, Term] | None = None) -> float:
        from ..refute import evaluate

        try:
            if term in self.values and not more:  # so that a long column is not read once for each of its values
                return evaluate(self.values[term], {})
            return evaluate(self.example.context.unfold(term), {**self.values, **more} if more else self.values)
        except ValueError as error:
            term = term.args[0] if term.op == "entry" else term
            raise HandoutError(f'in the example "{self.example.title}", {plain(term)} has no value: {error}') from error

    def figure(self, plot: model.Plot, number: int, phrase: Callable[[str], Text]) -> Figure:
        curves = tuple((phrase(curve.caption), *self._curve(curve)) for curve in plot.curves)
        points = tuple(self._points(x, y) for x, y in plot.points)
        across, up = (Text("formula", formula=Layout().box(term)) for term in (plot.x, plot.y))
        return Figure(number, phrase(plot.caption), across, up, curves, points)

    def _points(self, x: Term, y: Term) -> tuple[list[float], list[float]]:
        positions = range(1, self.length + 1 if self.indices(x) or self.indices(y) else 2)
        return [self.value(self.at(x, at)) for at in positions], [self.value(self.at(y, at)) for at in positions]

    def _curve(self, curve: model.Curve) -> tuple[list[float], list[float]]:
        """A curve has gaps where it is undefined, but must have a value somewhere."""
        xs = [curve.low + (curve.high - curve.low) * at / (_CURVE_POINTS - 1) for at in range(_CURVE_POINTS)]
        ys, errors = [], []
        for x in xs:
            try:
                ys.append(self.value(curve.value, {curve.variable: number(Fraction(f"{x:.12g}"))}))
            except HandoutError as error:
                ys.append(math.nan)
                errors.append(error)
        if len(errors) == len(xs):
            raise errors[0]
        return xs, ys
