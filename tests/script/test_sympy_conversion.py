"""A SymPy expression with no typed form becomes a term that says the same, in the order a person would write it."""

import random
from fractions import Fraction

import pytest
import sympy as sp
from sympy import stats

from stepcheck import (
    Derivation,
    ScriptError,
    argmax,
    at,
    covariance,
    derivative,
    equation,
    expectation,
    hold,
    in_order,
    matrix,
    maximum,
    norm,
    variance,
)
from stepcheck.latex import parse
from stepcheck.printing import plain
from stepcheck.refute import evaluate
from stepcheck.script.typed import values
from stepcheck.terms import Context, number, sym

a, b, c, t, u, mu = sp.symbols("a b c t u mu")
sigma = sp.Symbol("sigma", positive=True)
i, j, n = sp.symbols("i j n", integer=True, positive=True)
x, y = sp.IndexedBase("x"), sp.IndexedBase("y")
f = sp.Function("f")
A, B, v = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("B", n, n), sp.MatrixSymbol("v", n, 1)


def sheet_of(value):
    d = Derivation("")
    d.claim(equation(values.plain(value), 0))
    return d.sheet()


def converted(value):
    return sheet_of(value).steps[0].readings[0].claim.args[0]


def read(text):
    return parse(text, Context().assume(*map(parse, ["f(t) > 0", r"A \in \mathbb{R}^{n \times n}"])))


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (2 * (a * x[i] + b - y[i]), "2(a x_i + b - y_i)"),
        (sp.sqrt(2 * sp.pi), r"\sqrt{2 \pi}"),
        (1 / (sigma * sp.sqrt(2 * sp.pi)), r"\frac{1}{\sigma \sqrt{2 \pi}}"),
        (1 / sp.sqrt(2 * sp.pi * u), r"\frac{1}{\sqrt{2 \pi u}}"),
        (sp.sqrt(2) / 2, r"\frac{\sqrt{2}}{2}"),
        (b - a, "b - a"),
        (1 - u, "1 - u"),
        (-a - b, "-a - b"),
        (-2 * (a + b), "-2(a + b)"),
        ((a + b) / 2, r"\frac{a + b}{2}"),
        ((a + b) / 2 / c, r"\frac{a + b}{2 c}"),
        (sp.expand((a + b) ** 2), "a^2 + 2 a b + b^2"),
        (1 + t + t**2, "t^2 + t + 1"),
        (1 / (1 + sp.exp(-t)), r"\frac{1}{1 + \exp(-t)}"),
        (sp.Sum(x[i], (i, 1, n)) / n, r"\frac{1}{n} \sum_{i=1}^n x_i"),
        (-n / 2 * sp.log(2 * sp.pi), r"-\frac{n}{2} \log(2 \pi)"),
        (-((t - mu) ** 2) / (2 * sigma**2), r"-\frac{(t - \mu)^2}{2 \sigma^2}"),
        ((a - b) * x[i], "(a - b) x_i"),
        (0.25 * a - 1.5, "0.25 a - 1.5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_terms_are_ordered_and_grouped_as_a_person_would(value, written):
    assert converted(value) is read(written)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (in_order(t, -1, -sp.log(t)) / 2, r"\frac{t - 1 - \log t}{2}"),
        (hold(a) / a, r"\frac{a}{a}"),
        (a - sp.UnevaluatedExpr(b - c), "a - (b - c)"),
        (a - hold(b - c), "a - (b - c)"),
        (sp.Add(b, a, b, evaluate=False), "b + a + b"),
        (sp.Add(2, 2, evaluate=False), "2 + 2"),
        (sp.Mul(2, 3, evaluate=False), r"2 \cdot 3"),
        (sp.Mul(0, 1 / a, evaluate=False), r"\frac{0}{a}"),
        (sp.Pow(a, 0, evaluate=False), "a^0"),
        (sp.Pow(sp.sqrt(a), 2, evaluate=False), r"\sqrt{a}^2"),
        (sp.log(a, 2, evaluate=False), r"\log_2 a"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unevaluated_parts_stay_as_written(value, written):
    assert converted(value) is read(written)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (sp.Sum(x[i] * y[j], (j, 1, i), (i, 1, n)), r"\sum_{i=1}^n \sum_{j=1}^i x_i y_j"),
        (sp.Product(x[i], (i, 1, n)), r"\prod_{i=1}^n x_i"),
        (sp.Integral(f(t), (t, 0, sp.oo)), r"\int_0^\infty f(t) \, dt"),
        (sp.Integral(f(t), t), r"\int f(t) \, dt"),
        (sp.Limit(f(t), t, 0), r"\lim_{t \to 0^+} f(t)"),
        (sp.Limit(f(t), t, 0, "+-"), r"\lim_{t \to 0} f(t)"),
        (sp.Limit(f(t), t, -sp.oo), r"\lim_{t \to -\infty} f(t)"),
        (sp.Derivative(f(t), t, 2), r"\frac{d^2}{dt^2} f(t)"),
        (derivative(a / sigma, sigma**2), r"\frac{\partial}{\partial \sigma^2} \frac{a}{\sigma}"),
        (sp.Subs(f(t), t, a), r"\left. f(t) \right|_{t = a}"),
        (at(f(t), {t: a}), r"\left. f(t) \right|_{t = a}"),
        (maximum(f(t), over=t, where=t > 0), r"\max_{t > 0} f(t)"),
        (argmax(f(t), over=t), r"\arg\max_t f(t)"),
        (sp.Piecewise((t, t > 0), (0, True)), r"\begin{cases} t & t > 0 \\ 0 & \text{otherwise} \end{cases}"),
        (sp.binomial(n, j) * sp.gamma(a), r"\Gamma(a) \binom{n}{j}"),
        (sp.digamma(a), r"\psi(a)"),
        (expectation(a, given=equation(b, c)), r"\mathbb{E}[a \mid b = c]"),
        (variance(a) + covariance(a, b), r"\mathrm{Var}(a) + \mathrm{Cov}(a, b)"),
        (B * A * sp.Trace(A), r"\mathrm{tr}(A) B A"),
        (A**-1 * B.T, r"A^{-1} B^\top"),
        (norm(v), r"\|v\|"),
        (derivative(v.T * A * v, v), r"\nabla_v (v^\top A v)"),
        (matrix([[a, b], [c, 1]]) ** -1, r"\begin{pmatrix} a & b \\ c & 1 \end{pmatrix}^{-1}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_notation(value, written):
    assert converted(value) is read(written)


def test_sympy_counts_entries_from_zero_and_print_from_one():
    assert converted(A[0, i - 1]).args[1:] == (number(1), sym("i"))


def test_a_sum_of_matrices_keeps_its_place_in_a_product():
    product = converted(sp.Mul(sp.Sum(B**i, (i, 1, n)), sp.Sum(A**i, (i, 1, n))))
    assert [sym("B") in factor.free for factor in product.args] == [True, False]


def random_expression(rng, depth):
    if not depth:
        return rng.choice([a, b, c, sp.pi, sp.Integer(rng.randint(-3, 3)), sp.Rational(rng.randint(-3, 3), 2)])
    left, right, evaluated = random_expression(rng, depth - 1), random_expression(rng, depth - 1), rng.random() < 0.7
    return rng.choice(
        [
            lambda: sp.Add(left, -right, evaluate=evaluated),
            lambda: sp.Mul(left, right, evaluate=evaluated),
            lambda: left / (right**2 + 1),
            lambda: rng.choice([-2, sp.S.Half, 3]) * (left + right),
            lambda: left * sp.sqrt(rng.choice([2, 3, 6]) * sp.pi * a) ** rng.choice([1, -1]),
            lambda: left * sp.log(right**2 + 2),
        ]
    )()


def test_rearranging_never_changes_the_value():
    rng, point = random.Random(1), {a: Fraction(3, 7), b: Fraction(-5, 3), c: Fraction(11, 5)}
    for _ in range(150):
        value = random_expression(rng, 3)
        ours = evaluate(converted(value), {sym(name.name): number(at) for name, at in point.items()})
        theirs = value.xreplace({name: sp.Rational(at) for name, at in point.items()}).evalf(30)
        assert ours == pytest.approx(float(theirs), rel=1e-9, abs=1e-12), value


@pytest.mark.parametrize(
    ("value", "facts"),
    [
        (sp.Symbol("s"), []),
        (sp.Symbol("s", real=True), []),
        (sp.Symbol("s", positive=True), ["s > 0"]),
        (sp.Symbol("s", nonpositive=True), ["s ≤ 0"]),
        (sp.Symbol("s", nonzero=True), ["s ≠ 0"]),
        (sp.Symbol("s", integer=True, positive=True), ["s ∈ ℕ"]),
        (sp.Symbol("s", integer=True, negative=True), ["s ∈ ℤ", "s < 0"]),
        (sp.Symbol("s", odd=True), ["s ∈ ℤ", "s ≠ 0", "s mod 2 = 1"]),
        (sp.Symbol("s", complex=True), ["s ∈ ℂ"]),
        (sp.Symbol(r"\sigma^2", positive=True), ["σ² > 0"]),
        (sp.Sum(x[i], (i, 1, n)), ["n ∈ ℕ"]),
        (maximum(-sigma, over=sigma), ["σ > 0"]),
    ],
    ids=str,
)
def test_assumptions_of_symbols_become_listed_facts(value, facts):
    sheet = sheet_of(value)
    assert [plain(fact) for fact in sheet.assumptions] == facts
    assert sheet.steps[0].readings[0].context.facts == sheet.assumptions


def test_assumptions_of_a_family_hold_for_every_member():
    w = sp.IndexedBase("w", positive=True)
    assert sheet_of(w[1]).assumptions == (parse(r"w_i > 0 \text{ for all } i"),)


def test_random_variables_bring_their_laws_and_are_independent():
    first, second = stats.Normal("X", mu, sigma), stats.Gamma("Y", 2, 3)
    facts = sheet_of(stats.Expectation(first * second)).assumptions
    expected = [
        r"X \sim \mathcal{N}(\mu, \sigma^2)",
        r"Y \sim \mathrm{Gam}(2, \frac{1}{3})",
        r"X \perp Y",
        r"\sigma > 0",
    ]
    assert set(facts) == set(map(parse, expected))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (a / 3.0, "rounded float"),
        (a * (1 + 2**-52), "rounded float"),
        (a + sp.Symbol("a", positive=True), "print alike"),
        (sp.Symbol("sigma") + sp.Symbol(r"\sigma"), "print alike"),
        (sp.Symbol("pi") + sp.pi, "print alike"),
        (sp.Symbol("x_1") + x[1], "print alike"),
        (sp.Sum(sp.Symbol("x_i"), (i, 1, n)), "IndexedBase"),
        (sp.Symbol("p", prime=True), "prime=True"),
        (sp.Symbol("q", commutative=False), "commutative=False"),
        (sp.besselj(1, a), "besselj is not supported"),
        (a / 0, "division by zero"),
        (x, "give it an index"),
        (stats.Die("D"), "distribution of D is not supported"),
        (stats.Bernoulli("R", a, succ=1, fail=-1), "distribution of R is not supported"),
        (sp.Derivative(A * v, v), "write it in LaTeX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_kept_exactly_is_refused(value, message):
    with pytest.raises(ScriptError, match=message):
        converted(value)


def test_a_function_of_the_author_is_not_the_known_one_of_that_name():
    class sin(sp.Function):
        pass

    with pytest.raises(ScriptError, match="not supported"):
        converted(sin(a))
    assert converted(sp.Function("gamma")(a)).op == "apply"


def test_dummies_of_one_name_stay_apart():
    assert len(converted(sp.Dummy("a") - sp.Dummy("a") + a).free) == 3


def test_a_point_whose_values_mention_later_variables_is_refused():
    with pytest.raises(ScriptError, match="nest the calls"):
        converted(sp.Subs(a - b, (a, b), (b, a)))
