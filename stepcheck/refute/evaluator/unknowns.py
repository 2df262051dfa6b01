"""Unknown functions. Each is sampled as a cubic, made positive if a fact says so, and damped if it must decay."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import combinations, starmap
from operator import add as plus
from operator import mul as times
from typing import TYPE_CHECKING

from flint import fmpq

from ...terms import E, Op, Term, add, mul, number
from ..values.functions import exp
from ..values.matrices import Matrix, each, entries, tabulated
from ..values.numbers import ONE, Dual, Unknown, Unsupported, Value, slope_of

if TYPE_CHECKING:
    from .scope import Scope

#: Each order of derivative doubles the work.
HIGHEST_ORDER = 8


@cache
def monomials(arity: int) -> list[tuple[int, ...]]:
    """The terms of the cubic, each given by its factors' positions."""
    positions = range(arity)
    return [(), *((i,) * power for power in (1, 2, 3) for i in positions), *combinations(positions, 2)]


def _sampled(scope: Scope, term: Term, arguments: list[Value]) -> Value:
    point = scope.point
    function = point.space.variable(term)
    scalars = [entry for one in arguments for entry in entries(one)] if Matrix in map(type, arguments) else arguments
    squares = [*map(times, scalars, scalars)]
    terms = [*scalars, *squares, *map(times, squares, scalars), *starmap(times, combinations(scalars, 2))]
    point.spend(1 + len(terms))
    sign = point.sign_of(function)
    damping = exp(-reduce(plus, squares)) if function.decays else None

    def entry(i: int, j: int) -> Value:
        if (coefficients := point.cubics.get(key := (function, i, j, len(scalars)))) is None:
            coefficients = [point.cell(function, (), (i, j, *powers)) for powers in monomials(len(scalars))]
            point.cubics[key] = coefficients
        cubic = sum(map(times, terms, coefficients[1:]), coefficients[0])
        value = (cubic * cubic + 1) * sign if sign else cubic
        return value if damping is None else damping * value

    return tabulated(*point.shape(function, ()), entry) if function.shape else entry(0, 0)


def written_out(scope: Scope, term: Term) -> Term:
    """The sample of a function of numbers, as a formula in its arguments."""
    point, args = scope.point, term.args
    function = point.space.variable(term)
    coefficients = {powers: point.cell(function, (), (0, 0, *powers)) for powers in monomials(len(args))}
    plain = not (term.signature.orders or any(map(point.space.is_matrix, (term, *args))))
    if not plain or any(type(c) is not fmpq for c in coefficients.values()):
        raise Unknown("an unknown function has no formula")
    cubic = add(*(mul(number(int(c.p)) / int(c.q), *(args[i] for i in powers)) for powers, c in coefficients.items()))
    formula = sign * (1 + cubic**2) if (sign := point.sign_of(function)) else cubic
    return formula * E ** -add(*(arg**2 for arg in args)) if function.decays else formula


def _value(scope: Scope, term: Term) -> Value:
    arguments = [scope.value(arg) for arg in term.args]
    if not term.signature.orders:
        return _sampled(scope, term, arguments)
    varied = [place for place, order in enumerate(term.signature.orders) for _ in range(order)]
    if len(varied) > HIGHEST_ORDER or any(type(arguments[place]) is Matrix for place in varied):
        raise Unsupported("this derivative of an unknown function")
    tags = range(scope.depth + 1, scope.depth + 1 + len(varied))
    for tag, place in zip(tags, varied, strict=True):
        arguments[place] = Dual(arguments[place], ONE, tag)
    value = _sampled(scope, term, arguments)
    for tag in reversed(tags):
        value = each(partial(slope_of, tag=tag), value)
    return value


RULES: dict[Op, Callable[[Scope, Term], Value]] = {"apply": _value}
