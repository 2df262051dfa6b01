"""Moving a point onto the equations among the facts.

Linear equations are solved together and exactly. Others are solved in turn, each for a number that the earlier ones
do not use: for a rational root, or else for a ball in which a change of sign proves that there is one.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from flint import arb, fmpq

from ...terms import Term
from ..evaluator.polynomials import degree
from ..evaluator.statements import instances
from ..values.matrices import eliminate, entries
from ..values.numbers import HALF, ONE, ZERO, Unknown, Unsupported, Value, ball, is_tiny, is_zero, magnitude, sign
from .point import Cell, Point

#: A direction in which to move a point.
Move = dict[Cell, Value]

#: How many directions are tried for all equations together, and for one alone. Each costs an evaluation or a search.
_MOST_MOVES, _MOVES_FOR_ONE = 40, 5
#: The secant method gains digits fast or not at all. After its first steps, one that is worse ends it.
_MOST_STEPS, _FIRST_STEPS = 30, 8
#: Its points are rounded to so many bits, or their fractions would double in length. A root is enclosed to fewer.
_STEP_BITS, _ROOT_BITS = 120, 70


def differences(point: Point, equation: Term) -> list[Value]:
    """Left less right, for each entry and each index that the equation covers."""
    point.spend(10 + 2 * equation.size)
    return [
        entry
        for scope, part in instances(point.scope, equation, point.covered)
        for entry in entries(scope.value(part.args[0]) - scope.value(part.args[1]))
    ]


def _residuals(point: Point) -> list[Value]:
    point.restart()
    found = (entry for equation in point.space.equations for entry in differences(point, equation))
    return [ZERO if is_tiny(entry) else entry for entry in found]


def solve(point: Point) -> None:
    """Try to satisfy the equations. Whether that worked is for the test of the facts to say."""
    point.covered = point.indices()
    residuals = _residuals(point)
    if not all(map(is_zero, residuals)):
        exact = all(type(residual) is fmpq for residual in residuals)
        if not (exact and _solve_together(point, residuals)):
            _solve_in_turn(point)
    point.restart()


def _groups(point: Point, cells: list[Cell]) -> list[list[Cell]]:
    """The cells that may change, row by row, with the unconstrained real ones first."""
    groups: dict[object, list[Cell]] = {}
    for cell in cells:
        variable = cell[0]
        if type(point.cells[cell]) is fmpq and not variable.choices and not variable.counts:
            groups.setdefault((variable, cell[1][:-1]), []).append(cell)
    shuffled = list(groups.values())[::-1]
    if point.attempt > 1:
        point.sampler.random.shuffle(shuffled)
    limited = point.attempt % 3 < 2
    return sorted(shuffled, key=lambda group: (group[0][0].whole, limited and _is_limited(group[0])))


def _is_limited(cell: Cell) -> bool:
    variable = cell[0]
    return bool(variable.lows or variable.highs) or variable.structure not in (None, "symmetric")


def _moves(point: Point) -> list[Move]:
    """Scaling a row keeps its signs, so it comes before changing one number."""
    groups = _groups(point, list(point.touched))
    moves: list[Move] = []
    for limited in (False, True):
        chosen = [group for group in groups if _is_limited(group[0]) == limited] if point.attempt % 3 < 2 else groups
        moves += [{cell: point.cells[cell] for cell in group} for group in chosen if limited and len(group) > 1]
        moves += [{cell: ONE} for group in chosen for cell in reversed(group)]
    return moves[:_MOST_MOVES]


def _solve_together(point: Point, residuals: list[Value]) -> bool:
    """Gather moves in which the residuals are jointly linear, until some mixture of them is a solution."""
    moves, origin = _moves(point), dict(point.cells)

    def after(steps: list[tuple[Move, Value]]) -> list[Value] | None:
        point.cells.update(origin)
        for move, length in steps:
            for cell, amount in move.items():
                point.cells[cell] += length * amount
        try:
            found = _residuals(point)
        except Unsupported:
            raise
        except Unknown:
            return None
        return found if len(found) == len(residuals) and all(type(entry) is fmpq for entry in found) else None

    chosen: list[Move] = []
    columns: list[list[Value]] = []
    for move in moves:
        if (moved := after([(move, ONE)])) is None:
            continue
        trial = [*columns, [b - a for a, b in zip(residuals, moved, strict=True)]]
        reduced, pivots, _ = eliminate([list(row) for row in zip(*trial, residuals, strict=True)], len(trial))
        if len(pivots) < len(trial):
            continue
        solvable = all(is_zero(row[-1]) for row in reduced[len(trial) :])
        lengths = [-row[-1] for row in reduced[: len(trial)]] if solvable else [fmpq(k + 2) for k in range(len(trial))]
        expected = [r + sum(map(fmpq.__mul__, row, lengths)) for r, *row in zip(residuals, *trial, strict=True)]
        if after(list(zip((*chosen, move), lengths, strict=True))) == expected:
            if solvable:
                return True
            chosen, columns = [*chosen, move], trial
    point.cells.update(origin)
    return False


def _solve_in_turn(point: Point) -> None:
    earlier: list[tuple[Term, int, set[Cell]]] = []
    for equation in point.space.equations:
        for position in range(len(differences(point, equation))):
            residual = partial(_residual, point, equation, position)
            if not is_tiny(residual()):
                groups = _groups(point, list(point.touched))
                frozen = {cell for _, _, cells in earlier for cell in cells}
                moves: list[Move] = [{cell: ONE} for group in groups for cell in group if cell not in frozen][
                    :_MOVES_FOR_ONE
                ]
                if not any(_solve_along(point, move, residual) for move in moves):
                    _solve_by_scaling(point, groups, earlier, residual)
                point.solved.add((equation, position))
                residual()
            earlier.append((equation, position, set(point.touched)))


def _residual(point: Point, equation: Term, position: int) -> Value:
    point.restart()
    found = differences(point, equation)[position]
    if point.estimated:
        raise Unknown("an equation can only be estimated")
    return found


def _solve_by_scaling(
    point: Point, groups: list[list[Cell]], earlier: list[tuple[Term, int, set[Cell]]], residual: Callable[[], Value]
) -> None:
    """An equation that is linear in a row, and holds at the row and at its double, holds at every multiple."""
    for group in groups[:3]:
        move, head = {cell: point.cells[cell] for cell in group}, frozenset((group[0][0].example.head,))
        affected = [(equation, position) for equation, position, cells in earlier if not cells.isdisjoint(group)]
        kept = all(_is_linear(point, e, head) and is_zero(_residual(point, e, k)) for e, k in affected)
        point.cells.update({cell: 2 * value for cell, value in move.items()})
        kept = kept and all(is_zero(_residual(point, *instance)) for instance in affected)
        point.cells.update(move)
        if kept and _solve_along(point, move, residual):
            point.solved.update(affected)
            return
    raise Unknown("an equation could not be solved")


def _is_linear(point: Point, equation: Term, heads: frozenset[Term]) -> bool:
    plain = not any(point.space.variable(head).formula for head in equation.free)
    return plain and equation.op == "rel" and degree(point.scope, equation.args[0] - equation.args[1], heads) == 1


def _solve_along(point: Point, move: Move, residual: Callable[[], Value]) -> bool:
    origin = {cell: point.cells[cell] for cell in move}
    start = next(iter(origin.values())) if len(move) == 1 and ONE in move.values() else ONE

    def f(x: Value) -> Value:
        point.cells.update({cell: origin[cell] + (x - start) * amount for cell, amount in move.items()})
        if type(found := residual()) not in (fmpq, arb):
            raise Unknown("an equation is not real")
        return found

    try:
        root = _secant(f, start)
        if _is_root(f, root) or _is_root(f, _simple(root, 1000)):
            return True
        radius = (1 + abs(root)) * HALF**_ROOT_BITS
        if sign(f(root - radius)) * sign(f(root + radius)) < 0:
            f(arb(root - radius).union(arb(root + radius)))  # A finite value shows that f is continuous there.
            return True
    except Unknown:
        point.spend(0)
    point.cells.update(origin)
    return False


def _is_root(f: Callable[[Value], Value], x: Value) -> bool:
    try:
        return is_zero(f(x))
    except Unknown:
        return False


def _simple(x: Value, largest_denominator: int) -> Value:
    return fmpq(*Fraction(int(x.p), int(x.q)).limit_denominator(largest_denominator).as_integer_ratio())


def _secant(f: Callable[[Value], Value], start: Value) -> Value:
    """A rational near a root. A step that leaves the domain of f is shortened."""
    x, y, step = start, f(start), abs(start) / 8 if start else HALF
    for count in range(_MOST_STEPS):
        try:
            reached = f(x + step)
        except Unknown:
            step /= 4
            continue
        if count > _FIRST_STEPS and magnitude(reached) > magnitude(y):
            raise Unknown("no root is near")
        x, slope, y = x + step, (reached - y) / step, reached
        if is_zero(y) or magnitude(step) < 1e-24:
            break
        if count % 4 == 3 and magnitude(step) < 0.1 and _is_root(f, guess := _simple(x, 4)):
            return guess
        if not magnitude(slope) > 1e-200 or not magnitude(y) < 1e9 * magnitude(slope):
            raise Unknown("no root is near")
        step = -y / (slope if type(slope) is fmpq else slope.mid())
        if count or type(step) is not fmpq:
            step = fmpq((ball(x + step).mid().fmpq() * 2**_STEP_BITS).floor(), 2**_STEP_BITS) - x
        if step == ZERO:
            break
    return x
