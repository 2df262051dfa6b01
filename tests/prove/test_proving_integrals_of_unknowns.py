from tables import each_is, each_names_its_conditions

TRUE = [
    (r"\int p(y) \mu \, dy = \mu \int p(y) dy", r"\mu \in \mathbb{R}^n"),
    (
        r"\int_{\mathbb{R}^n} \exp(t^\top x - x^\top A x) dx"
        r" = \int_{\mathbb{R}^n} \exp(x^\top t) \exp(-x^\top A x) dx",
        r"x \in \mathbb{R}^n",
        r"t \in \mathbb{R}^n",
        r"A \in \mathbb{R}^{n \times n}",
        r"A \succ 0",
    ),
    (
        r"\int_{\mathcal{X}} f(x) \ln(2 \exp(-x^\top x)) dx"
        r" = \ln 2 \int_{\mathcal{X}} f(x) dx - \int_{\mathcal{X}} f(x) x^\top x \, dx",
        r"x \in \mathbb{R}^n",
    ),
    (r"\int_a^b f(x) dx + \int_b^c f(x) dx = \int_a^c f(x) dx",),
    (r"\int_a^b f(x) dx = -\int_b^a f(t) dt",),
    (r"\int_a^b f'(x) dx = f(b) - f(a)",),
    (r"\int_a^b f(x) g'(x) dx = f(b) g(b) - f(a) g(a) - \int_a^b f'(x) g(x) dx",),
    (r"\int_0^a f(x) dx = \int_0^a f(a-x) dx",),
    (r"\int_0^1 f(2x+1) dx = \frac12 \int_1^3 f(u) du",),
    (r"\int_a^b f(g(x)) g'(x) dx = \int_{g(a)}^{g(b)} f(u) du",),
    (r"\frac{d}{dx} \int_0^{x^2} e^{-t^2} dt = 2x e^{-x^4}",),
    (r"\frac{d}{dx} \int_a^x f(t) dt = f(x)", r"f(x) \text{ continuous}"),
    (r"\int x e^x dx = (x-1)e^x + C",),
    (r"\int \frac{dx}{1+x^2} = \arctan x + C",),
    (r"\int_0^x t^{a} e^{-t} dt = a \int_0^x t^{a-1} e^{-t} dt - x^a e^{-x}", r"a>0", r"x>0"),
    (
        r"\int_0^x \frac{b^a}{\Gamma(a)} z^{a-1} e^{-bz} dz = \frac{1}{\Gamma(a)} \int_0^{bx} t^{a-1} e^{-t} dt",
        r"a>0",
        r"b>0",
        r"x>0",
    ),
    (r"\int_0^x t^{a-1} e^{-t} dt + \int_x^\infty t^{a-1} e^{-t} dt = \Gamma(a)", r"a>0", r"x>0"),
    (r"\int_{-a}^a e^{\cos x} dx = 2\int_0^a e^{\cos x} dx",),
    (r"\int_{-\infty}^\infty f(z-y) g(y) dy = \int_{-\infty}^\infty f(x) g(z-x) dx",),
    (
        r"\int_{\mathcal{X}} \int_{\mathcal{Y}} x y f(x) g(y) dy \, dx"
        r" = \int_{\mathcal{X}} x f(x) dx \cdot \int_{\mathcal{Y}} y g(y) dy",
    ),
    (
        r"\int_{\mathcal{X}} \int_{\mathcal{Y}} x p(x,y) dy \, dx"
        r" = \int_{\mathcal{Y}} \int_{\mathcal{X}} x p(x,y) dx \, dy",
    ),
    (r"\int_0^\infty \int_x^\infty f(z) dz \, dx = \int_0^\infty z f(z) dz",),
    (
        r"\int_{-\infty}^\infty (x-\mu)^2 f(x) dx = \int_{-\infty}^\infty x^2 f(x) dx - \mu^2",
        r"\int_{-\infty}^\infty f(x) dx = 1",
        r"\int_{-\infty}^\infty x f(x) dx = \mu",
    ),
    (
        r"\frac{d}{d\theta}\int_0^1 f(x,\theta) dx = \int_0^1 \frac{\partial}{\partial\theta} f(x,\theta) dx",
        r"\theta \text{ allows differentiation under the integral}",
    ),
    (r"\frac{d}{da}\int_0^\infty e^{-ax} dx = -\int_0^\infty x e^{-ax} dx", r"a>0"),
    (r"\int \frac{1}{x} dx = \ln x + C", r"x>0"),
    (r"\int x \cos x \, dx = x \sin x - \int \sin x \, dx",),
    (r"\int_0^1 e^{-x^2} dx \le 1",),
    (r"\int \ln x \, dx = x\ln x - x + C", r"x>0"),
    (r"\int x^n dx = \frac{x^{n+1}}{n+1} + C", r"n \in \mathbb{N}"),
    (
        r"\frac{d}{dc}\left[\int_{-\infty}^c (c-x)f(x) dx + \int_c^\infty (x-c) f(x) dx\right]"
        r" = \int_{-\infty}^c f(x) dx - \int_c^\infty f(x) dx",
        r"f(x) \text{ continuous}",
        r"c \text{ allows differentiation under the integral}",
    ),
    (r"\frac{d}{dq}\sum_{k=0}^\infty q^k = \sum_{k=1}^\infty kq^{k-1}", r"0<q<1"),
    (r"\sum_{k=1}^\infty k^2 p(1-p)^{k-1} = \frac{2-p}{p^2}", r"0<p \le 1"),
    (r"\int_{-\infty}^\infty f(ax) dx = \frac{1}{|a|} \int_{-\infty}^\infty f(x) dx", r"a \ne 0"),
    (r"\int c \, p(y|\theta) \theta^a \theta^b d\theta = c \int p(y|\theta) \theta^{a+b} d\theta", r"\theta>0"),
]

