"""Setting a display's rows on the lines of a page."""

from __future__ import annotations

from typing import NamedTuple

from ..printing.boxes import EMPTY, Box, row, sign, words
from ..printing.breaking import broken, text_width, width
from .contents import ARROWS, Display, Step

#: The ems of an A4 page at 11 points that are left between a display's indent and its numbers.
PAGE = 36.0
_INDENT = sign(r"\qquad")
_REASON_SIZE = 0.82
#: A page has room for numbers of so many characters. Each further one takes so many ems from its formulas.
_USUAL_NUMBER, _DIGIT = 3, 0.5


class Line(NamedTuple):
    lead: Box
    """What stands before the point of alignment."""
    body: Box
    row: Step
    last: bool = False
    """Whether it ends its row, and so carries the number."""
    roomy: bool = False
    """Whether the row's reason fits beside it."""


class Setting(NamedTuple):
    rows: list[list[Line]]
    lead: float
    """The width before the point of alignment."""
    scale: float
    """Below 1 if something that cannot be broken, such as a matrix, needs smaller type to fit."""

    @property
    def lines(self) -> list[Line]:
        return [line for lines in self.rows for line in lines]


def set_display(display: Display, page: float = PAGE) -> Setting:
    """Left sides stand before their relations, unless lines of their own make the display shorter or narrower."""
    first = display.rows[0]
    page -= _DIGIT * max(0, *(len(step.number) - _USUAL_NUMBER for step in display.rows))
    if len(display.rows) == 1 and first.relation in ARROWS:
        whole = row(first.left, r"\quad", first.relation, r"\quad", first.right)
        if width(whole) + _reason_width(first) <= page and all(part.form != "text" for part in whole.parts):
            return Setting([[Line(EMPTY, whole, first, last=True, roomy=True)]], 0.0, 1.0)
    stacked = _setting(display, page, stacked=True)
    if max(width(step.left) for step in display.rows) > 0.7 * page:
        return stacked
    beside = _setting(display, page, stacked=False)
    return min(beside, stacked, key=lambda setting: (-setting.scale, _height(setting)))


def _height(setting: Setting) -> float:
    """A line for a reason costs less than a line of formulas, and a broken side costs more."""
    reasons = sum(bool(line.last and line.row.reason and not line.roomy) for line in setting.lines)
    breaks = sum(line.body.first == _INDENT for line in setting.lines)
    return len(setting.lines) + 0.6 * reasons + 0.5 * breaks


def _setting(display: Display, page: float, *, stacked: bool) -> Setting:
    leads = [_lead(step, stacked) for step in display.rows]
    lead = max(map(width, leads))
    rows = []
    for step, before in zip(display.rows, leads, strict=True):
        lines: list[Line] = []
        arrow, room = step.relation in ARROWS, page - lead
        if step.left != EMPTY and (stacked or arrow):
            lines += (Line(EMPTY, body, step) for body in _bodies(EMPTY, step.left, room))
        opening = EMPTY if arrow or step.relation == EMPTY else row(r"\quad" if stacked else EMPTY, step.relation)
        for position, body in enumerate(_bodies(opening, step.right, room)):
            lines.append(Line(EMPTY if position else before, body, step))
        lines[-1] = lines[-1]._replace(last=True, roomy=width(lines[-1].body) + _reason_width(step) <= room)
        rows.append(lines)
    widest = lead + max(width(line.body) for lines in rows for line in lines)
    return Setting(rows, lead, min(1.0, page / widest))


def _reason_width(step: Step) -> float:
    return (
        _REASON_SIZE * (step.reason.width + text_width(step.verdict if step.doubtful else step.mark)) + 0.3 + step.blank
    )


def _lead(step: Step, stacked: bool) -> Box:
    if step.relation in ARROWS:
        return row(step.relation, r"\quad")
    return EMPTY if stacked else step.left


def _bodies(opening: Box, side: Box, room: float) -> list[Box]:
    if width(opening) + width(side) <= room:
        return [row(opening, side)]
    first, *rest = broken(side, room - max(width(opening), width(_INDENT)))
    return [row(opening, first), *(row(_INDENT, line) for line in rest)]


def reasons_as_formulas(setting: Setting, page: float) -> dict[str, Box] | None:
    """Each row's reason as part of a formula, by its number, if all are plain words that fit in one column."""
    reasons: dict[str, Box] = {}
    for step in (line.row for line in setting.lines if line.last):
        reason = words(": ".join(filter(None, (step.mark, step.reason.plain))))
        has_formula = any(leaf.kind == "formula" for leaf in step.reason.leaves())
        if step.doubtful or has_formula or (reason != EMPTY and reason.form != "text"):
            return None
        reasons[step.number] = reason
    widest = setting.lead + max(width(line.body) for line in setting.lines)
    return reasons if widest + max(map(width, reasons.values())) <= page else None
