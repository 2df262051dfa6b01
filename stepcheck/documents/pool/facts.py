"""What the page says of its symbols: their kinds, ranges and laws, each found in constant time from its place."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from ...terms import Term, conjuncts, generalised, ordered
from ...terms.statements import unquantified

#: How far down the page something stands: the number of its formula, and of its row there.
Order = tuple[int, int]

#: For how many formulas a passing remark stays in mind.
NEARBY = 14
#: How many of a symbol's facts are recalled before a place.
_RECALLED = 8

_order = attrgetter("order")


@dataclass(eq=False, slots=True)
class Fact:
    statement: Term
    order: Order
    section: int
    passing: bool = False
    """Whether it was only mentioned, as in "for x > 0", so that it is at most a guess, and only nearby."""


class Facts:
    def __init__(self) -> None:
        self._facts: dict[Term, list[Fact]] = {}
        self._releases: dict[Term, list[Order]] = {}

    def note(self, statement: Term, order: Order, section: int, passing: bool = False) -> None:
        for part in conjuncts(statement):
            fact, core = Fact(generalised(part), order, section, passing), unquantified(part)
            for symbol in core.args[0].free if core.is_a("member", "distributed") else core.free:
                insort(self._facts.setdefault(symbol, []), fact, key=_order)

    def release(self, symbol: Term, order: Order) -> None:
        """Forget, from this place on, what was said of a symbol."""
        insort(self._releases.setdefault(symbol, []), order)

    def released(self, symbols: Iterable[Term], since: Order, order: Order) -> bool:
        """Whether one of the symbols was released between two places."""
        for releases in filter(None, map(self._releases.get, symbols)) if self._releases else ():
            if (end := bisect_left(releases, order)) and releases[end - 1] > since:
                return True
        return False

    def law_of(self, symbol: Term, order: Order, section: int) -> Term | None:
        """The latest distribution that the section gives to a symbol outright."""
        stated = (fact.statement for fact in self.about((symbol,), order, section) if fact.section == section)
        return next((one.args[1] for one in stated if one.op == "distributed" and one.args[::2] == (symbol,)), None)

    def about(self, symbols: Iterable[Term], order: Order, section: int) -> list[Fact]:
        """The facts about these symbols that are in force, the latest first for each."""
        found: dict[Fact, None] = {}
        for symbol in ordered(self._facts.keys() & symbols):
            facts, nearby = self._facts[symbol], None
            end = bisect_left(facts, order, key=_order)
            for fact in facts[max(0, end - _RECALLED) : end][::-1]:
                if self.released((symbol,), fact.order, order):
                    break
                if fact.passing and fact.section == section and not nearby:
                    nearby = fact.order
                if not fact.passing or (fact.order == nearby and order[0] - fact.order[0] <= NEARBY):
                    found[fact] = None
        return list(found)
