"""Workings in the terminal and in handouts."""

import json

import pytest

from stepcheck.handout import write_handout
from stepcheck.run import Options, check_paths
from stepcheck.run.cache import Cache
from stepcheck.run.workings import Workings

FORMATS = ("md", "tex", "html", "pdf")
LOGS = """d.assume(c > 0)
d.chain(sp.log(c**2 * sp.exp(a))).equals(2 * sp.log(c) + a)
d.chain(a * (b + 1)).equals(a * b + a)"""


def test_explain_prints_the_skipped_lines_of_a_script(desk):
    assert desk.run("explain", f"{desk.script(LOGS).name}:8") == 0
    assert "= log(c²) + log(exp(a))\n" in desk.output
    assert "The log of a product is a sum:  log(ab) = log a + log b for a, b > 0" in desk.output
    assert "here c² > 0, since c > 0" in desk.output
    assert "Multiply out" not in desk.output


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_explain_takes_a_row_of_a_document_and_a_place_from_a_report(desk, start, end):
    page = ["$$", r"\begin{aligned}", r"(x + 1)^2 - 1 &= x^2 + 2x \\", "&= x^2 + 3x", r"\end{aligned}", "$$", ""]
    (desk.folder / "page.md").write_bytes((start + end.join(page)).encode())
    assert desk.run("explain", "page.md:3:15") == 0 and "Expand the square" in desk.output
    assert desk.run("explain", "page.md:4") == 1 and "only a proved step has a working" in desk.output


def test_a_working_keeps_the_author_s_ln_and_powers_of_e_and_knows_the_page_s_definitions(desk):
    steps = (r"\ln(e^a u) = a + \ln 3 + \ln c", r"\sum_{k=0}^\infty \frac{c^k}{k!} e^{-c} = 1")
    desk.write("page.md", "Let $c > 0$, and define $u = 3c$.\n" + "".join(f"\n$${step}$$\n" for step in steps))
    assert desk.run("explain", "page.md:3", "page.md:5") == 0, desk.output
    assert "Write out u = 3c" in desk.output and "ln(e^x) = x" in desk.output and "e^c" in desk.output
    assert "log(" not in desk.output and "exp(" not in desk.output


def test_explain_gives_a_conditional_step_its_working_and_a_refuted_one_its_point(desk):
    desk.script("d.chain(sp.sqrt(a**2)).equals(a)\nd.chain((a + 1) ** 2).equals(a**2 + 1)")
    assert desk.run("explain", "notes.py:7") == 3
    assert "takes for granted: a ≥ 0" in desk.output and "= |a|" in desk.output
    assert desk.run("explain", "notes.py:8") == 1 and "at a = " in desk.output


@pytest.mark.parametrize(
    ("target", "message"),
    [("notes.py", "FILE:LINE"), ("notes.py:2", "the nearest is at notes.py:7"), ("gone.py:1", "gone.py")],
)
def test_explain_says_what_is_wrong_with_its_call(desk, target, message):
    desk.script(LOGS)
    assert desk.run("explain", target) == 2 and message in desk.output


@pytest.mark.parametrize("to", FORMATS)
def test_detail_prints_each_working(desk, to):
    desk.handout(desk.script(LOGS), "--to", to, "--detail")
    seen = desk.seen(f"notes.{to}")
    assert "The log of a product is a sum" in seen and "since" in seen and "Multiply out" in seen
    assert to != "html" or desk.source("notes.html").count(" open>") == 2


@pytest.mark.parametrize("to", ["md", "tex"])
def test_a_handout_in_detail_reads_back_with_its_own_steps_only(desk, to):
    desk.handout(desk.script(LOGS), "--to", to, "--detail")
    assert desk.run("verify", desk.build / f"notes.{to}") == 0, desk.output
    assert "2 proved" in desk.output


def test_a_worksheet_has_no_workings(desk):
    assert desk.run("handout", desk.script(LOGS), "--edition", "worksheet", "--detail") == 2
    desk.handout("notes.py", "--edition", "worksheet", "--to", "html")
    assert "log(a" not in desk.seen("notes-worksheet.html") and 'class="law"' not in desk.source("notes-worksheet.html")


