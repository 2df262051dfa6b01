from stepcheck.checking.case import Case, objection
from stepcheck.refute import THOROUGH


def test_a_variable_is_not_shown_at_a_value_of_probability_zero(read):
    case = Case(*read(r"\frac{X}{X} = 1", r"X \sim \operatorname{Bernoulli}(a)", r"X \ne 0"))
    assert objection(case.search.run(THOROUGH)) is None


def test_a_mean_over_infinitely_many_variables_ends_the_search(read):
    claim = r"\mathbb{E}[e^{\sum_{i=1}^\infty a_i X_i}] = 1"
    search = Case(*read(claim, r"X_i \text{ iid}", r"X_i \sim N(0, 1)")).search.run(THOROUGH)
    assert search.obstacle == "an expectation is over too many variables"
