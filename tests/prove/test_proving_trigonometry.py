from tables import each_is

TRUE = [
    (r"\sin(x+y) = \sin x \cos y + \cos x \sin y",),
    (r"\cos 3x = 4\cos^3 x - 3\cos x",),
    (r"\sin x + \sin y = 2 \sin\frac{x+y}{2} \cos\frac{x-y}{2}",),
    (r"1 + \tan^2 x = \sec^2 x", r"-\pi/2 < x < \pi/2"),
    (r"\tan\frac{x}{2} = \frac{\sin x}{1 + \cos x}", r"0 < x < \pi"),
    (r"\tan 2x = \frac{2\tan x}{1 - \tan^2 x}", r"0 < x < \pi/4"),
    (r"\sin(x + \pi/3) = \frac{\sin x + \sqrt{3}\cos x}{2}",),
    (r"\cos(n\pi) = (-1)^n", r"n \in \mathbb{Z}"),
    (r"\sqrt{1 - \sin^2 x} = |\cos x|",),
    (r"\sqrt{\frac{1 - \cos x}{2}} = \sin\frac{x}{2}", r"0 \le x \le \pi"),
    (r"\cos(\arcsin x) = \sqrt{1 - x^2}", r"-1 \le x \le 1"),
    (r"\arcsin x + \arccos x = \pi/2", r"|x| \le 1"),
    (r"\arctan\frac12 + \arctan\frac13 = \frac{\pi}{4}",),
    (r"\arctan(\tan x) = x", r"-\pi/2 < x < \pi/2"),
    (r"\arccos(\cos x) = x", r"0 \le x \le \pi"),
    (r"\arctan a - \arctan b = \arctan\frac{a-b}{1+ab}", r"a > 0", r"b > 0"),
    (r"4\arctan\frac15 - \arctan\frac{1}{239} = \frac{\pi}{4}",),
    (r"a \cos x + b \sin x = \sqrt{a^2+b^2} \cos(x - \arctan(b/a))", r"a > 0"),
    (r"\arcsin x = \arctan\frac{x}{\sqrt{1-x^2}}", r"|x| < 1"),
    (r"\sin(\pi/8) = \frac{\sqrt{2 - \sqrt2}}{2}",),
]

FALSE = [
    (r"\sin(x+y) = \sin x \cos y - \cos x \sin y",),
    (r"\sin(\pi x) = 0",),
    (r"\arctan 2 + \arctan 3 = -\frac{\pi}{4}",),
    (r"\arcsin(\sin x) = x", r"0 \le x \le \pi"),
    (r"\cos 3x = 4\cos^3 x + 3\cos x",),
    (r"\sqrt{1 - \sin^2 x} = \cos x",),
    (r"\arctan(\tan x) = x", r"\pi/2 < x < \pi"),
    (r"\sin(\pi/8) = \frac{\sqrt{2 + \sqrt2}}{2}",),
]


NEEDS_A_CONDITION = [
    (r"1 + \tan^2 x = \sec^2 x",),
    (r"\cos(\arcsin x) = \sqrt{1 - x^2}",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
