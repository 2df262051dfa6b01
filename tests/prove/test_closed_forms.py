import pytest

from stepcheck.elaborate import elaborate
from stepcheck.latex import parse
from stepcheck.prove import Proof, closed_form, limit_fails, prove
from stepcheck.terms import INFINITY, Context, rel


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r"\int_{-\infty}^\infty e^{-x^2} dx", r"\sqrt{\pi}"),
        (r"\sum_{k=1}^\infty \frac{k}{3^k}", r"3/4"),
        (r"\lim_{n \to \infty} (1 - 2/n)^n", r"e^{-2}"),
    ],
)
def test_a_closed_form_has_the_value(written, value):
    found = closed_form(parse(written), ())
    assert not any(part.bound for part in found.walk())
    assert isinstance(prove(rel("=", found, parse(value)), ()), Proof)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r"\int_{-1}^1 \frac{dx}{x^2}", INFINITY),
        (r"\int_0^\pi \sec^2 x \, dx", INFINITY),
        (r"\int_1^0 \frac{dx}{x}", -INFINITY),
        (r"\sum_{k=2}^\infty \frac{1}{k \ln k}", INFINITY),
        (r"1 - 2 \sum_{k=0}^\infty 2^k", -INFINITY),
        (r"\lim_{x \to 0^-} \frac{1}{x}", -INFINITY),
    ],
)
def test_divergence_has_a_sign(written, value):
    assert closed_form(parse(written), ()) is value


@pytest.mark.parametrize(
    "written",
    [
        r"\int_0^1 e^{\sin x} dx",
        r"\int_0^\infty e^{-ax} dx",
        r"\int_{-1}^1 \frac{dx}{x}",
        r"\sum_{k=1}^\infty \frac{1}{k^k}",
        r"\sum_{k=1}^\infty k - \sum_{k=1}^\infty \frac1k",
    ],
)
def test_no_closed_form_is_made_up(written):
    assert closed_form(parse(written), ()) is None


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (r"\lim_{x \to 0} \frac{|x|}{x}", "from the left and from the right differ"),
        (r"\lim_{x \to 0} e^{1/x}", "from the left and from the right differ"),
        (r"\lim_{x \to 0} \sin(1/x)", "oscillates"),
        (r"\lim_{x \to \infty} x \cos x", "oscillates"),
        (r"\lim_{n \to \infty} (-1)^n \frac{n}{n+1}", "oscillates"),
        (r"\int_{-\infty}^\infty \frac{x}{1+x^2} dx", "to ∞ in one place and to −∞ in another"),
        (r"\int_0^\infty \cos x \, dx", "oscillate"),
        (r"\sum_{k=0}^\infty (-1)^k", "do not tend to 0"),
    ],
)
def test_what_has_no_value_is_told_why(written, reason):
    assert reason in limit_fails(elaborate(parse(written), Context()).claim, ())


@pytest.mark.parametrize(
    "written",
    [
        r"\lim_{x \to 0} x \sin(1/x)",
        r"\lim_{x \to 0} \frac{1}{x^2}",
        r"\lim_{x \to 0} \frac{a |x|}{x}",
        r"\lim_{x \to 0} \sqrt{x}",
        r"\lim_{x \to \infty} (\sin^2 x + \cos^2 x)",
        r"\lim_{n \to \infty} \sin(\pi n)",
        r"\int_0^\infty e^{-x} \cos x \, dx",
        r"\sum_{k=1}^\infty \frac{(-1)^k}{\sqrt{k}}",
    ],
)
def test_what_may_have_a_value_is_not_said_to_fail(written):
    assert limit_fails(elaborate(parse(written), Context()).claim, ()) is None
