"""How far a section's argument has got, and the statement that is being read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...terms import Term
from ..directives import Directives
from ..files import Kind
from ..knowledge import Knowledge
from ..rewriting import Order, Standing, Value
from ..symbols.sections import Section
from ..text.clauses import Clause
from ..text.lines import Line, Side
from ..text.passages import Passage, Zone
from .equations import Equation
from .rows import Row


class Course:
    def __init__(self, section: Section, rows: list[Row], knowledge: Knowledge, directives: Directives) -> None:
        self.section, self.rows, self.knowledge, self.directives = section, rows, knowledge, directives
        #: The side that ended the last statement, and its row.
        self.last: tuple[Side, int | None] | None = None
        self.equations: list[Equation] = []
        #: Whether a theorem has passed from its hypotheses to its conclusions, and those conclusions.
        self.concluding = False
        self.goals: set[Term] = set()
        #: Whether the section has left ordinary arithmetic, or argues towards a contradiction.
        self.unusual = False
        #: The symbols of the displays so far.
        self.seen: set[Term] = set()

    @cached_property
    def computed(self) -> set[Term | None]:
        """The expressions that the section works out, outside its theorem."""
        section = self.section
        displays = (p for p in section.passages if p.piece.kind is Kind.DISPLAY and p.zone is not Zone.THEOREM)
        return {side.term for passage in displays for line in section.lines(passage) for side in line.sides[:-1]}

    def solving(self) -> list[Equation]:
        """The last equations that were being solved, each in its final form."""
        return [equation for equation in self.equations[-3:] if equation.solved]


@dataclass(slots=True)
class Turn:
    """One statement of a display, in its surroundings."""

    course: Course
    passage: Passage
    clause: Clause
    sides: Sequence[Side]
    """The line's sides, with a missing first one taken from the statement before."""
    following: Line | None
    is_goal: bool = field(init=False)

    def __post_init__(self) -> None:
        in_theorem = self.course.concluding and self.passage.zone is Zone.THEOREM
        self.is_goal = in_theorem or self.passage.sentence.sets_out_to_prove

    @property
    def line(self) -> Line:
        return self.clause.line

    @property
    def order(self) -> Order:
        return self.passage.number, len(self.course.rows)

    @property
    def above(self) -> Equation | None:
        """The statement before this one in the display."""
        equations = self.course.equations
        return equations[-1] if equations and equations[-1].passage is self.passage else None

    @property
    def is_a_case(self) -> bool:
        """Whether it holds in one case of several."""
        limited = any(
            line.statement.lead.startswith(("if", "when")) or line.relations for line in self.clause.conditions
        )
        return limited or self.passage.sentence.is_a_case

    @property
    def leads_on(self) -> bool:
        """Whether an arrow follows it."""
        return bool(self.following and self.following.statement.arrow)

    @property
    def sets_to_zero(self) -> bool:
        """Whether a zero in it is a condition that is imposed."""
        marked = any(link.over == "!" for link in self.line.statement.links)
        derivative = any(side.term and side.term.has(("diff",)) for side in self.sides)
        return marked or self.passage.sentence.sets_to_zero or (derivative and self.leads_on)

    def earlier(self, name: Term) -> list[Value]:
        """The values that an expression has been given, apart from special cases."""
        section = self.course.section
        found = self.course.knowledge.earlier(section.apart(name), self.order, section.number) if name.free else []
        return [value for value in found if value.standing is not Standing.SETTING]
