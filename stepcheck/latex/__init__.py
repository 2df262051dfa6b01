"""Reads LaTeX into terms.

A formula passes through `tokens`, `macros`, `typography` and `brackets`, none of which knows what a letter means.
`layout` lays the result out in statements. `reader` then reads each side under a `Notation`.
"""

from .display import Display, Link, Statement
from .errors import OWN_FAILURES, ParseError, own_failure
from .formula import Formula, Parsed, canonical_name, formula, joint_readings, parse
from .layout import read_display
from .lists import members, over, ranges_in
from .notation import Notation
from .probability import UNDER_LAW
from .reader import Choice
from .relations import congruence, negation, with_each_sign
from .wording import Caveat, Tie, unknown_words

__all__ = [
    "OWN_FAILURES",
    "UNDER_LAW",
    "Caveat",
    "Choice",
    "Display",
    "Formula",
    "Link",
    "Notation",
    "ParseError",
    "Parsed",
    "Statement",
    "Tie",
    "canonical_name",
    "congruence",
    "formula",
    "joint_readings",
    "members",
    "negation",
    "over",
    "own_failure",
    "parse",
    "ranges_in",
    "read_display",
    "unknown_words",
    "with_each_sign",
]
