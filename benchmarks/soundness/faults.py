"""Where the prover and the evaluator disagree, and the smallest claim on which they still do."""

from typing import NamedTuple
from unittest.mock import patch

from stepcheck.checking.case import Case, objection
from stepcheck.checking.mismatch import shape_mismatch
from stepcheck.elaborate import Refusal
from stepcheck.printing import latex
from stepcheck.prove import Proof
from stepcheck.refute import BRIEF, QUICK, Search
from stepcheck.terms import SCOPES, Context, replace

#: The prover's work on one claim. It is less than a step is allowed, since most of it goes on claims that are false.
BUDGET = 20_000


class Result(NamedTuple):
    """`kind` is proved, conditional, untested (proved, with no point to try), unproved or fault."""

    kind: str
    detail: str = ""


def attack(claim, context, true=False, budget=BUDGET):
    try:
        case = Case(claim, context)
    except Refusal:
        return Result("unproved")
    if shape_mismatch(case):
        return Result("unproved")
    try:
        with patch("stepcheck.prove.proof.FULL_BUDGET", budget):
            proof = case.prove()
    except Exception as error:
        return Result("fault", f"the prover crashed: {error!r}")
    if isinstance(proof, Proof):
        search = Search(case.claim, case.facts + proof.conditions).run(BRIEF)
        if problem := objection(search):
            conditions = "".join(f" if {latex(condition)}" for condition in proof.conditions)
            return Result("fault", f"proved{conditions}, but {problem}")
        return Result("untested" if not search.agreements else "conditional" if proof.conditions else "proved")
    if true and not case.problem.no_counterexample and case.search.run(QUICK, case).witness:
        return Result("fault", f"true, but {objection(case.search)}")
    return Result("unproved")


def _simpler(claim, context):
    for fact in context.facts:
        yield claim, Context(facts=tuple(other for other in context.facts if other is not fact))
    for part in claim.walk():
        if part is not claim and part.op not in SCOPES and part.op not in ("idx", "rel", "diff"):
            for inner in part.args:
                facts = tuple(replace(fact, {part: inner}) for fact in context.facts)
                yield replace(claim, {part: inner}), Context(facts=facts)


def minimised(claim, context, result, budget):
    """Drop facts and parts for as long as the prover is at fault in the same way."""
    for smaller in () if result.detail.startswith("true") else _simpler(claim, context):
        found = attack(*smaller, budget=budget)
        if found.kind == "fault" and found.detail[:6] == result.detail[:6]:
            return minimised(*smaller, found, budget)
    return claim, context, result


def described(claim, context, result):
    return " ; ".join(map(latex, (claim, *context.facts))) + f"\n    {result.detail}"
