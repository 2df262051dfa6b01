"""What a function's name stands for: any function, a density, or one particular operator."""

from __future__ import annotations

from collections import Counter

from ..terms import IMAGINARY, INFINITY, REALS, Term, node, ordered
from ..terms.allusions import subscripts
from ..terms.shapes import Shapes
from ..terms.statements import DECLARATIONS
from . import spelling
from .complex_numbers import complex_heads
from .matrices import SHAPED
from .problem import Problem


def fix_functions(problem: Problem) -> None:
    if problem.find(("apply",)):
        _mark_densities(problem)
        _check_named_operators(problem)
        _check_particular_functions(problem)


def _mark_densities(problem: Problem) -> None:
    """A sampled density belongs to no named variable, has no total over a stated range, and knows no independence."""
    uses = problem.find(("apply",))
    densities = {use.head for use in uses if spelling.is_density(use) or "|" in use.signature.marks}
    if densities:
        problem.add(node("densities", *ordered(densities)))
    totals = [part for part in problem.claim.find(("sum", "integral", "integral_over")) if part.free & densities]
    is_total = any(INFINITY in total.args or REALS in total.args for total in totals)
    own = (use for use in uses if use.head in problem.claim.free)
    variables = [name for use in own for name in subscripts(use) if spelling.is_capital(name)]
    is_of_a_variable = (
        len(set(variables)) > 1
        or any(spelling.is_capital(name) and name in problem.claim.free for use in uses for name in subscripts(use))
        or not problem.names.isdisjoint(variables)
        or any(map(spelling.is_distribution_function, uses))
    )
    if is_total or is_of_a_variable or (densities and problem.find(DECLARATIONS)):
        problem.no_counterexample = "it is not stated how a density is related to its variables"


def _check_particular_functions(problem: Problem) -> None:
    """Only letters such as f stand for any function. H(X), κ(A) and f⁻¹(y) have properties that no sample obeys.

    Those hardly matter if both sides use it at the same places. A density in several forms has its own samples.
    """
    claim = problem.claim
    uses = claim.find(("apply",))
    sides = [set(side.find(("apply",))) for side in claim.args] if claim.op == "rel" else [set(), set()]
    forms = Counter(name for name, _ in {use.signature[:2] for use in uses})
    for use in uses:
        is_density = use.signature.variables or (spelling.is_density(use) and forms[use.name] > 1)
        is_stated = any(use.head in fact.free for fact in problem.stated) and not spelling.is_inverse(use)
        if not (spelling.is_any_function(use) or is_density or is_stated or all(use in side for side in sides)):
            problem.no_counterexample = f"it is not stated what the function {use.name} is"


def _check_named_operators(problem: Problem) -> None:
    """A name such as gcd means one function, which we do not know. It may jump, and its values may be matrices."""
    uses = [use for use in problem.find(("apply",)) if spelling.is_named_operator(use)]
    if not uses:
        return
    problem.no_counterexample = unknown = f"it is not known what {spelling.letter(uses[0])} is"
    others = Shapes(problem.facts).declared.keys() | complex_heads(problem)

    def is_real(term: Term) -> bool:
        return others.isdisjoint(term.free) and not term.has(SHAPED) and IMAGINARY not in term.walk()

    doubtful = {use.head for use in uses if not is_real(use)}
    for part in problem.claim.find(("mul", "pow", "rel", "call")) if doubtful else ():
        linear = part.relation == "=" or (part.op == "mul" and sum(not is_real(arg) for arg in part.args) < 2)
        if not linear and not doubtful.isdisjoint(part.free):
            problem.no_proof = f"{unknown}, so its value may be no real number"
    is_differentiated = problem.claim.has(("diff",)) or any(use.signature.orders for use in uses)
    if is_differentiated and problem.claim.has(("integral", "bracket")):
        problem.no_proof = f"{unknown}, so it may not be smooth"
