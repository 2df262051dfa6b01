"""The named distributions."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\mathbb{E}[X^4] = \mu^4+6\mu^2\sigma^2+3\sigma^4", r"X \sim \mathcal{N}(\mu,\sigma^2)"),
        ("proved", r"\mathbb{E}[e^{tX}] = e^{\mu t+\sigma^2t^2/2}", r"X \sim \mathcal{N}(\mu,\sigma^2)"),
        ("proved", r"\operatorname{Var}(X^2) = 2", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"\mathbb{E}[|X|] = \sqrt{2/\pi}", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"\operatorname{Var}(e^X) = (e^{\sigma^2}-1)e^{2\mu+\sigma^2}", r"X \sim \mathcal{N}(\mu,\sigma^2)"),
        ("proved", r"\mathbb{E}[X(X-1)] = \lambda^2", r"X \sim \mathrm{Poisson}(\lambda)"),
        ("proved", r"\mathbb{E}[s^X] = e^{\lambda(s-1)}", r"X \sim \mathrm{Poisson}(\lambda); s>0"),
        ("proved", r"\mathbb{E}[\frac{1}{X+1}] = \frac{1-e^{-\lambda}}{\lambda}", r"X \sim \mathrm{Poisson}(\lambda)"),
        ("proved", r"\operatorname{Var}(X) = np(1-p)", r"X \sim \mathrm{Bin}(n,p)"),
        ("proved", r"\mathbb{E}[X^3] = p", r"X \sim \mathrm{Bernoulli}(p)"),
        ("proved", r"\mathbb{E}[e^{tX}] = 1-p+pe^t", r"X \sim \mathrm{Bernoulli}(p)"),
        ("proved", r"\operatorname{Var}(X) = (1-p)/p^2", r"X \sim \mathrm{Geom}(p)"),
        ("proved", r"\mathbb{E}[X^k] = k!/\lambda^k", r"X \sim \mathrm{Exp}(\lambda); k \in \mathbb{N}"),
        ("proved", r"\operatorname{Var}(X) = a/b^2", r"X \sim \mathrm{Gamma}(a,b)"),
        ("proved", r"\mathbb{E}[1/X] = b/(a-1)", r"X \sim \mathrm{Gamma}(a,b); a>1"),
        ("proved", r"\mathbb{E}[\log X] = \psi(a)-\log b", r"X \sim \mathrm{Gamma}(a,b)"),
        ("proved", r"\operatorname{Var}(X) = \frac{ab}{(a+b)^2(a+b+1)}", r"X \sim \mathrm{Beta}(a,b)"),
        ("proved", r"\operatorname{Var}(X) = 2k", r"X \sim \chi^2_k"),
        ("proved", r"\operatorname{Var}(X) = 2b^2", r"X \sim \mathrm{Laplace}(m,b)"),
        ("proved", r"\mathbb{E}[X^n] = 1/(n+1)", r"X \sim U(0,1); n \in \mathbb{N}"),
        ("proved", r"\mathbb{E}[-\log X] = 1", r"X \sim U(0,1); X>0"),
        ("proved", r"\mathbb{E}[Y] = \lambda p", r"N \sim \mathrm{Poisson}(\lambda); Y \sim \mathcal{N}(Np,1)"),
        ("proved", r"\mathbb{E}[(X-\mu)^4]=3\sigma^4", r"X \sim N(\mu,\sigma^2)"),
        ("proved", r"\operatorname{Cov}(X,X^2)=0", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"\operatorname{Cov}(X,X^2)=0", r"X \sim \mathrm{Uniform}(-1,1)"),
        ("proved", r"\mathbb{E}[Xe^{tX}]=te^{t^2/2}", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"\mathbb{E}[X^3]=\lambda^3+3\lambda^2+\lambda", r"X \sim \mathrm{Pois}(\lambda)"),
        ("proved", r"\mathbb{E}[(-1)^X]=e^{-2\lambda}", r"X \sim \mathrm{Pois}(\lambda)"),
        ("proved", r"\mathbb{E}[s^X]=(1-p+ps)^n", r"X \sim \mathrm{Binomial}(n,p)"),
        ("proved", r"\mathbb{E}[e^{tX}]=(1-p+pe^t)^n", r"X \sim \mathrm{Binomial}(n,p); 0<p<1"),
        (
            "proved",
            r"\mathbb{E}[(\frac{X+1}{n+2}-p)^2]=\frac{np(1-p)+(1-2p)^2}{(n+2)^2}",
            r"X \sim \mathrm{Binomial}(n,p)",
        ),
        ("proved", r"\mathbb{E}[e^{itX}]=e^{-t^2/2}", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"\mathbb{E}[X \mid X>a]=a+1/\lambda", r"X \sim \mathrm{Exp}(\lambda); a>0"),
        ("proved", r"\mathbb{E}[X]=e^{\mu+\sigma^2/2}", r"X \sim \mathrm{LogNormal}(\mu,\sigma^2)"),
        ("proved", r"\mathbb{E}[\sqrt{X}]=2/3", r"X \sim U(0,1)"),
        ("proved", r"\mathbb{E}[\cos X]=0", r"X \sim U(0,2\pi)"),
        ("proved", r"\mathbb{E}[\log X]=\psi(a)-\psi(a+b)", r"X \sim \mathrm{Beta}(a,b)"),
        ("proved", r"\mathbb{E}[\log X]=\mu", r"X \sim \mathrm{LogNormal}(\mu,\sigma^2)"),
        ("proved", r"\mathbb{E}[|X-\mu|]=\sigma\sqrt{2/\pi}", r"X \sim \mathcal{N}(\mu,\sigma^2); \sigma>0"),
        ("proved", r"\operatorname{Var}(X/p-(1-X)/(1-p))=\frac{1}{p(1-p)}", r"X \sim \mathrm{Bernoulli}(p); 0<p<1"),
        (
            "proved",
            r"-\mathbb{E}[\frac{\partial^2}{\partial\lambda^2}(X\log\lambda-\lambda)]=1/\lambda",
            r"X \sim \mathrm{Pois}(\lambda)",
        ),
        (
            "proved",
            r"-\mathbb{E}[\log\mathcal{N}(X;\mu,\sigma^2)]=\frac12\log(2\pi e\sigma^2)",
            r"X \sim \mathcal{N}(\mu,\sigma^2)",
        ),
        (
            "proved",
            r"\operatorname{Var}(Y)=\mathbb{E}[\Lambda]+\operatorname{Var}(\Lambda)",
            r"\Lambda \sim \mathrm{Gamma}(a,b); Y \mid \Lambda \sim \mathrm{Pois}(\Lambda)",
        ),
        ("proved", r"\mathbb{E}[X]=\frac{k}{\lambda}", r"X \sim \Gamma(k,\lambda)"),
        ("proved", r"\operatorname{Var}(X)=\frac{\nu}{\nu-2}", r"X \sim t_\nu; \nu>2"),
        ("proved", r"\mathbb{E}[X]=\frac{b}{a-1}", r"X \sim \mathrm{InvGamma}(a,b); a>1"),
        ("proved", r"\mathbb{E}[X^2]=\frac{2}{\lambda^2}", r"X \sim \operatorname{Exponential}(\lambda)"),
        ("conditional", r"\mathbb{E}[e^{tX}] = \frac{\lambda}{\lambda-t}", r"X \sim \mathrm{Exp}(\lambda)"),
        ("conditional", r"\mathbb{E}[1/X]=b/(a-1)", r"X \sim \mathrm{Gamma}(a,b)"),
        ("conditional", r"\mathcal{N}(x;0,v)=\frac{1}{\sqrt{2\pi v}}e^{-x^2/(2v)}", ""),
        ("conditional", r"\mathbb{E}[X]=0", r"X \sim t_\nu"),
        ("open", r"\mathbb{E}[1/X^2]=\frac{1}{ab}", r"X \sim U(a,b); X \ne 0"),
        ("open", r"\mathbb{E}[e^{2X}]=-1", r"X \sim \mathrm{Exp}(1)"),
        ("open", r"\mathbb{E}[1/X]=-2", r"X \sim \mathrm{Gamma}(1/2,1)"),
        ("false", r"\mathbb{E}[X]=\Theta", r"\Theta \sim \mathcal{N}(0,1); X \sim \mathcal{N}(\Theta,1)"),
        ("false", r"\operatorname{Var}(X)=1", r"\Theta \sim \mathcal{N}(0,1); X \sim \mathcal{N}(\Theta,1)"),
        ("false", r"\operatorname{Var}(X)=np", r"X \sim \mathrm{Bin}(n,p)"),
        ("false", r"\mathbb{E}[X^2]=\lambda^2", r"X \sim \mathrm{Poisson}(\lambda)"),
        ("false", r"\operatorname{Var}(X)=1/\lambda", r"X \sim \mathrm{Exp}(\lambda)"),
        ("false", r"\mathbb{E}[e^{tX}]=e^{\mu t+\sigma^2t^2}", r"X \sim \mathcal{N}(\mu,\sigma^2)"),
        ("false", r"\mathbb{E}[e^X]=e^\mu", r"X \sim \mathcal{N}(\mu,\sigma^2); \sigma>0"),
        ("false", r"\mathbb{E}[X^4]=\sigma^4", r"X \sim \mathcal{N}(0,\sigma^2); \sigma>0"),
        ("false", r"\mathbb{E}[X]=\frac{b}{a+b}", r"X \sim \mathrm{Beta}(a,b)"),
        ("false", r"\operatorname{Var}(X)=\frac{(b-a)^2}{6}", r"X \sim \mathrm{Uniform}(a,b)"),
        ("open", r"\mathbb{E}[X]=0", r"X \sim t_1"),
    ],
)
def test_moments(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"P(X \le x) = \Phi(\frac{x-\mu}{\sigma})", r"X \sim \mathcal{N}(\mu,\sigma^2); \sigma>0"),
        ("proved", r"P(X \ge 1) = 1-e^{-\lambda}", r"X \sim \mathrm{Poisson}(\lambda)"),
        ("proved", r"P(X>s+t \mid X>s) = P(X>t)", r"X \sim \mathrm{Exp}(\lambda); s>0; t>0"),
        ("proved", "P(X>k)=(1-p)^k", r"X \sim \mathrm{Geom}(p); k \in \mathbb{N}"),
        ("proved", "P(X=0)=(1-p)^n", r"X \sim \mathrm{Bin}(n,p)"),
        ("proved", r"P(X=k)=\frac{\lambda^ke^{-\lambda}}{k!}", r"X \sim \mathrm{Pois}(\lambda); k \in \mathbb{N}_0"),
        ("proved", r"P(\min(X,Y)>t)=e^{-(a+b)t}", r"X \sim \mathrm{Exp}(a); Y \sim \mathrm{Exp}(b); X \perp Y; t>0"),
        ("false", r"P(X>t)=e^{-\lambda t}", r"X \sim \mathrm{Exp}(\lambda); t<0"),
    ],
)
def test_probabilities(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\frac{X-\mu}{\sigma} \sim \mathcal{N}(0,1)", r"X \sim \mathcal{N}(\mu,\sigma^2)"),
        (
            "proved",
            r"X+Y \sim \mathcal{N}(a+b,s^2+t^2)",
            r"X \sim \mathcal{N}(a,s^2); Y \sim \mathcal{N}(b,t^2); X \perp Y",
        ),
        (
            "proved",
            r"X+Y \sim \mathrm{Poisson}(a+b)",
            r"X \sim \mathrm{Poisson}(a); Y \sim \mathrm{Poisson}(b); X \perp Y",
        ),
        ("proved", r"X^2 \sim \chi^2_1", r"X \sim \mathcal{N}(0,1)"),
        ("proved", r"cX \sim \mathrm{Exp}(\lambda/c)", r"X \sim \mathrm{Exp}(\lambda); c>0"),
        ("open", r"X+Y \sim \mathcal{N}(a+b,s^2+t^2)", r"X \sim \mathcal{N}(a,s^2); Y \sim \mathcal{N}(b,t^2)"),
        ("false", r"2X \sim \mathrm{Poisson}(2\lambda)", r"X \sim \mathrm{Poisson}(\lambda)"),
        ("false", r"X+X \sim \mathcal{N}(0,2)", r"X \sim \mathcal{N}(0,1)"),
    ],
)
def test_laws_of_functions(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
