"""The notation of sums, integrals, limits, derivatives and optima."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import OMITTED, TRUE, ZERO, Term, substitute
from .boxes import EMPTY, Box, fence, form, joined, letters, operator, row, scripts, sign
from .pieces import Level, Notation, Piece, reaching

if TYPE_CHECKING:
    from .layout import Layout


def _prefixed(layout: Layout, head: Box, body: Term) -> Piece:
    """An operator that reaches over the product after it."""
    return reaching(row(head, "of", layout.box(body, Level.FACTOR if body.op == "at" else Level.SLASH)))


def _iterated(layout: Layout, term: Term) -> Piece:
    index, body, *limits = term.args
    below, above = layout.box(index), EMPTY
    if len(limits) == 2:
        above = layout.script(limits[1])
        if limits[0] is not OMITTED:
            below = row(below, "=", layout.script(limits[0]))
    else:
        where = layout.piece(limits[0])
        below = row(below, r"\in" if where.level > Level.RELATION else ":", where.box)
    return _prefixed(layout, scripts(sign("\\" + term.op.removesuffix("_over")), below, above), body)


def _integral(layout: Layout, term: Term) -> Piece:
    variable, body, *limits = term.args[::-1] if term.op == "antiderivative" else term.args
    head = scripts(sign(r"\int"), *map(layout.script, limits)) if limits else sign(r"\int")
    inner = layout.box(body, Level.SLASH, followed=not body.is_a("integral", "integral_over", "antiderivative"))
    return reaching(row(head, "of", inner, r"\,", letters("d"), layout.box(variable, Level.POWER)))


def _limit(layout: Layout, term: Term) -> Piece:
    variable, body, point = term.args
    target = layout.raised(point, sign(term.side)).box if term.side in ("+", "-") else layout.script(point)
    return _prefixed(layout, scripts(operator("lim"), row(layout.box(variable), r"\to", target)), body)


def _order(layout: Layout, term: Term) -> Piece:
    """A limit is named unless it is the usual one, at 0."""
    inside = [layout.box(arg) for arg in term.args if arg is term.args[0] or arg.args[1:] not in ((), (ZERO,))]
    return Piece(row(letters("o" if term.strict else "O"), fence(joined(";", inside))))


def _diff(layout: Layout, term: Term) -> Piece:
    style, body, variables = term.style, term.args[0], [term.args[1]]
    if style == "nabla":
        head = scripts(sign(r"\nabla"), layout.box(term.args[1]))
    else:
        # A repeated derivative is gathered only in plain symbols: ∂σ² could be a second one in σ, or one in σ².
        while body.op == "diff" and body.style == style and "pow" not in (body.args[1].op, variables[0].op):
            variables.append(body.args[1])
            body = body.args[0]
        d = letters("d") if style == "d" else sign(r"\partial")
        order = letters(str(len(variables)))
        top = scripts(d, above=order) if len(variables) > 1 else d
        if len(variables) > 1 and len(set(variables)) == 1:
            bottom = row(d, layout.raised(variables[0], order).box)
        else:
            bottom = joined(r"\,", (row(d, layout.box(variable, Level.POWER)) for variable in variables))
        named = body.is_a("sym", "idx")
        if named:
            top = row(top, layout.box(body))
        head = row(top, "/", bottom) if layout.flat else form(r"\frac", top, bottom)
        if named:
            return Piece(head, Level.SLASH if layout.flat else Level.FACTOR)
    inner = layout.box(body, Level.FACTOR)
    # A fraction would run together with that of the operator.
    return reaching(row(head, "of", fence(inner) if body.op == "div" and inner.form == r"\frac" else inner))


def _at(layout: Layout, term: Term) -> Piece:
    body = term
    places: list[Term] = []
    while body.op == "at" and all(_commute(body, outer) for outer in places):
        places.append(body)
        body = body.args[1]
    below = joined(",", (row(layout.box(at.args[0]), "=", layout.script(at.args[2])) for at in reversed(places)))
    inner = layout.box(body, Level.FACTOR)
    evaluated = fence(fence(inner) if layout.flat and inner.form != "fence" else inner, "", "|")
    return Piece(scripts(evaluated, below), Level.PRODUCT)


def _commute(inner: Term, outer: Term) -> bool:
    """Whether two evaluations give the same in either order, so that they can share one bar."""
    variables = {*inner.bound, *outer.bound}
    return len(variables) == 2 and variables.isdisjoint(inner.args[2].free | outer.args[2].free)


def _bracket(layout: Layout, term: Term) -> Piece:
    variable, body, low, high = term.args
    below = row(layout.box(variable), "=", layout.script(low))
    return Piece(scripts(fence(layout.box(body), "[", "]"), below, layout.script(high)), Level.POWER)


def _transform(layout: Layout, term: Term) -> Piece:
    _, body, point = term.args
    name = r"\mathcal{L}" if "laplace" in term.template else r"\mathcal{F}"
    power = "^{-1}" if "inverse" in term.template else ""
    return Piece(layout.filled(name + power + r"\left\{#1\right\}(#2)", body, point), Level.FACTOR)


def _optimum(layout: Layout, term: Term) -> Piece:
    variables, body, constraint = term.args
    below = layout.listed(variables.args)
    if constraint.is_a("rel", "member") and variables.args == constraint.args[:1]:
        below = layout.box(constraint)
    elif constraint is not TRUE:
        below = row(below, ":", layout.box(constraint))
    head = scripts(operator(term.optimum.removeprefix("arg")), below)
    return _prefixed(layout, row(operator("arg"), head) if term.optimum.startswith("arg") else head, body)


NOTATION: Notation = {
    **dict.fromkeys(("sum", "prod", "sum_over", "prod_over"), _iterated),
    **dict.fromkeys(("integral", "integral_over", "antiderivative"), _integral),
    "limit": _limit,
    "order": _order,
    "diff": _diff,
    "at": _at,
    "each": lambda layout, term: layout.piece(substitute(term.args[1], {term.args[0]: term.args[2]})),
    "bracket": _bracket,
    "transform": _transform,
    "optimum": _optimum,
}
