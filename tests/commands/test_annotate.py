"""`stepcheck annotate`, and the directives that `verify` offers."""

import json
import os
import re
import subprocess

import pytest
from markdown_it import MarkdownIt

from stepcheck.advice.comments import Unwritable
from stepcheck.advice.laws import law_cited
from stepcheck.advice.saving import save
from stepcheck.run import Options
from stepcheck.run.checking import check_job
from stepcheck.run.jobs import Job

QUOTIENT = r"\frac{x^2 - 1}{x - 1} = x + 1"
PAGE = f"# Limits\n\nTake a number $x$.\nIt is ours.\n\n$$ {QUOTIENT} $$\n"
ADDED = r"<!-- stepcheck: assume x \ne 1 -->"


def annotated(project, text, name="notes.md", *options):
    """The text after a run. It must be the old one but for whole comments."""
    path = project.write(name, text)
    assert project.run("annotate", name, *options).returncode == 0
    new = path.read_text("utf-8")
    assert [line for line in new.split("\n") if "stepcheck:" not in line or line in text] == text.split("\n")
    return new


def directives(text):
    return re.findall(r"stepcheck: (.*?)(?: -->| \*/\})?$", text, re.MULTILINE)


def test_a_condition_is_stated_once_where_its_symbol_is_introduced(project):
    text = PAGE + "\n## Again\n\nFor that $x$,\n\n$$ \\frac{x^3 - 1}{x - 1} = x^2 + x + 1 $$\n"
    new = annotated(project, text)
    assert new == text.replace("Take", f"{ADDED}\nTake")
    assert project.verdicts("notes.md") == ["proved", "proved"]
    assert project.run("annotate", "notes.md").stdout == "nothing to add\n"
    assert (project.folder / "notes.md").read_text("utf-8") == new


def test_diff_writes_nothing_and_is_a_patch(project):
    path = project.folder / "week 1.md"
    path.write_bytes(old := PAGE.replace("\n", "\r\n").replace("ours", "é").rstrip().encode())
    patch, _ = project.start("annotate", ".", "--diff", text=False).communicate()
    assert path.read_bytes() == old
    subprocess.run(["git", "apply"], input=patch, cwd=project.folder, check=True, capture_output=True)
    assert path.read_bytes() == old.replace(b"Take", ADDED.encode() + b"\r\nTake")


def test_an_exponent_is_made_whole_before_a_base_is_made_positive(project):
    page = "Let $\\phi \\ne 0$, and take a lag $h$.\n\n<!-- stepcheck: claim -->\n$$ (\\phi^h)^2 = (\\phi^2)^h $$\n"
    assert set(directives(annotated(project, page))) == {r"assume h \in \mathbb{Z}", r"assume \phi \ne 0", "claim"}


@pytest.mark.parametrize(
    "page",
    [
        "Let $x \\in \\mathbb{R}$.\n\n$$ \\sqrt{x^2} + 1 = x + 1 $$\n",
        "$$ \\sqrt{x^2} + 1 = x + 1 $$\n\n# Later\n\nNow let $x < -1$.\n",
        f"$$ {QUOTIENT} $$\n\nAt $x = 1$ something else happens.\n",
        "<!-- stepcheck: claim -->\n$$ \\sqrt{x^2} = x $$\n\n<!-- stepcheck: claim -->\n$$ x + 1 > 0 $$\n",
        "$$ u + v = 2 w^2 + \\zeta(3) q $$\n\nTherefore\n\n$$ 2u + 2v + 1 = 4 w^2 + 2 \\zeta(3) q + 1 $$\n",
    ],
    ids=["halves a range", "against a later section", "against a later value", "hides a mistake", "is a result"],
)
def test_nothing_is_assumed_that(project, page):
    assert annotated(project, page) == page


def test_a_harmful_directive_costs_no_other(project):
    page = "".join(
        f"<!-- stepcheck: claim -->\n$$ {claim} $$\n\n" for claim in (r"\sqrt{y^2} = y", r"y + 1 > 0", QUOTIENT)
    )
    assert [text for text in directives(annotated(project, page)) if text != "claim"] == [r"assume x \ne 1"]


