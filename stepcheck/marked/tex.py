"""The words of a LaTeX document. A command that is not known here is left out, and its arguments are shown."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import escape
from unicodedata import normalize

from ..documents.files.environments import DRAWINGS, TABLES
from .slots import SLOT

_TOKEN = re.compile(r"\\(begin|end)\s*\{([^{}]*)\}|\\[A-Za-z@]+\*?|\\.|\n\s*\n|---?|``|''|[^\\{}~&\n`'-]+|.", re.DOTALL)
_ARGUMENT = re.compile(r"\s*\{((?:[^{}]|\{[^{}]*\})*+)\}")
_OPTION = re.compile(r"[ \t]*(?:<[^<>\n]*>)?(?:\[((?:[^][{}]|\{[^{}]*\})*+)\])?")
_LETTER = re.compile(r"\s*(?:\{\\?([A-Za-z])\}|([A-Za-z]))")
_DEEPEST = 60


def _each(names: str, value: str) -> dict[str, str]:
    return dict.fromkeys((f"\\{name}" for name in names.split()), value)


_SIGNS = {
    "---": "—",
    "--": "–",
    "``": "“",
    "''": "”",
    "`": "‘",
    "'": "’",
    "~": "\u00a0",
    "&": " \u2003",
    "\\\\": "<br>",
    **{f"\\{sign}": escape(sign) for sign in "%&#_${}"},
    "\\ ": " ",
    "\\\n": " ",
    r"\ss": "ß",
    r"\o": "ø",
    r"\ae": "æ",
    r"\l": "ł",
    r"\S": "§",
    r"\newline": "<br>",
    **_each(", ; : quad qquad hfill and", " "),
    **_each("dots ldots textellipsis", "…"),
    r"\LaTeX": "LaTeX",
    r"\TeX": "TeX",
    r"\qed": "∎",
}
_ACCENTS = dict(
    zip("'`^\"~=.cvuHr", "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030c\u0306\u030b\u030a", strict=True)
)
_FONTS = {
    **_each("textbf paragraph paragraph* subparagraph frametitle alert", "strong"),
    **_each("emph textit textsl caption", "em"),
    **_each("footnote framesubtitle", "small"),
    r"\texttt": "code",
    r"\underline": "u",
}
_SWITCHES = {**_each("bf bfseries", "strong"), **_each("it em itshape", "em")}
#: How many arguments of these are no words.
_UNSEEN = {
    **dict.fromkeys(_each("label index vspace vspace* hspace hspace* color textcolor colorbox pagestyle", ""), 1),
    **dict.fromkeys(_each("thispagestyle bibliography bibliographystyle cline phantom author date", ""), 1),
    **dict.fromkeys(_each("setlength addtolength setcounter addtocounter multicolumn rule resizebox", ""), 2),
    r"\addcontentsline": 3,
}
_REFERENCES = frozenset(_each("ref eqref cref Cref autoref pageref", ""))
_LISTS = {"itemize": "ul", "enumerate": "ol", "description": "ul"}
#: These only arrange their content. Any other environment shows its name, as a theorem does.
_SILENT = frozenset(TABLES) | {
    *("document", "center", "flushleft", "flushright", "quote", "quotation", "figure", "table", "minipage", "frame"),
    *("columns", "column", "multicols", "subequations", "block", "alertblock", "exampleblock", "small", "footnotesize"),
    *("wrapfigure", "subfigure", "titlepage"),
}
_SIZED = {"minipage": 1, "column": 1, "multicols": 1, "subfigure": 1, "wrapfigure": 2}
_BREAK = '<div class="gap"></div>'


def tex_html(text: str, link: Callable[[str], str]) -> str:
    """`link` gives the HTML of a reference to a label."""
    return re.sub(rf"{_BREAK}(?:\s*{_BREAK})+", _BREAK, _Writer(text, link).written())


class _Writer:
    def __init__(self, text: str, link: Callable[[str], str]) -> None:
        self._text, self._link, self._position = text, link, 0
        self._parts: list[str] = []
        self._open: list[tuple[str, str]] = []
        """What opened each group or environment, and the HTML that closes it."""

    def written(self) -> str:
        while token := self._take(_TOKEN):
            self._write(token)
        return "".join((*self._parts, *(closer for _, closer in reversed(self._open))))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._position):
            self._position = found.end()
        return found

    def _words(self, pattern: re.Pattern[str]) -> str:
        found = self._take(pattern)
        return (found and found[1]) or ""

    def _enter(self, opener: str, start: str = "", end: str = "") -> None:
        if len(self._open) < _DEEPEST:
            self._parts.append(start)
            self._open.append((opener, end))

    def _leave(self, opener: str) -> None:
        while any(name == opener for name, _ in self._open):
            name, closer = self._open.pop()
            self._parts.append(closer)
            if name == opener:
                return

    def _write(self, token: re.Match[str]) -> None:
        word = token[0]
        if token[1] == "begin":
            self._begin(token[2])
        elif token[1] or word == "}":
            self._leave(token[2] or "{")
            self._parts.append(" " * self._text.startswith("{", self._position))
        elif word == "{":
            self._enter(word)
        elif word in _SIGNS:
            self._parts.append(_SIGNS[word])
            if word == "\\\\":
                self._take(_OPTION)
        elif word == r"\par" or (word[0] == "\n" and len(word) > 1):
            self._parts.append(_BREAK)
        elif word[0] == "\\":
            self._command(word)
        else:
            self._parts.append(escape(word))

    def _command(self, word: str) -> None:
        if word[1:] in _ACCENTS and (letter := self._take(_LETTER)):
            self._parts.append(normalize("NFC", (letter[1] or letter[2]) + _ACCENTS[word[1:]]))
            return
        option = self._words(_OPTION) if self._text.startswith(("[", "<"), self._position) else ""
        if word in _FONTS and self._take(re.compile(r"\s*\{")):
            before, after = (" (", ")") if word == r"\footnote" else ("", "")
            self._enter("{", f"<{_FONTS[word]}>{before}", f"{after}</{_FONTS[word]}>")
        elif word in _SWITCHES:
            self._enter(word, f"<{_SWITCHES[word]}>", f"</{_SWITCHES[word]}>")
        elif word == r"\item":
            self._parts.append("<li>" + f"<strong>{tex_html(option, self._link)}</strong> " * bool(option))
        elif word.rstrip("*") in _REFERENCES:
            self._parts.append(self._link(self._words(_ARGUMENT)))
        elif word.startswith(r"\cite"):
            self._parts.append(f"[{escape(self._words(_ARGUMENT))}]")
        elif word.startswith(r"\includegraphics"):
            self._parts.append(f'<span class="absent">[picture: {escape(self._words(_ARGUMENT))}]</span>')
        for _ in range(_UNSEEN.get(word, 0)):
            self._take(_ARGUMENT)

    def _begin(self, name: str) -> None:
        if name in DRAWINGS and re.search("pic|tikz|axis|forest|xy", name):
            end = self._text.find(rf"\end{{{name}}}", self._position)
            self._position = len(self._text) if end < 0 else end
            self._parts.append('<span class="absent">[drawing]</span>')
            return
        option = self._words(_OPTION)
        for _ in range(_SIZED.get(name, 0)):
            self._take(_ARGUMENT)
        if name in _LISTS:
            self._enter(name, f"<{_LISTS[name]}>", f"</{_LISTS[name]}>")
        elif name.rstrip("*") in _SILENT or SLOT.search(name):
            self._enter(name, f'<div class="{"frame" if name == "frame" else "p"}">', "</div>")
            if name.endswith(("frame", "block")) and self._take(re.compile(r"[ \t]*\{")):
                self._enter("{", '<strong class="title">', "</strong>")
        else:
            title = escape(name.rstrip("*").capitalize()) + f" ({tex_html(option, self._link)})" * bool(option)
            self._enter(name, f'<div class="p"><strong>{title}.</strong> ', "</div>")
