"""Text that is shown as it is typed, or not at all."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....latex.lexer.symbols import commands
from ..environments import VERBATIM
from . import conditionals
from .expander import Expander
from .tokens import Token

_LONGEST_INLINE = 500


class Verbatim:
    def __init__(self, tex: Expander) -> None:
        self._tex, self._environments = tex, set(VERBATIM)
        self.commands: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(commands("verb Verb lstinline url href"), self._inline),
            **dict.fromkeys(commands("mint mintinline"), partial(self._inline, language=True)),
            **dict.fromkeys(commands("lstnewenvironment DefineVerbatimEnvironment newtcblisting"), self._add),
            **dict.fromkeys(commands("newtheorem includecomment specialcomment"), self._remove),
            r"\excludecomment": self._add,
            r"\Sexpr": lambda _: tex.input.argument(),
        }

    def skips(self, environment: str) -> bool:
        """Pass over an environment that has just begun, if it is verbatim and has an end."""
        skipped = environment in self._environments and self._tex.input.skip_verbatim(rf"\end{{{environment}}}")
        if skipped:
            self._tex.scopes.close(environment)
        return skipped

    def _inline(self, token: Token, language: bool = False) -> None:
        stream = self._tex.input
        if token.text != r"\verb" and stream.peek().startswith("["):
            stream.optional()
        if language:
            stream.argument()
        stream.skip_delimited(_LONGEST_INLINE)

    def _add(self, token: Token) -> None:
        if token.text != r"\excludecomment" or not conditionals.is_undecided(self._tex):
            self._environments.add(self._tex.name())

    def _remove(self, token: Token) -> None:
        self._tex.input.skip("*")
        self._environments.discard(self._tex.name())
