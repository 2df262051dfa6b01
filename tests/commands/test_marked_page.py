"""`verify --format html`, as its source and in Chromium, and `stepcheck.check`."""

import html
import json
import re

import pytest

import stepcheck
from tests.browser import in_browser

NOTES = r"""# Spread *and* mean

With **many** values, define

$$ m = \frac{1}{n} \sum_{i=1}^n x_i $$

- a list with $2 + 2 = 4$ and `code`

$$
\begin{aligned}
\sum_{i=1}^n (x_i - m)^2
&= \sum_{i=1}^n x_i^2 - 2 m \sum_{i=1}^n x_i + n m^2 \\
&= \sum_{i=1}^n x_i^2 + n m^2
\end{aligned}
$$

$$ \frac{y^2}{y} = y, \qquad (p + q + r)^3 = p^3 + q^3 + r^3 + 3p^2q + 3p^2r + 3q^2p + 3q^2r + 3r^2p + 3r^2q + 6pqr $$
"""
HOSTILE = r"""# <img src=x onerror=alert(1)> $\text{<b>}$

<script>alert(1)</script><link rel=stylesheet href="http://localhost:1/a.css"><iframe src="b.html"></iframe>
[a](javascript:alert(1)) ![b](c.png) <a href="d" onclick="e()">f</a> [g](https://example.org/"onclick="h$x$) </main>

<!-- stepcheck: given </p><script>alert(1)</script> -->
$$ a = \text{</math><script>alert(1)</script>} \href{javascript:alert(1)}{b} \label{"><script>} \eqref{"><i>} $$

\begin{"><script>} \ue0000\ue001 \item[<script>] \ref{"><script>} \includegraphics{"><script>}
"""


def page_of(project, *arguments, **options):
    result = project.run("verify", "--format", "html", *arguments, **options)
    project.write("page.html", result.stdout)
    return result.stdout.partition("<body>")[2]


def words(body):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def seen(project, expression, width=1000):
    return json.loads(in_browser(project.folder / "page.html", f"JSON.stringify({expression})", width))


def test_the_authors_page_has_a_mark_in_words_on_each_row(project):
    body = page_of(project, "-", input=NOTES)
    assert "Spread <em>and</em> mean" in body and "<strong>many</strong>" in body and "<li>" in body
    rows = re.findall(r'<details class="row (\w+)".*?class="mark \w+">(.*?)</summary>', body, re.DOTALL)
    assert [(kind, words(mark)) for kind, mark in rows] == [
        ("assumed", "○ not checked"),
        ("proved", "✓ proved"),
        ("refuted", "✗ refuted"),
        ("conditional", "◐ conditional"),
        ("proved", "✓ proved"),
    ]
    assert "1 mistake in 6 steps" in body and re.search(r"At n = .*line 12 is", words(body))
    assert project.run("verify", "-", "--format", "html", input=NOTES).returncode == 1


def test_the_slip_is_highlighted_in_the_formula(project):
    project.write(
        "notes.tex",
        r"\newcommand{\sq}[1]{#1^2} \[ \sq{(a+b)} + c = \sq{a} + 2ab + \sq{b} + c = c + \sq{a} - 2ab + \sq{b} \]",
    )
    [slip] = re.findall(r'class="slip">(.*?)</m[ion]>', page_of(project, "notes.tex"))
    assert words(slip) == "−"


@pytest.mark.parametrize("width", [360, 1200])
def test_in_a_browser_it_fits_and_every_link_and_row_can_be_reached(project, width):
    project.write("notes.md", NOTES)
    page_of(project, "notes.md")
    facts = seen(
        project,
        """{
        wide: [page.documentElement, ...page.querySelectorAll(".formula")]
            .filter(e => e.scrollWidth > e.clientWidth + 1).length,
        lost: [...page.querySelectorAll("a")].filter(a => !page.getElementById(a.hash.slice(1))).length,
        rests: [...page.querySelectorAll(".why p")]
            .filter(p => p.textContent.startsWith("Rests on")).map(p => p.querySelector("a").textContent),
        focused: [...page.querySelectorAll(".row summary")].map(row => (row.focus(), page.activeElement == row)),
        opened: [...page.querySelectorAll("details[open]")].map(row => row.className),
        edges: new Set([...page.querySelectorAll("details.row")]
            .map(row => getComputedStyle(row).borderLeftStyle)).size,
        font: [...page.fonts].map(font => font.status)}""",
        width,
    )
    assert "line 5" in facts.pop("rests")
    assert facts == {
        "wide": 0,
        "lost": 0,
        "focused": [True] * 5,
        "opened": ["row refuted"],
        "edges": 3,
        "font": ["loaded"],
    }


