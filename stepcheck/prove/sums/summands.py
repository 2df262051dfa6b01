"""Looking inside sums that have become atoms: their signs, and their terms side by side."""

from typing import NamedTuple

from ...terms import ZERO, Term, node, rel
from ..core import Algebra, Area
from ..forms import Atom, Form, cancel, has_hidden_denominator, times
from ..signs import NEGATIVE, NONNEGATIVE, POSITIVE
from .finite import total
from .ranges import TERM_BY_TERM, Range, sign_of_sum


class Summand(NamedTuple):
    body: Form
    value: Form
    """Its sum over the range."""


def _span_of(algebra: Algebra, binder: Term, *beside: Term) -> Range:
    low, high = map(algebra.trusted, binder.args[2:])
    return Range(algebra, binder.args[0], low, high, *beside)


def _body_of(span: Range, binder: Term) -> Form:
    return span.algebra.trusted(span.inside(binder))


def _bound_atom(algebra: Algebra, atom: Atom) -> None:
    span = _span_of(algebra, atom.term, atom.term)
    body = _body_of(span, atom.term)
    algebra.signs.learn(atom.form, sign_of_sum(span, body.term), TERM_BY_TERM)
    _bound_variance(algebra, atom)
    for direction, bounds in zip((1, -1), algebra.signs.bounds(body.atom, body) if body.atom else (), strict=False):
        for bound, _ in bounds:
            if bound and span.index not in bound.free:
                sign = sign_of_sum(span, ((body - bound) * direction).term)
                algebra.signs.learn((atom.form - bound * span.size()) * direction, sign, TERM_BY_TERM)


def _bound_variance(algebra: Algebra, atom: Atom) -> None:
    """n Σ uᵢ² ≥ (Σ uᵢ)²."""
    for other in [other for other in algebra.atoms if other.kind == "sum"]:
        if other.term.args[::2] == atom.term.args[::2] and other.term.args[3] is atom.term.args[3]:
            for plain, squares in ((atom, other), (other, atom)):
                if plain.term.args[1].op != "sum" and plain.args[0] ** 2 == squares.args[0]:
                    gap = _span_of(algebra, atom.term).size() * squares.form - plain.form**2
                    because = "the mean of the squares is at least the square of the mean"
                    algebra.signs.defer([plain, squares], gap, NONNEGATIVE, because)


def summands(algebra: Algebra, form: Form) -> list[tuple[Range, list[Summand]]]:
    """For each range, the sums that the form is made of: as they were written, then as atoms."""
    atoms = [atom for atom in form.all_atoms() if atom.kind == "sum"]
    written = [(term, algebra.trusted(term)) for term in list(algebra.summed)]
    written = [(term, value) for term, value in written if not set(atoms).isdisjoint(value.atoms())]
    scope = algebra.variables.scope(form.free)
    ranges: dict[Term, tuple[Range, dict[Summand, None]]] = {}
    for term, value in (*written, *((atom.term, atom.form) for atom in atoms)):
        if algebra.variables.scope(term.free) <= scope:
            span = _span_of(algebra, term, form.term, term)
            span, found = ranges.setdefault(span.index, (span, {}))
            found[Summand(_body_of(span, term), value)] = None
    return [(span, list(found)) for span, found in ranges.values()]


def as_one_sum(algebra: Algebra, form: Form) -> tuple[Range, Form, Form] | None:
    """Write a form as a sum over a range plus a rest: the range, the summand and the rest."""
    sums = form.atoms("sum")
    if not sums:
        return None
    ends, span = sums[-1].term.args[2:], _span_of(algebra, sums[-1].term, form.term)
    bodies, rest = [], []
    for part in form.parts():
        inside = [atom for atom, power in part.powers() if power >= 1 and atom in sums and atom.term.args[2:] == ends]
        if inside:
            ((monomial, coefficient),) = part.terms.items()
            outside = algebra.monomial(times(monomial, ((inside[-1].position, -1),)), coefficient)
            bodies.append(outside * _body_of(span, inside[-1].term))
        else:
            rest.append(part)
    return span, algebra.total(bodies), algebra.total(rest)


def _resummed(algebra: Algebra, form: Form) -> bool:
    """Σ aᵢ + Σ bᵢ = Σ (aᵢ + bᵢ), where the terms may then cancel."""
    bodies = [body for atom in form.atoms("sum") for body in atom.args]
    if not any(has_hidden_denominator(body) or body.atoms("sin", "cos", "log", "abs", "pow") for body in bodies):
        return False
    if (merged := as_one_sum(algebra, form)) is None:
        return False
    span, body, rest = merged
    if algebra.signs.shows(span.count, POSITIVE) and algebra.is_zero(body * span.count + rest):
        return True
    return algebra.is_zero(total(span, cancel(body)) + rest)


def _learn_terms(algebra: Algebra, fact: Term) -> None:
    """If terms that are not negative add up to c, each is at most c."""
    term, value = fact.args
    if fact.relation == "=" and term.op == "sum" and not value.free:
        span = Range.of(algebra, term)
        if not algebra.signs.as_written(span.inside(term)) & NEGATIVE:
            each = node("forall", term.args[0], rel("=" if value is ZERO else "<=", term.args[1], value), span.domain)
            algebra.learn(each, because="a sum of non-negative terms is at least each of them")


AREA = Area(facts={"rel": _learn_terms}, lemmas={"sum": _bound_atom}, zeros=(_resummed,))
