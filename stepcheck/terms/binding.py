"""Substitution that never captures a bound variable."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from .tree import SCOPES, Term, node, ordered, sym


def fresh(like: Term, taken: Collection[Term]) -> Term:
    """A symbol that is not taken: `like` itself, or `like` with primes."""
    while like in taken:
        like = sym(like.name + "'")
    return like


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Put each value in place of its free symbol, all at once.

    A derivative in a replaced symbol becomes that derivative evaluated at the value.
    """
    if term.op == "sym":
        return values.get(term, term)
    if term.free.isdisjoint(values):
        return term
    values = {symbol: value for symbol, value in values.items() if symbol in term.free and symbol is not value}
    if term.op in SCOPES:
        return _substitute_under_binder(term, values)
    if term.is_a("diff", "antiderivative") and (variable := differentiated_symbol(term)):
        incoming = frozenset().union(*(value.free for value in values.values()))
        if variable in values or variable in incoming:
            dummy = fresh(variable, term.free | incoming)
            renamed = term.with_args(substitute(arg, {**values, variable: dummy}) for arg in term.args)
            point = values.get(variable, variable)
            if point.op == "sym" and point not in renamed.free:
                return renamed.with_args(substitute(arg, {dummy: point}) for arg in renamed.args)
            return node("at", dummy, renamed, point)
    return term.with_args([substitute(arg, values) for arg in term.args])


def differentiated_symbol(term: Term) -> Term | None:
    """The symbol that a `diff` or `antiderivative` varies: σ for σ or σ², and none for an indexed variable."""
    variable = term.args[1].args[0] if term.args[1].op == "pow" else term.args[1]
    return variable if variable.op == "sym" else None


def _substitute_under_binder(term: Term, values: Mapping[Term, Term]) -> Term:
    scope = SCOPES[term.op]
    inside = frozenset().union(*(arg.free for position, arg in enumerate(term.args) if position in scope))
    inner = {symbol: value for symbol, value in values.items() if symbol not in term.bound and symbol in inside}
    incoming = frozenset().union(*(value.free for value in inner.values()))
    for variable in ordered(incoming.intersection(term.bound)):
        inner[variable] = fresh(variable, inside | incoming | set(inner.values()))
    return term.with_args(
        substitute(arg, inner if position in scope else values) for position, arg in enumerate(term.args)
    )


def transform(term: Term, change: Callable[[Term], Term], done: dict[Term, Term] | None = None) -> Term:
    """Apply `change` to every subterm, children first. It is not told which variables are bound.

    `done` has what the same change has made of other terms, and gains this one's.
    """
    done = {} if done is None else done
    if (found := done.get(term)) is None:
        rebuilt = term.with_args([transform(arg, change, done) for arg in term.args]) if term.args else term
        found = done[term] = change(rebuilt)
    return found


def replace(term: Term, parts: Mapping[Term, Term]) -> Term:
    """Exchange whole subterms, outermost first, with no regard to binding."""
    if term in parts:
        return parts[term]
    return term.with_args([replace(arg, parts) for arg in term.args]) if term.args else term
