"""Reading Markdown, notebooks and LaTeX into the model that the checker decides."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..model import Sheet
from .blocks import blocks_of, title_of
from .chapters import Chapter, chapters_of
from .files import Document, Unsaved, cut
from .page import Page, read_page

__all__ = ["Chapter", "chapters_of", "cut", "read_document", "sheet_of", "uncollected"]


@contextmanager
def uncollected() -> Iterator[None]:
    """Nearly all that reading makes lives until it ends, so a search for garbage before then is wasted."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@uncollected()
def read_document(
    path: str | Path,
    *,
    assume: Sequence[str] = (),
    encoding: str | None = None,
    preamble: Sequence[str] = (),
    unsaved: Unsaved | None = None,
) -> Sheet:
    """Read a file, or standard input for `-`. Raises `InputError` if it cannot be used.

    `preamble` has the paths of files whose macros it starts with, unless it has a class or a main file of its own.
    """
    document = cut(str(path), encoding, preamble, unsaved)
    return sheet_of(chapters_of(document), assume, document)


@uncollected()
def sheet_of(chapters: Sequence[Chapter], assume: Sequence[str], whole: Document | None = None) -> Sheet:
    """Their steps, of which none rests on another chapter. Only a `whole` document has a title and a layout."""
    pages: list[Page] = []
    for chapter in chapters:
        pages.append(read_page(chapter, assume, pages[-1].rows if pages else ()))
    sheet = Sheet(
        "",
        (*(step for page in pages for step in page.steps), *(step for page in pages for step in page.inline_steps)),
        assumptions=tuple(dict.fromkeys(fact for page in pages for fact in page.directives.assumptions)),
        skipped=tuple(text for page in pages for text in page.skipped),
        unchecked=tuple(item for page in pages for item in page.unchecked),
    )
    if whole is None:
        return sheet
    shown = {passage.piece: steps for page in pages for passage, steps in page.shown.items()}
    return replace(
        sheet,
        title=title_of(whole) or Path(whole.project.path).stem,
        blocks=tuple(blocks_of(whole, shown)),
        notes=tuple(whole.notes),
        inputs=tuple(whole.project.inputs),
    )
