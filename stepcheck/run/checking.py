"""Checking files and sheets in workers."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from ..report.records import FileRecord
from .files import STANDARD_INPUT, find_files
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
    files = find_files(map(str, paths), options.exclude)
    store = _open_cache(options)
    entries = {path: store.look_up(path) for path in files} if store else {}
    checked = {path: CheckedFile(entry.record) for path, entry in entries.items() if entry.record and not keep_sheets}
    jobs = [
        Job(
            path,
            options,
            os.getcwd(),
            keep_sheets,
            read_only,
            sys.stdin.buffer.read() if path == STANDARD_INPUT else b"",
            entries[path].remembered if store else None,
        )
        for path in sorted(
            files, key=_size, reverse=True
        )  # so that no worker is left alone with a long file at the end
        if path not in checked
    ]
    with nullcontext(pool) if pool else Pool(options.jobs) as workers, Progress(len(files)) as progress:
        before = workers.steps_judged
        for result in workers.results(jobs):
            if result:
                job, done = result
                checked[job.path] = CheckedFile(done.record, _sheets(done))
                if store:
                    store.store(entries[job.path], done)
            progress.show(len(checked), workers.steps_judged - before)
    return [checked[path] for path in files]


def check_sheet(sheet: Sheet, *, timeout: float = DEFAULT_TIMEOUT) -> CheckedSheet:
    """Check one sheet, with a limit in seconds for each step. The worker is kept for the next call."""
    job = Job(sheet.title, Options(timeout=timeout), os.getcwd(), keep_sheets=True, sheets=pickle.dumps([sheet]))
    worker, lock = _kept_worker(os.getpid())
    with lock:
        done = worker.do(job)
    if done.sheets is None:
        raise RuntimeError(done.record["error"])
    return _sheets(done)[0]


@cache
def _kept_worker(process: int) -> tuple[Worker, Lock]:
    """One for each process, so that a fork does not share its parent's."""
    worker = Worker()
    atexit.register(lambda: worker.close() if os.getpid() == process else None)
    return worker, Lock()


def _open_cache(options: Options) -> Cache | None:
    if options.cache:
        from .cache import Cache

        with suppress(OSError):
            return Cache(options)
    return None


def _sheets(done: Done) -> tuple[CheckedSheet, ...]:
    sheets: tuple[CheckedSheet, ...] = pickle.loads(done.sheets) if done.sheets else ()
    return sheets


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0
