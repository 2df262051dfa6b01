"""Definite matrices, norms and inequalities."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"x^\top A^\top Ax \ge 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("proved", r"x^\top Ax > 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0; x \ne 0"),
        ("proved", r"\|x+y\| \le \|x\|+\|y\|", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"\|y-X\beta\|^2 \ge \|y - X(X^\top X)^{-1} X^\top y\|^2",
            r"X \in \mathbb{R}^{n \times p}; y \in \mathbb{R}^n; \beta \in \mathbb{R}^p; \det(X^\top X) \ne 0",
        ),
        ("proved", r"\operatorname{tr}(A^\top A) \ge 0", r"A \in \mathbb{R}^{n \times n}"),
        ("proved", r"x^\top y \le \frac12(\|x\|^2+\|y\|^2)", r"x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"(A-\lambda I)x=0 \land x \ne 0 \Rightarrow \det(A-\lambda I)=0",
            r"A, S \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n",
        ),
        ("proved", r"\|Ax\| \le \|A\|_F\|x\|", r"A, S \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("proved", r"\|x-y\| \ge |\|x\|-\|y\||", r"S \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n"),
        (
            "proved",
            r"-\frac12(x-\mu)^\top \Sigma^{-1}(x-\mu) \le 0",
            r"S, \Sigma \in \mathbb{R}^{n \times n}; x, \mu \in \mathbb{R}^n; \Sigma \succ 0",
        ),
        (
            "proved",
            r"\mathbf{x}^T(A^TA+\lambda I)\mathbf{x} \ge \lambda\|\mathbf{x}\|^2",
            r"A \in \mathbb{R}^{m \times n}; \mathbf{x} \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"H_{ii} \le 1",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top",
        ),
        (
            "proved",
            "A_{ii}>0",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{n \times n}; \det(X^\top X) \ne 0; A \succ 0",
        ),
        ("proved", r"\det(A+B) > 0", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("false", r"x^\top Ax \ge 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n"),
        ("false", r"x^\top Ax > 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0"),
        (
            "false",
            "A_{ij}>0",
            r"X \in \mathbb{R}^{n \times p}; A \in \mathbb{R}^{n \times n}; \det(X^\top X) \ne 0; A \succ 0",
        ),
        ("false", r"x^\top ABx \ge 0", r"A, B \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0; B \succ 0"),
        ("false", r"\det(A)>0", r"A \in \mathbb{R}^{n \times n}; A \succeq 0"),
        ("open", r"\det(A)<0", r"A \in \mathbb{R}^{n \times n}; -A \succ 0"),
        ("false", r"\det(A)>0", r"A \in \mathbb{R}^{n \times n}; -A \succ 0"),
        (
            "false",
            r"\operatorname{tr}(ABC) \ge 0",
            r"A, B, C \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0; C \succ 0",
        ),
        ("false", r"\operatorname{tr}(A^2) \ge 0", r"A \in \mathbb{R}^{n \times n}"),
        (
            "false",
            r"\operatorname{tr}(A X X^\top)>0",
            r"A \in \mathbb{R}^{n \times n}; X \in \mathbb{R}^{n \times p}; A \succ 0",
        ),
        ("open", r"\|Px\| \le \|x\|", r"P \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; P^2=P"),
        ("false", r"(x^\top u)^2<(x^\top x)(u^\top u)", r"x, u \in \mathbb{R}^n"),
    ],
)
def test_inequalities(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"X^\top X+\lambda I \succ 0", r"X \in \mathbb{R}^{n \times p}; \lambda>0"),
        (
            "proved",
            r"\sum_{i=1}^n (x_i-\mu)(x_i-\mu)^\top \succeq 0",
            r"x_i, \mu \in \mathbb{R}^d; \Sigma \in \mathbb{R}^{d \times d}; \Sigma \succ 0",
        ),
        ("proved", r"A+B \succ 0", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succeq 0"),
        ("proved", r"B^\top AB \succeq 0", r"A, B \in \mathbb{R}^{n \times n}; A \succeq 0"),
        ("proved", r"A^{-1} \succ 0", r"A \in \mathbb{R}^{n \times n}; A \succ 0"),
        ("proved", r"I-X(X^\top X)^{-1} X^\top \succeq 0", r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0"),
        (
            "proved",
            r"X^\top \operatorname{diag}(w)X \succeq 0",
            r"X \in \mathbb{R}^{n \times p}; w \in \mathbb{R}^n; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1}"
            r" X^\top; w_i \ge 0",
        ),
        (
            "proved",
            r"(X^\top X)^{-1} \succ 0",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top",
        ),
        ("false", r"X^\top X \succ 0", r"X \in \mathbb{R}^{n \times p}"),
        ("false", r"AB \succ 0", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("false", r"AB+BA \succeq 0", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("false", r"A-B \succeq 0", r"A, B \in \mathbb{R}^{n \times n}; A \succ 0; B \succ 0"),
        ("false", r"X^\top AX \succ 0", r"A \in \mathbb{R}^{n \times n}; X \in \mathbb{R}^{n \times p}; A \succ 0"),
        ("false", r"XX^\top \succ 0", r"X \in \mathbb{R}^{n \times p}; X^\top X \succ 0"),
        ("false", r"xx^\top \succ 0", r"x \in \mathbb{R}^n; x \ne 0"),
    ],
)
def test_definiteness(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"A^{-1} x = \frac{1}{\lambda}x",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; Ax=\lambda x; \lambda \ne 0; \det A \ne 0",
        ),
        ("proved", r"\lambda \ge 0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A^TAx=\lambda x; x \ne 0"),
        (
            "proved",
            r"\lambda>0",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0; Ax=\lambda x; x \ne 0",
        ),
        (
            "proved",
            r"\lambda^2=\lambda",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A^2=A; Ax=\lambda x; x \ne 0",
        ),
        (
            "proved",
            r"\lambda^2=1",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A^\top A=I; Ax=\lambda x; x \ne 0",
        ),
        (
            "proved",
            r"A^kx=\lambda^kx",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; Ax=\lambda x; k \in \mathbb{N}",
        ),
        ("proved", r"(A+cI)x=(\lambda+c)x", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; Ax=\lambda x"),
        (
            "proved",
            r"\frac{x^\top Ax}{x^\top x}=\lambda",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; Ax=\lambda x; x \ne 0",
        ),
        ("false", r"\lambda>0", r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succ 0; Ax=\lambda x"),
        (
            "false",
            r"\lambda>0",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A \succeq 0; Ax=\lambda x; x \ne 0",
        ),
        (
            "false",
            r"\lambda=1",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; A^\top A=I; Ax=\lambda x; x \ne 0",
        ),
        (
            "false",
            r"A^kx=\lambda x",
            r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; Ax=\lambda x; k \in \mathbb{N}",
        ),
    ],
)
def test_eigenvalues(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
