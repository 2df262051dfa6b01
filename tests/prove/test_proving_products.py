from tables import each_is

TRUE = [
    (r"\prod_{i=1}^n c x_i = c^n \prod_{i=1}^n x_i",),
    (r"\log \prod_{i=1}^n x_i = \sum_{i=1}^n \log x_i", r"x_i > 0"),
    (r"\prod_{k=1}^n k = n!",),
    (r"\prod_{k=1}^n \left(1 + \frac1k\right) = n + 1",),
    (r"\prod_{k=2}^n \left(1 - \frac{1}{k^2}\right) = \frac{n+1}{2n}", r"n \ge 2"),
    (r"\prod_{k=1}^n (2k - 1) = \frac{(2n)!}{2^n n!}",),
    (r"\prod_{k=0}^{n-1} (a + k) = \frac{\Gamma(a+n)}{\Gamma(a)}", r"a > 0"),
    (r"\prod_{i=1}^n \frac{x_{i+1}}{x_i} = \frac{x_{n+1}}{x_1}", r"x_i \ne 0"),
    (r"\prod_{i=1}^{n+1} x_i = x_{n+1} \prod_{i=1}^n x_i",),
    (
        r"\prod_{i=1}^n \theta x_i^{\theta - 1} = \theta^n \left(\prod_{i=1}^n x_i\right)^{\theta-1}",
        r"\theta > 0",
        r"x_i > 0",
    ),
    (
        r"\prod_{i=1}^n p^{x_i} (1-p)^{1-x_i} = p^{\sum_{i=1}^n x_i} (1-p)^{n - \sum_{i=1}^n x_i}",
        r"0 \le p \le 1",
        r"x_i \in \{0, 1\}",
    ),
    (
        r"\prod_{i=1}^n \binom{m}{x_i} p^{x_i} (1-p)^{m-x_i} = p^{\sum_{i=1}^n x_i} (1-p)^{nm - \sum_{i=1}^n x_i} "
        r"\prod_{i=1}^n \binom{m}{x_i}",
        r"0 < p < 1",
        r"m \in \mathbb{N}",
        r"x_i \in \mathbb{N}_0",
        r"x_i \le m",
    ),
    (r"\prod_{i=1}^n \prod_{j=1}^m a_{ij} = \prod_{j=1}^m \prod_{i=1}^n a_{ij}",),
    (r"\log \prod_{i=1}^n \prod_{k=1}^K p_k^{y_{ik}} = \sum_{k=1}^K \log p_k \sum_{i=1}^n y_{ik}", r"p_k > 0"),
    (
        r"\frac{\prod_{i=1}^n e^{-|x_i - \mu|/b}}{(2b)^n} = \exp\left(-n \log(2b) - \frac1b \sum_{i=1}^n |x_i - "
        r"\mu|\right)",
        r"b > 0",
    ),
    (
        r"\prod_{i=1}^n \frac{x_i}{\sigma^2} e^{-x_i^2/(2\sigma^2)} = \sigma^{-2n} e^{-\sum_{i=1}^n "
        r"x_i^2/(2\sigma^2)} \prod_{i=1}^n x_i",
        r"\sigma > 0",
    ),
    (r"\prod_{i=1}^n p (1-p)^{x_i - 1} = p^n (1-p)^{\sum_{i=1}^n x_i - n}", r"0 < p < 1"),
    (r"\prod_{i=1}^n \frac{1}{\sqrt{2\pi\sigma^2}} = (2\pi\sigma^2)^{-n/2}", r"\sigma \ne 0"),
    (r"\prod_{k=1}^K p_k^{n_k} \cdot \prod_{k=1}^K p_k^{a_k - 1} = \prod_{k=1}^K p_k^{n_k + a_k - 1}", r"p_k > 0"),
    (r"\prod_{i=1}^n (1 - x_i)(1 + x_i) = \prod_{i=1}^n (1 - x_i^2)",),
    (r"\prod_{k=0}^{n-1} (1 + x^{2^k}) = \frac{1 - x^{2^n}}{1-x}", r"0 < x < 1"),
    (r"\prod_{j=0}^{k-1} (n-j) = \frac{n!}{(n-k)!}", r"n \in \mathbb{N}", r"k \le n"),
]

FALSE = [
    (r"\prod_{i=1}^n c x_i = c \prod_{i=1}^n x_i",),
    (r"\prod_{k=1}^n k = (n+1)!",),
    (r"\prod_{i=1}^n (x_i + y_i) = \prod_{i=1}^n x_i + \prod_{i=1}^n y_i",),
]


NEEDS_A_CONDITION = [
    (r"\log \prod_{i=1}^n x_i = \sum_{i=1}^n \log x_i",),
    (r"\prod_{i=1}^n \frac{x_{i+1}}{x_i} = \frac{x_{n+1}}{x_1}",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
