from tables import each_is, each_names_its_conditions

TRUE = [
    (r"\lim_{n\to\infty} \prod_{j=0}^{k-1} (1 - j/n) = 1",),
    (r"\lim_{s\to0} s\Gamma(s) = 1",),
    (r"\lim_{n\to\infty} (1+x/n)^n = e^x",),
    (
        r"\lim_{n\to\infty} \binom{n}{k} (\lambda/n)^k (1-\lambda/n)^{n-k} = \frac{\lambda^k e^{-\lambda}}{k!}",
        r"\lambda>0",
        r"k \in \mathbb{N}_0",
    ),
    (r"\lim_{h\to0} \frac{f(x+h)-f(x)}{h} = f'(x)",),
    (r"\lim_{h\to0} \frac{f(x+h)-2f(x)+f(x-h)}{h^2} = f''(x)",),
    (r"\lim_{x\to0^+} x \ln x = 0",),
    (r"\lim_{x\to\infty} x^n e^{-x} = 0",),
    (r"\lim_{x\to\infty} (\sqrt{x^2+x}-x) = 1/2",),
    (r"\lim_{n\to\infty} \frac{n!}{\sqrt{2\pi n} (n/e)^n} = 1",),
    (r"\lim_{n\to\infty} r^n = 0", r"|r|<1"),
    (r"\lim_{x\to0} x \sin(1/x) = 0",),
    (r"\lim_{x\to0^+} \frac1x = \infty",),
    (r"\lim_{n\to\infty} \frac{1}{n^3}\sum_{k=1}^n k^2 = 1/3",),
    (r"\lim_{\nu\to\infty} (1+t^2/\nu)^{-(\nu+1)/2} = e^{-t^2/2}",),
    (r"\lim_{x\to0} \frac{\tan x - \sin x}{x^3} = 1/2",),
    (r"\lim_{x\to0^+} x^x = 1",),
    (r"\lim_{p\to0} \left(\frac{a^p+b^p}{2}\right)^{1/p} = \sqrt{ab}", r"a>0", r"b>0"),
    (r"\lim_{p\to\infty} (a^p+b^p)^{1/p} = a", r"a>b>0"),
    (r"\lim_{h\to 0} \frac{(x+h)^n-x^n}{h} = n x^{n-1}", r"n \in \mathbb{N}"),
    (r"\lim_{n\to\infty} \frac{x^n}{n!} = 0",),
    (r"\lim_{n\to\infty} \left(\sum_{k=1}^n \frac1k - \ln n\right) = -\psi(1)",),
    (r"\lim_{n\to\infty} \frac1n \sum_{k=1}^n \frac{1}{1+k/n} = \ln 2",),
    (r"\lim_{\xi\to0} (1+\xi x)^{-1/\xi} = e^{-x}",),
    (r"\lim_{b\to\infty} \int_0^b e^{-x} dx = 1",),
    (
        r"\lim_{x\to0} \frac{1}{x}\int_0^x f(t) dt = f(0)",
        r"f(x) \text{ continuous}",
    ),
    (r"\lim_{\nu\to\infty} \frac{\Gamma((\nu+1)/2)}{\sqrt{\nu\pi}\Gamma(\nu/2)} = \frac{1}{\sqrt{2\pi}}",),
    (r"\lim_{x\to\infty} x(1-\Phi(x)) e^{x^2/2} = \frac{1}{\sqrt{2\pi}}",),
    (r"\lim_{n\to\infty} \cos(t/\sqrt n)^n = e^{-t^2/2}",),
    (r"\lim_{n\to\infty} \frac{(n!)^{1/n}}{n} = 1/e",),
    (
        r"\lim_{\alpha\to1} \frac{1-\sum_{i=1}^n p_i^\alpha}{\alpha-1} = -\sum_{i=1}^n p_i\ln p_i",
        r"p_i>0",
        r"\sum_{i=1}^n p_i = 1",
    ),
    (r"\lim_{\beta\to\infty} \frac1\beta\ln(1+e^{\beta x}) = \max(x,0)",),
    (r"\lim_{x\to\pi/2} (\sin x)^{\tan x} = 1",),
    (r"\lim_{n\to\infty} \frac{(-1)^n}{n} = 0",),
    (r"\lim_{n\to\infty} \sum_{k=0}^n \frac{x^k}{k!} = e^x",),
    (r"\lim_{n\to\infty} (1+\mathrm{i}x/n)^n = e^{\mathrm{i}x}",),
    (r"\lim_{\epsilon\to0^+} \int_\epsilon^1 \frac{dx}{\sqrt x} = 2",),
    (r"\lim_{h\to0} \frac{f(x+h)g(x+h)-f(x)g(x)}{h} = f'(x)g(x)+f(x)g'(x)",),
    (
        r"\lim_{N\to\infty} \frac{\binom{pN}{k}\binom{N-pN}{n-k}}{\binom{N}{n}} = \binom{n}{k}p^k(1-p)^{n-k}",
        r"0<p<1",
        r"n \in \mathbb{N}",
        r"k \in \mathbb{N}_0",
        r"k \le n",
    ),
    (r"\lim_{x\to0} x\ln x = 0",),
    (r"\lim_{n\to\infty} n\left(\ln\cosh\frac{t}{\sqrt n}\right) = t^2/2",),
    (r"\lim_{x\to0} \frac{\arcsin x-x}{x^3} = \frac16",),
]

