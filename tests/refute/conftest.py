import pytest

from stepcheck.check.decide import decide
from stepcheck.refute import THOROUGH, Search


@pytest.fixture
def search(read):
    """What the evaluator alone finds."""

    def run(*texts):
        claim, context = read(*texts)
        return Search(*context.spelled_out(claim)).run(THOROUGH)

    return run


@pytest.fixture
def outcome(read):
    return lambda *texts: decide(*read(*texts))
