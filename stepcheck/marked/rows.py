"""A display cut into rows, one for each step, with every character of it in some row."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..documents.files.environments import DISPLAYS
from ..report.records import StepRecord
from .mathml import TOKEN, nesting
from .slots import SLIP_END, SLIP_START, cleaned

_ALIGNMENTS = frozenset(name for name in DISPLAYS if "cases" not in name)
_GROUP = r"\s*\{(?:[^{}]|\{[^{}]*\})*\}"
#: What follows these commands only steers the layout.
_STEERING = {
    **dict.fromkeys((r"\label", r"\tag", r"\vspace", r"\IEEEeqnarraymulticol"), re.compile(rf"\*?({_GROUP})")),
    **dict.fromkeys((r"\nonumber", r"\notag", r"\displaybreak", r"\hline", "&"), re.compile("")),
    "\\\\": re.compile(r"\*?(?:\[[-\d.]+ *[a-z]{2}\])?"),
}
_COLUMNS = re.compile(rf"(?:\[[^][]*\])?{_GROUP}")
_WORDS = re.compile(r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
#: An ampersand that parts two columns, and does not merely align a relation.
_NEXT_COLUMN = re.compile(r"&\s*(?:&|\\(?:text|mbox))")
_PUNCTUATION = re.compile(r"(?:\s|[,;.~]|\\[,;:! ]|\\q?quad\b)*")


@dataclass
class Marked:
    """`lead` is what stands before the relation of its first step. Both parts are LaTeX, with slips marked."""

    lead: str
    rest: str
    steps: list[StepRecord] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Its tags and labels."""


def rows_of(text: str, steps: Sequence[tuple[int, int, StepRecord]], slips: Sequence[tuple[int, int]]) -> list[Marked]:
    """Each step comes with the offsets of its start and end. One inside a group shares the row that holds the group."""
    display = _Display(cleaned(text), slips, has_steps=bool(steps))
    rows: list[Marked] = []
    done = 0
    groups = list(_grouped(display, steps))
    for number, (start, end, own) in enumerate(groups):
        following = groups[number + 1][0] if number + 1 < len(groups) else len(text)
        *unmarked, lead = display.lines(done, start)
        rows += (Marked(display.text(*span), "", names=display.names(*span)) for span in unmarked)
        done = display.end_of_row(max(start, end), following)
        rows.append(Marked(display.text(*lead), display.text(start, done), own, display.names(lead[0], done)))
    rows += (Marked(display.text(*span), "", names=display.names(*span)) for span in display.lines(done, len(text)))
    return [row for row in rows if row.steps or not _PUNCTUATION.fullmatch(row.lead)]


def with_slips(text: str, slips: Sequence[tuple[int, int]]) -> str:
    """An inline formula, in one piece."""
    return _Display(cleaned(text), slips, has_steps=False).text(0, len(text))


def _grouped(
    display: _Display, steps: Sequence[tuple[int, int, StepRecord]]
) -> Iterator[tuple[int, int, list[StepRecord]]]:
    groups: dict[int, tuple[int, list[StepRecord]]] = {}
    for start, end, step in sorted(steps, key=lambda item: item[0]):
        last, own = groups.get(cut := display.cut_before(start), (0, []))
        groups[cut] = max(last, end), [*own, step]
    return ((start, end, own) for start, (end, own) in groups.items())


