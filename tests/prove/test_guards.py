"""Cases whose outcome changes if one guard of a rule is deleted, and which no other test has. See `make guards`."""

import pytest
from tables import each_is, each_names_its_conditions

from stepcheck.checking.case import Case
from stepcheck.prove import Stuck, closed_form, limit_fails, prove
from stepcheck.terms import INFINITY, ZERO, node, sym

TRUE = [
    (r"(x y)^a \ge 0", r"x y \ge 0", "a > 0"),
    (r"\sqrt{x y z}^2 = x y z", "x < 0", r"x y z \ge 0"),
    (r"\int_0^1 f(x) \lfloor 1/x \rfloor dx = \int_0^1 f(t) \lfloor 1/t \rfloor dt",),
    (r"\int_{-\pi}^{-\pi/2} \sqrt{1 + \cos x} \, dx = 2\sqrt{2} - 2",),
    (r"\lim_{x \to 1^+} \lfloor x \rfloor = 1",),
    (r"\lim_{x \to \infty} e^{-b x}/x = 0", r"b \ge 0"),
    (r"\lim_{x \to \infty} e^{\sin x}/x = 0",),
    (r"a y + \log x = 1 \implies x = e^{1 - a y}", "x > 0"),
    (r"\lfloor n \rfloor = n", r"n \in \mathbb{Z}", "n = x + y"),
    (r"\sum_{k=1}^n \frac{1}{k(k+1)} = \frac{n}{n+1}", r"n \in \mathbb{N}", r"2n \ge 3"),
    (
        r"\det \begin{pmatrix} A & B \\ C & D \end{pmatrix} = \det D \det(A - B D^{-1} C)",
        r"A, B, C, D \in \mathbb{R}^{n \times n}",
        r"\det D \ne 0",
    ),
    ("A^{j + k} = A^{j + k} I", r"A \in \mathbb{R}^{n \times n}", r"j + k \in \mathbb{N}", r"j \ge 0", r"k \ge 0"),
    (
        r"\begin{pmatrix} 0 & I \\ I & D \end{pmatrix}^{-1} = \begin{pmatrix} -D & I \\ I & 0 \end{pmatrix}",
        r"D \in \mathbb{R}^{n \times n}",
        r"\det D \ne 0",
    ),
    ("P(X > 0) = 1 - P(X = 0)", r"X \text{ random}", r"X \ge 0"),
    (r"w \sum_{k=0}^\infty \frac{w^k}{(k+1)!} = e^w - 1",),
    (r"\sum_{k=1}^\infty f(k + 1/2) = \sum_{k=1}^\infty f(k + 1/2) + 0",),
    (r"\sum_{i=1}^{1000} \arctan x_i \le 1000 \arctan\left(\sum_{i=1}^{1000} x_i / 1000\right)", "x_i > 0"),
    (r"\log \sum_{i=1}^n (x_i^2 - x_i y_i + y_i^2 + 1) = \log \sum_{i=1}^n (x_i^2 - x_i y_i + y_i^2 + 1)",),
    (r"(b \sqrt{a^m})^n = b^n \sqrt{a^m}^n", r"a \ne 0", r"b \ne 0", "a^m > 0", r"m, n \in \mathbb{Z}"),
    (r"(1 + \mathrm{i})^n = 2^{n/2} e^{\mathrm{i} n \pi/4}", r"n \in \mathbb{N}"),
    (r"\sum_{i=1}^n x_i^2 + 2^m > m^2", r"m \in \mathbb{N}", r"m \ge 5"),
    (r"\sum_{i=1}^n \sqrt{\sum_{j=1}^n x_{ij}^2} \ge 0",),
    (r"\sum_{l=1}^n \sum_{i=1}^n \sum_{j=1}^i y_l x_{ij} = (\sum_{l=1}^n y_l) \sum_{i=1}^n \sum_{j=1}^i x_{ij}",),
    (r"\sum_{k=1}^{n+1} x_k^k = \sum_{k=1}^n x_k^k + x_{n+1}^{n+1}", r"x_k \ne 0", r"x_k \ne 1"),
    (r"\min_{k \in \{1, 2, \dots\}} k^2 = 1",),
    (r"\min_{1 \le k \le \infty} (k - 2)^2 = 0", r"k \in \mathbb{Z}"),
    (r"\prod_{k=0}^n \sqrt{x_k + y_k} \ge 0", r"x_k \ge 0", r"y_k \ge 0"),
    (r"\lim_{n \to \infty} \sum_{k=1}^n \frac{k}{n^3} = 0",),
    (r"\lim_{x \to \infty} x \sum_{k=1}^n x^{-k} = 1",),
    (r"\int_0^1 (3 x^2 + 1) \cos(x^3 + x) dx = \sin 2",),
    (r"\int_0^\infty f(x)^2 dx + \int_0^1 g(x) dx \ge \int_0^1 h(x) dx", r"\forall x: g(x) \ge h(x)"),
    (r"\int_0^a f(x)^2 dx + \int_0^1 g(x) dx \ge \int_0^1 h(x) dx", r"\forall x: g(x) \ge h(x)", r"a \ge 0"),
    (r"0 \cdot \sum_{k=0}^\infty \frac{1}{\Gamma(k/2 + 1)} = 0",),
    (r"\sum_{k=1}^\infty 2 a_{2k} = 2 \sum_{k=1}^\infty a_{2k}",),
    (r"\sum_{k=0}^\infty k (\mathrm{i}/2)^k = \frac{\mathrm{i}/2}{(1 - \mathrm{i}/2)^2}",),
    ("A^n A = A A^n", r"A \in \mathbb{R}^{n \times n}"),
    (r"x^\top x \ne \infty", r"x \in \mathbb{R}^n"),
    (r"\mathbb{E}[\sqrt{\prod_{i=1}^n X_i}] \ge 0", r"X_i \text{ iid}", r"\prod_{i=1}^n X_i \ge 0"),
    (r"\mathbb{E}[Y^2] \ge 0", r"X, Y \text{ random}", r"\mathbb{E}[Y \mid X] = X"),
    (
        r"\mathbb{E}[\mathbb{E}[Z \mid W]^2] \ge 0",
        r"X, Y, Z, W \text{ random}",
        r"\mathbb{E}[Y \mid X] = X",
        r"X \perp W",
    ),
    (r"\mathbb{E}[f(X, Y)^2] \ge 0", r"X \sim N(0, 1)", r"Y \sim N(0, 1)", r"X \perp Y"),
    (r"\lim_{x \to 0} (a + x)^n (b + x)^n (c + x)^n = a^n b^n c^n", r"n \in \mathbb{N}"),
    (r"\mathbb{E}[\sqrt{\sum_{i=1}^n X_i^2}]^2 \le \sum_{i=1}^n \mathbb{E}[X_i^2]", r"X_i \text{ random}"),
    (r"\sin x = x - x^3/6 + o(x^4)", r"x \to 0"),
    (r"\sum_x p(x) \log q(x) \le \log \sum_x p(x) q(x)", "p(x) > 0", "q(x) > 0"),
]

