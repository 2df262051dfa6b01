"""Sums of one monomial that have a closed form."""

from flint import fmpq_poly

from ...laws import Instance
from ...terms import Term
from ..core import RETRY, Algebra, cited, instance, meets
from ..effort import HIGHEST_WEIGHT, MOST_COEFFICIENTS
from ..elementary.arithmetic import invert
from ..forms import Form, fraction
from .ranges import Range


def picked(span: Range, part: Form) -> Instance | None:
    """The law for the first Kronecker delta in a monomial that leaves one value of the index, within the range."""
    for atom in part.atoms("delta"):
        match atom.args[0].polynomial_in(span.index):
            case [rest, slope] if slope.value in (1, -1):
                values = {"i": span.index, "m": span.low.term, "n": span.high.term, "j": (-rest * slope).term}
                used = instance("a Kronecker delta picks one term", a=part * atom**-1, **values)
                if meets(span.algebra, used, RETRY):
                    return used
    return None


def delta_sum(span: Range, part: Form) -> Form | None:
    used = picked(span, part)
    return used and span.algebra.trusted(cited(span.algebra, used))


def _power_sum(span: Range, degree: int) -> Form:
    algebra, bernoulli = span.algebra, fmpq_poly.bernoulli_poly(degree + 1).coeffs()
    terms = (((span.high + 1) ** k - span.low**k) * fraction(value / (degree + 1)) for k, value in enumerate(bernoulli))
    return algebra.total(terms)


def polynomial_sum(span: Range, part: Form) -> Form | None:
    """Σ kᵈ, by Faulhaber's formula."""
    coefficients = part.polynomial_in(span.index)
    if coefficients is None or len(coefficients) > MOST_COEFFICIENTS or span.size() != span.count:
        return None
    span.algebra.use("Faulhaber's formula")
    return _power_sum(span, len(coefficients) - 1)


def geometric_ratio(algebra: Algebra, part: Form, index: Term) -> Form | None:
    """The r for which a monomial is a constant times r to the index, if there is one."""
    ratio = algebra.one
    for atom, exponent in part.powers():
        match atom.args[-1].polynomial_in(index) if atom.kind in ("exp", "pow") else None:
            case [_, slope] if atom.kind == "exp":
                ratio *= algebra.call("exp", slope * exponent)
            case [_, slope] if index not in atom.args[0].free:
                ratio *= algebra.normal(atom.args[0].term ** (slope * exponent).term)
            case _:
                return None
    return ratio


def geometric_sum(span: Range, part: Form) -> Form | None:
    """Σ kᵈ rᵏ = q(k) rᵏ between the ends, for the polynomial q with r q(k + 1) − q(k) = kᵈ; if r ≠ 1."""
    algebra, index = span.algebra, span.index
    ((powers, rest),) = part.split(lambda atom: atom.term is not index).items()
    degree = len(rest.polynomial_in(index) or ()) - 1
    ratio = algebra.attempt(lambda: geometric_ratio(algebra, powers, index)) if 0 <= degree <= HIGHEST_WEIGHT else None
    if ratio is None or not span.is_ordered:
        return None
    plain = instance("the geometric sum", r=ratio, m=span.low, n=span.high)
    if not meets(algebra, plain, RETRY):
        return None
    if not degree and algebra.attempt(lambda: algebra.normal(ratio.term**index)) == powers:
        return algebra.attempt(lambda: algebra.trusted(cited(algebra, plain)))
    k, scale = algebra.normal(index), invert(algebra, ratio - 1)
    q, left = algebra.zero, rest
    for power in range(degree, -1, -1):
        lead = ((left.polynomial_in(index) or []) + [algebra.zero] * (power + 1))[power] * scale
        q += lead * k**power
        left -= lead * (ratio * (k + 1) ** power - k**power)
        left = algebra.total(c * k**j for j, c in enumerate((left.polynomial_in(index) or [])[:power]))
    ends = algebra.attempt(lambda: [algebra.at(q * powers, index, end) for end in (span.high + 1, span.low)])
    if ends is None:
        return None
    algebra.use("a geometric sum is a telescoping sum")
    return ends[0] - ends[1]
