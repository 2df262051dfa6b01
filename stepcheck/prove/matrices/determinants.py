"""Determinants: by minors, by blocks, of products, and of sums that Sylvester's identity or a lemma reaches."""

from collections.abc import Sequence
from functools import cache

from flint import fmpq_mat

from ...terms import ONE, Term, call, node, rel, sym
from ..core import Algebra
from ..elementary.arithmetic import invert
from ..forms import Form, Stuck, cancel, rational
from ..signs import NONZERO
from .calculator import Calculator
from .grids import Grid, Value
from .traces import count
from .words import Matrix, Word, cut, order, rotations, transposed


def by_minors(algebra: Algebra, entries: list[list[Form]]) -> Form:
    """Laplace's expansion along the rows, or the columns if they start sparser; each minor once."""
    if entries and all(entry.is_constant for row in entries for entry in row):
        algebra.budget.spend(len(entries) ** 2)
        return algebra.constant(fmpq_mat([[rational(entry.offset) for entry in row] for row in entries]).det())

    if entries and sum(map(bool, entries[0])) > sum(bool(row[0]) for row in entries):
        entries = [list(column) for column in zip(*entries, strict=True)]

    @cache
    def expanded(columns: tuple[int, ...]) -> Form:
        algebra.budget.spend(len(columns))
        if not columns:
            return algebra.one
        row = entries[-len(columns)]
        return algebra.total(
            row[column] * expanded(columns[:at] + columns[at + 1 :]) * (-1) ** at
            for at, column in enumerate(columns)
            if row[column]
        )

    return expanded(tuple(range(len(entries))))


def minor(algebra: Algebra, entries: list[list[Form]], rows: Sequence[int], columns: Sequence[int]) -> Form:
    return by_minors(algebra, [[entries[i][j] for j in columns] for i in rows])


class Determinants:
    """The matrix inside each atom that is a determinant."""

    def __init__(self, algebra: Algebra) -> None:
        self.inside: dict[Term, Matrix] = {}


def determinant(value: Value) -> Form:
    if isinstance(value, Grid):
        sizes, entries = value.sizes, value.forms
        return _of_blocks(value, sizes) if entries is None else by_minors(value.calculator.algebra, entries)
    size = value.size
    if size is ONE or not value.terms:
        return value.terms.get((), value.calculator.algebra.zero)
    if len(value.terms) == 1:
        ((word, factor),) = value.terms.items()
        return _of_multiple(value.calculator, factor, word, size)
    return _of_sum(value)


def is_invertible(value: Value) -> bool:
    algebra = value.calculator.algebra
    if isinstance(value, Matrix) and list(value.terms) == [()]:
        return algebra.signs.shows(value.terms[()], NONZERO)
    return bool(algebra.attempt(lambda: algebra.signs.shows(determinant(value), NONZERO)))


def inverse_of(matrix: Matrix) -> Matrix:
    """An inverse that a formula needs and the author has not written, so that no fact vouches for it."""
    conditions = matrix.calculator.algebra.conditions
    with conditions.in_mode(conditions.without_trust):
        return matrix.calculator.whole(matrix.term**-1)


def _of_blocks(grid: Grid, sizes: list[Term]) -> Form:
    """det [A B; C D] = det A · det(D − CA⁻¹B); with B or C zero, A need not be invertible."""
    if len(sizes) != 2:
        raise Stuck("the prover has no rule for the determinant of so many blocks")
    (a, b), (c, d) = grid.cells
    a, d = (grid.calculator.identity(size) @ block for size, block in zip(sizes, (a, d), strict=True))
    grid.calculator.algebra.use("the determinant of a block matrix")
    if not b.terms or not c.terms:
        return determinant(a) * determinant(d)
    if not is_invertible(a) and is_invertible(d):
        a, b, c, d = d, c, b, a
    return determinant(a) * determinant(d - c @ inverse_of(a) @ b)


def _of_multiple(calculator: Calculator, factor: Form, word: Word, size: Term) -> Form:
    """det cAB = cⁿ det A det B for square A and B."""
    algebra, runs = calculator.algebra, cut(word, size)
    if len(runs) > 1:
        algebra.use("the determinant of a product")
    scale = algebra.one if factor.value == 1 else algebra.normal(factor.term ** count(calculator, size).term)
    return algebra.product((scale, *(_of_run(calculator, run) for run in runs)))


def _of_run(calculator: Calculator, run: Word) -> Form:
    algebra, letter = calculator.algebra, run[0].upright
    if len(run) == 1 and letter.inner:
        match letter.kind:
            case "inverse":
                return invert(algebra, determinant(letter.inner))
            case "power":
                return algebra.normal(determinant(letter.inner).term ** letter.term.args[1])
            case "root":
                return algebra.trusted(call("sqrt", determinant(letter.inner).term))
            case "diag":
                index = sym("#diagonal")
                return algebra.normal(node("prod", index, node("entry", letter.inner.term, index), 1, letter.rows))
    if len(run) == 1 and letter.kind == "kronecker":
        a, b = map(calculator.whole, letter.term.args)
        return algebra.normal(determinant(a).term ** b.size * determinant(b).term ** a.size)
    if len(cut(run, ONE)) > 1 and algebra.holds(rel(">", run[0].rows, 1)):
        return algebra.zero
    least = min(run, transposed(run), key=order)
    return _atom(Matrix(calculator, run[0].rows, run[-1].columns, {least: algebra.one}))


