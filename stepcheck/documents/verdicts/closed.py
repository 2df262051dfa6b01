"""The second ground for an alarm: a closed step, which nothing outside it could account for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...checking.readings import HOLDS
from ...model import Outcome, Verdict
from ...terms import Op, Term, node
from ...terms.distributions import DISTRIBUTIONS
from ...terms.statements import unquantified
from ..pool.choices import one_sided
from ..pool.hypotheses import Hypothesis, Origin
from ..quantities import MOMENTS, SUMS, WEIGHTS, changes, counts, is_name, letter, parts, plain_name, varied
from ..steps.identities import are_siblings, is_an_instance, looks_like_identity, loses_degree, may_be_summed, skeleton
from .approximate import is_plain_expansion, is_worked_out
from .evidence import is_a_new_problem
from .guesses import bounded_by
from .trials import Trial

#: What facts outside the page are usually about.
_UNKNOWN: tuple[Op, ...] = ("apply", "opaque", "sum_over", "prod_over", "integral_over", "optimum", "cases", "entry")
_SPECIAL = (
    "transpose",
    "det",
    "trace",
    "norm",
    "indicator",
    "mod",
    "floor",
    "ceiling",
    "delta",
    "conjugate",
    "arcsin",
    "arccos",
    "arctan",
)


def is_closed(trial: Trial, earlier: Sequence[Outcome]) -> bool:
    """Whether it is all numbers, or rewrites an expression in symbols that nothing on the page constrains."""
    chooser, choice, setting = trial.search.chooser, trial.choice, trial.setting
    row, claim = chooser.row, setting.unfolded
    if not choice.written.free:
        return True
    earlier_value = next((one for one in choice.values if one.name is choice.written.args[0]), None)
    restated = earlier_value is not None and not row.continues and earlier_value.order[0] != row.order[0]
    if is_a_new_problem(trial) or (restated and trial.is_approximate and is_name(choice.written.args[0])):
        return False
    if trial.is_approximate:
        is_sure = partial(_is_sure, earlier=earlier)
        sure = all(one.section == chooser.section.number and is_sure(one) for one in choice.values)
        bound = claim.op != "rel" and _is_constrained(trial)  # an expansion with its remainder holds at any value
        return is_worked_out(trial, is_sure) or (sure and is_plain_expansion(trial) and not bound)
    if row.goal and choice.values and claim.relation == "=" and not trial.unsure and _is_near_copy(*claim.args):
        return True
    if row.worded or setting.doubt or choice.stretched or trial.is_far_fetched or _has_unknowns(trial):
        return False
    if any(one.section != chooser.section.number or not _is_sure(one, earlier) for one in choice.values):
        return False
    return _stands_alone(trial, earlier_value, restated) and trial.agrees is not None


def _stands_alone(trial: Trial, earlier_value: Hypothesis | None, restated: bool) -> bool:
    choice, setting = trial.choice, trial.setting
    row, claim = trial.search.chooser.row, setting.unfolded
    if choice.solves:
        return _solves_the_row_above(trial)
    if claim.is_a("implies", "iff"):
        return _is_one_step_of_solving(trial) and not _is_constrained(trial)
    if claim.op != "rel" or choice.premises:
        return False
    left, right = claim.args
    if claim.relation != "=":
        ranged = claim.free <= bounded_by((*setting.stated.facts, *setting.facts)) | counts(claim)
        return ranged and not one_sided(claim) & claim.free - counts(claim) and not _is_constrained(trial)
    if restated or (earlier_value and not row.continues and skeleton(left) is skeleton(right)):
        return False  # its left side may have a new meaning here
    if left.op == "diff":
        function = choice.written.args[0].free - varied(claim)
        return (
            right.free <= left.free
            and function.isdisjoint(choice.written.args[1].free & _defined(trial))
            and not _has_unused_values(trial)
        )
    gone, come = changes(left, right)
    before, after = (left, right) if not (come or claim.has(SUMS)) else (node("tuple", *gone), node("tuple", *come))
    explained = varied(claim) | counts(claim) | (setting.tied if right.free else set())
    if (
        any(name.head not in explained for name in _names(before) ^ _names(after))
        or _is_constrained(trial)
        or loses_degree(left, right)
    ):
        return False
    identity = looks_like_identity(left, right) and not (
        is_name(left) or are_siblings(left, right) or claim.has(("matrix",))
    )
    return row.chained or identity or is_an_instance(choice.written.args[0])


def _solves_the_row_above(trial: Trial) -> bool:
    """Whether it has just the symbols of the equation in the step before, apart from an initial value."""
    choice, order = trial.choice, trial.search.chooser.row.order
    equation = choice.premises[0]
    before, after = ({plain_name(one) for one in term.free} for term in (equation.term, choice.written))
    next_to = equation.step is not None and 0 < order[1] - equation.step <= 1 and order[0] - equation.order[0] <= 3
    return next_to and before == after and not (choice.values or trial.is_vacuous or _has_unused_values(trial))


def _defined(trial: Trial) -> set[Term]:
    return {value.name.head for value in trial.choice.values}


def _is_near_copy(first: Term, second: Term) -> bool:
    """Whether a long formula is another with one short factor or term left out, as a miscopied theorem is."""
    gone, come = changes(first, second)
    return len(gone + come) == 1 and 4 * (gone + come)[0].size <= min(first.size, second.size)


def _is_sure(value: Hypothesis, earlier: Sequence[Outcome]) -> bool:
    if value.origin is Origin.RESULT and value.step is not None and value.step < len(earlier):
        return earlier[value.step].verdict in (*HOLDS, Verdict.ASSUMED)
    return value.origin in (Origin.DEFINITION, Origin.PREMISE, Origin.STANDARD)


def _has_unknowns(trial: Trial) -> bool:
    claim, random = trial.setting.unfolded, trial.search.chooser.section.random
    if claim.has(_UNKNOWN) or any(part.function in _SPECIAL and part.free for part in claim.find(("call",))):
        return True
    summed = (member for part in claim.find(SUMS) for member in part.find(("idx",)))
    if may_be_summed(claim) or any(letter(member) in WEIGHTS for member in summed):
        return True
    cores = map(unquantified, trial.reading.context.facts)
    lawful = {core.args[0].head for core in cores if core.op == "distributed" and core.args[1].name in DISTRIBUTIONS}
    return any(len(part.free & random) > 1 or lawful.isdisjoint(part.free) for part in claim.find(MOMENTS))


def _is_constrained(trial: Trial) -> bool:
    """Whether the page has an equation in its symbols, or a value for one, that was not put to use."""
    claim = trial.setting.unfolded
    others = (one for one in trial.search.chooser.constraints(claim) if one.origin is not Origin.STATIONARY)
    return _has_unused_values(trial) or (claim.op == "rel" and any(_names(one.term) <= _names(claim) for one in others))


def _names(statement: Term) -> set[Term]:
    """Its symbols and the members of its families, apart from those with a bound index."""
    return {
        part if part.free <= statement.free else part.head
        for part in parts(statement)
        if is_name(part) and part.head in statement.free
    }


def _has_unused_values(trial: Trial) -> bool:
    chooser, claim = trial.search.chooser, trial.setting.unfolded
    names = (part for part in parts(claim) if is_name(part) and part.head in claim.free - varied(claim))
    return any(one.section == chooser.section.number for name in names for one in chooser.values(name))


def _is_one_step_of_solving(trial: Trial) -> bool:
    """Whether an arrow leads to it from an equation in the same symbols, or it comes next and has one unknown."""
    row, (before, after) = trial.search.chooser.row, trial.setting.unfolded.args
    if not after.free <= before.free:
        return False
    if not trial.choice.premises:
        return row.weaker is None and (len(before.free) == 1 or before.op == "and" or after.free == before.free)
    latest = trial.choice.premises[0]
    next_to = latest.step is not None and latest.step + 1 == row.order[1] and row.order[0] - latest.order[0] <= 1
    one_unknown = [symbol.op for symbol in before.free] == ["sym"] and not before.has(("diff",))
    alike = (after.op, after.data) == (before.op, before.data)
    return next_to and one_unknown and alike and skeleton(before) is not skeleton(after) and not is_name(before.args[0])
