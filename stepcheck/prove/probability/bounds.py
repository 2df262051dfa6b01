"""Inequalities between moments: monotonicity, Jensen, Cauchy–Schwarz, Markov and Chebyshev."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from ...terms import HALF, TRUE, Term, call, node, rel
from ...terms.statements import AVERAGES, DECLARATIONS
from ..core import RETRY, Algebra, Reason, instance, meets
from ..forms import Atom, Exponent, Form, Stuck
from ..signs import ANY, NONNEGATIVE, NONZERO, NULL, POSITIVE, RELATIONS
from .events import probabilities
from .expectation import mean
from .randomness import Randomness

#: Facts that may help, each with its reason.
Bounds = Iterator[tuple[Reason, Term]]
_CAUCHY_SCHWARZ = ("the Cauchy–Schwarz inequality for expectations", "the Cauchy–Schwarz inequality for covariances")


def bound_mean(algebra: Algebra, atom: Atom) -> None:
    """A mean keeps the sign of its variable, and its bounds."""
    body, randomness = atom.args[0], algebra.state(Randomness)
    sign = algebra.signs.of(body)
    algebra.signs.learn(atom.form, ANY if sign == NONZERO else sign, "expectation is monotone")
    if body.atoms() == body.atoms("indicator"):
        algebra.signs.learn(1 - atom.form, NONNEGATIVE, "expectation is monotone")
    for direction, bounds in zip((1, -1), algebra.signs.bounds(body.atom, body) if body.atom else (), strict=False):
        for bound, strict in bounds:
            if not randomness.varies(bound.term):
                algebra.signs.learn(
                    (atom.form - bound) * direction, POSITIVE if strict else NONNEGATIVE, "expectation is monotone"
                )
    if all(exponent % 2 == 0 for _, exponent in body.powers()):
        half = algebra.product(part ** (exponent // 2) for part, exponent in body.powers())
        algebra.signs.learn(
            atom.form - mean(algebra, half, atom.term.args[1:]) ** 2, NONNEGATIVE, "a variance is not negative"
        )


def _convexity(algebra: Algebra, part: Atom, exponent: Exponent, average: Term) -> tuple[Term, int] | None:
    """If a power of an atom is a convex or concave function of one quantity: its value at the mean, and 1 or −1."""
    inner = part.args[0] if part.kind in ("exp", "log", "abs") else part.value
    centre = average.with_args((inner.term, *average.args[1:]))
    if part.kind == "exp" or (part.kind == "abs" and exponent > 1):
        return call("exp" if part.kind == "exp" else "abs", centre) ** exponent, 1
    if part.kind == "log":
        return (call("log", centre), -1) if exponent == 1 else None
    even = exponent > 0 and exponent % 2 == 0
    if part.kind != "abs" and exponent != 1 and (even or algebra.signs.shows(inner, NONNEGATIVE)):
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
            above = [rel("<=", atom.term**2, square), rel("<=", atom.term, call("sqrt", square))]
            return [rel(">=", atom.term, call("abs", centre)), *above]
        case [(part, 1), (logarithm, 1)] if logarithm.term is call("log", part.term):
            centre = atom.term.with_args((part.term, *atom.term.args[1:]))
            return [rel(">=", atom.term, centre * call("log", centre))]
        case [(part, exponent)] if found := _convexity(algebra, part, exponent, atom.term):
            return [rel(">=" if found[1] > 0 else "<=", atom.term, found[0])]
    return []


def _cauchy_schwarz(algebra: Algebra, atom: Atom) -> Bounds:
    """From c² ≤ ab, also ±c ≤ √a √b ≤ (a + b)/2."""
    powers, given = atom.args[0].powers(), node("tuple", *atom.term.args[1:])
    for name in _CAUCHY_SCHWARZ if len(powers) == 2 else ():
        u, v = (part**exponent for part, exponent in powers)
        used = instance(name, U=u, V=v, given=given)
        (c, _), (a, b) = (side.args for side in used.statement.args)
        for side in (c, -c):
            for fact in (used.statement, rel("<=", side, a**HALF * b**HALF), rel("<=", 2 * side, a + b)):
                yield used, fact


def _tail_bound(algebra: Algebra, atom: Atom, name: str) -> Bounds:
    """A bound on P(U ≥ a) bounds P(U > a) too."""
    for term, result in list(algebra.state(probabilities).items()):
        event = term.args[0]
        if result.atoms("expect")[:1] == [atom] and event.op == "rel" and event.relation[0] in "<>":
            u, level = event.args if event.relation[0] == ">" else event.args[::-1]
            chance = term
            if algebra.state(Randomness).varies(level):
                u, level, chance = level, u, 1 - term
            used = instance(name, U=u, a=level, given=node("tuple", *term.args[1:]))
            if not algebra.state(Randomness).varies(level) and meets(algebra, used, RETRY):
                yield used, rel("<=", chance, used.right)


def _between_bounds(algebra: Algebra, atom: Atom) -> Bounds:
    match atom.args[0].powers():
        case [(part, 2)] if len(atom.term.args) == 1:
            varies, u = algebra.state(Randomness).varies, part.term
            lows, highs = (
                [end.term for end, _ in ends if not varies(end.term)] for ends in algebra.signs.bounds(part, part.form)
            )
            for a, b, name in product(lows, highs, ("the Bhatia–Davis inequality", "Popoviciu's inequality")):
                yield (used := instance(name, U=u, a=a, b=b)), used.statement


def _best_predictor(algebra: Algebra, atom: Atom) -> Bounds:
    """2E[UY] ≤ E[U²] + E[E[Y | X]²] for a function U of X, since E[Y | X] is the nearest such function to Y."""
    known = algebra.state(Randomness).is_known
    for inner in list(algebra.atoms) if len(atom.term.args) == 1 else ():
        if inner.kind == "expect" and inner.term.args[1:]:
            ((y, u),) = atom.args[0].split(lambda part: not known(part.term, inner.term.args[1:])).items()  # noqa: B023
            for side in (u, -u) if y == inner.args[0] else ():
                square = node("expect", (side.term - inner.term) ** 2)
                yield "the conditional mean is the best predictor", rel(">=", square, 0)


_THEOREMS: tuple[Callable[[Algebra, Atom], Bounds], ...] = (
    _between_bounds,
    _best_predictor,
    lambda algebra, atom: (("Jensen's inequality", fact) for fact in _jensen(algebra, atom)),
    _cauchy_schwarz,
    partial(_tail_bound, name="Markov's inequality"),
    partial(_tail_bound, name="Chebyshev's inequality"),
)


def by_named_inequalities(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Take in each theorem's instances for the expectations at hand, until the sign follows."""
    atoms = [atom for atom in form.all_atoms() if atom.kind == "expect"]
    learned = False
    for theorem in _THEOREMS if atoms else ():
        mark, bounds = len(algebra.progress.cited), [bound for atom in atoms for bound in theorem(algebra, atom)]
        del algebra.progress.cited[mark:]
        for reason, fact in bounds:
            algebra.learn(fact, because=reason)
        if bounds and algebra.signs.thoroughly(form, allowed):
            return True
        learned |= bool(bounds)
    return learned and algebra.has_sign(form, allowed)


