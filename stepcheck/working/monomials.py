"""Sums as lists of terms and products as lists of factors, read from a term and written back as a person would."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from ..terms import FLIPPED, ONE, ZERO, E, Term, add, call, mul, node, number, substitute, sym, value_of

#: A power with a larger exponent is not looked into.
LARGEST_EXPONENT = 24
_ONCE, _HALF = Fraction(1), Fraction(1, 2)
_RENAMED = ("sum", "prod", "integral")
_OPERATORS = ("sum", "prod", "sum_over", "prod_over", "integral", "integral_over", "antiderivative", "diff", "limit")
_LAST = (*_OPERATORS, "at", "bracket", "optimum", "expect", "variance", "covariance")

Factor = tuple[Term, Fraction]


class Monomial(NamedTuple):
    """A number times powers. The factors keep their order, and a base may occur twice."""

    coefficient: Fraction
    factors: tuple[Factor, ...] = ()


def addends(term: Term) -> list[Term]:
    """The terms of a sum, each with its sign, at any depth of brackets."""
    if term.op == "add":
        return [part for arg in term.args for part in addends(arg)]
    if term.op == "neg" and term.args[0].is_a("add", "neg"):
        return [negated(part) for part in addends(term.args[0])]
    return [term]


def negated(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term if term is ZERO else -term


def total(terms: Iterable[Term]) -> Term:
    return add(*(term for term in terms if term is not ZERO))


def is_call(term: Term, *names: str) -> bool:
    return term.op == "call" and term.function in names


def exponent_of(term: Term) -> Term | None:
    """The x of exp(x), in either notation."""
    if term.op == "pow" and term.args[0] is E:
        return term.args[1]
    return term.args[0] if is_call(term, "exp") else None


def power_of(term: Term) -> Factor | None:
    """The base and the exponent of a root, or of a power whose exponent is a small number."""
    if is_call(term, "sqrt"):
        return term.args[0], Fraction(1, 2)
    exponent = value_of(term.args[1]) if term.op == "pow" and term.args[0] is not E else None
    return (term.args[0], exponent) if exponent is not None and abs(exponent) <= LARGEST_EXPONENT else None


def is_arithmetic(term: Term) -> bool:
    return term.is_a("num", "add", "neg", "mul", "div", "zeros") or power_of(term) is not None


def is_algebraic(term: Term) -> bool:
    """Whether it is made of numbers and letters by arithmetic and roots alone."""
    return all(is_arithmetic(part) or part.op == "sym" for part in term.walk())


def _whole_root(value: Fraction, degree: int) -> int | None:
    root = round(float(value) ** (1 / degree)) if value < 10**12 and degree <= LARGEST_EXPONENT else 0
    return root if root and root**degree == value else None


def with_standard_index(term: Term) -> Term:
    """A sum, product or integral whose variable is named after its depth, so that its name makes no difference."""
    if term.op not in _RENAMED or term.args[0].op != "sym":
        return term
    index = sym(f"#{len(term.args[1].find(('sum', 'prod', 'integral')))}")
    return term.with_args((index, substitute(term.args[1], {term.args[0]: index}), *term.args[2:]))


class Monomials:
    """Products in which matrices keep their order. With `decimals`, a coefficient such as 1/4 is written 0.25."""

    def __init__(self, is_matrix: Callable[[Term], bool], *, decimals: bool) -> None:
        self.is_matrix, self._decimals = is_matrix, decimals
        self._read: dict[tuple[Term, int, int], Monomial] = {}
        self.of = cache(lambda term: self._power(term, _ONCE))
        self.merged_of = cache(lambda term: self.merged(self.of(term)))
        self._written = cache(lambda term: self.written(self.merged_of(term)))
        self._split = cache(self._coefficient_and_key)
        self._keys: dict[Term, int] = {}
        self._numbered: dict[Hashable, int] = {}
        self._sums: dict[int, dict[int, Fraction]] = {}

    def _power(self, term: Term, exponent: Fraction) -> Monomial:
        if (asked := (term, exponent.numerator, exponent.denominator)) not in self._read:
            self._read[asked] = self._read_power(term, exponent)
        return self._read[asked]

    def _read_power(self, term: Term, exponent: Fraction) -> Monomial:
        whole = exponent.denominator == 1 and abs(exponent.numerator) <= LARGEST_EXPONENT
        if term.op == "num" and not whole and (root := _whole_root(Fraction(term.number), exponent.denominator)):
            return self._power(number(root), Fraction(exponent.numerator))
        if not whole or (exponent != 1 and self._has_matrices(term)):
            return Monomial(_ONCE, ((term, exponent),))
        if term.is_a("num", "zeros"):
            return Monomial(Fraction(term.number if term.op == "num" else 0) ** int(exponent))
        if term.op == "neg":
            parts = [Monomial(-_ONCE if exponent.numerator % 2 else _ONCE), self._power(term.args[0], exponent)]
        elif term.op == "mul":
            parts = [self._power(arg, exponent) for arg in term.args]
        elif term.op == "div":
            parts = [self._power(term.args[0], exponent), self._power(term.args[1], -exponent)]
        elif (power := power_of(term)) and (power[1] * exponent).denominator in (1, power[1].denominator):
            return self._power(power[0], power[1] * exponent)
        else:
            return Monomial(_ONCE, ((term, exponent),))
        return _multiplied(parts)

    def is_single(self, term: Term) -> bool:
        """Whether it is no product, multiple or power."""
        return self.of(term) == Monomial(Fraction(1), ((term, Fraction(1)),))

    def _has_matrices(self, term: Term) -> bool:
        return self.is_matrix(term) or (term.is_a("mul", "neg", "div") and any(map(self._has_matrices, term.args)))

    def word(self, term: Term) -> list[Factor]:
        """The factors that are matrices."""
        return [factor for factor in self.of(term).factors if self.is_matrix(factor[0])]

    def merged(self, monomial: Monomial) -> Monomial:
        """With one power of each scalar, and no identity matrix beside another matrix."""
        places: dict[int, tuple[int, int]] = {}
        factors: list[Factor] = []
        matrices = [base for base, _ in monomial.factors if self.is_matrix(base)]
        coefficient = monomial.coefficient
        for base, exponent in monomial.factors:
            if base.op == "identity" and len(matrices) > 1:
                matrices.remove(base)
                continue
            key, sign = self._signed_key(base, exponent)
            at, first_sign = (len(factors), 1) if base in matrices else places.setdefault(key, (len(factors), sign))
            if at == len(factors):
                factors.append((base, exponent))
            else:
                factors[at] = factors[at][0], factors[at][1] + exponent
                if sign != first_sign and exponent % 2:
                    coefficient = -coefficient
        return _multiplied([Monomial(coefficient), *(self._power(base, power) for base, power in factors if power)])

    def product(self, *terms: Term) -> Term:
        return self._written(mul(*terms))

    def written(self, monomial: Monomial) -> Term:
        """Numbers and letters first, over the denominator; then logs, matrices and operators."""
        size = abs(monomial.coefficient)
        if not size:
            return ZERO
        decimal = self._decimals and size.denominator > 1 and 10**9 % size.denominator == 0
        top = [Term("num", (), size)] if decimal else [number(size.numerator)] * (size.numerator != 1)
        bottom = [] if decimal else [number(size.denominator)] * (size.denominator != 1)
        after: list[Term] = []
        for base, exponent in sorted(monomial.factors, key=self._rank):
            if exponent < 0 and not self.is_matrix(base):
                bottom.append(raised(base, -exponent))
            else:
                (after if self._rank((base, exponent)) > 3 else top).append(raised(base, exponent))
        term = mul(*([mul(*top) / mul(*bottom)] if bottom else top), *after)
        return -term if monomial.coefficient < 0 else term

    def _rank(self, factor: Factor) -> int:
        base = factor[0]
        if self.is_matrix(base) or base.op in _LAST:
            return 5
        if is_call(base, "log"):
            return 4
        return 0 if base.op == "const" else 1 if base.is_a("sym", "idx") else 2 if base.op == "add" else 3

    def collected(self, term: Term) -> Term:
        """The sum with its like terms added up. A term that has no like keeps its form."""
        groups: dict[int, list[tuple[Fraction, Term]]] = {}
        for part in addends(term):
            coefficient, key = self._split(part)
            groups.setdefault(key, []).append((coefficient, part))
        parts = []
        for (coefficient, first), *others in groups.values():
            if others and coefficient:
                first = self.product(first, number(1 + sum(other for other, _ in others) / coefficient))
            parts.append(first if coefficient else ZERO)
        return total(parts)

    def key(self, term: Term) -> int:
        """The same number for terms that differ only in order, in signs, in like terms and in equal factors."""
        if term not in self._keys:
            self._keys[term] = self._sum_key(term) if is_arithmetic(term) else self._atom_key(term)
        return self._keys[term]

    def _number(self, description: Hashable) -> int:
        return self._numbered.setdefault(description, len(self._numbered))

    def _atom_key(self, term: Term) -> int:
        if (exponent := exponent_of(term)) is not None:
            term = call("exp", exponent)
        if term.op == "rel" and term.relation in (">", ">="):
            term = node("rel", *term.args[::-1], data=FLIPPED[term.relation])
        keys = [] if term.op == "identity" else [self.key(arg) for arg in with_standard_index(term).args]
        unordered = term.op == "and" or is_call(term, "delta") or (term.op == "rel" and term.relation in ("=", "!="))
        return self._number((term.op, None if term.op == "diff" else term.data, *(sorted(keys) if unordered else keys)))

    def _sum_key(self, term: Term) -> int:
        terms: dict[int, Fraction] = {}
        for coefficient, key in map(self._split, addends(term)):
            inner = self._sums.get(key)
            if inner and abs(coefficient) == 1:
                for part, times in inner.items():
                    terms[part] = terms.get(part, 0) + coefficient * times
            else:
                terms[key] = terms[key] + coefficient if key in terms else coefficient
        return self._key_of_sum({key: coefficient for key, coefficient in terms.items() if coefficient})

    def _key_of_sum(self, terms: dict[int, Fraction]) -> int:
        if list(terms.values()) == [1]:
            return next(iter(terms))
        key = self._number(frozenset(terms.items()))
        self._sums[key] = terms
        return key

    def _signed_key(self, base: Term, exponent: Fraction) -> tuple[int, int]:
        """One key for a bracket and its negative, unless it is under a root; and which of the two this is."""
        inner = self._sums.get(key := self.key(base))
        if inner and exponent.denominator == 1 and inner[min(inner)] < 0:
            return self._key_of_sum({part: -times for part, times in inner.items()}), -1
        return key, 1

    def _coefficient_and_key(self, term: Term) -> tuple[Fraction, int]:
        """A product's coefficient, and the key of the rest."""
        coefficient, factors = self.merged_of(term)
        scalars: dict[int, Fraction] = {}
        word = []
        for base, exponent in factors:
            key, sign = self._signed_key(base, exponent)
            if sign < 0 and exponent % 2:
                coefficient = -coefficient
            if self._sums.get(key) == {} and exponent > 0:
                coefficient = Fraction(0)
            elif self.is_matrix(base):
                word.append((key, exponent))
            else:
                scalars[key] = scalars[key] + exponent if key in scalars else exponent
        powers = [*sorted(power for power in scalars.items() if power[1]), *word]
        return coefficient, powers[0][0] if len(powers) == 1 and powers[0][1] == 1 else self._number(tuple(powers))


def _multiplied(parts: list[Monomial]) -> Monomial:
    first, *others = [part.coefficient for part in parts if part.coefficient is not _ONCE] or [_ONCE]
    return Monomial(prod(others, start=first), tuple(factor for part in parts for factor in part.factors))


def raised(base: Term, exponent: Fraction) -> Term:
    if exponent == _HALF:
        return call("sqrt", base)
    return base if exponent == 1 else base ** number(exponent) if exponent else ONE
