"""What a law is, and how values are put for its letters."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property

from ..latex import parse
from ..terms import Term, fresh, substitute
from ..terms.statements import AVERAGES

_parsed = cache(parse)


class Law:
    """A name in a student's words, a statement in LaTeX, and the conditions under which it holds.

    `where` says what kind of thing a letter is. A rule knows that by the way in which it has found the letter's value,
    whereas it must prove each of the `conditions`. Nothing is parsed until it is asked for.
    """

    def __init__(self, name: str, statement: str, *conditions: str, where: tuple[str, ...] = ()) -> None:
        self.name, self.statement, self.conditions, self.where = name, statement, conditions, where

    def __repr__(self) -> str:
        return f"Law({self.name!r})"

    @cached_property
    def term(self) -> Term:
        return _parsed(self.statement)

    @property
    def condition_terms(self) -> tuple[Term, ...]:
        return tuple(map(_parsed, self.conditions))


def filled(term: Term, values: Mapping[str, Term]) -> Term:
    r"""A part of a law with values for its letters, which are named without a backslash: `mu` for `\mu`.

    The value of a family such as `a_i` is a term in the value of `i`. The tuple `given` is given in every average.
    """
    if term.op == "sym":
        return values.get(term.name.lstrip("\\"), term)
    if term.op == "idx" and term.name in values:
        return substitute(values[term.name], {values["i"]: filled(term.args[0], values)})
    if term.bound and term.bound[0].name not in values:
        taken = frozenset().union(*(value.free for value in values.values()))
        values = {**values, term.bound[0].name: fresh(term.bound[0], taken)}
    givens = values["given"].args if term.op in AVERAGES and "given" in values else ()
    return term.with_args((*(filled(arg, values) for arg in term.args), *givens))
