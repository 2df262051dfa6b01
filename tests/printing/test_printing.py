"""What is printed is what was checked, and reads as a person would write it."""

import re
from fractions import Fraction

import pytest
from random_terms import CONTEXT, Terms

from stepcheck.handout.formats.html import HTML
from stepcheck.latex import parse
from stepcheck.printing import latex, plain, typst
from stepcheck.printing.breaking import broken, width
from stepcheck.printing.formats import in_latex, in_typst
from stepcheck.printing.layout import Layout
from stepcheck.printing.signs import FORMS, GRIDS, SIGNS
from stepcheck.printing.typed import typed
from stepcheck.terms import HALF, PI, add, call, idx, mul, node, number, rel, sym

a, b, c, f, i, n, x, sigma = map(sym, (*"abcfinx", r"\sigma"))
total = node("sum", i, idx("x", i), 1, n)
STATEMENTS = [Terms(seed).statement(1 + seed % 3) for seed in range(600)]
#: Every sign and form that a user can type.
TYPED = [f"a {name} b" for name in SIGNS] + [rf"{name}{{a}}{{b}}" for name in FORMS]
TYPED += [rf"\begin{{{name}}} a &= b \\ c \end{{{name}}}" for name in GRIDS]


def log(term):
    return call("log", term)


@pytest.mark.parametrize(
    ("term", "in_tex", "in_text"),
    [
        (2 * add(a * idx("x", i), b, -idx("y", i)), "2(a x_i + b - y_i)", "2(a xᵢ + b - yᵢ)"),
        (call("sqrt", 2 * PI), r"\sqrt{2\pi}", "√(2π)"),
        (sym(r"\bar{x}") / sigma**2, r"\frac{\bar{x}}{\sigma^2}", "x̄/σ²"),
        (a - (b - c), "a - (b - c)", "a - (b - c)"),
        ((-a) ** 2, "(-a)^2", "(-a)²"),
        ((a**b) ** c, "(a^b)^c", "(a^b)^c"),
        (a / (b * c), r"\frac{a}{b c}", "a/(b c)"),
        (a / (b / c), r"\frac{a}{\frac{b}{c}}", "a/(b/c)"),
        (HALF * a, r"\frac{1}{2} a", "(1/2) a"),
        (x**-HALF, "x^{-1/2}", "x^(-1/2)"),
        (mul(2, 3), r"2 \cdot 3", "2 · 3"),
        (2 * HALF, r"2 \cdot \frac{1}{2}", "2(1/2)"),
        (f * (a + b), r"f \cdot (a + b)", "f · (a + b)"),
        (a * total, r"a \sum_{i = 1}^n x_i", "a ∑ᵢ₌₁ⁿ xᵢ"),
        (total * a, r"\left(\sum_{i = 1}^n x_i\right) a", "(∑ᵢ₌₁ⁿ xᵢ) a"),
        (total + a, r"\sum_{i = 1}^n x_i + a", "∑ᵢ₌₁ⁿ xᵢ + a"),
        (total + i, r"\left(\sum_{i = 1}^n x_i\right) + i", "(∑ᵢ₌₁ⁿ xᵢ) + i"),
        (total / n, r"\frac{\sum_{i = 1}^n x_i}{n}", "(∑ᵢ₌₁ⁿ xᵢ)/n"),
        (a * log(x), r"a \log x", "a log x"),
        (log(x) * a, r"\log(x) a", "log(x) a"),
        (log(x) ** 2, r"(\log x)^2", "(log x)²"),
        (log(x**2), r"\log(x^2)", "log(x²)"),
        (call("factorial", 2 * n), "(2n)!", "(2n)!"),
        (call("sqrt", a) * b, r"\sqrt{a} b", "√a b"),
        (call("sqrt", a**2), r"\sqrt{a^2}", "√(a²)"),
        (node("diff", a, sigma**2, data="partial"), r"\frac{\partial a}{\partial\sigma^2}", "∂a/∂σ²"),
        (node("num", data=Fraction(1, 80)), "0.0125", "0.0125"),
        (rel("!=", sym("S_{xx}"), 0), r"S_{xx} \ne 0", "S_xx ≠ 0"),
    ],
)
def test_notation_and_brackets(term, in_tex, in_text):
    assert (latex(term), plain(term)) == (in_tex, in_text)


