from tables import each_is

TRUE = [
    (r"\Gamma(x+2) = x(x+1)\Gamma(x)", r"x > 0"),
    (r"\Gamma(5/2) = \frac{3}{4}\sqrt{\pi}",),
    (r"\Gamma(x)\Gamma(1-x) = \frac{\pi}{\sin(\pi x)}", r"0 < x < 1"),
    (r"\frac{n!}{(n-2)!} = n(n-1)", r"n \in \mathbb{N}", r"n \ge 2"),
    (r"\binom{n}{k} = \binom{n}{n-k}", r"n \in \mathbb{N}", r"k \in \mathbb{N}_0", r"k \le n"),
    (r"\binom{n}{k-1} + \binom{n}{k} = \binom{n+1}{k}", r"n \in \mathbb{N}", r"k \in \mathbb{N}"),
    (r"\binom{n}{m}\binom{m}{k} = \binom{n}{k}\binom{n-k}{m-k}", r"n, m, k \in \mathbb{N}_0", r"k \le m \le n"),
    (r"\binom{2n}{n} = \frac{4^n \Gamma(n + 1/2)}{\sqrt{\pi} n!}", r"n \in \mathbb{N}"),
    (r"\mathrm{B}(a+1, b) = \frac{a}{a+b} \mathrm{B}(a, b)", r"a > 0", r"b > 0"),
    (r"\psi(x+1) = \psi(x) + \frac{1}{x}", r"x > 0"),
    (r"\Gamma(\nu) = \frac{2^{\nu-1}}{\sqrt{\pi}} \Gamma(\nu/2) \Gamma\left(\frac{\nu+1}{2}\right)", r"\nu > 0"),
    (r"\operatorname{erf}(-x) + \operatorname{erf}(x) = 0",),
    (r"\Phi(-x) = 1 - \Phi(x)",),
    (r"\operatorname{erfc}(-x) = 2 - \operatorname{erfc}(x)",),
    (
        r"\frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}} = \frac{\binom{n}{k}\binom{N-n}{K-k}}{\binom{N}{K}}",
        r"N, K, n, k \in \mathbb{N}",
        r"k \le K",
        r"k \le n",
        r"n - k \le N - K",
    ),
    (r"\frac{(2n)!}{(n!)^2} = \binom{2n}{n}", r"n \in \mathbb{N}"),
    (r"\zeta(2) = \frac{\pi^2}{6}",),
]

FALSE = [
    (r"\Gamma(x+1) = (x+1)\Gamma(x)", r"x > 0"),
    (r"\psi(x+1) = \psi(x) - \frac{1}{x}", r"x > 0"),
    (r"\Gamma(x)\Gamma(1-x) = \frac{\pi}{\cos(\pi x)}", r"0 < x < 1/2"),
    (r"\Gamma(\nu) = \frac{2^{\nu}}{\sqrt{\pi}} \Gamma(\nu/2) \Gamma\left(\frac{\nu+1}{2}\right)", r"\nu > 0"),
    (r"\binom{n}{k-1} + \binom{n}{k} = \binom{n+1}{k+1}", r"n \in \mathbb{N}", r"k \in \mathbb{N}", r"k \le n"),
    (r"\zeta(4) = \frac{\pi^4}{96}",),
]


NEEDS_A_CONDITION = [
    (r"\Gamma(x+1) = x\Gamma(x)",),
    (r"\binom{n}{k} = \frac{n!}{k!(n-k)!}",),
    (r"\Gamma(x)\Gamma(1-x) = \frac{\pi}{\sin(\pi x)}", r"x > 0"),
    (r"\Gamma(2z) = \frac{2^{2z-1}}{\sqrt{\pi}} \Gamma(z) \Gamma(z + 1/2)",),
    (r"\psi(x+1) = \psi(x) + \frac{1}{x}",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
