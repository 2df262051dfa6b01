"""The examples of docs/scripts.md do what the page says."""

import doctest
import re
from pathlib import Path

from stepcheck.report.recording import record_of
from stepcheck.report.records import exit_status
from stepcheck.report.terminal import text_report
from stepcheck.run import check_sheet
from stepcheck.script import load_script

GUIDE = Path(__file__).parents[2] / "docs" / "scripts.md"


def test_the_python_blocks_make_one_script_that_verifies(tmp_path):
    script = tmp_path / "guide.py"
    blocks = re.findall(r"^```python\n(.*?)^```", GUIDE.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    script.write_text("\n".join(blocks), "utf-8")
    record = record_of(str(script), map(check_sheet, load_script(script)))
    assert exit_status([record]) == 0, text_report([record])


def test_the_repl_session():
    outcome = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