@pytest.mark.parametrize(
    ("words", "law"),
    [
        ("A mass on a spring obeys Newton's second law", "Newton's second law"),
        (r"The \emph{Navier--Stokes} equation reads", "The Navier–Stokes equation"),
        ("A gas follows the ideal gas law,", "the ideal gas law"),
        ("Recall Stirling's formula:", "Stirling's formula"),
        ("By Bayes' theorem,", None),
        ("Substituting into Hooke's law gives", None),
        ("We prove Snell's law:", None),
        ("That was Ohm's law. We get", None),
    ],
)
def test_the_words_that_bring_in_a_law(words, law):
    assert law_cited(f"Some text.\n\n{words}\n\n", "\n\nMore.") == law
    assert law_cited(words, "\n\n**Proof.** We") is None


def test_a_law_from_outside_is_given(project):
    page = "A gas obeys Clausius's equation\n\n$$ (p + a n^2) (V - n b) = n R T $$\n"
    assert directives(annotated(project, page)) == ["given Clausius's equation"]
    assert [step["role"] for step in project.steps("notes.md")] == ["cited"]


@pytest.mark.parametrize(
    "introduction",
    [
        "- one\n- a number $x$\n- three",
        "1. one\n\n   with $x$\n\n2. two",
        "> We take\n> a number $x$.",
        "| a | b |\n|---|---|\n| $x$ | 1 |",
        '!!! note "Setting"\n\n    Take $x$.',
        "```{note}\nFirst.\n\nTake $x$.\n```",
        "Term\n\n: has $x$",
        "$$\na\n\nx\n$$",
    ],
)
def test_a_comment_stands_before_the_outermost_block(project, introduction):
    text = f"---\ntitle: T\n\nkey: 1\n---\nWords.\n\n{introduction}\n\nThen\n\n$$ {QUOTIENT} $$\n"
    new = annotated(project, text)
    assert f"Words.\n\n{ADDED}\n{introduction}\n" in new
    render = MarkdownIt().enable("table").render
    assert render(new).replace(ADDED + "\n", "") == render(text)


def test_each_dialect_has_its_own_comment(project):
    assert "{/* stepcheck: assume x \\ne 1 */}\nTake" in annotated(project, PAGE, "notes.mdx")
    tex = f"%!TEX program = xelatex\n\\section{{A}}\nWe take\n\\[\na \\]and $x$.\n\\[ {QUOTIENT} \\]\n"
    assert "We take\n% stepcheck: assume x \\ne 1\n\\[\n" in annotated(project, tex, "notes.tex")


@pytest.mark.parametrize(
    ("codec", "option", "mark", "ending"),
    [
        ("utf-8", "utf-8", "\ufeff", "\r\n"),
        ("utf-8", "utf-8-sig", "", "\r"),
        ("latin-1", "latin-1", "", "\n"),
        ("utf-16-be", "utf-16", "\ufeff", "\r\n"),
    ],
)
def test_every_other_byte_stays(project, codec, option, mark, ending):
    text = f"Soit\u00a0$x$ réel. \t{ending}{ending}$$ {QUOTIENT} $$"
    (path := project.folder / "notes.md").write_bytes((mark + text).encode(codec))
    project.run("annotate", "notes.md", "--encoding", option)
    assert path.read_bytes() == (mark + ADDED + ending + text).encode(codec)


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("as_list", [True, False])
def test_a_notebook_keeps_its_json(project, indent, as_list):
    def notebook(page):
        source = page.splitlines(keepends=True) if as_list else page
        code = {"cell_type": "code", "source": ['"source": 1'], "outputs": [{"n": 1.50}]}
        cells = [code, {"metadata": {"source": []}, "source": source, "cell_type": "markdown"}]
        return json.dumps({"nbformat": 4, "cells": cells}, indent=indent).replace("1.5", "1.50")

    page = PAGE.replace("Limits", 'Limits 😀 "é"')
    path = project.write("notes.ipynb", notebook(page))
    project.run("annotate", "notes.ipynb")
    assert path.read_text("utf-8") == notebook(page.replace("Take", f"{ADDED}\nTake"))


def test_links_and_permissions_stay(project):
    target = project.write("store/notes.md", PAGE)
    target.chmod(0o664)
    (project.folder / "link.md").symlink_to(target)
    project.run("annotate", "link.md")
    assert (project.folder / "link.md").is_symlink() and ADDED in target.read_text("utf-8")
    assert target.stat().st_mode & 0o777 == 0o664 and os.listdir(target.parent) == ["notes.md"]


