"""Limits, integrals and series whose value is ±∞, and those that have no value."""

from __future__ import annotations

from ...terms import INFINITY, REALS, Term, sym
from ..algebra import Algebra
from ..facts import infinite_sign
from ..forms import Form, Stuck
from ..signs import MASKS, NONZERO, number_sign
from .demands import searched
from .integrals import divergence
from .limits import limit, limit_at, one_sided, sides_of
from .series import series_divergence


def _is_process(term: Term) -> bool:
    return term.op in ("limit", "integral") or (term.op == "sum" and term.args[3] is INFINITY)


def _escape(algebra: Algebra, term: Term) -> int:
    """1 if a limit, integral or series is shown to be ∞, −1 for −∞, and otherwise 0."""
    if term.op == "limit":
        return infinite_sign(limit(algebra, term))
    if term.op == "integral":
        signs = divergence(algebra, term)
        return signs.pop() if len(signs) == 1 else 0
    return series_divergence(algebra, term)


def infinity_of(algebra: Algebra, term: Term) -> int:
    """The sign of the infinity that a term is, or 0. It may be one infinite part times a factor, plus finite terms."""
    if _is_process(term):
        return _escape(algebra, term)
    match term.op:
        case "const":
            return infinite_sign(term)
        case "neg":
            return -infinity_of(algebra, term.args[0])
        case "add" | "mul" | "div":
            signs = [algebra.attempt(lambda: infinity_of(algebra, arg)) or 0 for arg in term.args]  # noqa: B023
            if not any(signs) or (term.op == "div" and signs[1]):
                return 0
            t = algebra.bind(sym("t"), REALS, term)
            if term.op == "add" and {1, -1} <= set(signs):
                return 0
            finite = term.with_args(sign * t if sign else arg for sign, arg in zip(signs, term.args, strict=True))
            return infinite_sign(limit_at(algebra, t, finite, INFINITY, -1))
    return 0


def infinite_relation(algebra: Algebra, statement: Term) -> bool:
    """A relation with ±∞ on one side, and on the other something that is shown to be infinite."""
    if not any(map(infinite_sign, statement.args)):
        return False
    left, right = (searched(algebra, lambda: infinity_of(algebra, side) or None) for side in statement.args)  # noqa: B023
    if not left or not right:
        return False
    algebra.use("comparison with a divergent term")
    return bool(number_sign(left - right) & MASKS[statement.data])


def finite_limit(algebra: Algebra, term: Term) -> Form:
    value = limit(algebra, term)
    if infinite_sign(value):
        raise Stuck("a limit is infinite")
    return algebra.normal(value)


def failure(algebra: Algebra, term: Term) -> str | None:
    """Why a limit or an integral has no value, finite or infinite."""
    if term.op == "integral":
        return (
            "the integral diverges to ∞ in one place and to −∞ in another"
            if len(divergence(algebra, term)) > 1
            else None
        )
    if term.op != "limit":
        return None
    values = [one_sided(algebra, term, side) for side in sides_of(term)]
    a, b = values[0], values[-1]
    infinite = infinite_sign(a) or infinite_sign(b)
    if infinite_sign(a) != infinite_sign(b) or (not infinite and algebra.signs.shows(algebra.normal(a - b), NONZERO)):
        return "the limits from the left and from the right differ"
    return None
