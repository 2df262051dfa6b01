"""Limits, integrals and series whose value is ±∞, and those that have no value."""

from functools import partial
from itertools import combinations

from ...terms import INFINITY, ONE, PI, REALS, Term, call, replace, sym, value_of
from ..core import Algebra, infinite_sign
from ..forms import Form
from ..integrals.antiderivatives import antiderivative
from ..integrals.convergence import divergence
from ..integrals.pieces import pieces
from ..limits.finding import approach, is_continuous, limit, limit_at, one_sided, sides_of
from ..series.summing import series_divergence, swings
from ..signs import NONZERO, POSITIVE, SIGNS_OF, number_sign


def is_process(term: Term) -> bool:
    return term.is_a("limit", "integral") or (term.op == "sum" and term.args[3] is INFINITY)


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
    if is_process(term):
        return _escape(algebra, term)
    match term.op:
        case "const":
            return infinite_sign(term)
        case "neg":
            return -infinity_of(algebra, term.args[0])
        case "add" | "mul" | "div":
            signs = [algebra.attempt(partial(infinity_of, algebra, arg)) or 0 for arg in term.args]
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

    def sign_of(side: Term) -> int | None:
        return algebra.conditions.search(lambda: infinity_of(algebra, side) or None)

    left, right = map(sign_of, statement.args)
    if not left or not right:
        return False
    algebra.use("comparison with a divergent term")
    return bool(number_sign(left - right) & SIGNS_OF[statement.relation])


def finite_limit(algebra: Algebra, term: Term) -> Form:
    return algebra.normal(limit(algebra, term))


def _oscillates(algebra: Algebra, variable: Term, body: Term, point: Term, side: int) -> bool:
    """Whether two sequences that tend to the point give different limits.

    They are the even and the odd numbers, or the points where the one unbounded angle is at a fixed place in its turn.
    """
    parts = [part for part in body.walk() if variable in part.free]
    waves = [part for part in parts if part.op == "call" and part.function in ("sin", "cos")]
    if algebra.signs.is_integer(algebra.normal(variable)):
        flips = [part for part in parts if part.op == "pow" and value_of(part.args[0]) == -1]
        places = [dict.fromkeys(flips, sign) for sign in (ONE, -ONE)]
        if len(flips) != 1 or not isinstance(algebra.normal(flips[0].args[1] - variable).value, int):
            return False
    else:
        angles = {part.args[0] for part in waves}
        if len(angles) != 1 or not is_continuous(angle := angles.pop(), variable):
            return False
        if not infinite_sign(limit_at(algebra, variable, angle, point, side)):
            return False
        places = [{part: call(part.function, turn * PI / 2) for part in waves} for turn in range(4)]
    if any(part.bound or part.op == "diff" for part in parts):
        return False
    values = (
        algebra.attempt(partial(limit_at, algebra, variable, replace(body, place), point, side)) for place in places
    )
    return any(_differ(algebra, a, b) for a, b in combinations(filter(None, values), 2))


def _differ(algebra: Algebra, a: Term, b: Term) -> bool:
    if infinite_sign(a) or infinite_sign(b):
        return infinite_sign(a) != infinite_sign(b)
    return algebra.signs.shows(algebra.normal(a - b), NONZERO)


def _limit_failure(algebra: Algebra, term: Term) -> str | None:
    sides = sides_of(algebra, term)
    ways = (partial(_oscillates, algebra, *approach(algebra, term, side), term.args[2], side) for side in sides)
    if any(map(algebra.attempt, ways)):
        return "it oscillates without settling"
    values = [one_sided(algebra, term, side) for side in sides]
    return "the limits from the left and from the right differ" if _differ(algebra, values[0], values[-1]) else None


def _integral_failure(algebra: Algebra, term: Term) -> str | None:
    if len(algebra.attempt(lambda: divergence(algebra, term)) or ()) > 1:
        return "it diverges to ∞ in one place and to −∞ in another"
    for span, body in pieces(algebra, term):
        function = antiderivative(algebra, body, span.variable) if span.order == POSITIVE else None
        if function and any(
            algebra.attempt(partial(_oscillates, algebra, span.variable, algebra.normal(function).term, *end))
            for end in span.ends
        ):
            return "its partial integrals oscillate without settling"
    return None


def failure(algebra: Algebra, term: Term) -> str | None:
    """Why a limit, an integral or a series has no value, finite or infinite."""
    if not is_process(term):
        return None
    if term.op == "sum":
        return "its terms alternate in sign and do not tend to 0" if swings(algebra, term) else None
    return _limit_failure(algebra, term) if term.op == "limit" else _integral_failure(algebra, term)
