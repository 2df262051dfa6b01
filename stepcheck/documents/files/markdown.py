"""Markdown as GitHub, pandoc, MyST, Quarto, R Markdown and Jupyter write it."""

from __future__ import annotations

import re
from dataclasses import replace

from .scanner import DIRECTIVE, MATHS, Scanner, tokens
from .source import Kind, Piece, Source, blanked

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'-])")
_FRONT_MATTER_END = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TITLE = re.compile(r"^title:[ \t]*([\"']?)(.+)\1", re.MULTILINE)
_MATHS_FENCE = re.compile(r"\{?math\}?(?:\s|$)")
#: Fences that hold more Markdown, or raw TeX, and no code.
_CONTAINER = re.compile(
    r"\{(?:=(?:la)?tex|prf:\w+|admonition|attention|caution|danger|dropdown|error|exercise|hint|important|margin|note"
    r"|proof|seealso|sidebar|solution|tab-item|tip|topic|warning)\}"
)
_OPTION = re.compile(r"^[ \t]*:[\w-]+:.*", re.MULTILINE)
_OPTION_LABEL = re.compile(r":(?:label|name):[ \t]*(\S+)")
_TRAILING_LABEL = re.compile(r"[ \t]*(?:\{#([\w:.-]+)[^}\n]{0,200}\}|\(([\w:.-]+)\)(?=[ \t]*$))", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"(?<=\n)(?:[ \t]*>)+")
_ESCAPE = re.compile(r"\\(?=[_*'])|`")
_LIST_ITEM = re.compile(r"[ \t>]*(?:[-+*:]|\d+[.)]|\(?[a-z@]\)|!!!|\[\^\w+\]:|<\w+)")
_UNINDENTED = re.compile(r"\n(?= {0,3}[^ \t\n])")
_LOOKS_LIKE_MATHS = re.compile(r"[=<>^_\\]")


