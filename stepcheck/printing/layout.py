"""The layout of a term: its notation, and the brackets that its tree needs."""

from __future__ import annotations

from collections.abc import Iterable

from ..terms import OMITTED, Term
from . import arithmetic, calculus, statements, structures
from .boxes import EMPTY, Box, fence, joined, row, scripts
from .pieces import Level, Piece
from .typed import typed

_NOTATION = arithmetic.NOTATION | calculus.NOTATION | structures.NOTATION | statements.NOTATION


class Layout:
    """`flat` writes quotients with a slash, for one line of text. `ln` is that name for the natural logarithm."""

    def __init__(self, *, flat: bool = False, ln: bool = False) -> None:
        self.flat, self.ln = flat, ln
        self._pieces: dict[Term, Piece] = {}

    def piece(self, term: Term) -> Piece:
        if term not in self._pieces:
            self._pieces[term] = _NOTATION[term.op](self, term)
        return self._pieces[term]

    def box(self, term: Term, level: Level = Level.ARROW, *, followed: bool = False) -> Box:
        """The term in a place that needs `level`, and where a factor may follow."""
        piece = self.piece(term)
        if piece.level < level:
            return fence(piece.box)
        return piece.closed if followed and piece.closed else piece.box

    def listed(self, terms: Iterable[Term]) -> Box:
        return joined(",", (self.box(term, Level.RELATION) for term in terms))

    def script(self, term: Term) -> Box:
        """A limit or an exponent, where a short quotient takes a slash."""
        if term is OMITTED:
            return EMPTY
        quotient = term.args[0] if term.op == "neg" else term
        short = quotient.op == "div" and not any(part.args for part in quotient.args)
        return (Layout(flat=True) if short else self).box(term)

    def indices(self, terms: Iterable[Term]) -> Box:
        boxes = [self.script(term) for term in terms]
        letters_only = all(box.form == "letters" and box.text.isalpha() for box in boxes)
        return row(*boxes) if letters_only else joined(",", boxes)

    def filled(self, template: str, *terms: Term) -> Box:
        return typed(template, [self.box(term, Level.SUM) for term in terms])

    def raised(self, base: Term, exponent: Box) -> Piece:
        box = self.box(base, Level.ATOM)
        if exponent.form == r"\mathrm" and base.is_a("sym", "idx") and box.form != "fence":
            box = fence(box)  # or the word would be taken for part of the name
        if box.form == "row":
            return Piece(row(*box.parts[:-1], scripts(box.parts[-1], above=exponent)), Level.POWER)
        return Piece(scripts(box, above=exponent), Level.POWER)
