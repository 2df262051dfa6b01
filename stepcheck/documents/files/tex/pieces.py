"""Expanded tokens as the text of a piece, which remembers where each part was typed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..source import Kind, Origin, Piece
from .tokens import Token

_SPACE = re.compile(r"\s+")


def piece_of(kind: Kind, tokens: Sequence[Token], level: int = 0) -> Piece:
    """The spaces that TeX drops after a command are put back."""
    parts: list[str] = []
    origins: list[Origin] = []
    source, start, end, copied = tokens[0].source, -1, -1, False
    offset = length = 0
    for text, home, first, last, use in tokens:
        gap = ""
        if home is source and 0 <= end < first and (space := _SPACE.fullmatch(home.text, end, first)):
            gap = space[0]
        adjoins = home is source and first == end + len(gap)
        if not gap and text[0].isalpha() and parts and parts[-1][0] == "\\" and parts[-1][-1].isalpha():
            gap, adjoins = " ", False
        if gap:
            parts.append(gap)
            length += len(gap)
        copies = not use and len(text) == last - first
        if not (copied and adjoins if copies else not copied and (home, first, last) == (source, start, end)):
            if start >= 0:
                origins.append(Origin(offset, source, start, end, copied))
            offset, source, start, copied = length, home, first, copies
        parts.append(text)
        length, end = length + len(text), last
    if origins or not copied:
        origins.append(Origin(offset, source, start, end, copied))
    return Piece(kind, tokens[0].source, tokens[0].start, "".join(parts), level=level, origins=origins)
