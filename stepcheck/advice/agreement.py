"""Whether an assumption agrees with what the page says of the same symbols.

A directive overrides the prose, so checking the page again would not show that the two are at odds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..latex import negation
from ..model import Verdict
from ..terms import STRICT, ZERO, Term, conjunction, ordered, rel
from ..terms.statements import conclusion_of
from .conditions import is_sign
from .outline import subjects_of


class Question(NamedTuple):
    """The page disagrees with the assumption if the claim gets this verdict under the fact."""

    claim: Term
    fact: Term
    verdict: Verdict


def questions(assumption: Term, statements: Iterable[Term]) -> Iterator[Question]:
    """The page disagrees if it rules the assumption out, or gives a symbol a range that the assumption would halve."""
    body = conclusion_of(assumption)
    subjects = subjects_of(body)
    for statement in dict.fromkeys(map(conclusion_of, statements)):
        if not (_restricts(statement) and subjects_of(statement) and subjects_of(statement) <= subjects):
            continue
        if body.op == "member" and len(subjects) == 1 and (statement.op == "member" or statement.relation == "="):
            yield Question(body, statement, Verdict.REFUTED)
        elif is_sign(body) and body.args[0].is_a("sym", "idx") and _gives_a_lower_end(statement, body.args[0]):
            yield Question(rel(">=", body.args[0], ZERO), statement, Verdict.REFUTED)
        if _is_bound(body) and _is_bound(statement):
            yield from oppositions(body, (statement,))
        elif body.op == "rel":
            yield Question(negation(body), statement, Verdict.PROVED)


def oppositions(assumption: Term, others: Iterable[Term]) -> Iterator[Question]:
    """Two bounds are at odds if they leave only their boundary. Quantities that are compared are mostly positive."""
    if not _is_bound(body := conclusion_of(assumption)):
        return
    subjects, outside = subjects_of(body), negation(rel(STRICT.get(body.relation, body.relation), *body.args))
    for other in dict.fromkeys(map(conclusion_of, others)):
        if _is_bound(other) and other is not body and subjects_of(other) and subjects_of(other) <= subjects:
            compares = all(side.free for side in (*body.args, *other.args))
            signs = (rel(">", symbol, ZERO) for symbol in ordered(subjects) if compares and symbol.op == "sym")
            yield Question(outside, conjunction(other, *signs), Verdict.PROVED)


def _is_bound(statement: Term) -> bool:
    return statement.op == "rel" and statement.relation not in ("=", "!=")


def _restricts(statement: Term) -> bool:
    """An equation with formulas on both sides is a step, and checking the page again shows what becomes of it."""
    if statement.op == "rel" and statement.relation == "=":
        return any(not side.free or side.is_a("sym", "idx") for side in statement.args)
    return statement.is_a("rel", "member")


def _gives_a_lower_end(statement: Term, subject: Term) -> bool:
    if statement.op == "member":
        return statement.args[0] is subject
    if statement.relation in ("=", "!="):
        return False
    smaller, larger = statement.args if statement.relation in ("<", "<=") else statement.args[::-1]
    return larger is subject or (smaller.op == "call" and smaller.function == "abs" and smaller.args[0] is subject)
