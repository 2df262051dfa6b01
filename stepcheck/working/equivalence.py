"""What it takes to join two equations, inequalities or systems: doing the same to both sides."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..terms import FLIPPED, ONE, ZERO, Relation, Term, conjunction, conjuncts, node, rel
from .goals import NO_ATOM
from .meeting import meet
from .monomials import addends, total
from .moves.algebra import multiply_out
from .moves.move import Mover
from .moves.operators import inserted
from .ratios import Ratio
from .search import Search
from .steps import Step, Use, cost, step


class _Match(NamedTuple):
    """The relation that a factor makes of another, apart from terms moved across."""

    target: Term
    factor: Term
    condition: Term


class Equivalent:
    def __init__(self, mover: Mover) -> None:
        self.mover, self.setting = mover, mover.setting
        self._matches: dict[tuple[Term, Term], _Match | None] = {}

    def _gap(self, relation: Term) -> Ratio:
        return self.setting.ratios.difference(*relation.args)

    def _match(self, source: Term, target: Term) -> _Match | None:
        if (source, target) not in self._matches:
            self._matches[source, target] = self._find_match(source, target)
        return self._matches[source, target]

    def _find_match(self, source: Term, target: Term) -> _Match | None:
        setting, ratios = self.setting, self.setting.ratios
        if not self._gap(source).shares_a_factor(self._gap(target)):
            return None
        factor = ratios.factorised(self._gap(target).times(self._gap(source), -1))
        if setting.is_matrix(factor) or target.relation not in (source.relation, FLIPPED[source.relation]):
            return None
        factors = [factor, setting.product(-factor)]
        factors.sort(key=lambda each: (not self._keeps_sides(source, each, target), each.op == "neg"))
        factor = factors[0]
        relations: tuple[Relation, ...] = ("!=",) if source.relation in ("=", "!=") else (">", "<")
        condition = next((each for sign in relations if setting.holds(each := rel(sign, factor, 0))), None)
        return _Match(target, factor, condition) if condition else None

    def _keeps_sides(self, source: Term, factor: Term, target: Term) -> bool:
        moving = source.args[source.args[0] is ZERO]
        return any(self.setting.ratios.difference(factor * moving, side).is_zero for side in target.args)

    def _pairs(self, left: Term, right: Term) -> tuple[list[_Match | None], list[Term]]:
        """A match for each relation on the left, and the relations on the right that are left over."""
        targets, matches = conjuncts(right), []
        for source in conjuncts(left):
            matches.append(match := next(filter(None, (self._match(source, each) for each in targets)), None))
            if match:
                targets.remove(match.target)
        return matches, targets

    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        matches, spare = self._pairs(left, right)
        spare += (source for source, match in zip(conjuncts(left), matches, strict=True) if not match)
        return NO_ATOM.union(*(self._gap(each).atoms for each in spare)) if spare else frozenset()

    def bridge(self, left: Term, right: Term) -> list[Step]:
        matches = list(filter(None, self._pairs(left, right)[0]))
        uses = [self._use(match) for match in matches if match.factor is not ONE]
        if not uses:
            return meet(left, right, self.mover, self._key)
        multiplied = conjunction(
            *(
                self._multiplied(source, match.factor, match, match.target)
                for source, match in zip(conjuncts(left), matches, strict=True)
            )
        )
        ready = conjunction(
            *(
                self._multiplied(match.target, self.setting.product(1 / match.factor), match, source)
                for source, match in zip(conjuncts(left), matches, strict=True)
            )
        )
        first = [step(left, multiplied, *uses), *meet(multiplied, right, self.mover, self._key)]
        last = [*meet(left, ready, self.mover, self._key), step(ready, right, *uses)]
        return (
            last
            if cost(last) <= cost(first) + 0.05 or any(use.law == "lowest terms" for each in first for use in each.uses)
            else first
        )

    def _use(self, match: _Match) -> Use:
        coefficient, factors = self.setting.monomials.of(match.factor)
        divides = (
            abs(coefficient.numerator) == 1 and all(power < 0 for _, power in factors) and match.factor is not -ONE
        )
        subject = self.setting.product(1 / match.factor) if divides else match.factor
        law = ("divide" if divides else "multiply") + {
            "!=": " an equation",
            ">": " by a positive",
            "<": " by a negative",
        }[match.condition.relation]
        return Use(law, (match.condition.with_args((subject, ZERO)),) * bool(subject.free), subject)

    def _multiplied(self, source: Term, factor: Term, match: _Match, target: Term) -> Term:
        """With each side as the target has it, where that is the same."""
        if factor is ONE:
            return source
        setting = self.setting

        def times(side: Term) -> Term:
            whole = setting.product(factor, side)
            forms: tuple[Term, ...] = (whole, total(setting.product(factor, part) for part in addends(side)))
            if opened := multiply_out.rewrite(whole, setting):
                forms += opened[:1]
            wanted = (each for each in target.args for form in forms if setting.key(form) == setting.key(each))
            return next(wanted, min(forms, key=lambda form: form.size))

        relation = FLIPPED[source.relation] if match.condition.relation == "<" else source.relation
        return rel(relation, *map(times, source.args))

    def _key(self, statement: Term) -> Hashable:
        """The same for relations that differ only in the side on which terms stand."""
        key = self.setting.key
        return frozenset(frozenset((key(a - b), key(b - a))) for a, b in (part.args for part in conjuncts(statement)))


def by_factors(equation: Term, cases: Term, mover: Mover) -> list[Step]:
    """From an equation to the cases in which one of its factors is zero."""
    ratios = mover.setting.ratios
    product = rel("=", ratios.factorised(ratios.difference(*equation.args)), 0)
    factorising = (
        []
        if mover.setting.key(product) == mover.setting.key(equation)
        else [step(equation, product, Use("factorise an equation"))]
    )
    return [*factorising, step(product if factorising else equation, cases, Use("zero product"))]


def by_multiplying(source: Term, target: Term, search: Search) -> Iterator[list[Step]]:
    """An equation implies its multiples, even by a factor that may be zero."""
    setting = search.setting
    known, wanted = (setting.ratios.difference(*setting.unfolded(each).args) for each in (source, target))
    if known.shares_a_factor(wanted):
        factor = setting.ratios.factorised(wanted.times(known, -1))
        multiplied = source.with_args(setting.product(factor, side) for side in source.args)
        first = Step(node("implies", source, multiplied), (Use("multiply one way", subject=factor),))
        yield from ([first, *route] for route in search.routes(multiplied, target, Equivalent(search.mover)))


def one_at_a_time(left: Term, right: Term, search: Search) -> list[Step] | None:
    """Turn each equation of a system into one of the other, with the help of those that are settled."""
    sources, targets = conjuncts(left), conjuncts(right)
    if len(sources) != len(targets) or len(sources) < 2:
        return None
    setting, goal = search.setting, Equivalent(search.mover)
    current, steps = list(sources), []
    for at, target in enumerate(targets):
        if setting.key(current[at]) == setting.key(target):
            continue
        others = [*current[:at], *current[at + 1 :]]
        found = []
        for changed, other, use in _combinations(current[at], others, search):
            if routes := search.routes(changed, target, goal):
                combined = (
                    [step(conjunction(other, current[at]), conjunction(other, changed), use)] if other and use else []
                )
                found = [*combined, *routes[0]]
                break
        else:
            return None
        steps += found
        current[at] = target
    return steps


def _combinations(equation: Term, others: list[Term], search: Search) -> Iterator[tuple[Term, Term | None, Use | None]]:
    """The equation; what it becomes if another's solution is put in; and its sum and difference with another."""
    setting = search.setting
    equations = [other for other in others if other.relation == equation.relation == "="]
    for other in equations:
        unknown, value = other.args
        if unknown.op == "sym" and unknown not in value.free and setting.depends(equation, unknown):
            sides = (inserted(side, unknown, value, setting) for side in equation.args)
            yield equation.with_args(sides), other, Use("insert", subject=other)
    yield equation, None, None
    for other in equations:
        for sign, law in ((-1, "subtract equations"), (1, "add equations")):
            pairs = (map(setting.ratios.of, pair) for pair in zip(other.args, equation.args, strict=True))
            yield equation.with_args(setting.ratios.factorised(a.plus(b, sign)) for a, b in pairs), other, Use(law)
