"""The search for a proof of a step from the pool. Samples choose the hypotheses, and only then is the prover asked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ...checking.formal import formal, has_conditionals, holds_formally
from ...checking.readings import HOLDS, agrees, is_hopeless, obstacle, verdict_on
from ...elaborate import standard_names
from ...elaborate.approximations import is_figure, is_numerical, needs_meaning
from ...model import Lemma, Outcome, Reading, Remember, Verdict
from ...prove import contradictory
from ...refute import BRIEF, QUICK
from ...terms import INFINITY, Op, Term, ordered, sym
from ...terms.statements import random_heads
from ..pool.choices import Choice, Chooser, one_sided
from ..pool.domains import may_have_lapsed
from ..pool.facts import NEARBY
from ..pool.hypotheses import Origin
from ..quantities import counts, parts, plain_name, shown, surely_matters, symbols
from ..symbols.averages import averaged_over
from ..symbols.matrices import uses_matrix_notation
from ..symbols.standard import termwise
from ..text.lines import ORDERS
from .context import Setting
from .forms import ROUNDED, Form, plain_words

#: How many choices of hypotheses that no sample contradicts may go to the prover, and for how many it may search.
_MOST_ATTEMPTS, _MOST_SEARCHES = 3, 1
#: How many may be sampled, where one that needs a numerical estimate counts for several.
_MOST_SAMPLES, _ESTIMATE = 9, 3
#: A trial that cannot be sampled goes to the prover only if no more things than this are on one side alone.
_MOST_IMBALANCE = 2
#: A row that stands alone raises an alarm on the evidence of no more formulas than this.
_MOST_FORMULAS = 2
ESTIMATED: tuple[Op, ...] = ("integral", "integral_over", "limit", "optimum")
_BY_FORM = "its sums, integrals and limits exist and may be exchanged, and all else in it is a number"
_ONE_LAW = "its probabilities and densities are those of one joint law"
_POSITIVE = "the factors of its products are positive"
_TERMWISE = "its series may be differentiated term by term"
_ONE_SOLUTION = "a solution need not be the only one"


class Trial:
    """One choice of hypotheses."""

    def __init__(self, search: Search, choice: Choice) -> None:
        self.search, self.choice = search, choice
        self.setting = Setting(search.chooser, choice, search.form)

    @cached_property
    def reading(self) -> Reading:
        reading = self.setting.reading
        carried = (one for one in self.search.conditions if one.free <= self.setting.unfolded.free)
        return replace(reading, guesses=tuple(dict.fromkeys((*reading.guesses, *carried))))

    @cached_property
    def is_approximate(self) -> bool:
        """Whether it is approximate or has units, so that it is judged as a whole and not by samples first."""
        return needs_meaning(self.setting.unfolded, self.setting.stated)

    @cached_property
    def unexplained(self) -> list[Term]:
        """The symbols on which one side surely depends, and of which neither the other side nor a fact knows."""
        claim = self.setting.unfolded
        relation = claim.args[1] if claim.op == "implies" else claim
        if self.is_approximate and is_numerical(claim):
            return []
        if relation.is_a("rel", "similar") and is_figure(relation.args[1]) and self.is_approximate:
            lone = (one_sided(claim) & claim.free) - self.setting.tied
            return [one for one in ordered(lone) if not is_figure(2 * one) and surely_matters(relation.args[0], one)]
        if relation.op != "rel" or relation.relation != "=" or self.is_approximate:
            return []
        lone = (one_sided(claim) & claim.free) - counts(claim) - self.setting.tied - standard_names(claim)
        lone -= averaged_over(claim)
        return [
            one
            for side in relation.args
            for one in lone & side.free
            if surely_matters(side, one) or _is_slope_of(side, one)
        ]

    @cached_property
    def agrees(self) -> bool | None:
        """The first samples are small and special, so more are taken unless there is a quick proof."""
        if self.is_approximate:
            return None if self.unexplained or self.outcome.verdict is Verdict.OPEN else self.holds
        at_first = agrees(self.reading, self.search.remember, QUICK)
        return at_first and (not self.obstacle or agrees(self.reading, self.search.remember, BRIEF))

    def formal(self, claim: Term) -> Term:
        return formal(claim, self.search.chooser.section.random | random_heads(self.reading.context.facts))

    @cached_property
    def holds_formally(self) -> bool:
        claim = self.formal(self.setting.unfolded)
        return (
            claim.relation == "="
            and not self.setting.unfolded.has(("order",))
            and self.search.remember(("formal", claim), lambda: holds_formally(claim))
        )

    @cached_property
    def obstacle(self) -> str | None:
        if self.is_approximate:
            return self.outcome.reason if not self.unexplained and self.outcome.verdict is Verdict.OPEN else None
        return obstacle(self.reading, self.search.remember)

    @property
    def is_hopeless(self) -> bool:
        return not self.is_approximate and self.agrees is False and is_hopeless(self.reading, self.search.remember)

    @property
    def unsure(self) -> int:
        """How many of its values may not be meant here."""
        here = self.search.chooser.section.number
        foreign = (
            one
            for one in self.choice.values
            if one.section != here or one.origin in (Origin.CASE, Origin.USUAL, Origin.GUESS)
        )
        return len({*foreign, *self.choice.stretched})

    @property
    def is_far_fetched(self) -> bool:
        """Whether it rests on a guess, or holds a row that stands alone against many formulas or distant ones.

        Those of its own sentence do not count, nor those that its derivatives and integrals have to write out.
        """
        chooser, choice = self.search.chooser, self.choice
        row, section = chooser.row, chooser.section
        if any(one.origin is Origin.GUESS for one in choice.values):
            return True
        if row.chained or row.goal or not choice.hypotheses:
            return False
        needed, words = chooser.completed(Choice(choice.written)).values, section.passage(row.order[0]).sentence.before
        stated = (one for one in choice.hypotheses if one.origin not in (Origin.STANDARD, Origin.USUAL))
        chosen = [one for one in stated if one not in needed]
        for one in chosen:
            outlasts = one.origin is Origin.DEFINITION and one.name is not row.head
            if abs(row.order[0] - one.order[0]) > NEARBY or not (outlasts or one.section == section.number):
                return True
        formulas = {one.order[0] for one in chosen if one in choice.premises or one.value.free}
        return len(formulas.difference(one.number for one in section.formulas_in(words))) > _MOST_FORMULAS

    @property
    def is_vacuous(self) -> bool:
        """Whether it solves an equation that everything solves."""
        choice = self.choice
        return (
            choice.solves
            and Trial(self.search, Choice(choice.premises[0].term, values=choice.values)).agrees is not False
        )

    def verdict(self, thorough: bool = False) -> Outcome:
        return replace(verdict_on(self.reading, self.search.remember, thorough), found=self.reading)

    @cached_property
    def outcome(self) -> Outcome:
        return self.verdict()

    @property
    def holds(self) -> bool:
        return self.outcome.verdict in HOLDS

    @property
    def is_ruled_out(self) -> bool:
        """Whether the page's own equations contradict the conditions of its proof, as r = 1 does r ≠ 1.

        A variable is not independent of one that it is made from.
        """
        if not (conditions := self.outcome.conditions):
            return False
        chooser, names = self.search.chooser, symbols(conditions)
        latest = (one for name in ordered(names) if name.op == "sym" for one in chooser.values(name)[:1])
        values = [
            one.term
            for one in latest
            if one.origin in (Origin.DEFINITION, Origin.PREMISE)
            and one.section == chooser.section.number
            and not may_have_lapsed(one, chooser.row.order, chooser.section)
        ]
        pairs = [set(one.args) for one in conditions if one.op == "independent" and len(one.args) == 2]
        if any(value.args[0] in pair and pair <= value.free for value in values for pair in pairs):
            return True
        known = chooser.pool.facts.about(symbols(values), chooser.row.order, chooser.section.number)
        bounds = (one.statement for one in known if not one.passing and one.section == chooser.section.number)
        stated = (*values, *(one for one in bounds if one.relation in ORDERS), *self.setting.equations)
        facts = (*self.reading.context.facts, *stated)
        return bool(stated) and contradictory((*facts, *conditions)) and not contradictory(facts)

    def edited(self, claim: Term) -> Trial:
        return Trial(self.search, self.search.chooser.completed(replace(self.choice, written=claim)))


def _is_slope_of(side: Term, function: Term) -> bool:
    return side.op == "diff" and side.args[0].op == "apply" and side.args[0].head is function


class Search:
    """The trials of one way to read a step's notation. `conditions` are those that its chain has needed so far."""

    def __init__(self, chooser: Chooser, form: Form, conditions: tuple[Term, ...], remember: Remember) -> None:
        self.chooser, self.form, self.conditions, self.remember = chooser, form, conditions, remember
        self.tried: list[Trial] = []
        self.proved: Trial | None = None
        self.agreeing: Trial | None = None
        """One that holds at its samples."""

    @cached_property
    def proof(self) -> Outcome | None:
        is_ruled_out = False
        for trial in self._promising():
            if trial.holds and trial.is_ruled_out:
                is_ruled_out = True
            elif trial.holds:
                self.proved = self._fewest(trial)
                return self._granted(self.proved)
            plain = trial.choice.claim.relation == "=" or not trial.choice.premises
            if trial.outcome.contradictory or (trial.agrees and trial.outcome.verdict is Verdict.OPEN and plain):
                self.agreeing = self.agreeing or trial
        for trial in dict.fromkeys((self.tried[0], *self.closest[:2])):
            numbers = not (
                trial.setting.shapes
                or trial.setting.unfolded.has(("matrix",))
                or uses_matrix_notation(trial.setting.unfolded)
            )
            possible = has_conditionals(trial.setting.unfolded) or (not trial.unexplained and trial.agrees is not False)
            if numbers and possible and not is_ruled_out and trial.holds_formally:
                trial.outcome = Outcome(Verdict.PROVED, rules=("linearity",), found=trial.reading)
                claim = trial.setting.unfolded
                further = *[_ONE_LAW] * has_conditionals(claim), *[_POSITIVE] * claim.has(("prod", "prod_over"))
                return self._granted(trial, _BY_FORM, *further)
        return None

    @property
    def closest(self) -> list[Trial]:
        """The trials, those that leave least unexplained first."""
        return sorted(
            self.tried,
            key=lambda trial: (
                len(trial.unexplained),
                trial.unsure,
                trial.choice.imbalance + bool(trial.choice.premises),
            ),
        )

    def _promising(self) -> Iterator[Trial]:
        """Those that are worth a verdict, by the cheapest test first: their symbols, samples, and a quick proof."""
        section, weaker = self.chooser.section, self.chooser.row.weaker
        samples, attempts, searches = _MOST_SAMPLES, _MOST_ATTEMPTS, _MOST_SEARCHES
        for choice in self.chooser.choices([section.apart(claim) for claim in (self.form.claim, weaker) if claim]):
            self.tried.append(trial := Trial(self, choice))
            if trial.unexplained:
                continue
            samples -= _ESTIMATE if choice.claim.has(ESTIMATED) or INFINITY in parts(choice.claim) else 1
            if trial.agrees is not False and not trial.is_vacuous:
                attempts -= 1
                if (trial.agrees or choice.imbalance <= _MOST_IMBALANCE) and not trial.obstacle:
                    yield trial
                elif searches and self._is_worth_a_search(trial):
                    searches -= 1
                    yield trial
            if samples <= 0 or not attempts:
                break
        for trial in dict.fromkeys((self.tried[0], self.closest[0])):  # a condition may rule out their samples
            cancels = trial is self.closest[0] and len(trial.unexplained) <= 2 and not trial.choice.claim.has(ESTIMATED)
            if trial.unexplained and not (cancels and trial.agrees):
                continue
            if not (trial.is_vacuous or trial.is_hopeless or trial.obstacle):
                yield trial

    def _is_worth_a_search(self, trial: Trial) -> bool:
        """A false inequality often survives a few samples, and what cannot be sampled must at least look balanced."""
        claim = trial.choice.written
        if claim.op == "rel" and claim.relation != "=":
            return bool(trial.agrees) and not trial.choice.premises and not self.agreeing
        return trial.agrees or not (trial.choice.premises or trial.choice.imbalance or self.agreeing)

    def _fewest(self, trial: Trial) -> Trial:
        """Keep only the values that the proof needs."""
        for value in trial.choice.values if len(trial.choice.hypotheses) > 1 else ():
            choice = replace(trial.choice, values=tuple(one for one in trial.choice.values if one is not value))
            choice = self.chooser.completed(choice)
            if len(choice.values) < len(trial.choice.values):
                fewer = Trial(self, choice)
                same = choice.claim is trial.choice.claim
                if same or (
                    not fewer.unexplained
                    and fewer.agrees is not False
                    and fewer.outcome.verdict is trial.outcome.verdict
                ):
                    trial = fewer
        return trial

    def _granted(self, trial: Trial, *readings: str) -> Outcome:
        """The proof, with what it takes the author to mean as further conditions."""
        row, section, choice = self.chooser.row, self.chooser.section, trial.choice
        name = choice.written.args[0] if choice.premises else None
        variant = name is not None and name.op == "sym" and plain_name(name) != name.name
        stretched = (sym(one.name.name) if one.name.op == "idx" else one.name for one in choice.stretched)
        words = [
            *row.presumed,
            *readings,
            *(
                plain_words(f"{shown(one.term)} holds here")
                for one in choice.values
                if may_have_lapsed(one, row.order, section)
            ),
            *(plain_words(f"the formula for {shown(one)} holds wherever it is used") for one in stretched),
            *[_TERMWISE] * (termwise(choice.claim) is not choice.claim),
            *[ROUNDED] * (choice.written.op == "rel" and any(one.rounded for one in choice.values)),
            *[_ONE_SOLUTION] * (choice.solves and not (name and variant and name.name[-1].isdigit())),
        ]
        taken = [
            Form(choice.written, (one,)).convention
            for one in words
            if not self.chooser.directives.accepts(one, row.order[0])
        ]
        taken += (
            one.term for one in choice.premises if one.origin is Origin.STATIONARY and not (row.stationary or variant)
        )
        lemmas = (*trial.reading.lemmas, *(Lemma(statement, None) for statement in taken))
        return replace(trial.outcome, found=replace(trial.reading, lemmas=lemmas))