FALSE = [
    (r"\int p(y) \mu \, dy = 2 \mu \int p(y) dy", r"\mu \in \mathbb{R}^n"),
    (r"\frac{d}{dx}\int_0^\infty \frac{\sin(xt)}{t} dt = \int_0^\infty \cos(xt) dt", r"x>0"),
    (r"\int x \, dx = x^2",),
    (r"\int y p(y) dy + 1 = \int y p(y) dy + 2",),
    (r"\frac{d^2}{dx^2}\int_0^1 f(t)|t-x| dt = 0", r"0<x<1"),
    (r"\frac{d^2}{dx^2}\int_{-\infty}^\infty f(t)|t-x| dt = 0",),
    (r"\int_0^1 f(x^2) dx = \int_0^1 f(u) du",),
    (r"\int_{-1}^1 f(x^2) dx = \int_1^1 \frac{f(u)}{2\sqrt u} du",),
    (r"\int_0^\pi f(\sin x) dx = 0",),
    (r"\int_a^b f(x)^2 dx \ge 0",),
    (r"\int_0^1 f(x) g(x) dx = \int_0^1 f(x) dx \cdot \int_0^1 g(x) dx",),
    (r"\int_0^1 \int_0^x f(x,y) dy \, dx = \int_0^1 \int_0^y f(x,y) dx \, dy",),
    (r"\int_{-\infty}^\infty f(ax) dx = \frac1a \int_{-\infty}^\infty f(x) dx", r"a<0"),
]

UNDECIDED = [
    (
        r"\int_{\mathbb{R}^n} \exp(t^\top x + x^\top A x) dx"
        r" = \int_{\mathbb{R}^n} \exp(x^\top t) \exp(x^\top A x) dx",
        r"x \in \mathbb{R}^n",
        r"t \in \mathbb{R}^n",
        r"A \in \mathbb{R}^{n \times n}",
        r"A \succ 0",
    ),
    (
        r"\int_{\mathbb{R}^n} \exp(t^\top x + b) dx = e^b \int_{\mathbb{R}^n} \exp(t^\top x) dx",
        r"x \in \mathbb{R}^n",
        r"t \in \mathbb{R}^n",
    ),
    (r"\int_0^\infty (1-F(x)) dx = \int_0^\infty 1 dx - \int_0^\infty F(x) dx",),
    (r"\int_0^1 \frac{f(x)-f(0)}{x} dx = \int_0^1 \frac{f(x)}{x} dx - \int_0^1 \frac{f(0)}{x} dx",),
    (r"\int_0^\infty (1+f(x)^2) dx = 2 \int_0^\infty \frac{1+f(x)^2}{2} dx",),
    (r"\int_0^\infty e^{f(x)^2} dx = 2 \int_0^\infty \frac12 e^{f(x)^2} dx",),
    (r"\int 2x \, dx = x^3/3", r"x=2"),
    (r"\int_{-\infty}^\infty (F(x+1)-F(x)) dx = 0",),
    (r"\int_0^\infty (F(x)-F(x+1)) dx = \int_0^1 F(x) dx",),
    (r"\int_1^\infty (F(x-1)-F(x)) dx = \int_0^1 F(x) dx",),
    (r"\frac{d}{dx}\int_0^x \operatorname{sgn}(t) dt = \operatorname{sgn}(x)",),
    (r"\frac{d}{d\theta}\int_0^\infty \mathbb{1}(x<\theta) f(x) dx = 0", r"\theta>0"),
    (r"\int_0^\infty \frac{d}{dx} f(x) dx = -f(0)",),
]


NEEDS_A_CONDITION = [
    (["x ≠ 0"], r"\int \frac{dx}{x} = \ln|x| + C"),
    (
        ["p(x) > 0 for all x"],
        r"\int_{\mathcal{X}} 2 p(x) \ln p(x) dx"
        r" = \int_{\mathcal{X}} p(t) \ln(p(t)^2) dt",
    ),
]


test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_a_claim_that_does_not_follow_is_left_open = each_is("open", UNDECIDED)
test_a_missing_condition_is_named = each_names_its_conditions(NEEDS_A_CONDITION)
