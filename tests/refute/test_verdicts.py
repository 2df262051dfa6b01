"""The rules that turn a proof, a counterexample or neither into a verdict."""

import pytest

from stepcheck.checking import decide as deciding
from stepcheck.latex import parse
from stepcheck.printing import plain
from stepcheck.prove import Proof
from stepcheck.terms import Context, sym

MATRICES = (r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times p}")


@pytest.fixture
def prover_says(monkeypatch):
    """Put a prover in place that accepts anything under the given conditions."""

    def install(*conditions):
        proof = Proof(tuple(map(parse, conditions)), ())
        monkeypatch.setattr("stepcheck.checking.case.prove", lambda *args, **options: proof)

    return install


def test_a_refutation_carries_both_values(outcome):
    found = outcome("(a + b)^2 = a^2 + b^2")
    assert (found.verdict, found.reason) == ("refuted", "left is 25, right is 13")
    assert found.counterexample.point == (("a", "2"), ("b", "3"))


def test_conditional_wins_over_refuted_and_carries_the_counterexample(outcome):
    found = outcome(r"\sqrt{x^2} = x")
    assert (found.verdict, list(map(plain, found.conditions))) == ("conditional", ["x ≥ 0"])
    assert found.counterexample.left != found.counterexample.right


def test_proved_includes_that_both_sides_are_defined(outcome):
    found = outcome(r"\frac{x^2 - 1}{x - 1} = x + 1")
    assert (found.verdict, list(map(plain, found.conditions)), found.counterexample) == ("conditional", ["x ≠ 1"], None)


def test_a_condition_uses_the_authors_names(outcome):
    definitions = (r"\bar{x} := \frac{1}{n} \sum_{i=1}^n x_i", r"S := \sum_{i=1}^n (x_i - \bar{x})^2")
    (condition,) = outcome(r"\frac{S}{S} = 1", *definitions).conditions
    assert condition.free == {sym("S")}


def test_a_root_is_not_asked_to_be_positive_in_place_of_what_is_under_it(outcome):
    (condition,) = outcome("w^2 + b^2 = a^2", r"w := \sqrt{a^2 - b^2}").conditions
    assert condition.free == {sym("a"), sym("b")}


def test_samples_never_prove(outcome):
    found = outcome(r"\sum_{k=-\infty}^{\infty} e^{-k^2/100} = 10 \sqrt{\pi}")
    assert (found.verdict, found.agreed) == ("open", True)
    assert "agreed" in found.reason


def test_open_says_why_no_sample_was_tested(outcome):
    found = outcome(r"\zeta(3) = \sum_{k=1}^{10^{12}} \frac{1}{k^3}")
    assert (found.verdict, found.agreed) == ("open", False)
    assert "too large" in found.reason


def test_contradictory_assumptions_prove_nothing(outcome):
    found = outcome("x = 1", "x > 2", "x < 0")
    assert (found.verdict, found.contradictory) == ("open", True)


def test_a_closed_form_refutes_where_there_is_no_enclosure(outcome):
    found = outcome(r"\max_{0 \le p \le 1} p (1 - p) = \frac{1}{2}")
    assert (found.verdict, found.counterexample.left) == ("refuted", "1/4")


def test_an_expectation_in_several_variables_is_refuted_by_its_closed_form(outcome):
    claim = r"\mathbb{E}[e^{t \sum_{i=1}^n X_i}] = e^{c \cdot (e^t - 1)}"
    assert outcome(claim, r"X_i \overset{iid}{\sim} \mathrm{Poisson}(c)").verdict == "refuted"


def test_a_wrong_closed_form_refutes_nothing(outcome, monkeypatch):
    monkeypatch.setattr("stepcheck.checking.case.closed_form", lambda term, facts: parse("7"))
    assert outcome(r"\max_{0 \le p \le 1} p (1 - p) = \frac{1}{2}").verdict == "open"


@pytest.mark.parametrize(
    ("claim", "value"),
    [(r"\lim_{x \to 0} \frac{|x|}{x} = 1", "undefined"), (r"\sum_{k=0}^\infty 2^k = -1", "∞")],
)
def test_a_side_with_no_finite_value_refutes(outcome, claim, value):
    found = outcome(claim)
    assert (found.verdict, found.counterexample.left) == ("refuted", value)


def test_an_earlier_identity_does_not_stand_in_the_way_of_a_counterexample():
    context = Context().given(parse("x > 0"), parse(r"\log(2x) = \log 2 + \log x"))
    assert deciding.decide(parse(r"\log(4x) = \log x"), context).verdict == "refuted"


def test_shapes_that_do_not_fit_are_reported_as_such(outcome):
    found = outcome(r"(A B)^\top = A^\top B^\top", *MATRICES)
    assert (found.verdict, found.reason) == ("refuted", "the shapes do not fit: n×m cannot be multiplied by p×n")
    assert "Bᵀ Aᵀ" in found.hint


def test_sizes_that_the_facts_make_equal_fit(outcome):
    assert "shapes" not in outcome("A + A^\\top = A^\\top + A", MATRICES[0], "m = n").reason


