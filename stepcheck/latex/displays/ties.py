"""What a statement is to those before it: first by its words, then by its first relation."""

from __future__ import annotations

from collections.abc import Sequence

from ..lexer.symbols import OPTIMA, RELATIONS, is_letter, is_number
from ..wording import Tie, quantifier, tie_of
from .display import Statement

_BOUNDS = ("in", "<", "<=", ">", ">=", "!=")
_LIMITING = (Tie.CONDITION, Tie.FOR_ALL, Tie.EXCEPTION, Tie.OR)
#: At the start of a row these introduce a statement, and give no reason for the one above.
_ANNOUNCING = ("note", "recall", "observe", "remember", "apply", "by", "from", "using")
#: The most tokens before the relation of a bound that needs no word.
_LONGEST_BOUND = 6


def tie_by_words(lead: str, *, opening: bool, in_reason: bool, aside: Tie | None) -> Tie | None:
    """None if the words are no connective. `aside` is the tie in a remark where no word gives one."""
    known = tie_of(lead) if lead else None
    if aside or (in_reason and lead):
        if known in _LIMITING or (known is Tie.SO and not aside):
            return known
        if in_reason or known not in (None, Tie.WHERE, Tie.AND):
            return Tie.REASON
        return aside if known or not lead.strip("([ ") else None
    if not lead.strip("([ "):
        return Tie.CONDITION if lead and not opening else Tie.NEW
    return Tie.NEW if known is Tie.REASON and opening and lead.lower().startswith(_ANNOUNCING) else known


def tie_by_relation(statements: Sequence[Statement], chain: Statement | None, ahead: Sequence[str], row: int) -> Tie:
    """The tie of the last statement, whose first relation is the first of the texts `ahead`."""
    *earlier, statement = statements[-9:]
    listed = ahead[0] == "=" and "," in ahead[2:4] and r"\dots" in ahead
    bounds = listed or RELATIONS[ahead[0]] in _BOUNDS
    if statement.tie is Tie.WHERE and bounds:
        return Tie.CONDITION
    if not earlier:
        return statement.tie
    if _says_where(statement, ahead[0]) and not statement.arrow and statement.tie in (Tie.NEW, Tie.REASON, Tie.WHERE):
        return Tie.CONDITION if statement.row == earlier[-1].row or statement.lead else statement.tie
    before = earlier[-1]
    goes_on = before.qualifies and not _is_another_case(statement, earlier)
    if statement.tie is Tie.AND and goes_on:
        return before.tie
    if statement.tie is not Tie.NEW or statement.lead or statement.arrow or before.introduces or statement.row != row:
        return statement.tie
    symbols = all(is_letter(text) or is_number(text) or text in ",_{}" for text, _, _, _ in statement.tokens)
    if not (symbols or (bounds and chain and _is_short_bound(statement, chain))):
        return Tie.NEW
    if goes_on and before.row == row:
        return before.tie
    return Tie.CONDITION if bounds and statement is not chain else Tie.NEW


def _says_where(statement: Statement, relation: str) -> bool:
    """Whether it starts as `n → ∞` or `v/c ≪ 1` does."""
    return len(statement.tokens) == 1 if relation == r"\to" else relation in (r"\ll", r"\gg")


def _is_short_bound(statement: Statement, chain: Statement) -> bool:
    """Whether it starts as `|x| < 1` or `-1 < x` does, beside an equation in those letters."""
    if len(statement.tokens) > _LONGEST_BOUND or not chain.links or chain.links[-1].symbol != "=":
        return False
    letters = {token[0] for token in chain.tokens[-500:] if is_letter(token[0])}
    return all(text in letters or is_number(text) or text in ("|", "-", "+") for text, _, _, _ in statement.tokens)


def _is_another_case(statement: Statement, earlier: Sequence[Statement]) -> bool:
    """Whether it has the left side of the last statement that was claimed."""
    other = next((one for one in reversed(earlier) if one.links and not one.qualifies), None)
    left = [token[0] for token in statement.tokens]
    return other is not None and left == [token[0] for token in other.tokens[: other.cuts[0]]]


def is_loosely_joined(first: Statement, second: Statement) -> bool:
    """Whether the second may be a part of the first, and not a statement or a condition of its own.

    That is so in "for x = 1 and 2", "for positive x and y", "unless x = 0, y = 0" and "⟹ x > 0, y > 0".
    "If x = 0 and if y = 0" may be one case or two.
    """
    if second.row != first.row:
        return False
    if second.lead not in ("", "and"):
        return first.tie is second.tie is Tie.CONDITION and second.lead == f"and {first.lead}"
    if (first.arrow or first.tie is Tie.SO) and first.links and first.links[-1].symbol in _BOUNDS:
        return second.tie is Tie.CONDITION and not second.lead
    if first.tie not in _LIMITING or not first.qualifies or first.introduces:
        return False
    if second.links:
        subjects = [[token[0] for token in one.tokens[: one.cuts[0]]] for one in (first, second) if one.links]
        return second.tie is Tie.EXCEPTION and subjects[0] != subjects[-1]
    if not second.lead:
        return bool(first.links) and not (second.qualifies or second.trail)  # the value in another case
    return bool(first.links or first.trail or quantifier(first.lead)[1]) != bool(second.trail)


def bears_on_a_bound_variable(condition: Statement, subject: Statement) -> bool:
    """Whether a condition limits the index of a sum from outside, or says where an optimum is attained."""
    if condition.tie is not Tie.CONDITION or not condition.tokens:
        return False
    texts = [token[0] for token in subject.tokens]
    fixes = bool(condition.links) and condition.links[0].symbol == "="
    binders = (r"\sum", r"\prod", *(OPTIMA if fixes else ()))
    start = ["_", "{", condition.tokens[0][0]]
    return any(text in binders and texts[at + 1 : at + 4] == start for at, text in enumerate(texts))


def is_mentioned(statement: Statement) -> bool:
    """Whether a formula before words is only their subject, as in "where m is the slope"."""
    unworded = statement.qualifies and not statement.lead.strip("([")
    return not statement.links and (statement.tie is Tie.WHERE or unworded)


def takes_predicate(statement: Statement) -> bool:
    """Whether a word such as "symmetric" after it is about its subject, and no reason."""
    return statement.qualifies or all(link.symbol in ("sim", *_BOUNDS) for link in statement.links)
