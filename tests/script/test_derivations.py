"""The library in derivations/ cites no algebra, and gives the right numbers."""

from functools import cache
from pathlib import Path

import numpy
import pytest

from stepcheck.model import Example, Role
from stepcheck.refute import evaluate
from stepcheck.script import load_script
from stepcheck.terms import number, sym, value_of

LIBRARY = Path(__file__).parents[2] / "derivations"


@cache
def sheet_of(name):
    (sheet,) = load_script(LIBRARY / f"{name}.py")
    return sheet


def examples_of(name):
    return [block for block in sheet_of(name).blocks if isinstance(block, Example)]


def columns(example):
    return [numpy.array([float(value_of(value)) for value in values]) for _, values in example.data]


def value(example, name):
    values = dict(example.values)
    for member, column in example.data:
        values.update((member.with_args([number(at)]), entry) for at, entry in enumerate(column, 1))
    return evaluate(example.context.unfold(sym(name)), values)


def test_the_fitted_lines_are_those_of_numpy():
    three, eight = examples_of("linear_regression")
    for example in (three, eight):
        fitted = [value(example, name) for name in (r"\hat{a}", r"\hat{b}")]
        assert fitted == pytest.approx(numpy.polyfit(*columns(example), 1))
    x, y = columns(eight)
    assert value(eight, r"\hat{\sigma}") == pytest.approx(numpy.std(y - numpy.polyval(numpy.polyfit(x, y, 1), x)))


def test_the_scores_favour_the_direction_in_which_the_data_were_made():
    (example,) = examples_of("additive_noise")
    x, y = columns(example)
    forward, backward = value(example, r"L_{X\to Y}"), value(example, r"L_{X\leftarrow Y}")
    assert forward == pytest.approx(-numpy.log(x.var() * (y - x**2).var()))
    assert backward == pytest.approx(-numpy.log(x.var() * y.var()))
    assert forward > backward


def test_only_measure_theory_is_cited():
    cited = {
        (path.stem, step.label)
        for path in LIBRARY.glob("*.py")
        for step in sheet_of(path.stem).steps
        if step.role is Role.CITED
    }
    assert cited == {("additive_noise", "kernel"), ("additive_noise", "change-of-variables")}


def test_the_oscillator_turns_as_fast_as_its_eigenvalues_say():
    (example,) = examples_of("damped_oscillator")
    assert value(example, r"\omega") == pytest.approx(numpy.linalg.eigvals([[0, 1], [-4, -0.4]]).imag.max())
