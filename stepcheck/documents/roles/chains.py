"""A display's statements as rows, link by link."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...latex import Link, Parsed
from ...model import Role
from ...terms import ZERO, Term, node, rel
from ..doubts import Doubt
from ..quantities import is_name, is_quantity, symbols
from ..text.lines import EQUALITIES, Line, related
from ..text.passages import Passage, Zone
from .course import Course, Turn
from .equations import Equation
from .identities import looks_like_identity
from .lessons import learn_from
from .looseness import loosely, rounded
from .openings import Opening, follow
from .remarks import note_fact
from .rows import Row, linked, unread

_OUTSIDE_FACT = Doubt("it brings in a fact from outside the page", firm=True)
_ONLY_IN_WORDS = Doubt("it may rest on a fact that the page gives only in words")


def read_display(course: Course, passage: Passage, given: str | None) -> None:
    """Add a display's rows to the page. `given` is the source that the directive of that name cites."""
    sentence = passage.sentence
    if passage.zone is Zone.THEOREM and sentence.before not in ("", "and", "or"):
        course.concluding = not (sentence.supposes or sentence.names) and (course.concluding or not sentence.explains)
    course.unusual = course.unusual or sentence.changes_the_rules
    lines = _with_alternatives(course.section.lines(passage))
    starts = [at for at, line in enumerate(lines) if not at or not _qualifies(line, lines[at - 1])]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        line, first = lines[start], len(course.rows)
        sides, previous = list(line.sides), None
        if sides and sides[0].formula.empty and course.last:
            sides[0], previous = course.last
        turn = Turn(course, passage, line, sides, lines[start + 1 : end], lines[end] if end < len(lines) else None)
        if line.whole:
            _read_whole(turn, given)
        else:
            _read_chain(turn, previous, given)
        _qualify(turn, course.rows[first:])
        course.seen |= symbols(line.terms)


def _with_alternatives(lines: Sequence[Line]) -> list[Line]:
    """Join `x = 2 or x = 3`, and `x = 2, x = 3`, into one statement."""
    joined = list(lines[:1])
    for line in lines[1:]:
        last = joined[-1]
        if last.said and line.said and line.sides and (line.statement.lead == "or" or _are_roots(last, line)):
            either = replace(line.sides[0], parsed=Parsed(node("or", last.said, line.said)))
            joined[-1] = Line(replace(last.statement, end=line.statement.end), whole=either)
        else:
            joined.append(line)
    return joined


def _are_roots(first: Line, second: Line) -> bool:
    """Whether one row gives an unknown two numbers."""
    side_by_side = first.statement.row == second.statement.row and not second.statement.arrow
    equations = [
        line.said for line in (first, second) if line.said and line.said.relation == "=" and not line.said.args[1].free
    ]
    return side_by_side and len(equations) == 2 and equations[0].args[0] is equations[1].args[0]


def _qualifies(line: Line, before: Line) -> bool:
    """Whether a statement only limits the one before, unlike `where Q = ...`, which is a step of its own."""
    names = line.statement.lead in ("where", "with") and line.sides and line.statement.links[0].symbol in EQUALITIES
    return (line.statement.qualifies and not names) or (line.statement.lead == "and" and before.statement.qualifies)


def _qualify(turn: Turn, rows: Sequence[Row]) -> None:
    said = (line.said for line in turn.qualifiers)
    local = tuple(term for term in said if term and not term.is_a("sym", "opaque", "tuple"))
    sentence = turn.passage.sentence
    doubt = None
    if turn.course.unusual or sentence.disclaims:
        doubt = Doubt("the page may not mean it as true in ordinary arithmetic", firm=True, loose=True)
    elif sentence.approximates:
        doubt = Doubt("the page may mean it only as an approximation", firm=True, loose=True)
    elif len(local) < len(turn.qualifiers):
        doubt = Doubt("what qualifies it was not understood")
    elif sentence.appeals or sentence.is_a_case:
        doubt = _ONLY_IN_WORDS
    for row in rows:
        row.local = local
        own = doubt or (_ONLY_IN_WORDS if row.reason.lower().startswith(("since", "because")) else None)
        row.doubt = own if own and own.loose else row.doubt or own
    for term in local if rows and rows[0].role is not Role.CLAIM else ():
        order = turn.passage.number, 0
        note_fact(term, order, turn.course.section, turn.course.knowledge, passing=term.op != "distributed")


def _read_whole(turn: Turn, given: str | None) -> None:
    """A bare expression, or a statement that is no chain, such as a distribution."""
    course, whole, statement, sentence = turn.course, turn.line.whole, turn.line.statement, turn.passage.sentence
    assert whole
    if whole.term is None:
        course.rows += [unread(turn.passage, whole, statement.start, statement.end, turn.order)] if whole.error else []
        return
    if not statement.links:
        course.last = whole, None
        return
    term = whole.term
    row = Row(turn.passage.piece.place(statement.start, statement.end), turn.order, claim=term)
    new = course.seen.isdisjoint(term.args[0].free if term.args else ()) and not (turn.is_goal or sentence.concludes)
    new = new and not (term.args and term.args[0].is_a("add", "mul", "div", "pow"))
    if given is not None:
        row.role, row.reason = Role.CITED, given
    elif term.op == "or" and course.equations and course.equations[-1].solved:
        follow(turn, row, course.equations[-1])
    elif not statement.arrow and (new or sentence.supposes or turn.leads_on):
        row.role = Role.PREMISE
    else:
        row.doubt = _OUTSIDE_FACT
    if row.role is not Role.CLAIM:
        note_fact(term, turn.order, course.section, course.knowledge)
    course.equations.append(Equation(term, (), len(course.rows), turn.passage, solved=False))
    course.rows.append(row)


