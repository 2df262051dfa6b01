"""Inverses and powers. An inverse needs a determinant that is not zero."""

from ...terms import HALF, NATURALS, NATURALS0, Term, call, node, rel
from ..core import DEFINITION, UNDEFINED
from ..elementary.arithmetic import invert, reciprocal
from ..forms import Form, Stuck
from ..signs import NONNEGATIVE, POSITIVE
from .calculator import Calculator
from .determinants import by_minors, common_factor, is_invertible, made_monic, minor, rank_one_part
from .grids import Grid, Value, times
from .words import Matrix, cut, order, term_of_word, transposed

#: The highest power of a matrix that is multiplied out.
HIGHEST_POWER = 100


def inverse(value: Value, written: Term) -> Value:
    """The inverse, on the condition that there is one. That is said of each factor of a product."""
    calculator = value.calculator
    algebra = calculator.algebra
    if isinstance(value, Matrix) and len(value.terms) == 1:
        ((word, factor),) = value.terms.items()
        reciprocal(algebra, factor.term)
        for run in cut(word, value.size):
            if run[0].kind != "inverse" or len(run) > 1:
                upright = min(run, transposed(run), key=order)
                algebra.need(rel("!=", call("det", term_of_word(upright)), 0), otherwise=UNDEFINED)
    elif not is_invertible(value):
        condition = call("det", written)
        if written.op == "matrix" and written.dimensions == (2, 2) and all(map(calculator.is_plain, written.args)):
            a, b, c, d = written.args
            condition = a * d - b * c
        algebra.need(rel("!=", condition, 0), otherwise=UNDEFINED)
    return _of_grid(value) if isinstance(value, Grid) else _of_matrix(value)


def _of_grid(grid: Grid) -> Grid:
    """The adjugate over the determinant."""
    calculator, entries = grid.calculator, grid.forms
    if entries is None:
        return _of_blocks(grid)
    algebra, places = calculator.algebra, range(len(grid.sizes))
    algebra.use("the inverse is the adjugate over the determinant")
    scale = invert(algebra, by_minors(algebra, entries))

    def entry(i: int, j: int) -> Matrix:
        rows, columns = ([at for at in places if at != left_out] for left_out in (j, i))
        return calculator.scalar(minor(algebra, entries, rows, columns) * scale * (-1) ** (i + j))

    return Grid([entry(i, j) for j in places] for i in places)


def _of_blocks(grid: Grid) -> Grid:
    """By the Schur complement of an invertible block on the diagonal."""
    if len(grid.sizes) != 2:
        raise Stuck("the prover has no rule for the inverse of so many blocks")
    (a, b), (c, d) = grid.cells
    if not is_invertible(a):
        if not is_invertible(d):
            raise Stuck("neither block on the diagonal is known to be invertible")
        (d, c), (b, a) = _of_blocks(Grid([[d, c], [b, a]])).cells
        return Grid([[a, b], [c, d]])
    grid.calculator.algebra.use("the Schur complement")
    first = _of_matrix(a)
    last = _of_matrix(d - c @ first @ b)
    return Grid([[first + first @ b @ last @ c @ first, -(first @ b @ last)], [-(last @ c @ first), last]])


def _of_matrix(matrix: Matrix) -> Matrix:
    """(cAB)⁻¹ = B⁻¹A⁻¹/c for square A and B, and (B + uvᵀ)⁻¹ = B⁻¹ − B⁻¹uvᵀB⁻¹/(1 + vᵀB⁻¹u)."""
    calculator, size = matrix.calculator, matrix.size
    algebra = calculator.algebra
    if not matrix.terms:
        raise Stuck("it inverts a matrix that is zero")
    if len(matrix.terms) == 1:
        ((word, factor),) = matrix.terms.items()
        result = calculator.identity(size).scaled(invert(algebra, factor))
        for run in cut(word, size):
            result = _of_irreducible(matrix.with_terms([(run, algebra.one)])) @ result
        return result
    if parts := rank_one_part(matrix):
        rest, u, v = parts
        algebra.use("the Sherman–Morrison formula")
        first = _of_matrix(rest)
        return first - (first @ u @ v @ first).scaled(invert(algebra, 1 + (v @ first @ u).form))
    if factors := common_factor(matrix):
        return _of_matrix(factors[1]) @ _of_matrix(factors[0])
    scale, monic = made_monic(matrix)
    return _of_irreducible(monic).scaled(invert(algebra, scale))


