"""The terms that make a statement approximate, and the limit in which it is meant."""

from __future__ import annotations

from typing import NamedTuple

from .operators import Side, Similarity
from .patterns import GAPS
from .tree import Term, node

#: The similarities that are about a limit or about digits, and not about functions of given variables.
APPROXIMATE: tuple[Similarity, ...] = ("approximately", "rounded", "asymptotic", "tends", "much_less")

_CUT_SHORT = r"#1 \dots"
_SIDES: dict[str, Side] = {"{#1}^{+}": "+", "{#1}^{-}": "-"}


class Approach(NamedTuple):
    """A variable that tends to a point, perhaps from one side."""

    variable: Term
    point: Term
    side: Side = ""

    @staticmethod
    def of(statement: Term) -> Approach | None:
        if not is_similar(statement, "tends") or statement.args[0].op != "sym" or statement.args[2:]:
            return None
        variable, point = statement.args
        side = _SIDES.get(point.template, "") if point.op == "opaque" else ""
        point = point.args[0] if side else point
        return None if variable in point.free or point.has(("opaque",)) else Approach(variable, point, side)

    @property
    def statement(self) -> Term:
        point = node("opaque", self.point, data=f"{{#1}}^{{{self.side}}}") if self.side else self.point
        return node("similar", self.variable, point, data="tends")

    def limit(self, body: Term) -> Term:
        return node("limit", self.variable, body, self.point, data=self.side)


def is_similar(statement: Term, *kinds: Similarity) -> bool:
    return statement.op == "similar" and statement.similarity in kinds


def cut_short(decimal: Term) -> Term:
    """A number whose further digits are left out, as in 3.14…"""
    return node("opaque", decimal, data=_CUT_SHORT)


def is_cut_short(term: Term) -> bool:
    return term.op == "opaque" and term.template == _CUT_SHORT


def ends_in_dots(term: Term) -> bool:
    return term.op == "add" and term.args[-1] in GAPS


def has_dots(term: Term) -> bool:
    return term.has(("opaque",)) and any(map(ends_in_dots, term.find(("add",))))


def is_approximate(statement: Term) -> bool:
    """Whether it has such a relation, an order term, or dots for what is left out."""
    if not statement.has(("similar", "order", "opaque")):
        return False
    parts = statement.find(("similar", "order", "opaque"))
    return has_dots(statement) or any(
        is_similar(part, *APPROXIMATE) or is_cut_short(part) or (part.op == "order" and not _is_elaborated(part))
        for part in parts
    )


def _is_elaborated(order: Term) -> bool:
    return order.args[-1].op == "sym" and len(order.args) == 2
