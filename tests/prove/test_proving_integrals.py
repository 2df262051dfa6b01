from tables import each_is, each_names_its_conditions

TRUE = [
    (r"\int_0^1 x^2 (1-x)^3 dx = \frac{1}{60}",),
    (r"\int_0^1 \ln x \, dx = -1",),
    (r"\int_0^1 x \ln(1+x) dx = \frac14",),
    (r"\int_0^L \sin^2(n\pi x/L) dx = L/2", r"L>0", r"n \in \mathbb{N}"),
    (r"\int_0^{2\pi} \cos(mx)\cos(nx) dx = 0", r"m \in \mathbb{N}", r"n \in \mathbb{N}", r"m \ne n"),
    (r"\int_0^\infty e^{-st} \sin(\omega t) dt = \frac{\omega}{s^2+\omega^2}", r"s>0"),
    (r"\int_{-r}^r \sqrt{r^2-x^2} dx = \frac{\pi r^2}{2}", r"r>0"),
    (r"\int_0^1 \frac{dx}{\sqrt{1-x^2}} = \frac{\pi}{2}",),
    (r"\int_1^\infty \left(\frac1x - \frac1{x+1}\right) dx = \ln 2",),
    (r"\int_0^1 \arctan x \, dx = \frac{\pi}{4} - \frac{\ln 2}{2}",),
    (r"\int_{-\infty}^\infty \frac{e^{-x}}{(1+e^{-x})^2} dx = 1",),
    (r"\int_0^1 \int_0^x xy \, dy \, dx = 1/8",),
    (r"\int_0^x t^2 dt = x^3/3",),
    (r"\int_a^b x \, dx = (b^2-a^2)/2",),
    (r"\int_{-\infty}^x \frac{1}{\sqrt{2\pi}} e^{-t^2/2} dt = \frac12 (1+\operatorname{erf}(x/\sqrt2))",),
    (r"\int_{-\infty}^\infty |x| e^{-x^2/2} dx = 2",),
    (r"\int_0^{\pi/4} \tan x \, dx = \frac12 \ln 2",),
    (r"\int_0^{\pi/4} \sec x \, dx = \ln(1+\sqrt2)",),
    (r"\int_0^4 e^{\sqrt x} dx = 2e^2+2",),
    (r"\int_1^e \frac{(\ln x)^2}{x} dx = 1/3",),
    (r"\int_2^\infty \frac{dx}{x \ln^2 x} = \frac{1}{\ln 2}",),
    (r"\int_0^1 \sqrt{1+x^2} dx = \frac{\sqrt2 + \ln(1+\sqrt2)}{2}",),
    (r"\int_0^1 \frac{dx}{1+x^3} = \frac{\ln 2}{3} + \frac{\pi}{3\sqrt3}",),
    (r"\int_{-\infty}^\infty \frac{dx}{(x^2+a^2)(x^2+b^2)} = \frac{\pi}{ab(a+b)}", r"a>0", r"b>0"),
    (r"\int_a^b \frac{dx}{\sqrt{(x-a)(b-x)}} = \pi", r"a<b"),
    (r"\int_0^1 \int_0^1 |x-y| dx \, dy = 1/3",),
    (
        r"\int_0^\infty \int_0^y \lambda \mu e^{-\lambda x} e^{-\mu y} dx \, dy = \frac{\lambda}{\lambda+\mu}",
        r"\lambda>0",
        r"\mu>0",
    ),
    (r"\int_0^{2\pi}\int_0^\pi\int_0^R r^2 \sin\theta \, dr \, d\theta \, d\phi = \frac43 \pi R^3",),
    (
        r"\int_{-\infty}^\infty \max(x-k,0) e^{-x^2/2} dx"
        r" = e^{-k^2/2} - k\sqrt{\pi/2}(1-\operatorname{erf}(k/\sqrt2))",
    ),
    (r"\int_0^3 \lfloor x \rfloor dx = 3",),
    (r"\int_0^{2\pi} |\sin x| dx = 4",),
    (r"\int_{-1}^1 \frac{x^3}{1+e^{x^2}} dx = 0",),
    (
        r"\int_0^x \frac{k}{\lambda}(t/\lambda)^{k-1} e^{-(t/\lambda)^k} dt = 1-e^{-(x/\lambda)^k}",
        r"k>0",
        r"\lambda>0",
        r"x \ge 0",
    ),
    (r"\int_{-\infty}^\infty \mathbb{1}(0 \le x \le \theta) \frac{x}{\theta} dx = \theta/2", r"\theta>0"),
    (r"\int_{-1}^1 x^2 (1-|x|) dx = 1/6",),
    (r"\int_{-\pi}^\pi x \sin(nx) dx = \frac{2\pi(-1)^{n+1}}{n}", r"n \in \mathbb{N}"),
    (r"\int_{-\pi}^\pi |x| \cos(nx) dx = \frac{2((-1)^n-1)}{n^2}", r"n \in \mathbb{N}"),
    (r"\int_{-\infty}^\infty e^{-a|t|} e^{-\mathrm{i}\omega t} dt = \frac{2a}{a^2+\omega^2}", r"a>0"),
    (r"\int_0^\pi e^{a\cos\theta}\sin\theta \, d\theta = \frac{2\sinh a}{a}", r"a>0"),
    (
        r"\int_{V_1}^{V_2} V^{-\gamma} dV = \frac{V_2^{1-\gamma}-V_1^{1-\gamma}}{1-\gamma}",
        r"V_1>0",
        r"V_2>0",
        r"\gamma>1",
    ),
    (r"\int_0^\infty x^2 \ln(1-e^{-x}) dx = -\pi^4/45",),
    (r"\int_0^1 x^3 \sqrt{1-x^2} dx = 2/15",),
    (r"\int_1^\infty \frac{dx}{x\sqrt{x^2-1}} = \pi/2",),
    (r"\int_0^1 \arcsin x \, dx = \pi/2-1",),
    (r"\int_0^{\pi/2} \frac{dx}{1+\tan x} = \pi/4",),
    (r"\int_0^{\pi} \sqrt{1+\cos x} dx = 2\sqrt2",),
    (r"\int_1^e \sin(\ln x) dx = \frac{e(\sin 1-\cos 1)+1}{2}",),
    (r"\int_0^1 \sum_{k=1}^n x^k dx = \sum_{k=1}^n \frac{1}{k+1}",),
    (r"\int_0^1 \ln x \, dx = \left[x\ln x - x\right]_0^1",),
    (r"\int_0^\infty x^a e^{-x} dx = \left[-x^a e^{-x}\right]_0^\infty + a\int_0^\infty x^{a-1}e^{-x} dx", r"a>0"),
    (r"\int_0^x |t| dt = \frac{x|x|}{2}",),
    (r"\frac{1}{T}\int_0^T \cos^2(2\pi t/T + \phi) dt = \frac12", r"T>0"),
    (r"\int_0^{4\pi} \frac{dx}{5+3\sin x} = \pi",),
]

