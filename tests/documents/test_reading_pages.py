"""Small pages, and the verdict on each of their steps."""

import gc

import pytest

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document
from stepcheck.model import InputError
from stepcheck.printing import latex, plain


@pytest.fixture
def check(tmp_path):
    def check(text, **options):
        path = tmp_path / "notes.md"
        path.write_text(text, "utf-8")
        return check_steps(read_document(path, **options)).outcomes

    return check


@pytest.fixture
def verdicts(check):
    def verdicts(text, **options):
        return " ".join("suspect" if outcome.suspect else outcome.verdict for outcome in check(text, **options))

    return verdicts


def directive(*texts):
    return "".join(f"<!-- stepcheck: {text} -->\n" for text in texts)


ROOT = r"$$\sqrt{x^2} = x$$"

DIRECTIVES = [
    (ROOT, "conditional"),
    (directive("assume x > 0") + ROOT, "proved"),
    (ROOT + directive("assume x > 0") + ROOT + directive("reset") + ROOT, "conditional proved conditional"),
    (directive("claim", "assume m > 0", "define m = x") + ROOT, "proved"),
    (directive("claim") + "$$x^2 - 4 = 0$$", "refuted"),
    (directive("claim") + r"Let $x > 0$. " + ROOT, "conditional"),
    (directive("claim") + r"$$2x = 6 \implies x = 3$$", "proved"),
    (directive("claim") + r"$$\frac{d}{dx} u^2 = 2 u u'$$", "proved"),
    (directive("given Euclid") + "$$a^2 + b^2 = c^2$$ So $$c^2 - b^2 = a^2$$", "assumed proved"),
    (directive("skip") + "$$1 = 2$$ $$2 + 2 = 4$$", "proved"),
    (directive("asume x = 1") + "$$(x+1)^2 = x^2 + 3$$ $$1 + 1 = 3$$", "unread open refuted"),
    (directive("define x = x + 1") + "$$1 + 1 = 2$$", "unread proved"),
]

ROLES = [
    ("$$(a+b)^2 = a^2 + b^2$$", "refuted"),
    ("$$(x+1)^2 = x^2 + 1$$", "refuted"),
    ("Suppose we expand. We know that $$(a+b)^2 = a^2 + b^2$$", "refuted"),
    ("$$x^2 - 4 = 0$$", "open"),
    ("$$x^2 = 2x + 3$$", "open"),
    ("$$y = ax + b$$", "open"),
    ("$$y := ax + b$$", "assumed"),
    ("Let $$y = ax + b$$", "assumed"),
    ("$$y = ax + b$$ $$y - b = ax$$", "assumed proved"),
    ("$$x_{k+1} = 2 x_k$$", "open"),
    (r"Solve $$3x + 1 = x + 5 \\ 2x = 4 \\ x = 2$$", "assumed proved proved"),
    (r"Solve $$3x + 1 = x + 5 \\ 2x = 6 \\ x = 3$$", "assumed refuted open"),
    ("Solve $$2x + 3 = 7$$ Subtracting 3 gives $$2x = 4$$ and so $$x = 2$$", "assumed proved proved"),
    (r"Solve the system $$x + y = 1 \\ x - y = 1$$", "assumed assumed"),
    (r"$$0 &= \frac{d}{dx} (x-a)^2 \\ &= 2(x-a) \\ &= x - a$$", "assumed proved proved"),
    (r"$$0 &= \frac{d}{dx} (x-a)^2 \\ &= 2(x+a)$$", "assumed refuted"),
    (r"$$(a+b)^2 &= a^2 + 2ab + b^2 \\ (a-b)^2 &= a^2 + 2ab + b^2$$", "proved refuted"),
]

