"""Evaluation of terms at a point. The rule for each kind of term is in the module of its mathematics."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING

from ...terms import Op, Term
from ..values.numbers import Unsupported, Value
from . import algebra, calculus, expectations, integrals, limits, optima, statements, unknowns

if TYPE_CHECKING:
    from ..sampling.point import Point

RULES: dict[Op, Callable[[Scope, Term], Value]] = {
    **algebra.RULES,
    **calculus.RULES,
    **unknowns.RULES,
    **integrals.RULES,
    **limits.RULES,
    **optima.RULES,
    **expectations.RULES,
}


class Scope:
    """A point together with the values of bound variables.

    A scope gives new meanings to its `names`. A term that uses none of them is evaluated, once, further out.
    """

    __slots__ = ("depth", "known", "members", "names", "outcome", "parent", "point")

    def __init__(self, point: Point, parent: Scope | None = None, names: frozenset[Term] = frozenset()) -> None:
        self.point, self.parent, self.names = point, parent, names
        self.known: dict[Term, Value] = {}
        self.depth: int = parent.depth + 1 if parent else 0
        self.members: Mapping[Hashable, Value] = parent.members if parent else {}
        """Members of families that differ from the point's, because a derivative varies them."""
        self.outcome: expectations.Outcome | None = parent.outcome if parent else None

    def value(self, term: Term) -> Value:
        found = self.known.get(term)
        if found is None:
            if (parent := self.parent) is not None and self.names.isdisjoint(term.free):
                found = parent.known.get(term)
                return parent.value(term) if found is None else found
            if (rule := RULES.get(term.op)) is None:
                raise Unsupported("it uses notation that has no numerical value")
            found = self.known[term] = rule(self, term)
        return found

    def holds(self, statement: Term) -> bool:
        return statements.holds(self, statement)

    def inside(self, names: frozenset[Term]) -> Scope:
        return Scope(self.point, self, names)

    def where(self, values: dict[Term, Value]) -> Scope:
        """The scope in which these symbols have these values."""
        inner = Scope(self.point, self, frozenset(values))
        inner.known = values
        return inner

    def at(self, variable: Term, value: Value, body: Term) -> Value:
        return self.function(variable, body)(value)

    def function(self, variable: Term, body: Term) -> Callable[[Value], Value]:
        """The body as a function of the variable. Each call is charged to the point's allowance of work."""
        point, names = self.point, frozenset((variable,))

        def at(value: Value) -> Value:
            point.spend(body.size)
            inner = Scope(point, self, names)
            inner.known[variable] = value
            return inner.value(body)

        return at
