from tables import each_is

TRUE = [
    (r"e^{i\pi} + 1 = 0",),
    (r"\cos x = \frac{e^{ix} + e^{-ix}}{2}",),
    (r"|e^{i\theta}| = 1",),
    (r"|1 - e^{i\theta}|^2 = 4 \sin^2(\theta/2)",),
    (r"z \overline{z} = |z|^2", r"z \in \mathbb{C}"),
    (r"(\cos x + i \sin x)^n = e^{inx}", r"n \in \mathbb{N}"),
]

FALSE = [
    (r"\sin x = \frac{e^{ix} - e^{-ix}}{2}",),
    (r"z^2 = |z|^2", r"z \in \mathbb{C}"),
    (r"z^2 \ge 0", r"z \in \mathbb{C}"),
    (r"(\cos x + i \sin x)^n = e^{-inx}", r"n \in \mathbb{N}"),
    (r"(e^{ix})^{a} = e^{iax}",),
    (r"\sqrt{z^2} = z", r"z \in \mathbb{C}"),
    (r"\log(e^{z}) = z", r"z \in \mathbb{C}"),
]


NEEDS_A_CONDITION = [
    (r"\frac{z}{z} = 1", r"z \in \mathbb{C}"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
