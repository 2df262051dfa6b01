"""A step as the page presents it, before any reading of it is made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...model import Lemma, Place, Role
from ...terms import Term
from ..doubts import Doubt
from ..rewriting import Order
from ..text.lines import Line, Side, related
from ..text.passages import Passage


@dataclass(slots=True)
class Row:
    place: Place
    order: Order
    role: Role = Role.CLAIM
    claim: Term | None = None
    written: Term | None = None
    """The statement on the page, if the claim says more than that."""
    sides: tuple[Side, ...] = ()
    """The formulas that the claim was made from."""
    head: Term | None = None
    """The first side of its chain."""
    continues: bool = False
    """Whether its chain has other links."""
    text: str = ""
    reason: str = ""
    label: str | None = None
    previous: int | None = None
    resumes: bool = False
    """Whether its left side already has a value, which the right side should equal."""
    goal: bool = False
    """Whether it is a theorem, to be held against the end of its proof."""
    alone: bool = False
    """Whether it is claimed under the directives alone."""
    attempts: tuple[tuple[Term, tuple[Lemma, ...]], ...] = ()
    """What else it might mean, with the equations that it would then follow from: worth a try for a proof."""
    local: tuple[Term, ...] = ()
    """What qualifies it, as in "for x > 0"."""
    presumed: tuple[str, ...] = ()
    """The readings, in words, that any proof of it is conditional on."""
    quantified: frozenset[Term] = frozenset()
    """The symbols of a "for all x ∈ ℝ", which sets aside what was said of them before."""
    guessed: tuple[Term, ...] = ()
    """What it may rest on, though nothing grants it, as in "since x > 0"."""
    doubt: Doubt | None = None
    suspect: str | None = None
    rounded: Term | None = None
    """What it claims if its decimals are rounded."""
    slack: Term | None = None
    """How far apart rounding may leave its sides without a mistake."""


def linked(passage: Passage, line: Line, sides: Sequence[Side], at: int, order: Order) -> Row:
    """The row of a chain's link number `at`, as a claim if both its sides were read."""
    statement, (left, right) = line.statement, sides[at : at + 2]
    link = statement.links[at]
    start = link.start if at or "\n" in passage.piece.written(statement.start, link.start) else statement.start
    if right.error:
        return unread(passage, right, start, link.end, order)
    if left.error and left is line.sides[0]:
        return unread(passage, left, statement.start, link.end, order)
    row = Row(passage.piece.place(link.start, link.end), order, sides=(left, right), reason=link.reason)
    row.label = next(iter((*link.labels, *(statement.labels if right is sides[-1] else ()))), None)
    row.head, row.continues, row.text = sides[0].term, len(sides) > 2, passage.piece.written(start, link.end).strip()
    if left.term and right.term:
        row.claim = related(link.symbol, left.term, right.term)
    else:
        row.doubt = Doubt("the row before it was not read" if left.error else "one of its sides is missing", firm=True)
    return row


def unread(passage: Passage, side: Side, start: int, end: int, order: Order) -> Row:
    """The row of a side that was not understood. It is placed at the cause, unless that lies on a later line."""
    assert side.error
    cause, place = passage.piece.place(side.error.offset, end), passage.piece.place(start, end)
    reason = side.error.cause
    if cause.line == place.line:
        place = cause
    else:
        reason += f" (line {cause.line}, column {cause.column})"
    suspect = reason if side.error.suspect else None
    return Row(
        place, order, Role.UNREAD, text=passage.piece.written(start, end).strip(), reason=reason, suspect=suspect
    )