def by_monotonicity(algebra: Algebra, form: Form, allowed: int) -> bool:
    """A linear combination of expectations is one expectation, which has the sign of what it averages.

    With a symbol for each average that is left, that is a statement about numbers, which may be split into cases.
    """
    parts = form.split(lambda atom: atom.kind == "expect" and len(atom.term.args) == 1)
    if allowed == NONZERO or not any(part.atom for part in parts) or algebra.state(Randomness).varies(form.term):
        return False
    body = algebra.total(factor * (part.atom.args[0] if part.atom else part) for part, factor in parts.items())
    numbers: dict[Term, Term] = {}

    def plain(term: Term) -> Term:
        if term.op in AVERAGES:
            if algebra.variables.scope(term.free) or any(
                name.op == "sym" and name not in form.free for name in term.free
            ):
                raise Stuck("an average depends on an index")
            return numbers.setdefault(term, algebra.variables.new_symbol())
        term = term.with_args(map(plain, term.args))
        return node("cases", 1, term.args[0], 0, TRUE) if term.op == "call" and term.function == "indicator" else term

    goal = rel(RELATIONS[allowed], plain(body.term), 0)
    facts = (fact for fact in algebra.facts.known if not fact.has((*AVERAGES, *DECLARATIONS)))
    algebra.use("expectation is monotone")
    return algebra.apart(*(fact for fact in facts if not algebra.variables.scope(fact.free))).prove(goal)


def by_outcomes(algebra: Algebra, form: Form) -> bool:
    """An identity between expectations of functions that are defined by cases may hold at each outcome."""
    by_cases = any(atom.kind in ("indicator", "abs", "cases") for atom in form.all_atoms())
    return by_cases and by_monotonicity(algebra, form, NULL)
