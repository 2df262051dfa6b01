"""A long document as chapters that are read apart, so that they can be checked at once and cached one by one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, islice, pairwise, takewhile

from .directives import MODES
from .files import Document, Kind, Piece, Source

#: A document with fewer displays than this is one chapter.
_LEAST_IN_A_BOOK = 200
#: A chapter with fewer displays than this runs on into the next.
_LEAST_IN_A_CHAPTER = 20
#: How many pieces of a book's opening, which may set out its notation, every chapter reads.
_LONGEST_OPENING = 2000
#: How many displays before and after an edit are read for a first answer.
_BEFORE_AN_EDIT, _AFTER_AN_EDIT = 12, 2
_CHECKED = (Kind.DISPLAY, Kind.INLINE, Kind.DIRECTIVE, Kind.UNREAD)


@dataclass(frozen=True, eq=False)
class Chapter:
    pieces: Sequence[Piece]
    earlier: Sequence[Piece] = ()
    """What it takes from the text before it, and does not check: the book's opening, and the directives in force."""
    name: str = ""
    """What tells it from the other chapters, even after an edit."""

    @property
    def size(self) -> int:
        return sum(len(piece.text) for piece in self.pieces if piece.kind is Kind.DISPLAY)

    def has_formulas_in(self, path: str) -> bool:
        return any(piece.source.path == path and piece.kind in _CHECKED for piece in self.pieces)

    def digest(self) -> str:
        """Of all that its steps depend on: its text with the macros written out, and the lines that it comes from."""
        parts = [
            f"{one.kind.name}{one.level}{one.label}{one.cause} {one.text}" for one in (*self.earlier, *self.pieces)
        ]
        spans: dict[Source, list[int]] = {}
        for piece in self.pieces:
            if piece.origins:
                for origin in piece.origins:
                    spans.setdefault(origin.source, []).extend((origin.start, origin.end))
            else:
                spans.setdefault(piece.source, []).extend((piece.start, piece.start + len(piece.text)))
        for source, offsets in spans.items():
            first, last = source.line(min(offsets)), source.line(max(offsets))
            parts += (
                f"{source.path}:{source.cell}:{first}",
                source.text[source.offset(first - 1) : source.offset(last)],
            )
        return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=20).hexdigest()

    def around(self, path: str, first: int, last: int) -> Chapter | None:
        """The displays on these lines, with a few of those near them. None if no piece stands there."""
        pieces = self.pieces
        own = ((at, one) for at, one in enumerate(pieces) if one.source.path == path)
        starts = [(at, one.source.line(one.start)) for at, one in own]
        if not starts or starts[0][1] > last or pieces[starts[-1][0]].place().end_line < first:
            return None
        low = max((at for at, line in starts if line < first), default=starts[0][0])
        high = max(at for at, line in starts if line <= last)
        displays = [at for at, one in enumerate(pieces) if one.kind is Kind.DISPLAY]
        before, after = [at for at in displays if at < low], [at for at in displays if at > high]
        start = before[-_BEFORE_AN_EDIT - 1] + 1 if len(before) > _BEFORE_AN_EDIT else 0
        end = after[_AFTER_AN_EDIT] if len(after) > _AFTER_AN_EDIT else len(pieces)
        directives = _Directives()
        directives.follow((*self.earlier, *pieces[:start]))
        return Chapter(pieces[start:end], directives.in_force)


def chapters_of(document: Document) -> list[Chapter]:
    pieces = document.pieces
    if sum(piece.kind is Kind.DISPLAY for piece in pieces) < _LEAST_IN_A_BOOK:
        return [Chapter(pieces)]
    opening = islice(takewhile(lambda piece: piece.kind is not Kind.DISPLAY, pieces), _LONGEST_OPENING)
    words = [piece for piece in opening if piece.kind in (Kind.WORDS, Kind.INLINE, Kind.HEADING)]
    chapters, directives, names = list[Chapter](), _Directives(), Counter[str]()
    for start, end in pairwise((0, *_starts(document), len(pieces))):
        names[name := f"{pieces[start].source.path} {pieces[start].text if start else ''}"] += 1
        own = (*directives.modes, *pieces[start:end])
        chapters.append(Chapter(own, (*words, *directives.in_force) if start else (), f"{name} {names[name]}"))
        directives.follow(pieces[start:end])
    return chapters


def _starts(document: Document) -> Iterator[int]:
    r"""The positions of the headings that begin a chapter: `\chapter`, `\part`, and any that leads to a new file."""
    pieces = document.pieces
    displays = [at for at, piece in enumerate(pieces) if piece.kind is Kind.DISPLAY]
    count, files = 0, set()
    for last, following in pairwise(displays):
        count += 1
        files.add(path := pieces[last].source.path)
        if count < _LEAST_IN_A_CHAPTER:
            continue
        is_new = pieces[following].source.path not in files
        headings = [at for at in range(last, following) if pieces[at].kind is Kind.HEADING and pieces[at].level]
        chapters = (at for at in headings if pieces[at].level == 1 and not document.markdown)
        in_another = (at for at in headings if is_new and pieces[at].source.path != path)
        if start := min(chain(chapters, in_another), default=None):
            count = 0
            yield start


class _Directives:
    """Those that still hold after some pieces."""

    def __init__(self) -> None:
        self._readings: list[Piece] = []
        self._statements: list[Piece] = []
        self._run: list[Piece] = []
        """Those since the last display, which count together."""

    def follow(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.kind is Kind.DIRECTIVE:
                self._run.append(piece)
                self._readings += [piece] * ("reading:" in piece.text)
                if _verb(piece) == "reset":
                    self._statements = []
            elif piece.kind in (Kind.DISPLAY, Kind.UNREAD) and self._run:
                self._statements += self._stated()
                self._run = []

    def _stated(self) -> list[Piece]:
        return [piece for piece in self._run if _verb(piece) in ("assume", "define")]

    @property
    def in_force(self) -> list[Piece]:
        """A choice of reading outlasts `reset`."""
        return list(dict.fromkeys((*self._readings, *self._statements, *self._stated())))

    @property
    def modes(self) -> list[Piece]:
        """Those that wait for the next display."""
        return [piece for piece in self._run if _verb(piece) in MODES]


def _verb(directive: Piece) -> str:
    return "".join(directive.text.lower().split()[:1])
