"""What a row adds to the page's knowledge."""

from __future__ import annotations

from collections.abc import Iterator

from ...model import Role
from ...terms import ZERO, Term
from ..quantities import is_name, is_quantity
from ..rewriting import Standing, Value, key
from ..text.lines import EQUALITIES
from ..text.passages import Zone
from .course import Turn

#: Only so many of a chain's first sides are remembered as names of its later ones.
_HEADS = 3


def learn_from(turn: Turn, at: int) -> None:
    """Learn from the last row, the chain's link number `at`. Goals and equations to solve add nothing."""
    course, row, link = turn.course, turn.course.rows[-1], turn.line.statement.links[at]
    left, right = turn.sides[at].term, turn.sides[at + 1].term
    if row.claim is None or left is None or right is None:
        return
    if turn.is_goal and row.role is Role.CLAIM:
        return
    vanishing = ZERO in (left, right) and turn.sets_to_zero
    if row.role is Role.PREMISE and (vanishing or turn.leads_on or turn.passage.sentence.solves):
        return
    if row.role in (Role.PREMISE, Role.CITED) and turn.clause.is_unconditional(link):
        course.section.note(course.knowledge, row.claim, row.order)
    if link.symbol == "=:" and is_name(right):
        _learn(turn, right, left, defined=True)
    elif link.symbol in EQUALITIES and _is_named_by(left, right) and not course.knowledge.knows(right):
        _learn(turn, right, left, defined=False)
    for name in _names(turn, at):
        if name.size > right.size or name not in right.find((name.op,)):
            _learn(turn, name, right, row.role in (Role.DEFINITION, Role.CITED) and name is left and is_name(name))


def _learn(turn: Turn, name: Term, value: Term, defined: bool) -> None:
    course, sentence = turn.course, turn.passage.sentence
    if name.op == "sym":
        special = not value.free and not (defined and (sentence.supposes or sentence.names))
    else:
        special = not defined and (turn.line.statement.arrow is not None or (is_quantity(name) and turn.is_a_case))
    standing = Standing.SETTING if special else Standing.DEFINED if defined else Standing.DERIVED
    announced = defined and not sentence.concludes and (turn.passage.zone is not Zone.TEXT or not sentence.continues)
    order, position = course.rows[-1].order, len(course.rows) - 1
    domain = course.rows[-1].local
    course.section.learn(
        course.knowledge, Value(name, value, standing, order, course.section.number, position, announced, domain)
    )


def _is_named_by(expression: Term, name: Term) -> bool:
    return is_name(name) and not is_name(expression) and key(name) not in expression.free


def _names(turn: Turn, at: int) -> Iterator[Term]:
    """The chain's head, and the quantities along it, that equal the side after link number `at`."""
    for position in dict.fromkeys((at, *range(min(at, _HEADS)))):
        name = turn.sides[position].term
        if name and name.free and (not position or is_quantity(name)) and turn.line.equal_from[at] <= position:
            yield name
