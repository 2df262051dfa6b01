"""The range of a linear expression under linear inequalities, by Fourier–Motzkin elimination."""

from __future__ import annotations

from typing import NamedTuple

from ..core.forms import UNIT, Monomial, Rational

GOAL: Monomial = ((-1, 1),)
#: Rows past this number are dropped, which only widens the range.
MOST_ROWS = 120


class Row(NamedTuple):
    """The sum of the terms is at least zero, or above it if strict. The empty monomial is the constant."""

    terms: dict[Monomial, Rational]
    strict: bool


def _combine(a: dict[Monomial, Rational], b: dict[Monomial, Rational], weight: Rational) -> dict[Monomial, Rational]:
    terms = dict(a)
    for monomial, value in b.items():
        if total := terms.get(monomial, 0) + weight * value:
            terms[monomial] = total
        else:
            del terms[monomial]
    return terms


def _eliminate(rows: list[Row]) -> list[Row]:
    while True:
        counts: dict[Monomial, list[int]] = {}
        for row in rows:
            for monomial, value in row.terms.items():
                if monomial and monomial is not GOAL:
                    counts.setdefault(monomial, [0, 0])[value > 0] += 1
        if not counts:
            return rows
        unknown = min(counts, key=lambda monomial: counts[monomial][0] * counts[monomial][1])
        above = [row for row in rows if row.terms.get(unknown, 0) > 0]
        below = [row for row in rows if row.terms.get(unknown, 0) < 0]
        rows = [row for row in rows if unknown not in row.terms]
        for a in above:
            for b in below[: max(MOST_ROWS - len(rows), 0)]:
                rows.append(Row(_combine(a.terms, b.terms, -a.terms[unknown] / b.terms[unknown]), a.strict or b.strict))


def linear_range(goal: dict[Monomial, Rational], rows: list[Row], whole: bool) -> tuple[bool, bool, bool]:
    """Whether the goal can be negative, zero and positive. If the rows contradict each other, it can be none."""
    pivot = next(monomial for monomial in goal if monomial)
    definition = {**goal, GOAL: -UNIT}
    rows = [
        Row(_combine(row.terms, definition, -row.terms[pivot] / goal[pivot]), row.strict) if pivot in row.terms else row
        for row in rows
    ]
    negative = zero = positive = True
    for terms, strict in _eliminate(rows):
        slope, constant = terms.get(GOAL, 0), terms.get((), 0)
        if constant < 0 or (constant == 0 and strict):
            zero = False
            if not slope:
                return False, False, False
        if slope and (constant <= 0 or (whole and (constant < abs(slope) or (constant == abs(slope) and strict)))):
            negative, positive = (False, positive) if slope > 0 else (negative, False)
    return negative, zero, positive
