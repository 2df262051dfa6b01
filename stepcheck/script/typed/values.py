"""Values that remember the call that made them.

SymPy shares its objects: every 1 is `S.One`. So the call is kept beside the value, in a proxy that passes for it.
SymPy itself is only ever given plain values, and `sympify` unwraps any that reach it by another way.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Number
from typing import Any, NamedTuple

import sympy as sp
from sympy.logic.boolalg import Boolean

#: Arithmetic on Python's numbers is forgotten beyond this many operations: it is then a computation, not a line.
_LONGEST_ARITHMETIC = 500


class Call(NamedTuple):
    function: Any
    args: tuple[Any, ...]
    options: Mapping[str, Any]


@dataclass(frozen=True)
class Method:
    """A method as a function of its object."""

    name: str

    def __call__(self, owner: object, /, *args: object, **options: object) -> Any:
        return getattr(owner, self.name)(*args, **options)


@dataclass(frozen=True)
class Attribute:
    """An attribute as a function of its object."""

    name: str

    def __call__(self, owner: object) -> Any:
        return getattr(owner, self.name)


class Typed:
    """A SymPy value and the call that made it. `evaluation.proxy` makes one that passes for the value."""

    __slots__ = ()
    _value: Any
    _call: Call | None
    _made: Any
    """The value as the call left it. It is another object only for a mutable matrix."""
    _has_symbols: bool
    _again: Callable[[tuple[Any, ...]], Any]
    """Makes the same call on other arguments."""


class _Arithmetic:
    """A number of Python's and the call that made it, which is None for a literal."""

    _call: Call | None = None
    _size = 0

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return type(value := plain(self)), (value,)


class Whole(_Arithmetic, int):
    """A whole number that was typed in digits, or made from such numbers alone."""


class _Float(_Arithmetic, float):
    pass


PYTHON_NUMBERS = frozenset((int, float, Whole, _Float))
_SYMBOLIC = (sp.Expr, Boolean, sp.MatrixBase, sp.Set, sp.Tuple)


def is_symbolic(value: object) -> bool:
    """Whether it is a SymPy value that can be a part of a line."""
    return isinstance(value, _SYMBOLIC)


def is_matrix(value: object) -> bool:
    return isinstance(value, sp.MatrixBase | sp.MatrixExpr)


def is_operand(value: object) -> bool:
    return type(value) in PYTHON_NUMBERS or is_symbolic(value) or isinstance(value, Number)


def number(value: object, function: object, operands: tuple[Any, ...]) -> object:
    """The result of Python's own arithmetic. Whole numbers that come from variables are exact, and just computed."""
    first, last = type(operands[0]), type(operands[-1])
    if type(value) is float and first in PYTHON_NUMBERS and last in PYTHON_NUMBERS:
        result: _Arithmetic = _Float(value)
    elif type(value) is int and first is last is Whole:
        result = Whole(value)
    else:
        return value
    result._size = 1
    for operand in operands:
        result._size += getattr(operand, "_size", 0)
    result._call = Call(function, operands, {})
    return result if result._size <= _LONGEST_ARITHMETIC else value


def call_of(value: object) -> Call | None:
    """The call that made a value. A matrix that has been changed in place since has none."""
    if isinstance(value, Typed):
        return value._call if value._made is value._value or value._made == value._value else None
    return value._call if isinstance(value, _Arithmetic) else None


def has_symbols(value: Any) -> bool:
    """Whether a value was made from symbols, even if they have cancelled."""
    if type(value) in (list, tuple):
        return any(map(has_symbols, value))
    if isinstance(value, Typed) and value._call:
        return value._has_symbols
    return is_symbolic(value) and bool(value.free_symbols)


def plain(value: Any) -> Any:
    """The value that Python and SymPy alone would have made."""
    if isinstance(value, Typed):
        return value._value
    if isinstance(value, _Arithmetic):
        return int(value) if isinstance(value, int) else float(value)  # type: ignore[arg-type]
    return value


def throughout(change: Callable[[Any], Any], value: Any) -> Any:
    """Change the items of nested lists, tuples, sets and dictionaries, in a copy."""
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(throughout(change, item) for item in value)
    if type(value) is dict:
        return {throughout(change, key): throughout(change, item) for key, item in value.items()}
    return change(value)


def fixed(value: Any) -> Any:
    """A plain value that can no longer be changed."""
    return value.as_immutable() if isinstance(value, sp.MatrixBase) and not isinstance(value, sp.Basic) else value
