"""What a row adds to the page's knowledge."""

from __future__ import annotations

from collections.abc import Iterator

from ..model import Role
from ..terms import ZERO, Term
from .course import Turn
from .lines import EQUALITIES
from .passages import Zone
from .quantities import is_name, is_quantity, parts
from .rewriting import Standing, Value, key

#: Only so many of a chain's first sides are remembered as names of its later ones.
_HEADS = 3


def learn_from(turn: Turn, at: int) -> None:
    """Learn from the latest row, which is the chain's link number `at`."""
    course, sentence = turn.course, turn.passage.sentence
    row, link = course.rows[-1], turn.line.statement.links[at]
    left, right = turn.sides[at].term, turn.sides[at + 1].term
    if row.claim is None or right is None:
        return
    imposed = row.role is Role.PREMISE and (
        turn.leads_on or sentence.solves or (turn.sets_to_zero and ZERO in (left, right))
    )
    if imposed:
        return
    if row.role in (Role.PREMISE, Role.CITED):
        course.knowledge.note(row.claim, row.order, course.section.number)
    announced = not sentence.concludes and (turn.passage.zone is not Zone.TEXT or not sentence.continues)

    is_a_case = turn.is_a_case and row.role is not Role.DEFINITION

    def learn(name: Term, value: Term, defined: bool) -> None:
        standing = Standing.DEFINED if defined else Standing.DERIVED
        if name.op == "sym" and not value.free and not (defined and (sentence.supposes or sentence.names)):
            standing = Standing.SETTING
        if is_a_case and is_quantity(name) and name.op != "sym":
            standing = Standing.SETTING
        learnt = Value(
            name, value, standing, row.order, course.section.number, len(course.rows) - 1, defined and announced
        )
        course.section.learn(course.knowledge, learnt)

    if link.symbol == "=:" and left and is_name(right):
        learn(right, left, defined=True)
    elif link.symbol in EQUALITIES and left and _is_named_by(left, right) and not course.knowledge.knows(right):
        learn(right, left, defined=False)
    for name in _names(turn, at):
        if name not in parts(right):
            learn(name, right, row.role in (Role.DEFINITION, Role.CITED) and name is left and is_name(name))


def _is_named_by(expression: Term, name: Term) -> bool:
    return is_name(name) and not is_name(expression) and key(name) not in expression.free


def _names(turn: Turn, at: int) -> Iterator[Term]:
    """The chain's head, and the quantities along it, that equal the side after link number `at`."""
    for position in dict.fromkeys((at, *range(min(at, _HEADS)))):
        name = turn.sides[position].term
        if name and name.free and (not position or is_quantity(name)) and turn.line.equal_from[at] <= position:
            yield name
