"""The one place that makes a `Working`, from lines that the checker has proved."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..elaborate import Refusal
from ..model import CheckedSheet, Role, Verdict
from ..terms import Context, DefinitionError, Term, conjuncts
from .laws import law_for
from .proposals import proposals
from .ratios import TooLarge
from .results import Results
from .search import Search
from .setting import Result, Setting
from .signs import Ground, ground_of
from .steps import Step, Use, condensed, the_easier_way

#: A longer working would not help, and a larger step gets none.
MOST_LINES, LARGEST_STEP = 12, 500
_MOST_PROPOSALS = 4


class Reason(NamedTuple):
    """A law, as one line uses it."""

    name: str
    """In a student's words. A `{}` stands for the subject."""
    subject: Term | None
    statement: str
    """The law, as words with formulas between dollar signs. It is empty if the name says it all."""
    instance: Term | None
    """What stands for the law's statement, where that is a definition, an assumption or an earlier result."""
    steps: tuple[int, ...]
    """The positions of the steps that gave the instance."""
    grounds: tuple[Ground, ...]
    is_an_outcome: bool
    """Whether the subject is something that the line finds, and not something that it starts from."""


class Line(NamedTuple):
    statement: Term
    """It has two sides."""
    reasons: tuple[Reason, ...]
    supposing: Term | None = None
    """The premise under which it holds, in the working of an implication."""


Working = tuple[Line, ...]


@lru_cache(maxsize=1024)
def _remembered(claim: Term, context: Context, results: tuple[Result, ...]) -> Working:
    """So that the editions of one handout share the search."""
    return working_of(claim, context, results)


class Workings:
    """The workings of a sheet's steps, each made when it is first asked for."""

    def __init__(self, checked: CheckedSheet) -> None:
        self._checked, self._results = checked, Results(checked)
        self._made: dict[int, Working] = {}

    def of(self, position: int) -> Working:
        """Empty if the step is not proved, or if no working was found."""
        if position not in self._made:
            self._made[position] = self._make(position)
        return self._made[position]

    def _make(self, position: int) -> Working:
        """For the step as it was written; or else as it was read, with what the page says put in."""
        step, outcome = self._checked.sheet.steps[position], self._checked.outcomes[position]
        if step.role is not Role.CLAIM or outcome.verdict is not Verdict.PROVED:
            return ()
        context, results = self._results.available(position)
        claims = dict.fromkeys((self._results.statement(position), step.readings[outcome.reading].claim))
        return next(filter(None, (_remembered(claim, context, tuple(results)) for claim in claims)), ())


def working_of(claim: Term, context: Context, results: Sequence[Result] = ()) -> Working:
    """For a claim that is proved in the context."""
    if claim.size > LARGEST_STEP:
        return ()
    if claim.op == "and":
        parts = [working_of(part, context, results) for part in conjuncts(claim)]
        return sum(parts, ()) if all(parts) else ()
    if claim.op == "forall" and len(claim.args) == 2:
        return working_of(claim.args[1], context, results)
    try:
        direct = _searched(claim, Setting(claim, context, results))
    except (TooLarge, Refusal, DefinitionError, ZeroDivisionError, RecursionError):
        direct = ()
    if direct or claim.op != "implies":
        return direct
    premise, conclusion = claim.args
    return tuple(line._replace(supposing=premise) for line in working_of(conclusion, context.given(premise), results))


def _searched(claim: Term, setting: Setting) -> Working:
    for proposal in islice(proposals(claim, Search(setting)), _MOST_PROPOSALS):
        steps = condensed(the_easier_way(proposal))
        if 0 < len(steps) <= MOST_LINES and all(_is_sound(step, setting) for step in steps):
            return tuple(Line(step.statement, _reasons(step, setting)) for step in steps)
    return ()


def _is_sound(step: Step, setting: Setting) -> bool:
    """The checker has proved the claim already."""
    conditions = (each for use in step.uses for each in use.conditions if each not in setting.context.facts)
    asserted = (*(each for use in step.uses for each in use.asserts), step.statement)
    return setting.proves(*conditions, *(each for each in asserted if each is not setting.claim))


def _reasons(step: Step, setting: Setting) -> tuple[Reason, ...]:
    """One for each law, with the conditions of all its uses."""
    uses: dict[Use, list[Term]] = {}
    for use in step.uses or (Use("reorder"),):
        uses.setdefault(use._replace(conditions=()), []).extend(use.conditions)
    return tuple(
        Reason(
            law_for(use.law).wordings[-1 if use.backward else 0],
            use.subject,
            law_for(use.law).statement,
            use.instance,
            use.steps,
            tuple(ground_of(condition, setting) for condition in dict.fromkeys(conditions)),
            bool(use.asserts),
        )
        for use, conditions in uses.items()
    )
