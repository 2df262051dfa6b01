"""Quadratic functions of a vector: their signs, and their least and greatest values."""

from fractions import Fraction
from itertools import permutations

from ...terms import ONE, TRUE, Term, substitute
from ..core import Algebra, nested
from ..forms import Form, Stuck
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, negated
from .calculator import Calculator
from .definiteness import sign_of
from .determinants import inverse_of
from .grids import Value
from .operators import varying_traces
from .words import Letter, Matrix, transposed


def quadratic_in(calculator: Calculator, form: Form, x: Letter) -> tuple[Matrix, Matrix, Form] | None:
    """The symmetric A, the column b and the scalar c, free of the vector x, for which a form is xᵀAx + 2bᵀx + c."""
    algebra, head = calculator.algebra, x.term.head
    a, b = Matrix(calculator, x.rows, x.rows, {}), Matrix(calculator, x.rows, ONE, {})
    parts = form.split_on(head)
    c = parts.pop(algebra.one, algebra.zero)
    for monomial, factor in parts.items():
        runs, rest = varying_traces(calculator, monomial)
        runs = [run if run[0] is x.transposed else transposed(run) for run in runs]
        word = runs[0] + transposed(runs[1]) if len(runs) == 2 else runs[0] if len(runs) == 1 else ()
        inner = word[1:-1] if word and word[-1] is x else word[1:]
        if rest != algebra.one or word[:1] != (x.transposed,) or any(head in letter.term.free for letter in inner):
            return None
        half = calculator.matrix(x.rows, x.rows if word[-1] is x else ONE, [(inner, factor * Fraction(1, 2))])
        a, b = (a + half + half.transposed, b) if word[-1] is x else (a, b + half)
    return a, b, c


@nested(3)
def by_completing_the_square(algebra: Algebra, form: Form, allowed: int) -> bool:
    """xᵀAx + 2bᵀx + c ≥ c − bᵀA⁻¹b for a definite A, and ≥ c if b = 0 and A is semidefinite."""
    calculator = algebra.state(Calculator)
    if allowed == NONZERO or not calculator.traces:
        return False
    if allowed & NEGATIVE:
        form, allowed = -form, negated(allowed)
    if len(form.terms) == 2 and any(power.denominator == 2 for part in form.parts() for _, power in part.powers()):
        pairs = permutations(form.parts())
        return any(algebra.signs.shows(a, NONNEGATIVE) and algebra.has_sign(a * a - b * b, allowed) for a, b in pairs)
    for x in [x for x in calculator.letters.values() if x.kind == "symbol" and x.columns is ONE]:
        if x.term.head in form.free and (parts := quadratic_in(calculator, form, x)):
            a, b, c = parts
            sign = sign_of(a)
            if sign & NEGATIVE or (b.terms and sign != POSITIVE):
                continue
            least = c - (b.transposed @ inverse_of(a) @ b).form if b.terms else c
            if algebra.has_sign(least, allowed) or (allowed & NULL and algebra.is_zero(least)):
                algebra.use("completing the square")
                return True
    return False


def optimum(calculator: Calculator, term: Term) -> Value | None:
    """xᵀAx + 2bᵀx + c is least at x = −A⁻¹b alone, if A is positive definite."""
    algebra, (variables, body, constraint) = calculator.algebra, term.args
    if not any(variable in calculator.declared for variable in term.bound):
        return None
    unconstrained = constraint is TRUE or (constraint.op == "member" and constraint.args[1].op == "space")
    if len(variables.args) == 1 and unconstrained and calculator.declared[variables.args[0]][1] is ONE:
        x = calculator.new_vector(calculator.declared[variables.args[0]][0])
        direction = 1 if term.optimum in ("min", "argmin", "inf") else -1
        body = substitute(body, {variables.args[0]: x})
        form = algebra.normal(body)
        if len(form.terms) == 1 and form.atoms("exp") and algebra.signs.shows(form, POSITIVE):
            form = algebra.call("log", form)
        if x in calculator.letters and (parts := quadratic_in(calculator, form * direction, calculator.letters[x])):
            a, b, _ = parts
            if not sign_of(a) & NEGATIVE:
                point = -(inverse_of(a) @ b)
                algebra.use("completing the square")
                return point if term.optimum.startswith("arg") else calculator.value(substitute(body, {x: point.term}))
    raise Stuck("the prover could not find the global optimum")
