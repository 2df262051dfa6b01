"""Setting a counterexample as formulas."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from .. import model
from ..printing.boxes import Box, row, words
from ..printing.layout import Layout
from ..terms import Term


class Counterexample(NamedTuple):
    point: tuple[Box, ...]
    left: Box
    right: Box


def as_formulas(example: model.Counterexample) -> Counterexample:
    point = []
    for texts, terms in zip_longest(example.point, example.point_terms):
        name, value = map(_formula, texts, terms or (None, None))
        point.append(row(name, "=", value))
    return Counterexample(tuple(point), *map(_formula, (example.left, example.right), example.side_terms))


def _formula(text: str, term: Term | None) -> Box:
    return Layout(flat=True).box(term) if term else words(text)
