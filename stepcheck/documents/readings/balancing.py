"""Choosing what to put in for the names of a step, as a reader does: whatever only one side mentions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...terms import SCOPES, Term
from ..quantities import MOMENTS, changes, counts, letter, parts, varied
from ..rewriting import Rewriting, Standing, Value, key, lookups

_ROUNDS = 8
_OPTIONS = 16
_NOISE = (r"\epsilon", r"\varepsilon")
_UNKNOWNS = MOMENTS | {"opaque"}

Lookup = Callable[[Term], list[Value]]


@dataclass(frozen=True)
class Expansion:
    """A claim with some of the page's values written out."""

    claim: Term
    values: tuple[Value, ...] = ()

    @property
    def is_unsure(self) -> bool:
        """Whether it uses a value that may not be meant here."""
        return any(value.standing >= Standing.USUAL for value in self.values)

    @cached_property
    def imbalance(self) -> int:
        return len(_quantities(self.claim.args[0]) ^ _quantities(self.claim.args[1]))


@lru_cache(maxsize=256)
def _quantities(side: Term) -> frozenset[Term]:
    return side.free.union([part for part in parts(side) if part.op in _UNKNOWNS])


class Balancing:
    def __init__(self, claim: Term, lookup: Lookup, noise: frozenset[Term]) -> None:
        self.claim, self._noise = claim, {*_NOISE, *map(letter, noise)}
        self._lookup = lookup
        self._varied = varied(claim)
        #: Variables of differentiation that are themselves differentiated, as in the chain rule.
        self._nested = {part.args[0] for part in parts(claim) if part.op == "diff" and part.args[0].op == "sym"}
        self._known: dict[Term, list[Value]] = {}
        self._least: dict[tuple[Value, ...], Expansion] = {}

    def lookup(self, term: Term) -> list[Value]:
        if term not in self._known:
            values = [value for value in self._lookup(term) if not self._is_model_of(value)]
            if term.op == "sym":
                values = [
                    value
                    for value in values
                    if value.standing is Standing.DEFINED or self._varied.isdisjoint(value.value.free)
                ]
            if key(term) in self._varied:
                values = [value for value in values if value.standing is Standing.DEFINED and term in self._nested]
            self._known[term] = values
        return self._known[term]

    def _is_model_of(self, value: Value) -> bool:
        """Whether it is `y = Xβ + ε` in a step that varies β or has no use for ε, where y is data and stays."""
        inside = value.value.free
        if value.value.op != "add" or not value.name.is_a("sym", "idx"):
            return False
        if not self._varied.isdisjoint(inside):
            return not self._noise.isdisjoint(map(letter, inside))
        errors = any(letter(symbol) in _NOISE for symbol in inside)
        return (
            errors and not self.claim.has(MOMENTS) and all(letter(symbol) not in _NOISE for symbol in self.claim.free)
        )

    def expand(self, *values: Value) -> Expansion:
        rewriting = Rewriting(values)
        return Expansion(rewriting.of(self.claim), tuple(rewriting.used))

    def least(self, *values: Value) -> Expansion:
        """Write out the names that hide a variable of differentiation or integration, and are thus no constants."""
        if values not in self._least:
            self._least[values] = self._closed(self.expand(*values), self._hiding)
        return self._least[values]

    def fullest(self, start: Expansion) -> Expansion:
        return self._closed(start, self._definitions)

    def balanced(self, start: Expansion) -> tuple[Expansion, Expansion]:
        """The expansion whose sides mention most nearly the same things, and the one where the search ended."""
        best = current = start
        for _ in range(_ROUNDS):
            options = list(dict.fromkeys(self._one_sided(current)))[:_OPTIONS]
            tried = [
                option for value in options if (option := self.least(*current.values, value)).claim is not current.claim
            ]
            if not tried:
                break
            current = min(tried, key=lambda option: option.imbalance)
            if current.imbalance < best.imbalance or (
                current.imbalance == best.imbalance and not _is_plain(current.values[-1])
            ):
                best = current
        return best, current

    def _closed(self, current: Expansion, needed: Callable[[Term], Iterator[Value]]) -> Expansion:
        for _ in range(_ROUNDS):
            values = [value for value in dict.fromkeys(needed(current.claim)) if _is_fresh(value, current)]
            if not values or (wider := self.expand(*current.values, *_acyclic(values))).claim is current.claim:
                break
            current = wider
        return current

    def _one_sided(self, current: Expansion) -> Iterator[Value]:
        gone, come = (
            {part: None for term in side for part in lookups(term)} for side in changes(*current.claim.args[:2])
        )
        for part in (*gone, *come):
            if (part in gone) != (part in come):
                yield from (value for value in self.lookup(part) if _is_fresh(value, current))

    def _definitions(self, claim: Term) -> Iterator[Value]:
        for part in dict.fromkeys(lookups(claim)):
            if _is_plain_term(part):
                yield from [value for value in self.lookup(part) if value.standing <= Standing.STANDARD][:1]

    def _hiding(self, claim: Term) -> Iterator[Value]:
        for part in parts(claim):
            if part.is_a("diff", "antiderivative"):
                body, variables = part.args[0], part.args[1].free
            elif part.op in SCOPES and part.op != "forall":
                body, variables = part.args[1], frozenset(part.bound)
            else:
                continue
            for symbol in parts(body):
                if symbol.op == "sym" and symbol in body.free and symbol not in variables | counts(part):
                    for value in self._as_defined(symbol):
                        inside = self._reach(value, 3)
                        if inside & variables:
                            yield value

    def _as_defined(self, symbol: Term) -> list[Value]:
        """The latest value of a symbol that has a definition. One that was only solved for hides nothing."""
        values = self.lookup(symbol)
        return values[:1] if any(value.standing is Standing.DEFINED for value in values) else []

    def _reach(self, value: Value, depth: int) -> frozenset[Term]:
        deeper = (
            inner for symbol in value.value.free if depth and symbol.op == "sym" for inner in self.lookup(symbol)[:1]
        )
        return value.value.free.union(*(self._reach(inner, depth - 1) for inner in deeper))


def _is_plain_term(term: Term) -> bool:
    return key(term).is_a("sym", "head")


def _is_plain(value: Value) -> bool:
    return _is_plain_term(value.name)


def _is_fresh(value: Value, current: Expansion) -> bool:
    """Whether a value is not yet in use, and would not undo one that is."""
    return all(used.name is not value.name and not _circular(used, value) for used in current.values)


def _circular(first: Value, second: Value) -> bool:
    return key(first.name) in second.value.free and key(second.name) in first.value.free


def _acyclic(values: list[Value]) -> Iterator[Value]:
    for position, value in enumerate(values):
        if not any(_circular(value, earlier) for earlier in values[:position]):
            yield value
