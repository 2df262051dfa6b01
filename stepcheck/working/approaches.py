"""What a term tends to, or is like, as a variable approaches a point."""

from __future__ import annotations

from collections.abc import Iterator

from ..prove import closed_form
from ..terms import INFINITY, ZERO, Context, Term, node, rel, replace, substitute
from ..terms.approximations import Approach
from .goals import Equal
from .monomials import is_call
from .moves.limits import leading_powers
from .search import Search
from .setting import Setting
from .steps import Step, Use, step

#: A longer Taylor polynomial would take too many lines.
_HIGHEST_ORDER = 5


def approach_steps(claim: Term, approach: Approach, search: Search) -> Iterator[list[Step]]:
    setting, (left, right, *marks) = search.setting, claim.args
    variable, point = approach.variable, approach.point
    if claim.similarity == "approximately" and (steps := _taylor(claim, approach, setting)):
        yield steps
    names = (setting.context.defined.get(head) for head in sorted(setting.context.closure(left.free), key=repr))
    varying = tuple(each for each in names if each and setting.depends(each.value, variable))
    whole = Context(varying).unfold(left)
    uses = (Use("definition", subject=each.name, instance=rel("=", each.name, each.value)) for each in varying)
    written_out = [step(left, whole, *uses)] if varying else []
    candidates = []
    if claim.similarity == "tends" and not point.has(("const",)):
        candidates.append((substitute(whole, {variable: point}), Use("continuity", subject=rel("=", variable, point))))
    if point in (ZERO, INFINITY, -INFINITY):
        leading, use = leading_powers(whole, variable, point, setting)
        candidates.append((setting.product(leading), use))
    if claim.similarity == "tends" and (settled := _without_vanishing_powers(whole, approach, setting)):
        candidates.append(settled)
    for value, use in candidates:
        if value is not whole and setting.proves(near := claim.with_args((whole, value, *marks))):
            for route in search.routes(value, right, Equal(search.mover))[:1]:
                yield [*written_out, Step(near, (use,)), *route]


def _without_vanishing_powers(term: Term, approach: Approach, setting: Setting) -> tuple[Term, Use] | None:
    """With 0 for each power or exponential that tends to it."""
    powers = (part for part in term.find(("pow", "call")) if part.op == "pow" or is_call(part, "exp"))
    limits = {part: rel("=", approach.limit(part), ZERO) for part in powers if approach.variable in part.free}
    vanishing = {part: limit for part, limit in limits.items() if setting.holds(limit)}
    if not vanishing:
        return None
    return replace(term, dict.fromkeys(vanishing, ZERO)), Use("vanishing terms", tuple(vanishing.values()))


def _taylor(claim: Term, approach: Approach, setting: Setting) -> list[Step]:
    """The left side's derivatives at the point, as far as the polynomial on the right has any."""
    left, right = claim.args[0], setting.unfolded(claim.args[1])
    variable, steps = approach.variable, []
    for order in range(_HIGHEST_ORDER + 1):
        if (value := closed_form(substitute(right, {variable: approach.point}), ())) is None:
            break
        there = node("at", variable, left, approach.point)
        steps.append(Step(rel("=", there, value), (Use("derivative there" if order else "value there"),)))
        left = node("diff", left, variable, data="d")
        if (slope := closed_form(node("diff", right, variable, data="d"), ())) is None:
            break
        if (right := slope) is ZERO:
            return [*steps, Step(claim, (Use("taylor"),))]
    return []
