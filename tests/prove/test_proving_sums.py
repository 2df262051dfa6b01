from tables import each_is

TRUE = [
    (r"\sum_{i=1}^n (a x_i + b) = a \sum_{j=1}^n x_j + nb",),
    (r"\sum_{k=1}^n k^3 = \left(\sum_{k=1}^n k\right)^2",),
    (r"\sum_{k=m}^n 1 = n - m + 1", r"m \in \mathbb{N}", r"m \le n"),
    (r"\sum_{k=1}^n \frac{1}{k(k+1)} = \frac{n}{n+1}",),
    (r"\sum_{k=1}^n k \cdot k! = (n+1)! - 1",),
    (r"\sum_{k=1}^n k 2^k = (n-1) 2^{n+1} + 2",),
    (r"\sum_{k=1}^n k r^{k-1} = \frac{1 - (n+1) r^n + n r^{n+1}}{(1-r)^2}", r"r \ne 1"),
    (r"\sum_{k=0}^{n-1} r^k = \frac{1 - r^n}{1 - r}", r"r \ne 1"),
    (r"(1-r) \sum_{k=0}^{n-1} r^k = 1 - r^n",),
    (r"\sum_{k=1}^n (-1)^k k^2 = (-1)^n \frac{n(n+1)}{2}",),
    (r"\sum_{k=1}^n \log\frac{k+1}{k} = \log(n+1)",),
    (r"\sum_{k=1}^n \log k = \log(n!)",),
    (r"\sum_{k=1}^n \frac{1}{\sqrt{k} + \sqrt{k+1}} = \sqrt{n+1} - 1",),
    (r"\sum_{i=0}^{n-1} x_{i+1} = \sum_{i=1}^n x_i",),
    (r"\sum_{i=1}^n x_{n+1-i} = \sum_{i=1}^n x_i",),
    (r"\sum_{k=0}^n a_k b_{n-k} = \sum_{k=0}^n a_{n-k} b_k",),
    (r"\sum_{i=1}^m x_i + \sum_{i=m+1}^n x_i = \sum_{i=1}^n x_i", r"m \le n"),
    (
        r"\left| \sum_{n=0}^m c_n (x-a)^n - \sum_{n=0}^k c_n (x-a)^n \right| = "
        r"\left| \sum_{n=k+1}^m c_n (x-a)^n \right|",
        r"k \in \mathbb{N}",
        "k < m",
    ),
    (r"x^2 \sum_{n=k+1}^m c_n x^{n-2} = \sum_{n=k+1}^m c_n x^n", r"k \in \mathbb{N}", "k < m"),
    (r"\sum_{k=1}^{n} a_k (b_{k+1} - b_k) = a_{n+1} b_{n+1} - a_1 b_1 - \sum_{k=1}^n b_{k+1} (a_{k+1} - a_k)",),
    (r"\sum_{i=1}^n \sum_{j=1}^i a_{ij} = \sum_{j=1}^n \sum_{i=j}^n a_{ij}",),
    (r"\sum_{i=1}^n \sum_{j=1}^n a_{ij} x_i x_j = \sum_{i=1}^n \sum_{j=1}^n a_{ji} x_i x_j",),
    (r"\sum_{i=1}^n \sum_{j=1}^n a_{ij} x_i y_j = \sum_{i=1}^n \sum_{j=1}^n a_{ji} x_i y_j", r"a_{ij} = a_{ji}"),
    (
        r"\sum_{i=1}^n \sum_{j=1}^n (x_i - x_j)^2 = 2n \sum_{i=1}^n (x_i - \bar{x})^2",
        r"\bar{x} := \frac1n \sum_{i=1}^n x_i",
    ),
    (
        r"\sum_{i=1}^n \sum_{j=1}^m \sum_{k=1}^p a_{ij} b_{jk} c_{ki} = \sum_{k=1}^p \sum_{i=1}^n c_{ki} \sum_{j=1}^m "
        r"a_{ij} b_{jk}",
    ),
    (r"\sum_{i=1}^n \sum_{j=1}^n \min(i, j) = \frac{n(n+1)(2n+1)}{6}",),
    (r"\sum_{i=1}^k \sum_{j=1}^{n_i} (y_{ij} - \bar{y}_i) = 0", r"\bar{y}_i := \frac{1}{n_i} \sum_{j=1}^{n_i} y_{ij}"),
    (r"\sum_{i=1}^n \sum_{j=1}^m p_{ij} x_i = \sum_{i=1}^n x_i", r"\sum_{j=1}^m p_{ij} = 1"),
    (r"\sum_{i=1}^n \delta_{ij} x_i = x_j", r"j \in \mathbb{N}", r"j \le n"),
    (r"\sum_{i=1}^n \frac{x_i}{1 + x_i} + \sum_{i=1}^n \frac{1}{1 + x_i} = n", r"x_i > 0"),
    (r"\sum_{i=1}^n \frac{e^{z_i}}{\sum_{k=1}^n e^{z_k}} = 1",),
    (
        r"\sum_{i=1}^n (x_i - \bar{x})^2 = n \bar{x} (1 - \bar{x})",
        r"\bar{x} := \frac1n \sum_{i=1}^n x_i",
        r"x_i \in \{0, 1\}",
    ),
    (r"\sum_{i=1}^n (y_i - a - b x_i)^2 = \sum_{i=1}^n e_i^2", r"y_i = a + b x_i + e_i"),
    (
        r"\sum_{i=1}^{n+1} (x_i - m)^2 = \sum_{i=1}^n (x_i - \bar{x})^2 + \frac{n}{n+1} (x_{n+1} - \bar{x})^2",
        r"\bar{x} := \frac1n \sum_{i=1}^n x_i",
        r"m := \frac{1}{n+1} \sum_{i=1}^{n+1} x_i",
    ),
    (r"\sum_{k=1}^n \cos(kx) \cdot 2\sin(x/2) = \sin((n + 1/2) x) - \sin(x/2)",),
    (r"\sum_{k=1}^{n} \sum_{j=1}^k \frac1j = (n+1) \sum_{j=1}^n \frac1j - n",),
    (r"\sum_{k=-n}^{n} k^2 = \frac{n(n+1)(2n+1)}{3}",),
    (r"\sum_{k=1}^{1000000000000} k = 500000000000500000000000",),
    (r"\sum_{k=1}^n (2k-1)^2 = \frac{n(2n-1)(2n+1)}{3}",),
    (r"\sum_{k=1}^n \frac{1}{4k^2 - 1} = \frac{n}{2n+1}",),
    (r"\sum_{k=1}^n \frac{1}{k(k+1)(k+2)} = \frac14 - \frac{1}{2(n+1)(n+2)}",),
    (r"\sum_{k=1}^n \frac{k}{2^k} = 2 - \frac{n+2}{2^n}",),
    (r"\sum_{k=1}^n \frac{k}{(k+1)!} = 1 - \frac{1}{(n+1)!}",),
    (r"\sum_{k=1}^{2n} \frac{(-1)^{k+1}}{k} = \sum_{k=n+1}^{2n} \frac1k",),
    (r"\sum_{k=1}^n (f(k+1) - f(k)) = f(n+1) - f(1)",),
    (r"\sum_{t=2}^T (x_t - x_{t-1}) = x_T - x_1",),
    (r"\sum_{k=m}^n r^k = \frac{r^m - r^{n+1}}{1-r}", r"0 < r < 1", r"m \in \mathbb{N}", r"m \le n"),
    (r"\sum_{k=1}^n \frac{1}{(k+a)(k+a+1)} = \frac{1}{a+1} - \frac{1}{n+a+1}", r"a > 0"),
    (r"\sum_{t=0}^{T-1} (1-\beta) \beta^t = 1 - \beta^T",),
    (r"\sum_{k=1}^n p (1-p)^{k-1} = 1 - (1-p)^n", r"0 < p < 1"),
    (r"\sum_{t=1}^n \frac{C}{(1+r)^t} = C \frac{1 - (1+r)^{-n}}{r}", r"r > 0"),
    (r"\sum_{i=0}^{t} \beta^{t-i} g_i = g_t + \beta \sum_{i=0}^{t-1} \beta^{t-1-i} g_i",),
    (r"\sum_{i=1}^n \sum_{j=1}^n |i - j| = \frac{n(n^2-1)}{3}",),
    (r"\sum_{i=1}^n \sum_{j=1}^n (\rho + (1-\rho)\delta_{ij}) = n + n(n-1)\rho",),
    (
        r"\sum_{i=1}^n \sum_{j=1}^n a_{ij} = \sum_{i=1}^n a_{ii} + 2 \sum_{i=1}^n \sum_{j=1}^{i-1} a_{ij}",
        r"a_{ij} = a_{ji}",
    ),
    (
        r"\sum_{i=1}^n \sum_{j=1}^m (x_{ij} - u_i - v_j + g) = 0",
        r"u_i := \frac1m \sum_{j=1}^m x_{ij}",
        r"v_j := \frac1n \sum_{i=1}^n x_{ij}",
        r"g := \frac{1}{nm} \sum_{i=1}^n \sum_{j=1}^m x_{ij}",
    ),
    (
        r"\sum_{i=1}^n \sum_{j=1}^m (x_{ij} - g)^2 = m \sum_{i=1}^n (u_i - g)^2 + n \sum_{j=1}^m (v_j - g)^2 + "
        r"\sum_{i=1}^n \sum_{j=1}^m (x_{ij} - u_i - v_j + g)^2",
        r"u_i := \frac1m \sum_{j=1}^m x_{ij}",
        r"v_j := \frac1n \sum_{i=1}^n x_{ij}",
        r"g := \frac{1}{nm} \sum_{i=1}^n \sum_{j=1}^m x_{ij}",
    ),
    (
        r"\sum_{i=1}^k \sum_{j=1}^{n_i} (y_{ij} - c)^2 = \sum_{i=1}^k \sum_{j=1}^{n_i} (y_{ij} - u_i)^2 + "
        r"\sum_{i=1}^k n_i (u_i - c)^2",
        r"u_i := \frac{1}{n_i} \sum_{j=1}^{n_i} y_{ij}",
    ),
    (
        r"\sum_{i=1}^k \frac{(O_i - n p_i)^2}{n p_i} = \sum_{i=1}^k \frac{O_i^2}{n p_i} - n",
        r"p_i > 0",
        r"n > 0",
        r"\sum_{i=1}^k O_i = n",
        r"\sum_{i=1}^k p_i = 1",
    ),
    (
        r"\sum_{i=1}^n \left(\frac{x_i - m}{s}\right)^2 = n - 1",
        r"m := \frac1n \sum_{i=1}^n x_i",
        r"s := \sqrt{\frac{1}{n-1}\sum_{i=1}^n (x_i - m)^2}",
        r"n \ge 2",
        r"s > 0",
    ),
    (
        r"\sum_{i=1}^n e_i x_i = 0",
        r"u := \frac1n \sum_{i=1}^n x_i",
        r"w := \frac1n \sum_{i=1}^n y_i",
        r"b := \frac{\sum_{i=1}^n (x_i - u)(y_i - w)}{\sum_{i=1}^n (x_i - u)^2}",
        r"e_i := y_i - w - b(x_i - u)",
        r"\sum_{i=1}^n (x_i - u)^2 > 0",
    ),
    (r"\sum_{i=1}^n c_i (\alpha + \beta x_i) = \beta", r"\sum_{i=1}^n c_i = 0", r"\sum_{i=1}^n c_i x_i = 1"),
    (r"\sum_{k=0}^{n-1} e^{ik\theta} = \frac{1 - e^{in\theta}}{1 - e^{i\theta}}", r"0 < \theta < \pi"),
    (r"\sum_{k=1}^n \sin(kx) = \frac{\sin(nx/2) \sin((n+1)x/2)}{\sin(x/2)}", r"0 < x < \pi"),
    (r"\sum_{k=r}^n \binom{k}{r} = \binom{n+1}{r+1}", r"r \in \mathbb{N}", r"r \le n"),
    (r"\left(\sum_{i=1}^n a_i\right)\left(\sum_{j=1}^m b_j\right) = \sum_{i=1}^n \sum_{j=1}^m a_i b_j",),
    (r"\sum_{i=1}^{n+m} x_i = \sum_{i=1}^n x_i + \sum_{j=1}^m x_{n+j}",),
    (r"\sum_{j=1, j \ne i}^n x_j = \sum_{j=1}^n x_j - x_i", r"i \in \mathbb{N}", r"i \le n"),
]

