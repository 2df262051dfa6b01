"""Whether something that the page leaves unsaid could account for a step that looks false."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ..printing import latex
from ..terms import ZERO, Op, Term, ordered, sym
from .quantities import (
    INTEGRALS,
    MOMENTS,
    SUMS,
    changes,
    counts,
    letter,
    occurrences,
    parts,
    shown,
    surely_matters,
    symbols,
    varied,
)
from .symbols.matrices import uses_matrix_notation

_WEIGHTS = ("p", "q", "w", r"\pi")
_ON_FUNCTIONS = SUMS | INTEGRALS | {"diff"}
_UNSETTLED: frozenset[Op] = MOMENTS | {"opaque", "apply"}


@dataclass(frozen=True)
class Doubt:
    """`firm` if no small slip could be the explanation instead."""

    words: str
    firm: bool = False
    wanted: tuple[str, ...] = ()
    loose: bool = False
    """Whether the step may not be meant literally, so that no typo is to be looked for either."""


def firmest(doubts: Iterable[Doubt | None]) -> Doubt | None:
    return max(filter(None, doubts), key=lambda doubt: doubt.firm, default=None)


def doubt_about(claim: Term, explained: Collection[Term], dimensions: Collection[Term]) -> Doubt | None:
    """The doubt about a claim. Directives speak of the `explained` symbols, and `dimensions` size its matrices."""
    integrated = {part.args[1] for part in claim.find(("antiderivative",))}
    exempt = (varied(claim) - integrated).union(dimensions)
    lone = firmest((_contraction(claim), _one_sided(claim, explained, exempt)))
    return lone if lone and lone.firm else firmest((lone, _outside_fact(claim, explained, exempt)))


def doubt_by_analogy(claim: Term, known: Collection[Term]) -> Doubt | None:
    """A formula for a `known` estimate may be meant for its variants too, as that of σ̂ for σ̂₀."""
    variants = ordered(symbol for symbol in claim.free if symbol.op == "sym" and symbol.name.startswith(r"\hat"))
    lacking = [one for one in variants if one not in known and sym(one.name.partition("_")[0]) in known]
    return _fact_about(lacking) if lacking else None


def _contraction(claim: Term) -> Doubt | None:
    """An index of a tensor that stands twice in each term of a side may be summed over. It is firm if it then goes."""
    tensors = [part for part in claim.find(("idx", "call")) if len(part.args) > 1 and _is_tensor(part)]
    if not tensors:
        return None
    left, right = claim.args[:2]
    indices = claim.free.intersection(index for tensor in tensors for index in tensor.args)
    repeated = {index for index in indices if {2} in (_uses(left, index), _uses(right, index))}
    firm = not repeated <= left.free & right.free
    return Doubt("it may be meant as summed over each repeated index", firm) if repeated else None


def _is_tensor(term: Term) -> bool:
    return _is_indexed(term) and all(index.op == "sym" for index in term.args)


def _is_indexed(term: Term) -> bool:
    return term.op == "idx" or (term.op == "call" and term.function == "delta")


def _uses(term: Term, index: Term) -> set[int]:
    """How often an index stands in the terms of an expression, once that is multiplied out. All above 3 count as 3."""
    if index not in term.free:
        return {0}
    if _is_indexed(term):
        return {term.args.count(index)}
    if term.is_a("add", "neg"):
        return {count for arg in term.args for count in _uses(arg, index)}
    if not term.is_a("mul", "div", "diff"):
        return {3}
    total = {0}
    for uses in (_uses(arg, index) for arg in term.args):
        total = {min(before + more, 3) for before in total for more in uses}
    return total


def _one_sided(claim: Term, explained: Collection[Term], exempt: set[Term]) -> Doubt | None:
    """A symbol that only one side has may stand for something. It is firm if no slip could make it cancel."""
    left, right = claim.args[:2]
    if left.free == right.free:
        return None
    lost, gained = left.free - right.free - exempt, right.free - left.free - exempt
    lone = ordered(lost | gained)
    if not lone or (claim.has(MOMENTS) and all(symbol in explained for symbol in lone)):
        return None
    stays = any(surely_matters(left if one in lost else right, one) and one not in explained for one in lone)
    stays = stays or any(_is_unknown_slope(side) for side, alone in ((left, lost), (right, gained)) if alone)
    names = [next(occurrences(claim, symbol)) for symbol in lone]
    fewer = min(filter(None, (lost, gained)), key=len)
    definable = (name for name in names if name.head in fewer and all(arg.op == "sym" for arg in name.args))
    wanted = tuple(rf"define {latex(name)} = \dots" for name in definable) if len(fewer) <= 2 else ()
    firm = claim.op == "rel" and (stays or bool(lost and gained))
    return Doubt(f"nothing on the page accounts for {_listed(names)}, on one side only", firm, wanted)


def _is_unknown_slope(side: Term) -> bool:
    """Whether it is a derivative of an unknown function or of a moment, which may hide its variable."""
    return side.op == "diff" and (side.args[0].op in (*MOMENTS, "apply") or _is_unknown_slope(side.args[0]))


def _outside_fact(claim: Term, explained: Collection[Term], exempt: set[Term]) -> Doubt | None:
    """The ways in which what changes from side to side can look like the use of a fact."""
    left, right = claim.args[:2]
    gone, come = changes(left, right)
    changed = gone + come
    if left.op == right.op and left.is_a("apply", "probability") and left.free.isdisjoint(explained):
        return _fact_about([left], firm=not symbols(changed))
    if len(gone) == len(come) == 1 and gone[0].op == "idx" and gone[0].head is come[0].head and claim.has(MOMENTS):
        return _fact_about(gone, firm=True)
    if claim.has(_UNSETTLED) and (unknown := _unknowns(gone, explained) ^ _unknowns(come, explained)):
        return _fact_about(ordered(unknown))
    dropped = (symbols(gone) ^ symbols(come)) - counts(claim) - exempt
    dropped = dropped.difference(explained) if claim.has(MOMENTS) else dropped
    if dropped and any(term.has(SUMS | INTEGRALS) or uses_matrix_notation(term) for term in changed):
        cross_terms = len(gone) > len({term.free for term in gone})
        firm = _vanish(come) if come else cross_terms
        return _fact_about(come if dropped.isdisjoint(symbols(gone)) else gone, firm)
    if dropped and gone and come:
        return _fact_about(come if dropped.isdisjoint(symbols(gone)) else gone)
    if _sums_data(gone) != _sums_data(come):
        return _fact_about(gone if _sums_data(gone) else come)
    if claim.op != "rel" and uses_matrix_notation(claim):
        return Doubt("it may rest on properties of its matrices that the page does not state")
    weighted = any(letter(symbol) in _WEIGHTS for symbol in claim.free)
    summed = (member for term in changed if weighted for part in term.find(SUMS) for member in part.find(("idx",)))
    if weights := [member for member in summed if letter(member) in _WEIGHTS and member.head not in explained]:
        return Doubt(f"it may rest on {shown(weights[0])} adding up to 1, which the page does not state")
    return None


def _fact_about(terms: list[Term], firm: bool = False) -> Doubt:
    return Doubt(f"it may rest on a fact about {_listed(terms)} that the page does not state", firm)


def _unknowns(terms: list[Term], explained: Collection[Term]) -> set[Term]:
    """What outside facts are usually about: moments, and unknown functions with their sums and derivatives."""
    found = set()
    for term in terms:
        for part in parts(term):
            if part.op in _UNSETTLED or (part.op in _ON_FUNCTIONS and part.has(("apply",))):
                inner = part.args[0].free if part.op in MOMENTS else (part.head,) if part.op == "apply" else ()
                if not any(symbol in explained for symbol in inner):
                    found.add(part)
    return found


def _vanish(terms: list[Term]) -> bool:
    """Whether each of the terms has a zero written into it."""
    return all(
        not term.is_a("add", "matrix") and any(part is ZERO or part.op == "zeros" for part in parts(term))
        for term in terms
    )


def _sums_data(terms: Iterable[Term]) -> bool:
    return any(term.op in SUMS or _sums_data(term.args) for term in terms if term.has(("idx",)) and term.has(SUMS))


def _listed(terms: list[Term]) -> str:
    names = [shown(term) for term in sorted(terms, key=lambda term: term.size)[:3]]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
