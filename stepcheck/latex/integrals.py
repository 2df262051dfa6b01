r"""Integrals, and expressions evaluated at a point or between two."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..terms import OMITTED, ONE, Term, add, node, ordered, sym
from . import products, statements
from .symbols import DIFFERENTIALS, INTEGRALS, TIMES, bare_letter, is_letter
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_USUAL_VARIABLES = ("x", "t", "u", "z", "y", "r", "s", r"\theta")


def _integral(reader: Reader) -> Term:
    start = reader.at
    sign = reader.take()
    below, above = reader.scripts()
    head = start, reader.at
    differentials, body = _integrand(reader, INTEGRALS[sign])
    variables = [
        reader.within((first + 1, end), _variable) if is_letter(reader.texts[first + 1]) else None
        for first, end in differentials
    ]
    if (
        len(variables) != INTEGRALS[sign]
        or sign == r"\oint"
        or (above and not below)
        or (len(variables) > 1 and below)
        or not all(variable and variable.op == "sym" for variable in variables)
    ):
        parts = [verbatim(reader, span) for span in (head, *differentials)]
        return opaque("#2 #1" + "".join(f" #{position}" for position in range(3, len(parts) + 2)), body, *parts)
    for variable in filter(None, variables):
        if below and above:
            body = node(
                "integral",
                variable,
                body,
                reader.value(_after_equals(reader, below)),
                reader.value(_after_equals(reader, above)),
            )
        elif below:
            domain = reader.split(below, r"\in")[-1]
            domain_is_set = not statements.is_statement(reader, domain)
            body = node(
                "integral_over",
                variable,
                body,
                reader.within(domain, statements.set_) if domain_is_set else verbatim(reader, domain),
            )
        elif _is_over_everything(reader, body, len(variables), start):
            body = node("integral_over", variable, body, OMITTED)
        else:
            body = node("antiderivative", body, variable)
    return body


def _variable(reader: Reader) -> Term:
    reader.bound.append(reader.peek)
    term = (
        reader.factor()
        if reader.texts[reader.at + 1] != "("
        else verbatim(reader, (reader.at, reader.closers[reader.at + 1] + 1))
    )
    if term.op == "opaque":
        reader.at = reader.texts.index("", reader.at)
    reader.bound.pop()
    return term


def _after_equals(reader: Reader, span: Span) -> Span:
    return reader.split(span, "=")[-1]


def _is_over_everything(reader: Reader, body: Term, count: int, at: int) -> bool:
    """Without limits, a density is integrated over all its values, and anything else is an antiderivative."""
    density = count > 1 or any(
        part.op == "density"
        or (
            part.op == "apply"
            and (bare_letter(part.data.name) in ("p", "q", "P", r"\pi") or "_" in part.data.name or len(part.args) > 1)
        )
        for part in body.walk()
    )
    words = "an integral without limits is over all values", "an integral without limits is an antiderivative"
    return reader.prefers("limits:integral", density, *words, at)


def _differential_end(reader: Reader, at: int) -> int | None:
    r"""The end of `dx`, `dx_i`, `d\sigma^2`, `d^3x` or `dF(x)`, if one starts here."""
    texts = reader.texts
    if texts[at] not in DIFFERENTIALS or at in reader.consumed:
        return None
    end = at + 1
    if texts[end] == "^" and end + 1 in reader.closers:
        end = reader.closers[end + 1] + 1
    if texts[end] == "(" and texts[at] != "d":
        return reader.closers[end] + 1
    if not is_letter(texts[end]) or (texts[end] in DIFFERENTIALS and is_letter(texts[end + 1])):
        return None
    measure = texts[end] in ("F", "G", "P", "Q", r"\mu", r"\nu", r"\mathbb{P}")
    end += 1
    while texts[end] == "'" or (texts[end] in ("_", "^") and end + 1 in reader.closers):
        end = end + 1 if texts[end] == "'" else reader.closers[end + 1] + 1
    return reader.closers[end] + 1 if measure and texts[end] == "(" else end


def _differentials_at(reader: Reader, at: int, count: int) -> list[Span]:
    found: list[Span] = []
    while len(found) < count and (end := _differential_end(reader, at)):
        found.append((at, end))
        at = end
    return found


def _integrand(reader: Reader, count: int) -> tuple[list[Span], Term]:
    """The differentials, which stand after the integrand, before it, or in a numerator; and the integrand."""
    start, texts = reader.at, reader.texts
    found = _differentials_at(reader, start, count)
    if found:
        reader.at = found[-1][1]
        read = products.product if reader.starts_operand(reader.at) else lambda _: ONE
        return found, _with_bound(reader, found, read)
    inner = 0
    for at in reader.ahead(start):
        inner += INTEGRALS.get(texts[at], 0)
        in_numerator = _in_numerator(reader, at)
        if _differential_end(reader, at) or in_numerator:
            inner -= 1
        if inner < 0 and in_numerator:
            reader.consumed[in_numerator[0]] = in_numerator[1]
            return [in_numerator], _with_bound(reader, [in_numerator], lambda reader: reader.signed(products.product))
        if inner < 0:
            found = _differentials_at(reader, at, count)
            span = start, at - (texts[at - 1] in TIMES)
            reader.at = found[-1][1]
            return found, _with_bound(reader, found, lambda reader: reader.value(span))  # noqa: B023
    return [], reader.signed(products.product)


def _in_numerator(reader: Reader, at: int) -> Span | None:
    texts = reader.texts
    if (
        texts[at] != r"\frac"
        or texts[reader.closers[at + 1] + 2] in DIFFERENTIALS
        and is_letter(texts[reader.closers[at + 1] + 3])
    ):
        return None
    for first in reader.level(at + 2, reader.closers[at + 1]):
        if (end := _differential_end(reader, first)) == reader.closers[at + 1]:
            return first, end
    return None


def _with_bound(reader: Reader, differentials: list[Span], read: Callable[[Reader], Term]) -> Term:
    outer = len(reader.bound)
    reader.bound += (reader.texts[start + 1] for start, end in differentials if end == start + 2)
    term = read(reader)
    del reader.bound[outer:]
    return term


def evaluated(reader: Reader, body: Term, below: Span | None, above: Span | None) -> Term:
    """`F|_{x=a}` or `[F]_a^b`. If the variable is not named, it is the likeliest of those in the body."""
    if not below:
        raise reader.error("the point of evaluation is missing", reader.at - 1)
    settings = [reader.split(part, "=") for part in reader.split(below, ",")]
    if all(len(setting) == 2 for setting in settings):
        pairs = [(reader.value(variable), reader.value(value)) for variable, value in settings]
    elif len(settings) == 1 and len(settings[0]) == 1:
        value = reader.value(below)
        pairs = [(variable, value)] if (variable := _likeliest_variable(reader, body, value, above, below[0])) else []
    else:
        pairs = []
    variables = {variable for variable, _ in pairs}
    plain = all(
        variable.op == "sym" or (variable.op == "pow" and variable.args[0].op == "sym") for variable in variables
    )
    if not pairs or not plain or (len(pairs) > 1 and (above or any(value.free & variables for _, value in pairs))):
        parts = [verbatim(reader, span) for span in (below, above) if span]
        return opaque(r"\left. #1 \right|_{#2}" + ("^{#3}" if above else ""), body, *parts)
    if above:
        return node("bracket", pairs[0][0], body, pairs[0][1], reader.value(_after_equals(reader, above)))
    for variable, value in pairs:
        body = node("at", variable, body, value)
    return body


def _likeliest_variable(reader: Reader, body: Term, value: Term, above: Span | None, at: int) -> Term | None:
    if not above:
        return (
            body.args[1]
            if body.op == "diff"
            and body.args[1] is not value
            and body.args[1].op == "sym"
            and len(value.free) <= 1
            and all(bare_letter(part.data) == bare_letter(body.args[1].data) for part in value.free if part.op == "sym")
            else None
        )
    limits = value.free | {sym(text) for text in reader.texts[above[0] : above[1]] if is_letter(text)}
    integrated = reader.notation.integrated
    symbols = [symbol for symbol in ordered(body.free) if symbol.op == "sym"]
    likely = [symbol for symbol in symbols if symbol.data in integrated or symbol.data in _USUAL_VARIABLES]
    ranked = sorted(
        likely or symbols,
        key=lambda symbol: (
            symbol in limits,
            symbol.data not in integrated,
            (*_USUAL_VARIABLES, symbol.data).index(symbol.data),
        ),
    )
    if len(ranked) < 2 or (ranked[1] in limits and ranked[0] not in limits):
        return ranked[0] if ranked else None
    first, second = (f"the limits are those of {symbol.data}" for symbol in ranked[:2])
    return ranked[not reader.prefers(f"variable:{ranked[0].data} {ranked[1].data}", True, first, second, at)]


def evaluated_terms(reader: Reader, earlier: list[Term], last: Term) -> Term:
    """A bar after a term also covers the `earlier` terms that have its variable, and takes them from the list."""
    at = reader.at
    reader.at += 1
    scripts = reader.scripts()
    negative = last.op == "neg"
    term = evaluated(reader, last.args[0] if negative else last, *scripts)
    first = next((position for position, part in enumerate(earlier) if term.bound and term.bound[0] in part.free), None)
    if first is not None and reader.prefers(
        f"reach:{reader.spelt(at, reader.at)}",
        True,
        "the bar evaluates the whole sum",
        "the bar evaluates one term",
        at,
    ):
        term, negative = evaluated(reader, add(*earlier[first:], last), *scripts), False
        del earlier[first:]
    term = products.continued(reader, term)
    return -term if negative else term


OPERANDS: dict[str, Callable[[Reader], Term]] = dict.fromkeys(INTEGRALS, _integral)
