import pytest

from stepcheck.latex import parse
from stepcheck.terms import Context


@pytest.fixture
def read():
    """A LaTeX claim and its context. An assumption with `:=` is a definition."""

    def read(claim, *assumptions):
        context = Context()
        for text in assumptions:
            statement = parse(text.replace(":=", "="), context)
            context = context.define(*statement.args) if ":=" in text else context.assume(statement)
        return parse(claim, context), context

    return read
