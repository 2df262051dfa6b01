"""A sheet's steps in order: what each may take from the steps before it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, NamedTuple

from ..model import CheckedSheet, Outcome, Remember, Role, Sheet, Step, Unchecked, Verdict
from ..terms import Context, Term
from .lemmas import settle
from .readings import HOLDS, decided

_DECIDED = (Verdict.PROVED, Verdict.REFUTED)


def check_steps(sheet: Sheet) -> CheckedSheet:
    """Check a sheet in this process, with no limit on time or memory."""
    outcomes: list[Outcome] = []
    for _ in sheet.steps:
        outcomes.append(check_next(sheet.steps, outcomes))
    return concluded(sheet, outcomes)


def concluded(sheet: Sheet, outcomes: Sequence[Outcome]) -> CheckedSheet:
    """The sheet's verdicts, once each step has an outcome of its own and they can be weighed together."""
    steps, carrying = list(sheet.steps), list[Outcome]()
    for position, (step, outcome) in enumerate(zip(steps, settle(steps, outcomes), strict=True)):
        if step.judge:
            readings = (*step.readings, outcome.found) if outcome.found else step.readings
            steps[position] = replace(step, judge=None, readings=readings)
            outcome = replace(outcome, reading=len(readings) - 1 if outcome.found else 0, found=None)
        carrying.append(replace(outcome, carried=_distinct(_carried(step, carrying), outcome.conditions)))
    return _without_undecided(replace(sheet, steps=tuple(steps)), carrying)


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


def check_next(steps: Sequence[Step], outcomes: Sequence[Outcome], earlier: Remember | None = None) -> Outcome:
    """The outcome of the first step that has none yet. `earlier` may know the results of another run."""
    started = perf_counter()
    step, known = steps[len(outcomes)], dict[Hashable, Any]()
    carried = _carried(step, outcomes)

    def remember(key: tuple[Hashable, ...], work: Callable[[], Any]) -> Any:
        if key not in known:
            known[key] = earlier(key, work) if earlier else work()
        return known[key]

    if step.judge:
        outcome = step.judge(outcomes, remember)
    elif step.role is Role.CLAIM and not step.readings:
        outcome = Outcome(Verdict.OPEN, step.doubt or "there is no formula to check")
    elif step.role is Role.CLAIM:
        claim = _Claim(steps, outcomes, remember)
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
    """The next step of a script, with the earlier results that it uses."""

    def __init__(self, steps: Sequence[Step], outcomes: Sequence[Outcome], remember: Remember) -> None:
        self.steps, self.outcomes, self.remember = steps, outcomes, remember
        self.step = steps[len(outcomes)]
        self.reading = self.step.readings[0]

    def _given(self, *hypotheses: Term) -> Outcome:
        claim, context, doubt = self.reading.claim, self.reading.context.given(*hypotheses), self.step.doubt
        hints = not doubt and self.step.expected is not Verdict.REFUTED
        outcome = decided(claim, context, self.remember, hints, thorough=not doubt)
        return Outcome(Verdict.OPEN, doubt) if doubt and outcome.verdict is Verdict.REFUTED else outcome

    def outcome(self, carried: tuple[Term, ...]) -> Outcome:
        outcome = self._under(())
        if outcome.verdict in HOLDS or outcome.contradictory:
            return outcome
        if carried and (retried := self._under(carried)).verdict in HOLDS:
            return replace(retried, counterexample=retried.counterexample or outcome.counterexample)
        failed = [position for position in self.reading.uses if self._failed(position)]
        if failed:
            verdict = self.outcomes[failed[0]].verdict
            return Outcome(Verdict.OPEN, f"it needs {_name(self.steps[failed[0]])}, which is {verdict}")
        return outcome

    def objection(self, condition: Term, outcome: Outcome) -> str | None:
        """Why a finding's condition is not the one that the step needs, if it is not."""
        if self._given(*self._hypotheses(), condition).verdict is not Verdict.PROVED:
            return "the line is not proved under the finding's condition"
        implied = decided(condition, self.reading.context.given(*outcome.conditions), self.remember, thorough=True)
        return "the finding's condition is stronger than the line needs" if implied.counterexample else None

    def _under(self, conditions: tuple[Term, ...]) -> Outcome:
        """Judge the step under conditions. A proof is conditional on them, and on those of the results it uses."""
        outcome = self._given(*self._hypotheses(), *conditions)
        if outcome.verdict not in HOLDS:
            return outcome
        results = self._results()
        inherited = _distinct(*(result.conditions for result in results), conditions)
        if not inherited:
            return outcome
        unconditional = (result.statement for result in results if not result.conditions)
        if not conditions and (alone := self._given(*unconditional)).verdict is Verdict.PROVED:
            return alone
        return replace(outcome, verdict=Verdict.CONDITIONAL, conditions=_distinct(inherited, outcome.conditions))

    def _hypotheses(self) -> tuple[Term, ...]:
        return _distinct(*((result.statement, *result.conditions) for result in self._results()))

    def _results(self) -> list[_Result]:
        usable = (at for at in self.reading.uses if self.steps[at].readings and not self._failed(at))
        return [_result(self.steps[at], self.outcomes[at], self.reading.context) for at in usable]

    def _failed(self, position: int) -> bool:
        return self.outcomes[position].verdict not in (*HOLDS, Verdict.ASSUMED)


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
