"""The range of an integral, and the points at which it has to be cut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain

from ...terms import INFINITY, ONE, PI, ZERO, E, Term, call, node, substitute
from ..core import Algebra, infinite_sign
from ..elementary.arithmetic import over
from ..forms import Form
from ..signs import NEGATIVE, NONZERO, NULL, number_sign

#: Points that may enclose a range whose ends are in no known order, in rising order.
LANDMARKS = (-PI, -PI / 2, -ONE, ZERO, ONE, PI / 2, PI)
#: How many steps from zero a cut of a periodic or a step function is looked for.
FARTHEST_CUT = 12


def order_of(algebra: Algebra, low: Term, high: Term) -> int:
    """The signs that high − low may have."""
    if infinite_sign(low) or infinite_sign(high):
        return number_sign(infinite_sign(high) - infinite_sign(low))
    return algebra.signs.of(algebra.normal(high) - algebra.normal(low))


class Interval:
    """The numbers strictly between two ends, which may be infinite, and a variable that runs over them.

    `order` holds the signs that high − low may have. If it may be negative, the variable runs over a larger interval.
    """

    def __init__(self, algebra: Algebra, integral: Term, order: int | None = None) -> None:
        self.algebra, self.order = algebra, order_of(algebra, *integral.args[2:]) if order is None else order
        name, body, self.low, self.high = integral.args
        self.name = algebra.variables.bound[name].name if name in algebra.variables.bound else name
        ends = self._hull() if self.order & NEGATIVE else (self.low, self.high)
        self.variable = algebra.bind(self.name, node("interval", *ends, data="()"), integral)
        self.x = algebra.normal(self.variable)
        self.written = substitute(body, {name: self.variable})

    def _hull(self) -> tuple[Term, Term]:
        def beyond(point: Term, side: int) -> bool:
            return not any(order_of(self.algebra, *(end, point)[::side]) & NEGATIVE for end in (self.low, self.high))

        below = next((point for point in reversed(LANDMARKS) if beyond(point, -1)), -INFINITY)
        return below, next((point for point in LANDMARKS if beyond(point, 1)), INFINITY)

    @property
    def ends(self) -> tuple[tuple[Term, int], ...]:
        """Each end, with the side from which it is approached."""
        return (self.low, 1), (self.high, -1)

    @property
    def has_finite_ends(self) -> bool:
        return not infinite_sign(self.low) and not infinite_sign(self.high)

    @property
    def is_line(self) -> bool:
        return bool(infinite_sign(self.low) and infinite_sign(self.high))

    @property
    def is_half_line(self) -> bool:
        return self.low is ZERO and self.high is INFINITY

    def integral(self, body: Term, low: Term | None = None, high: Term | None = None) -> Term:
        return node("integral", self.variable, body, low or self.low, high or self.high)

    def halves(self, body: Term, cut: Term) -> Iterator[Interval]:
        return (Interval(self.algebra, self.integral(body, *ends)) for ends in ((self.low, cut), (cut, self.high)))

    def holds_inside(self, point: Term) -> bool:
        """Whether the point lies between the ends, and is not known to be one of them."""
        orders = (order_of(self.algebra, self.low, point), order_of(self.algebra, point, self.high))
        return all(order != NULL and not order & NEGATIVE for order in orders)

    def cut(self) -> Term | None:
        """A point inside at which the integrand as written may jump, bend or be undefined."""
        for critical in _critical(self.written, self.variable):
            for point in self.algebra.attempt(partial(self._zeros, critical)) or ():
                if self.holds_inside(point.term):
                    return point.term
        return None

    def _zeros(self, term: Term) -> list[Form]:
        algebra = self.algebra
        if term.op == "call" and term.function == "floor":
            return list(self.multiples(algebra.normal(term.args[0]), algebra.one))
        form = algebra.normal(term)
        factors = () if algebra.signs.shows(form, NONZERO) else algebra.signs.factors(form)
        varying = (factor for factor, _ in factors if self.variable in factor.free)
        return [root for factor in varying for root in algebra.attempt(partial(self._roots, factor)) or ()]

    def _roots(self, factor: Form) -> list[Form]:
        """The roots of a line or a quadratic, and likely places for those of other functions."""
        algebra = self.algebra
        match factor.polynomial_in(self.variable):
            case [c, b]:
                return [over(-c, b)]
            case [c, b, a]:
                return [over(algebra.call("sqrt", b * b - 4 * a * c) * sign - b, 2 * a) for sign in (-1, 1)]
        step = PI / (4 if factor.atoms("sin") and factor.atoms("cos") else 2)
        turns = (self.multiples(atom.args[0], algebra.normal(step)) for atom in factor.atoms("sin", "cos"))
        inner = (self._roots(atom.args[0] - int(atom.kind == "log")) for atom in factor.atoms("log", "exp", "abs"))
        return [point for points in chain(turns, inner) for point in points]

    def multiples(self, form: Form, step: Form) -> Iterator[Form]:
        """The points at which a linear form is a small multiple of the step, if the range is finite."""
        if (line := form.line(self.variable)) and self.has_finite_ends:
            for count in sorted(range(-FARTHEST_CUT, FARTHEST_CUT + 1), key=abs):
                yield over(step * count - line[0], line[1])


def _critical(term: Term, variable: Term) -> Iterator[Term]:
    """Subterms at whose zeros the term may misbehave, innermost first; and each floor."""
    if variable not in term.free or term.bound:
        return
    for arg in term.args:
        yield from _critical(arg, variable)
    match term.op, term.data:
        case ("rel", _) | ("call", "max" | "min") if len(term.args) == 2:
            yield term.args[0] - term.args[1]
        case "member", _ if term.args[1].op == "interval":
            yield from (term.args[0] - end for end in term.args[1].args)
        case "div", _ if variable in term.args[1].free:
            yield term.args[1]
        case "pow", _ if term.args[0] is not E and term.args[1].op != "num" and variable in term.args[0].free:
            yield term.args[0]
        case "call", "abs" | "sign" | "sqrt" | "log":
            yield term.args[0]
        case "call", "tan" | "sec" | "cot" | "csc":
            yield call("cos" if term.function in ("tan", "sec") else "sin", term.args[0])
        case "call", "floor" | "ceiling":
            yield call("floor", term.args[0])
