"""The gamma function, binomial coefficients and the polygamma functions."""

from fractions import Fraction
from itertools import combinations
from math import factorial

from flint import fmpq

from ...terms import EULER, HALF, INTEGERS, PI, Term, call, node, rel
from ..core import DEFINITION, RETRY, Algebra, Area, cited, instance
from ..effort import GAMMA_STEPS
from ..forms import Atom, Form, Stuck
from ..signs import ANY, NEGATIVE, NONNEGATIVE, POSITIVE
from .arithmetic import invert
from .known_functions import require_domain

#: Past this, a factorial has too many digits to work with.
LARGEST_FACTORIAL = 5000
#: How far an argument is moved by the recurrence.
FARTHEST = 40


def _reference(algebra: Algebra, z: Form) -> tuple[Form, int]:
    """Write a positive z as w + k, where w is positive and has the least constant term ≥ 0 that shows it."""
    steps = z.offset // 1
    if z.is_constant and abs(steps) > LARGEST_FACTORIAL:
        raise Stuck(f"the prover does not work out factorials past {LARGEST_FACTORIAL:,}")
    if not z.is_constant and abs(steps) > FARTHEST:
        return z, 0
    while steps > 0 and not algebra.signs.shows(z - steps, POSITIVE):
        steps -= 1
    return z - steps, steps


def gamma(algebra: Algebra, z: Form) -> Form:
    """Γ(z + 1) = z Γ(z), Γ(1) = 1, Γ(½) = √π, and Legendre's duplication formula; for z > 0."""
    w, steps = _reference(algebra, z)
    if steps:
        algebra.use("the recurrence of the gamma function")
    if steps < 0:
        return gamma(algebra, w) * algebra.product(invert(algebra, z + k) for k in range(-steps))
    rising = algebra.product(w + k for k in range(steps))
    if w.value in (1, Fraction(1, 2)):
        return rising if w.value == 1 else rising * algebra.normal(PI**HALF)
    if not w.is_constant and all(value.q == 1 and value.p % 2 == 0 for key, value in w.terms.items() if key):
        return rising * _duplicated(algebra, w)
    return rising * algebra.opaque(call("gamma", w.term), w, sign=POSITIVE)


def _duplicated(algebra: Algebra, z: Form) -> Form:
    return algebra.trusted(cited(algebra, instance("Legendre's duplication formula", z=z)))


def _gamma(algebra: Algebra, term: Term) -> Form:
    z = algebra.canonical(term.args[0])
    if not algebra.signs.shows(z, POSITIVE):
        require_domain(algebra, term)
    return gamma(algebra, z)


def _factorial(algebra: Algebra, term: Term) -> Form:
    z = algebra.canonical(term.args[0]) + 1
    if not algebra.signs.shows(z, POSITIVE):
        algebra.need(rel(">=", term.args[0], 0))
    return gamma(algebra, z)


def _reciprocal_gamma(algebra: Algebra, z: Form) -> Form | None:
    """1/Γ(z) = z/Γ(z + 1), which holds for every z and is zero at 0, −1, −2, …"""
    for steps in range(GAMMA_STEPS):
        if algebra.signs.shows(z + steps, POSITIVE):
            return algebra.product(z + k for k in range(steps)) * invert(algebra, gamma(algebra, z + steps))
    return algebra.zero if algebra.signs.is_integer(z) and algebra.signs.shows(z - 1, NEGATIVE) else None


