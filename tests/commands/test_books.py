"""A book is one thing: the command, pytest and the hook check the same steps, with the same macros."""

import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

HOOK = (Path(__file__).resolve().parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8")
TWICE = "% stepcheck: claim\n\\[ x + x = \\twice x \\]\n"
FALSE = "a + a = 3a"


@pytest.fixture
def book(project):
    project.write(".git/HEAD", "")
    project.write("pytest.ini", "[pytest]\n")
    project.write("macros.tex", "\\newcommand{\\twice}{2}\n")
    inputs = "\\input{macros}\n\\begin{document}\n\\input{chapters/all}\n\\end{document}\n"
    project.write("main.tex", "\\documentclass{book}\n" + inputs)
    project.write("chapters/all.tex", "\\input{chapters/one}\n")
    project.write("chapters/one.tex", TWICE)
    return project


def in_pytest(project, *arguments, **options):
    output = project.python("-m", "pytest", "-q", "-rA", "--stepcheck", *arguments, **options).stdout
    return re.findall(r"^(PASSED|FAILED|ERROR) (\S+)", output, re.MULTILINE)


def hook(project):
    return project.run(*shlex.split(re.search(r"entry: stepcheck (.*)", HOOK)[1]), ".")


def test_a_chapter_is_one_test_with_the_macros_of_its_book(book):
    assert book.verdicts(".") == ["proved"]
    assert in_pytest(book) == [("PASSED", "main.tex::one.tex-line2")]


def test_a_chapter_named_alone_has_the_macros_of_its_book(book):
    assert book.verdicts("chapters") == ["proved"]
    assert in_pytest(book, "chapters/one.tex") == [("PASSED", "chapters/one.tex::line2")]
    book.edit("macros.tex", "2", "3")
    assert book.verdicts("chapters/one.tex") == ["refuted"]


def test_the_cache_notices_a_main_file_that_appears(book):
    main = (book.folder / "main.tex").rename(book.home.parent / "main.tex")
    assert book.verdicts("chapters/one.tex") != ["proved"]
    main.rename(book.folder / "main.tex")
    assert book.verdicts("chapters/one.tex") == ["proved"]


@pytest.mark.parametrize("content", [None, b"\xff\xfe"], ids=["missing", "not text"])
def test_an_input_that_cannot_be_read_is_no_pass(book, content):
    book.edit("main.tex", "\\end{document}", "\\input{appendix}\n\\end{document}")
    if content:
        (book.folder / "appendix.tex").write_bytes(content)
    assert book.run("verify", "main.tex").returncode == 3
    assert [outcome for outcome, _ in in_pytest(book, "main.tex")] == ["PASSED", "FAILED"]


def test_pytest_enters_the_folders_that_verify_does(book):
    for folder in ("_build", "_site", "env", "drafts", ".hidden", "notes/dist"):
        book.claims(f"{folder}/page.md", FALSE)
    book.claims(".page.md", FALSE)
    book.write("env/pyvenv.cfg", "")
    book.write("notes/dist/test_packaged.py", "def test_packaged():\n    assert False\n")
    book.write("pyproject.toml", "[tool.stepcheck]\nexclude = ['drafts']\n")
    assert Counter(book.verdicts(".")) == {"proved": 1, "refuted": 1}
    assert [name for outcome, name in in_pytest(book) if outcome != "PASSED"] == ["notes/dist/page.md::line2"]
    for named in ("_build", "drafts/page.md"):
        assert book.verdicts(named) == ["refuted"]
        assert [outcome for outcome, _ in in_pytest(book, named)] == ["FAILED"]


def test_the_preamble_setting_reaches_every_way_in(project):
    project.write("pyproject.toml", "[tool.pytest.ini_options]\n[tool.stepcheck]\npreamble = 'style/macros.sty'\n")
    project.write("style/macros.sty", "\\newcommand{\\twice}{2}\n")
    project.write("notes/one.tex", TWICE)
    project.claims("notes/two.md", r"x + x = \twice x")
    assert project.verdicts(".", cwd=project.folder / "notes") == ["proved"] * 2
    assert [outcome for outcome, _ in in_pytest(project)] == ["PASSED"] * 2
    assert hook(project).returncode == 0
    project.edit("style/macros.sty", "2", "3")
    assert hook(project).returncode == 1
    project.write("other.tex", "\\newcommand{\\twice}{2}\n")
    assert project.verdicts("notes", "--preamble", "other.tex") == ["proved"] * 2


def test_a_missing_preamble_is_a_wrong_call(project):
    project.claims("notes.md", "a + a = 2a")
    assert "--preamble: gone.tex is not a file" in project.report(".", "--preamble", "gone.tex")["error"]
    project.write("pyproject.toml", "[tool.stepcheck]\npreamble = ['gone.tex']\n")
    assert "tool.stepcheck.preamble: gone.tex is not a file" in project.report(".")["error"]


def test_a_file_of_another_kind_is_no_pass(project):
    project.write("notes.rst", "$$ a + a = 2a $$\n\nAnd :math:`a + a = 3a`.\n")
    report = project.report("notes.rst")
    assert report["status"] == 3 and "does not read .rst files" in report["files"][0]["steps"][-1]["reason"]
    assert "FAILED" in dict(in_pytest(project, "notes.rst"))


def test_the_hook_runs_on_every_commit_and_passes_where_there_is_no_mathematics_yet(project):
    assert "always_run: true" in HOOK and "files:" not in HOOK
    assert hook(project).returncode == 0
    project.write("README.md", "Nothing yet.\n")
    assert (hook(project).returncode, project.run("verify", ".").returncode) == (0, 2)
    (project.folder / "broken.md").write_bytes(b"\xff")
    assert hook(project).returncode == 2


def test_mathematics_that_has_all_gone_is_missed_though_none_is_required(project):
    path = project.claims("notes.md", "a + a = 2a")
    project.run("baseline", ".")
    path.unlink()
    assert project.run("verify", ".", "--allow-empty", "--baseline", "stepcheck-baseline.json").returncode == 1


def test_annotations_have_paths_from_the_root_and_mistakes_first(book):
    book.claims("notes/week.md", r"\frac{x}{x} = 1", "a + a = 2a", FALSE)
    lines = book.run("verify", "week.md", "-v", "--format", "github", cwd=book.folder / "notes").stdout.splitlines()
    assert [line.split(",")[0].split("::")[1] for line in lines] == [
        "error file=notes/week.md",
        "warning file=notes/week.md",
        "notice title=stepcheck",
        "notice file=notes/week.md",
    ]
