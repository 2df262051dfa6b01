"""Positive definite and semidefinite matrices, and the signs of the scalars that they make.

The sign of a symmetric matrix is the set of signs that xᵀAx can have for x ≠ 0.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, product

from ...terms import ONE, Term, node, sym
from ..core import Algebra
from ..elementary.arithmetic import invert
from ..elementary.powers import absolute, root
from ..forms import Atom, Form
from ..signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, negated, product_sign, sum_sign
from .calculator import Calculator
from .determinants import Determinants, is_invertible, minor
from .grids import Grid, Value, times
from .traces import squared_length
from .words import Letter, Matrix, Word, rotations, transposed

QUADRATIC_FORM = "a quadratic form has the sign of its matrix"


class Definite:
    """What is known of the signs of matrices."""

    def __init__(self, algebra: Algebra) -> None:
        self.stated: dict[Matrix, int] = {}
        self.central: set[Letter] = set()
        """The letters that have stood in the middle of a quadratic form."""
        self.written: dict[Matrix, Callable[[], int]] = {}
        """What the way in which a matrix was written says of its sign."""


def note_congruence(result: Value, middle: Value, outer: Value) -> None:
    """UᵀMU has the sign of M, or is zero."""
    algebra = result.calculator.algebra
    if not isinstance(result, Matrix) or not result.terms:
        return
    if isinstance(middle, Matrix):
        algebra.state(Definite).central.update(middle.letters)
    if not result.is_scalar:
        algebra.state(Definite).written[result] = lambda: _of_congruence(middle, outer)
        return
    if len((form := result.form).terms) > 1:
        algebra.signs.defer(form.atoms("trace"), form, partial(_of_congruence, middle, outer), QUADRATIC_FORM)


def note_average(result: Value, body: Value) -> None:
    """A sum or a mean of matrices of one sign has that sign, or is zero."""
    if isinstance(result, Matrix) and not result.is_scalar and result != body:
        result.calculator.algebra.state(Definite).written[result] = lambda: sign_of(body) | NULL


def _of_congruence(middle: Value, outer: Value) -> int:
    sign = sign_of(middle)
    if isinstance(outer, Matrix) and outer.rows is outer.columns and is_invertible(outer):
        return sign
    identity = isinstance(middle, Matrix) and not middle.letters
    return sign if not identity and is_invertible(times(outer.transposed, outer)) else sign | NULL


def sign_of(value: Value) -> int:
    """The sign of a matrix. It is `ANY` unless the matrix is symmetric."""
    if isinstance(value, Grid):
        return _of_grid(value)
    algebra = value.calculator.algebra
    if value.is_scalar or not value.terms:
        return algebra.signs.of(value.terms.get((), algebra.zero))
    known, sign = algebra.state(Definite), _termwise(value)
    if sign & (sign - 1) and (written := known.written.pop(value, None)):
        try:
            sign &= written()
        finally:
            known.written[value] = written
    for stated, allowed in known.stated.items() if sign & (sign - 1) else ():
        lead = stated.lead
        if lead in value.terms and len(stated.terms) > 1 and algebra.signs.shows(stated.terms[lead], NONZERO):
            ratio = value.terms[lead] * invert(algebra, stated.terms[lead])
            sign &= sum_sign(product_sign(algebra.signs.of(ratio), allowed), _termwise(value - stated.scaled(ratio)))
    if sign == ANY and value.transposed == value:
        sign = _of_projection(value)
    return sign


def _of_projection(matrix: Matrix) -> int:
    """If A is symmetric and A² = cA, then A has the sign of c."""
    algebra, square, lead = matrix.calculator.algebra, matrix @ matrix, matrix.lead
    if lead not in square.terms or not algebra.signs.shows(matrix.terms[lead], NONZERO):
        return ANY
    ratio = square.terms[lead] * invert(algebra, matrix.terms[lead])
    if not all(map(algebra.is_zero, (square - matrix.scaled(ratio)).terms.values())):
        return ANY
    return algebra.signs.of(ratio) | NULL


def _termwise(matrix: Matrix) -> int:
    calculator, signs = matrix.calculator, matrix.calculator.algebra.signs
    parts = (product_sign(signs.of(factor), _of_word(calculator, word)) for word, factor in matrix.terms.items())
    return reduce(sum_sign, parts, NULL)


def _of_word(calculator: Calculator, word: Word) -> int:
    if not word:
        return POSITIVE
    algebra = calculator.algebra
    matrix = Matrix(calculator, word[0].rows, word[-1].columns, {word: algebra.one})
    sign = algebra.state(Definite).stated.get(matrix, ANY)
    if sign == POSITIVE:
        return sign
    if len(word) == 1:
        sign &= _of_letter(calculator, word[0])
    elif word[0] is word[-1].transposed:
        inner = _of_word(calculator, word[1:-1])
        injective = len(word) > 2 and _is_injective(calculator, word[-1])
        sign &= inner if injective else inner | NULL
    if sign == NONNEGATIVE and word[0].rows is not ONE and _plainly_invertible(matrix):
        return POSITIVE
    return sign


def _plainly_invertible(matrix: Matrix) -> bool:
    return all(letter.kind == "inverse" for letter in matrix.letters) or is_invertible(matrix)


def _is_injective(calculator: Calculator, letter: Letter) -> bool:
    return is_invertible(calculator.product(letter.transposed, letter))


def _of_letter(calculator: Calculator, letter: Letter) -> int:
    if letter.inner is None or letter.transposed is not letter or letter.kind == "power":
        return ANY
    if letter.kind == "diag":
        index = calculator.algebra.bind(sym("i"), node("range", 1, letter.rows), letter.term)
        sign = calculator.algebra.signs.of(calculator.algebra.normal(node("entry", letter.inner.term, index)))
        return ANY if sign == NONZERO else sign
    sign = sign_of(letter.inner)
    return sign if sign == ANY or letter.kind == "root" else sign & NONZERO if letter.kind == "inverse" else sign | NULL


def _of_grid(grid: Grid) -> int:
    """Sylvester's criterion: positive leading minors, or no negative principal minor."""
    algebra, entries = grid.calculator.algebra, grid.forms
    if entries is None or grid.rows is not grid.columns:
        return ANY
    places = range(len(entries))
    if not all(algebra.is_zero(entries[i][j] - entries[j][i]) for i, j in combinations(places, 2)):
        return ANY
    algebra.use("Sylvester's criterion")
    for allowed, direction in product((POSITIVE, NONNEGATIVE), (1, -1)):
        choices = (
            rows for k in places for rows in ([places[: k + 1]] if allowed == POSITIVE else combinations(places, k + 1))
        )
        if all(
            algebra.has_sign(minor(algebra, entries, rows, rows) * direction ** len(rows), allowed) for rows in choices
        ):
            return allowed if direction > 0 else negated(allowed)
    return ANY


