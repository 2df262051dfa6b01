"""Ranks."""

from itertools import combinations, product

from ...terms import Term, call, rel
from ..core import DEFINITION, Algebra
from ..forms import Atom, Form, Stuck
from ..signs import NONNEGATIVE, NONZERO, POSITIVE
from .calculator import Calculator
from .determinants import determinant, is_invertible, minor
from .grids import Grid, times
from .traces import count, trace
from .words import order, transposed


def rank(algebra: Algebra, term: Term) -> Form:
    """rank Aᵀ = rank AᵀA = rank A; an invertible factor changes nothing; an idempotent matrix's rank is its trace."""
    calculator = algebra.state(Calculator)
    matrix = calculator.value(term.args[0])
    if isinstance(matrix, Grid):
        return _of_grid(algebra, matrix)
    if not matrix.terms:
        return algebra.zero
    for gram in (matrix.transposed @ matrix, matrix @ matrix.transposed) if len(matrix.terms) == 1 else ():
        if is_invertible(gram):
            return count(calculator, gram.size)
    if matrix.rows is matrix.columns:
        if is_invertible(matrix):
            return count(calculator, matrix.size)
        if all(map(algebra.is_zero, (matrix @ matrix - matrix).terms.values())):
            algebra.use("the rank of an idempotent matrix is its trace")
            return trace(matrix)
    if len(matrix.terms) == 1 and matrix.lead and algebra.signs.shows(matrix.terms[matrix.lead], NONZERO):
        word = matrix.lead
        for end, rest in ((word[0], word[1:]), (word[-1], word[:-1])) if len(word) > 1 else ():
            if end.rows is end.columns and is_invertible(calculator.product(end)):
                return algebra.normal(call("rank", calculator.product(*rest).term))
        word = word[: len(word) // 2] if len(word) % 2 == 0 and word == transposed(word) else word
        matrix = calculator.product(*min(word, transposed(word), key=order))
    return algebra.opaque(call("rank", matrix.term), whole=True)


def _of_grid(algebra: Algebra, grid: Grid) -> Form:
    """The size of the largest minor that is not zero."""
    entries = grid.forms or []
    for size in range(min(len(entries), len(grid.widths)), 0, -1):
        choices = product(combinations(range(len(entries)), size), combinations(range(len(grid.widths)), size))
        minors = [minor(algebra, entries, rows, columns) for rows, columns in choices]
        if any(algebra.signs.shows(one, NONZERO) for one in minors):
            return algebra.constant(size)
        if not all(map(algebra.is_zero, minors)):
            break
    raise Stuck("it is not known which minors of the matrix are zero")


def bound_rank(algebra: Algebra, atom: Atom) -> None:
    matrix = algebra.state(Calculator).whole(atom.term.args[0])
    for bound in (atom.form, *(algebra.normal(size) - atom.form for size in (matrix.rows, matrix.columns))):
        algebra.signs.learn(bound, NONNEGATIVE, DEFINITION)


def learn_full_rank(algebra: Algebra, fact: Term) -> None:
    """If the rank of A is its number of columns, AᵀA is positive definite. Likewise for rows."""
    written, size = fact.args
    if fact.relation == "=" and written.op == "call" and written.function == "rank":
        value = algebra.state(Calculator).value(written.args[0])
        for side in (value, value.transposed):
            if algebra.holds(rel("=", side.columns, size)):
                gram = determinant(times(side.transposed, side))
                algebra.signs.learn(gram, POSITIVE, "a matrix of full column rank has a definite Gram matrix")
