import pytest
from tables import each_is

from stepcheck.latex import parse
from stepcheck.prove import limit_fails

TRUE = [
    (r"\max_x (f(x) + c) = c - \min_x (-f(x))",),
    (r"\max_{a \in [0, 1]} (r + c Q(s, a)) = r + c \max_{a \in [0, 1]} Q(s, a)", "c > 0"),
    (r"\min_x c f(x) = c \max_x f(x)", "c < 0"),
    (
        r"\arg\min_x \|A x - b\|^2 = \arg\min_x (x^\top A^\top A x - 2 b^\top A x)",
        r"x, b \in \mathbb{R}^n",
        r"A \in \mathbb{R}^{n \times n}",
    ),
    (r"\min_{x} (x^2 - 4x + 7) = 3",),
    (r"\inf_{x > 0} x = 0",),
    (r"\max_{x \ge 0} x e^{-x} = \frac1e",),
    (r"\max_{0 \le x \le 2} (x^3 - 3x) = 2",),
    (r"\arg\min_{c} \sum_{i=1}^n (x_i - c)^2 = \frac1n \sum_{i=1}^n x_i",),
    (
        r"\arg\min_{b} \left( \sum_{i=1}^n (y_i - b x_i)^2 + \lambda b^2 \right) = \frac{\sum_{i=1}^n x_i "
        r"y_i}{\sum_{i=1}^n x_i^2 + \lambda}",
        r"\lambda > 0",
    ),
    (
        r"\arg\max_{\lambda > 0} \prod_{i=1}^n \frac{\lambda^{x_i} e^{-\lambda}}{x_i!} = \frac1n \sum_{i=1}^n x_i",
        r"x_i \in \mathbb{N}",
    ),
    (r"\arg\max_{0 \le p \le 1} p^k (1-p)^{n-k} = \frac{k}{n}", r"n, k \in \mathbb{N}", r"k < n"),
    (r"\arg\max_{x > 0} x^{a-1} e^{-bx} = \frac{a-1}{b}", r"a > 1", r"b > 0"),
    (r"\arg\max_{x} e^{-(x-\mu)^2/(2\sigma^2)} = \mu", r"\sigma > 0"),
    (r"\max_{t} \left(ta - \frac{\sigma^2 t^2}{2}\right) = \frac{a^2}{2\sigma^2}", r"\sigma > 0"),
    (r"\max_{t} (ta - e^t) = a \log a - a", r"a > 0"),
    (r"\min_{x, y} (x^2 + xy + y^2 - 3x) = -3",),
    (r"\min_{0 \le w \le 1} (w^2 a + (1-w)^2 b) = \frac{ab}{a+b}", r"a > 0", r"b > 0"),
    (
        r"\max_{\mu, \sigma^2} \sum_{i=1}^n \left(-\frac12 \log(2\pi\sigma^2) - \frac{(x_i - "
        r"\mu)^2}{2\sigma^2}\right) = -\frac{n}{2} \log(2\pi v) - \frac{n}{2}",
        r"m := \frac1n \sum_{i=1}^n x_i",
        r"v := \frac1n \sum_{i=1}^n (x_i - m)^2",
        r"v > 0",
    ),
    (
        r"\sum_{i=1}^n \left(-\frac12 \log(2\pi\sigma^2) - \frac{(x_i - \mu)^2}{2\sigma^2}\right) \le -\frac{n}{2} "
        r"\log(2\pi v) - \frac{n}{2}",
        r"m := \frac1n \sum_{i=1}^n x_i",
        r"v := \frac1n \sum_{i=1}^n (x_i - m)^2",
        r"v > 0",
        r"\sigma > 0",
    ),
    (r"\arg\max_{\theta} \log f(\theta) = \arg\max_{\theta} f(\theta)", r"f(\theta) > 0"),
    (
        r"\max_{a, b, \sigma} \left(-n \log \sigma - \frac{1}{2\sigma^2} \sum_{i=1}^n (a x_i + b - y_i)^2\right) = "
        r"-\frac{n}{2} \log\frac{R}{n} - \frac{n}{2}",
        r"u := \frac1n \sum_{i=1}^n x_i",
        r"w := \frac1n \sum_{i=1}^n y_i",
        r"V := \sum_{i=1}^n (x_i - u)^2",
        r"c := \frac{\sum_{i=1}^n (x_i - u)(y_i - w)}{V}",
        r"R := \sum_{i=1}^n (c x_i + w - c u - y_i)^2",
        r"V > 0",
        r"R > 0",
        r"\sigma > 0",
    ),
    (r"\min_{x} |x - 3| = 0",),
    (r"\max_{x} \frac{x}{1+x^2} = \frac12",),
    (r"\max_{x > 0} \frac{\log x}{x} = \frac1e",),
    (r"\min_{x > 0} x \log x = -\frac1e",),
    (r"\min_x (e^x + e^{-x}) = 2",),
    (r"\min_x (x^4 - 2x^2) = -1",),
    (
        r"\arg\max_{\theta > 0} \left(-n \log\theta - \frac{1}{\theta}\sum_{i=1}^n x_i\right) = \frac1n \sum_{i=1}^n "
        r"x_i",
        r"x_i > 0",
    ),
    (r"\arg\max_{0<p<1} \left(-p\log p - (1-p)\log(1-p)\right) = \frac12",),
    (r"\arg\max_{x>0} \frac1x e^{-(\log x - \mu)^2/(2\sigma^2)} = e^{\mu - \sigma^2}", r"\sigma > 0"),
    (r"\arg\max_{v>0} v^2 e^{-m v^2/(2kT)} = \sqrt{\frac{2kT}{m}}", r"m, k, T > 0"),
    (r"\arg\min_{h>0} \left(a h^4 + \frac{b}{n h}\right) = \left(\frac{b}{4an}\right)^{1/5}", r"a, b, n > 0"),
    (r"\arg\max_{0<x<1} x^{a-1}(1-x)^{b-1} = \frac{a-1}{a+b-2}", r"a > 1", r"b > 1"),
    (r"\arg\min_{x} (ax^2 + bx + c) = -\frac{b}{2a}", r"a > 0"),
    (r"3 x^2 e^{-x} \propto_x a x^2 e^{1-x}", r"a > 0"),
]

