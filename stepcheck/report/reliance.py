"""What each verdict rests on that no step checks."""

from __future__ import annotations

from typing import NamedTuple

from ..model import CheckedSheet, Lemma, Reading, Role, Verdict
from ..terms import Term


class Reliance(NamedTuple):
    facts: dict[Term, None]
    values: dict[Term, Term]
    """The value of each defined name."""


def reliances_of(checked: CheckedSheet) -> list[Reliance]:
    """For each step, its own context, and the premises and definitions behind the lines that it borrows from."""
    page = _Page(checked)
    reliances = []
    for position in range(len(checked.sheet.steps)):
        facts, values = page.borrowed_by(position)
        in_force = {fact: None for reading in page.readings(position) for fact in reading.context.facts}
        contexts = (reading.context for reading in page.relied_on(position))
        defined = {known.name: known.value for context in contexts for known in context.definitions}
        reliances.append(Reliance(in_force | facts, defined | values))
    return reliances


class _Page:
    def __init__(self, checked: CheckedSheet) -> None:
        self.steps, self.outcomes = checked.sheet.steps, checked.outcomes
        self.lent: dict[int | None, Reliance] = {}
        """What comes with each step so far, and with its chain up to there."""

    def readings(self, position: int) -> list[Reading]:
        """Those of a claim as it is written. A fact in any of them narrows it, even if the proof does without."""
        step = self.steps[position]
        return list(step.readings) if step.role is Role.CLAIM else []

    def relied_on(self, position: int) -> list[Reading]:
        """The reading that holds, or else all that might."""
        step, outcome = self.steps[position], self.outcomes[position]
        if step.readings and outcome.verdict in (Verdict.PROVED, Verdict.CONDITIONAL):
            return [step.readings[outcome.reading]]
        return self.readings(position)

    def borrowed_by(self, position: int) -> Reliance:
        """Steps must be asked for in order."""
        step, borrowed = self.steps[position], Reliance({}, {})
        for reading in self.relied_on(position):
            used = (Lemma(stated.claim, at) for at in reading.uses for stated in self.steps[at].readings[:1])
            for lemma in (*reading.lemmas, *used):
                _merge(borrowed, self._behind(lemma))
        self.lent[position] = lent = Reliance(dict(borrowed.facts), dict(borrowed.values))
        if step.role is not Role.CLAIM and step.readings:
            _merge(lent, _taken(step.readings[0].claim, step.role is Role.DEFINITION))
        if step.previous in self.lent:
            _merge(lent, self.lent[step.previous])
        return borrowed

    def _behind(self, lemma: Lemma) -> Reliance:
        if lemma.step is None:
            return _taken(lemma.statement, lemma.role is Role.DEFINITION)
        if (role := self.steps[lemma.step].role) is not Role.CLAIM:
            return _taken(lemma.statement, role is Role.DEFINITION)
        return self.lent.get(lemma.step) or Reliance({}, {})


def _taken(statement: Term, is_definition: bool) -> Reliance:
    if is_definition and statement.op == "rel":
        return Reliance({}, {statement.args[0]: statement.args[1]})
    return Reliance({statement: None}, {})


def _merge(into: Reliance, other: Reliance) -> None:
    into.facts.update(other.facts)
    for name, value in other.values.items():
        into.values.setdefault(name, value)
