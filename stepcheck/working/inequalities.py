"""The inequalities that are one use of a named law: Jensen's, taking roots, and the sign of a matrix."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..terms import Term, call, mul, node, rel
from ..terms.functions import log
from .monomials import addends, is_call, raised
from .moves.equations import as_written
from .moves.operators import around
from .setting import Setting
from .steps import Step, Use


def by_jensen(claim: Term, setting: Setting) -> Iterator[list[Step]]:
    """Σ w log u ≤ log Σ w u."""
    smaller, larger = claim.args[:: 1 if claim.relation == "<=" else -1]
    body = smaller.args[1] if smaller.is_a("sum", "sum_over") else None
    for base, _ in setting.monomials.of(body).factors if body else ():
        if body and is_call(base, "log"):
            weight, value = setting.product(body / base), base.args[0]
            if setting.key(larger) == setting.key(log(around(smaller, weight * value))):
                conditions = (rel(">", weight, 0), rel(">", value, 0), rel("=", around(smaller, weight), 1))
                yield [Step(claim, (Use("jensen", conditions),))]


def by_squaring(claim: Term, setting: Setting, explain: Callable[[Term], list[Step]]) -> Iterator[list[Step]]:
    """Where a side is a multiple of a square root."""
    powers = (power for side in claim.args for _, power in setting.monomials.of(side).factors)
    signs = tuple(rel(">=", side, 0) for side in claim.args if side.free)
    if any(power.denominator == 2 for power in powers) and setting.holds(*signs):
        squared = claim.with_args(setting.product(side**2) for side in claim.args)
        if steps := explain(squared):
            yield [*steps, Step(claim, (Use("take roots", signs),))]


def _congruence(matrix: Term, setting: Setting) -> Use | None:
    """For a positive multiple of B A Bᵀ, or of B Bᵀ."""
    word = [raised(*factor) for factor in setting.monomials.word(matrix)]
    if len(word) < 2 or not (word[0] is call("transpose", word[-1]) or word[-1] is call("transpose", word[0])):
        return None
    middle = [node("definite", mul(*word[1:-1]), data=strict) for strict in (True, False) if word[1:-1]]
    holding = tuple(filter(setting.holds, middle))[:1]
    semidefinite = node("definite", matrix, data=False)
    return Use("congruence", holding, matrix, asserts=(semidefinite,)) if holding or not middle else None


def definiteness(claim: Term, setting: Setting) -> Iterator[list[Step]]:
    """From that of the terms of a sum."""
    (matrix,), uses = claim.args, []
    if definition := setting.context.defined.get(matrix):
        uses.append(Use("definition", subject=matrix, instance=rel("=", *as_written(definition))))
        matrix = definition.value
    parts = addends(matrix)
    congruences = {part: use for part in parts if (use := _congruence(part, setting))}
    others = tuple(node("definite", part, data=bool(claim.data)) for part in parts if part not in congruences)
    if parts[1:] and (others or not claim.data):
        yield [Step(claim, (*uses, *congruences.values(), Use("definite sum", others)))]
    elif congruences and not claim.data:
        yield [Step(claim, (*uses, *congruences.values()))]
