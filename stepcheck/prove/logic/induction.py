"""Induction on a whole number: the upper limit of a sum or product, an exponent, or the argument of a factorial."""

from functools import partial
from itertools import product

from ...terms import INTEGERS, WEAK, Term, node, rel, substitute, value_of
from ..core import Algebra, Area, nested
from ..forms import Form, together
from ..signs import NULL, RELATIONS
from .statements import can_split


def _sizes(algebra: Algebra, form: Form, allowed: int) -> list[Term]:
    """The whole symbols that the form depends on in a way that a step from n to n + 1 can simplify."""
    parts = [part for atom in form.atoms() for part in atom.term.walk()]
    places = [part.args[3] for part in parts if part.is_a("sum", "prod")]
    if allowed != NULL:
        places += [atom.term for atom in form.atoms("exp", "pow", "gamma")]
    general = (fact for fact in algebra.facts.given if fact.op == "forall")
    recurring = (fact for fact in general if any(fact.args[0] in one.args for one in fact.find(("add",))))
    sequences = frozenset().union(*(fact.free for fact in recurring))
    places += [index for part in parts if part.op == "idx" and part.head in sequences for index in part.args]
    symbols = (part for place in places for part in place.walk() if part.op == "sym" and part in form.free)
    whole = (
        n for n in dict.fromkeys(symbols) if n not in algebra.variables.bound and can_split(algebra, [n], form.term)
    )
    return [n for n in whole if (size := algebra.normal(n)).atom and algebra.signs.is_integer(size)]


def _sign_by_induction(algebra: Algebra, form: Form, allowed: int) -> bool:
    """P(n) for n₀ ≤ n ≤ n₁ follows from P(n₀), and from P(n) ⇒ P(n + 1) for n₀ ≤ n < n₁.

    No other fact about n is used.
    """
    goals = dict.fromkeys((form.term, together(form)[1].term) if allowed == NULL else (form.term,))
    for n in _sizes(algebra, form, allowed):
        size = algebra.normal(n)
        lower, upper = (
            [bound.term for bound, _ in bounds if algebra.signs.is_integer(bound) and n not in bound.free]
            for bounds in algebra.signs.bounds(size.atoms()[0], algebra.one)
        )
        numbers = sorted((start for start in lower if not start.free), key=lambda start: value_of(start) or 0)
        starts = [start for start in lower if start.free][:1] + numbers[-1:]
        for start, goal in product(starts, goals):
            if algebra.attempt(partial(_by_steps, algebra, rel(RELATIONS[allowed], goal, 0), n, start, upper)):
                algebra.use("induction")
                return True
    return False


def _by_steps(algebra: Algebra, claim: Term, n: Term, start: Term, ends: list[Term]) -> bool:
    if any(n in algebra.variables.bound[symbol].domain.free for symbol in algebra.variables.scope(claim.free)):
        return False
    facts = [fact for fact in algebra.facts.assumed if n not in fact.free]
    if not algebra.apart(*facts, *(rel("<=", start, end) for end in ends)).prove(substitute(claim, {n: start})):
        return False
    facts += [node("member", n, INTEGERS), rel(">=", n, start), *(rel("<", n, end) for end in ends)]
    general, following = algebra.apart(*facts), substitute(claim, {n: n + 1})
    step = rel(WEAK.get(claim.relation, claim.relation), following.args[0], claim.args[0])
    ways = [partial(general.prove, step)] if claim.relation != "!=" else []
    return (bool(ways) and general.holds(step)) or algebra.goals.first_of(
        [*ways, lambda: algebra.apart(*facts, claim).prove(following)]
    )


@nested(2)
def _zero_by_induction(algebra: Algebra, form: Form) -> bool:
    return _sign_by_induction(algebra, form, NULL)


AREA = Area(searches=(_zero_by_induction,), signs=(_sign_by_induction,))
