"""A step as the page presents it, before any reading of it is made."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...model import Place, Role
from ...terms import Term
from ..files import Piece
from ..pool.facts import Order
from ..text.lines import Line, Side, related
from ..text.passages import Passage

_NO_BRACKET = re.compile(r"\\(?:left|right)\s*\.")
_NESTED_ARRAY = re.compile(r"(?:\\left.\s*)?\\begin\{array\}(?:(?!\\end).)*\\begin\{array\}", re.DOTALL)
_LABEL = re.compile(r"(?:^|\\\\|\\begin\{\w+\*?\})[\s&]*(?:\d+|[a-h]|[iv]+)$")


class Span(NamedTuple):
    """A side's stretch of its formula's text."""

    piece: Piece
    start: int
    end: int


@dataclass(slots=True)
class WrittenStep:
    place: Place
    order: Order
    role: Role = Role.CLAIM
    claim: Term | None = None
    written: Term | None = None
    """The statement on the page, if the claim says more than that."""
    weaker: Term | None = None
    """What it claims at least, if it may claim less than it says."""
    sides: tuple[Side, ...] = ()
    """The formulas that the claim was made from."""
    spans: tuple[Span | None, Span | None] = (None, None)
    """Where its own two sides stand, if in its own statement."""
    head: Term | None = None
    """The first side of its chain."""
    following: Term | None = None
    """The side after its own in the chain."""
    continues: bool = False
    """Whether its left side ends the step before."""
    text: str = ""
    reason: str = ""
    label: str | None = None
    tag: str | None = None
    previous: int | None = None
    goal: bool = False
    """Whether it is a theorem, to be held against the end of its proof."""
    unused: bool = False
    """Whether it gives a value to a new name that nothing uses, and so is no definition."""
    naming: bool = False
    """Whether later steps may take it for a definition, although it is a result and must be derived."""
    stationary: bool = False
    """Whether the words say that a derivative is set to zero."""
    alone: bool = False
    """Whether it is claimed under the directives alone."""
    local: tuple[Term, ...] = ()
    """What qualifies it, as in "for x > 0"."""
    presumed: tuple[str, ...] = ()
    """The readings, in words, that any proof of it is conditional on."""
    quantified: frozenset[Term] = frozenset()
    """The symbols of a "for all x ∈ ℝ", which sets aside what was said of them before."""
    guessed: tuple[Term, ...] = ()
    """What it may rest on, though nothing grants it, as in "since x > 0"."""
    doubt: str | None = None
    """Why it may not be meant as it is read, so that it raises no alarm."""
    undefined: str | None = None
    """The doubt that an unknown command raises, if it has one."""
    worded: str | None = None
    """How it may rest on something that is given in words, so that only a repair raises an alarm."""
    approximate: bool = False
    """Whether its sentence speaks of an approximation."""
    suspect: str | None = None
    rounded: Term | None = None
    """What it claims if its decimals are rounded."""

    @property
    def chained(self) -> bool:
        return self.continues or self.following is not None


def linked(passage: Passage, line: Line, sides: Sequence[Side], at: int, order: Order) -> WrittenStep:
    """The row of a chain's link number `at`, as a claim if both its sides were read."""
    statement, (left, right) = line.statement, sides[at : at + 2]
    link = statement.links[at]
    start = link.start if at or "\n" in passage.piece.written(statement.start, link.start) else statement.start
    if right.error:
        return unread(passage, right, start, link.end, order)
    if left.error and left is line.sides[0]:
        return unread(passage, left, statement.start, link.end, order)
    row = WrittenStep(passage.piece.place(link.start, link.end), order, sides=(left, right), reason=link.reason)
    labels = (*link.labels, *(statement.labels if right is sides[-1] else ()))
    tags = (
        one for one in labels if re.search(rf"(?:\\tag\*?\s*\{{|\()\s*{re.escape(one)}\s*[)}}]", passage.piece.text)
    )
    row.label, row.tag = next(iter(labels), None), next(tags, None)
    row.head, row.continues, row.text = sides[0].term, bool(at), passage.piece.written(start, link.end).strip()
    row.following = sides[at + 2].term if at + 2 < len(sides) else None
    own = Span(passage.piece, left.formula.start, link.start) if left is line.sides[at] else None
    row.spans = own, Span(passage.piece, right.formula.start, link.end)
    if left.term and right.term:
        row.claim = related(link.symbol, left.term, right.term)
    else:
        row.doubt = "the row before it was not read" if left.error else "one of its sides is missing"
    return row


def _is_meant(passage: Passage, at: int) -> bool:
    r"""Whether an array has blocks, or a lone bracket pairs with `\left.`, ends a label or belongs to the sentence."""
    text, words = passage.piece.text, passage.sentence.before
    before, rest = text[:at], text[at:]
    if _NESTED_ARRAY.match(rest):
        return True
    if rest.startswith((r"\left", r"\right")) or before.endswith((r"\left", r"\right")):
        return bool(_NO_BRACKET.search(text))
    ends_an_aside = before.rstrip().endswith((".", ",")) or words.count("(") > words.count(")")
    return rest.startswith((")", "]")) and bool(_LABEL.search(before) or (ends_an_aside and not rest[1:].strip(" .\n")))


def unread(passage: Passage, side: Side, start: int, end: int, order: Order) -> WrittenStep:
    """The row of a side that was not understood. It is placed at the cause, unless that lies on a later line."""
    assert side.error
    cause, place = passage.piece.place(side.error.offset, end), passage.piece.place(start, end)
    reason = side.error.cause
    if cause.line == place.line:
        place = cause
    else:
        reason += f" (line {cause.line}, column {cause.column})"
    suspect = reason if side.error.suspect and not _is_meant(passage, side.error.offset) else None
    return WrittenStep(
        place, order, Role.UNREAD, text=passage.piece.written(start, end).strip(), reason=reason, suspect=suspect
    )
