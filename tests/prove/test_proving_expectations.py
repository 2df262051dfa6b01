"""Expectations, variances and probabilities of any random variables."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\mathrm{Corr}(aX+b,X)=1", r"X \text{ random}; a>0; \operatorname{Var}(X)>0"),
        ("proved", r"\mathbb{E}[XY]=\operatorname{Cov}(X,Y)+\mathbb{E}[X]\,\mathbb{E}[Y]", r"X, Y \text{ random}"),
        (
            "proved",
            r"\operatorname{Var}(wX+(1-w)Y)=w^2\sigma_1^2+(1-w)^2\sigma_2^2",
            r"X, Y \text{ random}; \operatorname{Var}(X)=\sigma_1^2; \operatorname{Var}(Y)=\sigma_2^2;"
            r" \operatorname{Cov}(X,Y)=0",
        ),
        (
            "proved",
            r"\mathbb{E}[(X-\mu)^4]=\mathbb{E}[X^4]-4\mu\mathbb{E}[X^3]+6\mu^2\mathbb{E}[X^2]-3\mu^4",
            r"X \text{ random}; \mu := \mathbb{E}[X]",
        ),
        (
            "proved",
            r"\mathbb{E}[X^2] = \sigma^2+\mu^2",
            r"X \text{ random}; \mu=\mathbb{E}[X]; \sigma^2=\operatorname{Var}(X)",
        ),
        ("proved", r"\mathbb{E}[\mathbb{E}[X]]=\mathbb{E}[X]", r"X \text{ random}"),
        ("proved", r"\operatorname{Cov}(X,X)=\operatorname{Var}(X)", r"X \text{ random}"),
        ("proved", r"\frac{d}{dc}\mathbb{E}[(X-c)^2] = -2\mathbb{E}[X-c]", r"X \text{ random}"),
        (
            "proved",
            r"\operatorname{Var}(\frac{X-\mu}{\sigma}) = 1",
            r"X \text{ random}; \mathbb{E}[X]=\mu; \operatorname{Var}(X)=\sigma^2; \sigma>0",
        ),
        ("proved", r"\mathbb{E}[c]=c", ""),
        ("proved", r"\operatorname{Var}(X)=\mathbb{E}[X(X-1)]+\mathbb{E}[X]-\mathbb{E}[X]^2", r"X \text{ random}"),
        (
            "proved",
            r"\operatorname{Cov}(X,Y-\frac{\operatorname{Cov}(X,Y)}{\operatorname{Var}(X)}X)=0",
            r"X, Y \text{ random}; \operatorname{Var}(X)>0",
        ),
        (
            "proved",
            r"\frac{\operatorname{Cov}(aX+b,Y)}{\sqrt{\operatorname{Var}(aX+b)\operatorname{Var}(Y)}}="
            r"\frac{\operatorname{Cov}(X,Y)}{\sqrt{\operatorname{Var}(X)\operatorname{Var}(Y)}}",
            r"X, Y \text{ random}; a>0; \operatorname{Var}(X)>0; \operatorname{Var}(Y)>0",
        ),
        ("proved", r"\mathbb{E}[e^{t(aX+b)}]=e^{tb}\mathbb{E}[e^{atX}]", r"X \text{ random}"),
        (
            "conditional",
            r"\frac{d^2}{dt^2}\log\mathbb{E}[e^{tX}]\Big|_{t=0}=\operatorname{Var}(X)",
            r"X \text{ random}",
        ),
        ("proved", r"\operatorname{Var}(X)=\mathbb{E}[X](1-\mathbb{E}[X])", r"X \text{ random}; X \in \{0,1\}"),
        (
            "proved",
            r"\mathbb{E}[(Y-f(X))^2]=\sigma^2",
            r"X, Y, Z \text{ random}; Y=f(X)+Z; \mathbb{E}[Z]=0; \operatorname{Var}(Z)=\sigma^2",
        ),
        ("proved", r"\operatorname{Cov}(X,Y)=-\operatorname{Var}(X)", r"X, Y \text{ random}; X+Y=1"),
        (
            "proved",
            r"\operatorname{Cov}(\begin{pmatrix}X\\Y\end{pmatrix})="
            r"\begin{pmatrix}\operatorname{Var}(X)&\operatorname{Cov}(X,Y)\\\operatorname{Cov}(X,Y)"
            r"&\operatorname{Var}(Y)\end{pmatrix}",
            r"X, Y \text{ random}",
        ),
        ("conditional", r"\mathbb{E}[XY]=\mathbb{E}[X]\mathbb{E}[Y]", r"X, Y \text{ random}"),
        ("conditional", r"\operatorname{Var}(X+Y)=\operatorname{Var}(X)+\operatorname{Var}(Y)", r"X, Y \text{ random}"),
        ("false", r"\mathbb{E}[X^2] = \mathbb{E}[X]^2", r"X \text{ random}"),
        ("false", r"\mathbb{E}[1/X] = 1/\mathbb{E}[X]", r"X \text{ random}; X>0"),
        (
            "false",
            r"\operatorname{Var}(X+Y)=\operatorname{Var}(X)+\operatorname{Var}(Y)+\operatorname{Cov}(X,Y)",
            r"X, Y \text{ random}",
        ),
        ("false", r"\mathbb{E}[X^2]=\mathbb{E}[X]^2", ""),
        ("false", r"\mathbb{E}[X] \ne 0", r"X \text{ random}; X \ne 0"),
        ("false", r"\mathbb{E}[X]=0 \Rightarrow X=0", r"X \text{ random}"),
        ("false", r"\mathbb{E}[\max(X,Y)]=\max(\mathbb{E}[X],\mathbb{E}[Y])", r"X, Y \text{ random}"),
        ("false", r"\operatorname{Var}(X)=0", r"X \text{ random}; X \in \{0,1\}"),
        ("false", r"\mathbb{E}[X]=0 \lor \mathbb{E}[X]=1", r"X \text{ random}; X(X-1)=0"),
        ("false", r"X^2=1 \Rightarrow \operatorname{Var}(X)=0", r"X \text{ random}"),
        ("false", r"\mathbb{E}[W]=W", r"X, Y \text{ random}; W=X+Y"),
        ("false", r"\mathbb{E}[w^2]=\mathbb{E}[w]^2", r"X, Y \text{ random}; w=X+Y"),
        ("false", r"\mathbb{E}[\sum_{i=1}^X a_i]=\sum_{i=1}^X a_i", r"X \text{ random}"),
        ("false", r"\mathbb{E}[\int_0^X t\,dt]=\mathbb{E}[X]^2/2", r"X \text{ random}"),
        ("open", r"\frac{d}{d\theta}\mathbb{E}[X\theta]=\theta", r"X \text{ random}; \mathbb{E}[X]=\theta"),
        ("false", r"\operatorname{Cov}(aX,bY)=(a+b)\operatorname{Cov}(X,Y)", r"X, Y \text{ random}"),
        ("false", r"\operatorname{Cov}(X+a,Y)=\operatorname{Cov}(X,Y)+a", r"X, Y \text{ random}"),
        (
            "false",
            r"\operatorname{Var}(X-Y)=\operatorname{Var}(X)+\operatorname{Var}(Y)+2\operatorname{Cov}(X,Y)",
            r"X, Y \text{ random}",
        ),
        ("false", r"\operatorname{Cov}(X,Y)=\mathbb{E}[XY]+\mathbb{E}[X]\mathbb{E}[Y]", r"X, Y \text{ random}"),
        ("false", r"\operatorname{Cov}(X+Y,X-Y)=\operatorname{Var}(X)+\operatorname{Var}(Y)", r"X, Y \text{ random}"),
        ("false", r"\mathbb{E}[e^X]=e^{\mathbb{E}[X]}", r"X \text{ random}"),
        ("false", r"\operatorname{Var}(2X)=2\operatorname{Var}(X)", r"X \text{ random}"),
        ("false", r"\mathbb{E}[(X+Y)^2]=\mathbb{E}[X^2]+\mathbb{E}[Y^2]+\mathbb{E}[XY]", r"X, Y \text{ random}"),
    ],
)
def test_linearity(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\arg\min_w\operatorname{Var}(wX+(1-w)Y)="
            r"\frac{\operatorname{Var}(Y)}{\operatorname{Var}(X)+\operatorname{Var}(Y)}",
            r"X, Y \text{ random}; X \perp Y; \operatorname{Var}(X)>0; \operatorname{Var}(Y)>0",
        ),
        ("proved", r"\mathbb{E}[f(X)g(Y)]=\mathbb{E}[f(X)]\mathbb{E}[g(Y)]", r"X, Y \text{ random}; X \perp Y"),
        ("proved", r"\mathbb{E}[e^{t(X+Y)}]=\mathbb{E}[e^{tX}]\mathbb{E}[e^{tY}]", r"X, Y \text{ random}; X \perp Y"),
        (
            "proved",
            r"\mathbb{E}[XYZ]=\mathbb{E}[X]\mathbb{E}[Y]\mathbb{E}[Z]",
            r"X, Y, Z \text{ random}; X, Y, Z \text{ independent}",
        ),
        (
            "proved",
            r"\mathbb{E}[(X-Y)^2]=2\operatorname{Var}(X)",
            r"X, Y \text{ random}; X \perp Y; \mathbb{E}[X]=\mathbb{E}[Y]; \operatorname{Var}(X)"
            r"=\operatorname{Var}(Y)",
        ),
        ("proved", r"\operatorname{Cov}(X,XY)=\operatorname{Var}(X)\mathbb{E}[Y]", r"X, Y \text{ random}; X \perp Y"),
        ("proved", r"\mathbb{E}[X/Y]=\mathbb{E}[X]\mathbb{E}[1/Y]", r"X, Y \text{ random}; X \perp Y; Y>0"),
        (
            "proved",
            r"\mathbb{E}[(X+Y)^3]=\mathbb{E}[X^3]+\mathbb{E}[Y^3]",
            r"X, Y \text{ random}; X \perp Y; \mathbb{E}[X]=0; \mathbb{E}[Y]=0",
        ),
        (
            "proved",
            r"\operatorname{Var}(X+Y+Z)=\operatorname{Var}(X)+\operatorname{Var}(Y)+\operatorname{Var}(Z)",
            r"X, Y, Z \text{ random}; X \perp Y; X \perp Z; Y \perp Z",
        ),
        ("proved", r"X^2 \perp e^Y", r"X \perp Y"),
        (
            "open",
            r"\mathbb{E}[XYZ]=\mathbb{E}[X]\mathbb{E}[Y]\mathbb{E}[Z]",
            r"X, Y, Z \text{ random}; X \perp Y; Y \perp Z; X \perp Z",
        ),
        ("open", r"\operatorname{Cov}(X,Y)=0 \Rightarrow X \perp Y", r"X, Y \text{ random}"),
        ("open", r"X+Z \perp Y+Z", r"X, Y, Z \text{ random}; X \perp Y"),
        ("open", r"X \perp X", r"X \text{ random}"),
        (
            "false",
            r"\operatorname{Var}(XY)=\mathbb{E}[X^2]\mathbb{E}[Y^2]+\mathbb{E}[X]^2\mathbb{E}[Y]^2",
            r"X, Y \text{ random}; X \perp Y",
        ),
        ("false", r"\mathbb{E}[X/Y]=\mathbb{E}[X]/\mathbb{E}[Y]", r"X, Y \text{ random}; X \perp Y; Y>0"),
    ],
)
def test_independence(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\sqrt{\operatorname{Var}(X+Y)} \le \sqrt{\operatorname{Var}(X)}+\sqrt{\operatorname{Var}(Y)}",
            r"X, Y \text{ random}",
        ),
        ("proved", r"\operatorname{Var}(X) \le \mathbb{E}[X^2]", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[X^4] \ge \mathbb{E}[X^2]^2", r"X \text{ random}"),
        ("proved", r"\operatorname{Var}(X) \ge 0", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[X^2] \ge \mathbb{E}[X]^2", r"X \text{ random}"),
        ("proved", r"\operatorname{Cov}(X,Y)^2 \le \operatorname{Var}(X)\operatorname{Var}(Y)", r"X, Y \text{ random}"),
        (
            "proved",
            r"|\operatorname{Cov}(X,Y)| \le \sqrt{\operatorname{Var}(X)\operatorname{Var}(Y)}",
            r"X, Y \text{ random}",
        ),
        ("proved", r"\mathbb{E}[XY]^2 \le \mathbb{E}[X^2]\mathbb{E}[Y^2]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[e^X] \ge e^{\mathbb{E}[X]}", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[\log X] \le \log \mathbb{E}[X]", r"X \text{ random}; X>0"),
        ("proved", r"\mathbb{E}[1/X] \ge 1/\mathbb{E}[X]", r"X \text{ random}; X>0"),
        ("proved", r"|\mathbb{E}[X]| \le \mathbb{E}[|X|]", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[(X-c)^2] \ge \operatorname{Var}(X)", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[X] \le \mathbb{E}[Y]", r"X, Y \text{ random}; X \le Y"),
        (
            "proved",
            r"\operatorname{Var}(X+Y) \le 2\operatorname{Var}(X)+2\operatorname{Var}(Y)",
            r"X, Y \text{ random}",
        ),
        (
            "proved",
            r"\frac{\operatorname{Cov}(X,Y)}{\sqrt{\operatorname{Var}(X)\operatorname{Var}(Y)}} \le 1",
            r"X, Y \text{ random}; \operatorname{Var}(X)>0; \operatorname{Var}(Y)>0",
        ),
        ("proved", r"\mathbb{E}[\max(X,Y)] \ge \max(\mathbb{E}[X],\mathbb{E}[Y])", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[|X+Y|] \le \mathbb{E}[|X|]+\mathbb{E}[|Y|]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[|X|] \le \sqrt{\mathbb{E}[X^2]}", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[X\log X] \ge \mathbb{E}[X]\log\mathbb{E}[X]", r"X \text{ random}; X>0"),
        ("proved", r"\operatorname{Var}(X) \le \frac14", r"X \text{ random}; 0 \le X \le 1"),
        (
            "proved",
            r"\mathbb{E}[\begin{cases} X & X>0 \\ 0 & \text{otherwise} \end{cases}]=\mathbb{E}[X\mathbb{1}[X>0]]",
            r"X \text{ random}",
        ),
        ("conditional", r"\mathbb{E}[\log X] \le \log\mathbb{E}[X]", r"X \text{ random}"),
        ("false", r"\mathbb{E}[X^3] \ge \mathbb{E}[X]^3", r"X \text{ random}"),
        ("false", r"\operatorname{Var}(X)>0", r"X \text{ random}"),
        ("false", r"\mathbb{E}[X^2]>\mathbb{E}[X]^2", r"X \text{ random}"),
        ("false", r"\mathbb{E}[X]>0 \Rightarrow X>0", r"X \text{ random}"),
        ("false", r"\mathbb{E}[\sqrt{X}] \ge \sqrt{\mathbb{E}[X]}", r"X \text{ random}; X \ge 0"),
        ("false", r"\mathbb{E}[\log X] \ge \log\mathbb{E}[X]", r"X \text{ random}; X>0"),
        ("false", r"\operatorname{Var}(X) \le 1/5", r"X \text{ random}; 0 \le X \le 1"),
        ("false", r"\mathbb{E}[X^2] \le \mathbb{E}[X]^2", r"X \text{ random}"),
    ],
)
def test_inequalities(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\mathbb{E}[g(Y)X \mid Y]=g(Y)\mathbb{E}[X \mid Y]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[X-\mathbb{E}[X \mid Y]]=0", r"X, Y \text{ random}"),
        (
            "proved",
            r"\operatorname{Var}(X-\mathbb{E}[X \mid Y])=\mathbb{E}[\operatorname{Var}(X \mid Y)]",
            r"X, Y \text{ random}",
        ),
        ("proved", r"\operatorname{Var}(X \mid X)=0", r"X \text{ random}"),
        ("proved", r"\mathbb{E}[XY \mid X] = X\mathbb{E}[Y \mid X]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[XY] = \mathbb{E}[X\mathbb{E}[Y \mid X]]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[\mathbb{E}[Y \mid X,Z] \mid X] = \mathbb{E}[Y \mid X]", r"X, Y, Z \text{ random}"),
        ("proved", r"\mathbb{E}[(Y-\mathbb{E}[Y \mid X])g(X)] = 0", r"X, Y \text{ random}"),
        (
            "proved",
            r"\mathbb{E}[(Y-g(X))^2] = \mathbb{E}[(Y-\mathbb{E}[Y \mid X])^2] + \mathbb{E}[(\mathbb{E}[Y \mid"
            " X]-g(X))^2]",
            r"X, Y \text{ random}",
        ),
        (
            "proved",
            r"\operatorname{Cov}(X,Y) = \mathbb{E}[\operatorname{Cov}(X,Y \mid Z)] +"
            r" \operatorname{Cov}(\mathbb{E}[X \mid Z],\mathbb{E}[Y \mid Z])",
            r"X, Y, Z \text{ random}",
        ),
        ("proved", r"\operatorname{Var}(\mathbb{E}[Y \mid X]) \le \operatorname{Var}(Y)", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[f(X)+Z \mid X=x] = f(x)+\mathbb{E}[Z]", r"X, Z \text{ random}; X \perp Z"),
        ("proved", r"\operatorname{Var}(f(X)+Z \mid X=x) = \operatorname{Var}(Z)", r"X, Z \text{ random}; X \perp Z"),
        ("proved", r"\mathbb{E}[XZ]=0", r"X, Z \text{ random}; \mathbb{E}[Z \mid X]=0"),
        (
            "proved",
            r"\operatorname{Var}(Y) = b^2\operatorname{Var}(X)+\sigma^2",
            r"X, Y \text{ random}; \mathbb{E}[Y \mid X]=a+bX; \operatorname{Var}(Y \mid X)=\sigma^2",
        ),
        ("proved", r"\operatorname{Cov}(X,\mathbb{E}[Y \mid X])=\operatorname{Cov}(X,Y)", r"X, Y \text{ random}"),
        (
            "proved",
            r"\operatorname{Var}(Y \mid X)=\mathbb{E}[Y^2 \mid X]-\mathbb{E}[Y \mid X]^2",
            r"X, Y \text{ random}",
        ),
        ("proved", r"\operatorname{Var}(XY \mid X)=X^2\operatorname{Var}(Y \mid X)", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[X+Y \mid X]=X+\mathbb{E}[Y]", r"X, Y \text{ random}; X \perp Y"),
        (
            "proved",
            r"\mathbb{E}[(Y-\mathbb{E}[Y \mid X])^2]=\mathbb{E}[\operatorname{Var}(Y \mid X)]",
            r"X, Y \text{ random}",
        ),
        ("proved", r"\mathbb{E}[(Y-g(X))^2] \ge \mathbb{E}[(Y-\mathbb{E}[Y \mid X])^2]", r"X, Y \text{ random}"),
        ("proved", r"\mathbb{E}[\operatorname{Var}(Y \mid X)] \le \operatorname{Var}(Y)", r"X, Y \text{ random}"),
        ("conditional", r"\mathbb{E}[X \mid Y]=\mathbb{E}[X]", r"X, Y \text{ random}"),
        ("false", r"\mathbb{E}[Y \mid X] = Y", r"X, Y \text{ random}"),
        ("false", r"\mathbb{E}[X+Y \mid Z]=\mathbb{E}[X]+\mathbb{E}[Y]", r"X, Y, Z \text{ random}; X \perp Y"),
        ("false", r"\mathbb{E}[\mathbb{E}[X \mid Y] \mid Z]=\mathbb{E}[X \mid Y]", r"X, Y, Z \text{ random}"),
        ("false", r"\mathbb{E}[X\mathbb{E}[Y \mid Z]]=\mathbb{E}[XY]", r"X, Y, Z \text{ random}"),
        ("false", r"\mathbb{E}[\mathbb{E}[X \mid Y]^2]=\mathbb{E}[X^2]", r"X, Y \text{ random}"),
        ("false", r"\mathbb{E}[X \mid X=x]=\mathbb{E}[X]", r"X \text{ random}"),
        ("false", r"\mathbb{E}[\mathbb{E}[X] \mid X=x]=x", r"X \text{ random}"),
        ("false", r"\mathbb{E}[X \mid Y=y]=\mathbb{E}[X \mid Y=z]", r"X, Y \text{ random}"),
        (
            "false",
            r"\operatorname{Var}(X)=\mathbb{E}[\operatorname{Var}(X \mid Y)]-\operatorname{Var}(\mathbb{E}[X \mid"
            " Y])",
            r"X, Y \text{ random}",
        ),
        ("false", r"\mathbb{E}[\mathbb{E}[X \mid Y]]=\mathbb{E}[Y]", r"X, Y \text{ random}"),
        ("false", r"\operatorname{Var}(X \mid Y)=\mathbb{E}[X^2 \mid Y]-\mathbb{E}[X]^2", r"X, Y \text{ random}"),
    ],
)
def test_conditioning(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"P(X>a) = 1-P(X \le a)", r"X \text{ random}"),
        ("proved", r"P(a<X \le b) = P(X \le b)-P(X \le a)", r"X \text{ random}; a<b"),
        ("proved", r"P(X>0 \lor Y>0) = P(X>0)+P(Y>0)-P(X>0,Y>0)", r"X, Y \text{ random}"),
        ("proved", "P(X=x,Y=y) = P(X=x)P(Y=y)", r"X, Y \text{ random}; X \perp Y"),
        (
            "proved",
            r"P(X=x \mid Y=y) = \frac{P(Y=y \mid X=x)P(X=x)}{P(Y=y)}",
            r"X, Y \text{ random}; P(X=x)>0; P(Y=y)>0",
        ),
        ("proved", r"P(X \ge a) \le \mathbb{E}[X]/a", r"X \text{ random}; X \ge 0; a>0"),
        (
            "proved",
            r"P(|X-\mu| \ge k) \le \sigma^2/k^2",
            r"X \text{ random}; k>0; \mathbb{E}[X]=\mu; \operatorname{Var}(X)=\sigma^2",
        ),
        ("proved", r"\mathbb{E}[X]=P(X=1)", r"X \text{ random}; X \in \{0,1\}"),
        ("proved", r"\operatorname{Var}(\mathbb{1}[X>a])=P(X>a)(1-P(X>a))", r"X \text{ random}"),
        (
            "proved",
            r"\mathbb{E}[Y]=\mathbb{E}[Y \mid X>0]P(X>0)+\mathbb{E}[Y \mid X \le 0]P(X \le 0)",
            r"X, Y \text{ random}; 0<P(X>0)<1",
        ),
        ("proved", r"P(X>0 \lor Y>0) \le P(X>0)+P(Y>0)", r"X, Y \text{ random}"),
        ("proved", r"P(\max(X,Y) \le t)=P(X \le t)P(Y \le t)", r"X, Y \text{ random}; X \perp Y"),
        ("proved", r"P(X \ge a) \le e^{-ta}\mathbb{E}[e^{tX}]", r"X \text{ random}; t>0"),
        ("proved", r"P((X-m)^2 \ge k^2) \le \mathbb{E}[(X-m)^2]/k^2", r"X \text{ random}; k>0"),
        ("proved", r"P(X \le a) \le P(X \le b)", r"X \text{ random}; a \le b"),
        ("conditional", r"P(X=x,Y=y)=P(X=x \mid Y=y)P(Y=y)", r"X, Y \text{ random}"),
        ("false", r"P(X<a) = P(X \le a)", r"X \text{ random}"),
        ("false", "P(X>0,X>1)=P(X>0)", r"X \text{ random}"),
        ("false", r"P(X>0 \mid Y>0)=P(Y>0 \mid X>0)", r"X, Y \text{ random}"),
        ("false", "P(aX>0)=P(X>0)", r"X \text{ random}"),
    ],
)
def test_probabilities(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


def test_conditioning_on_a_sum(verdict):
    both = r"X, Y \text{ random}"
    assert verdict(r"\mathbb{E}[X \mid X + Y] + \mathbb{E}[Y \mid X + Y] = X + Y", both) == "proved"
    assert verdict(r"\mathbb{E}[X \mid X + Y] = (X + Y) / 2", both) == "false"


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("open", r"\mathbb{E}[3X] = 3 \mathbb{E}[X]", r"X \sim \mathrm{Logistic}(0, 1)"),
        ("proved", r"\mathbb{E}[3X] = 3 \mathbb{E}[X]", r"X \sim F"),
        ("proved", r"\mathbb{E}[3Y] = 3 \mathbb{E}[Y]", r"X \sim \mathrm{Cauchy}(0, 1); Y \text{ random}"),
        ("proved", r"P(X > 0) + P(X \le 0) = 1", r"X \sim \mathrm{Cauchy}(0, 1)"),
        ("proved", r"\operatorname{Var}(X) = \frac{5}{3}", r"X \sim t(5)"),
        ("open", r"\mathbb{E}[3X] = 3 \mathbb{E}[X]", r"X \sim \mathrm{Cauchy}(0, 1)"),
        ("open", r"\mathbb{E}[3X] = 3 \mathbb{E}[X]", r"X \sim \mathrm{Pareto}(1, \alpha)"),
        ("open", r"\mathbb{E}[3Y] = 3 \mathbb{E}[Y]", r"X \sim \mathrm{Cauchy}(0, 1); Y = 2X + 1"),
        ("open", r"\mathbb{E}[3XY] = 3 \mathbb{E}[XY]", r"X \sim t(1); Y \text{ random}"),
        ("open", r"\mathbb{E}[2x] = 2 \mathbb{E}[x]", r"x \in \mathbb{R}^n; x \sim \mathrm{Cauchy}(0, 1)"),
        (
            "open",
            r"\operatorname{Var}(\frac1n \sum_{i=1}^n X_i) = \frac1n \operatorname{Var}(X_1)",
            r"X_i \sim \mathrm{Cauchy}(0, 1); X_i \text{ iid}",
        ),
    ],
)
def test_no_moment_is_presumed_under_heavy_tails(verdict, expected, claim, assumptions):
    assert verdict(claim, *assumptions.split("; ")) == expected
