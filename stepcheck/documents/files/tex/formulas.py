"""A formula whose end has not come yet."""

from __future__ import annotations

from dataclasses import dataclass, field

from ....latex.lexer.symbols import commands
from ..source import Kind, Piece
from . import overlays
from .pieces import piece_of
from .tokens import Token

_TEXT = frozenset(
    commands("text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox fbox tag footnote")
).union(commands("intertext shortintertext"))


@dataclass(slots=True)
class _Group:
    maths: bool
    in_dollars: bool = False


@dataclass
class OpenFormula:
    kind: Kind
    opener: Token
    closer: str
    tokens: list[Token] = field(default_factory=list)
    environments: int = 0
    """How many are open inside it."""
    _groups: list[_Group] = field(default_factory=lambda: [_Group(True)])
    _overlaid: bool = False

    @property
    def in_group(self) -> bool:
        return len(self._groups) > 1

    @property
    def in_dollars(self) -> bool:
        r"""Whether a formula of its own is open in a group, as in `\text{if $x`."""
        return self._groups[-1].in_dollars

    @property
    def in_maths(self) -> bool:
        return self._groups[-1].maths or self.in_dollars

    def add(self, token: Token) -> None:
        text = token.text
        if text == "{":
            self._groups.append(_Group(self.in_maths and not (self.tokens and self.tokens[-1].text in _TEXT)))
        elif text == "}" and self.in_group:
            self._groups.pop()
        elif text == "$" and self.in_group:
            self._groups[-1].in_dollars = not self.in_dollars
        elif text.startswith((r"\begin{", r"\end{")):
            self.environments += 1 if text[1] == "b" else -1
        elif token.use and token.overflowed:
            self._forget(token)
        elif overlays.is_mark(text):
            self._overlaid = True
        self.tokens.append(token)

    def _forget(self, fault: Token) -> None:
        """Drop what a macro produced before it passed its limit."""
        while self.tokens and self.tokens[-1].use is fault.use:
            text = self.tokens.pop().text
            if text == "}":
                self._groups.append(_Group(True))
            elif text == "{" and self.in_group:
                self._groups.pop()

    def pieces(self) -> list[Piece]:
        versions = overlays.versions(self.tokens) if self._overlaid else [self.tokens]
        return [piece for tokens in versions if tokens and (piece := piece_of(self.kind, tokens)).text.strip()]
