"""The formulas of a document in order: where each symbol is introduced, and what is said of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from ..documents.files import Document, Kind, Piece
from ..latex import OWN_FAILURES, Notation, ParseError, formula, read_display
from ..model import Place
from ..report.records import span_of
from ..report.starts import Starts
from ..terms import Term, conjuncts
from ..terms.statements import conclusion_of, index_symbols
from .allowances import allowed_by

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
        return _statements_in(self.piece.text)

    def mentions(self, symbol: Term) -> bool:
        """R is not R₁, nor is x̂ x. A formula that cannot be read is judged by its letters."""
        if self.letters.isdisjoint(letters_of((symbol,))):
            return False
        spellings = {_spelling(other) for statement in self.statements for other in statement.free}
        return not spellings or _spelling(symbol) in spellings

    def only_binds(self, symbol: Term) -> bool:
        """Whether it has the symbol as the variable of a sum or an integral, and not free."""
        if symbol not in self.letters or any(symbol in statement.free for statement in self.statements):
            return False
        return any(symbol in part.bound for statement in self.statements for part in statement.walk())


def _is_words(piece: Piece) -> bool:
    return piece.kind is Kind.WORDS


def _statements_in(text: str) -> list[Term]:
    found: list[Term] = []
    for statement in read_display(text).statements:
        with suppress(ParseError, *OWN_FAILURES):
            whole = statement.whole
            found += conjuncts(whole.read(Notation().surveying([whole])).term)
    return found


def subjects_of(statement: Term) -> frozenset[Term]:
    """The symbols that it is about."""
    body = conclusion_of(statement)
    return body.free - index_symbols(body)


def letters_of(symbols: Iterable[Term]) -> set[Term]:
    return {letter for symbol in symbols for letter in _first_letter(symbol.name)}


@lru_cache(maxsize=1024)
def _first_letter(name: str) -> tuple[Term, ...]:
    return tuple(formula(name).letters[:1])


def _spelling(symbol: Term) -> tuple[str, bool, bool]:
    """What is the same however its formula is read: its marked letter, and if it has a subscript or an argument."""
    name, subscript, _ = symbol.name.partition("_")
    marks = symbol.signature.marks if symbol.op == "head" else ""
    return name, bool(subscript) or "_" in marks, "(" in marks


class Outline:
    def __init__(self, document: Document) -> None:
        self._pieces = document.pieces
        self.entries: list[Entry] = []
        self.assumed: dict[int, list[Term]] = {}
        """What the directives of each scope already say."""
        section = scope = 0
        for position, piece in enumerate(document.pieces):
            section += piece.kind is Kind.HEADING and piece.level > 0
            scope += piece.kind is Kind.DIRECTIVE and piece.text.lower().split() == ["reset"]
            if piece.kind is Kind.DIRECTIVE and piece.text.lower().startswith("assume"):
                self.assumed.setdefault(scope, []).extend(_statements_in(piece.text[len("assume") :]))
            if piece.kind in (Kind.INLINE, Kind.DISPLAY):
                self.entries.append(Entry(piece, position, section, scope))
        self._starts = Starts(enumerate(span_of(entry.piece.place()) for entry in self.entries))

    def find(self, place: Place) -> int | None:
        """Which of the entries holds a step."""
        return self._starts.last_up_to(span_of(place))

    def introduction(self, symbol: Term, user: int) -> int:
        """Its first mention in the run of sections that use it. Before a gap or a binder, its meaning may differ."""
        first, last = user, self.entries[user]
        in_prose = False
        for number in range(user - 1, -1, -1):
            entry = self.entries[number]
            if entry.scope != last.scope or (in_prose and entry.section < self.entries[first].section - 1):
                break
            if entry.only_binds(symbol):
                break
            if entry.piece.source.path == last.piece.source.path and entry.mentions(symbol):
                first, in_prose = number, in_prose or entry.piece.kind is Kind.INLINE
        return first

    def section_start(self, user: int) -> int:
        """The first formula of an entry's section, as far as a directive there would hold for it."""
        last = self.entries[user]
        place = last.section, last.scope, last.piece.source.path
        while user and ((entry := self.entries[user - 1]).section, entry.scope, entry.piece.source.path) == place:
            user -= 1
        return user

    def shown_before(self, user: int) -> set[Term]:
        """The letters of the earlier displays of an entry's section."""
        earlier = self.entries[self.section_start(user) : user]
        return {letter for entry in earlier if entry.piece.kind is Kind.DISPLAY for letter in entry.letters}

    def said_from(self, first: int, letters: set[Term]) -> Iterator[Term]:
        """The statements with one of the letters, as far as a directive at this entry would hold."""
        scope = self.entries[first].scope
        for entry in self.entries[first:]:
            if entry.scope == scope and not letters.isdisjoint(entry.letters):
                yield from entry.statements
                yield from self._said_in_words(entry)

    def _said_in_words(self, entry: Entry) -> Iterator[Term]:
        """What the words beside a lone name allow it to be."""
        if entry.piece.kind is not Kind.INLINE or not all(name.is_a("sym", "idx") for name in entry.statements):
            return
        at = entry.position
        before, after = (
            "".join(piece.text for piece in takewhile(_is_words, pieces))
            for pieces in (self._pieces[max(0, at - 1) : at], self._pieces[at + 1 : at + 4])
        )
        for name in entry.statements:
            yield from allowed_by(before, name, after)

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
