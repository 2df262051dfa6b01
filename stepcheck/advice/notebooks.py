"""Where the text of each cell stands in a notebook's JSON, so that a line can go in without writing the rest anew."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:\ufeff]*")
#: One character of a string, as JSON spells it.
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)


class _Value(NamedTuple):
    start: int
    end: int
    value: Any


class Cell(NamedTuple):
    notebook: str
    strings: list[_Value]
    is_list: bool

    @property
    def text(self) -> str:
        return "".join(string.value for string in self.strings)

    def splice(self, offset: int, line: str) -> tuple[int, str]:
        """Where in the notebook to put what, so that the cell's text has the line at the offset."""
        literal = json.dumps(line, ensure_ascii=self.notebook.isascii())
        for start, end, value in self.strings:
            if offset >= len(value):
                offset -= len(value)
            elif self.is_list and not offset:
                before = self.notebook[max(0, start - 100) : start]
                return start, f"{literal},{before[len(before.rstrip()) :]}"
            else:
                return list(_CHARACTER.finditer(self.notebook, start + 1, end))[offset].start(), literal[1:-1]
        raise IndexError("the cell ends before that line")


def markdown_cells(notebook: str) -> dict[int, Cell]:
    """By their numbers among all the cells, from 1."""
    cells = {}
    for number, cell in enumerate(_items(notebook, _fields(notebook, _skip(notebook, 0))["cells"].start), 1):
        if cell.value["cell_type"] == "markdown" and (source := _fields(notebook, cell.start).get("source")):
            is_list = isinstance(source.value, list)
            cells[number] = Cell(notebook, list(_items(notebook, source.start)) if is_list else [source], is_list)
    return cells


def _skip(text: str, position: int) -> int:
    found = _BETWEEN.match(text, position)
    return found.end() if found else position


def _items(text: str, start: int) -> Iterator[_Value]:
    """The members of the array that opens at `start`, or an object's keys and values in turn."""
    position = start + 1
    while text[position := _skip(text, position)] not in "]}":
        value, end = _DECODER.raw_decode(text, position)
        yield _Value(position, end, value)
        position = end


def _fields(text: str, start: int) -> dict[str, _Value]:
    items = list(_items(text, start))
    return {key.value: value for key, value in zip(items[::2], items[1::2], strict=True)}
