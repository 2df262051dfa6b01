"""What the reader of a step already has: the earlier chains of its sheet, each from its start to its end."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ..model import CheckedSheet, Role, Verdict
from ..terms import Context, Term
from .setting import Result

_REFERENCE = re.compile(r"\[@([^\]]+)\]|\\(?:eq)?ref\{([^}]+)\}")
#: How many earlier results a working may choose from.
_MOST_RESULTS = 40


def _is_plain(statement: Term) -> bool:
    return statement.op == "iff" or (statement.op, statement.data) == ("rel", "=")


def _composed(first: Term, second: Term) -> Term | None:
    """a ≥ c, from a = b and b ≥ c."""
    if first.op != second.op or not first.is_a("rel", "iff") or first.args[1] is not second.args[0]:
        return None
    link = second if _is_plain(first) else first if _is_plain(second) or first.data == second.data else None
    return link and link.with_args((first.args[0], second.args[1]))


def _means_the_same(result: Result, context: Context) -> bool:
    """Whether each name in it has the definition that it had then."""
    return all(result.context.defined.get(name) == context.defined.get(name) for name in result.statement.free)


class Results:
    def __init__(self, checked: CheckedSheet) -> None:
        self._checked, self._steps = checked, checked.sheet.steps
        self._labels = {step.label: at for at, step in enumerate(self._steps) if step.label}
        self._chains: dict[int, Result] = {}
        """For each step that holds, what its chain has shown up to there."""
        self._by_symbol: defaultdict[Term, list[int]] = defaultdict(list)
        for position, step in enumerate(self._steps):
            if self._holds(position):
                self._add(position, step.previous)

    def _holds(self, position: int) -> bool:
        step, verdict = self._steps[position], self._checked.outcomes[position].verdict
        return bool(step.readings) and step.role is not Role.DEFINITION and verdict in (Verdict.PROVED, Verdict.ASSUMED)

    def _add(self, position: int, previous: int | None) -> None:
        statement, steps = self.statement(position), (position,)
        before = self._chains.get(previous) if previous is not None else None
        if previous is not None and before and (whole := _composed(before.statement, statement)):
            statement = whole
        step = self._steps[position]
        context = step.readings[self._checked.outcomes[position].reading].context
        if before and before.context != context:
            context = Context((*before.context.definitions, *context.definitions), before.context.facts).given(
                *context.facts
            )
        self._chains[position] = Result(statement, steps, assumed=step.role is Role.PREMISE, context=context)
        for symbol in statement.free:
            self._by_symbol[symbol].append(position)

    def statement(self, position: int) -> Term:
        step = self._steps[position]
        return step.written or step.readings[self._checked.outcomes[position].reading].claim

    def context(self, position: int) -> Context:
        """The step's context, with all that its proof was allowed to use."""
        reading = self._steps[position].readings[self._checked.outcomes[position].reading]
        used = (
            self._steps[at].readings[self._checked.outcomes[at].reading].claim for at in reading.uses if self._holds(at)
        )
        return reading.context.given(*used, *(lemma.statement for lemma in reading.lemmas))

    def before(self, position: int) -> list[Result]:
        """The latest first. The rows of the step's own chain would only lead back to where it started."""
        step = self._steps[position]
        reading = step.readings[self._checked.outcomes[position].reading]
        labels = ("".join(groups) for groups in _REFERENCE.findall(step.reason))
        cited = {*reading.uses, *(self._labels[label] for label in labels if label in self._labels)}
        cited.update(earlier for at in list(cited) for earlier in self._chain_before(at))
        symbols = reading.context.closure(self.statement(position).free)
        related = {at for symbol in symbols for at in self._by_symbol.get(symbol, ())}
        own = set(self._chain_before(position))
        chosen = sorted(
            (at for at in related | cited if at < position and at in self._chains and at not in own), reverse=True
        )
        kept = [at for rank, at in enumerate(chosen) if rank < _MOST_RESULTS or at in cited]
        results = (self._chains[at]._replace(cited=at in cited) for at in kept)
        return [each for each in results if _means_the_same(each, reading.context)]

    def _chain_before(self, position: int) -> Iterator[int]:
        previous = self._steps[position].previous
        for _ in range(_MOST_RESULTS):
            if previous is None:
                return
            yield previous
            previous = self._steps[previous].previous
