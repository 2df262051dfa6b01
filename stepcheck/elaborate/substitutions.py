"""A change of variable in an antiderivative."""

from __future__ import annotations

from ..terms import Term, node, substitute, transform
from .problem import Problem, Refusal


def fix_substitutions(problem: Problem) -> None:
    """∫ f(u) du at u = g(x) is ∫ f(g(x)) g′(x) dx."""
    if not (problem.claim.has(("at",)) and problem.claim.has(("antiderivative",))):
        return
    variables = {part.args[1] for part in problem.claim.find(("antiderivative",))}

    def changed(part: Term) -> Term:
        if part.op != "at" or part.args[1].op != "antiderivative" or part.args[1].args[1] is not part.args[0]:
            return part
        u, integral, value = part.args
        old = (variables - {u}) & value.free or value.free
        if len(old) != 1 or (x := next(iter(old))).op != "sym" or x in integral.free:
            raise Refusal("it is not clear from which variable this antiderivative is changed")
        return node("antiderivative", substitute(integral.args[0], {u: value}) * node("diff", value, x, data="d"), x)

    problem.claim = transform(problem.claim, changed)
