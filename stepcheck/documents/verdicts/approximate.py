"""When a counterexample to an approximate step, or to one with units, is ground for an alarm."""

from __future__ import annotations

from collections.abc import Callable

from ...elaborate.approximations import is_figure, is_numerical
from ...terms import Term
from ...terms.approximations import is_similar
from ..pool.hypotheses import Hypothesis, Origin
from ..steps.approaches import says_where
from .evidence import may_be_a_magnitude
from .trials import Trial


def is_worked_out(trial: Trial, is_sure: Callable[[Hypothesis], bool]) -> bool:
    """Whether it is all numbers once the section's values are put in."""
    choice, chooser = trial.choice, trial.search.chooser
    if choice.premises or may_be_a_magnitude(trial) or not is_numerical(trial.setting.unfolded):
        return False
    with_units = {bool(one.value.free) for one in choice.values if is_figure(one.value)}
    given = (
        one.section == chooser.section.number and (is_sure(one) or one.origin is Origin.CASE) for one in choice.values
    )
    return all(given) and len(with_units) < 2


def is_plain_expansion(trial: Trial) -> bool:
    """Whether its right side brings in nothing new. Of an unknown function it may bring in every derivative in turn.

    Without a limit, ∼ may give only an order of magnitude, and → may be any change.
    """
    claim = trial.setting.unfolded
    if not claim.is_a("rel", "similar") or trial.choice.premises or is_similar(claim, "rounded") or is_numerical(claim):
        return False
    left, right = claim.args[:2]
    if is_similar(claim, "asymptotic", "tends") and not any(map(says_where, trial.reading.context.facts)):
        return False
    if uses := right.find(("apply",)):
        return _is_taylor_series(left, uses)
    known = not left.has(("apply", "idx", "expect", "variance", "covariance", "probability", "matrix"))
    return known and (left.free == right.free or (is_similar(claim, "tends") and right.free <= left.free))


def _is_taylor_series(function: Term, uses: list[Term]) -> bool:
    """A derivative that is left out may be zero for a reason that is given in words."""
    orders = {sum(use.signature.orders) for use in uses}
    own = {use.head for use in uses} == {use.head for use in function.find(("apply",))}
    return own and len(orders) > 1 and orders == set(range(len(orders)))
