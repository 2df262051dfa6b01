"""The verdict on one claim."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..elaborate import Refusal, other_conventions, other_transforms, whole_numbers, wider_readings
from ..elaborate.approximations import needs_meaning
from ..model import Counterexample, Outcome, Verdict
from ..printing import plain
from ..prove import Proof, Stuck, contradictory, limit_fails
from ..refute import BRIEF, QUICK, THOROUGH, Effort
from ..terms import INFINITY, Context, DefinitionError, Term, conjuncts
from .approximations import decide_approximation
from .case import SIDES, Case, is_equation, is_inequality, named, objection, shown
from .conditions import in_authors_names, unfit
from .generic import fails_generically
from .hints import hint
from .mismatch import shape_mismatch

#: The latest refuted cases, so that `explained` need not search again.
_refuted: deque[Case] = deque(maxlen=4)


def decide(claim: Term, context: Context, hints: bool = True, thorough: bool = True) -> Outcome:
    """Prove or refute a statement, or say why neither was done. Unless thorough, try only a few samples."""
    try:
        if needs_meaning(unfolded := context.unfold(claim), context):
            return decide_approximation(unfolded, context, partial(decide, hints=False, thorough=thorough))
        case = Case.to_decide(claim, context)
        outcome = _verdict(case, thorough)
        if outcome.verdict is Verdict.REFUTED and (doubt := _doubt(case, thorough)):
            return Outcome(Verdict.OPEN, doubt)
        if outcome.verdict is Verdict.REFUTED:
            outcome = _unless_whole(case, outcome, thorough)
        if outcome.verdict is Verdict.PROVED and (defaults := tuple(_needed_defaults(case))):
            reason = "holds if " + " and ".join(map(plain, defaults))
            return replace(outcome, verdict=Verdict.CONDITIONAL, reason=reason, conditions=defaults)
    except (DefinitionError, Refusal) as error:
        return Outcome(Verdict.OPEN, str(error))
    except RecursionError:
        return Outcome(Verdict.OPEN, "the formula is nested too deeply")
    except MemoryError:
        raise
    except Exception as error:
        return _our_bug(f"{type(error).__name__}: {error}")
    if outcome.verdict is not Verdict.REFUTED:
        return outcome
    _refuted.appendleft(case)
    return explained(claim, context, outcome) if hints else outcome


def _doubt(case: Case, thorough: bool) -> str | None:
    """Why a counterexample does not count: it rests on a guess, or on a convention that the author has not chosen."""
    for convention, problem in other_conventions(case.problem):
        if _verdict(Case(case.written, case.context, problem), thorough).verdict is not Verdict.REFUTED:
            return f"it is false as read, but may be true if {convention}"
    for convention, claim in other_transforms(case.context.unfold(case.written)):
        if _verdict(Case(claim, case.context), thorough).verdict is not Verdict.REFUTED:
            return f"it is false as read, but may be true if {convention}"
    return case.problem.no_counterexample


def _unless_whole(case: Case, refuted: Outcome, thorough: bool) -> Outcome:
    """A counterexample with n = ½ stands only if the claim is not true of natural numbers."""
    wholes, witness = whole_numbers(case.problem), case.search.witness
    values = dict(witness.values) if witness else {}
    if all(values.get(whole.args[0], "1").lstrip("0").isdecimal() for whole in wholes):
        return refuted
    narrower = Case(case.written, case.context.given(*wholes))
    outcome = _verdict(narrower, thorough)
    if outcome.verdict in (Verdict.PROVED, Verdict.CONDITIONAL):
        conditions = (*wholes, *outcome.conditions)
        reason = "holds if " + " and ".join(map(plain, conditions))
        return replace(refuted, verdict=Verdict.CONDITIONAL, reason=reason, conditions=conditions, rules=outcome.rules)
    if outcome.agreed:
        return Outcome(Verdict.OPEN, f"it is false as read, but may be true if {' and '.join(map(plain, wholes))}")
    return refuted


def _needed_defaults(case: Case) -> Iterator[Term]:
    """The defaults without which a proved claim is false, where its notation hints that they are not meant."""
    for default, fact in wider_readings(case.problem, case.context.facts):
        with suppress(Refusal):
            search = Case(case.written, case.context.given(*conjuncts(fact))).search.run(BRIEF)
            if search.witness or search.disagreement:
                yield from conjuncts(default)


def _verdict(case: Case, thorough: bool) -> Outcome:
    if mismatch := shape_mismatch(case):
        return mismatch

    search = case.search.run(QUICK, case)
    if search.example is None and contradictory(case.facts):
        return Outcome(Verdict.OPEN, "the assumptions contradict each other", contradictory=True)
    if search.example is None and case.claim.op == "implies" and contradictory((*case.facts, case.claim.args[0])):
        return Outcome(Verdict.OPEN, "its premise is never true of real numbers under the assumptions")

    effort = THOROUGH if thorough else QUICK
    proof = _attempt_proof(case, effort)
    if isinstance(proof, Proof):
        check = case.cross_check(proof)
        if problem := objection(check):
            return _our_bug(f"the prover accepts this step, but {problem}")
        if not proof.conditions:
            return Outcome(Verdict.PROVED, rules=proof.rules, agreed=check.agreements > 0, instances=proof.instances)
        if fault := unfit(case, proof.conditions, check):
            proof = Stuck(fault)
        elif _hides_a_slip(case):
            proof = Stuck("a condition would only hide a slip")
        else:
            return _conditional(case, proof)

    if case.problem.no_counterexample:
        return Outcome(
            Verdict.OPEN, f"{proof.reason}; no counterexample is sought, as {case.problem.no_counterexample}"
        )
    if witness := search.run(effort, case).witness:
        reason = f"left is {witness.left}, right is {witness.right}"
        return Outcome(Verdict.REFUTED, reason, counterexample=shown(witness))
    return (_missing_side(case) if thorough or search.agreements else None) or _open(case, proof.reason)


def _attempt_proof(case: Case, effort: Effort) -> Proof | Stuck:
    """The prover searches only if no counterexample is known. A false inequality often survives the first samples."""
    if case.problem.no_counterexample:
        return case.prove()
    if case.search.witness and fails_generically(case):
        return Stuck("it is false")
    if case.search.witness or is_inequality(case.claim):
        proof = case.prove(quick=True)
        if isinstance(proof, Proof) or case.search.run(effort, case).witness:
            return proof
    return case.prove()


def _hides_a_slip(case: Case) -> bool:
    """Almost any false inequality holds somewhere. That is no excuse where one sign or factor makes it sharp."""
    return bool(is_inequality(case.claim) and case.search.run(BRIEF, case).witness and hint(case, ("sign", "factor")))


def _conditional(case: Case, proof: Proof) -> Outcome:
    conditions = in_authors_names(case, proof.conditions)
    witness = None if case.problem.no_counterexample else case.search.run(BRIEF, case).witness
    return Outcome(
        Verdict.CONDITIONAL,
        "holds if " + " and ".join(map(plain, conditions)),
        conditions,
        proof.rules,
        counterexample=shown(witness) if witness else None,
        instances=proof.instances,
    )


def _missing_side(case: Case) -> Outcome | None:
    """A side that provably has no finite value refutes. Samples must not have agreed, unless on a bound."""
    example = case.search.example
    if case.claim.op != "rel" or example is None or example.presumed:
        return None
    for position, side in enumerate(case.claim.args):
        if side.op == "optimum" or (side.is_a("limit", "integral", "sum") and not case.search.agreements):
            values, other = case.search.value_at_example(case.claim.args[1 - position])
            if why := limit_fails(side, case.facts):
                value, words = "undefined", f"does not exist: {why}"
            elif is_equation(case.claim) and (value := _infinite(case, side)) and other not in (None, value):
                words = "is infinite"
            else:
                continue
            left, right = (value, other or "not known")[:: -1 if position else 1]
            point = Counterexample(named(values), left, right)
            return Outcome(Verdict.REFUTED, f"the {SIDES[position]} side {words}", counterexample=point)
    return None


def _infinite(case: Case, side: Term) -> str:
    """±∞ in plain text, if that is the side's proved value."""
    form = case.closed_form(side)
    return plain(form) if form in (INFINITY, -INFINITY) else ""


