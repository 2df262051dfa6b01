"""The first ground for an alarm: one small edit makes the step provable, which seldom happens by chance."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...checking.edits import Edit
from ...checking.formal import formal_screen
from ...checking.readings import sampled, with_guesses
from ...checking.slips import OF_SYMBOLS, slips
from ...terms import ZERO, rel
from ...terms.shapes import Shapes
from .evidence import is_meant_to_hold, is_telling
from .trials import Trial

_LARGEST_CLAIM = 400
#: How many edits may pass the screen, and how many of those go to the prover.
_MOST_SCREENED, _MOST_PROVED = 16, 4
#: One edit accounts for at most so many symbols: the one that was written, and the one that was meant.
_MOST_UNEXPLAINED = 2


def repair_of(trial: Trial, side: int) -> Edit | None:
    """A proved edit of one side that no fact missing from the page would imitate."""
    reading, choice = trial.reading, trial.choice
    if len(trial.unexplained) > _MOST_UNEXPLAINED or choice.written.size > _LARGEST_CLAIM:
        return None
    if not is_meant_to_hold(trial) or trial.is_vacuous:
        return None
    key = choice.written, side, reading.claim, with_guesses(reading), trial.search.chooser.row.chained
    screened = trial.search.remember(
        ("repairs", *key, *(one.term for one in choice.hypotheses)),
        lambda: tuple(map(tuple, islice(_screened(trial, side), _MOST_SCREENED))),
    )
    edits = (edit for edit in map(Edit._make, screened) if is_telling(trial, edit))
    return next((edit for edit in islice(edits, _MOST_PROVED) if _mends(trial, edit)), None)


def _screened(trial: Trial, side: int) -> Iterator[Edit]:
    """The edits that hold where the step fails. If a row of a chain cannot be sampled, its form is."""
    setting = trial.setting
    case = sampled(trial.reading) if trial.agrees is False and not setting.doubt else None
    by_form = not (case or trial.agrees) and setting.unfolded.relation == "=" and trial.search.chooser.row.chained
    screen = case.screen if case else formal_screen(trial.formal(setting.unfolded)) if by_form else None
    if screen is None:
        return
    matrices = Shapes(case.facts).declared if case else ()
    for edit in slips(trial.choice.written, side, matrices, OF_SYMBOLS if trial.unexplained else None):
        if screen.is_spent:
            return
        claim = setting.prepared(edit.claim)
        if screen.passes(trial.formal(claim) if by_form else claim):
            yield edit


def _mends(trial: Trial, edit: Edit) -> bool:
    """The edited step is proved, needs its premises, and has not just become 0 = 0, as many edits would make it."""
    mended, claim = trial.edited(edit.claim), edit.claim
    if mended.agrees is False and not trial.setting.doubt:
        return False
    if trial.choice.premises and Trial(trial.search, replace(mended.choice, premises=(), solves=False)).agrees:
        return False
    may_vanish = claim.op == "rel" and ZERO not in claim.args and claim.has(("limit", "diff", "integral"))
    if may_vanish and mended.edited(rel("=", claim.args[1], ZERO)).agrees:
        return False
    return mended.holds_formally or (trial.agrees is False and mended.holds)
