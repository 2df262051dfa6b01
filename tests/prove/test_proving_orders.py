"""Order terms and expansions, and the derivative of a power series."""

import pytest
from tables import each_is, each_names_its_conditions

from stepcheck.checking.case import Case
from stepcheck.terms import ZERO

TRUE = [
    (r"e^x = 1 + x + \frac{x^2}{2} + o(x^2)",),
    (r"\cos x = 1 - \frac{x^2}{2} + O(x^4)",),
    (r"\log(1 + x) = x + o(x)", r"x \to 0"),
    (r"(x + o(x))^2 = x^2 + o(x^2)", r"x \to 0"),
    (r"n^a = O(n^2)", "a < 2"),
    (r"\frac{d}{dx} \sum_{k=0}^\infty a_k (x - c)^k = \sum_{k=1}^\infty k a_k (x - c)^{k-1}",),
]
FALSE = [
    (r"\cos x = 1 - \frac{x^2}{2} + O(x^5)",),
    (r"\log(1 + x) = o(x)", r"x \to 0"),
    (r"n \log n = O(n)",),
    (r"\frac{d}{dx} \sum_{k=0}^\infty a_k x^k = \sum_{k=1}^\infty a_k x^{k-1}",),
]

test_a_true_claim_is_proved = each_is("proved", TRUE)
test_a_false_neighbour_is_not_proved = each_is("false", FALSE)
test_an_order_term_is_not_taken_for_a_smaller_one = each_is("open", [(r"O(x) = o(x)", r"x \to 0")])
test_a_missing_condition_is_named = each_names_its_conditions([(["τ ≠ 0"], r"e^{-t/\tau} \approx 1 - \frac{t}{\tau}")])


@pytest.mark.parametrize(
    "texts", [("n^a - n^b = O(1)", "a > 0", "b > 0"), ("x + O(x^a) = O(x^2)", r"x \to 0^+", "a > 0")], ids=str
)
def test_a_term_that_another_may_cancel_refutes_nothing(read, texts):
    case = Case(*read(*texts))
    assert case.closed_form(case.claim) in (None, ZERO)
