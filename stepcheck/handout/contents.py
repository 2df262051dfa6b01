"""What a handout holds, in no format yet. These are the objects that templates get."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ..model import Role, Verdict
from ..printing.boxes import EMPTY, Box
from ..printing.breaking import width
from .counterexamples import Counterexample
from .prose import Text

#: In ems, without the gaps between a table's columns.
_HALF_PAGE = 16


class Edition(StrEnum):
    FULL = "full"
    WORKSHEET = "worksheet"
    SOLUTIONS = "solutions"


class HandoutError(Exception):
    """A handout that cannot be written. The message names the cause."""


@dataclass(frozen=True)
class Row:
    """One step: `left relation right`, or `right` alone if it is a statement of another form."""

    number: str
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
    rows: tuple[Row, ...]
    directives: tuple[tuple[str, Box], ...]
    """What lets `stepcheck verify` read the display back: each directive's name and formula."""


@dataclass(frozen=True)
class Remark:
    """A step with no formula: a theorem cited in words, or notation that was not understood."""

    kind: ClassVar[str] = "remark"
    row: Row


@dataclass(frozen=True)
class Finding:
    kind: ClassVar[str] = "finding"
    number: int
    title: Text
    quoted: Display | Remark
    row: Row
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
    assumed: tuple[Row, ...]
    verified: bool
    skipped: int
    """How many displays the author asked not to check."""


@dataclass(frozen=True)
class Handout:
    title: Text
    edition: Edition
    parts: tuple[Part, ...]
    pack: bool
    """Whether it has a title and contents of its own, above those of its parts."""

    @property
    def draft(self) -> bool:
        return not all(part.verified for part in self.parts)

    @property
    def figures(self) -> list[Figure]:
        examples = (block for part in self.parts for block in part.blocks if isinstance(block, Example))
        return [figure for example in examples for figure in example.figures]
