"""The value of a finite sum or product, by induction on its upper limit."""

from __future__ import annotations

from collections.abc import Callable

from ..terms import Term, rel, substitute, value_of
from .steps import Step, Use


def by_induction(claim: Term, explain: Callable[[Term], list[Step]]) -> list[Step]:
    """The formula gives the first term, and each next term takes it from n to n + 1."""
    left, formula = claim.args
    if not left.is_a("sum", "prod") or formula.has(("sum", "prod")):
        return []
    index, body, low, high = left.args
    if high.op != "sym" or high in body.free or value_of(low) is None:
        return []
    following = substitute(body, {index: high + 1})
    grown = formula + following if left.op == "sum" else formula * following
    start = rel("=", substitute(formula, {high: low}), substitute(body, {index: low}))
    onward = rel("=", grown, substitute(formula, {high: high + 1}))
    return [
        Step(start, (Use("first case", subject=rel("=", high, low)),)),
        *(explain(onward) or [Step(onward, (Use("next case"),))]),
        Step(claim, (Use("induction", subject=high),)),
    ]
