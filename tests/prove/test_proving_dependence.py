"""What depends on what, where no formula shows it."""

import pytest

NORMAL = r"X \sim \mathcal{N}(\theta,1)"
COIN = r"X \sim \mathrm{Bernoulli}(p); 0<p<1"
THINNED = r"N \sim \mathrm{Poisson}(\lambda); Y \mid N \sim \mathrm{Bin}(N,p)"
STANDARDISED = r"z \sim N(0,1); z = \frac{x-\mu}{\sigma}; \sigma>0"
UNIFORMS = r"X \sim U(0,1); Y \sim U(0,1)"
WAITS = r"X \sim \mathrm{Exp}(a); Y \sim \mathrm{Exp}(b); X \perp Y"


def statements(*cases):
    return pytest.mark.parametrize(("expected", "claim", "assumptions"), cases)


@pytest.fixture
def judge(verdict):
    return lambda claim, assumptions: verdict(claim, *filter(None, assumptions.split("; ")))


@statements(
    ("proved", r"\frac{d}{d\theta}\mathbb{E}[X] = 1", NORMAL),
    ("open", r"\frac{d}{d\theta}\mathbb{E}[X] = 0", NORMAL),
    ("proved", r"\frac{d}{dp}\operatorname{Var}(X) = 1-2p", COIN),
    ("open", r"\frac{d}{dp}\operatorname{Var}(X) = 0", COIN),
    ("open", r"\frac{d}{d\theta}\mathbb{E}[X] = 0", NORMAL + r"; \theta = 0"),
    ("open", r"\frac{d}{ds}\mathbb{E}[sX] = \mathbb{E}[X]", NORMAL + r"; \theta = 2s"),
    ("open", r"\frac{d}{dm}\mathbb{E}[X] = 0", r"X \text{ random}; \mathbb{E}[X] = m"),
    ("open", r"\frac{d}{dp}\operatorname{Var}(X) = 0", COIN + r"; \mathbb{E}[X] = 1/3"),
    ("open", r"\int_0^1 \mathbb{E}[X] \, dp = p", COIN),
    ("open", r"\lim_{\theta \to 0} \mathbb{E}[X] = \theta", NORMAL),
    ("open", r"\left. \mathbb{E}[X] \right|_{\theta=0} = \theta", NORMAL),
    ("open", r"\mathbb{E}[X] \overset{+c}{=}_m 0", r"X \text{ random}; \mathbb{E}[X] = m"),
    ("open", r"\nabla_m \mathbb{E}[a^\top x] = 0", r"a, x, m \in \mathbb{R}^n; x \sim N(m, I)"),
    ("proved", r"\mathbb{E}[\frac{\partial}{\partial\theta}(X-\theta)^2] = 0", NORMAL),
    ("proved", r"\frac{d}{dt}P(X \le t) = ae^{-at}", r"X \sim \mathrm{Exp}(a); t>0"),
    ("open", r"\frac{d}{dt}P(X \le t) = ae^{-at}", r"X \sim \mathrm{Exp}(a); t \ge 0"),
)
def test_an_average_depends_on_the_parameters_of_its_law(judge, expected, claim, assumptions):
    assert judge(claim, assumptions) == expected


@statements(
    ("proved", r"\operatorname{Var}(x) = \sigma^2", STANDARDISED),
    ("open", r"\operatorname{Var}(z) = 0", STANDARDISED),
    ("false", r"\operatorname{Var}(x) = 0", r"x \text{ random}; x + y = 1"),
    ("proved", r"\mathbb{E}[X] = \mu", r"\frac{X-\mu}{\sigma} \sim N(0,1); \sigma>0"),
    ("false", r"\operatorname{Var}(X+Y) = \operatorname{Var}(X)", r"X \text{ random}"),
    ("proved", r"\operatorname{Var}(X+Y) = \operatorname{Var}(X)", r"X \text{ random}; Y \in \mathbb{R}"),
    ("false", r"\operatorname{Var}(X+Y) = 1", r"X \sim N(0,1); \mathbb{E}[Y] = 0"),
    ("proved", r"\mathbb{E}[2X] = 2\mu", r"\mathbb{E}[X] = \mu"),
    ("false", r"\operatorname{Var}(y) = 0", r"\varepsilon = y - bx; x, \varepsilon \text{ random}"),
    ("open", r"X \perp Y", r"X \text{ random}"),
    ("open", r"\operatorname{Cov}(X_1,X_2) = 0", r"\theta \sim N(0,1); X_i \overset{iid}{\sim} N(\theta,1)"),
    ("open", r"P(N=0) = 0", THINNED),
    ("proved", r"P(N=0) = e^{-\lambda}", THINNED),
    ("open", r"\mathbb{E}[Y] = \mathbb{E}[X]", r"a = 1; Y \mid X=a \sim N(a,1)"),
    ("false", r"Y \ge 0", r"X \text{ random}; Y \mid X \in (0,1) \sim \mathrm{Exp}(1)"),
    ("false", r"\operatorname{Var}(X_1-\bar{X}) = 1", r"X_i \overset{iid}{\sim} N(\mu,1)"),
    ("false", r"\operatorname{Var}(x+y) = 1", r"x \sim N(0,1)"),
)
def test_what_is_random(judge, expected, claim, assumptions):
    assert judge(claim, assumptions) == expected