CONTEXT = [
    (r"$$\sum_{i=1}^n (x_i - \bar{x}) = 0$$", "proved"),
    (r"$$\sum_{i=1}^n (x_i - m) = 0$$ where $m = \frac1n \sum_{i=1}^n x_i$.", "proved"),
    (r"$$\sum_{i=1}^n (x_i - m) = 0$$", "open"),
    (r"Let $q = 1 - p$. Then $$pq + p^2 = p$$", "proved"),
    (r"Let $x > 0$. " + ROOT, "proved"),
    (r"Let $u = x^2$. Then $$\frac{d}{dx} (u x) = u$$", "refuted"),
    (r"$$\frac{dy}{dx} = 0$$", "open"),
    (r"$$\frac{d}{dx} y^2 = 2y \frac{dy}{dx}$$", "proved"),
    (r"$$\frac{d}{dx} y^2 = 3y \frac{dy}{dx}$$", "refuted"),
    (r"Let $A$ and $B$ be $n \times n$ matrices. Then $$(A+B)^2 = A^2 + 2AB + B^2$$", "refuted"),
    (r"Here $A$ is $n \times n$, and $B$ is $n \times n$. Then $$(A+B)^2 = A^2 + 2AB + B^2$$", "refuted"),
    ("İİİİİİİİİİİİİİ. Let $x$ be a\npositive number. " + ROOT, "proved"),
    ("Take a positive number\n\n$x$. " + ROOT, "proved"),
    (r"A positive number is enough. Take $x$. " + ROOT, "conditional"),
    (r"Let $X \sim t(5)$. Then $$\mathrm{Var}(X) = \frac53$$", "proved"),
    (r"Take $y \text{ random}$. Then $$E[(c y)^2] = c^2 E[y^2]$$", "proved"),
    (r"$$(y - Xb)^\top (y - Xb) = y^\top y - 2 b^\top X^\top y + b^\top X^\top X b$$", "proved"),
    (r"$$\mathrm{Var}(aX + b) = a^2 \mathrm{Var}(X)$$", "proved"),
    (r"$$\mathrm{Var}(aX + b) = a \mathrm{Var}(X)$$", "refuted"),
    (r"$$\sum_{i=1}^n w_i (x_i + c) = \sum_{i=1}^n w_i x_i + c$$", "open"),
    (r"Assume $\sum_{i=1}^n w_i = 1$. Then $$\sum_{i=1}^n w_i (x_i + c) = \sum_{i=1}^n w_i x_i + c$$", "proved"),
    (r"$$f(x) = (x+1)^2$$ Expanding gives $$f(x) = x^2 + 2x + 1$$", "assumed proved"),
    (r"$$f(x) = (x+1)^2$$ Expanding gives $$f(x) = x^2 - 2x + 1$$", "assumed refuted"),
    (r"Let $$f(x) = x^2$$ Now consider $$f(x) = x^3$$", "assumed assumed"),
    ("# One\nLet $x = 0$.\n# Two\n$$(x+y)^2 = x^2 + y^2$$", "refuted"),
]

THEOREM = "**Theorem.** Let $S = (a+b)^2 - (a-b)^2$. Then $$S = {}$$\n\n**Proof.** We have $$S = {}$$"

TRUST = [
    (THEOREM.format("4ab", "2ab + 2ab = 4ab"), "proved proved proved"),
    (THEOREM.format("2ab", "2ab + 2ab = 4ab"), "refuted proved proved"),
    (THEOREM.format("2ab", "ab + ab = 2ab"), "open refuted proved"),
    ("**Theorem.** $$T = 4ab$$\n\n**Proof.** Clearly $$T = 4ab$$", "open open"),
    (r"$$s = (a+b)^2 = a^2 + b^2$$ Hence $$s - b^2 = a^2$$", "assumed refuted open"),
    (r"$$(a+b)^2 &= a^2 - 2ab + b^2 \\ &= b^2 + 2ab + a^2$$", "refuted open"),
    (r"$$(a+b)^2 &= a^2 - 2ab + b^2 \\ &= b^2 + 3ab + a^2$$", "refuted refuted"),
]

SUSPECTS = [
    (r"$$2(a+b) &= 2 (a + b \\ &= 2a + 2b \\ &= 2b + 2a$$", "suspect open proved"),
    (r"$$2(a+b) = 2a + 2b +$$", "suspect"),
    (r"$$S = \sum_{i=1}^n 2 x_i = 2 \sum_{i=1}^n x_j$$", "assumed suspect"),
    (r"$$g = (u + v)^2 = u^2 + 2uv + v^2 = (w + v)(u + v)$$", "assumed proved suspect"),
    (r"It follows that $$e^{-x} < 0$$", "suspect"),
    (r"$$f(x) = e^{-lambda x}$$", "suspect"),
    (r"$$c = \sum_{j=1}^k \log k_j$$", "suspect"),
    (r"$$T = \sum_{i=1}^a \sum_{j=1}^b u_{ij}^2$$ $$R = \sum_{i=1}^a \sum_{j=1}^b u_i$$", "open suspect"),
    (r"$$s = (m_1 + m_2)^2 = m_1^2 + 2 m_1 m_1 + m_2^2$$", "assumed refuted"),
    (r"The updates are $$a' &= a + x \\ a' &= a + y$$", "assumed suspect"),
]


