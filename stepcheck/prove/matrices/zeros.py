"""Showing that a matrix, or a scalar made of matrices, is zero although it does not look it."""

from functools import partial

from ...terms import ONE, call, mul
from ..core import Algebra
from ..effort import MOST_CLEARED, TINY
from ..forms import Form
from ..signs import POSITIVE
from .calculator import Calculator
from .definiteness import Definite
from .determinants import Determinants, inverse_of
from .entries import uses_entries
from .traces import trace
from .words import Matrix

#: How often consequences are drawn from the rules before a proof is given up.
ROUNDS = 4


def _is_plainly_zero(matrix: Matrix) -> bool:
    return all(map(matrix.calculator.algebra.is_zero, matrix.terms.values()))


def _draw_consequences(calculator: Calculator) -> bool:
    """Name the inverse of each matrix that has one, then overlap the rules. Is there anything new?"""
    algebra, before = calculator.algebra, len(calculator.relations.rules)
    candidates = (*algebra.state(Determinants).inside.values(), *algebra.state(Definite).stated)
    for matrix in candidates if before else ():
        algebra.attempt(partial(inverse_of, matrix))
    return calculator.relations.extend() or len(calculator.relations.rules) > before


def by_consequences(algebra: Algebra, form: Form) -> bool:
    """A scalar made of matrices may vanish under rules that have been found since it was formed."""
    calculator = algebra.state(Calculator)
    if not calculator.relations.rules or not any(atom.kind in ("trace", "det", "entry") for atom in form.all_atoms()):
        return False
    term = form.term
    for _ in range(ROUNDS):
        algebra.normal_forms.clear()
        if algebra.is_zero(algebra.trusted(term)):
            return True
        if not _draw_consequences(calculator):
            break
    return False


def vanishes(matrix: Matrix) -> bool:
    """By the rules and their consequences, then entry by entry, or by its length."""
    calculator = matrix.calculator
    algebra = calculator.algebra
    if _is_plainly_zero(matrix):
        return True
    if matrix.is_scalar:
        return False
    for _ in range(ROUNDS):
        if _is_plainly_zero(matrix := calculator.reduced(matrix)) or _cleared(matrix):
            return True
        if not _draw_consequences(calculator):
            break
    if uses_entries(calculator) or any(letter.kind == "sum" for letter in matrix.letters):
        return bool(algebra.attempt(lambda: algebra.is_zero(_between_any_vectors(matrix))))
    return _has_no_length(matrix)


def _has_no_length(matrix: Matrix) -> bool:
    """A real D is zero if tr DᵀMD = 0 for a positive definite M, which an equation between scalars may show."""
    calculator = matrix.calculator
    algebra = calculator.algebra
    assumed = any(fact.op == "rel" and fact.relation == "=" for fact in algebra.facts.given)
    real = not any(map(algebra.is_complex, matrix.terms.values()))
    if not assumed or not real or len(matrix.terms) > TINY:
        return False
    stated = algebra.state(Definite).stated
    definite = [one for one, sign in stated.items() if sign == POSITIVE and one.rows is matrix.rows]
    middles = (calculator.identity(matrix.rows), *definite)
    return any(algebra.is_zero(trace(matrix.transposed @ one @ matrix)) for one in middles)


def by_null_vector(algebra: Algebra, form: Form) -> bool:
    """det A = 0 if Ax = 0 for some x ≠ 0."""
    calculator = algebra.state(Calculator)
    for atom in form.atoms("det") if len(form.terms) == 1 and calculator.relations.rules else ():
        matrix = algebra.state(Determinants).inside[atom.term]
        for letter in list(calculator.letters.values()):
            if letter.rows is matrix.size and letter.columns is ONE:
                x = calculator.product(letter)
                if _is_plainly_zero(matrix @ x) and algebra.signs.shows((x.transposed @ x).form, POSITIVE):
                    return True
    return False


def _cleared(matrix: Matrix, depth: int = MOST_CLEARED) -> bool:
    """D = 0 if PD = 0 or DP = 0, for a P whose inverse starts or ends a word."""
    for end in (0, -1) if depth else ():
        for letter in dict.fromkeys(word[end] for word in matrix.terms if word):
            if letter.kind == "inverse" and letter.inner and len(letter.inner.terms) > 1:
                product = matrix @ letter.inner if end else letter.inner @ matrix
                if _is_plainly_zero(product) or _cleared(product, depth - 1):
                    return True
    return False


def _between_any_vectors(matrix: Matrix) -> Form:
    """uᵀDv for vectors about which nothing is known. It is zero for all of them only if D is."""
    calculator = matrix.calculator
    u, v = (ONE if size is ONE else calculator.new_vector(size) for size in (matrix.rows, matrix.columns))
    return calculator.algebra.trusted(mul(call("transpose", u), matrix.term, v))
