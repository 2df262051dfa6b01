from tables import each_is

TRUE = [
    (r"\sum_{1 \le i < j \le n} (x_i - x_j)^2 = n \sum_{i=1}^n x_i^2 - \left(\sum_{i=1}^n x_i\right)^2",),
    (r"\left(\sum_{i=1}^n a_i b_i\right)^2 \le \sum_{i=1}^n a_i^2 \sum_{i=1}^n b_i^2",),
    (r"\left(\sum_{i=1}^n x_i\right)^2 \le n \sum_{i=1}^n x_i^2",),
    (r"\left(\sum_{i=1}^n x_i\right) \left(\sum_{i=1}^n \frac{1}{x_i}\right) \ge n^2", r"x_i > 0"),
    (r"\sum_{i=1}^n a_i b_i \le \sqrt{\sum_{i=1}^n a_i^2} \sqrt{\sum_{i=1}^n b_i^2}",),
    (r"\sum_{i=1}^n |x_i| \le \sqrt{n \sum_{i=1}^n x_i^2}",),
    (r"\sum_{i=1}^n x_i^2 \le \left(\sum_{i=1}^n |x_i|\right)^2",),
    (r"\sum_{i=1}^n w_i^2 \ge \frac1n", r"\sum_{i=1}^n w_i = 1"),
    (r"\left(\sum_{i=1}^n w_i x_i\right)^2 \le \sum_{i=1}^n w_i x_i^2", r"w_i \ge 0", r"\sum_{i=1}^n w_i = 1"),
    (r"\left(\sum_{i=1}^n (x_i - a)(y_i - b)\right)^2 \le \sum_{i=1}^n (x_i - a)^2 \sum_{i=1}^n (y_i - b)^2",),
    (r"\left|\sum_{i=1}^n x_i\right| \le \sum_{i=1}^n |x_i|",),
    (
        r"\sum_{i=1}^n p_i \log\frac{p_i}{q_i} \ge 0",
        r"p_i > 0",
        r"q_i > 0",
        r"\sum_{i=1}^n p_i = 1",
        r"\sum_{i=1}^n q_i = 1",
    ),
    (r"-\sum_{i=1}^n p_i \log p_i \le \log n", r"p_i > 0", r"\sum_{i=1}^n p_i = 1"),
    (r"\exp\left(\frac1n \sum_{i=1}^n x_i\right) \le \frac1n \sum_{i=1}^n e^{x_i}",),
    (r"\log \sum_{i=1}^n e^{x_i} \ge x_j", r"j \in \mathbb{N}", r"j \le n"),
    (r"\sum_{k=1}^n \frac{1}{k^2} \le 2 - \frac1n",),
    (r"\frac{n}{\sum_{i=1}^n 1/x_i} \le \left(\prod_{i=1}^n x_i\right)^{1/n}", r"x_i > 0"),
    (r"-\sum_{i=1}^n p_i \log p_i \ge 0", r"0 < p_i \le 1"),
    (r"\sum_{i=1}^n w_i \log x_i \le \log \sum_{i=1}^n w_i x_i", r"w_i > 0", r"x_i > 0", r"\sum_{i=1}^n w_i = 1"),
    (r"\sqrt{\sum_{i=1}^n (a_i + b_i)^2} \le \sqrt{\sum_{i=1}^n a_i^2} + \sqrt{\sum_{i=1}^n b_i^2}",),
    (r"\frac1n \sum_{i=1}^n x_i \le \sqrt{\frac1n \sum_{i=1}^n x_i^2}",),
    (r"\sum_{i=1}^n \frac{a_i^2}{b_i} \ge \frac{(\sum_{i=1}^n a_i)^2}{\sum_{i=1}^n b_i}", r"b_i > 0"),
    (r"\frac1n \sum_{i=1}^n x_i \le M", r"x_i \le M"),
    (r"\prod_{i=1}^n (1 + x_i) \le e^{\sum_{i=1}^n x_i}", r"x_i \ge 0"),
    (r"\prod_{i=1}^n (1 + x_i) \ge 1 + \sum_{i=1}^n x_i", r"x_i \ge 0"),
    (r"\sum_{k=1}^n \frac1k \ge \log(n+1)",),
    (r"\left(\frac1n \sum_{i=1}^n x_i\right)^3 \le \frac1n \sum_{i=1}^n x_i^3", r"x_i \ge 0"),
]

FALSE = [
    (r"\left(\sum_{i=1}^n x_i\right) \left(\sum_{i=1}^n \frac{1}{x_i}\right) \ge n^2", r"x_i \ne 0"),
    (r"\sum_{i=1}^n p_i \log\frac{p_i}{q_i} \ge 0", r"p_i > 0", r"q_i > 0", r"\sum_{i=1}^n p_i = 1"),
    (r"\sum_{i=1}^n x_i^2 > 0", r"n \in \mathbb{N}_0", r"x_i > 0"),
    (r"\left(\sum_{i=1}^n w_i x_i\right)^2 \le \sum_{i=1}^n w_i x_i^2", r"\sum_{i=1}^n w_i = 1"),
]

UNDECIDED = [
    (r"\sum_{i=1}^n x_i \ge x_j", r"x_i \ge 0", r"j \in \mathbb{N}"),
]

ENDLESS = [
    (r"\left(\sum_{i=1}^n a_i b_i\right)^2 \le \sum_{i=1}^n a_i^2 b_i^2",),
    (r"\sum_{i=1}^n |x_i| \le \left|\sum_{i=1}^n x_i\right|",),
    (r"\sum_{i=1}^n x_i \sum_{j=1}^n |x_j| \ge \left(\sum_{j=1}^n x_j\right)^2 - \left|\sum_{j=1}^n x_j\right|",),
    (r"\sum_{i=1}^n \left| x_i - \sum_{j=1}^n |x_j| \right| \le 0",),
    (r"\exp\left(\frac1n \sum_{i=1}^n x_i\right) \ge \frac1n \sum_{i=1}^n e^{x_i}",),
    (r"\left(\frac1n \sum_{i=1}^n x_i\right)^3 \le \frac1n \sum_{i=1}^n x_i^3",),
    (r"\sum_{i=1}^n |x_i| \le \left|\sum_{i=1}^n x_i\right|",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_search_without_an_end_is_stopped = each_is("exhausted", ENDLESS)
