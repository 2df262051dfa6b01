"""Reading Markdown, notebooks and LaTeX into the model that the checker decides."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..model import Sheet
from .blocks import blocks_of, title_of
from .files import Unsaved, cut
from .page import read_page
from .text.passages import Layout

__all__ = ["read_document"]


@contextmanager
def _uncollected() -> Iterator[None]:
    """Nearly all that reading makes lives until it ends, so a search for garbage before then is wasted."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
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
    page = read_page(Layout(document.pieces).passages, assume)
    return Sheet(
        title_of(document) or Path(path).stem,
        (*page.steps, *page.inline_steps),
        tuple(blocks_of(document, {passage.piece: steps for passage, steps in page.shown.items()})),
        assumptions=tuple(page.directives.assumptions),
        notes=tuple(document.notes),
        inputs=tuple(document.project.inputs),
        skipped=tuple(page.skipped),
        unchecked=tuple(page.unchecked),
    )
