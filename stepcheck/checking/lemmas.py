"""Each verdict on a page, held against those of the lines that it rests on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..model import Lemma, Outcome, Role, Step, Verdict
from .readings import HOLDS, conditional


def is_alarm(outcome: Outcome) -> bool:
    return outcome.verdict is Verdict.REFUTED or outcome.suspect is not None


def settle(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> list[Outcome]:
    """A verdict is void if it rests on a line with an alarm, and a proof is conditional on one that is open."""
    page = _Page(steps, outcomes)
    for position in sorted(range(len(steps)), key=page.turn):
        page.settle(position)
    return page.outcomes


class _Page:
    def __init__(self, steps: Sequence[Step], outcomes: Sequence[Outcome]) -> None:
        self.steps, self.outcomes = steps, list(outcomes)
        #: For a step whose chain has failed so far, the position of its worst failure.
        self.failed: dict[int | None, int] = {}

    def lemmas(self, position: int) -> tuple[Lemma, ...]:
        outcome = self.outcomes[position]
        return outcome.found.lemmas if outcome.found and (outcome.verdict in HOLDS or is_alarm(outcome)) else ()

    def turn(self, position: int) -> tuple[int, bool]:
        """A theorem waits for the proof that follows it."""
        last = max((lemma.step for lemma in self.lemmas(position) if lemma.step), default=position)
        return max(position, last), last > position

    def settle(self, position: int) -> None:
        step, outcome = self.steps[position], self.outcomes[position]
        places = {lemma.place for lemma in self.lemmas(position) if lemma.place}
        rests_on = tuple(sorted(places, key=lambda place: (place.path, place.cell or 0, place.line, place.column)))
        outcome = replace(self._weighed(position), rests_on=rests_on, found=outcome.found)
        if step.suspect and outcome.verdict not in (*HOLDS, Verdict.REFUTED) and not outcome.suspect:
            verdict = Verdict.OPEN if outcome.verdict is Verdict.ASSUMED else outcome.verdict
            outcome = replace(outcome, verdict=verdict, suspect=step.suspect)
        self.outcomes[position] = outcome
        earlier = self.failed.get(step.previous) if step.role is Role.CLAIM else None
        if earlier is not None and (is_alarm(self.outcomes[earlier]) or not is_alarm(outcome)):
            self.failed[position] = earlier
        elif outcome.verdict not in (*HOLDS, Verdict.ASSUMED):
            self.failed[position] = position

    def _weighed(self, position: int) -> Outcome:
        step, outcome = self.steps[position], self.outcomes[position]
        for lemma in self.lemmas(position):
            failed = self.failed.get(lemma.step)
            wrong = failed is not None and is_alarm(self.outcomes[failed])
            if wrong and lemma.step == step.previous:
                continue  # like any row of a chain, it answers only for its own step
            restated = lemma.statement is step.written or (lemma.step or 0) > position
            if failed is not None and (wrong or (restated and outcome.verdict in HOLDS)):
                state = "a suspect" if self.outcomes[failed].suspect else self.outcomes[failed].verdict
                reason = f"it rests on line {self.steps[failed].place.line}, which is {state}"
                return Outcome(Verdict.OPEN, reason, seconds=outcome.seconds)
            if outcome.verdict not in HOLDS:
                continue
            if lemma.step is None:
                outcome = conditional(outcome, lemma.statement) if lemma.role is Role.CLAIM else outcome
            elif failed is not None or (lemma.step > position and self.steps[lemma.step].role is Role.PREMISE):
                outcome = conditional(outcome, lemma.statement)
            else:
                outcome = conditional(outcome, *self.outcomes[lemma.step].carried)
        return outcome
