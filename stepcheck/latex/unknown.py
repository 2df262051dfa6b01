"""Notation that is well formed but means nothing to the checker, kept whole as `opaque` terms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Term, sym
from .brackets import shown
from .symbols import CASES, END, MATRIX, is_letter, is_words
from .tokens import spell

if TYPE_CHECKING:
    from .reader import Reader, Span

_LATEX = {END: r"\end{matrix}", CASES: MATRIX, r"\at": "|", r"\iid": r"\sim", r"\surd": r"\surd"}


def opaque(template: str, *args: Term) -> Term:
    return Term("opaque", args, template)


def joined(parts: Sequence[Term], signs: Sequence[str], around: str = "{}") -> Term:
    """The parts with a sign between each two, inside the template `around`."""
    inside = "#1" + "".join(f" {sign} #{position}" for position, sign in enumerate(signs, 2))
    return opaque(around.replace("{}", inside), *parts)


def verbatim(reader: Reader, span: Span) -> Term:
    """The tokens as they stand. Their letters are the arguments, so that it is known what they may depend on."""
    letters: dict[str, str] = {}
    texts = []
    for at in range(*span):
        text = reader.texts[at]
        if is_letter(text) and not text.startswith(r"\mathrm"):
            texts.append(letters.setdefault(text, f"{{#{len(letters) + 1}}}"))
        else:
            texts.append(text if is_words(text) else _LATEX.get(text) or shown(text))
    return opaque(spell(texts), *map(sym, letters))
