"""What went wrong in a refuted step: the one small edit that makes it true, or the weaker relation that holds.

Candidates are screened at the counterexample, and a hint is given only once it is proved.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import islice

from ..elaborate import Refusal
from ..printing import plain
from ..prove import Proof, Stuck
from ..refute import BRIEF, QUICK, THOROUGH, Search
from ..terms import SCOPES, Context, Op, Term, rel
from ..terms.shapes import Shapes
from .case import SIDES, Case, is_equation, is_inequality, objection
from .conditions import in_authors_names, unfit
from .edits import KINDS, Edit, edits
from .mismatch import shape_mismatch
from .weaker import Hint, missing_terms, other_directions, other_relations, same_maximiser, similarities

_LARGEST_CLAIM = 2000
_MOST_EDITS = 2000
_MOST_CANDIDATES = 16
_MOST_FULL_PROOFS = 3
_LONGEST_QUOTE = 7
_POINTWISE: tuple[Op, ...] = ("rel", "add", "neg", "mul", "div", "pow", "call")
_KEEPING_SYMBOLS = ("sign", "factor", "exponent", "count", "transpose")


def hint(case: Case, kinds: Collection[str] | None = None) -> Hint | None:
    """With `kinds`, only edits of those kinds are tried."""
    if case.written.size > _LARGEST_CLAIM:
        return None
    searches_left = _MOST_FULL_PROOFS
    for candidate in islice(_candidates(case, kinds), _MOST_CANDIDATES):
        try:
            mended = Case(candidate.claim, case.context)
        except Refusal:
            continue
        if shape_mismatch(mended) or not (candidate.screened or _is_plausible(candidate, mended)):
            continue
        proof = mended.prove(quick=True)
        worth_a_search = searches_left and _is_worth_a_search(case.claim, mended.claim)
        if isinstance(proof, Stuck) and worth_a_search and _is_plausible(candidate, mended):
            searches_left -= 1
            proof = mended.prove()
        if isinstance(proof, Proof) and (found := _with_conditions(candidate, mended, proof)):
            return found
    return None


def _with_conditions(candidate: Hint, mended: Case, proof: Proof) -> Hint | None:
    """A mended step may need conditions to be defined, but none to be true."""
    if not proof.conditions:
        return candidate
    if is_inequality(mended.claim) or mended.search.run(BRIEF).witness:
        return None
    if objection(check := mended.cross_check(proof)) or unfit(mended, proof.conditions, check):
        return None
    conditions = " and ".join(map(plain, in_authors_names(mended, proof.conditions)))
    return candidate._replace(text=f"{candidate.text} (if {conditions})")


def _is_worth_a_search(refuted: Term, mended: Term) -> bool:
    """The prover can search for long before it gives up on an inequality between sums."""
    return not is_inequality(mended) or (is_inequality(refuted) and not any(part.bound for part in mended.walk()))


def _is_plausible(candidate: Hint, case: Case) -> bool:
    """Samples agree, and the mend is not cheap: no tautology, no impossible premise, no slack inequality."""
    if any(part.op == "rel" and part.args[0] is part.args[1] for part in case.claim.args):
        return False
    search = case.search.run(QUICK)
    if search.example is None or search.witness or search.disagreement:
        return False
    if not is_inequality(case.claim):
        return True
    if search.run(BRIEF).witness:
        return False
    sharp = candidate.kind == "relation" or Search(rel("!=", *case.claim.args), case.facts).run(BRIEF).witness
    return bool(sharp) and search.run(THOROUGH).witness is None


def _candidates(case: Case, kinds: Collection[str] | None) -> Iterator[Hint]:
    """A weaker relation explains more than a dropped term does, and an inequality explains least."""
    claim, matrices = case.written, Shapes(case.facts).declared
    if case.search.witness is None and shape_mismatch(case):
        yield from (described(claim, edit) for edit in edits(claim, ("transpose",), matrices))
        return
    if case.search.run(THOROUGH, case).witness is None:
        return
    screen, unfolded = case.screen, _unfolding(case.context)
    hopeless = _KEEPING_SYMBOLS if _has_stray_symbol(case) else ()

    def slips(kinds: Iterable[str]) -> Iterator[Hint]:
        for edit in islice(edits(claim, set(kinds).difference(hopeless), matrices), _MOST_EDITS):
            if screen.is_spent:
                return
            if screen.passes(unfolded(edit.claim)):
                yield described(claim, edit)._replace(screened=is_equation(claim) and screen.is_sharp)

    if kinds is not None:
        yield from slips(kinds)
    elif is_equation(claim):
        yield from (found for found in same_maximiser(case) if screen.passes(unfolded(found.claim)))
        yield from slips(KINDS[:-1])
        yield from similarities(case)
        yield from slips(KINDS[-1:])
        yield from missing_terms(case)
        yield from other_relations(claim, "<=", ">=")
    else:
        yield from other_directions(claim)
        yield from slips(("sign", "factor", "count") if is_inequality(claim) else KINDS)
        yield from missing_terms(case)


def _unfolding(context: Context) -> Callable[[Term], Term]:
    """Writes out the definitions in many claims that have most of their parts in common."""

    @cache
    def unfolded(term: Term) -> Term:
        return term.with_args(map(unfolded, term.args)) if term.op in _POINTWISE else context.unfold(term)

    return unfolded if context.definitions else lambda term: term


def _has_stray_symbol(case: Case) -> bool:
    """Whether an equation uses a symbol just once, so that no change of a sign or a factor makes it cancel."""
    if not is_equation(case.claim) or case.claim.size > _LARGEST_CLAIM:
        return False
    tied = frozenset().union(*(fact.free for fact in case.facts if fact.op != "member" and fact.size > 3))

    def once(term: Term, head: Term) -> bool:
        using = [arg for arg in term.args if head in arg.free]
        return term.head is head or (term.op in _POINTWISE and len(using) == 1 and once(using[0], head))

    constants = {arg for fact in case.facts if fact.op == "member" or fact.relation == "=" for arg in fact.args}
    return any(once(case.claim, head) for head in case.claim.free - tied - constants)


def described(claim: Term, edit: Edit) -> Hint:
    """Quote enough of the side to find the place."""
    old, new, parent = claim.args[edit.side], edit.claim.args[edit.side], claim
    while old.size > _LONGEST_QUOTE and (old.op, old.data, len(old.args)) == (new.op, new.data, len(new.args)):
        changed = [pair for pair in zip(old.args, new.args, strict=True) if pair[0] is not pair[1]]
        if len(changed) > 1:
            break
        parent, (old, new) = old, changed[0]
    quotes = [plain(old), plain(new)]
    if parent.op == "add" and edit.kind == "sign" and old is edit.old:
        quotes = [text if text[0] == "-" else "+" + text for text in quotes]
    elif parent.op in SCOPES and old is not parent.args[1]:
        quotes[0] = f"the limit {quotes[0]}"
    side = SIDES[min(edit.side, 1)]
    text = f"likely slip: the {side} side has {quotes[0]} where {quotes[1]} would make the step true"
    return Hint(edit.kind, text, edit.claim)
