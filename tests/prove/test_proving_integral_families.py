from tables import each_is, each_names_its_conditions

TRUE = [
    (r"\int_0^\infty x^n e^{-x} dx = n!", r"n \in \mathbb{N}_0"),
    (r"\int_0^\infty x^{a-1} e^{-bx} \ln x \, dx = \frac{\Gamma(a)}{b^a} (\psi(a) - \ln b)", r"a>0", r"b>0"),
    (
        r"\int_{-\infty}^\infty e^{tx} \frac{1}{\sqrt{2\pi\sigma^2}} e^{-(x-\mu)^2/(2\sigma^2)} dx"
        r" = e^{\mu t + \sigma^2 t^2/2}",
        r"\sigma>0",
    ),
    (r"\int_{-\infty}^\infty e^{-x^2} \cos(2bx) dx = \sqrt{\pi} e^{-b^2}",),
    (r"\int_{-\infty}^\infty x^2 \frac{1}{2b} e^{-|x-\mu|/b} dx = \mu^2 + 2b^2", r"b>0"),
    (
        r"\int_0^\infty x \frac{k}{\lambda} (x/\lambda)^{k-1} e^{-(x/\lambda)^k} dx = \lambda \Gamma(1+1/k)",
        r"k>0",
        r"\lambda>0",
    ),
    (r"\int_0^\infty \frac{\sin x}{x} dx = \frac{\pi}{2}",),
    (r"\int_{-\infty}^\infty \frac{\sin^2 x}{x^2} dx = \pi",),
    (r"\int_{-\infty}^\infty \frac{x^2 e^{-x}}{(1+e^{-x})^2} dx = \pi^2/3",),
    (r"\int_0^\infty \frac{x}{e^x+1} dx = \pi^2/12",),
    (r"\int_{-\infty}^\infty x e^{-x-e^{-x}} dx = -\psi(1)",),
    (r"\int_0^\infty x^{-a-1} e^{-b/x} dx = \Gamma(a)/b^a", r"a>0", r"b>0"),
    (r"\int_0^\infty \frac{x^{a-1}}{1+x} dx = \frac{\pi}{\sin(\pi a)}", r"0<a<1"),
    (r"\int_0^\infty \frac{dx}{1+x^4} = \frac{\pi}{2\sqrt2}",),
    (r"\int_0^{\pi/2} \sin^{2a-1} x \cos^{2b-1} x \, dx = \frac{\Gamma(a)\Gamma(b)}{2\Gamma(a+b)}", r"a>0", r"b>0"),
    (r"\int_{-\infty}^\infty \int_{-\infty}^\infty e^{-(x^2+y^2)} dx \, dy = \pi",),
    (r"\int_0^{\pi/2} \ln \sin x \, dx = -\frac{\pi}{2} \ln 2",),
    (r"\int_0^1 \frac{\ln x}{1-x} dx = -\frac{\pi^2}{6}",),
    (r"\int_0^1 \frac{\ln(1+x)}{x} dx = \frac{\pi^2}{12}",),
    (r"\int_0^1 x^a (\ln x)^n dx = \frac{(-1)^n n!}{(a+1)^{n+1}}", r"a>-1", r"n \in \mathbb{N}"),
    (r"\int_{-\infty}^\infty |x|^p e^{-x^2/2} dx = 2^{(p+1)/2}\Gamma((p+1)/2)", r"p>0"),
    (r"\int_{-\infty}^\infty e^{-a x^2} e^{-\mathrm{i} k x} dx = \sqrt{\pi/a} e^{-k^2/(4a)}", r"a>0"),
    (r"\int_0^\infty e^{-ax^2}\cos(bx) dx = \frac12\sqrt{\pi/a} e^{-b^2/(4a)}", r"a>0"),
    (r"\int_{-\infty}^\infty \frac{\cos(tx)}{1+x^2} dx = \pi e^{-|t|}",),
    (r"\int_0^\infty \frac{e^{-ax}-e^{-bx}}{x} dx = \ln(b/a)", r"a>0", r"b>0"),
    (r"\int_0^\infty \frac{x^4 e^x}{(e^x-1)^2} dx = \frac{4\pi^4}{15}",),
    (r"\int_0^\infty \frac{x^{s-1}}{e^x-1} dx = \Gamma(s)\zeta(s)", r"s>1"),
    (r"\int_0^\infty \frac{1}{\lambda^5 (e^{a/\lambda}-1)} d\lambda = \frac{\pi^4}{15 a^4}", r"a>0"),
    (r"\int_{-\infty}^\infty \frac{dx}{\cosh x} = \pi",),
    (
        r"\int_a^b (x-a)^m (b-x)^n dx = \frac{m! n!}{(m+n+1)!}(b-a)^{m+n+1}",
        r"a<b",
        r"m \in \mathbb{N}",
        r"n \in \mathbb{N}",
    ),
    (r"\int_{-1}^1 (1-x^2)^n dx = \frac{2^{2n+1} (n!)^2}{(2n+1)!}", r"n \in \mathbb{N}"),
    (
        r"\int_{-\infty}^\infty t^2 (1+t^2/\nu)^{-(\nu+1)/2} dt"
        r" = \frac{\nu}{\nu-2} \frac{\sqrt{\nu\pi}\Gamma(\nu/2)}{\Gamma((\nu+1)/2)}",
        r"\nu>2",
    ),
    (
        r"\int_0^\infty x^{m/2-1} (1+mx/n)^{-(m+n)/2} dx"
        r" = (n/m)^{m/2} \frac{\Gamma(m/2)\Gamma(n/2)}{\Gamma((m+n)/2)}",
        r"m>0",
        r"n>0",
    ),
    (
        r"\int_0^1 x^{a-1}(1-x)^{b-1} \ln x \, dx = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}(\psi(a)-\psi(a+b))",
        r"a>0",
        r"b>0",
    ),
    (r"\int_0^1 x a b x^{a-1}(1-x^a)^{b-1} dx = b \frac{\Gamma(1+1/a)\Gamma(b)}{\Gamma(1+1/a+b)}", r"a>0", r"b>0"),
    (r"\int_0^\infty e^{-ax^2-b/x^2} dx = \frac12\sqrt{\pi/a} e^{-2\sqrt{ab}}", r"a>0", r"b>0"),
    (r"\int_0^\infty \sin(x^2) dx = \sqrt{\pi/8}",),
    (
        r"\int_0^\infty \lambda^{n} e^{-\lambda\sum_{i=1}^n x_i} \lambda^{a-1} e^{-b\lambda} d\lambda"
        r" = \frac{\Gamma(n+a)}{(b+\sum_{i=1}^n x_i)^{n+a}}",
        r"a>0",
        r"b>0",
        r"x_i>0",
    ),
    (
        r"\int_0^1\int_0^{1-x} x^{a-1}y^{b-1}(1-x-y)^{c-1} dy \, dx"
        r" = \frac{\Gamma(a)\Gamma(b)\Gamma(c)}{\Gamma(a+b+c)}",
        r"a>0",
        r"b>0",
        r"c>0",
    ),
    (
        r"\int_0^\infty x \frac{\alpha}{\lambda}(1+x/\lambda)^{-\alpha-1} dx = \frac{\lambda}{\alpha-1}",
        r"\alpha>1",
        r"\lambda>0",
    ),
    (r"\int_0^\infty \frac{\sqrt{x}}{e^x-1} dx = \frac{\sqrt\pi}{2}\zeta(3/2)",),
    (r"\int_0^1 \sqrt{x}(1+x) dx = 16/15",),
    (r"\int_{-\infty}^{\infty} x^{2k} \frac{e^{-x^2/2}}{\sqrt{2\pi}} dx = \frac{(2k)!}{2^k k!}", r"k \in \mathbb{N}_0"),
    (
        r"\int_{-\infty}^\infty \Phi(a+bx) \frac{1}{\sqrt{2\pi}} e^{-x^2/2} dx"
        r" = \Phi\left(\frac{a}{\sqrt{1+b^2}}\right)",
    ),
    (r"\int_0^1 \frac{1-x^n}{1-x} dx = \sum_{k=1}^n \frac1k",),
]

