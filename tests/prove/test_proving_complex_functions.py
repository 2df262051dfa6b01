from tables import each_is

TRUE = [
    (r"\arg(-2) = \pi",),
    (r"\arg(x + i) = \frac{\pi}{2} - \arctan x",),
    (r"\log(1 - i) = \frac{1}{2} \log 2 - \frac{\pi}{4} i",),
    (r"\arg(x - i) = -\frac{\pi}{2} + \arctan x",),
    (r"\sqrt{2i} = 1 + i",),
    (r"2^{i x} = \cos(x \log 2) + i \sin(x \log 2)",),
    (r"f(i (x + 1)) = f(i x + i)",),
    (r"\frac{d}{dx} \overline{e^{i x}} = -i e^{-i x}",),
    (r"\begin{cases} \mathrm{i} & x > 0 \\ -\mathrm{i} & x \le 0 \end{cases}^2 = -1",),
]

FALSE = [
    (r"\arg(x + i y) = \arctan \frac{y}{x}", "x < 0", "y > 0"),
    (r"\arg(x) = \pi", r"x \ne 0"),
    (r"\arg(-1 + i y) = \pi", "y > 0"),
    (r"\log(-1 - i) = \frac{1}{2} \log 2 + \frac{5\pi}{4} i",),
    (r"\operatorname{Im} f(i x) = 0",),
    (r"f(i x) = f(-i x)",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_claim_is_not_proved = each_is("false", FALSE)
