"""The main file of a chapter, whose macros it is written with."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ....model import InputError
from ..document import Document
from ..project import MOST_INPUTS, Project, real
from ..source import LARGEST_DOCUMENT, Source, read_text
from .inputs import SUFFIXES, ChapterReached
from .reader import TexReader

#: The most files that are run to see whether they input the chapter.
MOST_CANDIDATES = 10

_MAGIC = re.compile(r"^%+ *! *TEX +root *= *(.*\S)", re.IGNORECASE | re.MULTILINE)
_SUBFILE = re.compile(r"^[ \t]*\\documentclass *\[([^\]\n]+)\] *\{subfiles\}", re.MULTILINE)
_CLASS = re.compile(r"^[^%\n]*?\\document(?:class|style)\b(?!.*\{subfiles\})", re.MULTILINE)
_BEGINNING = re.compile(r"^[^%\n]*?\\begin\{document\}", re.MULTILINE)
_MENTION = re.compile(r"""[{/ "']([\w.+-]++)(?=[}"'])|\\input +(?:[\w.+-]*+/)*+([\w.+-]+)""")
_DOCUMENTS = (".tex", ".ltx", ".rnw")


class _Summary(NamedTuple):
    is_main: bool
    mentions: frozenset[str]
    """Whatever may be the stem of a file that it inputs."""


def reader_for(document: Document, source: Source) -> tuple[TexReader, bool]:
    """A reader that is ready for the file, and whether the file has a preamble, its own or that of its main file."""
    project, named = document.project, _MAGIC.search(source.text, 0, 2000) or _SUBFILE.search(source.text)
    if source.path == "-" or _CLASS.search(source.text):
        return TexReader(document), source.path != "-"
    if named:
        paths = [Path(source.path).parent / (named[1] + suffix) for suffix in ("", ".tex")]
        try:
            if not (main := project.find(named[1], paths, beyond=True)):
                raise InputError(f"{named[1]} was not found")
            if real(main) != real(source.path):
                return _adopted(document, _run(document, main)[0]), True
        except InputError as error:
            document.notes.append(f"{source.path}:{source.line(named.start())}: the main file is left out: {error}")
    for search in () if _is_main(source.text) else (_above, _everywhere):
        readers: dict[str, TexReader] = {}
        for main in islice(_candidates(project, search(project)), MOST_CANDIDATES):
            with suppress(InputError):
                reader, reached = _run(document, main)
                readers |= {os.path.normpath(main): reader} if reached else {}
        if len(readers) == 1:
            return _adopted(document, *readers.values()), True
        if readers:
            advice = "name its main file in a comment, as in % !TEX root = main.tex"
            document.notes.append(f"{source.path}: {' and '.join(readers)} input this file: {advice}")
            break
    return TexReader(document), False


def _is_main(text: str) -> bool:
    return bool(_CLASS.search(text) or (_BEGINNING.search(text) and not _SUBFILE.search(text)))


def _run(document: Document, main: Path) -> tuple[TexReader, bool]:
    """Read a main file for its macros until it inputs the chapter, and say whether it does."""
    project = document.project
    reader = TexReader(Document(project.afresh(), markdown=False))
    reader.inputs.folders, reader.inputs.chapter = [main.parent], real(project.path)
    try:
        reader.inputs.read(reader.document.project.read(main, SUFFIXES))
    except ChapterReached:
        return reader, True
    return reader, False


def _adopted(document: Document, reader: TexReader) -> TexReader:
    """The chapter goes on from where its main file stands. What the preamble of that lacks, the chapter lacks too."""
    document.note_missing_inputs(reader.document.pieces[: reader.body_start])
    reader.go_on_with(document)
    return reader


def _above(project: Project) -> Iterator[Path]:
    for folder in project.folders:
        project.depend_on(folder)
        with suppress(OSError):
            yield from (folder / name for name in sorted(os.listdir(folder)))


def _everywhere(project: Project) -> Iterator[Path]:
    for folder, folders, names in islice(os.walk(project.folders[-1]), MOST_INPUTS if project.repository else 0):
        folders[:] = sorted(name for name in folders if _is_own(folder, name))
        project.depend_on(Path(folder))
        yield from (Path(folder, name) for name in sorted(names))


def _is_own(parent: str, name: str) -> bool:
    foreign = name.startswith((".", "_")) or name in ("node_modules", "build")
    return not (foreign or os.path.exists(os.path.join(parent, name, "pyvenv.cfg")))


def _candidates(project: Project, paths: Iterable[Path]) -> Iterator[Path]:
    """The main files that mention the chapter, or a file that does, and so on. If there is none, the outermost."""
    summaries = {}
    for path in islice((path for path in paths if path.suffix.lower() in _DOCUMENTS), MOST_INPUTS):
        with suppress(OSError, InputError):
            if project.holds(path) and path.is_file() and real(path) != real(project.path):
                project.depend_on(path)
                status = path.stat()
                summaries[path] = _summary(real(path), project.encoding, status.st_mtime_ns, status.st_size)
    stems = {Path(project.path).stem}
    parts: dict[Path, _Summary] = {}
    while found := [path for path, summary in summaries.items() if not stems.isdisjoint(summary.mentions)]:
        stems = {path.stem for path in found}
        parts |= {path: summaries.pop(path) for path in found}
    yield from [path for path, summary in parts.items() if summary.is_main] or [
        path for path in parts if not any(path.stem in parts[other].mentions for other in parts if other != path)
    ]


@lru_cache(maxsize=MOST_INPUTS)
def _summary(path: Path, encoding: str | None, *version: int) -> _Summary:
    text = read_text(str(path), encoding, LARGEST_DOCUMENT)
    names = {first or second for first, second in _MENTION.findall(text)}
    return _Summary(_is_main(text), frozenset(names | {name.rpartition(".")[0] for name in names}))
