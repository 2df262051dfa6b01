"""Inline mathematics: an identity in a sentence or a table is checked. A condition or an equation to solve is not."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ...elaborate.approximations import is_numerical
from ...latex import Tie
from ...model import Role
from ...terms.approximations import is_approximate
from ..quantities import is_slope
from ..symbols.sections import Section
from ..text.clauses import clauses
from ..text.lines import Line
from ..text.passages import Passage
from .approaches import add_approach
from .identities import is_identity, states_a_property
from .reasons import heed_objections, qualify, side_rows
from .written import WrittenStep


def inline_rows(passage: Passage, section: Section) -> Iterator[WrittenStep]:
    """The rows that could be decided. Any other relation is left to `remarks`."""
    lines, sentence = section.lines(passage), passage.sentence
    if passage.interrupts is not None:
        return  # its display has made steps of its identities
    if not any(map(_may_rewrite, lines)) or any(line.statement.arrow for line in lines):
        return
    rows = []
    for clause in clauses(lines):
        stated = side_rows(passage, clause.line, section.notation, (passage.number, 0))
        for row, link in zip(stated, clause.line.statement.links if clause.line.sides else (), strict=False):
            qualify(row, clause, link)
            add_approach(row, passage, section)
            rows += [row] if clause.line.statement.tie is not Tie.WHERE and _may_be_identity(row) else []
    for row in rows:
        symbolic = bool(row.claim and not is_numerical(row.claim))
        expands = symbolic and bool(row.claim and is_approximate(row.claim))
        if not sentence.vouches(symbolic=symbolic, approximate=expands) or section.names_a_ring(passage):
            continue
        heed_objections(row, section)
        if not row.claim or row.presumed:
            continue
        row.guessed += tuple(said for said in section.said_in(sentence.after) if not is_identity(said))
        yield row


def _may_rewrite(line: Line) -> bool:
    """A quick test: one of its links has numbers or the same symbols on both sides, or starts from calculus."""
    for left, right in pairwise(side.term for side in line.sides):
        if (
            left
            and right
            and (left.free == right.free or left.op == "antiderivative" or is_slope(left) or is_numerical(left - right))
        ):
            return True
    return False


def _may_be_identity(row: WrittenStep) -> bool:
    """`0 = 1` is meant as absurd, and in `π = 0.3`, `I = 2` and `i + 1 = 3` the letter is a variable."""
    if row.role is not Role.CLAIM or not row.claim or row.doubt or row.worded:
        return False
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    if any(choice.key == "constant:i" for side in row.sides if side.parsed for choice in side.parsed.choices):
        return False
    lettered = any(side.is_a("const", "identity", "ones", "zeros") for side in (left, right))
    numbers = all(side.op == "num" or (side.op == "neg" and side.args[0].op == "num") for side in (left, right))
    return not (lettered or numbers or (states_a_property(left, right) and not is_slope(left)))
