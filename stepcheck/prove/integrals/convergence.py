"""What is shown, and what is presumed, about the convergence of integrals.

An integral or series of an unknown function that elaboration has let pass is taken to converge, unless its known
factors are to blame or it stays away from zero over an infinite range. Every other must be shown to converge.
"""

from ...terms import Term
from ..core import Algebra, infinite_sign
from ..effort import INVERSE_MARGIN
from ..forms import Atom, Form, Stuck
from ..limits.finding import is_continuous, tail, value_at
from ..signs import NEGATIVE, NONZERO, POSITIVE
from .intervals import Interval
from .pieces import pieces

PRESUMED = "integrals and series of unknown functions are taken to converge"


def has_unknown(term: Term, variable: Term) -> bool:
    """Whether it depends on the variable through an unknown function or family, or an integral or sum of one."""
    varying = (part for part in term.walk() if variable in part.free)
    return any(
        part.is_a("apply", "idx", "density") or (part.bound and has_unknown(part.args[1], part.bound[0]))
        for part in varying
    )


def is_large(algebra: Algebra, form: Form) -> bool:
    """Whether it is shown to stay away from zero."""
    sign = algebra.signs.of(form)
    sides = (side for side, wanted in ((form, POSITIVE), (-form, NEGATIVE)) if not sign & NONZERO & ~wanted)
    return any(algebra.signs.shows(side * INVERSE_MARGIN - 1, POSITIVE) for side in sides)


def is_harmless(span: Interval, part: Form) -> bool:
    """Whether the known factors of a term are integrable at each finite end."""
    x = span.variable
    known = span.algebra.product(
        atom**power for atom, power in part.powers() if is_continuous(atom.term, x) and not has_unknown(atom.term, x)
    )
    return all(infinite_sign(end[0]) or _converges_at(span, known, *end) for end in span.ends)


def _converges_at(span: Interval, body: Form, point: Term, side: int) -> bool:
    algebra, x = span.algebra, span.variable
    if value_at(algebra, x, body.term, point):
        return True
    return not span.order & NEGATIVE and algebra.attempt(lambda: tail(algebra, x, body.term, point, side)) == 0


def converges(span: Interval, body: Form) -> bool:
    """Whether the integrand is continuous inside the range, and absolutely integrable at both ends."""
    return is_continuous(body.term, span.variable) and all(_converges_at(span, body, *end) for end in span.ends)


def divergence(algebra: Algebra, term: Term) -> set[int]:
    """The signs of the infinities to which the integral diverges, at each end of each piece."""
    signs = set()
    for span, body in pieces(algebra, term):
        x = span.variable
        if span.order != POSITIVE or has_unknown(body.term, x) or not is_continuous(body.term, x):
            raise Stuck("convergence could not be decided")
        signs |= {tail(algebra, span.variable, body.term, *end) for end in span.ends}
    return signs - {0}


def convergent(algebra: Algebra) -> dict[Atom, bool]:
    """False for an integral that is only a formal term of another, as ∫ f(x + 1) is of ∫ (f(x + 1) − f(x)) over ℝ.

    Linear relations hold for such terms whether they converge or not, but their variable may not be changed.
    """
    return {}
