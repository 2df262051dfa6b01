"""Checking files and sheets in workers."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from ..report.records import FileRecord
from .books import results_by_chapters
from .files import STANDARD_INPUT, find_files, is_pipe, is_python, may_be_a_chapter
from .jobs import Done, Job
from .options import DEFAULT_TIMEOUT, Options
from .pool import Pool
from .progress import Progress
from .worker import Worker

if TYPE_CHECKING:
    from ..model import CheckedSheet, Sheet
    from .cache import Cache


class CheckedFile(NamedTuple):
    record: FileRecord
    job: Job
    """What would check it again, without reading a stream or running a script a second time."""
    sheets: tuple[CheckedSheet, ...] = ()


def check_paths(
    paths: Iterable[str | os.PathLike[str]],
    options: Options = Options(),  # noqa: B008
    *,
    keep_sheets: bool = False,
    read_only: bool = False,
    pool: Pool | None = None,
) -> list[CheckedFile]:
    """Check the files and folders, and give their results in a fixed order. A caller's pool stays warm for later."""
    named = list(map(str, paths))
    with nullcontext(pool) if pool else Pool(options.jobs) as workers:
        workers.warm_up()
        files = find_files(named, options.exclude)
        request = Job("", options, os.getcwd(), keep_sheets, read_only)
        # Main files go first, so that no chapter is checked a second time on its own.
        parts = set(filter(may_be_a_chapter, files)).difference(named)
        checked = _check_files([path for path in files if path not in parts], request, workers)
        seen = {step["path"] for file in checked.values() for step in file.record["steps"]} if parts else ()
        taken = set(map(os.path.realpath, seen))
        files = [path for path in files if path not in parts or os.path.realpath(path) not in taken]
        if remaining := [path for path in files if path in parts]:
            checked |= _check_files(remaining, request, workers)
    included = _included(checked[path].record for path in files if not is_python(path)).difference(named)
    return [checked[path] for path in files if path not in included]


def _check_files(files: Sequence[str], request: Job, workers: Pool) -> dict[str, CheckedFile]:
    store = open_cache(request.options)
    checked, entries, jobs = {}, {}, []
    for path in sorted(files, key=_size, reverse=True):  # so that no worker is left alone with a long file at the end
        job = request._replace(path=path)
        if (content := _piped(path)) is not None:
            job = job._replace(piped=True, unsaved={os.path.realpath(STANDARD_INPUT): content})
        if store:
            entries[path] = entry = store.look_up(path)
            job = job._replace(remembered=entry.remembered)
            if entry.record and not job.keep_sheets:
                checked[path] = CheckedFile(entry.record, job)
                continue
        jobs.append(job)
    with Progress(len(files)) as progress:
        before = workers.steps_judged
        for result in results_by_chapters(jobs, workers, store):
            if result:
                job, done = result
                again = job._replace(remembered=done.remembered, sheets=done.script, given_up=done.given_up)
                checked[job.path] = CheckedFile(done.record, again, sheets_of(done))
                if store:
                    store.store(entries[job.path], done)
            progress.show(len(checked), workers.steps_judged - before)
    return checked


def _piped(path: str) -> bytes | None:
    """What a stream holds. A name such as /dev/stdin, or the /dev/fd/63 of a shell, means another file in a worker."""
    if path in (STANDARD_INPUT, "/dev/stdin"):
        return sys.stdin.buffer.read()
    if not is_pipe(path) or os.path.splitext(path)[1]:
        return None
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as pipe:
        os.set_blocking(pipe.fileno(), True)  # only opening it must not wait, since there may be no writer
        return pipe.read()


def _included(records: Iterable[FileRecord]) -> set[str]:
    """The documents whose steps another has taken in, together with the macros and assumptions that they need."""

    def sources(record: FileRecord) -> set[str]:
        return set(map(os.path.realpath, {step["path"] for step in record["steps"]}))

    def rank(record: FileRecord) -> tuple[int, int, str]:
        """A main file has the steps of most other files, and unlike a chapter need not look for a main file."""
        return -len(sources(record) - {os.path.realpath(record["path"])}), len(record["inputs"]), record["path"]

    with_steps: set[str] = set()
    inputs: set[str] = set()
    included = set()
    for record in sorted(records, key=rank):
        path, own = os.path.realpath(record["path"]), sources(record)
        if path in with_steps or (path in inputs and own and own <= with_steps):
            included.add(record["path"])
        elif others := own - {path}:
            with_steps |= others
            inputs.update(map(os.path.realpath, record["inputs"]))
    return included


def check_sheet(sheet: Sheet, *, timeout: float = DEFAULT_TIMEOUT) -> CheckedSheet:
    """Check one sheet, with a limit in seconds for each step. Steps of the last call are not judged again."""
    job = Job(sheet.title, Options(timeout=timeout), os.getcwd(), keep_sheets=True, sheets=pickle.dumps([sheet]))
    done = check_job(job)
    if done.sheets is None:
        raise RuntimeError(done.record["error"])
    return sheets_of(done)[0]


def check_job(job: Job) -> Done:
    """In a worker that stays warm for the next call."""
    session = _session(os.getpid())
    with session.lock:
        done = session.worker.do(job._replace(remembered=session.remembered))
        session.remembered = done.remembered
    return done


class _Session:
    """What `check_job` keeps between calls."""

    def __init__(self) -> None:
        self.worker, self.lock, self.remembered = Worker(), Lock(), "{}"


@cache
def _session(process: int) -> _Session:
    """One for each process, so that a fork does not share its parent's worker."""
    session = _Session()
    atexit.register(lambda: session.worker.close() if os.getpid() == process else None)
    return session


def open_cache(options: Options) -> Cache | None:
    if options.cache:
        from .cache import Cache

        with suppress(OSError):
            return Cache(options)
    return None


def sheets_of(done: Done) -> tuple[CheckedSheet, ...]:
    sheets: tuple[CheckedSheet, ...] = pickle.loads(done.sheets) if done.sheets else ()
    return sheets


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0