FALSE = [
    (r"\binom{n}{k} = 0", "k < 0", "n > 0"),
    (r"\binom{1/2}{k} \ge 0", r"k \in \mathbb{N}"),
    (r"\binom{n}{k} \ge 0", r"n \in \mathbb{Z}", "n < -1", r"k \in \mathbb{N}"),
    ("(-1)^{n(n+1)/2} = 1", r"n \in \mathbb{N}"),
    ("0^{m + n} = 0", r"m \in \mathbb{Z}", r"n \in \mathbb{N}", r"m + n \ge 0"),
    (r"\sqrt{(c - (c + a)) (c + c)} = \sqrt{c^2 - (c + a)^2}",),
    (r"\arctan 2 + \arctan 3 = 11\pi/4",),
    (r"\arctan 1 + \arctan 2 + \arctan 3 = -\pi",),
    (r"\int_a^b \mathbb{1}(x > c) dx = 0",),
    (r"\int_a^b e^{f(x)} dx > 0", r"a \le b"),
    (r"\int_0^a e^{f(x)} dx + \int_0^a f(x)^2 dx > 0", r"a \ge 0"),
    (r"\lim_{x \to \infty} \operatorname{sgn}(a x) = 0",),
    (r"x^2 = 4 \implies x = 2", r"x \le 5"),
    (r"\mathbb{E}[N] \le 2^N", r"N \text{ random}", r"N \in \mathbb{N}"),
    (r"\begin{cases} 1 & x > 0 \\ 2 & x < 0 \end{cases} > 0",),
    (r"\begin{cases} 1/\mathbb{E}[X] & X > 0 \\ 0 & \text{otherwise} \end{cases} \cdot 0 = 0", r"X \text{ random}"),
    ("x_{n+1} > 0", r"x_1, \dots, x_n > 0"),
    ("x_0 > 0", r"x_1, \dots, x_n > 0"),
    (r"X \in \{1, 2\} \implies \mathbb{E}[X^2] = \mathbb{E}[X]^2", r"X \text{ random}"),
    (r"X \le 0 \lor \mathbb{E}[X] > 0", r"X \text{ random}"),
    (r"1 + 2 \sum_{i=1}^n x_i > 1",),
    (r"\lfloor x \rfloor = x", r"x + y \in \mathbb{Z}"),
    (
        r"x^\top A^{-1} x \ne 0",
        r"A \in \mathbb{R}^{n \times n}",
        r"x \in \mathbb{R}^n",
        r"A = A^\top",
        r"\det A \ne 0",
        r"x \ne 0",
    ),
    (r"\det(I - A B) > 0", r"A, B \in \mathbb{R}^{n \times n}", r"A \succ 0", r"B \succ 0"),
    (r"B^\top A B \succ 0", r"A, B \in \mathbb{R}^{n \times n}", r"A \succ 0"),
    (r"A - B \succeq 0", r"A, B \in \mathbb{R}^{n \times n}", r"a A - a B \succeq 0", r"a \ge 0"),
    (r"\det(a A + b B + c C) \ne 0 \implies c \ne 0", r"A, B, C \in \mathbb{R}^{n \times n}"),
    ("B A = a I", r"A, B \in \mathbb{R}^{n \times n}", "A B = a I"),
    (r"-\|x\| \|y\| \ge x^\top y", r"x, y \in \mathbb{R}^n"),
    (r"\arg\max_x a e^{-x^\top x} = 0", r"x \in \mathbb{R}^n"),
    (r"\operatorname{rank}(a A) = \operatorname{rank}(A)", r"A \in \mathbb{R}^{n \times n}"),
    (r"\operatorname{rank}(B A) = \operatorname{rank}(A)", r"A, B \in \mathbb{R}^{n \times n}"),
    (r"\det(A^\top A) > 0", r"A \in \mathbb{R}^{n \times m}", r"\operatorname{rank}(A) = k"),
    ("A = 0", r"A \in \mathbb{R}^{n \times n}", "a A = 0"),
    ("x = 0", r"A \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n", r"A \succeq 0", r"x^\top A x = 0"),
    ("x^2 + y^2 > x y",),
    ("x^2 (e^y - y) > 0",),
    (r"a \log x \ge a (x - 1)", "x > 0", r"a \ne 0"),
    (r"x^2 - x + 1/10 + e^x/100 \ge 0", r"0 \le x \le 1"),
    (r"a e^x < 1 \implies a > 0", r"a \ne 0"),
    (r"\mathbb{E}[X] \ne 0", r"X \text{ random}", r"X \ne 0"),
    (r"P(X > 1) \le \mathbb{E}[X]", r"X \text{ random}", r"X \ge -1"),
    (r"\mathbb{E}[X \mathbb{1}(X > a)] = \frac{1 - a^2}{2}", r"X \sim U(0, 1)", "a > 0"),
    (r"\mathbb{E}[X \mathbb{1}(X > a)] = \frac{1 - a^2}{2}", r"X \sim U(0, 1)", "a < 1"),
    ("P(X = a, X > b) = P(X = a)", r"X \text{ random}"),
    ("P(X = a, X = b) = 0", r"X \text{ random}"),
    ("P(X = a, X > b) = 0", r"X \text{ random}"),
    ("P(a X > 0) = P(X < 0)", r"X \text{ random}"),
    ("P(|X| > a) = P(X > a) + P(X < -a)", r"X \text{ random}"),
    (r"\mathbb{E}[X + Y] \ne 0", r"X, Y \text{ random}", r"X + Y \ne 0"),
    (r"\sum_{k=0}^{n} \binom{a}{k} = 2^a", "0 < a < n"),
    (r"\sum_{i=1}^{1000} x_i^3 \le \left(\sum_{i=1}^{1000} x_i\right)^3 / 10^6",),
    (r"\sum_{i=1}^n x_i > 0", r"x_i \ge 0", r"x_1 \le 1"),
    (r"\sum_{i=1}^{1000} w_i \log x_i \le \sum_{i=1}^{1000} w_i x_i - \sum_{i=1}^{1000} w_i", "x_i > 0"),
    (r"\sum_{i=1}^{m} \log x_i < m + \sum_{i=1}^m x_i", r"m \in \mathbb{N}_0", "x_i > 0"),
    (r"\sum_{x \in \{a, b\}} x = a + b",),
    (r"\sum_{i=0}^m x_i = x_0 + \sum_{i=1}^m x_i", r"m \in \mathbb{Z}", r"m \ge -1"),
    (r"\sum_{i=1}^n x_i \ne 0", r"x_i \ne 0"),
    (r"\sum_{k=0}^\infty (-1)^k \frac{2^{2k+1}}{2k+1} = \arctan 2",),
    (r"\sum_{k=0}^\infty \binom{k + a - 1}{k} (-2)^k = 3^{-a}", "a > 0"),
    (r"\sum_{k=1}^\infty \frac{(-2)^k}{k} = -\log 3",),
    ("(a, b) = (a, b + 1)",),
    (r"0 \cdot \frac{1}{x^{0.5}} = 0", "x < 0"),
    (r"\frac{d}{dx} |x + \mathrm{i}| = \frac{x + \mathrm{i}}{|x + \mathrm{i}|}",),
    (r"(b \sqrt{a})^n = b^n", r"a \ge 0", r"n \in \mathbb{N}"),
    (r"z \in \mathbb{R}", r"z \in \mathbb{C}"),
    (r"\arctan(1/2) = \arctan(1/3)",),
    (r"\mathbb{E}[X_N] = 0", r"\mathbb{E}[X_i] = 0", r"N \text{ random}", r"N \in \mathbb{N}"),
    (r"\forall j \in \{1, \dots, n\}: \sum_{k=2}^n (k - j) x_k \ge 0", "x_k > 0"),
    (r"\forall j \in \{1, \dots, n\}: \sum_{i=1}^n x_i \ge n y_j", r"x_i \ge y_i"),
    (r"(\prod_{k=1}^n (x_k + \mathrm{i}))^2 \ge 0",),
    (r"\forall j \in \{1, \dots, n\}: \prod_{k=1}^n x_k^m = x_j^{m n}", r"m \in \mathbb{N}", r"x_k \ne 0"),
    (r"\lim_{x \to 1/2^-} \lfloor x \rfloor = -1",),
    (r"\int_0^{1/2} x^{s-1} (1 - x)^{t-1} dx = \mathrm{B}(s, t)", "s > 0", "t > 0"),
    (r"\sqrt{\int_0^1 e^{f(x)} dx} = \int_1^2 e^{f(x)} dx",),
    (r"\int_0^1 2 x^2 f(x^2) dx = \int_0^1 3 x^3 f(x^3) dx",),
    (r"\int_0^1 f(x) dx \ge \int_0^1 g(x) dx",),
    (r"\int_{\mathbb{R}^n} f(x) x^\top x \, dx = \int_{\mathbb{R}^n} f(x) dx", r"x \in \mathbb{R}^n", r"x^\top x = 1"),
    (r"\forall j \in \{0, \dots, n\}: \sum_{k=0}^n \binom{n}{k} x_k^{n-k} = (1 + x_j)^n",),
    (r"\sum_{k=1}^\infty \frac{1}{\sqrt{k} (k + 1)^2} = \pi^2/6 - 1",),
    (r"\|\mathrm{i} x\|^2 = -\|x\|^2", r"x \in \mathbb{R}^n"),
    (r"\nabla_x (\operatorname{diag}(x) x) = \operatorname{diag}(x)", r"x \in \mathbb{R}^n"),
    (r"x^\top x + 2 b^\top x \ge 0", r"x, y, b \in \mathbb{R}^n"),
    (r"\operatorname{rank} \begin{pmatrix} a & 1 \\ 1 & 1 \end{pmatrix} = 1",),
    ("A^k (k I) = A^k", r"A \in \mathbb{R}^{n \times n}", r"k \in \mathbb{N}"),
    (r"x + \mathrm{i} y = 0", r"x, y, b \in \mathbb{R}^n", r"x^\top x = y^\top y", r"x^\top y = 0"),
    (r"\det A = 0", r"x, y, b \in \mathbb{R}^n", r"A \in \mathbb{R}^{n \times n}", "A x = 2 x", r"x \ne 0"),
    ("(A + B)^{-1} = B", r"A, B \in \mathbb{R}^{n \times n}", r"\det(A + B) \ne 0"),
    (r"P(X \ge Y) \ge 1 - \frac{\mathbb{E}[Y]}{X}", r"X, Y \text{ random}", "X > 0", "Y > 0"),
    (
        r"\sum_{j=1}^n \mathbb{E}[e^{t_j \sum_{i=1}^n X_i}] = n \prod_{i=1}^n \mathbb{E}[e^{t_i X_i}]",
        r"X_i \text{ iid}",
    ),
    (r"\operatorname{Var}(\mathrm{i} X) \ge 0", r"X \text{ random}"),
    (r"\mathbb{E}[\sqrt{X}] = 1", r"X \sim \mathrm{Poisson}(1)"),
    (
        r"\mathbb{E}[e^{b^\top x}] = e^{b^\top \mathbb{E}[x] + b^\top \operatorname{Var}(x) b/2}",
        r"x, y, b \in \mathbb{R}^n",
        r"x \text{ random}",
    ),
    (
        r"x^\top \operatorname{diag}(y) x \le x^\top x \operatorname{tr}(\operatorname{diag}(y))",
        r"x, y, b \in \mathbb{R}^n",
        "y_i < 0",
    ),
    (r"a \log x + b \log y \ge a (x - 1) + b (y - 1) + c^2", "a < 0", "b < 0", "x > 0", "y > 0"),
    (r"(x - 1)^2 \ge 1/2", "x > 0", "x > 3/2"),
    (r"\sum_{i=1}^m x_i \ge 1", r"x_i \ge 1", r"m \in \mathbb{N}_0"),
    (r"x^3 - 6 x \ge -6",),
    (r"x^\top x \int_{\mathbb{R}^n} f(x) dx = \int_{\mathbb{R}^n} x^\top x f(x) dx", r"x \in \mathbb{R}^n"),
    ("A = B", r"A, B \in \mathbb{R}^{n \times n}", "a A = a B", r"a \text{ random}", r"\mathbb{E}[a] = 0"),
    (r"b^\top x \sim N(1, b^\top b)", r"x, y, b \in \mathbb{R}^n", r"x \sim N(0, I)"),
    (r"b^\top x \sim N(0, 1)", r"x, y, b \in \mathbb{R}^n", r"x \sim N(0, I)"),
    (r"\sqrt{n} \bmod 2 = 1", r"n \in \mathbb{N}"),
    (r"\int_S f(x) dx = \int_S g(x) dx",),
    ("e^x = 1 + O(x^2)", r"x \to 0"),
    (r"\sum_x p(x \mid y) f(x) > 0",),
    (r"\sum_x p(x \mid y) f(x) \ge 0",),
    (r"a \sum_x p(x) \log \frac{p(x)}{q(x)} \ge 0", "p(x) > 0", "q(x) > 0"),
    (r"\sum_x p(x) \log \frac{p(x)}{q(x)} \ge 1", "p(x) > 0", "q(x) > 0"),
    (r"\nabla_x (y^\top \max(b, x^\top x)) = 0", r"x, y, b \in \mathbb{R}^n"),
    (r"\sum_y (h(y) \sum_z (p(y, z) (\sum_y q(y, z) g(y)))) = (\sum_y h(y)) (\sum_y \sum_z p(y, z) q(y, z) g(y))",),
    (r"\frac{d}{dx} \sum_{k=0}^\infty a_k (x + x^2)^k = \sum_{k=1}^\infty k a_k (x + x^2)^{k-1}",),
]

