"""What a reader finds in each format and edition."""

import json
import re

import pytest

from stepcheck.printing.signs import SIGNS

FORMATS = ("md", "tex", "html", "pdf")
CHAIN = """
square = d.chain((a + 17) ** 2 - a**2, label="square")
square.equals(a * (a + 34) + 289 - a**2, "multiply out", blank=True)
square.equals(34 * a + 289, "cancel")
"""


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


@pytest.mark.parametrize("to", FORMATS)
def test_words_stay_text(desk, to):
    signs = r"& % $ # _ < > \ { } @ ~ ^ | café σ <b>x</b> \input{x} #read(y) [z] a--b"
    body = f"d.heading({'Head ' + signs!r})\nd.prose({'Prose ' + signs!r})\nd.chain(a).equals(a, {'Why ' + signs!r})"
    desk.handout(desk.script(body, title=f"Title {signs}"), "--to", to)
    seen = squeezed(desk.seen(f"notes.{to}")).replace("e\u0301", "é").replace("˜", "~").replace("ˆ", "^")
    for place in ("Title", "Head", "Prose", "Why"):
        assert squeezed(f"{place} {signs}") in seen


@pytest.mark.parametrize("to", FORMATS)
def test_a_command_in_a_formula_of_prose_is_shown_and_not_obeyed(desk, to):
    desk.write("build/other.tex", "INCLUDED")
    desk.handout(desk.script('d.prose(r"See $\\input{other} \\frac{1}{x^$.")\nd.chain(a).equals(a)'), "--to", to)
    assert "input" in desk.seen(f"notes.{to}")
    assert "INCLUDED" not in desk.seen(f"notes.{to}")
    assert to == "pdf" or r"\input" not in desk.source(f"notes.{to}")


def test_only_web_links_are_links_and_nothing_is_fetched(desk):
    prose = "[web](https://example.org/a) [run](javascript:alert(1)) ![cat](https://example.org/c.png) <script>"
    desk.handout(desk.script(f"d.prose({prose!r})\nd.chain(a).equals(a)"), "--to", "html")
    page = desk.source("notes.html")
    assert re.findall(r'(?:href|src)="([^#"][^"]*)"', page) == ["https://example.org/a"]
    assert "<script" not in page


def test_pdflatex_survives_characters_that_it_has_no_glyph_for(desk):
    desk.handout(desk.script("d.chain(a).equals(a)", title="Łódź Việt ά x̄ ≤ x₁ ℝ 中 Ж"), "--to", "tex")
    assert "[U+4E2D]" in desk.seen("notes.tex")


@pytest.mark.parametrize("to", FORMATS)
def test_a_handout_has_assumptions_reasons_references_findings_and_counts(desk, to):
    body = f"""{CHAIN}
d.assume(c > 0)
d.cite("The theorem of Fubini")
d.prose("Compare [@square].")
d.finding("No cross term", equation((a + b) ** 2, a**2 + b**2), correction=equation((a + b) ** 2, a**2 + 2*a*b + b**2))
"""
    desk.handout(desk.script(body), "--to", to)
    seen = desk.seen(f"notes.{to}")
    for part in ("Assumptions", "multiply out", "Compare (2).", "Finding 1: No cross term", "the left side is"):
        assert part in seen
    assert "Cited: (4) The theorem of Fubini" in seen
    assert "4 steps: 2 proved, 2 assumed." in seen
    assert "Draft" not in seen


@pytest.mark.parametrize("to", FORMATS)
def test_a_draft_says_so_first_and_marks_each_doubtful_step(desk, to):
    claims = ("(a + b)^2 = a^2 + b^2", r"\sqrt{x^2} = x", r"y = \unheardof{x} + \frac{1}")
    page = "# Notes\n\n" + "".join(f"<!-- stepcheck: claim -->\n$${claim}$$\n\n" for claim in claims)
    desk.handout(desk.write("notes.md", page), "--draft", "--to", to)
    seen = desk.seen(f"notes.{to}")
    assert seen.startswith("Notes") and "Draft. This does not verify." in seen[:100]
    assert all(
        verdict in seen.partition("What was checked")[0].lower() for verdict in ("refuted", "conditional", "unread")
    )
    assert r"\unheardof{x}" in seen