def test_workings_are_sought_once_and_an_edit_loses_only_its_own(desk, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(desk.folder / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(desk.folder / "state"))

    def search(body):
        (sheet,) = check_paths([desk.script(body)], Options(jobs=1), keep_sheets=True)[0].sheets
        found = Workings(Options(jobs=1)).of(sheet, range(3))
        return found, set(json.loads(Cache(Options()).workings(sheet.sheet.steps[0].place.path, "Squares")))

    first, kept = search(LOGS)
    assert search(LOGS) == (first, kept) and len(kept) == 2 and len(first[1]) == 2
    _, after = search(LOGS.replace("a * b + a", "a + a * b"))
    assert len(after) == 2 and len(after & kept) == 1


def test_a_search_that_passes_the_time_limit_costs_only_a_warning(desk):
    (file,) = check_paths([desk.script(LOGS)], Options(jobs=1, cache=False), keep_sheets=True)
    workings = Workings(Options(timeout=1e-6, jobs=1, cache=False))
    written = write_handout(file.sheets, "notes", to=["html"], workings=workings)
    assert len(written.warnings) == 2 and "line 8 has no working, as it timed out" in written.warnings[0]
    assert "2 proved" in desk.seen("notes.html")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('d.solution({f(a): b * sp.exp(-3 * a)}, of="f\'(a) + 3 f(a) = 0", complete=True)', "to find f'(a)"),
        ("d.chain(sp.cos(a)).approximately(1 - a**2 / 2, near={a: 0})", "Taylor's formula"),
        ("d.chain((a + 6) / (a + 2)).tends_to(3, near={a: 0})", "continuous, so put in a = 0"),
        ("d.chain((2 * a**3 + 1) / (a + 5)).asymptotic_to(2 * a**2, near={a: sp.oo})", "highest power of a"),
        ("d.chain(a**2 + b**2).equals((a + sp.I * b) * (a - sp.I * b))", "The square of i"),
    ],
)
def test_solutions_limits_and_complex_numbers_have_workings(desk, step, words):
    desk.script(f'f = sp.Function("f")\n{step}')
    assert desk.run("explain", "notes.py:8") == 0 and words in desk.output, desk.output


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        (
            r"Let $p_i = e^{a_i}$ and $E = \sum_{i=1}^n t_i p_i^2$. Then | "
            r"$$ \frac{\partial E}{\partial a_j} = \sum_{i=1}^n 2 t_i p_i \frac{\partial p_i}{\partial a_j} $$",
            "The chain rule",
        ),
        (
            r"Let $|q| < 1$. | $$ \frac{1 - q^n}{1 - q} \to \frac{1}{1 - q} \quad \text{as } n \to \infty $$",
            "tends to 0",
        ),
        (r"Let $c > 0$. | $$ \log c^2 = 2 \log c $$ | $$ \ln(3 c^2) = \ln 3 + 2 \ln c $$", "= ln 3 + ln(c²)"),
    ],
)
def test_the_last_row_of_a_page_has_a_working_in_its_own_notation(desk, page, shown):
    path = desk.write("page.md", page.replace(" | ", "\n\n"))
    assert desk.run("explain", f"page.md:{len(path.read_text().splitlines())}") == 0, desk.output
    assert shown in desk.output and "No working" not in desk.output


def test_each_part_of_a_solution_has_its_own_lines(desk):
    desk.script(
        "d.chain(sp.Sum((x[i] + a) ** 2 - x[i] ** 2, (i, 1, n))).equals(a * (2 * sp.Sum(x[i], (i, 1, n)) + n * a))"
    )
    desk.handout("notes.py", "--to", "md", "--edition", "solutions", "--detail")
    first, _, rest = desk.source("notes-solutions.md").partition("Working of (1.i)")[2].partition("(1")
    assert "Expand the square" in first and "Expand the square" not in rest


def test_no_line_of_a_web_page_starts_with_the_full_stop_of_a_formula(desk):
    desk.script('d.prose("Words and more words on $a + b$. " * 30)\nd.chain(a * (b + 1)).equals(a * b + a)')
    desk.handout("notes.py", "--to", "html")
    counts = "[...page.querySelectorAll('p .unbroken')].map(each => each.getClientRects().length).join('')"
    assert set(desk.in_browser("notes.html", counts, 333)) == {"1"}
