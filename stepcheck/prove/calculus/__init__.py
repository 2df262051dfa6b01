"""Integrals, series, limits, and finite sums of binomial type."""

from ..core import Area
from ..integrals.definite import bound_integral, integral
from ..integrals.leibniz import indefinite, of_closed_form, of_integral, of_series
from ..integrals.named_sets import integral_over
from ..integrals.pieces import bracket
from ..integrals.relations import adjoining_ranges, ordered_integrands, same_integrands, substituted
from ..integrals.vector_integrals import same_vector_integrands
from ..limits.orders import is_bounded
from ..series.binomial_sums import binomial_sum
from ..series.summing import infinite_product, series
from .claims import relation
from .infinities import finite_limit

#: Asked before the matrix rules, which stop at an integral.
VECTORS = Area(statements={"rel": same_vector_integrands})

AREA = Area(
    values={
        "integral": integral,
        "integral_over": integral_over,
        "antiderivative": indefinite,
        "bracket": bracket,
        "limit": finite_limit,
        "sum": series,
        "prod": infinite_product,
    },
    statements={"rel": relation, "bounded": is_bounded},
    lemmas={"integral": bound_integral, "integral_over": bound_integral},
    derivatives={
        "integral": of_integral,
        "integral_over": of_integral,
        "sum": of_series,
        **dict.fromkeys(("prod", "limit"), of_closed_form),
    },
    summations=(binomial_sum,),
    zeros=(same_integrands, adjoining_ranges),
    searches=(substituted,),
    signs=(ordered_integrands,),
)
