"""What expectations average over, and steps that pass between one and the sum or integral that it stands for."""

from __future__ import annotations

from ...printing import latex
from ...terms import INFINITY, OMITTED, Op, Term, mul, node, replace, substitute, sym
from ...terms.distributions import UNDER_LAW
from ..quantities import MOMENTS, symbols, varied_or_bound

_TOTALS: tuple[Op, ...] = ("sum_over", "integral", "integral_over")
_ALL_VALUES = ((), (OMITTED,), (-INFINITY, INFINITY))


def averaged_over(claim: Term) -> frozenset[Term]:
    """The laws and variables of averages such as `E_q[g(z)]`, where the claim also sums or integrates in them."""
    laws = [part.args[1] for part in claim.find(("opaque",)) if part.template == UNDER_LAW]
    variables = [part.args[0] for part in claim.find(_TOTALS)] if laws else []
    names = {name.name for name in symbols(laws)}
    return frozenset((*variables, *(name for name in claim.free if variables and name.name in names)))


def as_expectations(claim: Term) -> tuple[Term, str] | None:
    """The claim with E[g(X)] for each `∫ g(x) f(x) dx`, if it has a moment of X too, and what that takes f for."""
    random = symbols(claim.find(MOMENTS)) if claim.has(MOMENTS) and claim.has(("apply",)) else ()
    exchanges, densities = {}, {}
    for total in claim.find((*_TOTALS, "antiderivative")) if random else ():
        x, body = total.args[::-1] if total.op == "antiderivative" else total.args[:2]
        factors = body.args if body.op == "mul" else (body,)
        weights = [one for one in factors if one.op == "apply" and one.args == (x,) and _is_density_of(one, x)]
        if total.args[2:] in _ALL_VALUES and len(weights) == 1 and (variable := sym(x.name.upper())) in random:
            rest = mul(*(one for one in factors if one is not weights[0]))
            exchanges[total] = node("expect", substitute(rest, {x: variable})) if x in rest.free else rest
            densities[weights[0].name] = variable.name
    if not exchanges or len(set(densities.values())) < len(densities):
        return None
    words = " and ".join(f"{name} is the density of {variable}" for name, variable in densities.items())
    return replace(claim, exchanges), words


def _is_density_of(use: Term, x: Term) -> bool:
    letter, _, below = use.name.partition("_")
    return letter in ("f", "p") and below.strip("{}") in ("", x.name.upper()) and not use.signature.orders


def estimates_at_points(whole: Term) -> dict[Term, Term]:
    """A symbol for each `f̂(x)` whose function is averaged, and whose point is nowhere varied. It is then random."""
    averaged = {
        use.head for part in whole.find(MOMENTS) for use in part.find(("apply",)) if use.name.startswith(r"\hat")
    }
    if not averaged:
        return {}
    varying = varied_or_bound(whole)
    uses = [use for use in whole.find(("apply",)) if use.head in averaged]
    moving = {use.head for use in uses if use.signature.orders or not use.free.isdisjoint(varying)}
    return {use: sym(latex(use)) for use in uses if use.head not in moving}