class MarkdownScanner(Scanner):
    TOKENS = tokens(
        {
            **MATHS,
            "fence": r"^[ \t>]*(?:[-+*] +|\d+\. +)?(?:`{3,}[^`\n]*|~{3,}.*|:{3,}.*)$",
            "heading": r"^ {0,3}#{1,6}[ \t]+\S.*",
            "underlined": r"^(?<![^\n]\n)[^\W\d][^\n$\\]*\n(?:={3,}|-{3,})[ \t]*$",
            "indented": r"^(?<![^\n]\n)(?: {4}| {0,3}\t)",
            "remark": r"^%[ \t].*|^%stepcheck.*",
            "comment": r"<!--",
            "literal": r"<(?:pre|code|script|style)\b",
            "role": r"\{math\}`",
            "ticks": r"`+",
            "doubled": r"\\\\[\[(]",
            "escape": r"\\[\\$`]",
        }
    )

    def __init__(self, source: Source) -> None:
        super().__init__(source, source.text)
        self.containers: list[str] = []
        self.listed, self.listed_until = False, 0

    def scan(self, position: int = 0) -> list[Piece]:
        opening = _FRONT_MATTER.match(self.text)
        if (
            opening
            and (close := _FRONT_MATTER_END.search(self.text, opening.end()))
            and "$$" not in (matter := self.text[: close.start()])
        ):
            if title := _TITLE.search(matter):
                self.add(Kind.TITLE, title.start(2), title[2].strip().strip("\"'"))
            self.add(Kind.MACROS, 0, matter)
            position = close.end()
        return super().scan(position)

    def handle(self, token: re.Match[str]) -> int | None:
        start, end = token.span()
        match token.lastgroup:
            case "dollar":
                last = self.text.find("$", end)
                return None if last < 0 or self._is_price(end, last) else self.add_inline(start, end, last, last + 1)
            case "fence":
                return self._fence(token)
            case "heading":
                marks, title = token[0].split(None, 1)
                return self._heading(start, end, title.rstrip("# \t"), len(marks))
            case "underlined":
                title, line = token[0].split("\n")
                return self._heading(start, end, title, 1 if line[0] == "=" else 2)
            case "indented" if not self._in_list(start) and not self.containers:
                close = self.find(_UNINDENTED, end)
                return self.take(Kind.CODE, start, close.start() if close else len(self.text))
            case "remark":
                return self._comment(start, start + 1, end, end)
            case "comment" if close := self.find("-->", end):
                return self._comment(start, end, close.start(), close.end())
            case "literal" if close := self.find(f"</{token[0][1:]}>", end):
                return self.take(Kind.CODE, start, close.end())
            case "role":
                return self.inline(start, end, "`")
            case "ticks":
                close = self.find(re.compile(f"(?<!`)`{{{end - start}}}(?!`)"), end)
                closed = close and close.start() < self.paragraph_end(end)
                return self.take(Kind.CODE, start, close.end()) if close and closed else None
            case "doubled" if token[0].endswith("("):
                return self.inline(start, end, r"\\)")
            case "doubled" | "bracket":
                closer = token[0].replace("[", "]")
                close = self.find(closer, end)
                sign = self.find(_LOOKS_LIKE_MATHS, end)
                return self.display(start, end, closer) if close and sign and sign.end() <= close.start() else None
        return super().handle(token)

    def _heading(self, start: int, end: int, title: str, level: int) -> int:
        self.skip(start, end)
        self.add(Kind.HEADING, start, re.sub(r"\{[#.-][^{}]*\}$", "", title).strip(), level=level)
        return end

    def _comment(self, start: int, first: int, last: int, end: int) -> int:
        self.skip(start, end)
        if prefix := DIRECTIVE.match(self.text, first, last):
            self.add(Kind.DIRECTIVE, prefix.end(), self.text[prefix.end() : last].rstrip())
        return end

    def _in_list(self, position: int) -> bool:
        """Whether the last line that is not indented belongs to a list, where indentation marks no code."""
        for line in reversed(self.text[self.listed_until : position].split("\n")):
            if line[:1].strip() or _LIST_ITEM.match(line[:6]):
                self.listed = bool(_LIST_ITEM.match(line)) and not line.startswith(("**", "---"))
                break
        self.listed_until = position
        return self.listed

    def _fence(self, token: re.Match[str]) -> int | None:
        start, end = token.span()
        opening = re.search(r"(`{3,}|~{3,}|:{3,})\s*(.*)", token[0])
        assert opening
        marks, info = opening[1], opening[2].strip()
        if not info and self.containers and marks.startswith(self.containers[-1]):
            self.containers.pop()
            return self.skip(start, end)
        maths = _MATHS_FENCE.match(info)
        if not maths and (marks[0] == ":" or _CONTAINER.match(info)):
            self.containers.append(marks[:3] if marks[0] == ":" else marks)
            self.skip(start, end)
            self.add(Kind.HEADING, start, info, level=0)
            return end
        close = self.find(re.compile(rf"^[ \t>]*{marks[0]}{{{len(marks)},}}[ \t]*$", re.MULTILINE), end)
        last, after = close.span() if close else (len(self.text), len(self.text))
        if not maths:
            return self.take(Kind.CODE, start, after)
        self.skip(start, after)
        self.add_display(start + opening.start(2) + maths.end(), last, after)
        piece = self.pieces[-1]
        label = _OPTION_LABEL.search(piece.text)
        self.pieces[-1] = replace(piece, text=blanked(_OPTION, piece.text), label=label[1] if label else None)
        return after

    def _is_price(self, inside: int, end: int) -> bool:
        """Pandoc's rule, except that `$ x = 1 $`, which Jupyter renders, is mathematics."""
        text = self.text
        if text[end + 1 : end + 2].isdigit() or text[end - 1] == "\\":
            return True
        if text[inside].isspace() or text[end - 1].isspace():
            body = text[inside:end]
            return body[0].isdigit() or not (_LOOKS_LIKE_MATHS.search(body) or len(body.strip()) == 1)
        return False

    def inline_text(self, first: int, last: int) -> str:
        text = self.text[first:last]
        return blanked(_ESCAPE, text) if _ESCAPE.search(text) else text

    def add_display(self, first: int, last: int, end: int) -> int:
        super().add_display(first, last, end)
        piece = self.pieces[-1]
        if "\n" in piece.text and self.source.lines[self.source.line(first) - 1].lstrip()[:1] == ">":
            piece = replace(piece, text=blanked(_QUOTE_MARKS, piece.text))
        if label := _TRAILING_LABEL.match(self.text, end):
            piece = replace(piece, label=label[1] or label[2])
            end = self.words_from = label.end()
        self.pieces[-1] = piece
        return end
