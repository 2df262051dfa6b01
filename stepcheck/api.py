"""Checking a string from Python."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from textwrap import dedent
from typing import Literal
from uuid import uuid4

from .model import Verdict
from .report.json_report import public_step
from .report.records import exit_status
from .report.terminal import text_report
from .run import CheckedFile
from .run.checking import check_job
from .run.jobs import Job
from .run.options import UsageError
from .run.settings import checked_options, read_settings

#: The text is checked as if it were this file in the working folder.
_NAMES = {"markdown": "<text>.md", "latex": "<text>.tex"}
_LATEX = re.compile(
    r"^\s*\\(?:documentclass|chapter|(?:sub)*section|item|begin\{(?:document|theorem|proof|frame)\})", re.MULTILINE
)
_MARKDOWN = re.compile(r"^(?:#{1,6} |```|<!--)", re.MULTILINE)


class Report:
    """The verdicts on a text. It is true if `stepcheck verify` would pass the text, and prints as that would."""

    def __init__(self, file: CheckedFile) -> None:
        self._file = file

    @property
    def steps(self) -> list[dict[str, object]]:
        """In order, each with the keys that it has under `--format json`."""
        return list(map(public_step, self._file.record["steps"]))

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict of each step in order. Each equals its name as a string."""
        return [Verdict(step["verdict"]) for step in self._file.record["steps"]]

    @property
    def status(self) -> int:
        """The exit status of `stepcheck verify`."""
        return exit_status([self._file.record], fail_on=self._file.job.options.fail_on)

    def html(self) -> str:
        """The marked page, as a whole file."""
        from .marked import marked_page

        return marked_page([self._file])

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        return text_report([self._file.record], quiet=False)

    def _repr_html_(self) -> str:
        from .marked import marked_fragment

        return marked_fragment([self._file], f"c{uuid4().hex[:8]}")


def check(
    text: str,
    *,
    language: Literal["markdown", "latex"] | None = None,
    assume: str | Sequence[str] = (),
    timeout: float | None = None,
) -> Report:
    """Check a string of Markdown or LaTeX, under the settings of the working folder. Nothing in it is run.

    It is taken for LaTeX if it has a command such as `\\section` and no mark of Markdown. `assume` has statements in
    LaTeX that hold throughout, and `timeout` is in seconds for one step. Indentation that all lines share is removed.
    """
    if not isinstance(text, str):
        raise TypeError(f"check takes a string, not {type(text).__name__}; for a file, use check(path.read_text())")
    if control := re.search(r"[\a\b\f\v](?=[a-z])|\t(?=heta|imes|ext|frac|ilde)|\r(?=ight|ho)", text):
        raise ValueError(f'the text holds {control[0]!r}, a backslash that Python has read: write it as r"..."')
    text = dedent(text)
    language = language or ("latex" if _LATEX.search(text) and not _MARKDOWN.search(text) else "markdown")
    if language not in _NAMES:
        raise ValueError(f"language must be 'markdown' or 'latex', not {language!r}")
    try:
        settings = read_settings()
        facts = [*settings.assume, *([assume] if isinstance(assume, str) else assume)]
        options = checked_options(
            settings, {"assume": facts, "timeout": settings.timeout if timeout is None else timeout}, "{}"
        )
    except UsageError as error:
        raise ValueError(str(error)) from None
    job = Job(_NAMES[language], options, os.getcwd(), unsaved={os.path.realpath(_NAMES[language]): text})
    return Report(CheckedFile(check_job(job).record, job))
