"""Defining a symbol, a family or a function, and making the SymPy object that stands for it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial

import sympy as sp

from ..terms import OMITTED, DefinitionError, Term, apply, call, idx, rel, sym
from ..terms.shapes import ShapeError, Shapes
from .aliases import NEWEST, Meaning, defined, original
from .manuscript import Manuscript
from .nodes import Expression, expression
from .places import ScriptError
from .spelling import spelled
from .typed.evaluation import applied, snapshot
from .typed.values import is_operand, plain
from .typed.variables import SUBS, remade

_FUNCTION = re.compile(r"(?P<name>[^()]+)\((?P<arguments>[^()]+)\)")
_MEMBER = re.compile(r"(?P<name>.+)_(?P<indices>[a-z]|\{[a-z, ]+\})")


def define(manuscript: Manuscript, name: Expression, value: Expression) -> tuple[Term, Expression]:
    """Add a definition. Return the equation that states it, and the object for its name."""
    body = manuscript.value(value)
    if isinstance(name, str):
        written, handle = _named(name.strip(), body, manuscript)
    else:
        written = manuscript.value(name)
        handle = expression(name)
        handle = (
            handle.base if isinstance(handle, sp.Indexed | sp.Pow) else handle.func if written.op == "apply" else handle
        )
    is_square = written.op == "pow" and written.args[1].number == 2
    subject = written.args[0] if is_square else written
    if subject.head in manuscript.context.defined:
        raise ScriptError(f"{name} is already defined; choose another name, or make the Derivation anew")
    if subject.head in manuscript.mentioned:
        raise ScriptError(f"{name} has been used as an unknown; define it before its first use, or choose another name")
    try:
        manuscript.context = manuscript.context.define(subject, call("sqrt", body) if is_square else body)
    except DefinitionError as error:
        raise ScriptError(f"cannot define {name}: {error}") from None
    names = manuscript.converter.names
    is_root = is_square and isinstance(name, str | sp.Pow)  # and not a symbol that is named like a square
    namesake = names.adopt(subject, handle) if isinstance(name, str) else original(handle)
    known = applied(sp.sqrt if is_root else sp.sympify, snapshot(value)) if is_operand(value) else None
    parameters = tuple(map(names.owner, subject.args))
    value_at = partial(_value_at, known, parameters)
    handle = names.define(subject, body, lambda inside: defined(namesake, Meaning(parameters, known, inside, value_at)))
    NEWEST[namesake] = handle
    statement = rel("=", written, body)
    manuscript.mention(statement, parameters=subject.args)
    return statement, handle**2 if is_root else handle


def _value_at(
    value: Expression,
    parameters: tuple[Expression, ...],
    renaming: Mapping[Expression, Expression],
    arguments: Sequence[Expression],
) -> Expression:
    if value is None:
        return None
    value = remade(value, dict(renaming))
    if not parameters:
        return plain(value)
    bound = {variable for part in value.atoms(sp.Sum, sp.Product, sp.Integral) for variable in part.variables}
    if any(argument.free_symbols & bound for argument in arguments):
        return None  # SymPy would capture the variable
    return plain(applied(SUBS, value, list(zip(parameters, arguments, strict=True)), simultaneous=True))


def _named(text: str, body: Term, manuscript: Manuscript) -> tuple[Term, Expression]:
    """A subscript makes a family only if the value has that index free: `r_i` may, but `S_x` and `s_n` are symbols."""
    if function := _FUNCTION.fullmatch(text):
        name = _plain(function["name"])
        arguments = (sym(_plain(argument)) for argument in function["arguments"].split(","))
        return apply(name, *arguments), sp.Function(name)
    if member := _MEMBER.fullmatch(text):
        letters = [sym(letter) for letter in member["indices"] if letter.isalpha()]
        if _free_indices(body).issuperset(letters):
            name = _plain(member["name"])
            return idx(name, *letters), sp.IndexedBase(sp.Symbol(name))
    name, is_square = spelled(text)
    shape = _shape(body, manuscript)
    if shape and is_square:
        raise ScriptError("a matrix cannot be defined through its square")
    return sym(name) ** 2 if is_square else sym(name), sp.MatrixSymbol(name, *shape) if shape else sp.Symbol(name)


def _plain(text: str) -> str:
    name, is_square = spelled(text.strip())
    if is_square:
        raise ScriptError(f"{text.strip()} is a square, and only a plain name can stand here")
    return name


def _free_indices(body: Term) -> set[Term]:
    members = (part for part in body.walk() if part.op == "idx" or part.function == "delta")
    return {symbol for member in members for index in member.args for symbol in index.free & body.free}


def _shape(body: Term, manuscript: Manuscript) -> tuple[Expression, ...] | None:
    """The rows and columns of a matrix value, so that SymPy keeps the order of its products."""
    names, unfolded = manuscript.converter.names, manuscript.context.unfold(body)
    try:
        shape = Shapes((*manuscript.context.facts, *names.facts_for(body))).of(unfolded)
    except ShapeError:
        return None  # the steps that use the name report the mismatch
    if shape is None or OMITTED in shape:
        return None
    return tuple(map(names.size, shape))
