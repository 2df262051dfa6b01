"""The largest or least of finitely many terms.

It is the term at `position(optimum)`, the first index at which the optimum is reached.
"""

from collections.abc import Sequence

from ...terms import Term, call, node, number, rel, substitute
from ..core import DEFINITION, Algebra, Area, infinite_sign
from ..forms import Form
from .ranges import Range

#: A range of at most so many numbers is written out.
MOST_LISTED = 12


def _listed(optimum: Term) -> Sequence[Term]:
    """The values of the variable, if they are few and known."""
    constraint = optimum.args[2]
    if constraint.op != "member" or constraint.args[:1] != optimum.args[0].args:
        return ()
    group = constraint.args[1]
    if group.op == "range" and all(end.op == "num" for end in group.args):
        points = range(group.args[0].integer, group.args[1].integer + 1)
        return list(map(number, points)) if len(points) <= MOST_LISTED else ()
    return group.args if group.op == "finite" else ()


def _optimum(algebra: Algebra, term: Term) -> Form | None:
    constraint = term.args[2]
    if not term.optimum.startswith("arg") and (points := _listed(term)):
        values = [substitute(term.args[1], {term.bound[0]: point}) for point in points]
        return algebra.normal(call("min" if term.optimum in ("min", "inf") else "max", values[0], *values))
    over_range = constraint.op == "member" and constraint.args[:1] == term.bound and constraint.args[1].op == "range"
    if term.optimum.startswith("arg") or not over_range or any(map(infinite_sign, ends := constraint.args[1].args)):
        return None
    binder = node("sum", term.bound[0], term.args[1], *ends)
    span = Range.of(algebra, binder)
    algebra.need(rel("<=", *ends))
    body = algebra.real(span.body(binder))
    least = term.optimum in ("min", "inf")
    position = node("position", span.binder("sum", -body if least else body))
    algebra.use("finitely many numbers have a largest and a least")
    return algebra.trusted(substitute(body.term, {span.index: position}))


def _position(algebra: Algebra, term: Term) -> Form:
    """The first index at which the summand of the sum inside is largest."""
    index, body, low, high = term.args[0].args
    form = algebra.opaque(term)
    algebra.normal_forms[term] = form
    algebra.learn(node("member", term, node("range", low, high)), because=DEFINITION)
    name = algebra.variables.new_symbol()
    largest = rel("<=", substitute(body, {index: name}), substitute(body, {index: term}))
    algebra.learn(node("forall", name, largest, node("range", low, high)), because=DEFINITION)
    return form


AREA = Area(values={"optimum": _optimum, "position": _position})
