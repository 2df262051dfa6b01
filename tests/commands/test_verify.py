import os
import pty

import pytest

TRUE, FALSE = "(a+b)^2 = a^2 + 2ab + b^2", "(a+b)^2 = a^2 + b^2"
CONDITIONAL, UNREAD = r"\frac{x^2-1}{x-1} = x+1", r"a + \frac{b = c"


@pytest.mark.parametrize(
    ("formulas", "status"),
    [([TRUE], 0), ([TRUE, FALSE], 1), ([], 2), ([CONDITIONAL], 3), ([TRUE, UNREAD], 3), ([CONDITIONAL, FALSE], 1)],
)
def test_exit_status(project, formulas, status):
    project.claims("notes.md", *formulas)
    assert project.run("verify", "notes.md").returncode == status


@pytest.mark.parametrize(
    ("formulas", "status"),
    [([CONDITIONAL, r"a \unknown b = c"], 0), ([], 0), ([CONDITIONAL, FALSE], 1), (["(a + b = b + a"], 1)],
)
def test_fail_on_mistake(project, formulas, status):
    project.write("notes.md", "".join(f"<!-- stepcheck: claim -->\n$$ {text} $$\n\n" for text in formulas))
    assert project.report("notes.md", "--fail-on", "mistake")["status"] == status
    project.write("pyproject.toml", '[tool.stepcheck]\nfail-on = "mistake"\n')
    assert project.run("verify", "notes.md").returncode == status
    assert project.run("verify", "notes.md", "--fail-on", "any").returncode != 0
    assert project.run("verify", "notes.md", "missing.md").returncode == 2


def test_a_bad_file_outranks_a_refutation_and_stops_no_other(project):
    project.claims("notes.md", FALSE)
    (project.folder / "binary.md").write_bytes(bytes(range(256)) * 9)
    report = project.report("missing.md", "binary.md", "notes.md")
    missing, binary, notes = report["files"]
    assert report["status"] == 2
    assert "missing.md" in missing["error"] and "binary.md" in binary["error"]
    assert notes["error"] is None and notes["steps"][0]["verdict"] == "refuted"


def test_a_refuted_step_in_json(project):
    project.claims("notes.md", FALSE)
    [step] = project.steps("notes.md")
    a, b = (int(step["counterexample"][name]) for name in "ab")
    assert (step["line"], step["end_line"], step["conditions"], step["suspect"]) == (2, 2, [], None)
    assert step["reason"] == f"left is {(a + b) ** 2}, right is {a**2 + b**2}"
    assert step["column"] > 1 and step["seconds"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "PATH"),
        (["notes.md", "--jobs", "0"], "--jobs"),
        (["notes.md", "--timeout", "nan"], "--timeout"),
        (["notes.md", "--encoding", "klingon"], "--encoding"),
        (["notes.md", "--fast"], "--fast"),
        (["notes.md", "--baseline", "none.json"], "none.json"),
    ],
)
def test_a_wrong_call_is_named_in_json_too(project, arguments, cause):
    project.claims("notes.md", TRUE)
    report = project.report(*arguments)
    assert report["status"] == 2 and cause in report["error"]


def test_a_condition_is_given_as_a_line_that_settles_it(project):
    project.claims("notes.md", CONDITIONAL)
    line = project.run("verify", "notes.md").stdout.partition("add: ")[2].splitlines()[0]
    project.claims("notes.md", CONDITIONAL, before=line + "\n")
    assert project.verdicts("notes.md") == ["proved"]


def test_assume_encoding_and_standard_input(project):
    page = project.claims("notes.md", r"\sqrt{x^2} = x", before="Étape\n\n").read_text("utf-8")
    (project.folder / "old.md").write_bytes(page.encode("latin-1"))
    assert project.verdicts("-", input=page) == ["conditional"]
    assert project.verdicts("-", "--assume", "x > 0", input=page) == ["proved"]
    assert "--encoding" in project.report("old.md")["files"][0]["error"]
    assert project.verdicts("old.md", "--encoding", "latin-1") == ["conditional"]


def test_a_folder_gives_its_documents_and_scripts_once_and_in_order(project):
    for name in ("b.md", "a/z.Rmd", ".hidden/c.md", "build/c.md", "env/c.md", "drafts/c.md", "c.html"):
        project.claims(name, TRUE)
    project.write("env/pyvenv.cfg", "")
    project.write("plot.py", "open('ran', 'w')")
    project.script("c.py", "d.chain(a + a).equals(2 * a)\n")
    project.write("pyproject.toml", '[tool.stepcheck]\nexclude = ["drafts"]\n')
    assert [file["path"] for file in project.report(".", "./b.md")["files"]] == ["b.md", "c.py", "a/z.Rmd"]
    assert not (project.folder / "ran").exists()


