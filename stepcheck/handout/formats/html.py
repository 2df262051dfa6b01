"""HTML with MathML, which browsers show without a script."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape
from typing import ClassVar

from math_core import LatexToMathML

from ...printing.boxes import Box
from ...printing.breaking import broken
from ...printing.formats import in_latex
from ..numbers import Number
from .base import Format

#: The ems of a phone's screen.
PHONE = 17.0
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, continue_on_error=True)
_BRACKET = re.compile(
    r"(?P<opening>[(\[]|\\l(?:brace|angle|floor|ceil|[vV]ert))|[)\]]|\\r(?:brace|angle|floor|ceil|[vV]ert)"
)
_FORMULA = re.compile(r"<math\b.*?</math>([.,;:!?)]*)", re.DOTALL)
_TAGS = {"paragraph": "p", "bullet_list": "ul", "list_item": "li", "listing": "pre"}


@lru_cache(maxsize=4096)
def _mathml(latex: str) -> str:
    unclosed = 0
    for bracket in _BRACKET.finditer(latex):
        unclosed = unclosed + 1 if bracket["opening"] else max(0, unclosed - 1)
    if unclosed > 12:  # each one doubles the converter's time
        return f"<code>{escape(latex)}</code>"
    visible = re.sub(r"\\bigg?[lr]\.", "", latex)  # the converter knows no large empty bracket
    return _CONVERTER.convert_with_local_state(visible, displaystyle=False)


class HTML(Format):
    suffix = "html"
    markup: ClassVar = {
        **{kind: (f"<{kind}>", f"</{kind}>") for kind in ("em", "strong", "code", "blockquote")},
        **{kind: (f"<{tag}>", f"</{tag}>\n") for kind, tag in _TAGS.items()},
        "ordered_list": ('<ol start="START">', "</ol>\n"),
        "newline": ("\n", ""),
        "hardbreak": ("<br>", ""),
        "hr": ("<hr>", "\n"),
    }

    def finished(self, document: str) -> str:
        """A browser would break the line between a formula and its full stop."""
        return _FORMULA.sub(
            lambda found: f'<span class="unbroken">{found[0]}</span>' if found[1] else found[0], document
        )

    def text(self, text: str) -> str:
        return escape(text)

    def reference(self, number: str) -> str:
        anchor = number.anchor if isinstance(number, Number) else number
        return f'<a href="#step-{escape(anchor)}">({escape(number)})</a>'

    def math(self, box: Box) -> str:
        # After an empty name, a leading sign is spaced as if between two things, as at TeX's point of alignment.
        return _mathml(r"\displaystyle " + r"\text{}" * box.joins + in_latex(box))

    def inline(self, box: Box) -> str:
        return " ".join(_mathml(in_latex(line)) for line in broken(box, PHONE))

    def display(self, box: Box) -> str:
        return f'<div class="formula">{" ".join(map(self.math, broken(box, PHONE)))}</div>\n'

    def link(self, address: str, content: str) -> str:
        return f'<a href="{escape(address)}">{content}</a>'

    def table(self, cells: list[list[str]]) -> str:
        lines = "".join(f"<tr><td>{'</td><td>'.join(line)}</td></tr>\n" for line in cells)
        return f'<div class="table"><table>\n{lines}</table></div>\n'
