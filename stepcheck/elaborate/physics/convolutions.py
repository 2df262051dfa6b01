"""A convolution outside a transform. Books differ on its limits, so the claim must show them, or have a delta."""

from __future__ import annotations

from ...terms import INFINITY, ZERO, Term, apply, fresh, node, ordered, substitute, sym, transform
from ...terms.templates import APPLIED, CONVOLUTION, pattern
from ..problem import Problem
from .impulses import is_delta
from .names import TIME

_VARIABLES = frozenset((TIME, sym(r"\omega")))


def fix_convolutions(problem: Problem) -> None:
    claim = problem.claim
    if CONVOLUTION not in map(pattern, claim.find(("opaque",))):
        return
    shown = {part.args[2:] for part in claim.find(("integral",))}
    tau = fresh(sym(r"\tau"), claim.free)

    def written_out(part: Term) -> Term:
        if pattern(part) == APPLIED and pattern(part.args[0]) == CONVOLUTION and pattern(part.args[1]) == "#1":
            t = part.args[1].args[0]
            pair = [apply(name.name, t) if name.op == "sym" else name for name in part.args[0].args]
            variables = [t] if t.op == "sym" and all(t in one.free for one in pair) else []
        else:
            pair = list(part.args)
            variables = (
                ordered(_VARIABLES.intersection(*(one.free for one in pair))) if pattern(part) == CONVOLUTION else []
            )
        if not variables:
            return part
        t = variables[0]
        limits = shown or ({(-INFINITY, INFINITY)} if any(map(is_delta, part.walk())) else set())
        if limits not in ({(ZERO, t)}, {(-INFINITY, INFINITY)}):
            return part
        return node(
            "integral", tau, substitute(pair[0], {t: tau}) * substitute(pair[1], {t: t - tau}), *next(iter(limits))
        )

    problem.claim = transform(claim, written_out)
