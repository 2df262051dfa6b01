"""Running a script and collecting its derivations."""

from __future__ import annotations

import linecache
import os
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path

from ..model import InputError, Sheet
from .places import ScriptError, callers

_collected: ContextVar[list[Callable[[], Sheet]]] = ContextVar("collected")


def announce(sheet: Callable[[], Sheet]) -> None:
    """Add a derivation to the script being loaded, unless it belongs to a module which that script imports."""
    collected = _collected.get(None)
    module = next((frame for frame in callers() if frame.f_code.co_name == "<module>"), None)
    if collected is not None and module and module.f_globals.get("__name__") == "__main__":
        collected.append(sheet)


def sheets_of(path: str) -> list[Sheet]:
    linecache.cache.pop(path, None)
    with _as_main_program(path) as collected:
        try:
            runpy.run_path(path, run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise InputError(f"{_origin(path, stop)}: the script exited with {stop.code!r}") from stop
        except Exception as error:
            raise InputError(f"{_origin(path, error)}: {_cause(path, error)}") from error
    try:
        return [sheet() for sheet in collected]
    except ScriptError as error:
        raise InputError(str(error)) from error


@contextmanager
def _as_main_program(path: str) -> Iterator[list[Callable[[], Sheet]]]:
    """Let the script import its neighbours, and forget them afterwards: another folder may use the same names."""
    folder = Path(path).resolve().parent
    argv, search_path, modules, directory = sys.argv, sys.path, set(sys.modules), os.getcwd()
    sys.argv, sys.path = [path], [str(folder), *sys.path]
    token = _collected.set([])
    try:
        with redirect_stdout(sys.stderr):
            yield _collected.get()
    finally:
        _collected.reset(token)
        sys.argv, sys.path = argv, search_path
        os.chdir(directory)
        new = sys.modules.keys() - modules
        neighbours = {name for name in new if "." not in name and _is_in(folder, name)}
        for name in new:
            if name.partition(".")[0] in neighbours:
                del sys.modules[name]


def _is_in(folder: Path, module: str) -> bool:
    return (folder / f"{module}.py").is_file() or (folder / module).is_dir()


def _origin(path: str, error: BaseException) -> str:
    """The script's innermost line that led to the error."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and error.filename == path and error.lineno:
        lines.append(error.lineno)
    return f"{path}:{lines[-1]}" if lines else path


def _cause(path: str, error: Exception) -> str:
    if isinstance(error, ScriptError):
        return str(error)
    own_syntax = isinstance(error, SyntaxError) and error.filename == path
    message = error.args[0] if own_syntax else str(error).strip()
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
