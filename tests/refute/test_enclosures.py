"""A ball that the evaluator calls certain holds the true value, and is narrow enough to be of use."""

import pytest
from flint import arb, ctx

from stepcheck.latex import parse
from stepcheck.refute import EvaluationError, evaluate
from stepcheck.refute.sampling.point import Point
from stepcheck.refute.sampling.space import Space
from stepcheck.terms import TRUE, idx, number, sym


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (r"\int_{-\infty}^\infty e^{-(x - 5)^2/8} \, dx", r"\sqrt{8 \pi}"),
        (r"\int_{-\infty}^\infty \frac{1}{1 + x^2} \, dx", r"\pi"),
        (r"\int_0^\infty x^{-2/3} e^{-x} \, dx", r"\Gamma(1/3)"),
        (r"\int_0^1 x^{-1/2} (1 - x)^{-1/3} \, dx", r"\frac{\Gamma(1/2) \Gamma(2/3)}{\Gamma(7/6)}"),
        (r"\int_0^1 \log x \, dx", "-1"),
        (r"\int_{30}^\infty \frac{\log x}{x^2} \, dx", r"\frac{1 + \log 30}{30}"),
        (r"\int_0^\infty e^{-x} \cos(3x) \, dx", r"\frac{1}{10}"),
        (r"\int_0^\infty e^{-(\log x)^2} \, dx", r"\sqrt{\pi} e^{1/4}"),
        (r"\int_0^1 \frac{\sin x}{x} \, dx", r"\sum_{k=0}^{30} \frac{(-1)^k}{(2k + 1) (2k + 1)!}"),
        (r"\sum_{k=1}^\infty \frac{1}{k^2}", r"\frac{\pi^2}{6}"),
        (r"\sum_{k=1}^\infty k (9/10)^k", "90"),
        (r"\sum_{k=0}^\infty \frac{(-20)^k}{k!}", "e^{-20}"),
        (r"\sum_{k=0}^\infty \binom{2k}{k} 8^{-k}", r"\sqrt{2}"),
        (r"\sum_{k=-\infty}^\infty 2^{-|k|}", "3"),
        (r"\prod_{k=2}^\infty (1 - 1/k^2)", r"\frac{1}{2}"),
        (r"\lim_{x \to 0^+} x^x", "1"),
        (r"\lim_{x \to 0} \frac{e^{3x} - 1}{x}", "3"),
        (r"\lim_{x \to -\infty} \frac{2x + 1}{|x|}", "-2"),
    ],
)
def test_the_enclosure_holds_the_value(term, value):
    point = Point(Space(TRUE, ()), 0)
    point.rigorous = True
    with ctx.workprec(256):
        ball, exact = (arb(point.scope.value(parse(text))) for text in (term, value))
    assert ball.overlaps(exact)
    assert ball.rad() < 0.01


@pytest.mark.parametrize(
    "term",
    [
        r"\int_1^\infty \frac{1}{x} \, dx",
        r"\int_0^1 \frac{1}{x} \, dx",
        r"\int_{-1}^2 \frac{1}{x^2} \, dx",
        r"\int_{-\infty}^\infty \frac{x}{1 + x^2} \, dx",
        r"\int_{-1}^1 \sqrt{x} \, dx",
        r"\sum_{k=2}^\infty \frac{1}{k \log k}",
        r"\sum_{k=0}^\infty (-1)^k",
        r"\lim_{x \to \infty} \sin x",
    ],
)
def test_what_has_no_value_gets_none(search, term):
    found = search(f"{term} = 17")
    assert not (found.witness or found.agreements or found.disagreement)


def test_a_series_that_starts_with_many_zeros_is_not_estimated_as_zero(search):
    found = search(r"\sum_{k=1}^\infty \max(k - 300, 0) \, 2^{300 - k} = 2")
    assert not (found.witness or found.disagreement)


def test_a_formula_is_evaluated_on_data():
    data = {sym("n"): number(3), **{idx("x", k): number(value) for k, value in enumerate((1, 2, 6), 1)}}
    assert evaluate(parse(r"\sqrt{\sum_{i=1}^n x_i}"), data) == 3
    assert evaluate(parse(r"\sin^2 n + \cos^2 n - 1"), data) == 0
    with pytest.raises(EvaluationError, match="no value is given for x at index 4"):
        evaluate(parse(r"\sum_{i=1}^{n+1} x_i"), data)
    with pytest.raises(EvaluationError, match="division by zero"):
        evaluate(parse(r"\frac{1}{n - 3}"), data)
