"""A blank as a student meets it: room for the answer, a hint that names a method, and parts if the step is long."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from ..printing.boxes import Box, form, grid, joined, row, words
from ..printing.breaking import width
from ..printing.layout import Layout
from ..terms import Term, conjuncts
from ..working import Reason, Working, law_for
from .explanations import Explainer, sentence
from .explanations import joined as listed
from .prose import Text

#: Handwriting takes this much more room than type.
_HANDWRITING = 1.5
#: In ems: the shortest rule, and the longest piece of one. A line may break between pieces.
_SHORTEST, _PIECE = 3, 6
#: A step whose working has at least this many lines is set in parts, and in no more than so many.
_LONG, _MOST_PARTS = 4, 3
_MOST_METHODS = 2
#: A hint does not show a larger term than this.
_SMALL_SUBJECT = 9
#: What tidies a line is no hint when it is read backwards.
_ROUTINE = {
    law_for(key).wordings[0]
    for key in ("collect", "opposite terms", "arithmetic", "cancel", "distribute", "common denominator", "factorise")
}


def rule(ems: float) -> Box:
    """An empty line to write on."""
    length = max(_SHORTEST, math.ceil(ems))
    pieces = [_PIECE] * (length // _PIECE) + [length % _PIECE] * bool(length % _PIECE)
    return row(*(form(r"\underline", row(*[r"\quad"] * piece)) for piece in pieces))


def room_for(answer: Term) -> Box:
    """A matrix has a blank for each entry, and a system one for each equation."""
    if answer.op == "matrix":
        columns, longest = answer.dimensions[1], max(answer.args, key=lambda entry: entry.size)
        return grid("pmatrix", [[room_for(longest)] * columns] * answer.dimensions[0])
    if answer.op == "and":
        return joined(row(r"\quad", words("and"), r"\quad"), map(room_for, conjuncts(answer)))
    return rule(_HANDWRITING * width(Layout().box(answer)))


class Part(NamedTuple):
    statement: Term
    reasons: tuple[Reason, ...]
    working: Working


def parts_of(statement: Term, working: Working) -> list[Part]:
    """The step whole; or, if its working is a long chain from its left side, cut into parts.

    A working that starts from the answer is read backwards, as the student starts from the question.
    """
    statements = [line.statement for line in working]
    is_chain = all(a.args[1] is b.args[0] for a, b in pairwise(statements))
    is_alike = all((each.op, each.data) == (statement.op, statement.data) for each in statements)
    cuts = [0, len(working)]
    if len(working) >= _LONG and is_chain and is_alike and statements[0].args[0] is statement.args[0]:
        count = min(_MOST_PARTS, (len(working) + 1) // 2)
        cuts[1:1] = (round(len(working) * part / count) for part in range(1, count))
    elif len(working) > 1 and is_chain and is_alike and statements[0].args[0] is statement.args[1]:
        reasons = (reason for line in reversed(working) for reason in reversed(line.reasons))
        return [
            Part(
                statement,
                tuple(reason._replace(name=reason.opposite) for reason in reasons if reason.name not in _ROUTINE),
                working,
            )
        ]
    ends = (
        [statement.args[0], *(statements[cut - 1].args[1] for cut in cuts[1:-1]), *statement.args[1:2]]
        if working
        else []
    )
    return [
        Part(
            statement.with_args((*ends[at : at + 2], *statement.args[2:])) if cuts[2:] else statement,
            tuple(reason for line in working[start:end] for reason in line.reasons),
            working[start:end],
        )
        for at, (start, end) in enumerate(pairwise(cuts))
    ]


def _repeats(method: str, clause: str) -> bool:
    """Whether one has most of the other's words, as "divide by n" and "divide both sides by n" do."""
    first, second = ({word[:5] for word in re.findall("[a-z]{4,}", text.lower())} for text in (method, clause))
    return 3 * len(first & second) >= 2 * max(1, min(len(first), len(second)))


class Hints:
    """`is_secret` says whether the worksheet hides a term, or a part of one."""

    def __init__(self, explainer: Explainer, is_secret: Callable[[Term], bool]) -> None:
        self._explainer, self._is_secret = explainer, is_secret

    def of(self, given: Text, reasons: Iterable[Reason], rules: Iterable[str]) -> Text:
        """The author's reason, and the first laws of the working that it does not name already."""
        cites = any(leaf.kind == "reference" for leaf in given.leaves())
        named = ((reason, self._method(reason)) for reason in reasons if not (cites and reason.steps))
        # Writing a name out is the least of a hint.
        methods = {method.plain: (method, bool(each.instance and not each.steps)) for each, method in named if method}
        if not (methods or given):
            methods = {name: (sentence(name), False) for name in list(rules) or ["simplify"]}
        new = [name for name in methods if not any(_repeats(name, clause) for clause in given.plain.split(";"))]
        best = sorted(new, key=lambda name: methods[name][1])[:_MOST_METHODS]
        return listed((*([given] if given else ()), *(methods[name][0] for name in new if name in best)), "; ")

    def _method(self, reason: Reason) -> Text | None:
        """Without a subject that would tell the answer."""
        subject = reason.subject
        if reason.name == law_for("definition").wordings[-1]:
            return sentence("recognise a definition")
        if subject is None or "{}" not in reason.name:
            return self._explainer.name(reason)
        if subject.size <= _SMALL_SUBJECT and not (reason.is_an_outcome or self._is_secret(subject)):
            return self._explainer.name(reason)
        return sentence(reason.name.replace("{}", "a suitable factor")) if "by {}" in reason.name else None
