"""The model-labelled claims: how many are right, and how fast, beside SymPy and Maxima."""

import json
import shutil
from collections import Counter
from pathlib import Path
from statistics import geometric_mean

from .inputs import claim
from .measuring import ROOT, Item, duration

_RIGHT = {"true": {"proved"}, "false": {"refuted"}, "conditional": {"conditional", "refuted"}}
_WRONG = {"true": {"refuted"}, "false": {"proved", "conditional"}, "conditional": {"proved"}}
_WORST_FIRST = ["refuted", "unread", "open", "assumed", "conditional", "proved"]


def read_claims(name="claims"):
    return [json.loads(line) for line in (ROOT / "benchmarks" / f"{name}.jsonl").read_text("utf-8").splitlines()]


def mark(case, verdict):
    return "right" if verdict in _RIGHT[case["truth"]] else "wrong" if verdict in _WRONG[case["truth"]] else "missed"


def write_pages(cases, folder):
    """One document for each claim, named after it."""
    folder.mkdir(exist_ok=True)
    for case in cases:
        directives = [f"{kind} {text}" for kind in ("define", "assume") for text in case[kind]]
        (folder / f"{case['id']}.md").write_text(claim(case["claim"], *directives), "utf-8")


def worst_steps(files):
    """By name, the claim's worst step, with the seconds of them all."""
    found = {}
    for file in files:
        steps = [step for step in file["steps"] if not step["source"].startswith("<!--")]
        worst = min(steps, key=lambda step: _WORST_FIRST.index(step["verdict"]), default={"verdict": "unread"})
        found[Path(file["path"]).stem] = worst | {"seconds": sum(step["seconds"] for step in file["steps"])}
    return found


def _checked(bench, name="claims"):
    cases = read_claims(name)
    if bench.sample:
        cases = cases[:: max(1, len(cases) // bench.sample)]
    folder = bench.scratch / "claims"
    write_pages(cases, folder)
    [run] = bench.best(lambda: bench.verify(folder, "--jobs", 1, "--no-cache", statuses=(0, 1, 2, 3)))
    steps = worst_steps(run.files())
    return cases, [steps[case["id"]] for case in cases], run.seconds


def _tally(cases, verdicts):
    marks = Counter(map(mark, cases, verdicts))
    return marks, f"{marks['right']} of {len(cases)} right ({marks['right'] / len(cases):.1%}), {marks['wrong']} wrong"


def accuracy(bench):
    """The claims' verdicts and hints."""
    cases, steps, seconds = _checked(bench)
    marks, words = _tally(cases, [step["verdict"] for step in steps])
    yield Item("Claims", words, "90%, none wrong", marks["right"] >= 0.9 * len(cases) and not marks["wrong"])
    ordinary = [(case, step) for case, step in zip(cases, steps, strict=True) if case["topic"] != "traps"]
    sizes = Counter(case["topic"] for case, _ in ordinary)
    right = Counter(case["topic"] for case, step in ordinary if mark(case, step["verdict"]) == "right")
    share, topic = min((right[topic] / size, topic) for topic, size in sizes.items())
    yield Item("The weakest topic but `traps`", f"{share:.0%} ({topic})", "80%", share >= 0.8)
    refuted = [step for case, step in ordinary if case["truth"] == "false" and step["verdict"] == "refuted"]
    hinted = sum(step["hint"] is not None for step in refuted)
    share = hinted / max(1, len(refuted))
    yield Item("Refuted false claims with a hint", f"{hinted} of {len(refuted)} ({share:.0%})", "70%", share >= 0.7)
    yield Item("The claims, one worker, uncached, start-up included", duration(seconds))


def sympy(bench):
    """Claims to which nothing was tuned, beside SymPy's `simplify`."""
    cases, steps, seconds = _checked(bench, "fresh-claims")
    yield Item("Fresh claims", _tally(cases, [step["verdict"] for step in steps])[1])
    forms = bench.write("forms.json", json.dumps([case["sympy"] for case in cases]))
    baseline = bench.once(ROOT / "benchmarks" / "sympy_baseline.py", forms)
    theirs = json.loads(baseline.output)
    yield Item("The same, by SymPy", _tally(cases, [verdict for verdict, _ in theirs])[1])
    ratio = baseline.seconds / seconds
    measured = f"{ratio:.1f}× less time ({duration(seconds)} against {duration(baseline.seconds)})"
    yield Item("All the fresh claims, against SymPy", measured, "50×", ratio >= 50)
    both = [
        (step["seconds"], their_seconds)
        for case, step, (verdict, their_seconds) in zip(cases, steps, theirs, strict=True)
        if mark(case, step["verdict"]) == mark(case, verdict) == "right"
    ]
    ours, other = map(geometric_mean, zip(*both, strict=True))
    measured = f"{other / ours:.1f}× faster ({duration(ours)} against {duration(other)})"
    yield Item(f"The {len(both)} claims that both get right, geometric mean", measured, "30×", other >= 30 * ours)


def maxima(bench):
    """The fresh claims that Maxima proves too, if it is installed."""
    if not shutil.which("maxima"):
        yield Item("Against Maxima", "it is not installed")
        return
    cases, steps, _ = _checked(bench, "fresh-claims")
    proved = [(case, step) for case, step in zip(cases, steps, strict=True) if step["verdict"] == "proved"]
    forms = bench.write("forms.json", json.dumps([case["sympy"] for case, _ in proved]))
    theirs = json.loads(bench.once(ROOT / "benchmarks" / "maxima_baseline.py", forms).output)
    both = [(step["seconds"], seconds) for (_, step), seconds in zip(proved, theirs, strict=True) if seconds]
    ours, other = map(geometric_mean, zip(*both, strict=True))
    measured = f"{other / ours:.2f}× its pace ({duration(ours)} against {duration(other)})"
    yield Item(f"The {len(both)} that Maxima proves too, geometric mean", measured, "0.6×", other >= 0.6 * ours)
