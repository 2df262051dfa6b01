"""A line is checked as it was typed. The plugin rewrites this module, as it does any that imports the API."""

import copy
import functools
import itertools
import json
import math
import operator
import pickle
import random

import numpy
import pytest
import sympy as sp
from sympy import Abs, Integral, Sum, exp, log, oo, pi, sqrt

from stepcheck import Derivation, ScriptError, at, derivative, equation, expectation, matrix, maximum, norm
from stepcheck.latex import parse
from stepcheck.printing import plain
from stepcheck.script import load_script
from stepcheck.terms import add, call, mul, node, number, rel, sym

a, b, x, y = sp.symbols("a b x y")
s, t = sp.symbols("s t", positive=True)
i, j, k, n, p = sp.symbols("i j k n p", integer=True, positive=True)
z, f = sp.IndexedBase("z"), sp.Function("f")
A, X, v = sp.MatrixSymbol("A", p, p), sp.MatrixSymbol("X", n, p), sp.MatrixSymbol("v", p, 1)


@pytest.fixture
def d():
    return Derivation("As typed")


def shown(line):
    return repr(Derivation("").chain(line))


def verdict(left, right):
    return Derivation("").chain(left).equals(right).check().verdicts[0]


@pytest.mark.parametrize(
    ("line", "written"),
    [
        (b + a - b, "b + a - b"),
        ((a + b) + (x - y) - (a - b), "(a + b) + (x - y) - (a - b)"),
        (y * x * 2 * (a * b), r"y x \cdot 2 (a b)"),
        (-a / 2 * b, r"-\frac{a}{2} b"),
        ((-a) * b, "(-a) b"),
        (2 * (a + b) / 4, r"\frac{2 (a + b)}{4}"),
        (1 / n * Sum(z[i + 1 - 1], (i, 1, n)), r"\frac{1}{n} \sum_{i=1}^n z_{i + 1 - 1}"),
        (1 / 3 + 0.1 * 3, r"\frac{1}{3} + 0.1 \cdot 3"),
        (6**2 - 3 * 14, r"6^2 - 3 \cdot 14"),
        (sqrt(8) * sp.Rational(2, 4), r"\sqrt{8} \frac{2}{4}"),
        (sp.binomial(5, 2) + sp.sin(pi) + log(8, 2), r"\binom{5}{2} + \sin \pi + \log_2 8"),
        (sp.diff(x**3, x), r"\frac{d}{dx} x^3"),
        ((x**2).subs(x, -1), "(-1)^2"),
        (0 < t, "0 < t"),  # noqa: SIM300
        (0 < x < 1, "0 < x < 1"),
        (sp.Eq(x, x), "x = x"),
        (sp.expand((a + b) ** 2) - a**2, "a^2 + 2 a b + b^2 - a^2"),
        (sp.diff(sp.loggamma(x), x), r"\psi(x)"),
        (sp.simplify(x / x) + exp(-oo), "1 + 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_order_brackets_and_what_sympy_would_evaluate_are_kept(line, written):
    assert shown(line) == plain(parse(written))


def ratio(top, bottom):
    return top / bottom


def in_place():
    class Holder:
        value = x

    values, holder, grid = [x], Holder(), sp.zeros(1, 2)
    values[0] *= x
    holder.value /= values[0]
    grid[0, 1] = holder.value
    grid[0, 1] *= x
    return grid[1]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (ratio(x, x), 1),
        (in_place(), 1),
        ({"key": [1 / x]}["key"][0] * x, 1),
        (sum(each / each for each in (x, y)), 2),
        (math.prod([x, 1 / x]), 1),
        (functools.reduce(operator.truediv, [x, x]), 1),
        (next(map(exp, [log(x)])), x),
        ([*itertools.accumulate([log(x), -log(x)])][1], 0),
        (copy.deepcopy([x / x])[0], 1),
        (sqrt(x) ** 2, x),
        (x**a * x**-a, 1),
        (0 * log(x), 0),
        (sp.Mul(x, 1 / x), 1),
        (sp.sympify("x / x"), 1),
        (equation(x / x, 1).lhs, 1),
        (f(x / x), f(1)),
        (expectation(x / x), 1),
        (sp.diff(sqrt(x) ** 2, x), 1),
        ((X.T * X).I * (X.T * X) * v, v),
        (A.I.I, A),
        (sp.trace(A.inv() @ A), p),
        (sp.Matrix([[x, 1], [1, x]]).inv() * sp.Matrix([[x, 1], [1, x]]), sp.eye(2)),
        (sp.diag(x / x, 1), sp.eye(2)),
        (sp.Matrix([sp.Matrix([x / x]), sp.Matrix([1])]), matrix([1, 1])),
        (sp.Matrix([x, 1]).dot(sp.Matrix([1 / x, 0])), 1),
    ],
    ids=str,
)
def test_what_sympy_cancels_still_needs_its_condition(left, right):
    assert verdict(left, right) == "conditional"


def test_one_is_not_two(d):
    d.assume(equation(a, b))
    assert not d.chain((a - b) * (a + b) / (a - b)).equals(2 * b).check()


def test_a_divergent_integral_does_not_cancel():
    divergent = Integral(1 / x, (x, 0, 1))
    assert verdict(divergent - divergent, 0) == "open"


@pytest.mark.parametrize(
    "statement", [x / x > 0, sp.Ne(x / x, 0), 0 < x / x < 2, x / x > 0 and t > 0, ~(x / x < 0), t < 0 or x / x > 0]
)
def test_a_statement_that_sympy_decides_is_still_checked(d, statement):
    assert d.claim(statement).check().verdicts == ["conditional"]


@pytest.mark.parametrize(
    ("line", "by_assumption", "true"),
    [
        (Integral(abs(t), (t, -1, 1)), 0, 1),
        (Integral(sp.simplify(Abs(t)), (t, -1, 1)), 0, 1),
        (Integral(Abs(t), (t, -1, 1)).doit(), 0, 1),
        (sp.integrate(sqrt(t**2), (t, -1, 1)), 0, 1),
        (Integral(sp.Piecewise((1, 0 < t < 1), (0, True)), (t, -1, 1)), 2, 1),
        (Integral(sp.sin(pi * k), (k, 0, 1)), 0, 2 / pi),
        (Sum(1 + 0**k, (k, 0, 3)), 4, 5),
        (sp.summation(0**k, (k, 0, 3)), 0, 1),
        (sp.limit(Abs(t) / t, t, 0, "-"), 1, -1),
        (Abs(t).subs(t, -1), -1, 1),
        (sp.simplify(Abs(t).subs({t: -1})), -1, 1),
        (sp.Subs(Abs(t), t, -1).doit(), -1, 1),
        (sp.Lambda(t, Abs(t))(-1), -1, 1),
        (at(Abs(t), {t: -1}), -1, 1),
    ],
    ids=str,
)
def test_an_assumption_simplifies_nothing_outside_its_range(line, by_assumption, true):
    assert (verdict(line, by_assumption), verdict(line, true)) == ("refuted", "proved")


def test_an_assumption_on_a_parameter_simplifies_nothing_outside_its_range(d):
    typed, computed = d.define("g(t)", Abs(t)), d.define("h(s)", sp.integrate(exp(-s * t), (t, 0, oo)))
    assert d.chain(typed(-1) * computed(2)).equals(1 / 2).check()
    with pytest.raises(ScriptError, match="outside what is assumed of s"):
        d.chain(computed(-2))
    with pytest.raises(ScriptError, match="outside what is assumed of s"):
        d.chain(computed(x))


def test_the_variable_of_a_limit_keeps_its_assumptions_as_facts(d):
    d.chain(sp.Limit(exp(-1 / t), t, 0, "+-")).equals(0)
    assert list(map(plain, d.sheet().assumptions)) == ["t > 0"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (Sum(k, (k, 5, 2)), "runs backwards"),
        (sp.Product(k, (k, n, -n)), "runs backwards"),
        (Sum(k, (k, 5, n)).subs(n, 2), "runs backwards"),
        (Sum(k, (k, 1 / 2, 5 / 2)), "not both whole numbers"),
        (A[-1, 0], "not from the end"),
    ],
    ids=str,
)
def test_where_sympy_means_something_else_that_is_an_error(line, message):
    with pytest.raises(ScriptError, match=message):
        shown(line)


