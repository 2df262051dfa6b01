"""A repair of a side, as the smallest edit of the author's own text that gives it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from ...latex import Notation, ParseError, formula, lex
from ...model import Repair
from ...printing import latex
from ...terms import Term
from ..steps.written import Span
from .evidence import normal_form

_LAYOUT = frozenset(("{", "}", r"\left", r"\right", r"\,", r"\;", r"\!", r"\cdot", r"\displaystyle"))
_AFTER_A_SIDE = " \t\n&,.;"
_MOST_TRIES = 300
_NUMBER = re.compile(r"-?\d++(?:\.\d++)?+(?!\{,\}|\\, ?\d|\^)")


def typed(span: Span) -> str:
    """The side's text, with macros written out and without the marks that end its row."""
    text = span.piece.text[span.start : span.end].rstrip(_AFTER_A_SIDE)
    return text.removesuffix("\\\\").removesuffix("\\").rstrip(_AFTER_A_SIDE)


def source_edit(
    span: Span, old: Term, new: Term, notation: Notation, meaning: Callable[[Term], Term] = lambda term: term
) -> Repair | None:
    """None if the edit lies in a macro, or the side cannot be read apart from its formula.

    `meaning` is what was done to the side after it was read, such as writing a dot out as a derivative.
    """
    text, wanted = typed(span), normal_form(new)

    def reads(candidate: str) -> Term | None:
        try:
            return meaning(formula(candidate).read(notation).term)
        except ParseError:
            return None

    if reads(text) is not old:
        return None
    unclosed = text.count(r"\left") - text.count(r"\right")
    for start, end, put in (*list(_candidates(text, old, new))[:_MOST_TRIES], (0, len(text), latex(new))):
        put += " " * (put[-1:].isalpha() and "\\" in put and text[end : end + 1].isalpha())
        edited = text[:start] + put + text[end:]
        found = reads(edited) if edited.count(r"\left") - edited.count(r"\right") == unclosed else None
        if found and found is not old and normal_form(found) is wanted:
            first, last = span.start + start, span.start + end
            copied = (
                span.piece.written(first, last) == text[start:end]
                and span.piece.written(first - 1, last + 1) == span.piece.text[first - 1 : last + 1]
            )
            return (
                Repair(span.piece.place(first, last), text[start:end], put)
                if copied or not span.piece.origins
                else None
            )
    return None


def number_edit(span: Span | None, hint: str) -> Repair | None:
    """The number of a hint in place of the one that starts the side, if that is typed there in one piece."""
    old, new = span and _NUMBER.match(typed(span)), _NUMBER.match(hint.removeprefix("should be "))
    if not (span and old and new) or span.piece.written(span.start, span.start + old.end()) != old[0]:
        return None
    return Repair(span.piece.place(span.start, span.start + old.end()), old[0], new[0])


def _candidates(text: str, old: Term, new: Term) -> Iterator[tuple[int, int, str]]:
    """Each place in the text that has what printing the two sides shows to differ, with what to put there."""
    printed = latex(new)
    before, after = ([token for token in lex(one) if token[0] not in _LAYOUT] for one in (latex(old), printed))
    olds, news = ([token[0] for token in tokens] for tokens in (before, after))
    same = _shared(olds, news)
    tail = _shared(olds[same:][::-1], news[same:][::-1])
    gone, come = olds[same : len(olds) - tail], after[same : len(news) - tail]
    put = _balanced(printed, come[0][1], come[-1][2]) if come else ""
    tokens = [token for token in lex(text) if token[0] not in _LAYOUT]
    for at in range(len(tokens) + 1):
        if not gone:
            places = {0} if not at else {tokens[at - 1][2], *(token[1] for token in tokens[at : at + 1])}
            ends = sorted(
                end + closed for end in places for closed in range(2) if not closed or text[end : end + 1] == "}"
            )
            yield from ((end, end, put) for end in ends)
        elif [token[0] for token in tokens[at : at + len(gone)]] == gone:
            start, end = tokens[at][1], tokens[at + len(gone) - 1][2]
            end += len(_balanced(text, start, end)) - (end - start)
            yield from ((start, end, one) for one in (put, f"{{{put}}}"))


def _shared(first: list[str], second: list[str]) -> int:
    """How many tokens two lists begin with alike."""
    differing = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def _balanced(text: str, start: int, end: int) -> str:
    """A stretch of the text, with the braces just after it that close its own."""
    while text.count("{", start, end) > text.count("}", start, end) and text[end : end + 1] == "}":
        end += 1
    return text[start:end]
