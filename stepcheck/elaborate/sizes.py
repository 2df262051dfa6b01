"""The defaults for sizes, and the range that facts give to a symbol."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from math import ceil, floor

from ..terms import (
    FLIPPED,
    INFINITY,
    INTEGERS,
    NATURALS,
    NATURALS0,
    ONE,
    REALS,
    ZERO,
    Relation,
    Term,
    call,
    node,
    number,
    ordered,
    value_of,
)
from ..terms.statements import AVERAGES, DECLARATIONS, index_symbols, random_heads, unquantified
from . import spelling
from .problem import Problem, Refusal


def sizes_in(term: Term) -> Iterator[Term]:
    """The symbols and members of families in the upper limit of a sum, product or range, and in a dimension."""
    for part in term.find(("sum", "prod", "range", "space", "identity", "zeros", "ones")):
        for size in {"sum": part.args[3:], "prod": part.args[3:], "range": part.args[1:]}.get(part.op, part.args):
            if size.op == "add" and not any(arg.free for arg in size.args[1:]):
                size = size.args[0]
            if (
                size.op == "mul"
                and len(size.args) == 2
                and size.args[0].op == "num"
                and spelling.is_whole(size.args[1])
            ):
                size = size.args[1]
            if size.is_a("sym", "idx") and size.head in term.free:
                yield size


def fix_sizes(problem: Problem) -> None:
    """A size is an integer. It is at least 1 where the author is silent, and at least 0 if it is random."""
    sizes = dict.fromkeys(size for term in (problem.claim, *problem.stated) for size in sizes_in(term))
    if not sizes:
        return
    random, least = random_heads(problem.facts), _Least([*problem.stated, *problem.premises], sizes)
    implied = []
    for size in sizes:
        _check_whole(problem, size)
        low = least.of(size)
        low = int(size.head not in random) if low is None else low
        fact = node("member", size, NATURALS if low > 0 else NATURALS0 if low == 0 else INTEGERS)
        for index in ordered(index_symbols(size)):
            fact = node("forall", index, fact)
        implied.append(fact)
    problem.facts = tuple(dict.fromkeys((*implied, *problem.facts)))


def _check_whole(problem: Problem, size: Term) -> None:
    """The s of a sum from −s to s may be half an odd number, and a real x in n ≤ x may be any number."""
    groups = [fact.args[1] for fact in problem.stated if fact.op == "member" and fact.args[0] is size]
    if any(group in (NATURALS, NATURALS0, INTEGERS) or group.op == "range" for group in groups):
        return
    values = (value_of(bound) for relation, bound in bounds_on(size, problem.stated) if relation == "=")
    if any(value and value.denominator > 1 for value in values):
        raise Refusal(f"{size.name} is a size, and is not a whole number")
    symmetric = any(total.args[2:] == (-size, size) for total in problem.claim.find(("sum", "prod")))
    if REALS in groups or (
        (symmetric or any(group.op == "interval" for group in groups)) and not spelling.is_count(size)
    ):
        raise Refusal(f"it is not stated whether {size.name} is a whole number")


class _Least:
    """How small the facts let a whole number be. Any negative answer means that it may be negative."""

    def __init__(self, facts: list[Term], sizes: Collection[Term]) -> None:
        self.facts, self.sizes = list(map(unquantified, facts)), sizes

    def of(self, name: Term, seen: frozenset[Term] = frozenset()) -> int | None:
        """None if the facts are silent."""
        about = [fact for fact in self.facts if name.head in fact.free] if name not in seen else []
        return max((low for fact in about if (low := self._under(name, fact, seen | {name})) is not None), default=None)

    def _under(self, name: Term, fact: Term, seen: frozenset[Term]) -> int | None:
        if fact.has((*AVERAGES, *DECLARATIONS, "space", "identity")) or fact.relation == "!=":
            return None
        subject = next((side for side in fact.args if side.head is name.head), None)
        if subject is None or not fact.is_a("rel", "member"):
            return -1 if self._reaches(name, fact, seen) else None
        if fact.op == "member" and fact.args[1] is INTEGERS:
            return -1
        if fact.op == "member" and fact.args[1].op == "finite":
            return min(self._from(name, "=", member, seen) or 0 for member in fact.args[1].args)
        if subject is not fact.args[0] and fact.relation == "=" and fact.args[0].is_a("sym", "sum", "call"):
            return None  # it gives the value of the other side
        lows = (self._from(name, *bound, seen) for bound in bounds_on(subject, [fact]))
        return max((low for low in lows if low is not None), default=None)

    def _from(self, name: Term, relation: Relation, bound: Term, seen: frozenset[Term]) -> int | None:
        value = value_of(bound)
        if relation[0] == "<":
            return -1 if value is not None and value < 1 + (relation == "<") else None
        if value is not None:
            return floor(value) + 1 if relation == ">" else ceil(value)
        if bound.is_a("sym", "idx") and ((low := self.of(bound, seen)) is not None or relation != "="):
            return None if low is None else low + (relation == ">")
        counts = all(part.is_a("add", "mul", "num") or part in self.sizes for part in bound.walk())
        return None if counts or bound.function == "trace" or (relation != "=" and not bound.has(("neg",))) else -1

    def _reaches(self, name: Term, fact: Term, seen: frozenset[Term]) -> bool:
        """Whether a fact in which the name does not stand alone may still be about its range."""
        if fact.has(("sum", "prod", "optimum")):
            return False
        if fact.free == {name} or call("abs", name) in fact.args:
            return True
        if fact.op == "or":
            return any(name in part.args for part in fact.args)
        shifted = [
            side for side in fact.args if side.op == "add" and name in side.free and not side.has(("div", "idx"))
        ]
        if fact.relation != "=" or not shifted:
            return False
        return shifted[0] is fact.args[0] or (fact.args[0].op == "sym" and self.of(fact.args[0], seen) is not None)


def bounds_on(symbol: Term, facts: Iterable[Term]) -> list[tuple[Relation, Term]]:
    """Each comparison of the bare symbol with something else that the facts make, with the symbol on the left."""
    found: list[tuple[Relation, Term]] = []
    for fact in facts:
        if fact.op == "rel" and fact.args[0] is symbol:
            found.append((fact.relation, fact.args[1]))
        elif fact.op == "rel" and fact.args[1] is symbol and not fact.has(("expect", "variance", "probability")):
            found.append((FLIPPED[fact.relation], fact.args[0]))
        elif fact.op == "member" and fact.args[0] is symbol:
            group = fact.args[1]
            if group in (NATURALS, NATURALS0):
                found.append((">=", ONE if group is NATURALS else ZERO))
            elif group.is_a("interval", "range"):
                ends = group.ends if group.op == "interval" else "[]"
                found.append((">" if ends[0] == "(" else ">=", group.args[0]))
                found.append(("<" if ends[1] == ")" else "<=", group.args[1]))
            elif group.op != "numbers":
                found.append(("=", group))
    return found


def whole_range(symbol: Term, facts: list[Term]) -> Term | None:
    """The integers that the facts allow, if they come to a lower bound and at most one upper bound."""
    lows: list[Term] = []
    highs: list[Term] = []
    for fact in facts:
        if not (bounds := bounds_on(symbol, [fact])):
            return None
        for relation, bound in bounds:
            value = value_of(bound)
            if relation in ("=", "!=") or symbol in bound.free or (value is not None and value.denominator > 1):
                return None
            step = {">": 1, "<": -1}.get(relation, 0)
            end = number(value + step) if value is not None else bound + step if step else bound
            if bound is not INFINITY:
                (lows if relation[0] == ">" else highs).append(end)
    if len(lows) > 1 and all(low.op == "num" for low in lows):
        lows = [max(lows, key=lambda low: low.number)]
    return node("range", lows[0], *highs or [INFINITY]) if len(lows) == 1 >= len(highs) else None
