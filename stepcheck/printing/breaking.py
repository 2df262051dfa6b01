"""Breaking a long formula into lines. Widths are estimates for Computer Modern, in ems, and err on the wide side."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .boxes import EMPTY, Box, fence, row, scripts, sign
from .signs import SIGNS, WITH_LIMITS

_SIGN_WIDTHS = {"ordinary": 0.65, "binary": 0.78, "relation": 0.78, "large": 1.6, "bracket": 0.42, "comma": 0.28}
_SPACE_AROUND = {"binary": 0.45, "relation": 0.56, "comma": 0.17, "operator": 0.25}
_SPACES = {"times": 0.02, "of": 0.05, r"\,": 0.17, "\\ ": 0.34, r"\quad": 1.0, r"\qquad": 2.0}
_SCRIPT_SIZE = 0.8


def text_width(text: str) -> float:
    return sum(0.85 if c.isupper() or c in "mw" else 0.35 if c in " ijlt.,:;'()" else 0.53 for c in text)


@lru_cache(maxsize=4096)
def width(box: Box, *, tight: bool = False) -> float:
    """The width in a display, or, if `tight`, without the space around signs, as in a script."""
    parts = box.parts
    if box.form == "sign":
        size = _SPACES.get(box.text) or _SIGN_WIDTHS[SIGNS[box.text].kind] + 0.55 * box.text.endswith("dots")
    elif box.form in ("letters", "operator", "text"):
        size = text_width(box.text) + 0.05 * (box.form == "letters")
    elif box.form == "scripts":
        base = width(parts[0], tight=True)
        script = _SCRIPT_SIZE * max(width(part, tight=True) for part in parts[1:])
        stacked = parts[0].text in WITH_LIMITS or parts[0].text in (r"\sum", r"\prod")
        size = max(base, script + 0.17) if stacked and not tight else base + script + 0.05
    elif box.form == "grid":
        cells = [[width(cell) for cell in line.parts] for line in parts]
        columns = range(max(map(len, cells)))
        size = 0.8 + sum(1 + max(line[at] for line in cells if at < len(line)) for at in columns)
    elif box.form in (r"\frac", r"\binom", r"\overset", r"\underset"):
        size = max(width(part, tight=tight) for part in parts) + (1.5 if box.form == r"\binom" else 0.25)
    else:
        size = sum(width(part, tight=tight) for part in parts)
        size += 1.0 if box.form in (r"\sqrt", "root") or (box.form == "fence" and box.tall) else 0.0
        size += 0.4 * (box.form == "bracket") + 0.1 * (box.form in (r"\mathbf", r"\boldsymbol", r"\mathcal"))
    return size if tight or box.form == r"\overset" else size + _SPACE_AROUND.get(box.kind, 0.0)


class _Item(NamedTuple):
    box: Box
    penalty: float
    """How bad it is to start a line here."""


def broken(box: Box, limit: float) -> list[Box]:
    """Lines no wider than the limit, where that can be done. It is best to break outside brackets, before a sign."""
    if width(box) <= limit:
        return [box]
    items = list(_items(box, limit, 0))
    widths = [width(item.box) for item in items]
    best: list[tuple[float, int]] = [(0.0, 0)]
    for end in range(1, len(items) + 1):
        options, used = [(math.inf, 0)], 1.3  # room for a multiplication sign
        for start in reversed(range(end) if end == len(items) or items[end].penalty < math.inf else ()):
            used += widths[start]
            if start == 0 or items[start].penalty < math.inf:
                fit = 100 * (used - limit) if used > limit else 6 * (1 - used / limit) ** 2
                options.append((best[start][0] + 10 + fit + (items[start].penalty if start else 0), start))
                if used > limit:
                    break
        best.append(min(options))
    lines, end = [], len(items)
    while end:
        start = best[end][1]
        first, *rest = (item.box for item in items[start:end])
        lines.append(row(r"\times" if first == sign("times") else first, *rest))
        end = start
    return lines[::-1]


def _items(box: Box, limit: float, depth: int) -> Iterator[_Item]:
    """The pieces of a formula, with its wide brackets opened up."""
    before = EMPTY
    for part in box.parts if box.form == "row" else (box,):
        if part.form == r"\frac" and width(part) > limit:
            quotient = row(_enclosed(part.parts[0]), "/", _enclosed(part.parts[1]))
            yield from _items(quotient if part is box else fence(quotient), limit, depth)
        elif _can_open(inner := part.parts[0] if part.form == "scripts" else part, limit):
            left, body, right = inner.parts
            size = "bigg" if inner.tall else "big"
            closing = Box("bracket", (right,), size + "r")
            yield _Item(Box("bracket", (left,), size + "l"), math.inf)
            yield from _items(body, limit, depth + 1)
            yield _Item(closing if part is inner else scripts(closing, *part.parts[1:]), math.inf)
        else:
            yield _Item(part, 7 * depth + _penalty(before, part))
        before = part


def _can_open(box: Box, limit: float) -> bool:
    return box.form == "fence" and box.parts[1].form != "grid" and width(box) > limit / 2


def _enclosed(box: Box) -> Box:
    return box if box.form in ("letters", "sign", "fence") else fence(box)


def _penalty(before: Box, after: Box) -> float:
    if before == EMPTY:
        return math.inf
    if before == sign(r"\quad") and after.form == "text":
        return -8
    if after in (sign(r"\Rightarrow"), sign(r"\Leftrightarrow")):
        return -4
    if before.kind == "comma" and after == sign(r"\quad"):
        return -4
    if before.kind == "comma" or before.form == after.form == r"\underline":
        return 2
    if after in (sign("times"), sign(r"\cdot"), sign("/")):
        return 9
    return {"relation": 0, "binary": 3}.get(after.kind, math.inf)
