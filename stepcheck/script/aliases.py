"""SymPy objects that print and are checked as another, their namesake, but behave differently in SymPy.

A defined name answers `diff` and `subs` through its definition. A freed symbol lacks its namesake's assumptions.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import sympy as sp
from sympy.core.function import AppliedUndef, UndefinedFunction

from .nodes import Expression, derivative_by, plain_at, plain_node
from .places import ScriptError
from .spelling import spelled

#: What stands for each name that the newest derivation has defined by an object of the author's own.
NEWEST: dict[Expression, Expression] = {}


class _Alias:
    __slots__ = ()
    namesake: ClassVar[Expression]

    def __reduce_ex__(self, protocol: object) -> Any:
        """An alias is pickled as its namesake."""
        if isinstance(self, sp.Indexed | AppliedUndef):
            return (sp.Indexed if isinstance(self, sp.Indexed) else self.namesake), self.args
        return operator.getitem, ((self.namesake,), 0)

    def __deepcopy__(self, memo: object) -> Any:
        return self


def original(value: Expression) -> Expression:
    """The namesake of a symbol, family or function that is an alias, and any other as it is."""
    return value.namesake if issubclass(value if isinstance(value, type) else type(value), _Alias) else value


@cache
def freed(symbol: Expression, *, integer: bool = False) -> Expression:
    """A symbol of which SymPy knows only that it is real, or an integer."""
    kind = type("Symbol", (_Alias, sp.Symbol), {"namesake": original(symbol), "__slots__": ()})
    return kind(symbol.name, integer=True) if integer else kind(symbol.name, real=True)


@dataclass(frozen=True, eq=False)
class Meaning:
    """What SymPy needs of a definition."""

    parameters: tuple[Expression, ...]
    value: Expression
    """None if it was given in LaTeX."""
    inside: frozenset[Expression]
    """The other symbols that the value depends on."""
    value_at: Callable[[Mapping[Expression, Expression], Sequence[Expression]], Expression]
    """The plain value, with some symbols renamed and with arguments for the parameters, if SymPy can have it."""


class Defined(_Alias):
    """A defined symbol, a member of a defined family, or the value of a defined function."""

    __slots__ = ()
    meaning: ClassVar[Meaning]

    @property
    def free_symbols(self) -> set[Expression]:
        return {*super().free_symbols, *self.meaning.inside}  # type: ignore[misc]

    def depends_on(self, variable: Expression) -> bool:
        """Whether the variable is in the definition. An argument or an index is in plain sight, and does not count."""
        if not isinstance(variable, sp.Basic):
            return False
        if isinstance(variable, sp.MatrixSymbol):
            symbols = {variable}
        else:
            symbols = {variable.base.label} if isinstance(variable, sp.Indexed) else variable.atoms(sp.Symbol)
        return bool(symbols) and set(map(_key, symbols)) <= set(map(_key, self.meaning.inside))

    def definition(self, renaming: Mapping[Expression, Expression]) -> Expression:
        """The value of the name, or None if SymPy cannot have it."""
        return self.meaning.value_at(renaming, self.indices if isinstance(self, sp.Indexed) else self.args)  # type: ignore[attr-defined]

    def diff(self, *variables: Expression, **options: object) -> Expression:
        if any(getattr(variable, "is_Matrix", False) and self.depends_on(variable) for variable in variables):
            return derivative_by(plain_node, self, *variables)
        return super().diff(*variables, **options)  # type: ignore[misc]

    def _eval_derivative(self, variable: Expression) -> Expression:
        is_argument = isinstance(self, AppliedUndef) and self.has(variable) and self.meaning.value is not None
        if not is_argument and not self.depends_on(variable):
            return super()._eval_derivative(variable)  # type: ignore[misc]
        value = self.definition({})
        return derivative_by(plain_node, self, variable) if value is None else value.diff(variable)

    def _eval_derivative_n_times(self, variable: Expression, count: Expression) -> Expression:
        """A symbol's own method would answer 0."""
        if not self.depends_on(variable):
            return super()._eval_derivative_n_times(variable, count)  # type: ignore[misc]
        return sp.Basic._eval_derivative_n_times(self, variable, count)

    def _eval_subs(self, old: Expression, new: Expression) -> Expression:
        if not self.depends_on(old):
            return super()._eval_subs(old, new)  # type: ignore[misc]
        value = self.definition({})
        if value is None:
            return plain_at(self, old, new)
        changed = value.subs(old, new)
        return self if changed == value and not old.is_Symbol else changed


@cache
def _key(symbol: Expression) -> object:
    """What a symbol is known by. A definition in LaTeX has only the names of its symbols."""
    if isinstance(original(symbol), sp.Symbol) and not symbol.is_Dummy:
        with suppress(ScriptError):
            return spelled(symbol.name)[0]
    return original(symbol)


def defined(name: Expression, meaning: Meaning) -> Expression:
    """The object that stands for a defined symbol, matrix, family or function."""
    fields = {"namesake": name, "meaning": meaning, "__slots__": ()}
    if isinstance(name, UndefinedFunction):
        return UndefinedFunction(name.name, (Defined, AppliedUndef), fields, meaning=meaning, **name._kwargs)
    if isinstance(name, sp.IndexedBase):
        member = type("Indexed", (Defined, sp.Indexed), fields)
        fields["__getitem__"] = lambda family, key: member(family, *sp.IndexedBase.__getitem__(family, key).indices)
        return type("IndexedBase", (_Alias, sp.IndexedBase), fields)(*name.args, **name.assumptions0)
    if isinstance(name, sp.MatrixSymbol):
        return type("MatrixSymbol", (Defined, sp.MatrixSymbol), fields)(*name.args)
    return type("Symbol", (Defined, sp.Symbol), fields)(name.name, **name.assumptions0)


def written_out(value: Any, variables: Collection[Expression], renaming: Mapping[Expression, Expression]) -> Any:
    """A plain value, with the definition in place of each name that has one of the variables inside it."""
    if not isinstance(value, sp.Basic | sp.MatrixBase):
        return value
    opened = {}
    for part in value.atoms(sp.Symbol, sp.MatrixSymbol, sp.Indexed, AppliedUndef):
        name = _as_defined(part)
        if isinstance(name, Defined) and part not in variables:
            hidden = [renaming.get(variable, variable) for variable in variables if name.depends_on(variable)]
            if hidden:
                definition = name.definition(renaming)
                if definition is None:
                    opened[part] = plain_node("hold", name, *hidden, shaped_by=[name])
                else:
                    opened[part] = written_out(definition, variables, renaming)
    return value.xreplace(opened) if opened else value


def without_names(value: Any) -> Any:
    """A plain value, with the definition in place of every defined name."""
    if not isinstance(value, sp.Basic):
        return value
    names = (part for part in value.atoms(sp.Symbol, sp.Indexed, AppliedUndef) if isinstance(part, Defined))
    opened = {name: name.definition({}) for name in names}
    if any(definition is None for definition in opened.values()):
        raise ScriptError("SymPy cannot see a name that is defined in LaTeX; use stepcheck's expectation and variance")
    return value.xreplace({name: without_names(definition) for name, definition in opened.items()})


def _as_defined(part: Expression) -> Expression:
    if isinstance(part, sp.Indexed) and part.base in NEWEST:
        return NEWEST[part.base][part.indices]
    if isinstance(part, AppliedUndef) and part.func in NEWEST:
        return NEWEST[part.func](*part.args)
    return NEWEST.get(part, part)
