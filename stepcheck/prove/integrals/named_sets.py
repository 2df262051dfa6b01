"""Integrals over a set, or with their limits left out."""

from ...terms import INFINITY, OMITTED, ONE, REALS, ZERO, Term, node, rel, substitute
from ..core import Algebra
from ..forms import Form, Stuck
from ..signs import NEGATIVE
from ..sums.ranges import linear
from .convergence import PRESUMED, has_unknown
from .intervals import order_of


def variable_over(algebra: Algebra, integral: Term, *beside: Term) -> Term:
    """The variable of an integral over a set. Where none is named, it is positive, or below 1 too, if so assumed."""
    name, _, group = integral.args
    domain = node("tuple", group)
    if group is OMITTED and name in algebra.variables.bound:
        domain = algebra.variables.bound[name].domain
    elif group is OMITTED and algebra.holds(rel(">", name, 0)):
        domain = node("interval", ZERO, ONE if algebra.holds(rel("<", name, 1)) else INFINITY, data="()")
    return algebra.bind(name, domain, integral, *beside)


def integral_over(algebra: Algebra, term: Term) -> Form | None:
    """Over an interval it is an ordinary integral. Over any other set it is linear, and presumed to converge."""
    name, body, group = term.args
    if group is REALS:
        return algebra.normal(node("integral", name, body, -INFINITY, INFINITY))
    if group.op == "interval":
        if order_of(algebra, *group.args) & NEGATIVE:
            algebra.need(rel("<=", *group.args))
        return algebra.normal(node("integral", name, body, *group.args))
    if group.is_a("numbers", "finite", "range") or name in group.free:
        return None
    is_vector = group.op == "space" or name in algebra.shapes.declared
    if is_vector and (body is name or any(name in part.args and part.op != "apply" for part in body.walk())):
        return None
    variable = variable_over(algebra, term)

    def atom(part: Form) -> Form:
        if group.op == "space" and not has_unknown(part.term, variable):
            raise Stuck("the integral is not shown to converge")
        renamed = variable_over(algebra, node("integral_over", variable, part.term, group))
        part = algebra.trusted(substitute(part.term, {variable: renamed}))
        return algebra.opaque(node("integral_over", renamed, part.term, group), part)

    algebra.use("linearity of integrals")
    algebra.use(PRESUMED)
    return linear(algebra, algebra.normal(substitute(body, {name: variable})), variable, atom)
