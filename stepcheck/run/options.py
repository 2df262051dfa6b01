"""How a run is asked for."""

from __future__ import annotations

from typing import NamedTuple

DEFAULT_TIMEOUT = 10.0
#: What fails a run: any step that is neither proved nor assumed, or only a mistake.
FAIL_ON = ("any", "mistake")


class UsageError(Exception):
    """A wrong call or setting. The message names the cause."""


class Options(NamedTuple):
    assume: tuple[str, ...] = ()
    """Statements in LaTeX that hold throughout every file."""
    encoding: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    """Seconds for one step."""
    jobs: int | None = None
    """How many workers; None for one on each core."""
    cache: bool = True
    exclude: tuple[str, ...] = ()
    """Patterns of absolute paths that a search of a folder leaves out."""
    preamble: tuple[str, ...] = ()
    """Files with the macros of the documents that have no main file."""
    fail_on: str = "any"
    """One of `FAIL_ON`."""

    @property
    def reading_timeout(self) -> float:
        """Seconds for reading a document or running a script."""
        return max(20.0, 6 * self.timeout)
