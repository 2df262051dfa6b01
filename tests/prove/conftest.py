import pytest

from stepcheck.check.case import Case
from stepcheck.elaborate import Refusal
from stepcheck.prove import Stuck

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
def verdict(attempt):
    """`proved`, `conditional` or `open`, from the prover alone."""

    def judge(*texts):
        result = attempt(*texts)
        return "open" if isinstance(result, Stuck) else "conditional" if result.conditions else "proved"

    return judge
