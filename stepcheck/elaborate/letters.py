"""Letters that have a customary part: a count, the n of a general term, a constant of integration."""

from __future__ import annotations

from ..terms import OMITTED, ZERO, Term, node, ordered, transform
from ..terms.allusions import general_term
from . import spelling
from .problem import Problem


def fix_letters(problem: Problem) -> None:
    _mark_counts(problem)
    _check_general_terms(problem)
    if problem.claim.relation == "=" and problem.claim.has(("antiderivative",)):
        _mark_constants_of_integration(problem)


def _mark_counts(problem: Problem) -> None:
    """Where the range of a sum is left out, n, m or N may be the number of its terms."""
    unranged = any(OMITTED in part.args for part in problem.find(("sum", "prod", "ones")))
    if unranged or problem.find(("sum_over", "prod_over", "integral_over", "apply")):
        counts = ordered(name for name in problem.names if name.op == "sym" and spelling.is_count(name))
        problem.add(*[node("counts", *counts)] if counts else ())


def _check_general_terms(problem: Problem) -> None:
    """An equation for aₙ may be meant for a₃ too, although each is read as a name of its own."""
    given = {equation.args[0] for equation in problem.equations} - problem.claim.free
    if given and (general := ordered(given.intersection(map(general_term, problem.names)))):
        problem.no_counterexample = f"{general[0].name} may be the general term of a family; write it with k"


def _mark_constants_of_integration(problem: Problem) -> None:
    """An added C is the integral of 0. It says that the integrals are antiderivatives, equal up to a constant."""
    integrals = problem.claim.find(("antiderivative",))
    outside = problem.claim.free.difference(*(integral.free for integral in integrals))
    x = integrals[0].args[1]
    constants = dict.fromkeys(
        filter(spelling.is_constant_of_integration, outside), node("antiderivative", ZERO, x) + 0 * x
    )

    def marked(part: Term) -> Term:
        return part.with_args(constants.get(arg, arg) for arg in part.args) if part.op == "add" else part

    problem.claim = transform(problem.claim, marked)
