"""Dots that end a sum: the rest of its pattern, or terms of higher order than those shown."""

from __future__ import annotations

from dataclasses import replace

from ...terms import Context, Term, add, node, rel, transform
from ...terms.approximations import Approach, ends_in_dots, has_dots, is_approximate, is_similar
from ...terms.patterns import filled
from ..problem import Refusal
from . import approaches
from .asymptotics import bounded, chosen, expansion, operators_in
from .degrees import degrees
from .meaning import Meaning
from .orders import allowance

_NO_PATTERN = "the terms before the dots show no one pattern"


def series_meaning(claim: Term, context: Context) -> Meaning:
    """Only the terms that are shown refute a power series: 1 + x + x²/2 + … need not go on as the exponential does."""
    whole = by_pattern(claim) if claim.op == "rel" or not claim.free else None
    if whole and (whole.op == "similar" or not any(map(_is_power_series, _series_in(claim)))):
        return Meaning(whole, whole)
    try:
        return replace(_by_order(claim, context), whole=whole)
    except Refusal:
        if whole is None:
            raise
        return Meaning(whole, whole, "the dots may stand for other terms than the pattern gives")


def _series_in(term: Term) -> list[Term]:
    return list(filter(ends_in_dots, term.find(("add",))))


def by_pattern(claim: Term) -> Term | None:
    """With a series for each sum that ends in dots, if each has a pattern."""
    whole = transform(claim, lambda part: add(*filled("sum", part.args) or part.args) if ends_in_dots(part) else part)
    return None if has_dots(whole) or whole.has(("order",)) else whole


def _is_power_series(series: Term) -> bool:
    shown = add(*series.args[:-1])
    symbols = (symbol for symbol in shown.free if symbol.op == "sym")
    bases = ((approaches.distance(Approach(x, approaches.centre(shown, x))), x) for x in symbols)
    return any(len(set(degrees(shown, *base) or ())) > 1 for base in bases)


def _by_order(claim: Term, context: Context) -> Meaning:
    left, right = claim.args[:2] if has_dots(claim.args[1]) else claim.args[1::-1]
    if not (claim.relation == "=" or is_similar(claim, "approximately")) or not claim.free or right.has(("order",)):
        raise Refusal(_NO_PATTERN)
    shown, series = approaches.explicit_part(right), _series_in(right)
    if len(series) == 1 and not is_approximate(left) and _is_linear_in(right, series[0]):
        return expansion(claim, left, shown, context)
    if limits := [side for side in claim.args[:2] if side.op == "limit"]:
        variable, _, point = limits[0].args
        exact = rel("=", *(_with_orders(side, Approach(variable, point)) for side in claim.args[:2]))
        if any(side.has(("order",)) and side.op != "limit" for side in exact.args):
            raise Refusal(_NO_PATTERN)
        return Meaning(exact, exact, "the value may depend on what the dots stand for")
    usual = approaches.approach_of_expansion(node("opaque", *claim.args[:2], data="#1 #2"), add(*series[0].args[:-1]))
    approach = chosen(claim, context, usual)
    value, gauges, small = allowance(_with_orders(right, approach))
    error = _with_orders(left, approach) - value
    exact = node("and", *(bounded(one, approach, strict=True) for one in (*(error / g for g in gauges), *small)))
    return Meaning(exact, exact, "it depends on what the dots stand for", approach=approach)


def _is_linear_in(term: Term, part: Term) -> bool:
    inner = [arg for arg in term.args[: 1 if term.op == "div" else None] if has_dots(arg)]
    return term is part or (term.is_a("add", "neg", "mul", "div") and len(inner) == 1 and _is_linear_in(inner[0], part))


def _with_orders(side: Term, approach: Approach) -> Term:
    """The side with o(the last power shown) for each of its dots."""
    x, base = approach.variable, approaches.distance(approach)

    def ordered(part: Term) -> Term:
        if not ends_in_dots(part):
            return part
        powers = degrees(add(*part.args[:-1]), base, x)
        if not powers or not any(powers) or (powers[-1] < powers[0]) != (approach.point.constant == "inf"):
            raise Refusal(_NO_PATTERN)
        return add(*part.args[:-1], node("order", base ** powers[-1], x, data=True))

    if side.has(("order",)) or any(map(has_dots, operators_in(side))):
        raise Refusal(_NO_PATTERN)
    return transform(side, ordered)
