"""Finding a limit by hand: put the point in, cancel, keep the leading powers, or use l'Hôpital's rule."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from ...terms import INFINITY, ZERO, Term, node, rel, substitute, transform
from ..monomials import Monomial, addends, is_algebraic, total
from ..setting import Setting
from ..steps import Use
from .algebra import in_lowest_terms
from .move import Change, move
from .operators import around


def _degree(term: Term, variable: Term, setting: Setting) -> Fraction | None:
    """Of a multiple of a power of the variable."""
    factors = [factor for factor in setting.monomials.of(term).factors if variable in factor[0].free]
    return sum((power for _, power in factors), Fraction(0)) if all(base is variable for base, _ in factors) else None


def leading_powers(term: Term, variable: Term, point: Term, setting: Setting) -> tuple[Term, Use]:
    """With each sum of powers cut down to the terms that outweigh the others, near 0 or infinity."""

    def leading(part: Term) -> Term:
        degrees = {each: _degree(each, variable, setting) for each in addends(part)} if part.op == "add" else {}
        known = [degree for degree in degrees.values() if degree is not None]
        if not known or len(known) < len(degrees):
            return part
        return total(each for each in addends(part) if degrees[each] == (min(known) if point is ZERO else max(known)))

    return transform(term, leading), Use("lowest power" if point is ZERO else "highest power", subject=variable)


def _ways(limit: Term, setting: Setting) -> Iterator[tuple[Term, Use]]:
    variable, body, point = limit.args
    if point in (INFINITY, -INFINITY):
        leading, use = leading_powers(body, variable, point, setting)
        if leading is not body and is_algebraic(body):
            yield around(limit, leading), use
    else:
        with suppress(ZeroDivisionError):
            setting.ratios.of(there := substitute(body, {variable: point}))
            yield there, Use("continuity", subject=rel("=", variable, point))
    coefficient, factors = setting.monomials.of(body)
    top, bottom = (
        setting.monomials.written(Monomial(times, tuple((base, sign * at) for base, at in factors if sign * at > 0)))
        for times, sign in ((coefficient, 1), (Fraction(1), -1))
    )
    if not (setting.depends(top, variable) and setting.depends(bottom, variable)):
        return
    if setting.ratios.of(top).shares_a_factor(setting.ratios.of(bottom)) and (short := in_lowest_terms(body, setting)):
        yield around(limit, short), Use("cancel in a limit", subject=variable)
    slopes = node("diff", top, variable, data="d") / node("diff", bottom, variable, data="d")
    for size in (ZERO, INFINITY):
        if setting.holds(*(ends := tuple(rel("=", around(limit, part), size) for part in (top, bottom)))):
            yield around(limit, slopes), Use("l'hopital", ends)


@move("limit", tidy=False)
def take_limit(term: Term, setting: Setting) -> Change:
    variable, body, _ = term.args
    if body.has(("diff",)) or not setting.context.defined.keys().isdisjoint(body.free):
        return None
    if not setting.depends(tidied := setting.product(body), variable):
        return tidied, Use("cancel" if variable in body.free else "limit of a constant")
    return next((way for way in _ways(term, setting) if setting.holds(rel("=", term, way[0]))), None)