UNDECIDED = [
    (r"\binom{n}{k} = 0", r"n \in \mathbb{N}", "k > n + 1"),
    (r"a \arctan x + a \arctan(1/x) = a \pi/2", "x > 0"),
    (r"\int_a^b \frac{\sin x}{x} dx \cdot 0 = 0", r"a \ge 0", r"b \ge 0"),
    (r"\int_0^1 e^{x^2} \operatorname{sgn}(x^3 + x - 1) dx = \int_0^1 e^{t^2} \operatorname{sgn}(t^3 + t - 1) dt",),
    (r"\int_1^\infty \operatorname{sgn}(x^3 + x - 5) dx = \infty",),
    (r"\int_0^a \frac{e^{1/(x+1)}}{x} dx = \infty", r"a \ge 0"),
    (r"\int_0^1 \frac{f(x)}{x} dx = \int_0^1 \frac{f(t)}{t} dt",),
    (r"\int_0^1 \frac{f(x)}{|f(x)|} dx \ne 0", r"\forall x: f(x) \ne 0"),
    (r"\int_0^1 \frac{f(x) - g(x)}{x} dx = \int_0^1 \frac{f(t) - g(t)}{t} dt",),
    (r"\frac{d}{dx} \int_0^x \operatorname{sgn}(t^3 + t - 1) f(t) dt = \operatorname{sgn}(x^3 + x - 1) f(x)",),
    (r"\int p(x) \log(x^2) \, dx = 2 \int p(x) \log x \, dx",),
    (r"\int p(x) |1 - x| \, dx = \int p(x) (1 - x) \, dx", "x > 0"),
    (r"\left[\lfloor x \rfloor \frac{x}{x}\right]_{x=0}^{1} = 1",),
    (r"\int_0^1 \operatorname{sgn}(g(x)) f(g(x)) g'(x) dx = \int_{g(0)}^{g(1)} \operatorname{sgn}(u) f(u) du",),
    (r"\int_a^b \int_a^x f(x, y) dy \, dx = \int_a^b \int_y^b f(x, y) dx \, dy",),
    (
        r"\lim_{n \to \infty} n \left(\sum_{k=1}^\infty \frac{(-1)^k}{\sqrt{k}} - \sum_{k=1}^n"
        r" \frac{(-1)^k}{\sqrt{k}}\right) / n^2 = 0",
    ),
    (r"\lim_{x \to 0} \frac{|a x + x^2|}{|x|} = |a|",),
    (r"\lim_{n \to \infty} \frac1n \sum_{k=1}^n \lfloor 2k/n \rfloor = \frac12",),
    ("x_0 > 0", r"x_i > 0 \text{ for all } i \ge 1"),
    (r"\int_0^1 \lfloor x + x^3 \rfloor e^{x^2} dx = \int_0^1 \lfloor t + t^3 \rfloor e^{t^2} dt",),
    (r"\det(A - B) < 0", r"A, B \in \mathbb{R}^{n \times n}", r"B - A \succ 0"),
    (r"a A \succeq 0", r"A \in \mathbb{R}^{n \times n}", r"A = A^\top", "A^2 = a A"),
    (r"\det(I + a x x^\top + x y^\top) = 1 + a x^\top x + y^\top x", r"x, y \in \mathbb{R}^n"),
    ("x_4 = x_4 + 0", r"x \in \mathbb{R}^3"),
    ("A^{k-1} A = A^k", r"A \in \mathbb{R}^{n \times n}", r"k \in \mathbb{N}"),
    (r"\mathbb{E}[X^{1/2}] = 2/3", r"X \sim U(a, 1)", r"X \ge 0", r"a \le 0"),
    (r"\mathbb{E}[\sum_{k=1}^N k^{1/2} \mid N = 1] = 1", r"N \text{ random}", r"N \in \mathbb{N}"),
    (r"\mathbb{E}[X Y] = 0", r"X \sim t(1)", r"Y \mid X \sim N(0, 1)"),
    (r"\mathbb{E}[X \mid X = 1/2] = 1/2", r"X \sim \mathrm{Poisson}(1)"),
    (r"\mathbb{E}[X Y \mid Z] = \mathbb{E}[X Y]", r"X, Y, Z \text{ random}", r"X \perp (Y, Z)"),
    (r"\sum_{k=0}^n \binom{n}{k} = 2^n", r"n \in \mathbb{Z}"),
    (r"\sum_{k=1}^\infty a_k \ne 0", r"a_k \ne 0"),
    (r"\sum_{i=1}^{m+1} x_i = \sum_{i=1}^m x_i + x_{m+1}", r"m \in \mathbb{Z}"),
    (r"\sum_{k=1}^{1/2} 1 = 1/2",),
    (r"\frac{d}{dn} \sum_{k=1}^n k = 0",),
    (r"\frac{d}{dx} \psi^{(x)}(x) = \psi^{(3)}(2)", "x = 2"),
    (r"\sqrt{z} \ge 0", r"z \in \mathbb{C}"),
    (r"z < \infty", r"z \in \mathbb{C}"),
    ("z + 1 > z", r"z \in \mathbb{C}"),
    (r"\psi^{(1/2)}(x) = 0", "x > 0"),
    (
        r"\frac{d}{dx} \begin{cases} x & x \ge 0 \\ 0 & x < 0 \end{cases} = \begin{cases} 1 & x \ge 0 \\ 0 &"
        r" x < 0 \end{cases}",
    ),
    (r"\max_{1 \le k \le n} (x_k + \mathrm{i}) \ne 0",),
    (r"\sum_{j \in S_j} 2 a_j = 2 \sum_{j \in S_j} a_j",),
    (r"\int_{x > 0} f(x) dx = \int_{x > 0} f(t) dt",),
    (r"\int_0^1 \sum_{k=1}^\infty (k x^{k-1} - (k+1) x^k) dx = 0",),
    (r"(\int_0^1 \frac{e^{x^3} - 1 + \mathrm{i} x^2 e^{x^3}}{x} dx)^2 \ge 0",),
    (r"\lim_{x \to \infty} (x + \mathrm{i}) = \infty",),
    (r"\frac{d}{dx} \int_0^x \sum_{k=1}^\infty a_k t^k dt = \sum_{k=1}^\infty a_k x^k",),
    (r"\int_\infty^\infty 1 \, dx = 0",),
    (r"\int_1^\infty (1 + \mathrm{i}/x) dx = \infty",),
    (r"\lim_{x \to \infty} \frac{\sin(\mathrm{i} x)}{x} = 0",),
    (r"\int_0^\infty \frac{\sqrt{\log(1 + x)}}{(1 + x)^2} dx = \sqrt{\pi}/2",),
    (r"\int_0^\infty \frac{\cos x}{(x^2 + 1)^2} dx < \frac{\pi}{2 e}",),
    (r"\forall y \in [0, x]: \frac{d}{dx} \int_0^1 |x - y| t \, dt = 1/2",),
    (r"\int x \, dx = 2 \int 1 \, dx", "x = 2"),
    (r"\int f(x) dx = \int f(x) dx + 1",),
    (r"\sum_{k=0}^\infty (-1)^k \binom{a}{k - 2} = 0", "a > 0"),
    (r"0 \cdot \sum_{k=1}^\infty (\frac{1}{\sqrt{k}} + \frac{1}{\log(k + 1)}) = 0",),
    (r"(\sum_{k=1}^\infty \mathrm{i} (\sin(1/k) - 1/k))^2 \ge 0",),
    (r"\nabla_x \sum_{k=1}^{\lfloor x^\top x \rfloor} 1 = 0", r"x \in \mathbb{R}^n"),
    (r"\nabla_x \sum_{k=1}^{\lfloor x^\top x \rfloor} b = 0", r"x, y, b \in \mathbb{R}^n"),
    (r"\arg\min_x x^\top (I + \operatorname{diag}(x)^2) x = 0", r"x \in \mathbb{R}^n"),
    (r"\mathrm{i} x \in \mathbb{R}^n", r"x \in \mathbb{R}^n"),
    (r"\sum_{i=1}^n X_i \perp Y", r"X_i \perp Y"),
    (r"\mathbb{E}[X \mid X = -1] = -1", r"X \text{ random}", "X > 0"),
    (r"\frac{d}{dx} P(X \le x) = 0", r"X \text{ random}"),
    (r"\frac{d}{dt} \mathbb{E}[X \mid Y = t] = 0", r"X, Y \text{ random}"),
    (r"\mathbb{E}[X Y] = c", r"X, Y \text{ random}", "X Y = c", "Y > 0"),
    (r"\sin X \le X", r"X \text{ random}", r"X \ge 0", r"\mathbb{E}[X] = 1"),
    (r"\mathbb{E}[|Y + f(X) - \mathbb{E}[f(X)]|] = 1/2", r"X \sim U(0, 1)", r"Y \sim U(0, 1)", r"X \perp Y"),
    (r"\int_0^\infty (f(x + 1) - f(x)) dx = -\int_0^1 f(x) dx",),
    (r"0 \cdot \log z = 0", r"z \in \mathbb{C}"),
    (r"\lim_{x \to \mathrm{i}} x = \mathrm{i}",),
    (r"\lim_{n \to \infty} (3/2)^n (3 \mathrm{i}/4)^n = 0",),
    (r"\lim_{x \to \infty} e^{\mathrm{i} x^2/(x - 20)} e^{-x^2} = 0",),
    (
        r"\frac{d}{dx} \int_0^1 \begin{cases} t & \lfloor x \rfloor > 0 \\ 0 & \text{otherwise} \end{cases} dt = 0",
        r"\lfloor x \rfloor > 0",
    ),
    ("(x + y)_n = (y + x)_n", r"x, y \in \mathbb{R}^{n-1}"),
    ("(A + B)_{1,4} = (B + A)_{1,4}", r"A, B \in \mathbb{R}^{3 \times 3}"),
    (r"\nabla_x (b + y)_{f(x)} = 0", r"x, y, b \in \mathbb{R}^n"),
    (r"\frac{d}{dt} (t x)_t = (x + 0)_t", r"x \in \mathbb{R}^3", r"t \in \{1, 2\}"),
    (r"\mathbb{E}[X - Y \mid X = Y] = 0", r"X, Y \text{ random}"),
    (
        r"\mathbb{E}[e^{\sum_{i=1}^\infty a_i X_i}] = e^{\sum_{i=1}^\infty a_i^2/2}",
        r"X_i \text{ iid}",
        r"X_i \sim N(0, 1)",
    ),
    (r"\frac{d}{da} \int_{-1}^\infty \frac{a f(x) x}{|x|} dx = \int_{-1}^\infty \frac{f(x) x}{|x|} dx",),
    (r"\frac{d}{dx} f(\mathrm{i} x) = \mathrm{i} f'(\mathrm{i} x)",),
    (r"\frac{d}{dz} \operatorname{Re}(z) = 1", r"z \in \mathbb{C}"),
    (r"\frac{d}{da} \sum_{x \in a} p(x \mid y) f(x) = 0",),
    (r"\sum_x p(x) \log f(x) \le \log \sum_x p(x) f(x)", "p(x) > 0", "f(x) > 0"),
]