@pytest.mark.parametrize(("text", "expected"), DIRECTIVES + ROLES + CONTEXT + TRUST + SUSPECTS)
def test_page(verdicts, text, expected):
    assert verdicts(text) == expected


def test_assume_option(verdicts):
    assert verdicts(ROOT, assume=["x > 0"]) == "proved"
    with pytest.raises(InputError, match="--assume"):
        verdicts(ROOT, assume=["x >"])


def test_success_under_one_reading_is_conditional_on_a_line_that_can_be_pasted_in(check, verdicts):
    page = r"$$\sum (x_i + c) = \sum x_i + Nc$$"
    (outcome,) = check(page)
    assert outcome.verdict == "conditional"
    assert verdicts(directive(*(f"assume {latex(term)}" for term in outcome.conditions)) + page) == "proved"


NO_MISTAKE = {
    "a differential equation": r"$$\frac{dy}{dx} = 2y$$ $$\frac{d^2 u}{dt^2} = \frac{du}{dt}$$",
    "a symmetry": r"$$E[X] = E[-X]$$ $$\sigma_x \sigma_y = -\sigma_y \sigma_x$$ $$P(X = 0) = P(X = 1)$$",
    "a property stated in a display": r"$$A^T = -A$$ so $$x^T A x = x^T A^T x = -x^T A x$$",
    "a property stated in words": r"Since $Q$ is orthogonal, $$\|Qx\|^2 = x^T Q^T Q x = x^T x$$",
    "a binary variable": r"Because $y$ is 0 or 1, $$s = y^2 - 2yp + p^2 = y - 2yp + p^2$$",
    "an unstated constraint": r"$$(x+y)^2 = x^2 + 2xy + y^2 = 1 + 2xy$$",
    "cross terms that vanish": r"$$s = r^T r + r^T X b + b^T X^T r = r^T r$$",
    "stationarity": r"$$v = \phi^2 \mathrm{Var}(X_{t-1}) + 1 = \phi^2 \mathrm{Var}(X_t) + 1$$",
    "a recursion": r"$$T(n) = 2T(n/2) + n = 4T(n/4) + 2n$$",
    "two formulas for one letter": r"$$V = \pi r^2 h$$ $$V = \frac13 \pi r^2 h$$",
    "a system without a word": r"$$x + y = 3 \\ x - y = 3$$",
    "a list of roots": r"Solve $$(x-1)(x-3) = 0$$ $$x = 1, \quad x = 3$$",
    "cases": r"If $a > 0$, then $$g(y) = \frac{y}{a}$$ and if $a < 0$, then $$g(y) = -\frac{y}{a}$$",
    "a sign given in words": r"When $x$ is negative, $$h = \sqrt{x^2} + 1 = 1 - x$$",
    "an inequality on an unstated range": r"$$t = n^2 + 3n + 1 \le 5n^2$$",
    "constants of integration": r"$$\int 2(x+1) \, dx = (x+1)^2 + C = x^2 + 2x + C$$",
    "differentials": r"$$d(PV) = P \, dV + V \, dP$$",
    "rounding": r"$$\sqrt{2} = 1.414$$ $$1000 \cdot 1.05^{10} = 1629$$ $$\pi \approx 3$$",
    "other units": r"$$\sin 30 = 0.5$$ $$\log 8 = 3$$",
    "an approximation": r"For small angles, $$F = -mg \sin\theta = -mg\theta$$",
    "another arithmetic": r"Modulo 5, $$3 \cdot 4 = 12 = 2$$",
    "a warning": r"A common mistake is to write $$(a+b)^2 = a^2 + b^2$$",
    "a likelihood": r"$$p(y | \mu) = e^{-(\mu - y)^2 + y^2}$$ so $$p(y | \mu) \propto e^{-(\mu - y)^2}$$",
    "a derivative at a point": r"$$f(x) = (x - m)^2$$ At the minimum, $$\nabla_x^2 f(m) = 2$$",
    "a model equation beside a derivative": r"$$y = bx + \epsilon$$ $$\frac{d}{db} (y - bx)^2 = -2x(y - bx)$$",
    "a density on its support": r"$$p = \mathrm{Poisson}(y; \lambda) = \frac{\lambda^y e^{-\lambda}}{y!}$$",
    "an estimate by analogy": r"Let $\hat s = r^2$. $$r^2/\hat s + r_0^2/\hat s_0 + \hat s_0 = 2 + \hat s_0$$",
    "the slope of an unstated mean": r"$$\frac{\partial}{\partial a} E[g(Z)] = -3 - 3$$",
    "the summation convention": r"$$\delta_{ii} = 3$$ $$s = A_{ij} x_i x_j = \frac12 (A_{ij} + A_{ji}) x_i x_j$$",
    "a column written with binom": r"$$2 \binom{x}{y} = \binom{2x}{2y}$$",
    "a column that the words name": r"For vectors we have $$2 \binom{a}{b} = \binom{2a}{2b}$$",
    "a dot product": r"$$\|x - y\|^2 = \|x\|^2 - 2 x \cdot y + \|y\|^2$$",
}

