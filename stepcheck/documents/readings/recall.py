"""Which of the page's values a row may call on, and the expansions of its claim that are worth trying."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ...terms import Op, Term
from ..directives import Directives
from ..knowledge import Knowledge
from ..quantities import counts, is_name, is_quantity, parts, surely_matters
from ..rewriting import Standing, Value, is_in_view, key
from ..roles.rows import Row
from ..symbols.sections import Section
from ..symbols.standard import is_statistic, sample_covariance, sample_mean
from .balancing import Balancing, Expansion
from .domains import is_left

TWO_SIDED: tuple[Op, ...] = ("rel", "implies", "iff", "similar")


class Expansions(NamedTuple):
    """From the least to the most that the page adds. The `closest` leaves least unexplained."""

    options: list[Expansion]
    closest: Expansion


class Recall:
    def __init__(self, section: Section, knowledge: Knowledge, directives: Directives) -> None:
        self.section, self.knowledge, self.directives = section, knowledge, directives
        self._has_statistics = any(map(is_statistic, section.symbols))
        self._standards: dict[Term, list[Value]] = {}

    def expansions(self, row: Row, claim: Term) -> Expansions:
        lookup = partial(self._values, row, claim)
        if claim.op not in TWO_SIDED or not any(map(lookup, self._named_in(claim))):
            return Expansions([only := Expansion(claim)], only)
        balancing = Balancing(claim, lookup, self.section.random)
        starts = [balancing.least()]
        resumed = [value for value in lookup(claim.args[0]) if row.resumes and value.standing is not Standing.SETTING]
        starts += map(balancing.least, resumed[:1])
        best, last = balancing.balanced(starts[-1])
        others = [balancing.balanced(start)[0] for start in starts[:-1]]
        found: dict[Term, Expansion] = {}
        for expansion in (*starts, best, *others, balancing.fullest(best), last):
            found.setdefault(expansion.claim, expansion)
        options = list(found.values())
        if resumed and len(options) > 1 and is_name(claim.args[0]):
            del options[0]
        closest = min(options, key=lambda option: (option.is_unsure, option.imbalance))
        return Expansions(
            [option for option in options if option is closest or not _is_hopeless(option.claim)], closest
        )

    def _named_in(self, claim: Term) -> list[Term]:
        """The parts that the page or standard notation may give a value."""
        named = self.knowledge.among(parts(claim))
        if self._has_statistics:
            named += filter(is_statistic, parts(claim))
        return [part for part in named if is_in_view(part, claim)]

    def _values(self, row: Row, claim: Term, term: Term) -> list[Value]:
        """A theorem sees the whole of its proof. An equation's own sides are not put in for each other."""
        if term in row.quantified or self.directives.definition(key(term), row.order[0]):
            return []
        if not self.knowledge.knows(term):
            return self._standard(term)
        stated = claim.args[1] if claim.is_a("implies", "iff") else claim
        if not is_quantity(term) and (stated is not claim or (term is row.head and term is not claim.args[0])):
            return []
        order = (self.section.passages[-1].number + 1, 0) if row.goal else row.order
        found = self.knowledge.values(term, order, self.section.number)
        found = [value for value in found if not (value.domain and is_left(value, claim))]
        if term in stated.args:
            earlier = (value for value in found if value.order < order)
            found = [value for value in earlier if value.step is not None or value.statement is not stated]
        return found or self._standard(term)

    def _standard(self, term: Term) -> list[Value]:
        if not (is_statistic(term) and self.section.sample_sizes):
            return []
        if term not in self._standards:
            mean = sample_mean(term, self.section.sample_sizes)
            value = mean or sample_covariance(term, self.section.sample_sizes)
            standing = Standing.STANDARD if mean else Standing.USUAL
            self._standards[term] = [Value(term, value, standing, (0, 0), self.section.number)] if value else []
        return self._standards[term]


def _is_hopeless(claim: Term) -> bool:
    """Whether one side of an equation surely depends on something that the other lacks."""
    if claim.op != "rel" or claim.relation != "=":
        return False
    return any(
        surely_matters(side, symbol)
        or (side.op == "diff" and side.args[0].op == "apply" and side.args[0].head is symbol)
        for side, other in (claim.args, claim.args[::-1])
        for symbol in side.free - other.free - counts(claim)
    )
