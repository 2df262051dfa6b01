"""Products and functions that act on each entry: a ⊙ b and f(a). Each is a letter whose entries are known."""

from itertools import product as pairs

from ...terms import ONE, Term, add, call, mul, node, number, substitute, sym
from ..core import Algebra
from ..elementary.derivatives import Derivative, derivative
from ..forms import Stuck
from .calculator import Calculator
from .grids import Grid, Value, is_scalar
from .words import Matrix, shared


def entry_of(term: Term, i: Term, j: Term) -> Term:
    if term.op == "each":
        t, body, matrix = term.args
        return substitute(body, {t: node("entry", matrix, i, j)})
    return mul(*(node("entry", factor, i, j) for factor in term.args))


def _written_out(term: Term, grid: Grid) -> Value:
    if grid.forms is None:
        raise Stuck("the prover has no rule for an entrywise operation on blocks")
    places = [(number(i + 1), number(j + 1)) for i in range(len(grid.heights)) for j in range(len(grid.widths))]
    cells = (entry_of(term, *place) for place in places)
    return grid.calculator.value(node("matrix", *cells, data=(len(grid.heights), len(grid.widths))))


def _letter(calculator: Calculator, term: Term, rows: Term, columns: Term) -> Matrix:
    """Every entry must be defined."""
    algebra = calculator.algebra
    i = ONE if rows is ONE else algebra.bind(sym("i"), node("range", 1, rows), term)
    j = ONE if columns is ONE else algebra.bind(sym("j"), node("range", 1, columns), term, i)
    algebra.normal(entry_of(term, i, j))
    algebra.use("working entry by entry")
    return calculator.product(calculator.letter(term, rows, columns, "entrywise"))


def product(calculator: Calculator, term: Term) -> Value:
    """a ⊙ b is bilinear and symmetric, and a ⊙ 1 = a."""
    a, b = map(calculator.value, term.args)
    if any(isinstance(factor, Matrix) and not factor.terms for factor in (a, b)):
        return (b if is_scalar(a) or a.rows is calculator.zero.rows else a).scaled(calculator.algebra.zero)
    rows, columns = shared(a.rows, b.rows), shared(a.columns, b.columns)
    if isinstance(a, Grid) or isinstance(b, Grid):
        return _written_out(term, next(factor for factor in (a, b) if isinstance(factor, Grid)))
    if a.is_scalar:
        return b.scaled(a.form)
    result = Matrix(calculator, rows, columns, {})
    for (left, x), (right, y) in pairs(a.terms.items(), b.terms.items()):
        factors = [a.with_terms([(word, calculator.algebra.one)]) for word in (left, right)]
        others = [one for one in factors if {letter.kind for letter in one.letters} != {"ones"}] or factors[:1]
        whole = call("hadamard", *sorted((one.term for one in others), key=repr))
        result += (_letter(calculator, whole, rows, columns) if others[1:] else others[0]).scaled(x * y)
    return result


def function(calculator: Calculator, term: Term) -> Value:
    t, body, argument = term.args
    value = calculator.value(argument)
    if isinstance(value, Grid):
        return _written_out(term, value)
    shape = calculator.algebra.shapes.of(argument)
    if shape is None or value.is_scalar:
        return calculator.value(substitute(body, {t: argument}))
    rows, columns = map(calculator.size, shape)
    return _letter(calculator, node("each", t, body, value.term if value.terms else argument), rows, columns)


def slopes(algebra: Algebra, term: Term) -> list[tuple[Term, Term]]:
    """Each operand, and the derivatives of the term's entries in that operand's: b for the a of a ⊙ b, and f′(a)."""
    if term.op == "each":
        t, body, matrix = term.args
        return [(matrix, node("each", t, derivative(algebra, body, t), matrix))]
    a, b = term.args
    return [(a, b), (b, a)]


def in_a_scalar(rule: Derivative, term: Term) -> Term:
    """The chain rule and the product rule, entry by entry."""
    parts = [call("hadamard", slope, rule.of(operand)) for operand, slope in slopes(rule.algebra, term)]
    if term.op == "each":
        parts.append(term.with_args((term.args[0], rule.of(term.args[1]), term.args[2])))
    return add(*parts)