def test_a_chapter_is_checked_once_with_the_macros_of_its_book(project):
    project.write("main.tex", "\\newcommand{\\twice}{2}\n\\input{chapters/one}\n")
    project.write("chapters/one.tex", "% stepcheck: claim\n\\[ x + x = \\twice x \\]\n")
    assert [(step["path"], step["verdict"]) for step in project.steps(".")] == [("chapters/one.tex", "proved")]
    assert len(project.report("main.tex", "chapters/one.tex")["files"]) == 2


def test_assume_reaches_scripts_too(project):
    project.script("root.py", "d.chain(sp.Abs(a)).equals(a)\n")
    assert project.verdicts("root.py", "--assume", "a > 0") == ["proved"]
    assert "--assume 'a + 1'" in project.report("root.py", "--assume", "a + 1")["files"][0]["error"]


def test_settings_apply_below_their_folder_and_add_to_the_call(project):
    project.write("pyproject.toml", "[tool.stepcheck]\nassume = ['x > 0']\n")
    project.claims("week/notes.md", r"\sqrt{x^2} + \sqrt{y^2} = x + y")
    assert project.verdicts(".", "--assume", "y > 0", cwd=project.folder / "week") == ["proved"]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("timout = 3", "timout is not a setting; did you mean timeout?"),
        ("jobs = 'two'", "jobs must be"),
        ("=", "line 2"),
    ],
)
def test_a_wrong_setting_is_named(project, setting, words):
    project.write("pyproject.toml", f"[tool.stepcheck]\n{setting}\n")
    result = project.run("verify", ".")
    assert result.returncode == 2 and words in result.stderr and "pyproject.toml" in result.stderr


def test_colour_is_for_a_terminal_only(project):
    project.claims("notes.md", FALSE)
    assert "\x1b" not in project.run("verify", "notes.md").stdout
    project.environment["TERM"] = "xterm"
    screen, terminal = pty.openpty()
    project.start("verify", "notes.md", stdout=terminal).communicate()
    assert b"\x1b[1;31mrefuted" in os.read(screen, 4096)


def test_a_narrow_encoding_of_the_output_loses_no_message(project):
    project.claims("notes.md", r"\sigma + 1 = \sigma")
    project.environment["PYTHONIOENCODING"] = "ascii"
    assert "refuted" in project.run("verify", "notes.md").stdout


def test_a_page_of_algebra_loads_no_heavy_library(project):
    project.claims("notes.md", TRUE, r"\sum_{i=1}^n (x_i + a) = na + \sum_{i=1}^n x_i")
    project.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = {line.rpartition("|")[2].strip() for line in project.run("verify", "notes.md").stderr.splitlines()}
    assert "stepcheck.prove" in loaded
    assert not loaded & {"sympy", "mpmath", "jinja2", "matplotlib", "watchfiles", "pytest"}


@pytest.mark.parametrize("name", ["mean", "week 1/mean.py", "mean.md", "mean.tex"])
def test_a_starter_verifies_and_is_never_overwritten(project, name):
    assert project.run("new", name).returncode == 0
    assert set(project.verdicts(".")) == {"proved"}
    [path] = (path for path in project.folder.rglob("*") if path.is_file())
    path.write_text("mine")
    assert project.run("new", name).returncode == 2
    assert path.read_text() == "mine"


def test_a_script_is_checked_though_another_borrows_its_steps(project):
    body = "def square(d):\n    d.claim(a**2 >= 2 * a - 1)\nif __name__ == '__main__':\n    d.claim(a > b)\n"
    project.script("lender.py", body)
    project.script("borrower.py", "from lender import square\nsquare(d)\n")
    assert project.run("verify", ".").returncode == 1


def test_a_starter_verifies_though_it_is_named_like_a_module_that_sympy_needs(project):
    project.run("new", "notes/random")
    assert project.run("verify", "notes").returncode == 0


def test_a_counterexample_of_many_variables_is_abridged_except_in_json(project):
    project.claims("wide.md", " + ".join(f"a_{{{k}, 1}}" for k in range(1, 201)) + " = 0.5")
    assert max(map(len, project.run("verify", "wide.md").stdout.splitlines())) < 1000
    assert len(project.steps("wide.md")[0]["counterexample"]) == 200
