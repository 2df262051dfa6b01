"""The baselines in `released/` are as the first release wrote them. Never record them again."""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"
BASELINE = "stepcheck-baseline.json"


@pytest.fixture
def released(project):
    shutil.copytree(RELEASED, project.folder, dirs_exist_ok=True)
    return project


def guard(project, path):
    result = project.run("verify", path, "--baseline", f"evaluated/{BASELINE}" if "evaluated" in path else BASELINE)
    return result.returncode, result.stdout


@pytest.mark.parametrize("folder", ["derivations", "evaluated"])
def test_the_released_scripts_pass_unedited(released, folder):
    status, report = guard(released, folder)
    assert status == 0, report


@pytest.mark.parametrize(
    ("script", "old", "new", "words"),
    [
        ("bernoulli_mle", '"0 < p < 1"', '"0 < p < 1/2"', "an assumption was added"),
        ("bernoulli_mle", "at_most(1 / (4 * n)", "at_most(1 / n", "the labelled result variance changed"),
        ("bernoulli_mle", "less_than(0", "at_most(0", "was weakened"),
        ("bernoulli_mle", "d.chain(L).same_maximiser(ell,", "dict(a=ell, b=", "no longer checked"),
        ("bernoulli_mle", "(s - n * p) / (p * (1 - p))", "s / p - (n - s) / (1 - p)", "labelled result score changed"),
        ("sample_variance", "n >= 2", "n >= 30", "an assumption was added: n \\ge 30"),
        ("sample_variance", ".equals(mu)", ".equals(expectation(mean))", "the labelled result mean changed"),
        ("sample_variance", '.equals(sigma**2, "no bias")', "", "the labelled result unbiased changed"),
        ("ridge_regression", "plain - penalty * A**-1 * plain", "ridge", "the labelled result shrinkage changed"),
    ],
)
def test_the_released_baseline_still_guards(released, script, old, new, words):
    released.edit(path := f"derivations/{script}.py", old, new)
    status, report = guard(released, path)
    assert status == 1 and words in report


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [
        ("a * a + a * b + b * a + b * b", "(a + b) ** 2", "square"),
        ("b * c - a * b - a * c + a**2", "b * (c - a) - a * (c - a)", "signs"),
        ("equals(sp.Sum(i, (i, 1, n)).doit())", "equals(sp.Sum(n + 1 - i, (i, 1, n)))", "summed"),
        ("log(exp(x)) + log(s) + log(1)", "log(s * exp(x))", "logs"),
        ("at_least(x + x)", "at_least(0)", "absolute"),
        ("u.T * u - 2 * (v.T * u) + v.T * v", "(v - u).T * (v - u)", "inner"),
        ("(a + b + a) / 2", "(a + 1) * (b + 2) / 2 - a * b / 2 - 1", "mean"),
    ],
)
def test_a_result_is_not_kept_by_another_with_the_same_values(released, old, new, label):
    released.edit("evaluated/evaluated.py", old, new)
    status, report = guard(released, "evaluated")
    assert status == 1 and f"the labelled result {label} changed" in report


def test_recording_one_script_keeps_the_others_as_version_1_had_them(released):
    before = json.loads((released.folder / BASELINE).read_bytes())["files"]
    assert released.run("baseline", "derivations/poisson_mle.py").returncode == 0
    after = json.loads((released.folder / BASELINE).read_bytes())
    assert after["stepcheck_baseline"] == 2 and "version" not in after["files"].pop("derivations/poisson_mle.py")
    assert after["files"] == {name: {"version": 1} | entry for name, entry in before.items() if "poisson" not in name}
    assert guard(released, "derivations")[0] == 0


def test_a_rounded_result_may_not_lose_digits(released):
    released.edit("evaluated/rounded.md", "1.414", "1.4")
    status, report = guard(released, "evaluated/rounded.md")
    assert status == 1 and "the labelled result root changed" in report