def test_what_cannot_be_written_safely_is_left_and_named(project):
    project.write("locked.md", PAGE).chmod(0o444)
    os.link(project.write("twin.md", PAGE), project.home.parent / "other name")
    project.write("free.md", PAGE)
    result = project.run("annotate", ".")
    assert result.returncode == 2 and "locked.md: error: not changed: it is read-only" in result.stdout
    assert "twin.md: error: not changed: it has another hard link" in result.stdout
    assert [path.name for path in project.folder.iterdir() if ADDED in path.read_text("utf-8")] == ["free.md"]


def test_a_file_that_changed_meanwhile_is_not_overwritten(project):
    path = project.write("notes.md", "newer")
    with pytest.raises(Unwritable, match="changed"):
        save(str(path), b"older", b"annotated")
    assert path.read_text() == "newer" and os.listdir(project.folder) == ["notes.md"]


def test_a_directive_goes_into_the_chapter_unless_another_book_would_suffer(project):
    main = "\\documentclass{book}\\newcommand{\\one}{1}\n\\begin{document}\n\\input{one}\n%s\\end{document}\n"
    chapter = "Take $y$.\n% stepcheck: claim\n\\[ \\sqrt{y^2} + \\one = y + 1 \\]\n"
    project.write("main.tex", main % "")
    project.write("slides.tex", main % "% stepcheck: claim\n\\[ y + 1 > 0 \\]\n")
    path = project.write("one.tex", chapter)
    project.run("annotate", ".")
    assert path.read_text() == chapter
    project.run("annotate", "main.tex", "one.tex")
    assert path.read_text() == "% stepcheck: assume y \\ge 0\n" + chapter


def test_no_script_is_run_and_no_stream_is_taken(project):
    project.script("plot.py", "open('ran', 'w')\n")
    project.write("notes.md", PAGE)
    assert project.run("annotate", ".", "plot.py").returncode == 0
    assert [project.run("annotate", path).returncode for path in ("plot.py", "-", "missing.md")] == [2, 2, 2]
    assert not (project.folder / "ran").exists()


def test_verify_offers_only_what_it_has_tried(project):
    project.claims("notes.md", QUOTIENT, r"\sqrt{y^2} = y", "y + 1 > 0")
    project.script("root.py", "open('runs', 'a').write('x')\nd.chain(sp.Abs(a)).equals(a)\n")
    offered = re.findall("to state it, add: (.*)", project.run("verify", ".").stdout)
    assert offered == [ADDED, r'd.assume(r"a \ge 0")']
    assert (project.folder / "runs").read_text() == "x"


def test_two_halves_of_a_sign_are_stated_as_one(project):
    page = "Take $m$.\n\n$$ \\frac{m^2}{m} + 1 = m + 1 $$\n\n$$ \\frac{1}{|m|} + 1 = \\frac{1}{m} + 1 $$\n"
    assert directives(annotated(project, page)) == ["assume m > 0"]


@pytest.mark.parametrize(
    ("formulas", "wanted"),
    [
        ([r"\sqrt{\frac{2}{L}}^2 + 1 = \frac{2 + L}{L}"], ["L > 0"]),
        ([r"\log \frac{K}{L} + 1 = 1 - \log \frac{L}{K}", r"\log (K L) = \log K + \log L"], ["K > 0", "L > 0"]),
        ([r"\int_u^v \frac{1}{x} \, dx = \log \frac{v}{u}"], ["u > 0", "v > 0"]),
    ],
)
def test_bounds_on_names_come_before_bounds_on_expressions(project, formulas, wanted):
    page = "".join(f"We have\n\n$$ {formula} $$\n\n" for formula in formulas)
    assert sorted(directives(annotated(project, page))) == [f"assume {fact}" for fact in wanted]


def test_a_marked_letter_is_introduced_on_its_own(project):
    page = "The range is $R$.\n\nA resistor has $R_1$.\n\n$$ \\frac{R_1^2 + R_1}{R_1} = R_1 + 1 $$\n"
    assert "assume R_1 \\ne 0 -->\nA resistor" in annotated(project, page)


def test_a_bound_is_stated_only_from_where_no_step_needs_its_opposite(project):
    page = "# Heavy\n\nTake $a$ and $b$.\n\n$$ \\sqrt{a - b}^2 + b = a $$\n\n"
    page += "# Light\n\nNow\n\n$$ \\sqrt{b - a}^2 + a = b $$\n"
    new = annotated(project, page)
    assert new.count("assume") == 1 and new.index("assume") > new.index("# Light")


