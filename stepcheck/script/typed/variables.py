"""Calls that give a variable a range or a value: sums, integrals, limits, derivatives and substitutions.

SymPy has simplified their operand by what it assumes of the variable, and cannot see the variable inside a defined
name. So the operand is made again without assumptions that do not hold there, and such names are written out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from ..aliases import Defined, freed, without_names, written_out
from ..nodes import Notation, derivative_by, plain_node
from ..places import ScriptError
from .values import Method, Typed, call_of, is_matrix, is_operand, plain, throughout

SUBS = Method("subs")
DERIVATIVES = (sp.diff, Method("diff"))

_SUMS = (sp.Sum, sp.Product, sp.summation, sp.product)
_INTEGRALS = (sp.Integral, sp.integrate, Method("integrate"))
_LIMITS = (sp.Limit, sp.limit, Method("limit"))
#: Other calls that vary their second argument, or each symbol in it, in their first. So do those of `_ANALYSIS`.
_VARYING = (Method("series"), sp.hessian, Method("jacobian"))
_ANALYSIS = ("sympy.series.", "sympy.integrals.", "sympy.calculus.")
_SIGNS = ("positive", "negative", "nonnegative", "nonpositive")

Renaming = dict[sp.Symbol, sp.Symbol]
#: The arguments to remember, and the function that computes the value from them.
Prepared = tuple[tuple[Any, ...], Callable[..., Any]]


def prepared(function: Any, args: tuple[Any, ...], options: Mapping[str, Any]) -> Prepared:
    if isinstance(function, type) and issubclass(function, sp.MatrixBase) and len(args) == 3 and callable(args[2]):
        rows, columns, entry = args
        return (rows, columns, [entry(sp.S(i), sp.S(j)) for i in range(rows) for j in range(columns)]), function
    module = str(getattr(function, "__module__", ""))
    if module.startswith("sympy.stats."):  # it looks for random symbols, and would miss those inside a name
        return args, lambda *operands, **options: function(*map(without_names, operands), **options)
    if len(args) < 2 or not is_operand(args[0]):
        return args, function
    if function == SUBS:
        return _substitution(args)
    if function in (*DERIVATIVES, sp.Derivative):
        return args, partial(_derivative, function)
    if function in _VARYING:
        return args, partial(_varied, function)
    if function is sp.Subs and len(args) == 3:
        keys, places = (each if _is_sequence(each) else [each] for each in args[1:])
        renaming = _renaming(zip(keys, places, strict=False))
        return (*remade(args[:2], renaming), args[2]), partial(_varied, function)
    if function in _LIMITS and len(args) > 2:
        is_from_above = str((*args[3:], options.get("dir", "+"))[0]) == "+"
        renaming = _freed_over([args[1:3]], function, open_below=is_from_above)
        return _binding(function, args, [args[1]], renaming, (remade(args[1], renaming), *args[2:]))
    if function in (*_SUMS, *_INTEGRALS):
        ranges = [tuple(each) if _is_sequence(each) else (each,) for each in args[1:]]
        renaming = _freed_over(ranges, function, open_below=function in _INTEGRALS)
        return _binding(function, args, [each[0] for each in ranges if each], renaming, _renamed(args[1:], renaming))
    if module.startswith(_ANALYSIS):
        return args, partial(_varied, function)
    return args, function


def _is_sequence(value: object) -> bool:
    return isinstance(value, tuple | list | sp.Tuple)


def remade(value: Any, renaming: Renaming) -> Any:
    """A value, or a container of them, made again by the same calls from other symbols."""
    done: dict[int, Any] = {}

    def again(part: Any) -> Any:
        waiting = []  # a long sum nests to the left, further than Python could recur
        first = part
        while isinstance(first, Typed) and id(first) not in done and (call := call_of(first)):
            waiting.append((first, call))
            first = call.args[0] if call.args else None
        for made, call in reversed(waiting):
            done[id(made)] = made._again(throughout(again, call.args))
        if id(part) in done:
            return done[id(part)]
        return plain(part).xreplace(renaming) if isinstance(part, sp.Basic | sp.MatrixBase) else part

    return throughout(again, value) if renaming else value


def outside(variable: Any, place: Any) -> Renaming:
    """A stand-in for the variable, unless the place satisfies all that SymPy assumes of it."""
    variable, place = plain(variable), plain(place)
    if not _is_restricted(variable) or not is_operand(place):
        return {}
    if sp.check_assumptions(place, against=variable):
        return {}
    return {variable: freed(variable, integer=bool(sp.sympify(place).is_integer))}


def _renaming(pairs: Iterable[tuple[Any, ...]]) -> Renaming:
    return {variable: new for key, place in pairs for variable, new in outside(key, place).items()}


def _is_restricted(variable: Any) -> bool:
    if not isinstance(variable, sp.Symbol):
        return False
    return any(variable.assumptions0.get(key) for key in (*_SIGNS, "nonzero", "integer"))


def _freed_over(ranges: Sequence[tuple[Any, ...]], function: Any, *, open_below: bool) -> Renaming:
    """Stand-ins for the variables whose assumptions may fail in their range. The innermost range comes first."""
    renaming: Renaming = {}
    for variable, *ends in reversed([each for each in throughout(plain, ranges) if len(each) > 1]):
        if _is_restricted(variable) and all(map(is_operand, ends)):
            known = variable.assumptions0
            signs = [sign for sign in _SIGNS if known.get(sign) and not (open_below and sign == "positive")]
            has_gaps = (known.get("nonzero") and not signs) or known.get("even") or known.get("odd")
            has_gaps = has_gaps or (known.get("integer") and function in _INTEGRALS)
            ends = [sp.sympify(end).xreplace(renaming) for end in ends]
            if function in _SUMS:  # it runs upwards, so only one end can break a sign
                ends = ends[:1] if known.get("nonnegative") and not known.get("zero") else ends
            if has_gaps or not all(getattr(end, f"is_extended_{sign}") for end in ends for sign in signs):
                renaming[variable] = freed(variable, integer=function in _SUMS)
    return renaming


def _renamed(ranges: tuple[Any, ...], renaming: Renaming) -> tuple[Any, ...]:
    """The ends of a range lie within the ranges that follow it, and outside its own."""
    renamed: list[Any] = []
    around: Renaming = {}
    for each in reversed(ranges):
        if renaming and _is_sequence(each) and len(each) > 1:
            variable, *ends = each
            each = (renaming.get(variable, variable), *remade(ends, around))
            around.update({variable: renaming[variable]} if variable in renaming else {})
        renamed.insert(0, each)
    return tuple(renamed)


def _binding(
    function: Any, args: tuple[Any, ...], variables: list[Any], renaming: Renaming, renamed: tuple[Any, ...]
) -> Prepared:
    body = remade(args[0], renaming)
    operands = (written_out(plain(body), throughout(plain, variables), renaming), *renamed)
    if renaming and isinstance(function, type) and operands[0] == sp.sympify(args[0]).xreplace(renaming):
        operands = args  # no assumption was used, so the value can keep the author's symbol
    return (body, *renamed), lambda *_, **options: function(*throughout(plain, operands), **options)


def _varied(function: Any, body: Any, variables: Any, *others: Any, **options: Any) -> Any:
    listed = list(variables) if _is_sequence(variables) or isinstance(variables, sp.MatrixBase) else [variables]
    return function(written_out(body, listed, {}), variables, *others, **options)


def _substitution(args: tuple[Any, ...]) -> Prepared:
    """`subs`, with its arguments as one list of pairs in the order in which they apply."""
    body, given = args[0], [args[1:]] if len(args) == 3 else args[1]
    if isinstance(given, set | Mapping | sp.Dict):
        places = dict(given if isinstance(given, set) else given.items())
        if not all(isinstance(key, sp.Basic) for key in places):
            return args, SUBS
        keys = sorted(
            places, key=lambda key: (not isinstance(key, Defined), -_size(key), sp.default_sort_key(plain(key)))
        )
        given = [(key, places[key]) for key in keys]
    if not isinstance(given, Iterable) or isinstance(given, str):
        return args, SUBS
    pairs = [tuple(pair) for pair in given]
    renaming = _renaming(pairs)
    keys = [plain(key) for key, _ in pairs if isinstance(key, sp.Basic)]
    body = remade(body, renaming)
    opened = written_out(plain(body), keys, renaming)
    for total in opened.atoms(sp.Sum, sp.Product) if isinstance(opened, sp.Basic | sp.MatrixBase) else ():
        running = {one.base for one in total.atoms(sp.Indexed) if one.has(*total.variables)}
        if missed := [
            key for key in keys if isinstance(key, sp.Indexed) and key.base in running and not key.has(*total.variables)
        ]:
            raise ScriptError(f"SymPy's subs does not find {missed[0]} inside {total}; write the sum out with doit()")

    def substituted(_: Any, pairs: Any, **options: Any) -> Any:
        value = opened.subs(pairs, **options)
        return value.subs([(new, variable) for variable, new in renaming.items()]) if renaming else value

    return (body, remade(pairs, renaming)), substituted


def _size(key: Any) -> int:
    """SymPy replaces the larger keys of a dictionary first."""
    return int(sp.core.sorting._nodes(plain(key)))


def _derivative(function: Any, body: Any, *specifications: Any, **options: Any) -> Any:
    """Where SymPy finds that a derivative in a matrix is zero, it may just not have understood the body."""
    variables = differentiated(specifications)
    listed = variables or [each for each in specifications if isinstance(each, sp.Expr)]
    opened = written_out(body, listed, {})
    if (
        is_matrix(body)
        and not isinstance(body, sp.MatrixBase)
        and any(isinstance(one, MatrixElement) for one in listed)
    ):
        raise ScriptError("SymPy takes a matrix for a constant in its own entries; write this derivative in LaTeX")
    if function is sp.Derivative or not variables or not any(variable.is_Matrix for variable in variables):
        return function(opened, *specifications, **options)
    if opened == body and not body.has(Notation):
        value = function(body, *specifications, **options)
        if not (value.is_zero or getattr(value, "is_ZeroMatrix", False)) or not body.has(*variables):
            return value
    return derivative_by(plain_node, body, *variables)


def differentiated(specifications: Iterable[Any]) -> list[Any] | None:
    """The variables of `diff(f, x, 2, (y, 3))`, each as often as it counts. None if we have no such derivative."""
    variables: list[Any] = []
    for each in specifications:
        for part in each if _is_sequence(each) else [each]:
            if isinstance(part, int | sp.Integer) and variables:
                variables += [variables.pop()] * int(part)
            elif isinstance(part, sp.Symbol | sp.Indexed | sp.MatrixSymbol):
                variables.append(plain(part))
            else:
                return None
        if _is_sequence(each) and not isinstance(each[-1], int | sp.Integer):
            return None
    return variables
