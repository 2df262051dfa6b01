import json
import shutil
from pathlib import Path

import pytest

VERSION_1 = Path(__file__).parent / "version-1"
SQUARE = "\\[ (a+b)^2 = a^2 + 2ab + b^2 \\]"
FALSE = "\\[ (a-b)^2 = a^2 - b^2 \\]"


@pytest.fixture
def book(project):
    """Notes with a labelled result, a known mistake and a condition, and the baseline first written of them."""
    shutil.copytree(VERSION_1, project.folder, dirs_exist_ok=True)
    return project


def guard(project, *paths, **options):
    result = project.run(
        "verify", *(paths or ["."]), "--baseline", project.folder / "stepcheck-baseline.json", **options
    )
    return result.returncode, result.stdout


def test_a_version_1_file_opens_and_accepts_its_problems(book):
    assert book.run("verify", ".").returncode == 1
    assert guard(book)[0] == 0
    assert guard(book, "project", cwd=book.folder.parent)[0] == 0


def test_moving_lines_and_rewording_prose_change_nothing(book):
    book.run("baseline", ".", "--out", "before.json")
    book.edit("notes.tex", f"% stepcheck: claim\n{SQUARE}\n", "")
    book.edit("notes.tex", "We start", f"\n\n% stepcheck: claim\n{SQUARE.replace('2ab', '2 a b')}\nLet us begin")
    book.run("baseline", ".", "--out", "after.json")
    assert (book.folder / "after.json").read_bytes() == (book.folder / "before.json").read_bytes()
    assert guard(book)[0] == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FALSE, "\\[ (a-b)^2 = a^2 - 2ab + b^2 \\]"),
        (SQUARE, "\\[ (a+b)^2 = b^2 + 2ba + a^2 \\]"),
        ("&= 2m + 2m", "&= 3m + m"),
        (SQUARE, SQUARE + "\n% stepcheck: define h = 2a\n% stepcheck: claim\n\\[ h - a = a \\]"),
    ],
    ids=["a mistake is mended", "a step is rewritten", "a result is reached another way", "a true step is added"],
)
def test_harmless_edits_pass(book, old, new):
    book.edit("notes.tex", old, new)
    assert guard(book)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("+ 2ab +", "+ 3ab +", "a new problem: this step is refuted"),
        (FALSE, f"{FALSE}\n% stepcheck: claim\n{FALSE}", "a new problem: this step is refuted"),
        ("% stepcheck: assume s > 0\n", "", "was proved and is now conditional"),
        ("assume s > 0", "assume s > 1", "an assumption was added: s > 1"),
        (f"claim\n{SQUARE}", f"given a textbook\n{SQUARE}", "was proved and is now cited"),
        (f"claim\n{SQUARE}", f"skip\n{SQUARE}", "a proved step is now skipped"),
        (SQUARE, f"{SQUARE}\n% stepcheck: given a textbook\n\\[ u^2 = v^3 \\]", "an assumption was added"),
        ("(a+b)^2 = ", "(a+b)^2 \\le ", "was weakened"),
        (f"claim\n{SQUARE}", f"claim\n% stepcheck: define b = 0\n{SQUARE}", "was proved for any b"),
        ("&= 4m", "&\\le 4m + 1", "the labelled result eq:mean changed"),
        ("2(x + y)", "2m + m + m", "the labelled result eq:mean changed"),
        ("\\label{eq:mean}", "", "the labelled result eq:mean disappeared"),
        ("\\frac{x + y}{2}", "\\frac{x^2 - y^2}{2(x - y)}", "the definition of m changed"),
    ],
)
def test_a_change_for_the_worse_is_named(book, old, new, words):
    book.edit("notes.tex", old, new)
    status, report = guard(book)
    assert status == 1 and words in report


@pytest.mark.parametrize(("old", "new"), [("m = a + b", "m = -a - b"), ("$y$ be a number", "$y > 0$")])
def test_what_the_prose_states_is_guarded_too(project, old, new):
    text = "Let $m = a + b$.\n\n$$ m^2 = a^2 + 2ab + b^2 $$\n\nLet $y$ be a number.\n\n$$ \\sqrt{y^2} = y $$\n"
    project.write("notes.md", text)
    project.run("baseline", ".")
    project.edit("notes.md", old, new)
    status, report = guard(project)
    assert status == 1 and ("the definition of m changed" in report or "an assumption was added: y > 0" in report)


def test_a_script_may_not_cite_what_it_proved(project):
    project.script("square.py", "d.claim(sp.Eq((a + b) ** 2, a**2 + 2 * a * b + b**2), label='square')\n")
    project.run("baseline", ".")
    project.edit("square.py", "d.claim(", "d.cite('a textbook', ")
    status, report = guard(project)
    assert status == 1 and "was proved and is now cited" in report


