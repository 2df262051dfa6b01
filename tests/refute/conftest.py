import pytest

from stepcheck.checking import case
from stepcheck.checking.case import Case
from stepcheck.checking.decide import decide
from stepcheck.refute import THOROUGH


def _forget_results():
    case._sampled.clear()
    for cached in (case._meaning, case._quick_proof, case.follows):
        cached.cache_clear()


@pytest.fixture
def monkeypatch(monkeypatch):
    """A stand-in for a stage is asked afresh, and what it answers reaches no later test."""
    _forget_results()
    yield monkeypatch
    _forget_results()


@pytest.fixture
def search(read):
    """What the evaluator alone finds."""

    def run(*texts):
        return Case(*read(*texts)).search.run(THOROUGH)

    return run


@pytest.fixture
def outcome(read):
    return lambda *texts: decide(*read(*texts))
