"""Which files the paths of a call stand for."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch

STANDARD_INPUT = "-"
DOCUMENT_SUFFIXES = (".md", ".markdown", ".mdx", ".myst", ".qmd", ".rmd", ".tex", ".ltx", ".rnw", ".ipynb", ".txt")
#: Files that are read when they are named, but are not sought in a folder.
_OTHER_SUFFIXES = ("", ".sty", ".cls")
#: Folders of other people's files or of output. Hidden folders and virtual environments are left out too.
_FOREIGN_FOLDERS = ("node_modules", "__pycache__", "site-packages", "build", "_build", "_site", "_book")


def is_python(path: str) -> bool:
    return path.lower().endswith(".py")


def is_pipe(path: str) -> bool:
    try:
        return stat.S_ISFIFO(os.stat(path).st_mode)
    except OSError:
        return False


def may_be_a_chapter(path: str) -> bool:
    """Whether it is a TeX file in whose first megabyte no document begins."""
    if not (path.lower().endswith((".tex", ".ltx", ".rnw")) and os.path.isfile(path)):
        return False
    try:
        with open(path, "rb") as file:
            return rb"\begin{document}" not in file.read(1 << 20)
    except OSError:
        return False


def unknown_suffix(path: str) -> str | None:
    """That of a document of a kind that we do not read."""
    suffix = os.path.splitext(path)[1]
    return None if suffix.lower() in (*DOCUMENT_SUFFIXES, *_OTHER_SUFFIXES) else suffix


def listing(folder: str) -> list[str]:
    """The names in a folder, without the hidden ones, which editors make and delete all the time."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def find_files(paths: Iterable[str], exclude: Sequence[str] = ()) -> list[str]:
    """Each named file, and the documents and scripts in each named folder, once and in a fixed order."""
    found: dict[str, str] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)
        for file in filter(is_checkable, candidates_in(path, exclude)) if is_folder else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def candidates_in(folder: str, exclude: Sequence[str]) -> Iterator[str]:
    """The documents and Python files in a folder, then the folders that cannot be read, so that each is reported."""

    def wanted(parent: str, name: str) -> bool:
        return not name.startswith(".") and not is_excluded(os.path.join(parent, name), exclude)

    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if wanted(parent, name) and not _is_foreign(parent, name))
        for name in sorted(names):
            path = os.path.join(parent, name).removeprefix(os.curdir + os.sep)
            if name.lower().endswith((*DOCUMENT_SUFFIXES, ".py")) and wanted(parent, name) and not _is_output(path):
                yield path
    yield from (error.filename for error in unreadable)


def _is_output(path: str) -> bool:
    """Whether this run's report goes there, as with `> report.txt`. Under `--watch` it would set off the next check."""
    try:
        return any(os.path.samestat(os.stat(path), os.fstat(descriptor)) for descriptor in (1, 2))
    except OSError:
        return False


def _is_foreign(parent: str, name: str) -> bool:
    return name in _FOREIGN_FOLDERS or os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern matches the path or a folder that holds it."""
    path = os.path.abspath(path)
    return any(fnmatch(path, pattern) or fnmatch(path, os.path.join(pattern, "*")) for pattern in patterns)


def is_checkable(path: str) -> bool:
    if not is_python(path):
        return os.path.isfile(path) or os.path.isdir(path)
    from .discovery import is_script

    return os.path.isfile(path) and is_script(path)
