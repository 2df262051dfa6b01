"""The whole checker, from the text of a file to its verdict, against the oracles of generated claims."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document
from stepcheck.script import load_script

from . import physics
from .faults import Result
from .meanings import GENERATORS, page
from .scripts import cancellation, script

AREAS = {**GENERATORS, **physics.GENERATORS, "scripts": (cancellation,)}


def _verdict(area, case):
    with TemporaryDirectory() as folder:
        path = Path(folder, "case.py" if area == "scripts" else "case.md")
        path.write_text(script(case) if area == "scripts" else page(case), "utf-8")
        [sheet] = load_script(path) if area == "scripts" else [read_document(path)]
    outcomes = check_steps(sheet).outcomes
    return next((one for one in outcomes if one.verdict == "unread"), outcomes[-1])


def attack_meaning(seed):
    """The area of a generated claim, and how the checker fared."""
    random = Random(seed)
    area = random.choice(list(AREAS))
    case = random.choice(AREAS[area])(random)
    outcome = _verdict(area, case)
    if outcome.verdict in ("unread", "refuted" if case.true else "proved") or "bug in stepcheck" in outcome.reason:
        written = " ; ".join((case.claim, *case.assumptions))
        return area, Result("fault", f"{written}\n    {case.true}, but {outcome.verdict} {outcome.reason}")
    return area, Result(outcome.verdict.value if outcome.verdict in ("proved", "conditional") else "unproved")
