"""The identities and bounds that the prover applies as they are written here."""

from .entry import Law

_HALF_LINE, _LINE, _SERIES = r"\int_0^\infty", r"\int_{-\infty}^\infty", r"\sum_{k=0}^\infty"
_ODD = r"\frac{w^{2k+1}}{(2k+1)!}"
_WHOLE_ENDS = (r"m \in \mathbb{Z}", r"n \in \mathbb{Z}")
_U, _UV = (r"U \text{ random}",), (r"U \text{ random}", r"V \text{ random}")

#: An integral or a series here needs no code: the prover matches its left side, up to a constant factor.
MATCHED = (
    Law(
        "Laplace's cosine integral",
        _HALF_LINE + r" \frac{\cos(w x)}{x^2 + q} \, dx = \frac{\pi}{2 \sqrt{q}} e^{-|w| \sqrt{q}}",
        "q > 0",
    ),
    Law(
        "Laplace's sine integral",
        _HALF_LINE + r" \frac{x \sin(w x)}{x^2 + q} \, dx = \frac{\pi}{2} \operatorname{sgn}(w) e^{-|w| \sqrt{q}}",
        "q > 0",
    ),
    Law(
        "the Fourier transform of sech",
        _HALF_LINE + r" \frac{\cos(w x)}{\cosh(a x)} \, dx = \frac{\pi}{2 a \cosh(\pi w/(2a))}",
        "a > 0",
    ),
    Law(
        "the partial fractions of coth",
        r"\sum_{k=1}^\infty \frac{1}{k^2 + q} = \frac{\pi \sqrt{q} \coth(\pi \sqrt{q}) - 1}{2q}",
        "q > 0",
    ),
)

#: Nor does a power series in w here. It is also applied with a polynomial weight, and from a later term on.
POWER_SERIES = (
    Law("the geometric series", _SERIES + r" w^k = \frac{1}{1 - w}", "|w| < 1"),
    Law("the exponential series", _SERIES + r" \frac{w^k}{k!} = e^w"),
    Law("the logarithmic series", r"\sum_{k=1}^\infty \frac{w^k}{k} = -\log(1 - w)", "w < 1", r"w \ge -1"),
    Law("the cosine series", _SERIES + r" (-1)^k \frac{w^{2k}}{(2k)!} = \cos w"),
    Law("the series of cosh", _SERIES + r" \frac{w^{2k}}{(2k)!} = \cosh w"),
    Law("the sine series", rf"{_SERIES} (-1)^k {_ODD} = \sin w"),
    Law("the series of sinh", rf"{_SERIES} {_ODD} = \sinh w"),
    Law("the arctangent series", _SERIES + r" (-1)^k \frac{w^{2k+1}}{2k+1} = \arctan w", r"w^2 \le 1"),
    Law("the series of artanh", _SERIES + r" \frac{w^{2k+1}}{2k+1} = \operatorname{artanh}(w)", "w^2 < 1"),
    Law("the arcsine series", _SERIES + r" \binom{2k}{k} \frac{w^{2k+1}}{4^k (2k+1)} = \arcsin w", r"w^2 \le 1"),
    Law(
        "the series of erf",
        _SERIES + r" (-1)^k \frac{w^{2k+1}}{k! \, (2k+1)} = \frac{\sqrt{\pi}}{2} \operatorname{erf}(w)",
    ),
)

