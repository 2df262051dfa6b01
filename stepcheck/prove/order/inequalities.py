"""Inequalities between scalars that the sign prover alone does not reach."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, combinations, permutations
from math import lcm, prod

from flint import fmpq_mat, fmpq_poly

from ...terms import Term, rel, substitute
from ..core import Algebra, Area, SignTest, instance, negation, nested
from ..effort import FINEST_WEIGHT, MOST_COEFFICIENTS, MOST_MEAN_TERMS, MOST_ORDERED, MOST_VARIED
from ..elementary.powers import exponential
from ..forms import Form, fraction, primitive, rational
from ..logic.statements import can_split, is_absurd
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, RELATIONS, SIGNS_OF, negated
from .monotony import Line, Minimum, same_sign


def one_sided(rule: Callable[[Algebra, Form, bool], bool]) -> SignTest:
    """Make a sign rule from one that shows a form to be at least zero, or above it if strict."""

    def either(algebra: Algebra, form: Form, allowed: int) -> bool:
        sides = [side for side, sign in ((form, POSITIVE), (-form, NEGATIVE)) if allowed & sign]
        return any(rule(algebra, side, not allowed & NULL) for side in sides)

    return either


@nested(2)
def _by_monotone_map(algebra: Algebra, form: Form, allowed: int) -> bool:
    simpler = same_sign(algebra, form)
    algebra.use("exp and log are increasing")
    return simpler is not None and algebra.has_sign(simpler, allowed)


def _learn_by_monotone_map(algebra: Algebra, fact: Term) -> None:
    if fact.relation != "=" and any(
        part.function in ("log", "exp") or (part.op == "pow" and part.args[1].free) for part in fact.walk()
    ):
        simpler = same_sign(algebra, algebra.normal(fact.args[0] - fact.args[1]))
        if simpler is not None:
            algebra.signs.learn(simpler, SIGNS_OF[fact.relation], "exp and log are increasing")


@nested(2)
def _by_factors(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Divide by the factors whose sign is plain, if that leaves one."""
    factors = algebra.signs.factors(form)
    signs = [algebra.signs.of(part) if power % 2 else algebra.signs.of(part * part) for part, power in factors]
    unknown = [
        at
        for at, sign in enumerate(signs)
        if sign & NONZERO == NONZERO or (sign & NULL and not allowed & NULL and factors[at][1] > 0)
    ]
    if len(unknown) != 1 or len(factors) == 1:
        return False
    part, power = factors[unknown[0]]
    flips = sum(bool(sign & NEGATIVE) for at, sign in enumerate(signs) if at != unknown[0])
    wanted = negated(allowed) if flips % 2 else allowed
    return algebra.has_sign(part, wanted) if power % 2 else bool(wanted & POSITIVE) and algebra.has_sign(part, NONZERO)


@one_sided
def _by_tangent(algebra: Algebra, form: Form, strict: bool) -> bool:
    """1 − 1/u ≤ log u ≤ u − 1, where the logarithms that share a coefficient are taken as one."""
    groups = form.split(lambda atom: atom.kind != "log") if form.atoms("log") else {}
    logs = {weight: part - part.offset for weight, part in groups.items() if not part.is_constant}
    if not logs or not all(
        term.scaled(1 / max(term.terms.values())).atom for part in logs.values() for term in part.parts()
    ):
        return False
    for power in (1, 2, Fraction(1, 2)):
        bound, tangents = form, []
        for weight, part in logs.items():
            if (sign := algebra.signs.of(weight)) & NONZERO == NONZERO:
                return False
            scale = fraction(abs(primitive(part)[0])) / Fraction(-power if sign & NEGATIVE else power)
            u = exponential(algebra, part * (-1 / scale))
            tangents.append(instance("the logarithm lies below its tangent", u=u))
            bound -= weight * (algebra.normal(tangents[-1].right) * scale + part)
        shows = algebra.signs.thoroughly if power == 1 else algebra.signs.shows
        if shows(bound, POSITIVE if strict else NONNEGATIVE):
            algebra.progress.cited += tangents
            return True
    return False


@one_sided
def _by_roots(algebra: Algebra, form: Form, strict: bool) -> bool:
    """A polynomial in one atom keeps its sign on an interval in which it has no real root."""
    atoms = form.atoms()
    coefficients = form.coefficients(atoms[0]) if len(atoms) == 1 else None
    if coefficients is None or len(coefficients) > MOST_COEFFICIENTS:
        return False
    lower, upper = (
        [rational(b.offset) for b, _ in side if b.is_constant] for side in algebra.signs.bounds(atoms[0], form)
    )
    polynomial = fmpq_poly([rational(part.offset) for part in coefficients])
    for root, _ in polynomial.complex_roots():
        if root.imag.contains(0) and not any(root.real < b for b in lower) and not any(root.real > b for b in upper):
            return False
    algebra.use("a polynomial keeps its sign between its roots")
    return bool(polynomial(max(lower) if lower else min(upper) if upper else 0) > 0)


