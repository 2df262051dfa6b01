"""The manual's examples. A fence with `title="NAME"` writes that file; a `console` fence is run and compared."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.mark.parametrize(
    "page", ["../README.md", "commands.md", "annotate.md", "baselines.md", "limits.md", "notes.md"]
)
def test_the_examples_print_what_the_page_says(project, page):
    environment = project.environment | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    fences = FENCE.findall((DOCS / page).read_text("utf-8"))
    assert any(language == "console" for language, _, _ in fences)
    for language, name, text in fences:
        if name:
            project.write(name, text)
        for command, shown in COMMAND.findall(text) if language == "console" else ():
            run = subprocess.run(command, shell=True, cwd=project.folder, env=environment, capture_output=True)
            assert re.sub(r" in [\d.]+s$", "", (run.stdout + run.stderr).decode(), flags=re.MULTILINE) == shown


def test_the_task_for_vs_code_matches_what_watch_prints(project):
    [task] = json.loads(
        next(text for kind, _, text in FENCE.findall((DOCS / "editors.md").read_text()) if kind == "json")
    )["tasks"]
    pattern, background = task["problemMatcher"]["pattern"], task["problemMatcher"]["background"]
    project.claims("week 1/notes.md", "a + a = 3a", r"\frac{x}{x} = 1")
    lines = []
    with project.start(*task["args"], stderr=subprocess.STDOUT) as process:
        for line in process.stdout:
            lines.append(line)
            if re.match(background["endsPattern"], line):
                process.terminate()
    [found] = filter(None, (re.match(pattern["regexp"], line) for line in lines))
    assert re.match(background["beginsPattern"], lines[0])
    assert [found[pattern[key]] for key in ("file", "line", "column")] == ["week 1/notes.md", "2", "9"]


def test_the_example_of_check_prints_what_the_page_says():
    [example] = (text for kind, _, text in FENCE.findall((DOCS / "commands.md").read_text("utf-8")) if kind == "pycon")
    assert doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "check", None, 0)) == (0, 4)
