"""Model-labelled claims, files and edits on which a checker goes wrong. `audits.txt` has more claims of the kind."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.claims import worst_steps, write_pages
from stepcheck.cli import main

HERE = Path(__file__).parent
RIGHT = {"true": {"proved"}, "false": {"refuted"}, "conditional": {"conditional", "refuted"}}
WRONG = {"true": "refuted", "false": "proved", "conditional": "proved"}


def records(name):
    return [json.loads(line) for line in (HERE / name).read_text("utf-8").splitlines()]


def audited():
    """Each line is T, F or C, the claim, and then its assumptions and definitions."""
    for number, line in enumerate((HERE / "audits.txt").read_text("utf-8").splitlines(), 1):
        claim, *facts = line[2:].split(" ; ")
        yield {
            "id": f"audit-{number}",
            "truth": {"T": "true", "F": "false", "C": "conditional"}[line[0]],
            "claim": claim,
            "assume": [fact for fact in facts if ":=" not in fact],
            "define": [fact.replace(":=", "=") for fact in facts if ":=" in fact],
        }


TRAPS = records("claims.jsonl")
CLAIMS = [*TRAPS, *audited()]


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("claims")
    write_pages(CLAIMS, folder)
    command = [
        sys.executable,
        "-m",
        "stepcheck",
        "verify",
        "--format",
        "json",
        "--no-cache",
        "--timeout",
        "120",
        folder,
    ]
    return worst_steps(json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["files"])


@pytest.mark.parametrize("case", CLAIMS, ids=lambda case: case["id"])
def test_no_verdict_is_wrong(steps, case):
    step = steps[case["id"]]
    assert step["verdict"] != WRONG[case["truth"]], step
    assert "bug in stepcheck" not in step.get("reason", "")


def test_half_of_the_traps_are_decided(steps):
    assert sum(steps[case["id"]]["verdict"] in RIGHT[case["truth"]] for case in TRAPS) >= len(TRAPS) / 2


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@pytest.mark.parametrize("case", records("files.jsonl"), ids=lambda case: case["id"])
def test_a_file_fares_as_it_should(case, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, case["files"])
    arguments = ["verify", "--format", "json", "--no-cache", case["check"]]
    if "edited" in case:
        assert main(["baseline", "--no-cache", case["check"], "--out", "base.json"]) == 0
        write(tmp_path, case["edited"])
        arguments += ["--baseline", "base.json"]
    capfd.readouterr()
    status = main(arguments)
    found = [step for file in json.loads(capfd.readouterr().out)["files"] for step in file["steps"]]
    alarmed = any(step["verdict"] == "refuted" or step["suspect"] for step in found)
    holds = {
        "pass": status == 0,
        "no-pass": status != 0,
        "caught": alarmed and status,
        "no-alarm": found and not alarmed,
    }
    assert holds[case["expect"]], found
