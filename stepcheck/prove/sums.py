"""Finite sums, for every n.

A sum is linear: its body is expanded, what does not depend on the index is pulled out, and each monomial that is left
has a closed form or becomes an atom. Atoms are brought to the range 1, …, n where they are defined there.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from itertools import permutations
from typing import NamedTuple

from flint import fmpq_poly

from ..terms import FLIPPED, INFINITY, INTEGERS, ZERO, Term, conjuncts, node, rel, substitute
from .algebra import Algebra
from .area import Area
from .arithmetic import invert
from .factoring import cancel, has_hidden_denominator, proper_fractions
from .facts import infinite_sign, membership
from .forms import Atom, Form, Stuck, fraction, times
from .signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from .signs import ZERO as NULL

#: A sum of up to this many terms is written out.
MOST_TERMS = 300
#: How far the end of a range is moved, term by term, to reach 1 or n.
FARTHEST_END = 8
MOST_INDICES = 4


class Range:
    """The whole numbers from `low` to `high`, and an index that runs over them."""

    def __init__(self, algebra: Algebra, name: Term, low: Form, high: Form, *beside: Term) -> None:
        self.algebra, self.name, self.low, self.high = algebra, name, low, high
        self.domain = node("range", low.term, high.term)
        self.index = algebra.bind(name, self.domain, *beside)
        self.count = high - low + 1

    @classmethod
    def of(cls, algebra: Algebra, binder: Term) -> Range:
        """The range of a finite sum or product, on the condition that its ends are whole."""
        name, _, *ends = binder.args
        low, high = map(algebra.canonical, ends)
        for end, form in zip(ends, (low, high), strict=True):
            if not algebra.signs.is_integer(form):
                algebra.require(node("member", end, INTEGERS))
        return cls(algebra, name, low, high, binder)

    @cached_property
    def sign(self) -> int:
        """The sign of `count`."""
        return self.algebra.signs.of(self.count, plainly=True)

    @property
    def is_ordered(self) -> bool:
        """Whether `count` is the number of terms, which it is not if it is negative."""
        return not self.sign & NEGATIVE

    def inside(self, binder: Term) -> Term:
        """The binder's body, with this range's index as its variable."""
        return substitute(binder.args[1], {binder.args[0]: self.index})

    def body(self, binder: Term) -> Form:
        return self.algebra.normal(self.inside(binder))

    def terms(self, binder: Term) -> list[Form] | None:
        """Each term, if there are few."""
        count = self.count.value
        if not isinstance(count, int) or count > MOST_TERMS:
            return [] if not self.sign & POSITIVE else None
        points = ((self.low + step).term for step in range(count))
        return [self.algebra.normal(substitute(binder.args[1], {binder.args[0]: point})) for point in points]

    def binder(self, op: str, body: Form, low: Form | None = None, high: Form | None = None) -> Term:
        ends = (self.low if low is None else low, self.high if high is None else high)
        return node(op, self.index, body.term, *(end.term for end in ends))

    def size(self) -> Form:
        """The number of terms."""
        if self.is_ordered:
            return self.count
        self.algebra.wish(rel("<=", self.low.term, self.high.term))
        return self.algebra.call("max", self.count, self.algebra.zero)


class Summand(NamedTuple):
    body: Form
    value: Form
    """Its sum over the range."""


def linear(algebra: Algebra, body: Form, variable: Term, operator: Callable[[Form], Form]) -> Form:
    """Apply a linear operator, given what it does to each monomial that depends on the variable, and to 1."""
    return algebra.total([coefficient * operator(part) for part, coefficient in body.split_on(variable).items()])


def _sum(algebra: Algebra, term: Term) -> Form | None:
    if any(map(infinite_sign, term.args[2:])):
        return None
    span = Range.of(algebra, term)
    if (terms := span.terms(term)) is not None:
        return algebra.total(terms)
    body = span.body(term)
    algebra.use("linearity of sums")
    result = total(span, body)
    algebra.summed[term] = span.inside(term), span.sign
    if len(result.terms) > 1 and result.atoms("sum"):
        algebra.signs.defer(result.atoms("sum"), lambda: _bound(span, span.inside(term), result))
    return result


def total(span: Range, body: Form) -> Form:
    """The sum of a form over a range."""
    algebra = span.algebra
    for rule in algebra.ledger.rulebook.summations:
        if (closed := algebra.attempt(lambda: rule(span, body))) is not None:  # noqa: B023
            return closed
    return linear(algebra, proper_fractions(body, span.index), span.index, lambda part: _monomial(span, part))


def _bound(span: Range, body: Term, result: Form) -> None:
    """A sum of terms of one sign has that sign."""
    signs = span.algebra.signs
    if (sign := signs.as_written(body)) in (ANY, NONZERO):
        sign = signs.of(span.algebra.trusted(body), plainly=body.size > 25)
    if sign not in (ANY, NONZERO):
        signs.learn(result, sign if signs.shows(span.count, POSITIVE) else sign | NULL)


def _bound_atom(algebra: Algebra, atom: Atom) -> None:
    if _finite_sums([atom]):
        span = _span_of(algebra, atom.term, atom.term)
        body = _body_of(span, atom.term)
        _bound(span, body.term, atom.form)
        _bound_variance(algebra, atom)
        for direction, bounds in zip((1, -1), algebra.signs.bounds(body.atom, body) if body.atom else (), strict=False):
            for bound, _ in bounds:
                if bound and span.index not in bound.free:
                    _bound(span, ((body - bound) * direction).term, (atom.form - bound * span.size()) * direction)


def _bound_variance(algebra: Algebra, atom: Atom) -> None:
    """n Σ uᵢ² ≥ (Σ uᵢ)²."""
    for other in _finite_sums(algebra.atoms):
        if other.term.args[::2] == atom.term.args[::2] and other.term.args[3] is atom.term.args[3]:
            for plain, squares in ((atom, other), (other, atom)):
                if plain.term.args[1].op != "sum" and plain.args[0] ** 2 == squares.args[0]:
                    size = _span_of(algebra, atom.term).size()
                    gap = size * squares.form - plain.form**2
                    algebra.signs.defer([plain, squares], partial(algebra.signs.learn, gap, NONNEGATIVE))


def _monomial(span: Range, part: Form) -> Form:
    if part.is_constant:
        return span.size()
    if _is_plain(span, part):
        return _atom(span, part)
    for rule in (_delta, _polynomial, _geometric, _shifted, _standard_range):
        if (result := rule(span, part)) is not None:
            return result
    return _atom(span, part)


def _is_plain(span: Range, part: Form) -> bool:
    """Whether it is a product of data, such as xᵢyᵢ, over 1, …, n, for which no rule has anything to do."""
    data = all(atom.kind == "idx" and span.index in atom.term.args for atom in part.atoms())
    return data and span.low.value == 1 and span.high.atom is not None


def _delta(span: Range, part: Form) -> Form | None:
    """Σᵢ δᵢⱼ aᵢ = aⱼ, if j is in the range."""
    algebra = span.algebra
    for atom in part.atoms("delta"):
        match atom.args[0].polynomial_in(span.index):
            case [rest, slope] if slope.value in (1, -1):
                point = -rest * slope
                missing = [fact for fact in membership(point.term, span.domain) or () if not algebra.holds(fact)]
                if not missing:
                    algebra.use("a Kronecker delta picks one term")
                    return algebra.trusted(substitute(part.term, {span.index: point.term}))
                algebra.wish(*missing)
    return None


def _power_sum(span: Range, degree: int) -> Form:
    algebra, bernoulli = span.algebra, fmpq_poly.bernoulli_poly(degree + 1).coeffs()
    terms = (((span.high + 1) ** k - span.low**k) * fraction(value / (degree + 1)) for k, value in enumerate(bernoulli))
    return algebra.total(terms)


def _polynomial(span: Range, part: Form) -> Form | None:
    """Σ kᵈ, by Faulhaber's formula."""
    coefficients = part.polynomial_in(span.index)
    if coefficients is None or len(coefficients) > 40 or span.size() != span.count:
        return None
    span.algebra.use("Faulhaber's formula")
    return _power_sum(span, len(coefficients) - 1)


