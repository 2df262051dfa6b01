"""A sample has finitely many members of a family. It counts only if it extends to obey the facts everywhere."""

from __future__ import annotations

from ...terms import INFINITY, INTEGERS, Term
from ...terms.statements import family_of, indices_of, quantifiers, shift_of, unquantified


def extends(fact: Term, facts: list[Term]) -> bool:
    """Whether a fact that holds at the sampled indices can be made to hold at all the others.

    It can if it says the same of each member, for the others can be copies. It can if it is the only rule for a family,
    and gives or bounds each member by a formula in the earlier ones that is defined everywhere.
    """
    unbounded = _unbounded_indices(fact)
    if not unbounded or _is_uniform(fact):
        return all(map(_is_uniform, _other_facts(fact, facts))) if unbounded else True
    body = unquantified(fact)
    if len(unbounded) > 1 or body.op != "rel" or _other_facts(fact, facts) or INTEGERS in fact.args:
        return False
    (index,) = unbounded
    for last, formula in (body.args, body.args[::-1]):
        shifts = _shifts(last, index) if last.op == "idx" else []
        earlier = [shift for use in formula.find(("idx",)) if use.head is last.head for shift in _shifts(use, index)]
        known = [shift for shift in (*shifts, *earlier) if shift is not None]
        if (
            len(shifts) == 1
            and len(known) == 1 + len(earlier)
            and _is_total(formula)
            and all(one < known[0] for one in known[1:])
        ):
            return True
    return False


def _unbounded_indices(fact: Term) -> list[Term]:
    """The indices that the fact quantifies over infinitely many values."""
    return [
        binder.args[0]
        for binder in quantifiers(fact)
        if not any(group.is_a("range", "finite") and INFINITY not in group.args for group in binder.args[2:])
    ]


def _is_uniform(fact: Term) -> bool:
    """Whether each such index occurs only as it stands, in an index or compared with another."""
    unbounded = set(_unbounded_indices(fact))
    holders = (part for part in unquantified(fact).walk() if not unbounded.isdisjoint(part.args))
    return all(
        part.is_a("idx", "entry")
        or (unbounded.issuperset(part.args) and (part.op == "rel" or part.function == "delta"))
        for part in holders
    )


def _other_facts(fact: Term, facts: list[Term]) -> list[Term]:
    """The other facts about infinitely many values of one of its families."""
    families = set(map(family_of, fact.find(("idx", "entry"))))
    others = (other for other in facts if _unbounded_indices(other) and unquantified(other) is not unquantified(fact))
    kinds = (other for other in others if not unquantified(other).is_a("random") and not other.has(("space",)))
    return [other for other in kinds if not families.isdisjoint(other.free)]


def _shifts(member: Term, index: Term) -> list[int | None]:
    return [shift_of(slot, index) for slot in indices_of(member) if index in slot.free]


def _is_total(formula: Term) -> bool:
    """Whether it has a value whatever the members in it are."""
    for part in formula.walk():
        plain = part.is_a("idx", "add", "neg", "mul") or part.function in ("exp", "sin", "cos", "abs")
        scaled = part.is_a("div", "pow") and part.args[1].op == "num" and isinstance(part.args[1].number, int)
        if part.has(("idx",)) and not (plain or scaled):
            return False
    return True
