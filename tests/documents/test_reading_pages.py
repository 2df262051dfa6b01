"""Small pages, and the verdict on each of their steps."""

import pytest

from stepcheck.check.sheet import check_steps
from stepcheck.documents import read_document
from stepcheck.model import InputError
from stepcheck.printing import latex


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
    ("$$y = ax + b$$", "assumed"),
    ("$$x_{k+1} = 2 x_k$$", "open"),
    (r"Solve $$3x + 1 = x + 5 \\ 2x = 4 \\ x = 2$$", "assumed proved proved"),
    (r"Solve $$3x + 1 = x + 5 \\ 2x = 6 \\ x = 3$$", "assumed refuted proved"),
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
    (r"$$g = (u + v)^2 = u^2 + 2uv + v^2 = (w + v)(w + v)$$", "assumed proved suspect"),
    (r"It follows that $$e^{-x} < 0$$", "suspect"),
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
