"""A file as it would be with some directives in it, and the job that checks it so."""

from __future__ import annotations

import os
import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..documents.files import Piece, Source, cut
from ..model import Place, Sheet
from ..printing import latex
from ..run.jobs import Job
from ..terms import Term
from ..worker.reading import assuming
from .comments import Comment, as_placed, commented, text_of, with_comments
from .margins import safe_lines
from .notebooks import markdown_cells
from .outline import Outline, letters_of, subjects_of


class Directive(NamedTuple):
    comment: Comment
    fact: Term | None
    """What it assumes. `given` assumes nothing."""
    scope: int = 0
    """How many `reset` directives stand before it."""
    entry: int = 0
    """The number of the formula that it is put before."""


class Way(NamedTuple):
    """A directive that might meet a condition, and what the page says of its symbols."""

    directive: Directive
    said: Sequence[Term] = ()
    nearer: Directive | None = None
    """The same in the step's own section, in case it does not suit those before."""


def _written(fact: Term) -> str:
    return latex(fact).replace("\\lbrace ", r"\{").replace(r" \rbrace", r"\}")


class ScriptDrafts:
    """The script is not run again: its sheets are checked under further facts."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def assuming(self, fact: Term, step: Place) -> Way | None:
        return Way(self.stating(fact, 0))

    def stating(self, fact: Term, entry: int) -> Directive:
        return Directive(Comment(self._job.path, None, 0, f'd.assume(r"{_written(fact)}")'), fact)

    def entry_of(self, step: Place) -> int:
        return 0

    def assumed(self, scope: int) -> Sequence[Term]:
        return ()

    def job(self, directives: Sequence[Directive]) -> Job:
        sheets: list[Sheet] = pickle.loads(self._job.sheets or b"")
        facts = [directive.fact for directive in directives if directive.fact]
        return self._job._replace(sheets=pickle.dumps([assuming(sheet, facts) for sheet in sheets]))

    def lines_before(self, places: Iterable[Place], directives: Sequence[Directive]) -> list[int]:
        return [place.line for place in places]


class DocumentDrafts:
    def __init__(self, job: Job) -> None:
        self._job, options = job, job.options
        self._document = cut(job.document, options.encoding, options.preamble, job.unsaved)
        self.outline = Outline(self._document)
        self.contents: dict[str, str | bytes] = {}
        """What each file held when it was first looked at."""
        self._safe: dict[Source, list[int]] = {}
        self._cells: dict[str, set[int]] = {}

    def assuming(self, fact: Term, step: Place) -> Way | None:
        """The directive at the place where the last of its symbols is introduced."""
        if (user := self.outline.find(step)) is None:
            return None
        subjects = subjects_of(fact)
        introductions = [self.outline.introduction(symbol, user) for symbol in subjects] or [user]
        if not (directive := self.stating(fact, max(introductions))):
            return None
        start = self.outline.section_start(user)
        said = list(self.outline.said_from(min(introductions), letters_of(subjects)))
        return Way(directive, said, self.stating(fact, start) if start > directive.entry else None)

    def stating(self, fact: Term, entry: int) -> Directive | None:
        comment = self.comment(f"assume {_written(fact)}", entry)
        return comment and Directive(comment, fact, self.outline.entries[entry].scope, entry)

    def entry_of(self, step: Place) -> int:
        return self.outline.find(step) or 0

    def assumed(self, scope: int) -> Sequence[Term]:
        return self.outline.assumed.get(scope, ())

    def comment(self, directive: str, entry: int) -> Comment | None:
        """The directive on the nearest line before a formula where it does no harm."""
        piece = self.outline.entries[entry].piece
        source = piece.source
        if source not in self._safe:
            self._safe[source] = self._safe_lines(source)
        if not (count := bisect_right(self._safe[source], piece.place().line)):
            return None
        text = commented(source.path, directive, self._document.markdown)
        return Comment(source.path, source.cell, self._safe[source][count - 1], text)

    def _safe_lines(self, source: Source) -> list[int]:
        if source.cell is not None:
            if source.path not in self._cells:
                text = text_of(self._content(source.path), self._job.options.encoding)
                self._cells[source.path] = set(markdown_cells(text))
            if source.cell not in self._cells[source.path]:
                return []
        markdown = self._document.markdown and not source.path.lower().endswith(".tex")
        return safe_lines(source, self._pieces[source], markdown)

    @cached_property
    def _pieces(self) -> dict[Source, list[Piece]]:
        pieces: dict[Source, list[Piece]] = {}
        for piece in self._document.pieces:
            pieces.setdefault(piece.source, []).append(piece)
        return pieces

    def _content(self, path: str) -> str | bytes:
        if (real := os.path.realpath(path)) not in self.contents:
            self.contents[real] = self._job.unsaved[real] if real in self._job.unsaved else Path(path).read_bytes()
        return self.contents[real]

    def changed(self, directives: Sequence[Directive]) -> dict[str, str | bytes]:
        """The content of each file that the directives go into, by its real path."""
        by_path: dict[str, list[Comment]] = {}
        for directive in directives:
            by_path.setdefault(directive.comment.path, []).append(directive.comment)
        return {
            os.path.realpath(path): with_comments(self._content(path), comments, self._job.options.encoding)
            for path, comments in by_path.items()
        }

    def job(self, directives: Sequence[Directive]) -> Job:
        return self._job._replace(unsaved={**self._job.unsaved, **self.changed(directives)})

    def lines_before(self, places: Iterable[Place], directives: Sequence[Directive]) -> list[int]:
        """For places in a draft, the lines on which they stood without its directives."""
        added: dict[tuple[str, int | None], list[int]] = {}
        for path, cell, line, _ in as_placed(directive.comment for directive in directives):
            added.setdefault((path, cell), []).append(line)
        return [place.line - bisect_left(added.get((place.path, place.cell), []), place.line) for place in places]
