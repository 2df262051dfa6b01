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
    ZERO,
    Relation,
    Term,
    node,
    number,
    ordered,
    value_of,
)
from ..terms.statements import AVERAGES, DECLARATIONS, index_symbols, random_heads, unquantified
from .problem import Problem


def sizes_in(term: Term) -> Iterator[Term]:
    """The symbols and members of families in the upper limit of a sum, product or range, and in a dimension."""
    for part in term.find(("sum", "prod", "range", "space", "identity", "zeros", "ones")):
        for size in {"sum": part.args[3:], "prod": part.args[3:], "range": part.args[1:]}.get(part.op, part.args):
            if size.op == "add" and not any(arg.free for arg in size.args[1:]):
                size = size.args[0]
            if size.op == "mul" and len(size.args) == 2 and size.args[0].op == "num":
                size = size.args[1]
            if size.is_a("sym", "idx") and size.head in term.free:
                yield size


def fix_sizes(problem: Problem) -> None:
    """A size is an integer. It is at least 1 where the author is silent, and at least 0 if it is random."""
    sizes = dict.fromkeys(size for term in (problem.claim, *problem.stated) for size in sizes_in(term))
    random = random_heads(problem.facts) if sizes else frozenset()
    implied = []
    for size in sizes:
        stated = [unquantified(fact) for fact in (*problem.stated, *problem.premises) if size.head in fact.free]
        groups = [group for fact in stated if (group := _leaves_room_for(size, fact, sizes))]
        default = NATURALS0 if size.head in random else NATURALS
        fact = node("member", size, next((one for one in (NATURALS, NATURALS0, INTEGERS) if one in groups), default))
        for index in ordered(index_symbols(size)):
            fact = node("forall", index, fact)
        implied.append(fact)
    problem.facts = tuple(dict.fromkeys((*implied, *problem.facts)))


def _leaves_room_for(size: Term, fact: Term, sizes: Collection[Term]) -> Term | None:
    """The least of ℕ, ℕ₀ and ℤ that holds every value that the fact allows, if it bears on the least value."""
    if fact.has(("sum", "prod", "optimum", "space", "identity", *AVERAGES, *DECLARATIONS)) or fact.relation == "!=":
        return None
    subject = next((side for side in fact.args if side.head is size.head), None)
    if subject is None or not fact.is_a("rel", "member"):
        bare = any(part.head is size.head for side in fact.args for part in (side, *side.args))
        shifted = fact.relation == "=" and fact.args[0].op == "add"
        return INTEGERS if fact.free == {size} or (bare and (fact.op == "or" or shifted)) else None
    group = fact.args[1]
    if fact.op == "member" and group.op == "numbers":
        return group if group in (NATURALS, NATURALS0, INTEGERS) else None
    if fact.op == "member" and group.op == "finite":
        bounds: list[tuple[Relation, Term]] = [("=", member) for member in group.args]
    else:
        bounds = bounds_on(subject, [fact])
    lows = []
    for relation, bound in bounds:
        value = value_of(bound)
        if value is None and relation == "=":
            positive = all(part.is_a("add", "mul", "num") or part in sizes for part in bound.walk())
            defines_another = subject is not fact.args[0] and fact.args[0].op == "sym"
            lows += [] if positive or defines_another or bound.function in ("trace", "rank") else [-1]
        elif value is not None and relation[0] != "<":
            lows.append(floor(value) + 1 if relation == ">" else ceil(value))
        elif value is not None and value < 1 + (relation == "<") and fact.op == "rel":
            lows.append(-1)
    return None if not lows else NATURALS if min(lows) > 0 else NATURALS0 if min(lows) == 0 else INTEGERS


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
