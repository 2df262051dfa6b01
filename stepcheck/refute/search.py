"""The search for a counterexample. It is seeded, and bounded by work and not by time, so its results repeat."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from flint import ctx

from ..terms import Term
from . import display
from .counterexample import Prover, Witness, counterexample, obeys, obeys_equations
from .descent import descend
from .goals import Goal, goals
from .sampling.equations import solve
from .sampling.point import Point
from .sampling.space import Space
from .values.numbers import PRECISION, TooClose, Undefined, Unknown, Unsupported


class Effort(NamedTuple):
    """The search of a goal stops at any of: so many agreeing points, so many attempts, so much work."""

    agreements: int
    attempts: int
    work: int


QUICK = Effort(3, 12, 1_000)
BRIEF = Effort(12, 24, 4_000)
THOROUGH = Effort(60, 90, 40_000)
#: One point at which the facts hold.
ONCE = Effort(1, 90, 40_000)

#: With no agreeing point yet, a search may do this much work whatever its effort.
_LEAST_WORK = 20_000
#: Making an estimate rigorous is costly, and if it fails this often it will fail at the next point too.
_MOST_CONFIRMATIONS = 4
#: The attempts at which a point is moved to where an inequality is tightest: two early, and one of a thorough search.
_DESCENTS = (5, 10, 26)
#: Every so many attempts of a longer search, the precision is this many times higher, to see a tiny difference.
_PRECISE_EVERY, _PRECISE_FACTOR = 4, 4


@dataclass
class _Progress:
    """How far the search of one goal has come."""

    position: int
    goal: Goal
    space: Space
    attempts: int = 0
    agreements: int = 0
    work: int = 0
    confirmations: int = 0


class Search:
    """Run it once or several times, with rising effort, and then read its fields."""

    def __init__(self, claim: Term, facts: Iterable[Term]) -> None:
        self.claim, self.facts = claim, tuple(facts)
        self.certain = True
        """If this is turned off, it ends at a disagreement too, and does not try to make that a witness."""
        self.witness: Witness | None = None
        self.agreements = 0
        """The number of points at which the facts and the claim held."""
        self.inexact = False
        """Whether at some of them the sides were only too close to tell apart."""
        self.example: Point | None = None
        """A point at which the facts hold."""
        self.undefined: tuple[tuple[tuple[Term, str], ...], str] | None = None
        """A point at which the facts hold and a side has no value, and why."""
        self.disagreement: Witness | None = None
        """A point at which only an estimate makes the claim fail. It is no counterexample."""
        self.obstacle: str | None = None
        """Why a point told nothing."""
        self._waiting = dict(enumerate(goals(claim, self.facts)))
        self.progress: list[_Progress] = []
        """How far each goal that can be sampled has been searched."""

    def run(self, effort: Effort, prover: Prover | None = None) -> Search:
        for position, goal in list(self._waiting.items()):
            if goal.costly and effort.agreements <= QUICK.agreements:
                continue
            del self._waiting[position]
            try:
                space = Space(goal.statement, self.facts + goal.hypotheses)
                if goal.sides:
                    goal = replace(goal, sides=tuple(map(space.prepared.settled, goal.sides)))
                self.progress.append(_Progress(position, goal, space))
            except Unsupported as obstacle:
                self.obstacle = str(obstacle)
        for progress in self.progress:
            while self.witness is None and self._may_go_on(progress, effort):
                self._attempt(progress, prover)
        return self

    def _may_go_on(self, progress: _Progress, effort: Effort) -> bool:
        if self.disagreement and not self.certain:
            return False
        wanted = effort.agreements if progress.space.parts[0].free else 1
        work = effort.work if progress.agreements or self.disagreement else max(effort.work, _LEAST_WORK)
        return progress.agreements < wanted and progress.attempts < effort.attempts and progress.work < work

    def _attempt(self, progress: _Progress, prover: Prover | None) -> None:
        point = Point(progress.space, progress.attempts)
        progress.attempts += 1
        precise = progress.agreements >= QUICK.agreements and progress.attempts % _PRECISE_EVERY == 0
        with ctx.workprec(PRECISION * _PRECISE_FACTOR if precise else PRECISION):
            try:
                self._try(progress, point, prover)
            except Unknown as obstacle:
                self.obstacle = str(obstacle)
                if isinstance(obstacle, Unsupported):
                    progress.attempts = THOROUGH.attempts
        progress.work += point.work + progress.space.parts[0].size

    def _try(self, progress: _Progress, point: Point, prover: Prover | None) -> None:
        space = progress.space
        if not place(point):
            return
        if progress.agreements >= QUICK.agreements and point.attempt in _DESCENTS:
            descend(point)
        truth: bool | Unknown
        try:
            truth = point.scope.holds(space.statement)
        except TooClose:
            truth = self.inexact = True
        except Unknown as obstacle:
            truth = obstacle
        work, point.work = point.work, 0
        progress.work += work
        if not obeys(point, space.universal_tests):
            return
        self.example = self.example or point
        if isinstance(truth, Unknown):
            if isinstance(truth, Undefined) and not (point.estimated or point.presumed):
                self.undefined = self.undefined or (display.texts(point), str(truth))
            raise truth
        if truth:
            progress.agreements += 1
            self.agreements += 1
        else:
            self._confirm(progress, point, prover)

    def _confirm(self, progress: _Progress, point: Point, prover: Prover | None) -> None:
        if point.estimated or point.presumed:
            progress.confirmations += 1
            if progress.confirmations > _MOST_CONFIRMATIONS:
                raise Unsupported("it fails at samples that could not be made certain")
            if "optimum" not in point.estimated and not (self.disagreement or point.presumed):
                self.disagreement = Witness(point, progress.goal)
        if self.certain or not self.disagreement:
            self.witness = counterexample(point, progress.goal, prover)

    def value_at_example(self, term: Term) -> tuple[tuple[tuple[Term, str], ...], str | None]:
        """The point at which the facts hold, and a term's value there, in plain text."""
        assert self.example
        with ctx.workprec(PRECISION):
            try:
                value = display.text(self.example.scope.value(term))
            except Unknown:
                value = None
            return display.texts(self.example), value

    def fixes(self, symbol: Term) -> bool:
        """Whether a symbol has one and the same value at all the points found."""
        seen: set[str | None] = set()
        for _ in range(BRIEF.agreements):
            self.example = None
            if self.run(ONCE._replace(agreements=self.agreements + 1)).example is None:
                break
            seen.add(self.value_at_example(symbol)[1])
            if len(seen) > 1:
                return False
        return True


def place(point: Point) -> bool:
    """Move a point onto the equations, and test the facts that do not wait for the claim's indices."""
    space = point.space
    if space.equations:
        if any(equation.op == "forall" for equation in space.equations):
            with suppress(Unknown):
                point.scope.holds(space.statement)
            for fact in (one for one in (*space.equations, *space.tests) if one.op != "forall"):
                with suppress(Unknown):
                    point.scope.holds(fact)
        solve(point)
    return obeys(point, space.tests) and obeys_equations(point)
