"""A display under the directive `claim`: nothing in it is a premise, and nothing comes from the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...latex import Link, Notation, Statement
from ...model import Role
from ...terms import Term, conjunction, node
from ..doubts import Doubt
from ..text.lines import Line, Side
from ..text.passages import Passage
from .equations import implication
from .looseness import loosely
from .rows import Row, linked, unread


def claimed_rows(passage: Passage, notation: Notation, first: int) -> list[Row]:
    """The display's steps, which will stand from position `first` on."""
    assert passage.layout
    statements = passage.layout.statements
    rows: list[Row] = []
    if any(statement.arrow for statement in statements[1:]):
        _add_implications(passage, statements, notation, rows, first)
    else:
        for statement in statements:
            line = Line.read(statement, notation)
            if statement.qualifies and rows and (said := line.said):
                for row in rows:
                    row.local += (said,)
            else:
                _add_links(passage, line, notation, rows, first)
    if rows:
        rows[-1].label = rows[-1].label or passage.piece.label
    return rows


def _add_links(passage: Passage, line: Line, notation: Notation, rows: list[Row], first: int) -> None:
    statement, order = line.statement, (passage.number, 0)
    whole = line.whole
    if whole and whole.error:
        rows.append(unread(passage, whole, statement.start, statement.end, order))
    elif whole and statement.links:
        place = passage.piece.place(statement.links[0].start, statement.end)
        rows.append(Row(place, order, claim=whole.term, alone=True, label=next(iter(statement.labels), None)))
    if whole:
        return
    for at in range(len(statement.links)):
        row = linked(passage, line, line.sides, at, order)
        if row.role is Role.CLAIM and not (row.claim or row.doubt):
            _add_meaning(row, statement.links[at], notation)
        row.alone, row.previous = True, first + len(rows) - 1 if at else None
        rows.append(row)


def _add_meaning(row: Row, link: Link, notation: Notation) -> None:
    left, right = (side.term for side in row.sides)
    row.claim = left and right and loosely(link, left, right, row.head, notation)
    if row.claim is None:
        row.doubt = Doubt("the checker has no meaning for this relation", firm=True)


def _add_implications(
    passage: Passage, statements: Sequence[Statement], notation: Notation, rows: list[Row], first: int
) -> None:
    before: Term | None = None
    order = (passage.number, 0)
    for group in _between_arrows(statements):
        sides = [Side.read(statement.whole, notation) for statement in group]
        start, end, arrow = group[0].start, group[-1].end, group[0].arrow
        broken = next((side for side in sides if side.error), None)
        said = None if broken else _joined(group, [side.term for side in sides if side.term])
        if broken:
            rows.append(unread(passage, broken, start, end, order))
        elif arrow and said:
            row = Row(passage.piece.place(start, end), order, alone=True, text=passage.piece.written(start, end))
            row.claim = before and implication(arrow, before, said)
            row.doubt = None if before else Doubt("what it follows from was not read", firm=True)
            row.previous = first + len(rows) - 1 if rows else None
            row.reason = next((link.reason for statement in group for link in statement.links if link.reason), "")
            row.label = next((label for statement in group for label in statement.labels), None)
            rows.append(row)
        before = said


def _between_arrows(statements: Sequence[Statement]) -> Iterator[Sequence[Statement]]:
    starts = [at for at, statement in enumerate(statements) if statement.arrow or not at]
    return (statements[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _joined(statements: Sequence[Statement], terms: Sequence[Term]) -> Term:
    alternatives: list[list[Term]] = []
    for statement, term in zip(statements, terms, strict=True):
        if statement.lead == "or" or not alternatives:
            alternatives.append([])
        alternatives[-1].append(term)
    joined = [conjunction(*parts) for parts in alternatives]
    return node("or", *joined) if len(joined) > 1 else joined[0]