def test_an_empty_sum_means_the_same_to_both():
    assert verdict(Sum(k, (k, 3, 2)), 0) == "proved"


@pytest.mark.parametrize(
    ("name", "use"), [("Q", lambda q: q), (y, lambda q: y), ("r_i", lambda r: r[1]), ("g(b)", lambda g: g(0))]
)
@pytest.mark.parametrize("value", [(x - 3) ** 2 * z[i], "(x - 3)^2 z_i"], ids=["sympy", "latex"])
def test_diff_and_subs_see_through_a_defined_name(d, name, use, value):
    used = use(d.define(name, value))
    for line in (sp.diff(used, x), (2 * used).diff(x).expand(), sp.hessian(used, [x])[0], used.subs(x, 4) - used):
        d.chain(line).equals(0)
    d.chain(used.diff(x, 2)).equals(2 * used.subs(x, 4))
    assert d.check().verdicts == ["assumed", *["refuted"] * 4, "proved"]


def test_a_member_is_not_replaced_inside_a_sum_that_hides_it():
    total = Sum(z[i], (i, 1, 2))
    assert verdict(total.doit().subs(z[1], 0), z[2]) == "proved"
    with pytest.raises(ScriptError, match="does not find"):
        total.subs(z[1], 0)


def test_a_matrix_is_no_constant_in_its_own_entry():
    with pytest.raises(ScriptError, match="its own entries"):
        sp.diff(v.T * v, v[0, 0])


