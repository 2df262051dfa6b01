"""Reading Markdown, notebooks and LaTeX into the model that the checker decides."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..model import Sheet
from .blocks import blocks_of, title_of
from .files import cut
from .page import Page
from .text.passages import Layout

__all__ = ["read_document"]


def read_document(path: str | Path, *, assume: Sequence[str] = (), encoding: str | None = None) -> Sheet:
    """Read a file, or standard input for `-`. Raises `InputError` if it cannot be used."""
    document = cut(str(path), encoding)
    layout = Layout()
    for piece in document.pieces:
        layout.add(piece)
    page = Page(layout.passages, assume)
    return Sheet(
        title_of(document) or Path(path).stem,
        tuple(page.steps),
        tuple(blocks_of(document, {passage.piece: steps for passage, steps in page.shown.items()}, layout.macros)),
        assumptions=tuple(page.directives.assumptions),
        notes=tuple(document.notes),
        inputs=tuple(document.inputs),
        skipped=tuple(page.skipped),
    )