def test_nothing_of_the_authors_is_run_or_fetched(project):
    for name in ("<i>.md", "notes.tex"):
        project.write(name, HOSTILE.replace(r"\ue000", "\ue000").replace(r"\ue001", "\ue001"))
    page_of(project, "<i>.md", "notes.tex")
    facts = seen(
        project,
        """{
        active: page.querySelectorAll("script, img, iframe, object, form, body link, body style").length,
        attributes: [...new Set([...page.body.querySelectorAll("*")].flatMap(e => e.getAttributeNames()))]
            .filter(name => /^(on|src)/.test(name)),
        links: [...page.querySelectorAll("body [href]")].map(a => a.getAttribute("href"))
            .filter(to => !/^(#|https:)/.test(to)),
        requests: frames[0].performance.getEntriesByType("resource").length,
        articles: page.querySelectorAll("main > article").length}""",
    )
    assert facts == {"active": 0, "attributes": [], "links": [], "requests": 0, "articles": 2}


def test_a_book_has_contents_with_the_mistakes_first(project):
    main = r"\documentclass{book}\title{Sums}\newcommand{\two}{2}\begin{document}\input{a}\input{b}\end{document}"
    project.write("main.tex", main)
    project.write("a.tex", r"\chapter{Right} Poincar\'e's \emph{sum}---see \eqref{b}: \[ 1 + 1 = \two \]")
    project.write("b.tex", r"\chapter{Wrong} \begin{equation}\label{b} 1 + \two = 4 \end{equation} \[ \unknown{ = \]")
    body = page_of(project, "main.tex")
    contents = re.search('class="contents">(.*?)</ul>', body, re.DOTALL)[1]
    assert re.fullmatch(r"Wrong✗ 1 refuted.* Right✓ 1 proved", words(contents))
    assert "Poincaré’s <em>sum</em>—see <a href=" in body


def test_scripts_and_unusable_files_are_on_the_page_too(project):
    project.script("square.py", "d.chain(a + a).equals(3 * a)\n")
    body = page_of(project, "square.py", "missing.md")
    assert 'class="row refuted"' in body and "missing.md could not be used" in words(body)


@pytest.mark.parametrize(
    "formula", ["(" * 200 + "x", r"\frac{" * 3000 + "x" + "}{2}" * 3000, r"\sqrt" * 3000 + " x"], ids=len
)
def test_a_formula_that_would_stall_the_converter_is_shown_as_source(project, formula):
    project.write("notes.md", f"$$ y = {formula} $$")
    assert "<code>" in page_of(project, "notes.md")


def test_check_takes_a_string_and_displays_as_the_marked_page():
    from IPython.core.formatters import DisplayFormatter

    report = stepcheck.check(NOTES)
    assert (bool(report), report.status, report.steps[3]["line"]) == (False, 1, 13)
    assert report.verdicts == ["assumed", "proved", "proved", "refuted", "conditional", "proved"]
    shown, _ = DisplayFormatter().format(report)
    assert 'class="row refuted"' in shown["text/html"] and "<html" not in shown["text/html"]
    assert "<text>.md:13:2: refuted" in shown["text/plain"] and report.html().startswith("<!DOCTYPE html>")
    assert not set(re.findall(' id="(.*?)"', shown["text/html"])) & set(re.findall(' id="(.*?)"', report._repr_html_()))


def test_check_reads_latex_indented_text_and_assumptions():
    text = r"""
        \section{Roots}  % $$ 1 = 2 $$

            \[ \sqrt{x^2} + 1 = x + 1 \]
    """
    assert stepcheck.check(text).verdicts == ["conditional"]
    assert stepcheck.check(text, assume="x > 0")
    assert stepcheck.check("\n    $$ 1 + 1 = 2 $$\n")
    assert not stepcheck.check("No formula.")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [("$$ \frac{1}{2} $$", {}, 'r"'), ("", {"timeout": -1}, "timeout"), ("", {"language": "rst"}, "language")],
)
def test_a_wrong_call_of_check_is_named(text, options, cause):
    with pytest.raises(ValueError, match=cause):
        stepcheck.check(text, **options)


def test_a_slip_beside_a_dotted_letter_is_highlighted_and_each_line_is_linked_once():
    law = r"Let $m > 0$. Suppose $$ m \ddot{x} + b \dot{x} + k x = 0 $$"
    result = r"With $c = \frac{b}{2m}$ and $w = \frac{k}{m}$ this becomes $$ \ddot{x} + c \dot{x} + w x = 0 $$"
    page = stepcheck.check(f"{law}\n\n{result}").html()
    assert 'class="slip"' in page and re.search(r"Rests on <a [^>]*>line 1</a>, <a [^>]*>line 3</a>\.", page)