MISTAKES = [
    r"$$\sum_{i=1}^n x_i^2 - 2 \bar x \sum_{i=1}^n x_i + n \bar x^2 = \sum_{i=1}^n x_i^2 + n \bar x^2$$",
    r"Let $f(x) = x^2 e^x$. Then $$f'(x) = 2x e^x$$",
    r"$$y = x^2 \sin x$$ $$y' = 2x \sin x - x^2 \cos x$$",
    r"$$\int x^2 \, dx = \frac{x^3}{2} + C$$",
    r"$$\log(a + b) = \log a + \log b$$",
    r"$$(AB)^{-1} = A^{-1} B^{-1}$$",
    r"Let $X \sim \mathrm{Poisson}(\lambda)$. Then $$E[X^2] = \lambda^2$$",
    r"$$3x + 5 = 11$$ $$3x = 16$$",
    r"$$x^2 - 5x + 6 = 0 \implies x = 2 \text{ or } x = 4$$",
    r"$$\frac38 = 0.475$$",
    r"$$\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - \bar x^2$$",
    r"$$\frac{n}{\lambda} - \sum_{i=1}^n x_i = 0 \implies \hat\lambda = \frac1n \sum_{i=1}^n x_i$$",
    r"$$\nabla_w \|y - Xw\|^2 = 2 X^T (y - Xw)$$",
    r"$$R = \sum_{i=1}^n u_i = u^T u$$",
    r"$$t = x_{ij} (y_{ij} + z_{ij}) = x_{ij} y_{ij} - x_{ij} z_{ij}$$",
    r"$$2 \binom{n}{k} = \binom{2n}{2k}$$",
    r"$$\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \binom{x}{y} = \binom{x - 2y}{3x + 4y}$$",
]


@pytest.mark.parametrize("kind", NO_MISTAKE)
def test_what_a_reader_would_accept_raises_no_alarm(verdicts, kind):
    assert not {"refuted", "suspect"} & set(verdicts(NO_MISTAKE[kind]).split())


@pytest.mark.parametrize("text", MISTAKES)
def test_a_planted_slip_is_refuted_once(verdicts, text):
    found = verdicts(text).split()
    assert (found[-1], found.count("refuted")) == ("refuted", 1)


def test_reading_leaves_garbage_collection_on_even_if_it_fails(tmp_path):
    with pytest.raises(InputError):
        read_document(tmp_path / "missing.md")
    assert gc.isenabled()


def test_a_qualifier_limits_a_claim(verdicts):
    assert verdicts(directive("claim") + r"$$\sqrt{x^2} = -x, \quad x < 0$$") == "proved"


