import json
import os
import subprocess
import sys

import pytest

SCRIPT_HEAD = """\
import sympy as sp
from stepcheck import Derivation
a, b = sp.symbols("a b", real=True)
d = Derivation("Squares")
"""


class Project:
    """A user's folder, with a home of its own, in which the real command runs."""

    def __init__(self, root):
        self.folder, self.home = root / "project", root / "home"
        self.folder.mkdir()
        homes = {"HOME": self.home, "XDG_CACHE_HOME": self.home / "cache", "XDG_STATE_HOME": self.home / "state"}
        self.environment = os.environ | {name: str(path) for name, path in homes.items()}
        self.environment["PYTEST_ADDOPTS"] = "-p no:asyncio -p no:pytest-lsp"  # which a user would not have
        self.environment.pop("NO_COLOR", None)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def claims(self, name, *formulas, before=""):
        """A Markdown page with one claim in every three lines; the first is on line 2 unless text comes before."""
        return self.write(name, before + "".join(f"<!-- stepcheck: claim -->\n$${text}$$\n\n" for text in formulas))

    def script(self, name, body):
        """A script whose body starts on line 5, with real `a` and `b` and a derivation `d`."""
        return self.write(name, SCRIPT_HEAD + body)

    def python(self, *arguments, **options):
        options = {"cwd": self.folder, "env": self.environment, "timeout": 300} | options
        return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", **options)

    def run(self, *arguments, **options):
        result = self.python("-m", "stepcheck", *arguments, **options)
        assert "Traceback" not in result.stderr
        return result

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": self.folder} | options
        command = [sys.executable, "-m", "stepcheck", *arguments]
        return subprocess.Popen(command, env=self.environment, **options)

    def report(self, *arguments, **options):
        result = self.run("verify", "--format", "json", *arguments, **options)
        report = json.loads(result.stdout)
        assert report["status"] == result.returncode
        return report

    def steps(self, *arguments, **options):
        return [step for file in self.report(*arguments, **options)["files"] for step in file["steps"]]

    def verdicts(self, *arguments, **options):
        return [step["verdict"] for step in self.steps(*arguments, **options) if step["verdict"] != "assumed"]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
