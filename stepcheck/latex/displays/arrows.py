"""What an arrow governs, where conditions and other statements stand beside it in its row."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ..lexer.symbols import is_letter
from ..wording import Caveat, Tie
from .display import Statement

_UNCLEAR = Caveat("it is not clear how far an arrow or a condition reaches here", denies=True)
_LIMITING = (Tie.CONDITION, Tie.FOR_ALL, Tie.EXCEPTION)


def settle_arrows(statements: Sequence[Statement]) -> None:
    for _, group in groupby(statements, key=lambda statement: statement.row):
        row = list(group)
        arrows = [at for at, one in enumerate(row) if at and (one.arrow or one.tie is Tie.SO)]
        if arrows:
            _join_premises(row[: arrows[0]])
            if (
                _qualifies_one_side(row, arrows)
                or _has_separate_implications(row, arrows)
                or _lists_roots(row[arrows[-1] :])
            ):
                for statement in row:
                    statement.caveat = statement.caveat or _UNCLEAR


def _join_premises(premises: Sequence[Statement]) -> None:
    """In `x > 0, y > 0 ⟺ …` the second bound is a part of the left side, and no condition of the whole."""
    if not premises[0].qualifies:
        for statement in premises[1:]:
            if statement.tie is Tie.CONDITION and not statement.lead:
                statement.tie = Tie.AND


def _qualifies_one_side(row: Sequence[Statement], arrows: list[int]) -> bool:
    """A quantifier on a premise, or on the one side of ⟺ that has its letter, is none on the whole."""
    inner = [one for one in row[1 : arrows[-1]] if one.tie in _LIMITING]
    trailing = [one for one in row[arrows[-1] + 1 :] if one.tie in _LIMITING]
    if any(one.tie is Tie.FOR_ALL for one in inner) or (inner and trailing and not row[0].qualifies):
        return True
    before = {token[0] for one in row[: arrows[-1]] for token in one.tokens}
    quantified = (token[0] for one in trailing if one.tie is Tie.FOR_ALL for token in one.tokens[:1])
    return row[arrows[-1]].arrow in ("<=>", "<=") and any(is_letter(text) and text not in before for text in quantified)


def _lists_roots(conclusions: Sequence[Statement]) -> bool:
    """The "and" of `⟹ x = 1 and x = 2` is meant as an "or"."""
    equations = (one for one in conclusions if one.links and one.links[0].symbol == "=" and not one.qualifies)
    sides = [tuple(token[0] for token in one.tokens[: one.cuts[0]]) for one in equations]
    return len(set(sides)) < len(sides) and any(one.tie is Tie.AND for one in conclusions)


def _has_separate_implications(row: Sequence[Statement], arrows: list[int]) -> bool:
    """`a ⟹ b, c ⟹ d` may be two implications, or a chain with two statements in the middle."""
    between = row[arrows[0] + 1 : arrows[-1]]
    return any(not one.arrow and one.tie in (Tie.NEW, Tie.AND, Tie.CONDITION) for one in between)
