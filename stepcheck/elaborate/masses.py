"""Discrete variables under a sum over all their values, as in E[X] = Σ x P(X = x)."""

from __future__ import annotations

from ..terms import OMITTED, Term, conjuncts, node, replace, transform
from ..terms.statements import AVERAGES, DECLARATIONS, unquantified
from . import spelling
from .densities import conditional, is_unranged
from .problem import Problem


def _gives_a_value(event: Term) -> bool:
    """Whether it is like X = x or Xₜ = k."""
    if event.relation != "=" or event.args[1].op != "sym" or not event.args[0].is_a("sym", "idx"):
        return False
    return spelling.is_capital(event.args[0]) and not spelling.is_capital(event.args[1])


def write_out_masses(problem: Problem) -> None:
    """There P(X = x, Y = y) is a joint density, and E[g(Y)] is Σ g(y) P(Y = y), if nothing else is said of X and Y."""
    summed = {total.args[0] for total in problem.claim.find(("sum", "sum_over")) if is_unranged(total)}
    chances = problem.find(("probability",)) if summed else []
    events = [event for chance in chances for arg in chance.args for event in conjuncts(arg)]
    if not all(map(_gives_a_value, events)):
        return
    values = {event.args[0]: event.args[1] for event in events}
    sets = {spelling.set_of_values(value) for value in values.values()}
    heads = {variable.head for variable in values}
    if summed.isdisjoint(values.values()) or not len(sets) == len(values) == len(set(events)):
        return
    if any(not variable.free.isdisjoint((*summed, *values.values())) for variable in values):
        return

    averaged = frozenset().union(*(fact.free for fact in problem.stated if fact.has((*AVERAGES, *DECLARATIONS))))

    def written_out(part: Term) -> Term:
        if part.op == "probability":
            left, *givens = ([event.args[1] for event in conjuncts(arg)] for arg in part.args)
            return conditional("P", left, [value for group in givens for value in group])
        if not part.is_a("expect", "variance") or not all(given in events for given in part.args[1:]):
            return part
        body, at = part.args[0], [given.args[1] for given in part.args[1:]]
        own = [value for name, value in values.items() if name in body.free]
        names = {name.head for name in body.find(("sym", "idx"))} & body.free - values.keys()
        others = (name in averaged or spelling.may_be_random(name) for name in names)
        if not own or any(others) or not body.free.isdisjoint(values.values()) or not set(own).isdisjoint(at):
            return part

        def mean(term: Term) -> Term:
            total = replace(term, values) * conditional("P", own, at)
            for value in own:
                total = node("sum_over", value, total, OMITTED)
            return total

        return mean(body) if part.op == "expect" else mean(body**2) - mean(body) ** 2

    kept = [
        fact for fact in problem.facts if (core := unquantified(fact)).op != "random" or core.args[0].head not in heads
    ]
    claim, *facts = (transform(term, written_out) for term in (problem.claim, *kept))
    if all(term.free.isdisjoint(heads) for term in (claim, *facts)):
        problem.claim, problem.facts = claim, tuple(facts)
