"""The search for the closed form of a definite integral whose integrand is continuous inside the range."""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from ...terms import PI, ZERO, Term
from ..facts import infinite_sign
from ..factoring import cancel
from ..forms import Form
from ..signs import NEGATIVE, POSITIVE
from .antiderivatives import antiderivative
from .demands import granted
from .families import frullani, tabulated
from .intervals import Interval
from .limits import limit_at, value_at
from .substitutions import changed, changes

#: How many changes of variable may follow each other, and how many integrals one search may look at.
DEEPEST, MOST_TRIED = 3, 30


def by_antiderivative(span: Interval, body: Form) -> Form | None:
    function = antiderivative(span.algebra, body, span.variable)
    return None if function is None else between_ends(span, function)


def between_ends(span: Interval, function: Term) -> Form | None:
    """F(b−) − F(a+), where both are finite. If the range may be empty, F must be continuous at one end."""
    algebra, x = span.algebra, span.variable
    values = [value_at(algebra, x, function, end) for end, _ in span.ends]
    if (span.order & NEGATIVE and None in values) or (span.order != POSITIVE and not any(values)):
        granted(algebra, (algebra.normal(span.high - span.low), POSITIVE))
        return None
    low, high = (value or limit_at(algebra, x, function, *end) for value, end in zip(values, span.ends, strict=True))
    if infinite_sign(low) or infinite_sign(high):
        return None
    return algebra.normal(high) - algebra.normal(low)


def directly(span: Interval, body: Form) -> tuple[Form, Form]:
    """The integral of as many terms as the tables and antiderivatives reach, and the terms that are left."""
    algebra = span.algebra
    value, rest = algebra.zero, algebra.zero
    for part, coefficient in body.split_on(span.variable).items():
        if (found := tabulated(span, part)) is None:
            rest += coefficient * part
        else:
            value += coefficient * found
    if not cancel(rest):
        return value, algebra.zero
    for done, piece in dict.fromkeys(((value, rest), (algebra.zero, body))):
        for method in (by_antiderivative, tabulated, frullani):
            if (found := algebra.attempt(lambda: method(span, piece))) is not None:  # noqa: B023
                return done + found, algebra.zero
    return value, rest


class Search:
    """Tries changes of variable and cuts, the shortest chains first."""

    def __init__(self) -> None:
        self.left = MOST_TRIED
        self.results: dict[Term, Form | None] = {}

    def closed(self, span: Interval, body: Form, depth: int = DEEPEST) -> Form | None:
        key = span.integral(body.term)
        if key not in self.results and self.left > 0:
            self.results[key] = None
            self.left -= 1
            value, rest = directly(span, body)
            found = self.transformed(span, rest, depth) if rest else rest
            self.results[key] = None if found is None else value + found
        return self.results.get(key)

    def transformed(self, span: Interval, body: Form, depth: int = DEEPEST) -> Form | None:
        algebra = span.algebra
        waiting = deque([(span, body, algebra.zero, depth)])
        seen = {span.integral(body.term)}
        while waiting:
            span, body, value, depth = waiting.popleft()
            for change in changes(span, body) if depth else ():
                moved = algebra.attempt(lambda: changed(span, body, change))  # noqa: B023
                if moved is None or (key := moved[0].integral(moved[1].term)) in seen or self.left <= 0:
                    continue
                seen.add(key)
                self.left -= 1
                found, rest = directly(*moved)
                if not rest:
                    algebra.use("integration by substitution")
                    return value + found
                waiting.append((moved[0], rest, value + found, depth - 1))
            if (found_in_halves := algebra.attempt(lambda: self._in_halves(span, body, depth))) is not None:  # noqa: B023
                return value + found_in_halves
        return None

    def _in_halves(self, span: Interval, body: Form, depth: int) -> Form | None:
        """Cut at 0, or where a sine or cosine turns."""
        algebra, total = span.algebra, span.algebra.zero
        angles = [atom.args[0] for atom in body.all_atoms() if atom.kind in ("sin", "cos")]
        turns = [
            point.term
            for angle in angles[:1]
            for step in (1, Fraction(1, 2))
            for point in span.multiples(angle, algebra.normal(PI) * step)
        ]
        cut = next((point for point in (ZERO, *turns) if span.holds_inside(point)), None)
        if cut is None or span.order & NEGATIVE:
            return None
        for ends in ((span.low, cut), (cut, span.high)):
            half = span.part(body.term, *ends)
            if (found := self.closed(half, algebra.normal(half.written), depth)) is None:
                return None
            total += found
        return total
