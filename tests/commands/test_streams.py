"""Closed streams, and pipes in place of files."""

import os
import subprocess
import sys

import pytest


def shell(project, line):
    command = ["bash", "-c", f'stepcheck() {{ "$0" -m stepcheck "$@"; }}; {line}', sys.executable]
    options = {"cwd": project.folder, "env": project.environment, "timeout": 300}
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert "Traceback" not in result.stdout + result.stderr and "Exception" not in result.stderr
    return result.returncode


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("stepcheck verify - <&-", 2),
        ("stepcheck verify notes.md <&-", 1),
        ("stepcheck verify notes.md >&-", 1),
        ("stepcheck verify notes.md 2>&-", 1),
        ("stepcheck verify notes.md --format json <&- >&- 2>&-", 1),
        ("stepcheck verify missing.md --timeout 0 >&- 2>&-", 2),
        ("stepcheck baseline notes.md >&-", 0),
        ("stepcheck new starter.md >&-", 0),
        ("stepcheck verify <(cat notes.md)", 1),
        ("cat notes.md | stepcheck verify /dev/stdin", 1),
        ("stepcheck verify /dev/stdin < notes.md", 1),
        ("mkfifo pipe && stepcheck verify pipe", 2),
        ("mkfifo pipe.md && (cat notes.md > pipe.md &) && stepcheck verify pipe.md", 1),
        ("mkfifo pipe.md && stepcheck verify .", 1),
        ("mkfifo pipe.py && stepcheck verify pipe.py", 2),
        ("stepcheck verify <(cat notes.md) --watch", 2),
        ("stepcheck handout <(cat notes.md)", 1),
        ("mkfifo pipe && stepcheck baseline notes.md --out pipe", 2),
    ],
)
def test_there_is_no_traceback(project, line, status):
    project.claims("notes.md", "a + a = 3a")
    assert shell(project, line) == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no such device")
def test_a_full_disk_is_an_error(project):
    project.claims("notes.md", "a + a = 2a")
    assert shell(project, "stepcheck verify notes.md --format json > /dev/full") == 2


def test_the_file_that_takes_the_report_is_not_checked(project):
    project.claims("notes.md", "x = x")
    assert shell(project, "stepcheck verify . > report.txt") == 0
    assert (project.folder / "report.txt").read_text() == "1 step in 1 file: 1 proved\n"
