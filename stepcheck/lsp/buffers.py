"""The files that are open in the editor, and the verdicts on what they hold now."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..advice import Advice, searching
from ..report.records import FileRecord, StepRecord, empty_record
from ..run.checking import open_cache
from ..run.files import DOCUMENT_SUFFIXES, is_checkable, is_python
from ..run.jobs import Interrupted, Job, merged
from ..run.options import UsageError
from ..run.settings import read_settings
from .checker import Checker, Do
from .edits import Edit, updated

#: A text with this many steps gets a first answer to an edit of at most this many lines.
_LONG_TEXT, _SHORT_EDIT = 60, 40


class Checked(NamedTuple):
    text: str
    job: Job | None
    record: FileRecord
    advice: dict[int, asyncio.Task[Advice | None]]
    """By line, as far as it has been asked for."""


@dataclass(eq=False)
class Buffer:
    uri: str
    path: str
    """Absolute. For a text that was never saved, it only tells the language and the folder."""
    text: str
    version: int
    checked: Checked | None = None
    """None while the verdicts are out of date."""
    last_checked: Checked | None = None
    inputs: frozenset[str] = frozenset()
    remembered: str | None = None
    given_up: Mapping[tuple[str, int], str] = field(default_factory=dict)
    """The steps that ran out of time. They are tried again when they are edited or the file is saved."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Clear while a check is due."""

    @property
    def is_document(self) -> bool:
        """A notebook that is open as text is JSON, whose lines are not those of its cells."""
        return self.path.lower().endswith(DOCUMENT_SUFFIXES) and not self.path.lower().endswith(".ipynb")


