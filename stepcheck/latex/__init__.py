"""Reads LaTeX into terms.

`lexer/` turns a formula's text into regular tokens, and knows nothing of what a letter means. `displays/` lays those
out in statements. `grammar/` then reads each side into a term, under a `Notation` that `survey` has gathered.
"""

from .displays.display import Display, Link, Statement
from .displays.layout import read_display
from .errors import OWN_FAILURES, ParseError, own_failure
from .formula import Formula, Parsed, canonical_name, formula, joint_readings, parse
from .grammar.lists import members, over, ranges_in
from .grammar.reader import Choice
from .grammar.relations import congruence, is_asymptotic, negation, with_each_sign
from .lexer.tokens import lex
from .notation import Notation
from .wording import Caveat, Tie, unknown_words

__all__ = [
    "OWN_FAILURES",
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
    "is_asymptotic",
    "joint_readings",
    "lex",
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
