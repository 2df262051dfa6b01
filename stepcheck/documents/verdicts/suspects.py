"""Likely typos that no counterexample can show."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ...model import Role
from ...printing import plain
from ...terms import INFINITY, ONE, Term, ordered, replace, sym
from ...terms.statements import index_symbols
from ..quantities import INTEGRALS, SUMS, letter, parts, spelling, subscript, symbols, varied
from ..steps.written import WrittenStep
from ..symbols.sections import Section

_SUM_OPENS_A_ROW = re.compile(r"[\w)}]\s*\\\\[\s&]*\\sum")
_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "sigma", "omega")
_GREEK_IN_LETTERS = re.compile("|".join(rf"{name}(?<![\\A-Za-z_]{name})(?<!_\{{{name})(?![a-z])" for name in _GREEK))
_WORDS = re.compile(
    r"\\(?:text\w*|math\w+|operatorname|mbox|label|tag|\w*ref)\*?\s*\{[^{}]*\}|\{\\(?:rm|sf|tt)\b[^{}]*\}|%.*"
)
_NOUNS = {"sum": "sum", "prod": "product", "limit": "limit"}
#: In a shorter side, a new subscript is likelier to name a new quantity.
_LONG_SIDE = 8
_OPERATORS = SUMS | INTEGRALS


def note_slips(rows: Sequence[tuple[WrittenStep, Section]], subscripted: Mapping[tuple[str, str], int]) -> None:
    """Give each row of a page its suspect. `subscripted` counts the uses of each name on the page.

    What two different formulas have is the author's custom, and no slip, unless a chain takes it up halfway.
    """
    found = [(row, _slip_of_notation(row, section, subscripted)) for row, section in rows if not row.alone]
    formulas = Counter(slip for _, slip in {(row.sides[-1].term, slip) for row, slip in found if slip})
    for row, slip in found:
        if row.continues or (slip and formulas[slip] == 1):
            row.suspect = row.suspect or slip


def _slip_of_notation(row: WrittenStep, section: Section, subscripted: Mapping[tuple[str, str], int]) -> str | None:
    """A slip that the form of a row's new side shows."""
    side = row.sides[-1].term if row.sides else None
    if side is None or not row.claim:
        return None
    if greek := _GREEK_IN_LETTERS.search(_WORDS.sub("", row.text)):
        return f"{greek[0]} has no backslash, so it is read as a product of letters"
    if side.op == "add" and _SUM_OPENS_A_ROW.search(row.text) and sum(arg.op == "sum" for arg in side.args) > 1:
        return "no operator joins the sum that opens a row to the row above, so the two are multiplied"
    if stray := _stray_subscript(row, side, subscripted):
        return stray
    new = row.claim if row.previous is None else side
    if idle := next(_idle_operators(side, row), None):
        return idle
    if not new.has(_OPERATORS) and not side.has(_OPERATORS):
        return None
    odd = _odd_families(new, section) if _may_have_odd_families(new) else ()
    return next(chain(_unbound(row, row.claim, side, section), odd), None)


def _stray_subscript(row: WrittenStep, side: Term, subscripted: Mapping[tuple[str, str], int]) -> str | None:
    """A name that the page has just once, with a subscript that nothing around it has, beside its like."""
    if not (row.chained or row.role is Role.DEFINITION):
        return None
    around = [whole for whole in (row.claim, row.head, row.following) if whole]
    names = list(dict.fromkeys(part for whole in around for part in parts(whole) if subscript(part)))
    for name in (part for part in parts(side) if part in names and subscripted[spelling(part)] == 1):
        mark, others = subscript(name), [one for one in names if one is not name]
        elsewhere = (replace(whole, {name: ONE}) for whole in around)
        if all(subscript(one) != mark for one in others) and not any(sym(mark) in parts(whole) for whole in elsewhere):
            bound = {variable.name for part in parts(side) if name in parts(part) for variable in part.bound}
            before = parts(around[0].args[0]) if row.continues else ()
            kin = (one for one in others if spelling(one)[0] == spelling(name)[0] and one.op == "idx" and one in before)
            usual = sorted(index for index in bound if subscripted[spelling(name)[0], index])
            if meant := usual or [subscript(one) for one in kin if side.size >= _LONG_SIDE]:
                return f"nothing else here has the subscript of {plain(name)}, which may be a slip for {meant[0]}"
    return None


