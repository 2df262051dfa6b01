"""Events that have only a name, as in P(A ∪ B): each probability is a sum of those of intersections."""

from __future__ import annotations

import re
from collections import Counter
from itertools import product

from ...terms import Head, Term, ordered, sym, transform
from ..algebra import Algebra
from ..forms import Form, Stuck
from ..masks import NONNEGATIVE

#: The most events whose Venn diagram is drawn.
MOST_EVENTS = 5
_CHANCES = ("P", r"\mathbb{P}", r"\mathrm{P}", r"\mathrm{Pr}", r"\mathbf{P}")
_COMPLEMENT = re.compile(r"\\bar\{([A-H])\}|([A-Z](?:_\w)?)\^\{\\mathrm\{[cC]\}\}")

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
    if event.op == "sym" and (match := _COMPLEMENT.fullmatch(event.name)):
        return _opposite(_indicator(sym(match[1] or match[2])))
    if event.is_a("sym", "idx"):
        return {frozenset([event]): 1}
    if _is_complement(event):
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


def _is_complement(event: Term) -> bool:
    if event.op == "pow":
        return event.args[1] in (sym("c"), sym("C")) and not any(name.name[0].islower() for name in event.args[0].free)
    return event.name == r"\overline{#1}" or (event.op == "sym" and bool(_COMPLEMENT.fullmatch(event.name)))


def _is_chance(term: Term) -> bool:
    return term.op == "apply" and term.signature in [Head(name, marks) for name in _CHANCES for marks in ("(", "(|")]


def _has_set_operation(term: Term) -> bool:
    return _is_chance(term) and any(event.op == "opaque" or _is_complement(event) for event in term.args)


def _intersection(events: list[Term]) -> Term:
    return Term("opaque", tuple(events), r" \cap ".join(f"#{place}" for place in range(1, len(events) + 1)))


def _as_ratio(term: Term) -> Term:
    """P(A | B) = P(A ∩ B)/P(B)."""
    if not _is_chance(term) or len(term.args) == 1:
        return term
    head = term.signature._replace(marks="(")
    return Term("apply", (_intersection(list(term.args)),), head) / Term("apply", term.args[1:], head)


def _measure(algebra: Algebra, head: Head, indicator: Indicator) -> Form:
    def chance(events: list[Term]) -> Form:
        if len(events) > 1:
            return algebra.opaque(Term("apply", (_intersection(events),), head), kind="intersection")
        return algebra.normal(Term("apply", tuple(events), head)) if events else algebra.one

    return algebra.total([chance(ordered(names)) * weight for names, weight in indicator.items() if weight])


def probability(algebra: Algebra, term: Term) -> Form | None:
    """Inclusion–exclusion. No region of the Venn diagram has a negative probability."""
    if not _has_set_operation(term):
        return None
    if len(term.args) > 1:
        return algebra.normal(_as_ratio(term))
    algebra.use("the axioms of probability")
    indicator = _indicator(term.args[0])
    events = [_indicator(name) for name in ordered(frozenset().union(*indicator))]
    for choice in product(*((_CERTAIN, event, _opposite(event)) for event in events)) if len(events) <= 3 else ():
        region = _CERTAIN
        for part in choice:
            region = _both(region, part)
        algebra.signs.learn(_measure(algebra, term.signature, region), NONNEGATIVE)
    result = _measure(algebra, term.signature, indicator)
    for bound in (result, 1 - result):
        algebra.signs.learn(bound, NONNEGATIVE)
    return result


def with_ratios(algebra: Algebra, statement: Term) -> bool:
    """Beside an operation on sets, P(A | B) is about events too, and is no density."""
    if not any(map(_has_set_operation, statement.walk())):
        return False
    written = transform(statement, _as_ratio)
    return written is not statement and algebra.prove(written)
