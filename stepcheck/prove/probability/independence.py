"""Independence: what the facts imply, and E[UV] = E[U] E[V].

Independence in pairs is not taken for more than it says.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from ...terms import ONE, Term, call, mul, node, ordered, rel, replace, substitute
from ...terms.statements import items_of
from ..core import Algebra, for_all_indices
from ..matrices.calculator import Calculator
from ..signs import NONZERO
from .randomness import Randomness, Sources

#: Pairs of members of one family that are taken to have different indices.
Distinct = frozenset[frozenset[Term]]


class Pairing(NamedTuple):
    """A statement about two sides, for all values of some indices, or for all that are distinct."""

    statement: Term
    indices: list[Term]
    distinct: bool


def _pairing(fact: Term) -> Pairing:
    body, indices = for_all_indices(fact)
    unequal = [rel("!=", *pair) for pair in permutations(indices)] if len(indices) == 2 else []
    distinct = body.op == "implies" and body.args[0] in unequal
    return Pairing(body.args[1] if distinct else body, indices, distinct)


def _matches(
    patterns: Sequence[Term], sources: Sequence[Term], free: list[Term], values: dict[Term, Term]
) -> Iterator[dict[Term, Term]]:
    """The values of the free indices under which each source is one of the patterns."""
    if not sources:
        yield values
        return
    for pattern in patterns:
        if (pattern.op, pattern.data) == (sources[0].op, sources[0].data) and pattern.is_a("sym", "idx"):
            new = dict(values)
            slots = zip(pattern.args, sources[0].args, strict=True)
            if all((new.setdefault(slot, value) if slot in free else slot) is value for slot, value in slots):
                yield from _matches(patterns, sources[1:], free, new)


def _factor_pair(moment: Term) -> tuple[Term, ...]:
    """The two members of families in Cov(Xᵢ, Xⱼ) or E[XᵢXⱼ]."""
    product = moment.op == "expect" and len(moment.args) == 1 and moment.args[0].op == "mul"
    pair = moment.args[0].args if product else moment.args if moment.op == "covariance" else ()
    return pair if [part.op for part in pair] == ["idx", "idx"] else ()


class Independence:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.randomness = algebra, algebra.state(Randomness)
        self.mutual: set[Term] = set()
        """The heads of families whose members are mutually independent."""
        self.identical: set[Term] = set()
        self._pairs: list[Pairing] = []
        self._moments: list[Pairing] = []
        pairings = list(map(_pairing, algebra.facts.given))
        laws = [pairing.statement for pairing in pairings if pairing.statement.op == "distributed"]
        for pairing in pairings:
            statement = pairing.statement
            if statement.is_a("iid", "independent") and self._share_a_parameter(statement.args, laws):
                continue
            if statement.is_a("iid", "independent") and len(statement.args) == 1:
                member = statement.args[0]
                indices = {index for index in member.args if index.op == "sym"}
                if member.op == "idx" and len(indices) == len(member.args):
                    self.mutual.add(member.head)
                    self.identical.update([member.head] if statement.op == "iid" else [])
            elif statement.op == "independent":
                self._pairs.append(pairing)
            elif statement.op == "rel" and statement.relation == "=" and len(pairing.indices) == 2:
                self._moments += [pairing] if _factor_pair(statement.args[0]) else []

    def _share_a_parameter(self, sides: Sequence[Term], laws: list[Term]) -> bool:
        """Draws from N(θ, 1) with a random θ are called independent, but are so only given θ."""
        of_all = self.randomness.of_all
        parameters = ([of_all(law.args[1:]) for law in laws if law.args[0].head in side.free] for side in sides)
        return bool(set.intersection(*({source.head for own in side for source in own} for side in parameters)))

    def _differ(self, a: Term, b: Term, distinct: Distinct) -> bool:
        """Whether two sources are surely not the same variable."""
        if a.head is not b.head or frozenset((a, b)) in distinct:
            return True
        gaps = (self.algebra.normal(i - j) for i, j in zip(a.args, b.args, strict=False))
        return any(self.algebra.signs.shows(gap, NONZERO) for gap in gaps)

    def _stated(self, these: Sources, those: Sources, distinct: Distinct) -> bool:
        if not all(self._differ(a, b, distinct) for a in these for b in those):
            return False
        heads = {source.head for source in these | those}
        if len(heads) == 1 and heads <= self.mutual:
            return True
        for statement, indices, apart in self._pairs:
            for left, right in permutations(map(items_of, statement.args)):
                for values in _matches(left, ordered(these), indices, {}):
                    both = next(_matches(right, ordered(those), indices, values), None)
                    if both is not None and (not apart or len(heads) == 1):
                        return True
        return False

    def holds(self, these: Sources, those: Sources, distinct: Distinct = frozenset()) -> bool:
        """Whether two sets of variables are independent. One that is independent of all the others can be set aside."""
        self.algebra.budget.spend(3)
        if not these or not those or self._stated(these, those, distinct):
            return True
        everything = these | those
        for source in ordered(everything) if len(everything) > 2 and these.isdisjoint(those) else ():
            if self._stated(frozenset((source,)), everything - {source}, distinct):
                return self.holds(these - {source}, those - {source}, distinct)
        return False

    def separated(self, factors: Sequence[Term], distinct: Distinct = frozenset()) -> Term | None:
        """The expectation of a product, in expectations of smaller ones, if independence gives that.

        Two members of a sample are the same variable or two different ones: E[XᵢXⱼ] = δᵢⱼE[Xᵢ²] + (1 − δᵢⱼ)E[Xᵢ]E[Xⱼ].
        """
        if (stated := self._stated_moment(factors, distinct)) is not None:
            return stated
        for group, rest in self._partitions(factors):
            if self.holds(self.randomness.of_all(group), self.randomness.of_all(rest), distinct):
                self.algebra.use("the expectation of a product of independent variables")
                return mul(*(self.separated(part, distinct) or node("expect", mul(*part)) for part in (group, rest)))
        for a, b in combinations(ordered(self.randomness.of_all(factors)), 2):
            if a.op == b.op == "idx" and not self._differ(a, b, distinct):
                if any(factor.op == "expect" or any(part.bound for part in factor.walk()) for factor in factors):
                    return None
                apart = self.separated(factors, distinct | {frozenset((a, b))})
                if apart is None:
                    return None
                same = mul(*(call("delta", i, j) for i, j in zip(a.args, b.args, strict=True)))
                return same * node("expect", replace(mul(*factors), {b: a})) + (1 - same) * apart
        return None

    def _partitions(self, factors: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
        """Ways to take out the factors that share variables, and to keep the order of those that are matrices."""
        sources, shape = self.randomness.sources, self.algebra.shapes.of
        for shared in dict.fromkeys(filter(None, map(sources, factors))):
            for _ in factors:
                shared = shared.union(*(own for own in map(sources, factors) if not shared.isdisjoint(own)))
            inside = [not shared.isdisjoint(sources(factor)) for factor in factors]
            plain = self.algebra.state(Calculator).is_plain(mul(*factors))
            matrices = [at for at, factor in enumerate(factors) if not plain and shape(factor)]
            before = [at for at in matrices if any(inside[later] for later in matrices if later >= at)]
            if all(inside[at] or not sources(factors[at]) for at in before):
                group = [factor for at, factor in enumerate(factors) if inside[at] or at in before]
                rest = [factor for at, factor in enumerate(factors) if not inside[at] and at not in before]
                if self.randomness.of_all(rest):
                    yield group, rest

    def _stated_moment(self, factors: Sequence[Term], distinct: Distinct) -> Term | None:
        """E[XᵢXⱼ], where a fact gives it or the covariance for all i and j."""
        for statement, indices, apart in self._moments if len(factors) == 2 else ():
            (moment, value), pair = statement.args, _factor_pair(statement.args[0])
            for a, b in (
                permutations(factors) if not self.randomness.of_all([*factors[0].args, *factors[1].args]) else ()
            ):
                firsts = _matches(pair[:1], [a], indices, {})
                found = (both for first in firsts for both in _matches(pair[1:], [b], indices, first))
                for values in found if not apart or (a.head is b.head and self._differ(a, b, distinct)) else ():
                    means = node("expect", a) * node("expect", b) if moment.op == "covariance" else 0
                    return substitute(value, values) + means
        return None

    def representative(self, term: Term) -> Term:
        """A function of one member of an iid sample has the law of that function of the first member."""
        match list(self.randomness.sources(term)):
            case [source] if source.op == "idx" and source.head in self.identical:
                if not any(part.bound or part.op == "expect" for part in term.walk()):
                    return replace(term, {source: source.with_args(ONE for _ in source.args)})
        return term

    def of_product(self, factors: Sequence[Term]) -> Term | None:
        """E[Π g(Xᵢ)] = Π E[g(Xᵢ)] for mutually independent Xᵢ, where each factor is a product over one range."""
        ends = factors[0].args[2:]
        alike = all(factor.op == "prod" and factor.args[2:] == ends for factor in factors)
        if not alike or self.randomness.of_all(ends):
            return None
        index = self.algebra.variables.new_symbol()
        body = mul(*(substitute(factor.args[1], {factor.args[0]: index}) for factor in factors))
        match list(self.randomness.sources(body)):
            case [source] if source.head in self.mutual and index in source.args:
                self.algebra.use("the expectation of a product of independent variables")
                return node("prod", index, node("expect", body), *ends)
        return None
