r"""Functions with a name, such as `\log` and `\det`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import PI, E, FunctionName, Term, apply, call, sym
from ...terms.functions import FUNCTIONS
from ...terms.patterns import DOTS
from ..lexer.symbols import BRACKETS, NAMED_FUNCTIONS, OPTIMA, bare_letter, upright
from . import calls, powers, products

if TYPE_CHECKING:
    from .reader import Reader

_INVERSES: dict[FunctionName, FunctionName] = {
    "sin": "arcsin",
    "cos": "arccos",
    "tan": "arctan",
    "sinh": "arsinh",
    "cosh": "arcosh",
    "tanh": "artanh",
}
_SINC = "sinc x is sin(pi x)/(pi x)", "sinc x is sin(x)/x"


def function(reader: Reader) -> Term:
    token = reader.take()
    name: FunctionName = NAMED_FUNCTIONS.get(token, "sqrt")
    below, above = reader.scripts()
    if not (below or above or reader.starts_operand(reader.at)) and name in ("re", "rank", "sign"):
        return sym(token)
    if below and name != "log":
        raise reader.no_meaning(f"{bare_letter(token)} takes no subscript", below[0])
    if reader.peek in (r"\circ", r"\cdot"):
        raise reader.no_meaning(f"{bare_letter(token)} applies to nothing")
    items = _arguments(reader, name)
    if token in reader.notation.defined or FUNCTIONS[name].arity not in (0, len(items)) or DOTS in items:
        term = apply(token, *items)
    elif above and reader.texts[above[0] : above[1]] == ["-", "1"]:
        return call(_INVERSES[name], *items) if name in _INVERSES else apply(token + "^{-1}", *items)
    elif below and (base := reader.value(below)) is not E:
        term = call("log_base", *items, base)
    elif name == "sinc" and reader.prefers("standard:sinc", False, *_SINC, reader.at - 1):
        term = call(name, PI * items[0])
    else:
        term = call(name, *items)
    return powers.raised(reader, term, above) if above else term


def _arguments(reader: Reader, name: str) -> list[Term]:
    r"""A power after the bracket is of the function, as in `\sin(x)^2`, except for most powers under a logarithm."""
    if reader.peek not in BRACKETS:
        return [products.argument(reader, name)]
    if operand := products.beyond_bracket(reader, name):
        return [operand]
    after = reader.closers[reader.at] + 1
    if name == "log" and reader.texts[after] in ("^", "!"):
        text = reader.spelt(reader.at - 1, reader.closers.get(after + 1, after) + 1)
        squared = reader.texts[after + 1 : after + 4] == ["{", "2", "}"]
        words = "the power is inside the logarithm", "the power is outside the logarithm"
        if reader.texts[after] == "!" or reader.prefers(f"reach:{text}", not squared, *words, reader.at):
            return [reader.factor()]
    items, marks = calls.arguments(reader)
    if not calls.by_commas(marks):
        raise reader.no_meaning(f"the arguments of {name} are not understood", after - 1)
    return items


def _other_logarithm(reader: Reader) -> Term:
    reader.at += 1
    return apply(upright("lg"), *_arguments(reader, "log"))


OPERANDS: dict[str, Callable[[Reader], Term]] = {
    **dict.fromkeys(NAMED_FUNCTIONS.keys() - OPTIMA.keys(), function),
    r"\surd": function,
    upright("lg"): _other_logarithm,
}
