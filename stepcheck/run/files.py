"""Which files the paths of a call stand for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch

STANDARD_INPUT = "-"
DOCUMENT_SUFFIXES = (".md", ".markdown", ".myst", ".qmd", ".rmd", ".tex", ".ipynb", ".txt")
#: Folders of other people's files or of output. Hidden folders and virtual environments are left out too.
_FOREIGN_FOLDERS = ("node_modules", "__pycache__", "site-packages", "build", "_build", "_site", "_book")


def is_python(path: str) -> bool:
    return path.lower().endswith(".py")


def find_files(paths: Iterable[str], exclude: Sequence[str] = ()) -> list[str]:
    """Each named file, and the documents and scripts in each named folder, once and in a fixed order."""
    found: dict[str, str] = {}
    for path in paths:
        for file in _search(path, exclude) if path != STANDARD_INPUT and os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _search(folder: str, exclude: Sequence[str]) -> Iterator[str]:
    def wanted(parent: str, name: str) -> bool:
        return not name.startswith(".") and not is_excluded(os.path.join(parent, name), exclude)

    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if wanted(parent, name) and not _is_foreign(parent, name))
        for name in sorted(names):
            path = os.path.join(parent, name).removeprefix(os.curdir + os.sep)
            if wanted(parent, name) and is_checkable(path):
                yield path
    yield from (error.filename for error in unreadable)  # so that each is reported


def _is_foreign(parent: str, name: str) -> bool:
    return name in _FOREIGN_FOLDERS or os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern matches the path or a folder that holds it."""
    path = os.path.abspath(path)
    return any(fnmatch(path, pattern) or fnmatch(path, os.path.join(pattern, "*")) for pattern in patterns)


def is_checkable(path: str) -> bool:
    if not is_python(path):
        return path.lower().endswith(DOCUMENT_SUFFIXES) and os.path.isfile(path)
    from ..script.discovery import is_script

    return os.path.isfile(path) and is_script(path)
