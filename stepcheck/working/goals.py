"""What it takes to join two values: by an equation, by an inequality, or up to a constant."""

from __future__ import annotations

from itertools import permutations

from ..terms import ONE, ZERO, Term, number, rel
from ..terms.functions import exp, log
from .meeting import meet
from .monomials import Monomial, addends, exponent_of, total
from .moves.algebra import difference
from .moves.move import Mover
from .ratios import Ratio
from .signs import Sign, Signs
from .steps import Step, Use, step

#: Stands for an obstacle where no atom is to blame.
NO_ATOM = frozenset({-1})
#: The sign of a difference with more symbols, or with more terms once it is multiplied out, is not plain to see.
_LONGEST_GAP, _MOST_TERMS = 70, 12


class Equal:
    def __init__(self, mover: Mover) -> None:
        self.mover, self.ratios = mover, mover.setting.ratios

    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        gap = self.ratios.difference(left, right)
        return frozenset() if gap.is_zero else gap.atoms | NO_ATOM

    def bridge(self, left: Term, right: Term) -> list[Step]:
        return meet(left, right, self.mover)


class Unequal:
    """The difference of the sides has a sign that is plain to see, as it stands or once it is factorised."""

    def __init__(self, claim: Term, mover: Mover) -> None:
        self.claim, self.setting, self.signs = claim, mover.setting, Signs(mover.setting)

    def _evident(self, left: Term, right: Term) -> tuple[Term, Sign, bool] | None:
        if right is ZERO and left.head in self.setting.context.defined and not self.signs.stated(left):
            return None  # its sign would be its own reason
        ratios, wanted = self.setting.ratios, {">": (1,), "<": (-1,), "!": (1, -1)}[self.claim.relation[0]]
        gap = difference(left, right, self.setting)
        found = None
        if gap.size <= _LONGEST_GAP and (sign := self.signs.of(gap)) and sign.value in wanted:
            found = gap, sign, False
            if self.signs.stated(gap) or all(each.args[0] is not gap for each in sign.because):
                return found  # otherwise its sign is its own reason, and its factors may give a better one
        if (whole := ratios.difference(left, right)).size > _MOST_TERMS:
            return found
        product = ratios.factorised(whole)
        is_new = found is None or self.setting.key(product) != self.setting.key(gap)
        return (product, sign, True) if is_new and (sign := self.signs.of(product)) and sign.value in wanted else found

    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        return (
            frozenset() if self._evident(left, right) else self.setting.ratios.difference(left, right).atoms | NO_ATOM
        )

    def _restating(self, gap: Term, because: tuple[Term, ...]) -> Use | None:
        """If the inequality is one that the reader has, but for the sides on which its terms stand."""
        for result in self.setting.results:
            if because == (result.statement,) and self.setting.key(gap) in (
                self.setting.key(a - b) for a, b in permutations(result.statement.args)
            ):
                return result.use
        return None

    def bridge(self, left: Term, right: Term) -> list[Step]:
        evident = self._evident(left, right)
        assert evident
        gap, sign, is_factorised = evident
        relation, because = self.claim.relation, tuple(dict.fromkeys(sign.because))
        if use := self._restating(gap, because):
            return [Step(rel(relation, left, right), (use,))]
        if right is ZERO:
            middle = gap if is_factorised else left
            comparison = Step(rel(relation, middle, right), (Use(f"sign {relation}", because),))
            return [step(left, middle, Use("factorise")), comparison] if is_factorised else [comparison]
        use = Use(f"difference {relation}", because, gap, asserts=(rel("=", left - right, gap),))
        return [Step(rel(relation, left, right), (use,))]


def _differing(left: Term, right: Term, constant: Term) -> Use:
    return Use("constant term", subject=constant, asserts=(rel("=", left - right, constant),))


class Similar:
    """Equal up to a term, or a factor, that is free of some variables; or largest at the same place."""

    def __init__(self, claim: Term, mover: Mover) -> None:
        self.claim, self.mover, self.setting = claim, mover, mover.setting
        self.variables = claim.args[2:]

    def _varying(self, *ratios: Ratio) -> frozenset[int]:
        terms = self.setting.ratios.terms
        return frozenset(at for ratio in ratios for at in ratio.atoms if self._varies(terms[at]))

    def _varies(self, term: Term) -> bool:
        return self.setting.depends(term, *self.variables) if self.variables else bool(term.free)

    def _joined(self, left: Term, right: Term, use: Use) -> Step:
        return Step(self.claim.with_args((left, right, *self.variables)), (use,))

    def _quotient(self, left: Term, right: Term) -> tuple[Term, Term]:
        """left/right as a factor and an exponent of e."""
        coefficient, factors = self.setting.monomials.of(left / right)
        powers = [(exponent, power) for base, power in factors if (exponent := exponent_of(base)) is not None]
        rest = Monomial(coefficient, tuple(factor for factor in factors if exponent_of(factor[0]) is None))
        parts = (self.setting.product(number(power), exponent) for exponent, power in powers)
        return self.setting.product(self.setting.monomials.written(rest)), self.setting.monomials.collected(
            total(parts)
        )

    def _logged(self, left: Term, right: Term) -> Term | None:
        """The side whose log is the other."""
        pairs = ((left, right), (right, left)) if self.claim.similarity == "same_maximiser" else ()
        return next((a for a, b in pairs if self.setting.ratios.difference(log(a), b).is_zero), None)

    def obstacles(self, left: Term, right: Term) -> frozenset[int]:
        ratios = self.setting.ratios
        if self._logged(left, right):
            return frozenset()
        by_a_factor = self._varying(*map(ratios.of, self._quotient(left, right)))
        if self.claim.similarity == "proportional":
            exponentials = (
                at for side in (left, right) for at in ratios.atoms_in(side) if exponent_of(ratios.terms[at])
            )
            return by_a_factor and by_a_factor.union(exponentials)
        by_a_term = self._varying(ratios.difference(left, right))
        return by_a_term if self.claim.similarity == "up_to_constant" else by_a_factor and by_a_term

    def bridge(self, left: Term, right: Term) -> list[Step]:
        setting, ratios = self.setting, self.setting.ratios
        if setting.key(left) == setting.key(right):
            return meet(left, right, self.mover)
        if positive := self._logged(left, right):
            return [self._joined(left, right, Use("same maximiser", (rel(">", positive, 0),)))]
        if self.claim.similarity == "proportional" or self._varying(ratios.difference(left, right)):
            factor, exponent = self._quotient(left, right)
            is_plain = not (self._varies(factor) or self._varies(exponent))
            factor, exponent = (
                ratios.factorised(ratios.of(part)) if self._varies(part) else part for part in (factor, exponent)
            )
            constant = setting.product(factor, ONE if exponent is ZERO else exp(exponent))
            middle = left if is_plain else constant * right
            apart = [] if is_plain else [step(left, middle, Use("factor apart", subject=constant))]
            return [
                *apart,
                self._joined(
                    middle,
                    right,
                    Use("constant factor", subject=constant, asserts=(rel("=", middle, constant * right),)),
                ),
            ]
        constant = difference(left, right, setting)
        if not self._varies(constant):
            return [self._joined(left, right, _differing(left, right, constant))]
        constant = ratios.factorised(ratios.difference(left, right))
        middle = total((*addends(right), constant))
        return [*meet(left, middle, self.mover), self._joined(middle, right, _differing(middle, right, constant))]
