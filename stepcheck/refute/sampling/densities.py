"""Probabilities that are written as functions, as in `p(x | y) = p(x, y)/p(y)` and `p(x) = Σ_y p(x, y)`.

Sampled as unrelated functions, they would refute the rules of probability. So each name becomes one family of
densities that obeys those rules: an even mixture of a flat and a rising product density.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import starmap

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
        joints = [use for use in uses if use.signature.variables]
        tied.update(use.name for use in joints)
        self.names = sorted(tied | {name for total, name in totals if _is_unstated(total)})
        totals = [(total, name) for total, name in totals if name in self.names]
        kinds = {total.op.removesuffix("_over") for total, _ in totals}
        if len(kinds) > 1 or not all(_is_unstated(total) for total, _ in totals):
            raise Unsupported("it is not stated how some densities are related")
        self.discrete = "sum" in kinds or (bool(joints) and not any(one.is_a("diff", *_TOTALS) for one in parts))
        #: The variables that stand together in some density, and so have each a distribution of its own.
        self.sets = sorted(
            {one for use in joints if any(use.signature.variables[1:]) for one in use.signature.variables} - {""}
        )
        values = (arg for use in joints for arg, one in zip(use.args, use.signature.variables, strict=True) if one)
        group = node("range", 1, count) if self.discrete else node("interval", 0, 1, data="[]")
        self.ranges = [
            node("member", x, group) for x in dict.fromkeys(values) if x in parts[0].free and x not in matrices
        ]

    def is_about_sign(self, fact: Term) -> bool:
        """Whether it only says that a density is positive, or not zero."""
        body = unquantified(fact)
        if body.op != "rel" or body.relation not in (">", ">=", "!=") or body.args[1] is not ZERO:
            return False
        sides = body.args[0].args if body.args[0].op == "div" else body.args[:1]
        return all(side.op == "apply" and side.name in self.names for side in sides)

    def written_out(self, term: Term) -> Term:
        name, marks, orders, variables = term.signature
        if orders or marks[0] != "(":
            raise Unsupported("it is not stated how some densities are related")
        ranks = [self.sets.index(one) if one in self.sets else 0 for one in variables or [""] * len(marks)]
        pairs = [(number(1 + self.names.index(name) + rank), x) for rank, x in zip(ranks, term.args, strict=True)]
        return self._joint(pairs) / self._joint(pairs[min((marks + "|").index("|"), (marks + ";").index(";")) :])

    def _joint(self, pairs: list[tuple[Term, Term]]) -> Term:
        """The range of each argument is 1, ..., n if there are sums, and [0, 1] if not."""
        t, width = sym("t"), self.count if self.discrete else ONE

        def rising(least: Term, x: Term) -> Term:
            total = node("sum", t, least + t * t, 1, width) if self.discrete else least + ONE / 3
            return (least + (x * x if x.free.isdisjoint(self.matrices) else call("norm", x) ** 2)) / total

        return (width ** -len(pairs) + mul(*starmap(rising, pairs))) / 2

    def described(self) -> list[tuple[Term, str]]:
        where = "{1, …, n}" if self.discrete else "[0, 1]"
        more = "; the constant grows by 1 with each variable, in alphabetical order" * (len(self.sets) > 1)
        return [
            (
                sym(name),
                f"an even mixture of the flat density on {where} and one ∝ {least} + t², in each argument t{more}",
            )
            for least, name in enumerate(self.names, 1)
        ]


def _is_unstated(total: Term) -> bool:
    """Whether the range of a sum or integral is left out, or is a set that has only a name."""
    return all(limit is OMITTED or (limit.op == "sym" and total.op.endswith("_over")) for limit in total.args[2:])
