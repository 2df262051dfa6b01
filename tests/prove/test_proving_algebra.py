from tables import each_is

TRUE = [
    (r"(a+b)^3 = a^3 + 3a^2 b + 3ab^2 + b^3",),
    (r"\frac{x^2-1}{x-1} = x+1", r"x > 1"),
    (r"\frac{1}{x(x+1)} = \frac{1}{x} - \frac{1}{x+1}", r"x > 0"),
    (r"\frac{1}{x^2 + x + 1} \cdot (x^3 - 1) = x - 1",),
    (r"f\left(\frac{x^2-1}{x-1}\right) = f(x+1)", r"x > 1"),
    (r"x^2 = x", r"x \in \{0, 1\}"),
    (r"0.1 + 0.2 = 0.3",),
]

FALSE = [
    (r"(a+b)^2 = a^2 + b^2",),
    (r"\frac{1}{x - x} = \frac{1}{x - x}",),
    (r"f(x+y) = f(x) + f(y)",),
    (r"x^2 = x", r"0 \le x \le 1"),
]


NEEDS_A_CONDITION = [
    (r"\frac{x^2-1}{x-1} = x+1",),
    (r"\frac{x}{x} = 1",),
    (r"0 \cdot \frac{1}{x} = 0",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
