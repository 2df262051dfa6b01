"""Induction on the upper limit of a sum or product."""

from __future__ import annotations

from ..terms import NATURALS0, Term, node, ordered, rel, substitute
from .algebra import Algebra, nested
from .area import Area
from .factoring import together
from .forms import Form
from .signs import NONNEGATIVE

#: The largest first value that is looked for.
LATEST_START = 6


@nested(2)
def _induct(algebra: Algebra, form: Form) -> bool:
    """D(n) = 0 for n ≥ n₀ if D(n₀) = 0, and D(n) = 0 gives D(n + 1) = 0. No other fact about n is used."""
    limits = (part.args[3] for atom in form.atoms() for part in atom.term.walk() if part.op in ("sum", "prod"))
    for n in ordered({symbol for limit in limits for symbol in limit.free & form.free if symbol.op == "sym"}):
        size = algebra.normal(n)
        if n not in algebra.ledger.bound and size.atom and algebra.signs.is_integer(size):
            starts = [k for k in range(LATEST_START, -1, -1) if algebra.signs.shows(size - k, NONNEGATIVE)]
            for goal in dict.fromkeys((form.term, together(form)[1].term)) if starts else ():
                if algebra.attempt(lambda: _by_steps(algebra, goal, n, starts[0])):  # noqa: B023
                    algebra.use("induction")
                    return True
    return False


def _by_steps(algebra: Algebra, goal: Term, n: Term, start: int) -> bool:
    if any(n in algebra.ledger.bound[symbol].domain.free for symbol in algebra.ledger.scope(goal.free)):
        return False
    facts = [fact for fact in (*algebra.facts, *algebra.ledger.conditions) if n not in fact.free]
    if not algebra.apart(*facts).equal(substitute(goal, {n: algebra.constant(start).term}), algebra.zero.term):
        return False
    facts += [node("member", n, NATURALS0), rel(">=", n, start)]
    general, following = algebra.apart(*facts), substitute(goal, {n: n + 1})
    if general.holds(rel("=", following, goal)):
        return True
    return algebra.apart(*facts, rel("=", goal, 0)).equal(following, algebra.zero.term) or general.equal(
        following, goal
    )


AREA = Area(searches=(_induct,))
