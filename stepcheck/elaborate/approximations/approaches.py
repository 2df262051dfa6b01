"""In which limit an approximation is meant: as it is stated, or else as the order of its terms shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ...terms import INFINITY, ONE, ZERO, Context, Term, ordered, transform, value_of
from ...terms.approximations import Approach, is_similar
from ...terms.patterns import GAPS
from .. import spelling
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


def approach_of_order(claim: Term, gauge: Term, beside: Term) -> Approach | None:
    """An order term is smaller than the terms `beside` it. If they do not tell, the letter does."""
    symbols = _symbols(gauge.free or claim.free)
    rising = [x for x in symbols if min(_degrees_about(gauge, x, centre(gauge, x)) or (0,)) > 0]
    variable = _likeliest(rising or symbols)
    if variable is None:
        return None
    point = centre(gauge, variable)
    own, others = (_degrees_about(term, variable, point) for term in (gauge, beside))
    if point is not ZERO:
        return Approach(variable, point) if own and not spelling.is_whole(variable) else None
    if own and others and beside is not ZERO and len(set(own + others)) > 1:
        if min(own) >= max(others):
            return None if spelling.is_sample_size(variable) else Approach(variable, ZERO)
        if max(own) <= min(others):
            return None if spelling.is_small(variable) else Approach(variable, INFINITY)
    if spelling.is_small(variable):
        return Approach(variable, ZERO)
    if spelling.is_whole(variable) or (own and max(own) < 0):
        return Approach(variable, INFINITY)
    return Approach(variable, ZERO) if own and min(own) > 0 and beside is not ZERO else None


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
    """Whether the facts let the variable come near the point."""
    variable, point = approach[:2]
    place = float("inf") if point is INFINITY else value_of(point)
    for relation, bound in bounds_on(variable, list(context.facts)):
        if bound is point and relation[0] == {"+": "<", "-": ">"}.get(approach.side):
            return False
        if (
            place is not None
            and (end := value_of(bound)) is not None
            and (end > place if relation[0] == ">" else end < place)
        ):
            return False
    return not any(
        fact.relation == "=" and fact.args[0] is variable and not fact.args[1].free for fact in context.facts
    )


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
        symbols = [symbol for symbol in symbols if symbol not in right.free]
    found = [Approach(x, point) for x in symbols for point in (centre(right, x), INFINITY)]
    found += [Approach(x, ZERO, "+") for x in symbols] + [
        Approach(x, ONE) for x in symbols if symbols == [x] and x in right.free
    ]
    plausible = (one for one in found if one.point is INFINITY or not spelling.is_sample_size(one.variable))
    yield from [one.statement for one in plausible if is_within_reach(one, context)][:_MOST_RIVALS]
