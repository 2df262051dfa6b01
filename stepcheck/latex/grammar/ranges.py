r"""What the subscript of a sum or an optimum says: its variables, and the values that they take."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...terms import INFINITY, OMITTED, ONE, TRUE, ZERO, Term, call, conjunction, conjuncts, node, sym, value_of
from ..lexer.symbols import INDEX_LETTERS, LETTERS, SIGNS, bare_letter
from ..survey import POINTS
from . import statements
from .unknown import opaque

if TYPE_CHECKING:
    from .reader import Reader, Span

Limits = tuple[Term, Term]
_UNKNOWN = (OMITTED, OMITTED)
_COUNTING = frozenset((*"dijklmnpqrDJKLMNT", r"\ell"))
_ORDERS = ("<", "<=", ">", ">=")


class Range(NamedTuple):
    """An index with its limits, or with the set or statement that it ranges over."""

    variable: Term
    extent: Limits | Term


def variables(reader: Reader, below: Span) -> tuple[list[Term], Term]:
    """The variables that a subscript introduces, and what it requires of them."""
    outer = set(reader.bound)
    listed, *rest = reader.split(below, ":")
    with reader.binding(text for text in reader.texts[below[0] : below[1]] if text in ("i", "j", "e")):
        conditions = [reader.within(span, statements.conditions) for span in rest]
        if not statements.is_statement(reader, listed):
            found = [reader.value(part) for part in reader.split(listed, ",")]
            parts = (term.args if term.is_a("tuple", "mul") else [term] for term in found)
            return [variable for part in parts for variable in part], conjunction(*conditions)
        stated = conjuncts(reader.within(listed, statements.conditions))
    subjects = _subjects(stated)
    new = [subject for subject in subjects if subject.op != "sym" or subject.name not in outer]
    return new or subjects[:1], conjunction(*stated, *conditions)


def _subjects(conditions: list[Term]) -> list[Term]:
    """What the statements are about: the inner terms of a chain, both of `i < j`, or else each left side."""
    found: list[Term] = []
    for part, following in zip(conditions, [*conditions[1:], TRUE], strict=False):
        if part.is_a("rel", "member"):
            left, right = part.args
            linked = part.op == "rel" and part.relation != "=" and following.args[:1] == (right,)
            found.append(right if linked or not left.free else left)
            if len(conditions) == 1 and part.relation in ("!=", *_ORDERS) and right.op == "sym":
                found += [right] if {left.name, right.name} <= INDEX_LETTERS - {"s", "t"} else []
    return list(dict.fromkeys(found))


def ranges(reader: Reader, below: Span | None, high: Term | None) -> list[Range]:
    """The indices of a sum or product, outermost first, or nothing if they cannot be told."""
    if not below or (reader.texts[below[0]].isdigit() and below[1] == below[0] + 1):
        index = _unnamed_index(reader)
        return [Range(index, (reader.value(below), high or OMITTED) if below else _usual(reader, index, [], high))]
    start, end = below
    if high and end == start + 3 and reader.texts[start] in LETTERS and reader.texts[start + 1] == "=":
        return [Range(sym(reader.texts[start]), (reader.value((start + 2, end)), high))]
    indices, condition = variables(reader, below)
    conditions = conjuncts(condition)
    if not indices or any(not index.is_a("sym", "idx") for index in indices):
        return []
    if len(indices) == 2 and len(conditions) == 1 and set(conditions[0].args) == set(indices):
        indices = indices if _runs_over_both(reader, indices, below) else indices[:1]
    found: list[Range] = []
    for position, index in enumerate(indices):
        later = indices[position + 1 :]
        own = [part for part in conditions if index.free <= part.free and part.free.isdisjoint(later)]
        conditions = [part for part in conditions if part not in own]
        shared = (_bound(reader, part, indices[-1], upper=True) for part in conditions)
        outer = next((bound for bound in shared if bound and bound.free.isdisjoint(indices)), None)
        found.append(_range(reader, index, own, high or outer, found))
    return [] if conditions else found


def positions(reader: Reader, below: Span, above: Span | None) -> tuple[list[Term], Term]:
    r"""The index of `\max_{1 \le i \le n} x_i` and its range, or no index if the range is not known."""
    found = ranges(reader, below, reader.value(above) if above else None)
    if len(found) != 1 or isinstance(limits := found[0].extent, Term) or OMITTED in limits:
        return [], TRUE
    return [found[0].variable], node("member", found[0].variable, node("range", *limits))


def _runs_over_both(reader: Reader, indices: list[Term], below: Span) -> bool:
    r"""`\sum_{i < j}` is a double sum, and `\sum_{j \ne i}` a single one."""
    first, second = (index.name for index in indices)
    if first not in INDEX_LETTERS:
        return False
    words = f"the sum runs over {first} and {second}", f"the sum runs over {first} only"
    return reader.prefers(f"indices:{reader.spelt(*below)}", first < second, *words, below[0])


def _unnamed_index(reader: Reader) -> Term:
    """The first index letter in the term ahead that is not bound yet."""
    texts = reader.texts
    for start in reader.ahead(reader.at):
        if texts[start] in SIGNS and start > reader.at:
            break
        for at in range(start, reader.closers.get(start, start) + 1):
            if (
                texts[at] in INDEX_LETTERS
                and texts[at] not in reader.bound
                and (texts[at] != "t" or texts[at - 2] == "_")
            ):
                return sym(texts[at])
    return sym("i")


def _usual(reader: Reader, index: Term, compared: list[Limits], high: Term | None) -> Limits:
    """The limits that a sum leaves unsaid: those of an index that this one is compared with, or the usual ones."""
    low, usual_high = compared[0] if compared else reader.notation.limits.get(index.name, _UNKNOWN)
    if compared and low not in (ZERO, ONE) and low.op == "num":
        low = OMITTED  # the j of j < i need not start where i does
    if high and low is OMITTED:
        uses = (at for at in range(reader.at, len(reader.texts)) if reader.texts[at] == index.name)
        in_subscript = [reader.texts[at - 2] == "_" or reader.texts[at - 3] == "_" for at in uses]
        words = f"{index.name} starts at 1", f"{index.name} starts at 0"
        doubtful = in_subscript and not any(in_subscript)
        low = ZERO if doubtful and not reader.prefers(f"index:start {index.name}", True, *words, reader.at - 1) else ONE
    return low, high or usual_high


def _bound(reader: Reader, statement: Term, index: Term, upper: bool) -> Term | None:
    """The least or greatest whole value of the index that an inequality allows."""
    if statement.op != "rel" or statement.relation not in _ORDERS:
        return None
    small, large = statement.args if statement.relation[0] == "<" else statement.args[::-1]
    own, other = (small, large) if upper else (large, small)
    if own is not index or index in other.free:
        return None
    if other in (INFINITY, -INFINITY):
        return other
    strict = "=" not in statement.relation
    if not (_is_whole(reader, other) or (upper and other.op == "sym" and other.name in reader.notation.indices)):
        other = call("floor" if upper != strict else "ceiling", other)
    return (other - 1 if upper else other + 1) if strict else other


def _is_whole(reader: Reader, bound: Term) -> bool:
    """Whether a bound is made of whole numbers, and of letters that count here or usually do."""
    if bound.is_a("sym", "idx"):
        return bound.name in reader.counters or bare_letter(bound.name) in _COUNTING
    if bound.is_a("add", "neg", "mul") or (bound.op == "pow" and bound.args[1].op != "neg"):
        return all(_is_whole(reader, part) for part in bound.args)
    return isinstance(bound.number, int) if bound.op == "num" else bound.function in ("floor", "ceiling")


def _is_below_one(bound: Term) -> bool:
    r"""Under such a bound, as in `\sum_{k < 0}` or `\sum_{k \le -n}`, an index cannot start at the usual 1."""
    parts = bound.args if bound.op == "add" else (bound,)
    values = [value for part in parts if (value := value_of(part)) is not None]
    return sum(values) < 1 and all(part.op == "neg" or value_of(part) is not None for part in parts)


def _range(reader: Reader, index: Term, conditions: list[Term], high: Term | None, outer: list[Range]) -> Range:
    low, rest = None, []
    for part in conditions:
        if part.op == "rel" and part.relation == "=" and part.args[0] is index and not low:
            low = part.args[1]
        elif part.op == "member" and part.args[0] is index and part.args[1].op == "range":
            low, high = part.args[1].args
        elif not low and (bound := _bound(reader, part, index, upper=False)):
            low, high = bound, high or (INFINITY if len(conditions) == 1 and not bound.free else None)
        elif not high and (bound := _bound(reader, part, index, upper=True)):
            high = bound
        else:
            rest.append(part)
    compared = [
        extent
        for other, extent in (*reader.ranges, *outer)
        if not isinstance(extent, Term) and any(other in part.args and index in part.args for part in conditions)
    ]
    usual = _usual(reader, index, compared[-1:], high)
    if high and not low and not compared and _is_below_one(high):
        low = -INFINITY
    limits = low or usual[0], usual[1]
    if index.name == "p" and high and not low and not rest and conditions:  # it runs over the primes, as a rule
        return Range(index, conjunction(*conditions, opaque(r"#1 \text{ prime}", index)))
    if not rest:
        return Range(index, OMITTED if limits == _UNKNOWN and index.name in POINTS else limits)
    if len(rest) == 1 and rest[0].op == "member" and rest[0].args[0] is index and not low and not high:
        return Range(index, rest[0].args[1])
    within = [] if limits == _UNKNOWN else [node("member", index, node("range", *limits))]
    return Range(index, conjunction(*within, *rest))
