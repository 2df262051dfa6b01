"""Integrals, whose differential may stand after the integrand, before it, or in a numerator."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING

from ...terms import INFINITY, OMITTED, ONE, TWO, ZERO, Term, call, node, ordered
from ...terms.templates import DIFFERENTIAL, pattern
from ..errors import DEEPEST_NESTING, ParseError
from ..lexer.symbols import (
    DIFFERENTIALS,
    INDEX_LETTERS,
    INTEGRALS,
    LETTERS,
    SIGNS,
    TIMES,
    bare_letter,
    is_capital,
    is_letter,
    is_unknown,
)
from . import derivatives, products, sets, statements, subscripts, vectors
from .unknown import joined, opaque, slot, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_MEASURES = frozenset(("F", "G", "P", "Q", r"\mu", r"\nu", r"\mathbb{P}"))
#: Variables of integration that are an index in a subscript, as in `\int B_s ds`.
_TIMES_OF_PROCESSES = frozenset(("s", "u", "r", r"\tau"))
_USUAL_VARIABLES = frozenset("stuvwxyz")
_DENSITIES = frozenset(("p", "q", "P", r"\pi"))


def _integral(reader: Reader) -> Term:
    start = reader.at
    sign = reader.take()
    below, above = reader.scripts()
    head = start, reader.at
    differentials, body = _integrand(reader, INTEGRALS[sign])
    if len(differentials) == 1 and vectors.is_step_along_a_curve(reader, differentials[0], body):
        differentials, body = [], joined([body, derivatives.of_name(reader, differentials[0])], [r"\cdot"])
    if not differentials and sign == r"\int" and below and above and DIFFERENTIAL in map(pattern, body.walk()):
        return opaque(rf"\int_{{#2}}^{{#3}} {slot(body)}", body, limit_value(reader, below), limit_value(reader, above))
    usual = sign != r"\oint" and len(differentials) == INTEGRALS[sign] and (not above or below)
    term: Term | None = body if usual and not (below and len(differentials) > 1) else None
    for differential in differentials:
        term = term and _along(reader, term, (differential[0] + 1, differential[1]), below, above, start)
    if term:
        return term
    parts = [verbatim(reader, span) for span in (head, *differentials)]
    return opaque(f"#2 {slot(body)}" + "".join(f" #{at}" for at in range(3, len(parts) + 2)), body, *parts)


def _along(reader: Reader, body: Term, span: Span, below: Span | None, above: Span | None, at: int) -> Term | None:
    """The integral in what follows the `d`, if that can be given a meaning."""
    first = reader.texts[span[0]]
    if first != "(" and (not is_letter(first) or reader.texts[span[1] - 1] == ")"):
        return None
    if _is_process(reader.texts[span[0] : span[1]]) or any(names_another(reader, end, first) for end in (below, above)):
        return None
    with reader.binding([first]):
        written = reader.value(span)
    if below and above:
        return _between(written, body, limit_value(reader, below), limit_value(reader, above), enclosed=first == "(")
    bound = subscripts.as_variable(written, body)
    return _without_limits(reader, *bound, below, at) if bound else None


def _is_process(texts: list[str]) -> bool:
    """Whether what follows a `d` is a capital at some time, as in `dX_u` or `dW_{t - s}`, and no coordinate `X_i`."""
    if not is_capital(texts[0]) or texts[1:2] != ["_"]:
        return False
    times = {text for text in texts[3:] if text in LETTERS and not is_capital(text)}
    brownian = bare_letter(texts[0]) in ("W", "B") and not times <= INDEX_LETTERS
    return brownian or not times.isdisjoint(("t", *_TIMES_OF_PROCESSES))


def _between(written: Term, body: Term, low: Term, high: Term, enclosed: bool) -> Term | None:
    """With `dσ²` the limits are those of σ². With `d(g(t))`, which is g'(t) dt, they are those of t."""
    if bound := subscripts.as_variable(written, body):
        return node("integral", *bound, low, high)
    if written.op == "pow" and written.args[0].op == "sym" and written.args[1] is TWO:
        ends = (end if end in (ZERO, INFINITY) else call("sqrt", end) for end in (low, high))
        return (
            None
            if enclosed or written.args[0].name in _USUAL_VARIABLES
            else node("integral", written.args[0], body * (2 * written.args[0]), *ends)
        )
    inner = ordered(written.free & body.free - low.free - high.free)
    variables = [symbol for symbol in inner if symbol.op == "sym" and symbol.name in _USUAL_VARIABLES]
    if not enclosed or len(variables) != 1:
        return None
    return node("integral", variables[0], body * node("diff", written, variables[0], data="d"), low, high)


def _without_limits(reader: Reader, variable: Term, body: Term, below: Span | None, at: int) -> Term:
    if below:
        span = reader.split(below, r"\in")[-1]
        other = statements.is_statement(reader, span) or not _is_plain_set(reader, span)
        domain = verbatim(reader, span) if other else reader.within(span, sets.set_)
        return node("integral_over", variable, body, domain)
    density = reader.texts[at] != r"\int" or any(map(_is_density, body.walk()))
    words = "an integral without limits is over all values", "an integral without limits is an antiderivative"
    if reader.prefers("limits:integral", density, *words, at):
        return node("integral_over", variable, body, OMITTED)
    return node("antiderivative", body, variable)


