"""Whether a repair is evidence of a slip, or only imitates a fact that the page leaves unsaid."""

from __future__ import annotations

from functools import lru_cache

from ...checking.edits import Edit
from ...elaborate.approximations import is_figure
from ...terms import ONE, ZERO, Op, Term, ordered, rel, substitute, sym
from ..pool.facts import NEARBY
from ..pool.hypotheses import Hypothesis, Origin
from ..quantities import MOMENTS, is_name, is_slope, letter, parts, shown, spelling
from ..steps.identities import are_siblings, may_be_identity, may_be_summed, skeleton
from ..text.passages import Zone
from .trials import Trial

#: The kinds of edit that keep a side's symbols.
OF_THE_PEN = ("sign", "factor", "exponent", "count", "transpose")
#: A smaller claim is too easily mended by chance, by a bolder edit or with a value that may not be meant.
LEAST_SIZE = 12
#: Results from more formulas than this may belong to different cases.
_MOST_RESULTS = 2
_AVERAGES: frozenset[Op] = MOMENTS | {"opaque"}


def is_meant_to_hold(trial: Trial) -> bool:
    """A lone equation that follows from nothing may hold only at its solutions, or give a name a new meaning."""
    row, choice = trial.search.chooser.row, trial.choice
    claim = choice.written
    if claim.is_a("implies", "iff"):
        return claim.args[1].op == "or" or claim.args[1].relation == "="
    if may_be_a_magnitude(trial):
        return False
    if claim.op == "similar" or claim.relation != "=" or row.continues:
        return claim.op == "similar" or claim.relation == "="
    left, right = claim.args
    if (is_name(left) and left.head in right.free) or (may_be_summed(claim) and left.free != right.free):
        return False
    if is_a_new_problem(trial):
        return False
    if is_name(left) and choice.values and not trial.unsure and left in trial.setting.unfolded.args[1].free:
        return True  # it turns a definition round
    filled = trial.setting.unfolded.args[0] is not left and left.free != trial.setting.unfolded.args[0].free
    if choice.premises or _earlier_value(trial) or (filled and not are_siblings(left, right)):
        return True
    if is_name(left) or row.chained:
        return not is_name(left)
    shares_a_side = any({left, right} & {*one.term.args} for one in trial.search.chooser.constraints(claim)[:1])
    return may_be_identity(left, right) and not (shares_a_side or are_siblings(left, right))


def is_a_new_problem(trial: Trial) -> bool:
    """Whether it is an equation whose one unknown is found just below, and owes nothing to one that is unsolved.

    The unknown is its only symbol, or the only function that it differentiates.
    """
    chooser, claim, premises = trial.search.chooser, trial.choice.written, trial.choice.premises
    functions = {head for part in parts(claim) if is_slope(part) for head in part.free if head.op == "head"}
    if chooser.row.chained or len(functions or claim.free) != 1 or claim.op != "rel" or is_name(claim.args[0]):
        return False
    here, (unknown,) = chooser.row.order, functions or claim.free
    if functions and not all(unknown in side.free or side is ZERO for side in claim.args):
        return False
    values = chooser.pool.earlier(unknown, (here[0] + NEARBY, 0), chooser.section.number)
    solutions = (one for one in values if one.step is not None and one.name.head is unknown)
    found = [one.order for one in solutions if functions or not one.value.free]
    return any(at > here for at in found) and (not premises or any(premises[0].order < at < here for at in found))


