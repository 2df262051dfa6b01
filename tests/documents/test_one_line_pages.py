"""Pages of one line each, under a heading that says what must become of them. A ¶ stands for a line break."""

from pathlib import Path

import pytest

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document

PASSING, ALARMS = {"proved", "assumed"}, {"refuted", "suspect"}
EXPECTED = {
    "proved": lambda found: "proved" in found and set(found) <= PASSING,
    "passes": lambda found: found and set(found) <= PASSING,
    "conditional": lambda found: "conditional" in found and set(found) <= {"conditional", *PASSING},
    "is not conditional": lambda found: found[-1] in ("open", *ALARMS),
    "does not pass": lambda found: not set(found) <= PASSING,
    "raises an alarm": lambda found: not ALARMS.isdisjoint(found),
    "raises no alarm": ALARMS.isdisjoint,
    "undecided": lambda found: not set(found) <= PASSING and ALARMS.isdisjoint(found),
    "first step open": lambda found: found[0] in ("open", "unread") and ALARMS.isdisjoint(found),
    "no step": lambda found: not found,
}


def pages():
    for path in sorted(Path(__file__).with_name("pages").glob("*.txt")):
        for section in ("\n" + path.read_text("utf-8")).split("\n## ")[1:]:
            heading, *lines = section.strip().split("\n")
            yield from ((heading, line) for line in lines)


@pytest.mark.parametrize(("heading", "line"), list(pages()))
def test_page(tmp_path, heading, line):
    expected, _, setting = heading.partition(", ")
    path = tmp_path / ("notes.tex" if setting == "in LaTeX" else "notes.md")
    path.write_text("<!-- stepcheck: claim -->\n" * (setting == "under claim") + line.replace("¶", "\n"), "utf-8")
    found = ["suspect" if outcome.suspect else outcome.verdict for outcome in check_steps(read_document(path)).outcomes]
    assert EXPECTED[expected](found), found
