"""Random vectors and matrices."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\mathbb{E}[Ax+b] = A\mu+b",
            r"x, \mu, b \in \mathbb{R}^n; A, \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\operatorname{Cov}(Ax+b) = A\Sigma A^\top",
            r"x, \mu, b \in \mathbb{R}^n; A, \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\mathbb{E}[xx^\top ] = \Sigma+\mu\mu^\top",
            r"x, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]=\mu;"
            r" \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\mathbb{E}[x^\top Ax] = \operatorname{tr}(A\Sigma)+\mu^\top A\mu",
            r"x, \mu \in \mathbb{R}^n; A, \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\operatorname{Var}(a^\top x) = a^\top \Sigma a",
            r"x, \mu, a \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\operatorname{Cov}(a^\top x,b^\top x) = a^\top \Sigma b",
            r"x, \mu, a, b \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\mathbb{E}[\|x-\mu\|^2] = \operatorname{tr}\Sigma",
            r"x, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]=\mu;"
            r" \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\mathbb{E}[(x-\mu)^\top \Sigma^{-1}(x-\mu)] = n",
            r"x, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]=\mu;"
            r" \operatorname{Cov}(x)=\Sigma; \Sigma \succ 0",
        ),
        (
            "proved",
            r"\operatorname{Cov}(x+z) = \Sigma+\operatorname{Cov}(z)",
            r"x, z, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma; x \perp z",
        ),
        (
            "proved",
            r"\operatorname{Cov}(x) \succeq 0",
            r"x, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]=\mu;"
            r" \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\operatorname{Cov}(x_i,x_j) = \Sigma_{ij}",
            r"x, \mu \in \mathbb{R}^n; \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]=\mu;"
            r" \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "proved",
            r"\operatorname{Cov}(x)=\mathbb{E}[\operatorname{Cov}(x \mid Z)]+\operatorname{Cov}(\mathbb{E}[x \mid"
            " Z])",
            r"x \in \mathbb{R}^d; x, Z \text{ random}",
        ),
        (
            "proved",
            r"\mathbb{E}[\operatorname{tr}(AW)]=\operatorname{tr}(A\mathbb{E}[W])",
            r"A, W \in \mathbb{R}^{d \times d}; W \text{ random}",
        ),
        (
            "proved",
            r"\nabla_w\mathbb{E}[(Y-w^\top x)^2]=2\mathbb{E}[xx^\top ]w-2\mathbb{E}[xY]",
            r"x, w \in \mathbb{R}^d; x, Y \text{ random}",
        ),
        (
            "proved",
            r"\mathbb{E}[(X^\top X)^{-1} X^\top y \mid X]=\beta",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; e \in \mathbb{R}^n; X, e \text{ random};"
            r" \mathbb{E}[e \mid X]=0; y := X\beta+e; X^\top X \succ 0",
        ),
        (
            "open",
            r"\operatorname{Cov}(Ax+b) = A^\top \Sigma A",
            r"x, \mu, b \in \mathbb{R}^n; A, \Sigma \in \mathbb{R}^{n \times n}; x \text{ random}; \mathbb{E}[x]"
            r"=\mu; \operatorname{Cov}(x)=\Sigma",
        ),
        (
            "false",
            r"\mathbb{E}[x^\top Ax]=\mathbb{E}[x]^\top A\mathbb{E}[x]",
            r"x \in \mathbb{R}^n; A \in \mathbb{R}^{n \times n}; x \text{ random}",
        ),
        (
            "false",
            r"\mathbb{E}[Ax]=A\mathbb{E}[x]",
            r"x \in \mathbb{R}^n; A \in \mathbb{R}^{n \times n}; x, A \text{ random}",
        ),
        (
            "false",
            r"\mathbb{E}[A^{-1}]=\mathbb{E}[A]^{-1}",
            r"A \in \mathbb{R}^{n \times n}; A \text{ random}; A \succ 0",
        ),
        ("false", r"\mathbb{E}[AB]=\mathbb{E}[B]\mathbb{E}[A]", r"A, B \in \mathbb{R}^{n \times n}; A \perp B"),
        (
            "false",
            r"\mathbb{E}[ABA]=\mathbb{E}[A]\mathbb{E}[B]\mathbb{E}[A]",
            r"A, B \in \mathbb{R}^{n \times n}; A \perp B",
        ),
        (
            "false",
            r"\mathbb{E}[\operatorname{tr}(A)^2]=\operatorname{tr}(\mathbb{E}[A])^2",
            r"A \in \mathbb{R}^{n \times n}; A \text{ random}",
        ),
        ("false", r"\mathbb{E}[(x^\top x)^2]=\mathbb{E}[x^\top x]^2", r"x \in \mathbb{R}^n; x \text{ random}"),
        (
            "false",
            r"\operatorname{Var}(x^\top x)=2\operatorname{tr}(\Sigma^2)",
            r"x \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; x \text{ random}; \mathbb{E}[x]=0;"
            r" \operatorname{Cov}(x)=\Sigma",
        ),
    ],
)
def test_means_and_covariances(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\mathbb{E}[\hat{\beta}] = \beta",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; \varepsilon \in \mathbb{R}^n; \varepsilon"
            r" \sim \mathcal{N}(0,\sigma^2 I_n); \det(X^\top X) \ne 0; y := X\beta+\varepsilon; \hat{\beta} :="
            r" (X^\top X)^{-1} X^\top y",
        ),
        (
            "proved",
            r"\operatorname{Var}(\hat{\beta}) = \sigma^2(X^\top X)^{-1}",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; \varepsilon \in \mathbb{R}^n; \varepsilon"
            r" \sim \mathcal{N}(0,\sigma^2 I_n); \det(X^\top X) \ne 0; y := X\beta+\varepsilon; \hat{\beta} :="
            r" (X^\top X)^{-1} X^\top y",
        ),
        (
            "proved",
            r"\mathbb{E}[\|y-X\hat{\beta}\|^2] = (n-p)\sigma^2",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; \varepsilon \in \mathbb{R}^n; \varepsilon"
            r" \sim \mathcal{N}(0,\sigma^2 I_n); \det(X^\top X) \ne 0; y := X\beta+\varepsilon; \hat{\beta} :="
            r" (X^\top X)^{-1} X^\top y",
        ),
        (
            "proved",
            r"\operatorname{Cov}(\hat{\beta},y-X\hat{\beta}) = 0",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; \varepsilon \in \mathbb{R}^n; \varepsilon"
            r" \sim \mathcal{N}(0,\sigma^2 I_n); \det(X^\top X) \ne 0; y := X\beta+\varepsilon; \hat{\beta} :="
            r" (X^\top X)^{-1} X^\top y",
        ),
        (
            "proved",
            r"\hat{\beta} \sim \mathcal{N}(\beta,\sigma^2(X^\top X)^{-1})",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; \varepsilon \in \mathbb{R}^n; \varepsilon"
            r" \sim \mathcal{N}(0,\sigma^2 I_n); \det(X^\top X) \ne 0; y := X\beta+\varepsilon; \hat{\beta} :="
            r" (X^\top X)^{-1} X^\top y",
        ),
        (
            "proved",
            r"\mathbb{E}[\bar{x}\bar{x}^\top ]=\mu\mu^\top +\Sigma/n",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; x_i \overset{iid}{\sim}"
            r" \mathcal{N}(\mu,\Sigma); \bar{x} := \frac1n\sum_{i=1}^n x_i",
        ),
        (
            "proved",
            r"\mathbb{E}[\sum_{i=1}^n(x_i-\bar{x})(x_i-\bar{x})^\top ]=(n-1)\Sigma",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; x_i \overset{iid}{\sim}"
            r" \mathcal{N}(\mu,\Sigma); \bar{x} := \frac1n\sum_{i=1}^n x_i",
        ),
        (
            "proved",
            r"\mathbb{E}[e^{t^\top x}]=e^{t^\top \mu+t^\top \Sigma t/2}",
            r"x, t, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; x \sim \mathcal{N}(\mu,\Sigma)",
        ),
        (
            "proved",
            r"\operatorname{Var}(x^\top Ax)=2\operatorname{tr}(A\Sigma A\Sigma)",
            r"x \in \mathbb{R}^d; A, \Sigma \in \mathbb{R}^{d \times d}; x \sim \mathcal{N}(0,\Sigma); A=A^\top",
        ),
        (
            "proved",
            r"\mathbb{E}[z^\top Az]=\operatorname{tr} A",
            r"z \in \mathbb{R}^d; A \in \mathbb{R}^{d \times d}; z \sim \mathcal{N}(0,I)",
        ),
        (
            "proved",
            r"Wx \sim \mathcal{N}(0,\sigma^2WVW^\top)",
            r"W, V \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; x \sim \mathcal{N}(0,\sigma^2V)",
        ),
        (
            "false",
            r"\operatorname{Var}(x^\top Ax)=\operatorname{tr}(A\Sigma A\Sigma)",
            r"x \in \mathbb{R}^d; A, \Sigma \in \mathbb{R}^{d \times d}; x \sim \mathcal{N}(0,\Sigma); A=A^\top",
        ),
        (
            "open",
            r"x+z \sim \mathcal{N}(0,2\Sigma)",
            r"x, z \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; x \sim \mathcal{N}(0,\Sigma); z \sim"
            r" \mathcal{N}(0,\Sigma)",
        ),
    ],
)
def test_normal_vectors(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
