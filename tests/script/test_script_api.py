"""Writing a derivation, and what the checker then says of it."""

import pytest
import sympy as sp
from sympy import stats

import stepcheck
from stepcheck import Derivation, ScriptError, at, derivative, equation, matrix, maximum
from stepcheck.model import Chain, Example, Heading, Prose

a, b, mu, t = sp.symbols("a b mu t")
sigma = sp.Symbol("sigma", positive=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x, f = sp.IndexedBase("x"), sp.Function("f")


@pytest.fixture
def d():
    return Derivation("A derivation")


def total(term):
    return sp.Sum(term, (i, 1, n))


def test_the_mean_minimises_squared_error(d):
    xbar = d.define(r"\bar{x}", sp.Sum(x[i], (i, 1, n)) / n)
    loss = d.chain(sp.Sum((x[i] - mu) ** 2, (i, 1, n)), label="loss")
    loss.equals(sp.Sum((x[i] - xbar) ** 2, (i, 1, n)) + n * (xbar - mu) ** 2, "the cross term is zero")
    loss.at_least(sp.Sum((x[i] - xbar) ** 2, (i, 1, n)), "a square is never negative")
    assert d.check().verdicts == ["assumed", "proved", "proved"]
    assert d.check()


def test_a_slip_is_refuted_and_does_not_spread(d):
    checked = d.chain((a + b) ** 2).equals(a**2 + b**2).equals((a - b) ** 2 + 2 * a * b).check()
    assert checked.verdicts == ["refuted", "proved"]
    assert checked.outcomes[0].counterexample
    assert not checked


@pytest.mark.parametrize(
    ("method", "start", "true", "false"),
    [
        ("at_least", t**2, 0, 1),
        ("at_most", -(t**2), 0, -1),
        ("greater_than", t**2 + 1, 0, 1),
        ("less_than", -(t**2), 1, 0),
        ("differs_from", t**2, -1, 0),
        ("implies", equation(t, 1), equation(t**2, 1), equation(t, 2)),
        ("iff", [equation(a + b, 2), equation(a, b)], [equation(a, 1), equation(b, 1)], equation(a, 1)),
    ],
)
def test_relations(d, method, start, true, false):
    for line in (true, false):
        getattr(d.chain(start), method)(line)
    assert d.check().verdicts == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("method", "start", "true", "false"),
    [
        ("proportional_to", sigma * t**2, t**2, t**2 + 1),
        ("up_to_constant", (t - a) ** 2, t**2 - 2 * a * t, t**2),
        ("same_maximiser", sp.exp(-((t - a) ** 2)), -((t - a) ** 2), -((t - a - 1) ** 2)),
    ],
)
def test_relations_between_functions(d, method, start, true, false):
    for line in (true, false):
        getattr(d.chain(start), method)(line, over=t)
    assert d.check().verdicts == ["proved", "refuted"]


def test_an_assumption_holds_from_where_it_is_made(d):
    d.chain(sp.sqrt(t**2)).equals(t)
    d.assume(t > 0)
    d.chain(sp.sqrt(t**2)).equals(t)
    assert d.check().verdicts == ["conditional", "assumed", "proved"]


def test_a_step_that_sympy_has_made_trivial_is_noted(d):
    d.chain(sp.simplify(t / t)).equals(1)
    assert "both sides are the same" in d.sheet().notes[0]


@pytest.mark.parametrize("names", [("r_i", "g(t)", "s^2"), (sp.IndexedBase("r")[i], sp.Function("g")(t), sigma**2)])
def test_families_functions_and_squares_can_be_defined(d, names):
    r, g, square = map(d.define, names, (x[i] - mu, t**2, a**2 + 1))
    assert d.chain(total(g(r[i])) + square).equals(total((x[i] - mu) ** 2) + a**2 + 1).check()


def test_a_subscript_that_is_no_index_is_part_of_the_name(d):
    assert d.define("S_n", total(x[i])).is_Symbol


def test_derivatives_and_maxima_see_inside_a_definition(d):
    ell = d.define(r"\ell", -sp.log(sigma) - (t - mu) ** 2 / (2 * sigma**2))
    d.chain(at(derivative(ell, sigma**2), {mu: t})).equals(-1 / (2 * sigma**2))
    d.chain(maximum(ell, over=mu)).equals(-sp.log(sigma))
    assert d.check().verdicts == ["assumed", "proved", "proved"]


def test_a_defined_matrix_keeps_the_order_of_products(d):
    first, second = d.define("A", matrix([[1, 1], [0, 1]])), d.define("B", r"A^\top")
    assert d.chain(second * first).equals(matrix([[1, 1], [1, 2]])).equals(first * second).check().verdicts == [
        "proved",
        "refuted",
    ]


