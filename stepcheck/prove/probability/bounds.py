"""Inequalities between moments: monotonicity, Jensen, Cauchy–Schwarz, Markov and Chebyshev."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from ...terms import TRUE, Term, call, conjunction, node, rel
from ...terms.statements import AVERAGES, DECLARATIONS
from ..core.algebra import Algebra
from ..core.forms import Atom, Exponent, Form, Stuck
from ..elementary.arithmetic import value_of_atom
from ..signs.sign_sets import ANY, NONNEGATIVE, NONZERO, POSITIVE, RELATIONS, ZERO
from .events import probabilities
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
    if part.kind == "exp" or (part.kind == "abs" and exponent > 1):
        return call("exp" if part.kind == "exp" else "abs", centre) ** exponent, 1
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
        case [(part, 1)] if part.kind == "abs":
            inner, givens = part.args[0].term, atom.term.args[1:]
            centre, square = node("expect", inner, *givens), node("expect", inner**2, *givens)
            return [
                rel(">=", atom.term, call("abs", centre)),
                rel("<=", atom.term**2, square),
                rel("<=", atom.term, call("sqrt", square)),
            ]
        case [(part, 1), (logarithm, 1)] if logarithm.term is call("log", part.term):
            centre = atom.term.with_args((part.term, *atom.term.args[1:]))
            return [rel(">=", atom.term, centre * call("log", centre))]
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


def _tail_bounds(algebra: Algebra, atom: Atom, power: int) -> list[Term]:
    """P(U ≥ a) ≤ E[Uᵏ]/aᵏ for U ≥ 0 and a > 0: Markov's inequality for k = 1, and Chebyshev's for k = 2."""
    found = []
    for term, result in list(algebra.state(probabilities).items()):
        event = term.args[0]
        if result.atoms("expect")[:1] == [atom] and event.op == "rel" and event.relation[0] in "<>":
            u, level = event.args if event.relation[0] == ">" else event.args[::-1]
            chance = term
            if algebra.state(Randomness).varies(level):
                u, level, chance = level, u, 1 - term
            if not algebra.state(Randomness).varies(level) and algebra.holds(
                conjunction(rel(">=", u, 0), rel(">", level, 0))
            ):
                found.append(rel("<=", chance, node("expect", u**power, *term.args[1:]) / level**power))
    return found


def _between_bounds(algebra: Algebra, atom: Atom) -> list[Term]:
    """Var U ≤ (E[U] − a)(b − E[U]) ≤ (b − a)²/4 for a ≤ U ≤ b."""
    match atom.args[0].powers():
        case [(part, 2)] if len(atom.term.args) == 1:
            varies, u = algebra.state(Randomness).varies, part.term
            lows, highs = (
                [end.term for end, _ in ends if not varies(end.term)] for ends in algebra.signs.bounds(part, part.form)
            )
            centre, spread = node("expect", u), node("variance", u)
            return [
                rel("<=", spread, bound)
                for a in lows
                for b in highs
                for bound in ((centre - a) * (b - centre), (b - a) ** 2 / 4)
            ]
    return []


def _best_predictor(algebra: Algebra, atom: Atom) -> list[Term]:
    """2E[UY] ≤ E[U²] + E[E[Y | X]²] for a function U of X, since E[Y | X] is the nearest such function to Y."""
    known, found = algebra.state(Randomness).is_known, []
    for inner in list(algebra.atoms) if len(atom.term.args) == 1 else ():
        if inner.kind == "expect" and inner.term.args[1:]:
            ((y, u),) = atom.args[0].split(lambda part: not known(part.term, inner.term.args[1:])).items()  # noqa: B023
            if y == inner.args[0]:
                found += [rel(">=", node("expect", (side.term - inner.term) ** 2), 0) for side in (u, -u)]
    return found


_THEOREMS: dict[str, Callable[[Algebra, Atom], list[Term]]] = {
    "the Bhatia–Davis inequality": _between_bounds,
    "the conditional mean is the best predictor": _best_predictor,
    "Jensen's inequality": _jensen,
    "the Cauchy–Schwarz inequality": _cauchy_schwarz,
    "Markov's inequality": partial(_tail_bounds, power=1),
    "Chebyshev's inequality": partial(_tail_bounds, power=2),
}


def by_named_inequalities(algebra: Algebra, form: Form, mask: int) -> bool:
    """Take in each theorem's instances for the expectations at hand, until the sign follows."""
    atoms = [atom for atom in form.all_atoms() if atom.kind == "expect"]
    used = []
    for name, theorem in _THEOREMS.items() if atoms else ():
        if facts := [
            fact for atom in atoms for fact in theorem(algebra, atom) if algebra.holds(rel("=", *[fact.args[1]] * 2))
        ]:
            algebra.learn(*facts)
            if algebra.signs.thoroughly(form, mask):
                algebra.use(name)
                return True
            used.append(name)
    if used and algebra.has_sign(form, mask):
        for name in used:
            algebra.use(name)
        return True
    return False


def by_monotonicity(algebra: Algebra, form: Form, mask: int) -> bool:
    """A linear combination of expectations is one expectation, which has the sign of what it averages.

    With a symbol for each average that is left, that is a statement about numbers, which may be split into cases.
    """
    parts = form.split(lambda atom: atom.kind == "expect" and len(atom.term.args) == 1)
    if mask == NONZERO or not any(part.atom for part in parts) or algebra.state(Randomness).varies(form.term):
        return False
    body = algebra.total(factor * (part.atom.args[0] if part.atom else part) for part, factor in parts.items())
    numbers: dict[Term, Term] = {}

    def plain(term: Term) -> Term:
        if term.op in AVERAGES:
            if algebra.ledger.scope(term.free) or any(name.op == "sym" and name not in form.free for name in term.free):
                raise Stuck("an average depends on an index")
            return numbers.setdefault(term, algebra.ledger.new_symbol())
        term = term.with_args(map(plain, term.args))
        return node("cases", 1, term.args[0], 0, TRUE) if term.op == "call" and term.function == "indicator" else term

    goal = rel(RELATIONS[mask], plain(body.term), 0)
    facts = (fact for fact in algebra.known if not fact.has((*AVERAGES, *DECLARATIONS)))
    if not algebra.apart(*(fact for fact in facts if not algebra.ledger.scope(fact.free))).prove(goal):
        return False
    algebra.use("expectation is monotone")
    return True


def by_outcomes(algebra: Algebra, form: Form) -> bool:
    """An identity between expectations of functions that are defined by cases may hold at each outcome."""
    by_cases = any(atom.kind in ("indicator", "abs", "cases") for atom in form.all_atoms())
    return by_cases and by_monotonicity(algebra, form, ZERO)
