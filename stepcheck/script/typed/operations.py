"""What rewritten code calls. Each operation gives what Python would, and a SymPy result remembers its call."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterable
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import sympy as sp
from sympy.logic.boolalg import Boolean

from .evaluation import Joined, applied, proxy
from .values import (
    PYTHON_NUMBERS,
    Call,
    Method,
    Typed,
    Whole,
    call_of,
    has_symbols,
    is_operand,
    is_symbolic,
    number,
    plain,
)

__tracebackhide__ = True

literal = functools.cache(Whole)

_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and_", "or_", "lshift", "rshift")
_KEPT_FOR_NUMBERS = ("add", "sub", "mul", "truediv", "pow", "neg")
#: What a sum or a product starts from.
_NEUTRAL = {"add": 0, "mul": 1}


def _operated(name: str, *operands: Any) -> Any:
    function = getattr(operator, name)
    if type(operands[0]) in PYTHON_NUMBERS and type(operands[-1]) in PYTHON_NUMBERS:
        value = function(*operands)
        return number(value, function, operands) if name in _KEPT_FOR_NUMBERS else value
    if any(map(is_symbolic, operands)) and all(map(is_operand, operands)):
        return applied(function, *operands)
    return function(*_for_arrays(operands))


def _for_arrays(operands: tuple[Any, ...]) -> Iterable[Any]:
    """NumPy would choose a wider type for a subclass of `int` or `float`."""
    if not any(hasattr(type(each), "dtype") for each in operands):
        return operands
    return (plain(each) if type(each) in PYTHON_NUMBERS else each for each in operands)


binary = unary = _operated


def bracketed(value: Any) -> Any:
    """A value in brackets that Python does not need."""
    if is_symbolic(value):
        return proxy(plain(value), Call(bracketed, (value,), {}))
    return number(plain(value), bracketed, (value,))


def augmented(name: str, before: Any, value: Any) -> Any:
    """`before += value` and its like. The 0 that a sum starts from is no part of the line, nor the 1 of a product."""
    if type(before) is type(value) is int and name in _NEUTRAL:
        return getattr(operator, name)(before, value)
    if not (is_operand(before) and is_operand(value)):
        return getattr(operator, f"i{name.rstrip('_')}")(*_for_arrays((before, value)))
    result = _operated(name, before, value)
    is_start = call_of(before) is None and before == _NEUTRAL.get(name)
    if is_start and is_symbolic(result):
        return proxy(plain(result), Call(sp.sympify, (value,), {}))
    return value if is_start and type(plain(result)) is type(plain(value)) else result


class Place:
    """An object, one of whose items or attributes is the target of an augmented assignment."""

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __getattribute__(self, name: str) -> _Target:
        return _Target(getattr(_owner(self), name))

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_owner(self), name, value)

    def __getitem__(self, key: object) -> _Target:
        return _Target(_owner(self)[key])

    def __setitem__(self, key: object, value: object) -> None:
        _owner(self)[key] = value


def _owner(place: Place) -> Any:
    return object.__getattribute__(place, "owner")


class _Target:
    """The value in a `Place`, before the assignment."""

    def __init__(self, before: Any) -> None:
        self.before = before

    def assigned(self, name: str, value: Any) -> Any:
        return augmented(name, self.before, value)


for _name in (*_ARITHMETIC, "xor"):
    setattr(_Target, f"__i{_name.rstrip('_')}__", functools.partialmethod(_Target.assigned, _name))


def operand(value: Any) -> Any:
    """A value that is about to be indexed, transposed or inverted."""
    return proxy(value, None) if is_symbolic(value) and not isinstance(value, Typed) else value


def compared(name: str, left: Any, right: Any, *later: Any) -> Any:
    """`left < right`, and the name and deferred operand of each comparison that is chained to it."""
    result = _operated(name, left, right)
    if not later:
        return result
    name, following, *others = later
    return conjunction(result, lambda: compared(name, right, following(), *others))


def _joined(join: Joined, first: Any, *later: Callable[[], Any]) -> Any:
    """`and` or `or`. A statement about symbols is never skipped, although SymPy may have decided it."""
    for following in later:
        if _is_about_symbols(first):
            second = following()
            if isinstance(second, Boolean | bool):
                first = applied(join, first, second)
                continue
            following = partial(_itself, second)
        if bool(first) is (join.connective is sp.Or):
            break
        first = following()
    return first


def _itself(value: Any) -> Any:
    return value


def _is_about_symbols(value: Any) -> bool:
    return isinstance(value, Boolean) and not isinstance(value, sp.Expr) and has_symbols(value)


conjunction, disjunction = partial(_joined, Joined(sp.And)), partial(_joined, Joined(sp.Or))


def callee(function: Any) -> Any:
    """What to call in place of a function. The author's own functions, like most others, are called as they are."""
    kind = type(function)
    if kind in (FunctionType, BuiltinFunctionType, type) and function in _REPLACED:
        return _REPLACED[function]
    if kind is MethodType and is_symbolic(owner := function.__self__):
        is_named = getattr(owner, function.__name__, None) == function
        return partial(applied, Method(function.__name__) if is_named else function.__func__, owner)
    if isinstance(function, sp.Lambda):
        return partial(_substituted, function)
    is_class = isinstance(function, type) and issubclass(function, sp.Basic)
    if is_class or str(getattr(function, "__module__", "")).startswith("sympy."):
        return partial(applied, function)
    return function


