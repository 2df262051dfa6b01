"""Statements that may hold where a refuted one does not. Each is only a candidate until it is proved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..printing import plain
from ..refute import QUICK, Search
from ..terms import FLIPPED, WEAK, ZERO, Relation, Similarity, Term, call, node, rel, replace, value_of
from .case import SIDES, Case, is_equation, is_inequality

_MOST_VARIABLES = 8
_LONGEST_TERM = 25
_SIMILARITIES: dict[Similarity, str] = {"up_to_constant": "equal up to a constant", "proportional": "proportional"}


class Hint(NamedTuple):
    kind: str
    text: str
    claim: Term
    """The statement that holds."""
    screened: bool = False
    """Whether samples have already agreed with it."""


def _holds(words: str, claim: Term) -> Hint:
    return Hint("relation", f"what holds: {words}", claim)


def other_relations(claim: Term, *symbols: Relation) -> Iterator[Hint]:
    for symbol in symbols:
        yield _holds(f"left {symbol.replace('<=', '≤').replace('>=', '≥')} right", rel(symbol, *claim.args))


def other_directions(claim: Term) -> Iterator[Hint]:
    if claim.op == "rel" and claim.relation in ("<", ">"):
        yield from other_relations(claim, WEAK[claim.relation], FLIPPED[claim.relation], WEAK[FLIPPED[claim.relation]])
    elif claim.op == "rel" and claim.relation in ("<=", ">="):
        yield from other_relations(claim, FLIPPED[claim.relation])
    elif claim.is_a("iff", "implies"):
        left, right = claim.args
        if is_inequality(right) and right.relation != "!=":
            turned = rel(FLIPPED[right.relation], *right.args)
            text = f"likely slip: the right side has {plain(right)} where {plain(turned)} would make the step true"
            yield Hint("sign", text, claim.with_args((left, turned)))
        if claim.op == "iff":
            yield _holds("the left side implies the right, but not the reverse", node("implies", left, right))
        yield _holds("the right side implies the left, but not the reverse", node("implies", right, left))


def same_maximiser(case: Case) -> Iterator[Hint]:
    for position, side in enumerate(case.written.args if case.claim.free else ()):
        if any(part.function == "log" for part in case.claim.args[position].walk()):
            cause = f"the {SIDES[position]} side is the logarithm of the {SIDES[1 - position]}"
            claim = rel("=", call("log", case.written.args[1 - position]), side)
            yield _holds(f"the sides have the same maximiser, since {cause}", claim)


def _shared_variables(claim: Term) -> list[Term]:
    """Those that both sides use, other than indices and limits."""
    parts = list(claim.walk())
    counters = {arg for part in parts if part.is_a("sum", "prod") for arg in part.args[2:]}
    counters |= {arg for part in parts if part.op == "idx" for arg in part.args}
    both = claim.args[0].free & claim.args[1].free
    shared = {part.head: part for part in parts if part.is_a("sym", "idx") and part.head in both - counters}
    return list(shared.values())[:_MOST_VARIABLES]


def similarities(case: Case) -> Iterator[Hint]:
    """Each relation in all the variables in which samples support it."""

    def is_supported(kind: Similarity, x: Term) -> bool:
        search = Search(node("similar", *case.claim.args, x, data=kind), case.facts).run(QUICK)
        return search.agreements > 1 and not search.witness

    variables = _shared_variables(case.claim)
    for kind, words in _SIMILARITIES.items():
        kept = [x for x in variables if is_supported(kind, x)]
        if kept and not (kind == "up_to_constant" and _differ_by_a_number(case)):
            claim = node("similar", *case.written.args, *kept, data=kind)
            yield _holds(f"the sides are {words}, as functions of {', '.join(map(plain, kept))}", claim)


def _differ_by_a_number(case: Case) -> bool:
    """Then the term itself is the plainer hint."""
    gap = case.closed_form(case.claim.args[0] - case.claim.args[1])
    return gap is not None and value_of(gap) is not None


def missing_terms(case: Case) -> Iterator[Hint]:
    """The difference of the sides, or their ratio, if the prover finds it to be one short term."""
    equation = case.written.args[1] if case.written.op == "implies" else case.written
    if not is_equation(equation):
        return
    left, right = equation.args

    def mended(side: Term) -> Term:
        return replace(case.written, {equation: rel("=", left, side)})

    def short(term: Term) -> Term | None:
        form = case.closed_form(case.context.unfold(term))
        if form is None or any(part.bound for part in form.walk()):
            return None
        return form if form.size <= min(_LONGEST_TERM, equation.size // 2 + 2) else None

    if right is not ZERO and (gap := short(left - right)) and gap.op != "add":
        yield Hint("term", f"likely slip: the right side lacks the term {plain(gap)}", mended(right + gap))
    elif right is not ZERO and (ratio := short(left / right)) and ratio is not ZERO:
        yield Hint("term", f"likely slip: the right side lacks the factor {plain(ratio)}", mended(ratio * right))
    elif (value := short(left)) and value.size < left.size:
        yield _holds(f"the left side equals {plain(value)}", mended(value))
