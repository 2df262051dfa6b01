"""Maxima and minima, by a search for the best point.

What the search finds is only an estimate of the optimum. But a point that beats a claimed optimum is a certainty.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from flint import fmpq

from ...terms import Op, Term, conjuncts
from ..values.functions import SCALAR_FUNCTIONS, sqrt
from ..values.matrices import each, entries, from_blocks, size_of, tabulated
from ..values.numbers import (
    HALF,
    ONE,
    Infinity,
    Unknown,
    Unsupported,
    Value,
    ball,
    is_nonzero,
    magnitude,
    real,
    widened,
)
from .algebra import members
from .estimates import no_convergence

if TYPE_CHECKING:
    from .scope import Scope

#: A search starts from the best of these: they lie in the usual domains, and on both sides of 0 and 1.
_STARTS = tuple(fmpq(*ratio) for ratio in ((1, 2), (1, 1), (0, 1), (-1, 1), (3, 1), (-3, 1), (1, 8), (12, 1), (-12, 1)))
#: A search that has gone this far is taken to run off to infinity.
_FARTHEST = 10**9
#: Enough for a few variables to reach the tolerance of an estimate.
_MOST_STEPS = 2000
#: A wrong optimum is mostly beaten at once, so that search has few steps for each variable, and none finer than this.
_STEPS_TO_BEAT, _FINEST_TO_BEAT = 10, 0.02

Place = list[Value]


class _Objective:
    """An objective, to be made large, as a function of the entries of its variables."""

    def __init__(self, scope: Scope, term: Term) -> None:
        self.scope, self.term = scope, term
        point = scope.point
        self.variables = term.args[0].args
        self.shapes = [point.shape(point.space.variable(symbol), ()) for symbol in term.bound]
        self.constraint = term.args[2]
        self.direction = 1 if term.optimum in ("max", "argmax", "sup") else -1
        self.dimension = sum(height * width for height, width in self.shapes)

    def values(self, place: Place) -> list[Value]:
        """The value of each variable, or of its square if that is what varies."""
        rest = iter(place)
        return [tabulated(height, width, lambda i, j: next(rest)) for height, width in self.shapes]

    def inside(self, place: Place) -> Scope:
        values = zip(self.term.bound, self.variables, self.values(place), strict=True)
        return self.scope.where({symbol: x if symbol is written else sqrt(x) for symbol, written, x in values})

    def height(self, place: Place) -> Value | None:
        """None unless the place is certainly allowed."""
        self.scope.point.spend(self.term.size)
        try:
            inner = self.inside(place)
            return self.direction * real(inner.value(self.term.args[1])) if inner.holds(self.constraint) else None
        except Unsupported:
            raise
        except Unknown:
            return None

    def starts(self) -> Iterator[Place]:
        yield from ([start] * self.dimension for start in _STARTS)
        limits = [side for part in conjuncts(self.constraint) for side in _limits(part)]
        values = [self.scope.value(side) for side in limits if side.free.isdisjoint(self.term.bound)]
        numbers = [value for value in values if type(value) is fmpq]
        for value in (*numbers, *(x + step for x in numbers for step in (1, -1)), sum(numbers) * HALF):
            yield [value] * self.dimension

    def maximum(self, finest: float, enough: Value = None) -> tuple[Place, Value]:
        """The best place that a compass search finds, or the first that is higher than enough, and its height."""
        found = [(place, height) for place in self.starts() if (height := self.height(place)) is not None]
        if not found:
            raise Unknown("no point was found that obeys a constraint")
        if enough is not None and (early := next((pair for pair in found if pair[1] > enough), None)):
            return early
        place, height = max(found, key=lambda pair: float(ball(pair[1])))
        steps = [ONE] * self.dimension
        for move in range(_MOST_STEPS if enough is None else _STEPS_TO_BEAT * self.dimension):
            axis = move % self.dimension
            if max(map(magnitude, steps)) < finest or magnitude(place[axis]) > _FARTHEST:
                break
            if enough is not None and height > enough:
                break
            for step in (steps[axis], -steps[axis]):
                trial = [*place[:axis], place[axis] + step, *place[axis + 1 :]]
                if (reached := self.height(trial)) is not None and reached > height:
                    place, height, steps[axis] = trial, reached, 2 * step
                    break
            else:
                steps[axis] = steps[axis] / 4 if magnitude(steps[axis]) >= finest / 100 else steps[axis]
        return place, height


def _limits(statement: Term) -> tuple[Term, ...]:
    if statement.op == "member" and statement.args[1].is_a("interval", "range", "finite"):
        return statement.args[1].args
    return statement.args if statement.op == "rel" else ()


def _among_finitely_many(scope: Scope, term: Term) -> Value | None:
    """The exact optimum over a finite set."""
    variables, body, constraint = term.args
    is_set = constraint.op == "member" and constraint.args[:1] == variables.args
    if not is_set or not (points := members(scope, constraint.args[1])):
        return None
    values = [real(scope.at(variables.args[0], point, body)) for point in points]
    best = SCALAR_FUNCTIONS["max" if term.optimum in ("max", "argmax", "sup") else "min"](*values)
    if not term.optimum.startswith("arg"):
        return best
    places = [point for point, value in zip(points, values, strict=True) if not is_nonzero(value - best)]
    if len(places) > 1:
        raise Unknown("the optimum is reached at several places")
    return places[0]


def _optimum(scope: Scope, term: Term) -> Value:
    if (exact := _among_finitely_many(scope, term)) is not None:
        return exact
    tolerance = scope.point.estimating(term)
    objective = _Objective(scope, term)
    place, height = objective.maximum(tolerance)
    value = objective.direction * height
    if max(map(magnitude, place)) > _FARTHEST and (term.optimum.startswith("arg") or magnitude(value) > 10):
        raise no_convergence()
    if term.optimum.startswith("arg"):
        value = from_blocks([[part] for part in objective.values(place)])
    return each(lambda entry: widened(entry, 1e-6 * (1 + magnitude(entry))), value)


def unbeaten(scope: Scope, term: Term, claimed: Term) -> bool:
    """False if the claimed place of an optimum is not allowed, or if an allowed point does better than is claimed."""
    objective = _Objective(scope, term)
    value = scope.value(claimed)
    if type(value) is Infinity:
        raise Unknown("an optimum is said to be infinite")
    if term.optimum.startswith("arg"):
        if len(entries(value)) != objective.dimension or (
            len(term.bound) == 1 and size_of(value) != objective.shapes[0]
        ):
            raise Unknown("the place of an optimum has another shape")
        inner = objective.inside(entries(value))
        if not inner.holds(term.args[2]):
            scope.point.better = None
            return False
        value = inner.value(term.args[1])
    place, height = objective.maximum(_FINEST_TO_BEAT, objective.direction * real(value))
    if not height > objective.direction * real(value):
        return True
    scope.point.better = objective.values(place), objective.direction * height, value
    return False


RULES: dict[Op, Callable[[Scope, Term], Value]] = {"optimum": _optimum}
