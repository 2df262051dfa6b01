"""A working in words: each line with the name of its law, the law's statement, and why its conditions hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ..printing.boxes import EMPTY, Box
from ..printing.layout import Layout
from ..printing.statements import relation, sides
from ..printing.typed import typed
from ..terms import ZERO, Term
from ..working import Ground, Reason, Working, law_for
from .contents import Why, WorkedLine
from .prose import Reader, Text, words
from .statements import has_sides

_Part = Text | str
#: A longer exponential or square is not printed again only to give its sign.
_WORTH_REPEATING = 12


def sentence(*parts: _Part) -> Text:
    return Text("inline", tuple(words(part) if isinstance(part, str) else part for part in parts if part))


def joined(parts: Iterable[Text], separator: str, last: str | None = None) -> Text:
    *others, final = [*parts] or [sentence()]
    between = [separator] * (len(others) - 1) + [last or separator]
    return sentence(*(each for pair in zip(others, between, strict=False) for each in pair), final)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Explainer:
    """`reference` names the step at a position, and `formula` lays a term out."""

    def __init__(self, reference: Callable[[int], Text], layout: Layout, formula: Callable[[Term], Box]) -> None:
        self._reference, self._layout, self._box = reference, layout, formula
        reader = Reader({}, typed)
        self._law = cache(lambda law: reader.phrase(law.replace(r"\log", r"\ln") if layout.ln else law))

    def _formula(self, term: Term) -> Text:
        return Text("formula", formula=self._box(term))

    def lines(self, working: Working) -> tuple[WorkedLine, ...]:
        """A law is stated where it is first used."""
        lines: list[WorkedLine] = []
        stated: set[str] = set()
        for before, line in zip((None, *working), working, strict=False):
            if not has_sides(line.statement):
                reasons = tuple(self._why(reason, stated) for reason in line.reasons)
                lines.append(WorkedLine(EMPTY, EMPTY, self._box(line.statement), reasons, None))
                continue
            left, right = sides(self._layout, line.statement)
            continues = before is not None and before.statement.args[1:2] == line.statement.args[:1]
            is_new = line.supposing is not None and (before is None or before.supposing is not line.supposing)
            supposing = self._box(line.supposing) if line.supposing and is_new else None
            reasons = tuple(self._why(reason, stated) for reason in line.reasons)
            lines.append(
                WorkedLine(
                    EMPTY if continues else left, relation(self._layout, line.statement), right, reasons, supposing
                )
            )
        return tuple(lines)

    def laws(self, names: Sequence[str]) -> tuple[Why, ...]:
        """For a step without a working, the laws that its proof used."""
        return tuple(
            Why(sentence(_capitalised(name)), self._law(law_for(name).statement), sentence()) for name in names
        )

    def name(self, reason: Reason, *, capital: bool = False) -> Text:
        before, _, after = reason.name.partition("{}")
        subject = self._formula(reason.subject) if reason.subject and "{}" in reason.name else ""
        steps = joined(map(self._reference, reason.steps), ", ")
        return sentence(_capitalised(before) if capital else before, subject, after, ", " * bool(steps), steps)

    def _why(self, reason: Reason, stated: set[str]) -> Why:
        statement = self._formula(reason.instance) if reason.instance else self._law(reason.statement)
        if statement.plain in stated:
            statement = sentence()
        stated.add(statement.plain)
        if statement and reason.name.endswith("{}") and reason.instance and reason.instance.args[0] is reason.subject:
            reason, statement = reason._replace(subject=reason.instance), sentence()  # "write out y = 2x"
        said = (sentence(*self._ground(ground)) for ground in reason.grounds)
        grounds = joined({each.plain: each for each in said}.values(), "; ")
        return Why(self.name(reason, capital=True), statement, grounds)

    def _ground(self, ground: Ground) -> Iterator[_Part]:
        if ground.law and ground.statement.args[1] is ZERO and ground.statement.size > _WORTH_REPEATING:
            yield law_for(ground.law).wordings[0]
            return
        yield self._formula(ground.statement)
        if ground.steps:
            yield from (" by ", joined(map(self._reference, ground.steps), ", ", " and "))
        elif ground.law:
            yield f", as {law_for(ground.law).wordings[0]}"
        elif ground.facts == (ground.statement,):
            yield ", as assumed"
        elif ground.facts:
            yield from (", since ", joined(map(self._formula, ground.facts), ", ", " and "))
        elif ground.statement.data != "=":
            yield ", which is always so"