def is_telling(trial: Trial, edit: Edit) -> bool:
    row, choice = trial.search.chooser.row, trial.choice
    claim = choice.written
    if _pointless(edit.claim) > _pointless(claim) and edit.kind != "sign":
        return False
    if _is_of_notation(claim, edit) or (claim.has(MOMENTS) and _is_a_copy_of(edit.old, edit.new)):
        return False
    if edit.kind == "transpose" and _speaks_of_symmetry(trial):
        return False
    if edit.claim.args[0] is edit.claim.args[1] and are_siblings(*claim.args[:2]) and claim.args[0].op == "apply":
        return False  # it states a symmetry
    if edit.kind == "letter" and edit.old in claim.args and is_name(edit.old):
        return False  # a name that is a whole side may stand for anything
    if _is_confirmed(trial, edit):
        return True
    if any(one.value is ZERO for one in choice.values) or shown(edit.old) == shown(edit.new):
        return False  # a zero hides whatever it multiplies
    if _is_trivial(trial, edit) or _sources(trial) > (edit.kind in OF_THE_PEN):
        return False
    earlier = _earlier_value(trial)
    if earlier and _may_be_another_case(trial, earlier, edit):
        return False
    if not (edit.side or row.continues) and (is_name(claim.args[0]) or earlier):
        return False
    bold = edit.kind == "missing" or (edit.kind == "operator" and edit.new.op != "call")
    patched = len({one.order[0] for one in choice.values if one.origin is Origin.RESULT}) > _MOST_RESULTS
    size = claim.size if bold or patched else max(claim.size, trial.setting.unfolded.size // 2)
    if (bold or patched or trial.unsure) and (size < LEAST_SIZE or not edit.old.free):
        return edit.kind == "factor" and claim.size >= LEAST_SIZE
    if edit.kind in OF_THE_PEN:
        cross_terms = len(claim.args[0].free - claim.args[1].free) > 1 and claim.args[0].op == "add"
        return not (edit.kind == "sign" and not edit.side and cross_terms)
    if ZERO in claim.args and (edit.kind == "variable" or not choice.premises):
        return False
    return edit.kind not in ("letter", "index") or _is_misspelling(trial, edit)


def _speaks_of_symmetry(trial: Trial) -> bool:
    """Whether words in its sentence may excuse a transpose. So may an operator in ⟨Ax, y⟩."""
    chooser = trial.search.chooser
    passage = chooser.section.passage(chooser.row.order[0])
    sentence = passage.sentence
    above = passage.sentence_at(chooser.row.sides[-1].formula.start if chooser.row.sides else 0)
    words = f"{sentence.before} {above.before} {'' if sentence.ended else sentence.after}"
    return "symmetri" in words or r"\langle" in chooser.row.text


def _sources(trial: Trial) -> int:
    """From how many sections it has values that may not be meant here. Those of one stand or fall together."""
    here, values = trial.search.chooser.section.number, trial.choice.values
    return len({one.section for one in values if one.section != here or one.origin in (Origin.CASE, Origin.USUAL)})


def _is_a_copy_of(first: Term, second: Term) -> bool:
    """Whether one has X where the other has X₁, which may well have its law."""
    changed = first.free ^ second.free
    return len(changed) == 2 and any(one.name in map(letter, changed - {one}) and one.name.isupper() for one in changed)


def _is_of_notation(claim: Term, edit: Edit) -> bool:
    """Whether it changes a mark, such as the x of `Eₓ` or the ᵀ of `∂θᵀ`, and no quantity."""
    if edit.kind == "variable":
        return edit.old.op == "diff" and edit.old.args[1].op == "call"
    marks = (
        one for part in claim.find(("opaque",)) if part.has(MOMENTS) for arg in part.args[1:] for one in parts(arg)
    )
    return edit.kind in ("exponent", "transpose") and edit.old in marks


def may_be_a_magnitude(trial: Trial) -> bool:
    """Whether a minus comes in with a quantity whose direction a sentence may have given in words."""
    if trial.choice.written.op != "rel":
        return False
    given = (side for one in trial.choice.values if one.step is None for side in one.term.args)
    before, after = (any(part.free for part in side.find(("neg",))) for side in trial.choice.written.args[:2])
    return after and not before and any(side.free and is_figure(side) for side in given)


def _earlier_value(trial: Trial) -> Hypothesis | None:
    return next((one for one in trial.choice.values if one.name is trial.choice.written.args[0]), None)


def _may_be_another_case(trial: Trial, earlier: Hypothesis, edit: Edit) -> bool:
    """Whether running text works a quantity out afresh, as it does with other numbers or in another direction."""
    chooser = trial.search.chooser
    row, passage = chooser.row, chooser.section.passage(chooser.row.order[0])
    afresh = passage.zone is Zone.TEXT and not row.continues and earlier.order[0] != row.order[0]
    unrelated = edit.kind in OF_THE_PEN and is_name(earlier.name) and not (row.goal or passage.sentence.reworks)
    return afresh and (unrelated or (edit.kind == "factor" and row.following is not None))


def _pointless(claim: Term) -> int:
    """How many of its parts cancel or repeat themselves, as in `m - m`, `k/k` and `v v`, or vary nothing."""
    count = 0
    for part in parts(normal_form(claim)):
        if part.op == "add":
            count += sum(-arg in part.args for arg in part.args)
        if part.is_a("add", "mul"):
            repeatable = [arg for arg in part.args if arg.op != "add"]
            count += len(repeatable) - len(set(repeatable))
        elif part.op == "div":
            top, bottom = part.args
            count += top is bottom or (top.op == "mul" and bottom in top.args)
        elif part.is_a("sum", "prod", "limit", "integral"):
            count += part.args[1].free.isdisjoint(part.bound) + (part.args[2:3] == part.args[3:])
        elif part.op == "rel" and part.size < claim.size:
            count += part.args[0] is part.args[1]
    return count


def _is_confirmed(trial: Trial, edit: Edit) -> bool:
    """Whether the next row follows from the edited one, and not from the one that is written."""
    chooser, claim = trial.search.chooser, trial.choice.written
    if chooser.row.following is None or edit.side != 1 or claim.op != "rel" or trial.choice.premises:
        return False
    following = chooser.section.apart(chooser.row.following)
    mended, written = (trial.edited(rel("=", one.args[1], following)) for one in (edit.claim, claim))
    return bool(mended.agrees or mended.holds_formally) and not (written.agrees or written.holds_formally)


def _is_trivial(trial: Trial, edit: Edit) -> bool:
    """Whether the edit only makes the step repeat itself or its premise, or an earlier value of its left side."""
    chooser, choice, claim = trial.search.chooser, trial.choice, edit.claim
    row, earlier = chooser.row, _earlier_value(trial)
    if _repeats(claim) or (row.continues and row.head and _repeats(rel("=", row.head, claim.args[1]))):
        return True
    filled = choice.rewriting.of(choice.posed(claim))
    if choice.premises:
        return not choice.solves and _repeats(filled)
    if earlier is None or row.continues or row.goal:
        return False
    if edit.kind == "exponent" and 2 * edit.old.size > choice.written.args[1].size:
        return True
    if chooser.section.passage(row.order[0]).zone is Zone.PROOF and earlier.value.free and not row.worded:
        return False
    unaided = len(choice.values) == 1 or any(not one.value.free for one in choice.values)
    return (unaided and _repeats(filled)) or skeleton(normal_form(earlier.value)) is skeleton(
        normal_form(claim.args[1])
    )


def _repeats(claim: Term) -> bool:
    first, second = claim.args[:2]
    circular = claim.is_a("implies", "iff") and second.op == "rel" and _repeats(second)
    return circular or normal_form(first) is normal_form(second)


def _is_misspelling(trial: Trial, edit: Edit) -> bool:
    """One name for another may be the use of a fact that they are equal, unless the page shows otherwise."""
    claim, section = trial.choice.written, trial.search.chooser.section
    own, other, edited = claim.args[edit.side], claim.args[1 - edit.side], edit.claim.args[edit.side]
    strays, meant = own.free - edited.free - other.free, edited.free - own.free
    if edit.kind == "index":
        bound = {variable for part in parts(claim) for variable in part.bound}
        if edit.old.free == edit.new.free <= bound and not claim.has(MOMENTS):
            return True  # a shift of the index of a sum
        return bool(strays) or (edit.new in bound and (edit.old in bound or edit.old not in parts(other)))
    if any(
        (edit.old in parts(part) and part.args[0].size <= 3 * edit.old.size) or part.args[0] in strays
        for part in claim.find(_AVERAGES)
        if part.args
    ):
        return False  # its mean may be what is written on the other side
    written, wanted = edit.old.free - edit.new.free, edit.new.free - edit.old.free
    for old, new in ((old, new) for old in written for new in wanted if letter(old).lower() == letter(new).lower()):
        in_case = old.name == new.name.swapcase() and old.op == new.op == "sym" and old in other.free | edited.free
        if (spelling(old)[0] != spelling(new)[0] and not in_case) or claim.has(MOMENTS):
            return False  # x̄ for x, or X₁ for X
    for stray in strays:
        kin = any(spelling(one)[0] == spelling(stray)[0] for one in (meant or edit.new.free))
        if not (kin or section.mentions[stray] == 1 or (not meant and spelling(stray)[0] == letter(stray))):
            return False
    return other not in parts(edit.new)


@lru_cache(maxsize=1024)
def normal_form(term: Term) -> Term:
    """The term without regard to brackets, to order, to the names of bound variables, or to where a sign is."""
    if term.is_a("sum", "prod", "integral") and term.args[0].op == "sym":
        variable = sym(f"#{term.size}")
        term = term.with_args((variable, substitute(term.args[1], {term.args[0]: variable}), *term.args[2:]))
    args = [normal_form(arg) for arg in term.args]
    if term.is_a("mul", "div", "pow") and len(args) == 2 and ONE in (args if term.op == "mul" else args[1:]):
        return args[args[0] is ONE]
    if term.function == "transpose" and args[0].op == "neg":
        return -term.with_args(args[0].args)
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
