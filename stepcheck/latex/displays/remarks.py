"""Telling where a side ends and a remark on it begins: words, a formula that words speak of, or a margin."""

from __future__ import annotations

from ..lexer.rows import GAPS, Row
from ..lexer.symbols import (
    BINARY,
    BRACKETS,
    PUNCTUATION,
    RELATIONS,
    SCRIPTS,
    bare_letter,
    is_connective,
    is_letter,
    is_word,
    is_words,
    word,
)
from ..lexer.tokens import SPACE, WORDS
from ..wording import is_no_name, tie_of
from .display import Statement

#: The most pieces of a formula that opens a reason.
_LONGEST_MENTION = 12


def is_prose(row: Row, at: int, current: Statement | None, *, opening: bool, first: bool) -> bool:
    """Words are a quantity's name where an operand is due, or if they take arguments or scripts.

    They may be `opening` their row, and come before the `first` statement.
    """
    text = row.texts[at]
    if is_connective(text):
        return not current or current.last not in BINARY or text.startswith(WORDS + "(")
    single = not is_words(text)
    if single and not (is_letter(text) and word(text)):
        return False
    before, following = row.texts[at - 1], row.texts[row.next(at + 1)]
    operand = following in RELATIONS or following in BINARY
    if not current and following not in SCRIPTS and _opens_a_sentence(text):
        return not single or (row.has_relation(at + 1) and not operand)
    if following in SCRIPTS or (following in BRACKETS and (single or not current)):
        return False
    last, complete = following in ("", *PUNCTUATION), bool(current and current.is_complete)
    if single and not (len(word(text)) > 2 and bare_letter(text)[1:].islower()):
        apart = before in GAPS or (before == SPACE and not text.isascii())
        return apart and (last or tie_of(word(text)) is not None) and complete
    if current is None:
        return not operand and (not single or not opening or not (first or following))
    apart = before in GAPS or (before == SPACE and _is_no_unit(word(text), current, last))
    return complete and (not single or (apart and not operand))


def _opens_a_sentence(text: str) -> bool:
    if is_words(text):
        return text.endswith((":", ","))
    single = word(text)
    return len(single) > 4 and single != "approx" and (tie_of(single) is not None or is_no_name(single))


def _is_no_unit(single: str, current: Statement, last: bool) -> bool:
    r"""Whether a word after a space is prose, unlike that of `3 \text{ apples}`."""
    if is_no_name(single) or tie_of(single):
        return True
    letters = [token[0] for token in current.tokens if is_letter(token[0])] if last else []
    return bool(letters) and not any(map(is_word, letters))


def starts_with_formula(row: Row, gap: int, at: int) -> bool:
    r"""Whether a reason starts with a formula here, after a gap, as in `&& a \text{ is constant}`."""
    texts = row.texts
    wide = texts[gap] != "&" or texts[gap - 1] == "&"
    end = next((end for end in range(at, min(at + _LONGEST_MENTION, len(texts))) if is_words(texts[end])), at)
    if is_no_name(word(texts[at])):
        return False
    if wide and is_letter(texts[at]) and texts[at + 1] == SPACE and texts[at + 3] in ("", *PUNCTUATION):
        return True
    return wide and end > at and texts[end][2:3].isalpha() and {*GAPS, *PUNCTUATION}.isdisjoint(texts[at:end])


def is_margin(row: Row, at: int, current: Statement | None) -> bool:
    r"""Whether a lone bar after a gap starts a remark in the margin: `\quad | \cdot 2`."""
    texts = row.texts
    if texts[at - 1] not in GAPS or (current and not current.is_complete):
        return False
    operation = texts[at + 1] == ":" or (texts[at + 1] in BINARY and "|" not in texts[at + 1 :])
    return operation or len(word(texts[at + 1])) > 3 or is_words(texts[at + 1])