def test_latex_and_sympy_lines_share_their_names(d):
    beta, mu_n = sp.symbols("beta_0 mu_n")
    rss = d.define("RSS", total((x[i] - beta) ** 2))
    chain = d.chain(rss + mu_n * f(sigma + 1))
    chain.equals(r"\sum_{i=1}^n (x_i - \beta_0)^2 + \mu_{n} f(\sigma + 1)")
    chain.equals(r"\text{RSS} + f(1 + \sqrt{\sigma^2}) \mu_n")
    assert chain.check().verdicts == ["proved", "proved"]


def test_a_name_may_come_in_latex_first(d):
    d.assume(r"$\beta_0 > 1$")
    assert d.claim(sp.Symbol("beta_0") > 0).check()


@pytest.mark.parametrize("mean", [stats.Expectation, stats.E])
def test_sympy_stats_sees_the_variable_inside_a_defined_name(d, mean):
    square = d.define("Y", stats.Normal("X", 0, 1) ** 2)
    assert d.chain(square - 1).equals(square - mean(square)).equals(0).check().verdicts == ["proved", "refuted"]


def test_the_operators_of_sympy_stats(d):
    normal = stats.Normal("X", mu, sigma)
    checked = d.chain(stats.Expectation(normal**2)).equals(stats.Variance(normal) + mu**2).equals(mu**2 + sigma).check()
    assert checked.verdicts == ["proved", "refuted"]


def test_a_citation_serves_only_the_steps_that_use_it(d):
    d.cite("A table of values", equation(f(1), 2), label="table")
    d.chain(f(1) ** 2).equals(4, using="table")
    d.chain(f(1) ** 2).equals(4)
    assert d.check().verdicts == ["assumed", "proved", "refuted"]


def test_nothing_is_proved_from_a_refuted_result(d):
    wrong = d.chain(t + 1).equals(t)
    d.claim(equation(a, b), using=wrong)
    assert d.check().verdicts == ["refuted", "open"]


@pytest.mark.parametrize(
    ("line", "options", "passes"),
    [
        ("(a + b)^2 = a^2 + b^2", {}, True),
        ("(a + b)^2 = (b + a)^2", {}, False),
        ("(a + b)^2 = (b + a)^2", {"verdict": "proved"}, True),
        ("(a + b)^2 = a^2 + b^2", {"correction": "a + b = a"}, False),
        (r"\frac{t}{t} = 1", {"verdict": "conditional", "condition": r"t \ne 0"}, True),
        (r"\frac{t}{t} = 1", {"verdict": "conditional", "condition": r"a \ne 0"}, False),
    ],
)
def test_a_finding_never_passes_on_the_authors_word(d, line, options, passes):
    right = d.chain((a + b) ** 2).equals(a**2 + 2 * a * b + b**2)
    d.finding("A line", line, **{"correction": right, **options})
    assert bool(d.check()) is passes


def test_a_conditional_finding_is_checked_without_its_condition(d):
    d.assume(t >= 0)
    d.finding("A root", r"\sqrt{t^2} = t", verdict="conditional", condition=t >= 0, correction=r"\sqrt{t^2} = t")
    assert d.check()


def test_blocks_follow_the_script_and_a_chain_may_be_resumed(d):
    d.heading("Squares")
    chain = d.chain((a + 1) ** 2, label="square").equals(a**2 + 2 * a + 1, "expand", blank=True)
    d.prose("""
        Go on with [@square].
    """)
    chain.at_least(2 * a).greater_than(2 * a - 1)
    sheet = d.sheet()
    assert sheet.blocks == (Heading("Squares"), Chain((0,)), Prose("Go on with [@square]."), Chain((1, 2)))
    assert [(step.previous, step.label, step.blank) for step in sheet.steps] == [
        (None, None, True),
        (0, None, None),
        (1, "square", None),
    ]


def test_lines_inside_a_chain_can_be_labelled(d):
    chain = d.chain((a + 1) ** 2).equals(a**2 + 2 * a + 1).labelled("expanded").at_least(2 * a).labelled("bound")
    d.claim(a > 0, using="expanded")
    assert [step.label for step in d.sheet().steps] == ["expanded", "bound", None]
    assert d.sheet().steps[-1].readings[0].uses == (0,)
    with pytest.raises(ScriptError, match="has no label"):
        chain.labelled("again")


