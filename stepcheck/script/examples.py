"""Worked examples: formulas evaluated on a small data set, and plots of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from typing import Self

import sympy as sp

from .. import model
from ..printing import latex, plain
from ..terms import DefinitionError, Term, node, number, ordered, rel, substitute, sym
from ..terms.shapes import Shapes
from .conversion import TYPED_DIGITS
from .manuscript import Manuscript
from .nodes import Expression
from .places import ScriptError
from .typed import values


def _is_list(value: Expression) -> bool:
    return isinstance(value, Iterable | sp.MatrixBase) and not isinstance(value, str)


class Example:
    """A data set in a handout, made by `Derivation.example`."""

    def __init__(
        self, manuscript: Manuscript, title: str, data: Mapping[Expression, Expression], show: Iterable[Expression]
    ) -> None:
        self._manuscript = manuscript
        self._context = manuscript.context
        self._columns: dict[Term, tuple[Term, ...]] = {}
        self._values: dict[Term, Term] = {}
        parts = (part for step in manuscript.steps for reading in step.readings for part in reading.claim.walk())
        self._index = next((part.args[0] for part in parts if part.is_a("sum", "prod")), sym("i"))
        functions = [formula for key, value in data.items() if (formula := self._take(key, value))]
        if len({len(column) for column in self._columns.values()}) > 1:
            raise ScriptError("the lists of an example must have one length")
        shown = tuple(self._evaluable(line) for line in ([show] if isinstance(show, str | sp.Basic) else show))
        if functions:
            formulas = " and ".join(f"${latex(formula)}$" for formula in functions)
            manuscript.blocks.append(model.Prose(f"The example below takes {formulas}."))
        self._block = model.Example(manuscript.text(title), self._context, tuple(self._columns.items()), (), shown)
        self._position = len(manuscript.blocks)
        manuscript.blocks.append(self._block)
        self._publish()

    def plot(
        self,
        caption: str,
        *,
        x: Expression,
        y: Expression,
        between: tuple[float, float] | None = None,
        curves: Mapping[str, Expression] | None = None,
        points: Iterable[tuple[Expression, Expression]] = (),
    ) -> Self:
        """Add a figure whose axes are labelled `x` and `y`.

        `curves` maps captions to formulas in the symbol `x`, which runs `between` two numbers. A point such as
        `(x[i], y[i])` stands for one in each row of the data.
        """
        manuscript, drawn = self._manuscript, []
        across = manuscript.value(x)
        for name, line in (curves or {}).items():
            if across.op != "sym" or between is None or not between[0] < between[1]:
                raise ScriptError("curves need a symbol for `x`, and its range as between=(low, high)")
            value = self._evaluable(line, across)
            drawn.append(model.Curve(manuscript.text(name), value, across, float(between[0]), float(between[1])))
        marked = tuple((self._evaluable(left), self._evaluable(up)) for left, up in points)
        if not drawn and not marked:
            raise ScriptError("a plot needs curves or points")
        plot = model.Plot(manuscript.text(caption), across, manuscript.value(y), tuple(drawn), marked)
        self._block = replace(self._block, plots=(*self._block.plots, plot))
        self._publish()
        return self

    def _publish(self) -> None:
        self._manuscript.blocks[self._position] = replace(self._block, values=tuple(self._values.items()))

    def _take(self, key: Expression, value: Expression) -> Term | None:
        """Record one entry of the data. For a function, return the equation that gives it."""
        manuscript = self._manuscript
        if isinstance(key, sp.IndexedBase):
            name = manuscript.converter.names.member(key, [self._index])
        else:
            name = manuscript.value(key)
        if name.head in self._context.defined:
            raise ScriptError(f"{plain(name)} is defined, so an example cannot give it a value")
        if name.op == "sym" and (isinstance(key, sp.MatrixSymbol) or isinstance(value, sp.MatrixBase)):
            self._values[name] = self._sized(name, self._matrix(value))
            return None
        if name.op == "sym" and isinstance(value, Iterable) and not isinstance(value, str):
            raise ScriptError(f"a list of data needs a family, and {key} is a symbol; make it a sympy.IndexedBase")
        if name.op == "apply":
            formula = manuscript.value(value)
            try:
                self._context = self._context.define(name, formula)
            except DefinitionError as error:
                raise ScriptError(f"cannot give {plain(name)} a formula: {error}") from None
            return rel("=", name, formula)
        if name.op == "idx" and len(name.args) == 1 and isinstance(value, Iterable) and not isinstance(value, str):
            self._columns[name.with_args([self._index])] = column = tuple(map(self._datum, value))
            if len({entry.data if entry.op == "matrix" else None for entry in column}) > 1:
                raise ScriptError(f"the values of {plain(name)} must have one shape")
            if column and column[0].op == "matrix":
                self._sized(name, column[0])
        elif name.op == "sym":
            self._values[name] = self._number(value)
        else:
            raise ScriptError(f"expected a family with a list, or a symbol with a number, not {plain(name)}: {value}")
        return None

    def _datum(self, value: Expression) -> Term:
        return self._matrix(value) if _is_list(value) else self._number(value)

    def _matrix(self, value: Expression) -> Term:
        """From a matrix of SymPy's or NumPy's, a list of rows, or a flat list for a column."""
        value = value.tolist() if hasattr(value, "tolist") else value
        rows = [list(line) if _is_list(line) else [line] for line in value] if _is_list(value) else []
        if not rows or not rows[0] or any(len(line) != len(rows[0]) for line in rows):
            raise ScriptError("a matrix needs a list of rows of one length, and a vector a list of numbers")
        return node("matrix", *(self._number(entry) for line in rows for entry in line), data=(len(rows), len(rows[0])))

    def _sized(self, name: Term, matrix: Term) -> Term:
        """The matrix, once the sizes that its name was declared with have their values from it."""
        declared = Shapes(self._manuscript.context.facts).declared.get(name.head, ())
        for size, found in zip(declared, map(number, matrix.dimensions), strict=False):
            expected = self._values.setdefault(size, found) if size.op == "sym" else size if size.op == "num" else found
            if expected is not found:
                shape = " × ".join(plain(self._values.get(each, each)) for each in declared)
                raise ScriptError(
                    f"{plain(name)} is {shape}, and its value is {' × '.join(map(str, matrix.dimensions))}"
                )
        return matrix

    def _number(self, value: Expression) -> Term:
        """Data are only displayed and evaluated, so a measured float may be rounded."""
        value = values.plain(value) if isinstance(value, int | float) else value
        if isinstance(value, float) and not math.isfinite(value):
            raise ScriptError(f"the data hold {value}; leave that point out")
        term = self._manuscript.value(float(f"{value:.{TYPED_DIGITS}g}") if isinstance(value, float) else value)
        if term.free:
            raise ScriptError(f"expected a number, not {plain(term)}")
        return term

    def _evaluable(self, line: Expression, *varying: Term) -> Term:
        """A formula whose every symbol has a value. Its one free index, if it has one, runs over the data."""
        term = self._manuscript.value(line)
        unfolded = self._context.unfold(term)
        sizes = {part.args[3] for part in unfolded.walk() if part.is_a("sum", "prod")} & unfolded.free
        for size, column in product(ordered(sizes), self._columns.values()):
            self._values.setdefault(size, number(len(column)))
        indices = {index for part in term.walk() if part.op == "idx" for index in part.args if index in term.free}
        if len(indices := indices - self._values.keys()) == 1:
            term = substitute(term, dict.fromkeys(indices, self._index))
            unfolded = self._context.unfold(term)
        missing = unfolded.free - {*varying, *self._values, *(name for member in self._columns for name in member.free)}
        if missing:
            names = (plain(name if name.op == "sym" else sym(name.name)) for name in ordered(missing))
            raise ScriptError(f"the example gives no value for {', '.join(names)}")
        return term
