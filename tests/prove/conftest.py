from functools import cache

import pytest

from stepcheck.checking.case import Case
from stepcheck.checking.decide import decide
from stepcheck.elaborate import Refusal
from stepcheck.prove import EXHAUSTED, Stuck
from stepcheck.refute import THOROUGH

pytest.register_assert_rewrite("tables")


@pytest.fixture
def attempt(read):
    """What the prover alone makes of a LaTeX claim and its assumptions."""

    def run(*texts):
        try:
            return Case(*read(*texts)).prove()
        except Refusal as refusal:
            return Stuck(str(refusal))

    return run


@pytest.fixture
def verdict(attempt, read):
    """`proved` or `conditional`, from the prover alone. If it finds no proof, the claim is one of these:

    false      the prover stops of itself, and the claim is shown to be false or undefined somewhere
    open       the prover stops of itself, and the claim is not shown to be false: it may be true, or beyond samples
    exhausted  the prover runs out of work, which says nothing about its rules
    """

    def judge(*texts):
        result = attempt(*texts)
        if not isinstance(result, Stuck):
            return "conditional" if result.conditions else "proved"
        return "exhausted" if result.reason == EXHAUSTED else "false" if _fails(*read(*texts)) else "open"

    return judge


@cache
def _fails(claim, context):
    try:
        search = Case(claim, context).search.run(THOROUGH)
    except Refusal:
        return False
    found = search.witness or search.undefined or search.disagreement
    return bool(found) or decide(claim, context, hints=False).verdict == "refuted"
