"""The lines before which a comment can stand without changing how the page is typeset."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt

from ..documents.files import Kind, Piece, Source

_OPENERS, _CLOSERS = ("$", r"\[", r"\("), ("$", r"\]", r"\)")
#: In these a percent sign is printed, though formulas work.
_LITERAL = re.compile(r"\\begin\{(alltt|semiverbatim|Highlighting)\}.*?(?:\\end\{\1\}|\Z)", re.DOTALL)
_FRONT_MATTER = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n(?=\S).*?\n(?:---|\.\.\.|\+\+\+)[ \t]*(?=\n)", re.DOTALL)
#: Lines that in some dialect belong to the block above them: what is indented, a definition, a tab, an item, a
#: footnote, a caption, a part of a table, pandoc's title, and MDX's imports.
_BELONGING = re.compile(
    r"""\s | [:~]\s | ={3} | /{3} | \(?(?:[A-Za-z]|[ivxlc]+|\#|@[\w-]*)[.)]\s | \(\d+\)\s | \[\^ | Table: | [-+]-- | %
    | </ | <(?:li|tr|td|th|dd|dt|summary)\b | (?:import|export)\s""",
    re.VERBOSE,
)
#: A blank line, a heading or a directive.
_CLOSED = re.compile(r"\s*$|#{1,6} |(?:<!--|\{/\*) stepcheck:.*(?:-->|\*/\})\s*$")
_TARGET = re.compile(r"\(\S+\)=\s*$")


def safe_lines(source: Source, pieces: Iterable[Piece], markdown: bool) -> list[int]:
    """In order, counting from 1. In Markdown they start an outermost block, since a comment would end any other."""
    inside = {line for piece in pieces for line in _lines_within(source, piece)}
    if markdown:
        return [line for line in _block_starts(source) if line not in inside]
    for found in _LITERAL.finditer(source.text):
        inside.update(range(source.line(found.start()) + 1, source.line(found.end()) + 1))
    return [line for line in range(1, len(source.lines) + 1) if line not in inside]


def _lines_within(source: Source, piece: Piece) -> range:
    """The lines that start inside a formula, its delimiters included, or inside code."""
    if piece.kind not in (Kind.INLINE, Kind.DISPLAY, Kind.CODE):
        return range(0)
    place, text = piece.place(), source.text
    start = source.offset(place.line - 1) + place.column - 1
    end = source.offset(place.end_line - 1) + place.end_column - 1
    if piece.kind is not Kind.CODE and not piece.text.startswith(r"\begin{equation"):
        before, after = text[max(0, start - 200) : start], text[end : end + 200]
        if before.rstrip().endswith(_OPENERS) and after.lstrip().startswith(_CLOSERS):
            start, end = start - len(before) + len(before.rstrip()) - 1, end + len(after) - len(after.lstrip()) + 1
    return range(source.line(start) + 1, source.line(max(start, end - 1)) + 1)


def _block_starts(source: Source) -> Iterator[int]:
    matter = _FRONT_MATTER.match(source.text)
    text = "\n" * matter[0].count("\n") + source.text[matter.end() :] if matter else source.text
    lines, last_block = text.split("\n"), ""
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        if token.map and not token.level:
            first = token.map[0]
            is_apart = not first or _CLOSED.match(lines[first - 1])
            if is_apart and not _BELONGING.match(lines[first]) and not _TARGET.match(last_block):
                yield first + 1
            last_block = lines[token.map[1] - 1]
