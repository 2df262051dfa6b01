from tables import each_is

WHOLE = (r"a \in \mathbb{Z}", r"b \in \mathbb{Z}")

TRUE = [
    (r"\gcd(a, b) = \gcd(a + 3b, -b)", *WHOLE),
    (r"\gcd(a, a b + 1) = 1", *WHOLE),
    (r"\gcd(6a, 4b) = 2 \gcd(3a, 2b)", *WHOLE),
    (r"\gcd(a, \gcd(b, 6)) = \gcd(6, a, b)", *WHOLE),
    (r"\gcd(a, 0) = |a|", *WHOLE),
    (r"(-1)^{2 |a - 2|} = 1", *WHOLE),
    (r"\operatorname{lcm}(4, 6, 10) = 60",),
    (r"(a^3 - a) \bmod 6 = 0", *WHOLE),
    (r"(a b (a^2 - b^2)) \bmod 3 = 0", *WHOLE),
    (r"10^n \bmod 11 = (-1)^n \bmod 11", r"n \in \mathbb{N}"),
]

FALSE = [
    (r"\gcd(a, b) = \gcd(2a, b)", *WHOLE),
    (r"\gcd(2a, 2b + 1) = 2 \gcd(a, b)", *WHOLE),
    (r"\gcd(a^2, b) = |a| \gcd(a, b)", *WHOLE),
    (r"\gcd(a, a + b) = |a|", *WHOLE),
    (r"\gcd(a (a + 1)/2, 2) = 2", *WHOLE),
    (r"(a^2 - a) \bmod 4 = 0", *WHOLE),
    (r"(a^2 - a) \bmod 2 = 2", *WHOLE),
    (r"(a^2 - a) \bmod 2 > 0", *WHOLE),
    (r"a \bmod 2 = a \bmod 4", *WHOLE),
    (r"(x^2 - x) \bmod 2 = 0",),
    (r"\frac{2a}{3} \bmod 2 = 0", *WHOLE),
    (r"\frac{2}{a} \bmod 2 = 0", *WHOLE, "a > 0"),
    (r"2a \bmod \frac{5}{2} = 0", *WHOLE),
    (r"4^a \bmod 3 = 1", *WHOLE),
    (r"(2 |a / 2|) \bmod 2 = 0", *WHOLE),
    (r"4^x \bmod 3 = 1", "x > 0"),
    (r"(4^n \cdot \frac{1}{2}) \bmod 3 = \frac{1}{2} \bmod 3", r"n \in \mathbb{N}"),
]

NEEDS_A_CONDITION = [
    (r"\gcd(x, x) = |x|",),
    (r"x^{|y|} x = x^{|y| + 1}", r"x \ne 0"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_claim_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
