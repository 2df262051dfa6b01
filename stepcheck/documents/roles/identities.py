"""Telling an identity from an equation that holds only at its solutions, by its form."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import prod

from ...terms import ONE, Op, Term, mul
from ..quantities import INTEGRALS, MOMENTS, SUMS, parts

_OPERATORS: frozenset[Op] = INTEGRALS | MOMENTS | SUMS | {"diff", "limit", "matrix"}


@lru_cache(maxsize=16)
def looks_like_identity(left: Term, right: Term) -> bool:
    """True of `(x + 1)² = x² + 1`, which sets out to expand a bracket, and not of `x² = 2x + 3`."""
    unknowns = left.free | right.free
    if not unknowns or left.has(_OPERATORS) or right.has(_OPERATORS):
        return True
    if len(unknowns) > 1 and not (_has_bracket(left) or _has_bracket(right)):
        return False
    first, second = _leading_term(left), _leading_term(right)
    if len(unknowns) == 1:
        return first is not None and first == second
    return not (first and second) or first[0] == second[0]


def states_a_property(left: Term, right: Term) -> bool:
    """Whether an equation could only be about its unknowns, as `y' = 2y`, `E[X] = E[-X]` and `ab = -ba` are."""
    both = left.find(("diff", "apply")) + right.find(("diff", "apply"))
    if derivatives := [part for part in both if part.op == "diff" or part.signature.orders]:
        return all(part.op == "apply" or part.args[0].is_a("sym", "apply", "diff") for part in derivatives)
    first, second = (side.args[0] if side.op == "neg" else side for side in (left, right))
    if first.op == second.op == "mul":
        return first is not second and set(first.args) == set(map(_unsigned, second.args))
    return left.op == right.op and left.op in MOMENTS and skeleton(left) is skeleton(right)


def _unsigned(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def skeleton(term: Term) -> Term:
    """The term without its signs and numbers. Two formulas with one skeleton are siblings, not a step apart."""
    if not term.free:
        return ONE
    args = [skeleton(arg) for arg in term.args]
    if term.is_a("neg", "mul") or (term.is_a("div", "pow") and args[1] is ONE):
        return mul(
            *(factor for arg in args for factor in (arg.args if arg.op == "mul" else (arg,)) if factor is not ONE)
        )
    return term.with_args(args)


def _has_bracket(side: Term) -> bool:
    return any(
        arg.free and (arg.op == "add" or (arg.op == "mul" and part.is_a("call", "pow")))
        for part in parts(side)
        for arg in part.args
    )


def _leading_term(side: Term) -> tuple[int, int | Fraction] | None:
    """The degree and leading coefficient of a polynomial, with all its unknowns taken for one."""
    if side.is_a("num", "sym"):
        return (0, side.number) if side.op == "num" else (1, 1)
    terms = [part for part in map(_leading_term, side.args) if part]
    if len(terms) < len(side.args):
        return None
    match side.op:
        case "neg":
            return terms[0][0], -terms[0][1]
        case "add":
            degree = max(terms)[0]
            return degree, sum([coefficient for power, coefficient in terms if power == degree])
        case "mul":
            return sum([power for power, _ in terms]), prod([coefficient for _, coefficient in terms])
        case "div" if terms[1][1]:
            return terms[0][0] - terms[1][0], Fraction(terms[0][1], terms[1][1])
        case "pow" if side.args[1].op == "num" and side.args[1].number in range(10) and side.args[0].size < 20:
            return terms[0][0] * int(terms[1][1]), terms[0][1] ** int(terms[1][1])
    return None
