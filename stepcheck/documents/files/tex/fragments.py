"""TeX that does not come as a file: a formula or a command in Markdown, or a directive."""

from __future__ import annotations

import re
from dataclasses import replace

from ....latex.lexer.symbols import commands
from ..environments import DISPLAYS
from ..source import DIRECTIVE, Kind, Piece
from . import conditionals, definitions
from .expander import Expander
from .formulas import OpenFormula
from .kernel import kernel
from .meanings import Alias, Macro
from .tokens import Input, Token, names_in

_STATEMENTS = frozenset((*definitions.MEANINGS, *commands("input include usepackage")))
#: What follows such a command where it is used, and not merely mentioned.
_AFTER_DEF = re.compile(r"\s*\\[^{$]{1,80}\{")
_AFTER_OTHERS = re.compile(r"(?:<>)?\*?\s*[{\\]")


def acts_in_prose(tex: Expander, text: str, start: int, end: int) -> bool:
    """Whether the command that stands here in Markdown defines, inputs, or is one of the author's."""
    [name] = names_in(text[start:end])
    if name in _STATEMENTS:
        return bool((_AFTER_DEF if name.endswith("def") else _AFTER_OTHERS).match(text, end))
    meaning = tex.meanings.get(name)
    return isinstance(meaning, Macro | Alias) and meaning is not kernel().get(name)


def expanded(tex: Expander, piece: Piece) -> list[Piece]:
    """The piece with its macros written out, after any directives in it. If nothing is left of it, it is left out."""
    if not _needs_expansion(tex, piece.text):
        return [piece]
    found: list[Piece] = []
    state, conditions = (tex.in_formula, tex.in_maths, tex.growth), len(tex.conditions)
    formula = OpenFormula(piece.kind, Token("$", piece.source, piece.start, piece.start), "")
    tex.in_formula, tex.in_maths, tex.growth = True, True, 0
    with tex.reading(Input(tex.budget, piece.source, piece.text, piece.start)):
        while token := tex.next():
            if token.text[0] != "%":
                formula.add(token)
                tex.in_maths = formula.in_maths
            elif piece.kind is Kind.DISPLAY:
                found += directive(tex, token)
    tex.in_formula, tex.in_maths, tex.growth = state
    conditionals.end_all(tex, conditions)
    return found + [replace(part, label=piece.label, level=piece.level) for part in formula.pieces()]


def _needs_expansion(tex: Expander, text: str) -> bool:
    if "%" in text and DIRECTIVE.search(text):
        return True
    names = tex.meanings.keys() & names_in(text) if "\\" in text else ()
    return any(name[1:] not in DISPLAYS or tex.meanings[name] is not kernel().get(name) for name in names)


def directive(tex: Expander, comment: Token) -> list[Piece]:
    prefix = DIRECTIVE.search(comment.text)
    assert prefix
    piece = Piece(Kind.DIRECTIVE, comment.source, comment.start + prefix.end(), comment.text[prefix.end() :].rstrip())
    return expanded(tex, piece) or [piece]
