"""Finding the workings of steps: in workers, within the time limit, and with the cache."""

from __future__ import annotations

import json
import os
import pickle
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext

from ..model import CheckedSheet, Verdict
from ..working import Working
from .checking import open_cache
from .jobs import Job, Stopped
from .options import Options
from .pool import Pool

#: Each job loads its sheet and the cached workings anew, so it is worth starting only for so many steps.
_FEWEST_STEPS = 6


class _Search:
    """What is known of one sheet's workings."""

    def __init__(self, checked: CheckedSheet) -> None:
        self.checked = checked
        self.proved, self.conditional = (
            {at for at, outcome in enumerate(checked.outcomes) if outcome.verdict is verdict}
            for verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
        )
        self.found: dict[int, Working | Stopped] = {}

    @property
    def name(self) -> tuple[str, str]:
        return self.checked.sheet.steps[0].place.path, self.checked.sheet.title


class Workings:
    """Finds each working once. A caller's pool stays warm for later."""

    def __init__(self, options: Options = Options(), pool: Pool | None = None) -> None:  # noqa: B008
        self._options, self._pool = options, pool
        self._searches: dict[int, _Search] = {}
        """By the identity of the sheet, which is held so that no other takes it."""

    def of(self, checked: CheckedSheet, positions: Iterable[int]) -> dict[int, Working]:
        """Empty where the step does not hold, or none was found. That of a conditional step takes its conditions."""
        search, wanted = self._search_of(checked), set(positions)
        self._run({search: wanted & (search.proved | search.conditional)})
        return {at: () if isinstance(answer := search.found.get(at, ()), Stopped) else answer for at in wanted}

    def find_all(self, sheets: Iterable[CheckedSheet]) -> None:
        """Seek those of all proved steps at once, so that no worker waits between one sheet and the next."""
        self._run({search: search.proved for search in map(self._search_of, sheets)})

    def warnings(self, checked: CheckedSheet) -> list[str]:
        """One for each step whose search was cut short."""
        return [
            f"the step at line {checked.sheet.steps[at].place.line} has no working, as {answer.reason}"
            for at, answer in sorted(self._search_of(checked).found.items())
            if isinstance(answer, Stopped)
        ]

    def _search_of(self, checked: CheckedSheet) -> _Search:
        if id(checked) not in self._searches:
            self._searches[id(checked)] = _Search(checked)
        return self._searches[id(checked)]

    def _run(self, wanted: Mapping[_Search, set[int]]) -> None:
        """A search of a whole sheet makes the cache forget the steps that are gone."""
        missing = {search: sorted(steps.difference(search.found)) for search, steps in wanted.items()}
        if not (missing := {search: steps for search, steps in missing.items() if steps}):
            return
        store, total = open_cache(self._options), sum(map(len, missing.values()))
        earlier = {search: store.workings(*search.name) if store else None for search in missing}
        kept: dict[_Search, dict[str, object]] = {
            search: json.loads(earlier[search] or "{}") if search.proved.difference(steps) else {}
            for search, steps in missing.items()
        }
        with nullcontext(self._pool) if self._pool else Pool(self._options.jobs) as workers:
            share = max(_FEWEST_STEPS, total // (2 * workers.size - 1))
            jobs = [
                (job, search)
                for search in missing
                for job in self._jobs(search, missing[search], share, earlier[search])
            ]
            owners = {id(job): search for job, search in jobs}
            longest_first = sorted((job for job, _ in jobs), key=lambda job: -len(job.explain))
            for job, done in filter(None, workers.results(longest_first)):
                failed = dict.fromkeys(job.explain, Stopped(done.record["error"] or "", 0.0))
                owners[id(job)].found |= pickle.loads(done.sheets) if done.sheets else failed
                kept[owners[id(job)]] |= json.loads(done.remembered)
        if store:
            for search, remembered in kept.items():
                store.store_workings(*search.name, json.dumps(remembered))

    def _jobs(self, search: _Search, steps: Sequence[int], share: int, earlier: str | None) -> list[Job]:
        """The steps are dealt out in turn, since those at the end of a sheet take longest."""
        job = Job(search.name[0], self._options, os.getcwd(), remembered=earlier, sheets=pickle.dumps(search.checked))
        count = max(1, len(steps) // share)
        return [job._replace(explain=tuple(steps[first::count])) for first in range(count)]
