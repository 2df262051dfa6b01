"""A maximum or a minimum: the point at which it is reached, and why no other point does better."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..prove import closed_form
from ..terms import Term, conjuncts, node, ordered, rel
from .moves.series import root_of
from .setting import Setting
from .steps import Step, Use

#: A value for each variable.
_Point = dict[Term, Term]
#: A derivative with a longer factor does not show its sign.
_LONGEST_FACTOR = 30


def _at(term: Term, point: _Point) -> Term:
    for variable, place in point.items():
        term = node("at", variable, term, place)
    return term


def _derivative(term: Term, variable: Term) -> Term:
    return node("diff", term, variable, data="partial")


class Optimum:
    """`explain` gives the few steps of a statement, or none. To state a bound without any would explain nothing."""

    def __init__(self, claim: Term, setting: Setting, explain: Callable[[Term], list[Step]]) -> None:
        optimum, self._value = claim.args
        self._claim, self._setting, self._explain = claim, setting, explain
        self._variables, self._body = optimum.args[0].args, optimum.args[1]
        self._is_largest = optimum.optimum.removeprefix("arg") in ("max", "sup")
        self._is_place = optimum.optimum.startswith("arg")
        self._kind = "maximum" if self._is_largest else "minimum"

    def arguments(self) -> Iterator[list[Step]]:
        """An author who cites an inequality argues by a bound."""
        ways = [self._by_curvature, self._by_slopes, self._by_a_bound]
        cited = (result.statement for result in self._setting.results if result.cited)
        if any(each.op == "rel" and each.relation in ("<=", ">=") for each in cited):
            ways.insert(0, ways.pop())
        return filter(None, (way() for way in ways))

    def _points(self) -> list[_Point]:
        """The one that is claimed; or else those that earlier steps have solved for, or have put in."""
        if self._is_place:
            places = self._value.args if self._value.op == "tuple" else (self._value,)
            return [dict(zip(self._variables, places, strict=False))]
        points = []
        for statement in (result.statement for result in self._setting.results if result.steps):
            solved = conjuncts(statement.args[1]) if statement.op == "iff" else []
            values = {part.args[0]: part.args[1] for part in solved if part.op == "rel"}
            values.update((part.args[0], part.args[2]) for part in statement.find(("at",)))
            if all(variable in values for variable in self._variables):
                point = {variable: values[variable] for variable in self._variables}
                points += [point] * (point not in points)
        return points

    def _concluded(self, point: _Point, way: str) -> list[Step]:
        height = rel("=", _at(self._body, point), self._value)
        reached = [] if self._is_place else self._explain(height) or [Step(height, (Use("value there"),))]
        return [*reached, Step(self._claim, (Use(f"{self._kind} by {way}"),))]

    def _by_a_bound(self) -> list[Step]:
        for point in self._points():
            there = _at(self._body, point)
            bound = rel("<=" if self._is_largest else ">=", self._body, there if self._is_place else self._value)
            is_reached = self._is_place or self._setting.proves(rel("=", there, self._value))
            if is_reached and (steps := self._explain(bound)):
                return [*steps, *self._concluded(point, "a bound")]
        return []

    def _by_curvature(self) -> list[Step]:
        variable, *others = self._variables
        slope = _derivative(self._body, variable)
        curved = rel("<" if self._is_largest else ">", _derivative(slope, variable), 0)
        if others or self._setting.is_matrix(variable) or not self._setting.holds(curved):
            return []
        for point in self._points():
            flat = rel("=", _at(slope, point), 0)
            if (first := self._solved(flat, point) or self._explain(flat)) and (second := self._explain(curved)):
                return [*first, *second, *self._concluded(point, "curvature")]
        return []

    def _solved(self, flat: Term, point: _Point) -> list[Step]:
        """That the derivative vanishes at the point, if an earlier step has solved for it."""
        ((variable, place),) = point.items()
        solution = node("iff", rel("=", _derivative(self._body, variable), 0), rel("=", variable, place))
        found = (each for each in self._setting.results if self._setting.is_restated(each.statement, solution))
        return [Step(flat, (each.use,)) for each in found][:1]

    def _by_slopes(self) -> list[Step]:
        """One variable after another, each with a derivative that changes sign only at its best value."""
        point: _Point = {}
        steps: list[Step] = []
        while waiting := [variable for variable in self._variables if variable not in point]:
            found = next(filter(None, (self._turn(variable, point) for variable in waiting)), None)
            if not found:
                return []
            variable, place, more = found
            point[variable] = place
            steps += more
        return [*steps, *self._concluded(point, "slopes")]

    def _places(self, variable: Term, slope: Term) -> list[Term]:
        """What its best value may be: one that is known, a name behind the optimum's value, or a root of the slope."""
        context = self._setting.context
        names = (name for name in ordered(context.closure(self._value.free)) if name in context.defined)
        known = [point[variable] for point in self._points() if variable in point]
        ratios = self._setting.ratios
        factors = self._setting.monomials.of(ratios.factorised(ratios.of(slope))).factors
        roots = (
            root_of(base, variable, self._setting) for base, power in factors if power > 0 and variable.op == "sym"
        )
        places = dict.fromkeys((*known, *(name for name in names if name.op == "sym"), *filter(None, roots)))
        return [place for place in places if not self._setting.depends(place, *self._variables)]

    def _turn(self, variable: Term, settled: _Point) -> tuple[Term, Term, list[Step]] | None:
        """The variable, its best value, and the derivative as a positive multiple of the distance from there."""
        if self._setting.is_matrix(variable):
            return None
        slope = _derivative(_at(self._body, settled), variable)
        own = Setting(rel("=", slope, 0), self._setting.context, ())
        if (form := closed_form(own.unfolded(slope), own.facts)) is None:
            return None
        for place in self._places(variable, form):
            distance = place - variable if self._is_largest else variable - place
            if (apart := closed_form(own.unfolded(distance), own.facts)) is None:
                continue
            if not own.ratios.of(form).shares_a_factor(own.ratios.of(apart)):
                continue
            factor = own.ratios.factorised(own.ratios.of(form).times(own.ratios.of(apart), -1))
            if factor.size <= _LONGEST_FACTOR and self._setting.holds(positive := rel(">", factor, 0)):
                equation = rel("=", slope, own.product(factor, distance))
                steps = self._explain(equation) if len(self._variables) == 1 else []
                *first, last = steps or [Step(equation, (Use("differentiate"),))]
                turn = Use(f"turn at a {self._kind}", (positive,) * bool(factor.free), rel("=", variable, place))
                return variable, place, [*first, last._replace(uses=(*last.uses, turn))]
        return None
