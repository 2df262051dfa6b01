"""The steps that might explain a statement, chosen by its kind. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ..elaborate.approximations.quantities import has_units
from ..terms import SCOPES, Term, conjuncts, node, rel, replace
from ..terms.approximations import Approach, is_approximate
from .approaches import approach_steps
from .equivalence import Equivalent, by_factors, by_multiplying, one_at_a_time
from .goals import Equal, Similar, Unequal
from .induction import by_induction
from .inequalities import by_jensen, by_squaring, definiteness
from .optima import Optimum
from .ratios import TooLarge
from .search import Search
from .setting import Setting
from .solutions import solution_steps
from .steps import Step, Use, condensed, cost

#: A part of an argument that takes more lines than this is left out.
_LONGEST_PART = 5
_EFFORT_FOR_A_PART = 0.4
_NOT_ARITHMETIC = frozenset((*SCOPES, "antiderivative", "matrix"))


def _is_system(statement: Term) -> bool:
    return all(part.op == "rel" for part in conjuncts(statement))


def proposals(claim: Term, search: Search) -> Iterator[list[Step]]:
    """The best first."""
    setting, mover = search.setting, search.mover
    if claim.op == "solves":
        yield solution_steps(claim, setting, partial(_part, setting))
    if claim.op == "definite":
        yield from definiteness(claim, setting)
    if not claim.is_a("similar", "rel", "iff", "implies"):
        return
    for result in setting.results:
        if setting.is_restated(result.statement, claim):
            yield [Step(claim, (result.use,))]
    left, right = claim.args[:2]
    if claim.is_a("rel", "similar") and not claim.has(_NOT_ARITHMETIC):
        if has_units(claim):
            yield [Step(claim, (Use("units"),))]
        elif not claim.free and is_approximate(claim):
            yield [Step(claim, (Use("round"),))]
    if is_approximate(claim):
        stated = claim.args[2:3] or setting.context.facts
        if claim.op == "similar" and (approach := next(filter(None, map(Approach.of, stated)), None)):
            yield from approach_steps(claim, approach, search)
    elif claim.op == "similar":
        yield from _by_a_similarity(claim, search)
        yield from search.routes(left, right, Similar(claim, mover))
    elif claim.op == "rel":
        if claim.relation in ("<=", ">="):
            yield from by_jensen(claim, setting)
        yield from search.routes(left, right, Equal(mover) if claim.relation == "=" else Unequal(claim, mover))
        if claim.relation not in ("=", "!="):
            yield from by_squaring(claim, setting, partial(_part, setting))
        if claim.relation == "=" and left.op == "optimum":
            yield from Optimum(claim, setting, partial(_part, setting)).arguments()
        if claim.relation == "=" and (steps := by_induction(claim, partial(_part, setting))):
            yield steps
        if left.op == "antiderivative" and claim.relation == "=":
            derivative = rel("=", node("diff", right, left.args[1], data="d"), left.args[0])
            steps = _part(setting, derivative) or [Step(derivative, (Use("differentiate back"),))]
            yield [*steps, Step(claim, (Use("antiderivative"),))]
        if not claim.free and not claim.has(_NOT_ARITHMETIC):
            yield [Step(claim, (Use("arithmetic"),))]
    elif left.data == "=" and right.op == "or" and all(case.data == "=" for case in right.args):
        ratios = setting.ratios
        if all(ratios.difference(*left.args).shares_a_factor(ratios.difference(*case.args)) for case in right.args):
            yield by_factors(left, right, mover)
    elif all(map(_is_system, claim.args)):
        separately = one_at_a_time(left, right, Search(setting))
        yield from sorted(
            [*search.routes(left, right, Equivalent(mover)), *([separately] if separately else ())], key=cost
        )
        if claim.op == "implies" and left.data == right.data == "=":
            yield from by_multiplying(left, right, Search(setting))


def _by_a_similarity(claim: Term, search: Search) -> Iterator[list[Step]]:
    """A cited result such as L ∝ g, with g put for L in the claim's left side."""
    left, right, *variables = claim.args
    for result in search.setting.results:
        known = result.statement
        if result.cited and known.op == "similar" and known.args[0] in left.walk():
            middle = replace(left, {known.args[0]: known.args[1]})
            rest = claim.with_args((middle, right, *variables))
            for route in search.routes(middle, right, Similar(rest, search.mover))[:1]:
                yield [Step(claim.with_args((left, middle, *variables)), (result.use,)), *route]


def _part(setting: Setting, statement: Term) -> list[Step]:
    steps: list[Step] = []
    with suppress(TooLarge):
        search = Search(Setting(statement, setting.context, setting.results), effort=_EFFORT_FOR_A_PART)
        steps = condensed(next(proposals(statement, search), []))
    return steps if len(steps) <= _LONGEST_PART else []
