"""One pass over Markdown from left to right: what lies ahead, and the pieces so far."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache

from ..clues import PROSE
from ..source import Kind, Piece, Source, blanked
from ..tex import TexReader, expanded
from .configuration import Configuration

CONTAINER_MARKS = re.compile(r"(?:[ \t]*(?:>|[-+*:~] |\(?[\w#@]{1,4}[.)] |\[\^\w+\]: ))*+")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_PARAGRAPH_OF_PROSE = re.compile(_BLANK_LINE.pattern + PROSE)


@lru_cache(maxsize=256)
def _literal(closer: str) -> re.Pattern[str]:
    return re.compile(re.escape(closer))


class Scanner:
    def __init__(self, tex: TexReader, source: Source, configuration: Configuration) -> None:
        self.tex, self.document, self.source, self.text = tex, tex.document, source, source.text
        self.expander, self.configuration = tex.tex, configuration
        self.words_from = 0
        self.fences: list[int] = []
        """Where each fenced block starts. No formula reaches into one."""
        self._paragraph_end = -1
        self._found: dict[str | re.Pattern[str], re.Match[str] | None] = {}

    def find(self, closer: str | re.Pattern[str], position: int) -> re.Match[str] | None:
        """The next closer. No stretch is searched twice, however many openers lack theirs."""
        known = self._found.get(closer)
        if (known.start() < position) if known else (closer not in self._found):
            pattern = _literal(closer) if isinstance(closer, str) else closer
            known = self._found[closer] = pattern.search(self.text, position)
        return known

    def _next_fence(self, position: int) -> int:
        at = bisect_left(self.fences, position)
        return self.fences[at] if at < len(self.fences) else len(self.text)

    def next_prose(self, position: int) -> int:
        """Where a fence starts, or a paragraph that no formula could go on with."""
        prose = self.find(_PARAGRAPH_OF_PROSE, position)
        return min(prose.start() if prose else len(self.text), self._next_fence(position))

    def paragraph(self, position: int) -> int:
        """Where the paragraph ends."""
        if position > self._paragraph_end:
            blank = self.find(_BLANK_LINE, position)
            self._paragraph_end = min(blank.start() if blank else len(self.text), self._next_fence(position))
        return self._paragraph_end

    def skip(self, start: int, end: int) -> int:
        """Leave a stretch out of the words."""
        if start > self.words_from:
            self.add(Kind.WORDS, self.words_from, self.text[self.words_from : start])
        self.words_from = end
        return end

    def add(self, kind: Kind, start: int, text: str) -> None:
        self.document.pieces.append(Piece(kind, self.source, start, text))

    def formula(self, kind: Kind, start: int, text: str, label: str | None = None) -> list[Piece]:
        pieces = expanded(self.expander, Piece(kind, self.source, start, text, label))
        self.document.pieces += pieces
        return pieces

    def unread(self, start: int, end: int, cause: str) -> int:
        self.skip(start, end)
        self.document.pieces.append(Piece(Kind.UNREAD, self.source, start, self.text[start:end], cause=cause))
        return end

    def quotations(self, position: int) -> int:
        marks = CONTAINER_MARKS.match(self.source.lines[self.source.line(position) - 1])
        return marks[0].count(">") if marks else 0

    def unquoted(self, opener: int, first: int, last: int) -> str:
        """The text without the marks of the quotations that its opener stands in."""
        text = self.text[first:last]
        if ">" not in text or "\n" not in text:
            return text
        depth = self.quotations(opener)
        return blanked(re.compile(rf"(?<=\n)(?:[ \t]*>){{1,{depth}}}"), text) if depth else text

    def code(self, start: int, end: int) -> int:
        self.skip(start, end)
        self.add(Kind.CODE, start, self.text[start:end])
        return end
