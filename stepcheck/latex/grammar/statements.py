"""Statements joined by logic: "and", "or", arrows, and qualifiers such as "for all i"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Op, Term, conjunction, conjuncts, node, rel
from ..lexer.symbols import ARROWS, BRACKETS, COMPARISONS, RELATIONS, is_words, word
from ..wording import Tie, quantifier, tie_of
from . import relations
from .lists import Ranges, indexes, over, ranges_in

if TYPE_CHECKING:
    from .reader import Reader, Span

_STATEMENTS: frozenset[Op] = frozenset(("rel", "and", "or", "member", "implies", "iff", "forall"))
_CONDITIONALS = ("if", "when", "whenever", "provided")


def is_statement(reader: Reader, span: Span) -> bool:
    start, end = span
    if reader.texts[start] in BRACKETS and reader.closers[start] == end - 1:
        start, end = start + 1, end - 1
    return not RELATIONS.keys().isdisjoint(reader.top((start, end)))


def is_event(term: Term) -> bool:
    return term.op in _STATEMENTS or (term.op == "opaque" and term.template.startswith((r"#1 \notin", r"\neg")))


def event(reader: Reader) -> Term:
    """A statement that may stand in brackets of its own."""
    if reader.peek in BRACKETS and not reader.texts[reader.closers[reader.at] + 1]:
        return reader.within(reader.group(), conditions)
    return conditions(reader)


def statement(reader: Reader) -> Term:
    """A whole formula, which may be just an expression."""
    if _is_quantifier(reader.peek):
        reader.at += 1
        scope = relations.chain(reader, lists=True)
        reader.at += reader.peek in (":", ",", ".")
        return _qualified(statement(reader), scope) if reader.peek else scope
    first = None if reader.peek == r"\neg" else reader.expression()
    if first and not reader.peek:
        return first
    term = _inferences(reader, _logic(reader, lists=True, first=first), lists=True)
    while _is_quantifier(reader.peek) or word(reader.peek) in _CONDITIONALS:
        quantified = _is_quantifier(reader.take())
        scope = conditions(reader)
        term = _qualified(term, scope) if quantified else node("implies", scope, term)
    return term


def conditions(reader: Reader) -> Term:
    """Statements joined by commas, "and" and "or"."""
    return _logic(reader, lists=True)


def clause(reader: Reader) -> Term:
    """One item of a list: an expression, or statements joined by words and arrows."""
    first = None if reader.peek == r"\neg" else reader.expression()
    if first and reader.texts[reader.at] in ("", ","):
        return first
    return _inferences(reader, _logic(reader, lists=False, first=first), lists=False)


def aligned(reader: Reader) -> Term:
    """An expression or relation that may have an alignment mark at its sign."""
    left = reader.expression()
    reader.skip("&")
    if reader.peek not in COMPARISONS:
        return left
    symbol = COMPARISONS[reader.take()]
    reader.skip("&")
    return rel(symbol, left, reader.expression())


def _is_quantifier(text: str) -> bool:
    return (
        text == r"\forall"
        or word(text) == "for"
        or (tie_of(word(text)) is Tie.FOR_ALL and not quantifier(word(text))[1])
    )


def _inferences(reader: Reader, first: Term, lists: bool) -> Term:
    steps = []
    left = first
    while reader.peek in ARROWS:
        arrow, right = reader.take(), _logic(reader, lists)
        steps.append(
            node("implies", right, left)
            if arrow == r"\impliedby"
            else node("iff" if arrow == r"\iff" else "implies", left, right)
        )
        left = right
    return conjunction(*steps) if steps else first


def _qualified(term: Term, scope: Term) -> Term:
    r"""The statement for all `i`, for all `i \in S`, or for all values that satisfy a condition."""
    ranges = {index: values for index, values in ranges_in([scope]).items() if indexes(index, term)}
    term = over(term, ranges)
    for part in reversed(scope.args if scope.op == "tuple" else conjuncts(scope)):
        if _gives_range(part, ranges):
            continue
        if part.op == "sym":
            term = conjunction(
                *(one if _is_about_family(one) else node("forall", part, one) for one in conjuncts(term))
            )
        elif part.op == "member" and part.args[0].op == "sym":
            term = node("forall", part.args[0], term, part.args[1])
        else:
            term = node("implies", part, term)
    return term


def _is_about_family(term: Term) -> bool:
    return term.op == "iid" or (term.op == "independent" and len(term.args) == 1)


def _logic(reader: Reader, lists: bool, first: Term | None = None) -> Term:
    alternatives: list[Term] = []
    parts = [relations.chain(reader, lists, first) if first else _literal(reader, lists)]
    while text := reader.peek:
        comma = lists and text in (",", ";")
        if comma and (reader.texts[reader.at + 1] == r"\forall" or is_words(reader.texts[reader.at + 1])):
            reader.at += 1
            continue
        if text == r"\lor" or word(text) == "or":
            alternatives.append(conjunction(*parts))
            parts = []
        elif not (comma or text == r"\land" or word(text) in ("and", "with", "where")):
            break
        reader.at += 1
        part, before = _literal(reader, lists), conjunction(*parts)
        if any(indexes(index, before) for index in ranges_in([part])):
            parts = [_qualified(before, part)]
        else:
            parts.append(part)
    return node("or", *alternatives, conjunction(*parts)) if alternatives else conjunction(*parts)


def _literal(reader: Reader, lists: bool) -> Term:
    return relations.negation(reader.factor()) if reader.skip(r"\neg") else relations.chain(reader, lists)


def _gives_range(condition: Term, ranges: Ranges) -> bool:
    r"""Whether the condition is the `i = 1, \dots, n`, or half the `1 \le i \le n`, that gave one of the ranges."""
    if condition.op == "member":
        return ranges.get(condition.args[0]) is condition.args[1]
    if condition.op != "rel" or condition.data not in ("<", "<="):
        return False
    small, large = condition.args
    return (large in ranges and not small.free) or (small in ranges and ranges[small].args[-1] in (large, large - 1))
