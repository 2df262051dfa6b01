"""A vector and its entries are separate names, but an operator that varies the one does not hold the other fixed."""

from __future__ import annotations

from ..terms import Term
from ..terms.shapes import Shapes
from . import spelling
from .problem import Problem, Refusal


def body_of(operator: Term) -> Term:
    return operator.args[0 if operator.is_a("diff", "antiderivative", "similar") else 1]


def refuse_a_part(problem: Problem, operator: Term, variable: Term, name: Term) -> None:
    if not variable.is_a("sym", "idx"):
        return
    body = body_of(operator)
    if spelling.is_computed_from(name, variable):
        raise Refusal(f"{name.name} is not defined, and may depend on the variable")
    if spelling.has_subscript(variable) and _may_hold(problem, name, variable, body):
        raise Refusal(f"the variable may be an entry of {name.name}")
    if not spelling.has_subscript(variable) and _may_be_held(problem, operator, name, variable, body):
        raise Refusal(f"{name.name} may be an entry of the variable, or its length")


def _may_hold(problem: Problem, name: Term, variable: Term, body: Term) -> bool:
    """The matrix X may hold xᵢⱼ, the row xᵢ too, and the x of f(x) or ‖x‖ may hold x₁."""
    if not spelling.may_be_entry(variable, name):
        return False
    if name.op == "head":
        return variable.op == "idx" and len(name.signature.marks) < len(variable.args) and name.name == variable.name
    holders = (part for part in body.find(("apply", "call")) if part.op == "apply" or part.function in ("norm", "abs"))
    is_whole = any(name in part.args and variable not in part.args for part in holders)
    is_shaped = spelling.is_operator(name) or name in Shapes(problem.facts).declared
    return is_whole or is_shaped or spelling.is_component(variable)


def _may_be_held(problem: Problem, operator: Term, name: Term, variable: Term, body: Term) -> bool:
    """Beside a number x, the xᵢ are data or other points. Beside a vector x they may be its entries."""
    shapes = Shapes(problem.facts).declared
    is_member = name.op == "head" and "(" not in name.signature.marks
    if not (is_member or (name.op == "sym" and spelling.has_subscript(name))):
        is_arrow = spelling.is_operator(variable) and name.op == "sym" and name not in shapes
        is_place = spelling.is_polar(variable) and spelling.is_coordinate(name) and not spelling.is_decorated(name)
        return is_arrow and (is_place or name.name == spelling.letter(variable))
    if not spelling.may_be_entry(name, variable) or spelling.is_initial(name):
        return False
    if variable in shapes or spelling.is_operator(variable):
        return name not in shapes or shapes[name] != shapes.get(variable, shapes[name])
    is_a_factor = body.op == "mul" and body.has(("apply",)) and any(factor.head is name for factor in body.args)
    return spelling.is_component(name) or (is_a_factor and operator.is_a("sum_over", "integral_over", "antiderivative"))
