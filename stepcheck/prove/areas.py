"""The areas that the prover knows, in the order in which they are asked."""

from . import (
    arithmetic,
    calculus,
    derivatives,
    equations,
    facts,
    gamma,
    induction,
    inequalities,
    known_functions,
    matrices,
    optima,
    piecewise,
    powers,
    probability,
    products,
    statements,
    sum_inequalities,
    sums,
    trigonometry,
)
from .area import Rulebook

RULEBOOK = Rulebook(
    [matrices.PREPARATION, probability.AREA, matrices.AREA]
    + [
        module.AREA
        for module in (
            arithmetic,
            powers,
            facts,
            equations,
            optima,
            calculus,
            statements,
            sums,
            products,
            gamma,
            trigonometry,
            piecewise,
            derivatives,
            known_functions,
            inequalities,
            sum_inequalities,
            induction,
        )
    ]
    + [inequalities.LAST_RESORT]
)
