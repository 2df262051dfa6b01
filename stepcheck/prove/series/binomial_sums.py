"""Finite sums of binomial type, with polynomial weights: the binomial theorem and the Chu–Vandermonde identity."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import factorial

from ...terms import ONE, call
from ..core import Algebra, cited, instance
from ..elementary.arithmetic import over
from ..forms import Form
from ..signs import NONNEGATIVE, POSITIVE
from ..sums.finite import total
from ..sums.ranges import Range
from .hypergeometric import Hypergeometric, missing_terms, rising


def binomial_sum(span: Range, body: Form) -> Form | None:
    """Sum each term that has factorials and a closed form, and leave the others to the rules for all sums."""
    algebra = span.algebra
    closed, rest = [], algebra.zero
    if not any(span.index in atom.term.free for atom in body.atoms("gamma", "binomial")) or not span.is_ordered:
        return None
    for part, coefficient in body.split_on(span.index).items():
        value = algebra.attempt(partial(_monomial, span, part, coefficient))
        if value is None:
            rest += part * coefficient
        else:
            closed.append(value)
    return algebra.total([*closed, total(span, rest)]) if closed else None


def _monomial(span: Range, part: Form, coefficient: Form) -> Form | None:
    algebra = span.algebra
    if not part.atoms("gamma", "binomial"):
        return None
    term = Hypergeometric(algebra, part, span.index)
    term.absorb()
    ranges = _natural_ranges(span, term)
    return algebra.conditions.first(partial(_over_range, span, term, coefficient, *ends) for ends in ranges)


def _natural_ranges(span: Range, term: Hypergeometric) -> Iterator[tuple[Form, Form]]:
    """Where the terms start and stop of themselves, or else where the sum does."""
    signs = span.algebra.signs
    starts = [1 - b for b in term.lower if missing_terms(span.low + b - 1) is not None]
    if term.mirror:
        ends = [term.mirror.args[1] + span.algebra.normal(span.index)]
    else:
        ends = [*(-a for a in term.upper if signs.is_integer(a)), span.high]
    for start in dict.fromkeys([*starts, span.low]):
        yield from ((start, end) for end in dict.fromkeys(ends) if signs.shows(end - start, NONNEGATIVE))


def _without(parameters: list[Form], others: list[Form], one: Form) -> None:
    """Take a factor out of one side of the ratio, or else put it into the other."""
    if one in parameters:
        parameters.remove(one)
    else:
        others.append(one)


def _over_range(span: Range, term: Hypergeometric, coefficient: Form, start: Form, end: Form) -> Form | None:
    """The sum from `start` to `end`, less the terms that the range leaves out."""
    algebra, index, n = span.algebra, span.index, end - start
    upper, lower = [a + start for a in term.upper], [b + start for b in term.lower]
    before, after = missing_terms(span.low - start) or 0, missing_terms(end - span.high)
    stops = term.mirror is not None or -n in upper
    if after is None:
        covered = (stops and algebra.signs.shows(span.high - end, NONNEGATIVE)) or start - span.high in upper
        if not (covered and stops) or term.v != algebra.one:
            return None
    if term.mirror and (before or after):
        return None
    _without(lower, upper, algebra.one)
    if not term.mirror:
        _without(upper, lower, -n)
    moments = _moments(term, n, upper, lower)
    if moments is None:
        return None
    value = coefficient * algebra.at(term.t, index, span.low) * algebra.at(term.falling, index, span.high)
    first = term.divided(term.first(value, start, before), term.v ** (after or 0))
    weights = _falling_factorials(term, start)
    whole = algebra.total(weight * moment for weight, moment in zip(weights, moments, strict=True))
    for j, missed in enumerate(term.head(start, before)):
        whole -= missed * algebra.normal(term.v.term ** (n - j).term)
    last = coefficient * algebra.at(term.t * term.falling, index, span.high) if after else algebra.zero
    beyond = (
        term.weight_at(span.high + j) * term.divided(last * term.advance(span.high, j) * term.z**j, term.v**j)
        for j in range(1, (after or 0) + 1)
    )
    return first * whole - algebra.total(beyond)


def _falling_factorials(term: Hypergeometric, start: Form) -> Iterator[Form]:
    """The coefficients of the weight at start + j in 1, j, j(j − 1), …, by Newton's differences."""
    values = [term.weight_at(start + j) for j in range(term.degree + 1)]
    for order in range(term.degree + 1):
        yield values[0] * Fraction(1, factorial(order))
        values = [b - a for a, b in pairwise(values)]


def _moments(term: Hypergeometric, n: Form, upper: list[Form], lower: list[Form]) -> list[Form] | None:
    """Σ j(j − 1)⋯(j − i + 1) (−n)ⱼ Π (upper)ⱼ zʲ vⁿ⁻ʲ / (j! Π (lower)ⱼ), for i up to the degree.

    With no further parameters it is (−n)ᵢ zⁱ (v − z)ⁿ⁻ⁱ. With one of each, b and c, and z = v = 1, it is
    (−n)ᵢ (b)ᵢ (c − b)ₙ₋ᵢ/(c)ₙ. A mirror C(B, n − j) brings c = B − n + 1 and cancels the denominator.
    """
    algebra, orders = term.algebra, range(term.degree + 1)
    if not (upper or lower or term.mirror):
        theorem = partial(instance, "the binomial theorem", a=-term.z, b=term.v)
        cited(algebra, theorem(n=n))
        powers = [algebra.normal(theorem(n=n - i).right) for i in orders]
        return [rising(-n, i) * term.z**i * powers[i] for i in orders]
    if term.mirror and not lower and term.z.value == -1:
        c, scale = term.mirror.args[0] - n + 1, algebra.one
    elif not term.mirror and len(lower) == 1 and term.z.value == 1:
        c, scale = lower[0], over(algebra.one, _multichoose(algebra, lower[0], n))
    else:
        return None
    if len(upper) != 1 or term.v != algebra.one:
        return None
    algebra.use("the Chu–Vandermonde identity")
    return [scale * rising(upper[0], i) * _multichoose(algebra, c - upper[0], n - i) * (-1) ** i for i in orders]


def _multichoose(algebra: Algebra, x: Form, m: Form) -> Form:
    """(x)ₘ/m! = C(x + m − 1, m) = (−1)ᵐ C(−x, m)."""
    if algebra.signs.shows(1 - x, POSITIVE):
        return algebra.normal((-ONE) ** m.term * call("binomial", (-x).term, m.term))
    return algebra.call("binomial", x + m - 1, m)
