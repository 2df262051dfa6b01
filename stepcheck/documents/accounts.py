"""What a display holds besides its steps, and why that claims nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model import Unchecked
from .steps.identities import is_identity
from .text.clauses import clauses
from .text.lines import Line
from .text.passages import Passage


def _is_remark(line: Line) -> bool:
    return line.statement.in_sentence and not (line.relations and all(map(is_identity, line.relations)))


def unchecked_in(passage: Passage, lines: Sequence[Line]) -> Iterator[Unchecked]:
    piece = passage.piece
    if not lines:
        yield Unchecked(piece.place(), piece.written().strip(), "it holds no formula")
    found: dict[Line, str] = {}
    for clause in clauses(lines):
        if not clause.is_step:
            found[clause.line] = "it is an expression, with no relation"
        role = "of an expression" if not clause.is_step else "of the statement beside it"
        found |= {line: f"it is a condition {role}" for line in clause.conditions if line.states}
        found |= {line: "it stands in a sentence, and is no identity" for line in clause.reasons if _is_remark(line)}
    for line, reason in found.items():
        start, end = line.statement.start, line.statement.end
        yield Unchecked(piece.place(start, end), piece.written(start, end).strip(), reason)