def test_a_markdown_page_keeps_its_headings_and_prose_and_other_documents_do_not(desk):
    desk.write(
        "page.md", "# Title\n\nSome *words*.\n\n## Part\n\n- an item\n\n$$(a + b)^2 = a^2 + 2ab + b^2$$\n\nAfter.\n"
    )
    desk.write("paper.tex", "\\section{Part} Some words. \\[ (a + b)^2 = a^2 + 2ab + b^2 \\]\n")
    desk.handout("page.md", "paper.tex", "--to", "md")
    assert re.match(
        r"# Title\n\nSome \*words\*\.\n\n## Part\n\n- an item\n\n.*a\^2.*After\.", desk.source("page.md"), re.S
    )
    assert "Some words" not in desk.source("paper.md") and "(a + b)^2" in desk.source("paper.md")


def test_what_a_page_states_only_in_directives_or_prose_is_shown_and_read_back(desk):
    paper = r"""
% stepcheck: define m = \frac{a + b}{2}
Let $c > 0$. Then \[ \sqrt{c^2} + 2m - a = c + b \]
Put \begin{equation} y = a t + b \label{line} \end{equation}
so that \[ y^2 \overset{\eqref{line}}{=} (a t + b)^2 \]
"""
    desk.handout(desk.write("paper.tex", paper), "--to", "md")
    assert "**Assumptions.** $c > 0$.\n\n**Definitions.** $m = \\frac{a + b}{2}$.\n" in desk.source("paper.md")
    assert desk.run("verify", desk.build / "paper.md") == 0, desk.output


@pytest.mark.parametrize("to", FORMATS)
def test_an_answer_is_nowhere_in_the_worksheet(desk, to):
    body = """
cube = d.chain((a + 17) * (a - 17))
cube.equals(a**2 - 289, "a difference of squares", blank=True)
d.prose("Having found $a^{2}-289$, we go on.")
cube.at_most(a**2)
d.chain(sp.exp(b) * (a**2 - 289)).equals(sp.exp(b) * (a + 17) * (a - 17))
d.chain((a + 17) * (a - 17) + c).equals(a**2 - 289 + c)
d.prose("It is $-289 + a^2$.")
d.example("At zero", {a: 0}, show=[a**2 - 289])
"""
    for edition in ("worksheet", "solutions"):
        desk.handout(desk.script(body), "--to", to, "--edition", edition)
    worksheet, solutions = desk.seen(f"notes-worksheet.{to}"), desk.seen(f"notes-solutions.{to}")
    assert "289" in solutions and "289" not in worksheet
    assert to == "pdf" or not re.search(r"\b289\b", desk.source(f"notes-worksheet.{to}"))
    assert "a difference of squares" in worksheet
    assert (
        set(re.findall(r"\(\d\)", worksheet)) == set(re.findall(r"\(\d\)", solutions)) == {"(1)", "(2)", "(3)", "(4)"}
    )


def test_a_worksheet_shows_the_question_though_its_answer_is_part_of_it(desk):
    body = "d.chain('17 a + 19 b + c - c').equals('19 b + 17 a', blank=True)"
    desk.handout(desk.script(body), "--to", "md", "--edition", "worksheet")
    assert "17a + 19b + c - c" in desk.source("notes-worksheet.md")


