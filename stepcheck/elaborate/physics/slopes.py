"""A step from one differential equation to another of its order is algebra in the function and its derivatives.

Through any values of those that obey the equation there passes a solution, so they can be sampled as numbers.
"""

from __future__ import annotations

from functools import partial

from ...terms import Term, replace, sym
from ..problem import Problem
from .names import TIME


def fix_slopes(problem: Problem) -> None:
    uses = problem.claim.find(("apply",))
    if not uses or not (problem.claim.has(("diff",)) or any(use.signature.orders for use in uses)):
        return
    head, point = uses[0].head, uses[0].args
    given = [fact for fact in (*problem.stated, *problem.premises) if head in fact.free]
    claim = problem.claim.args[1] if problem.claim.op == "implies" else problem.claim
    if len(given) != 1 or not given[0].relation == claim.relation == "=" or [arg.op for arg in point] != ["sym"]:
        return
    orders = [
        {part: order for part in equation.walk() if (order := _order(part, head, point[0])) is not None}
        for equation in (given[0], claim)
    ]
    if not all(orders) or max(orders[0].values()) != max(orders[1].values()) or sym(head.name) in problem.names:
        return
    values = {part: _value(head.name, order, point[0]) for found in orders for part, order in found.items()}
    rest = [replace(equation, values) for equation in (given[0], claim)]
    if not any(part.bound or part.is_a("apply", "diff", "antiderivative") for one in rest for part in one.walk()):
        problem.rewrite(partial(replace, parts=values))


def _order(term: Term, head: Term, x: Term) -> int | None:
    """How often the function is differentiated, if the term is its value or a derivative at x."""
    if term.op == "diff" and term.args[1] is x:
        inner = _order(term.args[0], head, x)
        return None if inner is None else inner + 1
    return sum(term.signature.orders) if term.op == "apply" and term.head is head and term.args == (x,) else None


def _value(name: str, order: int, x: Term) -> Term:
    """The braces keep it from being read as a derivative again."""
    if not order:
        return sym(name)
    return sym(rf"{{\{'d' * order}ot{{{name}}}}}" if x is TIME and order < 3 else "{" + name + "'" * order + "}")