def test_an_example_takes_the_size_from_its_data(d):
    mean = d.define("m", total(f(x[i])) / n)
    example = d.example("Data", {x: [1, 2.5, 1 / 3], f(t): t**2}, show=[mean])
    example.plot("A line", x=t, y=a, between=(0, 1), curves={"line": mean * t}, points=[(i, x[i])])
    remark, block = d.sheet().blocks[-2:]
    assert isinstance(block, Example)
    assert [(name.data, value.data) for name, value in block.values] == [("n", 3)]
    assert len(block.plots) == 1
    assert "f(t) = t^2" in remark.markdown.replace("{", "").replace("}", "")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda d: d.claim(a == b), "write equation"),
        (lambda d: d.assume(a != 0), "sympy.Ne"),
        (lambda d: d.claim(sp.simplify(sp.Eq(a, a))), "already reduced this statement to True"),
        (lambda d: d.assume(sp.simplify(sigma < 0)), "already reduced this statement to False"),
        (lambda d: d.claim(a + b), "expected an equation"),
        (lambda d: d.chain(a).equals(equation(a, b)), "expected an expression"),
        (lambda d: d.chain(a).iff(equation(a, b)), "chain of expressions"),
        (lambda d: d.chain(a > 0).equals(b), "chain of statements"),
        (lambda d: d.chain([a, b]), "use matrix"),
        (lambda d: d.chain(None), "not NoneType"),
        (lambda d: d.chain(r"\frac{a}{"), "cannot read"),
        (lambda d: d.chain("\frac{a}{b}"), "raw string"),
        (lambda d: d.prose("$\beta$"), "raw string"),
        (lambda d: d.chain(a).equals(a, b), "expected text"),
        (lambda d: d.chain(a).equals(a, using="later"), "no earlier result"),
        (lambda d: d.chain(a).equals(a, using=a > 0), "call `assume`"),
        (lambda d: d.chain(a).equals(a, using=Derivation("").claim(a > 0)), "another derivation"),
        (lambda d: d.chain(a).up_to_constant(a, over=2 * a), "expected a symbol"),
        (lambda d: [d.claim(a > 0, label="twice") for _ in "12"], "is taken"),
        (lambda d: d.claim(a > 0, label="two words"), "a label is made of"),
        (lambda d: [d.define("m", value) for value in (a, b)], "already defined"),
        (lambda d: (d.claim(a > 0), d.define(a, b)), "used as an unknown"),
        (lambda d: d.define(a, a + 1), "refers to itself"),
        (lambda d: d.define("a + b", t), "not a name"),
        (lambda d: d.chain(d.define("g(t)", t)(a, b)), "defined with 1 argument"),
        (lambda d: d.finding("", a > 0, verdict="open", correction=a > 0), "verdict of a finding"),
        (lambda d: d.finding("", a > 0, verdict="conditional", correction=a > 0), "go together"),
        (lambda d: d.finding("", a > 0, correction=[]), "needs a correction"),
        (lambda d: d.example("", {x: [1]}, show=[a * x[i]]), "no value for a"),
        (lambda d: d.example("", {x: [1], sp.IndexedBase("y"): [1, 2]}), "one length"),
        (lambda d: d.example("", {a: [1, 2]}), "make it a sympy.IndexedBase"),
        (lambda d: d.example("", {x: [1, float("nan")]}), "the data hold nan"),
        (lambda d: d.example("", {x: [1]}, show=a), "no value for a"),
        (lambda d: d.chain("a**2"), "without quotes"),
        (lambda d: d.example("", {a: 1}).plot("", x=t, y=a, curves={"": a * t}), "between"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_in_a_call_says_what_to_write(d, mistake, message):
    with pytest.raises(ScriptError, match=message):
        mistake(d)


def test_a_repl_shows_text_and_jupyter_shows_mathematics(d):
    chain = d.chain((a + b) ** 2)
    assert repr(chain) == "(a + b)²"
    chain.equals(a**2 + b**2).at_least(0, r"as $\sigma^2 \ge 0$")
    assert repr(chain) == "(a + b)² = a² + b²\n  ≥ 0    [as σ² ≥ 0]"
    assert repr(chain.check()).startswith("(a + b)² = a² + b²    [refuted]\n  ≥ 0    [proved: as σ² ≥ 0]\n")
    for shown in (chain._repr_latex_(), d._repr_latex_(), chain.check()._repr_markdown_()):
        assert r"\begin{aligned}" in shown
        assert r"& \ge 0" in shown
    assert sp.latex(2 * derivative(a, sigma**2)).startswith(r"2 \frac{\partial a}")


def test_every_exported_name_loads():
    assert all(getattr(stepcheck, name).__doc__ for name in stepcheck.__all__)
    assert set(stepcheck.__all__) <= set(dir(stepcheck))
    assert not hasattr(stepcheck, "nothing")


def test_a_call_that_failed_in_a_repl_does_not_block_later_checks(d):
    with pytest.raises(ValueError, match="nowhere"):
        d.chain(a).equals(a, using="nowhere")
    d.chain(a * (a + 1)).equals(a**2 + a)
    assert d.check().verdicts == ["proved"]
