"""What the reader of a step already has: the earlier chains of its sheet, each from its start to its end."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from ..model import CheckedSheet, Reading, Role, Verdict
from ..terms import Context, DefinitionError, Term, ordered
from ..terms.statements import unquantified
from .setting import Result

_REFERENCE = re.compile(r"\[@([^\]]+)\]|\\(?:eq)?ref\{([^}]+)\}")
#: How many earlier results a working may choose from.
_MOST_RESULTS = 60
#: How many of the latest rows with each symbol are considered.
_REACH = 150


def _is_plain(statement: Term) -> bool:
    return statement.op == "iff" or (statement.op, statement.data) == ("rel", "=")


def _composed(first: Term, second: Term) -> Term | None:
    """a ≥ c, from a = b and b ≥ c."""
    kinds = {first.op, second.op}
    if not (kinds <= {"rel", "similar"} or kinds == {"iff"}) or first.args[1] is not second.args[0]:
        return None
    link = (
        second
        if _is_plain(first)
        else first
        if _is_plain(second) or (first.data, first.args[2:]) == (second.data, second.args[2:])
        else None
    )
    return link and link.with_args((first.args[0], second.args[1], *link.args[2:]))


def _with_lemmas(reading: Reading) -> Context:
    """A derivative needs the page's definitions as such, since a fact does not say what depends on what.

    A lemma about the index of one of the claim's sums or products was used for each of its values.
    """
    context = reading.context
    indices = {part.args[0] for part in reading.claim.find(("sum", "prod"))} - reading.claim.free
    for lemma in reading.lemmas:
        equation = unquantified(lemma.statement)
        if lemma.role is Role.DEFINITION and reading.claim.has(("diff",)) and equation.relation == "=":
            with suppress(DefinitionError):
                (defined := context.define(*equation.args)).unfold(equation.args[0])
                context = defined
                continue
        context = (context.given if indices.isdisjoint(lemma.statement.free) else context.assume)(lemma.statement)
    return context


def _symbols_behind(term: Term, context: Context) -> set[Term]:
    """Its own, and those of the definitions that it uses, at any depth."""
    found, waiting = set(), list(term.free)
    while waiting:
        if (symbol := waiting.pop()) not in found:
            found.add(symbol)
            if definition := context.defined.get(symbol):
                waiting += definition.value.free.difference(definition.name.args)
    return found


class Results:
    def __init__(self, checked: CheckedSheet) -> None:
        self._checked, self._steps = checked, checked.sheet.steps
        self._labels = {step.label: at for at, step in enumerate(self._steps) if step.label}
        self._chains: dict[int, Result] = {}
        """For each step that holds, what its chain has shown up to there."""
        self._continued = {step.previous for step in self._steps}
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

    def claims(self, position: int) -> list[Term]:
        """A claim as it was written, and as it was read if that differs and still says something."""
        step = self._steps[position]
        read = step.readings[self._checked.outcomes[position].reading].claim
        claims = [step.written or read] + [read] * (read.args[:1] != read.args[1:2])
        return list(dict.fromkeys(claims)) if step.role is Role.CLAIM else []

    def _context(self, position: int) -> Context:
        """The step's context, with all that its proof was allowed to use, and any condition that it needed."""
        reading = self._steps[position].readings[self._checked.outcomes[position].reading]
        used = (
            self._steps[at].readings[self._checked.outcomes[at].reading].claim for at in reading.uses if self._holds(at)
        )
        return _with_lemmas(reading).given(*used, *self._checked.outcomes[position].conditions)

    def _before(self, position: int) -> list[Result]:
        """The latest first. The rows of the step's own chain would only lead back to where it started."""
        step = self._steps[position]
        reading = step.readings[self._checked.outcomes[position].reading]
        labels = ("".join(groups) for groups in _REFERENCE.findall(step.reason))
        cited = {*reading.uses, *(self._labels[label] for label in labels if label in self._labels)}
        cited.update(earlier for at in list(cited) for earlier in self._chain_before(at))
        symbols = reading.context.closure(self.statement(position).free)
        mentions = [self._by_symbol.get(symbol, []) for symbol in symbols]
        ends = (bisect_left(each, position) for each in mentions)
        related = {at for each, end in zip(mentions, ends, strict=True) for at in each[max(0, end - _REACH) : end]}
        own = set(self._chain_before(position))
        chosen = sorted(
            (at for at in related | cited if at < position and at in self._chains and at not in own), reverse=True
        )
        ranked = sorted(
            chosen,
            key=lambda at: (at not in cited, not self._chains[at].statement.free <= symbols, at in self._continued),
        )
        kept = sorted(ranked[:_MOST_RESULTS], reverse=True)
        return [self._chains[at]._replace(cited=at in cited, unfinished=at in self._continued) for at in kept]

    def _lemmas(self, position: int) -> list[Result]:
        reading = self._steps[position].readings[self._checked.outcomes[position].reading]
        return [
            Result(each.statement, () if each.step is None else (each.step,), role=each.role) for each in reading.lemmas
        ]

    def available(self, position: int) -> tuple[Context, list[Result]]:
        """The step's context and the results that it may use. They bring their own names, where those are free here."""
        context, results = self._context(position), self._lemmas(position)
        taken = context.closure(self.statement(position).free.union(*(fact.free for fact in context.facts)))
        for result in self._before(position):
            then = result.context
            names = ordered(_symbols_behind(result.statement, then))
            differing = [name for name in names if then.defined.get(name) != context.defined.get(name)]
            if not any(name in taken or name in context.defined for name in differing):
                context = Context((*context.definitions, *(then.defined[name] for name in differing)), context.facts)
                results.append(result)
        return context, results

    def _chain_before(self, position: int) -> Iterator[int]:
        previous = self._steps[position].previous
        for _ in range(_MOST_RESULTS):
            if previous is None:
                return
            yield previous
            previous = self._steps[previous].previous
