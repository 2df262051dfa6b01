"""A side with order terms, as a value and the size of what may be added to it."""

from __future__ import annotations

from typing import NamedTuple

from ...terms import HALF, ONE, ZERO, E, Term, add, call
from ..problem import Refusal


class Allowance(NamedTuple):
    """The side is its `value` plus anything of the order of the `gauges`, if each of the `small` tends to 0."""

    value: Term
    gauges: tuple[Term, ...] = ()
    small: tuple[Term, ...] = ()


def allowance(side: Term) -> Allowance:
    """(A + O(a))(B + O(b)) is AB + O(Ab) + O(Ba) + O(ab), and f(A + O(a)) is f(A) + O(f′(A) a) for small a."""
    if not side.has(("order",)):
        return Allowance(side)
    if side.op == "order":
        if side.args[0].has(("order",)):
            raise Refusal("an order term stands inside another")
        return Allowance(ZERO, side.args[:1])
    parts = list(map(allowance, side.args))
    small = tuple(one for part in parts for one in part.small)
    if side.is_a("add", "neg"):
        values = [part.value for part in parts if part.value is not ZERO]
        value = side.with_args(values) if len(values) > (side.op == "add") else add(*values)
        return Allowance(value, tuple(gauge for part in parts for gauge in part.gauges), small)
    if side.is_a("mul", "div"):
        total = parts[0]
        for part in parts[1:] if side.op == "mul" else (_power(parts[1], -ONE),):
            total = _product(total, part)
        return total
    if side.function == "exp" or (side.op == "pow" and side.args[0] is E):
        value = call("exp", parts[-1].value)
        return Allowance(value, tuple(value * gauge for gauge in parts[-1].gauges), small + parts[-1].gauges)
    if side.function == "log":
        relative = tuple(gauge / parts[0].value for gauge in parts[0].gauges)
        return Allowance(call("log", parts[0].value), relative, small + relative)
    if side.function == "sqrt" or (side.op == "pow" and not (parts[1].gauges or side.args[1].free)):
        return _power(parts[0], side.args[1] if side.op == "pow" else HALF)
    raise Refusal("the checker has no meaning for an order term in this place")


def _product(first: Allowance, second: Allowance) -> Allowance:
    pairs = [(a, b) for a in (first.value, *first.gauges) for b in (second.value, *second.gauges)]
    value, *gauges = (ZERO if ZERO in pair else pair[0] * pair[1] for pair in pairs)
    return Allowance(value, tuple(gauge for gauge in gauges if gauge is not ZERO), first.small + second.small)


def _power(base: Allowance, exponent: Term) -> Allowance:
    relative = tuple(gauge / base.value for gauge in base.gauges)
    value = base.value**exponent
    return Allowance(value, tuple(value * gauge for gauge in relative), base.small + relative)
