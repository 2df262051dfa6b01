"""Nodes that remember how their operands were typed."""

from collections.abc import Mapping, Sequence
from typing import Any

import sympy as sp

from ..nodes import Expression, class_for, expression, variables
from ..places import ScriptError
from .evaluation import applied
from .values import call_of, plain, throughout
from .variables import outside, remade


def made(function: Any, *args: object, **options: object) -> Expression:
    """The call's result, which remembers its arguments if any of them has a typed form."""
    calls: list[object] = []
    throughout(lambda arg: calls.append(call_of(arg)), args)
    return applied(function, *args, **options) if any(calls) else function(*throughout(plain, args), **options)


def typed(value: object) -> Expression:
    """As `expression`, but a typed form is kept."""
    if isinstance(value, tuple):
        return made(sp.Tuple, *map(typed, value))
    return value if call_of(value) else expression(value)


def typed_node(op: str, *operands: object, data: str = "", shaped_by: Sequence[object] = ()) -> Expression:
    return made(class_for(shaped_by), sp.core.symbol.Str(op), sp.core.symbol.Str(data), *map(typed, operands))


def at(value: Expression, point: Mapping[Expression, Expression]) -> Expression:
    """The value at a point, such as `{mu: xbar, sigma**2: v}`. Derivatives inside it are taken first."""
    keys = variables(list(point))
    for position, (key, place) in enumerate(zip(keys, map(typed, point.values()), strict=True)):
        if any(later.free_symbols & expression(place).free_symbols for later in keys[position + 1 :]):
            raise ScriptError(f"the value of {key} mentions a variable that is replaced after it; nest the calls")
        renaming = outside(key, place) if call_of(value) else {}
        value = typed_node("at", renaming.get(key, key), remade(value, renaming), place, shaped_by=[value])
    return value
