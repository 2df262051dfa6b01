"""The facts of one algebra."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...terms import Term, conjuncts
from ..forms import Exhausted, Form
from .citations import GIVEN, Reason, Reasons
from .conditions import Mode

if TYPE_CHECKING:
    from .algebra import Algebra


class Facts:
    def __init__(self, algebra: Algebra, given: tuple[Term, ...]) -> None:
        self.algebra = algebra
        self.given = tuple(dict.fromkeys(part for fact in given for part in conjuncts(fact)))
        self.known: dict[Term, Reasons] = {}
        """Every statement taken in so far, with the laws behind it."""
        self.rewrites: dict[Term, Term] = {}
        """Atoms that an equation gives in terms of others."""
        self.equations: list[Form] = []
        """Forms that are zero, and could not be solved for an atom."""

    @property
    def assumed(self) -> tuple[Term, ...]:
        """Those that were given, and the conditions of the proof so far."""
        return (*self.given, *(part for fact in self.algebra.progress.conditions for part in conjuncts(fact)))

    @cached_property
    def local(self) -> list[Term]:
        """Those about a bound variable, as in one case of a summand. No other binder may then use it."""
        return [fact for fact in self.given if self.algebra.variables.scope(fact.free)]

    def learn_given(self) -> None:
        """Sets come first, then signs, then equations; what an equation rewrites is then learned again."""
        facts = sorted(self.given, key=_learning_order)
        self.learn(*facts, because=GIVEN)
        for fact in facts if self.rewrites else ():
            if fact.is_a("rel", "member") and fact.relation != "=":
                del self.known[fact]
                self.learn(fact, because=GIVEN)

    def learn(self, *facts: Term, because: Reason) -> None:
        """Take in statements that are true, for the reason that is named. One that cannot be used is left out."""
        algebra = self.algebra
        for fact in facts:
            if fact not in self.known:
                reasons = self.known[fact] = algebra.citations.behind(because)
                try:
                    for rule in algebra.rules.facts.get(fact.op, ()):
                        algebra.conditions.aside(partial(rule, algebra, fact), reasons, Mode.TRUST)
                except Exhausted:
                    del self.known[fact]
                    raise


def _learning_order(fact: Term) -> tuple[int, int]:
    rank = {"member": 1, "rel": 3 if fact.relation == "=" else 2}.get(fact.op, 0)
    return rank, fact.size if rank < 3 or not fact.args[0].is_a("sym", "idx", "apply") else 0
