"""Words that allow a symbol to be negative or zero. They are no facts for a proof, but no directive may deny them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..terms import REALS, ZERO, Term, node, rel

_MAY_BE = r"\b(?:may|can|could|might|allowed to) (?:also |well )?(?:be|become) (?:\w+,? ){0,3}?"
_SIGNED = r"\b(?:positive or negative|negative or positive|(?:any|all|every|arbitrary) real)"
_ANY_REAL = re.compile(rf"{_SIGNED}(?: \w+)?$")
_EITHER_SIGN = re.compile(
    rf"{_MAY_BE}negative|{_SIGNED}|\b(?:either|any|both) signs?\b|\b(?:need not be|not necessarily) positive"
)
_MAY_VANISH = re.compile(rf"{_MAY_BE}zero|\b(?:may|can) vanish")


def allowed_by(before: str, name: Term, after: str) -> Iterator[Term]:
    """The formulas that would say the same as the words on either side of a name."""
    before, after = (" ".join(words.lower().split()) for words in (before, re.split("[.;]", after)[0]))
    if _ANY_REAL.search(before) or _EITHER_SIGN.search(after):
        yield node("member", name, REALS)
    if _MAY_VANISH.search(after):
        yield rel("=", name, ZERO)
