from tables import each_is, each_names_its_conditions

TRUE = [
    (r"\sum_{k=0}^n \binom{n}{k} a^k b^{n-k} = (a+b)^n",),
    (r"\sum_{k=0}^n k^2 \binom{n}{k} p^k (1-p)^{n-k} = np(1-p) + n^2p^2", r"0<p<1"),
    (r"\sum_{k=0}^n k \binom{n}{k} p^k (1-p)^{n-k} = np", r"0 \le p \le 1"),
    (r"\sum_{k=0}^n \binom{n}{k}^2 = \binom{2n}{n}",),
    (r"\sum_{k=0}^r \binom{m}{k}\binom{n}{r-k} = \binom{m+n}{r}", r"m \in \mathbb{N}", r"n \in \mathbb{N}"),
    (r"\sum_{k=0}^n \frac{1}{k+1}\binom{n}{k} = \frac{2^{n+1}-1}{n+1}",),
    (
        r"\sum_{k=0}^n k \frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}} = \frac{nK}{N}",
        r"N \in \mathbb{N}",
        r"K \in \mathbb{N}",
        r"K \le N",
        r"n \le N",
    ),
    (r"\sum_{k=0}^n \frac{a^k b^{n-k}}{k!(n-k)!} = \frac{(a+b)^n}{n!}", r"a>0", r"b>0"),
    (r"\sum_{k=r}^n \binom{k}{r} = \binom{n+1}{r+1}", r"r \in \mathbb{N}", r"r \le n"),
    (r"\sum_{k=0}^n \binom{n}{k} e^{tk} p^k (1-p)^{n-k} = (1-p+pe^t)^n", r"0<p<1"),
    (r"\sum_{k=1}^n k \binom{n}{k} = n 2^{n-1}",),
    (r"\sum_{k=0}^n (-1)^k \binom{n}{k} = 0",),
    (r"\sum_{k=1}^n \binom{n-1}{k-1} p^{k-1} (1-p)^{n-k} = 1", r"0<p<1"),
    (
        r"\sum_{k=0}^n \binom{n}{k} \frac{\Gamma(k+a)\Gamma(n-k+b)}{\Gamma(n+a+b)} k"
        r" = \frac{na}{a+b}\frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}",
        r"a>0",
        r"b>0",
    ),
    (r"\sum_{k=0}^n (k-np)^2 \binom{n}{k} p^k (1-p)^{n-k} = np(1-p)",),
    (r"\sum_{k=0}^{n-1} \binom{n}{k} x^k = (1+x)^n - x^n",),
    (r"\sum_{k=0}^n \frac{(-1)^k}{k+x}\binom{n}{k} = \frac{n!\Gamma(x)}{\Gamma(x+n+1)}", r"x>0"),
    (r"\sum_{k=2}^n k(k-1)\binom{n}{k}p^k(1-p)^{n-k} = n(n-1)p^2", r"0<p<1"),
    (r"\sum_{k=m}^n \binom{n}{k}\binom{k}{m} = 2^{n-m}\binom{n}{m}", r"m \in \mathbb{N}", r"m \le n"),
    (r"\sum_{k=0}^n k\binom{n}{k}^2 = n\binom{2n-1}{n-1}",),
    (r"\sum_{k=0}^m (-1)^k\binom{n}{k} = (-1)^m\binom{n-1}{m}", r"n \in \mathbb{N}", r"m<n"),
    (r"\sum_{k=0}^n \binom{2k}{k}\binom{2n-2k}{n-k} = 4^n",),
    (r"\sum_{k=0}^n k\binom{n}{k}p^k(1-p)^{n-k} = np\sum_{j=0}^{n-1}\binom{n-1}{j}p^j(1-p)^{n-1-j}", r"0<p<1"),
    (r"\sum_{k=0}^n \frac{1}{k+1}\binom{n}{k}p^k(1-p)^{n-k} = \frac{1-(1-p)^{n+1}}{(n+1)p}", r"0<p<1"),
    (r"\sum_{i=0}^n\sum_{j=0}^{n-i} \frac{n!}{i!j!(n-i-j)!}a^ib^jc^{n-i-j} = (a+b+c)^n",),
]

FALSE = [
    (r"\sum_{k=0}^n (-1)^k \binom{n}{k} = 0", r"n \in \mathbb{N}_0"),
    (r"\sum_{k=1}^n \binom{n}{k} = 2^n",),
    (r"\sum_{k=0}^n (-1)^k k \binom{n}{k} = 0",),
    (r"\sum_{k=0}^n k \binom{n}{k} p^k (1-p)^{n-k} = np(1-p)", r"0<p<1"),
    (r"\sum_{k=0}^n \binom{n}{k}^2 = \binom{2n}{n+1}",),
    (r"\sum_{k=0}^m \binom{n}{k} = 2^n", r"n \in \mathbb{N}"),
]


NEEDS_A_CONDITION = [
    (["x ≠ 0"], r"\sum_{k=0}^n \binom{n}{k} \frac{x^k}{k+1} = \frac{(1+x)^{n+1}-1}{(n+1)x}"),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
