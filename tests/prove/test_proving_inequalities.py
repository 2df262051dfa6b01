from tables import each_is

TRUE = [
    (
        r"(1-p)^n\le\alpha\iff n\ge\frac{\ln\alpha}{\ln(1-p)}",
        r"0<p<1",
        r"0<\alpha<1",
    ),
    (r"a^2 + b^2 \ge 2ab",),
    (r"a^2 + b^2 > 2ab", r"a \ne b"),
    (r"\sqrt{ab} \le \frac{a+b}{2}", r"a \ge 0", r"b \ge 0"),
    (r"\frac{2}{1/a + 1/b} \le \sqrt{ab}", r"a > 0", r"b > 0"),
    (r"a^3 + b^3 + c^3 \ge 3abc", r"a, b, c > 0"),
    (r"\frac{a}{b+c} + \frac{b}{a+c} + \frac{c}{a+b} \ge \frac32", r"a, b, c > 0"),
    (r"(a^2 + b^2)(c^2 + d^2) \ge (ac + bd)^2",),
    (r"|a + b| \le |a| + |b|",),
    (r"\left| |a| - |b| \right| \le |a - b|",),
    (r"\sqrt{a + b} \le \sqrt{a} + \sqrt{b}", r"a \ge 0", r"b \ge 0"),
    (r"\sqrt{(a+c)^2 + (b+d)^2} \le \sqrt{a^2+b^2} + \sqrt{c^2+d^2}",),
    (r"p(1-p) \le \frac14",),
    (r"x^4 - x + 1 > 0",),
    (r"\log(1 + x) \ge \frac{x}{1+x}", r"x > -1"),
    (r"\log(1+x) \ge x - \frac{x^2}{2}", r"x \ge 0"),
    (r"\log x < x - 1", r"x > 0", r"x \ne 1"),
    (r"e^x \ge 1 + x + \frac{x^2}{2}", r"x \ge 0"),
    (r"1 - x \le e^{-x}",),
    (r"\cosh x \le e^{x^2/2}",),
    (r"\sin x \le x", r"x \ge 0"),
    (r"|\sin x| \le |x|",),
    (r"\cos x \ge 1 - \frac{x^2}{2}",),
    (r"x \log x \ge -\frac1e", r"x > 0"),
    (r"(1 + x)^n \ge 1 + nx", r"x \ge -1", r"n \in \mathbb{N}"),
    (r"2^n > n", r"n \in \mathbb{N}"),
    (r"ab \le \frac{a^p}{p} + \frac{b^q}{q}", r"q := \frac{p}{p-1}", r"a > 0", r"b > 0", r"p > 1"),
    (r"e^{tx + (1-t)y} \le t e^x + (1-t) e^y", r"0 \le t \le 1"),
    (r"p \log\frac{p}{q} + (1-p) \log\frac{1-p}{1-q} \ge 0", r"0 < p < 1", r"0 < q < 1"),
    (r"-p \log p - (1-p)\log(1-p) \le \log 2", r"0 < p < 1"),
    (r"\log\frac{a+b}{2} \ge \frac{\log a + \log b}{2}", r"a > 0", r"b > 0"),
    (r"e^{\pi} > \pi^e",),
    (r"x < y \implies e^x < e^y",),
    (r"\log x < \log y \iff x < y", r"x > 0", r"y > 0"),
    (r"x^2 < 4 \iff -2 < x < 2",),
    (r"|x - a| < r \iff a - r < x < a + r",),
    (r"ax < b \iff x > \frac{b}{a}", r"a < 0"),
    (r"a < b \implies \frac1a > \frac1b", r"a > 0", r"b > 0"),
    (r"e^{-n t} \le \delta \iff n \ge \frac{\log(1/\delta)}{t}", r"t > 0", r"\delta > 0"),
    (r"\sqrt{x^2+1} > |x|",),
    (r"\frac{x}{1+x} < 1", r"x > 0"),
    (r"\tanh x \le x", r"x \ge 0"),
    (r"\log(1 + e^x) \ge \max(x, 0)",),
    (r"x^2 + y^2 \ge \frac12", r"x + y = 1"),
    (r"xy \le \frac14", r"x + y = 1"),
    (r"(a+b+c)\left(\frac1a + \frac1b + \frac1c\right) \ge 9", r"a, b, c > 0"),
    (r"(a+b)(b+c)(c+a) \ge 8abc", r"a, b, c \ge 0"),
    (r"\frac{a+b+c}{3} \ge \sqrt[3]{abc}", r"a, b, c > 0"),
    (r"a^4 + b^4 \ge a^3 b + a b^3",),
    (r"(a+b)^2 \le 2(a^2+b^2)",),
    (r"(a+b)^4 \le 8(a^4+b^4)",),
    (r"2ab \le \epsilon a^2 + \frac{b^2}{\epsilon}", r"\epsilon > 0"),
    (r"(1 - x)^n \le e^{-nx}", r"0 \le x < 1", r"n \in \mathbb{N}"),
    (r"\left(1 + \frac1n\right)^n \le e", r"n \in \mathbb{N}"),
    (r"\sqrt{1+x} \le 1 + \frac{x}{2}", r"x \ge -1"),
    (r"\log x \le \sqrt{x}", r"x > 0"),
    (r"\sin x \ge \frac{2x}{\pi}", r"0 \le x \le \pi/2"),
    (r"\tan x \ge x", r"0 \le x < \pi/2"),
    (r"|\sin x + \cos x| \le \sqrt2",),
    (r"x^a \le 1 + a(x-1)", r"x > 0", r"0 < a < 1"),
    (r"\frac{x-1}{x+2} > 0 \iff x > 1", r"x > -2"),
    (r"x^2 > 1 \iff |x| > 1",),
    (r"x^2 - x - 2 \le 0 \iff -1 \le x \le 2",),
    (r"\frac{1}{1+e^{-z}} > \frac12 \iff z > 0",),
    (r"z \frac{\sigma}{\sqrt{n}} \le E \iff n \ge \left(\frac{z\sigma}{E}\right)^2", r"z, \sigma, n, E > 0"),
    (r"-z \le \frac{x - \mu}{s} \le z \iff x - zs \le \mu \le x + zs", r"s > 0"),
    (r"x^4 y^2 + x^2 y^4 + 1 \ge 3 x^2 y^2",),
]

FALSE = [
    (r"a^2 + b^2 > 2ab",),
    (r"a^3 + b^3 + c^3 \ge 3abc",),
    (r"x^4 - 2x + 1 \ge 0",),
    (r"ax < b \iff x < \frac{b}{a}", r"a < 0"),
    (r"\log x \le x - 2", r"x > 0"),
    (r"\log x < x - 1", r"x > 0"),
    (r"e^x \ge 1 + x + \frac{x^2}{2}",),
    (r"x^4 y^2 + x^2 y^4 + 1 \ge 4 x^2 y^2",),
    (r"(a+b)(b+c)(c+a) \ge 9abc", r"a, b, c \ge 0"),
    (r"\sin x \ge \frac{2x}{\pi}", r"0 \le x \le \pi"),
    (r"(1 + x)^n \ge 1 + nx", r"n \in \mathbb{N}"),
    (r"x < y \implies x^2 < y^2",),
    (r"e^{\pi} < \pi^e",),
]

ENDLESS = [
    (r"2^n > n^2", r"n \in \mathbb{N}"),
]


NEEDS_A_CONDITION = [
    (r"\log x \le x - 1",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_search_without_an_end_is_stopped = each_is("exhausted", ENDLESS)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
