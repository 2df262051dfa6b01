"""The one place where a counterexample is made.

It is a point at which every fact certainly holds and the statement certainly fails, in exact or ball arithmetic.
A term that has no enclosure counts only if a proved closed form and a numerical estimate agree on its value.
"""

from __future__ import annotations

from typing import Protocol

from ..terms import SCOPES, Term
from ..terms.statements import varies
from . import display
from .evaluator import expectations
from .evaluator.statements import related
from .goals import Goal
from .sampling.equations import differences
from .sampling.point import ALLOWANCE, Point
from .values.numbers import TooClose, Unknown, Value, is_nonzero, is_tiny, is_zero


class Prover(Protocol):
    """What may be asked of the prover, where the evaluator cannot be certain by itself."""

    def closed_form(self, term: Term) -> Term | None:
        """A term that is proved equal to this one, and is free of integrals, series, limits and optima.

        For `bounded`, one that is proved to be zero wherever the statement holds.
        """

    def are_theorems(self, facts: tuple[Term, ...]) -> bool:
        """Whether these facts are proved from the others, so that they constrain nothing."""


#: The estimate that confirms a closed form is finer than those of a search, and may take so many allowances more.
_FINE_TOLERANCE, _EXTRA_ALLOWANCES = 1e-11, 3
_ESTIMATED = frozenset((*SCOPES, "diff", "expect", "variance", "covariance", "probability"))


class Witness:
    """A point at which a goal fails, with what is shown of it."""

    def __init__(self, point: Point, goal: Goal) -> None:
        self.point, self.goal = point, goal
        values, sides = display.values(point), display.sides(point, goal)
        self.values = tuple((name, value.text) for name, value in values)
        self.left, self.right = (side.text for side in sides)
        self.point_terms = tuple((name, value.term) for name, value in values)
        self.side_terms = tuple(side.term for side in sides)


def obeys(point: Point, facts: list[Term]) -> bool:
    """A fact about random variables has to hold in every outcome. One that is too close to call is presumed."""
    heads = point.space.random.heads
    for fact in facts:
        try:
            if heads and varies(fact, heads):
                if not expectations.surely(point.scope, fact):
                    return False
            elif not point.scope.holds(fact):
                return False
        except TooClose:
            if fact.relation in ("<", ">", "!="):
                return False
            point.presumed[fact] = None
    return True


def obeys_equations(point: Point) -> bool:
    for equation in point.space.equations:
        if varies(equation, point.space.random.heads) and not obeys(point, [equation]):
            return False
        for position, difference in enumerate(differences(point, equation)):
            if not is_zero(difference) and (equation, position) not in point.solved:
                if not is_tiny(difference):
                    return False
                point.presumed[equation] = None
    return True


def counterexample(point: Point, goal: Goal, prover: Prover | None) -> Witness | None:
    """Test a promising point from the start, with no estimate allowed. May raise `Unknown`."""
    point.work = 0
    estimated = bool(point.estimated)
    if point.disputed:
        point.other_convention = True
        if not _fails(point, prover, estimated):
            return None
        point.other_convention = False
    if not _fails(point, prover, estimated):
        return None
    return Witness(point, goal)


def _fails(point: Point, prover: Prover | None, estimated: bool) -> bool:
    space = point.space
    point.rigorous = True
    point.restart()
    if estimated:
        _settle(point, space.statement, prover)
    if point.scope.holds(space.statement) or not obeys(point, space.tests):
        return False
    shown = dict(point.shown)  # What is first needed by a fact about every index is not shown.
    needed = point.random_indices.union(*(indices for _, indices in shown))
    if not obeys_equations(point):
        return False
    if all(equation.op != "forall" for equation in space.equations):
        shown = dict(point.shown)
    elif not needed.issubset(point.covered):
        return False
    obeyed = obeys(point, space.universal_tests)
    point.shown = shown
    return obeyed and (not point.presumed or (prover is not None and prover.are_theorems(tuple(point.presumed))))


def _settle(point: Point, term: Term, prover: Prover | None) -> None:
    """Give a certain value to each outermost integral, series, limit or optimum."""
    if term.op == "bounded":  # an estimate has said that it fails
        excess = prover.closed_form(term) if prover else None
        if excess is None or not is_nonzero(point.scope.value(excess)):
            raise Unknown("a term is not shown to be too large")
        point.scope.known[term] = False
        return
    if term.op not in _ESTIMATED:
        for arg in term.args:
            _settle(point, arg, prover)
        return
    try:
        point.scope.value(term)
    except Unknown:
        if prover is None or point.other_convention or (form := prover.closed_form(term)) is None:
            raise
        value = point.scope.value(form)
        if not _agrees_with_estimate(point, term, value):
            raise
        point.scope.known[term] = value


def _agrees_with_estimate(point: Point, term: Term, value: Value) -> bool:
    twin = Point(point.space, point.attempt, tolerance=_FINE_TOLERANCE)
    twin.work = -_EXTRA_ALLOWANCES * ALLOWANCE
    twin.cells = point.cells
    try:
        return related("=", twin.scope.value(term), value)
    except TooClose:
        return True
