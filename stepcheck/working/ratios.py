"""Terms as quotients of polynomials in their atoms. This tells when only school algebra separates two terms."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from ..terms import Term, call, mul
from .monomials import (
    Factor,
    Monomial,
    Monomials,
    addends,
    exponent_of,
    is_arithmetic,
    is_call,
    raised,
    total,
    with_standard_index,
)

_MOST_ATOMS, _MOST_TERMS = 224, 2000
_RING = fmpq_mpoly_ctx.get(("x", _MOST_ATOMS), "lex")
_ONE = _RING.constant(1)


class TooLarge(Exception):
    """The search has outgrown what a reader could follow."""


class Ratio(NamedTuple):
    """In lowest terms, with a monic denominator."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly = _ONE

    def plus(self, other: Ratio, sign: int = 1) -> Ratio:
        if self.bottom == other.bottom:
            return _reduced(self.top + other.top if sign > 0 else self.top - other.top, self.bottom)
        return _reduced(
            _times(self.top, other.bottom) + sign * _times(other.top, self.bottom), _times(self.bottom, other.bottom)
        )

    def times(self, other: Ratio, exponent: int = 1) -> Ratio:
        top, bottom = self
        for _ in range(abs(exponent)):
            top, bottom = _times(top, other[exponent < 0]), _times(bottom, other[exponent > 0])
        return _reduced(top, bottom)

    @property
    def is_zero(self) -> bool:
        return bool(self.top.is_zero())

    @property
    def constant(self) -> Fraction | None:
        """Its value, if it is a number."""
        if not (self.top.is_constant() and self.bottom.is_constant()):
            return None
        return Fraction(0) if self.is_zero else _fraction(self.top.leading_coefficient())

    @property
    def atoms(self) -> frozenset[int]:
        parts = (part for part in self if not part.is_constant())
        return frozenset(at for part in parts for at in compress(count(), part.degrees()))

    @property
    def size(self) -> int:
        return len(self.top) + len(self.bottom)

    def shares_a_factor(self, other: Ratio) -> bool:
        return not self.top.gcd(other.top).is_constant()


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    if len(a) * len(b) > 10 * _MOST_TERMS or len(product := a * b) > _MOST_TERMS:
        raise TooLarge
    return product


def _reduced(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Ratio:
    if bottom.is_one():
        return Ratio(top)
    common = top.gcd(bottom) * bottom.leading_coefficient()
    return Ratio(top / common, bottom / common)


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


class Ratios:
    """An atom is what arithmetic does not look into: a symbol, a log, a sum, a root, or a product of matrices."""

    def __init__(self, monomials: Monomials) -> None:
        self._monomials = monomials
        self._known: dict[Term, Ratio] = {}
        self._atoms_in: dict[Term, frozenset[int]] = {}
        self._identity = cache(lambda term: str(self.of(term)))
        self._numbered: dict[Hashable, int] = {}
        self._brackets: dict[str, Term] = {}
        """How each polynomial was first written."""
        self.terms: list[Term] = []
        """For each atom, the first term that was seen to be it."""

    def of(self, term: Term) -> Ratio:
        if term not in self._known:
            self._known[term] = self._sum(term) if is_arithmetic(term) else self._atom(term, self._description(term))
            if term.op == "add" and self._known[term].bottom.is_one() and len(self._known[term].top) == len(term.args):
                self._brackets.setdefault(str(self._known[term].top), term)
        return self._known[term]

    def difference(self, left: Term, right: Term) -> Ratio:
        return self.of(left).plus(self.of(right), -1)

    def atoms_in(self, term: Term) -> frozenset[int]:
        """The atoms on which the value depends."""
        if term not in self._atoms_in:
            self._atoms_in[term] = self.of(term).atoms
        return self._atoms_in[term]

    def _description(self, term: Term) -> Hashable:
        if (exponent := exponent_of(term)) is not None:
            term = call("exp", exponent)
        parts = [] if term.op == "identity" else [self._identity(arg) for arg in with_standard_index(term).args]
        return term.op, None if term.op == "diff" else term.data, *(sorted(parts) if is_call(term, "delta") else parts)

    def _atom(self, term: Term, description: Hashable) -> Ratio:
        if description not in self._numbered:
            if len(self.terms) == _MOST_ATOMS:
                raise TooLarge
            self._numbered[description] = len(self.terms)
            self.terms.append(term)
        return Ratio(_RING.gen(self._numbered[description]))

    def _sum(self, term: Term) -> Ratio:
        first, *others = addends(term)
        result = self._product(first) if first is term else self.of(first)
        for other in others:
            result = result.plus(self.of(other))
        return result

    def _product(self, term: Term) -> Ratio:
        coefficient, factors = self._monomials.merged_of(term)
        result = Ratio(_RING.constant(fmpq(coefficient.numerator, coefficient.denominator)))
        word = [factor for factor in factors if self._monomials.is_matrix(factor[0])]
        if len(word) > 1 or (word and word[0][1] != 1):
            description = tuple((self._identity(base), exponent) for base, exponent in word)
            result = result.times(self._atom(mul(*(raised(*factor) for factor in word)), description))
            factors = tuple(factor for factor in factors if factor not in word)
        for base, exponent in factors:
            whole, part = divmod(exponent.numerator, exponent.denominator)
            result = result.times(self.of(base), whole)
            if part:
                root = raised(base, Fraction(1, exponent.denominator))
                result = result.times(self._atom(root, (self._identity(base), exponent.denominator)), part)
        return result

    def factorised(self, ratio: Ratio) -> Term:
        """The ratio as a product of powers of irreducible brackets."""
        coefficient, factors = Fraction(1), list[Factor]()
        for polynomial, side in ((ratio.top, 1), (ratio.bottom, -1)):
            unit, powers = polynomial.factor()
            coefficient *= _fraction(unit) ** side
            for base, exponent in powers:
                is_negative = 2 * sum(value < 0 for value in base.coeffs()) > len(base)
                if str(base) not in self._brackets and (is_negative or str(-base) in self._brackets):
                    base, coefficient = -base, coefficient * (-1) ** int(exponent)
                factors.append((self._brackets.get(str(base)) or self._expanded(base), Fraction(side * int(exponent))))
        return self._monomials.product(self._monomials.written(Monomial(coefficient, tuple(factors))))

    def _expanded(self, polynomial: fmpq_mpoly) -> Term:
        parts = []
        for exponents, value in polynomial.terms():
            factors = tuple((self.terms[at], Fraction(int(power))) for at, power in enumerate(exponents) if power)
            parts.append(self._monomials.written(Monomial(_fraction(value), factors)))
        return total(sorted(parts, key=lambda part: part.op == "neg"))
