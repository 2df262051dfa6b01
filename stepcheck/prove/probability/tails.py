"""Laws whose tails are so heavy that a moment may not exist, and so is not presumed to."""

from __future__ import annotations

from collections.abc import Iterable

from ...terms import Term
from ...terms.laws import is_heavy_tailed
from ..algebra import Algebra
from ..forms import Stuck
from ..matrices.facts import unquantified
from ..statements import AVERAGES
from .randomness import Randomness


def _is_pointwise(fact: Term) -> bool:
    return fact.op == "rel" and fact.relation == "=" and not fact.has(AVERAGES)


def _heavy_heads(algebra: Algebra) -> set[Term]:
    """The variables with such a law, and those that an equation or a parameter ties to them."""
    random = algebra.state(Randomness).heads
    facts = [unquantified(fact)[0] for fact in algebra.facts]
    laws = [fact for fact in facts if fact.op == "distributed"]
    heavy = {head for fact in laws if is_heavy_tailed(fact.args[1]) for head in fact.args[0].free} & random
    ties = [fact.free & random for fact in facts if fact.op == "distributed" or _is_pointwise(fact)]
    while tied := {head for tie in ties if not heavy.isdisjoint(tie) for head in tie} - heavy:
        heavy |= tied
    return heavy


def presume_mean(algebra: Algebra, factors: Iterable[Term]) -> None:
    """Refuse to take the mean of a product for a number, if a factor that is not bounded has heavy tails."""
    heavy = algebra.state(_heavy_heads)
    if any(factor.function != "indicator" and not heavy.isdisjoint(factor.free) for factor in factors):
        raise Stuck("under a law with such heavy tails, a moment in it may not exist")