FALSE = [
    (r"\max_x (f(x) - f(x) + x) = \max_y (f(y) - f(y) + y)",),
    (r"\arg\max_x x = \arg\max_x 2x",),
    (r"\min_{x} (x^2 - 4x + 7) = 2",),
    (r"\min_{x > 0} x = 0",),
    (r"\max_{x} (x^3 - 3x) = 2",),
    (r"\max_{x \ge 0} \begin{cases} -x & x > 0 \\ -5 & x \le 0 \end{cases} = -5",),
    (r"\max_{x} x^2 = 0",),
    (r"\max_{0 < x < 1} x = 1",),
    (r"\min_{x} (ax^2 + x) = -\frac{1}{4a}", r"a < 0"),
    (r"x^2 e^{-x} \propto_x x e^{-x}",),
]

UNDECIDED = [
    (r"\max_x z f(x) = -\min_x (-z f(x))", r"z \in \mathbb{C}"),
    (r"\max_x (c - f(x)) = c - \max_x f(x)",),
    (r"\max_x c f(x) = c \max_x f(x)", "c < 0"),
    (r"\max_x (f(x) + g(x)) = \max_x f(x) + \max_x g(x)",),
    (r"\max_{x \in [0, 1]} f(x) = \max_{x \in [0, 2]} f(x)",),
    (r"\min_x \max_y f(x, y) = \max_y \min_x f(x, y)",),
    (r"\sup_x f(x) - \sup_x f(x) = 0",),
    (
        r"xy \propto_x x",
        r"y = x^2",
        r"y > 0",
    ),
    (r"\arg\max_{x} 0 \cdot x = 0",),
    (r"\arg\min_{x} (x^4 - 2x^2) = 1",),
    (r"\arg\max_{\theta} f(\theta)^2 = \arg\max_{\theta} f(\theta)",),
]


NEEDS_A_CONDITION = [
    (r"\arg\max_\theta \prod_{i=1}^n g(x_i, \theta) = \arg\max_\theta \sum_{i=1}^n \log g(x_i, \theta)",),
    (
        r"\max_{\mu, \sigma^2} \sum_{i=1}^n \left(-\frac12 \log(2\pi\sigma^2) - \frac{(x_i - "
        r"\mu)^2}{2\sigma^2}\right) = -\frac{n}{2} \log(2\pi v) - \frac{n}{2}",
        r"m := \frac1n \sum_{i=1}^n x_i",
        r"v := \frac1n \sum_{i=1}^n (x_i - m)^2",
    ),
    (r"\arg\min_{x} (ax^2 + bx + c) = -\frac{b}{2a}",),
    (r"x^2 \propto_x a x^2",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)


@pytest.mark.parametrize(
    ("optimum", "missing"),
    [
        (r"\min_{x > 0} \frac1x", True),
        (r"\max_{0 < x < 1} x", True),
        (r"\max_{0 < x \le 1} x", False),
        (r"\min_x x^2", False),
    ],
)
def test_an_optimum_that_is_never_reached_is_said_not_to_exist(optimum, missing):
    assert (limit_fails(parse(optimum), ()) is not None) == missing


LARGEST = r"\max_{1 \le i \le n}"


@pytest.mark.parametrize(
    ("expected", "claim"),
    [
        ("proved", rf"{LARGEST} x_i \le \log \sum_{{i=1}}^n e^{{x_i}}"),
        ("exhausted", rf"{LARGEST} x_i \ge \log \sum_{{i=1}}^n e^{{x_i}}"),
        ("proved", rf"{LARGEST} (x_i + y_i) \le {LARGEST} x_i + {LARGEST} y_i"),
        ("false", rf"{LARGEST} (x_i + y_i) = {LARGEST} x_i + {LARGEST} y_i"),
        ("proved", rf"{LARGEST} (a^2 x_i + x_i) = (a^2 + 1) {LARGEST} x_i"),
        ("false", rf"{LARGEST} (a x_i) = a {LARGEST} x_i"),
    ],
)
def test_the_largest_of_finitely_many_terms(verdict, expected, claim):
    assert verdict(claim) == expected
