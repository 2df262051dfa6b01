"""Chains of steps, and results that later steps can use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Self, TypeAlias

from ..model import Step
from ..terms import Op, Relation, Similarity, Term, node, rel
from ..terms.approximations import Approach
from .display import Displayed
from .manuscript import Manuscript, is_statement
from .nodes import Expression
from .places import ScriptError
from .typed.forms import REQUESTS
from .typed.values import call_of, plain
from .verdicts import Verdicts, checked


class Result(Displayed):
    """Steps of a derivation. Pass it to `using=`, or refer to its label as `[@label]` in any text."""

    def __init__(self, manuscript: Manuscript, positions: list[int], label: str | None) -> None:
        self._manuscript, self._positions, self.label = manuscript, positions, label
        if label is not None:
            manuscript.labels[label] = positions

    def check(self) -> Verdicts:
        """Check these steps now."""
        return checked(self._manuscript, self._positions)

    def _shown(self) -> list[tuple[Step, str]]:
        return [(self._manuscript.steps[position], "") for position in self._positions]


#: Earlier results, or their labels.
Using: TypeAlias = Result | str | Iterable[Result | str]
#: A variable, and the point that it tends to.
Near: TypeAlias = Mapping[Expression, Expression] | None


def positions_of(using: Using, manuscript: Manuscript) -> list[int]:
    """The steps that make up some earlier results."""
    found: list[int] = []
    for result in using if isinstance(using, Iterable) and not isinstance(using, str) else [using]:
        if isinstance(result, str) and result in manuscript.labels:
            found += manuscript.labels[result]
        elif isinstance(result, str):
            raise ScriptError(f"no earlier result is labelled {result!r}")
        elif not isinstance(result, Result):
            raise ScriptError(f"expected an earlier result or its label, not {result}; to assume it, call `assume`")
        elif result._manuscript is not manuscript:
            raise ScriptError("this result belongs to another derivation, with other assumptions; restate or cite it")
        else:
            found += result._positions
    return list(dict.fromkeys(found))


def _latex_of(line: Expression) -> str:
    return line if isinstance(line, str) else ""


class Chain(Result):
    """Lines that each follow from the one before. Each relation adds a line and returns the chain.

    `reason` is shown beside the line, and plays no part in the proof. `using` names earlier results that the proof
    may take as hypotheses. `blank` says whether a worksheet leaves the line for the student.
    """

    def __init__(self, manuscript: Manuscript, line: Expression, start: Term, label: str | None) -> None:
        super().__init__(manuscript, [], label)
        self._last, self._last_typed = start, _latex_of(line)
        manuscript.mention(start)
        manuscript.unfinished[self] = manuscript.here()

    def equals(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`= line`"""
        return self._relate("=", line, reason, using, blank)

    def at_least(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`≥ line`"""
        return self._relate(">=", line, reason, using, blank)

    def at_most(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`≤ line`"""
        return self._relate("<=", line, reason, using, blank)

    def greater_than(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`> line`"""
        return self._relate(">", line, reason, using, blank)

    def less_than(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`< line`"""
        return self._relate("<", line, reason, using, blank)

    def differs_from(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`≠ line`"""
        return self._relate("!=", line, reason, using, blank)

    def proportional_to(
        self, line: Expression, reason: str = "", *, over: Expression, using: Using = (), blank: bool | None = None
    ) -> Self:
        """The two lines differ by a non-zero factor that is free of the variables `over`."""
        return self._resemble("proportional", line, over, reason, using, blank)

    def up_to_constant(
        self, line: Expression, reason: str = "", *, over: Expression, using: Using = (), blank: bool | None = None
    ) -> Self:
        """The two lines differ by a term that is free of the variables `over`."""
        return self._resemble("up_to_constant", line, over, reason, using, blank)

    def same_maximiser(
        self, line: Expression, reason: str = "", *, over: Expression, using: Using = (), blank: bool | None = None
    ) -> Self:
        """As functions of the variables `over`, the two lines are largest at the same points."""
        return self._resemble("same_maximiser", line, over, reason, using, blank)

    def approximately(
        self, line: Expression, reason: str = "", *, near: Near = None, using: Using = (), blank: bool | None = None
    ) -> Self:
        """`≈ line`: a rounded number, or an expansion to the order shown. `near` gives the limit, as `{x: 0}` does."""
        return self._approach("approximately", line, near, reason, using, blank)

    def asymptotic_to(
        self, line: Expression, reason: str = "", *, near: Near, using: Using = (), blank: bool | None = None
    ) -> Self:
        """`∼ line`: the ratio of the two lines tends to 1 in the limit `near`."""
        return self._approach("asymptotic", line, near, reason, using, blank)

    def tends_to(
        self, line: Expression, reason: str = "", *, near: Near, using: Using = (), blank: bool | None = None
    ) -> Self:
        """`→ line`, in the limit `near`."""
        return self._approach("tends", line, near, reason, using, blank)

    def implies(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`⇒ line`, between equations, inequalities or systems of them."""
        return self._infer("implies", line, reason, using, blank)

    def iff(self, line: Expression, reason: str = "", *, using: Using = (), blank: bool | None = None) -> Self:
        """`⇔ line`, between equations, inequalities or systems of them."""
        return self._infer("iff", line, reason, using, blank)

    def labelled(self, label: str) -> Self:
        """Name the chain as far as its latest line, where a reference should point into it."""
        if self.label is not None or not self._positions or self._manuscript.steps[self._positions[-1]].label:
            raise ScriptError("`labelled` follows a step that has no label, in a chain that has none of its own")
        self._manuscript.relabel(self._positions[-1], self._manuscript.new_label(label))
        self._manuscript.labels[label] = list(self._positions)
        return self

    def _unstarted(self) -> Term | None:
        return None if self._positions else self._last

    def _value(self, line: Expression) -> Term:
        if is_statement(self._last):
            raise ScriptError("this is a chain of statements; continue it with `iff` or `implies`")
        term, made = self._manuscript.value(line), call_of(line)
        if term is self._last and made and made.function in REQUESTS:  # as in chain(Derivative(f, x)).equals(f.diff(x))
            return self._manuscript.value(plain(line))
        return term

    def _relate(self, symbol: Relation, line: Expression, reason: str, using: Using, blank: bool | None) -> Self:
        return self._extend(rel(symbol, self._last, self._value(line)), line, reason, using, blank)

    def _resemble(
        self, kind: Similarity, line: Expression, over: Expression, reason: str, using: Using, blank: bool | None
    ) -> Self:
        varied = map(self._manuscript.variable, over if isinstance(over, list | tuple) else [over])
        claim = node("similar", self._last, self._value(line), *varied, data=kind)
        if len(claim.args) == 2:
            raise ScriptError("name at least one variable in `over`")
        return self._extend(claim, line, reason, using, blank)

    def _approach(
        self, kind: Similarity, line: Expression, near: Near, reason: str, using: Using, blank: bool | None
    ) -> Self:
        marks = []
        if near is not None:
            if not isinstance(near, Mapping) or len(near) != 1:
                raise ScriptError("`near` gives one variable and the point that it tends to, as in {x: 0} or {n: oo}")
            [(variable, point)] = near.items()
            marks.append(node("similar", *map(self._manuscript.value, (variable, point)), data="tends"))
            if not Approach.of(marks[0]):
                raise ScriptError(f"in `near`, {variable} must be a symbol, and {point} must be free of it")
        claim = node("similar", self._last, self._value(line), *marks, data=kind)
        return self._extend(claim, line, reason, using, blank)

    def _infer(self, op: Op, line: Expression, reason: str, using: Using, blank: bool | None) -> Self:
        if not is_statement(self._last):
            raise ScriptError(f"`{op}` joins equations or inequalities, and this is a chain of expressions")
        return self._extend(node(op, self._last, self._manuscript.statement(line)), line, reason, using, blank)

    def _extend(self, claim: Term, line: Expression, reason: str, using: Using, blank: bool | None) -> Self:
        manuscript = self._manuscript
        uses, reason = positions_of(using, manuscript), manuscript.text(reason)
        previous = self._positions[-1] if self._positions else None
        if previous is not None and self.label is not None:
            manuscript.relabel(previous, None)
        manuscript.mention(claim)
        typed = self._last_typed, _latex_of(line)
        position = manuscript.add_step(
            claim,
            uses,
            reason=reason,
            label=self.label,
            previous=previous,
            blank=blank,
            typed=typed if any(typed) else None,
        )
        manuscript.show(position, self)
        manuscript.unfinished.pop(self, None)
        self._positions.append(position)
        self._last, self._last_typed = claim.args[1], typed[1]
        return self
