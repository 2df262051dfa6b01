"""Finding the workings of proved steps: in workers, within the time limit, and with the cache."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable
from contextlib import nullcontext

from ..model import CheckedSheet, Verdict
from ..working import Working
from .checking import open_cache
from .jobs import Job, Stopped, merged
from .options import Options
from .pool import Pool

#: A sheet's steps are dealt out in so many jobs at most, each with at least so many steps, as each loads the sheet.
_MOST_JOBS, _FEWEST_STEPS = 16, 6


class Workings:
    """Finds each working once. A caller's pool stays warm for later."""

    def __init__(self, options: Options = Options(), pool: Pool | None = None) -> None:  # noqa: B008
        self._options, self._pool = options, pool
        self._found: dict[int, tuple[CheckedSheet, dict[int, Working | Stopped]]] = {}
        """By the identity of the sheet, which is held so that no other takes it."""

    def of(self, checked: CheckedSheet, positions: Iterable[int]) -> dict[int, Working]:
        """A step's working is empty if it is not proved, or if none was found."""
        found = self._found.setdefault(id(checked), (checked, {}))[1]
        proved = {at for at, outcome in enumerate(checked.outcomes) if outcome.verdict is Verdict.PROVED}
        wanted = set(positions)
        if missing := (wanted & proved).difference(found):
            found |= self._search(checked, sorted(missing), is_whole=missing == proved)
        return {at: () if isinstance(answer := found.get(at, ()), Stopped) else answer for at in wanted}

    def warnings(self, checked: CheckedSheet) -> list[str]:
        """One for each step whose search was cut short."""
        found = self._found.get(id(checked), (checked, {}))[1]
        return [
            f"the step at line {checked.sheet.steps[at].place.line} has no working, as {answer.reason}"
            for at, answer in sorted(found.items())
            if isinstance(answer, Stopped)
        ]

    def _search(self, checked: CheckedSheet, positions: list[int], *, is_whole: bool) -> dict[int, Working | Stopped]:
        """A search of the whole sheet makes the cache forget the steps that are gone."""
        path, store = checked.sheet.steps[0].place.path, open_cache(self._options)
        earlier = store.workings(path, checked.sheet.title) if store else None
        job = Job(path, self._options, os.getcwd(), remembered=earlier, sheets=pickle.dumps(checked))
        length = max(_FEWEST_STEPS, len(positions) // _MOST_JOBS + 1)
        # The last steps go first, as they have the most to choose from, and so take longest.
        jobs = [job._replace(explain=tuple(positions[at : at + length])) for at in range(0, len(positions), length)]
        found: dict[int, Working | Stopped] = {}
        remembered = None if is_whole else earlier
        with nullcontext(self._pool) if self._pool else Pool(self._options.jobs) as workers:
            for job, done in filter(None, workers.results(jobs[::-1])):
                failed = dict.fromkeys(job.explain, Stopped(done.record["error"] or "", 0.0))
                found |= pickle.loads(done.sheets) if done.sheets else failed
                remembered = merged(remembered, done.remembered)
        if store and remembered:
            store.store_workings(path, checked.sheet.title, remembered)
        return found