@one_sided
def _by_means(algebra: Algebra, form: Form, strict: bool) -> bool:
    """Σ λⱼ tⱼ ≥ Π tⱼ^λⱼ for tⱼ ≥ 0 and weights λⱼ that add up to 1; it covers the one term that may be negative."""
    plus = [part for part in form.parts() if algebra.signs.shows(part, NONNEGATIVE)]
    minus = [part for part in form.parts() if part not in plus]
    if len(minus) != 1 or len(plus) > MOST_MEAN_TERMS:
        return False
    atoms = form.atoms()

    def exponents(part: Form) -> list[object]:
        powers = dict(part.powers())
        return [1, *(rational(powers.get(atom, 0)) for atom in atoms)]

    for chosen in (group for size in range(2, len(plus) + 1) for group in combinations(plus, size)):
        reduced, rank = fmpq_mat([exponents(part) for part in (*chosen, *minus)]).transpose().rref()
        if rank != len(chosen) or reduced[rank - 1, rank - 1] != 1:
            continue
        weights = [Fraction(fraction(reduced[row, rank])) for row in range(rank)]
        if min(weights) <= 0 or (scale := lcm(*(weight.denominator for weight in weights))) > FINEST_WEIGHT:
            continue
        *sizes, needed = (abs(Fraction(fraction(*part.terms.values()))) for part in (*chosen, *minus))
        mean = prod((size / weight) ** int(weight * scale) for size, weight in zip(sizes, weights, strict=True))
        spare = algebra.total(part for part in plus if part not in chosen)
        slack = mean > needed**scale and algebra.signs.shows(algebra.total(chosen), POSITIVE)
        if mean >= needed**scale and (not strict or slack or algebra.signs.shows(spare, POSITIVE)):
            algebra.use("the inequality of arithmetic and geometric means")
            return True
    return False


def _by_contradiction(algebra: Algebra, form: Form, allowed: int) -> bool:
    opposite = negation(rel(RELATIONS[allowed], form.term, 0))
    return can_split(algebra, [opposite], opposite) and is_absurd(algebra.assuming(opposite))


@nested(3)
@one_sided
def _by_derivative(algebra: Algebra, form: Form, strict: bool) -> bool:
    """A function is at least its least value."""
    symbols = [atom.term for atom in form.all_atoms() if atom.kind == "sym" and atom.term in form.free]
    held = frozenset(algebra.variables.bound).union(*(atom.term.free for atom in form.atoms("apply")))
    symbols = [x for x in symbols if x not in held]
    if not can_split(algebra, symbols, form.term):
        return False
    for x in sorted(symbols, key=lambda x: form.polynomial_in(x) is None)[:MOST_VARIED]:
        if algebra.attempt(lambda: _above_minimum(algebra, form.term, x, strict)):  # noqa: B023
            algebra.use("a function is least where it stops falling and starts rising")
            return True
    return False


def _above_minimum(algebra: Algebra, function: Term, x: Term, strict: bool) -> bool:
    line = Line(algebra, x, algebra.facts.assumed)

    def above(point: Term, strictly: bool) -> bool:
        return line.outer.prove(rel(">" if strictly else ">=", substitute(function, {x: point}), 0))

    for found in line.minima(function, unique=strict):
        if isinstance(found, Minimum):
            return above(found.point, strict and not (found.unique and algebra.holds(rel("!=", x, found.point))))
    ends = line.ends_if_concave(function)
    return bool(ends) and all(above(end, strict) for end in ends)


@one_sided
def _by_ordering(algebra: Algebra, form: Form, strict: bool) -> bool:
    """In each order of its non-negative atoms, write them as t₁, t₁ + t₂, …; no coefficient may then be negative."""
    atoms = form.atoms()
    small = 1 < len(atoms) <= MOST_ORDERED
    if strict or not small or any(atom.order or algebra.signs.of(atom.form) & NEGATIVE for atom in atoms):
        return False
    if not all(isinstance(power, int) and power > 0 for part in form.parts() for _, power in part.powers()):
        return False
    for order in permutations(atoms):
        sums = dict(zip(order, accumulate(atom.form for atom in order), strict=True))
        if any(value < 0 for value in form.mapped(lambda atom, k: sums[atom] ** int(k)).terms.values()):  # noqa: B023
            return False
    algebra.use("ordering the variables")
    return True


AREA = Area(
    facts={"rel": _learn_by_monotone_map},
    estimates=(_by_tangent,),
    signs=(_by_monotone_map, _by_factors, _by_roots, _by_means, _by_ordering, _by_contradiction),
)
LAST_RESORT = Area(signs=(_by_derivative,))
