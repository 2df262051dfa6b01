from tables import each_is

TRUE = [
    (r"\sqrt{0^0 b} = \sqrt{b}", r"b \ge 0"),
    ("x^0 > 0",),
    (r"\sqrt{ab} = \sqrt{a}\sqrt{b}", r"a \ge 0", r"b \ge 0"),
    (r"(\sqrt{ab})^2 = ab", r"ab \ge 0"),
    (r"\sqrt{x^2 + 2x + 1} = |x+1|",),
    (r"\sqrt{x^2} = -x", r"x < 0"),
    (r"\sqrt{3 + 2\sqrt{2}} = 1 + \sqrt{2}",),
    (r"\frac{1}{\sqrt{3} - \sqrt{2}} = \sqrt{3} + \sqrt{2}",),
    (r"\sqrt{8} + \sqrt{18} = 5\sqrt{2}",),
    (r"\sqrt[3]{27 x^3} = 3x", r"x \ge 0"),
    (r"(x^a)^b = x^{ab}", r"x > 0"),
    (r"x^m x^n = x^{m+n}", r"m \in \mathbb{N}", r"n \in \mathbb{N}"),
    (r"(xy)^n = x^n y^n", r"n \in \mathbb{N}"),
    (r"(x^m)^n = x^{mn}", r"m \in \mathbb{N}", r"n \in \mathbb{N}"),
    (r"x^a x^b = x^{a+b}", r"x \ge 0", r"a > 0", r"b > 0"),
    (
        r"p^k (1-p)^{n-k} (1-p)^k = p^k (1-p)^n",
        r"0 \le p \le 1",
        r"n \in \mathbb{N}",
        r"k \in \mathbb{N}_0",
        r"k \le n",
    ),
    (r"(-1)^{2n} = 1", r"n \in \mathbb{Z}"),
    (r"(-1)^{n(n+1)} = 1", r"n \in \mathbb{Z}"),
    (r"(-x)^n = (-1)^n x^n", r"n \in \mathbb{N}"),
    (r"4^n - 2^{2n} + 6^n = 2^n 3^n",),
    (r"x^{\frac{a}{a+b}} x^{\frac{b}{a+b}} = x", r"x > 0", r"a > 0", r"b > 0"),
    (r"\log(x^2) = 2 \log |x|", r"x \ne 0"),
    (r"\log_2 8 = 3",),
    (r"\log_a b \cdot \log_b a = 1", r"a > 1", r"b > 1"),
    (r"\log(1 + e^{x}) = x + \log(1 + e^{-x})",),
    (r"\log(e^{x} - 1) = \log(e^{x/2} - 1) + \log(e^{x/2} + 1)", r"x > 0"),
    (r"\log(\sqrt{x^2+1} + x) = -\log(\sqrt{x^2+1} - x)",),
    (r"\operatorname{artanh}(\tanh x) = x",),
    (r"\operatorname{arsinh}(\sinh x) = x",),
    (r"\sinh(x+y) = \sinh x \cosh y + \cosh x \sinh y",),
    (r"|ab| = |a| |b|",),
    (r"|x|^2 = x^2",),
    (r"\sqrt{x^2 y} = |x| \sqrt{y}", r"y \ge 0"),
    (r"\left(\frac{\tau}{2\pi}\right)^{n/2} = \sqrt{\frac{\tau^n}{(2\pi)^n}}", r"\tau > 0"),
    (r"\frac{1}{1 + \frac{1-p}{p} e^{-z}} = \frac{p e^z}{p e^z + 1 - p}", r"0 < p < 1"),
    (r"\log\frac{s}{1-s} = z", r"s := \frac{1}{1+e^{-z}}"),
    (r"\operatorname{arcosh}(\cosh x) = |x|",),
    (r"\tanh(a+b) = \frac{\tanh a + \tanh b}{1 + \tanh a \tanh b}",),
    (r"\sqrt{\frac{1+b}{1-b}} = \frac{1+b}{\sqrt{1-b^2}}", r"0 \le b < 1"),
    (r"\frac{-b + \sqrt{b^2-4ac}}{2a} = \frac{2c}{-b - \sqrt{b^2-4ac}}", r"a > 0", r"b > 0", r"b^2 \ge 4ac"),
    (r"\sqrt[3]{2 + \sqrt5} = \frac{1 + \sqrt5}{2}",),
    (r"\sqrt[3]{-8} = -2",),
    (r"\sqrt[3]{x^3} = x",),
    (r"\sqrt{x + 2\sqrt{x-1}} = 1 + \sqrt{x-1}", r"x \ge 1"),
    (r"\sqrt{x^2 - 2x + 1} + \sqrt{x^2 + 2x + 1} = 2", r"-1 \le x \le 1"),
    (r"\sqrt[3]{-8} = -2",),
]

FALSE = [
    (r"\sqrt{0^0 b} = b", r"b \ge 0"),
    (r"(x - x)^0 y \le 0",),
    (r"\sqrt{a+b} = \sqrt{a} + \sqrt{b}", r"a > 0", r"b > 0"),
    (r"\sqrt{x^2 + 2x + 1} = x+1",),
    (r"\sqrt{3 - 2\sqrt{2}} = 1 - \sqrt{2}",),
    (r"x^a x^b = x^{ab}", r"x > 0"),
    (r"(-1)^{n} = 1", r"n \in \mathbb{Z}"),
    (r"\log(a + b) = \log a + \log b", r"a > 0", r"b > 0"),
    (r"\sqrt{x^2 y} = x \sqrt{y}", r"y > 0", r"x < 0"),
    (r"\log(1 + e^{x}) = x + \log(1 - e^{-x})", r"x > 0"),
    (r"x^{\frac{a}{a+b}} x^{\frac{a}{a+b}} = x", r"x > 0", r"a > 0", r"b > 0"),
    (r"(-x)^n = -x^n", r"n \in \mathbb{N}"),
    (r"0^n = 0", r"n \in \mathbb{N}_0"),
    (r"\sqrt[4]{-16} = -2",),
    (r"\sqrt[3]{2 - \sqrt5} = \frac{\sqrt5 - 1}{2}",),
]


NEEDS_A_CONDITION = [
    (r"\sqrt{ab} = \sqrt{a}\sqrt{b}",),
    (r"(x^a)^b = x^{ab}",),
    (r"\log(x^2) = 2 \log x",),
    (r"x^{\frac{a}{a+b}} x^{\frac{b}{a+b}} = x", r"a > 0", r"b > 0"),
    (r"x^{n-2} x^2 = x^n", r"n \in \mathbb{N}"),
    (r"\log(\sqrt{x^2-1} + x) = -\log(x - \sqrt{x^2-1})",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
