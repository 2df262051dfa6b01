"""Whether a form is positive, negative or zero."""

from .deciding import Signs
from .sign_sets import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    RELATIONS,
    SIGNS_OF,
    negated,
    number_sign,
    power_sign,
    product_sign,
    sum_sign,
)

__all__ = [
    "ANY", "NEGATIVE", "NONNEGATIVE", "NONPOSITIVE", "NONZERO", "NULL", "POSITIVE", "RELATIONS", "SIGNS_OF", "Signs",
    "negated", "number_sign", "power_sign", "product_sign", "sum_sign",
]  # fmt: skip
