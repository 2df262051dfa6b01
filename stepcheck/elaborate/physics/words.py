"""Polynomials in letters that do not commute, and their rewriting by stated relations."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product

from ...terms import ONE, ZERO, Term, call, value_of
from ...terms.templates import DAGGER, pattern
from .. import spelling
from . import names
from .expansion import number_in

Word = tuple[str, ...]
Polynomial = dict[Word, Term]

_ADJOINT = "†"
_HIGHEST_POWER, _MOST_WORK = 12, 5_000


class NotPolynomial(Exception):
    pass


def _rank(word: Word) -> tuple[int, list[tuple[bool, str]]]:
    """Longer words are rewritten to shorter ones, and adjoints move to the left."""
    return len(word), [(_ADJOINT not in letter, letter) for letter in word]


def _adjoint(letter: str) -> str:
    return letter.removesuffix(_ADJOINT) if letter.endswith(_ADJOINT) else letter + _ADJOINT


class Words:
    def __init__(self, operators: Collection[Term]) -> None:
        self.operators = frozenset(operators)
        self.rules: dict[Word, Polynomial] = {}
        self.conjugated: set[Term] = set()
        """The numbers that an adjoint has conjugated."""
        self._work = 0

    def _sum(self, parts: Iterable[tuple[Word, Term]]) -> Polynomial:
        found: Polynomial = {}
        for word, weight in parts:
            self._work += 1
            if self._work > _MOST_WORK:
                raise NotPolynomial
            found[word] = found[word] + weight if word in found else weight
        return {word: weight for word, weight in found.items() if number_in(weight) != 0}

    def _times(self, *factors: Polynomial) -> Polynomial:
        result = factors[0]
        for factor in factors[1:]:
            pairs = product(result.items(), factor.items())
            result = self._sum((u + v, b if a is ONE else a if b is ONE else a * b) for (u, a), (v, b) in pairs)
        return result

    def letters_in(self, term: Term) -> Iterator[str]:
        return (
            letter
            for name in term.free & self.operators
            if name.op == "sym"
            for word in self.of(name)
            for letter in word
        )

    def of(self, term: Term) -> Polynomial:
        args = term.args
        if term.op == "identity" or (spelling.is_identity(term) and "_" not in term.name):
            return {(): ONE}
        if term.is_a("sym", "idx") and term.head in self.operators and not any(index.args for index in args):
            indices = f"_{{{','.join(str(index.data) for index in args)}}}" if args else ""
            return {(names.without_dagger(term.name) + indices + _ADJOINT * names.is_adjoint(term),): ONE}
        if self.operators.isdisjoint(term.free) and not term.has(("interval", "opaque", "identity")):
            return {(): term}
        if term.op == "add":
            return self._sum(part for arg in args for part in self.of(arg).items())
        if term.op == "neg":
            return self._times({(): -ONE}, self.of(args[0]))
        if term.op == "mul":
            return self._times(*map(self.of, args))
        if term.op == "div" and self.operators.isdisjoint(args[1].free):
            return self._times({(): 1 / args[1]}, self.of(args[0]))
        if term.op == "pow" and value_of(args[1]) in range(1, _HIGHEST_POWER):
            return self._times(*[self.of(args[0])] * args[1].integer)
        if term.op == "interval" and term.ends == "[]":
            return self.of(args[0] * args[1] - args[1] * args[0])
        if term.op == "finite" and len(args) == 2:
            return self.of(args[0] * args[1] + args[1] * args[0])
        if pattern(term) == DAGGER:
            return self._adjoint(self.of(args[0]))
        raise NotPolynomial

    def _adjoint(self, polynomial: Polynomial) -> Polynomial:
        self.conjugated.update(*(weight.free for weight in polynomial.values()))
        return {
            tuple(map(_adjoint, word[::-1])): weight if number_in(weight) is not None else call("conjugate", weight)
            for word, weight in polynomial.items()
        }

    def learn(self, fact: Term) -> bool:
        """Solve an equation for its greatest word, if that has a plain number before it. Return whether it was."""
        try:
            while fact.op == "forall" and fact.implicit:  # only the instance that is written is used
                fact = fact.args[1]
            if fact.relation != "=":
                return False
            gap = self.in_order(self.of(fact.args[0] - fact.args[1]))
        except NotPolynomial:
            return False
        word = max(gap, key=_rank, default=())
        if not word or not number_in(gap[word]):
            return not gap
        earlier = [rule for rule in self.rules if any(rule[at : at + len(word)] == word for at in range(len(rule)))]
        self.rules[word] = {other: -weight / gap[word] for other, weight in gap.items() if other != word}
        return not earlier

    def in_order(self, polynomial: Polynomial) -> Polynomial:
        """Each rewriting makes a word smaller, so this ends."""
        done: Polynomial = {}
        while polynomial:
            word = max(polynomial, key=_rank)
            polynomial = dict(polynomial)
            weight = polynomial.pop(word)
            places = ((at, rule) for rule in self.rules for at in range(len(word)) if word[at : at + len(rule)] == rule)
            if (place := next(places, None)) is None:
                done[word] = weight
                continue
            at, rule = place
            rewritten = self._times({word[:at]: weight}, self.rules[rule], {word[at + len(rule) :]: ONE})
            polynomial = self._sum((*polynomial.items(), *rewritten.items()))
        return done

    def are_canonical(self, letters: Collection[str]) -> bool:
        """Whether each two of the letters have a number for their commutator, and nothing else is stated.

        The words in order are then independent, as they are for x and d/dx.
        """
        swaps = all(
            len(rule) == 2 and value.keys() <= {(), rule[::-1]} and number_in(value.get(rule[::-1], ZERO)) == 1
            for rule, value in self.rules.items()
        )
        pairs = list(combinations(letters, 2))
        return swaps and bool(pairs) and all(pair in self.rules or pair[::-1] in self.rules for pair in pairs)
