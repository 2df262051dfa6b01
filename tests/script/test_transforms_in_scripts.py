"""SymPy's transforms and generalised functions as lines of a script."""

import pytest
import sympy as sp

from stepcheck import Derivation

t, s, k = sp.symbols("t s k")

STEPS = [
    ("proved", sp.LaplaceTransform(t * sp.exp(-t), t, s), 1 / (s + 1) ** 2),
    ("refuted", sp.LaplaceTransform(t * sp.exp(-t), t, s), 1 / (s - 1) ** 2),
    ("proved", sp.LaplaceTransform(sp.Heaviside(t - 2), t, s), sp.exp(-2 * s) / s),
    ("proved", sp.InverseLaplaceTransform(1 / (s**2 + 1), s, t, None), sp.sin(t)),
    ("proved", sp.FourierTransform(sp.exp(-sp.pi * t**2), t, k), sp.exp(-sp.pi * k**2)),
    ("refuted", sp.FourierTransform(sp.DiracDelta(t - 1), t, k), sp.exp(-sp.I * k)),
    ("proved", sp.Integral(t**2 * sp.DiracDelta(t - 3, 1), (t, -sp.oo, sp.oo)), -6),
]


@pytest.mark.parametrize(("verdict", "left", "right"), STEPS, ids=str)
def test_the_verdict(verdict, left, right):
    assert Derivation("Transforms").chain(left).equals(right).check().verdicts == [verdict]
