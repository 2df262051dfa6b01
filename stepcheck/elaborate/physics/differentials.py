"""Differentials. That of a name is a number of its own, and that of a formula follows by the chain rule."""

from __future__ import annotations

from ...terms import Term, add, node, ordered, sym, transform
from ...terms.shapes import Shapes
from ...terms.statements import DECLARATIONS
from ...terms.templates import DIFFERENTIAL, pattern
from .. import spelling
from ..problem import Problem, Refusal


def fix_differentials(problem: Problem) -> None:
    operands = [part.args[0] for part in problem.claim.find(("opaque",)) if pattern(part) == DIFFERENTIAL]
    if not operands:
        return
    whole = node("tuple", *operands)
    others = (part for part in problem.claim.find(("opaque",)) if pattern(part) != DIFFERENTIAL)
    if any(others) or whole.has(("opaque", "idx")) or problem.claim.has(("integral", "antiderivative", "limit", "sum")):
        return
    is_process = problem.find(DECLARATIONS) or any(
        spelling.letter(name) in ("W", "B") for name in _differentiated(problem)
    )
    formulas = [operand for operand in operands if operand.op != "sym"]
    if (formulas and is_process) or Shapes(problem.facts).declared or any(map(spelling.is_operator, whole.free)):
        raise Refusal("differentials of random processes and of matrices are not understood")
    varied = {operand for operand in operands if operand.op == "sym"}

    def written_out(part: Term) -> Term:
        if pattern(part) == DIFFERENTIAL:
            return _differential(part.args[0], varied)
        if part.op == "diff" and part.style == "d" and part.args[1].op == "sym" and _is_of_a_name(part):
            return _of_name(sym(part.args[0].name)) / _of_name(part.args[1])
        return part

    problem.rewrite(lambda term: transform(term, written_out))
    if not formulas or problem.equations or any(whole.free - varied):
        problem.no_counterexample = "it is not stated how its differentials are related"


def _differentiated(problem: Problem) -> list[Term]:
    return [name for part in problem.find(("opaque",)) if pattern(part) == DIFFERENTIAL for name in part.free]


def _is_of_a_name(derivative: Term) -> bool:
    body, variable = derivative.args
    return body.op == "sym" or (body.op == "apply" and body.args == (variable,) and not body.signature.orders)


def _of_name(name: Term) -> Term:
    return sym(rf"\mathrm{{d}}{{{name.name}}}")


def _differential(body: Term, varied: set[Term]) -> Term:
    """A letter that is spelt as a constant is one, unless its own differential is written or no other letter varies."""
    symbols = [name for name in ordered(body.free) if name.op == "sym"]
    moving = [name for name in symbols if name in varied or not spelling.looks_constant(name)]
    if body.op == "sym":
        return _of_name(body)
    return add(*(node("diff", body, name, data="partial") * _of_name(name) for name in moving or symbols))
