"""What a formula means, shown against a term built by hand or against a spelling that leaves no doubt."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from stepcheck.latex import Notation, canonical_name, formula, parse
from stepcheck.terms import (
    IMAGINARY,
    INFINITY,
    NATURALS0,
    OMITTED,
    PI,
    TRUE,
    Context,
    E,
    Head,
    add,
    apply,
    call,
    conjunction,
    idx,
    mul,
    node,
    rel,
    sym,
)

a, b, c, i, j, k, n, p, t, x, y, A, X, Y = map(sym, "abcijknptxyAXY")
mu, sigma, theta = sym(r"\mu"), sym(r"\sigma"), sym(r"\theta")
CLAIMS = [json.loads(line) for line in (Path(__file__).parents[2] / "benchmarks/claims.jsonl").read_text().splitlines()]


def assuming(*facts):
    context = Context()
    for fact in facts:
        context = context.assume(parse(fact, context))
    return context


def d(body, variable, style="d"):
    return node("diff", body, variable, data=style)


@pytest.mark.parametrize(
    ("source", "term"),
    [
        ("a - b c + 2", add(a, -(b * c), 2)),
        (r"-\frac12 x^2", -mul(node("div", 1, 2), x**2)),
        ("0.25", node("num", data=Fraction(1, 4))),
        (r"e^{i\pi}", E ** (IMAGINARY * PI)),
        (r"\sqrt[3]{x} + |x| + n!", add(call("root", x, 3), call("abs", x), call("factorial", n))),
        (r"\log_2 x + \sin^{-1} x", call("log_base", x, 2) + call("arcsin", x)),
        (r"\sum_{i=1}^n x_i + x_{n+1}", node("sum", i, idx("x", i), 1, n) + idx("x", n + 1)),
        (r"\sum x_i", node("sum", i, idx("x", i), OMITTED, OMITTED)),
        (r"\sum_{k \ge 0} x^k", node("sum", k, x**k, 0, INFINITY)),
        (r"\beta_0 + S_{xx} + \sigma_X^2", add(sym(r"\beta_0"), sym("S_{xx}"), sym(r"\sigma_X") ** 2)),
        (r"x_j^{(i)}", node("idx", j, i, data=Head("x", "_^"))),
        (r"n_{i\bullet}", node("idx", i, data=Head(r"n_{#\bullet}", "_"))),
        (r"\delta_{ij} a_{ij}", call("delta", i, j) * idx("a", i, j)),
        (r"p_\theta(y | x)", node("apply", theta, y, x, data=Head("p", "_(|"))),
        ("f''(x)", node("apply", x, data=Head("f", "(", (2,)))),
        (r"\frac{\partial^2 f(x, y)}{\partial x \partial y}", d(d(apply("f", x, y), y, "partial"), x, "partial")),
        (r"\frac{\partial}{\partial \sigma^2} \sigma", d(sigma, sigma**2, "partial")),
        (r"\frac{\partial^2}{\partial \sigma^2} \sigma", d(d(sigma, sigma, "partial"), sigma, "partial")),
        (r"\frac{d L(\hat{p})}{dp}", node("at", p, d(apply("L", p), p), sym(r"\hat{p}"))),
        (r"\int_0^1 x + 1 \, dx", node("integral", x, x + 1, 0, 1)),
        (r"\int x \, dx", node("antiderivative", x, x)),
        (r"\int p(x) \, dx", node("integral_over", x, apply("p", x), OMITTED)),
        (r"\left[ a x \right]_0^b", node("bracket", x, a * x, 0, b)),
        (r"\lim_{x \to 0^+} x", node("limit", x, x, 0, data="+")),
        (r"\max_{x > 0} x", node("optimum", node("tuple", x), x, rel(">", x, 0), data="max")),
        (r"\begin{vmatrix} a & b \\ c & 1 \end{vmatrix}", call("det", node("matrix", a, b, c, 1, data=(2, 2)))),
        (r"\begin{cases} x & x > 0 \\ 0 & \text{otherwise} \end{cases}", node("cases", x, rel(">", x, 0), 0, TRUE)),
        (r"\mathbb{E}[X \mid Y = y]", node("expect", X, rel("=", Y, y))),
        (r"P(|X| > t | Y)", node("probability", rel(">", call("abs", X), t), Y)),
        (r"\mathcal{N}(x; \mu, 1)", node("density", node("law", mu, 1, data="normal"), x)),
        (
            r"\max_{1 \le i \le n} x_i",
            node("optimum", node("tuple", i), idx("x", i), node("member", i, node("range", 1, n)), data="max"),
        ),
        (r"\det(c I_n)", call("det", c * node("identity", n))),
        (r"\delta_{pn} + \delta_{n,0}", call("delta", p, n) + call("delta", n, 0)),
        ("0 < p < 1", conjunction(rel("<", 0, p), rel("<", p, 1))),
        (r"x = 1 \iff y \ne 2", node("iff", rel("=", x, 1), rel("!=", y, 2))),
        (r"k \in \mathbb{N}_0", node("member", k, NATURALS0)),
        (r"A \in \mathbb{R}^{n \times p}", node("member", A, node("space", n, p))),
        (r"A \succ 0", node("definite", A, data=True)),
        (r"X, Y \text{ random}", conjunction(node("random", X), node("random", Y))),
        (r"Y \mid X \sim \chi^2_k", node("distributed", Y, node("law", k, data="chi_squared"), X)),
        (r"i = 1, \dots, n", node("member", i, node("range", 1, n))),
    ],
)
def test_a_formula_is_its_term(source, term):
    assert parse(source) is term


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\sin 2x \cos x", r"\sin(2x) \cdot \cos(x)"),
        (r"\log p(x) q(x)", r"\log(p(x)) \cdot q(x)"),
        (r"\log{1 + x}", r"\log(1 + x)"),
        (r"\log (1-p)^n", r"\log((1-p)^n)"),
        (r"x^2/2\sigma^2", r"\frac{x^2}{2\sigma^2}"),
        ("1/2 x", r"\frac{1}{2} x"),
        ("n!/k!(n-k)!", r"\frac{n!}{k! (n-k)!}"),
        (r"\sum_{i=1}^n x_i^2 - n(\bar{x})^2", r"\sum_{i=1}^n x_i^2 - n \bar{x}^2"),
        ("n(n+1)", r"n \cdot (n+1)"),
        (r"\sigma^2 (X'X)^{-1}", r"\sigma^2 \cdot (X^\top X)^{-1}"),
        (r"\sigma_{12} (x - \mu)", r"\sigma_{12} \cdot (x - \mu)"),
        (r"\sum_i a x_i + b - y_i", r"\sum_i (a x_i + b - y_i)"),
        (r"\sum_i x_i + b", r"(\sum_i x_i) + b"),
        (r"\prod_i x_i \prod_i y_i", r"(\prod_i x_i) (\prod_i y_i)"),
        (r"\prod_i x_i \cdot c", r"(\prod_i x_i) c"),
        (r"\prod_i c^{x_i} e^{-c}", r"\prod_i (c^{x_i} e^{-c})"),
        (r"\sum_{1 \le i < j \le n} x_{ij}", r"\sum_{i=1}^n \sum_{j=i+1}^n x_{i,j}"),
        (r"\sum_{i=1}^n \sum_{j \ne i} x_j", r"\sum_{i=1}^n \sum_{\substack{j=1 \\ j \ne i}}^n x_j"),
        (r"\sum_i x_{2i}", r"\sum_i x_{2 \cdot i}"),
        (r"x_1 + \dots + x_n", r"\sum_{k=1}^n x_k"),
        (r"1 + x + x^2 + \cdots + x^n", r"\sum_{k=0}^n x^k"),
        (r"\int_0^1 dx \, x", r"\int_0^1 x \, \mathrm{d}x"),
        (r"\int_0^1 \frac{dx}{1 + x}", r"\int_0^1 \frac{1}{1 + x} dx"),
        (r"\int_0^1 \int_0^x y \, dy \, dx", r"\int_0^1 (\int_0^x y \, dy) dx"),
        (r"\lim_{u \to 0} u + \int_0^1 u \, du", r"(\lim_{u \to 0} u) + \int_0^1 u \, du"),
        (r"\int_0^1 t \, \mathrm{d}(a t + b)", r"\int_0^1 t \frac{d (a t + b)}{dt} dt"),
        (r"\int_0^4 \sigma \, d\sigma^2", r"\int_0^{\sqrt{4}} \sigma \cdot (2\sigma) \, d\sigma"),
        (r"e^{\mathrm{i}(m - n)}", r"e^{i \cdot (m - n)}"),
        (r"x^2 + x \Big|_0^1", r"[x^2 + x]_{x=0}^{x=1}"),
        (r"\frac{d}{dx} (x^2) \sin x", r"\frac{d x^2}{dx} \sin x"),
        (r"\pdv[2]{f(x)}{x}", r"\partial_x^2 f(x)"),
        (r"||a| - |b||", r"\left| \left| a \right| - \left| b \right| \right|"),
        (r"||x||_2", r"\lVert x \rVert"),
        (r"{n \choose k} + {a \over b}", r"\binom{n}{k} + \frac{a}{b}"),
        (r"\overline{x} + \hat{\gamma_{ij}} + \bm{x}", r"\bar x + \widehat\gamma_{ij} + {\bf x}"),
        (r"-{a + b}", "-a + b"),
        (r"\sum (\frac{{x}_i}{\sigma }{)}^2", r"\sum \left(\frac{x_i}{\sigma}\right)^2"),
        (r"1{,}000 + 10\,000 + 0{,}5", "1000 + 10000 + 0.5"),
        (r"Var(X) + \text{Var}[X]", r"\operatorname{Var}(X) + \mathbb{V}(X)"),
        (r"x = \pm 2", r"x = 2 \text{ or } x = -2"),
        ("0 < p, q < 1", r"0 < p, \; 0 < q \text{ and } p < 1 \land q < 1"),
        (r"x \in ]0, 1[", r"x \in (0, 1)"),
        (r"X_1, \dots, X_n \overset{iid}{\sim} N(0, 1)", r"X_i \text{ iid}, X_i \sim N(0, 1), i = 1, \dots, n"),
        ("∑ᵢ (xᵢ − x̄)² ≥ ½ σ⁻¹", r"\sum_i (x_i - \bar{x})^2 \ge \frac12 \sigma^{-1}"),
        ("∫₀¹ √(x+1) dx × 𝔼[𝐱ᵀ𝐲]", r"\int_0^1 \sqrt{x+1} dx \cdot \mathbb{E}[\mathbf{x}^\top \mathbf{y}]"),
    ],
)
def test_notation_means_what_a_reader_takes_it_for(written, meant):
    assert parse(written) is parse(meant)


@pytest.mark.parametrize(
    "source",
    [
        r"1 + 3 + \dots + n",
        r"2 + 3 + 5 + 7 + \dots + 97",
        r"x_1 - \dots + x_n",
        r"\vec{a} \times \vec{b}",
        r"\|x\|_1",
        r"\mathbb{E}_q[x]",
        r"\sum x y",
        r"\oint x \, dx",
        r"\max_i x_i",
        "O_p(h^2)",
        r"(f g)(x)",
        r"n^{\underline{k}}",
    ],
)
def test_notation_without_a_known_meaning_is_opaque(source):
    assert parse(source).op == "opaque"


@pytest.mark.parametrize("source", [r"\int_0^1 B_s \, ds", r"\sum_{c=1}^n w_{ac}", r"\sum_{m=1}^n b^{[m]}"])
def test_a_bound_letter_in_a_script_is_no_part_of_a_name(source):
    variable, body, *_ = parse(source).args
    assert variable in body.free


def test_the_context_tells_entries_from_members():
    assert parse("x_i", assuming(r"x \in \mathbb{R}^n")) is node("entry", x, i)
    assert parse("x_1", assuming(r"\mathbf{x} \in \mathbb{R}^2")) is node("entry", sym(r"\mathbf{x}"), 1)
    assert parse("x_1", assuming("x_i > 0")) is idx("x", 1)
    assert parse("x_1") is sym("x_1")


def test_the_context_tells_matrices_from_numbers():
    matrix = assuming(r"A \in \mathbb{R}^{n \times n}")
    assert parse("|A| + A' + I_n", matrix) is add(call("det", A), call("transpose", A), node("identity", n))
    assert parse("|A| + A' + I_n") is add(call("abs", A), sym("A'"), sym("I_n"))


def test_the_context_tells_orthogonality_from_independence():
    vectors = r"x, y \in \mathbb{R}^n"
    assert parse(r"x \perp y", assuming(vectors)) is rel("=", call("transpose", x) * y, 0)
    assert parse(r"x \perp y", assuming(vectors, r"x, y \text{ random}")) is node("independent", x, y)


def test_a_plain_e_before_a_random_variable_is_an_expectation():
    random = assuming(r"X, Y \text{ random}")
    assert parse("EX^2 - EX EY", random) is node("expect", X**2) - node("expect", X) * node("expect", Y)
    assert parse("EX") is sym("E") * X


def test_a_defined_name_stays_a_name_beside_a_family():
    context = Context().define(sym(r"\mu_n"), a)
    assert parse(r"\mu_n + \mu_i", context) is sym(r"\mu_n") + idx(r"\mu", i)


def test_a_definition_overrides_a_standard_meaning():
    definition = formula("B(a, b) = a b")
    assert definition.read(Notation()).term.args[0] is call("beta", a, b)
    assert definition.read(Notation().defining(definition)).term.args[0] is apply("B", a, b)


@pytest.mark.parametrize(
    ("source", "constant"), [(r"i \ne j", IMAGINARY), (r"x_i = i", IMAGINARY), ("e^T e", E), (r"\pi (1 - \pi)", PI)]
)
def test_a_letter_used_as_a_variable_is_no_constant(source, constant):
    assert constant not in parse(source).walk()


@pytest.mark.parametrize(
    ("source", "likeliest", "other"),
    [
        (r"2\frac12", r"2 \cdot \frac12", r"2 + \frac12"),
        ("a/bc", r"\frac{a}{bc}", r"\frac{a}{b} c"),
        (r"\log x y", r"\log(xy)", r"\log(x) y"),
        (r"\sum_i x_i + y_i", r"\sum_i (x_i + y_i)", r"(\sum_i x_i) + y_i"),
        (r"\log(x)^2", r"(\log x)^2", r"\log(x^2)"),
    ],
)
def test_an_ambiguous_formula_offers_both_readings(source, likeliest, other):
    assert [parsed.term for parsed in formula(source).readings(Notation())] == [parse(likeliest), parse(other)]


def test_a_letter_before_a_bracket_is_in_doubt_until_it_is_known():
    source = formula("a(x + y)")
    assert [parsed.term for parsed in source.readings(Notation())] == [a * (x + y), apply("a", x + y)]
    assert source.read(replace(Notation(), values=frozenset("a"))).choices == ()


def test_a_brace_groups_its_part():
    assert formula(r"2 \underbrace{a + b}_{c}").read(Notation()).term is 2 * (a + b)


def test_a_name_has_one_spelling():
    assert canonical_name(r"\overline x_{1}") == parse(r"\bar{x}_1").data
    assert canonical_name("RSS") == parse(r"\text{RSS}").data


def test_every_benchmark_claim_is_read_and_has_a_meaning():
    texts = {text for case in CLAIMS for text in (case["claim"], *case["assume"], *case["define"])}
    assert [text for text in texts if any(part.op == "opaque" for part in parse(text).walk())] == []


def test_a_subscript_is_an_index_if_the_sum_has_nothing_else_to_run_over():
    assert parse(r"\sum_{x=1}^n \mu_x").args[1].op == "idx"
    assert parse(r"\sum_{x=1}^n x \mu_x").args[1].args[1].op == "sym"
