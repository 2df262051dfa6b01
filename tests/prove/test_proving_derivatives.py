from tables import each_is

TRUE = [
    (r"\frac{d}{dx} x^x = x^x (\log x + 1)", r"x > 0"),
    (r"\frac{d}{dx} x^n = n x^{n-1}", r"n \in \mathbb{N}"),
    (r"\frac{d}{dx} x^2 = 4", r"x = 2"),
    (r"\frac{d}{dx} \log|x| = \frac1x", r"x \ne 0"),
    (r"\frac{d}{dx} \arcsin x = \frac{1}{\sqrt{1-x^2}}", r"|x| < 1"),
    (r"\frac{d}{dx} \frac{f(x)}{g(x)} = \frac{f'(x) g(x) - f(x) g'(x)}{g(x)^2}", r"g(x) \ne 0"),
    (r"\frac{d^2}{dx^2} f(g(x)) = f''(g(x)) g'(x)^2 + f'(g(x)) g''(x)",),
    (r"\frac{\partial}{\partial \sigma^2} \log \sigma = \frac{1}{2\sigma^2}", r"\sigma > 0"),
    (r"\left.\frac{d}{dt} e^{\mu t + \sigma^2 t^2/2}\right|_{t=0} = \mu",),
    (r"\frac{\partial}{\partial a} \log \Gamma(a) = \psi(a)", r"a > 0"),
    (r"\frac{d}{dx} \Phi(x) = \frac{e^{-x^2/2}}{\sqrt{2\pi}}",),
    (
        r"\frac{\partial}{\partial z_j} \frac{e^{z_i}}{\sum_{k=1}^K e^{z_k}} = p_i (\delta_{ij} - p_j)",
        r"p_i := \frac{e^{z_i}}{\sum_{k=1}^K e^{z_k}}",
        r"i, j \in \mathbb{N}",
        r"i \le K",
        r"j \le K",
    ),
    (r"\frac{\partial}{\partial x_i} \sum_{i=1}^n x_i y_i = y_i", r"i \in \mathbb{N}", r"i \le n"),
    (
        r"\frac{\partial}{\partial \theta} \prod_{i=1}^n \theta x_i = n \theta^{n-1} \prod_{i=1}^n x_i",
        r"\theta > 0",
        r"x_i > 0",
    ),
    (r"\frac{d}{dx} \max(x, 0)^2 = 2x", r"x > 0"),
    (
        r"\frac{\partial}{\partial \mu_k} \sum_{i=1}^n \sum_{j=1}^K r_{ij} (x_i - \mu_j)^2 = -2 \sum_{i=1}^n r_{ik} "
        r"(x_i - \mu_k)",
        r"k \in \mathbb{N}",
        r"k \le K",
    ),
    (
        r"\frac{\partial}{\partial w_{jk}} \sum_{i=1}^n \left(\sum_{l=1}^m w_{il} x_l - y_i\right)^2 = 2 x_k "
        r"\left(\sum_{l=1}^m w_{jl} x_l - y_j\right)",
        r"j, k \in \mathbb{N}",
        r"j \le n",
        r"k \le m",
    ),
    (
        r"\frac{\partial}{\partial x_j} \sqrt{\sum_{i=1}^n x_i^2} = \frac{x_j}{\sqrt{\sum_{i=1}^n x_i^2}}",
        r"j \in \mathbb{N}",
        r"j \le n",
        r"\sum_{i=1}^n x_i^2 > 0",
    ),
    (
        r"\frac{\partial}{\partial x_j} \prod_{i=1}^n x_i = \frac{1}{x_j}\prod_{i=1}^n x_i",
        r"x_i > 0",
        r"j \in \mathbb{N}",
        r"j \le n",
    ),
    (
        r"\frac{\partial}{\partial x_j} \sum_{i=1}^{n-1} (x_{i+1} - x_i)^2 = 2(2x_j - x_{j-1} - x_{j+1})",
        r"j \in \mathbb{N}",
        r"2 \le j \le n-1",
    ),
    (
        r"\frac{\partial^2}{\partial x^2} \frac{1}{r} + \frac{\partial^2}{\partial y^2} \frac{1}{r} + "
        r"\frac{\partial^2}{\partial z^2} \frac{1}{r} = 0",
        r"r := \sqrt{x^2+y^2+z^2}",
        r"r > 0",
    ),
    (
        r"\frac{\partial u}{\partial t} = D \frac{\partial^2 u}{\partial x^2}",
        r"u := \frac{1}{\sqrt{4\pi D t}} e^{-x^2/(4Dt)}",
        r"t > 0",
        r"D > 0",
    ),
    (r"\frac{d}{dx} \log(x + \sqrt{x^2+1}) = \frac{1}{\sqrt{x^2+1}}",),
    (r"\frac{d}{dx} \tan x = 1 + \tan^2 x", r"\cos x \ne 0"),
    (r"\frac{d}{dx} a^x = a^x \ln a", r"a > 0"),
    (r"\frac{d}{dx} \log_a x = \frac{1}{x \ln a}", r"a > 1", r"x > 0"),
    (r"\left.\frac{d^2}{dt^2} (1 - p + p e^t)^n \right|_{t=0} = np(1-p) + n^2p^2", r"0 < p < 1", r"n \in \mathbb{N}"),
    (r"\frac{d}{dx} \left(1 - (1 - F(x))^n\right) = n (1 - F(x))^{n-1} F'(x)", r"n \in \mathbb{N}"),
    (
        r"\frac{\partial}{\partial \alpha} \log \mathrm{B}(\alpha, \beta) = \psi(\alpha) - \psi(\alpha + \beta)",
        r"\alpha > 0",
        r"\beta > 0",
    ),
    (
        r"\frac{d}{dp} \binom{n}{k} p^k (1-p)^{n-k} = \binom{n}{k} p^{k-1} (1-p)^{n-k-1} (k - np)",
        r"0 < p < 1",
        r"n \in \mathbb{N}",
        r"k \in \mathbb{N}_0",
    ),
    (
        r"\frac{\partial}{\partial \theta} \log \sum_{k=1}^K \pi_k e^{\theta x_k} = \frac{\sum_{k=1}^K \pi_k x_k "
        r"e^{\theta x_k}}{\sum_{k=1}^K \pi_k e^{\theta x_k}}",
        r"\pi_k > 0",
    ),
    (
        r"\frac{\partial}{\partial \mu} \sum_{i=1}^n |x_i - \mu| = -\sum_{i=1}^n \operatorname{sgn}(x_i - \mu)",
        r"x_i \ne \mu",
    ),
]

