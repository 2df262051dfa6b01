"""Matrices that are written out."""

import pytest


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\begin{pmatrix}\cos t&-\sin t\\\sin t&\cos t\end{pmatrix}^\top \begin{pmatrix}\cos t&-\sin t\\\sin"
            r" t&\cos t\end{pmatrix} = I",
            "",
        ),
        ("proved", r"\begin{pmatrix}1&1\\0&1\end{pmatrix}^3 = \begin{pmatrix}1&3\\0&1\end{pmatrix}", ""),
        (
            "proved",
            r"\begin{pmatrix}1&a\\0&1\end{pmatrix}^n = \begin{pmatrix}1&na\\0&1\end{pmatrix}",
            r"n \in \mathbb{N}",
        ),
        (
            "proved",
            r"\begin{bmatrix} \cos a & -\sin a \\ \sin a & \cos a \end{bmatrix}\begin{bmatrix} \cos b & -\sin b"
            r" \\ \sin b & \cos b \end{bmatrix} = \begin{bmatrix} \cos(a+b) & -\sin(a+b) \\ \sin(a+b) & \cos(a+b)"
            r" \end{bmatrix}",
            "",
        ),
        (
            "proved",
            r"\begin{pmatrix}\lambda&1\\0&\lambda\end{pmatrix}^n = "
            r"\begin{pmatrix}\lambda^n&n\lambda^{n-1}\\0&\lambda^n\end{pmatrix}",
            r"n \in \mathbb{N}",
        ),
        (
            "proved",
            r"\begin{pmatrix}1-a&a\\b&1-b\end{pmatrix}^n = \frac{1}{a+b}\begin{pmatrix}b&a\\b&a\end{pmatrix}+"
            r"\frac{(1-a-b)^n}{a+b}\begin{pmatrix}a&-a\\-b&b\end{pmatrix}",
            r"n \in \mathbb{N}; a>0; b>0",
        ),
        (
            "proved",
            r"\begin{pmatrix}\cos t&-\sin t\\\sin t&\cos t\end{pmatrix}^n = \begin{pmatrix}\cos nt&-\sin nt\\\sin"
            r" nt&\cos nt\end{pmatrix}",
            r"n \in \mathbb{N}",
        ),
        ("proved", "A^2-(a+d)A+(ad-bc)I_2 = 0", r"A := \begin{pmatrix}a&b\\c&d\end{pmatrix}"),
        (
            "proved",
            r"\begin{pmatrix}2&1\\1&2\end{pmatrix}\begin{pmatrix}1\\-1\end{pmatrix} = "
            r"\begin{pmatrix}1\\-1\end{pmatrix}",
            "",
        ),
        ("proved", r"\left\| \begin{pmatrix}3\\4\end{pmatrix} \right\| = 5", ""),
        ("proved", r"\begin{pmatrix}0&-i\\i&0\end{pmatrix}^2 = I", ""),
        (
            "proved",
            r"\frac{d}{dt}\begin{pmatrix}\cos t&-\sin t\\\sin t&\cos t\end{pmatrix} = "
            r"\begin{pmatrix}0&-1\\1&0\end{pmatrix}\begin{pmatrix}\cos t&-\sin t\\\sin t&\cos t\end{pmatrix}",
            "",
        ),
        (
            "proved",
            r"A^k = \begin{pmatrix}2^k&0\\0&3^k\end{pmatrix}",
            r"A := \begin{pmatrix}2&0\\0&3\end{pmatrix}; k \in \mathbb{N}",
        ),
        (
            "proved",
            r"\begin{pmatrix}1&0\\1&0\end{pmatrix} \otimes \begin{pmatrix}a\\b\end{pmatrix} = "
            r"\begin{pmatrix}a&0\\b&0\\a&0\\b&0\end{pmatrix}",
            "",
        ),
        (
            "proved",
            r"\nabla_{\mathbf{x}} (x_1^2+x_1x_2) = \begin{pmatrix}2x_1+x_2\\x_1\end{pmatrix}",
            r"\mathbf{x} \in \mathbb{R}^2",
        ),
        (
            "proved",
            r"\log \mathcal{N}(x;\mu,\sigma^2) = -\frac12\log(2\pi\sigma^2) - \frac{(x-\mu)^2}{2\sigma^2}",
            r"\sigma>0",
        ),
        ("false", r"0_{n \times p}=0_{p \times n}", ""),
        ("false", r"\begin{pmatrix}1&2\end{pmatrix} = \begin{pmatrix}1\\2\end{pmatrix}", ""),
        (
            "false",
            r"\begin{pmatrix}1&a\\0&1\end{pmatrix}^n = \begin{pmatrix}1&a^n\\0&1\end{pmatrix}",
            r"n \in \mathbb{N}",
        ),
    ],
)
def test_arithmetic(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        ("proved", r"\det(\begin{pmatrix}2&1\\1&2\end{pmatrix} - \lambda I) = (\lambda-1)(\lambda-3)", ""),
        ("proved", r"\begin{pmatrix}2&1\\1&2\end{pmatrix} \succ 0", ""),
        (
            "proved",
            r"\det\begin{pmatrix}\frac{\partial x}{\partial r}&\frac{\partial x}{\partial t}\\\frac{\partial"
            r" y}{\partial r}&\frac{\partial y}{\partial t}\end{pmatrix} = r",
            r"x := r\cos t; y := r\sin t",
        ),
        ("proved", r"\det(A^3) = -8", r"A := \begin{pmatrix}1&2\\3&4\end{pmatrix}"),
        ("proved", r"\begin{pmatrix}1&\rho\\\rho&1\end{pmatrix} \succ 0", r"|\rho|<1"),
        ("proved", r"\begin{pmatrix}1&1\\1&1\end{pmatrix} \succeq 0", ""),
        ("proved", r"\begin{pmatrix}1&1&1\\1&1&1\\1&1&1\end{pmatrix} \succeq 0", ""),
        ("proved", r"\operatorname{rank}\begin{pmatrix}1&2\\2&4\end{pmatrix} = 1", ""),
        ("proved", r"\det(A^k) = 6^k", r"A := \begin{pmatrix}2&0\\0&3\end{pmatrix}; k \in \mathbb{N}"),
        ("false", r"\begin{pmatrix}1&2\\2&1\end{pmatrix} \succ 0", ""),
        ("false", r"\begin{pmatrix}0&0\\0&-1\end{pmatrix} \succeq 0", ""),
        ("false", r"\begin{pmatrix}1&5\\0&1\end{pmatrix} \succ 0", ""),
        ("false", r"\operatorname{rank}\begin{pmatrix}1&a\\2&4\end{pmatrix} = 2", ""),
    ],
)
def test_determinants_and_signs(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\begin{pmatrix}\sum_{i=1}^N x_i & N \\ \sum_{i=1}^N x_i^2 & \sum_{i=1}^N x_i\end{pmatrix} "
            r"\begin{pmatrix}a\\b\end{pmatrix} = \begin{pmatrix}\sum_{i=1}^N y_i \\ \sum_{i=1}^N x_i"
            r" y_i\end{pmatrix} \iff a\sum_{i=1}^N x_i + N b = \sum_{i=1}^N y_i \land a \sum_{i=1}^N x_i^2 + b"
            r"\sum_{i=1}^N x_i = \sum_{i=1}^N x_i y_i",
            "",
        ),
        (
            "proved",
            r"\begin{pmatrix}a&b\\c&d\end{pmatrix}^{-1} = \frac{1}{ad-bc} \begin{pmatrix}d&-b\\-c&a\end{pmatrix}",
            r"ad-bc \ne 0",
        ),
        (
            "proved",
            r"\begin{pmatrix}\sigma_1^2&\rho\sigma_1\sigma_2\\\rho\sigma_1\sigma_2&\sigma_2^2\end{pmatrix}^{-1} ="
            r" \frac{1}{1-\rho^2}\begin{pmatrix}1/\sigma_1^2&-\rho/(\sigma_1\sigma_2)\\-\rho/(\sigma_1\sigma_2)"
            r"&1/\sigma_2^2\end{pmatrix}",
            r"\sigma_1>0; \sigma_2>0; -1<\rho<1",
        ),
        (
            "proved",
            r"\operatorname{tr}(A^{-1}) = \frac{a+d}{ad-bc}",
            r"A := \begin{pmatrix}a&b\\c&d\end{pmatrix}; ad \ne bc",
        ),
        ("proved", r"\operatorname{diag}(a,b,c)^{-1} = \operatorname{diag}(1/a,1/b,1/c)", "a>0; b>0; c>0"),
        (
            "conditional",
            r"\begin{pmatrix}\sum_{i=1}^N x_i & N \\ \sum_{i=1}^N x_i^2 & \sum_{i=1}^N x_i\end{pmatrix} "
            r"\begin{pmatrix}a\\b\end{pmatrix} = \begin{pmatrix}\sum_{i=1}^N y_i \\ \sum_{i=1}^N x_i"
            r" y_i\end{pmatrix} \iff \begin{pmatrix}a\\b\end{pmatrix} = \begin{pmatrix}\sum_{i=1}^N x_i & N \\"
            r" \sum_{i=1}^N x_i^2 & \sum_{i=1}^N x_i\end{pmatrix}^{-1} \begin{pmatrix}\sum_{i=1}^N y_i \\ \sum_{i"
            r"=1}^N x_i y_i\end{pmatrix}",
            "",
        ),
        (
            "conditional",
            r"\begin{pmatrix}a&b\\c&d\end{pmatrix}^{-1} = \frac{1}{ad-bc} \begin{pmatrix}d&-b\\-c&a\end{pmatrix}",
            "",
        ),
        ("conditional", r"\begin{pmatrix}a&0\\0&b\end{pmatrix}^{-1}=\begin{pmatrix}1/a&0\\0&1/b\end{pmatrix}", ""),
        ("false", r"\begin{pmatrix}1&2\\2&4\end{pmatrix}^{-1} \begin{pmatrix}1&2\\2&4\end{pmatrix}=I", ""),
        (
            "false",
            r"\begin{pmatrix}a&b\\c&d\end{pmatrix}^{-1} = \frac{1}{bc-ad} \begin{pmatrix}d&-b\\-c&a\end{pmatrix}",
            r"ad \ne bc",
        ),
    ],
)
def test_inverses_and_systems(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected


@pytest.mark.parametrize(
    ("expected", "claim", "assumptions"),
    [
        (
            "proved",
            r"\begin{pmatrix}x&y\end{pmatrix} \begin{pmatrix}a&b\\b&c\end{pmatrix} "
            r"\begin{pmatrix}x\\y\end{pmatrix} = a x^2+2bxy+cy^2",
            "",
        ),
        ("proved", r"\det\begin{pmatrix}A&B\\0&C\end{pmatrix} = \det A \det C", r"A, B, C \in \mathbb{R}^{n \times n}"),
        (
            "proved",
            r"\begin{pmatrix}A&B\\0&C\end{pmatrix} \begin{pmatrix}A^{-1} & -A^{-1} B"
            r" C^{-1}\\0&C^{-1}\end{pmatrix} = I",
            r"A, B, C \in \mathbb{R}^{n \times n}; \det A \ne 0; \det C \ne 0",
        ),
        (
            "proved",
            r"\det\begin{pmatrix}A&B\\C&D\end{pmatrix} = \det(A)\det(D-CA^{-1} B)",
            r"A, B, C, D \in \mathbb{R}^{n \times n}; \det A \ne 0",
        ),
        (
            "proved",
            r"\begin{pmatrix}A&B\\C&D\end{pmatrix} = \begin{pmatrix}I&0\\CA^{-1} &I\end{pmatrix}"
            r"\begin{pmatrix}A&0\\0&D-CA^{-1} B\end{pmatrix}\begin{pmatrix}I&A^{-1} B\\0&I\end{pmatrix}",
            r"A, B, C, D \in \mathbb{R}^{n \times n}; \det A \ne 0",
        ),
        (
            "proved",
            r"\begin{pmatrix}x\\y\end{pmatrix}^\top \begin{pmatrix}A&B\\B^\top &C\end{pmatrix}"
            r"\begin{pmatrix}x\\y\end{pmatrix} = x^\top Ax+2x^\top By+y^\top Cy",
            r"A, B, C \in \mathbb{R}^{n \times n}; x, y \in \mathbb{R}^n",
        ),
        (
            "proved",
            r"\begin{pmatrix}1&2\\3&4\end{pmatrix}\begin{pmatrix}x\\y\end{pmatrix}="
            r"\begin{pmatrix}5\\6\end{pmatrix} \iff x=-4 \land y=9/2",
            "",
        ),
        (
            "proved",
            r"\begin{pmatrix}X\\\sqrt{\lambda}I_p\end{pmatrix}^\top "
            r"\begin{pmatrix}X\\\sqrt{\lambda}I_p\end{pmatrix}=X^\top X+\lambda I_p",
            r"X \in \mathbb{R}^{n \times p}; \det(X^\top X) \ne 0; H := X(X^\top X)^{-1} X^\top; \lambda>0",
        ),
        ("false", r"\det\begin{pmatrix}A&B\\C&A\end{pmatrix} = \det(AA-BC)", r"A, B, C \in \mathbb{R}^{n \times n}"),
    ],
)
def test_blocks(verdict, expected, claim, assumptions):
    assert verdict(claim, *filter(None, assumptions.split("; "))) == expected
