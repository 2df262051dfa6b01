"""Where in a script a call stands."""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType

from ..model import Place

_OWN_FOLDER = str(Path(__file__).parent)


class ScriptError(ValueError):
    """A line of a script that cannot be taken as it stands. The message says what to write instead."""


def callers() -> Iterator[FrameType]:
    """The running frames outside this package, innermost first."""
    frame = inspect.currentframe()
    while frame is not None:
        if not frame.f_code.co_filename.startswith(_OWN_FOLDER):
            yield frame
        frame = frame.f_back


class Locator:
    """Finds the author's call. It reads each table of positions once, since a script makes many calls."""

    def __init__(self) -> None:
        self._code: CodeType | None = None
        self._positions: list[tuple[int | None, int | None, int | None, int | None]] = []

    def here(self) -> Place:
        frame = next(callers())
        if frame.f_code is not self._code:
            self._code, self._positions = frame.f_code, list(frame.f_code.co_positions())
        first, last, offset, _ = self._positions[frame.f_lasti // 2]
        path, line = frame.f_code.co_filename, first or frame.f_lineno
        excerpt = linecache.getline(path, line).rstrip("\r\n")
        column = len(excerpt.encode()[: offset or 0].decode(errors="ignore")) + 1
        return Place(path, line, column, last or line, excerpt=excerpt)
