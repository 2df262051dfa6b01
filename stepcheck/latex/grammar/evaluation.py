"""Expressions evaluated at a point or between two: `F|_{x=a}` and `[F]_a^b`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Term, add, node, ordered, sym
from ..lexer.symbols import is_letter
from . import derivatives, integrals, products
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_USUAL_VARIABLES = ("x", "t", "u", "z", "y", "r", "s", r"\theta")
#: How many terms before it a bar may cover.
_MOST_TERMS = 50


def evaluated(reader: Reader, body: Term, below: Span | None, above: Span | None) -> Term:
    if not below:
        raise reader.error("the point of evaluation is missing", reader.at - 1)
    settings = _settings(reader, body, below, above)
    variables = {variable for variable, _ in settings}
    plain = all((variable.args[0] if variable.op == "pow" else variable).op == "sym" for variable in variables)
    entangled = len(settings) > 1 and (above or any(value.free & variables for _, value in settings))
    mixed = "=" in reader.top(below) and integrals.names_another(reader, above, reader.texts[below[0]])
    if not settings or not plain or entangled or mixed:
        scripts = [verbatim(reader, span) for span in (below, above) if span]
        return opaque(r"\left. #1 \right|_{#2}" + ("^{#3}" if above else ""), body, *scripts)
    if above:
        return node("bracket", settings[0][0], body, settings[0][1], integrals.limit_value(reader, above))
    for variable, value in settings:
        body = node("at", variable, body, value)
    return body


def _settings(reader: Reader, body: Term, below: Span, above: Span | None) -> list[tuple[Term, Term]]:
    """Each variable with its value. One that is not named is that of a derivative, or the likeliest in the body."""
    parts = [reader.split(part, "=") for part in reader.split(below, ",")]
    if all(len(part) == 2 for part in parts):
        return [(reader.value(variable), reader.value(value)) for variable, value in parts]
    if len(parts) > 1 or len(parts[0]) > 1:
        return []
    value = reader.value(below)
    if above:
        variable = _likeliest_variable(reader, body, value, above)
    else:
        variable = body.args[1] if body.op == "diff" and derivatives.is_point_of(value, body.args[1]) else None
    return [(variable, value)] if variable else []


def _likeliest_variable(reader: Reader, body: Term, low: Term, above: Span) -> Term | None:
    in_limits = low.free | {sym(text) for text in reader.texts[above[0] : above[1]] if is_letter(text)}
    integrated = reader.notation.integrated

    def rank(symbol: Term) -> tuple[bool, bool, bool, int]:
        return (
            symbol in in_limits,
            symbol.name in reader.bound,
            symbol.name not in integrated,
            (*_USUAL_VARIABLES, symbol.name).index(symbol.name),
        )

    symbols = [symbol for symbol in ordered(body.free) if symbol.op == "sym"]
    likely = [symbol for symbol in symbols if symbol.name in integrated or symbol.name in _USUAL_VARIABLES]
    ranked = sorted(likely or (() if body.has(("diff",)) else symbols), key=rank)
    if len(ranked) < 2 or (ranked[1] in in_limits and ranked[0] not in in_limits):
        return ranked[0] if ranked else None
    first, second = (f"the limits are those of {symbol.name}" for symbol in ranked[:2])
    return ranked[not reader.prefers(f"variable:{ranked[0].name} {ranked[1].name}", True, first, second, above[0])]


def evaluated_terms(reader: Reader, earlier: list[Term], last: Term) -> Term:
    """A bar after a term also covers the `earlier` terms that have its variable, and takes them from the list."""
    at = reader.at
    reader.at += 1
    negative = last.op == "neg"
    body = last.args[0] if negative else last
    term = evaluated(reader, body, *reader.scripts())
    near = range(max(len(earlier) - _MOST_TERMS, 0), len(earlier))
    covered = [position for position in near if not earlier[position].free.isdisjoint(term.bound)]
    words = "the bar evaluates the whole sum", "the bar evaluates one term"
    if covered and reader.prefers(f"operand:{reader.spelt(at, reader.at)}", True, *words, at):
        term, negative = _with_body(term, body, add(*earlier[covered[0] :], last)), False
        del earlier[covered[0] :]
    term = products.continued(reader, term)
    return -term if negative else term


def _with_body(term: Term, old: Term, new: Term) -> Term:
    return new if term is old else term.with_args((term.args[0], _with_body(term.args[1], old, new), *term.args[2:]))
