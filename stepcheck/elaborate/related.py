"""Names that are made from others, as x̄ is from the xᵢ. A sample gives each its own value, and so refutes nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..terms import ZERO, Term, ordered, replace
from ..terms.allusions import differentiated, subscripts
from ..terms.shapes import Shapes
from ..terms.statements import AVERAGES, unquantified
from . import spelling
from .problem import Problem


def check_related_names(problem: Problem, defined: Collection[Term]) -> None:
    if related := ordered({*_anywhere(problem, defined), *_on_one_side(problem)}):
        problem.no_counterexample = f"it is not stated how {related[-1].name} is related to the other names"
    for member in problem.claim.find(("idx",)):
        if any(index.args and index.free and all(map(spelling.is_level, index.free)) for index in member.args):
            problem.no_counterexample = f"{member.name} with a probability below may be a quantile"
    sides = problem.claim.args if problem.claim.relation == "=" else ()
    if sides and problem.equations and all(any(map(spelling.is_difference, side.free)) for side in sides):
        problem.no_counterexample = "differentials and differences are not understood"


def _anywhere(problem: Problem, defined: Collection[Term]) -> Iterator[Term]:
    """y′ beside a fact about y, f or fₓ beside f(x), x̄ beside xᵢ, X beside a sample Xᵢ, a₁₂ beside a matrix A."""
    names, given = problem.names, {equation.args[0].head for equation in problem.equations}
    functions = {name.name for name in (*names, *defined) if name.op == "head" and "(" in name.signature.marks}
    families = {member.name for member in problem.find(("idx",))}
    general = {name.name[0] for name in names if name.name[1:] == "_n"}
    yield from (name for name in given & names if name.name[1:] == "_n" and name.name[0] in families)
    families |= general | {name.name for name in given}
    sampled = {part.args[0].name for part in problem.find(("iid",))}
    premised = problem.claim.free if problem.premises else frozenset()
    matrices = Shapes(problem.facts).declared
    for product in problem.claim.find(("mul",)):  # y(2), where an equation gives y
        if product.args[0] in given and product.args[1].op == "num":
            yield product.args[0]
    for name in names:
        if name not in given and any(spelling.is_mean_of(name, family) for family in families):
            yield name
        if name.op != "sym":
            continue
        base = differentiated(name)
        is_derivative = base is not None and (
            base in given or base in defined or base in premised or base.name in functions
        )
        wholes = (whole for whole in matrices if spelling.has_subscript(name) and name not in matrices)
        if (
            is_derivative
            or name.name in functions | sampled
            or (spelling.is_component(name) and name not in given and spelling.letter(name) in functions)
            or any(spelling.may_be_entry(name, whole) for whole in wholes)
        ):
            yield name


def _on_one_side(problem: Problem) -> Iterator[Term]:
    """The names that the claim may be saying something about, as it has them on one side alone."""
    claim = problem.claim
    if claim.op != "rel":
        return
    given = frozenset().union(*(fact.free for fact in problem.stated if unquantified(fact).op != "member"))
    matrices = Shapes(problem.facts).declared.keys()
    for own, other in (claim.args, claim.args[::-1]):
        if own.op in AVERAGES and claim.relation == "=" and _is_a_plain_result(own, other):
            yield from own.free.difference(*(fact.free for fact in problem.stated if fact.op != "random"))
        if other.has(AVERAGES):  # masses, moments and generating functions
            moments = (*own.find(AVERAGES), *(one for one in own.find(("pow",)) if one.args[0].op in AVERAGES))
            yield from replace(own, dict.fromkeys(moments, ZERO)).free - other.free - given
        # The constant is added to a side that needs none, or is one of integration.
        is_added = (own.op == "add" and own.args[:-1] == (other,)) or claim.has(("antiderivative",))
        if own.free & other.free and not is_added and not any(map(spelling.is_capital, other.free)):
            yield from _for_some(own, own.free - other.free - matrices - {one.args[0] for one in problem.equations})
        for name in own.free - other.free - given:
            is_of_a_name = spelling.is_statistic(name) and not given.isdisjoint(subscripts(name))
            if (
                is_of_a_name
                or all(map(spelling.is_statistic, claim.free))
                or any(spelling.is_made_from(name, one) for one in claim.free - {name})
            ):
                yield name
            is_member = spelling.has_subscript(name) or (name.op == "head" and "(" not in name.signature.marks)
            is_part = is_member and any(matrix in other.free - own.free for matrix in matrices)
            is_entry = name not in matrices and any(_has_as_entries(problem, whole, name) for whole in matrices)
            if (is_part and not is_entry) or (name in matrices and spelling.is_basis_vector(name)):
                yield name  # eigenvalues, columns or minors


def _is_a_plain_result(average: Term, value: Term) -> bool:
    """E[X²] = 2 holds of no variable in general. Its law may be given by a density, which no fact ties to it."""
    return len(average.find(AVERAGES)) == len(average.free) == 1 and not value.free and value is not ZERO


def _for_some(side: Term, names: frozenset[Term]) -> Iterator[Term]:
    """The C of |sin x| ≤ C|x|, the A and B of partial fractions, and the c or ξ of a mean value theorem."""
    points = {arg for use in side.find(("apply",)) for arg in use.args if spelling.is_intermediate_point(arg)}
    return (name for name in names if name in points or spelling.may_be_for_some(name))


def _has_as_entries(problem: Problem, whole: Term, family: Term) -> bool:
    """Whether a sample takes the family from the entries of the matrix."""
    guesses = (fact for fact in problem.facts if fact.op == "perhaps" and fact.has(("entry",)))
    return any(fact.free >= {whole, family} for fact in guesses)
