"""From a place in a file to a place in a formula."""

from __future__ import annotations

from ..documents.files import Piece
from ..report.records import Span


def offsets_of(piece: Piece, span: Span) -> tuple[int, int]:
    """Where a span of the source lies in a piece's text, which has its macros written out."""
    source = piece.source
    start = source.offset(span["line"] - 1) + span["column"] - 1
    end = source.offset(span["end_line"] - 1) + span["end_column"] - 1 if span["end_column"] else start
    if not piece.origins:
        return max(0, start - piece.start), max(0, min(end - piece.start, len(piece.text)))
    firsts, lasts = [], []
    for origin, following in zip(
        piece.origins, [*(one.offset for one in piece.origins[1:]), len(piece.text)], strict=True
    ):
        if origin.source is not source or origin.end < start or origin.start > end:
            continue
        if origin.copied and (start == end or (origin.end > start and origin.start < end)):
            firsts.append(origin.offset + max(0, start - origin.start))
            lasts.append(origin.offset + min(end, origin.end) - origin.start)
        elif not origin.copied and start <= origin.start < max(end, start + 1):
            firsts.append(origin.offset)
            lasts.append(following)
    return min(firsts, default=0), max(lasts, default=0)
