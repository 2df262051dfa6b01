"""Random vectors and matrices: E[AXB] = A E[X] B, and Cov(X, Y) = E[XYᵀ] − E[X]E[Y]ᵀ."""

from collections.abc import Sequence
from functools import partial

from ...terms import ONE, Term, call, mul, node, ordered
from ...terms.statements import is_statement, operands_and_givens
from ..core import Algebra
from ..forms import Form, Stuck
from ..matrices.calculator import Calculator
from ..matrices.definiteness import note_average
from ..matrices.grids import Value
from ..matrices.operators import Varies, leading, linearly, through, tightest, varying_traces, weighted
from ..matrices.traces import opened_sum, trace
from ..matrices.words import Matrix, Word, transposed
from .independence import Independence
from .randomness import Randomness, presume_mean

#: The weight of each random factor of an expectation, which makes a stated moment replace the expectation.
WEIGHT = 1000


def _unknown(algebra: Algebra, givens: Sequence[Term]) -> Varies:
    randomness = algebra.state(Randomness)
    return lambda term: not randomness.is_known(term, givens)


def _of_core(calculator: Calculator, givens: Sequence[Term], weight: Form, core: Word) -> Matrix:
    """The expectation of a monomial times a word whose ends are random."""
    algebra = calculator.algebra
    randomness, independence = algebra.state(Randomness), algebra.state(Independence)
    inner = weighted(calculator, weight, core)
    factors = [*((atom**exponent).term for atom, exponent in weight.powers()), *(letter.term for letter in core)]
    for place, letter in enumerate(core, len(factors) - len(core)):
        ends = letter.upright.term.args[2:]
        if letter.kind == "sum" and randomness.varies(letter.term) and not randomness.of_all(ends):
            index, factors[place], _ = opened_sum(letter, mul(inner.term, *givens))
            return calculator.whole(node("sum", index, node("expect", mul(*factors), *givens), *ends))
    if givens:
        if independence.holds(randomness.sources(inner.term), randomness.of_all(givens)):
            return calculator.whole(node("expect", inner.term))
    elif simpler := independence.separated(factors) or _by_tower(weight, core):
        return calculator.whole(simpler)
    elif (first := independence.representative(inner.term)) is not inner.term:
        return calculator.whole(node("expect", first))
    presume_mean(algebra, factors)
    term = node("expect", inner.term, *givens)
    if term not in calculator.letters:
        letter = calculator.letter(term, inner.rows, inner.columns, "expect", inner, symmetric=transposed(core) == core)
        letter.weight = letter.transposed.weight = letter.weight + WEIGHT * len(core)
    return calculator.product(calculator.letters[term])


def _by_tower(weight: Form, core: Word) -> Term | None:
    """E[E[X | Y]] = E[X]."""
    inner = core[0].inner if weight.is_constant and len(core) == 1 and core[0].kind == "expect" else None
    return node("expect", inner.term) if inner else None


def expectation(calculator: Calculator, term: Term) -> Value:
    algebra, givens = calculator.algebra, ordered(set(term.args[1:]))
    body = calculator.value(term.args[0])
    if isinstance(body, Matrix) and (body.is_scalar or not body.terms):
        return calculator.scalar(algebra.normal(term)) if body.terms else body
    if any(map(is_statement, givens)):
        raise Stuck("the prover has no rule for the expectation of a matrix given an event")
    algebra.use("linearity of expectation, where the moments named exist")

    def of_scalar(form: Form) -> Form:
        return algebra.normal(node("expect", form.term, *givens))

    result = linearly(body, _unknown(algebra, givens), of_scalar, partial(_of_core, calculator, givens))
    note_average(result, body)
    return result


def covariance(calculator: Calculator, term: Term) -> Value:
    operands, givens = operands_and_givens(term)
    if any(calculator.value(operand).columns is not ONE for operand in operands):
        raise Stuck("the prover has no rule for the covariance of a matrix")
    x, y = (operand - node("expect", operand, *givens) for operand in (operands[0], operands[-1]))
    return calculator.value(node("expect", x * call("transpose", y), *givens))


def mean_of_traces(algebra: Algebra, monomial: Form, givens: Sequence[Term]) -> Form | None:
    """E[tr AX] = tr(A E[X]), so E[xᵀAx] = tr(A E[xxᵀ]) and E[aᵀx · yᵀb] = aᵀE[xyᵀ]b. An entry xᵢ is eᵢᵀx."""
    calculator, varies = algebra.state(Calculator), _unknown(algebra, givens)
    for atom in monomial.atoms("entry"):
        letter = calculator.letters[atom.term.args[0]]
        sizes = zip((letter.rows, letter.columns), atom.term.args[1:], strict=False)
        row, *column = (calculator.whole(node("unit", *pair)).lead for pair in sizes)
        calculator.traces[atom.term] = (*transposed(row), letter, *(column[0] if column else ()))
    words, weight = varying_traces(calculator, monomial)
    if len(words) == 2 and (left := leading(words[0], varies)) and (right := leading(words[1], varies)):
        words = [transposed(left) + right]
    if len(words) != 1:
        return None
    return trace(through(calculator, weight, tightest(words[0], varies), varies, partial(_of_core, calculator, givens)))
