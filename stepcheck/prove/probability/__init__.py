"""Random variables: expectations, probabilities and the named distributions."""

from ..core import Area
from . import bounds, densities, distributions, events, expectation, parameters, statements, vectors

AREA = Area(
    values={
        **dict.fromkeys(parameters.VARYING, parameters.shown),
        "expect": expectation.expectation,
        "variance": expectation.covariance,
        "covariance": expectation.covariance,
        "probability": events.probability,
        "indicator": events.indicator,
        "density": distributions.density,
    },
    matrices={
        **dict.fromkeys(
            parameters.VARYING, lambda calculator, term: parameters.refuse_hidden(calculator.algebra, term)
        ),
        "expect": vectors.expectation,
        "variance": vectors.covariance,
        "covariance": vectors.covariance,
    },
    statements={
        "rel": statements.relation,
        "similar": parameters.refuse_in_statement,
        "distributed": statements.distributed,
        "independent": statements.independent,
    },
    facts={
        "rel": statements.learn_equation,
        "distributed": distributions.learn_distribution,
        "forall": distributions.learn_shared_parameters,
    },
    lemmas={"expect": bounds.bound_mean},
    derivatives={
        **dict.fromkeys(("expect", "variance", "covariance"), parameters.under_expectation),
        "density": distributions.derivative_of_density,
    },
    zeros=(statements.by_integrals,),
    searches=(bounds.by_outcomes,),
    signs=(bounds.by_named_inequalities, bounds.by_monotonicity),
)
DENSITIES = densities.AREA