def _of_irreducible(matrix: Matrix) -> Matrix:
    """A letter Q for the inverse of P, with the rules QP = PQ = I."""
    calculator, size, first = matrix.calculator, matrix.size, matrix.lead[0]
    if list(matrix.terms) == [(first,)]:
        if first.kind == "inverse" and first.inner:
            return first.inner
        if first.kind == "kronecker":
            whole = calculator.whole(call("kronecker", *(part**-1 for part in first.upright.term.args)))
            return whole.transposed if first.is_transposed else whole
    other = matrix.transposed
    term, flipped = matrix.term**-1, other.term**-1
    if term not in calculator.letters:
        if flipped in calculator.letters:
            return calculator.product(calculator.letters[flipped].transposed)
        if len(other.terms) == 1 == len(other.lead) and order(other.lead) < order(matrix.lead):
            return _of_matrix(other).transposed
        letter = calculator.letter(term, size, size, "inverse", matrix, symmetric=other == matrix)
        for side in (calculator.product(letter) @ matrix, matrix @ calculator.product(letter)):
            calculator.relations.learn(side - calculator.identity(size), DEFINITION)
    return calculator.product(calculator.letters[term])


def _root(calculator: Calculator, written: Term) -> Matrix:
    """The symmetric, positive semidefinite S with SS = A."""
    calculator.algebra.need(node("definite", written, data=False))
    matrix = calculator.whole(written)
    if not matrix.letters:
        return matrix.with_terms((word, calculator.algebra.call("sqrt", value)) for word, value in matrix.terms.items())
    letter = calculator.letter(matrix.term**HALF, matrix.size, matrix.size, "root", matrix, symmetric=True)
    calculator.relations.learn(calculator.product(letter, letter) - matrix, DEFINITION)
    return calculator.product(letter)


def _whole_power(base: Matrix, exponent: Form) -> Matrix:
    """(cA)ᵏ = cᵏAᵏ, (Aᵀ)ᵏ = (Aᵏ)ᵀ and Aʲ⁺ᵏ = AʲAᵏ for whole j, k ≥ 0; Aᵏ = A for an idempotent A and k ≥ 1."""
    calculator, size = base.calculator, base.size
    algebra = calculator.algebra
    algebra.need(node("member", exponent.term, NATURALS0))
    if base @ base == base and algebra.signs.shows(exponent, POSITIVE):
        return base
    if len(base.terms) == 1 and (factor := base.terms[base.lead]).value != 1:
        rest = _whole_power(base.with_terms([(base.lead, algebra.one)]), exponent)
        return rest.scaled(algebra.normal(factor.term**exponent.term))
    if not base.letters:
        return base if base.terms else calculator.whole(node("identity", size) * 0**exponent.term)
    other = base.transposed
    if sorted(map(order, other.terms)) < sorted(map(order, base.terms)):
        return _whole_power(other, exponent).transposed
    for part in exponent.parts() if len(exponent.terms) > 1 or exponent.atom is None else ():
        step = algebra.one if part.is_constant else algebra.monomial(next(iter(part.terms)))
        if algebra.signs.is_integer(step) and all(
            algebra.signs.shows(one, NONNEGATIVE) for one in (step, exponent - step)
        ):
            return calculator.whole(base.term ** (exponent - step).term * base.term**step.term)
    term = base.term**exponent.term
    if term not in calculator.letters:
        letter = calculator.product(calculator.letter(term, size, size, "power", base, symmetric=other == base))
        siblings = (one for one in list(calculator.letters.values()) if one.kind == "power" and one.inner == base)
        for factor_matrix in (base, *map(calculator.product, siblings)):
            calculator.relations.learn(letter @ factor_matrix - factor_matrix @ letter, DEFINITION)
    return calculator.product(calculator.letters[term])


def _is_diagonal(grid: Grid) -> bool:
    entries = grid.forms if grid.rows is grid.columns else None
    return entries is not None and not any(one for i, row in enumerate(entries) for j, one in enumerate(row) if i != j)


def power(calculator: Calculator, term: Term) -> Value:
    written, upper = term.args if term.op == "pow" else (term.args[0], HALF)
    algebra, base = calculator.algebra, calculator.value(written)
    if (isinstance(base, Matrix) and base.is_scalar) or calculator.is_plain(written):
        return calculator.scalar(algebra.normal(calculator.whole(written).form.term ** algebra.normal(upper).term))
    exponent = algebra.canonical(upper).value
    if exponent is None and isinstance(base, Matrix):
        return _whole_power(base, algebra.canonical(upper))
    if exponent is None and isinstance(base, Grid) and _is_diagonal(base):
        algebra.need(node("member", upper, NATURALS))
        return base.mapped(lambda cell: calculator.scalar(algebra.normal(cell.term**upper)))
    if exponent is None or exponent.denominator > 2 or abs(exponent.numerator) > HIGHEST_POWER:
        raise Stuck("the prover has no rule for this power of a matrix")
    if exponent.denominator == 2:
        base, written = _root(calculator, written), written**HALF
    if exponent < 0:
        base = inverse(base, written)
    result = times(base, calculator.identity(base.rows))
    for _ in range(abs(exponent.numerator) - 1):
        result = times(result, base)
    return result if exponent else calculator.identity(base.rows)
