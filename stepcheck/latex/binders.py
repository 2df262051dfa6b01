r"""Sums, products, limits and optima: their variables, and how far they reach."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..terms import INFINITY, OMITTED, ONE, TRUE, TWO, Term, conjunction, conjuncts, node, sym
from . import named, products, statements
from .errors import ParseError
from .symbols import (
    BINDERS,
    BRACKETS,
    INDEX_LETTERS,
    LIMITS,
    OPTIMA,
    OTHER_BINDERS,
    SIGNS,
    TIMES,
    upright,
)
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span


class _Range(NamedTuple):
    """An index with its limits, or with the set or statement that it ranges over."""

    index: Term
    extent: tuple[Term, Term] | Term


def _body(reader: Reader, sign: str, variables: list[Term], counting: bool) -> Term:
    names = [variable.data for variable in variables if variable.op == "sym"]
    start = reader.at
    if not reader.starts_operand(start) and reader.peek not in SIGNS:
        raise reader.error(f"{sign} applies to nothing", start)
    end = _reach(reader, sign, set(names).difference(reader.bound))
    outer = len(reader.bound), len(reader.counters)
    reader.bound += names
    reader.counters += names if counting else ()
    body = reader.value((start, end)) if end else reader.signed(products.product)
    reader.at = end or reader.at
    del reader.bound[outer[0] :], reader.counters[outer[1] :]
    return body


def _reach(reader: Reader, sign: str, names: set[str]) -> int | None:
    r"""Where the body ends, if not with its first term.

    It goes on over later terms that use the index, as in `\sum a x_i + b - y_i`. It stops at another operator with
    the same index, and a product also stops at a dot after the index's last use.
    """
    texts, start = reader.texts, reader.at
    first_end = last_use = cut = None
    end = start
    for at in reader.ahead(start):
        text, after = texts[at], reader.closers.get(at, at) + 1
        if text in SIGNS and at > start and texts[at - 1] not in TIMES:
            first_end = first_end or at
            if last_use is not None and last_use >= end:
                end = at
            continue
        inside = texts[at:after]
        if text in BINDERS and at > start and not first_end and last_use and _rebinds(reader, at, names):
            return at - (texts[at - 1] in TIMES or texts[at - 1] == "/")
        if first_end and not BINDERS.isdisjoint(inside):
            break
        if not names.isdisjoint(inside):
            last_use, cut = at, None
        elif text in TIMES and last_use is not None and not cut and not first_end:
            cut = at
    else:
        if last_use is not None and last_use >= end:
            end = after
    if first_end and end > first_end:
        text = reader.spelt(start, end)
        enclosed = texts[start] in BRACKETS and reader.closers[start] == first_end - 1
        words = f"{sign} covers all of {text}", f"{sign} covers the first term of {text}"
        if reader.prefers(f"reach:{sign} {text}", not enclosed, *words, start):
            return end
    if sign == r"\prod" and cut:
        text = reader.spelt(start, cut)
        if reader.prefers(
            f"reach:{sign} {text}", True, f"{sign} ends after {text}", f"{sign} goes on after {text}", start
        ):
            return cut
    return None


def _rebinds(reader: Reader, at: int, names: set[str]) -> bool:
    texts = reader.texts
    return texts[at + 3] in names if texts[at + 1] == "_" else texts[at] in (r"\sum", r"\prod")


def _series(reader: Reader) -> Term:
    start = reader.at
    sign = reader.take()
    below, above = reader.scripts()
    head = start, reader.at
    try:
        ranges = _ranges(reader, below, reader.value(above) if above else None)
    except ParseError:
        ranges = []
    if not ranges:
        return _unknown(reader, head)
    body = _body(reader, sign, [index for index, _ in ranges], counting=True)
    if not below and not any(part.op in ("idx", "entry") or part is ranges[0].index for part in body.walk()):
        return opaque("#1 #2", verbatim(reader, head), body)
    for index, extent in reversed(ranges):
        body = (
            node(sign[1:] + "_over", index, body, extent)
            if isinstance(extent, Term)
            else node(sign[1:], index, body, *extent)
        )
    return body


def _unknown(reader: Reader, head: Span) -> Term:
    return opaque("#1 #2", verbatim(reader, head), reader.signed(products.product))


def _other_binder(reader: Reader) -> Term:
    start = reader.at
    reader.at += 1
    reader.scripts()
    return _unknown(reader, (start, reader.at))


def _unnamed_index(reader: Reader) -> Term:
    """The first index letter ahead that is not bound yet."""
    for at in reader.ahead(reader.at):
        for position in range(at, reader.closers.get(at, at) + 1):
            text = reader.texts[position]
            if (
                text in INDEX_LETTERS
                and text not in reader.bound
                and (text != "t" or reader.texts[position - 2] == "_")
            ):
                return sym(text)
        if reader.texts[at] in SIGNS and at > reader.at:
            break
    return sym("i")


def _usual(reader: Reader, index: Term, high: Term | None) -> tuple[Term, Term]:
    low, usual_high = reader.notation.limits.get(index.data, (OMITTED, OMITTED))
    return (ONE if low is OMITTED else low, high) if high else (low, usual_high)


def _ranges(reader: Reader, below: Span | None, high: Term | None) -> list[_Range]:
    if not below or reader.texts[below[0]].isdigit() and below[1] == below[0] + 1:
        index = _unnamed_index(reader)
        return [_Range(index, (reader.value(below), high or OMITTED) if below else _usual(reader, index, high))]
    indices, condition = _variables(reader, below)
    if not indices or any(index.op != "sym" for index in indices):
        return []
    conditions = conjuncts(condition)
    if len(indices) > 1 and reader.texts[below[0] + 1] != "," and len(conditions) == 1:
        text = reader.spelt(*below)
        both = indices[0].data < indices[1].data and all(index.data in INDEX_LETTERS for index in indices)
        words = f"{text} runs over both indices", f"{text} runs over {indices[0].data} only"
        if not set(INDEX_LETTERS) >= {index.data for index in indices} or not reader.prefers(
            f"indices:{text}", both, *words, below[0]
        ):
            indices = indices[:1]
    ranges = []
    for position, index in enumerate(indices):
        later = set(indices[position + 1 :])
        own = [part for part in conditions if index in part.free and later.isdisjoint(part.free)]
        conditions = [part for part in conditions if part not in own]
        shared = [
            bound
            for part in conditions
            for bound in [_bound(part, indices[-1], upper=True)]
            if bound and not bound.free & set(indices)
        ]
        ranges.append(_range(reader, index, own, high or (shared[0] if later and shared else None)))
    return [] if conditions else ranges


def _bound(statement: Term, index: Term, upper: bool) -> Term | None:
    """The least or greatest whole value of the index that an inequality allows."""
    if statement.op != "rel" or statement.data not in ("<", "<=", ">", ">="):
        return None
    small, large = statement.args if statement.data[0] == "<" else statement.args[::-1]
    own, other = (small, large) if upper else (large, small)
    if own is not index or index in other.free:
        return None
    return other if "=" in statement.data or other is INFINITY else other - 1 if upper else other + 1


def _range(reader: Reader, index: Term, conditions: list[Term], high: Term | None) -> _Range:
    low, rest = None, []
    for part in conditions:
        if part.op == "rel" and part.data == "=" and part.args[0] is index and not low:
            low = part.args[1]
        elif part.op == "member" and part.args[0] is index and part.args[1].op == "range":
            low, high = part.args[1].args
        elif not low and (bound := _bound(part, index, upper=False)):
            low = bound
            if not high and not part.free - {index} and len(conditions) == 1:
                high = INFINITY
        elif not high and (bound := _bound(part, index, upper=True)):
            high = bound
        else:
            rest.append(part)
    usual = _usual(reader, index, high)
    ends = low or usual[0], usual[1]
    if not rest:
        counted = low or high or index.data not in ("x", "y", "z")
        return _Range(index, ends if counted else OMITTED)
    if len(rest) == 1 and rest[0].op == "member" and rest[0].args[0] is index and not low and not high:
        return _Range(index, rest[0].args[1])
    return _Range(
        index,
        conjunction(*([] if ends == (OMITTED, OMITTED) else [node("member", index, node("range", *ends))]), *rest),
    )


def _variables(reader: Reader, below: Span) -> tuple[list[Term], Term]:
    """The variables that a subscript introduces, and what it requires of them."""
    outer = len(reader.bound)
    free = set(reader.bound)
    reader.bound += (text for text in reader.texts[below[0] : below[1]] if text in ("i", "j", "e"))
    try:
        listed, *rest = reader.split(below, ":")
        if len(rest) > 1:
            return [], TRUE
        if not statements.is_statement(reader, listed):
            variables = [reader.value(part) for part in reader.split(listed, ",")]
            variables = [
                part
                for variable in variables
                for part in (variable.args if variable.op in ("tuple", "mul") else [variable])
            ]
            return variables, reader.within(rest[0], statements.conditions) if rest else TRUE
        condition = conjunction(*(reader.within(span, statements.conditions) for span in (listed, *rest)))
    finally:
        del reader.bound[outer:]
    return [
        variable
        for variable in _subjects(conjuncts(condition))
        if variable.op != "sym"
        or variable.data not in free
        or len(conjuncts(condition)) == 1
        and variable is conjuncts(condition)[0].args[0]
        and conjuncts(condition)[0].data in ("=", None)
    ], condition


def _subjects(conditions: list[Term]) -> list[Term]:
    """What the statements are about: the inner terms of a chain, or else each left side."""
    found: list[Term] = []
    for position, part in enumerate(conditions):
        if part.op not in ("rel", "member"):
            continue
        left, right = part.args
        linked = position + 1 < len(conditions) and conditions[position + 1].args[:1] == (right,) and part.op == "rel"
        if linked or not left.free:
            found.append(right)
        else:
            found.append(left)
            if (
                len(conditions) == 1
                and part.data in ("!=", "<", "<=", ">", ">=")
                and right.op == "sym"
                and right.data in INDEX_LETTERS
            ):
                found.append(right)
    return list(dict.fromkeys(found))


def _limit(reader: Reader) -> Term:
    start = reader.at
    sign = reader.take()
    below, _ = reader.scripts()
    sides = {r"\to": "", r"\downarrow": "+", r"\searrow": "+", r"\uparrow": "-", r"\nearrow": "-"}
    arrows = [at for at in reader.level(*below) if reader.texts[at] in sides] if below else []
    if not below or sign != upright("lim") or len(arrows) != 1:
        return _unknown(reader, (start, reader.at))
    texts, end, side = reader.texts, below[1], sides[reader.texts[arrows[0]]]
    if texts[end - 4 : end - 2] == ["^", "{"] and texts[end - 2] in "+-":
        side, end = texts[end - 2], end - 4
    elif texts[end - 1] in "+-":
        side, end = texts[end - 1], end - 1
    reader.bound.append(texts[below[0]])
    variable = reader.value((below[0], arrows[0]))
    reader.bound.pop()
    if variable.op != "sym":
        return _unknown(reader, (start, reader.at))
    point = reader.value((arrows[0] + 1, end))
    return node(
        "limit",
        variable,
        _body(reader, r"\lim", [variable], counting=variable.data in ("n", "m", "N")),
        point,
        data=side,
    )


def _optimum(reader: Reader) -> Term:
    start = reader.at
    kind = OPTIMA[reader.peek]
    if (
        reader.texts[start + 1] in BRACKETS
        and kind in ("max", "min")
        and "," in reader.top((start + 2, reader.closers[start + 1]))
    ):
        return named.function(reader)
    reader.at += 1
    below, above = reader.scripts()
    head = start, reader.at
    if not reader.starts_operand(reader.at) and reader.peek not in SIGNS:
        return verbatim(reader, head)
    try:
        variables, constraint = _variables(reader, below) if below and not above else ([], TRUE)
    except ParseError:
        variables, constraint = [], TRUE
    symbols = [
        variable.args[0] if variable.op == "pow" and variable.args[1] is TWO else variable for variable in variables
    ]
    if not symbols or any(
        symbol.op != "sym" or symbol.data in reader.subscripted & INDEX_LETTERS for symbol in symbols
    ):
        return _unknown(reader, head)
    body = _body(reader, "\\" + kind, symbols, counting=False)
    return node("optimum", node("tuple", *variables), body, constraint, data=kind)


OPERANDS: dict[str, Callable[[Reader], Term]] = {
    **dict.fromkeys((r"\sum", r"\prod"), _series),
    **dict.fromkeys(LIMITS, _limit),
    **dict.fromkeys(OPTIMA, _optimum),
    **dict.fromkeys(OTHER_BINDERS, _other_binder),
}