def _is_plain_set(reader: Reader, span: Span) -> bool:
    r"""Unlike the `\gamma_1 + \gamma_2` of a contour."""
    try:
        reader.within(span, sets.set_)
    except ParseError:
        return any(map(is_unknown, reader.texts[span[0] : span[1]]))
    return True


def names_another(reader: Reader, limit: Span | None, letter: str) -> bool:
    """Whether a limit is written `x = a` with an x that is not this letter."""
    return limit is not None and "=" in reader.top(limit) and reader.texts[limit[0]] != letter


def limit_value(reader: Reader, span: Span) -> Term:
    """The `a` of a limit written `a` or `x = a`."""
    start, end = reader.split(span, "=")[-1]
    return verbatim(reader, (start, end)) if reader.texts[end - 1] in ("+", "-") else reader.value((start, end))


def _is_density(term: Term) -> bool:
    if term.op != "apply":
        return term.op == "density"
    return bare_letter(term.name) in _DENSITIES or "_" in term.name or len(term.args) > 1


def _differential_end(reader: Reader, at: int) -> int | None:
    r"""The end of `dx`, `dx_i`, `d\sigma^2`, `d^3x`, `\mathrm{d}(2x)` or `dF(x)`, if one starts here."""
    texts = reader.texts
    if texts[at] not in DIFFERENTIALS or at in reader.consumed:
        return None
    letter = reader.closers[at + 2] + 1 if texts[at + 1] == "^" else at + 1
    if texts[letter] == "(" and (texts[at] != "d" or not texts[reader.closers[letter] + 1]):
        return reader.closers[letter] + 1
    if not is_letter(texts[letter]) or (texts[letter] in DIFFERENTIALS and is_letter(texts[letter + 1])):
        return None
    letter += texts[letter] == r"\Delta" and is_letter(texts[letter + 1]) and texts[letter + 1] not in DIFFERENTIALS
    end = reader.past_scripts(letter + 1)
    return reader.closers[end] + 1 if texts[letter] in _MEASURES and texts[end] == "(" else end


def _differentials_at(reader: Reader, at: int, count: int) -> list[Span]:
    found: list[Span] = []
    while len(found) < count and (end := _differential_end(reader, at)):
        found.append((at, end))
        at = end
    return found


def _in_numerator(reader: Reader, at: int) -> list[Span]:
    texts = reader.texts
    if texts[at] != r"\frac":
        return []
    end = reader.closers[at + 1]
    if texts[end + 2] in DIFFERENTIALS and is_letter(texts[end + 3]):
        return []
    return [(first, end) for first in reader.level(at + 2, end) if _differential_end(reader, first) == end][:1]


def _differentials(reader: Reader, count: int) -> tuple[list[Span], bool]:
    """The differentials of the integral that starts here, and whether they are in a numerator."""
    inner = 0
    for at in reader.ahead(reader.at):
        inner += INTEGRALS.get(reader.texts[at], 0)
        if inner > DEEPEST_NESTING:
            break
        raised = _in_numerator(reader, at)
        if found := raised or _differentials_at(reader, at, count):
            if not inner:
                return found, bool(raised)
            inner -= 1
    return [], False


def _is_used_after(reader: Reader, differential: Span) -> bool:
    r"""Whether a definite integral's variable goes on in the same product, as in `\int_0^\pi r d\phi \cos\phi`."""
    texts, (first, end) = reader.texts, differential
    variable, rest = texts[first + 1], list(takewhile(lambda at: texts[at] not in SIGNS, reader.ahead(end)))
    if (
        end != first + 2
        or not rest
        or texts[reader.at - 1] != "}"
        or not SIGNS.isdisjoint(reader.top((reader.at, first)))
    ):
        return False
    after = texts[end : reader.closers.get(rest[-1], rest[-1]) + 1]
    return variable in after and variable not in texts[: reader.at] and INTEGRALS.keys().isdisjoint(after)


def _integrand(reader: Reader, count: int) -> tuple[list[Span], Term]:
    start, texts = reader.at, reader.texts
    found, raised = _differentials(reader, count)
    raised = raised or (len(found) == 1 and found[0][0] > start and _is_used_after(reader, found[0]))
    names = [texts[first + 1] for first, end in found if end == first + 2]
    with reader.binding(names, counting=_TIMES_OF_PROCESSES.issuperset(names)):
        if raised:
            reader.consumed.update(found)
        elif found:
            reader.at, first = found[-1][1], found[0][0]
            if reader.peek == "/":
                top = reader.value((start, first)) if first > start else ONE
                return found, products.continued(reader, top)
            if first > start:
                return found, reader.value((start, first - (texts[first - 1] in TIMES)))
            if not reader.starts_operand(reader.at):
                return found, ONE
        return found, reader.signed(products.product)


OPERANDS: dict[str, Callable[[Reader], Term]] = dict.fromkeys(INTEGRALS, _integral)