def _read_chain(turn: Turn, previous: int | None, given: str | None) -> None:
    rows = turn.course.rows
    first = len(rows)
    for at, link in enumerate(turn.line.statement.links):
        row = linked(turn.passage, turn.line, turn.sides, at, turn.order)
        row.previous = previous
        if row.role is Role.CLAIM and row.doubt is None:
            _cast(turn, row, at, link, given)
        previous = len(rows)
        rows.append(row)
        learn_from(turn, at)
    if not turn.following:
        rows[-1].label = rows[-1].label or turn.passage.piece.label
    turn.course.last = turn.sides[-1], previous
    _keep_equation(turn, rows[first:])


def _cast(turn: Turn, row: Row, at: int, link: Link, given: str | None) -> None:
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    if loose := loosely(link, left, right, row.head, turn.course.section.notation):
        row.written, row.claim = row.claim, loose
    if row.claim is None:
        row.doubt = Doubt("the checker has no meaning for this relation", firm=True)
    elif given is not None:
        row.role, row.reason = Role.CITED, given or row.reason
    elif row.claim.op == "similar":
        row.resumes = bool(turn.earlier(left))
    elif row.claim.op == "distributed" and turn.passage.sentence.supposes:
        row.role = Role.PREMISE
    elif row.claim.op != "rel":
        row.doubt = _OUTSIDE_FACT
    elif link.symbol == "=:" and is_name(right):
        row.role = Role.DEFINITION
    elif link.symbol == "approx":
        row.doubt = Doubt("the sides are further apart than the decimals suggest", firm=True, loose=True)
    elif turn.sides[at] is turn.line.sides[0]:
        Opening(turn, row, link, row.claim).cast()
    elif is_name(left) and (link.symbol == ":=" or (at and link.symbol == "=" and _is_new_function(turn, left))):
        row.role = Role.DEFINITION
    elif row.claim.relation == "=" and at:
        _cast_around_zero(turn, row, at, row.claim)
    if row.role is Role.CLAIM and row.claim and link.symbol == "=":
        row.rounded = rounded(row.claim)


def _is_new_function(turn: Turn, name: Term) -> bool:
    """Whether a chain that is a definition so far goes on to define g in `Y = g(X) = X + c`."""
    general = name.op == "apply" and all(argument.op == "sym" for argument in name.args)
    return general and turn.course.rows[-1].role is Role.DEFINITION and not turn.earlier(name)


def _cast_around_zero(turn: Turn, row: Row, at: int, statement: Term) -> None:
    """The rows of a chain that begins `0 =` are successive equations, and a last `= 0` may be a condition."""
    left, right = statement.args
    if left is ZERO and (before := turn.sides[at - 1].term):
        row.written, row.claim = statement, node("implies", rel("=", before, ZERO), statement)
        row.sides = turn.sides[at - 1], row.sides[1]
    elif right is ZERO:
        if left.free and turn.sets_to_zero and turn.sides[0].term is not ZERO and at + 2 == len(turn.sides):
            row.role = Role.PREMISE
    elif turn.sides[0].term is ZERO:
        row.claim, row.attempts = node("implies", rel("=", ZERO, left), rel("=", ZERO, right)), ((statement, ()),)


def _keep_equation(turn: Turn, rows: Sequence[Row]) -> None:
    """Keep what the chain says as a whole, for the next statement to follow from."""
    equations, opening = turn.course.equations, rows[0]
    left, right = turn.sides[0].term, turn.sides[-1].term
    others = {link.symbol for link in turn.line.statement.links}.difference(EQUALITIES)
    statement = related(min(others, default="="), left, right) if left and right and len(others) < 2 else None
    if not (left and right and statement) or turn.is_goal:
        equations.clear()
        return
    solved = any(row.role is Role.PREMISE or (row.claim and row.claim.is_a("implies", "iff")) for row in rows)
    solved = solved or (opening.role is Role.CLAIM and not opening.resumes and _has_solutions(turn, rows, left, right))
    if equations and equations[-1].position == opening.previous:
        solved = equations.pop().solved or solved
    equations.append(Equation(statement, tuple(turn.sides), len(turn.course.rows) - 1, turn.passage, solved))


def _has_solutions(turn: Turn, rows: Sequence[Row], left: Term, right: Term) -> bool:
    """Whether a chain that was claimed outright looks like an equation that holds for some values only."""
    if rows[0].attempts and (left.op == "sym" or not is_quantity(left)):
        return left.op == "sym" or left.free != right.free or not looks_like_identity(left, right)
    if is_quantity(left) or (len(rows) > 1 and right is not ZERO):
        return False
    lone = left.free ^ right.free
    return not any(map(turn.course.knowledge.knows, lone)) if lone else not looks_like_identity(left, right)
