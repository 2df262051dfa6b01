from tables import each_is, each_names_its_conditions

TRUE = [
    (
        r"\sum_{n=-\infty}^\infty x_{n-k} z^{-n} = z^{-k} \sum_{n=-\infty}^\infty x_n z^{-n}",
        r"k \in \mathbb{Z}",
        "z > 0",
    ),
    (r"\sum_{n=-\infty}^\infty x_n h_{m-n} = \sum_{n=-\infty}^\infty x_{m-n} h_n", r"m \in \mathbb{Z}"),
    (r"\sum_{k=1}^\infty \frac{1}{(2k-1)^s} = (1-2^{-s})\zeta(s)", r"s>1"),
    (r"\sum_{k=1}^\infty \frac{(-1)^k}{(k+1)^s} = (1-2^{1-s})\zeta(s) - 1", r"s>1"),
    (r"\sum_{k=0}^\infty \frac{x^k}{k!} = e^x",),
    (r"\sum_{k=1}^\infty \frac{x^k}{k!} = e^x - 1",),
    (r"\sum_{k=0}^\infty k^2 \frac{\lambda^k e^{-\lambda}}{k!} = \lambda^2+\lambda", r"\lambda>0"),
    (r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}", r"|r|<1"),
    (r"\sum_{k=1}^\infty k r^{k-1} = \frac{1}{(1-r)^2}", r"|r|<1"),
    (r"\sum_{k=1}^\infty \frac{(-1)^{k+1} x^k}{k} = \ln(1+x)", r"-1<x \le 1"),
    (r"\sum_{k=0}^\infty \frac{(-1)^k x^{2k+1}}{(2k+1)!} = \sin x",),
    (r"\sum_{k=0}^\infty \frac{(-1)^k x^{2k}}{(2k)!} = \cos x",),
    (r"\sum_{k=0}^\infty \frac{(-1)^k}{2k+1} = \pi/4",),
    (r"\sum_{k=1}^\infty \frac{1}{k^2} = \pi^2/6",),
    (r"\sum_{k=1}^\infty \frac{1}{k(k+1)} = 1",),
    (r"\sum_{k=0}^\infty \frac{1}{(2k+1)^2} = \pi^2/8",),
    (r"\sum_{k=0}^\infty \binom{k+r-1}{k} p^r (1-p)^k = 1", r"0<p<1", r"r>0"),
    (r"\sum_{k=r}^\infty k \binom{k-1}{r-1} p^r (1-p)^{k-r} = r/p", r"0<p<1", r"r \in \mathbb{N}"),
    (r"\sum_{k=n}^\infty p (1-p)^{k} = (1-p)^n", r"0<p<1", r"n \in \mathbb{N}"),
    (r"\sum_{k=1}^\infty \frac1k = \infty",),
    (r"\sum_{k=1}^\infty \frac{1}{k(k+1)(k+2)} = 1/4",),
    (r"\sum_{k=1}^\infty \frac{k}{(k+1)!} = 1",),
    (r"\sum_{k=1}^\infty \frac{k^2}{2^k} = 6",),
    (r"\sum_{k=1}^\infty e^{tk} p(1-p)^{k-1} = \frac{pe^t}{1-(1-p)e^t}", r"0<p<1", r"t < -\ln(1-p)"),
    (r"\sum_{k=0}^\infty \frac{1}{k+1} \frac{\lambda^k}{k!} = \frac{e^\lambda-1}{\lambda}", r"\lambda>0"),
    (
        r"\sum_{n=k}^\infty \binom{n}{k} p^k (1-p)^{n-k} \frac{\lambda^n e^{-\lambda}}{n!}"
        r" = \frac{(\lambda p)^k e^{-\lambda p}}{k!}",
        r"0<p<1",
        r"\lambda>0",
        r"k \in \mathbb{N}_0",
    ),
    (r"\sum_{k=0}^\infty r^k \cos(k\theta) = \frac{1-r\cos\theta}{1-2r\cos\theta+r^2}", r"0<r<1"),
    (r"\sum_{k=0}^\infty \binom{2k}{k} x^k = \frac{1}{\sqrt{1-4x}}", r"0<x<1/4"),
    (r"\sum_{k=0}^\infty \binom{a}{k} x^k = (1+x)^a", r"|x|<1"),
    (r"\sum_{k=1}^\infty \frac{(-1)^{k-1}}{k^2} = \pi^2/12",),
    (r"\sum_{k=0}^\infty a_k = a_0 + \sum_{k=0}^\infty a_{k+1}",),
    (r"\sum_{k=-\infty}^\infty r^{|k|} = \frac{1+r}{1-r}", r"0<r<1"),
    (r"\sum_{k=0}^\infty \frac{x^{2k}}{(2k)!} = \cosh x",),
    (r"\prod_{k=2}^\infty (1-1/k^2) = 1/2",),
    (r"\sum_{k=0}^\infty \frac{e^{-a}a^k}{k!}\ln\frac{e^{-a}a^k/k!}{e^{-b}b^k/k!} = a\ln(a/b)+b-a", r"a>0", r"b>0"),
    (r"\sum_{k=0}^\infty e^{\mathrm{i}tk}\frac{\lambda^k}{k!} = e^{\lambda e^{\mathrm{i}t}}", r"\lambda>0"),
    (r"\sum_{t=0}^\infty \gamma^t r = \frac{r}{1-\gamma}", r"0 \le \gamma<1"),
    (r"\sum_{i=0}^\infty\sum_{j=0}^\infty x^i y^j = \frac{1}{(1-x)(1-y)}", r"|x|<1", r"|y|<1"),
    (r"\sum_{n=0}^\infty\sum_{k=0}^n \frac{a^k b^{n-k}}{k!(n-k)!} = e^{a+b}",),
    (r"\sum_{k=0}^\infty\sum_{j=k+1}^\infty p(1-p)^{j-1} = 1/p", r"0<p<1"),
    (r"\sum_{n=1}^\infty \frac{1}{n^4} = \pi^4/90",),
    (r"\sum_{n=1}^\infty \frac{x^n}{n(n+1)} = 1+\frac{1-x}{x}\ln(1-x)", r"0<x<1"),
    (r"\sum_{n=1}^\infty \frac{1}{n2^n} = \ln 2",),
    (r"\sum_{k=m}^\infty r^k = \frac{r^m}{1-r}", r"|r|<1", r"m \in \mathbb{N}_0"),
    (r"\sum_{n=0}^\infty \frac{(\mathrm{i}x)^n}{n!} = \cos x+\mathrm{i}\sin x",),
    (r"\sum_{k=1}^\infty \left(\frac1k-\frac{1}{k+x}\right) = \psi(x+1)-\psi(1)", r"x>0"),
    (r"\sum_{k=n+1}^\infty \frac{\lambda^k}{k!} = e^\lambda-\sum_{k=0}^n\frac{\lambda^k}{k!}", r"\lambda>0"),
    (r"\sum_{k=0}^\infty k\frac{\lambda^k}{k!}g(k) = \lambda\sum_{k=0}^\infty\frac{\lambda^k}{k!}g(k+1)", r"\lambda>0"),
]

