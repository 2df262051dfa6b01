"""The Dirac delta. Under an integral it sifts, and an equation between deltas is integrated against any function."""

from __future__ import annotations

import re

from ...terms import (
    INFINITY,
    INTEGERS,
    OMITTED,
    REALS,
    TRUE,
    ZERO,
    Term,
    add,
    apply,
    call,
    conjunction,
    mul,
    node,
    rel,
    substitute,
    sym,
    transform,
)
from ...terms.statements import is_in, unquantified
from ..problem import Problem, Refusal
from .expansion import Factors, line, number_in, products, root_of
from .ties import is_restricted, refuse_ties

_DELTA = apply(r"\delta", ZERO).head
#: The variables of signals, the likeliest first. In another letter, δ(·) may be any function.
_VARIABLES = tuple(map(sym, (r"\omega", "t", "x", "f", r"\tau", r"\nu", r"\xi")))


def delta(argument: Term) -> Term:
    return apply(r"\delta", argument)


def is_delta(term: Term) -> bool:
    return term.op == "apply" and term.head is _DELTA


def fix_impulses(problem: Problem) -> None:
    if any(re.fullmatch(r"\\delta_\{\d,?\d\}", name.name) for name in problem.claim.free):
        problem.no_counterexample = "δ with two numbers below may be the Kronecker delta"
    if any(map(_redefines_delta, map(unquantified, problem.stated))):
        raise Refusal("δ with two indices is the Kronecker delta; give the assumed quantity another letter")
    if problem.claim.has(("sum",)) and INFINITY in problem.claim.find(("const",)):
        problem.claim = transform(problem.claim, _picked)
    if _DELTA not in problem.claim.free:
        return
    if any(_DELTA in fact.free for fact in problem.stated):
        problem.no_counterexample = "δ may be the Dirac delta, which is no function"
        return
    for integral in problem.claim.find(("integral", "integral_over")):
        if _DELTA in integral.free:
            refuse_ties(problem, integral.args[1], integral.args[0], real=False)
    claim = _sifted(problem.claim)
    arguments = [use.args[0] for use in claim.find(("apply",)) if is_delta(use)]
    x = next((x for x in _VARIABLES if arguments and all(x in one.free & claim.free for one in arguments)), None)
    if x and claim.relation == "=" and not is_restricted(problem, x):
        refuse_ties(problem, claim, x)
        claim = _tested(claim, x, problem)
    problem.claim = claim
    if _DELTA in claim.free:
        problem.no_counterexample = "δ may be the Dirac delta, which is no function"


def _redefines_delta(fact: Term) -> bool:
    """Whether it gives δᵢⱼ a law, or a formula in data."""
    is_formula = fact.relation == "=" and fact.args[1].op == "add" and fact.args[1].has(("idx",))
    return (is_formula or fact.op == "distributed") and fact.args[0].function == "delta"


def _picked(term: Term) -> Term:
    """Over all integers n, the sum of δₘₙ aₙ is aₘ, for an integer m."""
    if term.op != "sum" or term.args[2:] != (-INFINITY, INFINITY):
        return term
    n, body = term.args[:2]
    deltas = (one for one in (body.args if body.op == "mul" else (body,)) if one.function == "delta")
    for straight in (line(one.args[0] - one.args[1], n) for one in deltas):
        if straight and (slope := number_in(straight[0])) in (1, -1):
            m = -straight[1] if slope == 1 else straight[1]
            return node("cases", substitute(body, {n: m}), is_in(INTEGERS, m))
    return term


