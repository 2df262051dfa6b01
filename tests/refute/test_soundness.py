"""A slice of `make soundness`, and proof that it would notice a faulty prover."""

import pytest

from benchmarks.soundness import faults
from benchmarks.soundness.cases import case, laws
from stepcheck.prove import Proof

BATCH = 50


@pytest.mark.parametrize("first", range(0, 400, BATCH))
def test_the_prover_and_the_evaluator_agree(first):
    for seed in range(first, first + BATCH):
        _, claim, context, true = case(seed)
        result = faults.attack(claim, context, true)
        assert result.kind != "fault", faults.described(claim, context, result)


def test_a_prover_that_accepts_everything_is_caught_in_every_area(monkeypatch):
    monkeypatch.setattr(faults, "prove", lambda claim, facts: Proof((), ()))
    cases = map(case, range(150))
    assert {area for area, claim, context, _ in cases if faults.attack(claim, context).kind == "fault"} == set(laws())