FALSE = [
    (r"\sum_{n=-\infty}^\infty x_{n-k} z^{-n} = z^k \sum_{n=-\infty}^\infty x_n z^{-n}", r"k \in \mathbb{Z}", "z > 0"),
    (r"\sum_{n=-\infty}^\infty f(n + 1/2) = \sum_{n=-\infty}^\infty f(n)",),
    (r"\sum_{k=0}^\infty (-1)^k = 1/2",),
    (r"\sum_{k=0}^\infty 2^k = -1",),
    (r"\sum_{k=1}^\infty k = -1/12",),
    (r"\sum_{k=1}^\infty (-1)^k k = -1/4",),
    (r"\sum_{k=1}^\infty \frac{(-1)^k k}{k+1} = \sum_{j=1}^\infty \frac{(-1)^j j}{j+1}",),
    (r"\sum_{k=1}^\infty (\sqrt{k+1}-\sqrt k) = -1",),
    (r"\sum_{k=1}^\infty \frac{1}{k^2} = \infty",),
    (r"\sum_{k=1}^\infty \frac{x^k}{k!} = e^x",),
    (r"\sum_{k=1}^\infty r^k = \frac{1}{1-r}", r"|r|<1"),
    (r"\sum_{k=0}^\infty \frac{x^{2k}}{(2k)!} = \cos x",),
    (r"\sum_{k=1}^\infty \frac{1}{k(k+2)} = \frac12",),
]

UNDECIDED = [
    (
        r"\sum_{k=1}^\infty \left(\frac1k - \frac1{k+1}\right)"
        r" = \sum_{k=1}^\infty \frac1k - \sum_{k=1}^\infty \frac1{k+1}",
    ),
    (r"\sum_{k=1}^\infty (a_{k+1}-a_k) = -a_1",),
    (r"\sum_{k=0}^\infty \frac{1}{k^2} = \pi^2/6",),
    (
        r"\sum_{k=1}^\infty \frac{(-1)^k}{\sqrt k + (-1)^k + 1}"
        r" = \sum_{j=1}^\infty \frac{(-1)^j}{\sqrt j + (-1)^j + 1}",
    ),
    (r"\sum_{k=2}^\infty \frac{1}{k \ln k} - \sum_{k=2}^\infty \frac{1}{k \ln k} = 0",),
    (r"\sum_{k=0}^\infty \cos(k) = 1/2",),
    (r"\sum_{k=0}^\infty a_k = \sum_{k=0}^\infty a_{k+1}",),
    (
        r"\sum_{i=0}^\infty\sum_{j=0}^\infty (\delta_{i,j}-\delta_{i,j+1})"
        r" = \sum_{j=0}^\infty\sum_{i=0}^\infty (\delta_{i,j}-\delta_{i,j+1})",
    ),
    (r"\prod_{k=1}^\infty (1+1/k) = 1",),
]


NEEDS_A_CONDITION = [
    (["k ∈ ℤ"], r"\sum_{n=-\infty}^\infty f(n - k) = \sum_{n=-\infty}^\infty f(n)"),
    (["r < 1", "r > -1"], r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}"),
    (["r > -1"], r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}", r"r<1"),
    (["s > 1"], r"\sum_{k=1}^\infty k^{-s} = \zeta(s)"),
    (["p > 0"], r"\sum_{k=1}^\infty p(1-p)^{k-1} = 1", r"0 \le p \le 1"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
