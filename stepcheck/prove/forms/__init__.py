"""Normal forms and their arithmetic, with no facts and no rules."""

from .factoring import (
    Polynomials,
    cancel,
    factor,
    has_hidden_denominator,
    primitive,
    proper_fractions,
    shifted,
    together,
    vanishes,
)
from .ring import (
    NOTHING,
    UNIT,
    Atom,
    Budget,
    Exhausted,
    Exponent,
    Form,
    Kind,
    Monomial,
    Rational,
    Ring,
    Stuck,
    fraction,
    rational,
    times,
)

__all__ = [
    "NOTHING", "UNIT", "Atom", "Budget", "Exhausted", "Exponent", "Form", "Kind", "Monomial", "Polynomials", "Rational",
    "Ring", "Stuck", "cancel", "factor", "fraction", "has_hidden_denominator", "primitive", "proper_fractions",
    "rational", "shifted", "times", "together", "vanishes",
]  # fmt: skip
