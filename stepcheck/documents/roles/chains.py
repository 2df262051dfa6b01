"""A display's statements as rows, link by link."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ...latex import Link
from ...model import Role
from ...terms import ZERO, Term, conjuncts, node, rel
from ..doubts import Doubt
from ..quantities import is_name, is_quantity, symbols, unquantified
from ..rewriting import Standing, Value
from ..text.clauses import clauses
from ..text.lines import EQUALITIES, STATEMENTS, Side, related, stand_ins
from ..text.passages import Passage, Zone
from .course import Course, Turn
from .equations import Equation
from .identities import looks_like_identity
from .lessons import learn_from
from .looseness import add_meaning
from .openings import Opening, follow
from .reasons import is_identity, qualify, reason_rows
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
    found = clauses(course.section.lines(passage))
    for clause, following in zip(found, [*found[1:], None], strict=False):
        line, first = clause.line, len(course.rows)
        sides, previous = list(line.sides), None
        if sides and sides[0].formula.empty and course.last:
            sides[0], previous = course.last
        turn = Turn(course, passage, clause, sides, following.line if following else None)
        if line.whole:
            _read_whole(turn, given)
        else:
            _read_chain(turn, previous, given)
        _add_doubts(turn, course.rows[first:])
        course.seen |= symbols(line.terms)
        _add_reasons(turn, given)


def _add_reasons(turn: Turn, given: str | None) -> None:
    """A brace that equates its part with a new name defines that name."""
    course, first = turn.course, len(turn.course.rows)
    braces = {line.sides[-1] for line in turn.clause.reasons if line.statement.braced and line.sides}
    for row in reason_rows(turn.passage, turn.clause, course.section.notation, turn.order, alone=False):
        row.order = turn.order
        course.rows.append(row)
        if not row.claim or row.role is Role.UNREAD:
            continue
        if given is not None:
            row.role, row.reason = Role.CITED, given
        if braces.intersection(row.sides) and row.claim.op == "rel" and row.claim.relation == "=":
            part, name = row.claim.args
            new = is_name(name) and name.head not in part.free and not course.knowledge.knows(name)
            if row.role is Role.DEFINITION or (new and not _is_used_before(turn, name, row)):
                row.role = Role.DEFINITION
                value = Value(name, part, Standing.DEFINED, row.order, course.section.number, len(course.rows) - 1)
                value.announced = True
                course.section.learn(course.knowledge, value)
    _add_doubts(turn, course.rows[first:])


def _is_used_before(turn: Turn, name: Term, row: Row) -> bool:
    """Whether a name stands in an earlier formula of the section, or in an earlier side of this statement."""
    section, start = turn.course.section, row.sides[-1].formula.start
    earlier = [side.term for side in turn.sides if side.term and side.formula.start <= start]
    return name.head in symbols(earlier) or section.first_uses.get(name.head, inf) < turn.passage.number


def _add_doubts(turn: Turn, rows: Sequence[Row]) -> None:
    sentence = turn.passage.sentence
    doubt = None
    if turn.course.unusual or sentence.disclaims:
        doubt = Doubt("the page may not mean it as true in ordinary arithmetic", firm=True, loose=True)
    elif sentence.approximates:
        doubt = Doubt("the page may mean it only as an approximation", firm=True, loose=True)
    elif sentence.appeals or sentence.is_a_case:
        doubt = _ONLY_IN_WORDS
    for row in rows:
        own = doubt or (_ONLY_IN_WORDS if row.reason.lower().startswith(("since", "because")) else None)
        if turn.passage.in_sentence and row.resumes:
            row.doubt = Doubt("its left side may have a new meaning here", firm=True)
        row.doubt = own if own and own.loose else row.doubt or own
    for term in rows[0].local if rows and rows[0].role is not Role.CLAIM else ():
        order = turn.passage.number, 0
        note_fact(term, order, turn.course.section, turn.course.knowledge, passing=term.op != "distributed")


def _read_whole(turn: Turn, given: str | None) -> None:
    """A bare expression, or a statement that is no chain, such as a distribution."""
    course, whole, statement, sentence = turn.course, turn.line.whole, turn.line.statement, turn.passage.sentence
    assert whole
    if whole.term is None:
        course.rows += (
            [unread(turn.passage, whole, statement.start, statement.end, turn.order)]
            if turn.clause.is_step and whole.error
            else []
        )
        return
    if not turn.clause.is_step:
        course.last = whole, None
        return
    term = whole.term
    row = Row(turn.passage.piece.place(statement.start, statement.end), turn.order, claim=term)
    row.text = turn.passage.piece.written(statement.start, statement.end)
    last = course.equations[-1] if course.equations else None
    if given is not None:
        row.role, row.reason = Role.CITED, given
    elif last and ((statement.arrow and term.is_a("or", "and")) or (last.solved and term.op == "or")):
        follow(turn, row, last)
    elif not statement.arrow and (sentence.supposes or (turn.leads_on and term.free) or _declares(turn, term)):
        row.role = Role.PREMISE
    elif not all(part.op == "rel" and is_identity(part) for part in conjuncts(term)):
        row.doubt = _OUTSIDE_FACT
    qualify(row, turn.clause, None)
    if row.role is not Role.CLAIM and turn.clause.is_unconditional(None):
        note_fact(term, turn.order, course.section, course.knowledge)
    if row.claim:
        course.equations.append(Equation(term, (), len(course.rows), turn.passage, solved=False))
    else:
        course.equations.clear()
    course.rows.append(row)


def _declares(turn: Turn, statement: Term) -> bool:
    """Whether it says of new symbols what they are: a range, a shape or a distribution."""
    sentence = turn.passage.sentence
    cores = [unquantified(part) for part in conjuncts(statement)]
    subjects = [core.args[bool(core.args[1:] and not core.args[0].free)] for core in cores if core.args]
    if turn.is_goal or sentence.concludes or sentence.is_hedged or not subjects:
        return False
    plain = all(subject.free and not subject.is_a("add", "mul", "div", "pow", *STATEMENTS) for subject in subjects)
    return plain and turn.course.seen.isdisjoint(subjects[0].free)


def _read_chain(turn: Turn, previous: int | None, given: str | None) -> None:
    rows = turn.course.rows
    first = len(rows)
    for at, link in enumerate(turn.line.statement.links):
        row = linked(turn.passage, turn.line, turn.sides, at, turn.order)
        row.previous = previous
        if sides := stand_ins(turn.sides[at], turn.sides[at + 1], turn.course.section.notation):
            row = _with_stand_ins(turn, at, sides)
            row.previous = previous
        elif row.role is Role.CLAIM and row.doubt is None:
            _cast(turn, row, at, link, given)
        qualify(row, turn.clause, link)
        previous = len(rows)
        rows.append(row)
        learn_from(turn, at)
    if not turn.following:
        rows[-1].label = rows[-1].label or turn.passage.piece.label
    turn.course.last = turn.sides[-1], previous
    _keep_equation(turn, rows[first:])


def _with_stand_ins(turn: Turn, at: int, sides: tuple[Side, Side]) -> Row:
    """The row of a link that may hold whatever its unknown commands stand for. It is never more than conditional."""
    row = linked(turn.passage, turn.line, (*turn.sides[:at], *sides, *turn.sides[at + 2 :]), at, turn.order)
    names = sorted(turn.sides[at].formula.unknown_commands)
    row.presumed = tuple(f"the macro {name[1:]} is an ordinary quantity" for name in names)
    row.doubt = Doubt(f"{names[0]} is not defined, and the step may rest on its meaning", firm=True, loose=True)
    return row


def _cast(turn: Turn, row: Row, at: int, link: Link, given: str | None) -> None:
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    add_meaning(row, link, turn.course.section.notation)
    if row.claim is None:
        return
    if given is not None:
        row.role, row.reason = Role.CITED, given or row.reason
    elif row.claim.op == "similar":
        row.resumes = bool(turn.earlier(left))
    elif row.claim.op == "distributed" and turn.passage.sentence.supposes:
        row.role = Role.PREMISE
    elif row.claim.op != "rel":
        row.doubt = _OUTSIDE_FACT
    elif link.symbol == "=:" and is_name(right):
        row.role = Role.DEFINITION
    elif link.symbol in ("approx", "congruent") or row.doubt or (row.written and not row.claim.free):
        row.role = Role.PREMISE if row.claim.free and turn.passage.sentence.supposes else row.role
    elif turn.sides[at] is turn.line.sides[0]:
        Opening(turn, row, link, row.claim).cast()
    elif is_name(left) and (link.symbol == ":=" or (at and link.symbol == "=" and _is_new_function(turn, left))):
        row.role = Role.DEFINITION
    elif row.claim.relation == "=" and at:
        _cast_around_zero(turn, row, at, row.claim)
    if row.rounded and row.claim and row.claim.op != "rel":
        row.rounded = row.slack = None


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
    if not (left and right and statement) or turn.is_goal or any(map(turn.clause.caveat, turn.line.statement.links)):
        equations.clear()
        return
    solved = any(row.role is Role.PREMISE or (row.claim and row.claim.is_a("implies", "iff")) for row in rows)
    solved = solved or (opening.role is Role.CLAIM and not opening.resumes and _has_solutions(turn, rows, left, right))
    if others and not turn.clause.is_unconditional(None) and opening.role is not Role.CLAIM:
        equations.clear()
        return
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
