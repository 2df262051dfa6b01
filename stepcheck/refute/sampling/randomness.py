"""What the facts say about random variables.

Variables share one finite probability space, and so depend on each other, unless a fact sets them apart. Those with
a named law are always independent, which no fact of theirs contradicts and which their author has usually meant.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Term, node, substitute
from ...terms.distributions import DISTRIBUTIONS
from ...terms.statements import AVERAGES, DECLARATIONS, quantified_like, random_heads, unquantified, varied_by
from ..values.numbers import Unsupported
from ..variables import body_and_bound, rule_for

if TYPE_CHECKING:
    from .space import Space

_POLYNOMIAL_IN_PARAMETERS = ("normal", "poisson", "binomial", "bernoulli")


def _declaration(fact: Term) -> Term | None:
    body = unquantified(fact)
    if body.op == "implies" and body.args[1].op == "independent":
        body = body.args[1]
    return body if body.op in DECLARATIONS else None


class RandomFacts:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.heads = random_heads(space.facts)
        self.parameters: tuple[Term, ...] = ()
        """The parameters of laws that are themselves random."""
        self.remaining = space.facts
        """The facts that are not built into every sample, and those that the laws' parameters must obey."""
        if self.heads:
            for subject in (part for part in space.parts if part.is_a("sym", "idx") and part.head in self.heads):
                space.variable(subject).random = True
            self.remaining = [left for fact in space.facts for left in self._take(fact)]
            self._guard_hierarchy()
            self._guard_parameters()

    def _guard_parameters(self) -> None:
        """A sample has one distribution for each variable, so nothing on which that depends can be varied."""
        for part in self.space.parts:
            for head, *parameters in self.space.prepared.dependences if part.has(AVERAGES) else ():
                if head in part.free and not varied_by(part).isdisjoint(parameters):
                    raise Unsupported("a parameter of a distribution varies")

    def _guard_hierarchy(self) -> None:
        """Variables with random parameters are sampled one level deep, and under no claim of independence."""
        children = {head for head in self.heads if self.space.variable(head).depends}
        stated = (body for fact in self.space.facts if (body := _declaration(fact)) and body.is_a("independent", "iid"))
        if children and not all(children.isdisjoint(term.free) for term in (*self.parameters, *stated)):
            raise Unsupported("a distribution cannot be sampled")

    def _take(self, fact: Term) -> list[Term]:
        body, bound = body_and_bound(fact)
        if (declaration := _declaration(fact)) is None:
            self._note_moment(body, bound)
            return [fact]
        if declaration.op == "independent":
            self._set_apart(declaration.args)
        elif declaration.op == "distributed":
            return [quantified_like(fact, part) for part in self._take_law(declaration, bound)]
        elif declaration.op == "iid":
            if declaration.args[0].op != "idx":
                raise Unsupported("a fact about independence cannot be built into a sample")
            variable = self.space.variable(declaration.args[0])
            variable.separate = variable.identical = True
        return []

    def _members(self, term: Term) -> list[Term]:
        return [part for part in term.walk() if part.is_a("sym", "idx") and part.head in self.heads]

    def _set_apart(self, sides: tuple[Term, ...]) -> None:
        seen = set(self._members(sides[0])) if len(sides) > 1 else set()
        for side in sides[1:] or sides:
            members = self._members(side)
            if not seen.isdisjoint(members):
                raise Unsupported("a fact about independence cannot be built into a sample")
            seen.update(members)
            for member in members:
                self.space.variable(member).separate = True

    def _take_law(self, fact: Term, bound: frozenset[Term]) -> list[Term]:
        subject, law, *givens = fact.args
        law = substitute(law, {given.args[1]: given.args[0] for given in givens if given.op == "rel"})
        rule = rule_for(subject, law, bound.union(subject.args) if subject.op == "idx" else bound)
        known = DISTRIBUTIONS.get(law.name) if law.op == "law" else None
        if rule is None or known is None or known.arity != len(law.args):
            raise Unsupported("a distribution cannot be sampled")
        variable = self.space.variable(subject)
        if variable.law not in (None, rule):
            raise Unsupported("a variable has two distributions")
        variable.law = rule
        if not self.heads.isdisjoint(law.free):
            if law.name not in _POLYNOMIAL_IN_PARAMETERS or subject.head in law.free:
                raise Unsupported("a distribution cannot be sampled")
            variable.depends = True
            self.parameters += law.args
        if law.name == "normal":
            return [node("definite", law.args[1], data=True)]
        self.space.narrow(node("member", subject, known.support(*law.args)), frozenset(rule.parameters))
        return list(known.requires(*law.args))

    def _note_moment(self, fact: Term, bound: frozenset[Term]) -> None:
        """A variable whose variance is given is built to have it. The fact is tested all the same."""
        if fact.op != "rel" or fact.relation != "=":
            return
        for moment, value in (fact.args, fact.args[::-1]):
            arity = {"expect": 1, "variance": 1, "covariance": 2}.get(moment.op)
            if len(moment.args) == arity and len(set(moment.args)) == 1 and self.heads.isdisjoint(value.free):
                subject = moment.args[0]
                if rule := rule_for(subject, value, bound):
                    setattr(self.space.variable(subject), "mean" if moment.op == "expect" else "variance", rule)
