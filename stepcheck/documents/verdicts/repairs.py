"""The first ground for an alarm: one small edit makes the step provable, which seldom happens by chance."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ...checking.edits import Edit
from ...checking.formal import formal_screen
from ...checking.readings import sampled, with_guesses
from ...checking.slips import OF_SYMBOLS, slips
from ...terms import ZERO, Term, ordered, rel, replace, substitute, sym
from ...terms.shapes import Shapes
from ..pool.hypotheses import Origin
from ..quantities import is_name, letter, parts, spelling
from ..steps.identities import are_siblings, may_be_identity, may_be_summed, skeleton
from ..text.passages import Zone
from .trials import Trial

#: The kinds of edit that keep a side's symbols.
_OF_THE_PEN = ("sign", "factor", "exponent", "count", "transpose")
#: With a value that may not be meant here, a claim smaller than this is too easily mended by chance.
_LEAST_SIZE = 12
_LARGEST_CLAIM = 400
#: How many edits may pass the screen, and how many of those go to the prover.
_MOST_SCREENED, _MOST_PROVED = 16, 4
#: One edit accounts for at most so many symbols: the one that was written, and the one that was meant.
_MOST_UNEXPLAINED = 2


def repair_of(trial: Trial, side: int) -> Edit | None:
    """A proved edit of one side that no fact missing from the page would imitate."""
    if len(trial.unexplained) > _MOST_UNEXPLAINED or not _is_meant_to_hold(trial) or trial.is_vacuous:
        return None
    reading, choice = trial.reading, trial.choice
    key = (
        "repairs",
        choice.written,
        side,
        reading.claim,
        with_guesses(reading),
        *(one.term for one in choice.hypotheses),
    )
    screened = trial.search.remember(key, lambda: tuple(map(tuple, islice(_screened(trial, side), _MOST_SCREENED))))
    edits = (edit for edit in map(Edit._make, screened) if not _cancels(edit) and _is_telling(trial, edit))
    for edit in islice(edits, _MOST_PROVED):
        mended = trial.edited(edit.claim)
        if (
            (mended.agrees is not False or trial.setting.doubt)
            and not _vanishes(mended)
            and (mended.holds_formally or (trial.agrees is False and mended.holds))
        ):
            return edit
    return None


def _is_meant_to_hold(trial: Trial) -> bool:
    """A lone equation that follows from nothing may hold only at its solutions, or give a name a new meaning."""
    chooser, choice = trial.search.chooser, trial.choice
    row, claim = chooser.row, choice.written
    if claim.size > _LARGEST_CLAIM or not (claim.is_a("implies", "iff", "similar") or claim.relation == "="):
        return False
    if row.continues or claim.op != "rel" or choice.premises:
        return True
    left, right = claim.args
    if (
        is_name(left)
        and (left.head in right.free or choice.rewriting.of(left) is left)
        and left.head not in trial.setting.stated.defined
    ):
        return False
    if may_be_summed(claim) and left.free != right.free:
        return False
    return row.chained or (
        not are_siblings(left, right) and (bool(choice.values) or may_be_identity(*trial.setting.unfolded.args))
    )


def _cancels(edit: Edit) -> bool:
    """Whether the edit makes a name cancel against itself, as in `m - m` or `k/k`."""

    def count(claim: Term) -> int:
        found = parts(normal_form(claim))
        pairs = sum(
            part.args[0] is part.args[1] or part.args[1] in part.args[0].args * (part.args[0].op == "mul")
            for part in found
            if part.op == "div"
        )
        return pairs + sum(-arg in part.args for part in found if part.op == "add" for arg in part.args)

    return edit.kind != "sign" and count(edit.new) + count(edit.claim) > count(edit.old) + count(
        replace(edit.claim, {edit.new: edit.old})
    )


def _vanishes(mended: Trial) -> bool:
    """Whether both sides have only become zero, which many edits would make them."""
    claim = mended.choice.written
    if claim.op != "rel" or ZERO in claim.args or not claim.has(("limit", "diff", "integral")):
        return False
    return bool(mended.edited(rel("=", claim.args[1], ZERO)).agrees)


def _screened(trial: Trial, side: int) -> Iterator[Edit]:
    """The edits that hold where the step fails. If it cannot be sampled, its form is."""
    setting = trial.setting
    case = sampled(trial.reading) if trial.agrees is False and not setting.doubt else None
    by_form = not case and not trial.agrees and setting.unfolded.relation == "="
    screen = case.screen if case else formal_screen(trial.formal(setting.unfolded)) if by_form else None
    matrices = Shapes(case.facts).declared if case else ()
    for edit in slips(trial.choice.written, side, matrices, OF_SYMBOLS if trial.unexplained else None):
        if screen is None or screen.is_spent:
            return
        claim = setting.prepared(edit.claim)
        if screen.passes(trial.formal(claim) if by_form else claim):
            yield edit


def _is_telling(trial: Trial, edit: Edit) -> bool:
    """Whether no fact that the page leaves unsaid would look like this slip."""
    chooser, choice = trial.search.chooser, trial.choice
    claim, here = choice.written, chooser.section.number
    if is_confirmed(trial, edit):
        return True
    if _is_trivial(trial, edit) or (not edit.side and is_name(claim.args[0]) and not chooser.row.continues):
        return False
    unsure = any(one.section != here or one.origin in (Origin.CASE, Origin.USUAL) for one in choice.values)
    if claim.size < _LEAST_SIZE and (
        unsure or edit.kind == "missing" or (edit.kind == "operator" and edit.new.op != "call")
    ):
        return False
    if edit.kind in _OF_THE_PEN:
        cross_terms = len(claim.args[0].free - claim.args[1].free) > 1 and claim.args[0].op == "add"
        return not (edit.kind == "sign" and not edit.side and cross_terms)
    if unsure:
        return False
    if ZERO in claim.args and not choice.premises:
        return False
    return edit.kind not in ("letter", "index") or _is_misspelling(trial, edit)


def is_confirmed(trial: Trial, edit: Edit) -> bool:
    """Whether the next row follows from the edited one, and not from the one that is written."""
    following, claim = trial.search.chooser.row.following, trial.choice.written
    if following is None or edit.side != 1 or claim.op != "rel":
        return False
    following = trial.search.chooser.section.apart(following)
    mended, written = (trial.edited(rel("=", one.args[1], following)) for one in (edit.claim, claim))
    return bool(mended.agrees or mended.holds_formally) and not (written.agrees or written.holds_formally)


def _is_trivial(trial: Trial, edit: Edit) -> bool:
    """Whether the edit only makes the step repeat itself or its premise, or an earlier value of its left side."""
    chooser, choice, claim = trial.search.chooser, trial.choice, edit.claim
    row = chooser.row
    if _repeats(claim) or (row.continues and row.head and _repeats(rel("=", row.head, claim.args[1]))):
        return True
    filled = choice.rewriting.of(choice.posed(claim))
    if choice.premises:
        return not choice.solves and _repeats(filled)
    earlier = next((one.value for one in choice.values if one.name is claim.args[0]), None)
    if earlier is None or row.continues or row.goal:
        return False
    proving = chooser.section.passage(row.order[0]).zone is Zone.PROOF and edit.kind in _OF_THE_PEN and earlier.free
    return not proving and (_repeats(filled) or skeleton(normal_form(earlier)) is skeleton(normal_form(claim.args[1])))


def _repeats(claim: Term) -> bool:
    first, second = claim.args[:2]
    return normal_form(first) is normal_form(second) or (
        claim.is_a("implies", "iff") and second.op == "rel" and _repeats(second)
    )


def _is_misspelling(trial: Trial, edit: Edit) -> bool:
    """One name for another may be the use of a fact that they are equal, unless the page shows otherwise."""
    claim, section = trial.choice.written, trial.search.chooser.section
    own, other = claim.args[edit.side], claim.args[1 - edit.side]
    edited = edit.claim.args[edit.side]
    strays, meant = own.free - edited.free - other.free, edited.free - own.free
    if edit.kind == "index":
        bound = {variable for part in parts(claim) for variable in part.bound}
        return bool(strays) or (edit.old in bound and edit.new in bound)
    for stray in strays:
        kin = any(spelling(one)[0] == spelling(stray)[0] for one in (meant or edit.new.free))
        if not (kin or section.mentions[stray] == 1 or (not meant and spelling(stray)[0] == letter(stray))):
            return False
    return other not in parts(edit.new) and all(
        letter(one) != letter(stray) or spelling(one)[0] == spelling(stray)[0]
        for stray in edit.old.free - edit.new.free
        for one in edit.new.free - edit.old.free
    )


@lru_cache(maxsize=1024)
def normal_form(term: Term) -> Term:
    """The term without regard to brackets, to order, to the names of bound variables, or to where a sign is."""
    if term.is_a("sum", "prod", "integral") and term.args[0].op == "sym":
        variable = sym(f"#{term.size}")
        term = term.with_args((variable, substitute(term.args[1], {term.args[0]: variable}), *term.args[2:]))
    args = [normal_form(arg) for arg in term.args]
    if term.is_a("mul", "div", "neg"):
        negative = (sum(arg.op == "neg" for arg in args) + (term.op == "neg")) % 2
        args = [arg.args[0] if arg.op == "neg" else arg for arg in args]
        unsigned = args[0] if term.op == "neg" else _flat(term, args)
        return -unsigned if negative else unsigned
    return _flat(term, args)


def _flat(term: Term, args: list[Term]) -> Term:
    if term.is_a("add", "mul"):
        return term.with_args(ordered(part for arg in args for part in (arg.args if arg.op == term.op else (arg,))))
    return term.with_args(ordered(args) if term.op == "rel" and term.relation == "=" else args)
