"""Matrices of symbolic size."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", "(A+B)^2 = A^2+AB+BA+B^2", r"A, B \in \mathbb{R}^{n \times n}"),
        ("proved", r"AA^\top = I", r"A \in \mathbb{R}^{n \times n}; A^\top A=I"),
        ("proved", r"x^\top Ax = 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A^\top = -A"),
        ("proved", r"(I-2uu^\top)^2 = I", r"u \in \mathbb{R}^n; u^\top u=1"),
        ("proved", r"x^\top Ax = \frac12 x^\top (A+A^\top)x", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("proved", r"(Qx)^\top (Qy) = x^\top y", r"Q \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; Q^\top Q=I"),
        (
            "proved",
            r"(I-\frac{2vv^\top }{v^\top v})^\top (I-\frac{2vv^\top }{v^\top v}) = I",
            r"v \in \mathbb{R}^n; v \ne 0",
        ),
        (
            "proved",
            r"u^\top v = 0",
            r"A \in \mathbb{R}^{n \times n}; u, v \in \mathbb{R}^n; A=A^\top; Au=\lambda u; Av=\mu v; \lambda \ne"
            r" \mu",
        ),
        ("proved", r"w^\top Sw=\lambda", r"S \in \mathbb{R}^{n \times n}; w \in \mathbb{R}^n; Sw=\lambda w; \|w\|=1"),
        (
            "proved",
            r"\exp(-\frac12(x-\mu)^\top A(x-\mu)) \propto_x \exp(-\frac12x^\top Ax+\mu^\top Ax)",
            r"A, S \in \mathbb{R}^{n \times n}; x, \mu, p \in \mathbb{R}^n; A=A^\top",
        ),
        (
            "proved",
            r"X^\top X=VD^2V^\top",
            r"X, U \in \mathbb{R}^{n \times p}; D, V \in \mathbb{R}^{p \times p}; X=UDV^\top; U^\top U=I; V^\top"
            r" V=I; D=D^\top",
        ),
        ("proved", "(A A^T)^T=AA^T", r"A \in \mathbb{R}^{m \times n}"),
        (
            "proved",
            r"M^\top M=M",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top; M := I_n-H",
        ),
        (
            "proved",
            r"y^\top My=y^\top y-y^\top Hy",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1}"
            r" X^\top; M := I_n-H",
        ),
        ("proved", r"\left|A^T\right|=\left|A\right|", r"A \in \mathbb{R}^{n \times n}"),
        ("conditional", r"\frac{x^\top x}{x^\top x}=1", r"x \in \mathbb{R}^n"),
        ("conditional", "(A^{1/2})^2=A", r"A \in \mathbb{R}^{n \times n}"),
        ("false", "(A+B)^2 = A^2+2AB+B^2", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"XX^\top =I", r"X \in \mathbb{R}^{n \times p}; X^\top X=I"),
        ("false", r"xy^\top =yx^\top", r"x, y \in \mathbb{R}^n"),
        ("false", "(A^2)^{1/2}=A", r"A \in \mathbb{R}^{n \times n}; A=A^\top"),
        ("open", "(AB)^{1/2}=A^{1/2}B^{1/2}", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("open", "A+1 = A+I", r"A \in \mathbb{R}^{n \times n}"),
        ("false", r"x^\top A = A^\top x", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", "(AB)^k=A^kB^k", r"A, B \in \mathbb{R}^{n \times n}; k \in \mathbb{N}"),
        ("false", "A^k=A", r"A \in \mathbb{R}^{n \times n}; A^2=A; k \in \mathbb{N}_0"),
        ("false", "I_n=I_p", r"u \in \mathbb{R}^n"),
        (
            "false",
            r"(x-y)^\top A(x-y)=x^\top Ax+2x^\top Ay+y^\top Ay",
            r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; A=A^\top",
        ),
        ("false", "(A-B)(A+B)=A^2+B^2", r"A, B \in \mathbb{R}^{n \times n}"),
    ],
)
def test_products_and_powers(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"(A+uv^\top)^{-1} = A^{-1} - \frac{A^{-1} u v^\top A^{-1}}{1+v^\top A^{-1} u}",
            r"A \in \mathbb{R}^{n \times n}; u, v \in \mathbb{R}^n; \det(A) \ne 0; 1+v^\top A^{-1} u \ne 0",
        ),
        ("proved", "(A^{-1} + B^{-1})^{-1} = A(A+B)^{-1} B", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("proved", "(I+A)^{-1} = I - (I+A)^{-1} A", r"A \in \mathbb{R}^{n \times n}; \det(I+A) \ne 0"),
        ("proved", r"A^{-1} = A^\top", r"A \in \mathbb{R}^{n \times n}; A^\top A=I"),
        ("proved", "A^{1/2}A^{-1} A^{1/2} = I", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        (
            "proved",
            r"y^\top X(X^\top X+\lambda I)^{-1} X^\top y = y^\top XX^\top (XX^\top +\lambda I)^{-1} y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \lambda>0",
        ),
        (
            "proved",
            r"X^\top (y-X(X^\top X)^{-1} X^\top y) = 0",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \det(X^\top X) \ne 0",
        ),
        ("proved", "(I-A)^{-1} = I+A", r"A \in \mathbb{R}^{n \times n}; A^2=0"),
        (
            "proved",
            "(A+B)^{-1} = A^{-1} - A^{-1}(A^{-1} +B^{-1})^{-1} A^{-1}",
            r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0",
        ),
        ("proved", "(I+A^{-1})^{-1} = A(A+I)^{-1}", r"A \in \mathbb{R}^{n \times n}; \det A \ne 0; \det(A+I) \ne 0"),
        ("proved", "(I-BA)^{-1} = I+B(I-AB)^{-1} A", r"A, B \in \mathbb{R}^{n \times n}; \det(I-AB) \ne 0"),
        (
            "proved",
            r"(P^{-1} +H^\top R^{-1} H)^{-1} H^\top R^{-1} = PH^\top (HPH^\top +R)^{-1}",
            r"H \in \mathbb{R}^{m \times n}; P \in \mathbb{R}^{n \times n}; R \in \mathbb{R}^{m \times m}; P"
            r" \succ 0; R \succ 0",
        ),
        (
            "proved",
            r"(X^\top X+\lambda I)^{-1} X^\top X = I-\lambda(X^\top X+\lambda I)^{-1}",
            r"X \in \mathbb{R}^{n \times p}; \lambda>0",
        ),
        ("proved", "(A^2)^{-1} = (A^{-1})^2", r"A, S \in \mathbb{R}^{n \times n}; \det A \ne 0"),
        ("proved", r"\Sigma^{-1/2}\Sigma\Sigma^{-1/2}=I", r"S, \Sigma \in \mathbb{R}^{n \times n}; \Sigma \succ 0"),
        (
            "proved",
            r"X(X^\top X)^{-1} X^\top =UU^\top",
            r"X, U \in \mathbb{R}^{n \times p}; D, V \in \mathbb{R}^{p \times p}; X=UDV^\top; U^\top U=I; V^\top"
            r" V=I; \det D \ne 0",
        ),
        (
            "proved",
            r"(X^\top X)^{-1} X^\top y = D^{-1} U^\top y",
            r"X, U \in \mathbb{R}^{n \times p}; D \in \mathbb{R}^{p \times p}; y \in \mathbb{R}^n; X=UD; U^\top U"
            r"=I; \det D \ne 0",
        ),
        (
            "proved",
            r"(X^\top X+vv^\top)^{-1} v = \frac{(X^\top X)^{-1} v}{1+v^\top (X^\top X)^{-1} v}",
            r"X \in \mathbb{R}^{n \times p}; v \in \mathbb{R}^p; X^\top X \succ 0",
        ),
        (
            "proved",
            "(I_m+AB)^{-1}=I_m-A(I_n+BA)^{-1}B",
            r"A \in \mathbb{R}^{m \times n}; B \in \mathbb{R}^{n \times m}; \det(I_n+BA) \neq 0",
        ),
        (
            "proved",
            r"(XA)((XA)^\top (XA))^{-1}(XA)^\top =H",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{p \times p}; \det(X^\top X) \ne 0; H := X(X^\top"
            r" X)^{-1} X^\top; \det A \ne 0",
        ),
        ("proved", "(A^{-1})^{-1}=A", r"A \in \mathbb{R}^{n \times n}; |A| \neq 0"),
        ("conditional", "(AB)^{-1} = B^{-1} A^{-1}", r"A, B \in \mathbb{R}^{n \times n}"),
        ("conditional", r"(A^\top)^{-1} = (A^{-1})^\top", r"A \in \mathbb{R}^{n \times n}"),
        ("conditional", "A^{-1} A=I", r"A \in \mathbb{R}^{n \times n}"),
        ("conditional", r"(cA)^{-1}=\frac1c A^{-1}", r"A \in \mathbb{R}^{n \times n}"),
        ("conditional", "A^0 A^{-1} A = I", r"A \in \mathbb{R}^{n \times n}"),
        ("false", "(AB)^{-1} = A^{-1} B^{-1}", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "false",
            r"(A+uv^\top)^{-1} = A^{-1} + \frac{A^{-1} u v^\top A^{-1}}{1+v^\top A^{-1} u}",
            r"A \in \mathbb{R}^{n \times n}; u, v \in \mathbb{R}^n; \det(A) \ne 0; 1+v^\top A^{-1} u \ne 0",
        ),
        ("false", r"(X^\top X)^{-1} = X^{-1} (X^\top)^{-1}", r"X \in \mathbb{R}^{n \times p}"),
        (
            "false",
            r"(A+xy^\top)^{-1}=A^{-1} -\frac{A^{-1} yx^\top A^{-1}}{1+y^\top A^{-1} x}",
            r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; \det A \ne 0; 1+y^\top A^{-1} x \ne 0",
        ),
    ],
)
def test_inverses(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\operatorname{tr}(ABC)=\operatorname{tr}(CAB)", r"A, B, C \in \mathbb{R}^{n \times n}"),
        ("proved", r"\|x+y\|^2+\|x-y\|^2 = 2\|x\|^2+2\|y\|^2", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"\operatorname{tr}(P^{-1} A P) = \operatorname{tr} A",
            r"A, P \in \mathbb{R}^{n \times n}; \det P \ne 0",
        ),
        ("proved", r"\operatorname{tr}(AB)=0", r"A, B \in \mathbb{R}^{n \times n}; A=A^\top; B^\top =-B"),
        ("proved", r"\|xy^\top \|_F = \|x\|\|y\|", r"x, y \in \mathbb{R}^n"),
        ("proved", r"x^\top y = \frac14(\|x+y\|^2-\|x-y\|^2)", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"\log\mathcal{N}(y;X\beta,\sigma^2 I_n) = -\frac n2\log(2\pi\sigma^2)-"
            r"\frac{1}{2\sigma^2}\|y-X\beta\|^2",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; \sigma>0",
        ),
        ("proved", r"\operatorname{tr}(xy^\top) = y^\top x", r"S \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n"),
        ("proved", r"\|cx\|=|c|\|x\|", r"S \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        (
            "proved",
            r"\|A-B\|_F^2=\|A\|_F^2-2\operatorname{tr}(A^\top B)+\|B\|_F^2",
            r"A, B, S \in \mathbb{R}^{n \times n}",
        ),
        (
            "proved",
            r"\|My\|^2+\|Hy\|^2=\|y\|^2",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1}"
            r" X^\top; M := I_n-H",
        ),
        (
            "proved",
            r"\operatorname{tr}(X(X^\top X+\lambda I)^{-1} X^\top)=p-\lambda\operatorname{tr}((X^\top X+\lambda"
            " I)^{-1})",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top; \lambda>0",
        ),
        (
            "proved",
            r"\operatorname{tr}(A^\intercal B)=\operatorname{tr}(B^\intercal A)",
            r"A, B \in \mathbb{R}^{n \times n}",
        ),
        ("false", r"\operatorname{tr}(ABC)=\operatorname{tr}(BAC)", r"A, B, C \in \mathbb{R}^{n \times n}"),
        ("false", r"\|Ax\|=\|A\|\|x\|", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"\operatorname{tr}(A^{-1})=1/\operatorname{tr}(A)", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        ("false", r"\|x+y\|^2=\|x\|^2+\|y\|^2+x^\top y", r"x, y \in \mathbb{R}^n"),
        ("false", r"\operatorname{tr}(xx^\top)=(x^\top x)^2", r"x \in \mathbb{R}^n"),
    ],
)
def test_traces_and_norms(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\det(AB)=\det(A)\det(B)", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\det(B^{-1} A B - \lambda I)=\det(A-\lambda I)",
            r"A, B \in \mathbb{R}^{n \times n}; \det(B) \ne 0",
        ),
        ("proved", r"\det(A)^2 = 1", r"A \in \mathbb{R}^{n \times n}; A^\top A=I"),
        ("proved", r"\det(A^k) = \det(A)^k", r"A \in \mathbb{R}^{n \times n}; k \in \mathbb{N}"),
        ("proved", r"\det(A^\top A) = \det(A)^2", r"A \in \mathbb{R}^{n \times n}"),
        ("proved", r"\det(aa^\top + \sigma^2 I) = \sigma^{2n}(1+a^\top a/\sigma^2)", r"a \in \mathbb{R}^n; \sigma>0"),
        ("proved", r"\log\det(A^{-1}) = -\log\det A", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        ("proved", r"\det(I+A) = 1+\operatorname{tr} A+\det A", r"A \in \mathbb{R}^{2 \times 2}"),
        (
            "proved",
            r"\log\det\Sigma = 2\log|\det L|",
            r"S, \Sigma, L \in \mathbb{R}^{n \times n}; \Sigma=LL^\top; \det L \ne 0",
        ),
        ("proved", r"\det(A)=0 \lor \det(A)=1", r"A, S \in \mathbb{R}^{n \times n}; A^2=A"),
        ("proved", r"\det(I_m+\mathbf{b}\mathbf{b}^T)=1+\|\mathbf{b}\|^2", r"\mathbf{b} \in \mathbb{R}^m"),
        ("proved", r"\det(A)\det(A^{-1})=1", r"A \in \mathbb{R}^{n \times n}; A \text{ invertible}"),
        ("conditional", r"\log\det(AB)=\log\det A+\log\det B", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "conditional",
            r"\det(A+uv^\top)=\det(A)(1+v^\top A^{-1} u)",
            r"A \in \mathbb{R}^{n \times n}; u, v \in \mathbb{R}^n",
        ),
        ("conditional", r"\det(AB)=\det(B)\det(A)\det(A^{-1})\det(A)", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\det(A+B)=\det(A)+\det(B)", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\det(XY)=\det(YX)", r"X \in \mathbb{R}^{n \times p}; Y \in \mathbb{R}^{p \times n}"),
        ("false", r"\det(xy^\top)=0", r"x, y \in \mathbb{R}^n"),
        ("false", r"\det(A)=1", r"A \in \mathbb{R}^{n \times n}; A^\top A=I"),
        ("false", r"\det(0 A+I)=0", r"A \in \mathbb{R}^{n \times n}"),
        (
            "false",
            r"\det(A+uv^\top)=\det(A)(1+u^\top A^{-1} v)",
            r"A \in \mathbb{R}^{n \times n}; u, v \in \mathbb{R}^n; \det A \ne 0",
        ),
        ("false", r"\det(I+AB)=\det(I-BA)", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\det(A^{-1})=-\det A", r"A \in \mathbb{R}^{n \times n}; \det A \ne 0"),
        ("false", r"\det(I+xy^\top)=1-x^\top y", r"x, y \in \mathbb{R}^n"),
        ("false", r"\log\det(2A)=\log 2+\log\det A", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
    ],
)
def test_determinants(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"x^\top y = \sum_{i=1}^n x_i y_i", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"\operatorname{tr}(A^\top B) = \sum_{i=1}^n \sum_{j=1}^n A_{ij} B_{ij}",
            r"A, B \in \mathbb{R}^{n \times n}",
        ),
        (
            "proved",
            r"(I - \frac{1}{n}\mathbf{1} \mathbf{1}^\top)^2 = I - \frac{1}{n}\mathbf{1} \mathbf{1}^\top",
            r"b \in \mathbb{R}^n",
        ),
        ("proved", r"\operatorname{diag}(x) y = \operatorname{diag}(y) x", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"\sum_{i=1}^n (x_i-\mu)^\top \Sigma^{-1}(x_i-\mu) = \operatorname{tr}(\Sigma^{-1} \sum_{i=1}^n"
            r" (x_i-\mu)(x_i-\mu)^\top)",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; \Sigma \succ 0",
        ),
        (
            "proved",
            r"\det((1-\rho)I+\rho \mathbf{1} \mathbf{1}^\top) = (1-\rho)^{n-1}(1+(n-1)\rho)",
            r"a \in \mathbb{R}^n; \rho<1",
        ),
        ("proved", r"\operatorname{tr}(\operatorname{diag}(x)) = \sum_{i=1}^n x_i", r"x \in \mathbb{R}^n"),
        ("proved", r"x^\top x = x_1^2+x_2^2", r"x \in \mathbb{R}^2"),
        (
            "proved",
            r"w^\top \Sigma w = \frac{1}{\mathbf{1}^\top \Sigma^{-1} \mathbf{1}}",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; w \in \mathbb{R}^n; \Sigma \succ 0; w = \frac{\Sigma^{-1}"
            r" \mathbf{1}}{\mathbf{1}^\top \Sigma^{-1} \mathbf{1}}",
        ),
        (
            "proved",
            r"(\operatorname{diag}(p)-pp^\top) \mathbf{1} = 0",
            r"S \in \mathbb{R}^{n \times n}; p \in \mathbb{R}^n; \sum_{i=1}^n p_i=1",
        ),
        (
            "proved",
            r"\operatorname{tr}(I_n-\frac1n \mathbf{1}_n \mathbf{1}_n^\top)=n-1",
            r"S \in \mathbb{R}^{n \times n}",
        ),
        (
            "proved",
            r"(A\mathbf{x})_i=\sum_{j=1}^n A_{ij}x_j",
            r"A \in \mathbb{R}^{m \times n}; \mathbf{x} \in \mathbb{R}^n",
        ),
        ("proved", r"\mathbf{1}^T A \mathbf{1}=\sum_{i=1}^m\sum_{j=1}^n A_{ij}", r"A \in \mathbb{R}^{m \times n}"),
        (
            "proved",
            r"\sum_{i=1}^n H_{ii}=p",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top",
        ),
        (
            "proved",
            r"\sum_{i=1}^n [X(X^\top X)^{-1} X^\top ]_{ii}=p",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0",
        ),
        (
            "proved",
            r"\sum_{j=1}^n A_{ij}x_j=b_i",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n; \det(X^\top X)"
            r" \ne 0; Ax=b",
        ),
        ("proved", r"\sum_{k=0}^{m-1}A^k=(I-A)^{-1}(I-A^m)", r"A \in \mathbb{R}^{n \times n}; \det(I-A) \ne 0"),
        (
            "false",
            r"\sum_{j=1}^n A_{ji}x_j=b_i",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n; \det(X^\top X)"
            r" \ne 0; Ax=b",
        ),
        (
            "false",
            r"\sum_{j=1}^p A_{ij}x_j=b_i",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n; \det(X^\top X)"
            r" \ne 0; Ax=b",
        ),
        (
            "false",
            r"\sum_{i=1}^n Q_{ii}^2=n",
            r"X \in \mathbb{R}^{n \times p}; Q \in \mathbb{R}^{n \times n}; \det(X^\top X) \ne 0; Q^\top Q=I",
        ),
        (
            "false",
            r"\sum_{i=1}^n Q_{ij}^3=1",
            r"X \in \mathbb{R}^{n \times p}; Q \in \mathbb{R}^{n \times n}; \det(X^\top X) \ne 0; Q^\top Q=I",
        ),
        ("false", "A_{ij}=A_{ji}", r"A \in \mathbb{R}^{n \times n}"),
        ("open", r"\sum_{i=1}^p x_i = \mathbf{1}^\top x", r"x \in \mathbb{R}^n"),
        (
            "false",
            r"\operatorname{diag}(x)A=A\operatorname{diag}(x)",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        ("false", r"(I-A)\sum_{k=0}^{m} A^k = I-A^m", r"A \in \mathbb{R}^{n \times n}"),
    ],
)
def test_sums_and_entries(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\operatorname{rank}(X(X^\top X)^{-1} X^\top) = p",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0",
        ),
        ("false", r"\operatorname{rank}(AB)=\operatorname{rank}(A)", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\operatorname{rank}(X)=p", r"X \in \mathbb{R}^{n \times p}"),
        ("false", r"\operatorname{rank}(A)=\operatorname{tr} A", r"A \in \mathbb{R}^{n \times n}"),
    ],
)
def test_ranks(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"(A \otimes B)(C \otimes A) = (AC) \otimes (BA)", r"A, B, C \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\operatorname{tr}(A \otimes B) = \operatorname{tr}(A)\operatorname{tr}(B)",
            r"A, B \in \mathbb{R}^{n \times n}",
        ),
        ("proved", r"\det(A \otimes B) = \det(A)^n\det(B)^n", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"(A \otimes B)^{-1} = A^{-1} \otimes B^{-1}",
            r"A, B \in \mathbb{R}^{n \times n}; \det A \ne 0; \det B \ne 0",
        ),
        ("false", r"(A \otimes B) = (B \otimes A)", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"(A \otimes B)(B \otimes A)=(AB) \otimes (AB)", r"A, B \in \mathbb{R}^{n \times n}"),
    ],
)
def test_kronecker_products(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"Ax=b \iff x = A^{-1} b", r"A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n; \det A \ne 0"),
        ("proved", r"AB=AC \Rightarrow B=C", r"A, B, C \in \mathbb{R}^{n \times n}; \det A \ne 0"),
        (
            "proved",
            r"Ax=\lambda x \Rightarrow A^2 x = \lambda^2 x",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"Ax=\lambda x \Rightarrow x^\top Ax = \lambda x^\top x",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"-2X^\top y+2X^\top X\beta+2\lambda\beta = 0 \iff \beta = (X^\top X+\lambda I)^{-1} X^\top y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; \lambda>0",
        ),
        (
            "proved",
            r"\sum_{i=1}^n \Sigma^{-1}(x_i-\mu) = 0 \iff \mu = \bar{x}",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; \Sigma \succ 0; \bar{x} := "
            r"\frac1n\sum_{i=1}^n x_i",
        ),
        ("proved", r"\|x\|^2 = 0 \Rightarrow x=0", r"x \in \mathbb{R}^n"),
        ("proved", r"A^\top Ax=0 \iff Ax=0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        (
            "proved",
            r"X^\top V^{-1}(y-X\beta)=0 \iff \beta=(X^\top V^{-1} X)^{-1} X^\top V^{-1} y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; V \in \mathbb{R}^{n"
            r" \times n}; V \succ 0; \operatorname{rank}(X)=p",
        ),
        (
            "proved",
            r"-\frac n2\Sigma^{-1} +\frac12\Sigma^{-1} S\Sigma^{-1} = 0 \iff \Sigma = \frac1n S",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; \Sigma \succ 0",
        ),
        ("proved", r"(AB)^\top = AB \iff AB=BA", r"A, B, S \in \mathbb{R}^{n \times n}; A=A^\top; B=B^\top"),
        (
            "proved",
            r"X^\top X\beta=X^\top y \Rightarrow \|y\|^2=\|X\beta\|^2+\|y-X\beta\|^2",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p",
        ),
        (
            "proved",
            r"\beta^\top X^\top X\beta=0 \iff \beta=0",
            r"X \in \mathbb{R}^{n \times p}; \beta \in \mathbb{R}^p; X^\top X \succ 0",
        ),
        ("proved", r"A A^T=I \Rightarrow |\det A|=1", r"A \in \mathbb{R}^{n \times n}"),
        ("false", r"AB=AC \Rightarrow B=C", r"A, B, C \in \mathbb{R}^{n \times n}"),
        ("false", r"XY=I \Rightarrow YX=I", r"X \in \mathbb{R}^{n \times p}; Y \in \mathbb{R}^{p \times n}"),
        ("false", r"AB=0 \Rightarrow A=0", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"A^2=0 \Rightarrow A=0", r"A \in \mathbb{R}^{n \times n}"),
        ("false", r"A^2=I \Rightarrow A=I", r"A \in \mathbb{R}^{n \times n}"),
        ("false", r"Ax=Bx \Rightarrow A=B", r"A, B \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"x^\top Ax=0 \Rightarrow x=0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"x^\top y=x^\top u \Rightarrow y=u", r"x, y, u \in \mathbb{R}^n"),
        ("false", r"Ax=0 \Rightarrow \det A=0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"Ax=y \iff x=y^\top A^{-1}", r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; \det A \ne 0"),
        ("false", r"AX=B \iff X=BA^{-1}", r"A, B, X \in \mathbb{R}^{n \times n}; \det A \ne 0"),
    ],
)
def test_equations(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