def bound_trace(algebra: Algebra, atom: Atom) -> None:
    """A trace has the sign of its matrix, and tr AB ≥ 0 for semidefinite A and B."""
    calculator, sign = algebra.state(Calculator), ANY
    word = calculator.traces[atom.term]
    for view in [word] if word[0].rows is ONE else rotations(word):
        sign &= _of_word(calculator, view)
        if len(view) > 1 and view[0].rows is view[0].columns:
            left, right = _of_word(calculator, view[:1]), _of_word(calculator, view[1:])
            sign &= ANY if ANY in (left, right) else product_sign(left, right)
    algebra.signs.learn(atom.form, sign, QUADRATIC_FORM)
    turns = ((turn, term) for term, one in calculator.traces.items() for turn in rotations(one))
    met = {view: term for turn, term in turns for view in (turn, transposed(turn))}
    if sign == ANY:
        _cauchy_schwarz(calculator, atom, word, met)
    elif word[0].rows is ONE and (outer := word[:1] + word[-1:]) in met and (inner := word[1:-1]) in met:
        bound = algebra.trusted(met[outer] * met[inner])  # xᵀMx ≤ xᵀx · tr M for a semidefinite M
        if word[0] is word[-1].transposed and not _of_word(calculator, inner) & NEGATIVE:
            algebra.signs.learn(bound - atom.form, NONNEGATIVE, "a quadratic form is bounded by the trace")


def _cauchy_schwarz(calculator: Calculator, atom: Atom, word: Word, met: dict[Word, Term]) -> None:
    """(tr UᵀMV)² ≤ tr UᵀMU · tr VᵀMV for a semidefinite M, wherever the two squares have been met."""
    algebra = calculator.algebra
    for start, end in ((start, start + width) for start in range(1, len(word)) for width in (0, 1)):
        u, middle, v = word[:start], word[start:end], word[end:]
        squares = u + middle + transposed(u), transposed(v) + middle + v
        if v and all(square in met for square in squares) and not _of_word(calculator, middle) & NEGATIVE:
            a, b = (algebra.trusted(met[square]) for square in squares)

            algebra.signs.learn(a * b - atom.form**2, NONNEGATIVE, "the Cauchy–Schwarz inequality")
            bound = root(algebra, a, Fraction(1, 2)) * root(algebra, b, Fraction(1, 2))
            for side in (atom.form, -atom.form):
                algebra.signs.learn(bound - side, NONNEGATIVE, "the Cauchy–Schwarz inequality")


def bound_determinant(algebra: Algebra, atom: Atom) -> None:
    """A definite matrix has a positive determinant, and a semidefinite one a determinant that is not negative."""
    matrix = algebra.state(Determinants).inside[atom.term]
    sign = sign_of(matrix)
    if sign == ANY and len(matrix.terms) == 2 and () in matrix.terms:
        sign = _of_product_plus_identity(matrix)
    if not sign & NEGATIVE:
        algebra.signs.learn(atom.form, sign, "a positive definite matrix is invertible")


def _of_product_plus_identity(matrix: Matrix) -> int:
    """I + AB has positive eigenvalues if A and B are semidefinite."""
    calculator, lead = matrix.calculator, matrix.lead
    if all(calculator.algebra.signs.shows(factor, POSITIVE) for factor in matrix.terms.values()):
        for view in rotations(lead):
            for place in range(len(view)):
                halves = view[:place], view[place:]
                if view[place].rows is view[0].rows and not any(
                    _of_word(calculator, half) & NEGATIVE for half in halves
                ):
                    return POSITIVE
    return ANY


def norm(algebra: Algebra, term: Term) -> Form:
    """The Euclidean length of a vector, or of all the entries of a matrix."""
    value = algebra.state(Calculator).value(term.args[0])
    if isinstance(value, Matrix) and (value.is_scalar or not value.terms):
        return absolute(algebra, value.terms.get((), algebra.zero))
    square = squared_length(value)
    algebra.signs.learn(square, NONNEGATIVE, "a squared length is not negative")
    return root(algebra, square, Fraction(1, 2))
