"""Sums, products, limits and optima, and how far they reach."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import TWO, Op, Side, Term, node
from ..errors import ParseError
from ..lexer.symbols import (
    BINDERS,
    BRACKETS,
    INDEX_LETTERS,
    INTEGRALS,
    LIMITS,
    OPTIMA,
    OTHER_BINDERS,
    SIGNS,
    TIMES,
    ends_operand,
    upright,
)
from . import named, products, ranges, subscripts
from .unknown import opaque, slot, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_SIDES: dict[str, Side] = {r"\to": "", r"\downarrow": "+", r"\searrow": "+", r"\uparrow": "-", r"\nearrow": "-"}


def _body(reader: Reader, kind: str, head: Span, variables: list[Term], counting: bool) -> Term:
    names = [variable.name for variable in variables if variable.op == "sym"]
    start = reader.at
    if not _has_operand(reader):
        if reader.peek or reader.depth > 1:  # a mark on the operator, or an operator that is an argument
            raise reader.no_meaning(f"the {kind} applies to no expression", head[0])
        raise reader.error(f"the {kind} applies to nothing", head[0])
    end = _scope_end(reader, kind, head, set(names).difference(reader.bound))
    with reader.binding(names, counting):
        body = reader.value((start, end)) if end else reader.signed(products.product)
    reader.at = end or reader.at
    return body


def _has_operand(reader: Reader) -> bool:
    return reader.starts_operand(reader.at) or reader.peek in SIGNS


def _scope_end(reader: Reader, kind: str, head: Span, names: set[str]) -> int | None:
    r"""Where the body ends, if not with its first term.

    It goes on over later terms that use the variable, as in `\sum a x_i + b - y_i`, and it stops at another operator
    with the same variable.
    """
    texts, start = reader.texts, reader.at
    first_end = rebound = last_use = None
    end = after = start
    pending = False
    stops = (
        frozenset(OPTIMA) if kind.startswith("arg") else BINDERS.union(() if kind in ("sum", "product") else INTEGRALS)
    )
    for at in reader.ahead(start):
        text, after = texts[at], reader.closers.get(at, at) + 1
        if text in SIGNS and at > start and texts[at - 1] not in TIMES:
            first_end = first_end or at
            end, pending = at if pending else end, False
            continue
        hidden, piece = after, texts[at:after]
        if first_end and not stops.isdisjoint(piece):
            pending = False
            break
        if not BINDERS.isdisjoint(piece):
            inner = next(position for position in range(at, after) if texts[position] in BINDERS)
            hidden = inner if _rebinds(reader, inner, names) else after
        if hidden == at and last_use:
            rebound = at - (texts[at - 1] in TIMES or texts[at - 1] == "/")
            break
        if not names.isdisjoint(texts[at:hidden]):
            pending, last_use = True, last_use if first_end else at
    end = after if pending and not rebound else end
    if kind.startswith("arg") and first_end and not rebound and stops.isdisjoint(texts[first_end:after]):
        end = after  # nothing is added to a place
    if first_end and end > first_end:
        enclosed = texts[start] in BRACKETS and reader.closers[start] == first_end - 1
        scaled = kind == "limit" and head[0] > 0 and ends_operand(texts[head[0] - 1])
        words = f"the {kind} covers the later terms with its variable", f"the {kind} covers its first term only"
        if reader.prefers(f"reach:{kind} {reader.spelt(start, end)}", not (enclosed or scaled), *words, start):
            return end
    if kind == "product":
        return _product_end(reader, last_use, rebound or first_end or after) or rebound
    return rebound


def _product_end(reader: Reader, last_use: int | None, end: int) -> int | None:
    """Factors after the last use of the index are inside a product, unless a dot or a bracket sets them apart."""
    texts, start = reader.texts, reader.at
    last = last_use or start
    after = reader.level(reader.closers.get(last, last) + 1, end)
    later = [at for at in after if texts[at] in TIMES or _starts_factor(reader, at)]
    if not later:
        return None
    dots = [at for at in later if texts[at] in TIMES]
    enclosed = (
        last == start and texts[start] == "(" and SIGNS.isdisjoint(reader.top((start + 1, reader.closers[start])))
    )
    enclosed = enclosed and texts[reader.closers[start] + 1] != "^"
    likely = last_use is not None and (enclosed or bool(dots))
    words = "products end with the last factor that has their index", "products cover later factors too"
    if not reader.prefers("reach:product apart" if likely else "reach:product", likely, *words, start):
        return None
    return later[0] if enclosed or not dots else dots[0]


def _starts_factor(reader: Reader, at: int) -> bool:
    """Whether a factor starts here for certain, and not a script, an argument or what an operator applies to."""
    text, before = reader.texts[at], reader.texts[at - 1]
    return (
        reader.starts_operand(at)
        and text != "{"
        and ends_operand(before)
        and not (text in BRACKETS and before not in (")", "]"))
    )


def _rebinds(reader: Reader, at: int, names: set[str]) -> bool:
    texts = reader.texts
    return texts[at + 3] in names if texts[at + 1] == "_" else texts[at] in (r"\sum", r"\prod")


def _head(reader: Reader) -> tuple[Span, Span | None, Span | None]:
    """Pass over an operator and its scripts, and return all three."""
    start = reader.at
    reader.at += 1
    below, above = reader.scripts()
    return (start, reader.at), below, above


def _unknown(reader: Reader, head: Span, body: Term | None = None) -> Term:
    if body is None and not _has_operand(reader):
        return verbatim(reader, head)
    body = body or reader.signed(products.product)
    return opaque("#1 " + slot(body, 2), verbatim(reader, head), body)


def _other_binder(reader: Reader) -> Term:
    return _unknown(reader, _head(reader)[0])


def _series(reader: Reader) -> Term:
    op: Op = "sum" if reader.peek == r"\sum" else "prod"
    over: Op = "sum_over" if op == "sum" else "prod_over"
    head, below, above = _head(reader)
    if below and above and reader.texts[above[0] : above[0] + 2] == [reader.texts[below[0]], "="]:
        above = above[0] + 2, above[1]  # the index is named again, as in i = N
    try:
        found = ranges.ranges(reader, below, reader.value(above) if above else None)
    except ParseError:
        found = []
    if not found:
        return _unknown(reader, head)
    outer, reader.ranges = reader.ranges, [*reader.ranges, *found]
    body = _body(reader, "sum" if op == "sum" else "product", head, [index for index, _ in found], counting=True)
    reader.ranges = outer
    if _index_is_a_guess(reader, below, found[0].variable, body) or _is_no_index(reader, below, found, body):
        return _unknown(reader, head, body)
    term = body
    for index, extent in reversed(found):
        if not (bound := subscripts.as_variable(index, term)) or (index.op != "sym" and len(found) > 1):
            return _unknown(reader, head, body)
        term = node(over, *bound, extent) if isinstance(extent, Term) else Term(op, (*bound, *extent))
    return term


def _index_is_a_guess(reader: Reader, below: Span | None, index: Term, body: Term) -> bool:
    r"""Whether the body lacks the index, and the subscript does not plainly name it, as in `\sum_1^N n`."""
    if not below:
        return not any(part.is_a("idx", "entry") or part is index for part in body.walk())
    written = reader.top(below)
    if not index.free.isdisjoint(body.free) or "=" in written or r"\in" in written:
        return False
    if len(written) == 1:
        return written[0] not in INDEX_LETTERS and (bool(body.free) or not written[0].isdigit())
    return any(name.name in written for name in body.free)


def _is_no_index(reader: Reader, below: Span | None, found: list[ranges.Range], body: Term) -> bool:
    r"""Whether the subscript is a word, as in `\sum_{odd}`, or picks out indices, as in `\sum_{y_i = 0} x_i`."""
    lacking = [index for index, _ in found if index not in body.walk()]
    is_word = below is not None and len(found) > 1 and all(map(str.isalpha, reader.top(below)))
    return any(is_word or index.op == "idx" for index in lacking)


def _limit(reader: Reader) -> Term:
    texts = reader.texts
    head, below, above = _head(reader)
    arrows = [at for at in reader.level(*below) if texts[at] in _SIDES] if below else []
    if not below or above or texts[head[0]] != upright("lim") or len(arrows) != 1 or "," in reader.top(below):
        return _unknown(reader, head)
    (start, end), side = _approach(reader, (arrows[0] + 1, below[1]))
    side = side or _SIDES[texts[arrows[0]]]
    if not {r"\pm", r"\mp"}.isdisjoint(texts[start:end]):
        return _unknown(reader, head)
    with reader.binding([texts[below[0]]]):
        variable = reader.value((below[0], arrows[0]))
    point = reader.value((start, end))
    body = _body(reader, "limit", head, [variable], counting=variable.name in ("n", "m", "N"))
    bound = subscripts.as_variable(variable, body)
    return node("limit", *bound, point, data=side) if bound else _unknown(reader, head, body)


def _approach(reader: Reader, span: Span) -> tuple[Span, Side]:
    """The point of a limit, and the side that is marked on it: `0^+`, `0_+`, `0+`, `+0` or `1+0`."""
    texts, (start, end) = reader.texts, span
    for sign in ("+", "-"):
        if texts[end - 4 : end] in (["^", "{", sign, "}"], ["_", "{", sign, "}"]):
            return (start, end - 4), sign
        if texts[end - 1] == sign:
            return (start, end - 1), sign
        if texts[end - 2 : end] == [sign, "0"] and end - 2 >= start:
            return ((start, end - 2) if end - 2 > start else (end - 1, end)), sign
    return span, ""


def _optimum(reader: Reader) -> Term:
    start = reader.at
    kind = OPTIMA[reader.peek]
    bracketed = reader.texts[start + 1] in BRACKETS
    if bracketed and kind in ("max", "min") and "," in reader.top((start + 2, reader.closers[start + 1])):
        return named.function(reader)
    head, below, above = _head(reader)
    if not below:
        return _unknown(reader, head)
    counting = not (reader.subscripted & INDEX_LETTERS).isdisjoint(reader.top(below))
    try:
        variables, constraint = ranges.positions(reader, below, above) if counting else ranges.variables(reader, below)
    except ParseError:
        return _unknown(reader, head)
    symbols = [term.args[0] if term.op == "pow" and term.args[1] is TWO else term for term in variables]
    if not symbols or (above and not counting) or any(symbol.op != "sym" for symbol in symbols):
        return _unknown(reader, head)
    body = _body(reader, kind, head, symbols, counting)
    return node("optimum", node("tuple", *variables), body, constraint, data=kind)


OPERANDS: dict[str, Callable[[Reader], Term]] = {
    **dict.fromkeys((r"\sum", r"\prod"), _series),
    **dict.fromkeys(LIMITS, _limit),
    **dict.fromkeys(OPTIMA, _optimum),
    **dict.fromkeys(OTHER_BINDERS, _other_binder),
}
