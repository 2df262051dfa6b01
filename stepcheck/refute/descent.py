"""Walking a point towards where an inequality is tightest, since it may fail only in a narrow region."""

from __future__ import annotations

from flint import fmpq

from .counterexample import obeys
from .sampling.point import Point
from .values.numbers import HALF, Unknown, Value, real

#: How many numbers are moved, and how often each. Together they keep a descent within one point's allowance of work.
_MOST_CELLS, _ROUNDS = 8, 14
#: A step stops doubling here, so that a counterexample has numbers that a reader can check.
_LONGEST_STEP = 64


def descend(point: Point) -> None:
    """A compass search on the margin by which the point's inequality holds, until there is none."""
    space = point.space
    statement = space.statement
    if statement.op != "rel" or statement.relation in ("=", "!=") or space.equations:
        return
    small, large = statement.args[:: 1 if "<" in statement.relation else -1]

    def margin() -> Value:
        point.restart()
        point.spend(statement.size)
        return real(point.scope.value(large - small))

    least = margin()
    cells = [cell for cell, value in point.touched.items() if type(value) is fmpq and not cell[0].counts]
    steps = {cell: fmpq(1) for cell in cells[:_MOST_CELLS] if not cell[0].choices}
    for cell in list(steps) * _ROUNDS:
        if least < 0 or point.estimated:
            break
        start = point.cells[cell]
        for step in (steps[cell], -steps[cell]):
            point.cells[cell] = start + step
            try:
                if (found := margin()) < least and obeys(point, space.tests + space.universal_tests):
                    least, steps[cell] = found, step * (2 if abs(step) < _LONGEST_STEP else 1)
                    break
            except Unknown:
                point.spend(0)
        else:
            point.cells[cell] = start
            steps[cell] *= HALF if abs(steps[cell]) > 1 or not cell[0].whole else 1
    point.restart()
