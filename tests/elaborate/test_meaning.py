"""What a claim is taken to mean. Each row is a verdict, then the claim and its assumptions."""

import pytest

from stepcheck.checking.sheet import check_steps

QUANTIFIERS = r"""
proved       \sum_{i=1}^n x_i > 0 ; x_1, \dots, x_n > 0
refuted      \sum_{i=1}^{n+1} x_i > 0 ; x_1, \dots, x_n > 0
conditional  x_2 > 0 ; x_1, \dots, x_n > 0
proved       x_j > 0 ; x_1, \dots, x_n > 0
proved       \operatorname{Var}(\sum_{i=1}^n X_i) = n ; X_1, \dots, X_n \overset{iid}{\sim} \mathcal{N}(0, 1)
open         \mathbb{E}[X_{n+1}] = \mathbb{E}[X_1] ; X_1, \dots, X_n \text{ iid}
proved       x_5 > 0 ; x_i > 0 ; i \ge 2
open         x_1 > 0 ; x_i > 0 ; i \ge 2
proved       a_n / a_n = 1 ; a_n \ne 0
conditional  a_0 / a_0 = 1 ; a_n \ne 0
proved       \sum_{n=1}^N a_n > 0 ; a_n > 0
proved       \sum_{i=1}^n x_i \ge n ; x_i \ge i
open         x_1 = x_2 ; x_k \ge x_i
proved       a_{10} = 55 ; a_0 = 0 ; a_1 = 1 ; a_{k+2} = a_{k+1} + a_k
refuted      a_{10} = 56 ; a_0 = 0 ; a_1 = 1 ; a_{k+2} = a_{k+1} + a_k
proved       a_4 = 24 ; a_0 = 1 ; a_k = k a_{k-1}
refuted      a_4 = 0 ; a_0 = 1 ; a_k = k a_{k-1}
proved       a_n = 2^n ; a_0 = 1 ; a_{k+1} = 2 a_k ; n \in \mathbb{N}
proved       \mathbb{E}[Y] = \mathbb{E}[X] ; Y \mid X = x \sim \mathcal{N}(x, 1)
open         \mathbb{E}[Y] = \mathbb{E}[X] ; Y \mid X = x \sim \mathcal{N}(x, 1) ; x > 0
"""

SIZES = r"""
conditional  \sum_{k=0}^n (-1)^k \binom{n}{k} = 0
proved       \sum_{k=0}^n (-1)^k \binom{n}{k} = 0 ; n \ge 1
proved       \sum_{k=0}^n \binom{n}{k} = 2^n
conditional  |z|^2 = z^2
proved       |z|^2 = z^2 ; z \in \mathbb{R}
proved       |z w| = |z| |w|
conditional  \mathbb{E}[a b] = \mathbb{E}[a] \mathbb{E}[b]
proved       \mathbb{E}[a b] = \mathbb{E}[a] \mathbb{E}[b] ; a, b \in \mathbb{R}
proved       \operatorname{Var}(c) = 0
conditional  \frac{d}{dt} \int_0^1 f(x,t) \, dx = \int_0^1 \frac{\partial}{\partial t} f(x,t) \, dx
refuted      \prod_{i=1}^n x_i = 0 ; n \ge 0 ; x_i = 0
refuted      \sum_{k=1}^{n+1} k > 1 ; n \ge 0
conditional  \sum_{k=1}^n 1 = n ; n \in \mathbb{Z}
"""

KINDS = r"""
refuted      |w|^2 = w^2 ; w = z + 1 ; z \in \mathbb{C}
open         g h = h g ; g, h \in G
open         \lim_{z \to 0} e^{-1/z^2} = 0 ; z \in \mathbb{C}
open         \min_z z^2 = 0 ; z \in \mathbb{C}
proved       \gcd(4, 6) = 2
proved       \gcd(a, b) + \gcd(a, b) = 2 \gcd(a, b)
open         \operatorname{adj}(A) B = B \operatorname{adj}(A) ; A, B \in \mathbb{R}^{n \times n}
proved       P(\bar{H}) = 1 - P(H)
proved       P(\bar{J}) = 1 - P(J)
proved       \int 2x \, dx = x^2 + C
"""

RANDOMNESS = r"""
proved       \mathbb{E}[X + Y] = \mathbb{E}[X] + \mathbb{E}[Y]
refuted      \mathbb{E}[X^2] = \mu^2 ; \mathbb{E}[X] = \mu
open         \mathbb{E}[x y] = x y
proved       \mathbb{E}[Y X] = Y \mathbb{E}[X] ; X \sim \mathcal{N}(0, 1) ; Y \in \mathbb{R}
proved       \mathbb{E}[X_3] = \mu ; \mathbb{E}[X_i] = \mu
refuted      \mathbb{E}[\max_{1 \le i \le n} X_i] = \mu ; \mathbb{E}[X_i] = \mu
"""

