"""Markdown that GitHub, pandoc, VS Code and Jupyter all show alike."""

from __future__ import annotations

import re
from textwrap import indent
from typing import ClassVar

from ...printing.boxes import Box
from ...printing.formats import in_latex
from ..prose import Text
from .base import Format

#: A backslash before a square bracket would open a formula, so those three are written as character references.
_ESCAPES = str.maketrans(
    {"\\": "&#92;", "[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;", "&": "&amp;", "@": "&#64;", "\n": " "}
    | {character: "\\" + character for character in "`*_#$|~^{}"}
)
_LIST_MARK = re.compile(r"^(\d*)((?<=\d)[.)](?=\s|$)|^[-+](?=[-\s]|$))")
#: GitHub takes a backslash before punctuation for a Markdown escape, and refuses `\operatorname`.
_PORTABLE = {r"\,": r"\thinspace", r"\operatorname": r"\mathrm", "|": r"\vert "}


class Markdown(Format):
    suffix = "md"
    markup: ClassVar = {
        "paragraph": ("", "\n\n"),
        "em": ("*", "*"),
        "strong": ("**", "**"),
        "hr": ("---", "\n\n"),
        "hardbreak": ("  \n", ""),
    }

    def text(self, text: str) -> str:
        return _LIST_MARK.sub(r"\1\\\2", text.translate(_ESCAPES))

    def prose(self, node: Text) -> str:
        match node.kind:
            case "code" | "listing":
                ticks = "`" * (1 + max(map(len, re.findall("`+", node.value)), default=0))
                if node.kind == "listing":
                    return f"``{ticks}\n{node.value}\n``{ticks}\n\n"
                return f"{ticks} {node.value} {ticks}" if len(ticks) > 1 else f"`{node.value}`"
            case "blockquote":
                return indent(self.content(node).rstrip(), "> ", lambda _: True) + "\n\n"
            case "bullet_list" | "ordered_list":
                items = enumerate(node.children, int(node.value or 0))
                return "".join(self._item(f"{at}. " if node.value else "- ", item) for at, item in items) + "\n"
        return super().prose(node)

    def _item(self, mark: str, item: Text) -> str:
        return mark + indent(self.content(item), " " * len(mark)).strip() + "\n"

    def math(self, box: Box) -> str:
        formula = re.sub(r"\\(?:operatorname|.)|\|", lambda found: _PORTABLE.get(found[0], found[0]), in_latex(box))
        # A line that starts with a sign would start a list.
        return re.sub(r"\\\\ (?=[-+>])", r"\\\\ \\textstyle ", formula).replace(r" \\ ", " \\\\\n")

    def inline(self, box: Box) -> str:
        formula = self.math(box).replace("\n", " ").strip()
        return f"${formula}$" if formula else ""

    def display(self, box: Box) -> str:
        return f"<!-- stepcheck: skip -->\n\n$$\n\\displaystyle {self.math(box)}\n$$\n\n"

    def link(self, address: str, content: str) -> str:
        return f"[{content}]({address.replace('$', '%24')})"

    def table(self, cells: list[list[str]]) -> str:
        head, *body = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line] for line in cells)
        return "".join(f"| {' | '.join(line)} |\n" for line in (head, ["---"] * len(head), *body)) + "\n"

    def finished(self, document: str) -> str:
        return document.strip() + "\n"
