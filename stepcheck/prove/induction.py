"""Induction on a whole number: the upper limit of a sum or product, an exponent, or the argument of a factorial."""

from __future__ import annotations

from ..terms import NATURALS0, Term, node, number, rel, substitute
from .algebra import Algebra, nested
from .area import Area
from .factoring import together
from .forms import Form
from .monotony import facts_of
from .signs import NONNEGATIVE, RELATIONS, ZERO

#: The largest first value that is looked for.
LATEST_START = 12


def _sizes(algebra: Algebra, form: Form, mask: int) -> list[Term]:
    """The whole symbols that the form depends on in a way that a step from n to n + 1 can simplify."""
    parts = [part for atom in form.atoms() for part in atom.term.walk()]
    places = [part.args[3] for part in parts if part.op in ("sum", "prod")]
    if mask != ZERO:
        places += [atom.term for atom in form.atoms("exp", "pow", "gamma")]
    symbols = (part for place in places for part in place.walk() if part.op == "sym" and part in form.free)
    whole = (n for n in dict.fromkeys(symbols) if n not in algebra.ledger.bound)
    return [n for n in whole if (size := algebra.normal(n)).atom and algebra.signs.is_integer(size)]


def _sign_by_induction(algebra: Algebra, form: Form, mask: int) -> bool:
    """P(n) for n ≥ n₀ follows from P(n₀) and from P(n) ⇒ P(n + 1). No other fact about n is used."""
    goals = dict.fromkeys((form.term, together(form)[1].term) if mask == ZERO else (form.term,))
    for n in _sizes(algebra, form, mask):
        starts = (k for k in range(LATEST_START, -1, -1) if algebra.signs.shows(algebra.normal(n) - k, NONNEGATIVE))
        start = next(starts, None)
        for goal in goals if start is not None else ():
            if algebra.attempt(lambda: _by_steps(algebra, rel(RELATIONS[mask], goal, 0), n, start or 0)):  # noqa: B023
                algebra.use("induction")
                return True
    return False


def _by_steps(algebra: Algebra, claim: Term, n: Term, start: int) -> bool:
    if any(n in algebra.ledger.bound[symbol].domain.free for symbol in algebra.ledger.scope(claim.free)):
        return False
    facts = [fact for fact in facts_of(algebra) if n not in fact.free]
    if not algebra.apart(*facts).prove(substitute(claim, {n: number(start)})):
        return False
    facts += [node("member", n, NATURALS0), rel(">=", n, start)]
    general, following = algebra.apart(*facts), substitute(claim, {n: n + 1})
    step = rel(claim.data if claim.data == "=" else claim.data[0] + "=", following.args[0], claim.args[0])
    if claim.data != "!=" and general.holds(step):
        return True
    return algebra.apart(*facts, claim).prove(following) or (claim.data != "!=" and general.prove(step))


@nested(2)
def _zero_by_induction(algebra: Algebra, form: Form) -> bool:
    return _sign_by_induction(algebra, form, ZERO)


AREA = Area(searches=(_zero_by_induction,), signs=(_sign_by_induction,))
