"""LaTeX for pdflatex, with the packages of a basic installation."""

from __future__ import annotations

import re
import unicodedata
from typing import ClassVar

from ...printing.boxes import Box, sign
from ...printing.breaking import broken, width
from ...printing.formats import in_latex
from ...printing.signs import SYNONYMS
from ..lines import PAGE
from ..prose import Text
from .base import UNBROKEN, Format, for_print

_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
}
_TRANSLATION = str.maketrans(_ESCAPES)
#: What the T1 and TS1 encodings hold.
_NATIVE = re.compile("(?![ĦħĸĿŀŉŦŧ])[\x00-\x7f\xa0-\u017eȘșȚț–—‘’‚“”„†‡•…‰‹›€™]")
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        "`'^~=u.\"rHvdck",
        strict=True,
    )
)
_MATH_ACCENTS = {"\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0308": "ddot"}
_LOOKALIKES = {
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο‐‑", "ABEZHIKMNOPTXo--", strict=True)),
    **{sign: rf"\ensuremath{{\mathbb{{{name}}}}}" for sign, name in zip("ℂℕℚℝℤ𝔼ℙ", "CNQRZEP", strict=True)},
    "√": r"\ensuremath{\surd}",
    "\u200b": r"\anywhere{}",
}
#: LaTeX nests no more lists of one kind than this.
_DEEPEST_LIST = 4
_LISTS = ("bullet_list", "ordered_list", "blockquote")


class TeX(Format):
    suffix = "tex"
    markup: ClassVar = {
        "paragraph": ("", "\n\n"),
        "em": (r"\emph{", "}"),
        "strong": (r"\textbf{", "}"),
        "code": (r"\texttt{", "}"),
        "listing": ("\\begin{flushleft}\\small\\ttfamily\\mbox{}", "\n\\end{flushleft}\n\n"),
        "newline": ("\\newline\n\\mbox{}", ""),
        "hardbreak": ("\\leavevmode\\newline\n", ""),
        "hr": (r"\noindent\hrulefill", "\n\n"),
        "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
        "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
        "ordered_list": ("\\begin{enumerate}\\startat{START}\n", "\\end{enumerate}\n\n"),
        "list_item": (r"\item ", "\n"),
    }

    def __init__(self) -> None:
        self.depth = 0

    def text(self, text: str) -> str:
        escaped = for_print(text).translate(_TRANSLATION)
        return re.sub(r"([-,'])(?=\1)| (?= )", lambda found: found[1] + "{}" if found[1] else "\\ ", escaped)

    def prose(self, node: Text) -> str:
        if node.kind not in _LISTS:
            return super().prose(node)
        if self.depth == _DEEPEST_LIST:
            return self.content(node)
        self.depth += 1
        written = super().prose(node)
        self.depth -= 1
        return written

    def math(self, box: Box) -> str:
        return in_latex(box).replace(r"\\ \displaystyle", r"\\[2.2ex] \displaystyle")

    def inline(self, box: Box) -> str:
        if width(box) < UNBROKEN:
            return f"${{{in_latex(box)}}}$"
        return " ".join(f"${in_latex(line)}$" for line in broken(box, PAGE * 0.75))

    def display(self, box: Box) -> str:
        lines = " \\\\{}\n".join(map(in_latex, broken(box, PAGE)))
        return f"% stepcheck: skip\n\\noindent\\begin{{gather*}}\n{lines}\n\\end{{gather*}}\n\n"

    def link(self, address: str, content: str) -> str:
        escaped = re.sub("[%#&]", r"\\\g<0>", address.replace("$", "%24").replace("~", "%7E"))
        return rf"\href{{{escaped}}}{{{content}}}"

    def table(self, cells: list[list[str]]) -> str:
        head, *body = (" & ".join(line) + r" \tabularnewline" for line in cells)
        column = rf">{{\raggedright}}p{{\dimexpr\linewidth/{len(cells[0])}-2\tabcolsep}}"
        opening = rf"\begin{{longtable}}{{*{{{len(cells[0])}}}{{{column}}}}}"
        return "\n".join((opening, r"\toprule", head, r"\midrule", *body, r"\bottomrule", "\\end{longtable}\n\n"))

    def finished(self, document: str) -> str:
        """Spell each character that pdflatex lacks in a way that it has."""
        characters = r"[^\W\d_][\u0300-\u036f]+|[^\x00-\x7f]"
        return re.sub(characters, lambda found: _spelled(found[0]), unicodedata.normalize("NFC", document))


def _spelled(letter: str) -> str:
    """One character with its accents."""
    if _NATIVE.fullmatch(letter):
        return letter
    if letter in _LOOKALIKES:
        return _LOOKALIKES[letter]
    if letter in SYNONYMS:
        return rf"\ensuremath{{{in_latex(sign(SYNONYMS[letter]))}}}"
    if len(parts := unicodedata.normalize("NFD", letter)) > 1:
        base = _spelled(unicodedata.normalize("NFC", parts[:-1]))
        if base.startswith(r"\ensuremath") and parts[-1] in _MATH_ACCENTS:
            return rf"\ensuremath{{\{_MATH_ACCENTS[parts[-1]]}{{{base}}}}}"
        return rf"\{_ACCENTS[parts[-1]]}{{{base}}}" if parts[-1] in _ACCENTS else base + _spelled(parts[-1])
    if (simpler := unicodedata.normalize("NFKC", letter)) != letter:
        place = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
        command = place.get(unicodedata.decomposition(letter).partition(" ")[0], "")
        return command + "{" + "".join(_ESCAPES.get(part) or _spelled(part) for part in simpler) + "}"
    return rf"\unavailable{{{ord(letter):04X}}}{{{letter}}}"