def test_each_inference_is_named(tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(r"Let $c > 0$. Then $$\sum_{i=1}^n (x_i - \bar{x}) + \sqrt{c^2} = c$$")
    checked = check_steps(read_document(path))
    (step,), (outcome,) = checked.sheet.steps, checked.outcomes
    mean, sign = step.readings[outcome.reading].inferences
    assert mean.endswith("by standard notation")
    assert sign == "c > 0, from the page"


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $x > 0$ and consider $$\log(2x) = 2 \log x$$",
        r"With a little work, $$x^2 + x = 2x^2$$",
        r"Let $X \sim N(0, 1)$. $$2X \sim N(0, 2)$$",
        r"Let $x = 2$. $$x^2 = 4$$ Now let $x$ be arbitrary. $$x^2 = 2x$$",
        r"Let $x > 0$. $$|x| = x$$ Let $x$ be any real number. $$\sqrt{x^2} = x$$",
        r"Suppose $x < 0$. $$|x| = -x$$ Suppose instead $x > 0$. $$|x| = -x$$",
        r"Assume two models, $$m = 0, \quad m \sim N(0, 1)$$ Then $$(m + 1)^2 = 2m^2 + 2m + 1$$",
        r"$$\binom{1}{2} + \binom{3}{4} = \binom{4}{7}$$",
        r"Let $X \sim \mathrm{Cauchy}(0, 1)$. Then $$\mathrm{Var}(2X) = 4 \mathrm{Var}(X)$$",
        r"If $X \sim \mathrm{Cauchy}(0, 1)$, then $$\mathrm{Var}(2X) = 4 \mathrm{Var}(X)$$",
        r"Let $X$ be a Pareto random variable. Then $$\mathrm{Var}(2X) = 4 \mathrm{Var}(X)$$",
        r"Let $X$ be Cauchy distributed. Then $$\mathrm{Var}(2X) = 4 \mathrm{Var}(X)$$",
        r"Assume two models, $$X \sim N(0, 1), \quad X \sim t(5)$$ Then $$\mathrm{Var}(X) = \frac53$$",
        r"Let $X$ be a standard Cauchy random variable. Then $$\mathrm{Var}(2X) = 4 \mathrm{Var}(X)$$",
        directive("claim") + r"$$\sum_{c=1}^n w_{abc} = n w_{abc}$$",
    ],
)
def test_what_the_page_does_not_grant_is_not_passed(verdicts, text):
    assert verdicts(text).split()[-1] not in ("proved", "assumed")


def test_a_theorem_is_not_proved_by_supposing_it(verdicts):
    text = "**Theorem.** Then $$x^2 + 1 = 2x$$\n\n**Proof.** Suppose $$x^2 + 1 = 2x$$"
    assert verdicts(text) == "conditional assumed"


def test_a_condition_holds_in_its_own_sentence_and_is_a_guess_after(verdicts):
    assert verdicts(r"For $t > 0$ we get $$\sqrt{t^2} = t$$ Next, $$\sqrt{4t^2} = 2t$$") == "proved conditional"


def test_a_sentence_that_ends_in_here_introduces_no_premise(verdicts):
    assert verdicts(directive("define m = a + b") + "Start here. $$m - a - b = 0$$") == "proved"


def test_the_hint_of_a_rounded_step_is_the_number_that_was_due(check):
    (outcome,) = check(r"$$\sqrt{2} \approx 1.44$$")
    assert outcome.verdict == "refuted"
    assert outcome.hint == "should be 1.41"


def test_a_wrong_number_is_repaired_with_its_unit_kept(check):
    (outcome,) = check(r"$$ 37 \times 44\,\mathrm{m} = 1.55 \,\mathrm{km} $$")
    assert (outcome.hint, outcome.repair.old, outcome.repair.new) == ("should be 1.63 km", "1.55", "1.63")


def test_a_lost_transpose_gives_one_message_with_its_edit(check):
    outcomes = check(
        r"""Let $X$ be an $n \times p$ matrix.
$$ X^T (y - X b) = X^T y - X b = X^T y - X^T X (X^T X)^{-1} X^T y $$"""
    )
    [message] = filter(None, (outcome.suspect or outcome.hint for outcome in outcomes))
    assert "(Xᵀ X) b would make the step true" in message


def test_an_undefined_command_is_printed_as_it_was_typed(tmp_path):
    (tmp_path / "notes.md").write_text(r"$$ \foo + x = x + \foo $$", "utf-8")
    [step] = read_document(tmp_path / "notes.md").steps
    assert plain(step.readings[0].claim) == r"\foo + x = x + \foo"


def test_a_name_with_a_subscript_before_it_is_named_in_a_message(check):
    [outcome] = check("<!-- stepcheck: claim -->\n$$ {}_2F_1 + 1 = 1 $$")
    assert "what F stands for" in outcome.reason
