"""The manual's examples. A fence with `title="NAME"` writes that file; a `console` fence is run and compared."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.mark.parametrize("page", ["../README.md", "commands.md", "baselines.md", "limits.md", "notes.md"])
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