FALSE = [
    (r"\int_{-1}^1 \frac{dx}{x^2} = -2",),
    (r"\int_{-1}^1 \frac{dx}{x} = 0",),
    (r"\int_{-\infty}^\infty x \, dx = 0",),
    (r"\int_{-\infty}^\infty \frac{x}{1+x^2} dx = 0",),
    (r"\int_{-\infty}^\infty \sin x \, dx = 0",),
    (r"\int_0^\infty \cos x \, dx = 0",),
    (r"\int_0^\pi \sec^2 x \, dx = 0",),
    (r"\int_0^\pi \tan x \, dx = 0",),
    (r"\int_0^{2\pi} \frac{dx}{2+\cos x} = 0",),
    (r"\int_0^2 \frac{dx}{(x-1)^2} = -2",),
    (r"\int_{-1}^1 \frac{d}{dx} \operatorname{sgn}(x) dx = 2",),
    (r"\int_0^1 x \ln(1+x) dx = \frac12",),
    (r"\int_{-\pi/2}^0 |\cos x| dx = -1",),
    (r"\int_0^3 \lfloor x \rfloor dx = \frac92",),
    (r"\int_0^1 y \, dx = y", r"y = 2x"),
]

UNDECIDED = [
    (r"\int_0^{100} \frac{dx}{\cos^2 x} = \tan 100",),
    (
        r"\int_1^\infty \left(\frac1x - \frac1{x+1}\right) dx"
        r" = \int_1^\infty \frac{dx}{x} - \int_1^\infty \frac{dx}{x+1}",
    ),
    (r"\int_0^1 \frac{dx}{x} - \int_0^1 \frac{dx}{x} = 0",),
    (
        r"\int_0^1\int_0^1 \frac{x^2-y^2}{(x^2+y^2)^2} dy \, dx"
        r" = \int_0^1\int_0^1 \frac{x^2-y^2}{(x^2+y^2)^2} dx \, dy",
    ),
    (r"\int_0^\infty e^{x^2} dx = \int_0^\infty e^{t^2} dt + 0",),
    (r"\int_{-1}^1 \sqrt{x^2} dx = 0",),
    (r"\int_{-1}^1 \frac{d}{dx}\arctan(1/x) dx = \pi/2",),
    (r"\int_0^{2\pi} \sqrt{1-\cos^2 x} dx = 0",),
]


NEEDS_A_CONDITION = [
    (["a > -1"], r"\int_0^1 x^a dx = \frac{1}{a+1}"),
    (["p > 1"], r"\int_1^\infty x^{-p} dx = \frac{1}{p-1}"),
    (["b > 0"], r"\int_1^b \frac{dx}{x} = \ln b"),
    (["x > 0"], r"\int_0^x \frac{dt}{\sqrt{x^2-t^2}} = \pi/2", r"x \ge 0"),
    (["a ≠ 0"], r"\int_0^1 e^{ax} dx = \frac{e^a-1}{a}"),
    (["n ≠ m"], r"\int_0^{2\pi} \cos(mx)\cos(nx) dx = 0", r"m \in \mathbb{N}", r"n \in \mathbb{N}"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
