"""Derivatives and optima with vectors and matrices."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\nabla_x (x^\top Ax) = (A+A^\top)x", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("proved", r"\nabla_x \|Ax-b\|^2 = 2A^\top (Ax-b)", r"A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n"),
        (
            "proved",
            r"\frac{\partial^2}{\partial x \partial x^\top } (x^\top Ax) = A+A^\top",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        ("proved", r"\nabla_x \|x\| = x/\|x\|", r"x \in \mathbb{R}^n; x \ne 0"),
        (
            "proved",
            r"\nabla_x^2 \log(1+e^{u^\top x}) = \frac{e^{u^\top x}}{(1+e^{u^\top x})^2} u u^\top",
            r"x, u \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"\nabla_\mu \sum_{i=1}^n (x_i-\mu)^\top \Sigma^{-1}(x_i-\mu) = -2n\Sigma^{-1}(\bar{x}-\mu)",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; \Sigma \succ 0; \bar{x} := "
            r"\frac1n\sum_{i=1}^n x_i",
        ),
        (
            "proved",
            r"\nabla_w^2 \sum_{i=1}^n (\log(1+e^{w^\top x_i}) - y_i w^\top x_i) = \sum_{i=1}^n p_i(1-p_i) x_i"
            r" x_i^\top",
            r"x_i, w \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; \Sigma \succ 0; p_i := "
            r"\frac{1}{1+e^{-w^\top x_i}}",
        ),
        (
            "proved",
            r"\nabla_x \exp(-\frac12 x^\top Ax) = -Ax\exp(-\frac12 x^\top Ax)",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A=A^\top",
        ),
        ("proved", r"\nabla_x ((a^\top x)(b^\top x)) = (ab^\top +ba^\top)x", r"x, b, a \in \mathbb{R}^n"),
        ("proved", r"\nabla_x \log \sum_{i=1}^n e^{x_i} = \nabla_x \log \sum_{j=1}^n e^{x_j}", r"x \in \mathbb{R}^n"),
        (
            "proved",
            r"\nabla_x \nabla_x \|x\| = \frac{I}{\|x\|}-\frac{xx^\top }{\|x\|^3}",
            r"x \in \mathbb{R}^n; x \ne 0",
        ),
        (
            "proved",
            r"\frac{\partial}{\partial \mu}(x-\mu)^\top \Sigma^{-1}(x-\mu) = -2\Sigma^{-1}(x-\mu)",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; x, \mu \in \mathbb{R}^n; \Sigma \succ 0",
        ),
        (
            "proved",
            r"\frac{\partial (Ax)_i}{\partial x_j} = A_{ij}",
            r"A, S \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"\nabla_{\mathbf{x}} \frac{1}{2}\lVert A\mathbf{x}-\mathbf{b}\rVert_2^2 ="
            r" A^{T}A\mathbf{x}-A^{T}\mathbf{b}",
            r"A \in \mathbb{R}^{m \times n}; \mathbf{x} \in \mathbb{R}^n; \mathbf{b} \in \mathbb{R}^m",
        ),
        (
            "proved",
            r"\nabla^2_{\mathbf{x}} \|A\mathbf{x}-\mathbf{b}\|^2 = 2A^TA",
            r"A \in \mathbb{R}^{m \times n}; \mathbf{x} \in \mathbb{R}^n; \mathbf{b} \in \mathbb{R}^m",
        ),
        (
            "proved",
            r"\nabla_x\left(\frac{1}{2}x^TAx-y^Tx\right)=0 \iff x=A^{-1}y",
            r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; A \succ 0",
        ),
        (
            "proved",
            r"\nabla_x\log(x^\top Ax)=\frac{2Ax}{x^\top Ax}",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0; x \ne 0",
        ),
        ("conditional", r"\nabla_x (x^\top Ax) = 2Ax", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("conditional", r"\nabla_x \|x\| = x/\|x\|", r"x \in \mathbb{R}^n"),
        ("false", r"\nabla_x (x^\top Ax) = Ax", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A=A^\top"),
        ("open", r"\nabla_x (x^\top Ax) = 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; x^\top Ax=1"),
        ("false", r"\nabla_x (x^\top x) = 0", r"x \in \mathbb{R}^n; x^\top x=1"),
        ("false", r"\nabla_x \|x\| = 2x", r"x \in \mathbb{R}^n"),
        ("false", r"\nabla_x^2(x^\top Ax)=A", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"\nabla_x (x^\top Ax) = Ax", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"\nabla_x (x^\top Ax) = (A-A^\top)x", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"\nabla_x \|Ax-y\|^2 = 2A(Ax-y)", r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n"),
        ("false", r"\nabla_x \|Ax-y\|^2 = A^\top (Ax-y)", r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n"),
        ("false", r"\nabla_x^2\|Ax\|^2=2AA^\top", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
    ],
)
def test_gradients_and_hessians(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\frac{\partial}{\partial A} \operatorname{tr}(AB) = B^\top", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\frac{\partial}{\partial A} \log\det A = (A^{-1})^\top",
            r"A \in \mathbb{R}^{n \times n}; \det A > 0",
        ),
        ("proved", r"\frac{\partial}{\partial A} \log |A| = A^{-1}", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        (
            "proved",
            r"\frac{\partial}{\partial A} x^\top A^{-1} y = -A^{-\top} x y^\top A^{-\top}",
            r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n; \det A \ne 0",
        ),
        ("proved", r"\nabla_A \operatorname{tr}(A^\top BA) = (B+B^\top)A", r"A, B \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\nabla_A \operatorname{tr}(ABA^\top C) = CAB+C^\top AB^\top",
            r"A, B, C \in \mathbb{R}^{n \times n}",
        ),
        ("proved", r"\nabla_A \|AB-C\|_F^2 = 2(AB-C)B^\top", r"A, B, C \in \mathbb{R}^{n \times n}"),
        ("proved", r"\nabla_A a^\top Ab = ab^\top", r"A \in \mathbb{R}^{n \times n}; b, a \in \mathbb{R}^n"),
        ("proved", r"\nabla_A \det A = \det(A) (A^{-1})^\top", r"A \in \mathbb{R}^{n \times n}; \det A \ne 0"),
        (
            "proved",
            r"\nabla_A \operatorname{tr}(A^{-1} B) = -(A^{-1} B A^{-1})^\top",
            r"A, B \in \mathbb{R}^{n \times n}; \det A \ne 0",
        ),
        ("proved", r"\nabla_A \operatorname{tr}(A^2) = 2A^\top", r"A \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\frac{\partial}{\partial \Sigma}(-\frac n2\log|\Sigma|-\frac12\operatorname{tr}(\Sigma^{-1} S)) ="
            r" -\frac n2\Sigma^{-1} +\frac12\Sigma^{-1} S\Sigma^{-1}",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; \Sigma \succ 0; S=S^\top",
        ),
        (
            "proved",
            r"\frac{\partial \operatorname{tr}(AB)}{\partial A_{ij}} = B_{ji}",
            r"A, B, S \in \mathbb{R}^{n \times n}",
        ),
        (
            "proved",
            r"\frac{\partial}{\partial A}\|A\mathbf{x}-\mathbf{b}\|^2 = 2(A\mathbf{x}-\mathbf{b})\mathbf{x}^T",
            r"A \in \mathbb{R}^{m \times n}; \mathbf{x} \in \mathbb{R}^n; \mathbf{b} \in \mathbb{R}^m",
        ),
        ("proved", r"\frac{\partial}{\partial A}\operatorname{tr}(A^\top A)=2A", r"A \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\frac{\partial}{\partial A}\log\det(A^\top A)=2A(A^\top A)^{-1}",
            r"A \in \mathbb{R}^{n \times n}; \det A \ne 0",
        ),
        ("false", r"\nabla_A \operatorname{tr}(AB) = B", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\frac{\partial}{\partial A}\log\det A = A", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        (
            "false",
            r"\frac{\partial}{\partial A}(x^\top Ay)=yx^\top",
            r"A \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n",
        ),
    ],
)
def test_derivatives_in_a_matrix(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\frac{d}{dt} (A+tB)^{-1} = -(A+tB)^{-1} B (A+tB)^{-1}",
            r"A, B \in \mathbb{R}^{n \times n}; \det(A+tB) \ne 0",
        ),
        (
            "proved",
            r"\frac{d}{dt} \log\det(A+tB) = \operatorname{tr}((A+tB)^{-1} B)",
            r"A, B \in \mathbb{R}^{n \times n}; \det(A+tB) > 0",
        ),
        ("proved", r"\frac{d}{dt}\|x+tv\|^2 = 2v^\top (x+tv)", r"x, v \in \mathbb{R}^n"),
        (
            "proved",
            r"\frac{d}{dt}(A(t)B(t)) = \frac{dA(t)}{dt}B(t)+A(t)\frac{dB(t)}{dt}",
            r"A, B \in \mathbb{R}^{n \times n}",
        ),
        (
            "proved",
            r"\frac{\partial}{\partial \sigma^2}(-\frac12\log|\sigma^2V|-\frac12 y^\top (\sigma^2V)^{-1} y) ="
            r" -\frac{n}{2\sigma^2}+\frac{y^\top V^{-1} y}{2\sigma^4}",
            r"y \in \mathbb{R}^n; V \in \mathbb{R}^{n \times n}; V \succ 0; \sigma>0",
        ),
        (
            "proved",
            r"\nabla_x f(a^\top x) = a \frac{d}{dt}f(t)\Big|_{t=a^\top x}",
            r"B, S \in \mathbb{R}^{n \times n}; x, a \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"\frac{d}{d\lambda}(X^\top X+\lambda I)^{-1} X^\top y=-(X^\top X+\lambda I)^{-2}X^\top y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1}"
            r" X^\top; \lambda>0",
        ),
        ("conditional", r"\frac{d}{dt}(A+tB)^{-1}=-(A+tB)^{-1} B(A+tB)^{-1}", r"A, B \in \mathbb{R}^{n \times n}"),
        ("false", r"\frac{d}{dt}(A+tB)^2=2(A+tB)B", r"A, B \in \mathbb{R}^{n \times n}"),
    ],
)
def test_derivatives_in_a_scalar(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\arg\min_\beta \|y-X\beta\|^2 = (X^\top X)^{-1} X^\top y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; \det(X^\top X) \ne 0",
        ),
        (
            "proved",
            r"\min_x (\frac12 x^\top Ax-b^\top x) = -\frac12 b^\top A^{-1} b",
            r"A \in \mathbb{R}^{n \times n}; x, b \in \mathbb{R}^n; A \succ 0",
        ),
        (
            "proved",
            r"\arg\max_\mu \mathcal{N}(x;\mu,\Sigma) = x",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; x, \mu \in \mathbb{R}^n; \Sigma \succ 0",
        ),
        (
            "proved",
            r"\arg\min_\beta(\|y-X\beta\|^2+\lambda\|\beta\|^2)=(X^\top X+\lambda I)^{-1} X^\top y",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; \lambda>0",
        ),
        ("false", r"\arg\min_x x^\top Ax = 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A=A^\top"),
        ("false", r"\arg\max_x x^\top Ax = 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0"),
    ],
)
def test_optima(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
