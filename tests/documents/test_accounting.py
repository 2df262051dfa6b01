"""Each formula becomes a step or is listed, and a failure in one costs no other."""

import json

import pytest

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import page, read_document
from stepcheck.documents.symbols import sections
from stepcheck.documents.verdicts import steps
from stepcheck.latex.displays import layout
from stepcheck.latex.grammar import products
from stepcheck.report.json_report import as_json
from stepcheck.report.recording import record_of
from stepcheck.report.terminal import text_report
from stepcheck.terms import number


@pytest.fixture
def record(tmp_path):
    def record(text):
        path = tmp_path / "notes.md"
        path.write_text(text, "utf-8")
        return record_of(str(path), [check_steps(read_document(path))])

    return record


@pytest.mark.parametrize(
    ("text", "listed", "reason"),
    [
        ("$$x + 1$$", "x + 1", "an expression"),
        (r"$$|x| = x \quad \text{for } x > 0$$", "x > 0", "a condition"),
        (r"$$\min_x f(x) \quad \text{s.t. } g(x) = 0$$", "g(x) = 0", "a condition of an expression"),
        (r"$$\text{(only words here)}$$", r"\text{(only words here)}", "no formula"),
        (r"We have $\log(ab) = \log a + \log b$.", r"\log(ab) = \log a + \log b", "not decided"),
    ],
)
def test_what_claims_nothing_is_listed_with_its_reason(record, text, listed, reason):
    file = record(text)
    (item,) = (item for item in json.loads(as_json([file], 0))["files"][0]["unchecked"] if item["text"] == listed)
    assert reason in item["reason"]
    assert item["reason"] in text_report([file], verbose=True)
    assert item["reason"] not in text_report([file])


def test_inline_steps_stand_in_the_order_of_the_page(record):
    file = record("$$1 + 1 = 2$$\n\nSo $2 + 2 = 5$ and $\\log(ab) = \\log a + \\log b$.\n\n$$3 + 3 = 6$$")
    assert [(step["line"], step["verdict"]) for step in file["steps"]] == [(1, "proved"), (3, "refuted"), (5, "proved")]


@pytest.mark.parametrize(
    ("module", "name", "is_second"),
    [
        (layout, "tokens_of", lambda source: "77" in source),
        (products, "continued", lambda reader, first: "77" in reader.texts),
        (sections, "infer_sizes", lambda term, *_: number(77) in term.walk()),
        (page, "unchecked_in", lambda passage, lines: "77" in passage.piece.text),
        (steps, "forms_of", lambda row, *_: "154" in row.text),
    ],
)
def test_a_failure_of_our_own_costs_one_formula(record, monkeypatch, module, name, is_second):
    works = getattr(module, name)

    def failing(*arguments):
        if is_second(*arguments):
            raise RecursionError
        return works(*arguments)

    monkeypatch.setattr(module, name, failing)
    found = record("$$1 + 1 = 2$$\n\n$$2 \\cdot 77 = 154$$\n\n$$2 + 2 = 5$$")["steps"]
    first, second, third = (step["verdict"] for step in found)
    assert (first, third) == ("proved", "refuted")
    assert second in ("unread", "open")
