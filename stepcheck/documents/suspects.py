"""Likely typos that no counterexample can show."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..model import Reading
from ..printing import plain
from ..terms import FLIPPED, Term, ordered, sym
from ..terms import replace as exchanged
from .lines import ORDERS
from .quantities import INTEGRALS, SUMS, letter, occurrences, parts, varied
from .rows import Row
from .sections import Section

_LOOK_ALIKE = str.maketrans("0O1lI", "ooiii")
_SUM_OPENS_A_ROW = re.compile(r"[\w)}]\s*\\\\[\s&]*\\sum")
_GREEK_IN_LETTERS = re.compile(
    r"(?<![\\A-Za-z_])(?<!_\{)(?:alpha|beta|gamma|delta|epsilon|theta|lambda|sigma|omega)(?![a-z])"
)
_WORDS = re.compile(r"\\(?:text\w*|math\w+|operatorname|mbox|label|tag|\w*ref)\*?\s*\{[^{}]*\}|%.*")
_MOST_MENDS = 6


def slip_of_notation(row: Row, readings: Sequence[Reading], section: Section) -> str | None:
    """A slip that the form of a row's new side shows."""
    side = row.sides[-1].term if row.sides else None
    if side is None or not row.claim:
        return None
    if greek := _GREEK_IN_LETTERS.search(_WORDS.sub("", row.text)):
        return f"{greek[0]} has no backslash, so it is read as a product of letters"
    if not readings:
        return None
    slips = (
        *_unbound(row, readings[0].claim, side, section),
        *(
            slip
            for term in row.claim.args
            for slip in _odd_families(term, section)
            if term is side or row.previous is None
        ),
    )
    if side.op == "add" and _SUM_OPENS_A_ROW.search(row.text) and sum(arg.op == "sum" for arg in side.args) > 1:
        return "no operator joins the sum that opens a row to the row above, so the two are multiplied"
    return next(iter(slips), None)


def _unbound(row: Row, claim: Term, side: Term, section: Section) -> Iterator[str]:
    if claim.op not in ("rel", "implies", "iff") or not (row.previous is not None or row.resumes):
        return
    known = claim.args[0].free | (row.head.free if row.head else frozenset()) | varied(claim)
    for binder in (part for part in parts(side) if part.op in SUMS | INTEGRALS and part.bound):
        idle = binder.bound[0] not in binder.args[1].free
        indices = {index for part in binder.args[1].walk() if part.op == "idx" for index in part.args}
        for symbol in ordered((binder.free & side.free) - known):
            stray_index = symbol in indices and (idle or section.mentions[symbol] == 1)
            in_limit = binder.op == "integral" and any(symbol in limit.free for limit in binder.args[2:])
            if stray_index or (symbol in section.bound and (idle or in_limit) and symbol in claim.args[1].free):
                yield f"{plain(symbol)} is bound nowhere in this row, and the row before does not depend on it"


def _odd_families(term: Term, section: Section, within: tuple[Term, ...] = ()) -> Iterator[str]:
    if term.op == "idx" and within:
        indices = tuple(binder.args[0] for binder in within)
        usual = Term("idx", indices, term.data._replace(marks="_" * len(indices)))
        if (
            len(term.args) < len(indices)
            and usual in section.members
            and within[-1].args[1].free.isdisjoint(indices[len(term.args) :])
        ):
            yield f"{plain(term)} lacks indices here: elsewhere it is {plain(usual)}"
        for binder in within:
            if term.args == binder.args[:1] and binder.args[3:] == (sym(term.data.name),):
                yield f"{plain(term)} is indexed like data, but {term.data.name} is the number of terms in its sum"
    for arg in term.args:
        yield from _odd_families(
            arg, section, (*within, term) if term.op in ("sum", "prod") and arg is term.args[1] else within
        )


def mends(row: Row, readings: Sequence[Reading], section: Section) -> Iterator[Reading]:
    """Readings that repair one likely typo."""
    closest = min(readings, key=lambda reading: len(reading.claim.args[0].free ^ reading.claim.args[-1].free))
    claim = closest.claim
    if claim.op == "rel" and claim.data in ORDERS:
        closest, claim = readings[0], readings[0].claim
        opposite = Term("rel", claim.args, FLIPPED[claim.data][0] + "=" * (claim.data in "<>"))
        yield replace(closest, claim=opposite, guesses=(), mend=f"the opposite relation, {plain(opposite)}, holds")
    elif claim.op in ("rel", "implies", "iff"):
        for mended, words in islice(_exchanges(claim, row, section), _MOST_MENDS):
            yield replace(closest, claim=mended, mend=words)


def _exchanges(claim: Term, row: Row, section: Section) -> Iterator[tuple[Term, str]]:
    left, right = claim.args
    indices = {index for part in parts(claim) if part.op == "idx" for index in part.args}
    lost, gained = (
        [next(occurrences(own, head)) for head in ordered(own.free - other.free - indices)]
        for own, other in ((left, right), (right, left))
    )
    if row.previous is None and not row.resumes and not row.continues:
        return
    if len(lost) == len(gained) == 1 and row.claim:
        for stray, meant in ((gained[0], lost[0]), (lost[0], gained[0])):
            alike = stray is gained[0] and repr(stray).translate(_LOOK_ALIKE) == repr(meant).translate(_LOOK_ALIKE)
            unique = section.mentions[stray.head] == 1 and letter(stray).lower() != letter(meant).lower()
            unique = unique and sum(letter(symbol) == letter(stray) for symbol in section.symbols) == 1
            if stray.head in row.claim.free and meant.op != "apply" and (alike or unique):
                yield exchanged(claim, {stray: meant}), _stray(stray, meant)
    if len(lost) == 1 and not gained and lost[0].op == "sym":
        for sibling in ordered(right.free):
            if (
                sibling.op == "sym"
                and letter(sibling) == letter(lost[0])
                and "_" in sibling.data
                and "_" in lost[0].data
            ):
                for mended in _each_exchange(right, sibling, lost[0]):
                    yield claim.with_args((left, mended)), _stray(sibling, lost[0])


def _stray(written: Term, meant: Term) -> str:
    return f"{plain(written)} stands where {plain(meant)} would make the step true"


def _each_exchange(term: Term, old: Term, new: Term) -> Iterator[Term]:
    """The term with one occurrence of a symbol exchanged, in each possible way."""
    if term is old:
        yield new
    for position, arg in enumerate(term.args):
        if old in arg.free:
            for changed in _each_exchange(arg, old, new):
                yield term.with_args((*term.args[:position], changed, *term.args[position + 1 :]))
