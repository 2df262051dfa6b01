"""On which random variables a quantity depends."""

from collections.abc import Iterable, Sequence

from ...terms import SCOPES, Term
from ...terms.statements import AVERAGES, is_statement, operands_and_givens
from ..core import Algebra
from ..forms import Stuck

#: Random symbols and members of families. The head of a family stands for all its members.
Sources = frozenset[Term]


class Randomness:
    def __init__(self, algebra: Algebra) -> None:
        self.heads = algebra.random
        laws = (part for fact in algebra.facts.given for part in fact.find(("distributed",)))
        #: The heads that a fact gives a distribution.
        self.lawful = {law.args[0].head for law in laws}
        self._sources: dict[Term, Sources] = {}

    def varies(self, term: Term) -> bool:
        return bool(self.sources(term))

    def sources(self, term: Term) -> Sources:
        """The variables of which a term is a function. An average is a function of the variables that it is given."""
        if self.heads.isdisjoint(term.free):
            return frozenset()
        if term not in self._sources:
            self._sources[term] = self._find(term)
        return self._sources[term]

    def _find(self, term: Term) -> Sources:
        parts = term.args
        if term.op in AVERAGES:
            parts = tuple(given for given in operands_and_givens(term)[1] if not is_statement(given))
        found = self.of_all(parts)
        if term.is_a("sym", "idx") and term.head in self.heads:
            return found | {term.head if found else term}
        if term.op in SCOPES:
            bound = frozenset(term.bound)
            return frozenset(one if bound.isdisjoint(one.free) else one.head for one in found)
        return found

    def of_all(self, terms: Sequence[Term]) -> Sources:
        return frozenset().union(*map(self.sources, terms))

    def is_known(self, term: Term, givens: Sequence[Term]) -> bool:
        """Whether a term is constant once the givens are."""
        return term in givens or self.sources(term) <= frozenset(givens)


def is_integrable(algebra: Algebra, factors: Iterable[Term]) -> bool:
    """Whether elaboration allows the mean of the product to be taken for a number."""
    doubtful = algebra.random.difference(note.args[0] for note in algebra.progress.notes if note.op == "integrable")
    return all(factor.function == "indicator" or doubtful.isdisjoint(factor.free) for factor in factors)


def presume_mean(algebra: Algebra, factors: Iterable[Term]) -> None:
    if not is_integrable(algebra, factors):
        raise Stuck("a moment in it may not exist")