def test_sympy_transforms_the_value_of_a_defined_name(d):
    square = d.define("Y", t**2)
    transformed = sp.laplace_transform(square, t, s, noconds=True)
    assert d.chain(transformed).equals(2 / s**3).equals(square / s).check().verdicts == ["proved", "refuted"]


def test_sympy_computes_through_a_defined_name(d):
    loss = d.define("Q", (x - 3) ** 2)
    assert (sp.solve(loss.diff(x), x), sp.integrate(loss, (x, 3, 6)), sp.limit(loss, x, 0)) == ([3], 9, 9)
    assert ((loss + x).subs({loss: 1, x: 2}), sp.solve(loss - 2 * y, y)) == (3, [loss / 2])


def test_a_gradient_that_sympy_cannot_take_is_not_zero(d):
    loss = d.define("J", norm(A * v) ** 2)
    assert d.chain(sp.expand(loss.diff(v))).equals(2 * A.T * A * v).check()


def test_a_line_that_repeats_the_one_before_asks_for_its_result(d):
    assert repr(d.chain(derivative(x**3, x)).equals(sp.diff(x**3, x))) == "d/dx x³ = 3x²"


def test_a_condition_on_a_positive_symbol_is_kept():
    assert "t > 0" in shown(maximum(-t, over=t, where=t > 0))


def test_a_loop_shows_its_terms_and_not_its_counting():
    series, count = 0, 0
    while count < 3:
        series += z[count + 1] * x**count
        count += 1
    assert shown(series) == "z₁ x⁰ + z₂ x¹ + z₃ x²"


def test_a_long_sum_is_kept_and_a_form_that_doubles_is_given_up(d):
    doubled = x
    for _ in range(40):
        doubled += doubled
    d.chain(sum(z[each] for each in range(400)) - z[0]).equals(doubled)
    (step,), (note,) = d.sheet().steps, d.sheet().notes
    assert (len(step.readings[0].claim.args[0].args), "too long as typed" in note) == (401, True)


def test_a_long_computation_in_sympys_numbers_is_only_that():
    low, high, steps = sp.Integer(0), sp.Integer(1), sp.Integer(0)
    while 0 <= steps < 1200 and max(low, high) > 0:
        low, high, steps = high, low + high, steps + 1
    assert low == sp.fibonacci(1200)


