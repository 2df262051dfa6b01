"""An integral as pieces, over each of which its integrand is one defined formula."""

from collections.abc import Iterator
from functools import partial

from ...terms import INFINITY, REALS, TRUE, Term, conjuncts, node, rel, replace, substitute, sym
from ..core import RETRY, Algebra, Unmet, infinite_sign, negation
from ..forms import Form, Stuck
from ..limits.finding import is_continuous, limit, limit_at, signed_infinity
from ..signs import NULL, POSITIVE, negated
from .intervals import Interval, order_of


def end_of(algebra: Algebra, end: Term) -> Term:
    """A canonical end. One such as (−∞ − μ)/σ is read as a limit."""
    if sign := infinite_sign(end):
        return signed_infinity(sign)
    if sum(part is INFINITY for part in _occurrences(end)) != 1:
        return algebra.canonical(end).term
    t = algebra.bind(sym("t"), REALS, end)
    return end_of(algebra, limit(algebra, node("limit", t, replace(end, {INFINITY: t}), INFINITY, data="")))


def _occurrences(term: Term) -> Iterator[Term]:
    yield term
    for arg in () if term.bound else term.args:
        yield from _occurrences(arg)


def pieces(algebra: Algebra, integral: Term) -> list[tuple[Interval, Form]]:
    """Intervals, each with an integrand that is defined inside it, whose integrals add up to this one."""
    name, body, *ends = integral.args
    low, high = (end_of(algebra, end) for end in ends)
    order = order_of(algebra, low, high)
    if order == NULL and infinite_sign(low):
        raise Stuck("both ends of the integral are the same infinity")
    if order == NULL:
        return []
    if not order & POSITIVE:
        low, high, body, order = high, low, -body, negated(order)
    return _cut_up(Interval(algebra, node("integral", name, body, low, high), order))


def _cut_up(span: Interval) -> list[tuple[Interval, Form]]:
    algebra = span.algebra
    if (cut := span.cut()) is not None:
        algebra.use("splitting the range of an integral")
        return [piece for half in span.halves(span.written, cut) for piece in _cut_up(half)]
    try:
        return [(span, algebra.normal(_decided(span, span.written)))]
    except Unmet as unmet:
        if span.variable not in unmet.condition.free:
            raise
        _suggest_range(span)
        raise Stuck("the integrand is not shown to be defined on the whole range") from None


def _decided(span: Interval, term: Term) -> Term:
    """The term with each distinction of cases replaced by the case that holds on the whole interval, if one does."""
    holds = span.algebra.holds

    def fails(condition: Term) -> bool:
        opposites = filter(None, (span.algebra.attempt(partial(negation, part)) for part in conjuncts(condition)))
        return any(holds(one) for each in opposites for one in (each.args if each.op == "or" else [each]))

    if span.variable not in term.free or term.bound:
        return term
    if term.op == "call" and term.function == "indicator":
        term = node("cases", 1, term.args[0], 0, TRUE)
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True) if term.op == "cases" else ():
        if holds(condition):
            return _decided(span, value)
        if not fails(condition):
            return term
    return term.with_args(_decided(span, arg) for arg in term.args)


def _suggest_range(span: Interval) -> None:
    """Suggest that an end be positive if the other is, or else that the ends be in order."""
    if span.order != POSITIVE:
        positive = [rel(">", end, 0) for end, _ in span.ends]
        unknown = [fact for fact in positive if not span.algebra.holds(fact)]
        span.algebra.need(*unknown if len(unknown) == 1 else [rel("<", span.low, span.high)], otherwise=RETRY)


def bracket(algebra: Algebra, term: Term) -> Form | None:
    """[F] from a to b, where F is undefined at an end, takes its limit there from inside the range."""
    name, body, *written = term.args
    low, high = (end_of(algebra, end) for end in written)
    if order_of(algebra, low, high) != POSITIVE or not is_continuous(body, name):
        return None
    span = Interval(algebra, node("integral", name, body, low, high), POSITIVE)

    def value(end: Term, side: int) -> Form:
        there = algebra.attempt(lambda: algebra.normal(substitute(body, {name: end})))
        return algebra.normal(limit_at(algebra, span.variable, span.written, end, side)) if there is None else there

    return algebra.attempt(lambda: value(high, -1) - value(low, 1))
