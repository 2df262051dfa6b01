"""LaTeX files."""

from __future__ import annotations

import re

from .scanner import DIRECTIVE, ENVIRONMENTS, MATHS, Scanner, tokens
from .source import Kind, Source

_LEVELS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
_HIDDEN = re.compile(
    r"\\begin\{((?:[vV]erbatim|lstlisting|minted|comment)\*?)\}.*?(?:\\end\{\1\}|\Z)"
    r"|\\verb\*?([^A-Za-z\s*])[^\n]{0,500}?\2"
    r"|\\iffalse\b.*?(?:\\fi\b|\\else\b|\Z)"
    r"|\\end\{document\}.*"
    r"|(?P<kept>\\[\\%]|\\(?:url|href)\{[^{}\n]*\})"
    r"|%+(?P<comment>[^\n]*)",
    re.DOTALL,
)
_SHORTHAND = re.compile(rf"(\\[A-Za-z]+)\s*\}}?\s*\{{\s*\\(begin|end)\{{({ENVIRONMENTS})\}}\s*\}}")
_NOT_A_LINE_END = re.compile(r"[^\n]")


def _hide(match: re.Match[str]) -> str:
    if match["kept"] or DIRECTIVE.match(match["comment"] or ""):
        return match[0]
    return _NOT_A_LINE_END.sub(" ", match[0])


class TexScanner(Scanner):
    TOKENS = tokens(
        {
            "directive": r"%+[ \t]*(?i:stepcheck)[ \t]*:.*",
            "heading": rf"\\(?:title|{'|'.join(_LEVELS)})\*?(?=\{{)",
            "input": r"\\(?:input|include|subfile)(?:\s*\{[^{}\n]*\}|[ \t]+[\w./-]+)",
            **MATHS,
            "escape": r"\\[\\$%]",
            "command": r"\\[A-Za-z]+",
        }
    )

    def __init__(self, source: Source) -> None:
        super().__init__(source, _HIDDEN.sub(_hide, source.text))
        ends = {(end, environment): command for command, end, environment in _SHORTHAND.findall(self.text)}
        #: For a command such as `\be` that stands for the start of a display, the one that stands for its end.
        self.closers = {
            command: ends.get(("end", environment), rf"\end{{{environment}}}")
            for (end, environment), command in ends.items()
            if end == "begin"
        }

    def handle(self, token: re.Match[str]) -> int | None:
        start, end = token.span()
        match token.lastgroup:
            case "directive":
                body = token[0].split(":", 1)[1].lstrip()
                self.skip(start, end)
                self.add(Kind.DIRECTIVE, end - len(body), body.rstrip())
                return end
            case "heading":
                close = self.skip(start, self.group_end(end))
                level = _LEVELS.get(token[0].strip("\\*"), 0)
                self.add(Kind.HEADING if level else Kind.TITLE, start, self.text[end + 1 : close - 1], level=level)
                return close
            case "input":
                self.skip(start, end)
                self.add(Kind.INPUT, start, re.sub(r"^\\[a-z]+", "", token[0]).strip("{} \t\n"))
                return end
            case "command" if token[0] in self.closers:
                return self.display(start, end, self.closers[token[0]])
        return super().handle(token)
