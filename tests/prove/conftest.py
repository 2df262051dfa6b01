import pytest

from stepcheck.latex import parse
from stepcheck.prove import Stuck, prove
from stepcheck.terms import Context


def _attempt(claim, *assumptions):
    context = Context()
    for text in assumptions:
        statement = parse(text.replace(":=", "="), context)
        context = context.define(*statement.args) if ":=" in text else context.assume(statement)
    return prove(*context.spelled_out(parse(claim, context)))


@pytest.fixture
def attempt():
    """What the prover alone makes of a LaTeX claim. An assumption with `:=` is a definition."""
    return _attempt


@pytest.fixture
def verdict():
    """`proved`, `conditional` or `open`, from the prover alone."""

    def judge(claim, *assumptions):
        result = _attempt(claim, *assumptions)
        return "open" if isinstance(result, Stuck) else "conditional" if result.conditions else "proved"

    return judge
