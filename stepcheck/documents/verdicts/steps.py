"""A written step as the checker takes it: its plainest reading, and a judge that can call on the rest of the page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...checking.readings import HOLDS, agrees, conditional, verdict_on
from ...elaborate.approximations import is_numerical
from ...latex import OWN_FAILURES, own_failure
from ...model import Judge, Outcome, Reading, Remember, Role, Step, Verdict
from ...refute import BRIEF
from ...terms import Context, Term, ordered
from ..directives import Directives
from ..pool.choices import Choice, Chooser
from ..pool.hypotheses import Pool
from ..quantities import shown
from ..steps.written import WrittenStep
from ..symbols.sections import Section
from ..symbols.standard import (
    dependences,
    lacks_limits,
    marked_derivatives,
    with_dependences,
    with_derivatives,
    with_signs,
)
from .context import Setting
from .forms import Form, forms_of, unlikely_forms
from .judging import Judgement
from .refuting import judge_claim
from .source import typed


def step_of(row: WrittenStep, before: WrittenStep | None, section: Section, pool: Pool, directives: Directives) -> Step:
    judge: Judge | None = None
    readings, doubt = [Reading(row.claim)] if row.claim else [], row.doubt
    try:
        if row.claim and row.role is Role.CLAIM:
            forms = forms_of(row, row.claim, section, directives)
            if row.alone:
                is_measured = bool(row.claim.free) and is_numerical(row.claim)
                forms = forms[:1] if row.rounded and not is_measured else forms
                readings = [_as_claimed(row, form, section, directives) for form in forms]
                judge = partial(_judge_claim, row, list(zip(forms, readings, strict=True)), section, directives)
            elif unknown := _unknown_kind(row.claim, section, pool):
                readings, doubt = [], unknown
            else:
                chooser = Chooser(row, section, pool, directives)
                plainest = chooser.completed(Choice(section.apart(forms[0].claim)))
                setting = Setting(chooser, plainest, forms[0])
                in_force = setting.reading.context.given(*setting.equations)
                readings, judge = [replace(setting.reading, context=in_force)], partial(_judge, chooser, forms, before)
    except RecursionError:
        readings, judge, doubt = [], None, "with the page's definitions written out, it is nested too deeply"
    except OWN_FAILURES as error:
        return Step(row.place, (), Role.UNREAD, row.text, own_failure(error))
    left, right = row.spans[0] or (before.spans[1] if before and row.continues else None), row.spans[1]
    return Step(
        row.place,
        tuple(readings),
        row.role,
        text="" if readings else row.text,
        reason=row.reason,
        label=row.label,
        previous=row.previous,
        doubt=doubt,
        judge=judge,
        suspect=row.suspect,
        written=row.written or row.claim,
        claimed=row.alone,
        tag=row.tag,
        typed=(typed(left), typed(right)) if left and right else None,
    )


def _judge(
    chooser: Chooser, forms: Sequence[Form], before: WrittenStep | None, earlier: Sequence[Outcome], remember: Remember
) -> Outcome:
    return Judgement(chooser, forms, before, earlier, remember).outcome()


def _judge_claim(
    row: WrittenStep,
    claimed: Sequence[tuple[Form, Reading]],
    section: Section,
    directives: Directives,
    _: Sequence[Outcome],
    remember: Remember,
) -> Outcome:
    """Under `claim` a proof needs each reading on which readers differ, and a refutation the unlikely ones too."""
    assert row.claim
    readings = [(form.convention if claimed[1:] else None, reading) for form, reading in claimed]
    outcome = judge_claim(row, readings, section.notation, remember)
    if outcome.verdict is not Verdict.REFUTED:
        return outcome
    if r"\ln" in row.text and re.search(r"\\log(?![_a-z])", row.text):
        outcome = Outcome(Verdict.OPEN, r"beside \ln, \log may have another base: write it")
    for form in unlikely_forms(row, row.claim, section):
        reading = _as_claimed(row, form, section, directives)
        if not agrees(reading, remember, BRIEF):
            continue
        if (other := verdict_on(reading, remember)).verdict in HOLDS:
            unstated = [words for words in form.words if not directives.accepts(words, row.order[0])]
            return conditional(
                replace(other, found=reading), *(Form(form.claim, (one,)).convention for one in unstated)
            )
        if other.agreed:
            outcome = Outcome(Verdict.OPEN, f"it is false as read, but may be true if {' and '.join(form.words)}")
    return outcome


def _unknown_kind(claim: Term, section: Section, pool: Pool) -> str | None:
    if operators := ordered(section.operators & claim.free):
        return f"{shown(operators[0])} seems to be an operator, which the checker does not know"
    foreign = [head for head in ordered(section.foreign & claim.free) if not pool.knows(head)]
    sums = claim.find(("add", "mul")) if section.unadded else ()
    foreign += (arg for part in sums if part.free <= section.unadded for arg in ordered(part.free))
    return f"{foreign[0].name} is said to be of a kind that the checker does not know" if foreign else None


def _as_claimed(row: WrittenStep, form: Form, section: Section, directives: Directives) -> Reading:
    """A reading under `claim`, where only the notation is interpreted."""
    stated = directives.context(row.order[0], form.claim).facts if lacks_limits(form.claim) else ()
    claim = with_signs(section.with_limits(form.claim, form.end, (*stated, *row.local)))
    context = directives.context(row.order[0], claim, *row.local, *row.guessed)
    if row.quantified:
        facts = tuple(fact for fact in context.facts if row.quantified.isdisjoint(fact.free))
        context = Context(tuple(one for one in context.definitions if one.name not in row.quantified), facts)
    if claim.has(("diff",)) and (marked := marked_derivatives(claim.free - context.defined.keys())):
        claim = with_derivatives(claim, marked)
        varying = dependences(marked.values())
        claim = with_dependences(claim, {head: varying[head] for head in varying if head not in context.defined})
    return Reading(claim, context.given(*row.local) if row.local else context, guesses=row.guessed)
