"""The part that each row of a display plays: definition, premise, identity, or one equation after another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..latex import Link
from ..model import Lemma, Role
from ..terms import ZERO, Term, conjunction, node, rel
from .directives import Directives
from .doubts import Doubt
from .equations import looks_like_identity
from .files import Kind
from .knowledge import Knowledge
from .lines import EQUALITIES, ORDERS, Line, Side, related
from .passages import Passage, Zone
from .quantities import has, is_name, symbols
from .remarks import note_fact
from .rewriting import Standing, Value, key
from .rows import Row
from .sections import Section
from .standard import estimates_in

_ARROWS = {"=>": "implies", "<=>": "iff", "<=": "implies"}


@dataclass(frozen=True)
class Equation:
    """What a row said, for a later row to follow from."""

    statement: Term
    sides: tuple[Side, ...]
    position: int
    passage: Passage
    solved: bool
    """Whether it is being solved, and so holds for some values only."""


def implication(arrow: str, before: Term, after: Term) -> Term:
    return node(_ARROWS[arrow], *((after, before) if arrow == "<=" else (before, after)))


def unread(passage: Passage, side: Side, start: int, end: int, order: tuple[int, int]) -> Row:
    """The row of a side that was not understood. It is placed at the cause, unless that lies on a later line."""
    assert side.error
    cause, place = passage.piece.place(side.error.offset, end), passage.piece.place(start, end)
    reason = side.error.cause
    if cause.line == place.line:
        place = cause
    else:
        reason += f" (line {cause.line}, column {cause.column})"
    suspect = reason if side.error.suspect else None
    return Row(place, order, Role.UNREAD, text=passage.piece.text[start:end].strip(), reason=reason, suspect=suspect)


class Argument:
    """Reads one section's displays in order, adding to the page's rows and knowledge."""

    def __init__(self, section: Section, rows: list[Row], knowledge: Knowledge, directives: Directives) -> None:
        self.section, self.rows, self.knowledge, self.directives = section, rows, knowledge, directives
        self.last: tuple[Side, int | None] | None = None
        """The side that ended the last display, and its row."""
        self.equations: list[Equation] = []
        self.goals: set[Term] = set()
        self.concluding = False
        self.seen: set[Term] = set()
        displays = [passage for passage in section.passages if passage.piece.kind is Kind.DISPLAY]
        self.derived = {
            side.term
            for passage in displays
            if passage.zone is not Zone.THEOREM
            for line in section.lines(passage)
            for side in line.sides[:-1]
        }
        """The expressions that the section goes on to compute, outside its theorem."""

    def display(self, passage: Passage, given: str | None) -> None:
        sentence = passage.sentence
        if passage.zone is Zone.THEOREM and (sentence.supposes or sentence.before not in ("", "and", "or")):
            self.concluding = not (sentence.supposes or sentence.names) and (self.concluding or not sentence.explains)
        lines = self.section.lines(passage)
        main = [at for at, line in enumerate(lines) if not at or not _qualifies(line)]
        for start, end in zip(main, [*main[1:], len(lines)], strict=True):
            following = lines[end] if end < len(lines) else None
            first = len(self.rows)
            _Chain(self, passage, lines[start], following, given).read()
            self._qualify(self.rows[first:], lines[start + 1 : end], passage)
            self.seen |= symbols(lines[start].terms())

    def _qualify(self, rows: Sequence[Row], qualifiers: Sequence[Line], passage: Passage) -> None:
        said = [line.said for line in qualifiers]
        local = tuple(term for term in said if term and term.op not in ("sym", "opaque", "tuple"))
        for row in rows:
            row.local += local
            if len(local) < len(said):
                row.doubt = row.doubt or Doubt("what qualifies it was not understood")
        if rows and rows[0].role is not Role.CLAIM:
            for term in local:
                note_fact(term, (passage.number, 0), self.section, self.knowledge, passing=term.op != "distributed")


def _qualifies(line: Line) -> bool:
    """Whether a statement only limits the one before, unlike `where Q = ...`, which is a step of its own."""
    names = line.statement.lead in ("where", "with") and line.sides and line.statement.links[0].symbol in EQUALITIES
    return line.statement.qualifies and not names


class _Chain:
    """One statement of a display, link by link."""

    def __init__(
        self, argument: Argument, passage: Passage, line: Line, following: Line | None, given: str | None
    ) -> None:
        self.argument, self.passage, self.line, self.following, self.given = argument, passage, line, following, given
        self.rows, self.knowledge, self.section = argument.rows, argument.knowledge, argument.section
        self.sentence, self.statement = passage.sentence, line.statement
        self.sides = list(line.sides)
        last = argument.equations[-1] if argument.equations else None
        self.above = last if last and last.passage is passage else None
        """The statement before this one in the display."""
        self.is_goal = (passage.zone is Zone.THEOREM and argument.concluding) or self.sentence.sets_out_to_prove

    @property
    def order(self) -> tuple[int, int]:
        return self.passage.number, len(self.rows)

    def read(self) -> None:
        if self.line.whole:
            self._whole(self.line.whole)
            return
        previous = None
        if self.sides[0].formula.empty and self.argument.last:
            self.sides[0], previous = self.argument.last
        first = len(self.rows)
        for at, link in enumerate(self.statement.links):
            self.rows.append(self._link(at, link, previous))
            previous = len(self.rows) - 1
            self._record(at, first)
        self.argument.last = self.sides[-1], previous
        self._leave(first)

    def _whole(self, whole: Side) -> None:
        term, statement = whole.term, self.statement
        if whole.error:
            self.rows.append(unread(self.passage, whole, statement.start, statement.end, self.order))
        elif term and not statement.links:
            self.argument.last = whole, None
        elif term:
            row = Row(self.passage.piece.place(statement.start, statement.end), self.order, claim=term)
            about = term.args[0].free if term.args else term.free
            new = about.isdisjoint(self.argument.seen) and not (self.is_goal or self.sentence.concludes)
            if self.given is not None:
                row.role, row.reason = Role.CITED, self.given
            elif not statement.arrow and (new or self.sentence.supposes or self._leads_on()):
                row.role = Role.PREMISE
            else:
                row.doubt = Doubt("it brings in a fact from outside the page", firm=True)
            if row.role is not Role.CLAIM:
                note_fact(term, self.order, self.section, self.knowledge)
            self.rows.append(row)
            self.argument.equations.append(Equation(term, (), len(self.rows) - 1, self.passage, False))

    def _leads_on(self) -> bool:
        return bool(self.following and self.following.statement.arrow)

    def _link(self, at: int, link: Link, previous: int | None) -> Row:
        left, right = self.sides[at : at + 2]
        start = self.statement.start if at == 0 and self._on_one_line(self.statement.start, link.start) else link.start
        for side in (right, self.line.sides[0]) if at == 0 else (right,):
            if side.error:
                row = unread(self.passage, side, start, link.end, self.order)
                row.previous = previous
                return row
        label = next(iter((*link.labels, *(self.statement.labels if right is self.sides[-1] else ()))), None)
        if right is self.sides[-1] and not self.following:
            label = label or self.passage.piece.label
        place = self.passage.piece.place(link.start, link.end)
        row = Row(place, self.order, sides=(left, right), reason=link.reason, label=label, previous=previous)
        row.head, row.continues = self.sides[0].term, len(self.sides) > 2
        row.text = self.passage.piece.text[start : link.end].strip()
        if left.term is None or right.term is None:
            row.doubt = Doubt("the row before it was not read" if left.error else "one of its sides is missing", True)
            return row
        row.claim = related(link.symbol, left.term, right.term) or self._proportion(link, left.term, right.term)
        if row.claim is None:
            row.doubt = Doubt("the checker has no meaning for this relation", firm=True)
        elif self.given is not None:
            row.role, row.reason = Role.CITED, self.given or row.reason
        elif row.claim.op != "rel":
            self._other_relation(row, row.claim)
        elif at == 0 and self.sides[0] is self.line.sides[0]:
            self._opening(row, link, left.term, right.term)
        else:
            self._continuing(row, at, link, left.term, right.term)
        return row

    def _on_one_line(self, start: int, end: int) -> bool:
        return "\n" not in self.passage.piece.text[start:end]

    def _proportion(self, link: Link, left: Term, right: Term) -> Term | None:
        """`p(θ | y) ∝ ...` is meant as a function of θ."""
        if link.symbol != "propto":
            return None
        head = self.sides[0].term
        variables: Sequence[Term] = ()
        if head and head.op == "apply":
            marks = head.data.marks.replace(";", "|").split("|")[0]
            variables = [arg for arg, mark in zip(head.args, marks, strict=False) if mark in "(,"]
        variables = [arg.args[0] if arg.op == "pow" else arg for arg in variables]
        if not variables or any(variable.op != "sym" for variable in variables):
            return None
        return node("similar", left, right, *variables, data="proportional")

    def _other_relation(self, row: Row, claim: Term) -> None:
        if claim.op == "similar":
            row.resumes = bool(self._earlier(claim.args[0]))
        elif claim.op == "distributed" and self.sentence.supposes:
            row.role = Role.PREMISE
            note_fact(claim, self.order, self.section, self.knowledge)
        else:
            row.doubt = Doubt("it brings in a fact from outside the page", firm=True)

    def _earlier(self, name: Term) -> list[Value]:
        found = self.knowledge.earlier(self.section.apart(name), self.order, self.section.number)
        return [value for value in found if value.standing is not Standing.SETTING]

    def _continuing(self, row: Row, at: int, link: Link, left: Term, right: Term) -> None:
        """A link after the first: an identity, unless it names something or belongs to a chain that equals zero."""
        assert row.claim
        before = self.sides[at - 1].term if at else None
        if (link.symbol == "=:" and is_name(right)) or (link.symbol == ":=" and is_name(left)):
            row.role = Role.DEFINITION
        elif row.claim.data != "=":
            return
        elif at and before and left is ZERO:
            row.written, row.claim = row.claim, node("implies", rel("=", before, ZERO), row.claim)
            row.sides = (self.sides[at - 1], row.sides[1])
        elif at and self.sides[0].term is ZERO and right is not ZERO:
            row.identity, row.claim = row.claim, node("implies", rel("=", ZERO, left), rel("=", ZERO, right))
        elif right is ZERO and left.free and self._vanishes(link) and row.sides[1] is self.sides[-1]:
            row.role = Role.PREMISE

    def _vanishes(self, link: Link) -> bool:
        """Whether a derivative is being set to zero."""
        derivative = any(side.term and has(side.term, ("diff",)) for side in self.sides)
        return link.over == "!" or self.sentence.sets_to_zero or (derivative and self._leads_on())

    def _opening(self, row: Row, link: Link, left: Term, right: Term) -> None:
        """The first link, which has a left side of its own."""
        assert row.claim
        equality = row.claim.data == "="
        if link.symbol == "=:" and is_name(right):
            row.role = Role.DEFINITION
        elif self.statement.arrow and self.argument.equations:
            self._follows(row, self.argument.equations[-1], self.statement.arrow)
        elif equality and self._is_condition(link, left, right):
            row.role = Role.PREMISE
        elif self.is_goal and not (equality and self._is_auxiliary(left)):
            self.argument.goals.add(row.claim)
            row.goal = row.resumes = True
        elif equality and self._defines(row, link, left, right):
            row.role = Role.DEFINITION
        elif self.above and self._succeeds(self.above, left, right):
            self._follows(row, self.above, None)
        elif left.free and self._earlier(left) and not self.sentence.solves:
            self._resume(row, left)
        elif self._is_premise(left, right, equality):
            row.role = Role.PREMISE
        else:
            self._stands_alone(row, left, right)

    def _is_condition(self, link: Link, left: Term, right: Term) -> bool:
        if ZERO not in (left, right) or (
            self.above and self.above.solved and not self.sentence.lists and "derivatives" not in self.sentence.before
        ):
            return False
        return self._vanishes(link) or (left is ZERO and right.op == "diff")

    def _is_auxiliary(self, left: Term) -> bool:
        """Whether a theorem only names something that it has used, and that its proof does not compute."""
        used = key(left) in self.argument.seen or self.sentence.explains or self.statement.lead in ("where", "with")
        named = is_name(left) and left not in self.argument.derived
        return named and (used or left.op != "apply") and bool(self.argument.goals)

    def _defines(self, row: Row, link: Link, left: Term, right: Term) -> bool:
        sentence = self.sentence
        if not is_name(left) or self.argument.directives.definition(left.head, self.passage.number):
            return False
        if left.op != "apply" and key(left) in right.free:
            return False
        if link.symbol == ":=" or link.over == "def":
            return True
        earlier = self._earlier(left)
        if row.claim in self.argument.goals and not sentence.names:
            return False
        here = [value for value in earlier if value.order[0] == self.passage.number]
        if here:
            if (
                self.rows[here[0].step or 0].role is Role.DEFINITION
                and not self.statement.arrow
                and self._repeats(here[0], right)
            ):
                row.suspect = "this display gives the same name two different values"
            return False
        if self.above and key(left) in self._unknowns(self.above, left) and not self._is_listed_definition(left, right):
            return False
        if earlier:
            introduced = sentence.names or sentence.supposes or self.passage.zone is Zone.DEFINITION
            return introduced or all(value.section != self.section.number for value in earlier)
        derived = sentence.concludes and any(key(left) in equation.statement.free for equation in self._recent())
        return left.op == "apply" or not (derived or sentence.solves)

    def _repeats(self, earlier: Value, right: Term) -> bool:
        """Whether this is a list of definitions, and not a calculation that repeats its left side."""
        lines = self.section.lines(self.passage)
        listing = len(lines) == 2 and all(len(line.sides) == 2 for line in lines) and not self.sentence.concludes
        return listing and "given by" in self.sentence.before and earlier.value is not right

    def _is_listed_definition(self, left: Term, right: Term) -> bool:
        assert self.above
        above = self.rows[self.above.position]
        return (
            above.role is not Role.PREMISE
            and not self.above.solved
            and key(self.above.statement.args[0]) not in right.free
        )

    def _unknowns(self, equation: Equation, left: Term) -> frozenset[Term]:
        return equation.statement.free.union(estimates_in(left, equation.statement).values())

    def _succeeds(self, above: Equation, left: Term, right: Term) -> bool:
        """Whether a row with its own left side is the row above, transformed."""
        if above.statement.op != "rel" or self.statement.lead or (left.free and left is self._head(above)):
            return False
        now = left.free | right.free
        shared = now & self._unknowns(above, rel("=", left, right))
        return 2 * len(shared) >= len(now) > 0

    def _head(self, equation: Equation) -> Term | None:
        return equation.sides[0].term if equation.sides else None

    def _follows(self, row: Row, before: Equation, arrow: str | None) -> None:
        assert row.claim
        statement, sides = self._closest(before, row.claim)
        row.identity = None if arrow else row.claim
        row.claim = implication(arrow or "=>", statement, row.claim)
        row.written = row.identity
        row.sides, row.previous = (*sides, *row.sides), before.position
        if not (arrow or self.sentence.solves) or self.sentence.lists:
            firm = (
                self.sentence.lists
                and before.passage is self.passage
                and self.rows[before.position].role is Role.PREMISE
            )
            row.doubt = Doubt("it may be a new statement, and no consequence of the one before", firm and not arrow)

    def _closest(self, before: Equation, statement: Term) -> tuple[Term, tuple[Side, ...]]:
        """Of a chain's sides, the two whose equation is most like the statement."""
        last = before.sides[-1] if before.sides else None
        pairs = [(side, last) for side in before.sides[:-1] if last and side.term and last.term]
        if len(pairs) < 2 or before.statement.data != "=":
            return before.statement, before.sides
        equations = [
            (rel("=", first.term, second.term), (first, second))
            for first, second in pairs
            if first.term and second.term
        ]
        if ZERO in before.statement.args or any(ZERO in equation.args for equation, _ in equations):
            equations = [entry for entry in equations if ZERO in entry[0].args][::-1]
        return min(
            equations,
            key=lambda entry: (entry[0].args[0].free == entry[0].args[1].free, len(entry[0].free ^ statement.free)),
        )

    def _resume(self, row: Row, left: Term) -> None:
        latest = self._earlier(left)[0]
        row.resumes, row.previous = True, latest.step if latest.name is self.section.apart(left) else None
        adjacent = latest.order[0] == self.passage.number
        if not adjacent:
            continued = self.sentence.concludes or self.passage.zone is Zone.PROOF or not self.sentence.before
            row.doubt = Doubt(
                "its left side may have a new meaning here",
                firm=is_name(left) and not continued and latest.value.free != row.sides[1].term.free,
            )  # type: ignore[union-attr]

    def _is_premise(self, left: Term, right: Term, equality: bool) -> bool:
        if len(self.sides) > 2 or not (left.free or right.free):
            return False
        sentence = self.sentence
        if sentence.stipulates or (
            self._leads_on() and not (left.free == right.free and looks_like_identity(left, right))
        ):
            return True
        plain = not equality or left.free != right.free or not looks_like_identity(left, right)
        return plain and (sentence.supposes or sentence.solves or sentence.names or sentence.explains)

    def _stands_alone(self, row: Row, left: Term, right: Term) -> None:
        """A statement that is new here: an identity, or else a consequence of the equations last solved."""
        assert row.claim
        recent = [equation for equation in self._recent() if not equation.statement.free.isdisjoint(row.claim.free)]
        if recent and row.claim.data == "=" and not self.sentence.supposes:
            same = [equation for equation in recent if equation.statement.free == row.claim.free]
            if len(recent) == 1 or (same and len(row.claim.free) == 1):
                self._follows(row, recent[-1], None)
                if not same:
                    row.doubt = Doubt("it may rest on more than the equation before it", firm=True)
            else:
                row.written = row.identity = row.claim
                row.claim = node("implies", conjunction(*(equation.statement for equation in recent)), row.claim)
                row.premises = tuple(Lemma(equation.statement, equation.position, True) for equation in recent)
                row.doubt = Doubt("it may rest on more than the equations before it", firm=True)
        elif left.op in ("sym", "idx", "apply") and left.head in right.free:
            row.doubt = Doubt("it may be a recurrence or an update rule, and no identity", firm=len(self.sides) == 2)
        elif len(self.sides) == 2 and (row.claim.data != "=" or not looks_like_identity(left, right)):
            row.doubt = Doubt("it may be a condition or an equation to solve, and no identity", row.claim.data != "=")

    def _recent(self) -> list[Equation]:
        """The last equations that were being solved, each in its final form."""
        return [equation for equation in self.argument.equations[-3:] if equation.solved]

    def _record(self, at: int, first: int) -> None:
        """Learn that the chain's head, and any name along it, has the value just reached."""
        row, links = self.rows[-1], self.statement.links
        value = self.sides[at + 1].term
        if row.claim is None or value is None or self.rows[first].goal:
            return
        if row.role in (Role.PREMISE, Role.CITED) and row.claim.op == "rel":
            local = self._leads_on() or self.sentence.solves or self._vanishes(links[at])
            if not local:
                self.knowledge.note(row.claim, row.order, self.section.number)
            if row.role is Role.PREMISE and row.claim.data in ORDERS:
                return
        for name in self._names(at, value):
            defining = row.role in (Role.DEFINITION, Role.CITED) and is_name(name) and name in row.claim.args
            if row.role is not Role.PREMISE or (at == 0 and not self._vanishes(links[at])):
                standing = Standing.DEFINED if defining else Standing.DERIVED
                if (
                    not value.free
                    and name.op == "sym"
                    and not (defining and (self.sentence.supposes or self.sentence.names))
                ):
                    standing = Standing.SETTING
                self.section.learn(
                    self.knowledge, Value(name, value, standing, row.order, self.section.number, len(self.rows) - 1)
                )
        left = self.sides[at].term
        if (
            left
            and is_name(value)
            and key(value) not in left.free
            and links[at].symbol in EQUALITIES
            and not self.knowledge.knows(value)
        ):
            standing = Standing.DEFINED if links[at].symbol == "=:" else Standing.DERIVED
            if standing is Standing.DEFINED or not is_name(left):
                self.section.learn(
                    self.knowledge, Value(value, left, standing, row.order, self.section.number, len(self.rows) - 1)
                )

    def _names(self, at: int, value: Term) -> Iterator[Term]:
        links = self.statement.links
        for position in range(at, -1, -1):
            if links[position].symbol not in EQUALITIES:
                return
            name = self.sides[position].term
            if position > 2 and position < at:
                continue
            if name and name.free and (position == 0 or _is_quantity(name)) and name not in value.walk():
                yield name

    def _leave(self, first: int) -> None:
        """Keep what the chain says as a whole, for the next statement to follow from."""
        rows, ends = self.rows[first:], (self.sides[0].term, self.sides[-1].term)
        relations = {"=" if link.symbol in EQUALITIES else link.symbol for link in self.statement.links}
        symbol = next(iter(relations - {"="}), "=")
        if ends[0] is None or ends[1] is None or len(relations - {"="}) > 1 or self.is_goal:
            self.argument.equations.clear()
            return
        statement = related(symbol, ends[0], ends[1])
        if statement is None:
            self.argument.equations.clear()
            return
        opening = rows[0]
        follows = bool(opening.claim and opening.claim.op in ("implies", "iff"))
        lone = len(rows) == 1 and opening.role is Role.CLAIM and not opening.resumes and not looks_like_identity(*ends)  # type: ignore[arg-type]
        solved = follows or lone or any(row.role is Role.PREMISE for row in rows)
        if (
            opening.previous is not None
            and self.argument.equations
            and self.argument.equations[-1].position == opening.previous
        ):
            solved = self.argument.equations.pop().solved or solved
        self.argument.equations.append(Equation(statement, tuple(self.sides), len(self.rows) - 1, self.passage, solved))


def _is_quantity(term: Term) -> bool:
    """A name, a moment, or the logarithm of either."""
    inner = term.args[0] if term.op == "call" and term.data == "log" else term
    return is_name(inner) or inner.op in ("expect", "variance", "covariance", "probability", "diff")
