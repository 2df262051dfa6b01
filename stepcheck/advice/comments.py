"""Putting comments into a file's content, and changing no other byte of it."""

from __future__ import annotations

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import notebooks

_LINE_END = re.compile(r"\r\n|\r|\n")
#: These would take away a byte order mark, and put back one of their own choice.
_BY_MARK = {"utf-16": ("utf-16-be", "utf-16-le"), "utf-32": ("utf-32-be", "utf-32-le"), "utf-8-sig": ("utf-8",)}


class Unwritable(Exception):
    """A file that cannot take comments safely. The message says why."""


class Comment(NamedTuple):
    """A line to put before line `line` of a file or cell."""

    path: str
    cell: int | None
    line: int
    text: str


def as_placed(comments: Iterable[Comment]) -> Iterator[Comment]:
    """Each with the line that it has once all are in."""
    earlier: Counter[tuple[str, int | None]] = Counter()
    for comment in sorted(comments, key=lambda comment: comment.line):
        yield comment._replace(line=comment.line + earlier[comment.path, comment.cell])
        earlier[comment.path, comment.cell] += 1


def commented(path: str, directive: str, markdown: bool) -> str:
    """A directive as that kind of file writes it. Site generators would act on `{{`, even in a comment."""
    if not markdown or path.lower().endswith(".tex"):
        return f"% stepcheck: {directive}"
    directive = re.sub(r"(?<=\{)(?=[{%#])|(?<=-)(?=-)|(?<=\*)(?=/)", " ", directive)
    return f"{{/* stepcheck: {directive} */}}" if path.lower().endswith(".mdx") else f"<!-- stepcheck: {directive} -->"


def codec_of(content: bytes, encoding: str | None) -> str:
    """One that reads a byte order mark as a character, so that it is written back as it was."""
    name = codecs.lookup(encoding or "utf-8").name
    choices = _BY_MARK.get(name, (name,))
    return next((choice for choice in choices[:-1] if content.startswith("\ufeff".encode(choice))), choices[-1])


def text_of(content: str | bytes, encoding: str | None) -> str:
    return content if isinstance(content, str) else content.decode(codec_of(content, encoding))


def with_comments(content: str | bytes, comments: Iterable[Comment], encoding: str | None) -> str | bytes:
    if isinstance(content, str):
        return _inserted(content, comments)
    codec = codec_of(content, encoding)
    try:
        if (text := content.decode(codec)).encode(codec) == content:
            return _inserted(text, comments).encode(codec)
    except UnicodeError:
        pass
    raise Unwritable(f"it would not come back unchanged from {codec}")


def _inserted(text: str, comments: Iterable[Comment]) -> str:
    by_cell: dict[int | None, list[Comment]] = {}
    for comment in comments:
        by_cell.setdefault(comment.cell, []).append(comment)
    if None in by_cell:
        splices = _splices(text, by_cell[None])
    else:
        cells = notebooks.markdown_cells(text)
        splices = [
            cells[number].splice(*splice)
            for number, wanted in by_cell.items()
            if number
            for splice in _splices(cells[number].text, wanted)
        ]
    parts: list[str] = []
    done = 0
    for offset, addition in sorted(splices, key=lambda splice: splice[0]):
        parts += text[done:offset], addition
        done = offset
    return "".join((*parts, text[done:]))


def _splices(text: str, comments: Iterable[Comment]) -> list[tuple[int, str]]:
    """Each comment with its offset. It ends as the line above it does, or else as the line below."""
    ends = list(_LINE_END.finditer(text))
    splices = []
    for comment in comments:
        above = ends[comment.line - 2] if comment.line > 1 else None
        ending = above[0] if above else ends[0][0] if ends else "\n"
        splices.append((above.end() if above else int(text.startswith("\ufeff")), comment.text + ending))
    return splices
