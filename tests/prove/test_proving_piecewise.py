from tables import each_is

TRUE = [
    (r"1 - \cos(n \pi) = \begin{cases} 2 & n \text{ odd} \\ 0 & n \text{ even} \end{cases}", r"n \in \mathbb{Z}"),
    (r"\max(a, b) + \min(a, b) = a + b",),
    (r"\max(x, 0) - \max(-x, 0) = x",),
    (r"\max(a, b, c) \ge b",),
    (r"\max(a, \max(b, c)) = \max(\max(a, b), c)",),
    (r"\lfloor x + n \rfloor = \lfloor x \rfloor + n", r"n \in \mathbb{Z}"),
    (r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n", r"n \in \mathbb{Z}"),
    (r"x \operatorname{sgn}(x) = |x|",),
    (r"\delta_{ij} x_i = \delta_{ij} x_j", r"i \in \mathbb{N}", r"j \in \mathbb{N}"),
    (r"|x| = \begin{cases} x & x \ge 0 \\ -x & x < 0 \end{cases}",),
    (r"p^x (1-p)^{1-x} = px + (1-p)(1-x)", r"x \in \{0, 1\}", r"0 < p < 1"),
    (r"(n^2 + n) \bmod 2 = 0", r"n \in \mathbb{N}"),
]

FALSE = [
    (r"1 + \cos(n \pi) = \begin{cases} 2 & n \text{ odd} \\ 0 & n \text{ even} \end{cases}", r"n \in \mathbb{Z}"),
    (r"2 \sin^2(x \pi / 2) = \begin{cases} 0 & x/2 \in \mathbb{Z} \\ 2 & \text{otherwise} \end{cases}",),
    (r"\max(a, b) = a",),
    (r"\lfloor x + y \rfloor = \lfloor x \rfloor + y",),
    (r"|x| = \begin{cases} x & x \ge 1 \\ -x & x < 1 \end{cases}",),
    (r"\lfloor x + n \rfloor = \lfloor x \rfloor + n",),
    (r"\delta_{ij} x_i = x_j", r"i \in \mathbb{N}", r"j \in \mathbb{N}"),
    (r"p^x (1-p)^{1-x} = px + (1-p)(1-x)", r"0 \le x \le 1", r"0 < p < 1"),
    (r"x \operatorname{sgn}(x) = x",),
]


RANDOM_PARITY = [
    (
        r"\begin{cases} E[(-1)^N] & N/2 \in \mathbb{Z} \\ 1 & \text{otherwise} \end{cases} = 1",
        r"N \in \mathbb{Z}",
        r"N \text{ random}",
    ),
]
#: False, since the left side is never 1. No sample meets the last fact.
PARITY_IN_A_FACT = [
    (
        r"\begin{cases} 0 & N/2 \in \mathbb{Z} \\ 2 & \text{otherwise} \end{cases} = 1",
        r"N \in \mathbb{Z}",
        r"N \text{ random}",
        r"E[\cos(N \pi)] = 0",
    ),
]
ODD_OR_EVEN = r"\begin{cases} a & x \text{ odd} \\ b & x \text{ even} \end{cases}"

test_the_parity_of_a_random_number_is_not_used_inside_its_mean = each_is("false", RANDOM_PARITY)
test_nor_inside_the_mean_in_a_fact = each_is("open", PARITY_IN_A_FACT)
test_only_a_whole_number_is_odd_or_even = each_is("conditional", [(f"0 \\cdot {ODD_OR_EVEN} = 0",)])
test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
