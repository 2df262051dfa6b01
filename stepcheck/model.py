"""What scripts and documents are read into, and what checking it gives."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from .terms import Context, Term

if TYPE_CHECKING:
    from .laws import Instance

_Result = TypeVar("_Result")


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    OPEN = "open"
    ASSUMED = "assumed"
    UNREAD = "unread"


class Role(StrEnum):
    """Why a step is there. Only claims are checked."""

    CLAIM = "claim"
    DEFINITION = "definition"
    PREMISE = "premise"
    CITED = "cited"
    UNREAD = "unread"


@dataclass(frozen=True)
class Place:
    """Where a step's relation and new side stand. Lines and columns count from 1; in a notebook, within the cell."""

    path: str
    line: int
    column: int = 1
    end_line: int = 0
    cell: int | None = None
    excerpt: str = ""
    """The source line at `line`."""
    end_column: int = 0
    """The column on `end_line` just after its last character, or 0 if that is not known."""


@dataclass(frozen=True)
class Repair:
    """An edit of the author's source that is proved to make a step true: `new` in place of `old`, which fills `place`.

    To insert, `old` is empty. The place may lie in the row before the step, or in a line that the step rests on.
    """

    place: Place
    old: str
    new: str


@dataclass(frozen=True)
class Lemma:
    """A statement from elsewhere on the page that a reading has put to use."""

    statement: Term
    step: int | None
    """The last step of the chain that gives it, which may be later on the page. None if it is not checked."""
    role: Role = Role.CLAIM
    """A claim that is not checked is a condition of any proof from it."""
    place: Place | None = None


@dataclass(frozen=True)
class Reading:
    """One way to understand a step. The claim is a statement, and the context holds only what bears on it."""

    claim: Term
    context: Context = field(default_factory=Context)
    uses: tuple[int, ...] = ()
    """Positions in `Sheet.steps` of earlier steps, whose claims are hypotheses here."""
    guesses: tuple[Term, ...] = ()
    """Statements that the author did not make. A proof that needs them is conditional; a counterexample obeys them."""
    inferences: tuple[str, ...] = ()
    """What was inferred from the page to get this reading, in words."""
    inferred: tuple[Term, ...] = ()
    """The facts of the context that were gathered from the page, not given by a directive."""
    lemmas: tuple[Lemma, ...] = ()


class Remember(Protocol):
    """Does some work, unless its result is known under this key. A key is made of terms, contexts and plain data."""

    def __call__(self, key: tuple[Hashable, ...], work: Callable[[], _Result]) -> _Result: ...


#: Gives a step's outcome from those of the steps before it.
Judge = Callable[[Sequence["Outcome"], Remember], "Outcome"]


@dataclass(frozen=True)
class Step:
    place: Place
    readings: tuple[Reading, ...]
    """The likeliest first. None for an unread step, or for a cited theorem that is stated only in words."""
    role: Role = Role.CLAIM
    text: str = ""
    """The step in LaTeX as it was written, where there is no reading to print."""
    reason: str = ""
    """The author's reason; the source of a cited step; the cause of an unread one."""
    label: str | None = None
    previous: int | None = None
    """The position of the step whose right side is this step's left side."""
    doubt: str | None = None
    """Why the step may not be meant as it is read. With a doubt, a counterexample makes it open, not refuted."""
    judge: Judge | None = field(default=None, compare=False)
    """For a step of a page, which chooses its hypotheses as it is checked. A concluded sheet has none."""
    suspect: str | None = None
    blank: bool | None = None
    """Whether a worksheet leaves it blank; None lets the worksheet choose."""
    expected: Verdict | None = None
    """For a line that a finding quotes, the verdict that it should get."""
    expected_condition: Term | None = None
    written: Term | None = None
    """The statement as the author wrote it, where the readings restate it."""
    inline_after: int | None = None
    """For a relation in a sentence, how many displayed steps precede it. It is a step only if it is decided."""
    claimed: bool = False
    """Whether it stands under the directive `claim`."""
    tag: str | None = None
    """The number or mark that the author gave its row, without brackets."""
    typed: tuple[str, str] | None = None
    """The LaTeX of its two sides as they were typed, with macros written out."""


class Unchecked(NamedTuple):
    """Mathematics that was seen and is no step."""

    place: Place
    text: str
    reason: str


