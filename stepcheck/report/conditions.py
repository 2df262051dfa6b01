"""Conditions as an author would state them."""

from __future__ import annotations

from collections.abc import Sequence

from ..terms import INTEGERS, Term, node


def with_ranges(conditions: Sequence[Term]) -> list[Term]:
    """The conditions with `j ∈ ℤ`, `j ≥ 1` and `j ≤ n` as the one statement `j ∈ {1, …, n}`."""
    stated = list(conditions)
    for whole in (part for part in conditions if part.op == "member" and part.args[1] is INTEGERS):
        bounds = {part.relation: part for part in stated if part.op == "rel" and part.args[0] is whole.args[0]}
        if (low := bounds.get(">=")) and (high := bounds.get("<=")):
            stated[stated.index(whole)] = node("member", whole.args[0], node("range", low.args[1], high.args[1]))
            stated = [part for part in stated if part not in (low, high)]
    return stated
