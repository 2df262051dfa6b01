r"""The words of `\intertext`, which are prose that stands between the rows of a display."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..files import Kind, Piece

_OPENING = re.compile(r"\\(?:short)?intertext\s*\{")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_INLINE = re.compile(r"\$((?:\\.|[^\\$])+)\$|\\\((.+?)\\\)", re.DOTALL)


def words_between_rows(text: str) -> Iterator[tuple[int, int]]:
    """Where each stretch of them starts and ends."""
    end = 0
    while opening := _OPENING.search(text, end):
        depth = 1
        for brace in _BRACE.finditer(text, opening.end()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                break
        else:
            return
        end = brace.start()
        if text[opening.end() : end].strip():
            yield opening.end(), end


def prose_in(display: Piece, start: int, end: int) -> Iterator[Piece]:
    """The words and the inline formulas in a stretch of a display."""
    for formula in _INLINE.finditer(display.text, start, end):
        yield display.part(Kind.WORDS, start, formula.start())
        yield display.part(Kind.INLINE, *formula.span(1 if formula[1] else 2))
        start = formula.end()
    yield display.part(Kind.WORDS, start, end)
