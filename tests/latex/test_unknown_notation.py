"""What is well formed and unknown is opaque. What is malformed, or may hide a claim, is not read."""

import pytest

from stepcheck.latex import Notation, ParseError, formula, parse, read_display
from stepcheck.terms import INFINITY, sym


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"1\!\!1\{x > 0\}", r"\mathbb{1}\{x > 0\}"),
        (r"x \in I\!R", r"x \in \mathbb{R}"),
        (r"\root 3 \of {x + 1}", r"\sqrt[3]{x + 1}"),
        (r"x \in ]0, 1[ \cup [2, 3[ \cup \left]4, 5\right]", r"x \in (0, 1) \cup [2, 3) \cup (4, 5]"),
        (r"\int_{]0, 1[} x \, dx", r"\int_{(0, 1)} x \, dx"),
        (r"x^2 \Big]_0^3", r"\left[ x^2 \right]_0^3"),
        (r"\lvert a \lvert b \rvert c \rvert", r"\left| a \left| b \right| c \right|"),
        (r"\bigl| 1 - r |a| \bigr|", r"\left| 1 - r |a| \right|"),
        (r"p(a \lvert b) + x^2 \rvert_{x=1}", r"p(a | b) + x^2 |_{x=1}"),
        (r"x \quad (\autoref{a})", "x"),
        (r"\overbrace{x \cdot x}^{2 \text{ times}}", r"x \cdot x"),
        (r"\mathbb{1}(z == 1)", r"\mathbb{1}(z = 1)"),
        (r"x \, {}^2 + 20 \, ^\circ", r"x^2 + 20^\circ"),
        ("1e-3", r"1 \cdot 10^{-3}"),
        ("2.5E+10", r"2.5 \cdot 10^{10}"),
        ("5e-4", r"5 \cdot 10^{-4}"),
        ("2e - 3", r"2 \cdot e - 3"),
        ("2e-2 = 2(e - 1)", r"2 \cdot e - 2 = 2(e - 1)"),
        (r"\sum_{1 \le k \le t} k", r"\sum_{k=1}^{\lfloor t \rfloor} k"),
        (r"\sum_{a < k < n/2} k", r"\sum_{k = \lfloor a \rfloor + 1}^{\lceil n/2 \rceil - 1} k"),
        (r"\sum_{1 \le k < 2n} k", r"\sum_{k=1}^{2n - 1} k"),
    ],
)
def test_two_spellings_are_one_formula(source, plain):
    assert parse(source) is parse(plain)


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{bmatrix} | & | \\ a & b \\ | & | \end{bmatrix}",
        r"\begin{bmatrix} -a- \\ \vdots \\ -b- \end{bmatrix}",
        r"\begin{bmatrix} \uparrow & . \\ a & b \end{bmatrix}",
        r"\begin{cases} 1 & x > 0 \\ 0 \end{cases}",
        r"\lg^* n",
        r"G^\ominus",
        "x^{<t>}",
        "C^{j,m}",
        r"[\ce{H+}]",
        r"2 \, {}^nP_r",
        r"\sideset{}{'}\sum_n a_n",
        r"\sum'_n a_n",
        r"[1\ 2\ 3]",
        r"\text{(wins)} / \text{(games)}",
        r"\{\}",
        r"2 \Sexpr{round(fit$a, digits = 2)}",
        "2 `r mean(x)`",
        r"\int_0^1 W_u \, dW_u",
        r"\int_0^1 X_\tau \, dX_\tau",
    ],
)
def test_unknown_notation_is_opaque(source):
    assert parse(source).op == "opaque"


def test_an_opaque_term_costs_no_other_and_keeps_its_letters():
    known, unknown = parse(r"x + \lg^* n").args
    assert (known, unknown.op, unknown.free) == (sym("x"), "opaque", {sym("n")})


def test_words_in_brackets_after_a_sign_are_a_term():
    [statement] = read_display(r"y = x + \text{(terms without $x$)} + 1").statements
    assert [term.op for term in statement.sides[1].read(Notation()).term.args] == ["sym", "opaque", "num"]


@pytest.mark.parametrize(
    "source",
    [
        "?",
        "2 3",
        r"\frac{a}{}",
        r"\sum_{i=1}^n",
        r"(? + [1 = 2])",
        r"\begin{pmatrix} 1 &= 1 \\ &= 2 \end{pmatrix}",
        r"\begin{cases} 1 &= 1 \\ &= 2 & x > 0 \end{cases}",
    ],
)
def test_what_is_missing_or_may_hide_a_claim_is_not_read(source):
    with pytest.raises(ParseError):
        parse(source)


@pytest.mark.parametrize("source", [r"\foo_i + 1", r"2 \foo{x}", r"f(a \foo b)", r"a \e^{x} b"])
def test_an_unknown_command_is_a_quantity_where_no_relation_could_stand(source):
    assert formula(source).has_only_unknown_quantities


@pytest.mark.parametrize("source", [r"\foo", r"a \foo b", r"a \foo -b", r"(a) \foo (b)"])
def test_elsewhere_it_may_be_anything(source):
    assert not formula(source).has_only_unknown_quantities


@pytest.mark.parametrize("bound", [r"k \le 0", "k < 0", r"k \le -n"])
def test_a_sum_below_one_starts_at_minus_infinity(bound):
    assert parse(rf"\sum_{{{bound}}} 2^k").args[2] is -INFINITY


def test_no_token_that_changes_the_meaning_is_dropped():
    assert parse(r"X \sim \mathcal{N}_3(0, 1)") is not parse(r"X \sim \mathcal{N}(0, 1)")
    assert parse(r"x \in \{0.5, \dots, 3.5\}").args[1].op == "opaque"
    assert parse(r"\delta(x y) = \delta x y").args[0].op == "opaque"
    assert not parse(r"A \text{ is a real matrix}").has(("member",))
