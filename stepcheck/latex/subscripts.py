r"""Subscripts: the `i` of `x_i` is an index, the `X` of `\sigma_X` is part of a name, and `n_{i\bullet}` has both."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..terms import Term, number, sym
from .brackets import shown
from .survey import ABBREVIATIONS
from .symbols import GREEK, INDEX_LETTERS, SCRIPTS, is_capital, is_letter, is_number, is_word, is_words
from .tokens import spell

if TYPE_CHECKING:
    from .reader import Reader, Span

#: Letters that are an index on a known family, and part of the name on any other letter.
_COUNTS = frozenset("mnpqrsdIJKLMNT")
_ARITHMETIC = frozenset(("+", "-", "/", "(", r"\frac", r"\lfloor", r"\lceil"))
_PLACEHOLDERS = frozenset((r"\bullet", r"\cdot", ".", "+", "*", ":"))


class Subscript(NamedTuple):
    label: str
    """What the name gains: nothing, `_0`, or `_{X,#}` with a `#` for each index."""
    indices: tuple[Term, ...]


def label_of(reader: Reader, span: Span, mark: str = "_") -> str:
    texts = (text if is_words(text) else shown(text) for text in reader.texts[span[0] : span[1]])
    return spell((mark, "{", *texts, "}"))


def _is_counter(reader: Reader, text: str) -> bool:
    return text in INDEX_LETTERS or text in reader.counters


def counts(reader: Reader, span: Span) -> bool:
    """Whether the subscript is just index letters."""
    return all(text == "," or (text != "t" and _is_counter(reader, text)) for text in reader.texts[span[0] : span[1]])


def subscript(reader: Reader, name: str, span: Span, called: bool) -> Subscript:
    r"""A function depends on a small letter in its subscript, as `p_\theta(x)` does."""
    start, end = span
    texts, notation = reader.texts, reader.notation
    if end == start + 1 and texts[start] in INDEX_LETTERS and not notation.names:
        return Subscript("", (sym(texts[start]),))
    label = label_of(reader, span)
    written = texts[start:end]
    if (name + label in notation.names and set(reader.counters).isdisjoint(written)) or "".join(
        written
    ) in ABBREVIATIONS:
        return Subscript(label, ())
    pieces = _pieces(reader, span, name in notation.pairs or name == r"\delta")
    family = name in notation.families or (name in notation.vectors and written[0].isdigit() and written != ["0"])
    firm = [_is_firm(reader, piece, name, called) for piece in pieces]
    if any(firm) or family:
        if all(sure or _may_count(reader, piece) for sure, piece in zip(firm, pieces, strict=True)):
            return Subscript("", tuple(_index(reader, piece) for piece in pieces))
    if (
        len(written) > 1
        and all(text.isalpha() for text in written)
        and not (len(written) == 2 and set(written) & set("ij"))
    ):
        return Subscript(label, ())
    indices = tuple(sym(text) for text in written if _is_counter(reader, text) and text not in ("x", "y", "z"))
    if not indices:
        return Subscript(label, ())
    parts = ("#" if sym(text) in indices else text if is_words(text) else shown(text) for text in written)
    return Subscript("_{" + spell(parts) + "}", indices)


def _pieces(reader: Reader, span: Span, digits_apart: bool) -> list[Span | int]:
    """The indices that a subscript would have: runs of tokens, or the digits of `a_{12}`."""
    texts = reader.texts
    parts = reader.split(span, ",")
    pieces: list[Span | int] = []
    for start, end in parts:
        top = list(reader.level(start, end))
        words = [texts[at] for at in top]
        if len(parts) > 1 and len(words) > 1 and words[-1] not in _PLACEHOLDERS:
            pieces.append((start, end))
        elif not _ARITHMETIC.isdisjoint(words[:-1] if words[-1:] == ["+"] else words):
            lead = len(words) > 2 and words[0] in INDEX_LETTERS and words[1] in INDEX_LETTERS
            pieces += [(start, start + 1), (start + 1, end)] if lead else [(start, end)]
        elif len(words) == 2 and words[0] == "2" and words[1] in ("k", "n", "m") and not digits_apart:
            pieces.append((start, end))
        else:
            firsts = [at for at in top if texts[at] not in SCRIPTS and texts[at] != "{"]
            for first, after in zip(firsts, [*firsts[1:], end], strict=False):
                several = (
                    digits_apart and len(parts) == len(firsts) == 1 and texts[first].isdigit() and after == first + 1
                )
                pieces += map(int, texts[first][:4]) if several and len(texts[first]) <= 4 else [(first, after)]
    return pieces


def _is_firm(reader: Reader, piece: Span | int, name: str, called: bool) -> bool:
    """Whether the piece is an index on any letter."""
    if isinstance(piece, int) or piece[0] == piece[1]:
        return False
    texts = reader.texts[piece[0] : piece[1]]
    first = texts[0]
    if len(texts) == 1:
        if first in ("x", "y", "z") and name[1:] in ("mu", "sigma"):
            return False
        return _is_counter(reader, first) or (
            called and (first in ("n", "m") or (first in GREEK and not is_capital(first)))
        )
    letters = [text for text in texts if is_letter(text)]
    if not letters or any(map(is_word, letters)) or first == "(" and reader.closers[piece[0]] == piece[1] - 1:
        return False
    if not all(
        is_letter(text) or is_number(text) or text in _ARITHMETIC or text in "_^{}')" or "floor" in text
        for text in texts
    ):
        return False
    if texts[1] in SCRIPTS:
        return not is_capital(first) and any(_is_counter(reader, letter) for letter in letters)
    return all(not is_capital(letter) or letter in _COUNTS for letter in letters)


def _may_count(reader: Reader, piece: Span | int) -> bool:
    if isinstance(piece, int):
        return True
    texts = reader.texts[piece[0] : piece[1]]
    first = texts[0] if texts else ""
    if texts[1:2] not in ([], ["_"], ["'"]):
        return len(texts) == 2 and first == "-" and texts[1].isdigit()
    return first.isdigit() or first in _COUNTS or (first in reader.notation.indices and first not in ("x", "y", "z"))


def _index(reader: Reader, piece: Span | int) -> Term:
    if isinstance(piece, int):
        return number(piece)
    if piece[1] == piece[0] + 1 and is_letter(reader.texts[piece[0]]):
        return sym(reader.texts[piece[0]])
    reader.bound.append("i")
    try:
        return reader.value(piece)
    finally:
        reader.bound.pop()


def entry_indices(reader: Reader, span: Span) -> tuple[Term, ...]:
    """The row and column of `[AB]_{ij}`, or nothing if the subscript is something else."""
    pieces = _pieces(reader, span, digits_apart=True)
    if len(pieces) <= 2 and all(_is_firm(reader, piece, "", False) or _may_count(reader, piece) for piece in pieces):
        return tuple(_index(reader, piece) for piece in pieces)
    return ()


def sizes(reader: Reader, span: Span) -> tuple[Term, ...]:
    r"""The sizes of `I_n`, `0_{np}` or `\mathbb{R}^{n \times p}`, or nothing if the script is something else."""
    texts = reader.texts[span[0] : span[1]]
    parts = reader.split(span, r"\times" if r"\times" in texts else ",")
    if len(parts) > 2 or not texts or texts[0] in ("A", "B", r"\{", "[") or not reader.starts_operand(span[0]):
        return ()
    return tuple(map(reader.value, parts))
