"""Definite integrals. An integral has a normal form only if it converges.

It is split into terms only where each term converges. What has no closed form becomes an atom. Integrals of unknown
functions are presumed to converge, but only where the known factors are not themselves to blame.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...terms import INFINITY, REALS, TRUE, Term, conjuncts, node, rel, replace, substitute
from ..algebra import Algebra, Unmet
from ..arithmetic import factored
from ..facts import infinite_sign, negation
from ..factoring import cancel
from ..forms import Atom, Form, Stuck
from ..signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, ZERO, negated
from ..sums import linear
from .demands import searched
from .evaluation import directly, transformed
from .intervals import Interval, order_of
from .limits import is_continuous, limit, limit_at, signed_infinity, tail, value_at

PRESUMED = "integrals and series of unknown functions are taken to converge"


def has_unknown(term: Term, variable: Term) -> bool:
    """Whether it depends on the variable through an unknown function or family, or an integral or sum of one."""
    varying = (part for part in term.walk() if variable in part.free)
    return any(
        part.op in ("apply", "idx", "density") or (part.bound and has_unknown(part.args[1], part.bound[0]))
        for part in varying
    )


def end_of(algebra: Algebra, end: Term) -> Term:
    """A canonical end. One such as (−∞ − μ)/σ is read as a limit."""
    if sum(part is INFINITY for part in _occurrences(end)) == 1 and not infinite_sign(end):
        t = algebra.bind(node("sym", data="t"), REALS, end)
        end = limit(algebra, node("limit", t, replace(end, {INFINITY: t}), INFINITY, data=""))
    if sign := infinite_sign(end):
        return signed_infinity(sign)
    return algebra.canonical(end).term


def _occurrences(term: Term) -> Iterator[Term]:
    yield term
    for arg in () if term.bound else term.args:
        yield from _occurrences(arg)


def pieces(algebra: Algebra, integral: Term) -> list[tuple[Interval, Form]]:
    """Intervals, each with an integrand that is defined inside it, whose integrals add up to this one."""
    name, body, *ends = integral.args
    low, high = (end_of(algebra, end) for end in ends)
    order = order_of(algebra, low, high)
    if order == ZERO and infinite_sign(low):
        raise Stuck("both ends of the integral are the same infinity")
    if order == ZERO:
        return []
    if not order & POSITIVE:
        low, high, body, order = high, low, -body, negated(order)
    return _cut_up(Interval(algebra, node("integral", name, body, low, high), order))


def _cut_up(span: Interval) -> list[tuple[Interval, Form]]:
    algebra = span.algebra
    if (cut := span.cut()) is not None:
        algebra.use("splitting the range of an integral")
        halves = (span.part(span.written, *ends) for ends in ((span.low, cut), (cut, span.high)))
        return [piece for half in halves for piece in _cut_up(half)]
    try:
        return [(span, algebra.normal(_decided(span, span.written)))]
    except Unmet as unmet:
        if span.variable not in unmet.condition.free:
            raise
        _wish_for_range(span)
        raise Stuck("the integrand is not shown to be defined on the whole range") from None


def _decided(span: Interval, term: Term) -> Term:
    """The term with each distinction of cases replaced by the case that holds on the whole interval, if one does."""
    holds = span.algebra.holds

    def fails(condition: Term) -> bool:
        opposites = (span.algebra.attempt(partial(negation, part)) for part in conjuncts(condition))
        return any(holds(one) for opposite in opposites if opposite for one in _alternatives(opposite))

    if span.variable not in term.free or term.bound:
        return term
    if term.op == "call" and term.data == "indicator":
        term = node("cases", 1, term.args[0], 0, TRUE)
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True) if term.op == "cases" else ():
        if holds(condition):
            return _decided(span, value)
        if not fails(condition):
            return term
    return term.with_args(_decided(span, arg) for arg in term.args)


def _alternatives(statement: Term) -> tuple[Term, ...]:
    return statement.args if statement.op == "or" else (statement,)


def _wish_for_range(span: Interval) -> None:
    """Wish that an end be positive if the other is, or else that the ends be in order."""
    if span.order != POSITIVE:
        positive = [rel(">", end, 0) for end, _ in span.ends]
        unknown = [fact for fact in positive if not span.algebra.holds(fact)]
        span.algebra.wish(*unknown if len(unknown) == 1 else [rel("<", span.low, span.high)])


def _termwise(algebra: Algebra, integral: Term) -> Form | None:
    """∫ Σ fₖ = Σ ∫ fₖ, for a finite sum whose terms have convergent integrals."""
    x, total, *ends = integral.args
    if total.op != "sum" or any(infinite_sign(end) or x in end.free for end in total.args[2:]):
        return None
    k = algebra.ledger.new_symbol()
    inner = node("integral", x, substitute(total.args[1], {total.args[0]: k}), *ends)
    return algebra.normal(node("sum", k, inner, *total.args[2:]))


def bracket(algebra: Algebra, term: Term) -> Form | None:
    """[F] from a to b, where F is undefined at an end, takes its limit there from inside the range."""
    name, body, *written = term.args
    low, high = (end_of(algebra, end) for end in written)
    if order_of(algebra, low, high) != POSITIVE or not is_continuous(body, name):
        return None
    span = Interval(algebra, node("integral", name, body, low, high), POSITIVE)

    def value(end: Term, side: int) -> Form:
        there = None if infinite_sign(end) else algebra.attempt(lambda: algebra.normal(substitute(body, {name: end})))
        return algebra.normal(limit_at(algebra, span.variable, span.written, end, side)) if there is None else there

    return algebra.attempt(lambda: value(high, -1) - value(low, 1))


def integral(algebra: Algebra, term: Term) -> Form:
    if (termwise := algebra.attempt(partial(_termwise, algebra, term))) is not None:
        return termwise
    total = algebra.zero
    for span, body in pieces(algebra, term):
        value = searched(algebra, partial(_integrate, span, body))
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
    if len(parts) > 1 and (found := _searched_for(span, rest)) is not None:
        return value + found
    if _is_plainly_infinite(span, body):
        return None
    algebra.use("linearity of integrals")
    unknowns = {part: part.split(lambda atom: has_unknown(atom.term, x)).popitem()[0] for part in parts}
    entangled = any(infinite_sign(end) for end, _ in span.ends) and len(set(unknowns.values()) - {algebra.one}) > 1
    for part, weight in parts.items():
        found = _searched_for(span, part)
        if found is None and (found := algebra.attempt(partial(_unevaluated, span, part))) is None:
            return _whole(span, body) if len(body.split_on(x)) > 1 else None
        for atom in found.atoms("integral") if unknowns[part] != algebra.one else ():
            vouched = algebra.state(convergent)
            vouched[atom] = vouched.get(atom, False) or not entangled
        value += weight * found
    return value


def convergent(algebra: Algebra) -> dict[Atom, bool]:
    """False for an integral that is only a formal term of another, as ∫ f(x + 1) is of ∫ (f(x + 1) − f(x)) over ℝ.

    Linear relations hold for such terms whether they converge or not, but their variable may not be changed.
    """
    return {}


def _searched_for(span: Interval, body: Form) -> Form | None:
    if has_unknown(body.term, span.variable) or not is_continuous(body.term, span.variable):
        return None
    return transformed(span, body)


def _parity(span: Interval, part: Form) -> int:
    """1 for an even function and −1 for an odd one, over a range that is symmetric about 0; otherwise 0."""
    algebra = span.algebra
    if not span.is_line and (any(infinite_sign(end) for end, _ in span.ends) or algebra.normal(span.low + span.high)):
        return 0
    mirrored = algebra.attempt(lambda: algebra.at(part, span.variable, -span.x))
    return next((sign for sign in (1, -1) if mirrored is not None and not cancel(mirrored - part * sign)), 0)


def _is_odd(span: Interval, part: Form) -> bool:
    """Whether it is an odd function whose integral converges, and so is 0."""
    if _parity(span, part) != -1 or span.algebra.attempt(lambda: _unevaluated(span, part)) is None:
        return False
    span.algebra.use("the symmetry of the integrand")
    return True


def is_large(algebra: Algebra, form: Form) -> bool:
    """Whether it is shown to stay away from zero."""
    return any(algebra.signs.shows(side * 10**6 - 1, POSITIVE) for side in (form, -form))


def _is_plainly_infinite(span: Interval, body: Form) -> bool:
    return any(infinite_sign(end) for end, _ in span.ends) and is_large(span.algebra, body)


def _whole(span: Interval, body: Form) -> Form | None:
    """The atom for an integrand whose terms do not converge apart, with its constant factors taken out."""
    algebra, x = span.algebra, span.variable
    if not has_unknown(body.term, x):
        if not converges(span, body):
            return None
    elif all(_is_harmless(span, part) for part in body.parts()) and not any(
        all(algebra.signs.shows(part, mask) for part in body.parts()) for mask in (NONNEGATIVE, NONPOSITIVE)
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
            k, (index, body, *ends) = algebra.ledger.new_symbol(), total.term.args
            inside = node("sum", k, (part * total**-1).term * substitute(body, {index: k}), *ends)
            if (found := _termwise(algebra, span.integral(inside))) is not None:
                return found
    if _parity(span, part) == 1:
        algebra.use("the symmetry of the integrand")
        return algebra.normal(span.integral(part.term, low=algebra.zero.term)) * 2
    if not has_unknown(part.term, span.variable):
        return _atom(span, part) if converges(span, part) else None
    if not _is_harmless(span, part):
        return None
    algebra.use(PRESUMED)
    return _atom(span, part)


def _is_harmless(span: Interval, part: Form) -> bool:
    """Whether the known factors of a term are integrable at each finite end."""
    x = span.variable
    known = span.algebra.product(atom**power for atom, power in part.powers() if not has_unknown(atom.term, x))
    return not is_continuous(known.term, x) or all(
        infinite_sign(end[0]) or _converges_at(span, known, *end) for end in span.ends
    )


def _converges_at(span: Interval, body: Form, point: Term, side: int) -> bool:
    algebra, x = span.algebra, span.variable
    if value_at(algebra, x, body.term, point):
        return True
    return not span.order & NEGATIVE and algebra.attempt(lambda: tail(algebra, x, body.term, point, side)) == 0


def converges(span: Interval, body: Form) -> bool:
    """Whether the integrand is continuous inside the range, and absolutely integrable at both ends."""
    return is_continuous(body.term, span.variable) and all(_converges_at(span, body, *end) for end in span.ends)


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
        algebra.signs.learn(atom.form, sign | order & ZERO)


def integral_over(algebra: Algebra, term: Term) -> Form | None:
    """Over an interval it is an ordinary integral. Over any other set it is linear, if its terms converge."""
    name, body, group = term.args
    if group is REALS:
        return integral(algebra, node("integral", name, body, -INFINITY, INFINITY))
    if group.op == "interval":
        if order_of(algebra, *group.args) & NEGATIVE:
            algebra.require(rel("<=", *group.args))
        return integral(algebra, node("integral", name, body, *group.args))
    if group.op in ("numbers", "finite", "range") or name in group.free:
        return None
    if group.op == "space" or name in algebra.shapes.declared:
        users = (part for part in body.walk() if name in part.args and part.op != "apply")
        if body is name or any(users):
            return None
    variable = algebra.bind(name, node("tuple", group), term)

    def atom(part: Form) -> Form:
        if not has_unknown(part.term, variable) and group.op == "space":
            raise Stuck("the integral is not shown to converge")
        renamed = algebra.bind(name, node("tuple", group), node("integral_over", variable, part.term, group))
        part = algebra.trusted(substitute(part.term, {variable: renamed}))
        return algebra.opaque(node("integral_over", renamed, part.term, group), part)

    algebra.use("linearity of integrals")
    algebra.use(PRESUMED)
    return linear(algebra, algebra.normal(substitute(body, {name: variable})), variable, atom)


def divergence(algebra: Algebra, term: Term) -> set[int]:
    """The signs of the infinities to which the integral diverges, at each end of each piece."""
    signs = set()
    for span, body in pieces(algebra, term):
        if (
            span.order != POSITIVE
            or has_unknown(body.term, span.variable)
            or not is_continuous(body.term, span.variable)
        ):
            raise Stuck("convergence could not be decided")
        signs |= {tail(algebra, span.variable, body.term, *end) for end in span.ends}
    return signs - {0}
