"""The formulas of a document in order: where each symbol is introduced, and what is said of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..documents.files import Document, Kind, Piece
from ..latex import OWN_FAILURES, Notation, ParseError, formula, read_display
from ..model import Place
from ..report.records import span_of
from ..report.starts import Starts
from ..terms import Term, conjuncts
from ..terms.statements import conclusion_of, index_symbols

#: How many pieces before a display may belong to its sentence.
_SENTENCE_PIECES = 30


@dataclass(eq=False)
class Entry:
    """A formula. `section` and `scope` count the headings and the `reset` directives before it."""

    piece: Piece
    position: int
    section: int
    scope: int

    @cached_property
    def letters(self) -> frozenset[Term]:
        return frozenset(formula(self.piece.text).letters)

    @cached_property
    def statements(self) -> list[Term]:
        found: list[Term] = []
        for statement in read_display(self.piece.text).statements:
            with suppress(ParseError, *OWN_FAILURES):
                whole = statement.whole
                found += conjuncts(whole.read(Notation().surveying([whole])).term)
        return found


def letters_of(statement: Term) -> set[Term]:
    """The letters of the symbols that it is about."""
    body = conclusion_of(statement)
    return {letter for symbol in body.free - index_symbols(body) for letter in formula(symbol.name).letters[:1]}


class Outline:
    def __init__(self, document: Document) -> None:
        self._pieces = document.pieces
        self.entries: list[Entry] = []
        section = scope = 0
        for position, piece in enumerate(document.pieces):
            section += piece.kind is Kind.HEADING and piece.level > 0
            scope += piece.kind is Kind.DIRECTIVE and piece.text.lower().split() == ["reset"]
            if piece.kind in (Kind.INLINE, Kind.DISPLAY):
                self.entries.append(Entry(piece, position, section, scope))
        self._starts = Starts(enumerate(span_of(entry.piece.place()) for entry in self.entries))

    def find(self, place: Place) -> int | None:
        """Which of the entries holds a step."""
        return self._starts.last_up_to(span_of(place))

    def introduction(self, letter: Term, user: int) -> int:
        """Its first mention in the run of sections that use it. Before a gap, it may mean something else."""
        first, last = user, self.entries[user]
        in_prose = False
        for number in range(user - 1, -1, -1):
            entry = self.entries[number]
            if entry.scope != last.scope or (in_prose and entry.section < self.entries[first].section - 1):
                break
            if entry.piece.source.path == last.piece.source.path and letter in entry.letters:
                first, in_prose = number, in_prose or entry.piece.kind is Kind.INLINE
        return first

    def said_from(self, first: int, letters: set[Term]) -> Iterator[Term]:
        """The statements with one of the letters, as far as a directive at this entry would hold."""
        scope = self.entries[first].scope
        for entry in self.entries[first:]:
            if entry.scope == scope and not letters.isdisjoint(entry.letters):
                yield from entry.statements

    def words_around(self, number: int) -> tuple[str, str]:
        """The words between the display before an entry and the entry, and those just after it."""
        position = self.entries[number].position
        before = ""
        for piece in self._pieces[max(0, position - _SENTENCE_PIECES) : position]:
            if piece.kind in (Kind.DISPLAY, Kind.HEADING):
                before = ""
            elif piece.kind is not Kind.DIRECTIVE:
                before += piece.text if piece.kind is Kind.WORDS else "x"
        return before, "".join(piece.text for piece in self._pieces[position + 1 : position + 3])
