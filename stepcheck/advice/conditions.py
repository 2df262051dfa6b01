"""What might be assumed to meet a step's condition, the weakest first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ..model import CheckedSheet, Role, Verdict
from ..report.conditions import with_ranges
from ..report.results import statement_of
from ..terms import INTEGERS, STRICT, ZERO, Term, call, conjunction, conjuncts, node, ordered, rel, value_of
from ..terms.statements import conclusion_of, index_symbols

#: Letters that may well count something, though the page has them in no index.
_COUNTING = frozenset("hjklmnKMN")


def is_sign(statement: Term) -> bool:
    return statement.op == "rel" and statement.relation in (">", ">=") and statement.args[1] is ZERO


def is_simple(statement: Term) -> bool:
    """Whether it compares one name with a number."""
    body = conclusion_of(statement)
    return body.op == "rel" and body.args[0].is_a("sym", "idx") and not body.args[1].free


def halves_of(statement: Term) -> tuple[Term, Term] | None:
    """For `m ≥ 0`, the `m ≠ 0` that would complete it, and the `m > 0` that says both."""
    body = conclusion_of(statement)
    if body.op != "rel" or body.relation not in STRICT:
        return None
    other, whole = (_concluding(statement, rel(relation, *body.args)) for relation in ("!=", STRICT[body.relation]))
    return other, whole


def _is_result(statement: Term) -> bool:
    """Of all equations, only symmetry is a side condition."""
    if statement.op != "rel":
        return statement.is_a("iff", "similar") or any(map(_is_result, statement.args if statement.op == "or" else ()))
    left, right = statement.args
    return statement.relation == "=" and left is not call("transpose", right) and right is not call("transpose", left)


class Conditions:
    """Those of one sheet's steps."""

    def __init__(self, checked: CheckedSheet) -> None:
        self._steps, self._outcomes = checked.sheet.steps, checked.outcomes

    def lacked_by(self, position: int) -> list[Term]:
        """None, if the step needs something that would be cheating to assume."""
        outcome = self._outcomes[position]
        parts = [part for condition in outcome.conditions for part in conjuncts(conclusion_of(condition))]
        if any(_is_result(part) or part in self._unproved for part in parts):
            return []
        claim = self._claim(position)
        bound = {symbol for part in claim.walk() for symbol in part.bound} - claim.free
        if any(bound & condition.free for condition in outcome.conditions):
            return []
        return with_ranges(outcome.conditions)

    def ways_to_meet(self, position: int, condition: Term) -> Iterator[Term]:
        """A power needs a positive base only if its exponent is not whole, and many signs are only against zero."""
        body = conclusion_of(condition)
        if is_sign(body):
            base = body.args[0]
            powers = (power for power in self._claim(position).find(("pow",)) if power.args[0] is base)
            counters = ordered({symbol for power in powers for symbol in power.args[1].free})
            if counters and all(symbol in self._indices or symbol.name in _COUNTING for symbol in counters):
                yield conjunction(*(node("member", symbol, INTEGERS) for symbol in counters))
            if base.op == "div" and (value_of(base.args[0]) or 0) > 0:
                yield _concluding(condition, rel(">", base.args[1], ZERO))
            elif body.relation == ">":
                yield from (_concluding(condition, rel(weaker, base, ZERO)) for weaker in ("!=", ">="))
        yield condition

    def _claim(self, position: int) -> Term:
        return self._steps[position].readings[self._outcomes[position].reading].claim

    @cached_property
    def _unproved(self) -> set[Term | None]:
        pairs = zip(self._steps, self._outcomes, strict=True)
        failing = (step for step, outcome in pairs if step.role is Role.CLAIM and outcome.verdict is not Verdict.PROVED)
        return set(map(statement_of, failing))

    @cached_property
    def _indices(self) -> set[Term]:
        return {symbol for claim in map(statement_of, self._steps) if claim for symbol in index_symbols(claim)}


def _concluding(statement: Term, conclusion: Term) -> Term:
    if not statement.is_a("forall", "implies"):
        return conclusion
    first, body, *rest = statement.args
    return statement.with_args((first, _concluding(body, conclusion), *rest))