@pytest.mark.parametrize(("marks", "blank"), [("...", [2, 3]), (".0.", [3]), ("1..", [1, 2, 3]), ("10.", [1])])
def test_the_author_chooses_where_the_blanks_start_or_else_they_start_halfway(desk, marks, blank):
    sides = ("a * (a + 2) + 1", "a**2 + 2 * a + 1", "(a - 1) ** 2 + 4 * a")
    choices = {".": None, "0": False, "1": True}
    steps = "".join(f".equals({side}, blank={choices[mark]})" for side, mark in zip(sides, marks, strict=True))
    desk.handout(desk.script(f"d.chain((a + 1) ** 2){steps}"), "--to", "md", "--edition", "worksheet")
    assert re.findall(r"underline.*\((\d)\)", desk.source("notes-worksheet.md")) == list(map(str, blank))


@pytest.mark.parametrize("to", FORMATS)
def test_a_course_pack_has_contents_and_numbers_by_derivation(desk, to):
    scripts = [desk.script(CHAIN, f"{title}.py", title) for title in ("Early", "Later")]
    desk.handout(*scripts, "--pack", "course", "--title", "Week 1", "--to", to)
    assert desk.written() == [f"course.{to}"]
    assert re.search(r"Week 1.*Contents.*Early.*Later.*Early.*\(1\.2\).*Later.*\(2\.2\)", desk.seen(f"course.{to}"))


@pytest.mark.parametrize("to", ["md", "tex"])
def test_a_pack_reads_back_though_its_derivations_assume_opposite_things(desk, to):
    up = desk.script("d.assume(a > 0)\nd.chain(sp.Abs(a)).equals(a)", "up.py")
    down = desk.script("d.assume(a < 0)\nd.chain(sp.Abs(a)).equals(-a)", "down.py")
    desk.handout(up, down, "--pack", "both", "--to", to)
    assert desk.run("verify", desk.build / f"both.{to}", "--format", "json") == 0
    assert [step["verdict"] for step in json.loads(desk.output)["files"][0]["steps"]] == ["assumed", "proved"] * 2


LONG = """
d.chain((a + 2 * b + c) ** 6).equals(sp.expand((a + 2 * b + c) ** 6), "multiply out, " * 20)
d.chain(sp.exp(c) * (a + b) ** 14).equals(sp.exp(c) * sp.expand((a + b) ** 14))
d.chain((a + b) ** 14 / (1 + c**2)).equals(sp.expand((a + b) ** 14) / (1 + c**2))
wide = [[(a + k * b) ** 3 for k in range(1, 5)]] * 2
d.chain(matrix(wide)).equals(matrix([[sp.expand(entry) for entry in line] for line in wide]))
d.prose("w" * 200)
"""


@pytest.mark.parametrize("to", ["md", "tex"])
def test_long_rows_break_and_still_read_back_as_proved(desk, to):
    desk.handout(desk.script(LONG), "--to", to)
    assert desk.source(f"notes.{to}").count(r"&\qquad") >= 4
    assert desk.run("verify", desk.build / f"notes.{to}") == 0, desk.output
    assert "4 proved" in desk.output


@pytest.mark.parametrize("to", ["tex", "pdf"])
def test_long_rows_stay_inside_the_margins(desk, to):
    desk.handout(desk.script(LONG), "--to", to)
    assert desk.right_edge(f"notes.{to}") < 528


def test_a_counterexample_is_set_as_mathematics(desk):
    claim = r"\sum_{i=1}^n x_i + \bar{y}_{\mathrm{ML}} = \sigma_X"
    desk.handout(desk.write("notes.md", f"<!-- stepcheck: claim -->\n$${claim}$$\n"), "--draft", "--to", "md")
    point = desk.source("notes.md").partition("**Refuted.** At ")[2]
    assert r"$\sigma_X = " in point and r"$\bar{y}_{\mathrm{ML}} = " in point


