"""Symbols, sums and products of matrices, and the matrices that have a notation of their own."""

from functools import reduce

from ...terms import OMITTED, ONE, Term, call, mul, node
from ..core import Mode
from ..elementary.arithmetic import reciprocal
from ..forms import Stuck
from .calculator import Calculator
from .definiteness import note_congruence
from .grids import Grid, Value, assembled, is_scalar, plus, times
from .words import Matrix, Word, fits, term_of_word, transposed


def canonical_arguments(calculator: Calculator, term: Term) -> Term:
    algebra = calculator.algebra
    return term.with_args(
        algebra.canonical(arg).term if calculator.is_plain(arg) else calculator.value(arg).term for arg in term.args
    )


def symbol(calculator: Calculator, term: Term) -> Value:
    algebra, term = calculator.algebra, canonical_arguments(calculator, term)
    rows, columns = map(calculator.size, algebra.shapes.declared_for(term))
    if rows is ONE and columns is ONE:
        return calculator.scalar(algebra.opaque(term))
    if OMITTED in (rows, columns):
        raise Stuck("the size of a matrix is left out")
    if term.args:
        algebra.opaque(term, kind=term.op)  # calls up the facts that hold for every index
    if term in calculator.replacements:
        with algebra.conditions.in_mode(Mode.TRUST):
            return plus(Matrix(calculator, rows, columns, {}), calculator.value(calculator.replacements[term]))
    symmetric = rows is columns and not calculator.symmetric.isdisjoint((term, term.head))
    return calculator.product(calculator.letter(term, rows, columns, "symbol", symmetric=symmetric))


def addition(calculator: Calculator, term: Term) -> Value:
    return reduce(plus, (calculator.value(_with_height(calculator, part, term)) for part in term.args))


def _with_height(calculator: Calculator, part: Term, whole: Term) -> Term:
    """A multiple of a vector of ones whose size is left out takes the height of the sum that it is a part of."""
    if part.op == "ones" and part.args == (OMITTED, ONE) and (shape := calculator.algebra.shapes.of(whole)):
        return node("ones", shape[0], 1)
    if part.is_a("neg", "mul") and (last := _with_height(calculator, part.args[-1], whole)) is not part.args[-1]:
        return (
            part if any(map(calculator.algebra.shapes.of, part.args[:-1])) else part.with_args((*part.args[:-1], last))
        )
    return part


def multiplication(calculator: Calculator, term: Term) -> Value:
    """Neighbours multiply as matrices, and a run that gives a 1×1 matrix is a scalar."""
    scale, runs = calculator.algebra.one, list[tuple[Value, list[Value]]]()
    values = [calculator.value(factor) for factor in _with_sizes(calculator, term.args)]
    if any(isinstance(value, Matrix) and not value.terms and value.rows is OMITTED for value in values):
        return calculator.zero
    for value in values:
        factors = [value]
        if not is_scalar(value) and runs and fits(runs[-1][0].columns, value.rows):
            left, earlier = runs.pop()
            value, factors = _with_mixed_products(times(left, value)), [*earlier, value]
            if len(factors) < 4 and factors[0].rows is factors[-1].columns and factors[0].transposed == factors[-1]:
                middle = factors[1] if len(factors) == 3 else calculator.identity(factors[0].columns)
                note_congruence(value, middle, factors[-1])
        if isinstance(value, Matrix) and value.is_scalar:
            scale *= value.form
        else:
            runs.append((value, factors))
    if len(runs) > 1:
        raise Stuck("the shapes do not fit")
    return runs[0][0].scaled(scale) if runs else calculator.scalar(scale)


def _with_sizes(calculator: Calculator, factors: tuple[Term, ...]) -> list[Term]:
    """A vector of ones whose size is left out takes that of its neighbour."""
    sized = list(factors)
    for place, factor in enumerate(factors):
        row = factor.op == "call" and factor.function == "transpose"
        ones, beside = (factor.args[0], place + 1) if row else (factor, place - 1)
        if ones.op == "ones" and ones.args[0] is OMITTED and 0 <= beside < len(factors):
            shape = calculator.algebra.shapes.of(factors[beside])
            if shape and (size := shape[not row]) is not ONE:
                sized[place] = factor.with_args([node("ones", size, 1)] if row else [size, ONE])
    return sized


def division(calculator: Calculator, term: Term) -> Value:
    return calculator.value(term.args[0]).scaled(reciprocal(calculator.algebra, term.args[1]))


def written_out(calculator: Calculator, term: Term) -> Value:
    """Where there are no blocks, a zero is one entry."""
    width = term.dimensions[1]
    cells = [calculator.whole(arg) for arg in term.args]
    if all(cell.is_scalar or (not cell.terms and cell.rows is OMITTED) for cell in cells):
        cells = [calculator.scalar(cell.form) for cell in cells]
    return assembled([cells[start : start + width] for start in range(0, len(cells), width)])


