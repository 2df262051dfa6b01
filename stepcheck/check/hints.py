"""What went wrong in a refuted step: the one small edit that makes it true, or the weaker relation that holds.

Candidates are screened at the counterexample, and a hint is given only once it is proved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..printing import plain
from ..prove import Proof, prove
from ..refute import QUICK, THOROUGH, Screen, Search
from ..terms import FLIPPED, Term, node, rel
from ..terms.shapes import Shapes
from .case import Case, objection
from .conditions import in_authors_names, unfit
from .edits import KINDS, Edit, edits
from .mismatch import shape_mismatch

_LARGEST_CLAIM = 2000
_MOST_EDITS = 2000
_MOST_SEARCHES = 30
_MOST_PROOFS = 5
_MOST_VARIABLES = 8


class Hint(NamedTuple):
    kind: str
    text: str
    claim: Term
    """The statement that holds."""


def hint(case: Case) -> Hint | None:
    if case.written.size > _LARGEST_CLAIM:
        return None
    searched = ((found, Case(found.claim, case.context)) for found in islice(_candidates(case), _MOST_SEARCHES))
    for candidate, mended in islice((pair for pair in searched if _is_plausible(pair[1])), _MOST_PROOFS):
        proof = prove(mended.claim, mended.facts)
        if not isinstance(proof, Proof) or objection(check := mended.cross_check(proof)):
            continue
        if not proof.conditions:
            return candidate
        if unfit(mended, proof.conditions, check) is None:
            conditions = " and ".join(map(plain, in_authors_names(mended, proof.conditions)))
            return candidate._replace(text=f"{candidate.text} (if {conditions})")
    return None


def _is_plausible(case: Case) -> bool:
    """A premise that nothing satisfies implies anything, and mends nothing."""
    if shape_mismatch(case):
        return False
    search = case.search.run(QUICK)
    return search.example is not None and not (search.witness or search.disagreement)


def _candidates(case: Case) -> Iterator[Hint]:
    """A weaker relation explains more than a dropped term does, and an inequality explains least."""
    matrices = Shapes(case.facts).declared
    if case.search.witness is None and shape_mismatch(case):
        yield from map(_slip, edits(case.written, ("transpose",), matrices))
        return
    if case.search.run(THOROUGH, case.closed_form).witness is None:
        return
    screen = Screen(case.search)

    def slips(kinds: Iterable[str]) -> Iterator[Hint]:
        found = islice(edits(case.written, tuple(kinds), matrices), _MOST_EDITS)
        return (_slip(edit) for edit in found if screen.passes(case.context.unfold(edit.claim)))

    yield from _weaker_statements(case.written)
    yield from slips(KINDS[:-1])
    yield from _similarities(case)
    yield from slips(KINDS[-1:])
    if case.written.op == "rel" and case.written.data == "=":
        yield from _relations(case.written, "<", ">", "<=", ">=")


def _slip(edit: Edit) -> Hint:
    old, new = plain(edit.old), plain(edit.new)
    if edit.kind == "sign" and edit.within_sum:
        old, new = (text if text[0] in "-−" else "+" + text for text in (old, new))
    side = ("left", "right")[min(edit.side, 1)]
    return Hint(edit.kind, f"likely slip: the {side} side has {old} where {new} would make the step true", edit.claim)


def _relations(claim: Term, *symbols: str) -> Iterator[Hint]:
    for symbol in symbols:
        sign = {"<=": "≤", ">=": "≥"}.get(symbol, symbol)
        yield Hint("relation", f"what holds: left {sign} right", rel(symbol, *claim.args))


def _weaker_statements(claim: Term) -> Iterator[Hint]:
    if claim.op == "rel" and claim.data in ("<", ">"):
        yield from _relations(claim, claim.data + "=", FLIPPED[claim.data], FLIPPED[claim.data] + "=")
    elif claim.op == "rel" and claim.data in ("<=", ">="):
        yield from _relations(claim, FLIPPED[claim.data])
    elif claim.op in ("iff", "implies"):
        left, right = claim.args
        if claim.op == "iff":
            yield Hint(
                "relation",
                "what holds: the left side implies the right, but not the reverse",
                node("implies", left, right),
            )
        yield Hint(
            "relation", "what holds: the right side implies the left, but not the reverse", node("implies", right, left)
        )


def _similarities(case: Case) -> Iterator[Hint]:
    """Each relation in all the variables that both sides use and in which samples support it."""
    if case.written.op != "rel" or case.written.data != "=":
        return
    left, right = case.claim.args
    counters = {arg for part in case.claim.walk() if part.op in ("sum", "prod") for arg in part.args[2:]}
    counters |= {arg for part in case.claim.walk() if part.op == "idx" for arg in part.args}
    shared = {
        part.head: part
        for part in case.claim.walk()
        if part.op in ("sym", "idx") and part.head in left.free & right.free and part not in counters
    }
    variables = list(shared.values())[:_MOST_VARIABLES]
    for kind, words in (("up_to_constant", "equal up to a constant"), ("proportional", "proportional")):
        searches = {x: Search(node("similar", left, right, x, data=kind), case.facts).run(QUICK) for x in variables}
        if kept := [x for x, search in searches.items() if search.agreements > 1 and not search.witness]:
            text = f"what holds: the sides are {words}, as functions of {', '.join(map(plain, kept))}"
            yield Hint("relation", text, node("similar", *case.written.args, *kept, data=kind))
    if variables and any(part.op == "call" and part.data in ("log", "exp") for part in case.claim.walk()):
        chosen = [x for x in variables if x.op == "sym"] or variables
        claim = node("similar", *case.written.args, *chosen, data="same_maximiser")
        yield Hint("relation", "what holds: the sides have the same maximiser", claim)
