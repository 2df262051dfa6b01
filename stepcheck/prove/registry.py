"""The areas that the prover knows, in the order in which they are asked. The large ones load on demand."""

from collections.abc import Iterable
from functools import cache

from ..terms import COMPLEXES, Constant, Term
from .core import Area, Rulebook
from .elementary import arithmetic, derivatives, gamma, known_functions, powers, trigonometry
from .forms import Kind
from .logic import equations, hypotheses, induction, piecewise, statements
from .order import inequalities, optima
from .sums import finite as sums
from .sums import inequalities as sum_inequalities
from .sums import largest_terms, products, summands
from .sums import over_sets as set_sums

# The operators, functions and constants that call for an area. Matrices and probability come together.
_MATRICES: set[Kind] = {
    *("space", "matrix", "identity", "zeros", "ones", "entry", "definite"),
    *("transpose", "det", "trace", "rank", "diag", "kronecker", "hadamard", "each", "norm"),
    *("expect", "variance", "covariance", "probability", "density", "random", "distributed", "independent", "iid"),
}
_CALCULUS: set[Kind | Constant] = {
    *("integral", "integral_over", "antiderivative", "limit", "bracket", "sum_over", "inf"),
    *("binomial", "factorial", "gamma", "beta"),
}
_NUMBERS: set[Kind | Constant] = {"i", "arg", "re", "im", "conjugate", "gcd", "lcm", "mod"}


def rulebook_for(terms: Iterable[Term]) -> Rulebook:
    parts = [part for term in terms for part in term.walk()]
    kinds = {part.data if part.is_a("call", "const") else part.op for part in parts}
    with_matrices = not _MATRICES.isdisjoint(kinds) or any(
        one.op == "apply" and one.signature.variables for one in parts
    )
    with_calculus = with_matrices or not _CALCULUS.isdisjoint(kinds)
    return _rulebook(with_matrices, with_calculus, COMPLEXES in parts or not _NUMBERS.isdisjoint(kinds))


@cache
def _rulebook(with_matrices: bool, with_calculus: bool, with_numbers: bool) -> Rulebook:
    areas: list[Area] = []
    if with_matrices:
        from . import calculus, matrices, probability

        areas += [calculus.VECTORS, matrices.PREPARATION, probability.AREA, probability.DENSITIES, matrices.AREA]
    if with_numbers:
        from .elementary import complex_functions, integers

        areas += [complex_functions.AREA, integers.AREA]
    areas += [arithmetic.AREA, powers.AREA, hypotheses.AREA, equations.AREA, largest_terms.AREA, optima.AREA]
    if with_calculus:
        from . import calculus

        areas.append(calculus.AREA)
    areas += [statements.AREA, sums.AREA, set_sums.AREA, summands.AREA, products.AREA]
    areas += [gamma.AREA, trigonometry.AREA, piecewise.AREA]
    areas += [derivatives.AREA, known_functions.AREA, inequalities.AREA, sum_inequalities.AREA, induction.AREA]
    return Rulebook([*areas, inequalities.LAST_RESORT])
