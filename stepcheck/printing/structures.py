"""The notation of matrices, probability and sets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import OMITTED, Term
from ..terms.distributions import DISTRIBUTIONS
from .boxes import EMPTY, fence, form, grid, joined, letters, operator, row, scripts
from .pieces import Level, Notation, Piece, spelled
from .typed import typed

if TYPE_CHECKING:
    from .layout import Layout

_MOMENTS = {
    "expect": (form(r"\mathbb", letters("E")), "[", "]"),
    "variance": (operator("Var"), "(", ")"),
    "covariance": (operator("Cov"), "(", ")"),
    "probability": (form(r"\mathbb", letters("P")), "(", ")"),
}


def _matrix(layout: Layout, term: Term) -> Piece:
    columns = term.dimensions[1]
    cells = [layout.box(entry) for entry in term.args]
    if any(cell.tall and entry.free for cell, entry in zip(cells, term.args, strict=True)):
        cells = [form("display", cell) for cell in cells]
    return Piece(grid("pmatrix", (cells[at : at + columns] for at in range(0, len(cells), columns))))


def _constant_matrix(layout: Layout, term: Term) -> Piece:
    name = letters("I") if term.op == "identity" else form(r"\mathbf", letters("0" if term.op == "zeros" else "1"))
    sizes = [layout.box(size, Level.PRODUCT) for size in term.args if size is not OMITTED]
    return Piece(scripts(name, joined(r"\times", sizes)) if sizes else name)


def _entry(layout: Layout, term: Term) -> Piece:
    return Piece(scripts(fence(layout.box(term.args[0]), "[", "]"), layout.indices(term.args[1:])))


def _moment(layout: Layout, term: Term) -> Piece:
    name, left, right = _MOMENTS[term.op]
    arity = 2 if term.op == "covariance" else 1
    inside = joined(",", map(layout.box, term.args[:arity]))
    if term.args[arity:]:
        inside = row(inside, r"\mid", layout.listed(term.args[arity:]))
    return Piece(row(name, fence(inside, left, right)))


def _law(layout: Layout, term: Term) -> Piece:
    law = term if term.op == "law" else term.args[0]
    spelling = DISTRIBUTIONS[law.name].spellings[0] if law.name in DISTRIBUTIONS else law.name
    name = form(r"\mathcal", letters("N")) if law.name == "normal" else spelled(spelling)
    inside = layout.listed(law.args)
    if term.op == "density":
        inside = row(layout.box(term.args[1]), ";", inside)
    return Piece(name if inside == EMPTY else row(name, fence(inside)))


def _space(layout: Layout, term: Term) -> Piece:
    sizes = joined(r"\times", (layout.box(size, Level.PRODUCT) for size in term.args))
    return Piece(scripts(typed(r"\mathbb{R}"), above=sizes), Level.POWER)


NOTATION: Notation = {
    "matrix": _matrix,
    **dict.fromkeys(("identity", "zeros", "ones"), _constant_matrix),
    "entry": _entry,
    **dict.fromkeys(_MOMENTS, _moment),
    **dict.fromkeys(("law", "density"), _law),
    "numbers": lambda _, term: Piece(typed(r"\mathbb{N}_0" if term.numbers == "N0" else rf"\mathbb{{{term.numbers}}}")),
    "space": _space,
    "interval": lambda layout, term: Piece(fence(layout.listed(term.args), *term.ends)),
    "finite": lambda layout, term: Piece(fence(layout.listed(term.args), r"\lbrace", r"\rbrace")),
    "range": lambda layout, term: Piece(layout.filled(r"\left\{ #1, \ldots, #2 \right\}", *term.args)),
}