def sift(factors: Factors, x: Term) -> tuple[Term, Term] | None:
    """The one point at which a product with a delta is not zero, and its integral across that point.

    ∫ g(x) δ⁽ᵏ⁾(ax + b) dx is (−1/a)ᵏ g⁽ᵏ⁾(−b/a)/|a|, for a g that is smooth there.
    """
    impulses = [one for one in factors if _DELTA in one.free and x in one.free]
    impulses = [one for one in impulses if any(is_delta(use) and x in use.free for use in one.find(("apply",)))]
    if len(impulses) != 1 or not is_delta(impulses[0]) or not (straight := line(impulses[0].args[0], x)):
        return None
    slope, point = straight[0], root_of(*straight)
    rest = mul(*(one for one in factors if one is not impulses[0]))
    if any(part.op == "cases" or part.function in _JUMPS for part in rest.walk() if x in part.free):
        return None
    for _ in range(sum(impulses[0].signature.orders)):
        rest = -node("diff", rest, x, data="partial") / slope
    return point, substitute(rest, {x: point}) / call("abs", slope)


_JUMPS = ("sign", "floor", "ceiling", "indicator", "mod")


def _sifted(term: Term) -> Term:
    if _DELTA not in term.free:
        return term
    term = term.with_args(map(_sifted, term.args))
    if term.op == "integral_over" and term.args[2] in (REALS, OMITTED):
        return _integrated(term.args[0], term.args[1], -INFINITY, INFINITY) or term
    return (_integrated(*term.args) if term.op == "integral" else None) or term


def _integrated(x: Term, body: Term, low: Term, high: Term) -> Term | None:
    """At an end of the range, books differ on how much of the delta counts, so the integral is left undefined."""
    parts = []
    for factors in products(body, x):
        if not any(is_delta(use) and x in use.free for use in mul(*factors).find(("apply",))):
            parts.append(node("integral", x, mul(*factors), low, high))
        elif comb := _comb(factors, x):
            if (inner := _integrated(x, comb.args[1], low, high)) is None:
                return None
            parts.append(comb.with_args((comb.args[0], inner, *comb.args[2:])))
        elif found := sift(factors, x):
            parts.append(_within(*found, low, high))
        else:
            return None
    return None if all(part.op == "integral" for part in parts) else add(*parts)


def _comb(factors: Factors, x: Term) -> Term | None:
    """The product as one sum, if its deltas stand in a sum."""
    sums = [one for one in factors if one.op == "sum" and _DELTA in one.free]
    if len(sums) != 1 or any(x in end.free for end in sums[0].args[2:]):
        return None
    rest = mul(*(one for one in factors if one is not sums[0]))
    index, body, *ends = sums[0].args
    return None if index in rest.free else node("sum", index, rest * body, *ends)


def _within(point: Term, value: Term, low: Term, high: Term) -> Term:
    if low is INFINITY or high is -INFINITY:
        raise Refusal("an integral of a delta runs backwards")
    bounds = [(low, point)] * (low is not -INFINITY) + [(point, high)] * (high is not INFINITY)
    if not bounds:
        return value
    inside = conjunction(*(rel("<", *pair) for pair in bounds))
    ordered = rel("<", low, high) if len(bounds) > 1 else TRUE
    outside = [part for pair in bounds for part in (ZERO, conjunction(rel(">", *pair), ordered))]
    return node("cases", value, inside, *outside)


def _tested(claim: Term, x: Term, problem: Problem) -> Term:
    """Two distributions are equal if their regular parts are, and their deltas agree on every smooth function."""
    taken = {name.name for name in problem.names}
    test = apply(next(name for name in ("h", *(f"h_{n}" for n in range(len(taken) + 1))) if name not in taken), x)
    regular, singular = [], []
    for side in claim.args:
        parts = [mul(*factors) for factors in products(side, x)]
        impulses = add(*(part for part in parts if _DELTA in part.free))
        tested = ZERO if impulses is ZERO else _integrated(x, impulses * test, -INFINITY, INFINITY)
        if tested is None:
            return claim
        regular.append(add(*(part for part in parts if _DELTA not in part.free)))
        singular.append(tested)
    if regular[0] is not regular[1]:
        problem.no_counterexample = "a derivative, an integral or a limit in it may hold a delta"
    return conjunction(rel("=", *singular), *[rel("=", *regular)] * (regular[0] is not regular[1]))
