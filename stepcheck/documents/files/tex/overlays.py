"""Beamer's overlays. A formula whose parts replace one another from slide to slide is one formula for each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ....latex.lexer.symbols import commands
from .meanings import Meaning, Primitive
from .tokens import Token, text_of

if TYPE_CHECKING:
    from .expander import Expander

#: The most slides on which one formula may change.
MOST_SLIDES = 50
#: Commands that may have an overlay after their name, which changes only when they act.
OVERLAID = frozenset(commands("color textcolor colorbox alert structure textbf textit emph item label"))

#: The tokens round a part that is on some slides only. The first is followed by their ranges, as in `2-3,5-5`.
_OPENING, _CLOSING = "\\on slides ", "\\on all slides"
_LAST = 10**6
_SPECIFICATION = re.compile(r"<([-+.,:|@*()\w ]{0,60})>")
_RELATIVE = re.compile(r"([+.])(?:\((-?[0-9]{1,3})\))?")
_RANGE = re.compile(r"([0-9]{0,5})(-?)([0-9]{0,5})")

_Ranges = list[tuple[int, int]]


def take_specification(tex: Expander) -> _Ranges | None:
    """The slides that come next in angle brackets. What is only for the handout is on slide 0."""
    if not tex.input.peek().startswith("<"):
        return None
    text = text_of(tex.input.optional("<", ">") or ()).replace(" ", "")
    tex.pauses += "+" in text
    text = _RELATIVE.sub(lambda match: str(max(tex.pauses + int(match[2] or 0), 1)), text)
    modes = [part.removeprefix("beamer").removeprefix("presentation").removeprefix("all") for part in text.split("|")]
    slides = next((mode.lstrip(":") or "-" for mode in modes if not mode[:1].isalpha()), "-" if "@" in text else "0")
    found = filter(None, map(_RANGE.fullmatch, slides.split(",")))
    return [(int(part[1] or 1), int(part[3] or _LAST) if part[2] else int(part[1] or 1)) for part in found]


def _on(token: Token, ranges: _Ranges, part: list[Token]) -> list[Token]:
    opening, closing = token.replaced(_OPENING + ",".join(f"{first}-{last}" for first, last in ranges), _CLOSING)
    return [opening, *part, closing]


def _parts(tex: Expander, count: int) -> tuple[_Ranges, list[list[Token]]]:
    """The slides may stand before the arguments or after them."""
    ranges = take_specification(tex)
    parts = [tex.input.argument() for _ in range(count)]
    if ranges is None and _SPECIFICATION.match(tex.input.ahead()):
        ranges = take_specification(tex)
    return ranges or [(1, _LAST)], parts


def _only(tex: Expander, token: Token) -> None:
    ranges, [part] = _parts(tex, 1)
    tex.input.push(_on(token, ranges, part))


def _gaps(ranges: _Ranges) -> _Ranges:
    gaps, free = [], 1
    for first, last in (*sorted(ranges), (_LAST, _LAST)):
        gaps += [(free, first - 1)] if free < first else []
        free = max(free, last + 1)
    return gaps


def _alt(tex: Expander, token: Token) -> None:
    ranges, (chosen, other) = _parts(tex, 2)
    tex.input.push(_on(token, ranges, chosen) + _on(token, _gaps(ranges), other))


def _temporal(tex: Expander, token: Token) -> None:
    ranges, (before, during, after) = _parts(tex, 3)
    last = max(last for _, last in ranges)
    earlier, later = [gap for gap in _gaps(ranges) if gap[0] < last], [gap for gap in _gaps(ranges) if gap[0] > last]
    tex.input.push(_on(token, earlier, before) + _on(token, ranges, during) + _on(token, later, after))


def _uncover(tex: Expander, token: Token, hides: bool = False) -> None:
    """What is covered keeps its room, so nothing replaces it."""
    if tex.input.peek().startswith(("*<", "+<")):
        tex.input.single()
    ranges = take_specification(tex)
    if tex.input.peek() == "{":
        part = tex.input.argument()
        tex.input.push([] if hides and ranges is None else part)


def _pause(tex: Expander, token: Token) -> None:
    if re.match(r"\[[0-9]+\]", tex.input.peek()):
        tex.input.optional()


def skip_specification(tex: Expander) -> None:
    if _SPECIFICATION.match(tex.input.ahead()):
        take_specification(tex)


def is_mark(text: str) -> bool:
    return text.startswith((_OPENING, _CLOSING))


def versions(tokens: Sequence[Token]) -> list[list[Token]]:
    """The formula as each slide shows it, but for those that show only a part of what another does."""
    ranges = {
        at: [(int(first), int(last)) for first, last in re.findall(r"(\d+)-(\d+)", token.text)]
        for at, token in enumerate(tokens)
        if token.text.startswith(_OPENING)
    }
    slides = sorted({1, *(first for spans in ranges.values() for first, _ in spans)})
    if len(slides) > MOST_SLIDES:
        return [[tokens[0].fault(f"this formula changes on more than {MOST_SLIDES} slides")]]
    shown: list[frozenset[int]] = []
    for slide in slides:
        visible, kept = [True], []
        for at, token in enumerate(tokens):
            if at in ranges:
                visible.append(visible[-1] and any(first <= slide <= last for first, last in ranges[at]))
            elif token.text == _CLOSING:
                del visible[max(len(visible) - 1, 1) :]
            elif visible[-1]:
                kept.append(at)
        shown.append(frozenset(kept))
    whole = [kept for kept in dict.fromkeys(shown) if not any(kept < other for other in shown)]
    return [[tokens[at] for at in sorted(kept)] for kept in whole]


MEANINGS: dict[str, Meaning] = {
    r"\only": Primitive(_only, expands=False),
    r"\alt": Primitive(_alt, expands=False),
    r"\temporal": Primitive(_temporal, expands=False),
    r"\invisible": Primitive(partial(_uncover, hides=True), expands=False),
    r"\pause": Primitive(_pause, expands=False),
    **dict.fromkeys(commands("uncover visible onslide action"), Primitive(_uncover, expands=False)),
}