def test_a_deleted_file_is_missed_only_by_a_run_that_covers_it(book):
    book.claims("other.md", "a + a = 2a")
    (book.folder / "notes.tex").unlink()
    assert guard(book, "other.md")[0] == 0
    status, report = guard(book)
    assert status == 1 and "eq:mean disappeared" in report


def test_recording_one_file_keeps_the_others(book):
    book.claims("other.md", "a + a = 3a")
    assert guard(book)[0] == 1
    assert book.run("baseline", "other.md").returncode == 0
    assert guard(book)[0] == 0


def test_nothing_is_written_over_another_file_or_from_an_unusable_run(book):
    before = {path: path.read_bytes() for path in book.folder.iterdir()}
    assert book.run("baseline", ".", "--out", "notes.tex").returncode == 2
    assert book.run("baseline", ".", "missing.md").returncode == 2
    assert {path: path.read_bytes() for path in book.folder.iterdir()} == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"stepcheck_baseline": 1', '"stepcheck_baseline": 3', "version 3"),
        ('"files"', '<<<<<<< HEAD\n"files"', "line 3"),
        ('"proved"', '"fine"', "'fine' is no verdict"),
        ('"proved"', "7", "7 is out of place"),
        ('"steps"', '"stops"', "'stops' is no key"),
    ],
)
def test_an_unusable_baseline_is_refused_with_its_cause(book, old, new, words):
    book.edit("stepcheck-baseline.json", old, new)
    report = book.report(".", "--baseline", "stepcheck-baseline.json")
    assert report["status"] == 2 and words in report["error"]


def test_a_conditional_step_may_not_be_skipped(project):
    project.claims("notes.md", "a + a = 2a", "\\sqrt{a^2} = a")
    project.run("baseline", ".")
    project.edit("notes.md", "claim -->\n$$\\sqrt", "skip -->\n$$\\sqrt")
    status, report = guard(project)
    assert status == 1 and "a conditional step is now skipped" in report


def test_a_renamed_file_keeps_its_entry(project):
    path = project.claims("notes.md", "a + a = 2a \\label{eq:twice}", "a + a = 3a")
    project.run("baseline", ".")
    path.rename(project.folder / "lecture.md")
    assert guard(project)[0] == 0


def test_it_does_not_matter_how_the_recorded_formulas_were_printed(book):
    book.run("baseline", ".")
    reprinted = {"2 a b": "b \\\\cdot 2a", "s > 0": "0 \\\\lt s", "x + y": "y+x", "\\frac": "\\dfrac", "\\ne": "\\neq"}
    for old, new in reprinted.items():
        book.edit("stepcheck-baseline.json", old, new)
    assert guard(book)[0] == 0


def test_runs_at_the_same_time_lose_no_entry_and_leave_nothing_behind(project):
    names = [project.claims(f"page{number}.md", f"a + {number} = {number} + a").name for number in range(8)]
    runs = [project.start("baseline", name) for name in names]
    assert [run.communicate()[1] for run in runs] == [""] * len(names)
    assert list(json.loads((project.folder / "stepcheck-baseline.json").read_bytes())["files"]) == names
    assert sorted(path.name for path in project.folder.iterdir()) == [*names, "stepcheck-baseline.json"]


@pytest.mark.parametrize(
    "claim", ["9^{9^{9^9}} = (a + b + c + d)^{99999}", "(" * 5000, "x" + "^{x" * 90 + "}" * 90 + " = 1", "1/0 = 0^{-1}"]
)
def test_any_recorded_formula_can_be_compared(project, claim):
    project.claims("notes.md", "a + a = 2a", before="<!-- stepcheck: assume a > 0 -->\n")
    entry = {"assumptions": [claim], "steps": [{"claim": claim, "verdict": "proved"}]}
    project.write("stepcheck-baseline.json", json.dumps({"stepcheck_baseline": 2, "files": {"notes.md": entry}}))
    status, report = guard(project)
    assert status == 1 and "no longer checked" in report


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("m = a + b", "m = b + a", 0), ("y > 0", "y \\ge 0", 0), ("y > 0", "y > 1", 1), ("a + b$", "-a - b$", 1)],
)
def test_version_1_still_guards_what_the_prose_states(project, old, new, status):
    project.write("notes.md", "Let $m = a + b$ and $y > 0$.\n\n$$ m^2 + \\sqrt{y^2} = (a + b)^2 + y $$\n")
    step = {"claim": "m^2 + \\sqrt{y^2} = (a + b)^2 + y", "verdict": "proved"}
    files = {"notes.md": {"given": ["m = a + b", "y > 0"], "steps": [step]}}
    project.write("stepcheck-baseline.json", json.dumps({"stepcheck_baseline": 1, "files": files}))
    project.edit("notes.md", old, new)
    assert guard(project)[0] == status
