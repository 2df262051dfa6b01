"""The pool: each relation of the page that a step may take as a hypothesis, found in constant time from its place."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from operator import attrgetter

from ...model import Place
from ...terms import Term, sym
from ..quantities import is_name, is_squared_name
from .facts import NEARBY, Facts, Order

#: How many of a name's values, or of the equations in a symbol, are recalled before and after a place.
_RECALLED = 8

_order = attrgetter("order")


class Origin(Enum):
    """How the page comes by a hypothesis, in the words of a report."""

    DEFINITION = "as the page defines it"
    PREMISE = "as the page states it"
    RESULT = "as the page has it elsewhere"
    CASE = "as the page sets it nearby"
    STATIONARY = "where the derivative vanishes"
    STANDARD = "by standard notation"
    USUAL = "as it usually means"
    GUESS = "as this step seems to mean"


@dataclass(eq=False, slots=True)
class Hypothesis:
    """A statement. If it gives a value to a name, which may be any expression, it is `name = value`."""

    term: Term
    origin: Origin
    order: Order
    section: int
    place: Place | None = None
    step: int | None = None
    """The last step of the chain that gives it, if it is checked."""
    announced: bool = False
    """Whether it is called a definition, which may then come after the name's use."""
    rounded: bool = False
    """Whether the value was given with ≈."""
    domain: tuple[Term, ...] = ()
    """What the name's arguments must satisfy."""
    points: frozenset[Term] = frozenset()
    """Those of its arguments that may be single points, and no variables."""

    @property
    def is_special(self) -> bool:
        """Whether it is a special case, which is put in only where a step drops its name."""
        return self.origin is Origin.CASE or (self.origin is Origin.PREMISE and not self.value.free)

    @property
    def is_a_setting(self) -> bool:
        """Whether it only sets a symbol to a number or to another symbol."""
        return self.name.op == "sym" and (not self.value.free or self.value.op == "sym")

    def is_in(self, section: int) -> bool:
        """Whether it is meant in a section: a definition outlasts its own."""
        return self.section == section or self.origin is Origin.DEFINITION

    @property
    def name(self) -> Term:
        return self.term.args[0]

    @property
    def value(self) -> Term:
        return self.term.args[1]


@lru_cache(maxsize=4096)
def key(term: Term) -> Term:
    """What a term has in common with every name that could give it a value."""
    if term.op == "pow" and term.args[0].op == "sym" and is_squared_name(term.args[0]):
        return term.args[0]
    return term.head


class Pool:
    def __init__(self) -> None:
        self.facts = Facts()
        self._values: dict[Term, list[Hypothesis]] = {}
        self._constraints: dict[str, list[Hypothesis]] = {}
        self._forgotten = Facts()

    def add_value(self, hypothesis: Hypothesis) -> None:
        insort(self._values.setdefault(key(hypothesis.name), []), hypothesis, key=_order)

    def add_constraint(self, hypothesis: Hypothesis) -> None:
        """Keep a statement that ties its symbols together, and gives none of them a value outright."""
        for name in {symbol.name for symbol in hypothesis.term.free}:
            insort(self._constraints.setdefault(name, []), hypothesis, key=_order)

    def forget(self, name: str, order: Order) -> None:
        """Take back, from this place on, even the definitions of a name."""
        self._forgotten.release(sym(name), order)

    def knows(self, term: Term) -> bool:
        return key(term) in self._values

    def earlier(self, term: Term, order: Order, section: int) -> list[Hypothesis]:
        """The values under a term's key before this place, the latest first, back to its nearest definition."""
        found: list[Hypothesis] = []
        for value in _before(self._values.get(key(term), ()), order):
            if value.section != section and found and found[0].section != value.section:
                break
            if self._is_in_force(value, order, section) and all(_differ(value, later) for later in found):
                found.append(value)
        return found

    def later(self, term: Term, order: Order, section: int) -> list[Hypothesis]:
        """The next formula that the section calls a definition of the term."""
        values = self._values.get(key(term), ())
        start = bisect_left(values, (order[0], order[1] + 1), key=_order)
        following = values[start : start + _RECALLED]
        return [value for value in following if value.section == section and value.announced and value.value.free][:1]

    def constraints(self, names: Iterable[str], order: Order, sections: Collection[int]) -> list[Hypothesis]:
        """The sections' constraints before this place on the symbols with these names, the latest first."""
        found = {one: None for name in sorted(names) for one in _before(self._constraints.get(name, ()), order)}
        kept = (
            one for one in found if one.section in sections and not self.facts.released(one.term.free, one.order, order)
        )
        return sorted(kept, key=_order, reverse=True)

    def _is_in_force(self, value: Hypothesis, order: Order, section: int) -> bool:
        """A formula outlasts its section, and a number or a special case does not."""
        if is_name(value.name) and self._forgotten.released((sym(key(value.name).name),), value.order, order):
            return False
        if value.origin is Origin.DEFINITION and value.value.free:
            return True
        if value.origin is Origin.CASE and order[0] - value.order[0] > 2 * NEARBY:
            return False
        lasts = value.section == section or (value.origin is not Origin.CASE and bool(value.value.free))
        return lasts and not self.facts.released(value.name.free, value.order, order)


def _before(hypotheses: Sequence[Hypothesis], order: Order) -> Sequence[Hypothesis]:
    end = bisect_left(hypotheses, order, key=_order)
    return hypotheses[max(0, end - _RECALLED) : end][::-1]


def _differ(old: Hypothesis, new: Hypothesis) -> bool:
    """Whether an older value still says something. The nearest meaning of a name wins, and so does its nearest case."""
    replaced = new.origin is Origin.DEFINITION or (new.is_special and old.is_special)
    return old.name is not new.name or not replaced
