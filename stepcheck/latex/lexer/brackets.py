"""Which bracket closes which, and whether a vertical bar opens, closes or separates."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from .symbols import (
    ARROWS,
    CLOSER_OF,
    CLOSERS,
    LOOSE_OPERATORS,
    RELATIONS,
    ends_operand,
    is_letter,
    is_number,
    is_words,
)
from .tokens import Token

_BARS = {"|": (r"\lvert", r"\mid"), r"\|": (r"\lVert", r"\parallel")}
_NEVER_FIRST = frozenset(("", "_", "^", ",", ";", "/", r"\cdot", *CLOSERS, *RELATIONS))
_AFTER_SET = _NEVER_FIRST.union(ARROWS, LOOSE_OPERATORS, (".", "&", "\\\\", r"\quad", r"\times"))
_ENDS_BARS = frozenset((",", "&", "\\\\", *RELATIONS))
_OF_INTEREST = frozenset((*_BARS, *CLOSER_OF, *CLOSERS, *_ENDS_BARS))
#: The brackets of the nearest integer.
_NEAREST = (r"\lfloor\rceil", r"\lceil\rfloor")
#: How far ahead the bars that close two open ones are sought.
_NEARBY = 40
_SHOWN = {
    **dict.fromkeys((r"\lvert", r"\rvert", r"\mid", r"\at"), "|"),
    **dict.fromkeys((r"\lVert", r"\rVert", r"\parallel"), r"\|"),
    **dict.fromkeys((r"\iid", r"\ind", r"\samemaximiser"), r"\sim"),
    **dict.fromkeys((r"\ket", r"\endbra"), "|"),
    r"\bra": r"\langle",
    r"\endket": r"\rangle",
    r"\variation": r"\delta",
    r"\uptoconstant": "=",
}


def shown(text: str) -> str:
    """A token as its author would know it."""
    return f'"{text[2:]}"' if is_words(text) else _SHOWN.get(text, text)


def with_kets(tokens: list[Token]) -> list[Token]:
    r"""The tokens with the bar and the lone angle of each `|a\rangle` and `\langle a|` as a pair of brackets."""
    opened: list[int] = []
    bars: list[int] = []
    pairs: list[tuple[int, int, str]] = []
    depth = 0
    for at, token in enumerate((*tokens, None)):
        text = token[0] if token else ""
        depth += (text == "{") - (text == "}")
        if text == "|":
            bars.append(at)
        elif text == r"\langle":
            opened.append(at)
        elif text == r"\rangle" and opened:
            del bars[bisect_left(bars, opened.pop()) :]
        elif text == r"\rangle" and bars:
            pairs.append((bars.pop(), at, "ket"))
        elif token is None or (text == "=" and not depth and opened and bars and opened[-1] < bars[-1]):
            pairs += ((start, bars[bar], "bra") for start in opened if (bar := bisect_left(bars, start)) < len(bars))
            opened, bars = [], []
    found = list(tokens)
    for start, end, name in pairs:
        found[start], found[end] = ("\\" + name, *found[start][1:]), (r"\end" + name, *found[end][1:])
    return found


def with_intervals(tokens: list[Token]) -> list[Token]:
    """The tokens with a round bracket for each reversed one, as in `]0, 1[` and `[0, 1[`."""
    texts, found = ["", *(token[0] for token in tokens), ""], list(tokens)
    opened: list[int] = []
    commas: Counter[int] = Counter()
    for at, (before, text, after) in enumerate(zip(texts, texts[1:], texts[2:], strict=False)):
        innermost = tokens[opened[-1]][0] if opened else ""
        is_pair = innermost in ("(", "[", "]") and commas[opened[-1]] == 1
        if is_pair and (text == "]" == innermost or (text == "[" and ends_operand(before) and after in _AFTER_SET)):
            start = opened.pop()
            found[start] = (innermost.replace("]", "("), *tokens[start][1:])
            found[at] = (text.replace("[", ")"), *tokens[at][1:])
        elif text in CLOSER_OF or (text == "]" and innermost != "[" and not ends_operand(before)):
            opened.append(at)
        elif opened and text in CLOSERS:
            opened.pop()
        elif opened and text in (",", ";"):
            commas[opened[-1]] += 1
    return found


class Brackets:
    r"""The tokens' texts, with every bar replaced by `\lvert`, `\rvert`, `\mid` or their double forms, and a last "".

    `closers` maps the position of each opening bracket to that of its partner. `fault` is the position and the
    description of the first bracket that has none.
    """

    def __init__(self, texts: tuple[str, ...]) -> None:
        self.texts = [*texts, ""]
        self.present = set(texts)
        self.closers: dict[int, int] = {}
        self.fault: tuple[int, str] | None = None
        self._open: list[int] = []
        opened, closers = self._open, self.closers
        for at, text in enumerate(texts):
            if text not in _OF_INTEREST:
                continue
            if text in CLOSER_OF:
                opened.append(at)
            elif opened and CLOSER_OF.get(self.texts[opened[-1]]) == text:
                closers[opened.pop()] = at
            elif text in _BARS:
                self._bar(at, text)
            elif text in CLOSERS:
                self._close(at, text)
            elif opened:
                self._release_bars()
        self._release_bars()
        if opened:
            self._fail(opened[-1], "is never closed")

    def level(self, start: int, end: int) -> Iterator[int]:
        """The positions from `start` up to `end` that are inside no further bracket."""
        while start < end:
            yield start
            start = self.closers.get(start, start) + 1

    def _fail(self, at: int, problem: str) -> None:
        self.fault = self.fault or (at, f"this {shown(self.texts[at])} {problem}")

    def _bar(self, at: int, bar: str) -> None:
        texts = self.texts
        innermost = texts[self._open[-1]] if self._open else ""
        is_factor = (
            innermost == bar and self._open[-1] == at - 2 and is_number(texts[at - 1]) and is_letter(texts[at + 1])
        )
        if is_factor and texts[at + 1 : at + _NEARBY].count(bar) > 1:  # the 2 of |2|x| − 1|
            self._open.append(at)
        elif innermost == bar and (ends_operand(texts[at - 1]) or is_words(texts[at - 1])):
            start = self._open.pop()
            self.closers[start] = at
            texts[start] = _BARS[bar][0]
            texts[at] = CLOSER_OF[texts[start]]
        elif texts[at + 1] in _NEVER_FIRST or texts[at + 1] in ("&", "\\\\"):
            texts[at] = _BARS[bar][1]
        else:
            self._open.append(at)

    def _release_bars(self) -> None:
        """Bars that are still open at a comma, a relation or a closing bracket stand between two things."""
        texts = self.texts
        while self._open and texts[at := self._open[-1]] in _BARS:
            self._open.pop()
            before = texts[at - 1] if at else ""
            is_outcome = before in ("+", "-") and texts[at - 2] in ("(", ",")  # as in P(+ | D)
            restricts = before == "{" and texts[at - 2] == "_"  # as in u_{|K}
            if not (ends_operand(before) or is_words(before) or before in ("|", r"\cdot") or is_outcome or restricts):
                self._fail(at, "is never closed")
            texts[at] = _BARS[texts[at]][1]

    def _close(self, at: int, closer: str) -> None:
        texts = self.texts
        if self._open and texts[self._open[-1]] in _BARS:
            self._release_bars()
        if not self._open:
            if closer == "]" and texts[at + 1] == "_" and texts[at + 4 : at + 6] == ["}", "^"]:
                texts[at] = r"\mid"  # F(x)]_a^b
            else:
                self._fail(at, "closes no bracket")
            return
        start = self._open.pop()
        self.closers[start] = at
        if CLOSER_OF[texts[start]] != closer and not (
            self._is_interval(start, at) or texts[start] + closer in _NEAREST
        ):
            if closer == "}":
                self._fail(start, "is never closed")
            elif texts[start] == "{":
                self._fail(at, "closes no bracket")
            else:
                self._fail(at, f"does not match the {shown(texts[start])} before it")

    def _is_interval(self, start: int, end: int) -> bool:
        ends = self.texts[start] + self.texts[end]
        return ends in ("[)", "(]") and sum(self.texts[at] in (",", ";") for at in self.level(start + 1, end)) == 1
