"""Solutions that are put back into their problems, and approximations, in scripts."""

import pytest
import sympy as sp
from sympy import cos, exp, oo, sin
from sympy.physics import units

from stepcheck import Derivation, ScriptError, at, derivative, equation, matrix

t, A, B, u, v, multiplier = sp.symbols("t A B u v lambda")
s, k = sp.symbols("s k", positive=True)
n = sp.Symbol("n", integer=True, nonnegative=True)
y, a = sp.Function("y"), sp.IndexedBase("a")
w = sp.MatrixSymbol("w", 2, 1)

SPRING = equation(derivative(y(t), t, t) + 4 * y(t), 0)
AT_REST = [equation(y(0), 1), equation(at(derivative(y(t), t), {t: 0}), 0)]
DOUBLING = equation(a[n + 1], 2 * a[n] + 1)
SECOND_ORDER = equation(a[n + 2], 5 * a[n + 1] - 6 * a[n])
EIGENPAIR = equation(matrix([[2, 1], [1, 2]]) * w, multiplier * w)
LAGRANGIAN = u * v - multiplier * (u + v - 2)
STATIONARY = [equation(derivative(LAGRANGIAN, unknown), 0) for unknown in (u, v, multiplier)]


def verdict(values, problem, complete):
    d = Derivation("A solution")
    return d.solution(values, of=problem, complete=complete).check().verdicts[0]


@pytest.mark.parametrize(("value", "expected"), [(1, "proved"), (-1, "refuted"), (sp.S.Half, "refuted")])
def test_a_solution_lies_in_the_set_of_its_unknown(value, expected):
    assert verdict({n: value}, equation((n**2 - 1) * (2 * n - 1), 0), complete=False) == expected


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({y(t): A * cos(2 * t) + B * sin(2 * t)}, SPRING),
        ({y(t): cos(2 * t)}, [SPRING, *AT_REST]),
        ({y(t): cos(2 * t)}, r"y''(t) + 4 y(t) = 0, y(0) = 1, y'(0) = 0"),
        ({y(t): A * exp(-k * t) + 1 / k}, equation(derivative(y(t), t) + k * y(t), 1)),
        ({y(s): A * s**2}, equation(s * derivative(y(s), s), 2 * y(s))),
        ({y(t): 1 / (1 + exp(-t))}, [equation(derivative(y(t), t), y(t) * (1 - y(t))), equation(y(0), sp.S.Half)]),
        ({a[n]: 2 ** (n + 1) - 1}, [DOUBLING, equation(a[0], 1)]),
        ({a[n]: A * 2**n + B * 3**n}, SECOND_ORDER),
        ([{u: 2}, {u: 3}], equation(u**2 - 5 * u + 6, 0)),
        ({u: 1, v: 1, multiplier: 1}, STATIONARY),
    ],
)
def test_all_solutions_are_proved_to_be_all(values, problem):
    assert verdict(values, problem, complete=True) == "proved"


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({y(t): A * cos(2 * t)}, SPRING),
        ({y(t): A * cos(2 * t) + B * (cos(t) ** 2 - sin(t) ** 2)}, SPRING),
        ({y(t): cos(2 * t)}, [SPRING, AT_REST[0]]),
        ({y(t): sin(2 * t)}, [SPRING, equation(y(0), 0), equation(y(sp.pi), 0)]),
        ({y(t): A * t**2}, equation(t * derivative(y(t), t), 2 * y(t))),
        ({y(s): s}, [equation(s * derivative(y(s), s), y(s)), equation(y(0), 0)]),
        ({y(t): 0}, [equation(derivative(y(t), t), sp.sqrt(sp.Abs(y(t)))), equation(y(0), 0)]),
        ({y(t): 0}, [equation(y(t) * derivative(y(t), t), t * y(t)), equation(y(0), 0)]),
        ({a[n]: 2**n}, [SECOND_ORDER, equation(a[0], 1)]),
        ({a[n]: 0}, [equation((n - 3) * a[n + 1], a[n]), equation(a[0], 0)]),
        ({u: 2}, equation(u**2 - 5 * u + 6, 0)),
        ({w: matrix([1, 1]), multiplier: 3}, EIGENPAIR),
    ],
)
def test_one_solution_is_not_taken_for_all(values, problem):
    assert verdict(values, problem, complete=False) == "proved"
    assert verdict(values, problem, complete=True) in ("open", "refuted")


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({y(t): cos(4 * t)}, SPRING),
        ({y(t): cos(2 * t) + sin(2 * t)}, [SPRING, *AT_REST]),
        ({a[n]: 2**n - 1}, [DOUBLING, equation(a[0], 1)]),
        ([{u: 2}, {u: -3}], equation(u**2 - 5 * u + 6, 0)),
        ({w: matrix([1, -1]), multiplier: 3}, EIGENPAIR),
        ({u: 1, v: 1, multiplier: -1}, STATIONARY),
    ],
)
def test_what_is_no_solution_is_refuted(values, problem):
    assert verdict(values, problem, complete=False) == "refuted"


def test_a_solution_is_a_dictionary():
    with pytest.raises(ScriptError, match="dictionary"):
        Derivation("A solution").solution(cos(t), of=SPRING)


def test_approximations_in_a_chain():
    d = Derivation("Approximations")
    d.chain(cos(t)).approximately(1 - t**2 / 2)
    d.chain(cos(t)).approximately(1 - t**2, near={t: 0})
    d.chain(exp(t)).equals(sp.series(exp(t), t, 0, 3))
    d.chain(exp(t)).equals(1 - t + sp.O(t**2))
    d.chain(sp.sqrt(s**2 + s)).asymptotic_to(s, near={s: oo})
    d.chain((1 + k / s) ** s).tends_to(k, near={s: oo})
    d.chain(sp.pi).approximately(3.14)
    d.chain(72 * units.km / units.hour).equals(20 * units.m / units.s)
    d.chain(72 * units.km / units.hour).equals(20 * units.m)
    assert d.check().verdicts == ["proved", "refuted"] * 3 + ["proved", "proved", "refuted"]


def test_a_limit_names_one_symbol():
    with pytest.raises(ScriptError, match="must be a symbol"):
        Derivation("A limit").chain(t).tends_to(0, near={2 * t: 0})


def test_a_solution_obeys_what_is_assumed_of_its_unknown():
    size = sp.Symbol("r", positive=True)
    assert verdict({size: 2}, equation(size**2, 4), complete=True) == "proved"
    assert verdict({size: -2}, equation(size**2, 4), complete=False) == "refuted"