CONDITIONAL = [
    (["2 ≤ n - 3"], r"\sum_{k=3}^{n-3} \binom{n}{k} = 2^n - 2 - n - n^2", r"n \in \mathbb{N}", r"n \ge 4"),
    (["j ≥ 1"], r"\sum_{i=1}^n \delta_{ij} x_i = x_j", r"j \in \mathbb{Z}", r"j \le n"),
    (["t ∈ ℤ"], r"\sum_{i=1}^n \delta_{i,t} \cdot i = t", r"1 \le t \le n"),
    (
        ["b - a ≠ 0"],
        r"\int_0^1 \frac{1}{(x + a)(x + b)} dx = \frac{1}{b - a} \log\frac{b (1 + a)}{a (1 + b)}",
        "a > 0",
        "b > 0",
    ),
    (
        ["a ≠ -1"],
        r"\int_1^2 x^a dx = \begin{cases} \frac{2^{a+1}-1}{a+1} & a \ne -1 \\ 0 & \text{otherwise} \end{cases}",
    ),
    (["x - 1 ≥ 0"], r"x! = x \cdot (x-1)!", r"x \in \mathbb{Z}"),
    (["k ≥ 0", "k ≤ n"], r"\binom{n}{k} \Gamma(k+1) \Gamma(n-k+1) = \Gamma(n+1)", "k > -1", "n - k > -1"),
    (["k ≥ 0", "k ≤ n"], r"\binom{n}{k} > 0", r"n \in \mathbb{N}", r"k \in \mathbb{Z}"),
    (["|x| > 0"], r"\log(x^n) = n \log|x|", r"n \in \mathbb{N}_0", "x^n > 0"),
    (["x ≠ 0"], r"x^{n} = x^{n} \operatorname{sgn}(x)^2", r"n \in \mathbb{N}_0"),
    (["x ≥ 0"], r"\sqrt{x^2} = x"),
    (["y ≥ 0"], r"\sqrt{x y} = \sqrt{x} \sqrt{y}", r"x \ge 0", r"x y \ge 0"),
    (
        ["a > 0"],
        r"\int_0^1 e^{-a x^2} dx = \begin{cases} \frac{\sqrt{\pi}}{2\sqrt{a}} \operatorname{erf}(\sqrt{a}) &"
        r" a > 0 \\ 0 & \text{otherwise} \end{cases}",
        r"a \ne 0",
    ),
    (["a ≠ -1"], r"\int_1^\infty x^a dx \cdot 0 = 0", r"a \le -1"),
    (
        ["a > 0"],
        r"\int_2^3 \frac{dx}{x^2 + a} = \begin{cases} \frac{\arctan(3/\sqrt{a}) -"
        r" \arctan(2/\sqrt{a})}{\sqrt{a}} & a > 0 \\ 0 & \text{otherwise} \end{cases}",
        "a > -1",
        r"a \ne 0",
    ),
    (["a > 0"], r"\int_0^a \frac{1}{x^2} dx = \infty", r"a \ge 0"),
    (
        ["a allows differentiation under the integral"],
        r"\frac{d}{da} \int_0^\infty f(x, a) dx = \int_0^\infty \frac{\partial}{\partial a} f(x, a) dx",
    ),
    (["a ≤ b"], r"\int_{[a, b]} 1 \, dx = b - a"),
    (["a > 0"], r"\left[\frac{|x|}{x}\right]_{x=0}^{a} = 0", r"a \ne 0"),
    (["b > 0"], r"\int_0^\infty \frac{x}{e^{b x} - 1} dx = \frac{\pi^2}{6 b^2}", r"b \ne 0"),
    (["s > 2"], r"\int_0^\infty \frac{x^{s-1} e^x}{(e^x + 1)^2} dx = \Gamma(s) (1 - 2^{2-s}) \zeta(s-1)"),
    (["a > 0"], r"\int_0^\infty \frac{e^{-a x} - e^{-x}}{x} dx = -\log |a|", r"a \ne 0"),
    (
        ["a ≠ 0"],
        r"\int_0^1 \frac{dx}{1 + e^{a x}}"
        r" = \begin{cases} 1 - \frac{\log(1 + e^a) - \log 2}{a} & a \ne 0 \\ 0 & \text{otherwise} \end{cases}",
    ),
    (["b > a"], r"\int_a^b \frac{dx}{\sqrt{(x-a)(b-x)}} = \pi", r"a \le b"),
    (["r ≥ 0"], r"\lim_{x \to \infty} r^x = 0", "-1 < r < 1"),
    (["r > 0"], r"\lim_{x \to 0} r^{x} = 1", r"r \ge 0"),
    (["a > 0"], r"\lim_{x \to 0} (x + \log a) = \log a"),
    (["a ≠ 0"], r"a e^x = a \implies x = 0"),
    (["n ≥ 2"], "x_2 > 0", r"x_1, \dots, x_n > 0"),
    (["∑ᵢ₌₁ⁿ (xᵢ - a)² > 0"], r"\frac{1}{n} \sum_{i=1}^n (x_i - a)^2 > 0"),
    (
        ["det A ≠ 0"],
        r"\det \begin{pmatrix} A & B \\ C & D \end{pmatrix} = \det A \det(D - C A^{-1} B)",
        r"A, B, C, D \in \mathbb{R}^{n \times n}",
    ),
    (["k ∈ ℕ₀"], "A^k A = A A^k", r"A \in \mathbb{R}^{n \times n}"),
    (["k ∈ ℕ"], r"\begin{pmatrix} 2 & 0 \\ 0 & 3 \end{pmatrix}^k = \begin{pmatrix} 2^k & 0 \\ 0 & 3^k \end{pmatrix}"),
    (["a > 0"], r"\arg\max_x f(x) = \arg\max_x a f(x)"),
    (
        ["X ⟂ Y"],
        r"\mathbb{E}[\mathbb{E}[Y \mid X]^2] = p \mathbb{E}[Y]^2 + (1 - p) \mathbb{E}[Y]^2",
        r"X \sim \mathrm{Bernoulli}(p)",
        r"Y \text{ random}",
    ),
    (["a > 0"], r"\mathrm{Exp}(x \mid a) = a e^{-a x}", "x > 0"),
    (["x ≥ 0"], r"\mathrm{Exp}(x \mid a) = a e^{-a x}", "a > 0"),
    (
        ["S ≻ 0"],
        r"\mathcal{N}(x \mid 0, S) > 0",
        r"x \in \mathbb{R}^n",
        r"S \in \mathbb{R}^{n \times n}",
        r"\det S > 0",
    ),
    (["P(Y = 1) > 0"], r"P(X = 1 \mid Y = 1) P(Y = 1) = P(X = 1, Y = 1)", r"X, Y \text{ random}"),
    (
        ["X ⟂ Y"],
        r"\mathbb{E}[f(X) \mathbb{E}[Y \mid X]^2] = \mathbb{E}[Y]^2 \int_0^1 f(x) dx",
        r"X \sim U(0, 1)",
        r"Y \text{ random}",
    ),
    (["a ≠ 0"], r"a X \sim N(0, a^2)", r"X \sim N(0, 1)"),
    (["x ⟂ y"], r"\mathbb{E}[x \mid y] = \mathbb{E}[x]", r"x, y \in \mathbb{R}^n", r"x, y \text{ random}"),
    (["x ≤ 0"], r"\sum_{k=0}^\infty \frac{x^k}{(2k)!} = \cos \sqrt{|x|}", r"x \ne 0"),
    (["a ∈ ℤ"], r"\sum_{k=a}^\infty 2^{-k} = 2^{1-a}"),
    (["m - 1 ≤ n"], r"\sum_{k=m}^n 2^k = 2^{n+1} - 2^m", r"m, n \in \mathbb{Z}"),
    (["m ≤ n"], r"\max_{m \le i \le n} x_i \ge x_m", r"m \in \mathbb{N}"),
    (["xᵢ > 0 for all i"], r"\prod_{i=1}^n x_i > 0"),
    (["0 ≤ m - 1"], r"\sum_{i=1}^{m-1} x_i = \sum_{i=1}^m x_i - x_m", r"m \in \mathbb{N}_0"),
    (["0 ≤ m"], r"\sum_{i=1}^{m} \cos(2 x_i) - 2 \sum_{i=1}^m \cos^2 x_i = -m", r"m \in \mathbb{Z}"),
    (
        ["x > 0"],
        r"\frac{d}{dx} \sum_{k=1}^\infty x (1 - x)^k = \sum_{k=1}^\infty ((1 - x)^k - k x (1 - x)^{k-1})",
        r"0 \le x < 1",
    ),
    (
        ["a allows differentiation under the integral"],
        r"\frac{d}{da} \int_0^1 a \lfloor x^3 + x \rfloor f(x) dx = \int_0^1 \lfloor x^3 + x \rfloor f(x) dx",
    ),
    (["a > 0"], r"\int_0^1 f(a x) \sqrt{x} \, dx = \frac{1}{|a|^{3/2}} \int_0^a f(u) \sqrt{|u|} \, du", r"a \ne 0"),
    (
        ["t allows differentiation under the integral"],
        r"\frac{d}{dt} \mathbb{E}[(t^2 + X^2 + 1)^{1.5}] = \mathbb{E}[3 t (t^2 + X^2 + 1)^{0.5}]",
        r"X \text{ random}",
    ),
    (
        ["t allows differentiation under the integral"],
        r"\frac{d}{dt} \mathbb{E}[\frac{1}{t^2 + X^2 + 1}] = \mathbb{E}[\frac{-2 t}{(t^2 + X^2 + 1)^2}]",
        r"X \text{ random}",
    ),
    (["y + 1 ≥ 0"], r"\sqrt{x^2 (y + 1)} + y + 1 \ge 0", r"x^2 (y + 1) \ge 0"),
    (["b > 0"], r"\lim_{x \to \infty} \frac{x e^{-b x} \sin x + \sin x}{\sqrt{x}} = 0", r"b \ge 0"),
    (["x > 0"], r"\log x > 0 \land y > 0 \implies y > 0"),
    (["x ≠ 0"], r"x > 0 \iff \frac{1}{x} > 0"),
    (["x ≠ 0"], r"\frac{1}{x} > 0 \iff x > 0"),
    (["x ≠ 0"], r"x = x \lor 1/x > 0"),
    (["x > 0"], r"\Gamma(x) > 0"),
    (["x > 0"], r"\psi(x) = \psi(x) + 0"),
    (["x ≥ 1"], r"\operatorname{arcosh}(x) = \log(x + \sqrt{x^2 - 1})"),
    (["-1 ≤ x", "x ≤ 1"], r"\arcsin x + \arcsin(-x) = 0"),
    (["m > 0"], r"x \bmod m = x - m \lfloor x/m \rfloor", r"m \ne 0"),
    (["x ≠ 0"], r"\begin{cases} 1 & 1/x > 0 \\ 1 & \text{otherwise} \end{cases} = 1"),
    (
        ["r ≠ 1"],
        r"\sum_{k=0}^n r^k = \begin{cases} \frac{r^{n+1} - 1}{r - 1} & r \ne 1 \\ 0 & \text{otherwise} \end{cases}",
        "r > 0",
    ),
    (
        ["t allows differentiation under the integral"],
        r"\frac{d}{dt} \mathbb{E}[\sum_{k=0}^\infty \frac{t X}{2^k}] = 2 \mathbb{E}[X]",
        r"X \text{ random}",
    ),
    (
        ["θ allows differentiation under the integral"],
        r"\int \frac{\partial}{\partial \theta} p(x \mid \theta) \, dx = 0",
    ),
]


