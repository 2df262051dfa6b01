"""Facts about some members of a family, as in x₁, …, xₙ > 0.

If the claim and the facts look at no other member, the others may as well be copies of these, independent ones if these
are independent. Then each fact holds for every index, which is the form that most rules know.
"""

from collections.abc import Callable, Iterator
from functools import cache

from ...terms import OMITTED, SCOPES, ZERO, Term, node, rel, substitute
from ...terms.statements import NOTES, family_of, indices_of, quantifiers, unquantified
from ..core import Algebra

#: A family, and one place among its indices.
Slot = tuple[Term, int]


def widened(
    claim: Term, facts: tuple[Term, ...], start: Callable[[tuple[Term, ...]], Algebra]
) -> tuple[tuple[Term, ...], list[Term]]:
    """The facts without the ranges that make no difference, and the conditions, such as n ≥ 2, for that."""
    binders = [binder for fact in facts for binder in quantifiers(fact)]
    ranged = [binder for binder in binders if len(binder.args) > 2 and _slots(binder)]
    if not ranged:
        return facts, []
    algebra = cache(lambda: start(tuple(fact for fact in facts if fact.op != "forall")))
    terms = (claim, *(fact for fact in facts if fact.op not in NOTES))
    dropped: set[Term] = set()
    conditions: dict[Term, None] = {}
    for binder in ranged:
        slots = _slots(binder)
        while new := [own for other in binders if (own := _slots(other)) & slots and own - slots]:
            slots = slots.union(*new)
        within, group = binder.args[2], [other for other in binders if _slots(other) & slots]
        if all(_can_be_copied(other, group) and other.args[2:] in ((), (within,)) for other in group):
            needs = [need for term in terms for need in _outside(term, slots, within, algebra, frozenset())]
            if None not in needs:
                dropped.add(binder)
                conditions.update(dict.fromkeys(filter(None, needs)))

    def without_ranges(fact: Term) -> Term:
        if fact.op != "forall":
            return fact
        index, body = fact.args[0], without_ranges(fact.args[1])
        if fact in dropped and body.is_a("iid", "independent") and len(body.args) == 1:
            return body
        return fact.with_args((index, body, *(() if fact in dropped else fact.args[2:])))

    return tuple(map(without_ranges, facts)), list(conditions)


def _slots(binder: Term) -> set[Slot]:
    members = binder.args[1].find(("idx", "entry"))
    places = ((one, at, index) for one in members for at, index in enumerate(indices_of(one)))
    return {(family_of(one), at) for one, at, index in places if binder.args[0] in index.free}


def _can_be_copied(binder: Term, group: list[Term]) -> bool:
    """Whether the fact says the same of each member, and of two members at most that they are unrelated."""
    index, body = binder.args[0], unquantified(binder)
    statement = body.args[1] if body.op == "implies" else body
    paired = any(other is not binder and unquantified(other) is body for other in group)
    if paired and statement.op != "independent" and ZERO not in statement.args:
        return False
    holders = (part for part in statement.walk() if index in part.args)
    return all(part.is_a("idx", "entry") for part in holders)


def _outside(
    term: Term, slots: set[Slot], within: Term, algebra: Callable[[], Algebra], inside: frozenset[Term]
) -> Iterator[Term | None]:
    """For each index that is not shown to be in the range, the condition under which it is, or else None."""
    if not term.has(("idx", "entry")) or (term.is_a("iid", "independent") and len(term.args) == 1):
        return
    args = term.args
    if term.op in SCOPES:
        domain = _domain(term)
        if domain in (within, OMITTED):
            inside |= set(term.bound)
        else:
            inside -= set(term.bound)
            known = len(term.bound) == 1 and domain is not None
            names = {x: algebra().bind(x, domain if known and domain else node("tuple"), term) for x in term.bound}
            args = (substitute(args[1], names), *args[2:])
    elif term.is_a("idx", "entry"):
        for at, index in enumerate(indices_of(term)):
            if (family_of(term), at) in slots and index not in inside:
                yield from _conditions(algebra(), index, within)
    for arg in args:
        yield from _outside(arg, slots, within, algebra, inside)


def _domain(binder: Term) -> Term | None:
    """The set over which a variable runs. A range that is left out is that of the family."""
    if binder.is_a("sum", "prod"):
        return OMITTED if binder.args[3] is OMITTED else node("range", *binder.args[2:])
    if binder.op == "forall":
        return binder.args[2] if binder.args[2:] else OMITTED
    if not binder.is_a("sum_over", "prod_over", "optimum"):
        return None
    sets = (part.args[1] for part in binder.args[2].find(("member",)) if part.args[:1] == binder.bound)
    return next(sets, None) if binder.args[2].is_a("member", "and") or binder.op == "optimum" else binder.args[2]


def _conditions(algebra: Algebra, index: Term, within: Term) -> Iterator[Term | None]:
    if algebra.holds(node("member", index, within)):
        return
    reaches = index.op == "num" and within.op == "range" and within.args[1].op == "sym"
    reaches = reaches and algebra.holds(rel(">=", index, within.args[0]))
    yield rel(">=", within.args[1], index) if reaches and not algebra.holds(rel("<", within.args[1], index)) else None