@statements(
    ("open", r"(AB)^\top = A^\top B^\top", ""),
    ("open", r"\det(A+B) = \det A + \det B", ""),
    ("open", r"AB = BA", r"A \succ 0; B \succ 0"),
    ("open", r"AB = BA", r"A, B \in \mathbb{C}^{n \times n}"),
    ("open", r"AB = BA", r"A, B \in M_n(\mathbb{R})"),
    ("open", r"z^2 \ge 0", r"z \in \mathbb{C} \setminus \mathbb{R}"),
    ("proved", r"(cA)^\top = cA^\top", r"A \in \mathbb{R}^{n \times n}"),
    ("false", r"\operatorname{tr}(\operatorname{diag}(d)) \ne 0", r"d \in \mathbb{R}^n; d_i \ne 0"),
    ("proved", r"\operatorname{tr}(\operatorname{diag}(d)) > 0", r"d \in \mathbb{R}^n; d_i > 0"),
)
def test_no_matrix_passes_for_a_number(judge, expected, claim, assumptions):
    assert judge(claim, assumptions) == expected


@statements(
    ("proved", r"P(A \cup B) = P(A) + P(B) - P(B \cap A)", ""),
    ("false", r"P(A \cup B) = P(A) + P(B)", ""),
    ("proved", r"P(A \cup B) = P(A) + P(B)", r"P(A \cap B) = 0"),
    ("proved", r"P(A \cup B \cup C) \le P(A) + P(B) + P(C)", ""),
    ("proved", r"P((A \cup B)^c) = P(A^c \cap \bar{B})", ""),
    ("proved", r"P(A \setminus B) = P(A) - P(A \cap B)", ""),
    ("proved", r"P(A \cap B) \ge P(A) + P(B) - 1", ""),
    ("false", r"P(A \cap B) \ge P(A) P(B)", ""),
    ("proved", r"P(A) = P(A \mid B) P(B) + P(A \mid B^c) P(B^c)", r"0 < P(B) < 1"),
    ("conditional", r"P(A \cap B) = P(A \mid B) P(B)", ""),
)
def test_named_events(judge, expected, claim, assumptions):
    assert judge(claim, assumptions) == expected


@statements(
    ("proved", r"\mathbb{E}[\max(X,Y)] = \frac23", UNIFORMS + r"; X \perp Y"),
    ("open", r"\mathbb{E}[\max(X,Y)] = \frac12", UNIFORMS + r"; X \perp Y"),
    ("conditional", r"\mathbb{E}[\max(X,Y)] = \frac23", UNIFORMS),
    ("proved", r"P(X<Y) = \frac{a}{a+b}", WAITS),
    ("proved", r"\mathbb{E}[\min(X,Y)] = \frac{1}{a+b}", WAITS),
    ("proved", r"\operatorname{Var}(X) = \frac{n^2-1}{12}", r"X \sim \mathrm{Unif}\{1,\dots,n\}"),
    ("open", r"\mathbb{E}[X^2] = \frac13", r"X \sim \mathrm{Unif}\{0,1\}"),
    ("proved", r"\operatorname{Var}(X) = \frac{r(1-p)}{p^2}", r"X \sim \mathrm{NegBin}(r,p)"),
    ("false", r"\operatorname{Var}(X) = \frac{r(1-p)}{p}", r"X \sim \mathrm{NegBin}(r,p)"),
)
def test_pairs_and_counts(judge, expected, claim, assumptions):
    assert judge(claim, assumptions) == expected
