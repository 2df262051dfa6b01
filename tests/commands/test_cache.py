import shutil
from pathlib import Path

import pytest

import stepcheck

TRUE, FALSE, ROOT = "(a+b)^2 = a^2 + 2ab + b^2", "(a+b)^2 = a^2 + b^2", r"\sqrt{x^2} = x"


def entries(project):
    return [path for path in (project.home / "cache").rglob("*") if path.is_file() and path.stat().st_size]


def came_from_the_cache(project, *arguments):
    return all(step["seconds"] == 0 for step in project.steps(*arguments))


def test_an_unchanged_file_is_not_even_read_and_nothing_is_left_in_the_project(project):
    project.claims("notes.md", TRUE, FALSE, ROOT)
    first = project.run("verify", "-v", "notes.md").stdout
    project.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    second = project.run("verify", "-v", "notes.md")
    assert second.stdout == first
    assert "stepcheck.run" in second.stderr and "stepcheck.documents" not in second.stderr
    assert [path.name for path in project.folder.iterdir()] == ["notes.md"]


def test_steps_are_remembered_when_they_move(project):
    steps = "d.chain((a + b) ** 2).equals(a**2 + b**2)\nd.chain(r'\\frac{a}{a}').equals(1)\n"
    project.script("squares.py", steps)
    first = project.steps("squares.py")
    project.script("squares.py", "from stepcheck.checking import readings; readings.decide = None\n" + steps)
    for before, after in zip(first, project.steps("squares.py"), strict=True):
        assert after["line"] == before["line"] + 1
        for key in ("verdict", "conditions", "counterexample", "hint", "rules"):
            assert after[key] == before[key]


def test_a_verdict_follows_all_that_it_depends_on(project):
    project.claims("notes.md", "y^2 = 4x^2", ROOT, before="<!-- stepcheck: define y = 2x -->\n")
    assert project.verdicts("notes.md") == ["proved", "conditional"]
    assert project.verdicts("notes.md", "--assume", "x > 0") == ["proved", "proved"]
    project.edit("notes.md", "y = 2x", "y = 3x")
    assert project.verdicts("notes.md") == ["refuted", "conditional"]


def test_a_verdict_follows_an_input_that_appears_or_changes(project):
    project.write("notes.tex", "\\input{macros}\n% stepcheck: claim\n\\[ x + x = \\twice x \\]\n")
    assert project.verdicts("notes.tex") != ["proved"]
    project.write("macros.tex", r"\newcommand{\twice}{2}")
    assert project.verdicts("notes.tex") == ["proved"]
    project.write("macros.tex", r"\newcommand{\twice}{3}")
    assert project.verdicts("notes.tex") == ["refuted"]


def test_a_change_to_the_checker_empties_the_cache(project, tmp_path):
    copy = shutil.copytree(Path(stepcheck.__file__).parent, tmp_path / "copy" / "stepcheck")
    project.environment["PYTHONPATH"] = str(copy.parent)
    project.claims("notes.md", TRUE)
    assert [came_from_the_cache(project, "notes.md") for _ in range(2)] == [False, True]
    with open(copy / "terms" / "tree.py", "a") as file:
        file.write("\n")
    assert not came_from_the_cache(project, "notes.md")


@pytest.mark.parametrize(
    "damage", [lambda data: data.replace(b"refuted", b"proved"), lambda data: data[:-40], lambda data: b"\xff\x00"]
)
def test_a_damaged_or_forged_entry_is_ignored(project, damage):
    project.claims("notes.md", FALSE)
    project.run("verify", "notes.md")
    [entry] = entries(project)
    entry.write_bytes(damage(entry.read_bytes()))
    [step] = project.steps("notes.md")
    assert step["verdict"] == "refuted" and step["seconds"] > 0


def test_someone_elses_cache_is_ignored(project, tmp_path):
    project.claims("notes.md", TRUE)
    project.run("verify", "notes.md")
    project.environment["XDG_STATE_HOME"] = str(tmp_path / "another user")
    assert not came_from_the_cache(project, "notes.md")


def test_a_cache_that_cannot_be_written_changes_nothing(project):
    project.claims("notes.md", TRUE, FALSE)
    project.home.write_text("a file where the folder should be")
    assert project.verdicts("notes.md") == ["proved", "refuted"]


def test_no_cache_neither_writes_nor_reads(project):
    project.claims("notes.md", TRUE)
    project.run("verify", "notes.md", "--no-cache")
    assert not project.home.exists()
    project.run("verify", "notes.md")
    assert not came_from_the_cache(project, "notes.md", "--no-cache")


def test_runs_at_the_same_time_agree(project):
    for k in range(8):
        project.claims(f"{k}.md", TRUE, FALSE)
    runs = [project.start("verify", ".") for _ in range(3)]
    assert {run.communicate() for run in runs} == {(project.run("verify", ".", "--no-cache").stdout, "")}
    assert len(entries(project)) == 8
