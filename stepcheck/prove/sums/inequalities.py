"""Inequalities between finite sums: term by term, Cauchy–Schwarz and Jensen."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from ...terms import HALF, WEAK, Relation, node, rel, replace, substitute
from ..core import GIVEN, Algebra, Area, Reason, instance, nested
from ..effort import MOST_RANGES
from ..elementary.arithmetic import invert
from ..elementary.derivatives import derivative
from ..elementary.powers import exponential, logarithm
from ..forms import Atom, Form, factor, vanishes
from ..order.monotony import Line
from ..signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from .finite import total
from .ranges import Range
from .summands import Summand, as_one_sum, summands

#: Sums that a theorem is tried on; Cauchy–Schwarz takes them in pairs.
MOST_SUMMANDS = 10
#: A form that is not negative, and why.
Lemma = tuple[Reason, Form]


@nested(2)
def _term_by_term(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Σ aᵢ + c has the sign that every aᵢ + c/n has."""
    if (merged := as_one_sum(algebra, form)) is None:
        return False
    span, body, rest = merged
    if (allowed & NEGATIVE and allowed & POSITIVE) or not algebra.signs.shows(span.count, POSITIVE):
        return False
    algebra.use("comparing sums term by term")
    if algebra.has_sign(body * span.count + rest, allowed):
        return True
    return bool(rest) and algebra.signs.shows(rest, allowed) and algebra.has_sign(body, allowed | NULL)


def _square_root(algebra: Algebra, form: Form) -> Form | None:
    """A form whose square it is."""
    content, monomial, polynomials = factor(form)
    if content <= 0 or any(power % 2 for _, power in polynomials):
        return None
    powers = [(algebra.atoms[position].term, Fraction(power)) for position, power in monomial]
    powers += [(polynomial.term, Fraction(power)) for polynomial, power in polynomials]
    root = node("mul", algebra.constant(content).term ** HALF, *(base ** (power / 2) for base, power in powers))
    return algebra.attempt(lambda: algebra.normal(root))


def _cauchy_schwarz(algebra: Algebra, span: Range, sums: list[Summand]) -> Iterator[Lemma]:
    """(Σ cᵢ)² ≤ Σ aᵢ Σ bᵢ, if aᵢ, bᵢ ≥ 0 and cᵢ² = aᵢbᵢ."""
    squares = [one for one in sums if algebra.signs.shows(one.body, NONNEGATIVE)]
    for a, b in combinations(squares, 2):
        both = a.body * b.body
        means = [one.body for one in sums if vanishes(one.body * one.body - both)]
        for c in means or filter(None, [_square_root(algebra, both)]):
            ends = {"i": span.index, "m": span.low.term, "n": span.high.term}
            used = instance("the Cauchy–Schwarz inequality for sums", a=a.body, b=b.body, c=c, **ends)
            yield used, algebra.trusted(used.right - used.statement.args[0])


def _log_sum(algebra: Algebra, span: Range, sums: list[Summand]) -> Iterator[Lemma]:
    """Σ wᵢ log uᵢ ≤ W log(Σ wᵢuᵢ / W) ≤ Σ wᵢuᵢ − W, where W = Σ wᵢ and wᵢ > 0."""
    for one in sums:
        groups = one.body.split(lambda atom: atom.kind != "log")
        weight, logs = next(iter(groups.items()), (algebra.zero, algebra.zero))
        if len(groups) == 1 and logs.atoms("log") and algebra.signs.shows(weight, POSITIVE):
            whole = total(span, weight)
            for sign in (1, -1):
                mean = total(span, weight * exponential(algebra, logs * sign))
                if algebra.signs.shows(span.count, POSITIVE):
                    bound = whole * (logarithm(algebra, mean) - logarithm(algebra, whole))
                    yield "Jensen's inequality for the logarithm", bound - one.value * sign
                    yield "Jensen's inequality for the logarithm", mean - whole - one.value * sign


def _jensen(algebra: Algebra, span: Range, sums: list[Summand]) -> Iterator[Lemma]:
    """Σ wᵢ g(xᵢ) ≥ W g(Σ wᵢxᵢ / W) for wᵢ ≥ 0 and g convex on an interval that holds the xᵢ."""
    for one in sums:
        for x in (atom for atom in one.body.all_atoms() if atom.kind == "idx" and span.index in atom.term.free):
            lemma = algebra.attempt(lambda: _convex_bound(algebra, span, one, x))  # noqa: B023
            if lemma is not None:
                yield "Jensen's inequality for sums", lemma


def _convex_bound(algebra: Algebra, span: Range, one: Summand, x: Atom) -> Form | None:
    """Each factor that depends on the index other than through x is a part of the weight."""
    t = algebra.variables.new_symbol()
    groups = one.body.split(lambda atom: span.index in replace(atom.term, {x.term: t}).free)
    if len(groups) != 1:
        return None
    ((weight, inner),) = groups.items()
    function, whole = replace(inner.term, {x.term: t}), total(span, weight)
    if not algebra.signs.shows(weight, NONNEGATIVE):
        return None
    lower, upper = algebra.signs.bounds(x, x.form)
    ends: dict[Relation, Sequence[tuple[Form, bool]]] = {">": lower, "<": upper}
    limits = [
        rel(symbol if strict else WEAK[symbol], t, bound.term)
        for symbol, bounds in ends.items()
        for bound, strict in bounds
        if span.index not in bound.free
    ]
    line = Line(algebra, t, (*algebra.facts.assumed, *limits)).algebra
    line.normal(function)
    bend = line.signs.of(line.normal(derivative(line, derivative(line, function, t), t)))
    if bend not in (POSITIVE, NONNEGATIVE, NEGATIVE, NONPOSITIVE) or not algebra.signs.shows(whole, POSITIVE):
        return None
    mean = total(span, weight * x.form) * invert(algebra, whole)
    gap = one.value - whole * algebra.trusted(substitute(function, {t: mean.term}))
    return -gap if bend & NEGATIVE else gap


def _one_term(algebra: Algebra, span: Range, sums: list[Summand]) -> Iterator[Lemma]:
    """A sum of terms that are not negative is at least any one of them."""
    points = dict.fromkeys(arg.term for atom in algebra.atoms if atom.kind == "idx" for arg in atom.args)
    inside = [j for j in points if span.index not in j.free and algebra.holds(node("member", j, span.domain))]
    for one in sums:
        if algebra.signs.shows(one.body, NONNEGATIVE):
            for term in (algebra.trusted(substitute(one.body.term, {span.index: j})) for j in inside):
                algebra.signs.learn(term, NONNEGATIVE, GIVEN)
                if algebra.holds(rel(">", term.term, 0)):
                    algebra.signs.learn(term, POSITIVE, GIVEN)
                yield "a sum of non-negative terms is at least each of them", one.value - term


def _by_theorem(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Learn what each theorem says of the sums in the form, one instance at a time, until the sign follows."""
    for span, sums in summands(algebra, form)[:MOST_RANGES]:
        sums = [*sums[:MOST_SUMMANDS], Summand(algebra.one, span.size())]
        for theorem in (_cauchy_schwarz, _log_sum, _jensen, _one_term):
            for reason, lemma in theorem(algebra, span, sums):
                algebra.signs.learn(lemma, NONNEGATIVE, reason)
                if algebra.signs.shows(form, allowed):
                    return True
    return False


AREA = Area(signs=(_by_theorem, _term_by_term))
