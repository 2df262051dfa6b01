"""A part that is carried over from the row before with one slip in it, while the rest of the step does other work."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ...checking.edits import Edit, negated
from ...checking.slips import slips
from ...terms import Term, rel, replace
from ..quantities import changes, parts

_LEAST_SIZE, _MOST_PARTS = 3, 6


def miscopy(claim: Term) -> Edit | None:
    """The edit that restores such a part. The rest must change a name, and so cannot make up for the slip."""
    pairs = list(_differences(*claim.args))
    for old, new in pairs:
        others = [pair for pair in pairs if old not in pair and new not in pair]
        kept = old in parts(claim.args[1]) and old is not negated(new)
        if kept or all(first.free == second.free for first, second in others):
            continue
        if kind := _slip_between(old, new):
            return Edit(kind, claim.with_args((claim.args[0], replace(claim.args[1], {new: old}))), 1, new, old)
    return None


def _differences(left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    """The parts that may correspond, where two sides of one shape differ: terms of a sum, or arguments."""
    gone, come = changes(left, right)
    if [part.op for part in (*gone, *come)] == ["add", "add"]:
        gone, come = list(gone[0].args), list(come[0].args)
    if len(gone) == len(come) == 1 and (gone[0].op, gone[0].data) == (come[0].op, come[0].data):
        if gone[0].bound and gone[0].args[0] is come[0].args[0]:
            yield from (pair for pair in zip(gone[0].args, come[0].args, strict=False) if pair[0] is not pair[1])
    elif max(len(gone), len(come)) <= _MOST_PARTS and _are_terms(gone, left) and _are_terms(come, right):
        yield from product(gone, come)


def _are_terms(found: list[Term], side: Term) -> bool:
    return all(any(one in total.args for total in side.find(("add",))) for one in found)


def _slip_between(old: Term, new: Term) -> str | None:
    """Another coefficient or power of a whole term is what collecting terms gives, so only its sign counts."""
    if old.size < _LEAST_SIZE or old.free != new.free:
        return None
    if old is negated(new) or new is negated(old):
        return "sign"
    edits = slips(rel("=", old, new), 1, (), ("sign",) if old.size > 2 * _LEAST_SIZE else ("sign", "factor"))
    return next((edit.kind for edit in edits if edit.claim.args[1] is old), None)
