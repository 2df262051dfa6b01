r"""Derivatives: `\frac{d}{dx}`, `\frac{\partial^2 f}{\partial x \partial y}`, `dy/dx`, `\partial_x` and `\nabla_x`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import ONE, TWO, Head, Style, Term, call, node, number, replace
from ..errors import DEEPEST_NESTING
from ..lexer.symbols import BRACKETS, DIFFERENTIALS, SIGNS, TIMES, TRANSPOSES, bare_letter, is_letter, upright
from . import calls, products, vectors
from .unknown import base_slot, joined, opaque, slot

if TYPE_CHECKING:
    from .reader import Reader, Span

_STYLES: dict[str, Style] = {**dict.fromkeys(DIFFERENTIALS, "d"), r"\partial": "partial"}
OF_FIELDS = {
    upright("grad"): r"\nabla",
    upright("div"): r"\nabla\cdot",
    **dict.fromkeys(map(upright, ("curl", "rot")), r"\nabla\times"),
}
#: The most tokens before the slash of `dy/dx`.
_LONGEST_NUMERATOR = 30


def quotient(reader: Reader, top: Span, bottom: Span) -> Term | None:
    """The derivative that a fraction is, if it is one."""
    texts = reader.texts
    sign = texts[top[0]]
    if sign not in _STYLES or texts[bottom[0]] not in _STYLES or not reader.starts_operand(bottom[0] + 1):
        return None
    if sign == "d" and (sign in reader.notation.values or not SIGNS.isdisjoint(reader.top(bottom))):
        return None
    start, order = top[0] + 1, ONE
    if texts[start] == "^":
        order = reader.value((start + 2, reader.closers[start + 1]))
        start = reader.closers[start + 1] + 1
    cuts = [at for at in reader.level(*bottom) if texts[at] in _STYLES and reader.starts_operand(at + 1)]
    written = [reader.value((cut + 1, end)) for cut, end in zip(cuts, [*cuts[1:], bottom[1]], strict=True)]
    body = reader.value((start, top[1])) if start < top[1] else _operand(reader)
    is_at_a_point = start < top[1] and body.op == "sym" and reader.peek == "(" and calls.has_arguments(reader)
    body = _with_arguments(reader, body) if is_at_a_point else body
    variables = _variables(written, order)
    if is_at_a_point or (body.op == "apply" and len(body.args) > 1 and not any(arg.free for arg in body.args)):
        if not set(variables) <= set(body.args) and (term := _by_position(reader, body, variables)):
            return term
        near = (any(arg is one or (arg.free and is_point_of(arg, one)) for arg in body.args) for one in variables)
        variables = variables if all(near) else []
    if variables and body.op == "at" and body.args[0] in variables and start == top[1]:
        return node("at", body.args[0], _derivative(body.args[1], variables, _STYLES[sign]), body.args[2])
    if variables:
        term = _derivative(body, variables, _STYLES[sign])
        words = "the derivative is taken at the argument", "the derivative is that of a constant"
        if term.op == "at" and start == top[1] and not reader.prefers("derivative:at", True, *words, top[0]):
            return node("diff", body, variables[0], data=_STYLES[sign])
        return term
    mark = sign if sign == r"\partial" else upright("d")
    power = "" if order is ONE else "^{#3}"
    below = joined(written, [mark] * (len(written) - 1))
    return opaque(rf"\frac{{{mark}{power} {slot(body)}}}{{{mark} #2}}", body, below, *([order] if power else []))


def _with_arguments(reader: Reader, body: Term) -> Term:
    r"""The bracket of `\frac{\partial f}{\partial x}(x, y)` holds the arguments of f."""
    items, marks = calls.arguments(reader)
    return Term("apply", tuple(items), Head(body.name, marks))


def _by_position(reader: Reader, use: Term, variables: list[Term]) -> Term | None:
    """The derivative in the arguments that the variables name where the page shows the function, or that x and y do."""
    shown = {one[1:] for one in reader.notation.parameters if one[0] == use.name and len(one) == len(use.args) + 1}
    letters = {variable.name for variable in variables}
    lists = [names for names in shown if letters <= set(names)]
    if not lists and all(variable.op == "sym" for variable in variables):
        lists = [tuple(letters)] if len(use.args) == 1 else [("x", "y", "z")[: len(use.args)]] * (not shown)
    orders = {tuple(sum(one.name == name for one in variables) for name in names) for names in lists}
    if len(orders) != 1 or sum(found := orders.pop()) != len(variables) or len(found) != len(use.args) or not variables:
        return None
    return Term("apply", use.args, use.signature._replace(orders=found))


def _variables(written: list[Term], order: Term) -> list[Term]:
    """One variable for each order, or none. In `∂²/∂σ²` the square counts; in `∂/∂σ²` it belongs to the variable."""
    if order.op != "num" or order.number > DEEPEST_NESTING:
        return []
    variables = []
    for term in written:
        exponent = term.args[1] if term.op == "pow" else None
        if exponent and exponent.number in range(DEEPEST_NESTING) and (exponent is ONE or len(written) != order.number):
            variables += [term.args[0]] * exponent.integer
        else:
            variables.append(term)
    if len(variables) == 2 and variables[1].op == "call" and variables[1].function == "transpose":
        variables[1] = variables[1].args[0]
    return variables if len(variables) == order.number and all(map(_can_vary, variables)) else []


def _can_vary(term: Term) -> bool:
    if term.op == "call" and term.function == "transpose":
        return term.args[0].op == "sym"
    return term.is_a("sym", "idx", "entry") or (
        term.op == "pow" and term.args[0].is_a("sym", "idx") and term.args[1] is TWO
    )


def _derivative(body: Term, variables: list[Term], style: Style) -> Term:
    r"""`d L(\hat{p}) / dp` and `d f(0) / dx` are the derivative in p or x, taken at the argument."""
    points: dict[Term, Term] = {}
    if body.op == "apply":
        for variable in variables:
            near = [arg for arg in body.args if is_point_of(arg, variable) and (arg.free or len(body.args) == 1)]
            if len(near) == 1 and variable.free.isdisjoint(body.free):
                points[variable] = near[0]
        body = replace(body, {point: variable for variable, point in points.items()})
    for variable in reversed(variables):
        body = node("diff", body, variable, data=style)
    for variable, point in points.items():
        body = node("at", variable, body, point)
    return body


def is_point_of(value: Term, variable: Term) -> bool:
    r"""Whether the value is a number, or the variable with an accent or subscript: `\hat{p}` or `x_0`."""
    if not variable.is_a("sym", "pow") or value is variable:
        return False
    return not value.free or (value.op == variable.op and _letters(value) == _letters(variable))


def _letters(term: Term) -> set[str]:
    return {bare_letter(symbol.name) for symbol in term.free if symbol.op == "sym"}


def _operand(reader: Reader, of_a_field: bool = False) -> Term:
    """What a derivative applies to: the product that follows, or its first factor if that is set apart."""
    start = reader.at
    if not reader.starts_operand(start) and reader.peek != "-":
        raise reader.no_meaning("the derivative applies to nothing", start - 1)
    if reader.peek == "-":
        return reader.signed(products.product)
    first = reader.factor()
    dotted = reader.peek in TIMES
    if of_a_field and dotted and not vectors.is_vector(reader, first):
        return first
    if not (dotted or reader.peek == "/" or reader.starts_operand(reader.at)):
        return first
    is_weight = len(first.free) == 1 and not first.has(("apply", "call")) and reader.texts[start] not in BRACKETS
    is_nested = (
        is_weight and not dotted and reader.texts[start] in reader.texts[max(start - 6, 0) : start]
    )  # d/dr r d/dr
    if _is_operator(reader, reader.at + dotted) and not is_nested:
        return first
    enclosed = reader.texts[start] in BRACKETS and reader.closers[start] == reader.at - 1
    needed = reader.texts[start] == "(" and first.op == "add" and not dotted
    likely = not enclosed or needed
    words = "the derivative covers the whole product", "the derivative covers one factor"
    if not first.free or reader.prefers(f"operand:d {reader.spelt(start, reader.at)}", likely, *words, start):
        return products.continued(reader, first)
    return first


def _is_operator(reader: Reader, at: int) -> bool:
    texts = reader.texts
    if texts[at] == r"\frac":
        return texts[at + 2] in _STYLES and texts[reader.closers[at + 1] + 2] in _STYLES
    return texts[at] in (r"\partial", r"\nabla")


def slashed(reader: Reader, start: int) -> Term | None:
    """The derivative `dy/dx` whose first sign is at `start`, if there is one."""
    texts = reader.texts
    near = reader.level(start, min(start + _LONGEST_NUMERATOR, len(texts)))
    slash = next((at for at in near if texts[at] in ("/", "+", "-", "", ")", "}", "=")), start)
    if texts[slash] != "/" or texts[slash + 1] != texts[start] or not is_letter(texts[slash + 2]):
        return None
    resume, reader.at = reader.at, reader.past_scripts(slash + 3)
    term = quotient(reader, (start, slash), (slash + 1, reader.at))
    reader.at = reader.at if term else resume
    return term


def differential(reader: Reader, sign: str) -> Term | None:
    """The rest of a differential that belongs to no integral and no derivative."""
    if not reader.starts_operand(reader.at) or (sign == "d" and not _is_differential(reader)):
        return None
    body = reader.factor()
    return opaque(f"{sign} {base_slot(body)}", body)


def of_name(reader: Reader, span: Span) -> Term:
    """The differential that these tokens are."""
    return opaque(reader.texts[span[0]] + " {#1}", reader.value((span[0] + 1, span[1])))


def of_field(reader: Reader, word: str) -> Term:
    """The words grad, div and curl are ∇ with its signs."""
    body = _operand(reader, of_a_field=True)
    return opaque(f"{OF_FIELDS[word]} {slot(body)}", body)


def _is_differential(reader: Reader) -> bool:
    """Whether the plain d just read is no factor, as it is in `c + dx`."""
    notation, (text, _, _, spaced) = reader.notation, reader.tokens[reader.at]
    known = text in notation.differentials or (text in notation.integrated and is_letter(text))
    is_value = "d" in notation.values or "d" in notation.defined or "d" in reader.bound or "c" in reader.present
    return known and not is_value and (not spaced or text[0] == "\\")


def _operator(reader: Reader) -> Term:
    sign = reader.take()
    if sign == r"\partial" and (term := slashed(reader, reader.at - 1) or differential(reader, sign)):
        return term
    if sign == r"\nabla" and not reader.peek and reader.depth > 1 and reader.texts[reader.at - 2] == r"\cdot":
        return opaque(sign)  # as in (v · ∇) u
    below, above = reader.scripts()
    if reader.peek in (r"\cdot", r"\times"):
        sign += reader.take()
    if sign == r"\nabla" and not above and (function := _transposed_function(reader)):
        return call("transpose", _applied(reader, sign, function, below, above))
    return _applied(reader, sign, _operand(reader, of_a_field=sign.startswith(r"\nabla") and not below), below, above)


def _transposed_function(reader: Reader) -> Term | None:
    """The f(x) of `∇f(x)ᵀ y`, where it is the gradient that is transposed."""
    texts, start = reader.texts, reader.at
    opener = reader.past_scripts(start + 1) if is_letter(texts[start]) else start
    end = reader.closers[opener] + 1 if opener > start and texts[opener] == "(" else start
    if end == start or texts[end] != "^" or texts[end + 3] != "}" or texts[end + 2] not in ("T", *TRANSPOSES):
        return None
    function = reader.value((start, end))
    reader.at = end + 4 if function.op == "apply" else start
    return function if function.op == "apply" else None


def _applied(reader: Reader, sign: str, body: Term, below: Span | None, above: Span | None) -> Term:
    order = reader.value(above) if above else ONE
    lone = body.op == "apply" and len(body.args) == 1 and body.args[0].op == "sym"
    written = reader.value(below) if below else body.args[0] if lone else None
    variables = []
    if written and sign == r"\partial":
        listed = list(written.args) if written.op == "mul" else [written**order if above else written]
        variables = _variables(listed, order if above else number(len(listed)))
    elif written and sign == r"\nabla" and (order is ONE or (order is TWO and below)):
        variables = _variables([written] * order.integer, order)
    if variables:
        return _derivative(body, variables, "nabla" if sign == r"\nabla" else "partial")
    scripts = [("_", written)] if below and written else []
    scripts += [("^", order)] if above else []
    template = "".join(f"{mark}{{#{position}}}" for position, (mark, _) in enumerate(scripts, 2))
    return opaque(f"{sign}{template} {slot(body)}", body, *(script for _, script in scripts))


OPERANDS: dict[str, Callable[[Reader], Term]] = dict.fromkeys((r"\partial", r"\nabla"), _operator)
