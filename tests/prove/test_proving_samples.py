"""Samples of any size."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\mathbb{E}[\bar{X}^2]=\lambda^2+\lambda/n",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathrm{Poisson}(\lambda)",
        ),
        (
            "proved",
            r"\mathbb{E}[(\bar{X}-p)^2]=\frac{p(1-p)}{n}",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathrm{Bern}(p)",
        ),
        (
            "proved",
            r"\mathbb{E}[\frac{1}{n-1}\sum_{i=1}^n(X_i-\bar{X})^2]=\frac{1}{\lambda^2}",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathrm{Exp}(\lambda); n>1",
        ),
        (
            "proved",
            r"\operatorname{Var}(X_1-\bar{X})=\frac{n-1}{n}\sigma^2",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2)",
        ),
        (
            "proved",
            r"P(|\bar{X}-\mu| \ge \epsilon) \le \frac{\sigma^2}{n\epsilon^2}",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)"
            r"=\sigma^2; \epsilon>0",
        ),
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n iX_i)=\frac{n(n+1)(2n+1)}{6}",
            r"X_i \overset{iid}{\sim} \mathcal{N}(0,1)",
        ),
        (
            "proved",
            r"\operatorname{Cov}(X_t+\theta X_{t-1},X_{t+1}+\theta X_t)=\theta\sigma^2",
            r"X_i \overset{iid}{\sim} \mathcal{N}(0,\sigma^2)",
        ),
        (
            "proved",
            r"\mathbb{E}[\sum_{i=1}^n(X_i-\bar{X})(Y_i-\bar{Y})]=0",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \text{ iid}; Y_i \text{ iid}; X_i \perp Y_j; \bar{Y} :="
            r" \frac1n\sum_{j=1}^n Y_j",
        ),
        (
            "proved",
            r"\operatorname{Var}(\prod_{i=1}^nX_i)=(\sigma^2+\mu^2)^n-\mu^{2n}",
            r"X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2)",
        ),
        (
            "proved",
            r"\operatorname{Var}(\frac1n\sum_{i=1}^n f(X_i))=\frac{\operatorname{Var}(f(X_1))}{n}",
            r"X_i \text{ iid}",
        ),
        (
            "proved",
            r"\operatorname{Var}(\bar{X}) = \sigma^2/n",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2; \bar{X} := \frac1n\sum_{i"
            "=1}^n X_i",
        ),
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n a_i X_i) = \sigma^2\sum_{i=1}^n a_i^2",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2",
        ),
        (
            "proved",
            r"\operatorname{Cov}(X_i-\bar{X},\bar{X}) = 0",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2; \bar{X} := \frac1n\sum_{i"
            r"=1}^n X_i; i \in \{1,\ldots,n\}",
        ),
        (
            "proved",
            r"\mathbb{E}[(\bar{X}-\mu)^3] = \mathbb{E}[(X_1-\mu)^3]/n^2",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2; \bar{X} := \frac1n\sum_{i"
            "=1}^n X_i",
        ),
        (
            "proved",
            r"\operatorname{Var}(X_1+X_2)=2\sigma^2",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2",
        ),
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n X_i) = \sum_{i=1}^n \operatorname{Var}(X_i)",
            r"X_i \text{ independent}",
        ),
        ("proved", r"\mathbb{E}[\sum_{i=1}^n X_i^2]=n", r"X_i \sim \mathcal{N}(0,1)"),
        (
            "proved",
            r"\mathbb{E}[(\sum_{i=1}^n X_i)^4]=3n^2-2n",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=0; X_i \in \{-1,1\}",
        ),
        (
            "proved",
            r"\mathbb{E}[\sum_{i=1}^{n-1}(X_{i+1}-X_i)^2]=2(n-1)\sigma^2",
            r"X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2)",
        ),
        (
            "false",
            r"\mathbb{E}[\frac{1}{n}\sum_{i=1}^n (X_i-\bar{X})^2] = \sigma^2",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2; \bar{X} := \frac1n\sum_{i"
            "=1}^n X_i",
        ),
        (
            "false",
            r"\mathbb{E}[X_iX_j] = \mu^2",
            r"X_i \text{ iid}; \mathbb{E}[X_i]=\mu; \operatorname{Var}(X_i)=\sigma^2",
        ),
        (
            "false",
            r"\mathbb{E}[X_1 (\sum_{i=1}^n X_i)^{-1}]=\mathbb{E}[X_1]\mathbb{E}[(\sum_{i=1}^n X_i)^{-1}]",
            r"X_i \text{ iid}; X_i>0",
        ),
        (
            "false",
            r"\mathbb{E}[X_1 e^{\sum_{i=1}^n X_i}]=\mathbb{E}[X_1]\mathbb{E}[e^{\sum_{i=1}^n X_i}]",
            r"X_i \text{ iid}",
        ),
        ("open", r"\mathbb{E}[X_iY_i]=\mathbb{E}[X_1Y_1]", r"X_i \text{ iid}; Y_i \text{ iid}"),
        ("false", r"\mathbb{E}[\prod_{i=1}^n X_iX_{i+1}]=\mathbb{E}[X_1X_2]^n", r"X_i \text{ iid}"),
        ("false", r"\mathbb{E}[\prod_{i=1}^n X_1]=\mathbb{E}[X_1]^n", r"X_i \text{ iid}"),
        ("false", r"\mathbb{E}[X_i \mid X_j]=\mathbb{E}[X_i]", r"X_i \text{ iid}"),
        (
            "false",
            r"\operatorname{Var}(\bar{X})=\sigma^2",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2)",
        ),
        (
            "false",
            r"\operatorname{Var}(\bar{X})=\sigma^2/n^2",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2); \sigma>0",
        ),
        (
            "false",
            r"\mathbb{E}[\sum_{i=1}^n(X_i-\bar{X})^2]=n\sigma^2",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2); \sigma>0",
        ),
    ],
)
def test_independent_members(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n X_i) = \sum_{i=1}^n\sum_{j=1}^n \operatorname{Cov}(X_i,X_j)",
            r"X_i \text{ random}",
        ),
        (
            "proved",
            r"\operatorname{Var}(\bar{X}) = \sigma^2/n + \frac{n-1}{n}\rho\sigma^2",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \text{ random}; \operatorname{Var}(X_i)=\sigma^2;"
            r" \operatorname{Cov}(X_i,X_j)=\rho\sigma^2 \text{ for } i \ne j",
        ),
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n X_i)=\sum_{i=1}^n\operatorname{Var}(X_i)+2\sum_{i=1}^n\sum_{j"
            r"=i+1}^n\operatorname{Cov}(X_i,X_j)",
            r"X_i \text{ random}",
        ),
        (
            "proved",
            r"\mathbb{E}[\sum_{i=1}^n w_iX_i]=\mu",
            r"X_i \text{ random}; \mathbb{E}[X_i]=\mu; \sum_{i=1}^n w_i=1",
        ),
        (
            "proved",
            r"\operatorname{Var}(\sum_{i=1}^n X_i)=\sum_{i=1}^n p_i(1-p_i)",
            r"X_i \sim \mathrm{Bernoulli}(p_i); X_i \perp X_j",
        ),
        (
            "false",
            r"\operatorname{Var}(\sum_{i=1}^n X_i) = \sum_{i=1}^n \operatorname{Var}(X_i)",
            r"X_i \text{ random}",
        ),
        ("open", r"\mathbb{E}[X_1X_2X_3]=\mathbb{E}[X_1]\mathbb{E}[X_2]\mathbb{E}[X_3]", r"X_i \perp X_j"),
        ("false", r"\mathbb{E}[X_i^2]=\mathbb{E}[X_i]^2", r"X_i \perp X_j"),
        ("false", r"\mathbb{E}[X_i]=\mathbb{E}[X_j]", r"X_i \perp X_j"),
    ],
)
def test_dependent_members(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\frac{\sqrt{n}(\bar{X}-\mu)}{\sigma} \sim \mathcal{N}(0,1)",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2); \sigma>0",
        ),
        ("proved", r"\sum_{i=1}^n X_i^2 \sim \chi^2_n", r"X_i \overset{iid}{\sim} \mathcal{N}(0,1)"),
        (
            "proved",
            r"\bar{X} \sim \mathcal{N}(\mu,\sigma^2/n)",
            r"\bar{X} := \frac1n\sum_{i=1}^n X_i; X_i \overset{iid}{\sim} \mathcal{N}(\mu,\sigma^2)",
        ),
        ("proved", r"\sum_{i=1}^n X_i \sim \mathrm{Bin}(n,p)", r"X_i \overset{iid}{\sim} \mathrm{Bernoulli}(p)"),
        (
            "proved",
            r"\sum_{i=1}^n X_i \sim \mathrm{Gamma}(n,\lambda)",
            r"X_i \overset{iid}{\sim} \mathrm{Exp}(\lambda)",
        ),
    ],
)
def test_laws_of_sums(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
