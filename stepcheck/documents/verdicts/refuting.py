"""Steps that a counterexample alone refutes: those under `claim`, and those that are closed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...checking.case import Case
from ...checking.hints import hint
from ...checking.readings import HOLDS, over_conventions, verdict_on, with_guesses
from ...latex import OWN_FAILURES, Notation
from ...model import Outcome, Reading, Remember, Verdict
from ...terms import Term, rel
from ..steps.written import WrittenStep
from .source import source_edit

_BADLY_ROUNDED = "it is off by more than half a unit of its last digit, which rounded inputs or a cut may explain"


def judge_claim(
    row: WrittenStep, readings: Sequence[tuple[Term | None, Reading]], notation: Notation, remember: Remember
) -> Outcome:
    """The verdict under `claim`, from a reading for each convention."""
    doubt = row.doubt or row.worded
    outcomes = [replace(verdict_on(reading, remember, thorough=not doubt), found=reading) for _, reading in readings]
    proofs = [
        (one, outcome if outcome.verdict in HOLDS else None)
        for (one, _), outcome in zip(readings, outcomes, strict=True)
    ]
    if proof := over_conventions(proofs):
        return proof
    if plausible := next((outcome for outcome in outcomes if outcome.contradictory or outcome.agreed), None):
        return plausible
    if doubt:
        return Outcome(Verdict.OPEN, doubt)
    if undecided := [outcome for outcome in outcomes if outcome.verdict is not Verdict.REFUTED]:
        return undecided[0]
    if row.slack:
        return within_rounding(outcomes[0], [reading for _, reading in readings], row, notation, remember)
    return explained(outcomes[0], row, notation, remember)


def explained(outcome: Outcome, row: WrittenStep, notation: Notation, remember: Remember) -> Outcome:
    """A refutation with its likely slip, if one can be proved. A failure to explain never hides the verdict."""
    assert outcome.found
    claim, context = outcome.found.claim, with_guesses(outcome.found)

    def seek() -> tuple[str, str, Term] | None:
        try:
            return (found := hint(Case(claim, context))) and (found.kind, found.text, found.claim)
        except OWN_FAILURES:
            return None

    if (row.slack and claim.op == "rel" and claim.relation != "=") or not (
        found := remember(("hint", claim, context), seek)
    ):
        return outcome
    kind, text, mended = found
    changed = [at for at in (1, 0) if mended.args[at : at + 1] != claim.args[at : at + 1]]
    one_side = len(changed) == 1 and kind != "relation" and claim.op == mended.op == "rel"
    span = row.spans[changed[0]] if one_side else None
    repair = span and source_edit(span, claim.args[changed[0]], mended.args[changed[0]], notation)
    return replace(outcome, hint=text, slip=kind, repair=repair)


def within_rounding(
    alarm: Outcome, readings: Sequence[Reading], row: WrittenStep, notation: Notation, remember: Remember
) -> Outcome:
    """A rounded number is refuted only if it is further off than its slack, and then by the values of its sides."""
    assert row.slack
    rounding = [reading for reading in readings if reading.claim.op == "rel" and reading.claim.relation == "<="]
    for reading in rounding:
        loose = replace(reading, claim=rel("<=", reading.claim.args[0], row.slack))
        if verdict_on(loose, remember, thorough=True).verdict is not Verdict.REFUTED:
            return Outcome(Verdict.OPEN, _BADLY_ROUNDED)
    for reading in rounding[:1]:
        left, right = reading.claim.args[0].args[0].args
        exact = replace(reading, claim=rel("=", left, right.args[0]))
        if (outcome := verdict_on(exact, remember, thorough=True)).verdict is Verdict.REFUTED:
            return explained(replace(outcome, found=exact), row, notation, remember)
    return alarm