def test_values_are_those_of_sympy():
    same, square = x + 1 - 1, (x + 1) ** 2
    assert (type(same), type(1 / 2), type(2 * 3), square.func) == (sp.Symbol, float, int, sp.Pow)
    assert same is x
    assert x / x is sp.S.One
    assert (x, pi, square.args) == (same, 2 * pi / 2, (x + 1, 2))
    assert {x: 1}[same] == sp.lambdify(x, square)(0)
    assert (str(square), sp.latex(same), json.dumps([1 / 4, 2 * 3])) == ("(x + 1)**2", "x", "[0.25, 6]")
    assert pickle.loads(pickle.dumps(square)) == square
    assert numpy.array(sp.Matrix([[1, 2]]) / 2, dtype=float).tolist() == [[0.5, 1]]
    assert (numpy.ones(1, dtype="float32") * 2 * (1 / 2)).dtype == "float32"
    assert ([0] * (sp.S.One + 1), (t > 0 and "yes"), sum([[1], [2]], [])) == ([0, 0], "yes", [1, 2])  # noqa: RUF017
    with pytest.raises(TypeError, match="truth value"):
        bool(0 < x < 1)


def test_a_matrix_that_is_changed_in_place_is_checked_as_it_then_is():
    grid = sp.Matrix([[1, 2], [3, 4]])
    doubled = 2 * grid
    grid.row_swap(0, 1)
    assert (shown(doubled), shown(grid)) == ("2[1, 2; 3, 4]", "[3, 4; 1, 2]")


FUNCTIONS = {"sp.exp": "exp", "sp.log": "log", "sp.sqrt": "sqrt", "abs": "abs", "sp.sin": "sin", "sp.floor": "floor"}


def random_line(rng, depth, statements):
    """The source of an expression, and its term. Some parts go through a variable, a list or a function."""
    if not depth:
        return rng.choice([*((name, sym(name)) for name in "xxtk"), *((f"sp.S({m})", number(m)) for m in (0, 1, 2))])
    (left, first), (right, second) = (random_line(rng, rng.randrange(depth), statements) for _ in "12")
    if rng.random() < 0.3:
        right, second = left, first  # what SymPy is keenest to cancel
    function = rng.choice(list(FUNCTIONS))
    source, term = rng.choice(
        [
            (f"sp.sin(({left}) + sp.cos({right}))", call("sin", add(first, call("cos", second)))),
            (f"sp.exp(sp.log({left}) - ({right}))", call("exp", add(call("log", first), -second))),
            (f"abs(sp.sqrt({left}) * ({right}))", call("abs", mul(call("sqrt", first), second))),
            (f"(({left}) / ({right}))", first / second),
            (f"(({left}) ** ({right}))", first**second),
            (f"{function}({left})", call(FUNCTIONS[function], first)),
            (f"sp.Sum({left}, (k, 0, y))", node("sum", sym("k"), first, 0, sym("y"))),
            (f"sp.Integral({left}, (t, -1, y))", node("integral", sym("t"), first, -1, sym("y"))),
        ]
    )
    name = f"part{len(statements)}"
    statements.append(rng.choice([f"{name} = {source}", f"({name},) = [(lambda value: value)({source})]"]))
    return rng.choice([source, name]), term


def test_random_lines_reach_the_checker_as_typed(tmp_path):
    rng, expected = random.Random(11), []
    statements = [
        "import sympy as sp; from stepcheck import Derivation; d = Derivation(''); y = sp.Symbol('y')",
        "x, t, k = sp.Symbol('x'), sp.Symbol('t', positive=True), sp.Symbol('k', integer=True, positive=True)",
    ]
    for _ in range(200):
        source, term = random_line(rng, 4, statements)
        statements.append(f"d.chain({source}).equals(x)")
        expected.append(rel("=", term, sym("x")))
    (script := tmp_path / "lines.py").write_text("\n".join(statements))
    assert [step.readings[0].claim for step in load_script(script)[0].steps] == expected
