"""Equations that follow one another, as when something is being solved."""

from __future__ import annotations

from dataclasses import dataclass

from ...terms import ZERO, Term, node, rel
from ..quantities import symbols
from ..symbols.standard import estimates_in
from ..text.lines import Side
from ..text.passages import Passage


@dataclass(slots=True)
class Equation:
    """What a chain said as a whole, for a later statement to follow from. `position` is that of its last row."""

    statement: Term
    sides: tuple[Side, ...]
    position: int
    passage: Passage
    solved: bool
    """Whether it is being solved, and so holds for some values only."""

    def unknowns(self, later: Term) -> frozenset[Term]:
        """Its symbols, with the estimates that a later statement puts in their place."""
        known = symbols(side.term for side in self.sides if side.term)
        return known.union(estimates_in(later, self.statement).values())

    def underlies(self, later: Term) -> bool:
        """Whether at least half of a later statement's symbols are its own."""
        return self.statement.op == "rel" and 2 * len(later.free & self.unknowns(later)) >= len(later.free) > 0

    def closest(self, later: Term) -> tuple[Term, tuple[Side, ...]]:
        """Of the equations between its last side and another, the one most like a later statement."""
        if len(self.sides) < 3 or self.statement.relation != "=":
            return self.statement, self.sides
        last = self.sides[-1]
        options = {
            rel("=", side.term, last.term): (side, last) for side in self.sides[-2::-1] if side.term and last.term
        }

        def distance(option: Term) -> tuple[bool, bool, int]:
            if ZERO in option.args:
                return False, False, 0
            return True, option.args[0].free == option.args[1].free, len(option.free ^ later.free)

        best = min(options, key=distance)
        return best, options[best]


def implication(arrow: str, before: Term, after: Term) -> Term:
    return node("iff" if arrow == "<=>" else "implies", *((after, before) if arrow == "<=" else (before, after)))
