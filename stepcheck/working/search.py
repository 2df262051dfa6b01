"""Rewriting both ends of a step until they meet.

A walk makes the first move that fits a part which keeps the ends apart, until its goal can join them. Walks differ in
their plan: which earlier results they use, how soon they write out names, which end they work on, and so on.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from ..terms import Definition, Term, value_of
from .monomials import is_arithmetic
from .moves import EXPANDING, LAST_RESORTS, OPENINGS, SIMPLIFYING, UNDOES
from .moves.equations import Equation, equations_of, folding, rearranging, recentring, unfolding
from .moves.move import Move, Mover, Spared
from .ratios import TooLarge
from .setting import Setting
from .steps import Step, backwards, cost, step

#: The most moves in one walk, and in all the walks for one step. Counting them makes a working the same on any machine.
_LONGEST_WALK, _MOST_MOVES, _MOVES_TO_SHORTEN = 22, 150, 60
_LONGEST_LINE = 250
#: By how many lines a walk may be longer, and still be chosen, for using a result that the author cites.
_FOR_CITING = 2.5
#: No walk is sought to better one that costs less than this.
_GOOD_ENOUGH = 3

_Ends = tuple[int, ...]
_LEFT, _RIGHT, _BOTH = (0,), (1,), (0, 1)


class Goal(Protocol):
    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        """The atoms that keep the two apart. None do if `bridge` can join them."""

    def bridge(self, left: Term, right: Term) -> list[Step]: ...


class _Remembering:
    """Most walks pass through the same lines."""

    def __init__(self, goal: Goal) -> None:
        self._obstacles, self._bridge = cache(goal.obstacles), cache(goal.bridge)

    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        return self._obstacles(left, right)

    def bridge(self, left: Term, right: Term) -> list[Step]:
        return list(self._bridge(left, right))


class _Plan(NamedTuple):
    results: tuple[Equation, ...] = ()
    names_first: bool = True
    """Whether to write out at once the names that only one end depends on."""
    ends: tuple[_Ends, ...] = (_LEFT, _RIGHT)
    """The order in which the ends are worked on."""
    opening: Move | None = None
    """A move to prefer."""
    without: frozenset[Move] = frozenset()


class _Walk(NamedTuple):
    steps: list[Step]
    moves: list[Move]
    plan: _Plan


class _Name(NamedTuple):
    head: Term
    unfold: Move
    fold: Move | None


class Search:
    """For one step. `effort` is the share of the usual number of moves that it may make."""

    def __init__(self, setting: Setting, effort: float = 1.0) -> None:
        self.setting, self.mover = setting, Mover(setting)
        self._moves_left, self._kept_for_shortening = effort * _MOST_MOVES, effort * _MOVES_TO_SHORTEN
        self._visited: set[tuple[Term, Term]] = set()
        """Most of the work on these pairs of lines is remembered."""
        self._behind = cache(setting.context.closure)
        self._sparing, self._applied = cache(self._spared_by), cache(self.mover.applied)
        self._keys: dict[Term, frozenset[int]] = {}
        equations = list(equations_of(setting))
        self._facts = tuple(each.move for each in equations if each.result.assumed)
        self._results = tuple(
            sorted((each for each in equations if not each.result.assumed), key=lambda each: not each.result.cited)
        )
        self._unfinished = {each.move for each in equations if each.result.unfinished}
        self._cited = {each.move for each in equations if each.result.cited}

    @cached_property
    def _names(self) -> list[_Name]:
        """Each before those that its definition uses."""
        context = self.setting.context

        def depth(definition: Definition) -> int:
            return len(context.closure(definition.value.free).intersection(context.defined))

        definitions = sorted(context.defined.values(), key=depth, reverse=True)
        return [_Name(each.name.head, unfolding(each), folding(each, self.setting)) for each in definitions]

    def routes(self, left: Term, right: Term, goal: Goal) -> list[list[Step]]:
        """Ways from one end to the other, the best first."""
        walks: list[_Walk] = []
        goal = _Remembering(goal)
        with suppress(TooLarge):
            if not goal.obstacles(left, right):
                return [goal.bridge(left, right)]
            self._explore(left, right, goal, walks)
        return [walk.steps for walk in sorted(walks, key=self._cost)]

    def _explore(self, left: Term, right: Term, goal: Goal, walks: list[_Walk]) -> None:
        walks += self._single_moves(left, right, goal)
        for plan in self._plans(left, right):
            best = min(walks, key=self._cost, default=None)
            if best and self._cost(best) < _GOOD_ENOUGH:
                break
            walk = self._walk(left, right, goal, plan, len(best.moves) + 4 if best else _LONGEST_WALK)
            if walk and all(walk.moves != other.moves for other in walks):
                walks.append(walk)
        self._moves_left = max(self._moves_left, self._kept_for_shortening)
        walks += [
            self._shortened(left, right, goal, walk) for walk in sorted(walks, key=self._cost)[:2] if walk.moves[1:]
        ]

    def _cost(self, walk: _Walk) -> float:
        """The end of a chain is what a reader remembers of it."""
        halfway = len(self._unfinished.intersection(walk.moves))
        return (
            cost(walk.steps) + halfway - _FOR_CITING * (len(walk.steps) > 1 and not self._cited.isdisjoint(walk.moves))
        )

    def _plans(self, left: Term, right: Term) -> Iterator[_Plan]:
        setting = self.setting
        ends = [setting.unfolded(line) for line in (left, right)]
        openings = [move for move in OPENINGS if any(self.mover.fits(move, line) for line in (left, right, *ends))]
        symbols = setting.context.closure(left.free | right.free)
        usable = tuple(each for each in self._results if each.symbols <= symbols)
        cited = tuple(each for each in usable if each.result.cited)
        compound = tuple(each for each in usable if each.result.cited or each.pattern.args)
        inverted = self._inverted(left, right, symbols)
        choices = list(dict.fromkeys((cited or usable, usable, compound, ())))
        for opening in (None, *filter(None, [recentring(left, right, setting)]), *openings, *rearranging(setting)):
            for results in choices:
                if inverted:
                    yield _Plan(results, opening=opening, without=inverted)
                for names_first in (True, False) if self._names else (True,):
                    yield _Plan(results, names_first, opening=opening)
        for results in dict.fromkeys((choices[0], ())):
            yield _Plan(results, ends=(_LEFT,))
            yield _Plan(results, ends=(_RIGHT, _LEFT))
            yield _Plan(results, ends=(_BOTH,))

    def _inverted(self, left: Term, right: Term, symbols: set[Term]) -> frozenset[Move]:
        """The moves that write out a matrix whose inverse occurs, after which the two may no longer cancel."""
        defined = self.setting.context.defined
        terms = (left, right, *(defined[head].value for head in symbols if head in defined))
        bases = {part.args[0] for term in terms for part in term.find(("pow",)) if value_of(part.args[1]) == -1}
        return frozenset(
            name.unfold for name in self._names if name.head in bases and self.setting.is_matrix(name.head)
        )

    def _shortened(self, left: Term, right: Term, goal: Goal, walk: _Walk) -> _Walk:
        """The walk without each move that it is better without. Facts and results are the likeliest to be a detour."""
        tried: set[Move] = set()
        given = {*self._facts, *(each.move for each in self._results)} - self._cited
        while move := max((move for move in walk.moves if move not in tried), key=given.__contains__, default=None):
            tried.add(move)
            unused = (each for each in LAST_RESORTS if each not in walk.moves)
            plan = walk.plan._replace(without=walk.plan.without.union([move], unused))
            other = self._walk(left, right, goal, plan, len(walk.moves) + 1)
            if other and self._cost(other) < self._cost(walk) - 0.3:
                walk = other
        return walk

    def _single_moves(self, left: Term, right: Term, goal: Goal) -> Iterator[_Walk]:
        spared = self._sparing(goal.obstacles(left, right), frozenset())
        names = (move for name in self._names for move in (name.unfold, name.fold) if move)
        for move in (*self._facts, *names, *SIMPLIFYING, *EXPANDING, *OPENINGS, *(each.move for each in self._results)):
            for side, line in enumerate((left, right)):
                after, uses = self._applied(move, line, spared)
                ends = (left, after) if side else (after, right)
                if uses and not goal.obstacles(*ends):
                    made, bridge = step(line, after, *uses), goal.bridge(*ends)
                    yield _Walk([*bridge, made.reversed()] if side else [made, *bridge], [move], _Plan())

    def _walk(self, left: Term, right: Term, goal: Goal, plan: _Plan, longest: int) -> _Walk | None:
        ends = left, right
        halves: tuple[list[Step], list[Step]] = [], []
        made: list[Move] = []
        seen, without, fits = {ends}, set(plan.without), self.mover.fits
        with suppress(TooLarge):
            while obstacles := goal.obstacles(*ends):
                self._moves_left -= 0.1 if ends in self._visited else 1
                self._visited.add(ends)
                if len(made) == longest or self._moves_left < 0:
                    return None
                for move, sides, spared in self._choices(*ends, obstacles, plan):
                    if move not in without and (fits(move, ends[sides[0]]) or fits(move, ends[sides[-1]])):
                        results = [
                            self._applied(move, ends[side], spared) if side in sides else (ends[side], ())
                            for side in _BOTH
                        ]
                        after = results[0][0], results[1][0]
                        if after not in seen and max(line.size for line in after) <= _LONGEST_LINE:
                            break
                else:
                    return None
                for half, line, (new, uses) in zip(halves, ends, results, strict=True):
                    half += [step(line, new, *uses)] if uses else []
                seen.add(ends := after)
                made.append(move)
                without.update(
                    UNDOES.get(move, ()), (name.fold for name in self._names if name.unfold is move and name.fold)
                )
            return _Walk([*halves[0], *goal.bridge(*ends), *backwards(halves[1])], made, plan)
        return None

    def _choices(
        self, left: Term, right: Term, obstacles: frozenset[int], plan: _Plan
    ) -> Iterator[tuple[Move, _Ends, Spared]]:
        """The moves in order. What both ends have in common is left alone for as long as possible."""
        hidden = [self._behind(line.free) for line in (left, right)]
        shared, written = hidden[0] & hidden[1], left.free | right.free
        present = [name for name in self._names if name.head in written]
        either = hidden[0] | hidden[1]
        folds = [
            name.fold
            for name in self._names
            if name.fold and (name.head in written or (name.head in either and "sum" in name.fold.ops))
        ]
        results = [
            each.move for each in plan.results if each.pattern.args or each.result.cited or each.pattern not in shared
        ]
        one_sided = [name.unfold for name in present if name.head not in shared and plan.names_first]
        cited = [move for move in results if move in self._cited]
        opening = [plan.opening] if plan.opening else []
        for common, late in ((self._atoms(left) & self._atoms(right), ()), (frozenset(), LAST_RESORTS)):
            spared = self._sparing(obstacles, common)
            yield from ((move, _BOTH, spared) for move in (*cited, *opening, *results))
            yield from ((move, sides, spared) for sides in plan.ends for move in self._facts)
            yield from ((move, _BOTH, spared) for move in one_sided)
            for sides in plan.ends:
                yield from ((move, sides, spared) for move in SIMPLIFYING)
                yield from ((move, _BOTH, spared) for move in folds)
                yield from ((move, sides, spared) for move in EXPANDING)
            yield from ((name.unfold, _BOTH, spared) for name in present)
            yield from ((move, _BOTH, spared) for move in late)

    def _atoms(self, term: Term) -> frozenset[int]:
        """The keys of its parts that are no arithmetic."""
        if term not in self._keys:
            own = frozenset(() if is_arithmetic(term) else (self.setting.key(term),))
            self._keys[term] = own.union(*map(self._atoms, term.args))
        return self._keys[term]

    def _spared_by(self, obstacles: frozenset[int], common: frozenset[int]) -> Spared:
        setting = self.setting
        known: dict[tuple[Term, bool], bool] = {}

        def spared(term: Term, inside: bool) -> bool:
            if (term, inside) not in known:
                is_idle = not (inside or term.is_a("rel", "and")) and obstacles.isdisjoint(
                    setting.ratios.atoms_in(term)
                )
                known[term, inside] = is_idle or setting.key(term) in common
            return known[term, inside]

        return spared