def zeros(calculator: Calculator, term: Term) -> Value:
    rows, columns = map(calculator.size, term.args)
    return calculator.zero if OMITTED in (rows, columns) else Matrix(calculator, rows, columns, {})


def ones(calculator: Calculator, term: Term) -> Value:
    """A matrix of ones is the outer product of two vectors of ones. A size left out is the only one there is."""
    heights = {calculator.size(rows) for rows, _ in calculator.declared.values()}

    def vector(size: Term) -> Matrix:
        if size is OMITTED:
            if len(heights) != 1:
                raise Stuck("the size of a vector of ones is left out")
            (size,) = heights
        if size is ONE:
            return calculator.identity(ONE)
        return calculator.product(calculator.letter(node("ones", size, 1), size, ONE, "ones"))

    rows, columns = (vector(calculator.size(size)) for size in term.args)
    return rows @ columns.transposed


def unit(calculator: Calculator, term: Term) -> Value:
    """The column with a one in a single place, which derivatives of entries need."""
    term = canonical_arguments(calculator, term)
    if term.args[0] is ONE:
        return calculator.identity(ONE)
    return calculator.product(calculator.letter(term, term.args[0], ONE, "unit"))


def diagonal(calculator: Calculator, term: Term) -> Value:
    """diag is linear in its vector, and diag(1) = I."""
    vector = calculator.value(node("matrix", *term.args, data=(len(term.args), 1)) if term.args[1:] else term.args[0])
    if vector.columns is not ONE:
        raise Stuck("the prover has no rule for the diagonal of a matrix")
    if isinstance(vector, Grid):
        places, nothing = range(len(vector.cells)), calculator.scalar(calculator.algebra.zero)
        return Grid([vector.cells[i][0] if i == j else nothing for j in places] for i in places)
    size = vector.rows
    result = Matrix(calculator, size, size, {})
    for word, factor in vector.terms.items():
        part = calculator.identity(size)
        if word and [letter.kind for letter in word] != ["ones"]:
            inner = calculator.product(*word)
            part = calculator.product(
                calculator.letter(call("diag", inner.term), size, size, "diag", inner, symmetric=True)
            )
        result += part.scaled(factor)
    return result


def kronecker(calculator: Calculator, term: Term) -> Value:
    """A ⊗ B is bilinear, (A ⊗ B)ᵀ = Aᵀ ⊗ Bᵀ, and (A ⊗ B)(C ⊗ D) = AC ⊗ BD."""
    first, second = map(calculator.value, term.args)
    if isinstance(first, Grid) and (outer := first.forms) and isinstance(second, Grid) and (inner := second.forms):
        return Grid([calculator.scalar(x * y) for x in row for y in line] for row in outer for line in inner)
    a, b = map(calculator.whole, term.args)
    if OMITTED in (a.rows, b.rows):
        raise Stuck("the size of a matrix is left out")
    if a.is_scalar or b.is_scalar:
        return b.scaled(a.form) if a.is_scalar else a.scaled(b.form)
    rows, columns = calculator.size(a.rows * b.rows), calculator.size(a.columns * b.columns)

    def pair(left: Word, right: Word) -> Term:
        sides = ((left, a.rows), (right, b.rows))
        return call("kronecker", *(term_of_word(word) if word else node("identity", size) for word, size in sides))

    def word_of(left: Word, right: Word) -> Word:
        own, flipped = pair(left, right), pair(transposed(left), transposed(right))
        if not left and not right:
            return ()
        if own is not flipped and flipped in calculator.letters:
            return (calculator.letters[flipped].transposed,)
        return (calculator.letter(own, rows, columns, "kronecker", symmetric=own is flipped),)

    pairs = [(word_of(left, right), x * y) for left, x in a.terms.items() for right, y in b.terms.items()]
    return calculator.matrix(rows, columns, pairs)


def _with_mixed_products(value: Value) -> Value:
    if isinstance(value, Matrix) and any(letter.kind == "kronecker" for letter in value.letters):
        for word, factor in list(value.terms.items()):
            if (merged := _mixed_product(value.calculator, word)) is not None:
                value = value - value.with_terms([(word, factor)]) + merged.scaled(factor)
    return value


def _mixed_product(calculator: Calculator, word: Word) -> Matrix | None:
    """The word, with two neighbouring Kronecker products multiplied factor by factor, if their shapes allow it."""
    for place in range(len(word) - 1):
        if word[place].kind == word[place + 1].kind == "kronecker":
            left, right = (
                [call("transpose", part) if letter.is_transposed else part for part in letter.upright.term.args]
                for letter in word[place : place + 2]
            )
            if calculator.whole(left[0]).columns is calculator.whole(right[0]).rows:
                calculator.algebra.use("the mixed-product property")
                merged = call("kronecker", *map(mul, left, right))
                return calculator.whole(mul(term_of_word(word[:place]), merged, term_of_word(word[place + 2 :])))
    return None