def test_a_symbol_with_no_stated_shape_is_not_accused(outcome):
    found = outcome(r"x - \mu = -\mu + x", r"x \in \mathbb{R}^n")
    assert found.verdict == "open"
    assert "no shape is stated for μ" in found.reason


@pytest.mark.parametrize("claim", ["|x| + 1 = x", r"\frac{x}{x} = 1", r"\int_0^\infty \frac{\sin^2 x}{e^x} \, dx = 1"])
def test_a_proof_that_fails_its_cross_check_is_our_bug(outcome, prover_says, claim):
    prover_says()
    found = outcome(claim)
    assert found.verdict == "open"
    assert "bug in stepcheck" in found.reason


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        pytest.param("x^2 = x", ["x = 0"], id="is an equation"),
        pytest.param("x^2 = x", [r"x^2 \le 0"], id="amounts to an equation"),
        pytest.param(r"\sum_{i=1}^n x_i = x_1", ["n < 2"], id="fixes a size"),
        pytest.param("2x + 2 > 0", ["x > -1"], id="restates the claim"),
        pytest.param("x = 1", ["x > 1", "x < 0"], id="cannot hold"),
        pytest.param(r"x^2 = 1 \implies x = 5", ["x > 2"], id="rules out the premise"),
    ],
)
def test_a_false_claim_is_not_excused_by_a_condition_that(outcome, prover_says, claim, conditions):
    prover_says(*conditions)
    assert outcome(claim).verdict == "refuted"


@pytest.mark.parametrize(
    "texts",
    [
        (r"\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) + \mathrm{Cov}(X, Y)", r"X, Y \text{ random}"),
        (r"A A = A^\top A", r"A \in \mathbb{R}^{n \times n}"),
        (r"|x| + |y| \le |x + y|",),
        (r"e^x \ge 1 - x",),
    ],
)
def test_a_condition_does_not_hide_a_slip(outcome, texts):
    assert outcome(*texts).verdict == "refuted"


@pytest.mark.parametrize(
    "fact",
    [
        r"s \ne t \implies \mathrm{Cov}(e_s, e_t) = 0 \text{ for all } s, t",
        r"\mathbb{E}[e_t e_{t+1}] = 0 \text{ for all } t",
    ],
)
def test_a_sample_obeys_a_fact_at_the_indices_of_its_random_variables(search, fact):
    moments = r"\mathbb{E}[e_t] = 0 \text{ for all } t", r"\mathrm{Var}(e_t) = 1 \text{ for all } t"
    assert search(r"\mathbb{E}[e_3 e_4] = 0", *moments).witness
    assert not search(r"\mathbb{E}[e_3 e_4] = 0", *moments, fact).witness


def test_a_condition_does_not_alter_a_named_law(outcome):
    assert outcome(r"\mathbb{E}[e^{\log X}] = p", r"X \sim \mathrm{Bernoulli}(p)").verdict == "open"


def test_a_step_that_fails_only_at_the_smallest_size_is_conditional(outcome):
    assert outcome(r"\sum_{i=1}^n x_i = x_1 + x_2 + \sum_{i=3}^n x_i").verdict == "conditional"


def test_a_crash_is_an_honest_open(outcome, monkeypatch):
    monkeypatch.setattr("stepcheck.checking.case.prove", lambda *args, **options: 1 / 0)
    found = outcome("x = x")
    assert found.verdict == "open"
    assert "ZeroDivisionError" in found.reason


def test_a_crash_while_explaining_leaves_the_refutation(outcome, monkeypatch):
    monkeypatch.setattr(deciding, "hint", lambda *args: 1 / 0)
    assert outcome("x = x + 1").verdict == "refuted"


def test_a_law_stated_for_one_value_of_a_parameter_says_nothing_of_another(outcome):
    law = r"X \sim \mathcal{N}(\theta, 1)"
    assert outcome("f(1) = f(2)", r"f(\theta) := \mathbb{E}[X]", law).verdict == "open"
    assert outcome(r"f(\theta) = \theta", r"f(\theta) := \mathbb{E}[X]", law).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\lim_{x \to \infty} e^{-1000} x = \infty",
        r"\lim_{x \to 0} \frac{\sin(e^{1000} x)}{x} = e^{1000}",
        r"\int_0^0 \frac{x}{a} \, dx = 0",
    ],
)
def test_the_cross_check_accepts_extreme_constants_and_an_empty_range(outcome, claim):
    assert outcome(claim).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\int_0^a \frac{dx}{x + \sqrt{a^2 - x^2}} = \frac{\pi}{4}",
        r"\int_0^a \frac{f(x)}{f(x) + f(a-x)} \frac{2}{a} dx = 1",
    ],
)
def test_an_empty_range_on_which_the_integrand_has_no_value_refutes_nothing(outcome, claim):
    assert outcome(claim).verdict == "open"


def test_a_false_limit_with_a_constant_of_physical_size_is_refuted(outcome):
    assert outcome(r"\lim_{x \to 0} \frac{\sin(10^{-34} x)}{x} = 1").verdict == "refuted"
