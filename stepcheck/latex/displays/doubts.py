"""Signs with a second customary meaning, under which a step may be true. A proof stands, but no counterexample."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ..lexer.symbols import BINARY, is_letter, is_number
from ..wording import Caveat, Tie
from .display import Statement

#: The most tokens before the relation of a condition.
_LONGEST_SUBJECT = 5
#: Each pattern is sought in a statement's tokens, joined by spaces.
_DOUBTS = {
    "± may give an uncertainty": re.compile(r"= (?:- )?[\d.]+ \\pm [\d.]+$"),
    "bracketed digits may repeat or be uncertain": re.compile(r"(?:^|= )\d+\.\d+ \( \d+ \)(?: =|$)|\.\d{3,} \( \d \)"),
    "a semicolon may list values": re.compile(r"= (?:- )?[\d.]+ ; (?:- )?[\d.]+$"),
    "a star between matrices may be another product": re.compile(r"(?:\b[A-Z]|\\end\S*) \* (?:[A-Z]|\\begin)"),
}


def add_doubts(statements: Sequence[Statement]) -> None:
    for statement in (one for one in statements if one.links and not one.qualifies):
        texts = [token[0] for token in statement.tokens]
        spelt = " ".join(texts)
        causes = [cause for cause, pattern in _DOUBTS.items() if pattern.search(spelt)]
        if statement.lacks_a_modulus and not any(map(is_letter, texts)):
            causes.append("≡ between numbers may have a modulus that is not written")
        if causes:
            statement.add_caveat(Caveat(causes[0], narrows=True))
    for first, second in pairwise(statements):
        if _may_qualify(first, second):
            for statement in (first, second):
                statement.add_caveat(Caveat("the end of its row may be a condition, or another value", narrows=True))


def _may_qualify(first: Statement, second: Statement) -> bool:
    """Whether the second is not known to be a condition, but starts as `2 | n`, `x ∉ S` or `k = 1:n` does."""
    if second.row != first.row or second.tie is not Tie.NEW or second.arrow or second.lead or not first.links:
        return False
    texts = [token[0] for token in second.tokens]
    if not second.links and all(map(is_number, texts)):
        return True
    own = {token[0] for token in first.tokens if is_letter(token[0])}
    start = texts[: second.cuts[0]] if second.links else texts
    subject = next(filter(is_letter, texts), None)
    is_short = len(start) <= _LONGEST_SUBJECT and BINARY.isdisjoint(start) and sum(map(is_letter, start)) <= 1
    left = [token[0] for token in first.tokens[: first.cuts[0]]]
    return is_short and subject in own and len(left) > 1 and start != left
