import html
import re
import shutil
import subprocess
from contextlib import nullcontext

import pytest
from markdown_it import MarkdownIt

from stepcheck.cli import main
from stepcheck.run.pool import Pool
from tests.browser import in_browser

HEAD = """\
import sympy as sp
from stepcheck import Derivation, equation, matrix
a, b, c = sp.symbols("a b c", real=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x, y = sp.IndexedBase("x"), sp.IndexedBase("y")
"""


def tool(name, package):
    return shutil.which(name) or pytest.skip(f"{name} is not installed (Debian's {package})")


class Desk:
    """A user's folder, where the command runs, and the programs with which a reader opens what it writes."""

    def __init__(self, folder, capsys):
        self.folder, self.build, self.capsys = folder, folder / "build", capsys

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def script(self, body, name="notes.py", title="Squares"):
        """A script with real a, b, c, families x and y, and a derivation d."""
        return self.write(name, f"{HEAD}d = Derivation({title!r})\n{body}\n")

    def run(self, *arguments):
        status = main([*map(str, arguments), "--no-cache", "--jobs", "1"])
        self.output = "".join(self.capsys.readouterr())
        return status

    def handout(self, *arguments):
        assert self.run("handout", *arguments) == 0, self.output

    def source(self, name):
        return (self.build / name).read_text("utf-8")

    def written(self):
        return sorted(path.relative_to(self.build).as_posix() for path in self.build.rglob("*") if path.is_file())

    def compiled(self, name):
        """The PDF that pdflatex makes, which must have nothing off the page."""
        command = [tool("pdflatex", "texlive-latex-recommended"), "-interaction=nonstopmode", "-no-shell-escape"]
        result = subprocess.run([*command, "-jobname=tex", name], cwd=self.build, capture_output=True, timeout=300)
        log = (self.build / "tex.log").read_text("latin-1")
        assert result.returncode == 0, log[-2000:]
        assert not re.findall("Overfull.*|Missing character.*", log)
        return self.build / "tex.pdf"

    def _pdf_text(self, name, option):
        path = self.compiled(name) if name.endswith(".tex") else self.build / name
        command = [tool("pdftotext", "poppler-utils"), option, path, "-"]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    def pages(self, name):
        return self._pdf_text(name, "-raw").split("\f")[:-1]

    def right_edge(self, name):
        """How far right any word reaches, in points. The margin is at 524."""
        return max(map(float, re.findall(r'xMax="([\d.]+)"', self._pdf_text(name, "-bbox"))))

    def seen(self, name):
        """The text that a reader of the file sees, with single spaces."""
        if name.endswith((".tex", ".pdf")):
            text = self._pdf_text(name, "-raw")
        else:
            page = self.source(name)
            page = MarkdownIt().enable("table").render(page) if name.endswith(".md") else page.partition("<body>")[2]
            text = html.unescape(re.sub(r"<!--.*?-->|<[^>]*>", "", page))
        return " ".join(text.split())

    def in_browser(self, name, expression, width):
        """The value of a JavaScript expression about `page`, the handout's document in a frame of that width."""
        return in_browser(self.build / name, expression, width)


@pytest.fixture(scope="session")
def pool():
    with Pool(1) as warm:
        yield warm


@pytest.fixture
def desk(tmp_path, monkeypatch, capsys, pool):
    """All calls share one worker, as to start one and load SymPy takes longer than most tests."""
    for module in ("cli.handout", "cli.explain", "run.checking", "run.workings"):
        monkeypatch.setattr(f"stepcheck.{module}.Pool", lambda _: nullcontext(pool))
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path, capsys)
