r"""Statements about the members of a family keep their range: `x_1, \dots, x_n > 0` says nothing of `x_{n+1}`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from ...terms import NATURALS, NATURALS0, Term, conjunction, conjuncts, fresh, node, number, substitute, sym, value_of
from ...terms.patterns import DOTS, general_term
from ...terms.statements import index_symbols

#: The values of each index.
Ranges = dict[Term, Term]


def members(items: Sequence[Term], letters: Iterable[str] = ()) -> tuple[list[Term], Ranges]:
    """The list with each run that dots stand in as one general member, whose index is none of the `letters`."""
    if DOTS not in items:
        return list(items), {}
    gap = items.index(DOTS)
    index = fresh(sym("i"), {*map(sym, letters), *(symbol for item in items for symbol in item.free)})
    endless = gap == len(items) - 1
    ends = items[max(gap - 2, 0) : gap] if endless else items[gap - 1 : gap + 2 : 2]
    pattern = general_term(ends[0], ends[1], index) if gap and len(ends) == 2 else None
    if pattern is None or not pattern[0].has(("idx",)):
        return list(items), {}
    body, low, high = pattern
    if endless and high is not number(low + 1):
        return list(items), {}
    first, after = gap - 1 - endless, gap + 2
    while first and items[first - 1] is substitute(body, {index: number(low - 1)}):
        first, low = first - 1, low - 1
    if first and items[first - 1].head is body.head:
        return list(items), {}
    if endless:
        values = {0: NATURALS0, 1: NATURALS}.get(low)
        return ([*items[:first], body], {index: values}) if values else (list(items), {})
    for last in high.args[:1] if after < len(items) else ():
        if high is last - 1 and items[after] is substitute(body, {index: last}):
            high, after = last, after + 1
    rest, ranges = members(items[after:], (*letters, index.name))
    return [*items[:first], body, *rest], {index: node("range", low, high), **ranges}


def consecutive(items: Sequence[Term]) -> tuple[Term, Ranges] | None:
    """The general member of a list without dots, such as `X_1, X_2, X_3`."""
    found, ranges = members([items[0], DOTS, items[-1]])
    for index, values in ranges.items():
        numbers = map(number, count(values.args[0].integer))
        if all(item is substitute(found[0], {index: at}) for item, at in zip(items, numbers, strict=False)):
            return found[0], ranges
    return None


def over(statement: Term, ranges: Mapping[Term, Term]) -> Term:
    """Each part of the statement for all the values of the indices that it has."""
    if not any(indexes(index, statement) for index in ranges):
        return statement
    parts = []
    for part in conjuncts(statement):
        for index, values in reversed(list(ranges.items())):
            part = node("forall", index, part, values) if indexes(index, part) else part
        parts.append(part)
    return conjunction(*parts)


def indexes(symbol: Term, statement: Term) -> bool:
    """Whether a free symbol of the statement picks a member or an entry."""
    return symbol in statement.free and symbol in index_symbols(statement)


def ranges_in(statements: Iterable[Term]) -> Ranges:
    r"""What `i = 1, \dots, n`, `i \in \{1, 2\}` and `1 \le i \le n` say of their indices."""
    found: Ranges = {}
    lows: Ranges = {}
    for part in (part for statement in statements for part in conjuncts(statement)):
        if part.op == "member" and part.args[0].op == "sym" and part.args[1].is_a("range", "finite"):
            found[part.args[0]] = part.args[1]
        elif part.op == "rel" and part.relation in ("<", "<="):
            small, large = part.args
            strict = part.relation == "<"
            if small in lows:
                found[small] = node("range", lows[small], large - 1 if strict else large)
            elif large.op == "sym" and (least := value_of(small)) is not None and least.denominator == 1:
                lows[large] = number(least + strict)
    return found
