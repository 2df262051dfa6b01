"""Whether a term stays bounded, or tends to 0, on the way to a point."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...terms import INFINITY, ZERO, Term, add, call
from ..core import Algebra, infinite_sign
from ..forms import Stuck
from ..signs import NEGATIVE, NULL, POSITIVE
from .expansions import Expander
from .finding import approach, sides_of
from .scales import UNIT, Expansion, Imprecise, Scale, Scales

#: How many terms of each Taylor series are kept, in turn. A written expansion may be longer than a limit needs.
_ORDERS = (2, 4, 6, 8, 12, 16)


def _expansions(algebra: Algebra, limit: Term, side: int) -> Iterator[Expansion]:
    """Ever finer ones of the body. Raises `Imprecise` after the last."""
    variable, body = approach(algebra, limit, side)
    for order in _ORDERS:
        try:
            yield Expander(algebra, variable, limit.args[2], side, order).of(body)
        except Imprecise:
            continue
    raise Imprecise


def _expansion(algebra: Algebra, statement: Term, side: int) -> Expansion:
    """The first whose errors are small enough, or that has a term which is too large."""
    strict, found = statement.strict, _expansions(algebra, statement.args[0], side)
    is_small = partial(_is_small, algebra.state(Scales), strict)
    return next(one for one in found if any(_excess(one, strict)) or all(map(is_small, one.errors)))


def _is_small(scales: Scales, strict: bool, scale: Scale) -> bool:
    return scales.vanishes(scale) if strict else scales.within(scale, UNIT)


def _excess(expansion: Expansion, strict: bool) -> Iterator[Term]:
    """The coefficients of the scales that are too large, and that nothing else in the expansion can cancel."""
    scales, algebra = expansion.scales, expansion.algebra
    for scale, coefficient in expansion.terms.items():
        if scales.trend(scale) in ((POSITIVE, NULL) if strict else (POSITIVE,)) and not algebra.is_zero(coefficient):
            apart = all(
                scales.trend(other / scale) in (POSITIVE, NEGATIVE) for other in expansion.terms if other != scale
            )
            if apart and all(scales.trend(error / scale) == NEGATIVE for error in expansion.errors):
                yield coefficient.term


def is_bounded(algebra: Algebra, statement: Term) -> bool:
    """Each term and each error of the expansion is O(1), or if the statement is strict, tends to 0."""
    is_small = partial(_is_small, algebra.state(Scales), statement.strict)

    def holds_on(side: int) -> bool:
        expansion = _expansion(algebra, statement, side)
        large = (value for scale, value in expansion.terms.items() if not is_small(scale))
        return all(map(algebra.is_zero, large)) and all(map(is_small, expansion.errors))

    if not algebra.conditions.search(lambda: all(map(holds_on, sides_of(algebra, statement.args[0]))) or None):
        raise Stuck("the difference of the sides is not shown to be of the order claimed")
    algebra.use("asymptotic expansion")
    return True


def excess(algebra: Algebra, statement: Term) -> Term:
    """A term that is zero wherever the statement holds."""
    expansions = (_expansion(algebra, statement, side) for side in sides_of(algebra, statement.args[0]))
    return add(*(call("abs", value) for one in expansions for value in _excess(one, statement.strict)))


def leading_power(algebra: Algebra, limit: Term) -> Term | None:
    """The first term of the expansion from above, if it is a power."""
    variable, _, point = limit.args
    base = variable if infinite_sign(point) or point is ZERO else variable - point
    side = sides_of(algebra, limit)[0]
    expansion = next(found for found in _expansions(algebra, limit, side) if found.terms or not found.errors)
    scale, coefficient = expansion.leading()
    if scale.powers.keys() - {1} or (side < 0 and point is not INFINITY):
        return None
    exponent = scale.powers.get(1, algebra.zero) * (1 if point is INFINITY else -1)
    return coefficient.term * base**exponent.term if exponent else coefficient.term
