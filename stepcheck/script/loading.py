"""Running a script and collecting its derivations."""

from __future__ import annotations

import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from sympy.core.parameters import evaluate  # before the script's folder, where a `random.py` would break SymPy

from ..model import InputError, Sheet
from .places import ScriptError, callers
from .typed.importing import Finder, Loader, is_authors

#: For each script that is being loaded, its derivations in order.
_loading: list[dict[Callable[[], Sheet], None]] = []


def announce(sheet: Callable[[], Sheet]) -> None:
    """Count a derivation as the running script's, unless it is only being built by the import of another module."""
    module = next((frame for frame in callers() if frame.f_code.co_name == "<module>"), None)
    if _loading and (module is None or module.f_globals.get("__name__") == "__main__"):
        _loading[-1][sheet] = None


def sheets_of(path: str) -> list[Sheet]:
    linecache.clearcache()
    if not os.path.isfile(path):
        raise InputError(f"{path}: cannot be read: No such file")
    with _as_main_program(path) as (collected, imported):
        try:
            Loader("__main__", path).exec_module(sys.modules["__main__"])
        except SystemExit as stop:
            if stop.code:
                raise InputError(f"{_origin(path, stop)}: the script exited with {stop.code!r}") from stop
        except BaseException as error:
            raise InputError(f"{_origin(path, error)}: {_cause(path, error)}") from error
    try:
        return [replace(sheet(), inputs=tuple(imported)) for sheet in collected]
    except ScriptError as error:
        raise InputError(str(error)) from error


@contextmanager
def _as_main_program(path: str) -> Iterator[tuple[Iterable[Callable[[], Sheet]], list[str]]]:
    """Let the script import its neighbours, and leave nothing behind for the next one.

    Gives its derivations and the author's files that it imports, both complete once it has ended.
    """
    before = sys.argv, sys.path, sys.dont_write_bytecode, sys.modules["__main__"]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    (finder := Finder()).install()
    modules, directory = set(sys.modules), os.getcwd()
    sys.argv, sys.path = [path], [str(Path(path).resolve().parent), *sys.path]
    sys.dont_write_bytecode = True  # bytecode would outlive an edit of the same length within the same second
    _loading.append({})
    imported: list[str] = []
    try:
        with redirect_stdout(sys.stderr), evaluate(True):
            yield _loading[-1], imported
    finally:
        _loading.pop()
        finder.remove()
        sys.argv, sys.path, sys.dont_write_bytecode, sys.modules["__main__"] = before
        os.chdir(directory)
        imported += _forget(sys.modules.keys() - modules)


def _forget(imported: set[str]) -> list[str]:
    """Drop the author's modules, and give their files. They may be edited, or their names be used for others."""
    files = {name: getattr(sys.modules[name], "__file__", None) for name in imported}
    installed = {name.partition(".")[0] for name, file in files.items() if file and not is_authors(file)}
    written = {name.partition(".")[0] for name, file in files.items() if file} & (imported - installed)
    dropped = [name for name in imported if name.partition(".")[0] in written]
    for name in dropped:
        del sys.modules[name]
    return sorted(file for name in dropped if (file := files[name]))


def _origin(path: str, error: BaseException) -> str:
    """The script's innermost line that led to the error, and then the line in another of the author's files."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename == path and error.lineno:
        places.append((path, error.lineno))
    origin = path
    for file, line in places:
        if file == path:
            origin = called = f"{path}:{line}"
        elif origin != path and is_authors(file):
            origin = f"{called}: in {os.path.relpath(file)}:{line}"
    return origin


def _cause(path: str, error: BaseException) -> str:
    if isinstance(error, ScriptError):
        return str(error)
    own_syntax = isinstance(error, SyntaxError) and error.filename == path
    message = error.args[0] if own_syntax else str(error).strip()
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
