"""Integrals, series, limits, and finite sums of binomial type."""

from ..area import Area
from .binomial_sums import binomial_sum
from .infinities import finite_limit, infinite_relation
from .integrals import bound_integral, integral, integral_over
from .leibniz import indefinite, of_closed_form, of_integral, same_derivatives
from .relations import adjoining_ranges, ordered_integrands, same_integrands, substituted
from .series import infinite_product, series

AREA = Area(
    values={
        "integral": integral,
        "integral_over": integral_over,
        "antiderivative": indefinite,
        "limit": finite_limit,
        "sum": series,
        "prod": infinite_product,
    },
    statements={"rel": lambda algebra, claim: infinite_relation(algebra, claim) or same_derivatives(algebra, claim)},
    lemmas={"integral": bound_integral, "integral_over": bound_integral},
    derivatives={
        "integral": of_integral,
        "integral_over": of_integral,
        **dict.fromkeys(("sum", "prod", "limit"), of_closed_form),
    },
    summations=(binomial_sum,),
    zeros=(same_integrands, adjoining_ranges),
    searches=(substituted,),
    signs=(ordered_integrands,),
)