def test_no_bound_is_stated_that_a_later_case_reverses(project):
    page = "Take $a$ and $b$.\n\n$$ \\sqrt{a^2 - b^2}^2 + b^2 = a^2 $$\n\n# Light\n\nSuppose $a < b$.\n"
    assert annotated(project, page) == page


LENS = "\n\n$$ \\frac{1}{u} + \\frac{1}{v} = \\frac{1}{f} $$\n\n"
IMAGE = "so\n\n$$ v = \\frac{u f}{u - f} $$\n"


@pytest.mark.parametrize(
    ("page", "is_given"),
    [
        (f"The distances are related by{LENS}{IMAGE}", True),
        (f"The distances are related by{LENS}", False),
        (f"After some work we find{LENS}{IMAGE}", False),
        (f"Let\n\n$$ w = u + v + f $$\n\nThe distances are related by{LENS}{IMAGE}", False),
    ],
    ids=["posed", "not used", "concluded", "may follow from above"],
)
def test_an_equation_that_the_page_starts_from_is_given(project, page, is_given):
    assert ("given the model" in directives(annotated(project, page))) == is_given


def test_a_step_that_has_timed_out_is_not_waited_for_again():
    page = f"<!-- stepcheck: claim -->\n$$ {QUOTIENT} $$"
    given_up = {(page.split("\n")[1], page.split("\n")[1].index("=") + 1): "it timed out"}
    job = Job("a.md", Options(), os.getcwd(), unsaved={os.path.realpath("a.md"): "\n\n" + page}, given_up=given_up)
    done = check_job(job)
    assert (done.record["steps"][0]["reason"], done.given_up, done.repeatable) == ("it timed out", given_up, False)


def test_a_solution_is_settled_and_a_later_section_does_not_wait_for_it(project):
    page = (
        "# Motion\n\nLet $c > 0$ and $w = 2 c$. Solve\n\n$$ \\ddot{y} + 4 c^2 y = 0 $$\n\nThe solution is\n\n"
        "$$ y(t) = A \\cos(w t) $$\n\n## Power\n\nAlso,\n\n$$ \\frac{d}{dt} \\dot{y}^2 = 2 \\dot{y} \\ddot{y} $$\n"
    )
    project.write("notes.md", page)
    assert project.verdicts("notes.md") == ["conditional", "proved"]
    annotated(project, page)
    assert project.verdicts("notes.md") == ["proved", "proved"]


def test_a_directive_stands_below_the_sums_that_only_bind_its_symbol(project):
    series = "$$ \\sum_{n=0}^N a_n = \\sum_{m=0}^N a_m $$\n\n"
    page = f"Start at $n = 0$.\n\n{series}For each $n$,\n\n$$ \\frac{{n^2 - 1}}{{n + 1}} = n - 1 $$\n"
    assert annotated(project, page) == page.replace("For", "<!-- stepcheck: assume n \\ne -1 -->\nFor")


def test_an_open_step_stays_as_it_is(project):
    page = f"Take $x$.\n\n$$ {QUOTIENT} $$\n\nAlso\n\n$$ g = h^2 + u $$\n\nand\n\n$$ h u = g^3 + x $$\n"
    project.write("notes.md", page)
    before = project.verdicts("notes.md")
    assert "open" in before and ADDED in annotated(project, page)
    assert project.verdicts("notes.md") == ["proved", *before[1:]]


@pytest.mark.parametrize(
    ("words", "formula", "added"),
    [
        ("The charge $q$ may have either sign.", r"\log q^2 = 2 \log q", []),
        ("The rate $q$, which can be\nnegative, is known.", r"\log q^2 = 2 \log q", []),
        ("Take any real number $q$.", r"\log q^2 = 2 \log q", []),
        ("The gap $q$ may be zero.", r"\frac{q^2}{q} = q", []),
        ("The charge $q$ may have either sign.", r"\frac{q^2}{q} = q", [r"assume q \ne 0"]),
        ("The mass $q$ cannot be negative, but $u$ may be negative.", r"\log q^2 = 2 \log q", ["assume q > 0"]),
    ],
)
def test_no_directive_denies_what_the_words_allow(project, words, formula, added):
    assert directives(annotated(project, f"{words}\n\n$$ {formula} $$\n")) == added
