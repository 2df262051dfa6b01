import pytest

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def read(write):
    def read(text, name="notes.md", **options):
        return read_document(write(name, text), **options)

    return read


@pytest.fixture
def judged(read):
    """The verdicts on a file's steps."""

    def judged(text, name="notes.md", **options):
        return " ".join(outcome.verdict for outcome in check_steps(read(text, name, **options)).outcomes)

    return judged
