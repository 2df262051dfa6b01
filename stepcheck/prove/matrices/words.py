"""The normal form of a matrix of any size: a sum of words, each with a scalar coefficient.

A letter is a matrix that the algebra does not look into, and a word is a product of letters, in order. The empty word
is the identity. A scalar is a 1×1 matrix whose only word is empty, since a run of letters that is 1×1 is an atom.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...terms import OMITTED, ONE, ZERO, Term, add, call, mul, node
from ..forms import Form, Stuck

if TYPE_CHECKING:
    from .calculator import Calculator


class Letter:
    """`kind` says what made it, and `inner` from what. Words of greater weight are rewritten into lighter ones."""

    __slots__ = ("columns", "inner", "is_transposed", "kind", "position", "rows", "term", "transposed", "weight")

    def __init__(self, term: Term, rows: Term, columns: Term, kind: str, inner: Matrix | None, position: int) -> None:
        self.term, self.rows, self.columns = term, rows, columns
        self.kind, self.inner, self.position = kind, inner, position
        self.weight: int = 1 + max((order(word)[0] for word in inner.terms), default=0) if inner else 1
        self.transposed = self
        self.is_transposed = False

    def add_transpose(self) -> None:
        inner = self.inner and self.inner.transposed
        other = Letter(call("transpose", self.term), self.columns, self.rows, self.kind, inner, self.position + 1)
        self.transposed, other.transposed, other.is_transposed, other.weight = other, self, True, self.weight

    @property
    def upright(self) -> Letter:
        """Itself or its transpose, whichever is written without the sign."""
        return self.transposed if self.is_transposed else self


Word = tuple[Letter, ...]
Terms = dict[Word, Form]


def order(word: Word) -> tuple[int, list[int]]:
    """A key that is kept in order by multiplying on either side."""
    return sum(letter.weight for letter in word), [letter.position for letter in word]


def transposed(word: Word) -> Word:
    return tuple(letter.transposed for letter in reversed(word))


def cut(word: Word, size: Term) -> list[Word]:
    """The runs of letters between the places where the inner dimension is this size."""
    ends = [place for place in range(1, len(word)) if word[place].rows is size]
    return [word[start:end] for start, end in zip([0, *ends], [*ends, len(word)], strict=True)] if word else []


def rotations(word: Word) -> Iterator[Word]:
    return (word[place:] + word[:place] for place in range(len(word)))


def term_of_word(word: Word) -> Term:
    return mul(*(letter.term for letter in word))


def collect(pairs: Iterable[tuple[Word, Form]]) -> Terms:
    terms: Terms = {}
    for word, coefficient in pairs:
        terms[word] = terms[word] + coefficient if word in terms else coefficient
    return {word: coefficient for word, coefficient in terms.items() if coefficient}


def fits(a: Term, b: Term) -> bool:
    return a is b or a is OMITTED or b is OMITTED


def shared(a: Term, b: Term) -> Term:
    """The size that two sizes both stand for."""
    if not fits(a, b):
        raise Stuck("the shapes do not fit")
    return b if a is OMITTED else a


class Matrix:
    """An immutable normal form. Only a zero or a multiple of the identity may have `OMITTED` sizes."""

    __slots__ = ("calculator", "columns", "rows", "terms")

    def __init__(self, calculator: Calculator, rows: Term, columns: Term, terms: Terms) -> None:
        self.calculator, self.rows, self.columns, self.terms = calculator, rows, columns, terms

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and (self.rows, self.terms) == (other.rows, other.terms)

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __add__(self, other: Matrix) -> Matrix:
        rows, columns = shared(self.rows, other.rows), shared(self.columns, other.columns)
        terms = collect((*self.terms.items(), *other.terms.items()))
        if () in self.terms or () in other.terms:
            rows = columns = shared(rows, columns)
        return Matrix(self.calculator, rows, columns, terms)

    def __neg__(self) -> Matrix:
        return self.scaled(-self.calculator.algebra.one)

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __matmul__(self, other: Matrix) -> Matrix:
        inner = shared(self.columns, other.rows)
        rows = inner if self.rows is OMITTED and self.terms else self.rows
        columns = inner if other.columns is OMITTED and other.terms else other.columns
        products = ((left + right, a * b) for left, a in self.terms.items() for right, b in other.terms.items())
        return self.calculator.matrix(rows, columns, products)

    def scaled(self, factor: Form) -> Matrix:
        return self.with_terms((word, coefficient * factor) for word, coefficient in self.terms.items())

    def with_terms(self, pairs: Iterable[tuple[Word, Form]]) -> Matrix:
        """A matrix of the same shape, from words that are already reduced."""
        return Matrix(self.calculator, self.rows, self.columns, collect(pairs))

    @property
    def transposed(self) -> Matrix:
        pairs = ((transposed(word), coefficient) for word, coefficient in self.terms.items())
        return self.calculator.matrix(self.columns, self.rows, pairs)

    @property
    def is_scalar(self) -> bool:
        return self.rows is ONE and self.columns is ONE

    @property
    def size(self) -> Term:
        """The number of rows of a matrix that must be square."""
        return shared(self.rows, self.columns)

    @property
    def form(self) -> Form:
        """The scalar that it must be."""
        if not (self.is_scalar or (not self.terms and fits(self.rows, ONE) and fits(self.columns, ONE))):
            raise Stuck("the prover has no rule for this use of a matrix")
        return self.terms.get((), self.calculator.algebra.zero)

    @property
    def lead(self) -> Word:
        return max(self.terms, key=order)

    @property
    def letters(self) -> list[Letter]:
        return list(dict.fromkeys(letter for word in self.terms for letter in word))

    @property
    def term(self) -> Term:
        """A term with this value. Equal matrices give the same term."""
        if self.is_scalar:
            return self.form.term
        parts = []
        for word in sorted(self.terms, key=order, reverse=True):
            coefficient = self.terms[word]
            product = term_of_word(word) if word else node("identity", self.rows)
            value = coefficient.value
            parts.append(product if value == 1 else -product if value == -1 else coefficient.term * product)
        return add(*parts) if parts else ZERO if OMITTED in (self.rows, self.columns) else self._zeros

    @property
    def _zeros(self) -> Term:
        return node("zeros", self.rows, self.columns)
