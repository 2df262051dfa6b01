"""Traces and inner products: the scalars that a word makes."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from ...terms import OMITTED, ONE, Term, call, fresh, mul, node, substitute, sym
from ..forms import Form, Stuck
from .grids import Grid, Value, cells_of, times
from .words import Letter, Word, cut, order, rotations, term_of_word, transposed

if TYPE_CHECKING:
    from .calculator import Calculator


def count(calculator: Calculator, size: Term) -> Form:
    if size is OMITTED:
        raise Stuck("the size of a matrix is left out")
    return calculator.algebra.normal(size)


def trace(value: Value) -> Form:
    """The trace is linear, and that of an n×n identity is n."""
    calculator = value.calculator
    algebra = calculator.algebra
    if isinstance(value, Grid):
        diagonal = (calculator.identity(size) @ value.cells[at][at] for at, size in enumerate(value.sizes))
        return algebra.total([trace(cell) for cell in diagonal])
    return algebra.total([factor * _closed(calculator, word, value.size) for word, factor in value.terms.items()])


def squared_length(value: Value) -> Form:
    """‖A‖² = tr AᵀA, for a real A."""
    algebra = value.calculator.algebra
    for cell in cells_of(value):
        for factor in cell.terms.values():
            algebra.real(factor)
    return trace(times(value.transposed, value))


def _closed(calculator: Calculator, word: Word, size: Term) -> Form:
    return cyclic_trace(calculator, word) if word else count(calculator, size)


def _views(word: Word) -> list[Word]:
    """The words that have this one's trace; only those that are 1×1, if there are any."""
    turned = list(rotations(word))
    turned = [view for view in turned if view[0].rows is ONE] or turned
    return [*turned, *map(transposed, turned)]


def _least(word: Word) -> tuple[int, list[int]]:
    return min(map(order, _views(word)), default=order(()))


def cyclic_trace(calculator: Calculator, word: Word) -> Form:
    """tr AB = tr BA and tr Aᵀ = tr A. A 1×1 word is its own trace."""
    algebra, views = calculator.algebra, _views(word)
    least = min(views, key=order)
    if least[0].rows is not ONE:
        algebra.use("the cyclic property of the trace")
    elif len(runs := cut(least, ONE)) > 1:
        return algebra.product(cyclic_trace(calculator, run) for run in runs)
    for view in views:
        for pairs in calculator.relations.rewritings(view):
            others = [(new, factor) for new, factor in pairs if new not in views]
            scale = (1 - algebra.total(factor for new, factor in pairs if new in views)).value
            if scale and all(_least(new) < order(least) for new, _ in others):
                traces = [factor * _closed(calculator, new, view[0].rows) for new, factor in others]
                return algebra.total(traces) * Fraction(1, scale)
    if (known := _known(least)) is not None:
        return algebra.trusted(known)
    term = term_of_word(least) if least[0].rows is ONE else call("trace", term_of_word(least))
    calculator.traces[term] = least
    return algebra.opaque(term, kind="trace")


def _known(word: Word) -> Term | None:
    """1ᵀ1 = n, eᵢᵀAeⱼ = Aᵢⱼ, tr Σ Aᵢ = Σ tr Aᵢ, and tr(A ⊗ B) = tr A tr B."""
    kinds = [letter.kind for letter in word]
    if kinds == ["ones", "ones"]:
        return word[0].columns
    if kinds == ["kronecker"]:
        return mul(*(call("trace", part) for part in word[0].upright.term.args))
    if kinds[0] == "unit" or kinds[-1] == "unit":
        word = word if kinds[0] == "unit" else transposed(word)
        return node("entry", term_of_word(word[1:]), word[0].upright.term.args[1])
    if "sum" in kinds:
        place = kinds.index("sum")
        index, body, ends = opened_sum(word[place], term_of_word(word))
        factors = [body if at == place else letter.term for at, letter in enumerate(word)]
        return node("sum", index, call("trace", mul(*factors)), *ends)
    return None


def opened_sum(letter: Letter, beside: Term) -> tuple[Term, Term, list[Term]]:
    """The index, the body and the ends of a letter that is a sum. The index is not free in the term beside it."""
    old, body, *ends = letter.upright.term.args
    index = fresh(sym("k"), beside.free | body.free)
    body = substitute(body, {old: index})
    return index, call("transpose", body) if letter.is_transposed else body, ends
