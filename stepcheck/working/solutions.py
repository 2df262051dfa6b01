"""That a solution solves its problem: its derivatives, and then each equation with them put in."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from ..prove import closed_form
from ..terms import Term, conjuncts, node, number, rel, replace, substitute
from ..terms.functions import exp
from .monomials import addends, exponent_of, raised
from .setting import Setting
from .steps import Step, Use


def _order(use: Term) -> int:
    return sum(use.signature.orders)


def _derivative(value: Term, variable: Term, setting: Setting) -> Term | None:
    """In the author's names, which are taken to be constant. The checker sees to it that they are."""
    names = value.free.intersection(setting.context.defined)
    below = (symbol for part in value.find(("div",)) for symbol in part.args[1].free if symbol.op == "sym")
    facts = tuple(rel("!=", symbol, 0) for symbol in sorted({*names, *below} - {variable}, key=repr))
    slope = closed_form(node("diff", value, variable, data="d"), facts)
    if slope is None:
        return None
    slope = setting.ratios.factorised(setting.ratios.of(slope))
    coefficient, factors = setting.monomials.of(slope)
    powers = (
        raised(base, power)
        if (exponent := exponent_of(base)) is None
        else exp(setting.product(number(power), exponent))
        for base, power in factors
    )
    return setting.product(number(coefficient), *powers)


def _is_linear(equation: Term, unknown: Term, setting: Setting) -> bool:
    parts = (setting.monomials.of(part).factors for side in equation.args for part in addends(side))
    varying = ([(base.head, power) for base, power in factors if unknown.head in base.free] for factors in parts)
    return all(each in ([], [(unknown.head, Fraction(1))]) for each in varying)


def solution_steps(claim: Term, setting: Setting, explain: Callable[[Term], list[Step]]) -> list[Step]:
    """`explain` gives the few steps of a statement, or none."""
    values, problem = map(conjuncts, claim.args)
    if any((each.op, each.data) != ("rel", "=") for each in (*values, *problem)):
        return []
    steps: list[Step] = []
    known: dict[Term, Term] = {}
    for unknown, value in (each.args for each in values):
        known[unknown] = value
        if unknown.op != "apply" or len(unknown.args) != 1:
            continue
        uses = [use for use in claim.args[1].find(("apply",)) if use.head is unknown.head]
        forms = [value]
        for _ in range(max(map(_order, uses), default=0)):
            if (slope := _derivative(forms[-1], unknown.args[0], setting)) is None:
                return []
            equation = rel("=", node("diff", forms[-1], unknown.args[0], data="d"), slope)
            primed = Term("apply", unknown.args, unknown.signature._replace(orders=(len(forms),)))
            steps.append(Step(equation, (Use("derivative of a solution", subject=primed),)))
            forms.append(slope)
        known.update((use, substitute(forms[_order(use)], {unknown.args[0]: use.args[0]})) for use in uses)
    for equation in problem:
        filled, use = replace(equation, known), Use("into the problem", subject=equation)
        first, *rest = (explain(filled) if not steps else []) or [Step(filled, ())]
        steps += (first._replace(uses=(use, *first.uses)), *rest)
    if claim.data:
        unknown = values[0].args[0]
        is_linear = unknown.op == "apply" and all(_is_linear(each, unknown, setting) for each in problem)
        if values[1:] or not is_linear:
            return []  # nothing here would say why there are no others
        steps[-1] = steps[-1]._replace(uses=(*steps[-1].uses, Use("no other solution")))
    return steps
