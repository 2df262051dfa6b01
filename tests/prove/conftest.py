import pytest

from stepcheck.prove import Stuck, prove

pytest.register_assert_rewrite("tables")


@pytest.fixture
def attempt(read):
    """What the prover alone makes of a LaTeX claim and its assumptions."""

    def run(*texts):
        claim, context = read(*texts)
        return prove(*context.spelled_out(claim))

    return run


@pytest.fixture
def verdict(attempt):
    """`proved`, `conditional` or `open`, from the prover alone."""

    def judge(*texts):
        result = attempt(*texts)
        return "open" if isinstance(result, Stuck) else "conditional" if result.conditions else "proved"

    return judge
