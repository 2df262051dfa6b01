"""Names that mean something before a page gives them a value, so that a value for one is a claim."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import reduce

from ...elaborate import spelling
from ...terms import TWO, Term, apply, call, node, rel, sym
from ..quantities import MOMENTS, letter, parts
from ..symbols.sections import Section
from .facts import Order
from .hypotheses import Pool

_OF_A_VARIABLE = re.compile(r"([fpFM])(?:_\{?([A-Z])\}?)?")
_OF_A_MOMENT = re.compile(r"(\\mu|\\sigma|F|G|M)_\{?([A-Z])\}?")
_LOGISTIC = apply(r"\sigma", sym("z"))
_SUBSCRIPTED = re.compile(r"([fghuwz])_\{?([xyz]{1,3})\}?")
_OF_A_LAW = re.compile(r"densit|dichte|[pc]df|pmf|mgf|(?:mass|distribution|generating) function")
_CONJUGATE = re.compile(r"\\(?:bar|overline)\{([zw])\}")


def usual_meaning(name: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """What V(X) and z̄ stand for, ℓ(θ) after L(θ), and f_X(x), F_X(x) and M_X(t) where X has a stated law."""
    if slope := _partial_derivative(name, order, section, pool):
        return slope
    if name.op == "sym":
        return call("conjugate", sym(barred[1])) if (barred := _CONJUGATE.fullmatch(name.name)) else None
    if name.op != "apply" or name.signature.orders:
        return None
    point, words = name.args[0], section.passage(order[0]).sentence.before
    if name.name in (r"\ell", "l") and "log" in words:
        likelihood = Term("apply", name.args, name.signature._replace(name="L"))
        known = any(one.section == section.number for one in pool.earlier(likelihood, order, section.number))
        return call("log", likelihood) if known else None
    if name.signature.marks != "(":
        return None
    if name.name == "V" and point.op == "sym" and point.name in "XYZ":
        return node("variance", point)
    spelt = _OF_A_VARIABLE.fullmatch(name.name)
    if not spelt or not (spelt[2] or (point.op == "sym" and _OF_A_LAW.search(words))):
        return None
    variable = sym(spelt[2] or (point.name.upper() if point.name in "yz" else "X"))
    if not (law := pool.facts.law_of(variable, order, section.number)):
        return None
    if spelt[1] == "M":
        return node("expect", call("exp", point * variable))
    return node("probability", rel("<=", variable, point)) if spelt[1] == "F" else node("density", law, point)


def _partial_derivative(name: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """What f_x or u_xy(x, y) stands for, where the section has a formula for the function in those variables."""
    spelt = _SUBSCRIPTED.fullmatch(name.name) if name.is_a("sym", "apply") else None
    if not spelt or any(arg.op != "sym" for arg in name.args):
        return None
    variables = list(map(sym, spelt[2]))
    uses = (
        part for term in section.terms for part in term.args[:1] if part.is_a("sym", "apply") and part.name == spelt[1]
    )
    for value in (value for use in dict.fromkeys(uses) for value in pool.earlier(use, order, section.number)[:1]):
        if (
            value.section == section.number
            and value.value.free.issuperset(variables)
            and name.args in ((), value.name.args)
        ):
            return reduce(lambda body, variable: node("diff", body, variable, data="partial"), variables, value.value)
    return None


def customary_value(name: Term, random: Collection[Term]) -> Term | None:
    """What σ(z) stands for, and μ_X, σ_X, F_X(x), G_X(s) and M_X(t) where X is random."""
    if name.op == "apply" and name.head is _LOGISTIC.head and not name.signature.orders:
        return 1 / (1 + call("exp", -name.args[0]))
    base = name.args[0] if name.op == "pow" and name.args[1] is TWO else name
    spelt = _OF_A_MOMENT.fullmatch(base.name) if random and base.is_a("sym", "apply") else None
    if not spelt or (variable := sym(spelt[2])) not in random:
        return None
    match spelt[1], name.op:
        case r"\mu", "sym":
            return node("expect", variable)
        case r"\sigma", "pow" if base.op == "sym":
            return node("variance", variable)
        case r"\sigma", "sym":
            return call("sqrt", node("variance", variable))
        case "F", "apply" if name.signature.marks == "(" and not name.signature.orders:
            return node("probability", rel("<=", variable, *name.args))
        case "G", "apply" if name.signature.marks == "(" and not name.signature.orders:
            return node("expect", name.args[0] ** variable)
        case "M", "apply" if name.signature.marks == "(" and not name.signature.orders:
            return node("expect", call("exp", name.args[0] * variable))
    return None


def is_standard(name: Term, value: Term) -> bool:
    """Whether it is a divergence, the entropy of a variable, or a chance or density in terms of others."""
    if name.op != "apply":
        return False
    measure = spelling.information(name)
    if measure == "divergence" or (measure and all(map(spelling.is_plain_capital, name.args))):
        return value.has(("apply", *MOMENTS))
    uses = {part.name for part in parts(value) if part.op == "apply"}
    return letter(name) in ("p", "P", "Pr") and uses == {name.name} and not value.has(("prod", "prod_over"))
