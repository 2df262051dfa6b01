"""The other files that a document draws on.

They are never sought outside the project, so that a document cannot put another file's text in a report. The project
is the repository that holds the document. Without one it is the working folder, or else the document's own, and a TeX
file beyond it gives its macros and nothing else.
"""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice, takewhile
from operator import attrgetter
from pathlib import Path

from ...model import InputError
from .source import LARGEST_DOCUMENT, Source, read_text

DEEPEST_INPUT = 20
MOST_INPUTS = 2000
#: In how many folders a package is sought.
MOST_FOLDERS = 200

#: Content that stands in for that of files, by their real paths: an editor's buffers, or a change that is being tried.
Unsaved = Mapping[str, str | bytes]


class CircularInput(Exception):
    """A file is wanted while it is being read."""


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


class Project:
    def __init__(self, path: str, encoding: str | None, unsaved: Unsaved) -> None:
        self.path, self.encoding, self._unsaved = path, encoding, unsaved
        self.inputs: dict[str, None] = {}
        """Each path on whose content or absence the reading depends."""
        folder = real(Path(path).parent)
        self.repository = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)
        self.root = self.repository or (Path.cwd() if folder.is_relative_to(Path.cwd()) else folder)
        self.folders = [
            Path(os.path.normpath(Path(path).parent.joinpath(*[os.pardir] * up)))
            for up in range(len(folder.parts) - len(self.root.parts) + 1)
        ]
        """The document's folder and those above it in the project, the nearest first."""
        self._within: list[Path] = []
        self._nearby: dict[Path, dict[str, list[Path]]] = {}
        self._room, self._count = LARGEST_DOCUMENT, 0

    def afresh(self) -> Project:
        """The same project for another reading, which has limits of its own."""
        other = Project(self.path, self.encoding, self._unsaved)
        other.inputs = self.inputs
        return other

    def holds(self, path: Path) -> bool:
        return real(path).is_relative_to(self.root)

    def depend_on(self, path: Path) -> None:
        self.inputs[os.path.normpath(path)] = None

    def find(self, name: str, paths: Iterable[Path], beyond: bool = False) -> Path | None:
        """The first of the paths that is a file. One `beyond` the project may do where there is no repository."""
        anywhere = beyond and not self.repository and not Path(name).is_absolute()
        allowed = {path: anywhere or self.holds(path) for path in paths if name.isprintable()}
        for path in filter(allowed.get, allowed):
            self.depend_on(path)
            if os.path.isfile(path):
                return path
        if not next(iter(allowed.values()), True):
            raise InputError(f"{name} is outside the project")
        return None

    def only_nearby(self, start: Path, name: str) -> Path | None:
        """The one file of this name in a folder, those above it in the repository, and their subfolders."""
        if start not in self._nearby:
            self._nearby[start] = self._files_around(start) if self.repository else {}
        found = self._nearby[start].get(name, [])
        return self.find(name, found) if len(found) == 1 else None

    def _files_around(self, start: Path) -> dict[str, list[Path]]:
        ups = (Path(os.path.normpath(start.joinpath(*[os.pardir] * up))) for up in range(len(real(start).parts)))
        above = list(takewhile(self.holds, ups))
        below = (Path(one) for folder in above for one in self._entries(folder) if one.is_dir(follow_symlinks=False))
        folders = {real(folder): folder for folder in islice(chain(above, below), MOST_FOLDERS)}
        files: dict[str, list[Path]] = {}
        for entry in chain.from_iterable(map(self._entries, folders.values())):
            files.setdefault(entry.name, []).append(Path(entry))
        return files

    def _entries(self, folder: Path) -> list[os.DirEntry[str]]:
        self.depend_on(folder)
        with suppress(OSError), os.scandir(folder) as entries:
            return sorted((one for one in entries if not one.name.startswith((".", "_"))), key=attrgetter("name"))
        return []

    def read(self, path: Path, suffixes: Container[str]) -> Source:
        if real(path).suffix.lower() not in suffixes:
            raise InputError(f"{path.name} is of a kind that stepcheck does not read")
        if self._count >= MOST_INPUTS or len(self._within) > DEEPEST_INPUT:
            raise InputError(f"the limit is {MOST_INPUTS:,} inputs, nested {DEEPEST_INPUT} deep")
        if path.stat().st_size > self._room:
            raise InputError(f"with {path.name}, the document passes the limit of {LARGEST_DOCUMENT // 1_000_000} MB")
        self._count += 1
        return Source(os.path.normpath(path), self.text_of(str(path)))

    def text_of(self, path: str, limit: int = LARGEST_DOCUMENT) -> str:
        return read_text(path, self.encoding, limit, self._unsaved.get(os.path.realpath(path)))

    @contextmanager
    def within(self, source: Source) -> Iterator[None]:
        if real(source.path) in self._within:
            raise CircularInput
        self._within.append(real(source.path))
        self._room -= len(source.text)
        try:
            yield
        finally:
            self._within.pop()
