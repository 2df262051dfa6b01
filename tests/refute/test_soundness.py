"""A slice of `make soundness`, and proof that it would notice a faulty prover."""

import pytest

from benchmarks.soundness import faults
from benchmarks.soundness.cases import case, laws
from benchmarks.soundness.oracles import attack_meaning
from stepcheck.prove import Proof

BATCH = 50


@pytest.mark.parametrize("first", range(0, 400, BATCH))
def test_the_prover_and_the_evaluator_agree(first):
    for seed in range(first, first + BATCH):
        _, claim, context, true = case(seed)
        result = faults.attack(claim, context, true)
        assert result.kind != "fault", faults.described(claim, context, result)


def test_a_prover_that_accepts_everything_is_caught_in_every_area(monkeypatch):
    monkeypatch.setattr("stepcheck.checking.case.prove", lambda claim, facts, quick: Proof((), ()))
    cases = map(case, range(150))
    assert {area for area, claim, context, _ in cases if faults.attack(claim, context).kind == "fault"} == set(laws())


@pytest.mark.parametrize("first", range(0, 200, BATCH))
def test_the_checker_agrees_with_the_oracles(first):
    for seed in range(first, first + BATCH):
        _, result = attack_meaning(seed)
        assert result.kind != "fault", result.detail


@pytest.mark.parametrize(
    ("stage", "area"),
    [("fix_ranges", "binders"), ("fix_dependence", "tied symbols"), ("limit_presumptions", "divergence")],
)
def test_the_oracles_notice_a_pass_that_elaboration_leaves_out(monkeypatch, stage, area):
    monkeypatch.setattr(f"stepcheck.elaborate.{stage}", lambda *arguments: None)
    assert any(found == area and result.kind == "fault" for found, result in map(attack_meaning, range(200)))
