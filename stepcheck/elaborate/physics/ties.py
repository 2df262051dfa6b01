"""A transform, a delta or a residue holds its other symbols fixed, which it may only if nothing ties them."""

from __future__ import annotations

from ...terms import IMAGINARY, Term, ordered
from ...terms.allusions import conjugated
from ...terms.statements import unquantified
from ..hidden import is_spelt_as_moving
from ..problem import Problem, Refusal
from . import names


def is_restricted(problem: Problem, symbol: Term) -> bool:
    """Whether anything is supposed of the symbol, other than that it is real."""
    cores = (unquantified(fact) for fact in problem.supposed if symbol in fact.free)
    return any(core.op != "member" or core.args[1].numbers != "R" for core in cores)


def refuse_ties(problem: Problem, operand: Term, variable: Term, real: bool = True) -> None:
    """Equations tie their symbols to each other. With `real`, none of those may be tied to i either."""
    links = []
    for fact in problem.supposed:
        core = unquantified(fact)
        is_bound = core.op == "member" or core.relation in ("<", "<=", ">", ">=", "!=")
        if not is_bound and not fact.has(("transform",)):
            links.append({*core.free, *[IMAGINARY] * (real and IMAGINARY in core.walk())})
    marks = {name: mark for name in problem.names if (mark := names.marked(name.name))}
    slopes = {name: mark.base for name, mark in marks.items() if mark.dotted or names.is_function_letter(mark.base)}
    reached = {variable, IMAGINARY, *slopes}.union(name for name in problem.names if name.name in slopes.values())
    while new := [link for link in links if reached & link and not link <= reached]:
        reached = reached.union(*new)
    for name in ordered(name for name in operand.free - {variable} if name.op == "sym"):
        if name in reached or conjugated(name) is variable or is_spelt_as_moving(name, variable):
            raise Refusal(f"{name.name} may depend on {variable.name}, or be complex: make it a definition")
