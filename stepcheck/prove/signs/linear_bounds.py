"""The range of a linear expression under linear inequalities, by Fourier–Motzkin elimination."""

from collections.abc import Iterator
from typing import NamedTuple

from ...laws import Instance
from ..forms import NOTHING, UNIT, Monomial, Rational
from .sign_sets import ANY, NONNEGATIVE, NONPOSITIVE, NONZERO

GOAL: Monomial = ((-1, 1),)
#: Inequalities past this number are dropped, which only widens the range.
MOST_ROWS = 120


class Inequality(NamedTuple):
    """The sum of the terms is at least zero, or above it if strict. The empty monomial is the constant."""

    terms: dict[Monomial, Rational]
    strict: bool
    reasons: tuple[Instance, ...]


def _combine(a: dict[Monomial, Rational], b: dict[Monomial, Rational], weight: Rational) -> dict[Monomial, Rational]:
    terms = dict(a)
    for monomial, value in b.items():
        if total := terms.get(monomial, NOTHING) + weight * value:
            terms[monomial] = total
        else:
            del terms[monomial]
    return terms


def _eliminate(rows: list[Inequality]) -> list[Inequality]:
    while True:
        counts: dict[Monomial, list[int]] = {}
        for row in rows:
            for monomial, value in row.terms.items():
                if monomial and monomial is not GOAL:
                    counts.setdefault(monomial, [0, 0])[value > NOTHING] += 1
        if not counts:
            return rows
        if one_sided := {monomial for monomial, sides in counts.items() if 0 in sides}:  # these bound nothing else
            rows = [row for row in rows if one_sided.isdisjoint(row.terms)]
            continue
        unknown = min(counts, key=lambda monomial: counts[monomial][0] * counts[monomial][1])
        having = [row for row in rows if unknown in row.terms]
        above, below = ([row for row in having if (row.terms[unknown] > NOTHING) is side] for side in (True, False))
        rows = [row for row in rows if unknown not in row.terms]
        for a in above:
            for b in below[: max(MOST_ROWS - len(rows), 0)]:
                terms = _combine(a.terms, b.terms, -a.terms[unknown] / b.terms[unknown])
                rows.append(Inequality(terms, a.strict or b.strict, a.reasons + b.reasons))


def linear_signs(
    goal: dict[Monomial, Rational], rows: list[Inequality], whole: bool
) -> Iterator[tuple[int, Inequality]]:
    """For each consequence of the inequalities, the signs that it leaves the goal; those with fewest reasons first."""
    pivot = next(monomial for monomial in goal if monomial)
    definition = {**goal, GOAL: -UNIT}
    for place, row in enumerate(rows):
        if pivot in row.terms:
            rows[place] = Inequality(_combine(row.terms, definition, -row.terms[pivot] / goal[pivot]), *row[1:])
    for row in sorted(_eliminate(rows), key=lambda row: len(row.reasons)):
        slope, constant, possible = row.terms.get(GOAL), row.terms.get((), NOTHING), ANY
        if constant < NOTHING or (not constant and row.strict):
            possible = NONZERO if slope else 0
        if slope and (constant <= 0 or (whole and (constant < abs(slope) or (constant == abs(slope) and row.strict)))):
            possible &= NONNEGATIVE if slope > 0 else NONPOSITIVE
        yield possible, row
