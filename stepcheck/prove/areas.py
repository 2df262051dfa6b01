"""The areas that the prover knows, in the order in which they are asked."""

from . import (
    arithmetic,
    derivatives,
    equations,
    facts,
    gamma,
    induction,
    known_functions,
    piecewise,
    powers,
    products,
    statements,
    sums,
    trigonometry,
)
from .area import Rulebook

RULEBOOK = Rulebook(
    [
        module.AREA
        for module in (
            arithmetic,
            powers,
            facts,
            equations,
            statements,
            sums,
            products,
            gamma,
            trigonometry,
            piecewise,
            derivatives,
            known_functions,
            induction,
        )
    ]
)
