"""Definite integrals. An integral has a normal form only if it converges.

What has no closed form is split into terms that converge, and each becomes an atom.
"""

from functools import partial

from ...terms import Term, node, substitute
from ..core import Algebra, is_finite
from ..elementary.arithmetic import factored
from ..forms import Atom, Form, Stuck, cancel
from ..signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from .convergence import PRESUMED, convergent, converges, has_unknown, is_harmless, is_large
from .evaluation import directly, transformed
from .intervals import Interval, order_of
from .pieces import pieces


def _termwise(algebra: Algebra, integral: Term) -> Form | None:
    """∫ Σ fₖ = Σ ∫ fₖ, for a finite sum whose terms have convergent integrals."""
    x, total, *ends = integral.args
    if total.op != "sum" or not is_finite(total, x):
        return None
    k = algebra.variables.new_symbol()
    inner = node("integral", x, substitute(total.args[1], {total.args[0]: k}), *ends)
    return algebra.normal(node("sum", k, inner, *total.args[2:]))


def integral(algebra: Algebra, term: Term) -> Form:
    if (termwise := algebra.attempt(partial(_termwise, algebra, term))) is not None:
        return termwise
    total = algebra.zero
    for span, body in pieces(algebra, term):
        value = algebra.conditions.search(partial(_integrate, span, body))
        if value is None:
            raise Stuck("the integral was not found, and is not shown to converge")
        total += value
    return total


def _integrate(span: Interval, body: Form) -> Form | None:
    algebra, x = span.algebra, span.variable
    value, rest = directly(span, body)
    parts = {part: weight for part, weight in rest.split_on(x).items() if not _is_odd(span, part)}
    rest = algebra.total(part * weight for part, weight in parts.items())
    if not rest:
        return value
    if len(parts) > 1 and (found := transformed(span, rest)) is not None:
        return value + found
    if not span.has_finite_ends and is_large(algebra, body):
        return None
    algebra.use("linearity of integrals")
    unknowns = {part: part.split(lambda atom: has_unknown(atom.term, x)).popitem()[0] for part in parts}
    entangled = not span.has_finite_ends and len(set(unknowns.values()) - {algebra.one}) > 1
    for part, weight in parts.items():
        found = transformed(span, part)
        if found is None and (found := algebra.attempt(partial(_unevaluated, span, part))) is None:
            return _whole(span, body) if len(body.split_on(x)) > 1 else None
        for atom in found.atoms("integral") if unknowns[part] != algebra.one else ():
            algebra.state(convergent).setdefault(atom, not entangled)
        value += weight * found
    return value


def _parity(span: Interval, part: Form) -> int:
    """1 for an even function and −1 for an odd one, over a range that is symmetric about 0; otherwise 0."""
    algebra = span.algebra
    if not span.is_line and (not span.has_finite_ends or algebra.normal(span.low + span.high)):
        return 0
    mirrored = algebra.attempt(lambda: algebra.at(part, span.variable, -span.x))
    return next((sign for sign in (1, -1) if mirrored is not None and not cancel(mirrored - part * sign)), 0)


def _is_odd(span: Interval, part: Form) -> bool:
    """Whether it is an odd function whose integral converges, and so is 0."""
    if _parity(span, part) != -1 or span.algebra.attempt(lambda: _unevaluated(span, part)) is None:
        return False
    span.algebra.use("the symmetry of the integrand")
    return True


def _whole(span: Interval, body: Form) -> Form | None:
    """The atom for an integrand whose terms do not converge apart, with its constant factors taken out."""
    algebra, x = span.algebra, span.variable
    if not has_unknown(body.term, x):
        if not converges(span, body):
            return None
    elif all(is_harmless(span, part) for part in body.parts()) and not any(
        all(algebra.signs.shows(part, allowed) for part in body.parts()) for allowed in (NONNEGATIVE, NONPOSITIVE)
    ):
        algebra.use(PRESUMED)
    else:
        return None
    constant, powers = factored(algebra, body)
    inner = algebra.product(atom**power for atom, power in powers if x in atom.term.free)
    outer = algebra.product(atom**power for atom, power in powers if x not in atom.term.free)
    return constant * outer * _atom(span, cancel(inner))


def _unevaluated(span: Interval, part: Form) -> Form | None:
    algebra = span.algebra
    for total, power in part.powers():
        if total.kind == "sum" and power == 1:
            k, (index, body, *ends) = algebra.variables.new_symbol(), total.term.args
            inside = node("sum", k, (part * total**-1).term * substitute(body, {index: k}), *ends)
            if (found := _termwise(algebra, span.integral(inside))) is not None:
                return found
    if _parity(span, part) == 1:
        algebra.use("the symmetry of the integrand")
        return algebra.normal(span.integral(part.term, low=algebra.zero.term)) * 2
    if not has_unknown(part.term, span.variable):
        return _atom(span, part) if converges(span, part) else None
    if not is_harmless(span, part):
        return None
    algebra.use(PRESUMED)
    return _atom(span, part)


def _atom(span: Interval, body: Form) -> Form:
    algebra = span.algebra
    if algebra.is_complex(body):
        raise Stuck("the prover has no rule for this integral of complex numbers")
    renamed = Interval(algebra, span.integral(body.term), span.order)
    body = algebra.trusted(renamed.written)
    return algebra.opaque(renamed.integral(body.term), body)


def bound_integral(algebra: Algebra, atom: Atom) -> None:
    """An integral of a function of one sign has that sign, over a range that is in order."""
    sign = algebra.signs.of(atom.args[0])
    order = order_of(algebra, *atom.term.args[2:]) if atom.kind == "integral" else NONNEGATIVE
    if not order & NEGATIVE and (not sign & POSITIVE or not sign & NEGATIVE):
        algebra.signs.learn(atom.form, sign | order & NULL, "the monotonicity of integrals")
