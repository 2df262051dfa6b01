"""The text of a file, and the pieces that it is cut into."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ...model import InputError, Place

#: The most bytes in a document, with all that it inputs. A notebook, which holds its pictures, may be larger.
LARGEST_DOCUMENT = 20_000_000
LARGEST_NOTEBOOK = 200_000_000

DIRECTIVE = re.compile(r"\s*stepcheck\s*:\s*", re.IGNORECASE)

_LONGEST_QUOTE = 300
_SPACES = "\u00a0\u2007\u202f\u200b\ufeff"


@dataclass(frozen=True, eq=False)
class Source:
    """A file or a notebook's cell."""

    path: str
    text: str
    cell: int | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def offset(self, index: int) -> int:
        """Where a line starts, counting lines from 0."""
        return self._starts[index] if index < len(self._starts) else len(self.text)

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def place(self, start: int, end: int) -> Place:
        line, last = self.line(start), self.line(max(start, end - 1))
        column, end_column = start - self._starts[line - 1] + 1, max(start, end) - self._starts[last - 1] + 1
        return Place(self.path, line, column, last, self.cell, self.lines[line - 1], end_column)


class Kind(Enum):
    WORDS = auto()
    CODE = auto()
    TITLE = auto()
    HEADING = auto()
    INLINE = auto()
    DISPLAY = auto()
    DIRECTIVE = auto()
    UNREAD = auto()
    """What may be mathematics, or may hide some, and was not understood."""


class Origin(NamedTuple):
    """Where the text of a piece comes from, from `offset` on: a stretch that it copies, or a macro's use."""

    offset: int
    source: Source
    start: int
    end: int
    copied: bool


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of a source, without its delimiters and with the author's macros written out."""

    kind: Kind
    source: Source
    start: int
    text: str
    label: str | None = None
    level: int = 0
    cause: str = ""
    """Why it is unread."""
    origins: Sequence[Origin] = ()
    """None are needed if the text stands at `start` as it is."""

    def place(self, start: int = 0, end: int | None = None) -> Place:
        source, spans = self._spans(start, end)
        return source.place(spans[0][0], max([last for _, last in spans]))

    def written(self, start: int = 0, end: int | None = None) -> str:
        """What the author typed for this part of the text."""
        if not self.origins:
            return self.text[start:end]
        source, spans = self._spans(start, end)
        return source.text[min(spans)[0] : max([last for _, last in spans])]

    def _spans(self, start: int, end: int | None) -> tuple[Source, list[tuple[int, int]]]:
        end = len(self.text) if end is None else end
        if not self.origins:
            return self.source, [(self.start + start, self.start + end)]
        first = max(bisect_right(self.origins, start, key=itemgetter(0)) - 1, 0)
        origins = self.origins[first : max(bisect_left(self.origins, end, key=itemgetter(0)), first + 1)]
        return origins[0].source, [
            (min(low + max(start - offset, 0), high), min(low + end - offset, high)) if copied else (low, high)
            for offset, source, low, high, copied in origins
            if source is origins[0].source
        ]

    def part(self, kind: Kind, start: int, end: int) -> Piece:
        """A stretch of its text as a piece of its own."""
        origins = [origin._replace(offset=origin.offset - start) for origin in self.origins]
        return Piece(kind, self.source, self.start + start, self.text[start:end], origins=origins)

    def unread(self, cause: str, start: int = 0, end: int | None = None) -> Piece:
        """An unread piece for this part, or for as much of it as stands on its first line."""
        source, [(first, _), *_] = self._spans(start, end)
        line = source.text[first : first + _LONGEST_QUOTE].partition("\n")[0]
        return Piece(Kind.UNREAD, source, first, line[: len(self.written(start, end))].rstrip(), cause=cause)


def normalised(text: str) -> str:
    """The text with one kind of line end and one kind of space."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for space in _SPACES:
        text = text.replace(space, " ")
    return text


def read_text(path: str, encoding: str | None, limit: int, unsaved: str | bytes | None = None) -> str:
    """The text of a file, or of standard input for `-`. What is `unsaved` stands in for its content."""
    if isinstance(unsaved, str):
        unsaved, encoding = unsaved.encode(errors="replace"), None
    try:
        if unsaved is not None:
            data = unsaved
        elif path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000} MB")
    advice = "save it as UTF-8 or name its encoding, as in --encoding latin-1 or --encoding utf-16"
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"{path}: --encoding {encoding} is not a known text encoding") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"not {encoding or 'UTF-8'} text, so a binary file or one in another encoding"
        raise InputError(f"{path}:{line}: {cause}: {advice}") from None
    if "\0" in text:
        raise InputError(f"{path}: holds zero bytes, so it is a binary file or text in another encoding: {advice}")
    return normalised(text)


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces in place of each match, so that no offset moves."""
    return pattern.sub(lambda match: " " * len(match[0]), text)
