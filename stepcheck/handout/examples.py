"""Worked examples: the numbers that formulas give on a data set."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from .. import model
from ..printing import plain
from ..printing.boxes import Box, form, letters, row, scripts
from ..printing.breaking import width
from ..printing.layout import Layout
from ..terms import Term, number, rel, substitute
from .contents import Example, Figure, HandoutError
from .lines import PAGE
from .prose import Text

BLANK = form(r"\underline", row(*[r"\qquad"] * 6))
#: The most data points that a table shows. A plot shows them all.
LONGEST_TABLE = 60
_CURVE_POINTS = 97


def worked(
    example: model.Example,
    phrase: Callable[[str], Text],
    formula: Callable[[Term], Box],
    figures: Iterator[int],
    *,
    answers: bool,
) -> Example:
    """Without `answers`, the results are left blank and the plots, which would give them away, are left out."""
    data = _Data(example)
    short_blank = form(r"\underline", row(r"\qquad", r"\quad"))

    def result(term: Term) -> Box:
        if not answers:
            return short_blank
        if math.isinf(value := data.value(term)):
            raise HandoutError(f'in the example "{example.title}", {plain(term)} is too large to show')
        return _decimal(value, digits=4)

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
    plots = example.plots if answers else ()
    return Example(
        title=phrase(example.title),
        tables=tuple(_tables(lines)),
        left_out=data.length - len(shown),
        values=tuple(formula(rel("=", name, value)) for name, value in example.values),
        results=tuple((named(term), result(term)) for term in example.show if not data.indices(term)),
        figures=tuple(data.figure(plot, next(figures), phrase) for plot in plots),
    )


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

    def indices(self, term: Term) -> set[Term]:
        """The indices that make the term one value for each data point."""
        used = {index for part in term.walk() if part.op == "idx" for index in part.args}
        return {index for index in used & term.free if index not in self.values}

    def at(self, term: Term, position: int) -> Term:
        return substitute(term, dict.fromkeys(self.indices(term), number(position)))

    def cell(self, value: Term) -> Box:
        return _decimal(self.value(value), digits=6)

    def value(self, term: Term, more: Mapping[Term, Term] | None = None) -> float:
        from ..refute import evaluate

        try:
            if term in self.values and not more:  # so that a long column is not read once for each of its values
                return evaluate(self.values[term], {})
            return evaluate(self.example.context.unfold(term), {**self.values, **more} if more else self.values)
        except ValueError as error:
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