def _binomial(algebra: Algebra, term: Term) -> Form:
    """C(n, k) = n(n − 1)⋯(n − k + 1)/k! for whole k ≥ 0, and Γ(n + 1)/(Γ(k + 1) Γ(n − k + 1)) for n > −1."""
    n, k = map(algebra.canonical, term.args)
    signs = algebra.signs
    if isinstance(k.value, int) and k.value <= FARTHEST:
        return algebra.product(n - j for j in range(k.value)) * Fraction(k.value >= 0, factorial(max(k.value, 0)))
    if signs.is_integer(k) and signs.shows(k, NEGATIVE):
        return algebra.zero
    if signs.shows(n + 1, POSITIVE):
        left, right = _reciprocal_gamma(algebra, k + 1), _reciprocal_gamma(algebra, n - k + 1)
        if left is not None and right is not None:
            return gamma(algebra, n + 1) * left * right
    needs = [rel(">=", term.args[1], 0), rel("<=", term.args[1], term.args[0])]
    if not algebra.holds(node("member", k.term, INTEGERS)):
        algebra.need(*needs)
        return gamma(algebra, n + 1) * invert(algebra, gamma(algebra, k + 1) * gamma(algebra, n - k + 1))
    algebra.need(*needs, otherwise=RETRY)
    counts = signs.is_integer(n) and signs.shows(n, NONNEGATIVE)
    return algebra.opaque(call("binomial", n.term, k.term), n, k, sign=NONNEGATIVE if counts else ANY)


def _polygamma(algebra: Algebra, term: Term) -> Form:
    """ψ⁽ᵐ⁾(z + 1) = ψ⁽ᵐ⁾(z) + (−1)ᵐ m!/zᵐ⁺¹, with the values at 1 and ½."""
    order = algebra.canonical(term.args[0]).value if term.function == "polygamma" else 0
    if not isinstance(order, int) or not 0 <= order <= FARTHEST:
        raise Stuck("the order of a polygamma function must be a small whole number")
    z = algebra.canonical(term.args[-1])
    require_domain(algebra, term)
    w, steps = _reference(algebra, z)
    scale: int = (-1) ** order * factorial(order)
    moved = algebra.total(invert(algebra, (w if steps > 0 else z) + k) ** (order + 1) for k in range(abs(steps)))
    if w.value in (1, Fraction(1, 2)) and order:
        start = algebra.call("zeta", algebra.constant(order + 1)) * (-scale * (1 if w.value == 1 else (2 << order) - 1))
    elif w.value in (1, Fraction(1, 2)):
        start = algebra.normal(-EULER + 2 * call("log", w.term))
    else:
        start = algebra.opaque(call("polygamma", order, w.term) if order else call("digamma", w.term), w)
    return start + moved * (scale if steps > 0 else -scale)


def _bound_polygamma(algebra: Algebra, atom: Atom) -> None:
    algebra.signs.learn(atom.form, POSITIVE if atom.term.args[0].number % 2 else NEGATIVE, DEFINITION)


def _zeta(algebra: Algebra, term: Term) -> Form | None:
    """Euler's values at the even numbers."""

    s = algebra.canonical(term.args[0]).value
    if not isinstance(s, int) or s % 2 or not 0 < s <= FARTHEST:
        return None
    return algebra.normal((2 * PI) ** s).scaled(abs(fmpq.bernoulli(s)) / (2 * factorial(s)))


def _halved(algebra: Algebra, form: Form) -> bool:
    """Apply the duplication formula to Γ(z) where Γ(z/2) occurs too."""
    atoms = form.atoms("gamma")
    cores = [atom.args[0] - atom.args[0].offset for atom in atoms]
    doubles = [atom for atom, core in zip(atoms, cores, strict=True) if core and core * Fraction(1, 2) in cores]
    halves = {atom: _duplicated(algebra, atom.args[0]).term for atom in doubles}
    return bool(halves) and algebra.is_zero(algebra.replaced(form, halves))


def _reflected(algebra: Algebra, form: Form) -> bool:
    """Γ(z) Γ(1 − z) = π/sin πz, for 0 < z < 1."""
    for first, second in combinations(form.atoms("gamma"), 2):
        z = first.args[0]
        if (z + second.args[0]).value == 1:
            value = cited(algebra, instance("Euler's reflection formula", z=z)) / first.term
            return algebra.is_zero(form.mapped(lambda atom, k: algebra.trusted(value**k) if atom is second else None))  # noqa: B023
    return False


AREA = Area(
    values={
        "gamma": _gamma,
        "factorial": _factorial,
        "binomial": _binomial,
        "digamma": _polygamma,
        "polygamma": _polygamma,
        "zeta": _zeta,
    },
    lemmas={"polygamma": _bound_polygamma},
    zeros=(_halved, _reflected),
)
