"""The notation of numbers, names, arithmetic and functions."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from ..terms import ONE, TRUE, ZERO, Term, sym
from ..terms.functions import FUNCTIONS
from .boxes import EMPTY, Box, fence, form, grid, joined, letters, operator, primes, row, scripts, sign, words
from .pieces import Level, Notation, Piece, reaching, spelled
from .typed import typed

if TYPE_CHECKING:
    from .layout import Layout

_CONSTANTS = {
    "pi": r"\pi",
    "e": "e",
    "i": r"\mathrm{i}",
    "inf": r"\infty",
    "euler": r"\gamma_{\mathrm{E}}",
    "true": r"\text{true}",
    "false": r"\text{false}",
    "omitted": r"\cdot",
}
_FENCED = {
    "abs": (r"\lvert", r"\rvert"),
    "norm": (r"\lVert", r"\rVert"),
    "floor": (r"\lfloor", r"\rfloor"),
    "ceiling": (r"\lceil", r"\rceil"),
}
_FORMED = {"sqrt": r"\sqrt", "binomial": r"\binom", "conjugate": r"\overline"}
_INFIX = {"mod": r"\bmod", "kronecker": r"\otimes", "hadamard": r"\odot"}
_TRIGONOMETRIC = {"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth"}
_WITHOUT_BRACKETS = _TRIGONOMETRIC | {"log", "log_base", "det", "arcsin", "arccos", "arctan"}
_SEPARATORS = {",": ",", ";": ";", "|": r"\mid"}
_LIKE_A_FUNCTION = re.compile(r"[fgh]$|\\mathrm")
_name = lru_cache(maxsize=1024)(typed)


def _digits(term: Term) -> str:
    """A whole number or a decimal, in full. `Decimal` has no limit on digits, as `str` has."""
    places = next((k for k in range(term.number.denominator.bit_length()) if 10**k % term.number.denominator == 0), 0)
    digits = format(Decimal(int(term.number * 10**places)), "f").zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def _named(layout: Layout, term: Term) -> Piece:
    """A symbol, a member of a family or the value of a function."""
    if term.op == "sym":
        box = _name(term.name)
    else:
        name, marks, orders, _ = term.signature
        marked = list(zip(marks, term.args, strict=True))
        below = [arg for mark, arg in marked if mark == "_"]
        if below and name.count("#") == len(below):  # the name says where its indices go
            places = iter(range(1, len(below) + 1))
            box = typed(re.sub("#", lambda _: f"{{#{next(places)}}}", name), list(map(layout.script, below)))
        else:
            box = scripts(_name(name), layout.indices(below)) if below else _name(name)
        if orders and marks.lstrip("_") == "(" and sum(orders) == orders[-1] <= 3:
            box = scripts(box, above=primes(orders[-1]))
        elif any(orders):
            box = scripts(box, above=fence(joined(",", (letters(str(order)) for order in orders))))
        if above := [arg for mark, arg in marked if mark == "^"]:
            box = scripts(box, above=fence(layout.listed(above)))
        inside = [(mark, layout.box(arg, Level.RELATION)) for mark, arg in marked if mark not in "_^"]
        if inside:
            parts = [part for mark, arg in inside for part in (_SEPARATORS.get(mark, EMPTY), arg)]
            return Piece(row(box, fence(row(*parts))))
    raised = box.form == "row" or (box.form == "scripts" and box.parts[2] != EMPTY)
    return Piece(box, Level.POWER if raised else Level.ATOM)


def _add(layout: Layout, term: Term) -> Piece:
    items: list[Box | str] = []
    later: set[Term] = set()
    for position, arg in reversed(list(enumerate(term.args))):
        subtracted = position > 0 and arg.op == "neg"
        # A sum would seem to reach as far as the letter of its index does.
        level = Level.ATOM if later.intersection(_bound_at_end(arg)) else Level.SLASH if position else Level.NEGATIVE
        items += (layout.box(arg.args[0] if subtracted else arg, level), "-" if subtracted else "+")
        later |= arg.free
    return Piece(row(*reversed(items[:-1])), Level.SUM)


def _bound_at_end(term: Term) -> tuple[Term, ...]:
    """The variables of the operators that are still open where the term ends."""
    if term.is_a("neg", "mul"):
        return _bound_at_end(term.args[-1])
    reaches = term.is_a("sum", "prod", "sum_over", "prod_over", "limit", "optimum")
    return (*term.bound, *_bound_at_end(term.args[1])) if reaches else ()


def _mul(layout: Layout, term: Term) -> Piece:
    items: list[Box | str] = []
    for position, arg in enumerate(term.args):
        if position == len(term.args) - 1:
            last = layout.piece(arg)
            box = last.box if last.level >= Level.FACTOR else fence(last.box)
        else:
            box = layout.box(arg, Level.FACTOR, followed=True)
        if position:
            items.append(_between(term.args[position - 1], arg, box, pair=len(term.args) == 2))
        items.append(box)
    product = row(*items)
    return Piece(product, Level.PRODUCT, row(*items[:-1], last.closed) if last.closed else None)


def _between(before: Term, after: Term, box: Box, *, pair: bool) -> Box:
    """What separates two factors: a dot wherever writing them together could be misread."""
    first = box.first
    top = first.parts[0].first if first.form == r"\frac" else first
    digit = top.form == "letters" and top.text[0].isdigit()
    is_fraction = first.form == r"\frac" and after.op == "div"
    if (
        (digit and top is first)
        or ((digit or is_fraction) and before.op == "num")
        or (is_fraction and before.op == "div")
    ):
        return sign(r"\cdot")
    applied = (
        before.op == "sym" and first.form == "fence" and (after.op == "mul" or _LIKE_A_FUNCTION.match(before.name))
    )
    if applied or before in (sym("d"), ZERO, ONE):
        return sign(r"\cdot")
    close = before.op == "num" and (first.form == "fence" or (pair and first.form != "operator"))
    return EMPTY if close else sign("times")


def _div(layout: Layout, term: Term) -> Piece:
    top, bottom = term.args
    if not layout.flat:
        return Piece(form(r"\frac", layout.box(top), layout.box(bottom)), Level.FACTOR)
    return Piece(row(layout.box(top, Level.PRODUCT, followed=True), "/", layout.box(bottom, Level.POWER)), Level.SLASH)


def _pow(layout: Layout, term: Term) -> Piece:
    base, exponent = term.args
    if base.op == "call" and base.function in _TRIGONOMETRIC and exponent.op == "num":
        return _applied(layout, scripts(operator(base.function), above=layout.box(exponent)), base)
    return layout.raised(base, layout.script(exponent))


def _applied(layout: Layout, name: Box, term: Term) -> Piece:
    if term.function not in _WITHOUT_BRACKETS:
        return Piece(row(name, fence(layout.listed(term.args))), Level.FACTOR if term.function == "exp" else Level.ATOM)
    argument, kind = layout.piece(term.args[0]), term.args[0].op
    closed = row(name, argument.box if kind == "matrix" else fence(argument.box))
    single = kind in ("sym", "idx", "num", "const", "apply") and argument.level == Level.ATOM
    if single or (term.function == "log" and kind == "div" and not layout.flat):
        return Piece(row(name, "of", argument.box), Level.FACTOR, closed)
    return Piece(closed, Level.FACTOR)


def _call(layout: Layout, term: Term) -> Piece:
    name, args = term.function, term.args
    if name in _FENCED:
        return Piece(fence(layout.box(args[0]), *_FENCED[name]))
    if name == "root":  # a square bracket in the degree would end it
        degree = layout.box(args[1])
        return Piece(form("root", layout.box(args[0]), form("group", degree) if args[1].args else degree), Level.POWER)
    if name in _FORMED:
        return Piece(form(_FORMED[name], *map(layout.box, args)), Level.ATOM if name == "binomial" else Level.POWER)
    if name in _INFIX:
        return Piece(joined(_INFIX[name], (layout.box(arg, Level.POWER) for arg in args)), Level.SUM)
    match name:
        case "transpose":
            return layout.raised(args[0], sign(r"\top"))
        case "factorial":
            return Piece(row(layout.box(args[0], Level.ATOM), "!"), Level.POWER)
        case "delta":
            return Piece(scripts(sign(r"\delta"), layout.indices(args)))
        case "indicator":
            return Piece(row(form(r"\mathbf", letters("1")), fence(layout.box(args[0]), "[", "]")))
        case "log" if layout.ln:
            return _applied(layout, operator("ln"), term)
        case "log_base":
            return _applied(layout, scripts(operator("log"), layout.box(args[1])), term)
        case "polygamma":
            return Piece(row(scripts(sign(r"\psi"), above=fence(layout.box(args[0]))), fence(layout.box(args[1]))))
    return _applied(layout, spelled(FUNCTIONS[name].spellings[0]), term)


def _cases(layout: Layout, term: Term) -> Piece:
    rows = [
        (layout.box(value), words("otherwise") if when is TRUE else row(words("if "), layout.box(when)))
        for value, when in zip(term.args[::2], term.args[1::2], strict=True)
    ]
    return reaching(grid("cases", rows))


def _opaque(layout: Layout, term: Term) -> Piece:
    box = layout.filled(term.template, *term.args)
    joined_up = box.form == "row" and any(part.kind in ("binary", "relation") for part in box.parts)
    return Piece(box, Level.SUM if joined_up else Level.FACTOR)


NOTATION: Notation = {
    "num": lambda _, term: Piece(letters(_digits(term))),
    "const": lambda _, term: Piece(_name(_CONSTANTS[term.constant])),
    **dict.fromkeys(("sym", "idx", "apply"), _named),
    "head": lambda _, term: Piece(_name(term.name)),
    "call": _call,
    "add": _add,
    "neg": lambda layout, term: Piece(row("negative", layout.box(term.args[0], Level.SLASH)), Level.NEGATIVE),
    "mul": _mul,
    "div": _div,
    "pow": _pow,
    "cases": _cases,
    "tuple": lambda layout, term: Piece(fence(layout.listed(term.args))),
    "opaque": _opaque,
}
