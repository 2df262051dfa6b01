"""Partial fractions under a sum or an integral, and sums that telescope or are geometric."""

from __future__ import annotations

from itertools import permutations

from ...terms import INFINITY, OMITTED, ONE, ZERO, Term, call, node, rel, substitute
from ..monomials import addends, is_algebraic, negated, total
from ..setting import Setting
from ..steps import Use
from .move import Change, move
from .operators import around


def root_of(linear: Term, variable: Term, setting: Setting) -> Term | None:
    """Where a function of the first degree is zero."""
    ratios = setting.ratios
    try:
        start, later = (ratios.of(substitute(linear, {variable: value})) for value in (ZERO, ONE))
    except ZeroDivisionError:
        return None
    slope = later.plus(start, -1)
    if slope.is_zero or not ratios.of(linear).plus(start, -1).plus(slope.times(ratios.of(variable)), -1).is_zero:
        return None
    return ratios.factorised(start.times(start.plus(later, -1), -1))


@move("sum", "integral")
def partial_fractions(term: Term, setting: Setting) -> Change:
    """Over distinct linear factors, each numerator is found by covering its factor up. A polynomial may be left."""
    variable, body = term.args[:2]
    if not body.is_a("div", "mul") or not is_algebraic(body):
        return None
    ratios = setting.ratios

    def factorised(part: Term) -> Term:
        return ratios.factorised(ratios.of(part))

    parts = []
    for pole, power in setting.monomials.of(factorised(body)).factors:
        if power < 0 and variable in pole.free:
            if power != -1 or (root := root_of(pole, variable, setting)) is None:
                return None
            parts.append(setting.product(factorised(substitute(factorised(body * pole), {variable: root})) / pole))
    result = total(sorted((factorised(body - total(parts)), *parts), key=lambda part: part.op == "neg"))
    return (around(term, result), Use("partial fractions")) if parts and result.op == "add" else None


@move("sum")
def telescope(term: Term, setting: Setting) -> Change:
    index, body, low, high = term.args
    parts = addends(body)
    if len(parts) != 2 or OMITTED in (low, high) or index not in body.free:
        return None
    for this, following in permutations(parts):
        if setting.key(negated(following)) == setting.key(substitute(this, {index: index + 1})):
            last = substitute(following, {index: high})
            last = node("limit", index, following, high, data="whole") if high is INFINITY else last
            ends = (substitute(this, {index: low}), last)
            return total(ends if this is parts[0] else ends[::-1]), Use("telescope")
    return None


@move("sum", tidy=False)
def geometric(term: Term, setting: Setting) -> Change:
    """Of a power whose exponent is linear in the index. The ratio stays as the author has it."""
    index, body, low, high = term.args
    if body.op != "pow" or index in body.args[0].free or OMITTED in (low, high):
        return None
    (base, exponent), ratios = body.args, setting.ratios
    slope = ratios.factorised(ratios.difference(substitute(exponent, {index: index + 1}), exponent))
    if slope is ZERO or index in slope.free or setting.is_matrix(base):
        return None

    def power(exponent: Term) -> Term:
        tidied = ratios.factorised(ratios.of(exponent))
        return ONE if tidied is ZERO else base if tidied is ONE else base**tidied

    first, ratio = power(substitute(exponent, {index: low})), power(slope)
    if high is INFINITY:
        value, use = first / (1 - ratio), Use("geometric series", (rel("<", call("abs", ratio), 1),))
    else:
        beyond = power(substitute(exponent, {index: high + 1}))
        value, use = (first - beyond) / (1 - ratio), Use("geometric sum", (rel("!=", ratio, 1),))
    return (value, use) if setting.holds(*use.conditions) else None