DEPENDENCE = r"""
proved       \frac{d}{dx} y^2 = 8 x ; y = 2 x
refuted      \frac{d}{dx} y^2 = 0 ; y = 2 x
open         \frac{d}{dx} y^2 = 0 ; x = y^2
open         \frac{d}{dx} (x + y) = 1 ; y = 2 x
refuted      \int_0^1 y \, dx = y ; y = 2 x
proved       \frac{d}{dt} x^2 = 2 x \frac{dx}{dt}
open         \frac{dy}{dx} = 2 x
proved       \lim_{n \to \infty} k / n = 0 ; k \le n
open         \lim_{n \to \infty} k / n = 0 ; k \ge n
open         \lim_{n \to \infty} \operatorname{tr}(Q^\top Q) / n = 0 ; Q \in \mathbb{R}^{n \times n}
open         \lim_{n \to \infty} X / n = 0 ; X \sim \mathrm{Bin}(n, 1/2)
"""

RANGES = r"""
proved       \min_{x, y} (x^2 + y^2) = 1/2 ; x + y = 1
refuted      \min_{x, y} (x^2 + y^2) = 0 ; x + y = 1
proved       \min_x (x - 2)^2 = 0 ; x^3 > 1
open         \min_x (x + 1)^2 = 0 ; x^3 > 0
proved       \max_{1 \le i \le 3} i (3 - i) = 2
proved       \max_{1 \le k \le 3} k (3 - k) = 9/4 ; k \in \mathbb{R}
proved       \lim_{x \to 0} |x| / x = 1 ; x > 0
refuted      \lim_{x \to 0} |x| / x = 1
proved       \inf_{x > 0} (x + \mathbb{1}[x > 0]) = 1
"""

EXISTENCE = r"""
proved       \sum_{k=1}^\infty 2 a_k = 2 \sum_{k=1}^\infty a_k ; a_k > 0
open         \sum_{k=1}^\infty 2 a_k / k = 2 \sum_{k=1}^\infty a_k / k ; a_k \ge 1
open         \sum_{k=1}^\infty a_k < \infty ; a_k > 0
open         \exp(-\sum_{k=1}^\infty a_k) > 0
open         \prod_{k=1}^\infty a_k > 0 ; a_k > 0
proved       \mathbb{E}[|X Y|] < \infty ; X \sim \mathcal{N}(0, 1) ; Y \sim \mathcal{N}(0, 1)
open         \mathbb{E}[e^{X^2}] < \infty ; X \sim \mathcal{N}(0, 1)
open         \mathbb{E}[X e^{Y^2}] = 0 ; X \sim \mathcal{N}(0, 1) ; Y \sim \mathcal{N}(0, 1) ; X \perp Y
open         \mathbb{E}[X^2] < \infty ; \mathbb{E}[X] = 0
proved       \lim_{n \to \infty} \operatorname{Var}(X) / n = 0 ; \operatorname{Var}(X) = v
conditional  \lim_{x \to 0} f(x) = f(0)
proved       \lim_{t \to 0} f(t) = f(0) ; f(x) \text{ continuous}
conditional  \frac{d}{dx} \int_0^x f(t) \, dt = f(x)
conditional  \frac{d}{dt} \mathbb{E}[e^{t X}] = \mathbb{E}[X e^{t X}] ; X \text{ random}
proved       \frac{d}{dt} \mathbb{E}[(X - t)^2] = 2 t - 2 \mathbb{E}[X] ; X \text{ random}
"""

CONVENTIONS = r"""
proved       \frac{\partial}{\partial x} A x = A^\top ; A \in \mathbb{R}^{m \times n} ; x \in \mathbb{R}^n
open         \frac{\partial}{\partial x} A x = A ; A \in \mathbb{R}^{m \times n} ; x \in \mathbb{R}^n
refuted      \frac{\partial}{\partial x} A x = 2 A ; A \in \mathbb{R}^{m \times n} ; x \in \mathbb{R}^n
open         \operatorname{Var}(X) = \sigma^2 ; X \sim \mathcal{N}(0, \sigma)
refuted      \operatorname{Var}(X) = \sigma^3 ; X \sim \mathcal{N}(0, \sigma)
"""

TABLES = (QUANTIFIERS, SIZES, KINDS, RANDOMNESS, DEPENDENCE, RANGES, EXISTENCE, CONVENTIONS)


@pytest.mark.parametrize("row", [row for table in TABLES for row in table.strip().splitlines()])
def test_the_verdict(page, row):
    expected, case = row.split(maxsplit=1)
    claim, *assumptions = case.split(" ; ")
    outcome = check_steps(page(claim, *(f"assume {text}" for text in assumptions))).outcomes[-1]
    assert outcome.verdict == expected, outcome.reason
    assert "bug in stepcheck" not in outcome.reason
    assert "more work" not in outcome.reason
