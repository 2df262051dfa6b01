"""The first ground for an alarm: one small edit makes the step provable, which seldom happens by chance."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import replace
from itertools import islice, tee

from ...checking.edits import Edit
from ...checking.formal import formal_screen, has_conditionals, truncated
from ...checking.readings import sampled, with_guesses
from ...checking.slips import OF_SYMBOLS, slips
from ...refute import Screen
from ...terms import INFINITY, ZERO, Term, rel
from ...terms.shapes import Shapes
from ..pool.choices import one_sided
from ..quantities import MOMENTS
from .evidence import LEAST_SIZE, OF_THE_PEN, is_meant_to_hold, is_telling
from .trials import ESTIMATED, Trial

_LARGEST_CLAIM = 400
#: How many edits may pass the screen, and how many of those go to the prover.
_MOST_SCREENED, _MOST_PROVED = 16, 4
#: One edit accounts for at most so many symbols: the one that was written, and the one that was meant.
_MOST_UNEXPLAINED = 2


def repair_of(trial: Trial, side: int, kinds: tuple[str, ...] | None = None) -> Edit | None:
    """A proved edit of one side, of any kind or of these, that no fact missing from the page would imitate."""
    reading, choice = trial.reading, trial.choice
    unexplained = [] if has_conditionals(choice.written) else trial.unexplained  # each density has a name of its own
    if len(unexplained) > _MOST_UNEXPLAINED or choice.written.size > _LARGEST_CLAIM:
        return None
    if unexplained:
        kinds = tuple(kind for kind in OF_SYMBOLS if kinds is None or kind in kinds)
    if kinds == () or trial.is_far_fetched or not is_meant_to_hold(trial) or trial.is_vacuous:
        return None
    key = choice.written, side, kinds, reading.claim, with_guesses(reading), trial.search.chooser.row.chained
    screened = trial.search.remember(
        ("repairs", *key, *(one.term for one in choice.hypotheses)),
        lambda: tuple(map(tuple, islice(_screened(trial, side, kinds), _MOST_SCREENED))),
    )
    edits = (edit for edit in map(Edit._make, screened) if is_telling(trial, edit))
    return next((edit for edit in islice(edits, _MOST_PROVED) if _mends(trial, edit)), None)


def _screened(trial: Trial, side: int, kinds: Collection[str] | None) -> Iterator[Edit]:
    """The edits that hold where the step fails: by its form if that is cheaper or all there is, and then by value."""
    setting, choice = trial.setting, trial.choice
    first, again = tee(_accounting(trial, _edits(trial, side, kinds)))
    if next(copy(first), None) is None and not setting.doubt:
        return
    if setting.doubt:
        turned = islice(_edits(trial, side, ("transpose",)), _MOST_SCREENED)
        yield from (edit for edit in turned if not trial.edited(edit.claim).setting.doubt)
    by_value = trial.agrees is False and not setting.doubt
    linked = trial.search.chooser.row.chained or (choice.values and not trial.unsure)
    by_form = not trial.agrees and (not by_value or setting.unfolded.has((*ESTIMATED, *MOMENTS)))
    if linked and setting.unfolded.relation == "=" and (by_form or has_conditionals(setting.unfolded)):
        plainer = _finite if truncated(setting.unfolded) else trial.formal
        if screen := formal_screen(plainer(setting.unfolded)):
            yield from _passing(first, screen, lambda claim: plainer(setting.prepared(claim)))
    if by_value and (case := sampled(trial.reading)):
        yield from _passing(again, case.new_screen(), setting.prepared)


def _finite(claim: Term) -> Term:
    return truncated(claim) or claim


def _accounting(trial: Trial, edits: Iterator[Edit]) -> Iterator[Edit]:
    """Those that leave no unexplained symbol on one side only. This costs far less than a screen."""

    def lone(claim: Term) -> set[str]:
        return {symbol.name for symbol in one_sided(trial.choice.rewriting.of(trial.choice.posed(claim)))}

    unexplained = trial.unexplained and lone(trial.choice.written) & {symbol.name for symbol in trial.unexplained}
    free = OF_THE_PEN if has_conditionals(trial.choice.written) else ()
    return (edit for edit in edits if not unexplained or edit.kind in free or unexplained.isdisjoint(lone(edit.claim)))


def _passing(edits: Iterator[Edit], screen: Screen, prepared: Callable[[Term], Term]) -> Iterator[Edit]:
    for edit in edits:
        if screen.is_spent:
            return
        if screen.passes(prepared(edit.claim)):
            yield edit


def _edits(trial: Trial, side: int, kinds: Collection[str] | None) -> Iterator[Edit]:
    """The right side may have been meant to have any name that the value of the left has."""
    written, matrices = trial.choice.written, Shapes(trial.reading.context.facts).declared
    left, *rest = written.args
    filled = written.with_args((trial.choice.rewriting.of(left), *rest)) if side else written
    for edit in slips(filled, side, matrices, kinds, [one.term for one in trial.choice.premises]):
        yield edit._replace(claim=edit.claim.with_args((left, *edit.claim.args[1:]))) if side else edit


def _mends(trial: Trial, edit: Edit) -> bool:
    """The edited step is proved, needs its premises, and has not just become 0 = 0, as many edits would make it."""
    mended, claim = trial.edited(edit.claim), edit.claim
    if mended.agrees is False and not (trial.setting.doubt or has_conditionals(claim)):
        return False
    if trial.choice.premises and Trial(trial.search, replace(mended.choice, premises=(), solves=False)).agrees:
        return False
    may_vanish = claim.op == "rel" and ZERO not in claim.args and mended.choice.claim.has(("limit", "diff", "integral"))
    if may_vanish and mended.edited(rel("=", claim.args[1], ZERO)).agrees:
        return False
    of_shapes = edit.kind == "transpose" or (edit.kind == "variable" and trial.setting.doubt)
    if not of_shapes and mended.holds_formally and not trial.holds_formally:
        return True
    if trial.agrees is not False and edit.kind != "transpose" and not truncated(trial.setting.unfolded):
        return False
    return mended.holds or _holds_at_samples(trial, mended, edit)


def _holds_at_samples(trial: Trial, mended: Trial, edit: Edit) -> bool:
    """Where the prover falls short, a slip of the pen in a long row is still worth a suspect.

    Towards infinity, the samples of an unknown sequence or function are so alike that many edits agree with them.
    """
    claim = mended.setting.unfolded
    if claim.has(("idx", "apply")) and INFINITY in claim.find(("const",)):
        return False
    plain = claim.relation == "=" and not (trial.choice.premises or trial.unsure or claim.has(MOMENTS))
    likely = edit.kind in OF_THE_PEN and edit.claim.size >= 2 * LEAST_SIZE
    return plain and likely and trial.agrees is False and bool(mended.agrees)