#: Elaboration refuses these. The prover must stop too, since its rules make terms that elaboration has not seen.
UNELABORATED = [
    (r"0 \cdot \int_1^\infty (f(x)^2 + 1/x) dx = 0",),
    (r"0 \cdot \int_0^\infty e^{f(x)^2} dx = 0",),
    (r"0 \cdot \sum_{k=1}^\infty a_k = 0", "a_k > 1"),
    (r"\nabla_x a_{f(x)} = 0", r"x, y, b \in \mathbb{R}^n"),
    (r"\mathbb{E}[X] = 1", r"X \text{ random}", "a X = a"),
    (r"\int p(x) |x| \, dx = \int p(x) x \, dx",),
    (r"\int p(x) |x - 1| \, dx = \int p(x) (1 - x) \, dx", "x > 0"),
    (r"\arg(x) = \pi", r"x \ne 0"),
]

test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(CONDITIONAL)


@pytest.mark.parametrize(
    "case",
    [
        (r"\lim_{x \to \infty} \sin(2 \pi \lfloor x \rfloor + \lfloor x \rfloor^{-1}) = 0",),
        (r"\int_0^a \frac{\cos(1/x)}{x^2} dx = 0", r"a \ge 0"),
        (r"\lim_{n \to \infty} (-1)^{2n} = 1", r"n \in \mathbb{N}"),
    ],
)
def test_what_may_have_a_value_is_not_said_to_oscillate(read, case):
    case = Case(*read(*case))
    assert limit_fails(case.claim.args[0], case.facts) is None


