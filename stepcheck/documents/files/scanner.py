"""What Markdown and LaTeX share: one pass from left to right, and TeX's delimiters for mathematics."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import ClassVar

from .source import Kind, Piece, Source

ENVIRONMENTS = (
    r"(?:equation|align|aligned|alignat|flalign|split|gather|gathered|multline|eqnarray|array|displaymath)\*?"
)
DIRECTIVE = re.compile(r"\s*stepcheck\s*:\s*", re.IGNORECASE)

_COMMENTED_DIRECTIVE = re.compile(r"%(?<!\\%)%*[ \t]*stepcheck[ \t]*:[ \t]*(.*)", re.IGNORECASE)
_PARAGRAPH_OF_PROSE = re.compile(r"\n[ \t]*\n[ \t]*(?:#+ |\*\*|(?:[A-Za-z]{2,}[,:]? ){2}[A-Za-z]+\b)")
_DEFINITION_HEAD = re.compile(r"\*?\s*(?:\{\s*\\[A-Za-z@]+\s*\}|\\[A-Za-z@]+|\\.)(?:\s*\[[^\]\n]{0,200}\]|#\d|\s)*")
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
#: Tokens start a line or start with one of a few signs. This leads to the next such place.
_WORDS = re.compile(r"(?=.)(?:^|[^$\\`<{%\n]*\n?)", re.MULTILINE | re.DOTALL)

MATHS = {
    "dollars": r"\$\$",
    "dollar": r"\$",
    "bracket": r"\\\[",
    "parenthesis": r"\\\(",
    "environment": rf"\\begin\{{{ENVIRONMENTS}\}}",
    "definition": r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|DeclareMathOperator)(?![A-Za-z])",
    "statement": r"\\(?:let|DeclarePairedDelimiter)(?![A-Za-z]).*",
}


def tokens(patterns: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()), re.MULTILINE)


@lru_cache(maxsize=256)
def _literal(closer: str) -> re.Pattern[str]:
    return re.compile(re.escape(closer))


class Scanner:
    """Cuts a text into pieces. A token's handler returns where to go on from, or None if it was only words."""

    TOKENS: ClassVar[re.Pattern[str]]

    def __init__(self, source: Source, text: str) -> None:
        self.source, self.text = source, text
        self.pieces: list[Piece] = []
        self.words_from = 0
        self._paragraph_end = -1
        self._found: dict[str | re.Pattern[str], re.Match[str] | None] = {}

    def handle(self, token: re.Match[str]) -> int | None:
        start, end = token.span()
        match token.lastgroup:
            case "dollar":
                return self.inline(start, end, "$")
            case "dollars":
                return self.display(start, end, "$$")
            case "bracket":
                return self.display(start, end, r"\]")
            case "environment":
                return self.display(start, end, token[0].replace("begin", "end", 1), whole=True)
            case "parenthesis":
                return self.inline(start, end, r"\)")
            case "definition" if head := _DEFINITION_HEAD.match(self.text, end):
                return self.take(Kind.MACROS, start, self.group_end(head.end()))
            case "statement":
                return self.take(Kind.MACROS, start, end)
        return None

    def scan(self, position: int = 0) -> list[Piece]:
        self.words_from = position
        while words := _WORDS.match(self.text, position):
            token = self.TOKENS.match(self.text, words.end())
            position = (self.handle(token) or token.end()) if token else words.end() + 1
        self.skip(len(self.text), len(self.text))
        return self.pieces

    def find(self, closer: str | re.Pattern[str], position: int) -> re.Match[str] | None:
        """The next closer. No stretch is searched twice, however many openers lack theirs."""
        known = self._found.get(closer)
        if (known.start() < position) if known else (closer not in self._found):
            pattern = _literal(closer) if isinstance(closer, str) else closer
            known = self._found[closer] = pattern.search(self.text, position)
        return known

    def paragraph_end(self, position: int) -> int:
        if position > self._paragraph_end:
            blank = _BLANK_LINE.search(self.text, position)
            self._paragraph_end = blank.start() if blank else len(self.text)
        return self._paragraph_end

    def group_end(self, position: int) -> int:
        """The end of the group in braces that starts here, or the text's end if it is never closed."""
        if not self.text.startswith("{", position):
            return position
        depth = 0
        for brace in _BRACES.finditer(self.text, position):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                return brace.end()
        return len(self.text)

    def skip(self, start: int, end: int) -> int:
        """Leave a stretch out of the words."""
        if start > self.words_from:
            self.pieces.append(Piece(Kind.WORDS, self.source, self.words_from, self.text[self.words_from : start]))
        self.words_from = end
        return end

    def add(self, kind: Kind, start: int, text: str, label: str | None = None, level: int = 0) -> None:
        self.pieces.append(Piece(kind, self.source, start, text, label, level))

    def take(self, kind: Kind, start: int, end: int) -> int:
        self.skip(start, end)
        self.add(kind, start, self.text[start:end])
        return end

    def display(self, start: int, inside: int, closer: str, whole: bool = False) -> int | None:
        close = self.find(closer, inside)
        prose = self.find(_PARAGRAPH_OF_PROSE, inside)
        if not close or (prose and prose.start() < close.start()):
            return self.take(Kind.UNCLOSED, start, inside)
        self.skip(start, close.end())
        first, last = (start, close.end()) if whole else (inside, close.start())
        return self.add_display(first, last, close.end())

    def add_display(self, first: int, last: int, end: int) -> int:
        for directive in _COMMENTED_DIRECTIVE.finditer(self.text, first, last):
            self.add(Kind.DIRECTIVE, directive.start(1), directive[1])
        self.add(Kind.DISPLAY, first, self.text[first:last])
        return end

    def inline(self, start: int, inside: int, closer: str) -> int | None:
        close = self.find(closer, inside)
        return self.add_inline(start, inside, *close.span()) if close else None

    def add_inline(self, start: int, inside: int, last: int, end: int) -> int | None:
        if last > self.paragraph_end(inside):
            return None
        self.skip(start, end)
        self.pieces.append(Piece(Kind.INLINE, self.source, inside, self.inline_text(inside, last)))
        return end

    def inline_text(self, first: int, last: int) -> str:
        return self.text[first:last]
