"""Likely typos that no counterexample can show."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ...model import Reading
from ...printing import plain
from ...terms import FLIPPED, NEGATED, DefinitionError, Term, ordered, sym
from ...terms import replace as exchanged
from ..quantities import INTEGRALS, SUMS, letter, occurrences, varied
from ..roles.rows import Row
from ..symbols.sections import Section
from ..text.lines import ORDERS
from .balancing import Expansion

_LOOK_ALIKE = str.maketrans("0O1lI", "ooiii")
_SUM_OPENS_A_ROW = re.compile(r"[\w)}]\s*\\\\[\s&]*\\sum")
_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "sigma", "omega")
_GREEK_IN_LETTERS = re.compile("|".join(rf"{name}(?<![\\A-Za-z_]{name})(?<!_\{{{name})(?![a-z])" for name in _GREEK))
_WORDS = re.compile(r"\\(?:text\w*|math\w+|operatorname|mbox|label|tag|\w*ref)\*?\s*\{[^{}]*\}|%.*")
_OPERATORS = SUMS | INTEGRALS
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
    if side.op == "add" and _SUM_OPENS_A_ROW.search(row.text) and sum(arg.op == "sum" for arg in side.args) > 1:
        return "no operator joins the sum that opens a row to the row above, so the two are multiplied"
    new = row.claim if row.previous is None else side
    if not new.has(_OPERATORS) and not side.has(_OPERATORS):
        return None
    odd = _odd_families(new, section) if _may_have_odd_families(new) else ()
    return next(chain(_unbound(row, _unfolded(readings[0]), side, section), odd), None)


def _unfolded(reading: Reading) -> Term:
    try:
        return reading.context.unfold(reading.claim)
    except DefinitionError:
        return reading.claim


def _unbound(row: Row, claim: Term, side: Term, section: Section) -> Iterator[str]:
    """Indices and variables of integration that have come loose since the row before."""
    if not claim.is_a("rel", "implies", "iff") or not (row.previous is not None or row.resumes):
        return
    known = claim.args[0].free | (row.head.free if row.head else frozenset()) | varied(claim)
    for binder in (part for part in side.find(_OPERATORS) if part.bound) if side.free - known else ():
        idle = binder.bound[0] not in binder.args[1].free
        indices = {index for part in binder.args[1].find(("idx",)) for index in part.args}
        for symbol in ordered((binder.free & side.free) - known):
            stray_index = symbol in indices and (idle or section.mentions[symbol] == 1)
            in_limit = binder.op == "integral" and any(symbol in limit.free for limit in binder.args[2:])
            if stray_index or (symbol in section.bound and (idle or in_limit) and symbol in claim.args[1].free):
                yield f"{plain(symbol)} is bound nowhere in this row, and the row before does not depend on it"


def _may_have_odd_families(term: Term) -> bool:
    """Whether sums are nested, or a family has the name of a count."""
    families = {head.name for head in term.free if head.op == "head"}
    return any(
        series.args[1].has(("sum", "prod")) or series.args[3].name in families for series in term.find(("sum", "prod"))
    )


def _odd_families(term: Term, section: Section, within: tuple[Term, ...] = ()) -> Iterator[str]:
    """Members of families that do not fit the sums and products that they stand `within`."""
    if term.op == "idx" and within:
        if len(within) > len(term.args):
            indices = tuple(binder.args[0] for binder in within)
            usual = Term("idx", indices, term.signature._replace(marks="_" * len(indices)))
            if usual in section.members and within[-1].args[1].free.isdisjoint(indices[len(term.args) :]):
                yield f"{plain(term)} lacks indices here: elsewhere it is {plain(usual)}"
        if any(term.args == binder.args[:1] and binder.args[3] is sym(term.name) for binder in within):
            yield f"{plain(term)} is indexed like data, but {term.name} is the number of terms in its sum"
    for arg in term.args:
        if arg.args and arg.has(("idx",)):
            is_body = term.is_a("sum", "prod") and arg is term.args[1]
            yield from _odd_families(arg, section, (*within, term) if is_body else within)


def mends(row: Row, readings: Sequence[Reading], section: Section) -> Iterator[Reading]:
    """Readings that repair one likely typo."""
    first = readings[0]
    if first.claim.op == "rel" and first.claim.relation in ORDERS:
        symbol = NEGATED[first.claim.relation] if first.claim.relation in "<>" else FLIPPED[first.claim.relation]
        opposite = Term("rel", first.claim.args, symbol)
        yield replace(first, claim=opposite, guesses=(), mend=f"the opposite relation, {plain(opposite)}, holds")
    elif two_sided := [reading for reading in readings if reading.claim.is_a("rel", "implies", "iff")]:
        closest = min(two_sided, key=_imbalance) if len(two_sided) > 1 else two_sided[0]
        for mended, words in islice(_exchanges(_unfolded(closest), row, section), _MOST_MENDS):
            yield replace(closest, claim=mended, mend=words)


def _imbalance(reading: Reading) -> int:
    return Expansion(_unfolded(reading)).imbalance


def _exchanges(claim: Term, row: Row, section: Section) -> Iterator[tuple[Term, str]]:
    """The claim with a symbol that one side lacks put in for one that may be a slip for it."""
    left, right = claim.args
    if left.free <= right.free or not (row.claim and (row.previous is not None or row.resumes or row.continues)):
        return
    indices = {index for part in claim.find(("idx",)) for index in part.args}
    lost, gained = (
        [next(occurrences(own, head)) for head in ordered(own.free - other.free - indices)]
        for own, other in ((left, right), (right, left))
    )
    if len(lost) == len(gained) == 1:
        for stray, meant in ((gained[0], lost[0]), (lost[0], gained[0])):
            alike = stray is gained[0] and repr(stray).translate(_LOOK_ALIKE) == repr(meant).translate(_LOOK_ALIKE)
            if stray.head in row.claim.free and meant.op != "apply" and (alike or _is_stranger(stray, meant, section)):
                yield exchanged(claim, {stray: meant}), _stray(stray, meant)
    elif len(lost) == 1 and not gained and _has_label(meant := lost[0]):
        for sibling in ordered(
            symbol for symbol in right.free if _has_label(symbol) and letter(symbol) == letter(meant)
        ):
            for mended in _each_exchange(right, sibling, meant):
                yield claim.with_args((left, mended)), _stray(sibling, meant)


def _is_stranger(symbol: Term, meant: Term, section: Section) -> bool:
    """Whether a letter turns up just once in the section, and is not the other case of the one meant."""
    once = section.mentions[symbol.head] == 1 and section.letters[letter(symbol)] == 1
    return once and letter(symbol).lower() != letter(meant).lower()


def _has_label(symbol: Term) -> bool:
    return symbol.op == "sym" and "_" in symbol.name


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
