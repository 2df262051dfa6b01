"""All the directives for some documents, which may share files."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..model import Place, Role
from ..report.records import FileRecord
from ..run import CheckedFile
from ..run.checking import sheets_of
from ..run.jobs import Job
from ..run.pool import Pool
from .comments import Comment, as_placed
from .search import Advice, advise, searching
from .trials import Trial, harmed, trial_of

#: A pass over annotated text seldom finds more, since a search already goes on until nothing is lacking.
_MOST_PASSES = 10


@dataclass
class Annotation:
    """Files are named by their real paths."""

    records: list[FileRecord]
    """Of each document, as it is with the directives."""
    before: dict[str, str | bytes] = field(default_factory=dict)
    after: dict[str, str | bytes] = field(default_factory=dict)
    comments: dict[str, list[Comment]] = field(default_factory=dict)
    """Those that were added, in order, each with the line on which it now stands."""
    refusals: dict[str, str] = field(default_factory=dict)


def annotation_of(files: Sequence[CheckedFile], pool: Pool, is_ours: Callable[[Place], bool]) -> Annotation:
    """It goes on until a search of the annotated text finds nothing, which is what a second run would do."""
    jobs, found = [file.job for file in files], Annotation([file.record for file in files])
    waiting = list(range(len(files)))
    for _ in range(_MOST_PASSES):
        waiting = [number for number in waiting if _may_gain(found.records[number])]
        searches = [searching(jobs[number]._replace(unsaved=dict(found.after)), is_ours) for number in waiting]
        changed: set[str] = set()
        for number, advice in zip(waiting, advise(searches, pool), strict=True):
            jobs[number] = jobs[number]._replace(remembered=advice.remembered or jobs[number].remembered)
            if advice.refusal:
                found.refusals[jobs[number].path] = advice.refusal
            if not advice.after or changed & _files_of(found.records[number]):
                continue
            others = [
                job for at, job in enumerate(jobs) if at != number and _files_of(found.records[at]) & {*advice.after}
            ]
            if not any(_is_harmed(job._replace(unsaved=found.after), advice, pool) for job in others):
                _accept(found, advice)
                changed |= advice.after.keys()
        waiting = [number for number, record in enumerate(found.records) if changed & _files_of(record)]
        again = {number: jobs[number]._replace(unsaved=found.after) for number in waiting}
        done = {job.path: done for job, done in filter(None, pool.results(list(again.values())))}
        for number, job in again.items():
            found.records[number] = done[job.path].record
    return found


def _may_gain(record: FileRecord) -> bool:
    return not record["error"] and any(step["verdict"] in ("conditional", "open") for step in record["steps"])


def _files_of(record: FileRecord) -> set[str]:
    return set(map(os.path.realpath, {record["path"], *(step["path"] for step in record["steps"])}))


def _accept(found: Annotation, advice: Advice) -> None:
    for path, content in advice.after.items():
        found.before.setdefault(path, advice.before[path])
        found.after[path] = content
        new = [offer.comment for offer in advice.offers if os.path.realpath(offer.comment.path) == path]
        shifted = [
            old._replace(line=old.line + sum(one.cell == old.cell and one.line <= old.line for one in new))
            for old in found.comments.get(path, ())
        ]
        found.comments[path] = sorted((*shifted, *as_placed(new)), key=lambda one: (one.cell or 0, one.line))


def _is_harmed(job: Job, advice: Advice, pool: Pool) -> bool:
    """Whether another document that takes in the same file fares worse. Its steps keep their order."""
    trials: list[Trial] = []
    for unsaved in (job.unsaved, {**job.unsaved, **advice.after}):
        [(_, done)] = filter(None, pool.results([job._replace(unsaved=unsaved, keep_sheets=True)]))
        if done.record["error"]:
            return bool(trials)
        sheets = sheets_of(done)
        trials.append(trial_of(sheets, [0] * sum(len(checked.outcomes) for checked in sheets)))
    before, after = trials
    return any(harmed(before, after, [key for key, judged in after.items() if judged.step.role is Role.CITED]))
