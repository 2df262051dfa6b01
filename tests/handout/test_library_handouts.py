"""The handouts of the derivations that ship with the project.

After a deliberate change, refresh the pinned handouts and read their diff:

    stepcheck handout derivations/linear_regression.py derivations/additive_noise.py --to md --out tests/handout/pinned
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy
import pytest

from stepcheck.handout import Edition, write_handout
from stepcheck.handout.blanks import Blanks
from stepcheck.run import check_paths
from stepcheck.run.options import Options
from stepcheck.run.workings import Workings

LIBRARY = Path(__file__).parents[2] / "derivations"
NAMES = sorted(path.stem for path in LIBRARY.glob("*.py"))
OPTIONS = Options(timeout=120, jobs=1, cache=False)
WORKINGS = Workings(OPTIONS)

pytestmark = pytest.mark.usefixtures("desk")


@cache
def checked(name):
    return check_paths([LIBRARY / f"{name}.py"], OPTIONS, keep_sheets=True)[0]


def whole_library():
    return [sheet for name in NAMES for sheet in checked(name).sheets]


@pytest.mark.parametrize("name", ["linear_regression", "additive_noise"])
def test_the_markdown_is_as_pinned(desk, name):
    write_handout(checked(name).sheets, name, to=["md"])
    pinned = (Path(__file__).parent / "pinned" / f"{name}.md").read_text("utf-8")
    assert desk.source(f"{name}.md").splitlines()[:-1] == pinned.splitlines()[:-1]  # the last line names the input


@pytest.mark.parametrize("to", ["md", "tex"])
@pytest.mark.parametrize("name", NAMES)
def test_a_handout_reads_back_with_the_same_verdicts(desk, name, to):
    record = checked(name).record
    corrections = [
        step for finding in record["findings"] for step in finding["corrections"] if step not in record["steps"]
    ]
    (path,) = write_handout(checked(name).sheets, name, to=[to]).paths
    again = Counter(step["verdict"] for step in check_paths([path], OPTIONS)[0].record["steps"])
    assert set(again) <= {"proved", "assumed"}
    skipped = path.read_text("utf-8").count("gives all solutions of") + path.read_text("utf-8").count(
        "is a solution of"
    )
    assert again["proved"] + skipped >= sum(step["verdict"] == "proved" for step in record["steps"] + corrections)


@pytest.mark.parametrize("to", ["tex", "pdf"])
@pytest.mark.parametrize("edition", list(Edition))
def test_nothing_runs_off_the_page(desk, edition, to):
    detail = edition is Edition.SOLUTIONS
    (path,) = write_handout(
        whole_library(), "library", to=[to], edition=edition, detail=detail, workings=WORKINGS
    ).paths
    assert desk.right_edge(path.name) < 528


def test_the_markdown_is_portable(desk):
    write_handout(whole_library(), "library", to=["md"])
    page = desk.source("library.md")
    displays = re.findall(r"\n\n\$\$\n(.*?)\n\$\$\n\n", page, re.DOTALL)
    assert 2 * len(displays) == page.count("$$") > 0
    assert not re.findall(r"\n\n|\n[-+>]|\\\\[^\n]|\\[,!;{}|]|\\operatorname", "\n".join(displays))


@pytest.mark.parametrize("width", [375, 1200])
def test_the_page_never_scrolls_sideways_and_every_formula_is_set(desk, width):
    write_handout(whole_library(), "library", to=["html"], workings=WORKINGS)
    faults = "page.querySelectorAll('merror, .math-core-error').length"
    assert desk.in_browser("library.html", f"[page.documentElement.scrollWidth, {faults}]", width) == f"{width},0"


def test_nine_proved_rows_in_ten_have_a_working_and_so_have_all_of_the_two_sources():
    rows = [
        (name, working)
        for name in NAMES
        for sheet in checked(name).sheets
        for at, working in WORKINGS.of(sheet, range(len(sheet.outcomes))).items()
        if sheet.outcomes[at].verdict == "proved"
    ]
    lacking = [name for name, working in rows if not working]
    assert len(lacking) <= len(rows) / 10
    assert not {"linear_regression", "additive_noise"}.intersection(lacking)


@pytest.mark.parametrize(
    ("name", "answers"),
    [("poisson_mle", [r"\lambda = \bar{x}"]), ("additive_noise", [r"\sigma_X^2 = v_x", r"\sigma_N^2 = v_r"])],
)
def test_a_solution_is_no_subscript_of_a_later_row_in_the_worksheet(desk, name, answers):
    write_handout(checked(name).sheets, name, to=["md"], edition="worksheet", workings=WORKINGS)
    assert not [answer for answer in answers if answer in desk.source(f"{name}-worksheet.md")]


@pytest.mark.parametrize("name", NAMES)
def test_no_answer_has_been_shown_before_its_blank(name):
    (sheet,) = checked(name).sheets
    blanks = Blanks(sheet, range(len(sheet.outcomes)))
    assert blanks.positions and all(blanks.secrets[at] for at in blanks.positions if sheet.sheet.steps[at].blank)


def test_the_fitted_line_is_numpys(desk):
    write_handout(checked("linear_regression").sheets, "fit", to=["md"])
    example = desk.source("fit.md").rpartition("**Example")[2]

    def values(name):
        lines = re.findall(rf"^\| \${re.escape(name)}(?: = [^$]*)?\$ (.*)", example, re.MULTILINE)
        return [float(value) for line in lines for value in re.findall(r"\$(.*?)\$", line)]

    fit = numpy.polyfit(values("x_i"), values("y_i"), 1)
    assert values(r"\hat{a}") + values(r"\hat{b}") == pytest.approx(fit, rel=5e-4)
    assert "<svg" in desk.source(re.search(r"!\[.*\]\((.*)\)", example)[1])