class Buffers:
    def __init__(self, publish: Callable[[Buffer, FileRecord], None], runs_scripts: bool) -> None:
        self.open: dict[str, Buffer] = {}
        self.roots: list[str] = []
        self._publish, self._runs_scripts = publish, runs_scripts
        self._documents, self._scripts = Checker(), Checker()
        self._edits = Checker()
        """It gives first answers, and so never waits while a long text is read."""
        self._answering: set[asyncio.Task[None]] = set()
        self._due: list[Buffer] = []
        """The most urgent last."""
        self._checking: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._documents.warm_up()

    def close(self) -> None:
        self._documents.close()
        self._scripts.close()
        self._edits.close()

    def changed(self, buffer: Buffer) -> None:
        """It was opened, edited or closed. Other documents may have their macros from it."""
        buffer.checked, real = None, os.path.realpath(buffer.path)
        if is_python(buffer.path):
            buffer.settled.set()
        else:
            self._schedule([*(other for other in self.open.values() if real in other.inputs), buffer])
            if self.open.get(buffer.uri) is buffer and (last := buffer.last_checked):
                self._answer_first(buffer, last, Edit.between(last.text, buffer.text))

    def _answer_first(self, buffer: Buffer, last: Checked, edit: Edit) -> None:
        if not last.job or len(last.record["steps"]) < _LONG_TEXT or edit.last - edit.first >= _SHORT_EDIT:
            return
        text = buffer.text
        job = last.job._replace(unsaved=self._unsaved(), lines=edit[:2], remembered=None, given_up=buffer.given_up)

        async def answer() -> None:
            with suppress(Interrupted):
                done = await self._edits.run(lambda do: do(job))
                is_due = buffer.text == text and not buffer.checked and self.open.get(buffer.uri) is buffer
                if is_due and not done.record["error"]:
                    self._publish(buffer, updated(last.record, edit, done.record))

        self._edits.drop_work()
        self._answering.add(task := asyncio.create_task(answer()))
        task.add_done_callback(self._answering.discard)

    def _unsaved(self) -> dict[str, str]:
        return {os.path.realpath(one.path): one.text for one in self.open.values() if not is_python(one.path)}

    async def saved(self, buffer: Buffer) -> None:
        """Only this runs a script. A file that is no document may hold settings."""
        had_given_up, buffer.given_up = buffer.given_up, {}
        if buffer.is_document:
            self._schedule([buffer] if had_given_up else [])
        elif not is_python(buffer.path):
            self._schedule(list(self.open.values()))
        elif self._runs_scripts and is_checkable(buffer.path):
            self._scripts.drop_work()
            with suppress(Interrupted):
                await self._check(buffer, self._scripts, {})

    def _schedule(self, buffers: list[Buffer]) -> None:
        for buffer in buffers:
            if buffer.is_document:
                buffer.checked = None
                buffer.settled.clear()
                self._due = [*(other for other in self._due if other is not buffer), buffer]
                self._documents.drop_work()
            else:
                buffer.settled.set()
        if self._due and (not self._checking or self._checking.done()):
            self._checking = asyncio.create_task(self._check_all())

    async def _check_all(self) -> None:
        while self._due:
            if self.open.get((buffer := self._due.pop()).uri) is not buffer:
                buffer.settled.set()
                continue
            try:
                await self._check(buffer, self._documents, self._unsaved())
            except Interrupted as interruption:
                buffer.remembered = merged(buffer.remembered, interruption.args[0])
                self._due = self._due if buffer in self._due else [buffer, *self._due]

    async def _check(self, buffer: Buffer, checker: Checker, unsaved: dict[str, str]) -> None:
        text, job = buffer.text, None
        try:
            job = self._job(buffer, unsaved)
            done = await checker.run(lambda do: do(job))
            record, buffer.remembered = done.record, done.remembered if done.record["steps"] else buffer.remembered
            buffer.given_up = done.given_up
        except (UsageError, OSError) as error:
            record = empty_record(buffer.path, str(error))
        buffer.inputs = frozenset(map(os.path.realpath, record["inputs"])) | (
            buffer.inputs if record["error"] else set()
        )
        if buffer.text == text and buffer not in self._due and self.open.get(buffer.uri) is buffer:
            is_new = buffer.last_checked is None
            buffer.checked = buffer.last_checked = Checked(text, job, record, {})
            buffer.settled.set()
            self._publish(buffer, record)
            if is_new and record["steps"] and not is_python(buffer.path):  # so that the first edit finds a warm worker
                line = record["steps"][0]["line"]
                self._answer_first(buffer, buffer.checked, Edit(line, line + _SHORT_EDIT - 1, 0))

    def _job(self, buffer: Buffer, unsaved: dict[str, str]) -> Job:
        """The first check starts from the verdicts that `stepcheck verify` has left in the cache."""
        home = next(folder for folder in Path(buffer.path).parents if folder.is_dir())
        options = read_settings(str(home))
        if buffer.remembered is None:
            cache = open_cache(options)
            buffer.remembered = cache.look_up(buffer.path).remembered if cache else "{}"
        folder = next((root for root in self.roots if home.is_relative_to(root)), str(home))
        job = Job(buffer.path, options, folder, unsaved=unsaved, only_own=True)
        return job._replace(remembered=buffer.remembered, given_up=buffer.given_up)

    async def advice(self, buffer: Buffer, step: StepRecord) -> Advice | None:
        """For the steps on one line. It is sought only when it is asked for, and an edit ends the search."""
        if not (checked := buffer.checked) or not checked.job or is_python(buffer.path):
            return None
        if (line := step["line"]) not in checked.advice:
            job = checked.job._replace(only_own=False, remembered=buffer.remembered, given_up=buffer.given_up)
            checked.advice[line] = asyncio.create_task(self._sought(partial(_search, job, line)))
        if (advice := await asyncio.shield(checked.advice[line])) is None:
            checked.advice.pop(line, None)
        return advice if buffer.checked is checked else None

    async def _sought(self, search: Callable[[Do], Advice]) -> Advice | None:
        try:
            return await self._documents.run(search)
        except Interrupted:
            return None


def _search(job: Job, line: int, do: Do) -> Advice:
    search = searching(job, lambda place: (place.path, place.line) == (job.path, line))
    try:
        asked = next(search)
        while True:
            asked = search.send(do(asked))
    except StopIteration as end:
        advice: Advice = end.value
        return advice