def test_an_invertible_block_matrix_need_not_have_an_invertible_block(attempt):
    blocks = r"\begin{pmatrix} A & B \\ C & D \end{pmatrix}"
    facts = r"A, B, C, D \in \mathbb{R}^{n \times n}", rf"\det {blocks} \ne 0"
    assert isinstance(attempt(r"\det A \ne 0", *facts), Stuck)
    assert attempt(f"{blocks}^{{-1}} {blocks} = I", *facts).reason.startswith("neither block on the diagonal")


def test_a_quadratic_with_a_least_value_need_not_be_definite(attempt):
    facts = r"A \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n", r"A \succeq 0", r"\min_x x^\top A x = c"
    assert isinstance(attempt(r"\det A \ne 0", *facts), Stuck)


@pytest.mark.parametrize("case", UNELABORATED, ids=" ; ".join)
def test_the_prover_does_not_lean_on_elaboration(read, case):
    claim, context = read(*case)
    assert isinstance(prove(claim, context.facts), Stuck)


def test_a_series_is_not_its_own_closed_form(read):
    series, _ = read(r"\sum_{k=1}^\infty 2^{-k^2}")
    assert closed_form(series, ()) is None


def test_a_function_has_the_maximiser_of_its_square_if_it_is_positive(read):
    positive, _ = read("f(x) > 0")
    function = positive.args[0]
    assert prove(node("similar", function, function**2, sym("x"), data="same_maximiser"), ()).conditions == (positive,)


def test_terms_that_may_cancel_are_presumed_to_converge_together(read):
    claim, _ = read(r"0 \cdot \int_1^\infty (f(x) - 1/x) dx = 0")
    assert prove(claim, ()).conditions == ()


def test_a_matrix_that_is_not_square_has_no_inverse(read):
    claim, _ = read(r"\begin{pmatrix} a \\ b \end{pmatrix}^{-1} = 0")
    assert isinstance(prove(claim, ()), Stuck)


@pytest.mark.parametrize("body", ["x^a - x^b", r"x^a + x \sin x"])
def test_a_term_that_another_may_cancel_is_no_excess(read, body):
    body, context = read(body, "a > 0", "b > 0")
    bounded = node("bounded", node("limit", sym("x"), body, INFINITY, data=""), data=False)
    assert closed_form(bounded, context.facts) in (None, ZERO)


def test_a_quick_proof_cancels_from_a_fact_what_the_claim_divides_by(read):
    claim, context = read(r"\frac{y}{x} = \frac{1}{x^2}", "x^2 y = x")
    assert prove(claim, context.facts, quick=True).conditions == (read(r"x \ne 0")[0],)
