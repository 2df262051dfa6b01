"""The numbers of a handout's rows. An author's own tags are kept, as the prose refers to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase
from typing import Self

from ..model import Step
from ..printing.formats import in_plain
from ..printing.typed import typed
from .prose import words

_PARTS = ("i", "ii", "iii")
_LINE = re.compile(
    r"(?:\S+ \((?=(?:cell \d+, )?line \d+\)))?(?:cell (?P<cell>\d+), )?\b[Ll]ine (?P<line>\d+)(?P<end>\))?"
)


class Number(str):
    """What stands between a row's brackets. Tags may repeat, so a link goes to the `anchor`."""

    anchor: str

    def __new__(cls, text: str, anchor: str) -> Self:
        number = super().__new__(cls, text)
        number.anchor = anchor
        return number

    def part(self, position: int) -> Number:
        return Number(f"{self}.{_PARTS[position]}", f"{self.anchor}.{_PARTS[position]}")


def _letters() -> Iterator[str]:
    return ("".join(each) for length in count(1) for each in product(ascii_lowercase, repeat=length))


def _shown(tag: str) -> str:
    return words(in_plain(typed(tag.replace("$", ""))) if re.search(r"[\\$]", tag) else tag).value.strip()


def numbered(steps: Sequence[Step], order: Sequence[int], prefix: str) -> dict[int, Number]:
    """Beside tags, the other rows get letters, which no reference in the prose can be taken to mean."""
    tags = {at: _shown(tag) for at in order if (tag := steps[at].tag)}
    tags = {at: tag for at, tag in tags.items() if (before := steps[at].previous) is None or tags.get(before) != tag}
    taken = set(tags.values())
    free = (name for name in _letters() if name not in taken) if tags else map(str, count(1))
    return {at: Number(tags.get(at) or prefix + next(free), f"{prefix}{rank}") for rank, at in enumerate(order, 1)}


class SourceLines:
    """Turns the "line 6" of a checker's message into the number of the row that stands there."""

    def __init__(self, steps: Sequence[Step], numbers: dict[int, Number]) -> None:
        self._steps, self._numbers = steps, numbers
        self._positions: dict[tuple[str, int | None, int], list[int]] = {}
        for at in numbers:
            place = steps[at].place
            self._positions.setdefault((place.path, place.cell, place.line), []).append(at)

    def renumbered(self, message: str, position: int) -> str:
        place = self._steps[position].place

        def number(found: re.Match[str]) -> str:
            cell = int(found["cell"]) if found["cell"] else place.cell
            there = self._positions.get((place.path, cell, int(found["line"])))
            if not there:
                return re.sub(r"ine \d+", r"\g<0> of the source", found[0])
            at = max((at for at in there if at < position), default=there[0])
            return f"({self._numbers[at]})" + ")" * bool(found["end"] and "(" not in found[0])

        return _LINE.sub(number, message)
