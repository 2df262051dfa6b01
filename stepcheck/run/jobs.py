"""What a worker is asked, and what it answers.

Sheets and outcomes cross the pipe as opaque bytes. The parent holds them only to hand them to a new worker if this
one dies, so a script runs once, and a run that needs only records never loads a term.
"""

from __future__ import annotations

from typing import NamedTuple

from ..report.records import FileRecord
from .options import Options


class Stopped(NamedTuple):
    """A step that ended its worker."""

    reason: str
    seconds: float


class Job(NamedTuple):
    path: str
    options: Options
    folder: str
    """The working directory."""
    keep_sheets: bool = False
    read_only: bool = False
    """Whether to leave every step open, for a caller who needs only their list."""
    standard_input: bytes | None = None
    """The document, if it comes from there or from a pipe that only the parent has."""
    remembered: str | None = None
    """The verdicts of an earlier run, as `Memory` writes them; None to keep none."""
    sheets: bytes | None = None
    """The file's sheets, if they have been read."""
    judged: tuple[bytes | Stopped, ...] = ()
    """The steps that earlier workers have settled."""


class Read(NamedTuple):
    """The first answer, if the job had no sheets. Then comes each step's outcome as bytes, and then `Done`."""

    sheets: bytes


class Judging(NamedTuple):
    """Announces the steps that the worker is about to judge."""

    steps: int


class Done(NamedTuple):
    record: FileRecord
    sheets: bytes | None = None
    """The checked sheets, if the job asked to keep them."""
    remembered: str = "{}"
    repeatable: bool = False
    """Whether every run gives this record, which is not so after a time-out or an error."""
