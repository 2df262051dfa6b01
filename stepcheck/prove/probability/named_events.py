"""Events that have only a name, as in P(A ∪ B): each probability is a sum of those of intersections."""

import re
from collections import Counter
from itertools import product

from ...terms import Term, node, ordered
from ..core import Algebra
from ..effort import MOST_VENN_EVENTS
from ..forms import Form, Stuck
from ..signs import NONNEGATIVE

#: The most events whose Venn diagram is drawn.
MOST_EVENTS = 5

#: An indicator, as the coefficient of each intersection of named events.
Indicator = dict[frozenset[Term], int]
_CERTAIN: Indicator = {frozenset(): 1}


def _both(a: Indicator, b: Indicator) -> Indicator:
    total: Counter[frozenset[Term]] = Counter()
    for (these, x), (those, y) in product(a.items(), b.items()):
        total[these | those] += x * y
    if any(len(names) > MOST_EVENTS for names in total):
        raise Stuck("there are too many events")
    return dict(total)


def _opposite(a: Indicator) -> Indicator:
    return {**{names: -x for names, x in a.items()}, frozenset(): 1 - a.get(frozenset(), 0)}


def _indicator(event: Term) -> Indicator:
    """Unions and intersections are not mixed without brackets."""
    if event.is_a("sym", "idx"):
        return {frozenset([event]): 1}
    if event.template == r"\overline{#1}":
        return _opposite(_indicator(event.args[0]))
    signs = set(re.sub(r"\(?#\d+\)?", "", event.template).split()) if event.op == "opaque" else set()
    if signs in ({r"\emptyset"}, {r"\varnothing"}):
        return {}
    if signs not in ({r"\cap"}, {r"\cup"}, {r"\setminus"}):
        raise Stuck("the prover has no rule for this event")
    result, union = _CERTAIN, r"\cup" in signs
    for place, part in enumerate(map(_indicator, event.args)):
        result = _both(result, _opposite(part) if union or (place and r"\setminus" in signs) else part)
    return _opposite(result) if union else result


def _intersection(events: list[Term]) -> Term:
    return Term("opaque", tuple(events), r" \cap ".join(f"#{place}" for place in range(1, len(events) + 1)))


def _measure(algebra: Algebra, indicator: Indicator) -> Form:
    def chance(events: list[Term]) -> Form:
        event = events[0] if len(events) == 1 else _intersection(events)
        return algebra.opaque(node("probability", event), kind="intersection") if events else algebra.one

    return algebra.total([chance(ordered(names)) * weight for names, weight in indicator.items() if weight])


def probability(algebra: Algebra, term: Term) -> Form:
    """P(A | B) = P(A ∩ B)/P(B), and inclusion–exclusion. No region of the Venn diagram has a negative probability."""
    if len(term.args) > 1:
        return algebra.normal(node("probability", _intersection(list(term.args))) / node("probability", *term.args[1:]))
    algebra.use("the axioms of probability")
    indicator = _indicator(term.args[0])
    events = [_indicator(name) for name in ordered(frozenset().union(*indicator))]
    for choice in (
        product(*((_CERTAIN, event, _opposite(event)) for event in events)) if len(events) <= MOST_VENN_EVENTS else ()
    ):
        region = _CERTAIN
        for part in choice:
            region = _both(region, part)
        algebra.signs.learn(_measure(algebra, region), NONNEGATIVE, "the axioms of probability")
    result = _measure(algebra, indicator)
    for bound in (result, 1 - result):
        algebra.signs.learn(bound, NONNEGATIVE, "the axioms of probability")
    return result
