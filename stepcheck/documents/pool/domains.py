"""A value that is given for some arguments only is not put in where a claim plainly has others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...terms import Term, conjuncts, rel, replace, substitute, value_of
from .hypotheses import Hypothesis


def is_left(value: Hypothesis, claim: Term) -> bool:
    """Whether the claim has `x_{n+1}` of a value for `i = 1, …, n`, or `f(-1)` of one for `x > 0`."""
    bounds = [bound for condition in value.domain for bound in _bounds(condition)]
    uses = (use for use in claim.find(("idx", "apply")) if use.head is value.name.head) if bounds else ()
    for use in uses:
        arguments = {old: new for old, new in zip(value.name.args, use.args, strict=False) if old.op == "sym"}
        for bound in (substitute(bound, arguments) for bound in bounds):
            sums = (part for part in claim.find(("sum", "prod")) if use in part.args[1].walk())
            ends = [substitute(bound, {part.args[0]: end}) for part in sums for end in part.args[2:]]
            if any(map(_fails, (bound, *ends))):
                return True
    return False


def is_another_case(value: Hypothesis, conditions: Sequence[Term]) -> bool:
    """Whether a value is given "if y = 0", and a step says "if y = 1"."""
    settings = (one for one in conditions if one.relation == "=" and not one.args[1].free)
    bounds = [bound for condition in value.domain for bound in _bounds(condition)]
    return any(_fails(replace(bound, {one.args[0]: one.args[1]})) for one in settings for bound in bounds)


def _bounds(condition: Term) -> Iterator[Term]:
    for part in conjuncts(condition):
        if part.op == "member" and part.args[1].op == "range":
            yield from (rel(">=", part.args[0], part.args[1].args[0]), rel("<=", part.args[0], part.args[1].args[1]))
        elif part.op == "rel":
            yield part


def _fails(bound: Term) -> bool:
    (left, low), (right, high) = map(_split, bound.args)
    holds = {
        "<": low < high,
        "<=": low <= high,
        ">": low > high,
        ">=": low >= high,
        "=": low == high,
        "!=": low != high,
    }
    return left == right and not holds[bound.relation]


def _split(side: Term) -> tuple[list[Term], Fraction]:
    """Its terms that are no numbers, and the sum of the others."""
    if side.op != "add":
        return ([side], Fraction(0)) if (number := value_of(side)) is None else ([], number)
    parts = list(map(_split, side.args))
    return [term for terms, _ in parts for term in terms], sum((number for _, number in parts), Fraction(0))
