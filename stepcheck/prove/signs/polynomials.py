"""The sign of a polynomial, from the signs of simpler ones."""

from __future__ import annotations

from itertools import accumulate, product
from math import comb
from operator import mul
from typing import TYPE_CHECKING

from ..effort import LONGEST_EXPANDED, LONGEST_SQUARED, MOST_ATOMS_TRIED, MOST_BERNSTEIN, MOST_SQUARES_TRIED
from ..forms import Form, shifted
from .sign_sets import ANY, NEGATIVE, NONZERO, NULL, POSITIVE, product_sign, sum_sign

if TYPE_CHECKING:
    from .deciding import Signs

#: A bound, and whether it is strict.
Limit = tuple[Form, bool]


def by_bounds(signs: Signs, form: Form) -> int:
    """Expand about a bound on one atom, or between two, and look at the signs of the coefficients."""
    if not 1 < len(form.terms) < LONGEST_EXPANDED:
        return ANY
    possible, cited = ANY, signs.algebra.progress.cited
    bounded = [atom for atom in reversed(form.atoms()) if atom.position in signs.constrained and atom.term.free]
    for atom in bounded[:MOST_ATOMS_TRIED]:
        coefficients = form.coefficients(atom)
        if coefficients is None or len(coefficients) > MOST_BERNSTEIN:
            continue
        mark = len(cited)
        lower, upper = (list[Limit | None](bounds[::-1][:2]) or [None] for bounds in signs.bounds(atom, form))
        one_sided = [(None, upper[0]), (lower[0], None)] if len(coefficients) == 2 and lower[0] and upper[0] else []
        for low, high in (*product(lower, upper), *one_sided):
            if high or (low and low[0]):
                possible &= _between(signs, coefficients, low, high)
                if possible not in (ANY, NONZERO):
                    return possible
        del cited[mark:]
    return possible


def _between(signs: Signs, coefficients: list[Form], low: Limit | None, high: Limit | None) -> int:
    algebra, degree = signs.algebra, len(coefficients) - 1
    start, strict = low or high or (algebra.zero, False)
    width = high[0] - start if low and high else algebra.one if low else -algebra.one
    moved = list(map(mul, shifted(coefficients, start), accumulate([width] * degree, mul, initial=algebra.one)))
    if low and high:  # the Bernstein basis, whose members are positive between the bounds
        moved = [algebra.total(moved[j] * comb(degree - j, k - j) for j in range(k + 1)) for k in range(degree + 1)]
    found, possible = [], NULL
    for coefficient in moved:
        found.append(signs.of(coefficient))
        if (possible := sum_sign(possible, found[-1])) in (ANY, NONZERO):
            return ANY
    zero_at_start = not strict and found[0] & NULL
    zero_at_end = low and high and not high[1] and found[-1] & NULL
    return possible | NULL if zero_at_start or zero_at_end else possible


def by_squares(signs: Signs, form: Form) -> int:
    """Complete the square: 4a(ax² + bx + c) = (2ax + b)² + 4ac − b². Also a + b√p has the sign of the larger."""
    if not 1 < len(form.terms) < LONGEST_EXPANDED:
        return ANY
    squared = {position for monomial in form.terms for position, power in monomial if power == 2}
    atoms = [signs.algebra.atoms[at] for at in sorted(squared, key=lambda at: (at in signs.constrained, at))]
    for atom in atoms[:MOST_SQUARES_TRIED]:
        match form.coefficients(atom):
            case [c, b, a] if b and (lead := signs.of(a)) in (POSITIVE, NEGATIVE):
                gap = signs.of(a * c * 4 - b * b)
                if not gap & NEGATIVE:
                    return product_sign(lead, gap | POSITIVE)
    rooted = {position for monomial in form.terms for position, power in monomial if power.denominator == 2}
    atoms = [atom for atom in reversed(form.atoms()) if atom.kind == "abs" or atom.position in rooted]
    for atom in atoms if len(form.terms) < LONGEST_SQUARED else ():
        parts = form.split(lambda other: other is atom)  # noqa: B023
        roots = [part for part in parts if part.powers() and (atom.kind == "abs" or part.powers()[0][1] * 2 == 1)]
        if len(roots) == 1 and len(parts) == 2 and signs.algebra.one in parts:
            root, rest = parts[roots[0]] * roots[0], parts[signs.algebra.one]
            larger = signs.of(rest * rest - root * root)
            if not larger & NEGATIVE or not larger & POSITIVE:
                sign = signs.of(root if larger & NEGATIVE else rest)
                return sign | (larger & NULL)
    return ANY
