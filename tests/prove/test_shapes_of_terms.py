"""The shapes that the checker works out, and the mismatches that it finds."""

import pytest

from stepcheck.latex import parse
from stepcheck.printing import plain
from stepcheck.terms import OMITTED, Context
from stepcheck.terms.shapes import ShapeError, Shapes

DECLARED = (r"A \in \mathbb{R}^{n \times n}", r"X \in \mathbb{R}^{n \times p}", r"x \in \mathbb{R}^n")


def shape_of(text, *assumptions):
    context = Context()
    for statement in (*DECLARED, *assumptions):
        context = context.assume(parse(statement, context))
    shape = Shapes(context.facts).of(parse(text, context))
    return shape and " by ".join("any" if size is OMITTED else plain(size) for size in shape)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (r"x^\top A x", None),
        (r"X^\top I x", "p by 1"),
        (r"A x^\top x", "n by n"),
        (r"I x^\top x + A", "n by n"),
        (r"\mathbf{1} x^\top", "any by n"),
        (r"I - \mathbf{1} \mathbf{1}^\top / n + A", "n by n"),
        (r"\begin{pmatrix} A & X \\ 0 & I \end{pmatrix}", "n + p by n + p"),
        (r"\begin{pmatrix} x \\ 1 \end{pmatrix}", "n + 1 by 1"),
        (r"\nabla_x (X^\top x)", "n by p"),
        (r"\operatorname{diag}(x^\top)", "n by n"),
        (r"x \otimes X", "n n by p"),
        (r"e^A", "n by n"),
    ],
)
def test_shape(text, shape):
    assert shape_of(text) == shape


def test_the_size_of_a_member_follows_its_index():
    assert shape_of("y_j", r"y_i \in \mathbb{R}^{m_i}") == "mⱼ by 1"


@pytest.mark.parametrize("text", ["X A", "A + X", "A + 1", r"\det X", "X^{-1}", "x / A"])
def test_mismatch(text):
    with pytest.raises(ShapeError):
        shape_of(text)
