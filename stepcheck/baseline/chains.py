"""Steps as links from one side to another, so that a result can be followed along any route."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from ..terms import FLIPPED, TRUE, Term, conjuncts, node
from .entries import StepEntry
from .formulas import TWO_SIDED, Formulas
from .normal_forms import Level

#: A relation's name, and for a similarity the variables that it is about.
_Relation = tuple[str, frozenset[Term]]

_EQUAL: _Relation = ("=", frozenset())
_CONVERSES: dict[str, str] = {"implies": "follows", "follows": "implies"}
_CONVERSES.update(FLIPPED.items())
#: Besides an equation, which says more than any relation that is not strict.
_STRONGER = {"<=": ("<",), ">=": (">",), "!=": ("<", ">")}
_STRICT = ("<", ">", "!=")


class Link(NamedTuple):
    left: Term
    relation: _Relation
    right: Term

    @staticmethod
    def of(statement: Term) -> Link:
        """A statement without two sides is equivalent to truth."""
        if statement.op not in TWO_SIDED:
            return Link(statement, _EQUAL, TRUE)
        left, right, *variables = statement.args
        name = "=" if statement.op == "iff" else str(statement.data or statement.op)
        return Link(left, (name, frozenset(variables)), right)

    @staticmethod
    def all_of(statement: Term) -> list[Link]:
        return list(map(Link.of, conjuncts(statement)))

    @property
    def converse(self) -> Link:
        name, variables = self.relation
        return Link(self.right, (_CONVERSES.get(name, name), variables), self.left)

    def level(self, formulas: Formulas) -> Level:
        return formulas.level_of(node("iff", self.left, self.right))


def joined(links: Sequence[Link]) -> Link | None:
    """What a chain says of its two ends, if anything."""
    relation: _Relation | None = _EQUAL
    for link in links:
        relation = relation and _composed(relation, link.relation)
    return relation and Link(links[0].left, relation, links[-1].right)


def _composed(first: _Relation, second: _Relation) -> _Relation | None:
    if first[0] == second[0] == "!=":
        return None
    if _EQUAL in (first, second):
        return second if first == _EQUAL else first
    if "!=" in (first[0], second[0]):
        return None
    return first if _entails(first, second) else second if _entails(second, first) else None


def _entails(stronger: _Relation, weaker: _Relation) -> bool:
    if stronger == _EQUAL:
        return weaker[0] not in _STRICT
    return stronger == weaker or stronger[0] in _STRONGER.get(weaker[0], ())


def entails(stronger: Link, weaker: Link, formulas: Formulas) -> bool:
    """Whether the two have the same sides, and the first says at least as much of them."""
    level = weaker.level(formulas)

    def sides(link: Link) -> tuple[int, int]:
        return formulas.form(link.left, level), formulas.form(link.right, level)

    ways = (stronger, stronger.converse)
    return any(sides(way) == sides(weaker) and _entails(way.relation, weaker.relation) for way in ways)


def runs_of(steps: Sequence[StepEntry], formulas: Formulas) -> Iterator[list[StepEntry]]:
    """The steps strung together into chains. A baseline keeps no order, so a step follows the one that it continues."""
    links = [Link.of(formulas.term(step.claim)) for step in steps]
    starts = [formulas.form(link.left, Level.ORDER) for link in links]
    ends = [formulas.form(link.right, Level.ORDER) for link in links]
    waiting: defaultdict[int, list[int]] = defaultdict(list)
    for position, start in enumerate(starts):
        waiting[start].append(position)
    continued = set(ends)
    for side in sorted(starts, key=continued.__contains__):
        run = []
        while waiting[side]:
            position = waiting[side].pop()
            run.append(steps[position])
            side = ends[position]
        if run:
            yield run


class Routes:
    """All that those of some steps which hold establish together."""

    def __init__(self, steps: Iterable[StepEntry], formulas: Formulas) -> None:
        self._formulas = formulas
        self._leaving: defaultdict[tuple[Level, int], list[tuple[Link, StepEntry]]] = defaultdict(list)
        for step in filter(attrgetter("holds"), steps):
            for link in Link.all_of(formulas.term(step.claim)):
                for way, level in product((link, link.converse), Level):
                    self._leaving[level, formulas.form(way.left, level)].append((way, step))

    def leaving(self, side: Term, level: Level = Level.EXPANSION) -> list[tuple[Link, StepEntry]]:
        return self._leaving.get((level, self._formulas.form(side, level)), [])

    def stronger_than(self, link: Link) -> StepEntry | None:
        """A single step that says more of the same sides."""
        formulas = self._formulas
        ways = self.leaving(link.left, link.level(formulas))
        return next(
            (step for way, step in ways if way.relation != link.relation and entails(way, link, formulas)), None
        )

    def touch(self, link: Link) -> bool:
        """Whether both of its sides occur at all."""
        level = link.level(self._formulas)
        return bool(self.leaving(link.left, level) and self.leaving(link.right, level))

    def establish(self, goal: Link, may_use: Callable[[StepEntry], bool] = lambda _: True) -> bool:
        """Whether a chain leads from the goal's left side to its right."""
        waiting = deque((_EQUAL, *way) for way in self.leaving(goal.left, goal.level(self._formulas)))
        seen: set[Hashable] = set()
        while waiting:
            so_far, link, step = waiting.popleft()
            relation = _composed(so_far, link.relation)
            if relation is None or (relation, link.right) in seen or not may_use(step):
                continue
            if entails(Link(goal.left, relation, link.right), goal, self._formulas):
                return True
            seen.add((relation, link.right))
            waiting += ((relation, *way) for way in self.leaving(link.right, Level.ORDER))
        return False
