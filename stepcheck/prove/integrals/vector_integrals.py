"""Integrals over a vector, or with matrices in them: two sides are equal if their integrands are."""

from functools import partial

from ...terms import E, Term, add, node, rel, substitute
from ..core import Algebra
from ..forms import Stuck
from .convergence import PRESUMED, has_unknown
from .named_sets import variable_over


def _integrand(side: Term, first: Term) -> Term:
    """The integrand of a linear combination of integrals that have the variable and the set of the first."""
    if side.op == "integral_over" and side.args[::2] == first.args[::2]:
        return side.args[1]
    holders = [arg for arg in side.args if arg.has(("integral_over",))]
    if side.is_a("add", "neg"):
        return side.with_args(_integrand(arg, first) for arg in side.args)
    if len(holders) == 1 and (side.op == "mul" or (side.op == "div" and holders[0] is side.args[0])):
        return side.with_args(_integrand(arg, first) if arg in holders else arg for arg in side.args)
    raise Stuck("a side is not a linear combination of integrals")


def _is_gaussian(algebra: Algebra, body: Term, x: Term) -> bool:
    """Whether the body is a constant times exp q, where q has a constant, negative definite Hessian."""
    while body.is_a("mul", "div") and len(varying := [arg for arg in body.args if x in arg.free]) == 1:
        if body.op == "div" and varying[0] is body.args[1]:
            return False
        body = varying[0]
    factors = [arg for arg in body.args if x in arg.free] if body.op == "mul" else [body]
    if not all((part.op, part.data) == ("call", "exp") or (part.op == "pow" and part.args[0] is E) for part in factors):
        return False
    exponent = add(*(part.args[-1] for part in factors))
    hessian = node("diff", node("diff", exponent, x, data="partial"), x, data="partial")
    is_constant = rel("=", hessian, node("at", x, hessian, 0 * x))
    return algebra.holds(node("and", is_constant, node("definite", -hessian, data=True)))


def same_vector_integrands(algebra: Algebra, statement: Term) -> bool:
    """Each integral must be Gaussian, or hold an unknown function, in which case it is presumed to converge."""
    integrals = [part for part in statement.walk() if part.op == "integral_over"] if statement.relation == "=" else []
    if not integrals or not (algebra.shapes.declared or integrals[0].args[2].op == "space"):
        return False
    first = integrals[0]
    x, _, group = first.args
    bodies = algebra.attempt(lambda: rel("=", *(_integrand(side, first) for side in statement.args)))
    if bodies is None or x in statement.free or not group.is_a("space", "sym", "const"):
        return False
    outermost = [part for part in integrals if part.args[::2] == (x, group)]
    unknown = [has_unknown(part.args[1], x) for part in outermost]
    if group.op != "space" and x not in algebra.shapes.declared:
        pointwise = substitute(bodies, {x: variable_over(algebra, first, statement)})
        proved = all(unknown) and bool(algebra.attempt(partial(algebra.prove, pointwise), algebra.conditions.mode))
    else:
        proved = _for_every_vector(algebra, bodies, outermost)
    if proved:
        algebra.use("linearity of integrals")
        algebra.use(PRESUMED if any(unknown) else "a Gaussian integral converges")
    return proved


def _for_every_vector(algebra: Algebra, bodies: Term, integrals: list[Term]) -> bool:
    """The variable stays free, so that it keeps its shape; nothing else may be assumed of it."""
    x, _, group = integrals[0].args
    if any(x in fact.free and (fact.op != "member" or fact.args[1].op != "space") for fact in algebra.facts.given):
        return False
    inner = algebra.assuming(*[node("member", x, group)] if group.op == "space" else ())
    if not all(has_unknown(part.args[1], x) or _is_gaussian(inner, part.args[1], x) for part in integrals):
        return False
    return bool(inner.attempt(partial(inner.prove, bodies)))
