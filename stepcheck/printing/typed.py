"""The layout of LaTeX that a user typed: a symbol's name, or a formula in prose.

Only notation is read, not meaning. A command that is in no table is shown as text, so none is ever passed on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..latex.lexer.tokens import lex
from .boxes import EMPTY, Box, fence, form, grid, letters, operator, primes, row, scripts, sign, words
from .signs import FORMS, GRIDS, OPERATORS, SIGNS, SYNONYMS

#: Groups nested more deeply than this are shown as their source.
DEEPEST = 40

_TEXT = {r"\text", r"\textrm", r"\textit", r"\textbf", r"\textsf", r"\texttt", r"\textnormal", r"\mbox"}
_IGNORED = re.compile(r"\s|\\(?:[bB]igg?[lrm]?|middle|(?:display|text|script)style|(?:no)?limits|nonumber|notag|!)$")
_FONTS = {r"\rm": r"\mathrm", r"\bf": r"\mathbf", r"\it": r"\mathit", r"\cal": r"\mathcal"}
_GRIDS = {
    **{name: name for name in GRIDS},
    **dict.fromkeys(("align", "split", "eqnarray"), "aligned"),
    **dict.fromkeys(("array", "gather", "gathered", "equation", "multline", "smallmatrix"), "matrix"),
}
#: Commands whose first argument is not shown.
_UNSEEN = {r"\label", r"\tag", r"\color", r"\textcolor", r"\phantom", r"\vphantom", r"\hspace"}


class _TooDeep(Exception):
    pass


def typed(source: str, arguments: Sequence[Box] = ()) -> Box:
    """The layout of any text. `#1`, `#2`, ... stand for the arguments."""
    if len(source) == 1 and source.isascii() and source.isalpha():
        return letters(source)
    try:
        return _Reader(source, arguments).until()
    except _TooDeep:
        return words(source)


def _symbols(source: str) -> Iterator[str]:
    """Each command, parameter, space and other character. Only the grammar needs `12` or `<=` as one token."""
    for text, _, _, spaced in lex(source):
        yield from " " * spaced
        yield from [text] if text[0] in "\\#" else text


class _Reader:
    def __init__(self, source: str, arguments: Sequence[Box]) -> None:
        self.waiting = list(_symbols(source))[::-1]
        self.arguments = {f"#{position}": box for position, box in enumerate(arguments, 1)}
        self.depth = 0

    def peek(self) -> str:
        while self.waiting and _IGNORED.match(self.waiting[-1]):
            self.waiting.pop()
        return self.waiting[-1] if self.waiting else ""

    def take(self) -> str:
        return self.waiting.pop() if self.peek() else ""

    def until(self, *ends: str) -> Box:
        """Read up to one of the ends, and leave it unread."""
        items: list[Box] = []
        stacked = 0
        while (token := self.peek()) and token not in ends:
            stacked = stacked + 1 if token in "_^'" else 0
            if stacked > 3:
                raise _TooDeep
            if stacked:
                base, script = items.pop() if items else EMPTY, self.script()
                items.append(scripts(base, script) if token == "_" else scripts(base, above=script))
            elif token in _FONTS:
                items.append(form(_FONTS[self.take()], self.until(*ends, *_FONTS)))
            elif token == "-" and (not items or items[-1].kind in ("relation", "comma") or items[-1] == sign("(")):
                self.take()
                items.append(sign("negative"))
            else:
                items.append(self.item())
        return row(*items)

    def script(self) -> Box:
        count = 0
        while self.peek() == "'":
            count += len(self.take())
        if count:
            return primes(count)
        self.take()
        return self.item()

    def closed_by(self, end: str) -> Box:
        body = self.until(end)
        self.take()
        return body

    def item(self) -> Box:
        self.depth += 1
        if self.depth > DEEPEST:
            raise _TooDeep
        box = self._item(self.take())
        self.depth -= 1
        return box

    def _item(self, token: str) -> Box:
        if token == "{":
            return self.closed_by("}")
        if token in self.arguments:
            return self.arguments[token]
        if token.isascii() and token.isalnum():
            return letters(token)
        if token in _TEXT:
            return words(self.verbatim())
        if token in _UNSEEN:
            self.verbatim()
            return EMPTY
        if token == r"\operatorname":
            name = self.verbatim()
            return operator(name) if name.isascii() and name.isalpha() else words(name)
        if token == r"\left":
            left, body = self.bracket(), self.closed_by(r"\right")
            return fence(body, left, self.bracket())
        if token == r"\sqrt" and self.peek() == "[":
            self.take()
            degree = self.closed_by("]")
            return form("root", self.item(), form("group", degree))
        if token == r"\begin":
            environment = self.verbatim()
            return self.grid(environment) if environment.rstrip("*") in _GRIDS else words(rf"\begin{{{environment}}}")
        if token[1:] in OPERATORS:
            return operator(token[1:])
        name = SYNONYMS.get(token, token)
        if name in FORMS:
            return form(name, *(self.item() for _ in range(FORMS[name].arity)))
        if name in SIGNS:
            return sign(name)
        return words(token + (f"{{{self.verbatim()}}}" if len(token) > 1 and self.peek() == "{" else ""))

    def bracket(self) -> str:
        token = self.take()
        name = {"<": r"\langle", ">": r"\rangle"}.get(token) or SYNONYMS.get(token, token)
        return name if name in SIGNS and SIGNS[name].kind == "bracket" else ""

    def verbatim(self) -> str:
        """The next argument, as text."""
        if self.peek() == "*":
            self.take()
        if (token := self.take()) != "{":
            return token
        pieces, depth = [], 1
        while self.waiting:
            token = self.waiting.pop()
            depth += (token == "{") - (token == "}")
            if not depth:
                break
            pieces.append(token[1] if len(token) == 2 and token[0] == "\\" and not token[1].isalpha() else token)
        return "".join(pieces)

    def grid(self, environment: str) -> Box:
        if environment == "array":
            self.verbatim()
        rows: list[list[Box]] = [[]]
        while True:
            rows[-1].append(self.until("&", r"\\", r"\end"))
            token = self.take()
            if token == r"\\":
                rows.append([])
            elif token != "&":
                break
        self.verbatim()
        if environment == "cases":
            rows = [[cells[0], row(*cells[1:])] for cells in rows]
        return grid(_GRIDS[environment.rstrip("*")], [cells for cells in rows if set(cells) != {EMPTY}] or [[EMPTY]])
