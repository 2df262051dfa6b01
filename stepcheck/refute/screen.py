"""A quick test of claims that differ little from a refuted one, at its counterexample and one more point."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice

from flint import ctx

from ..terms import Term
from .counterexample import obeys
from .goals import Goal, goals
from .sampling.point import ALLOWANCE, Point
from .search import Search, place
from .values.numbers import PRECISION, TooClose, Unknown

#: The work that one claim may take, and that all together may take.
_WORK_EACH, _WORK_IN_ALL = 12_000, 30_000


class Screen:
    def __init__(self, search: Search, reread: Callable[[Term], Term | None] = lambda claim: claim) -> None:
        """`reread` gives a claim in the terms of the refuted one, if it has a meaning."""
        self._reread = reread
        failure = search.witness or search.disagreement  # an estimate will do, since what passes is proved afterwards
        assert failure
        self._search, self._point = search, failure.point
        self._progress = next(one for one in search.progress if one.space is self._point.space)
        self._is_plain = self._progress.goal.statement is search.claim
        self.work = 0

    @property
    def is_spent(self) -> bool:
        return self.work > _WORK_IN_ALL

    @cached_property
    def _second(self) -> Point | None:
        point = Point(self._point.space, 3 if self._point.attempt == 1 else 1)
        with suppress(Unknown):
            if not self._progress.goal.hypotheses and place(point) and obeys(point, point.space.universal_tests):
                return point
        return None

    @property
    def is_sharp(self) -> bool:
        """Whether a claim that passes has held at two points, one of them not special."""
        return self._is_plain and self._second is not None

    def fails_in_general(self) -> bool:
        """Whether the refuted claim fails at the second attempt, where sizes are 2 and values are all different."""
        with ctx.workprec(PRECISION):
            point = self._point if self._point.attempt == 1 else self._second
            return point is not None and self._truth(point, self._search.claim) is False

    def passes(self, written: Term) -> bool:
        """Whether the claim does not visibly fail."""
        if (claim := self._reread(written)) is None:
            return False
        new: Goal | None = Goal(claim)
        if not self._is_plain:
            new = next(islice(goals(claim, self._search.facts), self._progress.position, None), None)
        if new is None:
            return False
        with ctx.workprec(PRECISION):
            if changed := [premise for premise in new.hypotheses if premise not in self._progress.goal.hypotheses]:
                return any(self._truth(self._point, premise) is False for premise in changed)
            if not self._truth(self._point, new.statement):
                return False
            return self._second is None or self._truth(self._second, new.statement) is not False

    def _truth(self, point: Point, statement: Term) -> bool | None:
        point.rigorous, point.work = False, ALLOWANCE - _WORK_EACH
        try:
            return point.scope.holds(point.space.prepared.settled(statement))
        except Unknown as obstacle:
            return True if isinstance(obstacle, TooClose) else None
        finally:
            self.work += point.work - (ALLOWANCE - _WORK_EACH)
