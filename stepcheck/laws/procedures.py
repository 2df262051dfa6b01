"""The laws that must stay procedures, each with its statement in LaTeX. A rule cites one by `algebra.use(name)`."""

#: Laws that a proof cites together, and a working one at a time.
PARTS = {
    "the product rule": r"(f g)' = f' g + f g'",
    "the chain rule": r"\frac{d}{dx} f(u) = f'(u) \frac{du}{dx}",
    "the gradient of a linear form": r"\nabla_x (a^\top x) = a",
    "the gradient of a quadratic form": r"\nabla_x (x^\top A x) = (A + A^\top) x",
}


def _together(*names: str) -> str:
    return r", \quad ".join(PARTS[name] for name in names)


PROCEDURES: dict[str, dict[str, str]] = {
    "Algebra and order": {
        "multiplying both sides by a factor of known sign": r"a = b \iff c a = c b, \quad c \ne 0",
        "undoing a one-to-one function": r"f(a) = f(b) \implies a = b",
        "terms of one sign that add up to zero are all zero": r"a + b = 0, \ a \ge 0, \ b \ge 0 \implies a = b = 0",
        "proof by cases": r"(A \implies P), \ (\neg A \implies P) \implies P",
        "induction": r"P(n_0), \ (P(n) \implies P(n+1)) \implies P(n) \text{ for all } n \ge n_0",
        "exp and log are increasing": r"a < b \iff e^a < e^b",
        "a monotone function keeps or reverses the order": r"a < b \implies f(a) < f(b) \text{ for an increasing } f",
        "a number lies within its absolute value": r"-|a| \le a \le |a|",
        "a polynomial keeps its sign between its roots": r"p(a) > 0, \ p \ne 0 \text{ on } [a, b] \implies p(b) > 0",
        "the inequality of arithmetic and geometric means": (
            r"\sum_j \lambda_j t_j \ge \prod_j t_j^{\lambda_j}, \quad t_j, \lambda_j \ge 0, \ \sum_j \lambda_j = 1"
        ),
        "Euclid's algorithm": r"\gcd(a, b) = \gcd(a, b - k a), \quad a, b, k \in \mathbb{Z}",
        "the arithmetic of residues": r"p(a) \bmod m = p(a \bmod m) \bmod m, \quad p \in \mathbb{Z}[x]",
        "ordering the variables": r"0 \le a \le b \implies b = a + t \text{ for some } t \ge 0",
    },
    "Functions and optima": {
        "the sign of a sine or cosine": r"\sin x > 0 \text{ for } 0 < x < \pi",
        "Euler's formula": r"e^{i x} = \cos x + i \sin x",
        "an angle is fixed by its sine within a half turn": r"\sin x = 0, \ -\pi < x < \pi \implies x = 0",
        "the recurrence of the gamma function": r"\Gamma(z + 1) = z \, \Gamma(z), \quad z > 0",
        "the principal logarithm": r"\log z = \log |z| + i \arg z, \quad -\pi < \arg z \le \pi",
        "the rules of differentiation": _together("the product rule", "the chain rule"),
        "the derivatives that are written exist and are continuous": r"f' \text{ is continuous}",
        "a function is least where it stops falling and starts rising": (
            r"f' \le 0 \text{ before } c, \ f' \ge 0 \text{ after } c \implies f(x) \ge f(c)"
        ),
        "a function is greatest where it stops rising and starts falling": (
            r"f' \ge 0 \text{ before } c, \ f' \le 0 \text{ after } c \implies f(x) \le f(c)"
        ),
        "a strictly increasing function keeps the maximiser": r"\arg\max_x g(f(x)) = \arg\max_x f(x)",
        "a constant comes out of an optimum, which is taken to exist": (
            r"\min_x (c f(x) + d) = c \min_x f(x) + d, \quad c > 0"
        ),
        "finitely many numbers have a largest and a least": r"\max_{1 \le i \le n} a_i = a_j \text{ for some } j",
    },
    "Finite sums and products": {
        "linearity of sums": r"\sum_i (c a_i + b_i) = c \sum_i a_i + \sum_i b_i",
        "shifting the index of a sum": r"\sum_{i=m}^n a_{i+c} = \sum_{i=m+c}^{n+c} a_i",
        "splitting the range of a sum": (
            r"\sum_{i=1}^n a_i = \sum_{i=1}^m a_i + \sum_{i=m+1}^n a_i, \quad 0 \le m \le n"
        ),
        "exchanging finite sums": r"\sum_i \sum_j a_{ij} = \sum_j \sum_i a_{ij}",
        "a sum over a named set has finitely many terms": r"\sum_{x \in S} a_x \text{ is a number}",
        "splitting a product": r"\prod_{i=1}^n c a_i b_i = c^n \prod_{i=1}^n a_i \prod_{i=1}^n b_i",
        "Faulhaber's formula": r"\sum_{k=m}^n k^p = \frac{B_{p+1}(n+1) - B_{p+1}(m)}{p + 1}",
        "a geometric sum is a telescoping sum": r"\sum_{k=m}^n (r q(k+1) - q(k)) r^k = q(n+1) r^{n+1} - q(m) r^m",
        "the Chu–Vandermonde identity": r"\sum_{k=0}^n \binom{a}{k} \binom{b}{n-k} = \binom{a+b}{n}",
        "comparing sums term by term": r"a_i \le b_i \implies \sum_i a_i \le \sum_i b_i",
        "a sum of non-negative terms is at least each of them": r"a_i \ge 0 \implies \sum_i a_i \ge a_j",
        "the mean of the squares is at least the square of the mean": (
            r"n \sum_{i=1}^n a_i^2 \ge \left(\sum_{i=1}^n a_i\right)^2"
        ),
        "Jensen's inequality for sums": (
            r"\sum_i w_i g(x_i) \ge g\left(\sum_i w_i x_i\right), \quad g'' \ge 0, \ w_i \ge 0, \ \sum_i w_i = 1"
        ),
        "Jensen's inequality for the logarithm": (
            r"\sum_i w_i \log u_i \le \log \sum_i w_i u_i, \quad u_i, w_i > 0, \ \sum_i w_i = 1"
        ),
    },
    "Integrals, series and limits": {
        "linearity of integrals": r"\int (c f + g) \, dx = c \int f \, dx + \int g \, dx",
        "integrals and series of unknown functions are taken to converge": r"\int_a^b f(x) \, dx \text{ is a number}",
        "the fundamental theorem of calculus": r"\int_a^b F'(x) \, dx = F(b) - F(a)",
        "functions with equal derivatives differ by a constant": r"F' = G' \implies F = G + C",
        "integration by substitution": r"\int_a^b f(g(x)) g'(x) \, dx = \int_{g(a)}^{g(b)} f(u) \, du",
        "integration by parts": r"\int_a^b u v' \, dx = [u v]_a^b - \int_a^b u' v \, dx",
        "splitting the range of an integral": r"\int_a^c f \, dx = \int_a^b f \, dx + \int_b^c f \, dx",
        "the symmetry of the integrand": r"\int_{-a}^a f(x) \, dx = \int_0^a (f(x) + f(-x)) \, dx",
        "the monotonicity of integrals": r"f \le g, \ a \le b \implies \int_a^b f \, dx \le \int_a^b g \, dx",
        "Leibniz's integral rule": (
            r"\frac{d}{dt} \int_a^b f \, dx = f(b, t) b' - f(a, t) a' + \int_a^b \frac{\partial f}{\partial t} \, dx"
        ),
        "differentiation under the integral": (
            r"\frac{d}{dt} \int f(x, t) \, dx = \int \frac{\partial f}{\partial t} \, dx"
        ),
        "Fubini's theorem, for integrands taken to be absolutely integrable": (
            r"\int \int f \, dx \, dy = \int \int f \, dy \, dx"
        ),
        "a Gaussian integral converges": r"\int e^{-x^\top A x + b^\top x} \, dx < \infty, \quad A \succ 0",
        "the gamma integral with a complex rate": (
            r"\int_0^\infty x^{s-1} e^{-z x} \, dx = \frac{\Gamma(s)}{z^s}, \quad s > 0, \ \operatorname{Re} z > 0"
        ),
        "the Bose and Fermi integrals": (
            r"\int_0^\infty \frac{x^{s-1}}{e^x \mp 1} \, dx = \Gamma(s) \sum_{k=1}^\infty \frac{(\pm 1)^{k-1}}{k^s},"
            r" \quad s > 1"
        ),
        "the integrals of Dirichlet and Frullani": (
            r"\int_0^\infty \frac{e^{-a x} - e^{-b x}}{x} \, dx = \log \frac{b}{a}, \quad a, b > 0"
        ),
        "partial fractions and the polygamma series": (
            r"\sum_{k=0}^\infty \frac{1}{(k + a)^m} = \frac{(-1)^m \psi^{(m-1)}(a)}{(m-1)!}, \quad a > 0, \ m \ge 2"
        ),
        "the limit of the partial sums": r"\sum_{k=1}^\infty a_k = \lim_{n \to \infty} \sum_{k=1}^n a_k",
        "comparison with a divergent term": r"f \ge g, \ g \to \infty \implies f \to \infty",
        "a power series is differentiated term by term": (
            r"\frac{d}{dx} \sum_{k=0}^\infty a_k x^k = \sum_{k=1}^\infty k a_k x^{k-1}"
        ),
        "asymptotic expansion": r"f(a + h) = f(a) + f'(a) h + O(h^2)",
        "Riemann sums tend to the integral": (
            r"\lim_{n \to \infty} \frac{1}{n} \sum_{k=1}^n f(k/n) = \int_0^1 f(x) \, dx"
        ),
    },
    "Probability": {
        "the axioms of probability": r"0 \le P(A) \le 1, \quad P(A \cup B) = P(A) + P(B) - P(A \cap B)",
        "a probability is the expectation of an indicator": r"P(A) = \mathbb{E}[\mathbf{1}_A]",
        "linearity of expectation, where the moments named exist": (
            r"\mathbb{E}[a X + Y] = a \mathbb{E}[X] + \mathbb{E}[Y]"
        ),
        "expectation is monotone": r"X \le Y \implies \mathbb{E}[X] \le \mathbb{E}[Y]",
        "a joint density adds up to its marginal": r"\sum_y p(x, y) = p(x), \quad \sum_x p(x) = 1",
        "a variance is not negative": r"\mathbb{E}[X^2] - \mathbb{E}[X]^2 \ge 0",
        "Jensen's inequality": r"\mathbb{E}[g(X)] \ge g(\mathbb{E}[X]) \text{ for a convex } g",
        "the law of the unconscious statistician": r"\mathbb{E}[g(X)] = \int g(x) f_X(x) \, dx",
        "the expectation of a product of independent variables": (
            r"X \perp Y \implies \mathbb{E}[X Y] = \mathbb{E}[X] \mathbb{E}[Y]"
        ),
        "functions of independent variables are independent": r"X \perp Y \implies g(X) \perp h(Y)",
        "averaging over one independent variable at a time": (
            r"\mathbb{E}[g(X, Y)] = \mathbb{E}[h(X)], \quad h(x) = \mathbb{E}[g(x, Y)], \ X \perp Y"
        ),
        "conditioning on an event": r"\mathbb{E}[Y \mid A] = \frac{\mathbb{E}[Y \mathbf{1}_A]}{P(A)}, \quad P(A) > 0",
        "taking out what is known": r"\mathbb{E}[g(X) Y \mid X] = g(X) \mathbb{E}[Y \mid X]",
        "given X = x, a function of X has its value at x": (
            r"\mathbb{E}[g(X) Y \mid X = x] = g(x) \mathbb{E}[Y \mid X = x]"
        ),
        "the tower property": r"\mathbb{E}[\mathbb{E}[Y \mid X]] = \mathbb{E}[Y]",
        "conditioning on an independent variable changes nothing": (
            r"X \perp Y \implies \mathbb{E}[Y \mid X] = \mathbb{E}[Y]"
        ),
        "the conditional mean is the best predictor": (
            r"\mathbb{E}[(Y - g(X))^2] \ge \mathbb{E}[(Y - \mathbb{E}[Y \mid X])^2]"
        ),
        "differentiation under the expectation": (
            r"\frac{d}{dt} \mathbb{E}[g(X, t)] = \mathbb{E}\left[\frac{\partial g}{\partial t}\right]"
        ),
        "a generating function determines the distribution": (
            r"\mathbb{E}[e^{t X}] = \mathbb{E}[e^{t Y}] \text{ on an interval} \implies X \sim Y"
        ),
        "an affine function of a normal vector is normal": (
            r"x \sim \mathcal{N}(\mu, \Sigma) \implies A x + b \sim \mathcal{N}(A \mu + b, A \Sigma A^\top)"
        ),
        "Isserlis' theorem": (
            r"\operatorname{Cov}(x^\top A x, x^\top B x) = 2 \operatorname{tr}(A \Sigma B \Sigma),"
            r" \quad x \sim \mathcal{N}(0, \Sigma), \ A = A^\top"
        ),
    },
    "Matrices": {
        "the entries of a product": r"(A B)_{ij} = \sum_k A_{ik} B_{kj}",
        "an index of an entry lies within the matrix": r"1 \le i \le n \text{ in } x_i, \quad x \in \mathbb{R}^n",
        "working entry by entry": r"(a \odot b)_i = a_i b_i, \quad f(a)_i = f(a_i)",
        "the cyclic property of the trace": r"\operatorname{tr}(A B) = \operatorname{tr}(B A)",
        "the mixed-product property": r"(A \otimes B) (C \otimes D) = A C \otimes B D",
        "the determinant of a product": r"\det(A B) = \det A \det B",
        "the determinant of a block matrix": (
            r"\det \begin{pmatrix} A & B \\ C & D \end{pmatrix} = \det A \det(D - C A^{-1} B)"
        ),
        "the matrix determinant lemma": r"\det(B + u v^\top) = (1 + v^\top B^{-1} u) \det B",
        "Sylvester's determinant identity": r"\det(I + A B) = \det(I + B A)",
        "the inverse is the adjugate over the determinant": r"A^{-1} = \frac{\operatorname{adj} A}{\det A}",
        "a one-sided inverse of a square matrix is its inverse": r"A B = I \implies B A = I",
        "the Schur complement": (
            r"\begin{pmatrix} A & B \\ C & D \end{pmatrix}^{-1}"
            r" = \begin{pmatrix} * & * \\ * & (D - C A^{-1} B)^{-1} \end{pmatrix}"
        ),
        "the Sherman–Morrison formula": (
            r"(B + u v^\top)^{-1} = B^{-1} - \frac{B^{-1} u v^\top B^{-1}}{1 + v^\top B^{-1} u}"
        ),
        "a squared length is not negative": r"x^\top x \ge 0, \quad x^\top x = 0 \iff x = 0",
        "a quadratic form has the sign of its matrix": r"A \succeq 0 \implies \operatorname{tr}(U^\top A U) \ge 0",
        "a quadratic form is bounded by the trace": r"A \succeq 0 \implies x^\top A x \le x^\top x \operatorname{tr} A",
        "a positive definite matrix is invertible": r"A \succ 0 \implies \det A > 0",
        "Sylvester's criterion": r"A \succ 0 \iff \det A_{1:k, 1:k} > 0 \text{ for all } k, \quad A = A^\top",
        "the Cauchy–Schwarz inequality": r"(u^\top v)^2 \le (u^\top u) (v^\top v)",
        "completing the square": (
            r"x^\top A x + 2 b^\top x = (x + A^{-1} b)^\top A (x + A^{-1} b) - b^\top A^{-1} b, \quad A \succ 0"
        ),
        "the eigenvalues of a matrix obey its equations": (
            r"A x = \lambda x, \ x \ne 0, \ p(A) = 0 \implies p(\lambda) = 0"
        ),
        "the rank of an idempotent matrix is its trace": (
            r"A^2 = A \implies \operatorname{rank} A = \operatorname{tr} A"
        ),
        "a matrix of full column rank has a definite Gram matrix": (
            r"\operatorname{rank} A = n \implies A^\top A \succ 0, \quad A \in \mathbb{R}^{m \times n}"
        ),
        "the rules of matrix differentiation, in denominator layout": (
            _together("the gradient of a linear form", "the gradient of a quadratic form")
        ),
        "Jacobi's formula": r"\nabla_A \det A = (\det A) (A^{-1})^\top",
    },
}
