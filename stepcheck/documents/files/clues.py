"""Signs of mathematics in text that was not taken for a formula."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .environments import DISPLAYS, DRAWINGS, INNER, TEXTS
from .source import Kind, Piece

#: The start of a display that cannot stand inside another formula.
OUTER_DISPLAY = rf"(?<!\\)\\\[|\\begin\{{(?:{'|'.join(sorted(map(re.escape, DISPLAYS - INNER)))})\}}"
RELATION = re.compile(r"[=≤≥≠]|\s[<>]\s|\\(?:[lg]eq?|[lg]eqslant|neq?|approx|equiv|[lg]t)(?![a-zA-Z])")
#: How a paragraph starts that cannot be part of a display.
PROSE = r"[ \t>]*(?:#+ |\*\*|(?:[A-Za-z]{2,}[,:]? ){2}[A-Za-z]+\b)"

_DISPLAY = re.compile(rf"\$\$|{OUTER_DISPLAY}|[`~:]{{3}} *\{{?math\b")
_NO_MATHS = re.compile(
    r"\\(?:text[a-z]*|mbox|label|[a-z]*ref|cite[a-z]*|index|begin|end)\*?\{[^{}]*\}|\[[^\[\]=]*=[^\[\]]*\]"
    r"|(?<![\\a-zA-Z])[a-zA-Z]{3,}+[ *]?=|\\[\^_=&]|={2,}"
)
_ONLY_IN_MATHS = re.compile(
    r"\^|\b[a-zA-Z]_|&\s*=|=\s*&|\\(?:[dt]?frac|sum|prod|int|lim|sqrt|cdot|times|partial|nabla|left|infty|log"
    r"|exp|sin|cos|alpha|beta|gamma|delta|theta|lambda|mu|pi|sigma|phi|omega|math(?:bf|bb|cal|rm))(?![a-zA-Z])"
)
_WORD = re.compile(r"(?<![\\a-zA-Z])[^\W\d_]{4}")
_BOUNDARY = re.compile(r"\\(begin|end)\{([^{}\n]*)\}|\{\{[<%] *(/?)([\w-]+)[^{}\n]*\}\}")
_LINE = re.compile(r"\S.*")


def holds_display(text: str) -> bool:
    return bool(_DISPLAY.search(text) and RELATION.search(text))


def is_formula(line: str, marked: bool = False) -> bool:
    """Whether it has a relation, and either a sign that only a formula has or, unless that is `marked`, no words."""
    if not (RELATION.search(line) and RELATION.search(line := _NO_MATHS.sub(" ", line))):
        return False
    return bool(_ONLY_IN_MATHS.search(line) or not (marked or _WORD.search(line)))


def with_missed_formulas(pieces: Iterable[Piece], tex: bool) -> Iterator[Piece]:
    """The pieces, and an unread one for each formula among their words.

    In TeX, a sign such as `^` shows that some command unknown to us has started a formula. Otherwise the formula has to
    fill an unknown environment or shortcode.
    """
    drawings = 0
    for piece in pieces:
        yield piece
        text = piece.text
        if piece.kind is not Kind.WORDS or not (tex or "{" in text):
            continue
        start, opened = 0, None
        for boundary in (*_BOUNDARY.finditer(text), None):
            end = boundary.start() if boundary else len(text)
            name = (boundary[2] or boundary[4] or "") if boundary else ""
            closes = boundary is not None and (boundary[1] == "end" or bool(boundary[3]))
            unknown = closes and name == opened and name not in TEXTS
            if (unknown or tex) and not drawings and RELATION.search(text, start, end):
                cause = (
                    f"the environment {name} is unknown" if unknown else "this is in no formula that stepcheck knows"
                )
                lines = (line for line in _LINE.finditer(text, start, end) if is_formula(line[0], marked=not unknown))
                yield from (piece.unread(cause, *line.span()) for line in lines)
            if name in DRAWINGS and boundary and boundary[1]:
                drawings = max(drawings + (-1 if closes else 1), 0)
            start, opened = boundary.end() if boundary else end, None if closes else name
