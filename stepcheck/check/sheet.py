"""A sheet's steps in order: what each may take from the steps before it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from ..model import CheckedSheet, Outcome, Reading, Role, Sheet, Step, Unchecked, Verdict
from ..terms import Context, Term, conjunction
from .readings import judge as judge_readings
from .readings import settle

Judge = Callable[[Step, Callable[[Reading], tuple[Term, ...]]], Outcome]

_DECIDED = (Verdict.PROVED, Verdict.REFUTED)
_HOLDS = (Verdict.PROVED, Verdict.CONDITIONAL)


def check_steps(sheet: Sheet) -> CheckedSheet:
    """Check a sheet in this process, with no limit on time or memory."""
    outcomes: list[Outcome] = []
    for _ in sheet.steps:
        outcomes.append(check_next(sheet.steps, outcomes))
    return concluded(sheet, outcomes)


def concluded(sheet: Sheet, outcomes: Sequence[Outcome]) -> CheckedSheet:
    """The sheet's verdicts, once each step has an outcome of its own and they can be weighed together."""
    carrying: list[Outcome] = []
    for step, outcome in zip(sheet.steps, settle(sheet.steps, outcomes), strict=True):
        carrying.append(replace(outcome, carried=_distinct(_carried(step, carrying), outcome.conditions)))
    return _without_undecided(sheet, carrying)


def _without_undecided(sheet: Sheet, outcomes: Sequence[Outcome]) -> CheckedSheet:
    """Inline relations are the last steps, and no other rests on one, so that dropping some moves no position."""
    kept, unchecked = [], list(sheet.unchecked)
    for step, outcome in zip(sheet.steps, outcomes, strict=True):
        if step.inline_after is None or outcome.verdict in _DECIDED:
            kept.append((step, outcome))
        else:
            unchecked.append(Unchecked(step.place, step.text, "it stands in a sentence, and was not decided"))
    sheet = replace(sheet, steps=tuple(step for step, _ in kept), unchecked=tuple(unchecked))
    return CheckedSheet(sheet, tuple(outcome for _, outcome in kept))


def check_next(steps: Sequence[Step], outcomes: Sequence[Outcome], judge: Judge = judge_readings) -> Outcome:
    """The outcome of the first step that has none yet."""
    started = perf_counter()
    step = steps[len(outcomes)]
    carried = _carried(step, outcomes)
    if step.role is Role.CLAIM:
        claim = _Claim(steps, outcomes, judge)
        outcome = claim.outcome(carried)
        if step.expected_condition is not None and outcome.verdict is Verdict.CONDITIONAL:
            outcome = replace(outcome, unexpected=claim.objection(step.expected_condition, outcome))
    else:
        outcome = Outcome(Verdict.UNREAD if step.role is Role.UNREAD else Verdict.ASSUMED, step.reason)
    return replace(outcome, carried=_distinct(carried, outcome.conditions), seconds=perf_counter() - started)


def _carried(step: Step, outcomes: Sequence[Outcome]) -> tuple[Term, ...]:
    return () if step.previous is None else outcomes[step.previous].carried


class _Result(NamedTuple):
    """An earlier step as a hypothesis, and the conditions on which it may be used."""

    statement: Term
    conditions: tuple[Term, ...]


class _Claim:
    """The next step to check, with the earlier results that its readings use."""

    def __init__(self, steps: Sequence[Step], outcomes: Sequence[Outcome], judge: Judge) -> None:
        self.steps, self.outcomes, self.judge = steps, outcomes, judge
        self.step = steps[len(outcomes)]

    def outcome(self, carried: tuple[Term, ...]) -> Outcome:
        outcome = self._under(())
        if outcome.verdict in _HOLDS or outcome.contradictory:
            return outcome
        if carried and (retried := self._under(carried)).verdict in _HOLDS:
            return replace(retried, counterexample=retried.counterexample or outcome.counterexample)
        failed = [position for reading in self.step.readings for position in reading.uses if self._failed(position)]
        if failed:
            verdict = self.outcomes[failed[0]].verdict
            return Outcome(Verdict.OPEN, f"it needs {_name(self.steps[failed[0]])}, which is {verdict}")
        return outcome

    def objection(self, condition: Term, outcome: Outcome) -> str | None:
        """Why a finding's condition is not the one that the step needs, if it is not."""
        if self.judge(self.step, lambda reading: (*self._hypotheses(reading), condition)).verdict is not Verdict.PROVED:
            return "the line is not proved under the finding's condition"
        needed = Reading(condition, self.step.readings[outcome.reading].context)
        implied = self.judge(Step(self.step.place, (needed,)), lambda _: (conjunction(*outcome.conditions),))
        return "the finding's condition is stronger than the line needs" if implied.counterexample else None

    def _under(self, conditions: tuple[Term, ...]) -> Outcome:
        """Judge the step under conditions. A proof is conditional on them, and on those of the results it uses."""
        outcome = self.judge(self.step, lambda reading: (*self._hypotheses(reading), *conditions))
        if outcome.verdict not in _HOLDS:
            return outcome
        results = self._results(self.step.readings[outcome.reading])
        inherited = _distinct(*(result.conditions for result in results), conditions)
        if not inherited:
            return outcome
        if not conditions and (alone := self.judge(self.step, self._unconditional)).verdict is Verdict.PROVED:
            return alone
        return replace(outcome, verdict=Verdict.CONDITIONAL, conditions=_distinct(inherited, outcome.conditions))

    def _hypotheses(self, reading: Reading) -> tuple[Term, ...]:
        return _distinct(*((result.statement, *result.conditions) for result in self._results(reading)))

    def _unconditional(self, reading: Reading) -> tuple[Term, ...]:
        return tuple(result.statement for result in self._results(reading) if not result.conditions)

    def _results(self, reading: Reading) -> list[_Result]:
        usable = (position for position in reading.uses if self.steps[position].readings and not self._failed(position))
        return [_result(self.steps[position], self.outcomes[position], reading.context) for position in usable]

    def _failed(self, position: int) -> bool:
        return self.outcomes[position].verdict not in (*_HOLDS, Verdict.ASSUMED)


def _result(step: Step, outcome: Outcome, context: Context) -> _Result:
    """What a step says in a later context, where a name may mean something else and an assumption may be gone."""
    reading = step.readings[outcome.reading]
    own = reading.context
    if all(context.defined.get(head) == definition for head, definition in own.defined.items()):
        statement, needs = reading.claim, (*own.facts, *outcome.conditions)
    else:
        statement, needs = own.unfold(reading.claim), tuple(map(own.unfold, (*own.facts, *outcome.conditions)))
    known = {*context.facts, statement}
    return _Result(statement, tuple(need for need in needs if need not in known))


def _name(step: Step) -> str:
    place = step.place
    where = f"line {place.line}" if place.cell is None else f"cell {place.cell}, line {place.line}"
    return f"{step.label} ({where})" if step.label else where


def _distinct(*groups: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(term for group in groups for term in group))