class _Display:
    """Its text with spaces in place of all that only aligns it, and the offsets at which it can be cut."""

    def __init__(self, text: str, slips: Sequence[tuple[int, int]], has_steps: bool) -> None:
        self._has_steps = has_steps
        self._slips, self._starts = slips, [0]
        self._cuts = [0]
        self._breaks: list[int] = []
        self._names: list[tuple[int, str]] = []
        characters, depth, position = list(text), 0, 0
        while token := TOKEN.match(text, position):
            word, position = token[0], token.end()
            if not depth and word.endswith("intertext") and (words := _WORDS.match(text, position)):
                self._breaks += token.start(), words.end()
            self._starts.append(token.start())
            if word[0] == "%" or (not depth and (end := self._layout(text, token)) is not None):
                position = position if word[0] == "%" else end or position
                characters[token.start() : position] = " " * (position - token.start())
                if word == "&" and _NEXT_COLUMN.match(text, token.start()):
                    characters[token.start()] = "~"
            else:
                depth = max(0, depth + nesting(word))
            if (
                not depth
                and word not in ("^", "_", r"\right")
                and not re.match(r"\s*[{^_]", text[position : position + 9])
            ):
                self._cuts.append(position)
        self._text = "".join(characters)
        self._cuts = sorted({*self._cuts, *self._breaks, len(text)})

    def _layout(self, text: str, token: re.Match[str]) -> int | None:
        """Where the token's arguments end, if it only lays the display out."""
        word = token[0]
        if nesting(word) and (name := word.partition("{")[2][:-1]) in _ALIGNMENTS:
            is_first = text[: token.start()].rstrip()[-1:] in ("", "}")
            if name == "array" and not (self._has_steps and (is_first or word[1] == "e")):  # a table, or a matrix
                return None
            has_columns = (
                word[1] == "b" and re.search("array$|alignat|alignedat|empheq|IEEE", name) and name != "eqnarray"
            )
            columns = _COLUMNS.match(text, token.end()) if has_columns else None
            return (columns or token).end()
        if not (word in _STEERING and (argument := _STEERING[word].match(text, token.end()))):
            return None
        if word == "\\\\":
            self._breaks.append(argument.end())
        elif word in (r"\tag", r"\label"):
            self._names.append((token.start(), argument[1].strip()[1:-1]))
        return argument.end()

    def cut_before(self, offset: int) -> int:
        return self._cuts[bisect_right(self._cuts, offset) - 1]

    def lines(self, start: int, end: int) -> list[tuple[int, int]]:
        """The stretch, cut where the author breaks it. If it ends with blanks, the last line that has text leads on."""
        inner = self._breaks[bisect_right(self._breaks, start) : bisect_right(self._breaks, end)]
        spans = list(zip((start, *inner), (*inner, end), strict=True))
        return [span for span in spans if self._text[slice(*span)].strip()] or spans[-1:]

    def end_of_row(self, end: int, following: int) -> int:
        """A row takes the rest of its line, unless the next step stands there too: then only its punctuation."""
        later = self._breaks[bisect_right(self._breaks, end - 1) :][:1]
        if following == len(self._text) or (later and later[0] <= following):
            return min([*later, following])
        end = self._cuts[min(bisect_right(self._cuts, end - 1), len(self._cuts) - 1)]
        punctuation = _PUNCTUATION.match(self._text, end)
        return min(punctuation.end() if punctuation else end, following)

    def names(self, start: int, end: int) -> list[str]:
        return [name for offset, name in self._names if start <= offset < end]

    def text(self, start: int, end: int) -> str:
        parts = []
        for first, last in sorted(map(self._visible, self._slips)):
            if start <= first < last <= end:
                parts += [self._text[start:first], SLIP_START, self._text[first:last], SLIP_END]
                start = last
        return "".join((*parts, self._text[start:end])).strip(" \n\t").removesuffix("\\")

    def _visible(self, slip: tuple[int, int]) -> tuple[int, int]:
        """Where something is missing, what stands before the gap. Of an exponent or an index, not its sign."""
        first, last = slip
        if not self._text[first:last].strip():
            last = len(self._text[:first].rstrip())
            first = self._starts[max(0, bisect_right(self._starts, last - 1) - 1)]
            while first and sum(map(nesting, TOKEN.findall(self._text[first:last]))) < 0:
                first = self._starts[bisect_right(self._starts, first - 1) - 1]
        return first + self._text.startswith(("^", "_"), first), last