FALSE = [
    (
        r"a \ne 0",
        r"\sum_{i=2}^n x_i/a = 0",
    ),
    (r"\sum_{i=1}^n (a x_i + b) = a \sum_{j=1}^n x_j + b",),
    (r"\sum_{i=1}^n x_i y_i = \sum_{i=1}^n x_i \sum_{i=1}^n y_i",),
    (r"\sum_{i=0}^{n} x_{i+1} = \sum_{i=1}^n x_i",),
    (r"\sum_{i=1}^n \sum_{j=1}^i a_{ij} = \sum_{j=1}^n \sum_{i=1}^j a_{ij}",),
    (r"\sum_{i=1}^n \sum_{j=1}^n a_{ij} x_i y_j = \sum_{i=1}^n \sum_{j=1}^n a_{ji} x_i y_j",),
    (r"\sum_{k=1}^n k^3 = \left(\sum_{k=1}^n k\right)^3",),
    (r"\sum_{k=1}^n k 2^k = (n-1) 2^{n+1} + 1",),
    (r"\sum_{k=1}^n \frac{1}{k(k+1)} = \frac{n}{n+2}",),
    (r"\sum_{i=1}^n x_{n-i} = \sum_{i=1}^n x_i",),
    (r"\sum_{i=1}^n \delta_{ij} x_i = x_1", r"j \in \mathbb{N}", r"j \le n"),
    (r"\sum_{i=1}^n \frac{x_i}{1 + x_i} + \sum_{i=1}^n \frac{1}{1 + x_i} = 1", r"x_i > 0"),
    (r"\sum_{i=1}^n \sum_{j=1}^m p_{ij} x_i = \sum_{i=1}^n x_i",),
    (r"\sum_{k=0}^n \frac{1}{k} = \sum_{k=0}^n \frac{1}{k}",),
    (r"\sum_{j=1, j \ne i}^n x_j = \sum_{j=1}^n x_j + x_i", r"i \in \mathbb{N}", r"i \le n"),
]

UNDECIDED = [
    (
        r"P(\sum_{i=1}^N 1 = 0) = 0",
        r"N \sim \mathrm{Poisson}(\lambda)",
    ),
]


NEEDS_A_CONDITION = [
    (r"\sum_{k=m}^n 1 = n - m + 1", r"m \in \mathbb{N}"),
    (r"\sum_{k=0}^{n-1} r^k = \frac{1 - r^n}{1 - r}",),
    (r"\sum_{i=1}^m x_i + \sum_{i=m+1}^n x_i = \sum_{i=1}^n x_i",),
    (r"\sum_{i=1}^n \delta_{ij} x_i = x_j", r"j \in \mathbb{N}"),
    (r"\sum_{i=1}^n \frac{x_i}{1 + x_i} + \sum_{i=1}^n \frac{1}{1 + x_i} = n",),
    (r"\sum_{j=1, j \ne i}^n x_j = \sum_{j=1}^n x_j - x_i", r"i \in \mathbb{N}"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