FALSE = [
    (
        r"\frac{d}{dx}(xz) = z",
        r"z = 2y",
        r"y = x^2",
    ),
    (r"\frac{d}{dx} x^x = x \cdot x^{x-1}", r"x > 0"),
    (r"\frac{d}{dx} x^2 = 0", r"x = 2"),
    (r"\frac{dy}{dx} = 0",),
    (r"\frac{d}{dx} f(g(x)) = f'(g(x))",),
    (r"\frac{\partial}{\partial \sigma^2} \log \sigma = \frac{1}{\sigma}", r"\sigma > 0"),
    (r"\frac{d}{dx} (xy) = y", r"y = x^2"),
]

UNDECIDED = [
    (
        r"\frac{\partial}{\partial a_{12}} \det A = 0",
        r"A \in \mathbb{R}^{2 \times 2}",
    ),
    (r"\frac{\partial}{\partial x_1}(x_1-\bar x)^2 = 2(x_1-\bar x)",),
    (
        r"\frac{d}{dx}(xy) = y",
        r"x^2 = y",
    ),
    (
        r"\frac{d}{dx}(x+y) = 1",
        r"x^2+y^2 = 1",
    ),
    (r"\frac{d}{dx} \lfloor x \rfloor = 0",),
]


NEEDS_A_CONDITION = [
    (r"\frac{d}{dx} |x| = \frac{x}{|x|}",),
    (r"\frac{d}{dx} \log x = \frac1x",),
    (r"\frac{\partial}{\partial x_j} \sum_{i=1}^n x_i^2 = 2 x_j", r"j \in \mathbb{N}"),
    (r"\frac{\partial}{\partial \sigma^2} \sigma^4 = 2\sigma^2",),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_asked_for = each_is("conditional", NEEDS_A_CONDITION)
