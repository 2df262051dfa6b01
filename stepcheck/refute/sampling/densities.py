"""Probabilities that are written as functions, as in `p(x | y) = p(x, y)/p(y)` and `p(x) = Σ_y p(x, y)`.

Sampled as unrelated functions, they would refute the rules of probability. So each name becomes one family of
densities that obeys those rules: an even mixture of a flat and a rising product density.
"""

from __future__ import annotations

from collections.abc import Collection

from ...terms import OMITTED, ONE, ZERO, Op, Term, call, mul, node, number, sym
from ...terms.statements import unquantified
from ..values.numbers import Unsupported

_TOTALS: tuple[Op, ...] = ("sum", "sum_over", "integral", "integral_over")


class Densities:
    def __init__(
        self, parts: list[Term], count: Term, matrices: Collection[Term], marked: list[tuple[Term, ...]]
    ) -> None:
        self.count, self.matrices = count, matrices
        uses = [part for part in parts if part.op == "apply" and part.signature.marks[0] == "("]
        heads = sorted({part.signature[:2] for part in uses})
        likely = {name for name, marks in heads if "|" in marks}
        likely.update(head.name for group in marked for head in group)
        totals = [
            (part, use.name)
            for part in (parts if likely else ())
            if part.op in _TOTALS
            for use in part.args[1].walk()
            if use in uses and use.name in likely and part.args[0] in use.args
        ]
        tied = {name for name in likely if sum(name == other for other, _ in heads) > 1}
        self.names = sorted(tied | {name for total, name in totals if _is_unstated(total)})
        totals = [(total, name) for total, name in totals if name in self.names]
        kinds = {total.op.removesuffix("_over") for total, _ in totals}
        if len(kinds) > 1 or not all(_is_unstated(total) for total, _ in totals):
            raise Unsupported("it is not stated how some densities are related")
        self.discrete = "sum" in kinds

    def is_about_sign(self, fact: Term) -> bool:
        """Whether it only says that a density is positive, or not zero."""
        body = unquantified(fact)
        if body.op != "rel" or body.relation not in (">", ">=", "!=") or body.args[1] is not ZERO:
            return False
        return body.args[0].op == "apply" and body.args[0].name in self.names

    def written_out(self, term: Term) -> Term:
        name, marks, orders = term.signature
        if orders or marks[0] != "(":
            raise Unsupported("it is not stated how some densities are related")
        givens = term.args[min((marks + "|").index("|"), (marks + ";").index(";")) :]
        return self._joint(name, term.args) / self._joint(name, givens)

    def _joint(self, name: str, args: tuple[Term, ...]) -> Term:
        """The range of each argument is 1, ..., n if there are sums, and [0, 1] if not."""
        least, t = number(1 + self.names.index(name)), sym("t")
        width = self.count if self.discrete else ONE
        total = node("sum", t, least + t * t, 1, width) if self.discrete else least + ONE / 3
        squares = [x * x if x.free.isdisjoint(self.matrices) else call("norm", x) ** 2 for x in args]
        return (width ** -len(args) + mul(*((least + square) / total for square in squares))) / 2

    def described(self) -> list[tuple[Term, str]]:
        where = "{1, …, n}" if self.discrete else "[0, 1]"
        return [
            (sym(name), f"an even mixture of the flat density on {where} and one ∝ {least} + t², in each argument t")
            for least, name in enumerate(self.names, 1)
        ]


def _is_unstated(total: Term) -> bool:
    """Whether the range of a sum or integral is left out, or is a set that has only a name."""
    return all(limit is OMITTED or (limit.op == "sym" and total.op.endswith("_over")) for limit in total.args[2:])
