"""Setting a counterexample, which the checker gives in plain text, as formulas."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from .. import model
from ..printing.boxes import Box, grid, row, words
from ..printing.signs import FORMS
from ..printing.typed import typed

#: The first form in the table that is written with each combining mark.
_ACCENTS = {form.plain[-1]: name for name, form in reversed(FORMS.items()) if unicodedata.combining(form.plain[-1])}


class Counterexample(NamedTuple):
    point: tuple[Box, ...]
    left: Box
    right: Box


def as_formulas(example: model.Counterexample) -> Counterexample:
    point = tuple(row(_formula(name), "=", _formula(value)) for name, value in example.point)
    return Counterexample(point, _formula(example.left), _formula(example.right))


def _formula(plain: str) -> Box:
    if re.search(r"[a-z]{2} [a-z]|undefined|true|false|[\\{}√]|[_^]\(|\de[-+]?\d", plain):
        return words(plain)
    if matrix := re.fullmatch(r"\[([^][()]*;[^][()]*)\]", plain):
        return grid("pmatrix", (map(_formula, line.split(",")) for line in matrix[1].split(";")))
    source = re.sub(r"_([^\W_]+)", r"_{\1}", plain)
    source = re.sub(r"(?<![{A-Za-z])[A-Za-z]{2,}", r"\\mathrm{\g<0>}", source)
    source = "".join(_script(mark, "".join(run)) for mark, run in groupby(source, _script_mark))
    source = source.replace("},_{", ",")
    return typed(re.sub(f"(.)([{''.join(_ACCENTS)}])", lambda found: f"{_ACCENTS[found[2]]}{{{found[1]}}}", source))


def _script_mark(character: str) -> str:
    return {"<sub>": "_", "<super>": "^"}.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _script(mark: str, run: str) -> str:
    return f"{mark}{{{unicodedata.normalize('NFKC', run)}}}" if mark else run
