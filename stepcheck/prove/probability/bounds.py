"""Inequalities between moments: monotonicity, Jensen, Cauchy–Schwarz, Markov and Chebyshev."""

from __future__ import annotations

from fractions import Fraction

from ...terms import Term, call, node, rel
from ..algebra import Algebra
from ..arithmetic import value_of_atom
from ..forms import Atom, Exponent, Form
from ..signs import ANY, NONNEGATIVE, NONZERO, POSITIVE
from .expectation import mean
from .randomness import Randomness


def bound_mean(algebra: Algebra, atom: Atom) -> None:
    """A mean keeps the sign of its variable, and its bounds."""
    body, randomness = atom.args[0], algebra.state(Randomness)
    sign = algebra.signs.of(body)
    algebra.signs.learn(atom.form, ANY if sign == NONZERO else sign)
    if body.atoms() == body.atoms("indicator"):
        algebra.signs.learn(1 - atom.form, NONNEGATIVE)
    for direction, bounds in zip((1, -1), algebra.signs.bounds(body.atom, body) if body.atom else (), strict=False):
        for bound, strict in bounds:
            if not randomness.varies(bound.term):
                algebra.signs.learn((atom.form - bound) * direction, POSITIVE if strict else NONNEGATIVE)
    if all(exponent % 2 == 0 for _, exponent in body.powers()):
        half = algebra.product(part ** (exponent // 2) for part, exponent in body.powers())
        algebra.signs.learn(atom.form - mean(algebra, half, atom.term.args[1:]) ** 2, NONNEGATIVE)


def _convexity(algebra: Algebra, part: Atom, exponent: Exponent, average: Term) -> tuple[Term, int] | None:
    """If a power of an atom is a convex or concave function of one quantity: its value at the mean, and 1 or −1."""
    inner = part.args[0] if part.kind in ("exp", "log", "abs") else value_of_atom(part)
    centre = average.with_args((inner.term, *average.args[1:]))
    if part.kind == "exp" or (part.kind == "abs" and exponent >= 1):
        return call(part.kind, centre) ** exponent, 1
    if part.kind == "log":
        return (call("log", centre), -1) if exponent == 1 else None
    if (
        part.kind != "abs"
        and exponent != 1
        and (algebra.signs.shows(inner, NONNEGATIVE) or (exponent > 0 and exponent % 2 == 0))
    ):
        return centre**exponent, -1 if 0 < exponent < 1 else 1
    return None


def _jensen(algebra: Algebra, atom: Atom) -> list[Term]:
    """E[g(U)] ≥ g(E[U]) for a convex g."""
    match atom.args[0].powers():
        case [(part, 2)] if part.kind == "expect" and len(atom.term.args) == 1:
            return [rel("<=", atom.term, node("expect", part.term.args[0] ** 2))]
        case [(part, exponent)] if found := _convexity(algebra, part, exponent, atom.term):
            return [rel(">=" if found[1] > 0 else "<=", atom.term, found[0])]
    return []


def _cauchy_schwarz(algebra: Algebra, atom: Atom) -> list[Term]:
    """E[UV]² ≤ E[U²]E[V²], and the same for the deviations from the means."""
    powers, givens = atom.args[0].powers(), atom.term.args[1:]
    if len(powers) != 2:
        return []
    u, v = ((part**exponent).term for part, exponent in powers)
    raw = [node("expect", body, *givens) for body in (u * v, u**2, v**2)]
    central = [node("covariance", *pair, *givens) for pair in ((u, v), (u, u), (v, v))]
    return [
        fact
        for both, first, second in (raw, central)
        for bound in [first ** Fraction(1, 2) * second ** Fraction(1, 2)]
        for side in (both, -both)
        for fact in (rel("<=", both**2, first * second), rel("<=", side, bound), rel("<=", 2 * side, first + second))
    ]


def _tail_bounds(algebra: Algebra, atom: Atom) -> list[Term]:
    """Markov: P(U ≥ a) ≤ E[U]/a for U ≥ 0 and a > 0. Chebyshev is that for (U − E[U])²."""
    event = atom.args[0].atom
    if not event or event.kind != "indicator" or atom.term.args[1:] or event.term.args[0].data != ">":
        return []
    u, level = event.term.args[0].args
    centre, found = node("expect", u), []
    if algebra.holds(rel(">=", u, 0)) and algebra.holds(rel(">", level, 0)):
        found.append(rel("<=", node("probability", rel(">=", u, level)), centre / level))
    if algebra.holds(rel(">", level, centre)):
        far = rel(">=", call("abs", u - centre), level - centre)
        found.append(rel("<=", node("probability", far), node("variance", u) / (level - centre) ** 2))
    return found


_THEOREMS = {
    "Jensen's inequality": _jensen,
    "the Cauchy–Schwarz inequality": _cauchy_schwarz,
    "Markov's inequality": _tail_bounds,
}


def by_named_inequalities(algebra: Algebra, form: Form, mask: int) -> bool:
    """Take in each theorem's instances for the expectations at hand, until the sign follows."""
    atoms = [atom for atom in form.all_atoms() if atom.kind == "expect"]
    for name, theorem in _THEOREMS.items() if atoms else ():
        if facts := [
            fact for atom in atoms for fact in theorem(algebra, atom) if algebra.holds(rel("=", *[fact.args[1]] * 2))
        ]:
            algebra.learn(*facts)
            algebra.use(name)
            if algebra.has_sign(form, mask):
                return True
    return False


def by_monotonicity(algebra: Algebra, form: Form, mask: int) -> bool:
    """A linear combination of expectations is one expectation, which has the sign of what it averages."""
    parts = form.split(lambda atom: atom.kind == "expect" and len(atom.term.args) == 1)
    if mask == NONZERO or not form.atoms("expect") or algebra.state(Randomness).varies(form.term):
        return False
    body = algebra.total(factor * (part.atom.args[0] if part.atom else part) for part, factor in parts.items())
    algebra.use("expectation is monotone")
    return algebra.signs.shows(body, mask)
