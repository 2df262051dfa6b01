"""A book's chapters as jobs of their own, so that several workers share it and an edit costs one chapter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..report.records import joined
from .jobs import Done, Job, together
from .pool import Pool

if TYPE_CHECKING:
    from .cache import Cache


def results_by_chapters(jobs: Sequence[Job], workers: Pool, cache: Cache | None) -> Iterator[tuple[Job, Done] | None]:
    """What `Pool.results` gives. A caller who keeps the sheets needs each document in one piece."""
    books = []
    for result in workers.results([job._replace(in_chapters=not job.keep_sheets) for job in jobs]):
        result = result and (result[0]._replace(in_chapters=False), result[1])
        if result and result[1].chapters:
            books.append(result)
        else:
            yield result
    for job, contents in books:
        yield from _book(job, contents, workers, cache)


def _book(job: Job, contents: Done, workers: Pool, cache: Cache | None) -> Iterator[tuple[Job, Done] | None]:
    results: dict[str | None, Done] = {}
    entries, jobs = {}, []
    for chapter in sorted(contents.chapters, key=lambda chapter: -chapter.size):
        entry = cache.look_up(job.path, chapter) if cache else None
        if entry and entry.record:
            results[chapter.digest] = Done(entry.record, remembered=entry.remembered, repeatable=True)
        else:
            entries[chapter.digest] = entry
            jobs.append(job._replace(chapter=chapter.digest, remembered=entry.remembered if entry else None))
    for result in workers.results(jobs):
        if result and (digest := result[0].chapter):
            results[digest] = result[1]
            if cache and (entry := entries[digest]):
                cache.store(entry, result[1])
        yield None
    parts = [contents, *(results[chapter.digest] for chapter in contents.chapters)]
    whole = Done(
        joined([part.record for part in parts]),
        remembered=together([part.remembered for part in parts]),
        repeatable=all(part.repeatable for part in parts),
        given_up={step: reason for part in parts for step, reason in part.given_up.items()},
    )
    yield job, whole
