import pytest

from benchmarks.inputs import claim
from stepcheck.documents import read_document


@pytest.fixture
def page(tmp_path):
    """The sheet of a page that has some directives, and then one claim."""

    def read(text, *directives):
        (tmp_path / "claim.md").write_text(claim(text, *directives), "utf-8")
        return read_document(tmp_path / "claim.md")

    return read
