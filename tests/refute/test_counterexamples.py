"""The evaluator alone: each true statement survives its samples, and its false neighbour is refuted."""

import ast
from pathlib import Path

import pytest

import stepcheck.refute
from stepcheck.printing import plain

MEAN = r"\bar{X} := \frac{1}{n} \sum_{i=1}^n X_i"
SAMPLE = (r"X_i \text{ iid}", r"\mathbb{E}[X_i] = \mu", r"\mathrm{Var}(X_i) = \sigma^2", MEAN)
RANDOM = r"X, Y \text{ random}"
NORMAL = (r"X \sim \mathcal{N}(\mu, \sigma^2)", r"\sigma > 0")
A, B, S = (rf"{name} \in \mathbb{{R}}^{{n \times n}}" for name in "ABS")
X, M = (rf"{name} \in \mathbb{{R}}^n" for name in "xm")
INDEX = (r"j \in \mathbb{N}", r"j \le n")

#: The left side with its relation, a right side that is true, one that is false, and the assumptions.
NEIGHBOURS = [
    (r"\sum_{i=1}^n (x_{i+1} - x_i) =", "x_{n+1} - x_1", "x_n - x_1"),
    (r"\sum_{i=1}^n \sum_{j \ne i} x_j =", r"(n-1) \sum_{i=1}^n x_i", r"n \sum_{i=1}^n x_i"),
    (r"\sum_{i=1}^n \sum_{j=1, j \ne i}^p 1 =", r"n p - \min(n, p)", "n p - n"),
    (r"\sum_i (x_i - c) =", r"\sum_i x_i - n c", r"\sum_i x_i - c"),
    (r"\sum_{i=2}^{1} x_i =", "0", "x_1 + x_2"),
    (r"\prod_{k=1}^n 2k =", "2^n n!", "2 n!"),
    (r"\sum_{k=0}^{n+1} \binom{n}{k} 0^k =", "1", "0"),
    (
        r"\sum_{i=1}^n p_i (x_i + c) =",
        r"c + \sum_{i=1}^n p_i x_i",
        r"n c + \sum_{i=1}^n p_i x_i",
        "p_i > 0",
        r"\sum_{i=1}^n p_i = 1",
    ),
    (r"\sum_{i=1}^n (x_i + 1)^2 =", "1 + n", "1 + 2n", r"\sum_{i=1}^n x_i = 0", r"\sum_{i=1}^n x_i^2 = 1"),
    (r"\sum_{i=1}^n \sum_{j=1}^m p_{ij} =", "n", "m", r"p_{ij} \ge 0", r"\sum_{j=1}^m p_{ij} = 1"),
    (r"\sqrt{x^2} =", "|x|", "x"),
    (r"\sqrt[3]{x^3} =", "x", "|x|"),
    (r"|x - 1000| \ge", "1000 - x", "1001 - x"),
    (r"10^{20} (\sqrt{10^{40} + x^2} - 10^{20}) \le", r"\frac{x^2}{2}", r"\frac{x^2}{2} - 10^{-40}"),
    (r"\frac{1}{2^{99}} =", r"2^{-99}", r"2^{-98}"),
    (r"\cos(2 \pi k) =", "1", "(-1)^k", r"k \in \mathbb{Z}"),
    (r"\Gamma(x) \Gamma(x + 1/2) =", r"2^{1-2x} \sqrt{\pi} \Gamma(2x)", r"2^{2x-1} \sqrt{\pi} \Gamma(2x)", "x > 0"),
    (r"e^{i t} + e^{-i t} =", r"2 \cos t", r"\cos t"),
    (r"\frac{d}{dx} x^x =", r"x^x (1 + \log x)", r"x^x \log x", "x > 0"),
    (
        r"\frac{d^3}{dx^3} \log \Gamma(x + 1) =",
        r"\frac{d^2}{dx^2} \psi(x) + \frac{2}{x^3}",
        r"\frac{d^2}{dx^2} \psi(x)",
        "x > 0",
    ),
    (r"\frac{d}{dx} |x|^3 =", "3 x |x|", "3 x^2"),
    (r"\frac{\partial}{\partial \sigma^2} \log \sigma =", r"\frac{1}{2 \sigma^2}", r"\frac{1}{\sigma}", r"\sigma > 0"),
    (r"\frac{\partial}{\partial x_j} \sum_{i=1}^n x_i^2 =", "2 x_j", r"2 \sum_{i=1}^n x_i", *INDEX),
    (r"\frac{d^2}{dx^2} f(a x) =", "a^2 f''(a x)", "a f''(a x)"),
    (r"\frac{d}{dx} \int_0^{x^2} f(t) \, dt =", "2 x f(x^2)", "f(x^2)"),
    (r"\int x e^x \, dx =", "(x - 1) e^x + C", "(x + 1) e^x + C"),
    (r"\int_0^1 \int_0^x x y \, dy \, dx =", r"\frac{1}{8}", r"\frac{1}{4}"),
    (r"\int_{-\pi/2}^0 |\cos x| \, dx =", "1", "-1"),
    (r"\int_1^0 x \log x \, dx =", r"\frac{1}{4}", r"-\frac{1}{4}"),
    (r"\int_0^1 \frac{1}{\sqrt{1 - x^2}} \, dx =", r"\frac{\pi}{2}", r"\pi"),
    (r"\int_{-\infty}^\infty x^2 e^{-|x|/b} \, dx =", "4 b^3", "2 b^3", "b > 0"),
    (r"\int_0^\infty \frac{x^3}{e^x - 1} \, dx =", r"\frac{\pi^4}{15}", r"\frac{\pi^4}{16}"),
    (
        r"\int_0^\infty x f(2x) \, dx =",
        r"\frac{1}{4} \int_0^\infty x f(x) \, dx",
        r"\frac{1}{2} \int_0^\infty x f(x) \, dx",
    ),
    (r"\sum_{k=0}^\infty \frac{k x^k}{k!} =", "x e^x", "e^x"),
    (r"\sum_{k=1}^\infty \frac{1}{k^2} =", r"\frac{\pi^2}{6}", r"\frac{\pi^2}{8}"),
    (r"\lim_{k \to \infty} (1 - a/k)^k =", "e^{-a}", "e^a"),
    (r"\lim_{x \to 0^-} 2^{1/x} =", "0", r"\infty"),
    (r"\max_{x \in [0, 1]} x (1 - x) =", r"\frac{1}{4}", r"\frac{1}{5}"),
    (r"\arg\min_c \sum_{i=1}^n (x_i - c)^2 =", r"\frac{1}{n} \sum_{i=1}^n x_i", r"\sum_{i=1}^n x_i"),
    ("x^2 - 7x >", "-12.3", "-12.2"),
    (r"\log x", r"\le x - 1", "< x - 1", "x > 0"),
    (r"(A B)^\top =", r"B^\top A^\top", r"A^\top B^\top", A, B),
    (r"\det(c A) =", r"c^n \det A", r"c \det A", A),
    (r"\det \begin{pmatrix} A & B \\ 0 & S \end{pmatrix} =", r"\det A \cdot \det S", r"\det A + \det S", A, B, S),
    (r"\frac{\partial}{\partial x} (A x) =", r"A^\top", "A", A, X),
    (r"\frac{\partial}{\partial A} \log \det A =", r"(A^{-1})^\top", "A^{-1}", A, r"\det A > 0"),
    (r"x^\top S^{-1} x", r"\ge 0", r"\le 0", X, S, r"S \succ 0"),
    (r"\|A x\|^2 =", r"\sum_{i=1}^n x_i^2", r"2 \|x\|^2", A, X, r"A^\top A = I_n"),
    ("(I - A)^2 =", "I - A", "I + A", A, "A^2 = A"),
    ("A^2 x =", "c^2 x", "c x", A, X, "A x = c x"),
    (
        r"\mathrm{Var}(X - Y) =",
        r"\mathrm{Var}(X) + \mathrm{Var}(Y)",
        r"\mathrm{Var}(X) - \mathrm{Var}(Y)",
        RANDOM,
        r"X \perp Y",
    ),
    (r"\mathbb{E}[X Y] =", r"\mathbb{E}[X \mathbb{E}[Y \mid X]]", r"\mathbb{E}[X] \mathbb{E}[Y]", RANDOM),
    (r"\mathbb{E}[\log X]", r"\le \log \mathbb{E}[X]", r"\ge \log \mathbb{E}[X]", RANDOM, "X > 0"),
    (r"\mathbb{E}[\sum_{i=1}^n (X_i - \bar{X})^2] =", r"(n - 1) \sigma^2", r"n \sigma^2", *SAMPLE),
    (r"\mathbb{E}[(X - \mu)^4] =", r"3 \sigma^4", r"\sigma^4", *NORMAL),
    (r"\mathbb{E}[e^X] =", r"e^{\mu + \sigma^2/2}", r"e^{\mu + \sigma^2}", *NORMAL),
    (r"\mathrm{Var}(Y) =", r"1 + \sigma^2", "1", *NORMAL, r"Y \sim \mathcal{N}(X, 1)"),
    (r"\mathbb{E}[X^2] =", "c + c^2", "c^2", r"X \sim \mathrm{Poisson}(c)"),
    (r"\mathrm{Var}(X) =", "n p (1 - p)", "n p", r"X \sim \mathrm{Bin}(n, p)"),
    (r"\mathbb{E}[x x^\top] =", r"S + m m^\top", r"S - m m^\top", X, M, S, r"x \sim \mathcal{N}(m, S)"),
    (r"2 X \sim", r"\mathcal{N}(2 \mu, 4 \sigma^2)", r"\mathcal{N}(2 \mu, 2 \sigma^2)", *NORMAL),
    (r"\int p(x) \log \frac{p(x)}{q(x)} \, dx", r"\ge 0", r"\le 0"),
    (r"p(x \mid y) =", r"\frac{p(y \mid x) p(x)}{p(y)}", r"\frac{p(y \mid x) p(y)}{p(x)}"),
    (r"\sum_y p(x \mid y) p(y) =", "p(x)", "1"),
    (r"x^2 - 5x + 6 = 0 \iff", r"x = 2 \lor x = 3", "x = 2"),
    (r"e^{-c x} = \frac{1}{2} \implies", r"x = \frac{\log 2}{c}", r"x = c \log 2", "c > 0"),
    (r"x + y = 3 \land x - y = 1 \implies", "x = 2", "x = 1"),
    (r"\sum_{i=1}^n (x_i - c) = 0 \implies", r"n c = \sum_{i=1}^n x_i", r"c = \sum_{i=1}^n x_i"),
    (r"-2x < 4 \iff", "x > -2", "x < -2"),
]


