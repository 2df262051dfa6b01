"""Equations between matrices, as rules that rewrite their heaviest word, and what follows where two rules overlap."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ...terms import rel
from ..core import GIVEN, Reason, Reasons
from ..elementary.arithmetic import invert
from ..forms import Form, cancel, vanishes
from ..signs import NONZERO
from .words import Letter, Matrix, Terms, Word

if TYPE_CHECKING:
    from .calculator import Calculator

#: No consequence is drawn past this many rules, or from a word of more letters.
MOST_RULES, LONGEST_OVERLAP = 60, 10


class Rule(NamedTuple):
    lead: Word
    tail: Terms
    reasons: Reasons


class Relations:
    def __init__(self, calculator: Calculator) -> None:
        self.calculator = calculator
        self.rules: list[Rule] = []
        self.doubtful: list[Form] = []
        """Coefficients that may be zero, so that their equations give no rule."""
        self._by_letter: dict[Letter, list[Rule]] = {}
        self._overlapped = 0

    def learn(self, zero: Matrix, because: Reason) -> None:
        """Take in that a matrix is zero, and so is its transpose."""
        self._add(zero, because)
        self._add(zero.transposed, because)

    def _add(self, zero: Matrix, because: Reason) -> None:
        algebra = self.calculator.algebra
        zero = self.calculator.reduced(zero)
        zero = zero.with_terms(item for item in zero.terms.items() if not vanishes(item[1]))
        if not zero.terms:
            return
        lead = zero.lead
        if not lead:
            algebra.learn(rel("=", zero.terms[lead].term, 0), because=because)
        elif not algebra.signs.shows(zero.terms[lead], NONZERO):
            self.doubtful.append(zero.terms[lead])
        else:
            scale = -invert(algebra, zero.terms[lead])
            tail = {word: cancel(value * scale) for word, value in zero.terms.items() if word != lead}
            rule = Rule(lead, tail, algebra.citations.behind(because))
            self.rules.append(rule)
            self._by_letter.setdefault(lead[0], []).append(rule)

    def rewritings(self, word: Word) -> Iterator[list[tuple[Word, Form]]]:
        """Each way to apply one rule to a word."""
        for start, letter in enumerate(word):
            for lead, tail, reasons in self._by_letter.get(letter, ()):
                if word[start : (end := start + len(lead))] == lead:
                    self.calculator.algebra.progress.cited += reasons
                    yield [(word[:start] + middle + word[end:], value) for middle, value in tail.items()]

    def extend(self) -> bool:
        """One round of Buchberger's algorithm: equate the two results wherever rules overlap. Is there a new rule?"""
        rules, start = list(self.rules), self._overlapped
        self._overlapped = len(rules)
        pairs_of_rules = ((rules[place], other) for place in range(start, len(rules)) for other in rules[: place + 1])
        words = (word for pair in pairs_of_rules for a, b in (pair, pair[::-1]) for word in _overlaps(a.lead, b.lead))
        for word in sorted(dict.fromkeys(words), key=len):
            if len(self.rules) < MOST_RULES and len(word) <= LONGEST_OVERLAP:
                shape = word[0].rows, word[-1].columns
                first, *others = (self.calculator.matrix(*shape, pairs) for pairs in list(self.rewritings(word)))
                for other in others:
                    self._add(first - other, GIVEN)
        return len(self.rules) > len(rules)


def _overlaps(left: Word, right: Word) -> Iterator[Word]:
    """The words in which the right one starts inside the left one."""
    for start in range(len(left)):
        common = left[start : start + len(right)]
        if common == right[: len(common)] and (start or left is not right):
            yield left + right[len(common) :]
