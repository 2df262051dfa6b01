"""Putting the values that a page has given to names in place of those names."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ...terms import SCOPES, ZERO, Term, call, node, ordered, replace, substitute, value_of
from ...terms.statements import shift_of
from ..quantities import MOMENTS, VARIABLES, letter, parts
from .hypotheses import Hypothesis, key

#: The most nodes that a step may grow to through what the page says.
LARGEST_EXPANSION = 3000


def value_at(hypothesis: Hypothesis, term: Term) -> Term | None:
    """The value of a term that has the name's key, with the term's arguments in place of the name's."""
    name, value = hypothesis.term.args
    if term is name:
        return value
    if name.op == "pow":
        if term is name.args[0]:
            return call("sqrt", value)
        exponent = value_of(term.args[1]) if term.op == "pow" and term.args[0] is name.args[0] else None
        return value ** (exponent / 2) if exponent and exponent % 2 == 0 else None
    if not name.is_a("idx", "apply") or term.op != name.op:
        return None
    orders = [term.signature.orders or (0,) * len(term.args), name.signature.orders or (0,) * len(name.args)]
    for parameter, wanted, taken in zip(name.args, *orders, strict=True):
        if wanted < taken or (wanted > taken and not _is_general(parameter, value)):
            return None
        for _ in range(wanted - taken):
            value = node("diff", value, parameter, data="partial")
    return _with_arguments(value, name, term.args)


def _is_general(parameter: Term, value: Term) -> bool:
    """`f(x) = 5` gives a function, but `f(a) = 5` only its value at a, and `f(x) = 0` an equation."""
    return parameter.op == "sym" and (parameter in value.free or (parameter.name in VARIABLES and value is not ZERO))


def _shifted_index(index: Term) -> tuple[Term, int] | None:
    """The n and the 1 of n + 1."""
    symbol = next(iter(index.free)) if index.op == "add" and len(index.free) == 1 else None
    return (symbol, shift) if symbol and (shift := shift_of(index, symbol)) else None


def _moved(index: Term, shift: int) -> Term:
    base, offset = _shifted_index(index) or (index, 0)
    return base + (offset + shift) if offset + shift else base


def _with_arguments(value: Term, name: Term, arguments: tuple[Term, ...]) -> Term | None:
    """A name is general only in the arguments that its value mentions: `h(X) = ∫ p log p` says nothing of `h(Y)`."""
    symbols: dict[Term, Term] = {}
    members: dict[Term, Term] = {}
    may_shift = name.op == "idx" and name.head not in value.free  # a recurrence is used as it is written
    for parameter, argument in zip(name.args, arguments, strict=True):
        if parameter is argument:
            continue
        if may_shift and argument.free and (index := _shifted_index(parameter)) and index[0] in value.free:
            parameter, argument = index[0], _moved(argument, -index[1])
        if parameter.op == argument.op == "pow" and parameter.args[1] is argument.args[1]:
            parameter, argument = parameter.args[0], argument.args[0]
        if parameter.op == argument.op == "sym" and parameter not in value.free:
            data = [part for part in parts(value) if part.op == "idx" and part.name == letter(parameter)]
            if not data:
                return None
            members |= {part: Term("idx", part.args, part.signature._replace(name=letter(argument))) for part in data}
        elif not parameter.is_a("sym", "idx") or parameter.head not in value.free:
            return None
        elif parameter.op == "sym":
            symbols[parameter] = argument
        else:
            members[parameter] = argument
    return substitute(replace(value, members) if members else value, symbols)


def _visible(term: Term, hidden: frozenset[Term]) -> bool:
    """Whether the term means here what it means outside the binders. What holds of `E[y_i]` holds for every i."""
    return term.is_a("idx", "apply") or hidden.isdisjoint(term.free) or hidden.isdisjoint(_values(term))


def _values(term: Term) -> set[Term]:
    """The free symbols that are more than an index."""
    if term.op == "sym":
        return {term}
    return {arg for part in parts(term) if part.op != "idx" for arg in part.args if arg in term.free}


@lru_cache(maxsize=4096)
def lookups(term: Term) -> tuple[Term, ...]:
    """The subterms that could be given a value, outermost first."""
    return tuple([part for part in parts(term) if _is_in_view(part, term)])


def _is_in_view(part: Term, whole: Term) -> bool:
    """Whether a part has symbols, and means outside the whole what it means within."""
    return bool(part.free) and (part.free <= whole.free or part.op in MOMENTS or part.is_a("idx", "apply"))


class Rewriting:
    """Writes out the chosen values, and those inside them. A name met within its own value stays."""

    def __init__(self, values: Iterable[Hypothesis]) -> None:
        self.chosen: dict[Term, list[Hypothesis]] = {}
        for value in values:
            self.chosen.setdefault(key(value.name), []).append(value)
        self._anchors = {symbol for name in self.chosen for symbol in name.free or (name,)}
        self._active: set[Hypothesis] = set()
        self._done: dict[tuple[Term, frozenset[Term]], Term] = {}

    def of(self, term: Term, hidden: frozenset[Term] = frozenset()) -> Term:
        if self._anchors.isdisjoint(term.free):
            return term
        if (result := self._done.get((term, hidden))) is None:
            result = self._rewrite(term, hidden)
            self._done[term, hidden] = result = result if result.size <= LARGEST_EXPANSION else term
        return result

    def _rewrite(self, term: Term, hidden: frozenset[Term]) -> Term:
        for value in self.chosen.get(key(term), ()):
            if _visible(term, hidden) and value not in self._active and (found := value_at(value, term)):
                self._active.add(value)
                result = self.of(found, hidden)
                self._active.remove(value)
                return result
        if term.op == "diff" and (variable := term.args[1]) in self.chosen and variable not in hidden:
            point, inside = self.of(variable, hidden), self.of(term, hidden | {variable})
            return inside if point is variable else node("at", variable, inside, point)
        if term.op == "antiderivative" and (variable := term.args[1]) in self.chosen and variable not in hidden:
            point = self.of(variable, hidden)
            if others := [one for one in ordered(point.free) if one.name in VARIABLES and one.op == "sym"][:1]:
                slope = node("diff", point, *others, data="partial")
                return term.with_args((self.of(term.args[0], hidden) * slope, *others))
            return term
        if term.op not in SCOPES:
            return term.with_args([self.of(arg, hidden) for arg in term.args])
        scope, inner = SCOPES[term.op], hidden.union(term.bound)
        return term.with_args([self.of(arg, inner if at in scope else hidden) for at, arg in enumerate(term.args)])
