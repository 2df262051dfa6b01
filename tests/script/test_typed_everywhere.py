"""Lines are kept as typed under stepcheck, pytest and IPython. Elsewhere the result says that they are not."""

import json
import subprocess
import sys

import pytest

from stepcheck.printing import plain
from stepcheck.script import load_script

OPENING = "import sympy as sp\nfrom stepcheck import Derivation\nx = sp.Symbol('x')\nd = Derivation('T')\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "quotients.py").write_text("def ratio(top, bottom):\n    return top / bottom\n")
    return tmp_path


def python(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


def test_the_authors_modules_are_kept_as_typed_and_leave_no_bytecode(folder):
    (folder / "script.py").write_text(OPENING + "from quotients import ratio\nd.chain(ratio(x, x)).equals(1)")
    (sheet,) = load_script(folder / "script.py")
    assert (plain(sheet.steps[0].readings[0].claim), sheet.notes) == ("x/x = 1", ())
    assert not list(folder.rglob("*.pyc"))


def test_python_keeps_its_meaning(folder):
    source = """
from __future__ import annotations
import asyncio, dataclasses, enum
import sympy as sp
from stepcheck import Derivation

order = []
def noted(value):
    order.append(value)
    return value

class Base:
    def size(self):
        return 1

@dataclasses.dataclass
class Box(Base):
    limit = 2
    limit += 1
    is_small = 0 < limit < 4 and limit
    items: list[int] | None = None

    def size(self):
        self.__count = 1
        self.__count ^= 2
        return self.__count and super().size() + self.__count

class Half(enum.Enum):
    ONE = 1 / 2

async def later():
    return await asyncio.sleep(0, 0) or await asyncio.sleep(0, 5)

def jit(function):
    order.append(function.__code__.co_names)

@jit
def compiled(value):
    return abs(value + 1)

shared = rows = [[1]]
rows += [[2]]
rows[noted(0)][noted(-1)] += noted(7)
noted(1) > noted(2) > noted(3), noted(0) and noted(4)
sp.var("q")
match q**2:
    case sp.Pow(exp=-1 | 2):
        order.append((last := 8) and last + 1)
seen = repr([order, shared, Box().size(), Box.is_small, Box.__annotations__, Half(0.5), asyncio.run(later())])
Derivation(seen)
print(seen)
"""
    (folder / "script.py").write_text(source)
    assert load_script(folder / "script.py")[0].title == python(folder, "script.py").stdout.strip()


def test_a_sum_of_many_typed_terms_compiles(folder):
    (folder / "script.py").write_text(OPENING + f"d.chain({' + '.join(['x'] * 900)}).equals(900 * x)")
    assert len(load_script(folder / "script.py")[0].steps[0].readings[0].claim.args[0].args) == 900


@pytest.mark.parametrize("option", ["--import-mode=prepend", "--import-mode=importlib"])
def test_a_users_test_module(folder, option):
    body = "from quotients import ratio\ndef test_it():\n"
    body += "    assert d.chain(ratio(x, x)).equals(1).check().verdicts == []\n"
    (folder / "test_user.py").write_text(OPENING + body)
    (folder / "test_other.py").write_text("def test_it():\n    assert '__stepcheck__' not in globals()")
    report = python(folder, "-m", "pytest", "-p", "no:cacheprovider", option).stdout
    assert "1 failed, 1 passed" in report
    assert "Left contains one more item: <Verdict.CONDITIONAL" in report
    assert "test_user.py:7: AssertionError" in report


def test_ipython(folder):
    cells = [
        OPENING + "e = x\ne /= x\nd.chain(e).equals(1)",
        "from quotients import ratio",
        "d.chain(ratio(x, x)).equals(1)\nprint(*d.check().verdicts, d.sheet().notes, d.sheet().steps[1].place.line)",
        "print(get_ipython().display_formatter.format(x + x)[0]['text/latex'])",
        "%reset -f\nprint(1 / 4)",
    ]
    driver = (
        "import json, sys; from IPython.core.interactiveshell import InteractiveShell as Shell\n"
        "shell = Shell.instance(ipython_dir='.')\n"
        "for cell in json.loads(sys.argv[1]): shell.run_cell(cell).raise_error()"
    )
    printed = python(folder, "-c", driver, json.dumps(cells)).stdout.splitlines()
    assert printed[-3:] == ["conditional conditional () 1", r"$\displaystyle 2 x$", "0.25"]


def test_plain_python_shows_the_form_that_it_checked(folder):
    body = """
from stepcheck import hold, in_order
Q = d.define("Q", (x - 3) ** 2)
d.assume(x**2 + 1 > sp.S.Zero * x, sp.S.One > 0)
d.chain(x / x + x).equals(in_order(1, x))
d.chain(hold(x) / x).equals(1)
d.chain(sp.diff(2 * Q, x)).equals(4 * x * Q.subs(x, 4) - in_order(6, 6))
print(d.check())
"""
    printed = python(folder, "-X", "utf8", "-c", OPENING + body).stdout
    assert "x + 1 = 1 + x    [proved]\nx/x = 1    [conditional]\n4x - 12 = 4x - (6 + 6)    [proved]" in printed
    assert "lines are checked as SymPy has evaluated them" in printed
    assert "reduced an assumption to True" in printed
