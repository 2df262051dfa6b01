"""Whether a term stays bounded, or tends to 0, on the way to a point. It is estimated from values ever nearer to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from ...terms import Term
from ..values.matrices import Matrix
from ..values.numbers import HALF, Infinity, Undefined, Unknown, Value, ball, primal
from .estimates import no_convergence
from .limits import sides_of

if TYPE_CHECKING:
    from .scope import Scope

#: The distances from the point are 2 to minus these powers, with enough bits for their sixteenth powers to cancel.
#: Even a logarithm grows fourfold from each to the next. A sum of so many terms is taken at small sizes.
_NEARNESS, _COUNTS, _PRECISION = (16, 64, 256), (3, 5, 7), 4608


def is_bounded(scope: Scope, statement: Term) -> bool:
    if (settled := scope.known.get(statement)) is not None:
        return bool(settled)
    limit = statement.args[0]
    scope.point.estimating(limit)
    variable, body, target = limit.args
    counts = any(variable in part.args[3].free for part in body.find(("sum", "prod")))
    with ctx.workprec(_PRECISION):
        precise = type(scope)(scope.point) if scope.parent is None else scope
        place = precise.value(target)
        for side in sides_of(precise, limit, place):
            first, second, third = (
                _size(precise, limit, place, side, bits) for bits in (_COUNTS if counts else _NEARNESS)
            )
            if not statement.strict:
                if third > 3 * second and second > 3 * first:
                    return False
            elif third > 0.9 * second and second > 0.9 * first:
                return False
            elif not (third < second / 2 or third < HALF**100):
                raise no_convergence()
    return True


def _size(scope: Scope, limit: Term, place: Value, side: int, bits: int) -> arb:
    """The largest of three values, lest the body oscillate."""
    sizes = []
    for step in (fmpq(2**bits + offset) for offset in (0, 1, 2)):
        near = place.direction * step if type(place) is Infinity else place + side / step
        try:
            value = scope.at(limit.args[0], near, limit.args[1])
        except Undefined:
            raise Unknown("a side is undefined near the point") from None
        if type(value) in (Matrix, Infinity) or not (size := abs(ball(primal(value)))).is_finite():
            raise no_convergence()
        sizes.append(size)
    return max(sizes, key=lambda size: size.upper())
