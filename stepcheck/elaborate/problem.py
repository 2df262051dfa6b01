"""What elaboration works on and hands to the engines."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..terms import Context, Definition, Operators, Term, conjuncts, node
from ..terms.statements import NOTES, unquantified


class Refusal(Exception):
    """The claim has no one meaning, so it is open. The message says what the author could state."""


@dataclass
class Draft:
    """A claim and its context as they are written, for the passes that must still see the defined names."""

    claim: Term
    context: Context
    no_counterexample: str | None = None

    @property
    def terms(self) -> list[Term]:
        """The claim, the facts and the values of the definitions."""
        return [self.claim, *self.context.facts, *(definition.value for definition in self.context.defined.values())]

    def find(self, ops: Operators) -> list[Term]:
        return [part for term in self.terms for part in term.find(ops)]

    def rewrite(self, change: Callable[[Term], Term]) -> None:
        definitions = tuple(Definition(one.name, change(one.value)) for one in self.context.defined.values())
        self.claim, self.context = change(self.claim), Context(definitions, tuple(map(change, self.context.facts)))


@dataclass
class Problem:
    """A claim and its facts, free of definitions."""

    claim: Term
    facts: tuple[Term, ...]
    conditions: tuple[Term, ...] = ()
    """What any proof needs, and the author has not stated."""
    no_proof: str | None = None
    """Why a proof would rest on a guess."""
    no_counterexample: str | None = None
    """Why a counterexample would."""
    reread: Callable[[Term], Term] | None = None
    """Rewrites the notation of an edited claim as that of this one was rewritten."""

    @property
    def stated(self) -> list[Term]:
        """The facts that are certain."""
        return [fact for fact in self.facts if fact.op not in NOTES]

    @property
    def premises(self) -> list[Term]:
        """What the claim itself supposes, on its way to a conclusion."""
        sides = {"implies": self.claim.args[:1], "iff": self.claim.args}.get(self.claim.op, ())
        return [part for side in sides for part in conjuncts(side)]

    @property
    def supposed(self) -> list[Term]:
        """The certain facts, with the premise if the claim is an implication."""
        return [*self.stated, *(self.premises if self.claim.op == "implies" else ())]

    @property
    def equations(self) -> list[Term]:
        """Those among the certain facts and the premises, without their quantifiers."""
        return [body for fact in (*self.stated, *self.premises) if (body := unquantified(fact)).relation == "="]

    @property
    def names(self) -> frozenset[Term]:
        """What is free in the claim or in a certain fact."""
        return self.claim.free.union(*(fact.free for fact in self.stated))

    def find(self, ops: Operators) -> list[Term]:
        """The parts of the claim and of the certain facts that have one of these operators."""
        return [part for term in (self.claim, *self.facts) if term.op not in NOTES for part in term.find(ops)]

    def add(self, *facts: Term) -> None:
        self.facts = tuple(dict.fromkeys((*self.facts, *facts)))

    def allow(self, *statements: Term) -> None:
        """Add what the author may have meant."""
        self.add(*(node("perhaps", statement) for statement in statements))

    def rewrite(self, change: Callable[[Term], Term]) -> None:
        self.claim, self.facts = change(self.claim), tuple(map(change, self.facts))
