"""Reads LaTeX into terms.

A formula passes through `tokens`, `macros`, `typography` and `brackets`, none of which knows what a letter means.
`display` lays the result out in statements. `reader` then reads each side under a `Notation`.
"""

from .display import Display, Link, Statement, read_display
from .errors import ParseError
from .formula import Formula, Parsed, canonical_name, formula, joint_readings, parse
from .macros import Macros
from .notation import Notation
from .reader import Choice

__all__ = [
    "Choice",
    "Display",
    "Formula",
    "Link",
    "Macros",
    "Notation",
    "ParseError",
    "Parsed",
    "Statement",
    "canonical_name",
    "formula",
    "joint_readings",
    "parse",
    "read_display",
]
