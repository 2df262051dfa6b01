"""Random variables: expectations, probabilities and the named distributions."""

from __future__ import annotations

from ...terms import Term, node
from ..area import Area
from ..derivatives import Derivative
from ..forms import Stuck
from . import bounds, distributions, events, expectation, statements, vectors
from .randomness import Randomness, operands_and_givens


def _derivative(derivative: Derivative, term: Term) -> Term:
    """Differentiate under the expectation, in a variable on which no distribution or stated moment depends."""
    algebra, variable = derivative.algebra, derivative.variable.head
    heads, (operands, givens) = algebra.state(Randomness).heads, operands_and_givens(term)
    tied = (fact for fact in algebra.facts if variable in fact.free and not heads.isdisjoint(fact.free))
    if any(tied) or any(variable in given.free for given in givens):
        raise Stuck("the distribution may depend on the variable of the derivative")
    algebra.use("differentiation under the expectation, where that is allowed")
    if term.op == "expect":
        return term.with_args((derivative.of(operands[0]), *givens))
    x, y = operands[0], operands[-1]
    return node("covariance", derivative.of(x), y, *givens) + node("covariance", x, derivative.of(y), *givens)


AREA = Area(
    values={
        "expect": expectation.expectation,
        "variance": expectation.covariance,
        "covariance": expectation.covariance,
        "probability": events.probability,
        "indicator": events.indicator,
        "density": distributions.density,
    },
    matrices={"expect": vectors.expectation, "variance": vectors.covariance, "covariance": vectors.covariance},
    statements={
        "rel": statements.examine,
        "distributed": statements.distributed,
        "independent": statements.independent,
    },
    facts={
        "rel": statements.learn_equation,
        "distributed": distributions.learn_distribution,
        "forall": distributions.learn_shared_parameters,
    },
    lemmas={"expect": bounds.bound_mean},
    derivatives=dict.fromkeys(("expect", "variance", "covariance"), _derivative),
    zeros=(statements.by_integrals,),
    searches=(bounds.by_outcomes,),
    signs=(bounds.by_named_inequalities, bounds.by_monotonicity),
)
