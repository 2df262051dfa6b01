"""Normal forms that tell whether a formula has only been rearranged.

They are weak on purpose. The two sides of a true equation have the same value, so a form that knew all of algebra
could not tell `(a + b)² = a² + 2ab + b²` from `(a + b)² = (a + b)²`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum
from fractions import Fraction
from functools import reduce
from math import prod

from ..terms import FLIPPED, HALF, ONE, SCOPES, E, Operators, Term, fresh, substitute, sym

#: Atoms with their exponents.
_Factors = tuple[tuple[int, Fraction], ...]
#: The factors that commute, sorted, and the matrices in their order.
_Monomial = tuple[_Factors, _Factors]
_Polynomial = dict[_Monomial, Fraction]

_CONSTANT: _Monomial = ((), ())
_MOST_TERMS = 400
_MOST_BITS = 4000
#: The binders whose variable is a mere placeholder. That of a maximum or an evaluation also acts inside defined names.
_RENAMED: Operators = ("sum", "prod", "sum_over", "prod_over", "integral", "integral_over", "limit", "forall")


class Level(IntEnum):
    """What a normal form disregards. Each level includes those before it."""

    ORDER = 0
    """The order and bracketing of sums and products, the direction of a relation, and the name of a bound variable."""
    ARITHMETIC = 1
    """Sums and products of numbers, like terms and factors, a number before a bracket, and transposing by parts."""
    EXPANSION = 2
    """Whether products of sums are multiplied out."""


class NormalForms:
    """Gives two terms the same number if they have the same normal form. `matrices` names what does not commute."""

    def __init__(self, level: Level, matrices: frozenset[str]) -> None:
        self._level, self._matrices = level, matrices
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Term, int] = {}
        self._groups: dict[int, _Polynomial] = {}
        self._transposes: dict[int, int] = {}

    def of(self, term: Term) -> int:
        if term not in self._known:
            form = self._ordered(term) if self._level is Level.ORDER else frozenset(self._polynomial(term).items())
            self._known[term] = self._number(form)
        return self._known[term]

    def _number(self, form: Hashable) -> int:
        return self._numbers.setdefault(form, len(self._numbers))

    def _atom(self, term: Term) -> int:
        """A term that is no sum, product or quotient."""
        if term.op in _RENAMED and (variable := term.bound[0]) in term.args[1].free:
            renaming = {variable: fresh(sym("#"), term.free)}
            scope = SCOPES[term.op]
            term = term.with_args(substitute(arg, renaming) if at in scope else arg for at, arg in enumerate(term.args))
        args = tuple(map(self.of, term.args))
        if term.op == "rel":
            return self._number(frozenset({(term.relation, args), (FLIPPED[term.relation], args[::-1])}))
        if term.is_a("and", "or", "iff", "finite", "independent") or _calls(term, "max", "min", "delta"):
            return self._number((term.op, term.data, frozenset(args)))
        return self._number((term.op, None if term.op == "diff" else term.data, args))

    def _ordered(self, term: Term) -> Hashable:
        summands: Counter[Hashable] = Counter()
        for summand in _summands(term):
            sign = 1
            scalars: Counter[tuple[int, int]] = Counter()
            matrices = []
            for factor, exponent in _factors(summand, 1):
                if factor is None:
                    sign = -sign
                    continue
                power = self.of(factor) if factor.op == "add" else self._atom(factor), exponent
                if is_matrix(factor, self._matrices):
                    matrices.append(power)
                else:
                    scalars[power] += 1
            summands[sign, frozenset(scalars.items()), tuple(matrices)] += 1
        return frozenset(summands.items())

    def _polynomial(self, term: Term) -> _Polynomial:
        args = term.args
        match term.op:
            case "num":
                return _collected([(_CONSTANT, Fraction(term.number))])
            case "neg":
                return {monomial: -coefficient for monomial, coefficient in self._polynomial(args[0]).items()}
            case "add":
                return _collected(item for arg in args for item in self._polynomial(arg).items())
            case "mul":
                return self._product(list(map(self._polynomial, args)))
            case "div":
                top, bottom = map(self._polynomial, args)
                return self._product([top, self._power(bottom, Fraction(-1))])
            case "call" if term.function in ("sqrt", "exp"):
                return self._polynomial(args[0] ** HALF if term.function == "sqrt" else E ** args[0])
            case "call" if term.function == "transpose":
                return self._transposed(self._polynomial(args[0]))
            case "pow" if (exponent := self._polynomial(args[1])).keys() <= {_CONSTANT}:
                return self._power(self._polynomial(args[0]), exponent.get(_CONSTANT, Fraction(0)))
        return _alone(self._atom(term), Fraction(1), is_matrix(term, self._matrices))

    def _product(self, factors: list[_Polynomial]) -> _Polynomial:
        varying = [factor for factor in factors if factor.keys() != {_CONSTANT}]
        if len(varying) > 1 and (self._level is not Level.EXPANSION or prod(map(len, varying)) > _MOST_TERMS):
            factors = list(map(self._bracketed, factors))
        product = reduce(_times, factors)
        return self._unbracketed(product) if len(product) == 1 else product

    def _power(self, base: _Polynomial, exponent: Fraction) -> _Polynomial:
        whole = exponent.denominator == 1
        if exponent == 0:
            return {_CONSTANT: Fraction(1)}
        if exponent == 1 or (not base and exponent > 0):
            return base
        if self._level is Level.EXPANSION and whole and len(base) > 1 and 1 < exponent <= 8:
            return self._product([base] * int(exponent))
        if base and whole:
            [((scalars, matrices), coefficient)] = self._bracketed(base).items()
            bits = abs(exponent) * max(map(int.bit_length, coefficient.as_integer_ratio()))
            if len(matrices) <= 1 and bits <= _MOST_BITS:
                raised = (tuple((atom, power * exponent) for atom, power in part) for part in (scalars, matrices))
                return self._unbracketed({(next(raised), next(raised)): coefficient ** int(exponent)})
        return _alone(self._group(base), exponent, any(matrices for _, matrices in base))

    def _transposed(self, polynomial: _Polynomial) -> _Polynomial:
        terms: list[tuple[_Monomial, Fraction]] = []
        for (scalars, matrices), coefficient in polynomial.items():
            factors = [self._power(self._transposed_atom(atom), exponent) for atom, exponent in reversed(matrices)]
            terms += self._product([{(scalars, ()): coefficient}, *factors]).items()
        return _collected(terms)

    def _transposed_atom(self, atom: int) -> _Polynomial:
        if atom in self._groups:
            return self._transposed(self._groups[atom])
        if atom not in self._transposes:
            other = self._number(("transpose", atom))
            self._transposes |= {atom: other, other: atom}
        return _alone(self._transposes[atom], Fraction(1), True)

    def _group(self, polynomial: _Polynomial) -> int:
        """The polynomial as one atom."""
        match list(polynomial.items()):
            case [((((atom, 1),), ()), 1)] | [(((), ((atom, 1),)), 1)]:
                return atom
        self._groups[number := self._number(("group", frozenset(polynomial.items())))] = polynomial
        return number

    def _bracketed(self, polynomial: _Polynomial) -> _Polynomial:
        """A sum as a number times one atom, which is the same for every multiple of the sum."""
        if len(polynomial) <= 1:
            return polynomial
        content = polynomial[min(polynomial)]
        atom = self._group({monomial: coefficient / content for monomial, coefficient in polynomial.items()})
        return _times({_CONSTANT: content}, _alone(atom, Fraction(1), any(matrices for _, matrices in polynomial)))

    def _unbracketed(self, product: _Polynomial) -> _Polynomial:
        """A single term, opened up if all that is left of it is a number times a bracket."""
        [((scalars, matrices), coefficient)] = product.items()
        match scalars + matrices:
            case [(atom, 1)] if atom in self._groups:
                return _times({_CONSTANT: coefficient}, self._groups[atom])
        return product


def is_matrix(term: Term, matrices: frozenset[str]) -> bool:
    """Whether it may be one, given the names of those that are."""
    if term.is_a("sym", "idx", "apply"):
        return term.name in matrices
    if term.op == "entry" or _calls(term, "det", "trace", "norm", "rank"):
        return False
    return term.is_a("matrix", "identity", "zeros", "ones") or any(is_matrix(arg, matrices) for arg in term.args)


def _calls(term: Term, *functions: str) -> bool:
    return term.op == "call" and term.function in functions


def _summands(term: Term) -> list[Term]:
    return [summand for arg in term.args for summand in _summands(arg)] if term.op == "add" else [term]


def _factors(term: Term, exponent: int) -> Iterator[tuple[Term | None, int]]:
    """Each factor with 1 or, below the bar, -1. None stands for a minus sign."""
    if term.op == "neg":
        yield None, 1
    if term.is_a("mul", "div", "neg"):
        for position, arg in enumerate(term.args):
            yield from _factors(arg, -exponent if term.op == "div" and position else exponent)
    elif term is not ONE:
        yield term, exponent


def _alone(atom: int, exponent: Fraction, ordered: bool) -> _Polynomial:
    factors = ((atom, exponent),)
    return {((), factors) if ordered else (factors, ()): Fraction(1)}


def _collected(terms: Iterable[tuple[_Monomial, Fraction]]) -> _Polynomial:
    total: _Polynomial = {}
    for monomial, coefficient in terms:
        total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    return _collected(
        ((_merged(sorted(scalars + more_scalars)), _merged(matrices + more_matrices)), coefficient * other)
        for (scalars, matrices), coefficient in left.items()
        for (more_scalars, more_matrices), other in right.items()
    )


def _merged(factors: Iterable[tuple[int, Fraction]]) -> _Factors:
    """Neighbouring powers of one atom as one power."""
    merged: list[tuple[int, Fraction]] = []
    for atom, exponent in factors:
        if merged and merged[-1][0] == atom:
            exponent += merged.pop()[1]
        if exponent:
            merged.append((atom, exponent))
    return tuple(merged)
