"""The last of a working: school algebra between two terms that are the same quotient of polynomials."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Set

from ..terms import ONE, Term
from .monomials import addends, is_arithmetic
from .moves import algebra
from .moves.move import Move, Mover, Spared
from .steps import Step, Use, backwards, cost, step

_MOST_LAYERS = 4
_LONGEST_LINE = 400
#: Multiplies out numerators and denominators, and leaves each fraction whole.
_ABOVE_AND_BELOW = Move(algebra.multiply_out.rewrite, ("mul", "pow"))


def meet(left: Term, right: Term, mover: Mover, key: Callable[[Term], Hashable] | None = None) -> list[Step]:
    """Multiply out, or put over one denominator, as little as will bring the two to the same `key`."""
    setting = mover.setting
    key = key or setting.key
    if key(left) == key(right):
        return _tidying(left, right, mover)
    if setting.ratios.of(left).constant is not None and not (left.free or right.free):
        return [step(left, right, Use("arithmetic"))]
    found = []
    for keep_parts in (True, False):
        ends = [dict[Hashable, list[Step]](), dict[Hashable, list[Step]]()]
        for end, line, other in zip(ends, (left, right), (right, left), strict=True):
            own = set(map(setting.key, addends(line)))
            parts = other.walk() if keep_parts else (part for part in addends(other) if setting.key(part) in own)
            kept = {setting.key(part) for part in parts if part.has(("add",))}
            for steps in sorted(_forms(line, mover, _sparing(kept, setting.key)), key=cost):
                end.setdefault(key(_last(line, steps)), steps)
        for shared, ahead in ends[0].items():
            if (behind := ends[1].get(shared)) is not None:
                found.append([*ahead, *_tidying(_last(left, ahead), _last(right, behind), mover), *backwards(behind)])
        if found:
            return min(found, key=cost)
    ahead, behind = (_repeated(algebra.common_denominator, line, mover, lambda *_: False)[-1] for line in (left, right))
    return [
        *ahead,
        step(
            _last(left, ahead),
            _last(right, behind),
            Use("lowest terms" if left.has(("div",)) or right.has(("div",)) else "expand and collect"),
        ),
        *backwards(behind),
    ]


def _sparing(kept: Set[Hashable], key: Callable[[Term], Hashable]) -> Spared:
    return lambda term, _: key(term) in kept


def _last(line: Term, steps: list[Step]) -> Term:
    return steps[-1].statement.args[1] if steps else line


def _repeated(move: Move, line: Term, mover: Mover, spared: Spared) -> list[list[Step]]:
    """The steps of making a move no times, once, twice and so on."""
    found: list[list[Step]] = [[]]
    for _ in range(_MOST_LAYERS):
        after, uses = mover.applied(move, line, spared)
        if not uses or after.size > _LONGEST_LINE:
            break
        found.append([*found[-1], step(line, after, *uses)])
        line = after
    return found


def _forms(line: Term, mover: Mover, spared: Spared) -> Iterator[list[Step]]:
    for joined in _repeated(algebra.common_denominator, line, mover, spared):
        whole = _last(line, joined)
        for move in (
            algebra.multiply_out,
            _ABOVE_AND_BELOW,
            algebra.multiply_out_innermost,
            algebra.factorise_fraction,
            algebra.factorise_bracket,
        ):
            yield from ([*joined, *more] for more in _repeated(move, whole, mover, spared))


def _tidying(left: Term, right: Term, mover: Mover) -> list[Step]:
    """The step between two terms with one key, named for what it does."""
    if left is right:
        return []
    if mover.setting.key(left) != mover.setting.key(right):
        return [step(left, right, Use("move terms"))]
    ours, theirs = (Counter(mover.setting.monomials.of(side).factors) for side in (left, right))
    if ours == theirs and left.free and {*left.find(("num",))} - {ONE} == {*right.find(("num",))} - {ONE}:
        return [step(left, right)]
    if (collected := _both_collected(left, right, mover)) is not None:
        return collected
    found: list[Use] = []
    for line, other, backward in ((left, right, False), (right, left, True)):
        same = {part for part in other.walk() if is_arithmetic(part)}
        uses: list[Use] = []
        for move in (algebra.square_of_root, algebra.cancel, algebra.collect):
            line, used = mover.applied(move, line, _sparing(same, lambda term: term))
            uses += used
        is_telling = any(use.law != "arithmetic" for use in uses)
        found += (use._replace(backward=backward) for use in uses if is_telling or not backward)
        if is_telling:
            break
    return [step(left, right, *found)]


def _both_collected(left: Term, right: Term, mover: Mover) -> list[Step] | None:
    """Where each side has like terms that the other lacks, the way leads through the sum that has none."""
    first, second = (
        algebra.collect.rewrite(side, mover.setting) if side.op == "add" else None for side in (left, right)
    )
    ours, theirs = (Counter(map(mover.setting.key, addends(side))) for side in (left, right))
    if not (first and second and ours - theirs and theirs - ours):
        return None
    return [step(left, *first), step(right, first[0], second[1]).reversed()]
