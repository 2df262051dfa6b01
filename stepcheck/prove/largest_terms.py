"""The largest or least of finitely many terms.

It is the term at `position(optimum)`, the first index at which the optimum is reached.
"""

from __future__ import annotations

from ..terms import Term, node, rel, substitute
from .algebra import Algebra
from .area import Area
from .facts import infinite_sign
from .forms import Form
from .ranges import Range


def _optimum(algebra: Algebra, term: Term) -> Form | None:
    constraint = term.args[2]
    over_range = constraint.op == "member" and constraint.args[:1] == term.bound and constraint.args[1].op == "range"
    if term.optimum.startswith("arg") or not over_range or any(map(infinite_sign, ends := constraint.args[1].args)):
        return None
    binder = node("sum", term.bound[0], term.args[1], *ends)
    span = Range.of(algebra, binder)
    algebra.require(rel("<=", *ends))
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
    algebra.learn(node("member", term, node("range", low, high)))
    name = algebra.ledger.new_symbol()
    largest = rel("<=", substitute(body, {index: name}), substitute(body, {index: term}))
    algebra.learn(node("forall", name, largest, node("range", low, high)))
    return form


AREA = Area(values={"optimum": _optimum, "position": _position})
