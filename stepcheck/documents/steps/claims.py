"""A display under the directive `claim`: nothing in it is a premise, and nothing comes from the page."""

from __future__ import annotations

from collections.abc import Sequence

from ...latex import Notation, Tie
from ...model import Role
from ..quantities import is_name
from ..text.clauses import Clause, clauses, joined
from ..text.lines import Line, Side
from ..text.passages import Passage
from .reasons import qualify, reason_rows, side_rows
from .relations import add_meaning, implication
from .rounding import rounded_reading
from .written import WrittenStep, linked, unread


def claimed_rows(passage: Passage, notation: Notation, first: int) -> list[WrittenStep]:
    """The display's steps, which will stand from position `first` on."""
    assert passage.layout
    found = _with_names(clauses([Line.read(statement, notation) for statement in passage.layout.statements]))
    order = passage.number, 0
    rows: list[WrittenStep] = []
    for argument in _arguments(found):
        if any(map(_arrow, argument[1:])):
            _add_implications(passage, argument, notation, rows, first)
            continue
        for clause in argument:
            _add_links(passage, clause, notation, rows, first)
    if rows:
        rows[-1].label = rows[-1].label or passage.piece.label
    rows += (row for clause in found for row in reason_rows(passage, clause, notation, order, alone=True))
    for row in rows:
        row.alone = True
    return rows


def _arguments(found: Sequence[Clause]) -> list[list[Clause]]:
    """After an implication, a row that has no arrow before it and one of its own starts afresh."""
    arguments: list[list[Clause]] = [[]]
    for clause, following in zip(found, [*found[1:], None], strict=False):
        row, last = clause.line.statement.row, arguments[-1]
        leads_on = following and _arrow(following) and following.line.statement.row == row
        if leads_on and not _arrow(clause) and any(map(_arrow, last[1:])) and last[-1].line.statement.row < row:
            arguments.append([])
        arguments[-1].append(clause)
    return arguments


def _with_names(found: list[Clause]) -> list[Clause]:
    """Here `where m = …` is a condition of what stands before it."""
    kept: list[Clause] = []
    for clause in found:
        line = clause.line
        named = line.sides and line.sides[0].term and is_name(line.sides[0].term)
        if kept and named and (line.statement.tie is Tie.WHERE or _goes_on_naming(line, kept[-1])):
            for earlier in kept:
                earlier.conditions += (line, *clause.conditions)
            kept[-1].reasons += clause.reasons
        else:
            kept.append(clause)
    return kept


def _goes_on_naming(line: Line, before: Clause) -> bool:
    return not _arrow(Clause(line)) and any(
        other.statement.tie is Tie.WHERE and other.statement.row == line.statement.row for other in before.conditions
    )


def _arrow(clause: Clause) -> str | None:
    statement = clause.line.statement
    opened = any(line.statement.start < statement.start for line in clause.conditions)
    arrow = "<=>" if "equivalently" in statement.lead.lower() else "=>"
    return statement.arrow or (arrow if statement.tie is Tie.SO and not opened else None)


def _add_links(passage: Passage, clause: Clause, notation: Notation, rows: list[WrittenStep], first: int) -> None:
    line, order = clause.line, (passage.number, 0)
    statement, whole = line.statement, line.whole
    if whole and whole.error and clause.is_step:
        rows.append(unread(passage, whole, statement.start, statement.end, order))
    elif whole and clause.is_step:
        place = passage.piece.place(statement.links[0].start if statement.links else statement.start, statement.end)
        row = WrittenStep(place, order, claim=whole.term, label=next(iter(statement.labels), None))
        row.text = passage.piece.written(statement.start, statement.end)
        qualify(row, clause, None)
        rows.append(row)
    for at, link in enumerate(statement.links if line.sides else ()):
        row = linked(passage, line, line.sides, at, order)
        if row.role is Role.CLAIM and not (row.claim or row.doubt):
            add_meaning(row, link, notation)
        if row.claim and row.claim.relation == "=" and link.symbol == "=":
            row.rounded = rounded_reading(*row.sides)
        row.previous = first + len(rows) - 1 if at else None
        qualify(row, clause, link)
        rows.append(row)


def _add_implications(
    passage: Passage, found: Sequence[Clause], notation: Notation, rows: list[WrittenStep], first: int
) -> None:
    """Each group of statements follows from the one before. "So" also asserts the first group."""
    order = passage.number, 0
    starts = [at for at, clause in enumerate(found) if _arrow(clause) or not at]
    groups = [found[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    if not groups[1][0].line.statement.arrow:
        for clause in groups[0]:
            for row in side_rows(passage, clause.line, notation, order):
                qualify(row, clause, None)
                rows.append(row)
    before: Clause | None = None
    for group in groups:
        conditions = [line for clause in group for line in clause.conditions]
        whole = Clause(joined([_as_a_whole(clause.line, notation) for clause in group], "and"), conditions)
        whole.reasons = [line for clause in group for line in clause.reasons]
        side, said, arrow = whole.line.whole, whole.line.said, _arrow(group[0])
        start, end = whole.line.statement.start, whole.line.statement.end
        if side and side.error:
            rows.append(unread(passage, side, start, end, order))
        elif before and arrow and said:
            statements = [clause.line.statement for clause in group]
            row = WrittenStep(passage.piece.place(start, end), order, text=passage.piece.written(start, end))
            row.claim = before.line.said and implication(arrow, before.line.said, said)
            row.doubt = None if row.claim else "what it follows from was not read"
            row.previous = first + len(rows) - 1 if rows else None
            row.reason = next((link.reason for statement in statements for link in statement.links if link.reason), "")
            row.label = next((label for statement in statements for label in statement.labels), None)
            qualify(row, before, None)
            whole.conditions += before.conditions
            qualify(row, whole, None)
            rows.append(row)
        before = whole


def _as_a_whole(line: Line, notation: Notation) -> Line:
    """A chain in which a list or a ± may bear on more than one side."""
    plain = line.sides and all(link.symbol != "congruent" for link in line.statement.links)
    return Line(line.statement, whole=Side.read(line.statement.whole, notation)) if plain else line