@pytest.mark.parametrize("row", NEIGHBOURS, ids=lambda row: row[0])
def test_the_true_statement_survives_and_its_neighbour_is_refuted(search, row):
    left, true, false, *assumptions = row
    found = search(f"{left} {true}", *assumptions)
    assert found.agreements
    assert not (found.witness or found.disagreement)
    assert search(f"{left} {false}", *assumptions).witness


def point_of(found):
    return {plain(name): value for name, value in found.witness.values}


def test_a_counterexample_is_small_and_shows_only_what_matters(search):
    found = search(r"(\sum_{i=1}^n x_i)^2 = \sum_{i=1}^n x_i^2", "x_i > 0")
    assert point_of(found) == {"n": "2", "x": "(1, 3)"}
    assert (found.witness.left, found.witness.right) == ("16", "10")


def test_a_counterexample_obeys_the_assumptions(search):
    point = point_of(search("a b = 1", "1000 < a", "a < b", r"b \in \mathbb{Z}"))
    assert 1000 < float(point["a"]) < int(point["b"])


def test_close_values_are_shown_with_enough_digits_to_differ(search):
    witness = search(r"\pi = \frac{355}{113}").witness
    assert witness.left.startswith("3.141592")
    assert witness.left != witness.right


@pytest.mark.parametrize(
    "texts",
    [
        pytest.param((r"\frac{x^2 - 1}{x - 1} = x + 1",), id="a side is undefined"),
        pytest.param((r"\frac{d}{dx} \sqrt[3]{x^3} = 1",), id="a derivative at the edge of a domain"),
        pytest.param((r"\cosh^2(x + 100) - \sinh^2(x + 100) = 1",), id="cancellation"),
        pytest.param((r"\sum_{k=1}^\infty \frac{(-1)^k}{k} = 1",), id="only an estimate"),
        pytest.param(("x = 1", r"\langle x \rangle = 1"), id="a fact cannot be evaluated"),
        pytest.param(("f(y) < 1", "f(x) < 1"), id="a fact may be meant for every x"),
        pytest.param((r"\det(c A) = c^n \det A",), id="the size of a matrix is not stated"),
        pytest.param((r"\sum_k \frac{x^k}{k!} = e^x",), id="the range of a sum is not stated"),
        pytest.param((r"\mathbb{E}[X] = c", r"X \sim \mathrm{Exp}(c)"), id="a scale, not a rate"),
        pytest.param((r"\mathbb{E}[X] = \frac{1 - p}{p}", r"X \sim \mathrm{Geom}(p)"), id="counting from 0"),
        pytest.param((r"\mathbb{E}[X] + \mathbb{E}[Y] = c", RANDOM, "X + Y = c"), id="a fact holds in every outcome"),
        pytest.param((r"y = \frac{1}{x} \implies x \ne 0",), id="a premise is undefined"),
        pytest.param((r"f(x) = \log x \implies x > 0",), id="a premise about a function is undefined"),
        pytest.param(("P(A^c) = 1 - P(A)",), id="A may be an event"),
        pytest.param((r"9^{9^{9^9}} = 1",), id="a tower"),
        pytest.param((r"\sum_{k=1}^{10^{12}} \frac{1}{k} = 1",), id="a long sum"),
    ],
)
def test_no_counterexample_where(search, texts):
    assert search(*texts).witness is None


def test_zero_to_a_power_that_comes_out_as_zero_is_one(search):
    found = search(r"0^{0 \cdot \sqrt{7}} = 1")
    assert found.agreements
    assert found.undefined is None


def test_a_disputed_law_refutes_what_is_false_under_both_meanings(search):
    assert search(r"\mathrm{Var}(X) = \frac{1}{c}", r"X \sim \mathrm{Exp}(c)").witness


def test_the_evaluator_imports_nothing_from_the_prover():
    for path in Path(stepcheck.refute.__file__).parent.glob("*.py"):
        imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
        assert {node.module.split(".")[0] for node in imports if node.level == 2} <= {"terms"}
