"""What went wrong in a refuted step: the one small edit that makes it true, or the weaker relation that holds.

Candidates are screened at the counterexample, and a hint is given only once it is proved.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from ..printing import plain
from ..prove import Proof, Stuck, prove
from ..refute import BRIEF, QUICK, THOROUGH, Search
from ..terms import FLIPPED, SCOPES, ZERO, Context, Term, call, node, rel, replace
from ..terms.shapes import Shapes
from .case import Case, objection
from .conditions import in_authors_names, unfit
from .edits import KINDS, Edit, edits
from .mismatch import shape_mismatch

_LARGEST_CLAIM = 2000
_MOST_EDITS = 2000
_MOST_CANDIDATES = 16
_MOST_FULL_PROOFS = 3
_MOST_VARIABLES = 8
_LONGEST_QUOTE = 7
_LONGEST_TERM = 25
_SIDES = ("left", "right")
_POINTWISE = ("rel", "add", "neg", "mul", "div", "pow", "call")
_KEEPING_SYMBOLS = ("sign", "factor", "exponent", "count", "transpose")


class Hint(NamedTuple):
    kind: str
    text: str
    claim: Term
    """The statement that holds."""
    screened: bool = False
    """Whether samples have already agreed with it."""


def hint(case: Case, kinds: Collection[str] | None = None) -> Hint | None:
    """With `kinds`, only edits of those kinds are tried."""
    if case.written.size > _LARGEST_CLAIM:
        return None
    full_proofs = iter(range(_MOST_FULL_PROOFS))
    for candidate in islice(_candidates(case, kinds), _MOST_CANDIDATES):
        mended = Case(candidate.claim, case.context)
        if shape_mismatch(mended) or not (candidate.screened or _is_plausible(candidate, mended)):
            continue
        proof = prove(mended.claim, mended.facts, quick=True)
        if (
            isinstance(proof, Stuck)
            and _is_worth_a_search(case.claim, mended.claim)
            and _is_plausible(candidate, mended)
        ):
            if next(full_proofs, None) is None:
                return None
            proof = prove(mended.claim, mended.facts)
        if isinstance(proof, Proof) and (found := _with_conditions(candidate, mended, proof)):
            return found
    return None


def _with_conditions(candidate: Hint, mended: Case, proof: Proof) -> Hint | None:
    """A mended step may need conditions to be defined, but none to be true."""
    if not proof.conditions:
        return candidate
    if mended.search.run(BRIEF).witness or (mended.claim.op == "rel" and mended.claim.data != "="):
        return None
    if objection(check := mended.cross_check(proof)) or unfit(mended, proof.conditions, check):
        return None
    conditions = " and ".join(map(plain, in_authors_names(mended, proof.conditions)))
    return candidate._replace(text=f"{candidate.text} (if {conditions})")


def _is_worth_a_search(refuted: Term, mended: Term) -> bool:
    """The prover can search for long before it gives up on an inequality between sums."""
    return _is_equation(mended) or not (_is_equation(refuted) or any(part.bound for part in mended.walk()))


def _is_equation(claim: Term) -> bool:
    """Whether it is an equation, or concludes one."""
    return _is_equation(claim.args[1]) if claim.op in ("implies", "iff") else claim.op == "rel" and claim.data == "="


def _is_plausible(candidate: Hint, case: Case) -> bool:
    """Samples agree, and the mend is not cheap: a premise can still hold, and an edited inequality is sharp."""
    if case.claim.op != "rel" and any(part.op == "rel" and part.args[0] is part.args[1] for part in case.claim.args):
        return False
    search = case.search.run(QUICK)
    if search.example is None or search.witness or search.disagreement:
        return False
    if case.claim.op != "rel" or case.claim.data == "=":
        return True
    if search.run(BRIEF).witness:
        return False
    sharp = candidate.kind == "relation" or Search(rel("!=", *case.claim.args), case.facts).run(BRIEF).witness
    return bool(sharp) and search.run(THOROUGH).witness is None


def _candidates(case: Case, kinds: Collection[str] | None) -> Iterator[Hint]:
    """A weaker relation explains more than a dropped term does, and an inequality explains least."""
    matrices = Shapes(case.facts).declared
    if case.search.witness is None and shape_mismatch(case):
        yield from (_slip(case.written, edit) for edit in edits(case.written, ("transpose",), matrices))
        return
    if case.search.run(THOROUGH, case).witness is None:
        return
    screen, unfolded = case.screen, _unfolding(case.context)
    hopeless = _KEEPING_SYMBOLS if _has_stray_symbol(case) else ()

    def slips(kinds: Iterable[str]) -> Iterator[Hint]:
        for edit in islice(edits(case.written, set(kinds).difference(hopeless), matrices), _MOST_EDITS):
            if screen.is_spent:
                return
            if screen.passes(unfolded(edit.claim)):
                yield _slip(case.written, edit)._replace(screened=screen.is_sharp and _is_equation(edit.claim))

    if kinds is not None:
        yield from slips(kinds)
        return
    yield from _weaker_statements(case.written)
    yield from (found for found in _same_maximiser(case) if screen.passes(unfolded(found.claim)))
    if case.written.op == "rel" and case.written.data != "=":
        yield from slips(("sign", "factor", "count"))
        return
    yield from slips(KINDS[:-1])
    yield from _similarities(case)
    yield from slips(KINDS[-1:])
    yield from _missing_terms(case)
    if case.written.op == "rel" and case.written.data == "=":
        yield from _relations(case.written, "<=", ">=")


def _unfolding(context: Context) -> Callable[[Term], Term]:
    """Writes out the definitions in many claims that have most of their parts in common."""

    @cache
    def unfolded(term: Term) -> Term:
        return term.with_args(map(unfolded, term.args)) if term.op in _POINTWISE else context.unfold(term)

    return unfolded if context.definitions else lambda term: term


def _has_stray_symbol(case: Case) -> bool:
    """Whether an equation uses a symbol just once, so that no change of a sign or a factor makes it cancel."""
    if case.claim.op != "rel" or case.claim.data != "=" or case.claim.size > _LARGEST_CLAIM:
        return False
    tied = frozenset().union(*(fact.free for fact in case.facts if fact.op != "member" and fact.size > 3))

    def once(term: Term, head: Term) -> bool:
        using = [arg for arg in term.args if head in arg.free]
        return term.head is head or (term.op in _POINTWISE and len(using) == 1 and once(using[0], head))

    constants = {arg for fact in case.facts if fact.op == "member" or fact.data == "=" for arg in fact.args}
    return any(once(case.claim, head) for head in case.claim.free - tied - constants)


def _slip(claim: Term, edit: Edit) -> Hint:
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
    side = _SIDES[min(edit.side, 1)]
    text = f"likely slip: the {side} side has {quotes[0]} where {quotes[1]} would make the step true"
    return Hint(edit.kind, text, edit.claim)


def _missing_terms(case: Case) -> Iterator[Hint]:
    """The difference of the sides, or their ratio, if the prover finds it to be one short term."""
    statement = case.written.args[1] if case.written.op == "implies" else case.written
    if statement.op != "rel" or statement.data != "=":
        return
    left, right = statement.args

    def mended(side: Term) -> Term:
        return replace(case.written, {statement: rel("=", left, side)})

    def short(term: Term) -> Term | None:
        form = case.closed_form(case.context.unfold(term))
        if form is None or any(part.bound for part in form.walk()):
            return None
        return form if form.size <= min(_LONGEST_TERM, statement.size // 2 + 2) else None

    if right is not ZERO and (gap := short(left - right)) and gap.op != "add":
        yield Hint("term", f"likely slip: the right side lacks the term {plain(gap)}", mended(right + gap))
    elif right is not ZERO and (ratio := short(left / right)) and ratio is not ZERO:
        yield Hint("term", f"likely slip: the right side lacks the factor {plain(ratio)}", mended(ratio * right))
    elif left.size > _LONGEST_QUOTE and (value := short(left)) and value is not left:
        yield Hint("relation", f"what holds: the left side equals {plain(value)}", mended(value))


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
        if right.op == "rel" and right.data[0] in "<>":
            turned = rel(FLIPPED[right.data], *right.args)
            yield Hint(
                "sign", f"likely slip: the right side should be {plain(turned)}", claim.with_args((left, turned))
            )
        if claim.op == "iff":
            yield Hint(
                "relation",
                "what holds: the left side implies the right, but not the reverse",
                node("implies", left, right),
            )
        yield Hint(
            "relation", "what holds: the right side implies the left, but not the reverse", node("implies", right, left)
        )


def _shared_variables(case: Case) -> list[Term]:
    """Those that both sides of an equation use, other than indices and limits."""
    if case.written.op != "rel" or case.written.data != "=":
        return []
    parts = list(case.claim.walk())
    counters = {arg for part in parts if part.op in ("sum", "prod") for arg in part.args[2:]}
    counters |= {arg for part in parts if part.op == "idx" for arg in part.args}
    both = case.claim.args[0].free & case.claim.args[1].free
    shared = {part.head: part for part in parts if part.op in ("sym", "idx") and part.head in both - counters}
    return list(shared.values())[:_MOST_VARIABLES]


def _same_maximiser(case: Case) -> Iterator[Hint]:
    if case.written.op == "rel" and case.written.data == "=" and case.claim.free:
        for position, other in enumerate(case.written.args):
            if any(part.data == "log" for part in case.claim.args[position].walk()):
                words = f"the {_SIDES[position]} side is the logarithm of the {_SIDES[1 - position]}"
                claim = rel("=", call("log", case.written.args[1 - position]), other)
                yield Hint("relation", f"what holds: the sides have the same maximiser, since {words}", claim)


def _similarities(case: Case) -> Iterator[Hint]:
    """Each relation in all the variables in which samples support it."""
    variables = _shared_variables(case)
    for kind, words in (("up_to_constant", "equal up to a constant"), ("proportional", "proportional")):
        searches = {
            x: Search(node("similar", *case.claim.args, x, data=kind), case.facts).run(QUICK) for x in variables
        }
        if kept := [x for x, search in searches.items() if search.agreements > 1 and not search.witness]:
            text = f"what holds: the sides are {words}, as functions of {', '.join(map(plain, kept))}"
            yield Hint("relation", text, node("similar", *case.written.args, *kept, data=kind))
