"""Notation that is well formed but means nothing to the checker, kept whole as `opaque` terms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...terms import Term, sym
from ..lexer.brackets import shown
from ..lexer.symbols import BINARY, CASES, END, MATRIX, is_letter, is_words
from ..lexer.tokens import spell

if TYPE_CHECKING:
    from .reader import Reader, Span

_LATEX = {END: r"\end{matrix}", CASES: MATRIX}


def opaque(template: str, *args: Term) -> Term:
    return Term("opaque", args, template)


def slot(term: Term, position: int = 1) -> str:
    """The place of a term in a template, with brackets if the term is a sum."""
    return f"(#{position})" if term.is_a("add", "neg") else f"#{position}"


def base_slot(term: Term) -> str:
    """The place of a term that carries a script, with brackets unless it is one symbol or has its own."""
    return "{#1}" if term.is_a("sym", "num", "idx", "apply", "matrix", "tuple") else "(#1)"


def joined(parts: Sequence[Term], signs: Sequence[str], around: str = "{}") -> Term:
    """The parts with a sign between each two, inside the template `around`."""
    operators = not BINARY.isdisjoint(signs)
    slots = [
        slot(part, position) if operators and (position > 1 or part.op != "neg") else f"#{position}"
        for position, part in enumerate(parts, 1)
    ]
    inside = slots[0] + "".join(f" {sign} {place}" for sign, place in zip(signs, slots[1:], strict=True))
    return opaque(around.replace("{}", inside), *parts)


def listing(parts: Sequence[Term], around: str = "{}") -> Term:
    return joined(parts, [","] * (len(parts) - 1), around)


def verbatim(reader: Reader, span: Span) -> Term:
    """The tokens as they stand. Their letters are the arguments, so that it is known what they may depend on."""
    letters: dict[str, str] = {}
    texts = []
    for text in reader.texts[span[0] : span[1]]:
        if is_letter(text) and not text.startswith(r"\mathrm"):
            texts.append(letters.setdefault(text, f"{{#{len(letters) + 1}}}"))
        else:
            texts.append(text if is_words(text) else _LATEX.get(text) or shown(text))
    return opaque(spell(texts), *map(sym, letters))
