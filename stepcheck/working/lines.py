"""The one place that makes a `Working`, from lines that the checker has proved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice

from ..elaborate import Refusal
from ..model import Remember
from ..terms import ONE, Context, DefinitionError, E, Term, conjuncts, transform
from .found import Line, Reason, Working
from .laws import law_for
from .monomials import exponent_of, is_call
from .proposals import proposals
from .ratios import TooLarge
from .results import Results
from .search import Search
from .setting import Result, Setting
from .signs import ground_of
from .steps import Step, Use, condensed, the_easier_way

#: A longer working would not help, and a larger step gets none.
MOST_LINES, LARGEST_STEP = 12, 500
_MOST_PROPOSALS = 4


def working_at(position: int, results: Results, remember: Remember) -> Working:
    """Of a step that holds, as it was written; or else as it was read, with what the page says put in."""
    context, earlier = results.available(position)
    found = (
        remember((claim, context, *earlier), partial(working_of, claim, context, earlier))
        for claim in results.claims(position)
    )
    return next(filter(None, found), ())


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
        steps = condensed(the_easier_way(proposal)) if proposal[1:] else proposal
        steps = _as_powers_of_e(steps) if _prefers_powers_of_e(setting.unfolded(claim)) else steps
        if 0 < len(steps) <= MOST_LINES and all(_is_sound(step, setting) for step in steps):
            return tuple(Line(step.statement, _reasons(step, setting)) for step in steps)
    return ()


def _prefers_powers_of_e(claim: Term) -> bool:
    return {part.op for part in claim.find(("pow", "call")) if exponent_of(part) is not None} == {"pow"}


def _as_powers_of_e(steps: list[Step]) -> list[Step]:
    def respelt(term: Term) -> Term:
        return transform(term, lambda part: E ** part.args[0] if is_call(part, "exp") else part)

    return [
        Step(respelt(statement), tuple(use._replace(instance=use.instance and respelt(use.instance)) for use in uses))
        for statement, uses in steps
    ]


def _is_sound(step: Step, setting: Setting) -> bool:
    """The checker has proved the claim already."""
    conditions = (each for use in step.uses for each in use.conditions if each not in setting.context.facts)
    asserted = (*(each for use in step.uses for each in use.asserts), step.statement)
    return setting.proves(*conditions, *(each for each in asserted if each is not setting.claim))


def _without_a_law(left: Term, right: Term) -> str:
    """The name of a line whose sides the search does not tell apart."""
    ours, theirs = (Counter(part if part.op == "num" else part.op for part in side.walk()) for side in (left, right))
    differing = {*(ours - theirs), *(theirs - ours)}
    if any(isinstance(each, Term) and each is not ONE for each in differing):
        return "arithmetic"
    return "signs" if "neg" in differing else "reorder"


def _reasons(step: Step, setting: Setting) -> tuple[Reason, ...]:
    """One for each law, with the conditions of all its uses."""
    uses: dict[Use, list[Term]] = {}
    for use in step.uses or (Use(_without_a_law(*step.statement.args[:2])),):
        uses.setdefault(use._replace(conditions=()), []).extend(use.conditions)
    return tuple(
        Reason(
            law_for(use.law).wordings[-1 if use.backward else 0],
            law_for(use.law).wordings[0 if use.backward else -1],
            use.subject,
            law_for(use.law).statement,
            use.instance,
            use.steps,
            tuple(ground_of(condition, setting) for condition in dict.fromkeys(conditions)),
            bool(use.asserts),
        )
        for use, conditions in uses.items()
    )
