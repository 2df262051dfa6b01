"""What a handout holds, in no format yet. These are the objects that templates get."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from ..model import Role, Verdict
from ..printing.boxes import EMPTY, Box, row, sign
from ..printing.breaking import broken, width
from .counterexamples import Counterexample
from .numbers import Number
from .prose import Text

ARROWS = (sign(r"\Rightarrow"), sign(r"\Leftrightarrow"))
#: In ems, without the gaps between a table's columns.
_HALF_PAGE = 16
_LINE = 40
_FEW_LINES, _MANY_LINES = 5, 25


class Edition(StrEnum):
    FULL = "full"
    WORKSHEET = "worksheet"
    SOLUTIONS = "solutions"


class HandoutError(Exception):
    """A handout that cannot be written. The message names the cause."""


class Why(NamedTuple):
    """A law, as one line uses it. The statement and the grounds may be empty."""

    name: Text
    statement: Text
    grounds: Text
    """Why its conditions hold here."""


class WorkedLine(NamedTuple):
    left: Box
    """Empty where the line continues the one above."""
    relation: Box
    right: Box
    reasons: tuple[Why, ...]
    supposing: Box | None
    """The premise under which this line and the next ones hold."""

    def set_in(self, ems: float) -> list[Box]:
        """The left side has lines of its own, unless all fits on one and no arrow would be lost among its signs."""
        whole, indent = row(self.left, self.relation, self.right), sign(r"\quad")
        if self.left != EMPTY and self.relation not in ARROWS and width(whole) <= ems:
            return [whole]
        first, *rest = broken(self.right, ems - 3)
        above = broken(self.left, ems) if self.left != EMPTY else []
        return [*above, row(indent, self.relation, first), *(row(indent, indent, indent, line) for line in rest)]


@dataclass(frozen=True)
class Step:
    """One step: `left relation right`, or `right` alone if it is a statement of another form."""

    number: Number
    role: Role
    verdict: Verdict
    mark: str
    """The words that tell a reader that the row is no plain proved step, such as "definition"."""
    reason: Text
    left: Box = EMPTY
    """Empty where the row continues the one above."""
    relation: Box = EMPTY
    right: Box = EMPTY
    source: str = ""
    """What was written, for a step that has no formula."""
    blank: bool = False
    """Whether the worksheet leaves it blank."""
    doubtful: bool = False
    restated: bool = False
    """Whether the step has its proper place elsewhere in the handout."""
    explanation: str = ""
    """What the checker says of a step that it did not prove."""
    counterexample: Counterexample | None = None
    conditions: tuple[Box, ...] = ()
    rules: tuple[str, ...] = ()
    inferences: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    facts: tuple[Box, ...] = ()
    working: tuple[WorkedLine, ...] = ()
    """The lines that the author skipped, up to and including the step's own."""
    moves: tuple[Why, ...] = ()
    """What explains a step that has no lines to add: its one move, or else the laws that its proof used."""


@dataclass(frozen=True)
class Heading:
    kind: ClassVar[str] = "heading"
    text: Text
    depth: int
    """From 1 to 3."""


@dataclass(frozen=True)
class Prose:
    kind: ClassVar[str] = "prose"
    text: Text


@dataclass(frozen=True)
class Display:
    kind: ClassVar[str] = "display"
    rows: tuple[Step, ...]
    directives: tuple[tuple[str, Box], ...]
    """What lets `stepcheck verify` read the display back: each directive's name and formula."""


@dataclass(frozen=True)
class Remark:
    """A step with no formula: a theorem cited in words, or notation that was not understood."""

    kind: ClassVar[str] = "remark"
    row: Step


@dataclass(frozen=True)
class Finding:
    kind: ClassVar[str] = "finding"
    number: int
    title: Text
    quoted: Display | Remark
    row: Step
    """The quoted line."""
    corrections: tuple[Display | Remark, ...]
    remark: Text | None
    failure: str | None


@dataclass(frozen=True)
class Figure:
    number: int
    caption: Text
    x_label: Text
    y_label: Text
    curves: tuple[tuple[Text, list[float], list[float]], ...]
    points: tuple[tuple[list[float], list[float]], ...]


@dataclass(frozen=True)
class Example:
    kind: ClassVar[str] = "example"
    title: Text
    tables: tuple[tuple[tuple[Box, ...], ...], ...]
    """The data, cut into tables that fit the page. Each line of one is a name followed by values."""
    left_out: int
    """How many data points the tables do not show."""
    values: tuple[Box, ...]
    results: tuple[tuple[Box, Box], ...]
    figures: tuple[Figure, ...]

    @property
    def result_rows(self) -> list[tuple[tuple[Box, Box], ...]]:
        """The results as the rows of a table on paper: two in each, if all are narrow enough."""
        narrow = all(width(formula) + width(value) <= _HALF_PAGE for formula, value in self.results)
        across = 2 if narrow else 1
        return [self.results[start : start + across] for start in range(0, len(self.results), across)]


Block = Heading | Prose | Display | Remark | Finding | Example


@dataclass(frozen=True)
class Part:
    """One derivation."""

    title: Text
    assumptions: tuple[tuple[Box, str | None], ...]
    """Each with the number of the step that makes it, if one does."""
    definitions: tuple[Box, ...]
    """Those that no step shows."""
    blocks: tuple[Block, ...]
    counts: dict[str, int]
    """How many steps got each verdict that occurs. Findings are counted apart."""
    findings: tuple[Finding, ...]
    assumed: tuple[Step, ...]
    verified: bool
    skipped: int
    """How many displays the author asked not to check."""
    doubts: tuple[Number, ...]
    """The rows that keep it from verifying."""

    @property
    def tail(self) -> int:
        """How many of the last blocks stay with the closing count, so that no page holds only a line or two."""
        total = 0.0
        for count, lines in enumerate(map(_lines_of, reversed(self.blocks))):
            if total >= _FEW_LINES or lines > _MANY_LINES:
                return count
            total += lines
        return len(self.blocks)


def _lines_of(block: Block) -> float:
    """Roughly how many lines it takes."""
    match block:
        case Display():
            return sum(1 + len(step.working) for step in block.rows)
        case Prose():
            return block.text.width / _LINE + len(block.text.children) - 1
        case Finding():
            return _FEW_LINES + sum(map(_lines_of, block.corrections))
        case Example():
            return _FEW_LINES + len(block.results) + sum(map(len, block.tables))
    return 0


@dataclass(frozen=True)
class Handout:
    title: Text
    edition: Edition
    parts: tuple[Part, ...]
    pack: bool
    """Whether it has a title and contents of its own, above those of its parts."""

    detail: bool
    """Whether the workings are to be printed."""

    @property
    def doubts(self) -> list[Number]:
        return [number for part in self.parts for number in part.doubts]

    @property
    def draft(self) -> bool:
        return not all(part.verified for part in self.parts)

    @property
    def figures(self) -> list[Figure]:
        examples = (block for part in self.parts for block in part.blocks if isinstance(block, Example))
        return [figure for example in examples for figure in example.figures]