def test_a_worked_example_shows_data_and_values(desk):
    body = """
mean = d.define("m", sp.Sum(x[i], (i, 1, n)) / n)
d.chain(n * mean).equals(sp.Sum(x[i], (i, 1, n)))
d.example("Three", {x: [1, 2.5, 1234567]}, show=[mean, 1 / x[i]])
"""
    desk.handout(desk.script(body), "--to", "md")
    page = desk.source("notes.md")
    assert "| $x_i$ | $1$ | $2.5$ | $1234567$ |" in page
    assert r"| $1$ | $0.4$ | $8.1 \times 10^{-7}$ |" in page
    assert "| $411524$ |" in page


def test_an_example_with_no_value_is_an_error_that_names_it(desk):
    script = desk.script('d.chain(a).equals(a)\nd.example("Zero", {a: 0}, show=[1 / a])')
    assert desk.run("handout", script) == 2
    assert 'in the example "Zero", 1/a has no value' in desk.output


def test_a_step_opens_in_the_browser_to_show_why_it_holds(desk):
    desk.handout(desk.script(CHAIN), "--to", "html")
    shown = "page.querySelector('.why').checkVisibility()"
    click = "(page.querySelector('summary').click(), 'click')"
    font = "[...page.fonts][0].status"
    story = f"[{shown}, {click}, {shown}, page.querySelector('.law').innerText.slice(0, 17), {font}]"
    assert desk.in_browser("notes.html", story, width=1000) == "false,click,true,Expand the square,loaded"


def test_a_page_s_reasons_and_tables_read_as_they_do_on_the_page(desk):
    table = "| rule | use |\n|---|---|\n| $P(A|B)$ | often |\n"
    desk.handout(
        desk.write("page.md", table + "\n" + r"$$ a + a = 2a \quad \text{(add \& save 5\%)} $$"), "--to", "html"
    )
    assert "often" in desk.seen("page.html") and "add & save 5%" in desk.seen("page.html")


@pytest.mark.parametrize("to", ["tex", "pdf"])
def test_no_page_is_left_mostly_empty_by_an_example(desk, to):
    body = """
for k in range(2, 13):
    d.chain(k * a * (a + 1)).equals(k * a**2 + k * a)
example = d.example("Many", {x: [1, 2, 3]}, show=[sp.Sum(x[i] ** k, (i, 1, n)) for k in range(1, 10)])
example.plot("First", x=a, y=b, between=(0, 1), curves={"a line": a})
example.plot("Second", x=a, y=b, between=(0, 1), curves={"a square": a**2})
"""
    desk.handout(desk.script(body), "--to", to)
    first, last = desk.pages(f"notes.{to}")
    assert "Example: Many" in first and "Figure 2" in last and "What was checked" in last


def test_a_value_too_large_for_a_float_is_not_shown_as_infinite(desk):
    script = desk.script('d.chain(a).equals(a)\nd.example("Large", {a: 1000}, show=[sp.exp(a)])')
    assert desk.run("handout", script) == 2 and "too large to show" in desk.output


@pytest.mark.parametrize("to", ["tex", "html", "pdf"])
def test_every_sign_may_stand_alone_under_a_script_or_in_a_fraction(desk, to):
    prose = "\n\n".join(rf"${sign} _a \frac{{{sign} }}{{{sign} x}}$" for sign in SIGNS)
    desk.handout(desk.script(f"d.prose({prose!r})\nd.chain(a).equals(a)"), "--to", to)
    assert "1 step: 1 proved" in desk.seen(f"notes.{to}")


def test_the_author_s_signs_are_kept_and_fractions_never_run_together(desk):
    page = (
        r"$$ \frac{1}{2} \cdot \frac{3}{4} = 3 \times \frac{1}{8} $$"
        + "\n\n"
        + r"$$ 2 \left[ \ln 3 + 1 \right] = \ln 9 + 2 $$"
    )
    desk.handout(
        desk.write("page.md", page),
        desk.script(r"d.chain(1 / 2 * (3 / 4)).equals(r'3 \times \frac{1}{8}')"),
        "--to",
        "md",
    )
    assert r"\frac{1}{2} \cdot \frac{3}{4} &= 3 \times \frac{1}{8}" in desk.source("page.md")
    assert r"2[\ln3 + 1]" in desk.source("page.md").replace(r"\ln 3", r"\ln3")
    assert r"\frac{1}{2} \cdot \frac{3}{4} &= 3 \times \frac{1}{8}" in desk.source("notes.md")


