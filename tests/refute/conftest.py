import pytest

from stepcheck.checking.case import Case
from stepcheck.checking.decide import decide
from stepcheck.refute import THOROUGH


@pytest.fixture
def search(read):
    """What the evaluator alone finds."""

    def run(*texts):
        return Case(*read(*texts)).search.run(THOROUGH)

    return run


@pytest.fixture
def outcome(read):
    return lambda *texts: decide(*read(*texts))