def geometric_ratio(algebra: Algebra, part: Form, index: Term) -> Form | None:
    """The r for which a monomial is a constant times r to the index, if there is one."""
    ratio = algebra.one
    for atom, exponent in part.powers():
        match atom.args[-1].polynomial_in(index) if atom.kind in ("exp", "pow") else None:
            case [_, slope] if atom.kind == "exp":
                ratio *= algebra.call("exp", slope * exponent)
            case [_, slope] if index not in atom.args[0].free:
                ratio *= algebra.normal(atom.args[0].term ** (slope * exponent).term)
            case _:
                return None
    return ratio


def _geometric(span: Range, part: Form) -> Form | None:
    """Σ kᵈ rᵏ = q(k) rᵏ between the ends, for the polynomial q with r q(k + 1) − q(k) = kᵈ; if r ≠ 1."""
    algebra, index = span.algebra, span.index
    ((powers, rest),) = part.split(lambda atom: atom.term is not index).items()
    degree = len(rest.polynomial_in(index) or ()) - 1
    ratio = algebra.attempt(lambda: geometric_ratio(algebra, powers, index)) if 0 <= degree < 10 else None
    if ratio is None or not span.is_ordered:
        return None
    if not algebra.signs.shows(ratio - 1, NONZERO):
        algebra.wish(rel("!=", ratio.term, 1))
        return None
    k, scale = algebra.normal(index), invert(algebra, ratio - 1)
    q, left = algebra.zero, rest
    for power in range(degree, -1, -1):
        lead = ((left.polynomial_in(index) or []) + [algebra.zero] * (power + 1))[power] * scale
        q += lead * k**power
        left -= lead * (ratio * (k + 1) ** power - k**power)
        left = algebra.total(c * k**j for j, c in enumerate((left.polynomial_in(index) or [])[:power]))
    ends = algebra.attempt(lambda: [algebra.at(q * powers, index, end) for end in (span.high + 1, span.low)])
    if ends is None:
        return None
    algebra.use("the geometric sum")
    return ends[0] - ends[1]