class Heading(NamedTuple):
    text: str
    level: int = 2


class Prose(NamedTuple):
    """Markdown, with `$...$` for inline mathematics and `[@label]` for a reference to a labelled step."""

    markdown: str


class Chain(NamedTuple):
    """Steps that are shown together, as positions in `Sheet.steps`."""

    steps: tuple[int, ...]


class Finding(NamedTuple):
    """A line as its source printed it, and the steps that correct it, as positions in `Sheet.steps`."""

    title: str
    quoted: int
    corrections: tuple[int, ...]
    remark: str = ""


class Curve(NamedTuple):
    """The graph of a term over an interval of one symbol."""

    caption: str
    value: Term
    variable: Term
    low: float
    high: float


class Plot(NamedTuple):
    caption: str
    x: Term
    """What the horizontal axis shows."""
    y: Term
    curves: tuple[Curve, ...] = ()
    points: tuple[tuple[Term, Term], ...] = ()
    """Coordinates. A pair of indexed terms gives one point for each row of the data."""


@dataclass(frozen=True)
class Example:
    """Formulas to evaluate on a small data set."""

    title: str
    context: Context
    data: tuple[tuple[Term, tuple[Term, ...]], ...]
    """Columns: a member of a family, such as `x_i`, with its values from index 1."""
    values: tuple[tuple[Term, Term], ...]
    """The value of each other symbol, such as `n`."""
    show: tuple[Term, ...]
    plots: tuple[Plot, ...] = ()


Block = Heading | Prose | Chain | Finding | Example


@dataclass(frozen=True)
class Sheet:
    """One derivation or document: its steps, and the blocks that lay them out."""

    title: str
    steps: tuple[Step, ...]
    blocks: tuple[Block, ...] = ()
    assumptions: tuple[Term, ...] = ()
    """All that the author assumed, as stated."""
    notes: tuple[str, ...] = ()
    """Remarks on the file that are no verdict, such as a missing input."""
    inputs: tuple[str, ...] = ()
    """Every other path whose content, or absence, the reading depended on."""
    skipped: tuple[str, ...] = ()
    """The source of each display that the author asked not to check."""
    unchecked: tuple[Unchecked, ...] = ()


@dataclass(frozen=True)
class Counterexample:
    """A point that satisfies every assumption, in plain text, with both sides' values there."""

    point: tuple[tuple[str, str], ...]
    left: str
    right: str
    point_terms: tuple[tuple[Term, Term | None], ...] = ()
    side_terms: tuple[Term | None, ...] = (None, None)
    """The same as terms, to be typeset. A value that takes words to describe has none."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    reason: str = ""
    conditions: tuple[Term, ...] = ()
    rules: tuple[str, ...] = ()
    """The rules and named theorems that the proof used."""
    counterexample: Counterexample | None = None
    hint: str | None = None
    """The likely slip, or the weaker relation that holds. It has been proved."""
    repair: Repair | None = None
    """The hint as an edit, where the source shows what to change."""
    rests_on: tuple[Place, ...] = ()
    """The other formulas of the page that the verdict uses, in the order of the page."""
    suspect: str | None = None
    reading: int = 0
    """Which of the step's readings the verdict is about."""
    slip: str | None = None
    """The kind of edit that the hint makes."""
    agreed: bool = False
    """Whether samples agreed."""
    wanted: tuple[str, ...] = ()
    """Directives that might decide an open step."""
    found: Reading | None = None
    """The reading that a step's judge chose. Once the sheet is concluded it is the last of the step's readings."""
    seconds: float = 0.0
    contradictory: bool = False
    """Whether the assumptions contradict each other. The step is then open, and its file is in error."""
    carried: tuple[Term, ...] = ()
    """The conditions of the chain up to and including this step."""
    unexpected: str | None = None
    """For a line that a finding quotes, how the checker disagrees with the finding."""
    instances: tuple[Instance, ...] = ()
    """Each use of a law of the table, with the values of its letters."""


@dataclass(frozen=True)
class CheckedSheet:
    sheet: Sheet
    outcomes: tuple[Outcome, ...]
    """One for each of `sheet.steps`."""


class InputError(Exception):
    """A file that cannot be used. The message names the place and the cause."""
