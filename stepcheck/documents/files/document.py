"""A document as it is cut: its pieces so far, and remarks on it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...model import InputError
from .project import CircularInput, Project
from .source import Piece

_LEFT_OUT = "an input is left out: "


def is_missing_input(piece: Piece) -> bool:
    return piece.cause.startswith(_LEFT_OUT)


@dataclass
class Document:
    project: Project
    markdown: bool = True
    pieces: list[Piece] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    in_sentences: list[Piece] = field(default_factory=list)
    """The displays between `$$` that share their line with words."""

    def note(self, at: Piece, remark: str) -> None:
        place = at.place()
        self.notes.append(f"{place.path}:{place.line}: {remark}")

    def note_missing_inputs(self, pieces: list[Piece]) -> None:
        """For a preamble that is read for its macros alone."""
        for piece in filter(is_missing_input, pieces):
            self.note(piece, piece.cause)

    @contextmanager
    def including(self, command: Piece, name: str) -> Iterator[None]:
        """An input that cannot be read may hold mathematics, so the command that asks for it is unread."""
        try:
            yield
        except CircularInput:
            self.note(command, f"{_LEFT_OUT}{name} inputs itself")
        except InputError as error:
            self.pieces.append(command.unread(f"{_LEFT_OUT}{error}"))

    @contextmanager
    def untypeset(self) -> Iterator[list[Piece]]:
        """What is read meanwhile is no part of the document, and goes to this list."""
        kept, self.pieces = self.pieces, []
        try:
            yield self.pieces
        finally:
            self.pieces = kept
