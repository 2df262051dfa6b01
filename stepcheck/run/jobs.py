"""What a worker is asked, and what it answers.

Sheets and outcomes cross the pipe as opaque bytes. The parent holds them only to hand them to a new worker if this
one dies, so a script runs once, and a run that needs only records never loads a term.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..report.records import FileRecord
from .files import STANDARD_INPUT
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
    unsaved: Mapping[str, str | bytes] = {}
    """What stands in for the content of files, by their real paths: an editor's text, or what came from a stream."""
    piped: bool = False
    """Whether the document came from a stream, and so has no folder of its own."""
    interruptible: bool = False
    """Whether the worker asks now and then if it is still wanted."""
    remembered: str | None = None
    """The verdicts of an earlier run, as `Memory` writes them; None to keep none."""
    in_chapters: bool = False
    """Whether a book is only to be listed, so that each of its chapters can be a job."""
    chapter: str | None = None
    """The digest of the one chapter to check."""
    only_own: bool = False
    """Whether to leave out the chapters that stand wholly in other files."""
    lines: tuple[int, int] | None = None
    """The first and last line of an edit. Only the chains there are checked, and only with the text nearby."""
    sheets: bytes | None = None
    """The file's sheets, if they have been read."""
    judged: tuple[bytes | Stopped, ...] = ()
    """The steps that earlier workers have settled."""
    explain: tuple[int, ...] = ()
    """The steps whose workings are wanted, in place of verdicts. `sheets` is then one checked sheet."""
    given_up: Mapping[tuple[str, int], str] = {}
    """Steps that have ended a worker and are not to be tried again, each with the reason.

    A step is known by the text of its line and its column, since lines move between one check and the next.
    """

    @property
    def document(self) -> str:
        """The path under which its document is read."""
        return STANDARD_INPUT if self.piped else self.path


class Read(NamedTuple):
    """The first answer, if the job had no sheets. Then comes each step's outcome as bytes, and then `Done`."""

    sheets: bytes


class Judging(NamedTuple):
    """Announces the steps that the worker is about to judge."""

    steps: int


class Asking(NamedTuple):
    """The worker waits to be told whether to go on."""


class Interrupted(Exception):
    """A job was no longer wanted. Its argument has the verdicts so far, as `Memory` writes them."""


def merged(remembered: str | None, news: str) -> str:
    """The verdicts of two runs on one file."""
    return json.dumps(json.loads(remembered or "{}") | json.loads(news))


def together(remembered: Sequence[str]) -> str:
    """The verdicts of several chapters. A book's are too many to decode for this."""
    return f"{{{','.join(text[1:-1] for text in remembered if text != '{}')}}}"


class Listed(NamedTuple):
    """A chapter in a book's contents."""

    name: str
    digest: str
    size: int


class Done(NamedTuple):
    record: FileRecord
    sheets: bytes | None = None
    """The checked sheets, if the job asked to keep them; or the workings that it asked for."""
    remembered: str = "{}"
    repeatable: bool = False
    """Whether every run gives this record, which is not so after a time-out or an error."""
    script: bytes | None = None
    """A script's sheets as they were read, so that they can be checked again without running it."""
    given_up: Mapping[tuple[str, int], str] = {}
    chapters: tuple[Listed, ...] = ()
    """Those of a book that was only listed. The record then has no steps."""
