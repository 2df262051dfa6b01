from tables import each_is

TRUE = [
    (r"x^2 - 2x - 1 = 0 \iff x = 1 \pm \sqrt2",),
    (r"2x + 3 = 7 \iff x = 2",),
    (r"ax = ay \iff x = y", r"a > 0"),
    (r"x^2 - 5x + 6 = 0 \iff x = 2 \lor x = 3",),
    (r"x^2 = 4 \iff x = 2", r"x > 0"),
    (r"x^3 = y^3 \iff x = y",),
    (r"x^3 = 8 \iff x = 2",),
    (r"x + y = 3 \land x - y = 1 \iff x = 2 \land y = 1",),
    (r"e^{2x} - 3e^x + 2 = 0 \iff x = 0 \lor x = \log 2",),
    (r"2^x = 8 \iff x = 3",),
    (r"\log x + \log(x - 3) = \log 4 \iff x = 4", r"x > 3"),
    (r"\sqrt{x + 2} = x \iff x = 2", r"x \ge -2"),
    (r"|x - 1| = 2 \iff x = 3 \lor x = -1",),
    (
        r"ax^2 + bx + c = 0 \iff x = \frac{-b + \sqrt{b^2 - 4ac}}{2a} \lor x = \frac{-b - \sqrt{b^2 - 4ac}}{2a}",
        r"a \ne 0",
        r"b^2 - 4ac \ge 0",
    ),
    (r"u = 1 - e^{-\lambda x} \iff x = -\frac{\log(1-u)}{\lambda}", r"\lambda > 0", r"0 < u < 1"),
    (r"\frac{n}{\lambda} - \sum_{i=1}^n x_i = 0 \iff \lambda = \frac{n}{\sum_{i=1}^n x_i}", r"\lambda > 0", r"x_i > 0"),
    (
        r"-\frac{n}{\sigma} + \frac{1}{\sigma^3}\sum_{i=1}^n (x_i - \mu)^2 = 0 \iff \sigma = \sqrt{\frac1n "
        r"\sum_{i=1}^n (x_i - \mu)^2}",
        r"\sigma > 0",
    ),
    (r"\frac{n}{a} + \sum_{i=1}^n \log x_i = 0 \iff a = -\frac{n}{\sum_{i=1}^n \log x_i}", r"a > 0", r"0 < x_i < 1"),
    (r"y = \tanh x \iff x = \frac12 \log\frac{1+y}{1-y}", r"|y| < 1"),
    (r"y = x^a \iff x = y^{1/a}", r"x > 0", r"y > 0", r"a > 0"),
    (r"x + \frac1x = 3 \implies x^2 + \frac{1}{x^2} = 7", r"x \ne 0"),
    (r"a + b + c = 0 \implies a^3 + b^3 + c^3 = 3abc",),
    (r"x^2 + y^2 = 1 \implies x^4 - y^4 = x^2 - y^2",),
    (r"x^2 + y^2 = 0 \implies x = 0",),
    (r"\sum_{i=1}^n (x_i - c)^2 = 0 \implies x_1 = c",),
    (r"\arctan x = \arctan y \implies x = y",),
    (r"\frac{a}{a+b} = m \land a + b = s \implies a = ms", r"a > 0", r"b > 0"),
    (r"2 e^{-2n t^2} = \delta \iff t = \sqrt{\frac{\log(2/\delta)}{2n}}", r"t > 0", r"n > 0", r"0 < \delta < 1"),
    (r"(1-p)^n = \frac12 \iff n = -\frac{\log 2}{\log(1-p)}", r"0 < p < 1"),
    (r"u = 1 - e^{-(x/\lambda)^k} \iff x = \lambda (-\log(1-u))^{1/k}", r"x, \lambda, k > 0", r"0 < u < 1"),
    (r"u = \frac12 + \frac{\arctan x}{\pi} \iff x = \tan(\pi(u - 1/2))", r"0 < u < 1"),
    (r"y = \sinh x \iff x = \log(y + \sqrt{y^2+1})",),
    (r"x^2 = y \iff x = \sqrt{y}", r"x \ge 0", r"y \ge 0"),
    (r"\frac{a}{b} = m \land \frac{a}{b^2} = v \iff a = \frac{m^2}{v} \land b = \frac{m}{v}", r"a, b, m, v > 0"),
    (r"-\log p - 1 + \lambda = 0 \iff p = e^{\lambda - 1}", r"p > 0"),
    (r"xy = 0 \iff x = 0 \lor y = 0",),
]

FALSE = [
    (r"x^2 - 2x - 1 = 0 \implies x = 1 \pm \sqrt3",),
    (r"2x + 3 = 7 \implies x = 3",),
    (r"x^2 - 5x + 6 = 0 \implies x = 2",),
    (r"x = 2 \iff x^2 = 4",),
    (r"\sin x = \sin y \implies x = y",),
    (r"x^2 = y^2 \implies x = y",),
    (r"\sqrt{x + 2} = x \iff x = 2 \lor x = -1", r"x \ge -2"),
    (r"x + y = 3 \iff x = 2 \land y = 1",),
    (r"x^2 + y^2 = 1 \implies x^4 + y^4 = 1",),
    (r"2^x = 8 \iff x = 4",),
    (r"x^2 - y^2 = 0 \implies x = 0",),
]


NEEDS_A_CONDITION = [
    (r"ax = ay \implies x = y",),
    (r"x^2 = 3x \implies x = 3",),
    (r"\log x = 2 \iff x = e^2",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
