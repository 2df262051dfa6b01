"""Cutting each kind of file into pieces: words, formulas, headings, directives and macros."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...model import InputError
from .markdown import MarkdownScanner
from .source import LARGEST_DOCUMENT, LARGEST_NOTEBOOK, Kind, Piece, Source, normalised, read_text
from .tex import TexScanner

__all__ = ["Document", "Kind", "Piece", "Source", "cut"]

DEEPEST_INPUT = 20
MOST_INPUTS = 2000


@dataclass
class Document:
    pieces: list[Piece] = field(default_factory=list)
    markdown: bool = True
    notes: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)


def cut(path: str, encoding: str | None, preamble: Sequence[str] = ()) -> Document:
    document = _cut(path, encoding)
    for name in reversed(preamble):
        other = _cut(name, encoding)
        document.pieces[:0] = [piece for piece in other.pieces if piece.kind is Kind.MACROS]
        document.inputs += (name, *other.inputs)
    return document


def _cut(path: str, encoding: str | None) -> Document:
    suffix = Path(path).suffix.lower()
    if suffix == ".ipynb":
        cells = _markdown_cells(path, read_text(path, encoding, LARGEST_NOTEBOOK))
        return Document([piece for cell in cells for piece in MarkdownScanner(cell).scan()])
    source = Source(path, read_text(path, encoding, LARGEST_DOCUMENT))
    if suffix in (".tex", ".ltx") or (suffix in ("", ".txt") and r"\begin{document}" in source.text):
        inputs = _Inputs(source, encoding)
        inputs.follow(source, (Path(path).resolve(),))
        return inputs.document
    return Document(MarkdownScanner(source).scan())


def _markdown_cells(path: str, text: str) -> list[Source]:
    try:
        return [
            Source(path, normalised("".join(cell["source"])) + "\n\n", number)
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "markdown"
        ]
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{path}:{error.lineno}: not a notebook, since it is not JSON: {cause}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError(f"{path}: not a Jupyter notebook of format 4, with a list of cells") from None


class _Inputs:
    r"""Follows `\input`, never out of the project, so that a document cannot put another file's text in a report.

    The project is the repository that holds the document. Without one it is the working folder, or else the
    document's own, and a `.tex` file beyond it gives its macros and nothing else.
    """

    def __init__(self, main: Source, encoding: str | None) -> None:
        self.document = Document(markdown=False)
        self.encoding, self.count = encoding, 0
        self.folder = Path(main.path).parent
        self.room = LARGEST_DOCUMENT - len(main.text)
        folder = self.folder.resolve()
        self.repository = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)
        self.project = self.repository or (Path.cwd() if folder.is_relative_to(Path.cwd()) else folder)

    def follow(self, source: Source, within: tuple[Path, ...], macros_only: bool = False) -> None:
        for piece in TexScanner(source).scan():
            if piece.kind is Kind.INPUT:
                try:
                    self._include(piece, within, macros_only)
                except InputError as error:
                    place = piece.place()
                    self.document.notes.append(f"{place.path}:{place.line}: an input is left out: {error}")
            elif piece.kind is Kind.MACROS or not macros_only:
                self.document.pieces.append(piece)

    def _include(self, piece: Piece, within: tuple[Path, ...], macros_only: bool) -> None:
        name = piece.text
        file = name if name.endswith((".tex", ".sty")) else f"{name}.tex"
        paths = [self.folder / file, Path(piece.source.path).parent / file]
        path = next(filter(os.path.isfile, paths), paths[0])
        real = Path(os.path.realpath(path))
        outside = not real.is_relative_to(self.project)
        if outside and (self.repository or Path(name).is_absolute()):
            raise InputError(f"{name} is outside the project")
        self.document.inputs += map(os.path.normpath, dict.fromkeys(paths))
        if not os.path.isfile(real) or real.suffix not in (".tex", ".sty"):
            raise InputError(f"{file} was not found")
        if real in within:
            raise InputError(f"{name} inputs itself")
        if len(within) > DEEPEST_INPUT or self.count >= MOST_INPUTS:
            raise InputError(f"the limit is {MOST_INPUTS:,} inputs, nested {DEEPEST_INPUT} deep")
        if real.stat().st_size > self.room:
            raise InputError(f"with {name}, the document passes the limit of {LARGEST_DOCUMENT // 1_000_000} MB")
        source = Source(os.path.normpath(path), read_text(str(path), self.encoding, LARGEST_DOCUMENT))
        self.room -= len(source.text)
        self.count += 1
        self.follow(source, (*within, real), macros_only or outside)
