"""An unknown function is only as smooth as is stated, or as its written derivatives show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement
from math import ceil

from ..terms import INFINITY, Term, node, sym, value_of
from ..terms.approximations import Approach
from ..terms.statements import conclusion_of, unquantified
from . import spelling
from .approximations.approaches import distance
from .approximations.degrees import degrees
from .problem import Problem

#: The prover expands no function further.
_HIGHEST_ORDER = 8


def ask_for_smoothness(problem: Problem, integrals: list[Term]) -> None:
    """Continuity matters under a limit, under an integral with an end that a derivative moves, and under those given.

    A limit that divides f(x + h) by hᵏ also needs the kth derivative, for Taylor's theorem.
    """
    limits = problem.claim.find(("limit",))
    binders = [*integrals, *limits]
    for derivative in problem.claim.find(("diff",)):
        inside = derivative.args[0].find(("integral",))
        binders += (one for one in inside if any(end.free & derivative.args[1].free for end in one.args[2:]))
        _ask_for_regularity(problem, derivative.args[1], inside)
    binders += (one for one in problem.claim.find(("at",)) if one.args[1].op == "diff" and _hides_slopes(one.args[1]))
    uses = [use for binder in binders for use in binder.args[1].find(("apply",)) if not use.free <= binder.free]
    if not uses and not any(limit.has(("integral",)) for limit in limits):
        return
    continuous, existing = _known(problem)
    lacking = {use.head: [use] for use in sorted(uses, key=_order) if _order(use) >= continuous[use.head]}
    needs = [
        need
        for limit in limits
        for need in _divided(limit.args[1], Approach(limit.args[0], limit.args[2]), Fraction(0))
    ]
    for use, moving, more in sorted(needs, key=lambda need: _order(need[0]) + need[2]):
        if more > 0 and _order(use) + more > existing[use.head]:
            lacking[use.head] = list(_derivatives(use, moving, min(more, _HIGHEST_ORDER)))
    if any(map(spelling.is_named_operator, lacking)):
        problem.no_proof = "a function that is known only by name may jump"
    for use in (use for found in lacking.values() for use in found):
        problem.conditions += (node("continuous", use.with_args(sym("x" + "'" * at) for at in range(len(use.args)))),)


def _hides_slopes(derivative: Term) -> bool:
    """Whether a factor may vanish at a point, so that the derivative exists there although f′ does not."""
    return derivative.args[0].op == "mul"


def _ask_for_regularity(problem: Problem, variable: Term, integrals: list[Term]) -> None:
    """That both sides exist does not let a derivative in t pass under the integral of an unknown f(x, t)."""
    uses = ((one.args[0], use) for one in integrals for use in one.args[1].find(("apply",)))
    condition = node("regular", variable)
    is_stated = condition in problem.facts or condition in problem.conditions
    if not is_stated and any(x in use.free and variable.free & use.free for x, use in uses):
        problem.conditions += (condition,)


def ask_for_symmetry(problem: Problem) -> None:
    """Mixed derivatives of an unknown function in two orders are equal if one of them is continuous."""
    mixed = [one for one in problem.claim.find(("diff",)) if one.args[0].op == "diff"]
    stated = {fact.args[0] for fact in problem.facts if fact.op == "continuous"}
    for derivative in mixed:
        (body, x), y = derivative.args[0].args, derivative.args[1]
        rivals = {one for one in mixed if (*one.args[0].args, one.args[1]) == (body, y, x)}
        is_unknown = body.op == "sym" or any({x, y} <= use.free for use in body.find(("apply",)))
        is_given = any(equation.args[0] is body for equation in problem.equations)
        if x is not y and rivals and is_unknown and not is_given and stated.isdisjoint((derivative, *rivals)):
            problem.conditions += (node("continuous", derivative),)
            stated.add(derivative)


def _order(use: Term) -> int:
    return sum(use.signature.orders)


def _known(problem: Problem) -> tuple[Counter[Term], Counter[Term]]:
    """For each function, how many derivatives are continuous, counting the function itself, and how many exist."""
    facts = (fact for fact in problem.stated if conclusion_of(fact) is unquantified(fact))
    outright = node("tuple", problem.claim, *facts)
    continuous, existing = Counter[Term](), Counter[Term]()
    for part in outright.find(("apply", "continuous", "diff")):
        use, order = part.args[0] if part.op == "continuous" else part, 0
        while use.op == "diff":
            use, order = use.args[0], order + 1
        if use.op == "apply" and (part.op == "continuous" or len(use.args) == 1):
            existing[use.head] = max(existing[use.head], order := order + _order(use))
            if part.op == "continuous" or use.args[0].free:
                continuous[use.head] = max(continuous[use.head], order + (part.op == "continuous"))
    return continuous, existing


def _divided(term: Term, approach: Approach, power: Fraction) -> Iterator[tuple[Term, list[int], int]]:
    """Each function that moves, with its moving arguments and the power of the small quantity that divides it."""
    x, args = approach.variable, term.args
    if x not in term.free or not term.has(("apply",)):
        return
    powers = [power] * len(args)
    if term.op == "apply":
        moving = [at for at, arg in enumerate(args) if x in arg.free]
        if approach.point not in (INFINITY, -INFINITY) or term.has(("div", "pow")):
            yield term, moving, ceil(power)
    elif term.op == "div":
        powers = [power + max(_vanishing(args[1], approach), Fraction(0))] * 2
    elif term.op == "mul":
        own = [Fraction(0) if arg.has(("apply",)) else _vanishing(arg, approach, Fraction(0)) for arg in args]
        powers = [power - sum(own)] * len(args)
    elif term.op == "pow":
        powers[0] -= min(_vanishing(args[1], approach, Fraction(0)), Fraction(0))
    elif term.op == "integral":  # its ends move the argument, and it has one derivative more than its integrand
        for use in (use for use in args[1].find(("apply",)) if any(x in end.free for end in args[2:])):
            yield use, [at for at, arg in enumerate(use.args) if args[0] in arg.free], ceil(power) - 1
    for arg, own_power in zip(args, powers, strict=True):
        yield from _divided(arg, approach, own_power)


def _vanishing(term: Term, approach: Approach, otherwise: Fraction = Fraction(1)) -> Fraction:
    """To which order the term tends to 0. Where its form does not show that, a divisor has a simple zero."""
    x, is_far = approach.variable, approach.point in (INFINITY, -INFINITY)
    if found := degrees(term, distance(approach), x):
        return -max(found) if is_far else min(found)
    if term.op == "pow" and (exponent := value_of(term.args[1])) is not None:
        return exponent * _vanishing(term.args[0], approach, Fraction(1) if exponent < 0 else otherwise)
    if term.op == "div":
        return _vanishing(term.args[0], approach, otherwise) - _vanishing(term.args[1], approach)
    if term.op == "mul":
        return sum((_vanishing(arg, approach, otherwise) for arg in term.args), Fraction(0))
    return otherwise


def _derivatives(use: Term, places: list[int], order: int) -> Iterator[Term]:
    """The function's further derivatives of an order, in the arguments at these places."""
    for chosen in combinations_with_replacement(places, order):
        orders = (own + chosen.count(at) for at, own in enumerate(use.signature.orders or [0] * len(use.args)))
        yield node("apply", *use.args, data=use.signature._replace(orders=tuple(orders)))