FALSE = [
    (r"\int_0^\infty \frac{x}{e^x-1}\frac{1}{x} dx = 1",),
    (r"\int_{-\infty}^\infty e^{-ax^2} dx = \sqrt{2\pi/a}", r"a>0"),
    (r"\int_{-\infty}^\infty e^{ax^2} dx = \sqrt{\pi/a}", r"a>0"),
    (r"\int_0^\infty e^{-x^2} \sin x \, dx = 0",),
    (r"\int_0^\infty x^{a-1} e^{-x^2} dx = \Gamma(a/2)", r"a>0"),
    (r"\int_0^\infty x^{-3/2} e^{-x} dx = -2\sqrt\pi",),
    (r"\int_0^1 x^{a-1} (1-x)^{b} dx = \mathrm{B}(a,b)", r"a>0", r"b>0"),
    (r"\int_0^\infty \frac{\sqrt{x}}{1+x} dx = -\pi",),
    (r"\int_0^{\pi/2} \sin^{n} x \, dx = \int_0^{\pi} \sin^n x \, dx", r"n \in \mathbb{N}"),
    (r"\int_0^\infty \frac{x^3}{e^x+1} dx = \frac{\pi^4}{15}",),
    (r"\int_0^\infty e^{-x^2-1/x^2} dx = \frac{\sqrt\pi}{2e}",),
    (r"\int_{-\infty}^\infty \Phi(a+x) e^{-x^2/2} dx = \sqrt{2\pi} \Phi(a)",),
    (r"\int_0^1 \frac{x^n}{1-x} dx = -\psi(n+1)", r"n>0"),
]

UNDECIDED = [
    (r"\int_0^\infty \frac{\cos x}{x} dx = 0",),
    (r"\int_0^\infty \frac{\sin^2 x}{x} dx = \int_0^\infty \frac{\sin^2 t}{t} dt",),
    (r"\int_0^\infty \sqrt{x} \sin x \, dx = \sqrt{\pi/8}",),
    (r"\int_0^\infty \frac{\cos x}{1+x^2} dx = \frac{\pi}{e}",),
    (r"\int_0^\infty \frac{\sin(ax)}{x} dx = \frac\pi2", r"a<0"),
]


NEEDS_A_CONDITION = [
    (["a > 0"], r"\int_0^\infty e^{-ax} dx = 1/a"),
    (["t < b"], r"\int_0^\infty x^{a-1} e^{-(b-t)x} dx = \Gamma(a)/(b-t)^a", r"a>0", r"b>0"),
    (["a > 0"], r"\int_{-\infty}^\infty e^{-ax^2} dx = \sqrt{\pi/a}"),
    (["s > 1"], r"\int_0^\infty \frac{x^{s-1}}{e^x-1} dx = \Gamma(s)\zeta(s)", r"s>0"),
    (["a > 1"], r"\int_0^\infty x^{a-2} e^{-x} dx = \frac{\Gamma(a)}{a-1}", r"a>0"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
