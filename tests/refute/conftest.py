import pytest

from stepcheck.check.decide import decide
from stepcheck.latex import parse
from stepcheck.refute import THOROUGH, Search
from stepcheck.terms import Context


def _read(claim, *assumptions):
    context = Context()
    for text in assumptions:
        statement = parse(text.replace(":=", "="), context)
        context = context.define(*statement.args) if ":=" in text else context.assume(statement)
    return parse(claim, context), context


@pytest.fixture
def read():
    """A LaTeX claim and its context. An assumption with `:=` is a definition."""
    return _read


@pytest.fixture
def search():
    """What the evaluator alone finds."""

    def run(*texts):
        claim, context = _read(*texts)
        return Search(*context.spelled_out(claim)).run(THOROUGH)

    return run


@pytest.fixture
def outcome():
    return lambda *texts: decide(*_read(*texts))
