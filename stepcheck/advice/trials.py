"""The verdicts on a draft, and how they compare with those on another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model import CheckedSheet, Outcome, Place, Step, Verdict
from .conditions import Conditions

#: A step's path, cell, line and column before any directive was added, and how many earlier steps share them.
Key = tuple[str, int | None, int, int, int]

_RANKS = {Verdict.PROVED: 0, Verdict.ASSUMED: 1, Verdict.CONDITIONAL: 2, Verdict.OPEN: 3, Verdict.UNREAD: 4}


class Judged(NamedTuple):
    step: Step
    outcome: Outcome
    place: Place
    """Where it stood before any directive was added."""
    position: int
    conditions: Conditions

    @property
    def alarm(self) -> tuple[bool, bool]:
        return self.outcome.verdict is Verdict.REFUTED, self.outcome.suspect is not None

    @property
    def rank(self) -> int:
        return _RANKS.get(self.outcome.verdict, len(_RANKS))


Trial = dict[Key, Judged]


def trial_of(sheets: Sequence[CheckedSheet], lines: Sequence[int]) -> Trial:
    """`lines` has the line on which each step stood."""
    trial: Trial = {}
    seen: Counter[object] = Counter()
    for checked in sheets:
        conditions = Conditions(checked)
        for position, (step, outcome) in enumerate(zip(checked.sheet.steps, checked.outcomes, strict=True)):
            place = replace(step.place, line=lines[len(trial)])
            seen[where := (place.path, place.cell, place.line, place.column)] += 1
            trial[*where, seen[where]] = Judged(step, outcome, place, position, conditions)
    return trial


def harmed(before: Trial, after: Trial, given: Sequence[Key] = ()) -> Iterator[Key]:
    """The steps that fare worse. It is harm too to hide a mistake, or to stop checking what is not `given`."""
    for key in before.keys() | after.keys():
        old, new = before.get(key), after.get(key)
        if old and new:
            is_unchecked = new.outcome.verdict is Verdict.ASSUMED and new.rank < old.rank and key not in given
            if old.alarm != new.alarm or new.rank > old.rank or is_unchecked:
                yield key
        elif old or (new and (new.rank or any(new.alarm))):
            yield key


def improved(before: Trial, after: Trial) -> set[Key]:
    return {key for key in before.keys() & after.keys() if after[key].rank < before[key].rank}


def undecided(trial: Trial) -> set[tuple[str, int]]:
    """The steps that are open and nothing more, by their line's text and their column, if that names no other."""
    found: dict[bool, set[tuple[str, int]]] = {True: set(), False: set()}
    for judged in trial.values():
        outcome, place = judged.outcome, judged.place
        is_bare = outcome.verdict is Verdict.OPEN and not (outcome.suspect or outcome.rests_on or outcome.carried)
        found[is_bare and bool(place.excerpt)].add((place.excerpt, place.column))
    return found[True] - found[False]
