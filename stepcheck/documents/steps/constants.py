"""What a step claims if it brings in an arbitrary constant, or one absorbs others as in e^(kt + C) = A e^(kt)."""

from __future__ import annotations

import re

from ...terms import ZERO, Term, add, conjunction, fresh, mul, node, ordered, rel, replace, substitute, sym

_OF_INTEGRATION = re.compile(r"[CcK](_\d|'+)?")
_ARBITRARY = re.compile(r"[A-DcK](_\d|'+)?|\\tilde\{[Cc]\}")
_VARIABLES = frozenset(("t", "x", "y", "z", "u", "v", "r", "s", r"\theta", "N", "P", "T", "Q", "I", "V"))


def is_arbitrary(term: Term) -> bool:
    """Whether it is spelt as a constant of integration."""
    return term.op == "sym" and bool(_ARBITRARY.fullmatch(term.name))


def absorbing_reading(claim: Term) -> Term | None:
    """The new side, solved for its constant, does not vary: at all, or along the curves of the equation before."""
    if not (claim.op == "implies" or claim.relation == "=") or claim.has(("diff", "antiderivative", "idx")):
        return None
    old, new = claim.args
    before = {symbol for symbol in old.free if _OF_INTEGRATION.fullmatch(symbol.name)}
    after = [symbol for symbol in ordered(new.free - (old.free - before)) if is_arbitrary(symbol)]
    if not before or len(after) != 1:
        return None
    (constant,) = after
    if constant in old.free and constant.name != "C":
        return None  # the c of y = mx + c keeps its value
    if claim.op == "rel":
        variables = [symbol for symbol in ordered(old.free) if symbol.name in _VARIABLES and symbol.op == "sym"]
        if all(side.op == "add" and side.args[-1] is constant for side in claim.args):
            old, before = substitute(old, {constant: ZERO}), before - {constant}
        is_new = constant not in old.free and before.isdisjoint(new.free)
        value = _solved_for(constant, new - old) if is_new and variables else None
        return value and conjunction(*(rel("=", _slope(value, x), 0) for x in variables))
    if old.relation != "=" or new.relation != "=":
        return None
    bare = {use: sym(use.name) for use in claim.find(("apply",)) if not use.signature.orders}
    old, new = replace(old, bare), replace(new, bare)
    variables = [symbol for symbol in ordered(old.free | new.free) if symbol.name in _VARIABLES]
    own = fresh(constant, claim.free)
    value = _solved_for(own, substitute(new.args[0] - new.args[1], {constant: own}))
    if value is None or len(variables) != 2 or not new.free.issuperset(variables) or not before.isdisjoint(value.free):
        return None
    (x, y), curve = variables, old.args[0] - old.args[1]
    along = rel("=", _slope(value, x) * _slope(curve, y), _slope(value, y) * _slope(curve, x))
    return node("implies", old, along) if old.free.issuperset(variables) else None


def integration(equation: Term, integrated: Term) -> Term | None:
    """What `F = G + C` claims after an equation in dy/dx that has no C: that F − G is constant on its solutions."""
    slopes = equation.find(("diff",))
    if integrated.relation != "=" or len({part.args[1] for part in slopes}) != 1 or integrated.args[1].op != "add":
        return None
    left, (*terms, constant), x = integrated.args[0], integrated.args[1].args, slopes[0].args[1]
    if constant.op != "sym" or not _OF_INTEGRATION.fullmatch(constant.name):
        return None
    both = node("tuple", equation, left, *terms)
    bare = {use: sym(use.name) for use in both.find(("apply",)) if use.args == (x,) and use.name in _VARIABLES}
    unknowns = {one for part in slopes for one in replace(part.args[0], bare).free if one.name in _VARIABLES} - {x}
    first_order = all(part.data == "d" and not part.args[0].has(("diff",)) for part in slopes)
    if constant in both.free or len(unknowns) != 1 or not first_order or any(use.signature.orders for use in bare):
        return None
    (y,) = unknowns
    rate = fresh(sym("p"), both.free)

    def total(term: Term) -> Term:
        if term.op == "antiderivative" and term.args[1] in (x, y):
            return term.args[0] * rate if term.args[1] is y else term.args[0]
        return rate if term is y else _slope(term, x) + _slope(term, y) * rate

    equation, left, *terms = replace(both, bare).args
    given = replace(equation, {part: total(part.args[0]) for part in equation.find(("diff",))})
    value = _solved_for(rate, given.args[0] - given.args[1]) if given.relation == "=" else None
    return value and replace(rel("=", total(left), add(*map(total, terms))), {rate: value})


def _slope(term: Term, variable: Term) -> Term:
    return node("diff", term, variable, data="partial")


def _solved_for(constant: Term, gap: Term) -> Term | None:
    """The value at which the gap is zero, if the constant stands in it once, under sums and products."""
    part, value = gap, ZERO
    while part is not constant:
        holders = [arg for arg in part.args if constant in arg.free]
        others = [arg for arg in part.args if constant not in arg.free]
        if len(holders) != 1 or not part.is_a("add", "neg", "mul", "div"):
            return None
        if part.op == "div":
            if holders[0] is part.args[1]:
                return None
            value *= others[0]
        else:
            value = -value if part.op == "neg" else value - add(*others) if part.op == "add" else value / mul(*others)
        part = holders[0]
    return value
