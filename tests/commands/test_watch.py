import json
import shutil
import signal
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread

import pytest

TRUE, FALSE = "a + a = 2a", "a + a = 3a"


@contextmanager
def watching(project, *arguments, **options):
    """Gives a function that waits for a report with one of some exit statuses."""
    reports = SimpleQueue()

    def wait_for(*statuses):
        while (report := json.loads(reports.get(timeout=60)))["status"] not in statuses:
            pass
        return report

    with project.start("verify", *arguments, "--watch", "--format", "json", **options) as process:
        reader = Thread(target=lambda: [reports.put(line) for line in process.stdout])
        reader.start()
        try:
            yield wait_for
        finally:
            process.send_signal(signal.SIGTERM)
            reader.join()
        assert "Traceback" not in process.stderr.read()


def test_each_save_is_checked_and_a_half_written_file_is_survived(project):
    project.write("macros/all.tex", r"\newcommand{\twice}{2}")
    whole = "\\input{macros/all}\n% stepcheck: claim\n\\[ x + x = \\twice x \\]\n"
    project.write("notes.tex", whole)
    with watching(project, "notes.tex") as wait_for:
        wait_for(0)
        project.write("notes.tex", whole[:-12])
        wait_for(2, 3)
        project.write("draft", whole).replace(project.folder / "notes.tex")
        wait_for(0)
        project.write("macros/all.tex", r"\newcommand{\twice}{3}")
        wait_for(1)


@pytest.mark.parametrize(("start", "path"), [(".", "notes"), (".", "notes/week.md"), ("notes", ".")])
def test_a_folder_is_still_watched_after_it_is_replaced(project, start, path):
    project.claims("notes/week.md", TRUE)
    with watching(project, path, cwd=project.folder / start) as wait_for:
        wait_for(0)
        shutil.rmtree(project.folder / "notes")
        wait_for(2)
        project.claims("notes/week.md", TRUE)
        wait_for(0)
        project.claims("other/week.md", FALSE)
        (project.folder / "notes").rename(project.folder / "old")
        (project.folder / "other").rename(project.folder / "notes")
        wait_for(1)
        project.claims("notes/week.md", TRUE)
        wait_for(0)


def test_a_file_in_a_new_folder_is_checked(project):
    project.claims("one.md", TRUE)
    with watching(project, ".") as wait_for:
        wait_for(0)
        project.claims("part/two/three.md", FALSE)
        wait_for(1)


def test_a_module_that_stops_a_script_is_watched(project):
    project.write("shared.py", "factor = \n")
    project.script("twice.py", "from shared import factor\nd.chain(a * (b + b)).equals(factor * a * b)\n")
    with watching(project, "twice.py") as wait_for:
        wait_for(2)
        project.write("shared.py", "factor = 2\n")
        wait_for(0)


def test_the_settings_and_the_preamble_are_read_again(project):
    project.claims("notes/week.md", r"\sqrt{x^2} = \same{x}")
    project.write("macros.sty", r"\newcommand{\same}[1]{#1}")
    with watching(project, "notes") as wait_for:
        wait_for(3)
        project.write("pyproject.toml", "[tool.stepcheck]\nasume = ['x > 0']\n")
        assert "did you mean assume" in wait_for(2)["error"]
        project.write("pyproject.toml", "[tool.stepcheck]\nassume = ['x > 0']\npreamble = 'macros.sty'\n")
        wait_for(0)
        project.write("macros.sty", r"\newcommand{\same}[1]{2#1}")
        wait_for(1)


def test_the_baseline_is_read_again(project):
    project.claims("notes/week.md", TRUE)
    project.run("baseline", "notes")
    project.claims("notes/week.md", TRUE, FALSE)
    with watching(project, "notes", "--baseline", "stepcheck-baseline.json") as wait_for:
        wait_for(1)
        project.run("baseline", "notes")
        wait_for(0)


def test_standard_input_cannot_be_watched(project):
    assert "standard input" in project.run("verify", "-", "--watch").stderr
