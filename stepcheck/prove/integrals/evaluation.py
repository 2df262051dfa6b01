"""The search for the closed form of a definite integral whose integrand is continuous inside the range."""

from collections.abc import Callable, Iterator
from functools import partial

from ...terms import PI, ZERO, Term
from ..core import STOP
from ..elementary.arithmetic import over
from ..elementary.derivatives import derivative
from ..forms import Form, cancel
from ..limits.finding import limit_at, value_at
from ..signs import POSITIVE
from .antiderivatives import antiderivative
from .convergence import has_unknown
from .intervals import Interval
from .kernels import Kernel
from .standard import frullani, harmonic, tabulated
from .substitutions import basic_angle, changed, changes

#: How many changes of variable may follow each other, and how much more intricate one may make the integrand.
DEEPEST, LEEWAY = 3, 3
#: The work that the search for one integral may take; less if a direct rule only lacked a condition.
FULL_SHARE, SHORT_SHARE = 15_000, 5_000
#: Marks that integrals are being compared with each other, so that no value is searched for.
COMPARING = "comparing integrals"

Method = Callable[[Interval, Form], Form | None]


def by_antiderivative(span: Interval, body: Form) -> Form | None:
    function = antiderivative(span.algebra, body, span.variable)
    return None if function is None else between_ends(span, function)


def between_ends(span: Interval, function: Term) -> Form | None:
    """F(b−) − F(a+), where both are finite. If the range may be empty, F must be continuous at one end.

    If it may be reversed, F is continuous beyond its ends, so the side of a limit does not matter.
    """
    algebra, x = span.algebra, span.variable
    values = [value_at(algebra, x, function, end) for end, _ in span.ends]
    if span.order != POSITIVE and not any(values):
        algebra.attempt(lambda: algebra.need((algebra.normal(span.high - span.low), POSITIVE), otherwise=STOP))
        return None
    low, high = (value or limit_at(algebra, x, function, *end) for value, end in zip(values, span.ends, strict=True))
    return algebra.attempt(lambda: algebra.normal(high) - algebra.normal(low))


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
        for method in (by_antiderivative, tabulated, frullani, harmonic):
            if (found := algebra.attempt(partial(method, span, piece))) is not None:
                return done + found, algebra.zero
    return value, rest


def transformed(span: Interval, body: Form) -> Form | None:
    """The integral of a body that `directly` has left over, if a search with a limited share of work finds it.

    A function of one angle is searched for in each half turn apart.
    """
    algebra = span.algebra
    if COMPARING in algebra.progress.active or has_unknown(body.term, span.variable):
        return None
    if (cut := algebra.attempt(lambda: next(_turns(span, body, PI), None))) is not None:
        return _in_halves(span, body, cut, partial(_finished, method=transformed))
    share = SHORT_SHARE if algebra.conditions.pending else FULL_SHARE
    return algebra.budget.within(share, lambda: Search().after(span, body, DEEPEST))


def _finished(span: Interval, body: Form, method: Method) -> Form | None:
    """The integral, with the method used for whatever `directly` leaves over."""
    value, rest = directly(span, body)
    found = method(span, rest) if rest else rest
    return None if found is None else value + found


def _turns(span: Interval, body: Form, step: Term) -> Iterator[Term]:
    """The points inside the range at which the body's one angle is a multiple of the step."""
    angle = basic_angle(span, body)
    points = span.multiples(angle, span.algebra.normal(step)) if angle else ()
    return (point.term for point in points if span.holds_inside(point.term))


def _in_halves(span: Interval, body: Form, cut: Term, method: Method) -> Form | None:
    total = span.algebra.zero
    for half in span.halves(body.term, cut):
        if (found := method(half, span.algebra.normal(half.written))) is None:
            return None
        total += found
    return total


def _intricacy(span: Interval, body: Form) -> int:
    """How many different things depend on the variable. A root or an exponential inside something counts twice."""
    atoms = [atom for atom in body.all_atoms() if span.variable in atom.term.free]
    return sum(
        1 + sum(span.variable in inner.term.free for arg in atom.args for inner in arg.atoms()) for atom in atoms
    )


class Search:
    """Tries changes of variable, cuts and parts, the simplest results first."""

    def __init__(self) -> None:
        self.results: dict[Term, Form | None] = {}

    def of(self, span: Interval, body: Form, depth: int) -> Form | None:
        key = span.integral(body.term)
        if key not in self.results:
            self.results[key] = None
            self.results[key] = _finished(span, body, partial(self.after, depth=depth))
        return self.results[key]

    def after(self, span: Interval, body: Form, depth: int) -> Form | None:
        algebra, limit = span.algebra, _intricacy(span, body) + LEEWAY
        if not depth:
            return None
        self.results[span.integral(body.term)] = None
        moves = (algebra.attempt(partial(changed, span, body, change)) for change in changes(span, body))
        later = []
        for move in moves:
            if move and _intricacy(*move) <= limit and move[0].integral(move[1].term) not in self.results:
                value, rest = directly(*move)
                if not rest:
                    algebra.use("integration by substitution")
                    return value
                later.append((move[0], rest, value))
        for method in (self._by_cutting, self._by_parts):
            if (found := algebra.attempt(partial(method, span, body, depth))) is not None:
                return found
        for new, rest, value in sorted(later, key=lambda move: _intricacy(*move[:2])):
            if (found := self.after(new, rest, depth - 1)) is not None:
                algebra.use("integration by substitution")
                return value + found
        return None

    def _by_cutting(self, span: Interval, body: Form, depth: int) -> Form | None:
        """Cut at 0, or at a quarter turn of a sine or cosine."""
        cut = ZERO if span.holds_inside(ZERO) else next(_turns(span, body, PI / 2), None)
        return None if cut is None else _in_halves(span, body, cut, partial(self.of, depth=depth))

    def _by_parts(self, span: Interval, body: Form, depth: int) -> Form | None:
        """∫ xᵖ g = [xᵖ⁺¹ g]/(p + 1) − ∫ xᵖ⁺¹ g′/(p + 1), where g holds a logarithm or the like."""
        algebra, x = span.algebra, span.variable
        if not span.is_half_line or not any(atom.args[0].atoms("exp") for atom in body.atoms("log")):
            return None
        product = over(body * span.x, Kernel(algebra, body, x).degree + 1).term
        rest = body - algebra.normal(derivative(algebra, product, x))
        ends = between_ends(span, product)
        found = None if ends is None else self.of(span, cancel(rest), depth - 1)
        return None if ends is None or found is None else ends + found
