"""Which rules are tried on a goal, in what order, and with how much work."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ...terms import Term
from ..forms import Form, vanishes

if TYPE_CHECKING:
    from .algebra import Algebra

T = TypeVar("T")
#: The work that each rule of a search gets at first, which most that succeed stay within; and its growth each round.
FIRST_SHARE, GROWTH = 2500, 5


class Goals:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.progress = algebra, algebra.progress

    def prove(self, statement: Term) -> bool:
        """Prove a statement by every means. In `Mode.ASK`, its being defined may add conditions."""
        algebra, cited = self.algebra, self.progress.cited
        if (reasons := algebra.facts.known.get(statement)) is not None:
            cited += reasons
            return True
        mark = len(cited)
        for rule in algebra.rules.statements.get(statement.op, ()):
            if rule(algebra, statement):
                return True
            del cited[mark:]
        return False

    def holds(self, statement: Term) -> bool:
        """Prove a statement with no search, and adding no condition."""
        return self.algebra.facts.known.get(statement) == () or self._quickly(partial(self.prove, statement))

    def _quickly(self, work: Callable[[], bool]) -> bool:
        quick, self.progress.quick = self.progress.quick, True
        try:
            return bool(self.algebra.attempt(work))
        finally:
            self.progress.quick = quick

    def is_zero(self, form: Form) -> bool:
        if vanishes(form):
            return True
        if form.is_constant:
            return False
        rules = self.algebra.rules
        if self._quickly(lambda: any(self._once(rule, form) for rule in rules.zeros)):
            return True
        return not self.progress.quick and self._search(rules.searches, form)

    def has_sign(self, form: Form, allowed: int) -> bool:
        """Show by every means that the form has one of the signs."""
        rules, signs = self.algebra.rules, self.algebra.signs
        if self.algebra.is_complex(form):
            return signs.shows(form, allowed)
        if any(self._once(rule, form, allowed) for rule in rules.estimates) or signs.thoroughly(form, allowed):
            return True
        return not self.progress.quick and bool(signs.of(form) & allowed) and self._search(rules.signs, form, allowed)

    def _search(self, rules: Sequence[Callable[..., bool]], form: Form, *allowed: int) -> bool:
        """Once a condition has been added, searching waits for the next round, which knows it from the start."""
        if not rules or self.progress.conditions or self._has_loose_term(form):
            return False
        return self.first_of([partial(self._once, rule, form, *allowed) for rule in rules])

    def _has_loose_term(self, form: Form) -> bool:
        """Whether one term is an unknown that nothing else mentions, so that the form can take any value."""
        for atom in form.atoms("sym", "idx", "apply"):
            head, coefficients = atom.term.head, form.coefficients(atom)
            if coefficients and len(coefficients) == 2 and coefficients[1].is_constant:
                mentions = (coefficients[0].free, *(fact.free for fact in self.algebra.facts.known))
                if not any(head in symbols for symbols in mentions):
                    return True
        return False

    def first_of(self, ways: Sequence[Callable[[], bool]]) -> bool:
        """Try each way with a little work, then those that ran out with more, so that no dead end takes it all."""
        share = FIRST_SHARE
        while ways:
            unfinished = []
            for way in ways:
                match self.algebra.budget.within(share, way):
                    case True:
                        return True
                    case None:
                        unfinished.append(way)
            ways, share = unfinished, share * GROWTH
        return False

    def _once(self, rule: Callable[..., bool], *args: Form | int) -> bool:
        """Try a rule, unless it is already under way `rule.depth` times (once, by default)."""
        active = self.progress.active
        if active.count(rule) >= getattr(rule, "depth", 1):
            return False
        active.append(rule)
        try:
            return bool(self.algebra.attempt(partial(rule, self.algebra, *args)))
        finally:
            active.pop()

    @contextmanager
    def under_way(self, search: str) -> Iterator[None]:
        """Put a search among `Progress.active` for a while."""
        self.progress.active.append(search)
        try:
            yield
        finally:
            self.progress.active.pop()


def nested(depth: int) -> Callable[[T], T]:
    """Let a zero or sign rule run inside itself, to this depth."""

    def mark(rule: T) -> T:
        rule.depth = depth  # type: ignore[attr-defined]
        return rule

    return mark