#: For each of the other laws, a rule of the prover finds the values of the letters.
TABLE: dict[str, tuple[Law, ...]] = {
    "Integrals": (
        Law("the Gaussian integral", _LINE + r" e^{-a x^2 + b x} \, dx = \sqrt{\frac{\pi}{a}} e^{b^2/(4a)}", "a > 0"),
        Law(
            "the Gaussian integral of the error function",
            _LINE + r" e^{-a x^2 + b x} \operatorname{erf}(c x + h) \, dx = \sqrt{\frac{\pi}{a}} e^{b^2/(4a)}"
            r" \operatorname{erf}\left(\frac{b c/(2a) + h}{\sqrt{1 + c^2/a}}\right)",
            "a > 0",
        ),
        Law(
            "the gamma integral",
            _HALF_LINE + r" x^{s-1} e^{-b x^p} \, dx = \frac{\Gamma(s/p)}{p b^{s/p}}",
            *("b > 0", "p > 0", "s > 0"),
        ),
        Law(
            "the inverse gamma integral",
            _HALF_LINE + r" x^{-s-1} e^{-b x^{-p}} \, dx = \frac{\Gamma(s/p)}{p b^{s/p}}",
            *("b > 0", "p > 0", "s > 0"),
        ),
        Law(
            "the beta integral",
            r"\int_0^{(c/b)^{1/p}} x^{s-1} (c - b x^p)^t \, dx = \frac{c^t (c/b)^{s/p}}{p} \mathrm{B}(s/p, t + 1)",
            *("p > 0", "c > 0", "b > 0", "s > 0", "t > -1"),
        ),
        Law(
            "the beta integral to infinity",
            _HALF_LINE + r" x^{s-1} (c + b x^p)^t \, dx = \frac{c^t (c/b)^{s/p}}{p} \mathrm{B}(s/p, -t - s/p)",
            *("p > 0", "c > 0", "b > 0", "s > 0", "s + p t < 0"),
        ),
        Law(
            "Wallis's integral",
            r"\int_0^{\pi/2} (\sin x)^s (\cos x)^t \, dx = \frac{1}{2} \mathrm{B}((s+1)/2, (t+1)/2)",
            *("s > -1", "t > -1"),
        ),
        Law(
            "the Bessel integral of half-odd order",
            _HALF_LINE + r" x^{v p - 1} e^{-a x^p - b x^{-p}} \, dx ="
            r" \frac{(b/a)^{v/2}}{p} \sqrt{\frac{\pi}{\sqrt{a b}}}"
            r" e^{-2 \sqrt{a b}} \sum_{k=0}^{n} \frac{(n+k)!}{k! \, (n-k)! \, (4 \sqrt{a b})^k}",
            *("a > 0", "b > 0", "p > 0"),
            where=(r"n \in \mathbb{N}_0", r"|v| = n + \frac{1}{2}"),
        ),
        Law(
            "Gauss's integral for the digamma function",
            r"\int_0^1 \frac{1 - x^{s-1}}{1 - x} \, dx = \psi(s) - \psi(1)",
            "s > 0",
        ),
    ),
    "Power series": POWER_SERIES,
    "Other series": (
        Law("the binomial series", _SERIES + r" \binom{k + a - 1}{k} w^k = (1 - w)^{-a}", "|w| < 1"),
        Law(
            "Gauss's hypergeometric sum",
            _SERIES + r" \prod_{j=0}^{k-1} \frac{a + j}{c + j} = \frac{c - 1}{c - a - 1}",
            "c > a + 1",
        ),
        Law("the series of the zeta function", r"\sum_{k=1}^\infty \frac{1}{k^s} = \zeta(s)", "s > 1"),
        Law(
            "the alternating series of the zeta function",
            r"\sum_{k=1}^\infty \frac{(-1)^{k-1}}{k^s} = (1 - 2^{1-s}) \zeta(s)",
            "s > 1",
        ),
        Law(
            "the odd terms of the series of the zeta function",
            r"\sum_{k=1}^\infty \frac{1}{(2k-1)^s} = (1 - 2^{-s}) \zeta(s)",
            "s > 1",
        ),
    ),
    "Further integrals and series": MATCHED,
    "Finite sums": (
        Law(
            "the geometric sum",
            r"\sum_{k=m}^n r^k = \frac{r^{n+1} - r^m}{r - 1}",
            r"r \ne 1",
            where=(*_WHOLE_ENDS, r"m \le n + 1"),
        ),
        Law(
            "the binomial theorem",
            r"\sum_{k=0}^n \binom{n}{k} a^k b^{n-k} = (a + b)^n",
            where=(r"n \in \mathbb{N}_0",),
        ),
        Law(
            "a Kronecker delta picks one term",
            r"\sum_{i=m}^n \delta_{ij} a_i = a_j",
            *(r"j \in \mathbb{Z}", r"j \ge m", r"j \le n"),
            where=_WHOLE_ENDS,
        ),
    ),
    "The gamma function": (
        Law(
            "Legendre's duplication formula",
            r"\Gamma(z) = \frac{2^{z-1}}{\sqrt{\pi}} \Gamma(z/2) \Gamma(z/2 + 1/2)",
            "z > 0",
        ),
        Law("Euler's reflection formula", r"\Gamma(z) \Gamma(1 - z) = \frac{\pi}{\sin(\pi z)}", "z > 0", "z < 1"),
    ),
    "Bounds": (
        Law("the logarithm lies below its tangent", r"\log u \le u - 1", "u > 0"),
        Law(
            "the Cauchy–Schwarz inequality for sums",
            r"\left(\sum_{i=m}^n c_i\right)^2 \le \left(\sum_{i=m}^n a_i\right) \left(\sum_{i=m}^n b_i\right)",
            *(r"a_i \ge 0", r"b_i \ge 0", "c_i^2 = a_i b_i"),
            where=_WHOLE_ENDS,
        ),
        Law(
            "the Cauchy–Schwarz inequality for expectations",
            r"\mathbb{E}[U V]^2 \le \mathbb{E}[U^2] \mathbb{E}[V^2]",
            where=_UV,
        ),
        Law(
            "the Cauchy–Schwarz inequality for covariances",
            r"\operatorname{Cov}(U, V)^2 \le \operatorname{Var}(U) \operatorname{Var}(V)",
            where=_UV,
        ),
        Law("Markov's inequality", r"\Pr(U \ge a) \le \frac{\mathbb{E}[U]}{a}", r"U \ge 0", "a > 0", where=_U),
        Law("Chebyshev's inequality", r"\Pr(U \ge a) \le \frac{\mathbb{E}[U^2]}{a^2}", "a > 0", where=_U),
        Law(
            "the Bhatia–Davis inequality",
            r"\operatorname{Var}(U) \le (\mathbb{E}[U] - a) (b - \mathbb{E}[U])",
            *(r"U \ge a", r"U \le b"),
            where=_U,
        ),
        Law(
            "Popoviciu's inequality",
            r"\operatorname{Var}(U) \le \frac{(b - a)^2}{4}",
            *(r"U \ge a", r"U \le b"),
            where=_U,
        ),
    ),
}
