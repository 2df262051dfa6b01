"""No slip in a line of the library gets past the prover, even without the cross-check that `verify` adds."""

import random
from pathlib import Path

import pytest

from stepcheck.checking.case import Case
from stepcheck.checking.edits import edits
from stepcheck.elaborate import Refusal
from stepcheck.model import Role, Verdict
from stepcheck.prove import Proof
from stepcheck.refute import THOROUGH, Search
from stepcheck.script import load_script

SCRIPTS = sorted((Path(__file__).parents[2] / "derivations").glob("*.py"))
KINDS = ("sign", "factor", "exponent", "index")


def proved_steps(sheet):
    """Each step that must be proved, with its claim and a context that holds the results it uses."""
    for step in sheet.steps:
        if step.role is Role.CLAIM and step.expected in (None, Verdict.PROVED):
            (reading,) = step.readings
            used = (each.claim for position in reading.uses for each in sheet.steps[position].readings)
            yield step, reading.claim, reading.context.given(*used)


def mutants(claim, rng):
    """One mutant of each kind that the claim admits."""
    for kind in KINDS:
        if found := list(edits(claim, [kind])):
            yield rng.choice(found)


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_no_mutant_that_changes_the_value_is_proved(path):
    (sheet,) = load_script(path)
    rng, tried, accepted = random.Random(path.stem), 0, 0
    for step, claim, context in proved_steps(sheet):
        for mutant in mutants(claim, rng):
            tried += 1
            try:
                case = Case(mutant.claim, context)
            except Refusal:
                continue
            if isinstance(proof := case.prove(quick=True), Proof):
                accepted += not proof.conditions
                witness = Search(case.claim, case.facts + proof.conditions).run(THOROUGH).witness
                assert witness is None, f"line {step.place.line}: {mutant.old} became {mutant.new}"
    assert accepted < tried / 2, "most mutants should change the value"
