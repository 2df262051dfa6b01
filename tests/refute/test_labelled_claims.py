"""The model-labelled claims, each as a document: no verdict is wrong, and none that is decided is lost."""

import json
import subprocess
import sys

import pytest

from benchmarks.claims import mark, read_claims, worst_steps, write_pages

#: The sides of the first agree to more than 400 digits. The second needs a ≠ −1, ..., −(n + 1).
UNDECIDED = {"traps-023f", "traps-014c"}


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("claims")
    write_pages(read_claims(), folder)
    run = subprocess.run(
        [sys.executable, "-m", "stepcheck", "verify", "--format", "json", "--no-cache", "--timeout", "120", folder],
        capture_output=True,
        check=False,
    )
    return worst_steps(json.loads(run.stdout)["files"])


@pytest.mark.parametrize("case", read_claims(), ids=lambda case: case["id"])
def test_the_verdict_is_right(steps, case):
    step = steps[case["id"]]
    assert mark(case, step["verdict"]) in (("right", "missed") if case["id"] in UNDECIDED else ("right",)), step


def test_most_refutations_say_what_went_wrong(steps):
    false = [steps[case["id"]] for case in read_claims() if case["truth"] == "false" and case["topic"] != "traps"]
    assert sum(step["hint"] is not None for step in false) >= 0.7 * len(false)
