"""The general term of a sum or product that is written with dots.

Terms are compared by their values at one fixed point, so that `x^1/1!` is `x`, and `2(n + 1) - 1` is `2n + 1`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import factorial, isqrt, prod
from typing import NamedTuple
from zlib import crc32

from .binding import fresh, substitute
from .operators import Op
from .tree import INFINITY, ONE, ZERO, Term, add, call, mul, node, number, ordered, sym, value_of

DOTS = Term("opaque", (), r"\dots")
GAPS = frozenset((DOTS, -DOTS))

#: How many of the terms before the dots are looked at, and how many ways for their numbers to go on.
_MOST_SHOWN, _MOST_BODIES = 12, 100
#: Powers and factorials are worked out up to this size.
_LARGEST = 200


class _Run(NamedTuple):
    """A body that gives the shown terms from position `first` on, at the indices from `low` on, but for `strays`."""

    body: Term
    first: int
    low: int
    strays: tuple[int, ...]
    fitting: int


def filled(op: Op, parts: Sequence[Term]) -> list[Term] | None:
    """The parts with one sum or product for the run that the dots stand in, if the run has just one pattern.

    A term that breaks the pattern still counts as it is written.
    """
    gaps = [at for at, part in enumerate(parts) if part in GAPS]
    endless = gaps[-1] == len(parts) - 1
    if not gaps[0] or gaps[1:] not in ([], [gaps[0] + 2] * endless):
        return None
    start = max(gaps[0] - _MOST_SHOWN, 0)
    shown, after = parts[start : gaps[0]], [part for part in parts[gaps[0] :] if part not in GAPS]
    if (parts[gaps[0]] is not DOTS) not in {part.op == "neg" for part in (*shown[-2:], *after[:1])}:
        return None  # the sign before the dots is none of the run's
    index = fresh(sym("k"), add(*parts).free)
    if not (found := _with_last(shown, after[0], index) if after else _without_last(shown, index)):
        return None
    (run, high), after = found, after[1:]
    while after and _fits(run.body, index, high + 1, after[0]):
        high, after = _shifted(high, 1), after[1:]
    whole = [node(op, index, run.body, run.low, INFINITY if endless else high)]
    for at in run.strays:
        expected = substitute(run.body, {index: number(run.low + at - run.first)})
        whole += (shown[at], -expected) if op == "sum" else (shown[at] / expected,)
    return [*parts[: start + run.first], *whole, *after]


def _without_last(shown: Sequence[Term], index: Term) -> tuple[_Run, Term] | None:
    return _only([(run, INFINITY) for run in _continuations(shown, index) if run.fitting > 2], shown, index)


def _with_last(shown: Sequence[Term], last: Term, index: Term) -> tuple[_Run, Term] | None:
    """The last term may show the general one. Otherwise the first terms do, and the last says where to stop."""
    found: list[tuple[_Run, Term]] = []
    if ends := general_term(shown[-1], last, index):
        body, low, high = ends
        run = _run(body, index, shown, low - len(shown) + 1)
        indexed = any(index in part.free for part in body.find(("idx",)))
        if run and (run.fitting > 1 or (low <= 1 and (indexed or (len(shown) == 1 and high.op == "sym")))):
            found.append((run, high))
    for n in (symbol for symbol in ordered(last.free) if symbol.op == "sym" and len(shown) > 1):
        runs = (_run(substitute(last, {n: index}), index, shown, low) for low in range(-2, 5))
        found += ((run, n) for run in runs if run and run.fitting > 1 and _varies(run, index))
    if found:
        return max(found, key=lambda pair: pair[0].fitting)
    ending = ((run, _end(run, index, last, len(shown))) for run in _continuations(shown, index))
    return _only([(run, high) for run, high in ending if high], shown, index)


def _only(found: list[tuple[_Run, Term]], shown: Sequence[Term], index: Term) -> tuple[_Run, Term] | None:
    """The run that gives most of the terms, unless another gives as many and goes on differently."""
    most = max((run.fitting for run, _ in found), default=0)
    best = [pair for pair in found if pair[0].fitting == most]
    following = {_value(substitute(run.body, {index: number(run.low + len(shown) - run.first)})) for run, _ in best}
    return best[0] if len(following) == 1 else None


def _run(body: Term, index: Term, shown: Sequence[Term], low: int) -> _Run | None:
    """How far the body, from the index `low` at the first term, gives the terms. Three may vouch against one."""
    fits = [low + at >= 0 and _fits(body, index, number(low + at), term) for at, term in enumerate(shown)]
    if not any(fits):
        return None
    first = fits.index(True)
    strays = tuple(at for at in range(first, len(shown)) if not fits[at])
    if len(strays) > 1 or (strays and sum(fits) < 3):
        first, strays = strays[-1] + 1, ()
    return _Run(body, first, low + first, strays, sum(fits[first:])) if first < len(shown) else None


def _varies(run: _Run, index: Term) -> bool:
    return not _fits(run.body, index, number(run.low + 1), substitute(run.body, {index: number(run.low)}))


def _continuations(shown: Sequence[Term], index: Term) -> Iterator[_Run]:
    """The patterns that two neighbours suggest. It takes four terms to set a like one aside: think of 2, 3, 5, 7."""
    for at in reversed(range(max(len(shown) - 5, 0), len(shown) - 1)):
        for body in _bodies(shown[at], shown[at + 1], at, index):
            if (run := _run(body, index, shown, 0)) and run.fitting > 1:
                aside = [*run.strays, *range(run.first)[-1:]]
                if run.fitting > 3 or not (run.strays or any(shown[one].free == shown[-1].free for one in aside)):
                    yield run


def _bodies(a: Term, b: Term, at: int, index: Term) -> Iterator[Term]:
    """Terms in the index that give `a` at `at`, and `b` next."""
    if a is b:
        yield a
        return
    if (a.op == "neg") != (b.op == "neg"):
        sign = (-ONE) ** _line(1, (at + (a.op == "neg")) % 2, index)
        a, b = (term.args[0] if term.op == "neg" else term for term in (a, b))
        yield from (sign * body for body in _bodies(a, b, at, index))
        return
    if a.op == b.op == "num":
        yield from _progressions(Fraction(a.number), Fraction(b.number), at, index)
    elif (padded := _padded(a, b)).op == b.op and padded.data == b.data and len(padded.args) == len(b.args) > 0:
        options = [list(_bodies(*pair, at, index)) for pair in zip(padded.args, b.args, strict=True)]
        yield from map(b.with_args, islice(product(*options), _MOST_BODIES))
    elif "num" in (a.op, b.op) and not (a.free or b.free) and (x := _value(a)) and (y := _value(b)):
        yield from _progressions(x, y, at, index)


def _padded(a: Term, b: Term) -> Term:
    """The term with the exponent 1, the divisor 1, the factor 1 or the summand 0 that the next one shows."""
    if b.is_a("pow", "div") and a.op != b.op and a.free == b.args[0].free:
        return b.with_args((a, ONE))
    if b.op == "mul" and not b.args[0].free and len(factors := a.args if a.op == "mul" else (a,)) < len(b.args):
        return mul(ONE, *factors)
    return add(a, ZERO) if b.op == "add" and a is b.args[0] else a


def _progressions(a: Fraction, b: Fraction, at: int, index: Term) -> Iterator[Term]:
    """Arithmetic and geometric ones, and squares, cubes, factorials and products n(n + 1) of an arithmetic one."""
    yield _line(b - a, a - (b - a) * at, index)
    if a and b and b != a + 1:
        front, power = a / (b / a) ** at, number(b / a) ** index
        yield power if front == 1 else number(front) * power
    for shape, roots in _shapes(index):
        if a in roots and b in roots:
            step = roots[b] - roots[a]
            yield substitute(shape, {index: _line(step, roots[a] - step * at, index)})


@lru_cache(maxsize=4)
def _shapes(n: Term) -> list[tuple[Term, dict[Fraction | None, int]]]:
    shapes = (n**2, n**3, call("factorial", n), n * (n + 1), n * (n + 1) / 2)
    return [(shape, {_value(substitute(shape, {n: number(k)})): k for k in range(1, 25)}) for shape in shapes]


def _line(slope: Fraction | int, offset: Fraction | int, index: Term) -> Term:
    term = index if slope == 1 else number(slope) * index
    return number(offset) if not slope else term + offset if offset else term


def _end(run: _Run, index: Term, last: Term, count: int) -> Term | None:
    """The index at which the run reaches the last term. It is near a part of that term, or a small number."""
    start = run.low + count - run.first
    near = (part for part in last.walk() if part.op == "sym" or (part.op == "add" and part.free))
    ends = [_shifted(part, shift) for part in near for shift in (0, -1, 1, -2)]
    steps = {int(part.number) for part in run.body.find(("num",)) if part.number >= 1} | {1}
    sizes = {int(part.number) // step for part in last.find(("num",)) for step in steps}
    whole = {size + shift for size in sizes for shift in range(-5, 2)}.union(range(start, start + 40))
    ends += (number(end) for end in sorted(whole) if end >= start)
    return next((end for end in ends if _fits(run.body, index, end, last)), None) if _varies(run, index) else None


def _shifted(term: Term, shift: int) -> Term:
    if (value := value_of(term)) is not None:
        return number(value + shift)
    if term.op == "add" and (offset := value_of(term.args[-1])) is not None:
        term, shift = add(*term.args[:-1]), int(offset) + shift
    return term + number(shift) if shift else term


def _fits(body: Term, index: Term, at: Term, term: Term) -> bool:
    value = _value(term)
    return value is not None and _value(substitute(body, {index: at})) == value


@lru_cache(maxsize=4096)
def _value(term: Term) -> Fraction | None:
    """Whatever is not arithmetic gets a large number that depends on nothing but its operator and arguments."""
    args = [value for arg in term.args if (value := _value(arg)) is not None]
    if len(args) < len(term.args):
        return None
    count = int(args[-1]) if args and args[-1].denominator == 1 and abs(args[-1]) <= _LARGEST else None
    small = all(arg.numerator.bit_length() + arg.denominator.bit_length() <= _LARGEST for arg in args)
    match term.function if term.op == "call" else term.op:
        case "num":
            return Fraction(term.number)
        case "add":
            return sum(args, Fraction(0))
        case "neg":
            return -args[0]
        case "mul":
            return prod(args, start=Fraction(1))
        case "div":
            return args[0] / args[1] if args[1] else None
        case "pow" if count is not None and small:
            return args[0] ** count if args[0] or count >= 0 else None
        case "pow" if args[0] == 1:
            return args[0]
        case "factorial" if count is not None:
            return Fraction(factorial(count)) if count >= 0 else None
        case "binomial" if count is not None and count >= 0 and small:
            return prod((args[0] - k for k in range(count)), start=Fraction(1)) / factorial(count)
        case "sqrt" if count is not None and count >= 0 and isqrt(count) ** 2 == count:
            return Fraction(isqrt(count))
    return Fraction(2**32 + crc32(repr((term.op, term.data, [hash(arg) for arg in args])).encode()))


def general_term(first: Term, last: Term, index: Term) -> tuple[Term, int, Term] | None:
    """A term in the index that gives `first` at a whole number and `last` at a symbol plus a whole number."""
    ends: set[tuple[Term, Term]] = set()

    def merged(a: Term, b: Term) -> Term:
        if a is b:
            return a
        if a.op == b.op and a.data == b.data and a.args and len(a.args) == len(b.args):
            return a.with_args(map(merged, a.args, b.args))
        if b.op == "pow" and b.args[0] is a:
            return merged(a**ONE, b)
        ends.add((a, b))
        return index

    body = merged(first, last)
    if len(ends) != 1:
        return None
    low, high = ends.pop()
    shifted = high.op == "add" and len(high.args) == 2 and high.args[0].op == "sym" and value_of(high.args[1])
    if low.op != "num" or not isinstance(low.number, int) or not (high.is_a("sym", "num", "idx") or shifted):
        return None
    return None if high.op == "num" and high.number <= low.number else (body, low.number, high)