def test_two_evaluations_share_a_bar_only_if_their_order_does_not_matter():
    assert latex(node("at", b, node("at", a, f, 1), 2)) == r"\left.f\right|_{a = 1, b = 2}"
    assert latex(node("at", b, node("at", a, f, b), 2)).count(r"\right|") == 2


def test_a_number_of_any_length_is_printed_in_full():
    assert latex(number(10**5000)) == "1" + "0" * 5000


def test_towers_of_powers_and_logs_do_not_take_exponential_time():
    tower = a
    for _ in range(40):
        tower = log(1 / a**tower)
    assert latex(tower).count("log") == plain(tower).count("log") == 40


def test_latex_reads_back_as_the_same_term():
    assert [latex(term) for term in STATEMENTS if parse(latex(term), CONTEXT) is not term] == []


def test_different_terms_differ_in_plain_text():
    assert len({plain(term) for term in STATEMENTS}) == len(set(STATEMENTS))


def test_typst_sets_every_term_sign_and_form():
    compiler = pytest.importorskip("typst")
    formulas = [*map(typst, STATEMENTS), *(in_typst(typed(source)) for source in TYPED)]
    formulas += (in_typst(line) for term in STATEMENTS[:200] for line in broken(Layout().box(term), 8))
    _, warnings = compiler.compile_with_warnings("\n".join(f"$ {formula} $" for formula in formulas).encode())
    assert warnings == []


def test_every_term_sign_and_form_converts_to_mathml_whole_or_in_lines():
    lines = [line for term in STATEMENTS for limit in (8, 1000) for line in broken(Layout().box(term), limit)]
    assert [in_latex(box) for box in (*lines, *map(typed, TYPED)) if "error" in HTML().math(box)] == []


@pytest.mark.parametrize(
    "name", [r"\input{x}", r"\text{\input{x}}", '#read("x")', r'\operatorname{a") #read("x}', "<b>", "}$%", "^^5cinput"]
)
def test_a_name_carries_no_command(name):
    assert not re.search(r"\\input|<b|(?<!\\)[$%#]|\^\^", latex(sym(name)))
    assert not re.search(r"(?<!\\)[#$]", typst(sym(name)))


def test_whatever_is_typed_gives_latex_and_typst_that_can_be_set():
    compiler, chance = pytest.importorskip("typst"), Terms(0)
    pieces = [*"{}{}^_'&$#%\"a1.( ]\\", r"\\", r"\left", r"\right", r"\frac", r"\sqrt[", r"\text", r"\hat", r"\sum"]
    pieces += [
        r"\begin{cases}",
        r"\end{cases}",
        r"\begin{pmatrix}",
        r"\begin{align*}",
        r"\rm",
        r"\operatorname",
        r"\max",
        "é",
        "²",
    ]
    sources = ["".join(chance.choices(pieces, k=8)) for _ in range(1500)] + [
        "{" * 200,
        r"\rm " * 5000,
        "x" + "^2" * 5000,
    ]
    assert [source for source in sources if "error" in HTML().math(typed(source))] == []
    assert compiler.compile("\n".join(f"$ {in_typst(typed(source))} $" for source in sources).encode())


def test_broken_lines_fit_and_join_up_to_the_same_term():
    polynomial = add(*(mul(k, a**k, b) for k in range(2, 30)))
    for term in (polynomial, mul(HALF, polynomial), polynomial**2, mul(*(a + k for k in range(20)))):
        lines = broken(Layout().box(term), 20)
        assert len(lines) > 2 and max(map(width, lines)) <= 20
        assert parse(" ".join(map(in_latex, lines))) is term
