"""Linear operators on matrices, such as sums and expectations: what does not vary comes out on the left or right."""

from collections.abc import Callable

from ...terms import ONE, Term, node, substitute
from ..forms import Form
from ..sums.closed import picked
from ..sums.finite import total
from ..sums.ranges import MOST_TERMS, Range
from .calculator import Calculator
from .definiteness import note_average
from .grids import Grid, Value, plus
from .words import Matrix, Word, cut, order, rotations, transposed

Varies = Callable[[Term], bool]
#: Gives the operator's value on a scalar monomial times a word, both of which vary from end to end.
Operator = Callable[[Form, Word], Matrix]


def span_of(word: Word, varies: Varies) -> tuple[int, int]:
    """Where the letters that vary start and end."""
    places = [place for place, letter in enumerate(word) if varies(letter.term)]
    return (places[0], places[-1] + 1) if places else (0, 0)


def varying_traces(calculator: Calculator, weight: Form) -> tuple[list[Word], Form]:
    """The words of the traces that are factors of a monomial, and its other factors."""
    words, rest = [], calculator.algebra.one
    for atom, exponent in weight.powers():
        if atom.term in calculator.traces and exponent in (1, 2):
            words += [calculator.traces[atom.term]] * int(exponent)
        else:
            rest *= atom**exponent
    return words, rest


def leading(run: Word, varies: Varies) -> Word | None:
    """An inner product as yᵀ⋯a, if y is the one letter in it that varies."""
    views = (view for view in (run, transposed(run)) if view[0].rows is ONE and span_of(view, varies) == (0, 1))
    return next(views, None)


def _absorbed(calculator: Calculator, weight: Form, word: Word, varies: Varies) -> tuple[Form, Word]:
    """x(yᵀa) = (xyᵀ)a: take into the word an inner product that varies, where it has one end that does."""
    traces, rest = varying_traces(calculator, weight)
    start, end = span_of(word, varies)
    if len(traces) == 1 and end == start + 1 and (run := leading(traces[0], varies)):
        if word[start].columns is ONE:
            return rest, word[:end] + run + word[end:]
        if word[start].rows is ONE:
            return rest, word[:start] + transposed(run) + word[start:]
    return weight, word


def tightest(word: Word, varies: Varies) -> Word:
    """The word with the same trace in which the letters that vary come first, as close together as they can be."""
    views = [view for turned in rotations(word) for view in (turned, transposed(turned)) if varies(view[0].term)]
    return min(views, key=lambda view: (span_of(view, varies)[1], -len(cut(view[: span_of(view, varies)[1]], ONE))))


def through(calculator: Calculator, weight: Form, word: Word, varies: Varies, operator: Operator) -> Matrix:
    """The operator's value on a monomial times a word in which something varies."""
    start, end = span_of(word, varies)
    core = word[start:end]
    if order(transposed(core)) < order(core):
        result = operator(weight, transposed(core)).transposed
    else:
        result = operator(weight, core)
    pairs = ((word[:start] + middle + word[end:], factor) for middle, factor in result.terms.items())
    return calculator.matrix(word[0].rows, word[-1].columns, pairs)


def linearly(value: Value, varies: Varies, on_scalars: Callable[[Form], Form], operator: Operator) -> Value:
    """Apply a linear operator to each cell, word and monomial."""
    calculator = value.calculator

    def apply(matrix: Matrix) -> Matrix:
        result = matrix.with_terms(())
        for word, coefficient in matrix.terms.items():
            if not any(varies(letter.term) for letter in word):
                result += matrix.with_terms([(word, on_scalars(coefficient))])
                continue
            for weight, constant in coefficient.split(lambda atom: varies(atom.term)).items():
                result += through(calculator, *_absorbed(calculator, weight, word, varies), varies, operator).scaled(
                    constant
                )
        return result

    return value.mapped(apply) if isinstance(value, Grid) else apply(value)


def weighted(calculator: Calculator, weight: Form, core: Word) -> Matrix:
    """A monomial times a word, left as it is."""
    return Matrix(calculator, core[0].rows, core[-1].columns, {core: weight})


def finite_sum(calculator: Calculator, term: Term) -> Value:
    """Σ AMᵢB = A(Σ Mᵢ)B, where A and B do not depend on the index."""
    algebra = calculator.algebra
    span = Range.of(algebra, term)

    def at(point: Term, body: Term = term.args[1], index: Term = term.args[0]) -> Value:
        return calculator.value(substitute(body, {index: point}))

    def letter(weight: Form, core: Word) -> Matrix:
        inner = weighted(calculator, weight, core)
        if used := algebra.attempt(lambda: picked(span, weight)):
            algebra.use(used.name)
            return calculator.whole(substitute(inner.term, {span.index: dict(used.values)["j"]}))
        renamed = Range(algebra, span.name, span.low, span.high, node("sum", span.index, inner.term, *span.domain.args))
        if renamed.index is not span.index:
            moved = at(renamed.index, inner.term, span.index)
            inner = moved if isinstance(moved, Matrix) else inner
        whole = node("sum", renamed.index, inner.term, *span.domain.args)
        symmetric = transposed(core) == core
        return calculator.product(
            calculator.letter(whole, inner.rows, inner.columns, "sum", inner, symmetric=symmetric)
        )

    if isinstance(count := span.count.value, int) and count <= MOST_TERMS:
        result: Value = calculator.zero
        for step in range(count):
            result = plus(result, at((span.low + step).term))
        return result
    algebra.use("linearity of sums")
    body = at(span.index)
    result = linearly(body, lambda part: span.index in part.free, lambda form: total(span, form), letter)
    note_average(result, body)
    return result