def _open(case: Case, reason: str) -> Outcome:
    search = case.search
    agreed = search.agreements > 0 and search.disagreement is None
    if search.disagreement:
        samples = f"by a numerical estimate, which is no certainty, it fails: {objection(search)}"
    elif agreed:
        samples = f"the sides agreed at {search.agreements} sample{'s' * (search.agreements > 1)}"
        samples += ", as far as their digits were computed" * search.inexact
    else:
        samples = f"no sample could be tested: {search.obstacle or 'none obeyed the assumptions'}"
    return Outcome(Verdict.OPEN, f"{reason}; {samples}", agreed=agreed)


def _our_bug(what: str) -> Outcome:
    return Outcome(Verdict.OPEN, f"this is a bug in stepcheck, please report it: {what}")


def explained(claim: Term, context: Context, outcome: Outcome, kinds: Collection[str] | None = None) -> Outcome:
    """A refutation with its likely slip, of any kind or of the given ones, if one can be proved.

    A failure to explain never hides the verdict.
    """
    if outcome.verdict is not Verdict.REFUTED:
        return outcome
    try:
        case = next((case for case in _refuted if case.written is claim and case.context == context), None)
        found = hint(case or Case(claim, context), kinds)
    except Exception:
        return outcome
    return replace(outcome, hint=found.text, slip=found.kind) if found else outcome
