"""The sign of a term from the signs of its parts, and why each condition of a working holds."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ..terms import ZERO, Context, Relation, Term, conjuncts, ordered, rel
from ..terms.functions import log
from ..terms.statements import quantifiers, unquantified
from .found import Ground
from .monomials import addends, exponent_of, is_call, raised
from .moves.equations import as_written
from .moves.operators import body_of, is_linear
from .ratios import Ratio
from .setting import Setting, is_evident

_RELATIONS: tuple[tuple[int, Relation, Relation], ...] = ((1, ">=", ">"), (-1, "<=", "<"))
#: The sign of a bracket with more symbols than this is no longer plain to see.
_SHORT = 7
#: Nor is that of a name or a function with more than this, once it is written out.
_LONGEST_ATOM = 60


class Sign(NamedTuple):
    """1 if never negative, -1 if never positive; and the plain statements that show it."""

    value: int
    because: tuple[Term, ...] = ()


class Signs:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._known: dict[Term, Sign | None] = {}

    @cached_property
    def _inequalities(self) -> list[tuple[Ratio, Term]]:
        """Those that the reader has, each with its larger side less its smaller."""
        stated = (unquantified(part) for result in self.setting.results for part in conjuncts(result.statement))
        return [
            (self.setting.ratios.difference(*each.args[:: 1 if each.relation[0] == ">" else -1]), each)
            for each in stated
            if each.op == "rel" and each.relation not in ("=", "!=") and each.free & self._symbols
        ]

    @cached_property
    def _symbols(self) -> set[Term]:
        return self.setting.context.closure(self.setting.claim.free)

    def of(self, term: Term) -> Sign | None:
        if term not in self._known:
            self._known[term] = self.stated(term) or self._from_parts(term)
        return self._known[term]

    def _multiple(self, term: Term, of: Ratio, because: Term) -> Sign | None:
        times = None if of.is_zero else self.setting.ratios.of(term).times(of, -1).constant
        return Sign(1 if times > 0 else -1, (because,)) if times else None

    def stated(self, term: Term) -> Sign | None:
        if not term.free:
            return (sign := self._checked(term)) and Sign(sign.value)
        found = [self._multiple(term, difference, statement) for difference, statement in self._inequalities]
        for inner in (part.args[0] for part in term.find(("call",)) if is_call(part, "log") and term.op == "add"):
            bound = rel("<=", log(inner), inner - 1)
            found.append(self._multiple(term, self.setting.ratios.difference(*bound.args[::-1]), bound))
        return next(filter(None, found), None)

    def _checked(self, term: Term) -> Sign | None:
        for value, weak, strict in _RELATIONS:
            if self.setting.holds(statement := rel(weak, term, 0)):
                return Sign(value, (sharper if self.setting.holds(sharper := rel(strict, term, 0)) else statement,))
        return None

    def _from_parts(self, term: Term) -> Sign | None:
        if term.op == "add":
            is_short = term.size <= _SHORT and self.setting.context.defined.keys().isdisjoint(term.free)
            return self._of_sum(term) or (self._checked(term) if is_short else None)
        coefficient, factors = self.setting.monomials.of(term)
        if self.setting.monomials.is_single(term):
            if is_linear(term) and term.op != "call" and (inner := self.of(body_of(term))):
                return inner
            unworked = term.has(("diff", "at", "optimum")) or is_call(term, "det")
            unworked = unworked or (is_call(term, "log") and self.setting.unfolded(term).size > _SHORT)
            whole = self.setting.unfolded(term)
            return None if unworked or whole.has(("diff", "at")) or whole.size > _LONGEST_ATOM else self._checked(term)
        word = self.setting.monomials.word(term)
        signs = [self._checked(self.setting.product(*(raised(*each) for each in word)))] if word else []
        for base, power in (each for each in factors if each not in word):
            if power.numerator % 2:
                signs.append(
                    self.of(base) or (self._checked(base) if base.op == "add" and base.size <= _SHORT else None)
                )
            else:
                plain = self.of(base) if base.is_a("sym", "idx") or power < 0 else None
                square = rel(">=", raised(base, abs(power)), 0)
                signs.append(Sign(1, plain.because if plain else (square,)))
        if None in signs:
            return None
        negatives = (coefficient < 0) + sum(sign.value < 0 for sign in filter(None, signs))
        return Sign((-1) ** negatives, tuple(each for sign in filter(None, signs) for each in sign.because))

    def _of_sum(self, term: Term) -> Sign | None:
        parts = addends(term)
        signs: list[Sign] = []
        for part in parts:
            if not (sign := self.of(part)) or sign.value != (signs or [sign])[0].value:
                break
            signs.append(sign)
        else:
            return Sign(signs[0].value, tuple(each for sign in signs for each in sign.because))
        logs = [part.args[0] for part in parts if is_call(part, "log")]
        less = [part.args[0].args[0] for part in parts if part.op == "neg" and is_call(part.args[0], "log")]
        if len(parts) == 2 and logs and less:
            ratios = self.setting.ratios
            if inner := self.of(ratios.factorised(ratios.difference(logs[0], less[0]))):
                return Sign(
                    inner.value, (*inner.because, rel(">=" if inner.value > 0 else "<=", log(logs[0]), log(less[0])))
                )
        return None


def ground_of(statement: Term, setting: Setting) -> Ground:
    for result in setting.results:
        stated = (part for each in conjuncts(result.statement) for part in (each, unquantified(each)))
        if any(setting.is_restated(each, statement) for each in stated):
            return Ground(statement, steps=result.steps, facts=() if result.steps else (statement,))
    if law := _law_behind(statement):
        return Ground(statement, law)
    context = setting.context.relevant(statement)
    symbols = context.closure(statement.free)
    needed = [fact for fact in context.facts if fact.free <= symbols]
    if not is_evident(statement, Context(context.definitions, tuple(needed))):
        needed = list(context.facts)
    shapes = [fact for fact in needed if fact.has(("space",))]
    for fact in sorted(needed, key=lambda fact: -fact.size):
        fewer = [other for other in needed if other is not fact]
        if fact not in shapes and is_evident(statement, Context(context.definitions, tuple(fewer))):
            needed = fewer
    facts = [unquantified(fact) if quantifiers(fact)[1:] else fact for fact in needed if fact not in shapes]
    names = [context.defined[head] for head in ordered(statement.free) if head in context.defined]
    defining = [
        rel("=", *as_written(each)) for each in names if not facts or (each.value.size <= _SHORT and not names[1:])
    ]
    if setting.key(statement) in map(setting.key, defining):
        return Ground(statement, "as defined")
    if defining and is_evident(statement, Context((), tuple(needed))):
        defining = []
    return Ground(statement, facts=(*defining, *facts))


def _law_behind(statement: Term) -> str | None:
    if statement.op != "rel":
        return None
    left, right = statement.args
    if is_call(left, "log") and right.free:
        return "log is increasing" if is_call(right, "log") else "log bound"
    if right is not ZERO:
        return None
    if left.op == "variance" and statement.relation == ">=":
        return "variance is not negative"
    if exponent_of(left) is not None:
        return "exp is positive"
    return "squares" if left.op == "pow" and statement.relation == ">=" else None
