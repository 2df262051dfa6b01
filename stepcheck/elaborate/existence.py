"""What may be presumed to exist.

A series, an integral or a limit of something unknown may be taken to have a value, so that a side is defined, if
nothing stated says otherwise. The presumption never yields finiteness, a sign or a limit. `moments.py` does the same
for averages.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from math import inf

from ..terms import (
    INFINITY,
    NATURALS,
    NATURALS0,
    OMITTED,
    ONE,
    REALS,
    TWO,
    ZERO,
    E,
    Op,
    Term,
    node,
    ordered,
    replace,
    substitute,
    value_of,
)
from ..terms.distributions import is_heavy_tailed
from ..terms.statements import AVERAGES, DECLARATIONS, conclusion_of, random_heads, unquantified
from . import spelling
from .moments import Existence, Moments
from .problem import Problem
from .sizes import bounds_on
from .smoothness import ask_for_smoothness

_TOTALS: tuple[Op, ...] = ("sum", "prod", "sum_over", "prod_over", "integral", "integral_over")
_PROCESSES: tuple[Op, ...] = ("sum", "integral", "limit", "optimum", "expect", "variance")
_ENDLESS = (INFINITY, -INFINITY, REALS, NATURALS, NATURALS0)
#: How many ways of letting the unknowns decay are tried.
_MOST_RATES = 3**5


def write_out_processes(problem: Problem) -> None:
    """To give a name to Σ 1/n, or to the mean of a Cauchy law, does not make it a number."""
    for name, value in (fact.args for fact in problem.stated if fact.relation == "=" and fact.has(_PROCESSES)):
        is_operand = any(name in part.args for part in problem.claim.find(("add", "mul", "div")))
        if name.op == "sym" and is_operand and name not in value.free and _may_not_exist(value, problem):
            problem.claim = substitute(problem.claim, {name: value})


def _may_not_exist(value: Term, problem: Problem) -> bool:
    if value.op in AVERAGES:
        return any(is_heavy_tailed(part.args[1]) for part in problem.find(("distributed",)))
    return not value.free and value.op in _PROCESSES


def limit_presumptions(problem: Problem) -> None:
    claim = problem.claim
    if not claim.has((*_TOTALS, "limit", "at")) and not problem.find(DECLARATIONS):
        return
    facts = problem.supposed
    conclusion = claim.args[1] if claim.op == "implies" else claim
    decisive = set(_decisive(conclusion))
    totals = [part for part in claim.find(_TOTALS) if _is_presumed(part) and not _is_stated_finite(part, facts)]
    bounded = [total for total in totals if total in decisive and _is_finite_if_continuous(total)]
    if any(
        total in decisive.difference(bounded) or (total.is_a("prod", "prod_over") and _is_endless(total))
        for total in totals
    ):
        problem.no_proof = "it depends on whether a sum, product or integral converges, which is not stated"
    elif totals and not _may_converge(totals, facts):
        problem.no_proof = "a sum or integral in it may diverge under the assumptions"
    exchanged = _exchanged(claim, facts)
    if not all(map(_is_finite_if_continuous, exchanged)):
        problem.no_proof = "integrals may be exchanged only if they converge absolutely, which is not stated"
    ask_for_smoothness(problem, bounded + exchanged)
    if random := random_heads(problem.facts):
        moments, lacking = Moments(claim, facts, random), set()
        for average in claim.find(("expect", "variance", "covariance")):
            if moments.of(average) < (Existence.SHOWN if average in decisive else Existence.PRESUMED):
                lacking |= moments.linked(average.free)
        problem.add(*(node("integrable", head) for head in ordered(random - lacking - moments.heavy)))


def _decisive(statement: Term) -> Iterator[Term]:
    """The parts whose being finite is what the statement claims, or is the reason for a sign or a limit."""
    for part in statement.walk():
        if (
            part.op == "limit"
            or (part.op == "member" and part.args[1].is_a("numbers", "interval"))
            or (part.op == "rel" and (INFINITY in part.args or -INFINITY in part.args))
        ):
            yield from part.walk()
        elif part.op == "rel" and part.relation in ("<", ">", "!="):
            for inner in part.find(("div", "pow", "call")):
                squashed = inner.args[1:] if inner.op == "div" or (value_of(inner.args[-1]) or 0) > 0 else inner.args
                if inner.function not in ("sqrt", "abs", "log", "transpose", "trace", "det", "norm"):
                    yield from (one for arg in squashed for one in arg.walk())


def _unknowns(total: Term) -> set[Term]:
    """The heads of the functions and families through which the body depends on the variable."""
    return {use.head for use in total.args[1].find(("apply", "idx")) if not use.free.isdisjoint(total.bound)}


def _is_endless(total: Term) -> bool:
    limits = (part for limit in total.args[2:] for part in (limit, *limit.args))
    return any(limit in _ENDLESS or limit.op == "space" for limit in limits)


def _is_presumed(total: Term) -> bool:
    """Whether the prover would take it for a number without showing that it converges."""
    ranges = total.args[2:]
    if OMITTED in ranges or (total.op.endswith("_over") and ranges[0].is_a("sym", "idx", "opaque", "apply")):
        return True
    return bool(_unknowns(total)) and (_is_endless(total) or total.is_a("integral", "integral_over"))


def _is_stated_finite(total: Term, facts: list[Term]) -> bool:
    """Whether a fact gives its value, or an upper bound for terms that are not negative."""
    body = total.args[1]
    signed = not (body.function == "abs" or (body.op == "pow" and body.args[1] is TWO) or _has_a_sign(body, facts))
    for fact in (
        one
        for one in facts
        if one.op == "rel" and one.args[0] is total and not one.args[1].has((*_TOTALS, *AVERAGES, "limit"))
    ):
        bounded = fact.relation == "<" or (fact.relation == "<=" and fact.args[1] is not INFINITY)
        if (bounded and not signed) or (fact.relation == "=" and INFINITY not in fact.args[1].walk()):
            return True
    return False


def _may_converge(totals: list[Term], facts: list[Term]) -> bool:
    """Whether the unknowns can die away so fast that all the totals converge, and still obey the facts."""
    heads = set().union(*map(_unknowns, totals))
    while new := [fact for fact in facts if fact.free & heads and not _heads(fact) <= heads]:
        heads = heads.union(*map(_heads, new))
    about = [fact for fact in facts if fact.free & heads]
    if any(map(_may_blow_up, about)):
        return False
    endless = [total for total in totals if _is_endless(total) and _unknowns(total)]
    free = [
        head
        for head in ordered(heads)
        if not spelling.is_named_operator(head) and not spelling.is_distribution_function(head)
    ]
    for choice in islice(product((1, 0, 2), repeat=len(free)), _MOST_RATES):
        rates = dict(zip(free, choice, strict=True))
        if all(_decay(total.args[1], rates) > 0 for total in endless) and all(
            _allows(one, rates, facts) for one in about
        ):
            return True
    return not endless


def _heads(fact: Term) -> set[Term]:
    return {name for name in fact.free if name.op == "head"}


def _may_blow_up(fact: Term) -> bool:
    """Whether the fact says that something is infinite, or may give an unknown function a pole."""
    body = conclusion_of(fact)
    if body.op != "rel":
        return False
    if not {INFINITY, -INFINITY}.isdisjoint(body.args):
        return body.relation in ("=", "<=", ">=")
    uses = body.find(("apply",))
    variables = {arg for use in uses for arg in use.args}
    known = replace(body, dict.fromkeys((*uses, *body.find(_TOTALS)), ONE))
    if variables.isdisjoint(known.free):
        return False
    small, large = known.args if body.relation[0] == "<" else known.args[::-1]
    formula = small if body.relation != "=" else small - large
    return not any(side in uses or side.function == "abs" for side in body.args) or formula.has(("div", "pow", "call"))


def _decay(term: Term, rates: Mapping[Term, int]) -> float:
    """The power of a fast-falling function by which the term is bounded, if each unknown falls at its rate.

    It is 0 for a term that neither falls nor grows at such a pace.
    """
    if term is ZERO:
        return inf
    if rates.keys().isdisjoint(term.free):
        return 0
    inner = [_decay(arg, rates) for arg in term.args]
    if term.is_a("apply", "idx"):
        return rates.get(term.head, 0)
    if term.is_a("add", "neg", "matrix") or term.function in (
        "abs",
        "sqrt",
        "transpose",
        "trace",
        "norm",
        "max",
        "min",
    ):
        return min(inner) / (2 if term.function == "sqrt" else 1)
    combine: dict[Op, Callable[[], float]] = {
        "mul": lambda: sum(inner),
        "div": lambda: inner[0] - inner[1],
        "diff": lambda: inner[0],
        "expect": lambda: inner[0],
        "cases": lambda: min(inner[::2]),
        **dict.fromkeys(("sum", "sum_over", "integral", "integral_over", "at"), lambda: inner[1]),
    }
    if term.op in combine:
        return combine[term.op]()
    if term.op == "pow" and term.args[0] is not E and not inner[1]:
        power = value_of(term.args[1])
        return inner[0] * float(power) if power is not None else inner[0] * (-1 if term.args[1].op == "neg" else 1)
    return 0 if term.function == "log" or min(inner) >= 0 else -inf


def _allows(fact: Term, rates: Mapping[Term, int], facts: list[Term]) -> bool:
    """Whether a fact is of a kind that is known to leave the unknowns free to fall at these rates."""
    body = conclusion_of(fact)
    uses = [use for use in body.find(("apply", "idx")) if rates.get(use.head)]
    if not any(arg.free for use in uses for arg in use.args) or body.is_a("random", "independent", "continuous"):
        return True
    if body.op == "member":
        group = body.args[1]
        return (
            group.op == "space"
            or group is REALS
            or (group.op == "interval" and _reaches_zero(group.args[0], group.args[1], facts))
        )
    if body.op != "rel" or body.relation == "!=":
        return body.op == "rel"
    if body.has(("limit",)):
        return body.args[1] is ZERO and body.args[0].op == "limit" and _decay(body.args[0].args[1], rates) > 0
    if totals := body.find(_TOTALS):
        if any(limit.free for total in totals if not _is_endless(total) for limit in total.args[2:]):
            return False  # partial sums may be meant for every length
        if not any(rates.get(head) for side in body.args for head in _outside_totals(side)):
            return True
    small, large = body.args if body.relation[0] == "<" else body.args[::-1]
    decays = [_decay(side, rates) for side in (small, large)]
    if body.relation != "=" and (decays[0] > 0) != (decays[1] > 0):
        return _reaches_zero(ZERO, large, facts) if decays[0] > 0 else _reaches_zero(small, ZERO, facts)
    # An unknown that is tied to itself, at another place or through a derivative, may be unable to fall.
    places = {(use.signature, *(arg.args[0] if arg.op == "neg" else arg for arg in use.args)) for use in uses}
    derived = body.has(("diff",)) or any(use.signature.orders for use in uses)
    falls = (
        body.relation != "=" and small.op == large.op == "idx" and small.size > large.size and _has_a_sign(small, facts)
    )
    return min(decays) > 0 and not derived and (falls or len(places) == len({use.head for use in uses}))


def _reaches_zero(low: Term, high: Term, facts: list[Term]) -> bool:
    """Whether zero may lie between two bounds."""
    ends = ((low.args[0] if low.op == "neg" else low), high)
    said_negative = any(
        relation[0] == "<" and (bound is ZERO or bound.op == "neg")
        for end in ends
        for relation, bound in bounds_on(end, facts)
    )
    return (low is ZERO or low.op == "neg") and high.op != "neg" and not said_negative


def _outside_totals(term: Term) -> Iterator[Term]:
    if term.op not in _TOTALS:
        yield term.head
        yield from (head for arg in term.args for head in _outside_totals(arg))


def _exchanged(claim: Term, facts: list[Term]) -> list[Term]:
    """The iterated integrals of a function of either sign that the claim takes in more than one order."""
    orders: dict[Term, dict[tuple[bool, ...], list[Term]]] = {}
    for outer in claim.find(("integral", "integral_over")):
        for inner in outer.args[1].find(("integral", "integral_over")):
            for use in inner.args[1].find(("apply",)):
                if (
                    {outer.args[0], inner.args[0]} <= use.free
                    and not spelling.is_density(use)
                    and not _has_a_sign(use, facts)
                ):
                    order = tuple(outer.args[0] in arg.free for arg in use.args)
                    orders.setdefault(use.head, {}).setdefault(order, []).extend((outer, inner))
    return [one for found in orders.values() if len(found) > 1 for integrals in found.values() for one in integrals]


def _has_a_sign(term: Term, facts: list[Term]) -> bool:
    signs = (fact for fact in map(unquantified, facts) if fact.relation in (">", ">=") and fact.args[1] is ZERO)
    return any(fact.args[0].head is term.head and all(arg.op == "sym" for arg in fact.args[0].args) for fact in signs)


def _is_finite_if_continuous(total: Term) -> bool:
    """Whether it is an integral between finite limits of a polynomial in its unknown functions."""
    steep = (part for part in total.args[1].find(("div", "pow", "call", "idx")) if part.has(("apply", "idx")))
    plain = all(part.op == "pow" and part.args[1].op == "num" for part in steep)
    return total.op == "integral" and plain and not _is_endless(total) and OMITTED not in total.args