def _atom(matrix: Matrix) -> Form:
    algebra, term = matrix.calculator.algebra, call("det", matrix.term)
    algebra.state(Determinants).inside[term] = matrix
    return algebra.opaque(term)


def common_factor(matrix: Matrix) -> tuple[Matrix, Matrix] | None:
    """Two square matrices whose product this sum is, if all its words start or end alike."""
    size, calculator = matrix.size, matrix.calculator
    runs = {word: cut(word, size) for word in matrix.terms}
    for end in (0, -1) if () not in runs else ():
        if len({parts[end] for parts in runs.values()}) == 1:
            run = runs[matrix.lead][end]
            rest = matrix.with_terms(
                (word[: -len(run)] if end else word[len(run) :], factor) for word, factor in matrix.terms.items()
            )
            return (rest, calculator.product(*run)) if end else (calculator.product(*run), rest)
    return None


def rank_one_part(matrix: Matrix) -> tuple[Matrix, Matrix, Matrix] | None:
    """B, u and vᵀ such that the matrix is B + uvᵀ, where B is invertible and has fewer outer products."""
    calculator = matrix.calculator
    algebra = calculator.algebra
    outer = {tuple(runs): factor for word, factor in matrix.terms.items() if len(runs := cut(word, ONE)) == 2}
    if not outer:
        return None
    left, right = pivot = min(outer, key=lambda runs: order(runs[0] + runs[1]))
    column = {runs[0]: factor for runs, factor in outer.items() if runs[1] == right}
    row = {runs[1]: factor for runs, factor in outer.items() if runs[0] == left}
    if len(row) > 1 and algebra.signs.shows(outer[pivot], NONZERO):
        row = {word: cancel(factor * invert(algebra, outer[pivot])) for word, factor in row.items()}
    else:
        row = {right: algebra.one}
    u, v = Matrix(calculator, matrix.rows, ONE, column), Matrix(calculator, ONE, matrix.columns, row)
    rest = matrix - u @ v
    return (rest, u, v) if is_invertible(rest) else None


def _of_sum(matrix: Matrix) -> Form:
    """det(B + uvᵀ) = det B · (1 + vᵀB⁻¹u), det(B + C) = det B · det(I + B⁻¹C), and det(I + AB) = det(I + BA)."""
    calculator = matrix.calculator
    algebra = calculator.algebra
    if parts := rank_one_part(matrix):
        rest, u, v = parts
        algebra.use("the matrix determinant lemma")
        return determinant(rest) * (1 + (v @ inverse_of(rest) @ u).form)
    if factors := common_factor(matrix):
        return determinant(factors[0]) * determinant(factors[1])
    if similar := _similar(matrix):
        algebra.use("Sylvester's determinant identity")
        return determinant(similar)
    options: list[tuple[Matrix, Matrix]] = []
    for word, factor in matrix.terms.items() if len(matrix.terms) == 2 else ():
        if is_invertible(part := matrix.with_terms([(word, factor)])):
            rest = inverse_of(part) @ (matrix - part)
            options += [(part, turned) for turned in _turned(rest)]
    if options:
        part, rest = min(options, key=lambda option: order(option[1].lead))
        algebra.use("Sylvester's determinant identity")
        whole = calculator.identity(rest.size) + rest
        return determinant(part) * (_atom(whole) if len(whole.terms) > 1 else determinant(whole))
    scale, monic = made_monic(min(matrix, matrix.transposed, key=lambda one: sorted(map(order, one.terms))))
    return _of_multiple(calculator, scale, (), matrix.size) * _atom(monic)


def _similar(matrix: Matrix) -> Matrix | None:
    """cI + BA for cI + AB with square A and B, where that is simpler."""
    scalar = matrix.with_terms(item for item in matrix.terms.items() if not item[0])
    factors = common_factor(matrix - scalar) if scalar.terms else None
    turned = factors and factors[1] @ factors[0] + scalar
    return turned if turned and all(len(word) < len(matrix.lead) for word in turned.terms) else None


def _turned(matrix: Matrix) -> list[Matrix]:
    """A multiple of a word, with its factors in each cyclic order, and transposed."""
    if len(matrix.terms) != 1 or () in matrix.terms:
        return []
    ((word, factor),) = matrix.terms.items()
    views = (view for turned in rotations(word) for view in (turned, transposed(turned)))
    found = (matrix.calculator.product(*view).scaled(factor) for view in views)
    return [one for one in found if len(one.terms) == 1]


def made_monic(matrix: Matrix) -> tuple[Form, Matrix]:
    """Take out the first coefficient that is known not to be zero."""
    algebra = matrix.calculator.algebra
    for word in sorted(matrix.terms, key=order, reverse=True):
        if algebra.signs.shows(scale := matrix.terms[word], NONZERO):
            inverse = invert(algebra, scale)
            return scale, matrix.with_terms((word, cancel(value * inverse)) for word, value in matrix.terms.items())
    return algebra.one, matrix
