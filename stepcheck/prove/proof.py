"""The one place that makes a `Proof`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..laws import Instance
from ..terms import ONE, Term, substitute
from ..terms.shapes import ShapeError
from ..terms.statements import NOTES
from .core import Algebra, Mode, Progress, for_all_indices
from .effort import PLAIN_CONDITION, RECHECKED_CONDITIONS, RECHECKED_SUGGESTIONS, WORK_PER_NODE
from .forms import Budget, Exhausted, Stuck
from .logic.ranged_facts import widened
from .logic.statements import is_absurd
from .registry import rulebook_for

#: The work that one claim may take, and that a quick attempt may take.
FULL_BUDGET, QUICK_BUDGET = 200_000, 12_000
#: How often a claim is tried again under the conditions that the last attempt asked for.
ROUNDS = 5
#: The work that may go into showing that one condition is not needed.
RECHECK_BUDGET = 6000
EXHAUSTED = "the proof would take more work than one step is allowed"


@dataclass(frozen=True)
class Proof:
    """The claim is defined and true wherever the facts and these conditions hold."""

    conditions: tuple[Term, ...]
    rules: tuple[str, ...]
    """The names of the laws that it has needed; see `stepcheck.laws`."""
    instances: tuple[Instance, ...] = ()
    """Each use of a law of the table, with the values of its letters."""


def start(facts: tuple[Term, ...], budget: Budget, *goals: Term, quick: bool = False) -> Algebra:
    """An algebra with the rules that the facts and the goals call for."""
    notes, facts = tuple(one for one in facts if one.op in NOTES), tuple(one for one in facts if one.op not in NOTES)
    return Algebra(Progress(rulebook_for((*goals, *facts)), budget, quick, notes), facts)


def guarded(work: Callable[[], bool]) -> bool | Stuck:
    try:
        return work()
    except Stuck as stop:
        return Stuck(stop.reason)  # without its traceback, which would keep every caller's data alive
    except ShapeError:
        return Stuck("the shapes do not fit")


def prove(claim: Term, facts: tuple[Term, ...], quick: bool = False) -> Proof | Stuck:
    """Prove a statement under facts, as elaboration gives them. A quick attempt does no search."""
    budget = Budget((QUICK_BUDGET if quick else FULL_BUDGET) + WORK_PER_NODE * claim.size)
    try:
        facts, needed = widened(claim, _bearing_on(claim, facts), lambda plain: start(plain, budget, claim, quick=True))
        return _with_conditions(claim, facts, needed, budget, quick)
    except Exhausted:
        return Stuck(EXHAUSTED)
    except RecursionError:
        return Stuck("the formula is nested too deeply")


def _bearing_on(claim: Term, facts: tuple[Term, ...]) -> tuple[Term, ...]:
    """Leave out inequalities between sums of data that neither the claim nor any other kind of fact mentions."""
    bounds = [fact for fact in facts if fact.op == "rel" and fact.relation != "=" and fact.has(("sum",))]
    used = claim.free.union(*(fact.free for fact in facts if fact not in bounds and fact.op not in NOTES))
    idle = [fact for fact in bounds if any(symbol.op == "head" for symbol in fact.free - used)]
    return tuple(fact for fact in facts if fact not in idle)


def _attempt(claim: Term, facts: tuple[Term, ...], budget: Budget, quick: bool) -> tuple[bool | Stuck, Progress]:
    algebra = start(facts, budget, claim, quick=quick)
    algebra.conditions.mode = Mode.ASK
    return guarded(lambda: algebra.prove(claim)), algebra.progress


def _with_conditions(
    claim: Term, facts: tuple[Term, ...], needed: list[Term], budget: Budget, quick: bool
) -> Proof | Stuck:
    """Conditions that make the claim defined come first. Those that rules suggest are tried only after."""
    suggested: list[Term] = []
    failure = None
    for _ in range(ROUNDS):
        result, progress = _attempt(claim, (*facts, *needed, *suggested), budget, quick)
        added = [condition for condition in progress.conditions if condition not in needed]
        needed += added
        if result is True:
            return _fewest(claim, facts, needed, suggested, _proof((*needed, *suggested), progress), budget, quick)
        failure = failure or (result if isinstance(result, Stuck) else None)
        new = [condition for condition in progress.suggestions if condition not in suggested]
        if not progress.conditions:
            suggested += new
        if progress.conditions and not added:
            break
        if not new and all(quick and _is_idle(condition, facts) for condition in added):
            break
    return failure or Stuck("no rule closes the gap between the two sides")


def _is_idle(condition: Term, facts: tuple[Term, ...]) -> bool:
    """Whether it is not worth knowing from the start: a divisor is not zero, and only plain facts bear on it."""
    return condition.relation == "!=" and all(
        fact.size <= PLAIN_CONDITION or fact.op in NOTES or fact.free.isdisjoint(condition.free) for fact in facts
    )


def _proof(conditions: tuple[Term, ...], progress: Progress) -> Proof:
    cited = dict.fromkeys(progress.cited)
    instances = (progress.variables.for_a_reader(one) for one in cited if one.values)
    names = dict.fromkeys(one.name for one in cited)
    return Proof(conditions, tuple(names), tuple(one for one in instances if one.values))


def _fewest(
    claim: Term,
    facts: tuple[Term, ...],
    needed: list[Term],
    suggested: list[Term],
    proof: Proof,
    budget: Budget,
    quick: bool,
) -> Proof | Stuck:
    """Drop each suggestion that the proof does not need, and each condition that the others imply."""
    if not proof.conditions:
        return proof
    kept = [condition for condition in proof.conditions if condition not in facts]
    if is_absurd(start((*facts, *kept), budget)):
        return Stuck("the conditions that a proof would need contradict the assumptions")
    for condition in (
        c
        for c in [
            *suggested[:RECHECKED_SUGGESTIONS],
            *sorted(needed, key=lambda term: -term.size)[:RECHECKED_CONDITIONS],
        ]
        if c in kept
    ):
        others = (*facts, *(other for other in kept if other is not condition))
        goal = claim if condition in suggested and len(kept) > 1 else condition
        plainly = quick or _is_plain(condition)
        if (len(kept) > 1 or not plainly) and budget.within(
            RECHECK_BUDGET, partial(_outright, goal, others, budget, plainly)
        ):
            kept.remove(condition)
    return Proof(tuple(kept), proof.rules, proof.instances)


def _is_plain(condition: Term) -> bool:
    """Whether it is about a bare symbol, data or an unknown function, so that a search would hardly prove it."""
    return condition.size <= PLAIN_CONDITION or any(symbol.op == "head" for symbol in condition.free)


def _outright(goal: Term, facts: tuple[Term, ...], budget: Budget, quick: bool) -> bool:
    algebra = start(facts, budget, goal, quick=quick)
    return bool(algebra.attempt(lambda: algebra.prove(goal)))


def contradictory(facts: tuple[Term, ...]) -> bool:
    """Whether the facts are shown to contradict each other."""
    try:
        return is_absurd(start(tuple(map(_first_instance, facts)), Budget(QUICK_BUDGET), quick=True))
    except (Exhausted, RecursionError):
        return False


def _first_instance(fact: Term) -> Term:
    body, indices = for_all_indices(fact)
    return substitute(body, dict.fromkeys(indices, ONE))
