"""What Mx = λx and x ≠ 0 say about λ."""

from ...terms import ONE, Term, mul, rel
from ..core import Algebra
from ..forms import Form
from ..signs import POSITIVE
from .calculator import Calculator
from .definiteness import QUADRATIC_FORM, sign_of
from .words import Matrix


def _eigenpair(calculator: Calculator, fact: Term) -> tuple[Matrix, Form] | None:
    """The M and λ of a fact Mx = λx, if x is known not to be zero."""
    if fact.op != "rel" or fact.relation != "=" or any(side.op != "mul" for side in fact.args):
        return None
    (*left, x), (*right, other) = (side.args for side in fact.args)
    if x is not other or x.head not in calculator.declared or (vector := calculator.whole(x)).columns is not ONE:
        return None
    matrix, value = (calculator.whole(mul(*factors)) for factors in (left, right))
    nonzero = calculator.algebra.signs.shows((vector.transposed @ vector).form, POSITIVE)
    return (matrix, value.form) if nonzero and value.is_scalar and not matrix.is_scalar else None


def _learn_of_eigenvalues(algebra: Algebra) -> bool:
    """λ has the sign of M; λ² = c if MᵀM = cI; and λ² = aλ + b if M² = aM + bI. Is there any such λ?"""
    calculator = algebra.state(Calculator)
    pairs = [pair for fact in algebra.facts.given if calculator.declared and (pair := _eigenpair(calculator, fact))]
    for matrix, value in pairs:
        algebra.signs.learn(value, sign_of(matrix), QUADRATIC_FORM)
        for square in (matrix.transposed @ matrix, matrix @ matrix):
            slope = square.terms.get(matrix.lead, algebra.zero) if matrix.terms else algebra.zero
            if not (rest := square - matrix.scaled(slope)).letters:
                square_is = rel("=", value.term**2, (slope * value + rest.terms.get((), algebra.zero)).term)
                algebra.learn(square_is, because="the eigenvalues of a matrix obey its equations")
    return bool(pairs)


def zero_by_eigenvalues(algebra: Algebra, form: Form) -> bool:
    return _learn_of_eigenvalues(algebra) and algebra.is_zero(algebra.trusted(form.term))


def sign_by_eigenvalues(algebra: Algebra, form: Form, allowed: int) -> bool:
    return _learn_of_eigenvalues(algebra) and algebra.signs.shows(algebra.trusted(form.term), allowed)
