"""The plausible readings of a row, each with as much of the page as bears on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...latex import OWN_FAILURES, own_failure
from ...model import Lemma, Reading, Role, Step
from ...terms import ZERO, Context, Term, ordered, rel, substitute
from ..directives import Directives
from ..doubts import Doubt, doubt_about, doubt_by_analogy, firmest
from ..knowledge import Knowledge
from ..quantities import is_near_copy, shown, symbols
from ..rewriting import Standing, Value
from ..roles.rows import Row
from ..symbols.sections import Section
from ..symbols.standard import (
    dependences,
    estimates_in,
    lacks_limits,
    marked_derivatives,
    with_dependences,
    with_derivatives,
    with_signs,
)
from .balancing import Expansion
from .forms import MOST_FORMS, Form, forms_of
from .recall import TWO_SIDED, Recall
from .settings import Setting
from .suspects import mends, slip_of_notation

_ORIGINS = {
    Standing.DEFINED: "as the page defines it",
    Standing.STANDARD: "by standard notation",
    Standing.DERIVED: "as the page has it elsewhere",
    Standing.USUAL: "as it usually means",
    Standing.SETTING: "as the page sets it nearby",
}

_BADLY_ROUNDED = "it is off by more than half a unit of its last digit, which rounded inputs or a cut may explain"


class Reader:
    """Turns one section's rows into steps."""

    def __init__(self, section: Section, knowledge: Knowledge, directives: Directives) -> None:
        self.section, self.knowledge, self.directives = section, knowledge, directives
        self.recall = Recall(section, knowledge, directives)

    def step(self, row: Row, before: Step | None) -> Step:
        try:
            readings, doubt = self._readings(row)
        except RecursionError:
            readings, doubt = [], Doubt("with the page's definitions written out, it is nested too deeply", firm=True)
        except OWN_FAILURES as error:
            return Step(row.place, (), Role.UNREAD, row.text, own_failure(error))
        if row.slack and row.role is Role.CLAIM:
            readings = _with_slack(readings, row.slack, exact=row.rounded is None)
        elif row.role is Role.CLAIM and before and before.role is Role.CLAIM and not row.resumes:
            readings += _bridge(before.readings, readings)
        return Step(
            row.place,
            tuple(readings),
            row.role,
            text="" if readings else row.text,
            reason=row.reason,
            label=row.label,
            previous=row.previous,
            doubt=doubt.words if doubt and doubt.firm else None,
            suspect=row.suspect or (None if row.alone else slip_of_notation(row, readings, self.section)),
            written=row.written or row.claim,
            reservation=doubt.words if doubt and not doubt.firm else None,
            wanted=doubt.wanted if doubt else (),
            claimed=row.alone,
        )

    def _readings(self, row: Row) -> tuple[list[Reading], Doubt | None]:
        if row.claim is None or row.role is not Role.CLAIM:
            return [Reading(row.claim)] if row.claim else [], row.doubt
        if not row.alone and (operators := ordered(self.section.operators & row.claim.free)):
            return [], Doubt(f"{shown(operators[0])} seems to be an operator, which the checker does not know", True)
        foreign = [head for head in ordered(self.section.foreign & row.claim.free) if not self.knowledge.knows(head)]
        if foreign and not row.alone:
            return [], Doubt(f"{foreign[0].name} is said to be of a kind that the checker does not know", True)
        forms = forms_of(row, row.claim, self.section, self.directives)
        if row.alone:
            rivals = len(forms) > 1 and not row.rounded
            return [self._as_claimed(row, form, rivals) for form in (forms if rivals else forms[:1])], row.doubt
        presumed = [words for words in row.presumed if not self.directives.accepts(words, row.order[0])]
        lemmas = tuple(Lemma(Form(row.claim, (words,)).convention, None) for words in presumed)
        readings: list[Reading] = []
        doubts = [row.doubt]
        for form in forms:
            found, doubt = self._levels(row, form)
            if form is forms[0]:
                found += self._attempts(row, form)
                doubts.insert(0, doubt)
            if form.words:
                convention = form.convention if len(forms) > 1 else None
                found = [replace(one, convention=convention, inferences=form.words + one.inferences) for one in found]
            readings += (replace(one, lemmas=one.lemmas + lemmas) for one in found) if lemmas else found
        if len({form.claim for form in forms}) >= MOST_FORMS:
            doubts.append(Doubt("its notation can be read in too many ways"))
        if not (row.slack or (row.doubt and row.doubt.loose)):
            readings += list(mends(row, readings, self.section))
        return readings, firmest(doubts)

    def _as_claimed(self, row: Row, form: Form, rivals: bool) -> Reading:
        """A reading under `claim`, where only the notation is interpreted."""
        stated = self.directives.context(row.order[0], form.claim).facts if lacks_limits(form.claim) else ()
        claim = with_signs(self.section.with_limits(form.claim, form.end, (*stated, *row.local)))
        context = self.directives.context(row.order[0], claim, *row.local, *row.guessed)
        if row.quantified:
            facts = tuple(fact for fact in context.facts if row.quantified.isdisjoint(fact.free))
            context = Context(tuple(one for one in context.definitions if one.name not in row.quantified), facts)
        if claim.has(("diff",)) and (marked := marked_derivatives(claim.free - context.defined.keys())):
            claim = with_derivatives(claim, marked)
            varying = dependences(marked.values())
            claim = with_dependences(claim, {head: varying[head] for head in varying if head not in context.defined})
        context = context.given(*row.local) if row.local else context
        return Reading(claim, context, guesses=row.guessed, convention=form.convention if rivals else None)

    def _levels(self, row: Row, form: Form) -> tuple[list[Reading], Doubt | None]:
        """The readings of one form, and what the one that explains most still leaves in doubt."""
        options, closest = self.recall.expansions(row, self._meant(form.claim))
        readings: list[Reading] = []
        doubt = None
        for option in options:
            setting = self._setting(row, option, form)
            readings += setting.readings(
                _lemmas(row, option),
                _inferences(option),
                option.is_unsure or (setting.doubt is not None and option is not closest),
            )
            if option is closest and option.claim.op in TWO_SIDED:
                miscopied = row.goal and option.values and is_near_copy(*option.claim.args[:2])
                unexplained = (
                    None
                    if miscopied
                    else doubt_about(setting.unfolded, setting.explained | setting.distributed, setting.dimensions)
                )
                doubt = setting.doubt or unexplained
                if option.claim.op == "rel" and option.claim.relation != "=" and (doubt or not setting.is_ranged):
                    doubt = replace(doubt or Doubt("it may be meant only on a range that is not stated"), firm=True)
        values = [value for option in options for value in option.values]
        if not values:
            return readings, doubt
        doubt = doubt or doubt_by_analogy(form.claim, symbols(value.name for value in values))
        if any(value.name.op == "apply" and value.name.head in value.value.free for value in values):
            doubt = Doubt("it uses a function that is defined by recursion", firm=True)
        return readings, doubt

    def _attempts(self, row: Row, form: Form) -> Iterator[Reading]:
        """An equation that might be an identity after all must fail as one too. Nothing else here need fail."""
        for attempt, premises in row.attempts:
            options, closest = self.recall.expansions(row, self._meant(attempt))
            for option in dict.fromkeys((options[0], closest)):
                identity = attempt.op == "rel" and not option.imbalance and row.head is not ZERO
                lemmas = premises + _lemmas(row, option)
                yield from self._setting(row, option, form).readings(lemmas, _inferences(option), not identity)

    def _meant(self, claim: Term) -> Term:
        """An equation that is solved for an estimate is about that estimate."""
        claim = self.section.apart(claim)
        if not claim.is_a("implies", "iff"):
            return claim
        before, after = claim.args
        return claim.with_args((substitute(before, estimates_in(after, before)), after))

    def _setting(self, row: Row, expansion: Expansion, form: Form) -> Setting:
        return Setting(row, expansion, form.end, self.section, self.knowledge, self.directives)


