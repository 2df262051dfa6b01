"""Gradients and Hessians in listed variables, such as ∇f(x, y), as explicit matrices of partial derivatives."""

from __future__ import annotations

from ..terms import Context, Term, call, node, sym, transform
from . import spelling
from .problem import Draft

_COORDINATES = (sym("x"), sym("y"), sym("z"))


def write_out_gradients(draft: Draft) -> None:
    """Only beside an explicit vector or matrix, which shows the number of variables and whether a row is meant."""
    claim, context = draft.claim, draft.context
    if not any(_is_gradient(part, context) for part in claim.find(("opaque", "diff"))):
        return
    outside = transform(claim, lambda part: part.args[0] if _is_gradient(part, context) else part)
    shown = [_as_column(part) for part in context.unfold(outside).find(("matrix", "tuple"))]
    if not shown:
        return
    beside = [side for side in claim.args if claim.op == "rel" and side.op == "matrix"]
    is_row = any(side.dimensions[0] == 1 for side in beside)

    def explicit(part: Term) -> Term:
        if not _is_gradient(part, context):
            return part
        body, count = part.args[0], max(shown[0].dimensions)
        is_second = part.op == "opaque" and "^" in part.template
        if is_second and not (part.args[-1].number == 2 and any(min(side.dimensions) > 1 for side in beside)):
            return part  # it may be the Laplacian
        places = _places(part, context, count)
        if body.op == "matrix" or len(places) < 2:
            return part
        if sym("r") in body.free and any(map(spelling.is_angle, body.free)):
            draft.no_counterexample = "its gradient may be in polar coordinates"
        slopes = [_partial(body, place) for place in places]
        if is_second:
            curvatures = (_partial(slope, place) for slope in slopes for place in places)
            return node("matrix", *curvatures, data=(len(places),) * 2)
        column = node("matrix", *slopes, data=(len(places), 1))
        return call("transpose", column) if is_row else column

    claim = transform(claim, explicit)
    if claim is not draft.claim:
        draft.claim = claim.with_args(map(_side, claim.args)) if claim.op == "rel" else claim


def _as_column(part: Term) -> Term:
    return node("matrix", *part.args, data=(len(part.args), 1)) if part.op == "tuple" else part


def _side(side: Term) -> Term:
    """A list is a column, with a transpose or without."""
    return _as_column(side.args[0] if side.function == "transpose" and side.args[0].op == "tuple" else side)


def _listed(variable: Term, context: Context) -> tuple[Term, ...]:
    """The distinct symbols of a list, or of a name that is defined as one."""
    value = context.defined[variable].value if variable in context.defined else variable
    value = value.args[0] if value.function == "transpose" else value
    is_list = value.op == "tuple" or (value.op == "matrix" and 1 in value.dimensions)
    return value.args if is_list and len({arg for arg in value.args if arg.op == "sym"}) == len(value.args) else ()


def _is_gradient(part: Term, context: Context) -> bool:
    if part.op == "diff":
        body, x = part.args
        names = context.unfold(body).free if part.style == "nabla" and x.op == "sym" else {x}
        return bool(_listed(x, context)) or (x not in names and sym(f"{spelling.letter(x)}_1") in names)
    return part.op == "opaque" and bool(part.args) and part.template.startswith((r"\nabla ", r"\nabla^", r"\nabla_"))


def _places(gradient: Term, context: Context, count: int) -> list[Term | int]:
    """The variables, or the positions of a function's arguments. Where none are named, they are x, y, z or x₁, x₂, …"""
    body = gradient.args[0]
    names = context.unfold(body).free
    if gradient.op == "diff" or "_" in gradient.template:
        x = gradient.args[1]
        return list(_listed(x, context) or _numbered(spelling.letter(x), names, count))
    if body.op == "apply" and len(body.args) > 1:  # with a formula for an argument, the chain rule may be meant
        plain = all(arg.op == "sym" or not arg.free for arg in body.args)
        return list(range(len(body.args))) if plain and set(body.signature.marks) == {"(", ","} else []
    for variables in (_numbered("x", names, count), _COORDINATES[:count]):
        if (
            len(variables) == count
            and names >= set(variables)
            and all(map(spelling.looks_constant, names.difference(variables)))
        ):
            return list(variables)
    return []


def _numbered(letter: str, names: frozenset[Term], count: int) -> tuple[Term, ...]:
    """The names x₀, x₁, … or x₁, x₂, …, if there are that many of them, and no other with that letter."""
    own = {name for name in names if spelling.letter(name) == letter}
    runs = (tuple(sym(f"{letter}_{first + place}") for place in range(count)) for first in (0, 1))
    return next((run for run in runs if own == set(run)), ())


def _partial(body: Term, place: Term | int) -> Term:
    if isinstance(place, Term):
        return node("diff", body, place, data="partial")
    orders = [order + (at == place) for at, order in enumerate(body.signature.orders or [0] * len(body.args))]
    return node("apply", *body.args, data=body.signature._replace(orders=tuple(orders)))