def _idle_operators(side: Term, row: WrittenStep) -> Iterator[str]:
    """Sums and limits that do nothing: their term has another index and not theirs, or their range is empty."""
    for sign, body in (part.args for part in side.find(("opaque",)) if part.template == "#1 #2"):
        if sign.op == "opaque" and sign.template == r"\sum_{{#1}}" and _has_other_index(sign.args[0], body, row):
            yield f"this sum runs over {plain(sign.args[0])}, which its term does not have"
    inner = {part.args[1] for part in side.find(("sum", "prod"))}
    for part in (part for part in side.find(("sum", "prod", "limit")) if part not in inner):
        variable, body = part.args[:2]
        if part.op != "limit" and part.args[2] is part.args[3] and part.args[2] in (INFINITY, -INFINITY):
            yield f"this {_NOUNS[part.op]} ends at {plain(part.args[2])}, where it starts"
        indices = ordered(index_symbols(body) & body.free)
        endless = part.op != "limit" or part.args[2] is INFINITY
        hidden = body.has(("opaque",)) or any(variable.name in symbol.name.partition("_")[2] for symbol in body.free)
        if variable.op == "sym" and indices and endless and variable not in body.free and not hidden:
            index = plain(indices[0])
            yield f"this {_NOUNS[part.op]} runs over {plain(variable)}, but its term has only the index {index}"


def _has_other_index(variable: Term, body: Term, row: WrittenStep) -> bool:
    """Whether a term lacks a variable, even in its names, and has one that the row sums over elsewhere."""
    assert row.claim
    if variable.op != "sym" or any(letter(variable) in symbol.name for symbol in body.free if symbol.name[0] != "\\"):
        return False
    summed = {symbol for part in row.claim.find(SUMS) for symbol in part.bound}
    return not body.free.isdisjoint(summed - (row.head.free if row.head else set()))


def _unbound(row: WrittenStep, claim: Term, side: Term, section: Section) -> Iterator[str]:
    """Indices and variables of integration that have come loose since the row before."""
    if not claim.is_a("rel", "implies", "iff"):
        return
    if row.previous is None and not row.goal and row.head and row.head.op == "sym":
        return  # a name may hide an index
    known = claim.args[0].free | (row.head.free if row.head else frozenset()) | varied(claim)
    known = known.union(*(part.bound for part in side.find(("optimum",))))  # it may reach over a plus
    ranges = symbols(limit for part in side.find(_OPERATORS) for limit in part.args[2:])
    for binder in (
        (part for part in side.find(_OPERATORS) if part.bound and not part.has(("tuple",))) if side.free - known else ()
    ):
        idle = binder.bound[0] not in binder.args[1].free
        indices = Counter(index for part in binder.args[1].find(("idx",)) for index in part.args)
        in_limit = symbols(binder.args[2:]) if binder.op == "integral" else ()
        for symbol in ordered((binder.free & side.free) - known):
            is_index = binder.op in SUMS and symbol in indices.keys() - ranges and (idle or indices[symbol] == 1)
            stray_index = is_index and (
                idle or section.mentions[symbol] == 1 or _is_usually_bound(symbol, binder, section)
            )
            loose = (idle and symbol not in ranges) or (row.previous is not None and symbol in in_limit)
            if stray_index or (loose and binder.op != "integral_over" and symbol in section.bound & claim.args[1].free):
                yield f"{plain(symbol)} is bound nowhere in this row, and the row before does not depend on it"


def _is_usually_bound(index: Term, binder: Term, section: Section) -> bool:
    """Whether a family has this index in a sum, and elsewhere in the section that of the sum."""
    members = binder.args[1].find(("idx",))
    lone = [member for member in members if member.args == (index,)]
    return (
        len(lone) == 1
        and (usual := lone[0].with_args(binder.bound)) in section.members
        and usual not in members
        and index not in binder.args[3 % len(binder.args)].free
    )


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