FALSE = [
    (r"\lim_{x\to0} \sin(1/x) = 0",),
    (r"\lim_{x\to0} \frac1x = \infty",),
    (r"\lim_{x\to0} e^{-1/x} = 0",),
    (r"\lim_{n\to\infty} (-1)^n = 1",),
    (r"\lim_{x\to\infty} x \sin x = \infty",),
    (r"\lim_{x\to\infty} \frac{x+\sin x}{x} \cos x = 1",),
    (r"\lim_{x\to1} \lfloor x \rfloor = 1",),
    (r"\lim_{n\to\infty} (1+1/n)^n = 1",),
    (r"\lim_{n\to\infty} \sum_{k=1}^n \frac1n = 0",),
    (r"\lim_{x\to0} \arctan(1/x) = \pi/2",),
]

UNDECIDED = [
    (r"\lim_{x\to0} \sqrt{x} \ln(-x) = 0",),
    (r"\lim_{x\to0} \frac{\sin(x \sin(1/x))}{x\sin(1/x)} = 1",),
    (r"\lim_{n\to\infty} \int_0^1 n x^{n-1} dx = 0",),
    (r"\lim_{x\to0} \lim_{y\to0} \frac{x^2-y^2}{x^2+y^2} = -1",),
    (r"\lim_{x\to\infty} \ln \sin x \cdot e^{-x} = 0",),
    (r"\lim_{x\to\infty} \frac{\tan x}{x} = 0",),
    (r"\lim_{x\to0} \frac{f(|x|)-f(0)}{x} = f'(0)",),
    (r"\lim_{z\to0} \frac{|z|^2}{z^2} = 1", r"z \in \mathbb{C}"),
    (r"\lim_{n\to\infty} (1-p)^n = 0", r"0<p<1", r"np = \lambda"),
    (r"\lim_{x\to0}\frac{d}{dx}(x^2\sin(1/x)) = 0",),
    (r"\lim_{n\to\infty} \int_0^1 n x e^{-n x^2} dx = 0",),
    (r"\lim_{n\to\infty} \int_0^1 \frac{n}{1+n^2x^2} e^{x} dx = 0",),
    (r"\lim_{x\to1^-} \sum_{k=0}^\infty (1-x) x^k = 0",),
]


NEEDS_A_CONDITION = [
    (["|r| < 1"], r"\lim_{n\to\infty} r^n = 0"),
    (["r < 1"], r"\lim_{n\to\infty} r^n = 0", r"0<r \le 1"),
    (["a > 0"], r"\lim_{x\to\infty} e^{-ax} = 0"),
    (["a > 0"], r"\lim_{x\to0^+} x^a = 0"),
    (["b ≠ 0"], r"\lim_{x\to0} \frac{\sin(ax)}{\sin(bx)} = a/b"),
    (["a ≠ 0"], r"\lim_{x\to0} \frac{1}{x+a} = 1/a"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
