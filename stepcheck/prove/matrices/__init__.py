"""Vectors and matrices, written out or of symbolic size."""

from ...terms import ONE, Op, Term
from ..core import Algebra, Area
from ..forms import Form, Stuck
from . import (
    arithmetic,
    contractions,
    definiteness,
    entries,
    entrywise,
    facts,
    gradients,
    quadratics,
    ranks,
    statements,
    zeros,
)
from .calculator import Calculator
from .determinants import determinant
from .eigenvalues import sign_by_eigenvalues, zero_by_eigenvalues
from .grids import Grid, is_scalar
from .inverses import power
from .operators import finite_sum
from .traces import trace


def _scalar(algebra: Algebra, term: Term) -> Form | None:
    """The value of a scalar that is made of matrices, such as xᵀAx."""
    calculator = algebra.state(Calculator)
    return None if calculator.is_plain(term) else calculator.whole(term).form


def _bars(algebra: Algebra, term: Term) -> Form | None:
    """|A| is the determinant of a square matrix, and the length of a vector."""
    calculator = algebra.state(Calculator)
    if calculator.is_plain(term.args[0]):
        return None
    value = calculator.value(term.args[0])
    if is_scalar(value):
        return None
    return definiteness.norm(algebra, term) if ONE in (value.rows, value.columns) else determinant(value)


def _function(algebra: Algebra, term: Term) -> Form | None:
    """An unknown function of matrices."""
    calculator = algebra.state(Calculator)
    if not calculator.is_plain(term):
        return calculator.whole(term).form
    if all(map(calculator.is_plain, term.args)):
        return None
    return algebra.opaque(arithmetic.canonical_arguments(calculator, term))


def _derivative(algebra: Algebra, term: Term) -> Form | None:
    calculator = algebra.state(Calculator)
    if calculator.declared and gradients.varies_a_matrix(calculator, term):
        value = gradients.derivative_value(calculator, term)
        if isinstance(value, Grid):
            raise Stuck("the prover has no rule for this use of a matrix")
        return value.form
    return None


def _optimum(algebra: Algebra, term: Term) -> Form | None:
    calculator = algebra.state(Calculator)
    return calculator.whole(term).form if any(variable in calculator.declared for variable in term.bound) else None


AREA = Area(
    matrices={
        **dict.fromkeys(("sym", "idx", "apply"), arithmetic.symbol),
        **dict.fromkeys(("pow", "sqrt"), power),
        **dict.fromkeys(("diff", "at"), gradients.derivative_value),
        "add": arithmetic.addition,
        "neg": lambda calculator, term: calculator.value(term.args[0]).scaled(-calculator.algebra.one),
        "mul": arithmetic.multiplication,
        "div": arithmetic.division,
        "transpose": lambda calculator, term: calculator.value(term.args[0]).transposed,
        "matrix": arithmetic.written_out,
        "identity": lambda calculator, term: calculator.identity(calculator.size(term.args[0])),
        "zeros": arithmetic.zeros,
        "ones": arithmetic.ones,
        "unit": arithmetic.unit,
        "diag": arithmetic.diagonal,
        "kronecker": arithmetic.kronecker,
        "hadamard": entrywise.product,
        "each": entrywise.function,
        "sum": finite_sum,
        "optimum": quadratics.optimum,
        "beside": gradients.beside,
    },
    values={
        **dict.fromkeys(
            ("mul", "transpose", "matrix", "identity", "zeros", "ones", "diag", "beside", "hadamard", "each"), _scalar
        ),
        **dict.fromkeys(("diff", "at"), _derivative),
        **dict.fromkeys(("idx", "apply"), _function),
        "abs": _bars,
        "optimum": _optimum,
        "rank": ranks.rank,
        "det": lambda algebra, term: determinant(algebra.state(Calculator).value(term.args[0])),
        "trace": lambda algebra, term: trace(algebra.state(Calculator).value(term.args[0])),
        "norm": definiteness.norm,
        "entry": entries.entry,
    },
    statements={
        "rel": statements.prove_relation,
        "definite": statements.prove_definite,
        "member": statements.prove_member,
    },
    facts={"rel": facts.learn_relation, "definite": facts.learn_definite},
    lemmas={"rank": ranks.bound_rank, "trace": definiteness.bound_trace, "det": definiteness.bound_determinant},
    derivatives={
        **dict.fromkeys(("each", "hadamard"), entrywise.in_a_scalar),
        **dict.fromkeys(
            ("matrix", "diag", "beside", "pow", "det", "abs", "norm", "transpose", "trace", "entry"),
            gradients.in_a_scalar,
        ),
    },
    zeros=(zeros.by_consequences, entries.by_entries, contractions.by_contraction),
    searches=(zeros.by_null_vector, zero_by_eigenvalues),
    signs=(quadratics.by_completing_the_square, sign_by_eigenvalues),
)
_FIRST: tuple[Op, ...] = ("member", "definite", "forall", "distributed")
#: Asked before every other area, so that the facts are met in a useful order.
PREPARATION = Area(facts={**dict.fromkeys(_FIRST, facts.prepare), "rel": ranks.learn_full_rank})
