"""Steps that a counterexample alone refutes: those under `claim`, and those that are closed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...checking.case import Case
from ...checking.hints import hint
from ...checking.readings import HOLDS, over_conventions, verdict_on, with_guesses
from ...elaborate.approximations import needs_meaning
from ...latex import OWN_FAILURES, Notation
from ...model import Outcome, Reading, Remember, Verdict
from ...terms import Term
from ..steps.written import WrittenStep
from .source import number_edit, source_edit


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
    if row.rounded:
        rounded = replace(readings[-1][1], claim=row.rounded)
        if (outcome := verdict_on(rounded, remember)).verdict is Verdict.REFUTED:
            return explained(replace(outcome, found=rounded), row, notation, remember)
        if outcome.verdict is Verdict.PROVED:
            return replace(outcomes[0], hint=r"it holds once it is rounded: write \approx")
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

    if needs_meaning(context.unfold(claim), context):
        return replace(
            outcome, repair=number_edit(row.spans[1], outcome.hint or "") if outcome.slip == "number" else None
        )
    if not (found := remember(("hint", claim, context), seek)):
        return outcome
    kind, text, mended = found
    changed = [at for at in (1, 0) if mended.args[at : at + 1] != claim.args[at : at + 1]]
    one_side = len(changed) == 1 and kind != "relation" and claim.op == mended.op == "rel"
    span = row.spans[changed[0]] if one_side else None
    repair = span and source_edit(span, claim.args[changed[0]], mended.args[changed[0]], notation)
    return replace(outcome, hint=text, slip=kind, repair=repair)
