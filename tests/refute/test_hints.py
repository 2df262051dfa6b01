import pytest

from stepcheck.checking.decide import decide, explained
from stepcheck.checking.edits import KINDS, edits
from stepcheck.prove import Stuck

MEAN = r"\bar{x} := \frac{1}{n} \sum_{i=1}^n x_i"


@pytest.mark.parametrize(
    ("texts", "slip", "words"),
    [
        (("(a - b)^2 = a^2 + 2 a b + b^2",), "sign", "right side has +2 a b where -2 a b"),
        ((r"\sum_{k=1}^n k = \frac{n (n + 1)}{4}",), "factor", "2"),
        ((r"\sqrt{\frac{s^2}{n}} = \frac{s^2}{\sqrt{n}}", "s > 0", "n > 0"), "exponent", "where s/√n"),
        ((r"\sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 - (n - 1) \bar{x}^2", MEAN), "count", "n - 1 where n"),
        ((r"\sum_{i=1}^n \sum_{j=1}^n x_i y_j = \sum_{j=1}^n \sum_{i=1}^n x_i y_i",), "index", "xⱼ yᵢ"),
        (("a (b + c) = a b + b c",), "symbol", "a c"),
        (("a = a + 1",), "term", "a + 1 where a"),
        (("(a + b)^2 = a^2 + b^2",), "term", "lacks the term 2 a b"),
        ((r"2x + 6 = 0 \implies x = 3",), "sign", "x = -3"),
        ((r"\log x < x - 1", "x > 0"), "relation", "left ≤ right"),
        ((r"x^2 = y^2 \iff x = y",), "relation", "the right side implies the left"),
        ((r"-\frac{n}{2} \log(2 \pi) - x^2 = -x^2",), "relation", "equal up to a constant, as functions of x"),
        ((r"\frac{e^{-x^2}}{\sqrt{2 \pi} s} = e^{-x^2}", "s > 0"), "relation", "proportional, as functions of x"),
        ((r"\prod_{i=1}^n f(x_i) = \log \prod_{i=1}^n f(x_i)", "f(x_i) > 0"), "relation", "same maximiser"),
    ],
)
def test_the_hint_names_the_slip(outcome, texts, slip, words):
    found = outcome(*texts)
    assert (found.verdict, found.slip) == ("refuted", slip)
    assert words in found.hint


def test_a_hint_is_shown_only_once_it_is_proved(outcome, monkeypatch):
    monkeypatch.setattr("stepcheck.checking.case.prove", lambda *args, **options: Stuck("no rule"))
    assert outcome("(u - w)^2 = u^2 + 2 u w + w^2").hint is None


def test_an_inequality_is_not_mended_by_making_it_slack(outcome):
    assert outcome(r"x^2 \ge e^x").slip != "sign"


def test_the_search_can_be_put_off_and_confined(read):
    claim, context = read("(a + b)^2 = a^2 + b^2")
    bare = decide(claim, context, hints=False)
    assert bare.hint is None
    assert explained(claim, context, bare, ("sign", "factor")).hint is None
    assert explained(claim, context, bare).slip == "term"


def test_each_edit_changes_one_side_and_is_made_once(read):
    claim, _ = read(r"\sum_{i=1}^n (2 x_i - c)^2 = n c + y_j")
    found = list(edits(claim))
    assert len({edit.claim for edit in found} - {claim}) == len(found)
    assert all(edit.claim.args[1 - edit.side] is claim.args[1 - edit.side] for edit in found)
    assert {edit.kind for edit in found} == set(KINDS) - {"transpose"}
