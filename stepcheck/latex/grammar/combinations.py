"""A combination of functions at a point, such as `(f + g)(x)` or `(f ∘ g)'(x)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Term, apply, node
from . import calls, products
from .unknown import listing, opaque

if TYPE_CHECKING:
    from .reader import Reader

_COMPOSITION = r"#1 \circ #2"


def applied(reader: Reader, functions: Term) -> Term | None:
    """The value of what a bracket held at the arguments that follow it, if it held functions and any do."""
    start = reader.at
    primed = reader.skip("'")
    if reader.peek != "(" or not _combines_functions(reader, functions) or not calls.has_arguments(reader):
        reader.at = start
        return None
    arguments = calls.arguments(reader)[0]
    value = _value(reader, functions, arguments)
    if value and not primed:
        return value
    if value and [one.op for one in arguments] == ["sym"]:
        return node("diff", value, arguments[0], data="d")
    return opaque("(#1)'(#2)" if primed else "(#1)(#2)", functions, listing(arguments))


def _is_composition(term: Term) -> bool:
    return term.op == "opaque" and term.template == _COMPOSITION


def _combines_functions(reader: Reader, term: Term) -> bool:
    """The g of `(mg)(h)` is no function, unless it is one elsewhere."""
    functions = [part for part in term.free if products.is_function(reader, part)]
    sure = len(functions) == len(term.free) or any(one.name in ("f", *reader.notation.functions) for one in functions)
    return _is_composition(term) or (bool(functions) and sure)


def _value(reader: Reader, term: Term, arguments: list[Term]) -> Term | None:
    """Sums, multiples and compositions have one meaning. A product or a power may compose too."""
    if _is_composition(term):
        outer, inner = term.args
        value = _value(reader, inner, arguments) if inner.args else _named(inner, arguments)
        return value and (_value(reader, outer, [value]) if outer.args else _named(outer, [value]))
    if products.is_function(reader, term):
        return _named(term, arguments)
    if term.is_a("add", "neg"):
        values = [value for part in term.args if (value := _value(reader, part, arguments))]
        return term.with_args(values) if len(values) == len(term.args) else None
    if term.op == "mul" and len(term.args) == 2 and term.args[0].op == "num":
        return (value := _value(reader, term.args[1], arguments)) and term.args[0] * value
    return None


def _named(function: Term, arguments: list[Term]) -> Term | None:
    return apply(function.name, *arguments) if function.op == "sym" else None