def _substituted(function: Any, *places: Any) -> Any:
    """A `Lambda` at its arguments."""
    value, made = plain(function)(*map(plain, places)), call_of(function)
    if made is None or made.function is not sp.Lambda or function.variables != function.signature:
        return value
    variables = made.args[0] if isinstance(made.args[0], tuple | list) else [made.args[0]]
    pairs = list(zip(variables, places, strict=True))
    return applied(Method("subs"), applied(sp.sympify, made.args[1]), pairs, simultaneous=True)


def _folded(name: str, builtin: Callable[..., Any], items: Iterable[Any], /, *start: Any, **named: Any) -> Any:
    """`sum` or `prod`."""
    items = items if isinstance(items, range) else list(items)
    given = (*start, *named.values())
    if isinstance(items, range) and not any(map(is_symbolic, given)):
        return builtin(items, *start, **named)
    if not all(map(is_operand, (*given, *items))) or len(given) > 1:
        return builtin(items, *start, **named)
    return functools.reduce(partial(augmented, name), items, given[0] if given else _NEUTRAL[name])


def _on_symbols(function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """A builtin that is also an operation of SymPy's values."""
    is_formula = not options and all(map(is_operand, args)) and any(map(is_symbolic, args))
    return applied(function, *args) if is_formula else function(*args, **options)


def _extreme(builtin: Callable[..., Any], function: Any, *args: Any, **options: Any) -> Any:
    """Python's `max` or `min`, which would choose among symbols by what SymPy assumes of them."""
    is_formula = len(args) > 1 and not options and all(map(is_operand, args)) and any(map(has_symbols, args))
    return applied(function, *args) if is_formula else builtin(*args, **options)


def _applying(higher: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """A function that calls its first argument from code that is not rewritten."""
    return higher(*map(callee, args[:1]), *args[1:], **options)


def _accumulated(iterable: Iterable[Any], func: Any = None, **options: Any) -> Any:
    return itertools.accumulate(iterable, callee(func or operator.add), **options)


def _type(*args: Any, **options: Any) -> Any:
    return type(*map(plain, args), **options)


_REPLACED: dict[object, Callable[..., Any]] = {
    **{
        getattr(operator, name): partial(_operated, name)
        for name in (*_ARITHMETIC, "neg", "invert", "lt", "le", "gt", "ge")
    },
    **{function: partial(_on_symbols, function) for function in (abs, pow)},
    max: partial(_extreme, max, sp.Max),
    min: partial(_extreme, min, sp.Min),
    **{higher: partial(_applying, higher) for higher in (map, partial, functools.reduce, itertools.starmap)},
    itertools.accumulate: _accumulated,
    sum: partial(_folded, "add", sum),
    math.prod: partial(_folded, "mul", math.prod),
    sp.prod: partial(_folded, "mul", sp.prod),
    sp.var: sp.var,  # it writes to its caller's globals
    type: _type,
}
