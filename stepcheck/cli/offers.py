"""Directives for the conditional steps that `verify` shows in full. Trying them takes time, so no others are sought."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..report.messages import Offers, is_shown_in_full, place_of
from ..report.records import span_of
from ..run import CheckedFile
from ..run.checking import open_cache
from ..run.jobs import Done, Job
from ..run.pool import Pool

if TYPE_CHECKING:
    from ..advice import Search


def offers_for(files: Sequence[CheckedFile], verbose: bool, pool: Pool) -> Offers:
    """They are kept with the file's record in the cache."""
    wanting = [(file.job, places) for file in files if (places := _places(file, verbose))]
    cache = open_cache(wanting[0][0].options) if wanting else None
    extent = "all" if verbose else "claimed"
    offers: dict[str, list[str]] = {}
    searches, entries = [], []
    for job, places in wanting:
        entry = cache.look_up(job.path) if cache else None
        if entry and entry.record and extent in entry.record["offers"]:
            offers |= entry.record["offers"][extent]
        else:
            searches.append(_search(job, places))
            entries.append(entry)
    if not searches:
        return offers
    from ..advice import advise

    for entry, advice in zip(entries, advise(searches, pool), strict=True):
        own: dict[str, list[str]] = {}
        for comment, steps in advice.offers:
            for place in steps:
                own.setdefault(place_of(span_of(place)), []).append(comment.text)
        offers |= own
        if cache and entry and entry.record:
            entry.record["offers"][extent] = own
            cache.store(entry, Done(entry.record, remembered=entry.remembered, repeatable=True))
    return offers


def _places(file: CheckedFile, verbose: bool) -> set[str]:
    conditional = (step for step in file.record["steps"] if step["verdict"] == "conditional")
    return (
        set() if file.record["error"] else {place_of(step) for step in conditional if verbose or is_shown_in_full(step)}
    )


def _search(job: Job, places: set[str]) -> Search:
    from ..advice import searching

    return searching(job, lambda place: place_of(span_of(place)) in places)
