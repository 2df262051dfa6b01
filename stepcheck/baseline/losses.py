"""Which of the recorded steps that are gone, as they were written, no chain of today makes up for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from ..printing import latex
from ..terms import conjuncts
from .chains import Link, Routes, joined, runs_of
from .entries import StepEntry
from .formulas import Formulas
from .grounds import Grounds

#: How many of the next lines of a recorded chain are tried as the place where a new route joins it again.
_MOST_ENDS = 8


class Remains:
    """What one file establishes today."""

    def __init__(self, steps: Sequence[StepEntry], new: Sequence[StepEntry], formulas: Formulas) -> None:
        self._steps, self._new, self._formulas = steps, new, formulas

    @cached_property
    def routes(self) -> Routes:
        return Routes(self._steps, self._formulas)

    @cached_property
    def new_routes(self) -> Routes:
        return Routes(self._new, self._formulas)

    def lost(
        self, vanished: Sequence[StepEntry], rewritten: Sequence[StepEntry], elsewhere: Sequence[Remains], guarded: bool
    ) -> list[StepEntry]:
        """A rewritten step is not lost, but what it has become may stand for its neighbours too.

        Unless `guarded`, a new route may rest on anything.
        """
        parts = [part for step in vanished for part in self._parts(step)]
        runs = runs_of([*parts, *rewritten], self._formulas) if parts else ()
        places = (self, *elsewhere)
        missing = (step for run in runs if not self._is_mended(run) for step in _missing(run, places, guarded))
        gone = set(parts)
        return [step for step in missing if step.holds and step in gone]

    def _parts(self, step: StepEntry) -> list[StepEntry]:
        parts = conjuncts(self._formulas.term(step.claim))
        return [step._replace(claim=latex(part)) for part in parts] if len(parts) > 1 else [step]

    def _link(self, step: StepEntry) -> Link:
        return Link.of(self._formulas.term(step.claim))

    def _is_mended(self, run: Sequence[StepEntry]) -> bool:
        """Mending a line changes those after it. The chain must still start or end where it did."""
        if all(step.verdict == "proved" for step in run):
            return False
        return any(map(self.new_routes.leaving, (self._link(run[0]).left, self._link(run[-1]).right)))

    def reach_of(self, run: Sequence[StepEntry], guarded: bool) -> int:
        """How many of the first steps of a recorded chain are made up for."""
        first = self._link(run[0])
        if not self.routes.leaving(first.left):
            return 0
        ends = (count for count, step in enumerate(run, 1) if self.routes.leaving(self._link(step).right))
        for count in sorted({len(run), *islice(ends, _MOST_ENDS)}, reverse=True):
            span = first._replace(right=self._link(run[count - 1]).right)
            if self.routes.touch(span) and self._shows(run[:count], guarded):
                return count
        return 0

    def _shows(self, run: Sequence[StepEntry], guarded: bool) -> bool:
        goal = joined(list(map(self._link, run)))
        if not (goal and all(step.holds for step in run)):
            return False
        if not guarded:
            return self.routes.establish(goal)
        grounds = Grounds.of(self._formulas, *run).behind(goal.left, goal.right)
        return self.routes.establish(goal, lambda step: not any(grounds.changes_in(Grounds.of(self._formulas, step))))


def _missing(run: Sequence[StepEntry], places: Sequence[Remains], guarded: bool) -> Iterator[StepEntry]:
    at = 0
    while at < len(run):
        reach = next(filter(None, (place.reach_of(run[at:], guarded) for place in places)), 0)
        if not reach:
            yield run[at]
        at += reach or 1
