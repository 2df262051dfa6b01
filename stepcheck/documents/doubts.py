"""Whether something that the page leaves unsaid could account for a step that looks false."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from ..printing import latex, plain
from ..terms import ZERO, Term, ordered
from .matrices import is_matrix_notation
from .quantities import (
    INTEGRALS,
    MOMENTS,
    SUMS,
    changes,
    counts,
    has,
    letter,
    occurrences,
    parts,
    surely_matters,
    symbols,
    varied,
)

_WEIGHTS = ("p", "q", "w", r"\pi")
_UNSETTLED = MOMENTS | {"opaque"}


@dataclass(frozen=True)
class Doubt:
    """`firm` if no small slip could be the explanation instead."""

    words: str
    firm: bool = False
    wanted: tuple[str, ...] = ()


def doubt_about(claim: Term, explained: Collection[Term], dimensions: Collection[Term]) -> Doubt | None:
    """The doubt about a claim. Directives speak of the `explained` symbols, and `dimensions` size its matrices."""
    left, right = claim.args[:2]
    exempt = varied(claim) - {part.args[1] for part in parts(claim) if part.op == "antiderivative"}
    exempt.update(dimensions)
    if lone := [symbol for symbol in ordered(left.free ^ right.free) if symbol not in exempt]:
        names = [next(occurrences(claim, symbol)) for symbol in lone]
        firm = claim.op == "rel" and any(
            surely_matters(left if symbol in left.free else right, symbol) and symbol not in explained
            for symbol in lone
        )
        firm = firm or (
            claim.op == "rel" and not (left.free - exempt <= right.free or right.free - exempt <= left.free)
        )
        if not (all(symbol in explained for symbol in lone) and has(claim, MOMENTS)):
            wanted = tuple(rf"define {latex(name)} = \dots" for name in names if _could_be_defined(name, claim))
            return Doubt(f"nothing on the page accounts for {_listed(names)}, on one side only", firm, wanted)
    gone, come = changes(left, right)
    if unknown := _unknowns(gone, explained) ^ _unknowns(come, explained):
        return Doubt(f"it may rest on a fact about {_listed(ordered(unknown))} that the page does not state")
    dropped = (symbols(gone) ^ symbols(come)) - counts(claim) - exempt
    if dropped and any(
        has(part, SUMS | INTEGRALS) or any(map(is_matrix_notation, part.walk())) for part in gone + come
    ):
        changed = gone if not dropped.isdisjoint(symbols(gone)) else come
        return Doubt(f"it may rest on a fact about {_listed(changed)} that the page does not state", _vanish(come))
    if _sums_data(gone) != _sums_data(come):
        return Doubt(
            f"it may rest on a fact about {_listed(gone if _sums_data(gone) else come)} that the page does not state"
        )
    if claim.op != "rel" and any(map(is_matrix_notation, parts(claim))):
        return Doubt("it may rest on properties of its matrices that the page does not state")
    summed = (member for term in gone + come for part in parts(term) if part.op in SUMS for member in parts(part))
    if weights := [member for member in summed if member.op == "idx" and letter(member) in _WEIGHTS]:
        if weights[0].head not in explained:
            return Doubt(f"it may rest on {plain(weights[0])} adding up to 1, which the page does not state")
    return None


def _unknowns(terms: list[Term], explained: Collection[Term]) -> set[Term]:
    """Moments, and values, sums and integrals of unknown functions: what an outside fact is usually about."""
    found = set()
    for term in terms:
        for part in term.walk():
            if part.op in _UNSETTLED or part.op == "apply" or (part.op in SUMS | INTEGRALS and has(part, ("apply",))):
                inner = part.args[0].free if part.op in MOMENTS else (part.head,) if part.op == "apply" else ()
                if not any(symbol in explained for symbol in inner):
                    found.add(part)
    return found


def _vanish(terms: list[Term]) -> bool:
    """Whether each of the terms, if there are any, has a zero written into it."""
    return all(term.op != "add" and any(part is ZERO or part.op == "zeros" for part in parts(term)) for term in terms)


def _sums_data(terms: list[Term]) -> bool:
    return any(part.op in SUMS and has(part, ("idx",)) for term in terms for part in parts(term))


def _could_be_defined(name: Term, claim: Term) -> bool:
    """Only the symbols of the side that has fewer to itself: the others are what it would be defined by."""
    left, right = (side.free for side in claim.args[:2])
    own, other = (left - right, right - left) if name.head in left else (right - left, left - right)
    return (len(own) <= len(other) or not other) and len(own) <= 2 and all(arg.op == "sym" for arg in name.args)


def _listed(terms: list[Term]) -> str:
    shown = [plain(term) for term in sorted(terms, key=lambda term: term.size)[:3]]
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
