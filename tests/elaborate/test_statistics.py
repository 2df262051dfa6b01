"""Densities, information, events, entrywise functions and time series get the verdicts in statistics.txt."""

from pathlib import Path

import pytest

from stepcheck.checking.decide import decide
from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document

ALLOWED = {"unproved": {"open", "conditional", "refuted"}, "unrefuted": {"open", "conditional", "proved"}}


def cases():
    shared = {}
    for line in Path(__file__).with_name("statistics.txt").read_text("utf-8").splitlines():
        word, _, rest = line.partition(" ")
        if word.isupper():
            shared[word] = rest.removeprefix("= ").split(" ; ")
        elif word.islower():
            yield pytest.param(word, [one for text in rest.split(" ; ") for one in shared.get(text, [text])], id=line)


@pytest.mark.parametrize(("expected", "texts"), list(cases()))
def test_a_claim_gets_its_verdict(read, expected, texts):
    outcome = decide(*read(*texts), hints=False)
    assert outcome.verdict.value in ALLOWED.get(expected, {expected})
    assert "bug in stepcheck" not in outcome.reason


NETWORK = r"""# Forward
Let $x \in \mathbb{R}^d$, $W \in \mathbb{R}^{m \times d}$, $b \in \mathbb{R}^m$ and $w \in \mathbb{R}^m$.
$$ z = W x + b $$
$$ h = \tanh(z) $$
$$ L = w^\top h $$
# Backward
"""
SERIES = r"""Consider the stationary process
$$ X_t = \phi X_{t-1} + e_t , $$
where $|\phi| < 1$ and $e_t$ is white noise with variance $\sigma^2$. Then
"""
MEASUREMENT = r"""Let $x \in \mathbb{R}^n$ and $H \in \mathbb{R}^{m \times n}$. The state is $x \sim \mathcal{N}(a, P)$,
and the noise $v \sim \mathcal{N}(0, R)$ is independent of $x$. Then
"""


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("proved", NETWORK + r"$$ \frac{\partial L}{\partial W} = (w \odot (1 - h \odot h)) x^\top $$"),
        (
            "refuted",
            NETWORK.removesuffix("# Backward\n")
            + r"$$ \frac{\partial L}{\partial W} = (w \odot (1 + h \odot h)) x^\top $$",
        ),
        (
            "refuted",
            NETWORK.removesuffix("# Backward\n") + r"$$ \frac{\partial L}{\partial x} = W (w \odot (1 - h \odot h)) $$",
        ),
        ("proved", SERIES + r"$$ \operatorname{Cov}(X_t, X_{t-2}) = \phi^2 \operatorname{Var}(X_t) $$"),
        ("open", SERIES.replace("stationary ", "") + r"$$ \operatorname{Cov}(X_t, e_t) + 1 = \sigma^2 + 1 $$"),
        ("proved", MEASUREMENT + r"$$ \operatorname{Cov}(H x + v) = H P H^\top + R $$"),
    ],
)
def test_a_page_gives_its_last_step_the_verdict(tmp_path, expected, text):
    (tmp_path / "page.md").write_text(text, "utf-8")
    assert check_steps(read_document(tmp_path / "page.md")).outcomes[-1].verdict.value == expected
