"""One line that shows how far a long run is, on a terminal only."""

from __future__ import annotations

import sys
from time import monotonic
from typing import Self


class Progress:
    def __init__(self, files: int) -> None:
        self._files = files
        self._due = monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)

    def show(self, files: int, steps: int) -> None:
        if monotonic() >= self._due:
            line = f"checking: {files:,} of {self._files:,} files, {steps:,} steps"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._due, self._width = monotonic() + 0.1, len(line)
