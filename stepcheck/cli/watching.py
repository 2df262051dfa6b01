"""Checking again after each save."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from time import strftime
from typing import NoReturn

import watchfiles

from ..report.records import FileRecord
from ..report.terminal import obeys_escapes
from ..run import Options, check_paths
from ..run.files import STANDARD_INPUT, find_files, is_python
from ..run.options import UsageError
from ..run.pool import Pool


def watch(paths: Sequence[str], options: Options, report: Callable[[list[FileRecord]], object]) -> NoReturn:
    if STANDARD_INPUT in paths:
        raise UsageError("--watch needs files or folders, not standard input")
    if missing := [path for path in paths if not os.path.exists(path)]:
        raise UsageError(f"{missing[0]} does not exist")
    recursive = any(map(os.path.isdir, paths))
    sources: set[str] = set()

    def matters(changed: set[str]) -> bool:
        """A script may import any Python file."""
        found = map(os.path.realpath, find_files(paths, options.exclude))
        return any(map(is_python, changed)) or not changed.isdisjoint((*found, *sources))

    with Pool(options.jobs) as pool:
        while True:
            folders = _folders([*paths, *sources], recursive)
            due = True
            # The first check waits for the watcher's first, empty answer, so that a save during it is not missed.
            for changes in watchfiles.watch(
                *folders,
                recursive=recursive,
                step=20,
                rust_timeout=20,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                if not (due or (changes and matters({path for _, path in changes}))):
                    continue
                files = [file.record for file in check_paths(paths, options, pool=pool)]
                sources = {os.path.realpath(path) for file in files for path in (file["path"], *file["inputs"])}
                if _folders([*paths, *sources], recursive) != folders:
                    break
                _show(files, report)
                due = False


def _folders(paths: Iterable[str], recursive: bool) -> list[str]:
    """What to watch. For a file that is its folder, since editors save by replacing the file."""
    folders = {path if os.path.isdir(path) else os.path.dirname(path) for path in map(os.path.realpath, paths)}
    watched: list[str] = []
    for folder in sorted(filter(os.path.isdir, folders)):
        if not (recursive and any(folder.startswith(outer + os.sep) for outer in watched)):
            watched.append(folder)
    return watched


def _show(files: list[FileRecord], report: Callable[[list[FileRecord]], object]) -> None:
    if obeys_escapes():
        print("\x1b[H\x1b[2J", end="")
    report(files)
    sys.stdout.flush()
    print(f"checked at {strftime('%H:%M:%S')}; watching for changes (Ctrl-C stops)", file=sys.stderr, flush=True)