def _shifted(span: Range, part: Form) -> Form | None:
    """Σ f(k + c) over a, …, b is Σ f(k) over a + c, …, b + c; likewise Σ f(c − k)."""
    algebra, index = span.algebra, span.index
    atoms = [atom for atom in part.all_atoms() if index in atom.term.free and atom.kind not in ("exp", "pow", "sum")]
    indexed = sorted((atom for atom in atoms if atom.kind == "idx"), key=lambda atom: atom.term.data.name)
    lines = [
        (line, atom)
        for atom in indexed or atoms
        for arg in atom.args
        if len(line := arg.polynomial_in(index) or []) == 2
    ]
    lines = [(line, atom) for line, atom in lines if atom.term.head is lines[0][1].term.head or not indexed]
    options = [
        (slope.value != 1, rest.offset, rest if indexed else algebra.constant(rest.offset // 1), slope)
        for (rest, slope), _ in lines
        if slope.value == 1 or (slope.value == -1 and indexed)
    ]
    if not options or any(not reflected and not shift for reflected, _, shift, _ in options if indexed):
        return None
    reflected, _, shift, slope = min(options, key=lambda option: option[:2])
    if not (shift or reflected) or not algebra.signs.is_integer(shift) or "shift" in algebra.ledger.active:
        return None
    low, high = (shift + slope * end for end in ((span.high, span.low) if reflected else (span.low, span.high)))
    body = substitute(part.term, {index: slope.term * (index - shift.term)})
    algebra.ledger.active.add("shift")
    try:
        result = algebra.attempt(lambda: algebra.normal(node("sum", index, body, low.term, high.term)))
    finally:
        algebra.ledger.active.discard("shift")
    if result is not None:
        algebra.use("shifting the index of a sum")
    return result


def standard_range(span: Range, op: str, part: Form) -> Term | None:
    """A sum or product of the part, written with ranges from 1 and upper limits without a constant term."""
    algebra, low, high = span.algebra, span.low, span.high
    one, shows = algebra.one, algebra.signs.shows

    def piece(start: Form, end: Form) -> Term:
        return span.binder(op, part, start, end)

    join, remove = (Term.__add__, Term.__sub__) if op == "sum" else (Term.__mul__, Term.__truediv__)
    if low != one and span.is_ordered and -FARTHEST_END <= low.offset <= FARTHEST_END:
        if shows(low - 1, NONNEGATIVE):
            return remove(piece(one, high), piece(one, low - 1))
        if low.is_constant and shows(high, NONNEGATIVE):
            return join(piece(low, algebra.zero), piece(one, high))
    return _standard_end(span, piece, join, remove)


def _standard_end(
    span: Range,
    piece: Callable[[Form, Form], Term],
    join: Callable[[Term, Term], Term],
    remove: Callable[[Term, Term], Term],
) -> Term | None:
    low, high, shows = span.low, span.high, span.algebra.signs.shows
    base = high - high.offset
    if base and 0 < high.offset <= FARTHEST_END and shows(base - low + 1, NONNEGATIVE):
        return join(piece(low, base), piece(base + 1, high))
    if base and -FARTHEST_END <= high.offset < 0 and span.is_ordered:
        return remove(piece(low, base), piece(high + 1, base))
    return None


def _standard_range(span: Range, part: Form) -> Form | None:
    algebra = span.algebra
    if not span.is_ordered:
        algebra.wish(rel("<=", (span.low - 1).term, span.high.term))
    for term in dict.fromkeys(
        (
            standard_range(span, "sum", part),
            _standard_end(span, lambda a, b: span.binder("sum", part, a, b), Term.__add__, Term.__sub__),
        )
    ):
        if term is not None and (result := algebra.attempt(lambda: algebra.normal(term))) is not None:  # noqa: B023
            algebra.use("splitting the range of a sum")
            return result
    return None


def _atom(span: Range, part: Form) -> Form:
    """The atom for a sum. Nested sums over fixed ranges are one sum, whichever index comes first."""
    algebra = span.algebra
    flat = _flattened(span, part)
    if flat is None:
        renamed = Range(algebra, span.name, span.low, span.high, span.binder("sum", part))
        part = algebra.trusted(substitute(part.term, {span.index: renamed.index}))
        form = algebra.opaque(renamed.binder("sum", part), part)
        if form.atom and algebra.signs.is_integer(part):
            algebra.signs.integers.add(form.atom.position)
        return form
    indices, body = flat
    outside = node("tuple", *(symbol for symbol in body.free if symbol not in indices))
    candidates = []
    for order in permutations(indices):
        names: dict[Term, Term] = {}
        for index in order:
            names[index] = algebra.bind(span.name, algebra.ledger.bound[index].domain, outside, *names.values())
        renamed_body = algebra.trusted(substitute(body, names))
        term = renamed_body.term
        for index in reversed(names.values()):
            term = node("sum", index, term, *algebra.ledger.bound[index].domain.args)
        if term in algebra.by_term:
            algebra.use("exchanging finite sums")
            return algebra.opaque(term)
        candidates.append((term, renamed_body))
    return algebra.opaque(*candidates[0])


def _flattened(span: Range, part: Form) -> tuple[list[Term], Term] | None:
    """The indices and the body of one multiple sum, for a monomial with sums among its factors."""
    algebra, indices, factors, taken = span.algebra, [span.index], [], [part.term]
    for atom, exponent in part.powers():
        if atom.kind != "sum" or not isinstance(exponent, int) or not 0 < exponent < MOST_INDICES:
            factors.append(atom.term**exponent)
            continue
        for _ in range(exponent):
            body = atom.term
            while body.op == "sum":
                name, body, *ends = body.args
                if any(infinite_sign(end) or not end.free.isdisjoint(indices) for end in ends):
                    return None
                indices.append(algebra.bind(name, node("range", *ends), *taken, *indices))
                body = substitute(body, {name: indices[-1]})
            factors.append(body)
    return (indices, node("mul", *factors)) if 1 < len(indices) <= MOST_INDICES else None


def _sum_over(algebra: Algebra, term: Term) -> Form | None:
    """A sum over a listed set is written out. One over a set that only has a name is linear, if the set is finite."""
    name, body, group = term.args
    if group.op == "range" or (group.op == "numbers" and group.data in ("N", "N0")):
        ends = group.args or (ZERO + int(group.data == "N"), INFINITY)
        return algebra.normal(node("sum", name, body, *ends))
    if group.op == "and":
        return _sum_where(algebra, term)
    if group.op == "finite":
        members = [algebra.normal(member) for member in group.args]
        if not all(algebra.signs.shows(a - b, NONZERO) for at, a in enumerate(members) for b in members[:at]):
            raise Stuck("the members of the set may not be distinct")
        return algebra.total([algebra.normal(substitute(body, {name: member})) for member in group.args])
    if group.op not in ("sym", "idx") or name in group.free:
        return None
    algebra.use("a sum over a named set has finitely many terms")

    def atom(part: Form) -> Form:
        renamed = algebra.bind(name, group, node("sum_over", index, part.term, group))
        part = algebra.trusted(substitute(part.term, {index: renamed}))
        return algebra.opaque(node("sum_over", renamed, part.term, group), part)

    index = algebra.bind(name, group, term)
    return linear(algebra, algebra.normal(substitute(body, {name: index})), index, atom)


def _sum_where(algebra: Algebra, term: Term) -> Form | None:
    """A sum over a range and one further condition on the index: `≠` leaves out a term, and `<` or `>` moves an end."""
    name, body, group = term.args
    match sorted(conjuncts(group), key=lambda part: part.op):
        case [member, condition] if member.op == "member" and member.args[0] is name and condition.op == "rel":
            domain, symbol = member.args[1], condition.data if condition.args[0] is name else FLIPPED[condition.data]
            others = [side for side in condition.args if name not in side.free]
        case _:
            return None
    if domain.op != "range" or name not in condition.args or len(others) != 1:
        return None
    (low, high), (j,) = domain.args, others
    for fact in membership(j, domain) or ():
        algebra.require(fact)
    parts = {"<": (low, j - 1), "<=": (low, j), "=": (j, j), ">=": (j, high), ">": (j + 1, high)}
    if symbol != "!=":
        return algebra.normal(node("sum", name, body, *parts[symbol]))
    whole = algebra.attempt(lambda: algebra.normal(node("sum", name, body, low, high) - substitute(body, {name: j})))
    if whole is not None:
        return whole
    return algebra.total([algebra.normal(node("sum", name, body, *parts[side])) for side in "<>"])


def _finite_sums(atoms: list[Atom]) -> list[Atom]:
    return [atom for atom in atoms if atom.kind == "sum" and not any(map(infinite_sign, atom.term.args[2:]))]


def _span_of(algebra: Algebra, binder: Term, *beside: Term) -> Range:
    low, high = map(algebra.trusted, binder.args[2:])
    return Range(algebra, binder.args[0], low, high, *beside)


def _body_of(span: Range, binder: Term) -> Form:
    return span.algebra.trusted(span.inside(binder))


def summands(algebra: Algebra, form: Form) -> list[tuple[Range, list[Summand]]]:
    """For each range, the sums that the form is made of: as they were written, then as atoms."""
    atoms = _finite_sums(form.all_atoms())
    written = [(term, algebra.trusted(term)) for term in list(algebra.summed)]
    written = [(term, value) for term, value in written if not set(atoms).isdisjoint(value.atoms())]
    scope = algebra.ledger.scope(form.free)
    ranges: dict[Term, tuple[Range, dict[Summand, None]]] = {}
    for term, value in (*written, *((atom.term, atom.form) for atom in atoms)):
        if algebra.ledger.scope(term.free) <= scope:
            span = _span_of(algebra, term, form.term, term)
            span, found = ranges.setdefault(span.index, (span, {}))
            found[Summand(_body_of(span, term), value)] = None
    return [(span, list(found)) for span, found in ranges.values()]


def as_one_sum(algebra: Algebra, form: Form) -> tuple[Range, Form, Form] | None:
    """Write a form as a sum over a range plus a rest: the range, the summand and the rest."""
    sums = _finite_sums(form.atoms())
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
    if fact.data == "=" and term.op == "sum" and not value.free and not any(map(infinite_sign, term.args[2:])):
        span = Range.of(algebra, term)
        if not algebra.signs.as_written(span.inside(term)) & NEGATIVE:
            each = rel("=" if value is ZERO else "<=", term.args[1], value)
            algebra.learn(node("forall", term.args[0], each, span.domain))


AREA = Area(
    values={"sum": _sum, "sum_over": _sum_over},
    facts={"rel": _learn_terms},
    lemmas={"sum": _bound_atom},
    zeros=(_resummed,),
)
