"""The layout of a document for its handout. Only Markdown keeps its headings and prose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ..model import Block, Chain, Heading, Prose
from .files import Document, Kind, Piece

_MARGIN = re.compile(r"\s*\n| +(?=\S)(?<!    )")


def _title(document: Document) -> Piece | None:
    """The title that the file declares, or else a top heading that opens it."""
    headings = (piece for piece in document.pieces if piece.kind in (Kind.TITLE, Kind.HEADING, Kind.DISPLAY))
    first = next(headings, None)
    return first if first and (first.kind is Kind.TITLE or first.level == 1) else None


def title_of(document: Document) -> str:
    title = _title(document)
    return title.text if title else ""


def blocks_of(document: Document, steps: Mapping[Piece, range]) -> Iterator[Block]:
    title = _title(document)
    words: list[str] = []

    def paragraphs() -> Iterator[Block]:
        text = "".join(words)
        text = text[margin.end() if (margin := _MARGIN.match(text)) else 0 :].rstrip()
        words.clear()
        if text and document.markdown:
            yield Prose(text)

    for piece in document.pieces:
        match piece.kind:
            case Kind.WORDS | Kind.CODE | Kind.INLINE if piece.level:
                pass  # part of the heading before it
            case Kind.WORDS | Kind.CODE:
                words.append(piece.text)
            case Kind.INLINE:
                words.append(f"${piece.text.strip()}$")
            case Kind.HEADING if piece.level and piece is not title and document.markdown:
                yield from paragraphs()
                yield Heading(piece.text, piece.level)
            case Kind.DISPLAY | Kind.UNREAD if steps.get(piece):
                yield from paragraphs()
                yield Chain(tuple(steps[piece]))
            case Kind.DISPLAY if maths := piece.text.strip():
                words.append(f"\n\n$$\n{maths}\n$$\n\n")
    yield from paragraphs()
