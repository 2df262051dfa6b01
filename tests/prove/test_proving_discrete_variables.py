from tables import each_is

BINARY = r"D \in \{0, 1\}", r"D, Y \text{ random}"
WHOLE = r"X \in \mathbb{Z}", r"X \text{ random}"

TRUE = [
    ("P(Y = 1) = P(Y = 1, D = 1) + P(Y = 1, D = 0)", *BINARY),
    (r"E[D Y] = E[Y \mid D = 1] P(D = 1)", *BINARY, "P(D = 1) > 0"),
    (r"E[g(D) \mid D = 1] = g(1)", *BINARY, "P(D = 1) > 0"),
    (r"P(X \ge 3) = 1 - P(X \le 2)", *WHOLE),
    (r"P(X > n - 2) = P(X \ge n) + P(X = n - 1)", *WHOLE, r"n \in \mathbb{Z}"),
]
FALSE = [
    ("P(Y = 1) = P(Y = 1, D = 1) + P(Y = 1, D = 0)", r"D \in \{0, 1, 2\}", r"D, Y \text{ random}"),
    (r"E[D Y] = E[Y \mid D = 0] P(D = 0)", *BINARY, "P(D = 0) > 0"),
    (r"P(X \ge 3) = 1 - P(X \le 3)", *WHOLE),
    (r"P(X \ge 3) = 1 - P(X \le 2)", r"X \text{ random}"),
    (r"P(X > a) = P(X \ge a + 1)", *WHOLE),
]
NEEDS_A_CONDITION = [(r"E[Y] = E[Y \mid D = 1] P(D = 1) + E[Y \mid D = 0] P(D = 0)", *BINARY)]

test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
