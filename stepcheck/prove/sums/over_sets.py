"""Sums over a set, or under a condition on the index."""

from ...terms import FLIPPED, INFINITY, OMITTED, ZERO, Term, conjuncts, node, substitute, sym
from ..core import Algebra, Area, membership
from ..forms import Form, Stuck
from ..signs import NONZERO
from .ranges import linear


def sum_over(algebra: Algebra, term: Term) -> Form | None:
    """A sum over a listed set is written out. One over a set that only has a name is linear, if the set is finite."""
    name, body, group = term.args
    if group.op == "range" or (group.op == "numbers" and group.numbers in ("N", "N0")):
        ends = group.args or (ZERO + int(group.numbers == "N"), INFINITY)
        return algebra.normal(node("sum", name, body, *ends))
    if group.op == "and":
        return _sum_where(algebra, term)
    if group.op == "finite":
        members = [algebra.normal(member) for member in group.args]
        if not all(algebra.signs.shows(a - b, NONZERO) for at, a in enumerate(members) for b in members[:at]):
            raise Stuck("the members of the set may not be distinct")
        return algebra.total([algebra.normal(substitute(body, {name: member})) for member in group.args])
    if group is OMITTED:  # each letter has a range of its own
        group = sym(f"#values of {name.name}")
    if not group.is_a("sym", "idx") or name in group.free:
        return None
    algebra.use("a sum over a named set has finitely many terms")

    def atom(part: Form) -> Form:
        renamed = algebra.bind(name, group, node("sum_over", index, part.term, group))
        part = algebra.trusted(substitute(part.term, {index: renamed}))
        return algebra.opaque(node("sum_over", renamed, part.term, group), part)

    index = algebra.bind(name, group, term)
    return linear(algebra, algebra.normal(substitute(body, {name: index})), index, atom)


def _sum_where(algebra: Algebra, term: Term) -> Form | None:
    """A sum over a range and one further condition on the index: `≠` leaves out a term, and `<` or `>` moves an end."""
    name, body, group = term.args
    match sorted(conjuncts(group), key=lambda part: part.op):
        case [member, condition] if member.op == "member" and member.args[0] is name and condition.op == "rel":
            domain = member.args[1]
            symbol = condition.relation if condition.args[0] is name else FLIPPED[condition.relation]
            others = [side for side in condition.args if name not in side.free]
        case _:
            return None
    if domain.op != "range" or name not in condition.args or len(others) != 1:
        return None
    (low, high), (j,) = domain.args, others
    algebra.need(*membership(j, domain) or ())
    parts = {"<": (low, j - 1), "<=": (low, j), "=": (j, j), ">=": (j, high), ">": (j + 1, high)}
    if symbol != "!=":
        return algebra.normal(node("sum", name, body, *parts[symbol]))
    whole = algebra.attempt(lambda: algebra.normal(node("sum", name, body, low, high) - substitute(body, {name: j})))
    if whole is not None:
        return whole
    return algebra.total([algebra.normal(node("sum", name, body, *parts[side])) for side in "<>"])


AREA = Area(values={"sum_over": sum_over})
