"""Conditions as an author would state them."""

from __future__ import annotations

from collections.abc import Sequence

from ..terms import INTEGERS, ONE, ZERO, Term, add, mul, node, transform


def tidied(condition: Term) -> Term:
    """Without the zeros, ones and double signs that a rule leaves behind: `-(-b - 0)/1 ≥ 0` is `b ≥ 0`."""
    return transform(condition, _tidied)


def _tidied(term: Term) -> Term:
    match term.op, term.args:
        case "neg", (inner,) if inner is ZERO or inner.op == "neg":
            return ZERO if inner is ZERO else inner.args[0]
        case "div", (above, below) if below is ONE:
            return above
        case "add", terms if ZERO in terms:
            return add(*(one for one in terms if one is not ZERO))
        case "mul", factors if ONE in factors:
            return mul(*(one for one in factors if one is not ONE))
    return term


def with_ranges(conditions: Sequence[Term]) -> list[Term]:
    """The conditions with `j ∈ ℤ`, `j ≥ 1` and `j ≤ n` as the one statement `j ∈ {1, …, n}`."""
    stated = list(map(tidied, conditions))
    for whole in [part for part in stated if part.op == "member" and part.args[1] is INTEGERS]:
        bounds = {part.relation: part for part in stated if part.op == "rel" and part.args[0] is whole.args[0]}
        if (low := bounds.get(">=")) and (high := bounds.get("<=")):
            stated[stated.index(whole)] = node("member", whole.args[0], node("range", low.args[1], high.args[1]))
            stated = [part for part in stated if part not in (low, high)]
    return stated
