"""Making a call in SymPy, and a proxy of its result."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from types import MethodType
from typing import Any

import sympy as sp

from .values import (
    Attribute,
    Call,
    Method,
    Typed,
    call_of,
    fixed,
    has_symbols,
    is_matrix,
    is_operand,
    is_symbolic,
    plain,
    throughout,
)
from .variables import prepared

__tracebackhide__ = True

PARSERS = (sp.sympify, sp.S, sp.parse_expr)

_BINARY = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "lshift", "rshift")
_RECORDED = ("neg", "pos", "abs", "invert", "lt", "le", "gt", "ge", "getitem")
_FORWARDED = (
    *("eq", "ne", "hash", "repr", "str", "format", "dir", "int", "float", "complex", "index", "round", "trunc"),
    *("floor", "ceil", "divmod", "rdivmod", "xor", "rxor", "len", "iter", "contains", "array", "call"),
)
#: A larger matrix is data, which no line would show entry by entry, and would be slow to follow.
_MOST_ENTRIES = 400
_FIELDS = ("_value", "_call", "_made", "_has_symbols")
_OWN = frozenset((*_FIELDS, "_again", "__sympy__", "_sympy_", "__reduce_ex__", "__copy__", "__deepcopy__"))
#: The attributes that give a part of a call's result as it was typed, by their place among its arguments.
_PARTS = {"lhs": 0, "rhs": 1, "function": 0}


@dataclass(frozen=True)
class Joined:
    """Python's `and` or `or` between statements."""

    connective: Any

    def __call__(self, *statements: object) -> Any:
        return self.connective(*statements)


def applied(function: Any, /, *args: Any, **options: Any) -> Any:
    """Call a function of SymPy's on plain values. A formula that it returns remembers the call."""
    args, evaluated = prepared(function, args, options)
    value = evaluated(*throughout(plain, args), **throughout(plain, options))
    if isinstance(value, Typed) or not is_symbolic(value) or _is_a_leaf(function, args, value):
        return value
    return proxy(value, Call(function, throughout(snapshot, args), options))


def _is_a_leaf(function: Any, args: tuple[Any, ...], value: Any) -> bool:
    """Whether the call only makes a name or a number, such as `Symbol("x")` or `S(1)`."""
    if any(function is parser for parser in PARSERS):
        return call_of(args[0]) is None and not isinstance(args[0], str) if args else True
    is_named = bool(args) and isinstance(args[0], str)
    return is_named or function in (sp.Integer, sp.Float, sp.Dummy, sp.Idx, sp.IndexedBase)


def proxy(value: Any, call: Call | None) -> Any:
    if isinstance(value, sp.MatrixBase) and len(value) > _MOST_ENTRIES:
        return value
    kind: type = type(value)
    made: Any = object.__new__(_proxy_class(kind))
    made._value, made._call, made._made = value, call, fixed(value)
    made._has_symbols = call is not None and has_symbols(call.args)
    return made


def snapshot(value: Any) -> Any:
    """The value as it is now, even if it is a matrix that is changed later."""
    if not isinstance(value, Typed):
        return fixed(value)
    return value if value._made is value._value else proxy(fixed(value._value), call_of(value))


class _Proxy(Typed):
    """Every attribute is the value's, but a method that is called on the proxy remembers that."""

    __slots__ = ()
    __sympy__ = None  # so that `sympify` asks for `_sympy_`

    def __getattribute__(self, name: str) -> Any:
        if name in _OWN:
            return object.__getattribute__(self, name)
        if name in ("T", "I") and self._value.is_Matrix:
            return applied(Attribute(name), self)
        found = getattr(self._value, name)
        if isinstance(found, MethodType) and not name.startswith("_"):
            return partial(applied, Method(name), self)
        if name in _PARTS and (call := call_of(self)) and len(call.args) > _PARTS[name]:
            parts = (call.args[_PARTS[name]], *call.args[:2])
            part = next((part for part in parts if is_operand(part) and part == found), None)
            return proxy(found, Call(sp.sympify, (part,), {})) if call_of(part) else found
        return found

    def _again(self, args: tuple[Any, ...]) -> Any:
        assert self._call
        return applied(self._call.function, *args, **self._call.options)

    def _sympy_(self) -> Any:
        return fixed(self._value)

    def __bool__(self) -> bool:
        if self._call and isinstance(self._call.function, Joined) and self._value.args:
            raise TypeError(f"cannot determine the truth value of {self._value}")
        return bool(self._value)

    def __reduce_ex__(self, protocol: object) -> Any:
        return operator.getitem, ((self._value,), 0)

    def __copy__(self) -> Any:
        return proxy(self._value.copy() if self._made is not self._value else self._value, call_of(self))

    def __deepcopy__(self, memo: object) -> Any:
        return self.__copy__()