def test_a_chain_that_starts_with_a_definition_stays_one_chain(desk):
    desk.handout(desk.write("page.md", "Let\n\n$$ Q = (a + b)^2 = a^2 + 2ab + b^2 $$\n"), "--to", "md")
    assert desk.source("page.md").count("(a + b)^2") == desk.source("page.md").count("begin{aligned}") == 1
    assert desk.run("verify", desk.build / "page.md") == 0 and "1 proved" in desk.output


@pytest.mark.parametrize("to", FORMATS)
def test_the_author_s_tags_are_kept_and_no_other_row_takes_their_numbers(desk, to):
    page = "$$ a + a = 2a $$\n\n$$ 3b - b = 2b \\tag{1} $$\n\n$$ c c = c^2 \\tag{*} $$\n\nSo by (1).\n"
    desk.handout(desk.write("page.md", page), "--to", to)
    assert re.findall(r"\((\S)\)", desk.seen(f"page.{to}").replace(r"\ast", "*"))[:1] == ["a"]
    assert desk.seen(f"page.{to}").count("(1)") == 2 and "(2)" not in desk.seen(f"page.{to}")


def test_a_draft_speaks_of_its_own_rows_and_links_to_the_doubtful_ones(desk):
    body = """d.chain(a + a).equals(2 * a)
wrong = d.chain((a + b) ** 2).equals(a**2 + b**2)
d.chain(sp.sqrt((a + b) ** 2)).equals(sp.sqrt(a**2 + b**2), using=wrong)"""
    desk.handout(desk.script(body), "--draft", "--to", "html")
    assert "It needs (2), which is refuted" in desk.seen("notes.html")
    banner = re.search('<p class="draft">.*', desk.source("notes.html"))[0]
    assert re.findall('href="#(.*?)"', banner) == ["step-2", "step-3"]


def test_a_worked_example_takes_matrices_and_vectors(desk):
    body = """
A, v = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("v", n, 1)
d.chain((A * v).T).equals(v.T * A.T)
d.example("Small", {A: [[2, 1], [0, 4]], v: [1, 2]}, show=[(A + sp.Identity(n)) ** -1 * v, v.T * A * v])
"""
    desk.handout(desk.script(body), "--to", "md")
    assert r"$\begin{pmatrix} 0.2 \\ 0.4 \end{pmatrix}$ |" in desk.source("notes.md") and "| $20$ |" in desk.source(
        "notes.md"
    )
    assert desk.run("handout", desk.script(body.replace("v: [1, 2]", "v: [1, 2, 3]"))) == 2
    assert "v is 2 × 1, and its value is 3 × 1" in desk.output


def test_each_edition_has_its_own_title(desk):
    for edition in ("full", "worksheet", "solutions"):
        desk.handout(desk.script(CHAIN), "--to", "html", "--edition", edition)
    titles = [re.search("<title>(.*)</title>", desk.source(name))[1] for name in desk.written()]
    assert titles == ["Squares (Solutions)", "Squares (Worksheet)", "Squares"]


@pytest.mark.parametrize("to", ["tex", "pdf"])
def test_no_page_break_parts_a_false_claim_from_its_verdict(desk, to):
    body = """
for k in range(2, 9):
    words = "Words. " * 130 * k
    d.finding(f"Slip {k}", equation((a + k) ** 2, a**2 + k), correction=equation(a + a, 2 * a), remark=words)
"""
    desk.handout(desk.script(body), "--to", to)
    assert all(page.count("The claim:") == page.count("Refuted.") for page in desk.pages(f"notes.{to}"))
