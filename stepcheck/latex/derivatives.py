r"""Derivatives: `\frac{d}{dx}`, `\frac{\partial^2 f}{\partial x \partial y}`, `dy/dx`, `\partial_x` and `\nabla_x`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..terms import ONE, TWO, Term, node, replace
from . import products
from .errors import DEEPEST_NESTING
from .symbols import BRACKETS, DIFFERENTIALS, TIMES, bare_letter, is_letter, upright
from .unknown import joined, opaque

if TYPE_CHECKING:
    from .reader import Reader, Span

_SIGNS = {**dict.fromkeys(DIFFERENTIALS, "d"), r"\partial": "partial"}


def quotient(reader: Reader, top: Span, bottom: Span) -> Term | None:
    """The derivative that a fraction is, if it is one."""
    texts = reader.texts
    sign = texts[top[0]]
    if sign not in _SIGNS or texts[bottom[0]] not in _SIGNS or top[0] in reader.consumed:
        return None
    if not reader.starts_operand(bottom[0] + 1) or (
        sign == "d" and (sign in reader.notation.values or not {"+", "-"}.isdisjoint(reader.top(bottom)))
    ):
        return None
    start, order = top[0] + 1, ONE
    if texts[start] == "^":
        order = reader.value((start + 2, reader.closers[start + 1]))
        start = reader.closers[start + 1] + 1
    cuts = [
        at for at in reader.level(*bottom) if texts[at] in _SIGNS and (at == bottom[0] or reader.starts_operand(at + 1))
    ]
    written = [reader.value((cut + 1, end)) for cut, end in zip(cuts, [*cuts[1:], bottom[1]], strict=True)]
    body = reader.value((start, top[1])) if start < top[1] else _operand(reader)
    variables = _variables(written, order)
    if variables is None:
        mark = r"\partial" if sign == r"\partial" else upright("d")
        below = joined(written, [mark] * (len(written) - 1))
        return opaque(
            rf"\frac{{{mark}^{{#1}} #2}}{{{mark} #3}}" if order is not ONE else rf"\frac{{{mark} #2}}{{{mark} #3}}",
            order,
            body,
            below,
        )
    return _derivative(body, variables, _SIGNS[sign])


def _variables(written: list[Term], order: Term) -> list[Term] | None:
    """One variable for each order. In `∂²/∂σ²` the square counts; in `∂/∂σ²` it belongs to the variable."""
    written = [term.args[0] if term.op == "pow" and term.args[1] is ONE else term for term in written]
    if order.op != "num" or order.data > DEEPEST_NESTING:
        return None
    variables = written
    if len(written) != order.data:
        variables = []
        for term in written:
            counted = term.op == "pow" and term.args[1].op == "num" and term.args[1].data in range(DEEPEST_NESTING)
            variables += [term.args[0]] * term.args[1].data if counted else [term]
    if len(variables) == 2 and variables[1].op == "call" and variables[1].data == "transpose":
        variables = [variables[0], variables[1].args[0]]
    return variables if len(variables) == order.data and variables and all(map(_can_vary, variables)) else None


def _can_vary(term: Term) -> bool:
    return term.op in ("sym", "idx", "entry") or (term.op == "pow" and term.args[0].op == "sym" and term.args[1] is TWO)


def _derivative(body: Term, variables: list[Term], style: str) -> Term:
    r"""`d L(\hat{p}) / dp` and `d f(0) / dx` are the derivative in p or x, taken at the argument."""
    points: dict[Term, Term] = {}
    if body.op == "apply":
        for variable in variables:
            if variable.op != "idx" and variable not in points and not variable.free & body.free:
                near = [arg for arg in body.args if _letters(arg) == _letters(variable) and arg.op == variable.op]
                if len(near) == 1 or (len(body.args) == 1 and not body.args[0].free):
                    points[variable] = (near or body.args)[0]
        body = replace(body, {point: variable for variable, point in points.items()})
    for variable in reversed(variables):
        body = node("diff", body, variable, data=style)
    for variable, point in points.items():
        body = node("at", variable, body, point)
    return body


def _letters(term: Term) -> set[str]:
    return {bare_letter(symbol.data) for symbol in term.free if symbol.op == "sym"}


def _operand(reader: Reader) -> Term:
    r"""What a derivative applies to: the product that follows, up to the next derivative, or its first factor."""
    start = reader.at
    if not reader.starts_operand(start) and reader.peek != "-":
        raise reader.error("the derivative applies to nothing")
    if reader.peek in ("-", r"\sum", r"\int") or _is_operator(reader, start):
        return reader.signed(products.product)
    first = reader.factor()
    if _is_operator(reader, reader.at + (reader.peek in TIMES)) or not (
        reader.peek in TIMES or reader.peek == "/" or reader.starts_operand(reader.at)
    ):
        return first
    text = reader.spelt(start, reader.at)
    enclosed = reader.texts[start] in BRACKETS and reader.closers[start] == reader.at - 1
    likely = not (enclosed and (reader.texts[start] != "(" or reader.peek in TIMES))
    if not first.free or reader.prefers(
        f"reach:d {text}", likely, f"the derivative goes on after {text}", f"the derivative is of {text} alone", start
    ):
        return products.continued(reader, first)
    return first


def _is_operator(reader: Reader, at: int) -> bool:
    texts = reader.texts
    if texts[at] == r"\frac":
        return texts[at + 2] in _SIGNS and texts[reader.closers[at + 1] + 2] in _SIGNS
    return texts[at] in (r"\partial", r"\nabla")


def differential(reader: Reader, start: int) -> Term | None:
    r"""After the `d` at `start`: the rest of `dy/dx`, or of a differential that belongs to no integral."""
    texts = reader.texts
    slash = next(
        (
            at
            for at in reader.level(start, min(start + 30, len(texts) - 2))
            if texts[at] in ("/", "+", "-", "", ")", "=")
        ),
        0,
    )
    if texts[slash] == "/" and texts[slash + 1] == texts[start] and is_letter(texts[slash + 2]):
        end = slash + 3
        while texts[end] in ("_", "^") and end + 1 in reader.closers:
            end = reader.closers[end + 1] + 1
        resume, reader.at = reader.at, end
        if term := quotient(reader, (start, slash), (slash + 1, end)):
            return term
        reader.at = resume
    if texts[start] == "d" or not reader.starts_operand(reader.at):
        return None
    return opaque(texts[start] + " #1", reader.factor())


def _operator(reader: Reader) -> Term:
    start = reader.at
    sign = reader.take()
    if sign == r"\partial" and reader.peek != "_" and (term := differential(reader, start)):
        return term
    below, above = reader.scripts()
    if reader.peek in (r"\cdot", r"\times"):
        return opaque(f"{sign} {reader.take()} #1", reader.factor())
    order = reader.value(above) if above else ONE
    body = _operand(reader)
    if below:
        written = reader.value(below)
    elif body.op == "apply" and len(body.args) == 1 and body.args[0].op == "sym":
        written = body.args[0]
    else:
        return opaque(sign + ("^{#2} #1" if above else " #1"), body, *([order] if above else []))
    if sign == r"\partial":
        listed = list(written.args) if written.op == "mul" else [written if order is ONE else written**order]
        variables = _variables(listed, order if above else node("num", data=len(listed)))
    else:
        variables = None if above else _variables([written], ONE)
    if variables is None:
        return opaque(sign + "_{#2}" + ("^{#3}" if above else "") + " #1", body, written, *([order] if above else []))
    return _derivative(body, variables, sign[1:])


OPERANDS: dict[str, Callable[[Reader], Term]] = dict.fromkeys((r"\partial", r"\nabla"), _operator)
