"""Checking again after each save.

The state of the files decides whether a check is due. The system's events only say when to look, since they stop
coming from a folder that has been replaced.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from time import strftime, time
from typing import NoReturn

import watchfiles

from ..report.records import FileRecord
from ..report.terminal import obeys_escapes
from ..run import CheckedFile, Options, check_paths
from ..run.files import STANDARD_INPUT, candidates_in, is_pipe, is_python, listing
from ..run.options import UsageError
from ..run.pool import Pool
from ..run.settings import settings_files

#: How long to wait for an event before looking anyway.
_PATIENCE_MILLISECONDS = 500
#: How far a file's time stamp may lag behind the clock.
_LAG_SECONDS = 0.02

Report = Callable[[list[CheckedFile], Pool], object]
_State = dict[str, object]


def watch(
    paths: Sequence[str],
    baseline: str | None,
    prepare: Callable[[], tuple[Options, Report]],
    complain: Callable[[Exception], object],
) -> NoReturn:
    """`prepare` reads the settings and the baseline anew for each check. A fault in them lasts until the next save."""
    if STANDARD_INPUT in paths or any(map(is_pipe, paths)):
        raise UsageError("--watch needs files or folders, not standard input or a pipe")
    if missing := [path for path in paths if not os.path.exists(path)]:
        raise UsageError(f"{missing[0]} does not exist")
    options, _ = prepare()
    watched = _Watched(paths, [*settings_files(), *filter(None, [baseline])], options.exclude)
    with Pool(options.jobs) as pool:
        while True:
            started, before = time(), watched.state()
            print(f"checking since {strftime('%H:%M:%S')}", file=sys.stderr)
            try:
                options, report = prepare()
                pool.resize(options.jobs)
                files = check_paths(paths, options, pool=pool)
            except (UsageError, OSError) as error:
                _clear()
                complain(error)
            else:
                watched.follow((file.record for file in files), options)
                _clear()
                report(files, pool)
            sys.stdout.flush()
            print(f"checked at {strftime('%H:%M:%S')}; watching for changes (Ctrl-C stops)", file=sys.stderr)
            watched.wait(before, started)


class _Watched:
    def __init__(self, paths: Sequence[str], configuration: Sequence[str], exclude: Sequence[str]) -> None:
        self._paths, self._configuration, self._exclude = paths, configuration, exclude
        self._folder = os.getcwd()
        self._inputs: set[str] = set()

    def follow(self, files: Iterable[FileRecord], options: Options) -> None:
        """A file in error does not tell its inputs, so the earlier ones are kept."""
        self._inputs.update(options.preamble, (path for file in files for path in file["inputs"]))
        self._exclude = options.exclude

    def state(self) -> _State:
        with suppress(OSError):
            os.chdir(self._folder)  # which may have been replaced too
        return {path: _version(path) for path in (*self._configuration, *self._inputs, *self._sources())}

    def _sources(self) -> Iterator[str]:
        """A script may import any Python file."""
        for path in self._paths:
            if os.path.isdir(path):
                yield from candidates_in(path, self._exclude)
                continue
            yield path
            if is_python(path):
                folder = os.path.dirname(path)
                yield from (os.path.join(folder, name) for name in listing(folder or os.curdir) if is_python(name))

    def wait(self, before: _State, started: float) -> None:
        """Return once anything differs from what the last check may have seen."""
        state = self.state()
        if any(state.get(path) != before[path] for path in before):
            return
        if any(_changed_since(path, started) for path in state.keys() - before.keys()):
            return
        while self.state() == state:
            folders = {*self._paths, *(os.path.dirname(path) or os.curdir for path in state)}
            with suppress(FileNotFoundError):
                for _ in watchfiles.watch(
                    *filter(os.path.isdir, folders),
                    watch_filter=None,
                    recursive=False,
                    step=20,
                    rust_timeout=_PATIENCE_MILLISECONDS,
                    yield_on_timeout=True,
                    ignore_permission_denied=True,
                ):
                    if self.state() != state:
                        return


def _version(path: str) -> object:
    if os.path.isdir(path):
        return listing(path)
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _changed_since(path: str, moment: float) -> bool:
    try:
        status = os.stat(path)
    except OSError:
        return False
    return max(status.st_mtime, status.st_ctime) >= moment - _LAG_SECONDS


def _clear() -> None:
    if obeys_escapes():
        print("\x1b[H\x1b[2J", end="", flush=True)
