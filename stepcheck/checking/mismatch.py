"""Matrices whose shapes do not fit."""

from __future__ import annotations

from ..model import Counterexample, Outcome, Verdict
from ..printing import plain
from ..refute import BRIEF, ONCE, Search, Witness
from ..terms import OMITTED, TRUE, Op, Term, rel
from ..terms.shapes import Shape, ShapeError, Shapes
from ..terms.statements import NOTES, unquantified
from .case import Case, named

_SHAPED: frozenset[Op] = frozenset(("space", "matrix", "identity", "zeros", "ones"))


def shape_mismatch(case: Case) -> Outcome | None:
    """Refuted at sizes that the facts allow. Open if a symbol that was taken for a number may be a matrix."""
    if not any(part.op in _SHAPED for part in Term("and", (case.claim, *case.facts)).walk()):
        return None
    if any(map(_has_no_known_shape, case.claim.walk())):
        return None
    differing: list[Witness] = []

    def same(a: Term, b: Term) -> bool:
        if OMITTED in (*a.walk(), *b.walk()):
            return True
        if witness := Search(rel("=", a, b), case.facts).run(BRIEF).witness:
            differing.append(witness)
        return witness is None

    shapes = Shapes(case.facts, same)
    try:
        for part in case.claim.walk():
            shapes.of(part)
    except ShapeError as error:
        described = [_described(shape) for shape in error.shapes]
        reason = "the shapes do not fit: " + error.problem.format(*described)
        if unshaped := _unshaped(case, shapes, error):
            return Outcome(Verdict.OPEN, f"{reason}; no shape is stated for {plain(unshaped)}")
        if not differing and not Search(TRUE, case.facts).run(ONCE).example:
            return Outcome(Verdict.OPEN, reason)
        point, terms = (named(differing[-1].values), differing[-1].point_terms) if differing else ((), ())
        left, right = _sides(case, shapes)[:2]
        return Outcome(Verdict.REFUTED, reason, counterexample=Counterexample(point, left, right, terms))
    return None


def _has_no_known_shape(term: Term) -> bool:
    """One index of a matrix may pick a row, a list may be a vector, and a binomial coefficient a column."""
    is_row = term.op == "entry" and len(term.args) == 2
    return is_row or term.is_a("opaque", "tuple", "finite", "interval") or term.function == "binomial"


def _described(shape: Shape) -> str:
    return "×".join(plain(size) if size is not OMITTED else "?" for size in shape) if shape else "a number"


def _sides(case: Case, shapes: Shapes) -> list[str]:
    described = []
    for side in case.claim.args if case.claim.is_a("rel", "implies", "iff") else (case.claim,) * 2:
        try:
            described.append(_described(shapes.of(side)))
        except ShapeError:
            described.append("undefined")
    return described


def _unshaped(case: Case, shapes: Shapes, error: ShapeError) -> Term | None:
    """A symbol where the shapes meet, of which the facts say nothing."""
    known = frozenset().union(*(fact.free for fact in case.facts if unquantified(fact).op not in ("random", *NOTES)))
    indices = {arg for part in error.term.walk() if part.is_a("idx", "entry") for arg in part.args}
    for part in error.term.walk():
        if part.is_a("sym", "idx", "apply") and part.head in case.claim.free - known and part not in indices:
            return part
    return None
