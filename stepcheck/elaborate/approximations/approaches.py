"""In which limit an approximation is meant: as it is stated, or else as the order of its terms shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ...terms import (
    COMPLEXES,
    INFINITY,
    ONE,
    REALS,
    ZERO,
    Context,
    Relation,
    Term,
    call,
    conjuncts,
    ordered,
    transform,
    value_of,
)
from ...terms.approximations import Approach, is_similar
from ...terms.patterns import GAPS
from .. import spelling
from ..problem import Refusal
from ..sizes import bounds_on
from .degrees import Degrees, degrees, is_polynomial

#: So many limits are tried for a step that states none.
_MOST_RIVALS = 8


def stated_approach(claim: Term, context: Context) -> Approach | None:
    """The one that the claim names, or else the only one that the facts give for a symbol of it."""
    marks = (
        *(claim.args[2:] if claim.op == "similar" else ()),
        *(a for one in claim.find(("order",)) for a in one.args[1:]),
    )
    own = set(filter(None, map(Approach.of, marks)))
    given = own or set(filter(None, (_approach_in(fact, claim) for fact in context.facts)))
    return given.pop() if len(given) == 1 else None


def states_approach(claim: Term, context: Context) -> bool:
    marked = any(map(Approach.of, claim.find(("similar",)))) or any(order.args[1:] for order in claim.find(("order",)))
    return marked or any(is_similar(one, "tends", "much_less") and one.free & claim.free for one in context.facts)


def _approach_in(fact: Term, claim: Term) -> Approach | None:
    """Under v ≪ c or v/c ≪ 1, v tends to 0 and c stays. Under n ≫ 1, n tends to ∞."""
    if not is_similar(fact, "much_less"):
        found = Approach.of(fact)
        return found if found and found.variable in claim.free else None
    small, large = fact.args
    if any(side.op == "neg" or side is ZERO for side in fact.args):
        return None
    for side, point in ((small, ZERO), (large, INFINITY)):
        for symbol in (part for part in side.find(("sym",)) if part in claim.free):
            powers = degrees(small / large, symbol, symbol) or []
            if len(powers) == 1 and (powers[0] > 0 if point is ZERO else powers[0] < 0):
                return Approach(symbol, point, "+" if point is ZERO and not side.has(("call",)) else "")
    return None


def centre(term: Term, variable: Term) -> Term:
    """The a of a term that has the variable only in factors x − a. Otherwise it is 0."""
    holders = {part for part in term.walk() if variable in part.args}
    if len(holders) != 1 or (base := holders.pop()) is term or base.op != "add" or base.args[-1].op != "neg":
        return ZERO
    point = base.args[-1].args[0]
    return point if base is variable - point and variable not in point.free else ZERO


def distance(approach: Approach) -> Term:
    """What tends to 0 at a finite point. At ∞ it is the variable."""
    variable, point = approach[:2]
    return variable if point in (ZERO, INFINITY, -INFINITY) else variable - point


def _degrees_about(term: Term, variable: Term, point: Term) -> Degrees | None:
    return degrees(term, distance(Approach(variable, point)), variable)


def _symbols(symbols: Iterable[Term]) -> list[Term]:
    return [symbol for symbol in ordered(symbols) if symbol.op == "sym" and not spelling.is_word(symbol)]


def _likeliest(symbols: Sequence[Term]) -> Term | None:
    """The only one, the only one that is spelt as a small step, or the only one that is not spelt as a constant."""
    steps = [symbol for symbol in symbols if spelling.is_small(symbol)]
    moving = [symbol for symbol in symbols if not (spelling.looks_constant(symbol) or spelling.is_whole(symbol))]
    counts = [symbol for symbol in symbols if spelling.is_sample_size(symbol)]
    return next((group[0] for group in (symbols, steps, moving, counts) if len(group) == 1), None)


def explicit_part(term: Term) -> Term:
    """The term with 0 for what it leaves out."""

    def dropped(part: Term) -> Term:
        kept = [arg for arg in part.args if arg not in GAPS and arg is not ZERO] if part.op == "add" else part.args
        if part.op == "order" or (part.op == "neg" and kept[0] is ZERO) or (part.op == "add" and not kept):
            return ZERO
        return kept[0] if part.op == "add" and len(kept) == 1 else part.with_args(kept)

    return transform(term, dropped)


def approach_of_order(claim: Term) -> tuple[Approach | None, bool]:
    """The limit, and whether it is certain. An order term is smaller than the terms beside it, or its letter tells."""
    order = claim.args[1].find(("order",))[0]
    sums = (part for part in claim.args[1].find(("add",)) if order in part.args or -order in part.args)
    gauge, beside = order.args[0], explicit_part(next(sums, ZERO))
    symbols = _symbols(gauge.free or claim.free)
    rising = [x for x in symbols if min(_degrees_about(gauge, x, centre(gauge, x)) or (0,)) > 0]
    if (x := _likeliest(rising or symbols)) is None:
        return None, False
    point = centre(gauge, x)
    own, others = (_degrees_about(term, x, point) for term in (gauge, beside))
    if point is not ZERO:
        return Approach(x, point) if own and not spelling.is_whole(x) else None, True
    if own and others and beside is not ZERO and len(set(own + others)) > 1:
        if min(own) >= max(others):
            return None if spelling.is_sample_size(x) else Approach(x, ZERO), True
        if max(own) <= min(others):
            return None if spelling.is_small(x) else Approach(x, INFINITY), True
    if spelling.is_small(x):
        return Approach(x, ZERO), True
    if spelling.is_whole(x) or (own and max(own) < 0):
        return Approach(x, INFINITY), True
    return Approach(x, ZERO) if own and min(own) > 0 and beside is not ZERO else None, False


def approach_of_expansion(function: Term, shown: Term) -> Approach | None:
    """A polynomial is a Taylor polynomial. Other powers fall or rise in the order in which they are written."""
    shared = _symbols(function.free & shown.free)
    found: dict[Term, Approach] = {}
    for x in shared:
        point = centre(shown, x)
        powers, own = (_degrees_about(term, x, point) for term in (shown, function))
        if not powers or not any(powers) or (own and set(own) <= set(powers)):
            continue
        if spelling.is_sample_size(x) or (powers[0] > powers[-1] and not is_polynomial(powers)):
            found[x] = Approach(x, INFINITY)
        elif is_polynomial(powers) or powers[0] < powers[-1]:
            found[x] = Approach(x, point)
    small = [x for x in found if found[x].point is not INFINITY]
    variable = _likeliest(small or list(found))
    return found[variable] if variable else approach_of_sequence(shared * (len(shared) == 1))


def approach_of_sequence(symbols: Iterable[Term]) -> Approach | None:
    counts = [symbol for symbol in _symbols(symbols) if spelling.is_sample_size(symbol)]
    return Approach(counts[0], INFINITY) if len(counts) == 1 else None


def is_within_reach(approach: Approach, context: Context) -> bool:
    """Whether every fact about the variable plainly lets it come near the point, with all else held fixed."""
    facts = (part for fact in context.facts for part in conjuncts(context.unfold(fact)))
    return all(_allows(fact, approach) for fact in facts if approach.variable in fact.free)


def _allows(fact: Term, approach: Approach) -> bool:
    variable, point = approach[:2]
    if is_similar(fact, "tends", "much_less"):
        stated = _approach_in(fact, variable)
        return stated is not None and stated[:2] == approach[:2]
    if fact.relation == "!=" or (
        fact.op == "member" and fact.args[0] is variable and fact.args[1] in (REALS, COMPLEXES)
    ):
        return True
    if fact.op == "member" and fact.args[0] is variable and fact.args[1].op == "numbers":
        return point is INFINITY
    if fact.relation in ("<", "<=") and fact.args[0] is call("abs", variable):
        return point is ZERO and variable not in fact.args[1].free
    bounds = bounds_on(variable, [fact])
    return bool(bounds) and all(variable not in end.free and _is_no_bar(one, end, approach) for one, end in bounds)


def _is_no_bar(relation: Relation, bound: Term, approach: Approach) -> bool:
    """Whether the variable can obey a bound on its way. A symbol that bounds a small quantity is positive."""
    point, below = approach.point, relation[0] == ">"
    if relation == "=" or point is (INFINITY if not below else -INFINITY):
        return bound is point
    if bound is point:
        return approach.side != ("-" if below else "+")
    if point in (INFINITY, -INFINITY) or bound in (INFINITY, -INFINITY):
        return True
    place, end = value_of(point), value_of(bound)
    if place is not None and end is not None:
        return end <= place if below else end >= place
    size = bound.args[0] if below and bound.op == "neg" else None if below else bound
    return point is ZERO and size is not None and not size.has(("neg",))


def refuse_other_variables(claim: Term, approach: Approach, context: Context) -> None:
    """Another name may move with the variable: aₙ, the m of O(n + m), or a bound that sets the scale."""
    x = approach.variable
    others = ordered(claim.free - {x} - approach.point.free)
    gauges = [order.args[0] for order in claim.find(("order",))]
    summed = frozenset().union(*(part.free for gauge in gauges for part in gauge.find(("add",))))
    for name in (name for name in others if name.op == "sym"):
        grows = gauges and approach.point is INFINITY and (spelling.is_whole(name) or spelling.is_plain_capital(name))
        if spelling.mentions(name, x) or name in summed or grows:
            raise Refusal(f"it is not stated whether {name.name} stays fixed as {x.name} tends to its limit")
    for fact in (fact for fact in context.facts if is_similar(fact, "much_less") and x in fact.free):
        scales = fact.free - {x}
        combined = (part for part in claim.find(("add", "call", "pow", "apply")) if x in part.free)
        if any(not (scales <= part.free or _is_monomial(part, x)) for part in combined):
            raise Refusal(f"{x.name} is said to be small or large only beside another quantity")


def _is_monomial(term: Term, variable: Term) -> bool:
    return len(degrees(term, variable, variable) or ()) == 1


def rival_approaches(claim: Term, context: Context) -> Iterator[Term]:
    """The limits in which a claim might be meant, as facts. Of a stated one there is still the side."""
    if states_approach(claim, context):
        stated = stated_approach(claim, context)
        is_two_sided = stated and stated.point is not INFINITY and not stated.side
        if stated and is_two_sided and is_within_reach(above := stated._replace(side="+"), context):
            yield above.statement
        return
    if claim.op not in ("rel", "similar") or claim.args[0].op == "sym":
        return
    left, right = claim.args[:2]
    gauges = [order.args[0] for order in claim.find(("order",))]
    symbols = _symbols(frozenset().union(*(gauge.free for gauge in gauges)) or left.free)
    if is_similar(claim, "tends"):
        symbols = [] if approach_of_sequence(left.free - right.free) else _symbols(left.free - right.free)
    symbols.sort(key=lambda symbol: not spelling.is_sample_size(symbol))
    found = [Approach(x, point) for x in symbols for point in (centre(right, x), INFINITY)]
    found += [Approach(x, ZERO, "+") for x in symbols] + [
        Approach(x, ONE) for x in symbols if symbols == [x] and x in right.free
    ]
    usual, is_certain = approach_of_order(claim) if right.has(("order",)) else (None, False)
    found = [usual._replace(side="+")] * (usual.point is not INFINITY) if usual and is_certain else found
    plausible = (one for one in found if one.point is INFINITY or not spelling.is_sample_size(one.variable))
    yield from [one.statement for one in plausible if is_within_reach(one, context)][:_MOST_RIVALS]
