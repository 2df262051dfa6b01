import pytest


@pytest.fixture
def course(project):
    project.write("pytest.ini", "[pytest]\n")
    project.write("test_own.py", "import stepcheck\ndef test_own():\n    assert stepcheck\n")
    project.claims("notes/week.md", "a + a = 2a", "a + a = 3a", r"\frac{x}{x} = 1")
    project.script("scripts/square.py", "d.chain((a + b) ** 2, label='square').equals(a**2 + 2 * a * b + b**2)\n")
    return project


def run_pytest(project, *arguments):
    return project.python("-m", "pytest", "-q", "-rA", *arguments).stdout


@pytest.mark.parametrize("spread", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_each_step_is_an_item(course, spread):
    course.script("scripts/broken.py", "raise ValueError('no data')\n")
    output = run_pytest(course, "--stepcheck", *spread)
    assert "3 failed, 3 passed" in output
    assert "PASSED scripts/square.py::line5-square" in output and "FAILED notes/week.md::line5" in output
    assert "refuted" in output and "ValueError: no data" in output


def test_a_named_script_is_collected_once_and_a_step_can_be_chosen(course):
    assert "1 passed" in run_pytest(course, "--stepcheck", "scripts/square.py")
    assert "1 passed in" in run_pytest(course, "--stepcheck", "notes/week.md::line2")


def test_an_undecided_inline_relation_moves_no_step(course):
    course.write("inline.md", "So $\\log(ab) = \\log a + \\log b$.\n\nAnd $2 + 2 = 5$.\n\n$$1 + 1 = 2$$\n")
    output = run_pytest(course, "--stepcheck", "inline.md")
    assert "FAILED inline.md::line3" in output and "1 failed, 2 passed" in output


def test_it_works_beside_a_plugin_that_looks_at_each_tests_fixtures(course):
    course.environment["PYTEST_ADDOPTS"] = "-p no:asyncio"
    assert "1 passed in" in run_pytest(course, "--stepcheck", "scripts")


def test_a_setting_names_the_folders(course):
    course.write("pytest.ini", "[pytest]\nstepcheck_paths = scripts\n")
    assert "2 passed in" in run_pytest(course)


def test_it_does_nothing_unless_asked(course):
    course.write(
        "test_own.py", "import sys\ndef test_own():\n    assert not {'sympy', 'stepcheck.run.pool'} & {*sys.modules}\n"
    )
    assert "1 passed in" in run_pytest(course)


def test_a_label_s_control_characters_do_not_reach_the_terminal(project):
    project.write("notes.tex", "\\begin{equation}\\label{a\x1b[2Jb\x07} a + a = 3a \\end{equation}\n")
    output = run_pytest(project, "--stepcheck", "-vv")
    assert "1 failed" in output and not {"\x1b", "\x07"} & set(output)


def test_fail_on_mistake_skips_what_is_only_undecided(course):
    assert "1 failed, 1 passed, 1 skipped" in run_pytest(course, "--stepcheck-fail-on=mistake", "notes")
    course.write("pyproject.toml", '[tool.stepcheck]\nfail-on = "mistake"\n')
    assert "1 failed, 1 passed, 1 skipped" in run_pytest(course, "--stepcheck", "notes")


def test_with_a_baseline_only_what_got_worse_fails(course):
    course.run("baseline", "notes", "scripts")
    course.write("pytest.ini", "[pytest]\nstepcheck_baseline = stepcheck-baseline.json\n")
    assert "4 passed, 2 skipped in" in run_pytest(course, "--stepcheck")
    course.edit("notes/week.md", "2a", "4a")
    (course.folder / "scripts/square.py").unlink()
    output = run_pytest(course, "--stepcheck", "-n", "2")
    assert "FAILED notes/week.md::line2" in output and "FAILED stepcheck-baseline.json::baseline" in output
    assert "2 failed, 1 passed, 2 skipped" in output
    assert (
        "none.json does not exist"
        in course.python("-m", "pytest", "--stepcheck", "--stepcheck-baseline=none.json").stderr
    )
