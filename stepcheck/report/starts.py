"""Finding the formula in which a step stands."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from .records import Span


class Starts:
    """Where some numbered stretches of a document begin."""

    def __init__(self, spans: Iterable[tuple[int, Span]]) -> None:
        self._by_source: dict[tuple[str, int | None], list[tuple[int, int, int]]] = {}
        for number, span in spans:
            self._by_source.setdefault((span["path"], span["cell"]), []).append((span["line"], span["column"], number))
        for starts in self._by_source.values():
            starts.sort()

    def last_up_to(self, span: Span) -> int | None:
        """The number of the last one in the span's file or cell that does not begin after it."""
        starts = self._by_source.get((span["path"], span["cell"]), [])
        after = bisect_right(starts, (span["line"], span["column"]), key=lambda start: start[:2])
        return starts[after - 1][2] if after else None
