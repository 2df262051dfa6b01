"""Characters for private use, which stand for formulas while the words around them are set."""

from __future__ import annotations

import re
from html import escape

SLOT = re.compile("\ue000([0-9]+)\ue001")
#: What stands on either side of a slip in a formula.
SLIP_START, SLIP_END = "\ue002", "\ue003"

#: Those characters, controls, and the marks that reorder text.
_UNFIT = re.compile("[\ue000-\ue003\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def slot(number: int) -> str:
    return f"\ue000{number}\ue001"


def cleaned(text: str) -> str:
    """An author's text, of the same length, with nothing that could pass for a slot."""
    return _UNFIT.sub(" ", text)


def as_html(text: str) -> str:
    return escape(cleaned(text))
