"""What a step may take from the steps before it."""

import pytest

from stepcheck.checking.findings import counted_steps, failure
from stepcheck.checking.sheet import check_steps
from stepcheck.latex import parse
from stepcheck.model import Chain, Finding, Place, Reading, Role, Sheet, Step, Verdict
from stepcheck.printing import plain
from stepcheck.terms import Context


def step(claim, *, uses=(), assume=(), define=(), **fields):
    context = Context().assume(*map(parse, assume))
    for definition in define:
        context = context.define(*parse(definition).args)
    return Step(Place("notes.md", 7), (Reading(parse(claim), context, uses),), **fields)


def outcomes(*steps):
    return check_steps(Sheet("", steps)).outcomes


def verdicts(*steps):
    return [outcome.verdict for outcome in outcomes(*steps)]


def test_a_premise_is_a_hypothesis_only_where_it_is_used():
    premise = step("a = 2b", role=Role.PREMISE)
    assert verdicts(premise, step("a^2 = 4b^2", uses=(0,)), step("a^2 = 4b^2")) == ["assumed", "proved", "refuted"]


def test_a_step_that_needs_a_failed_result_is_open_and_names_it():
    _, second = outcomes(step("a = 2b", label="double"), step("a^2 = 4b^2", uses=(0,)))
    assert second.verdict == "open" and "double (line 7), which is refuted" in second.reason


def test_a_step_that_does_without_a_failed_result_is_proved():
    assert verdicts(step("a = 2b"), step("a + a = 2a", uses=(0,))) == ["refuted", "proved"]


def test_an_unread_step_is_no_hypothesis():
    unread = Step(Place("notes.md", 3), (), Role.UNREAD, reason="a bracket is not closed")
    assert verdicts(unread, step("a = 2b", uses=(0,))) == ["unread", "open"]


def test_the_conditions_of_a_used_result_carry_forward():
    first, second = outcomes(step(r"\frac{x}{x} = 1"), step(r"\frac{2x}{x} = 2", uses=(0,)))
    assert second.verdict == "conditional" and second.conditions == first.conditions


def test_a_chain_keeps_its_conditions_though_a_later_step_needs_none():
    first, second = outcomes(step(r"\frac{x^2-1}{x-1} = x+1"), step("x+1 = 1+x", previous=0))
    assert second.verdict == "proved" and second.carried == first.conditions != ()


def test_a_result_is_used_only_under_the_assumptions_that_it_had():
    cited = step("f(x) = x", role=Role.CITED, assume=["x > 0"])
    _, within, outside = outcomes(cited, step("2f(x) = 2x", uses=(0,), assume=["x > 0"]), step("2f(x) = 2x", uses=(0,)))
    assert within.verdict == "proved"
    assert outside.verdict == "conditional" and list(map(plain, outside.conditions)) == ["x > 0"]


def test_a_result_keeps_the_meaning_that_its_names_had():
    earlier = step("y = 2x", define=["y = x + x"])
    assert verdicts(earlier, step("y = 2x", uses=(0,), define=["y = 3x"])) == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("quoted", "expected", "condition", "correction", "why"),
    [
        ("a + a = 3a", Verdict.REFUTED, None, "a + a = 2a", None),
        ("a + a = 2a", Verdict.REFUTED, None, "a + a = 2a", "the line is proved, not refuted"),
        ("a + a = 3a", Verdict.REFUTED, None, "a + a = 4a", "its correction is refuted"),
        (r"\frac{a}{a} = 1", Verdict.CONDITIONAL, r"a \ne 0", "a = a", None),
        (r"\frac{a}{a} = 1", Verdict.CONDITIONAL, r"b \ne 0", "a = a", "not proved under"),
        (r"\frac{a}{a} = 1", Verdict.CONDITIONAL, "a > 5", "a = a", "stronger than the line needs"),
    ],
)
def test_a_finding_never_passes_on_its_authors_word(quoted, expected, condition, correction, why):
    finding = Finding("A slip", 0, (1,))
    steps = (step(quoted, expected=expected, expected_condition=condition and parse(condition)), step(correction))
    found = failure(check_steps(Sheet("", steps, (finding,))), finding)
    assert why in found if why else found is None


def test_a_correction_is_a_step_only_if_a_chain_shows_it():
    sheet = Sheet("", (step("a = a"),) * 3, (Chain((2,)), Finding("A slip", 0, (1, 2))))
    assert counted_steps(sheet) == [2]
