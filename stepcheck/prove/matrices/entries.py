"""Entries: (AB)ᵢⱼ = Σₖ AᵢₖBₖⱼ, which links matrices to sums."""

from functools import partial
from itertools import pairwise

from ...terms import OMITTED, ONE, Term, call, fresh, mul, node, replace, sym
from ..core import DEFINITION, Algebra
from ..forms import Form, Stuck
from .calculator import Calculator
from .definiteness import QUADRATIC_FORM, sign_of
from .determinants import Determinants
from .entrywise import entry_of
from .grids import Grid, Value
from .traces import opened_sum
from .words import Letter, Matrix, Word, term_of_word

#: The most rows of a matrix that is only named and whose determinant or inverse is worked out from its entries.
LARGEST_WRITTEN_OUT = 3


def _check_range(algebra: Algebra, index: Term, size: Term) -> None:
    """A symbol that is only ever an index stands for any of the places."""
    inside = node("member", index, node("range", 1, size))
    if size is not OMITTED and not algebra.holds(inside):
        if index.op == "sym" and index not in algebra.variables.bound and index not in size.free:
            algebra.use("an index of an entry lies within the matrix")
            algebra.learn(inside, because="an index of an entry lies within the matrix")
        else:
            algebra.need(inside)


def _place(value: Value, indices: list[Term]) -> list[Term]:
    if len(indices) == 1 and ONE in (value.rows, value.columns):
        return [indices[0], ONE] if value.columns is ONE else [ONE, indices[0]]
    if len(indices) != 2:
        raise Stuck("an entry needs one index for each side of its matrix")
    return indices


def entry(algebra: Algebra, term: Term) -> Form:
    calculator = algebra.state(Calculator)
    value = calculator.value(term.args[0])
    i, j = _place(value, [algebra.canonical(index).term for index in term.args[1:]])
    _check_range(algebra, i, value.rows)
    _check_range(algebra, j, value.columns)
    if isinstance(value, Grid):
        entries = value.forms
        if entries is None or not i.op == j.op == "num":
            raise Stuck("it is not known which entry is meant")
        return entries[int(i.number) - 1][int(j.number) - 1]
    form = algebra.total([factor * _of_word(calculator, word, i, j) for word, factor in value.terms.items()])
    if i is j and value.rows is value.columns and not form.is_constant:
        for part, matrix in ((form, value), (1 - form, calculator.identity(value.rows) - value)):
            algebra.signs.defer(form.atoms(), part, partial(sign_of, matrix), QUADRATIC_FORM)
    return form


def _of_word(calculator: Calculator, word: Word, i: Term, j: Term) -> Form:
    if len(word) == 1:
        return _of_letter(calculator, word[0], i, j)
    return calculator.algebra.normal(_summed(word, i, j) if word else call("delta", i, j))


def _summed(word: Word, i: Term, j: Term) -> Term:
    """An entry of a product, as a sum over the inner dimensions."""
    taken, inner = set(term_of_word(word).free | i.free | j.free), []
    for letter in word[1:]:
        inner.append(ONE if letter.rows is ONE else fresh(sym("k"), taken))
        taken.add(inner[-1])
    places = pairwise((i, *inner, j))
    result = mul(*(node("entry", letter.term, *place) for letter, place in zip(word, places, strict=True)))
    for index, letter in zip(inner, word[1:], strict=True):
        result = result if index is ONE else node("sum", index, result, 1, letter.rows)
    return result


def _of_letter(calculator: Calculator, letter: Letter, i: Term, j: Term) -> Form:
    algebra, inner = calculator.algebra, letter.inner
    if letter.is_transposed:
        return _of_letter(calculator, letter.transposed, j, i)
    match letter.kind:
        case "ones":
            return algebra.one
        case "unit":
            return algebra.normal(call("delta", i, letter.term.args[1]))
        case "diag" if inner:
            return algebra.normal(call("delta", i, j) * node("entry", inner.term, i))
        case "inverse" if inner and [[part.kind for part in word] for word in inner.terms] == [["diag"]]:
            return algebra.trusted(call("delta", i, j) / node("entry", inner.term, i, i))
        case "inverse" if inner and _is_small(letter.rows) and i.op == j.op == "num":
            return algebra.trusted(node("entry", _written_out(inner) ** -1, i, j))
        case "entrywise":
            return algebra.trusted(entry_of(letter.term, i, j))
        case "sum":
            index, body, ends = opened_sum(letter, mul(letter.term, i, j))
            return algebra.normal(node("sum", index, node("entry", body, i, j), *ends))
    if letter.transposed is letter and repr(j) < repr(i):
        i, j = j, i
    indices = [i] if letter.columns is ONE else [i, j]
    return algebra.opaque(node("entry", letter.term, *indices), *map(algebra.normal, indices))


def _is_small(size: Term) -> bool:
    return size.op == "num" and size.number <= LARGEST_WRITTEN_OUT


def _written_out(matrix: Matrix) -> Term:
    places = range(1, matrix.size.integer + 1)
    return node("matrix", *(node("entry", matrix.term, i, j) for i in places for j in places), data=(len(places),) * 2)


def uses_entries(calculator: Calculator) -> bool:
    """Whether anything met so far is about single entries."""
    kinds = {letter.kind for letter in calculator.letters.values()}
    small = any(_is_small(letter.rows) and _is_small(letter.columns) for letter in calculator.letters.values())
    entries = (atom for atom in calculator.algebra.atoms if atom.kind == "entry")
    return small or not kinds.isdisjoint(("diag", "unit", "entrywise")) or any(entries)


def by_entries(algebra: Algebra, form: Form) -> bool:
    """Write each trace and inner product as a sum of products of entries."""
    calculator = algebra.state(Calculator)
    if not calculator.letters or not uses_entries(calculator):
        return False
    sums = {}
    for part in form.term.walk():
        if part.op != "entry" and (word := calculator.traces.get(part)):
            index = ONE if word[0].rows is ONE else fresh(sym("l"), part.free)
            body = _summed(word, index, index)
            sums[part] = body if index is ONE else node("sum", index, body, 1, word[0].rows)
        elif (matrix := algebra.state(Determinants).inside.get(part)) and _is_small(matrix.size):
            sums[part] = call("det", _written_out(matrix))
            algebra.signs.learn(algebra.trusted(sums[part]), algebra.signs.of(algebra.trusted(part)), DEFINITION)
    if sums:
        algebra.use("the entries of a product")
    return bool(sums) and algebra.is_zero(algebra.trusted(replace(form.term, sums)))