def entries_of(matrix: Any) -> list[Any]:
    """The entries of an explicit matrix, row by row. They are as typed if the matrix was put together from them."""
    call = call_of(matrix)
    is_constructed = call is not None and isinstance(call.function, type)
    if call and is_constructed and len(call.args) == 3 and isinstance(call.args[2], list | tuple):
        return list(call.args[2])
    if call is None or not (call.function is sp.diag or (is_constructed and len(call.args) == 1)):
        return list(plain(matrix))
    entries: dict[Any, Any] = {}

    def stand_in(part: Any) -> Any:
        if isinstance(part, sp.MatrixBase):
            return sp.Matrix(*part.shape, [stand_in(part[position]) for position in range(len(part))])
        if not is_operand(part) or is_matrix(part):
            return plain(part)
        entries[symbol := sp.Dummy()] = part
        return symbol

    return [entries.get(entry, entry) for entry in call.function(*throughout(stand_in, call.args), **call.options)]


def _set_entry(matrix: Any, key: Any, entry: Any) -> None:
    value, entries = matrix._value, entries_of(matrix)
    value[throughout(plain, key)] = throughout(plain, entry)
    if (position := position_in(value, key)) is not None and is_operand(entry) and not is_matrix(entry):
        entries[position] = entry
        matrix._made, matrix._call = value.as_immutable(), Call(type(value), (*value.shape, entries), {})


def position_in(matrix: Any, key: Any) -> int | None:
    """Where an index such as `[1, 0]` or `[2]` points among the entries of an explicit matrix."""
    indices = key if isinstance(key, tuple) else (key,)
    if not all(isinstance(index, int | sp.Integer) for index in indices):
        return None
    if len(indices) == 1:
        return int(key) % len(matrix)
    return int(indices[0]) % int(matrix.rows) * int(matrix.cols) + int(indices[1]) % int(matrix.cols)


def _operator(name: str, *, reflected: bool = False) -> Callable[..., Any]:
    function = getattr(operator, f"__{name}__")
    function = getattr(operator, function.__name__)

    def method(self: Typed, *others: Any) -> Any:
        if name != "getitem" and not all(map(is_operand, others)):
            return getattr(self._value, f"__{'r' * reflected}{name}__")(*others)
        return applied(function, *others, self) if reflected else applied(function, self, *others)

    return method


def _forwarded(name: str) -> Callable[..., Any]:
    def method(self: Typed, *args: Any, **options: Any) -> Any:
        return getattr(self._value, name)(*map(plain, args), **options)

    return method


@cache
def _proxy_class(kind: type) -> type[Typed]:
    """The class of the proxies of one kind of value, with just the special methods that it has.

    It is a subclass, so that Python asks the proxy first in `value == proxy`. It is made without running the
    metaclass, which would register it with SymPy in place of a singleton such as `S.One`.
    """
    methods = {
        **{f"__{name}__": _operator(name) for name in (*_BINARY, *_RECORDED)},
        **{f"__r{name}__": _operator(name, reflected=True) for name in _BINARY},
        **{f"__{name}__": _forwarded(f"__{name}__") for name in _FORWARDED},
        "__setitem__": _set_entry,
    }
    special = {name: method for name, method in methods.items() if any(vars(base).get(name) for base in kind.__mro__)}
    return type.__new__(type(kind), kind.__name__, (_Proxy, kind), {"__slots__": _FIELDS, **special})