def _with_slack(readings: Sequence[Reading], slack: Term, exact: bool) -> list[Reading]:
    """Add what excuses each reading that rounds, and if wanted the `exact` one, whose sides a message can show."""
    found = list(readings)
    for reading in readings:
        if reading.claim.op == "rel" and reading.claim.relation == "<=":
            distance = reading.claim.args[0]
            left, right = distance.args[0].args
            found += [replace(reading, claim=rel("=", left, right.args[0]))] if exact else []
            found.append(replace(reading, claim=rel("<=", distance, slack), excuse=_BADLY_ROUNDED))
    return found


def _lemmas(row: Row, expansion: Expansion) -> tuple[Lemma, ...]:
    def is_resumed(value: Value) -> bool:
        return value.standing is Standing.DEFINED if value.step is None else value.step == row.previous and not row.goal

    borrowed = (value for value in expansion.values if value.standing is not Standing.STANDARD)
    return tuple(Lemma(value.statement, value.step, is_resumed(value)) for value in borrowed)


def _inferences(expansion: Expansion) -> tuple[str, ...]:
    return tuple(f"{shown(value.statement)}, {_ORIGINS[value.standing]}" for value in expansion.values)


def _likeliest(readings: Sequence[Reading]) -> list[Reading]:
    """The readings of the step as written, under its likeliest convention, the fullest first."""
    written = (reading for reading in reversed(readings) if not (reading.mend or reading.bridge))
    return [reading for reading in written if reading.convention is readings[0].convention]


def _bridge(before: Sequence[Reading], readings: Sequence[Reading]) -> list[Reading]:
    """From the row before last straight to this one, by the fullest readings of the two steps that fit together."""
    for earlier in _likeliest(before):
        for later in _likeliest(readings):
            first, second = earlier.claim, later.claim
            if (first.op, first.data, first.args[1:]) == (second.op, second.data, second.args[:1]):
                definitions = tuple(dict.fromkeys(earlier.context.definitions + later.context.definitions))
                context = Context(definitions, tuple(dict.fromkeys(earlier.context.facts + later.context.facts)))
                guesses = tuple(dict.fromkeys(earlier.guesses + later.guesses))
                return [Reading(second.with_args((first.args[0], second.args[1])), context, (), guesses, bridge=True)]
    return []
