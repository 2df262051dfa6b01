"""Typst, from which the PDF is made."""

from __future__ import annotations

import re
from typing import ClassVar

from ...printing.boxes import Box
from ...printing.breaking import broken, width
from ...printing.formats import in_typst
from ..lines import PAGE
from .base import UNBROKEN, Format, for_print

#: All ASCII punctuation but the apostrophe, which Typst curls.
_PUNCTUATION = re.compile(r"[!-&(-/:-@\[-`{-~]")


class Typst(Format):
    suffix = "typ"
    markup: ClassVar = {
        "paragraph": ("", "\n\n"),
        "em": ("#emph[", "];"),
        "strong": ("#strong[", "];"),
        "code": ("#code[", "];"),
        "listing": ("#listing[", "]\n\n"),
        "newline": ("#linebreak();", ""),
        "hardbreak": ("#linebreak();", ""),
        "hr": ("#line(length: 100%, stroke: 0.4pt)", "\n\n"),
        "blockquote": ("#quote(block: true)[", "]\n\n"),
        "bullet_list": ("#list()", "\n\n"),
        "ordered_list": ("#enum(start: START)", "\n\n"),
        "list_item": ("[", "]"),
    }

    def text(self, text: str) -> str:
        escaped = _PUNCTUATION.sub(r"\\\g<0>", for_print(text))
        return re.sub(" (?= )", "~", escaped)

    def math(self, box: Box) -> str:
        return "zws " * box.joins + in_typst(box)

    def inline(self, box: Box) -> str:
        if width(box) < UNBROKEN:
            return f"#box(${in_typst(box)}$);"
        return " ".join(f"${in_typst(line)}$" for line in broken(box, PAGE * 0.75))

    def display(self, box: Box) -> str:
        return "$ " + " \\ ".join(map(in_typst, broken(box, PAGE))) + " $\n\n"

    def link(self, address: str, content: str) -> str:
        return f'#link("{address}")[{content}];'

    def table(self, cells: list[list[str]]) -> str:
        return f"#ruled({len(cells[0])}, left)" + "".join(f"[{cell}]" for line in cells for cell in line) + "\n\n"
