"""Cutting each kind of file into pieces: words, formulas, headings and directives, with the macros written out."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...model import InputError
from .clues import with_missed_formulas
from .document import Document
from .project import Project, Unsaved, real
from .source import LARGEST_DOCUMENT, LARGEST_NOTEBOOK, Kind, Piece, Source, normalised
from .tex import TexReader, reader_for

__all__ = ["Document", "Kind", "Piece", "Source", "Unsaved", "cut"]

_TEX = (".tex", ".ltx", ".rnw", ".sty", ".cls")


def cut(path: str, encoding: str | None, preamble: Sequence[str] = (), unsaved: Unsaved | None = None) -> Document:
    project, suffix = Project(path, encoding, unsaved or {}), Path(path).suffix.lower()
    source = Source(path, project.text_of(path, LARGEST_NOTEBOOK if suffix == ".ipynb" else LARGEST_DOCUMENT))
    is_tex = suffix in _TEX or (suffix in ("", ".txt") and r"\begin{document}" in source.text)
    document = Document(project, markdown=not is_tex)
    if is_tex:
        reader, has_preamble = reader_for(document, source)
        _read_preamble(reader, () if has_preamble else preamble)
        reader.inputs.read(source)
        only_defines = reader.in_preamble or suffix in (".sty", ".cls")
        typeset = not only_defines or any(piece.kind is Kind.DISPLAY for piece in document.pieces)
    else:
        _cut_markdown(document, source, preamble)
    document.pieces = list(with_missed_formulas(document.pieces, tex=is_tex and typeset))
    return document


def _read_preamble(reader: TexReader, paths: Sequence[str]) -> None:
    """The user has named these files, so they may be anywhere. What they input is sought from where they are."""
    project, folders = reader.document.project, reader.inputs.folders
    for path in paths:
        from .markdown import Configuration, read_markdown

        project.depend_on(Path(path))
        if real(path) != real(project.path):
            folders.append(Path(path).parent)
            Configuration(reader, read_markdown).read(Source(path, project.text_of(path)))
            folders.pop()
            reader.tex.given = dict(reader.tex.meanings)


def _cut_markdown(document: Document, source: Source, preamble: Sequence[str]) -> None:
    from .markdown import Configuration, read_markdown, settle_kramdown

    reader, suffix = TexReader(document), Path(source.path).suffix.lower()
    if source.path != "-":
        Configuration(reader, read_markdown).read_site()
    _read_preamble(reader, preamble)
    if suffix == ".ipynb":
        for cell in list(_cells(source)):
            read_markdown(reader, cell)
    else:
        with document.project.within(source):
            read_markdown(reader, source)
    if suffix not in (".ipynb", ".qmd", ".rmd"):
        settle_kramdown(document)


def _cells(notebook: Source) -> Iterator[Source]:
    """Those that Jupyter or nbconvert typesets. A cell magic's name is blanked, so that no offset moves."""
    path = notebook.path
    try:
        for number, cell in enumerate(json.loads(notebook.text)["cells"], 1):
            kind, text = cell["cell_type"], normalised("".join(cell.get("source", "")))
            magic = next((name for name in ("%%latex", "%%markdown") if text.startswith(name)), "")
            if kind in ("markdown", "raw") or magic:
                yield Source(path, " " * len(magic) + text[len(magic) :] + "\n\n", number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{path}:{error.lineno}: not a notebook, since it is not JSON: {cause}") from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError(f"{path}: not a Jupyter notebook of format 4, with a list of cells") from None
