"""What the page has said: values of names and facts about symbols, each found in constant time from its place."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from ..terms import Term, conjuncts, generalised, ordered
from .quantities import unquantified
from .rewriting import KEYED, Order, Standing, Value, key

#: How many of a name's values, or of a symbol's facts, are remembered before and after a place.
_RECALLED = 8
#: For how many formulas a special case or a passing remark stays in mind.
_NEARBY = 14


@dataclass(eq=False, slots=True)
class Fact:
    statement: Term
    order: Order
    section: int
    passing: bool = False
    """Whether it was only mentioned, as in "for x > 0", so that it is at most a guess, and only nearby."""


_order = attrgetter("order")


class Knowledge:
    def __init__(self) -> None:
        self._values: dict[Term, list[Value]] = {}
        self._facts: dict[Term, list[Fact]] = {}
        self._releases: dict[Term, list[Order]] = {}

    def learn(self, value: Value) -> None:
        insort(self._values.setdefault(key(value.name), []), value, key=_order)

    def note(self, statement: Term, order: Order, section: int, passing: bool = False) -> None:
        for part in conjuncts(statement):
            fact = Fact(generalised(part), order, section, passing)
            for symbol in _subjects(core := unquantified(part)):
                insort(self._facts.setdefault(symbol, []), fact, key=_order)
                if core.op == "distributed" and any(not old.value.free for old in self._values.get(symbol, [])[-1:]):
                    self.release(symbol, order)

    def release(self, symbol: Term, order: Order) -> None:
        """Forget, from this place on, the facts about a symbol, and the values that went with them."""
        insort(self._releases.setdefault(symbol, []), order)

    def _released(self, symbol: Term, order: Order) -> Order:
        releases = self._releases.get(symbol, ())
        return releases[end - 1] if (end := bisect_left(releases, order)) else (-1, 0)

    def _is_withdrawn(self, value: Value, order: Order) -> bool:
        if not self._releases or (value.standing is Standing.DEFINED and value.value.free):
            return False
        return any(self._released(symbol, order) > value.order for symbol in value.name.free)

    def knows(self, term: Term) -> bool:
        return key(term) in self._values

    def among(self, terms: Iterable[Term]) -> list[Term]:
        """The terms that it `knows`."""
        known = self._values
        return [term for term in terms if term in known or (term.op in KEYED and key(term) in known)]

    def earlier(self, term: Term, order: Order, section: int) -> list[Value]:
        """The values that the term was given before this place, the latest first, back to its last definition.

        Those of a derivative come before those of the function itself.
        """
        values = self._values.get(key(term), ())
        end = bisect_left(values, order, key=_order)
        found: list[Value] = []
        for value in reversed(values[max(0, end - _RECALLED) : end]):
            if _in_force(value, order, section) and not self._is_withdrawn(value, order) and value.at(term):
                found.append(value)
                if value.standing is Standing.DEFINED and value.section != section:
                    break
        return sorted(found, key=lambda value: term.op == "apply" and value.name.data != term.data)

    def values(self, term: Term, order: Order, section: int) -> list[Value]:
        """The earlier values, and if none is a definition, the next one that is."""
        found = self.earlier(term, order, section)
        if not any(value.standing is Standing.DEFINED and value.section == section for value in found):
            values = self._values.get(key(term), ())
            start = bisect_left(values, (order[0], order[1] + 1), key=_order)
            later = (value for value in values[start : start + _RECALLED] if value.section == section)
            found[:0] = [value for value in later if value.announced and value.at(term)][:1]
        return found

    def facts(self, symbols: Iterable[Term], order: Order, section: int) -> list[Fact]:
        """The facts about these symbols that are in force, the latest first for each."""
        found: dict[Fact, None] = {}
        for symbol in ordered(self._facts.keys() & symbols):
            facts = self._facts[symbol]
            end = bisect_left(facts, order, key=_order)
            released, nearby = self._released(symbol, order), None
            for fact in facts[max(0, end - _RECALLED) : end][::-1]:
                if fact.order < released:
                    break
                if fact.passing and fact.section == section and not nearby:
                    nearby = fact.order
                if not fact.passing or (fact.order == nearby and order[0] - fact.order[0] <= _NEARBY):
                    found[fact] = None
        return list(found)


def _in_force(value: Value, order: Order, section: int) -> bool:
    if value.standing is Standing.SETTING:
        return value.section == section and order[0] - value.order[0] <= _NEARBY
    return value.section == section or (value.standing is Standing.DEFINED and bool(value.value.free))


def _subjects(fact: Term) -> Iterator[Term]:
    yield from fact.args[0].free if fact.is_a("member", "distributed") else fact.free
