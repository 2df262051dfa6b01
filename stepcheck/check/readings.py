"""One step over all its readings: never accuse on a guess, and never pass on one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ..model import Lemma, Outcome, Reading, Role, Step, Verdict
from ..terms import Context, Term, conjuncts
from .decide import decide, explained

_HOLDS = (Verdict.PROVED, Verdict.CONDITIONAL)
#: Edits that no fact missing from the page would imitate, unlike a changed symbol or a dropped term.
_SLIPS_OF_THE_PEN = ("sign", "factor", "exponent", "count", "transpose")
_MOST_SEARCHES = 3
#: Longer conditions than this, in symbols, are worth trading for guessed signs.
_SHORT_CONDITION = 12

_Decided = dict[tuple[Term, Context, bool], Outcome]


def judge(step: Step, hypotheses_of: Callable[[Reading], tuple[Term, ...]]) -> Outcome:
    """The verdict on a step.

    Readings that share a convention differ only in how much of the page they call on, so one proof among them is
    enough. The step is proved if it is under every convention, and refuted only if no reading may hold.
    """
    decided: _Decided = {}
    trials = [
        _Trial(position, reading, hypotheses_of(reading), step.doubt is None, decided)
        for position, reading in enumerate(step.readings)
    ]
    written = [trial for trial in trials if not (trial.reading.mend or trial.reading.bridge or trial.reading.excuse)]
    outcome = _success(written) or _failure(step, written)
    if outcome.verdict in _HOLDS or outcome.contradictory:
        return outcome
    for trial in trials:
        if trial.reading.excuse and outcome.verdict is Verdict.REFUTED and trial.outcome.verdict is not Verdict.REFUTED:
            return Outcome(Verdict.OPEN, trial.reading.excuse)
    if outcome.verdict is not Verdict.REFUTED and (mended := _first_likely(t for t in trials if t.reading.mend)):
        outcome = replace(outcome, suspect=step.readings[mended.reading].mend)
    alarm = outcome.verdict is Verdict.REFUTED or outcome.suspect or step.suspect
    return replace(outcome, echo=bool(alarm and _first_likely(trial for trial in trials if trial.reading.bridge)))


class _Trial:
    """One reading. It is tried under its guesses first, since most failures then need no second look."""

    def __init__(
        self, position: int, reading: Reading, hypotheses: tuple[Term, ...], accusable: bool, decided: _Decided
    ) -> None:
        self.position, self.reading, self.decided = position, reading, decided
        self.context = reading.context.given(*hypotheses) if hypotheses else reading.context
        self.guesses = reading.guesses
        self.counts = accusable and not (reading.tentative or reading.mend or reading.bridge)

    @cached_property
    def outcome(self) -> Outcome:
        return replace(self._decide(), reading=self.position)

    def unguessed(self) -> Outcome:
        return replace(self._under(()), reading=self.position)

    def explained(self, kinds: tuple[str, ...] | None = None) -> Outcome:
        return explained(self.reading.claim, self._given(self.guesses), self.outcome, kinds)

    def _given(self, guesses: tuple[Term, ...]) -> Context:
        return self.context.given(*guesses) if guesses else self.context

    def _under(self, guesses: tuple[Term, ...]) -> Outcome:
        question = self.reading.claim, self._given(guesses), self.counts
        if question not in self.decided:
            self.decided[question] = decide(*question[:2], hints=False, thorough=self.counts)
        return self.decided[question]

    def _decide(self) -> Outcome:
        if self._under(self.guesses).contradictory:
            self.guesses = ()
        if self._under(self.guesses).contradictory and self.reading.inferred:
            stated = tuple(fact for fact in self.context.facts if fact not in self.reading.inferred)
            self.context = Context(self.context.definitions, stated)
            if self._under(()).verdict is Verdict.REFUTED:
                return Outcome(Verdict.OPEN, "what the page assumes here seems to contradict itself")
        needed, guessed = self.guesses, self._under(self.guesses)
        if guessed.verdict not in _HOLDS:
            return guessed
        unguessed = self._under(())
        if unguessed.verdict in _HOLDS and (guessed.conditions or _length(unguessed) <= _SHORT_CONDITION):
            return unguessed
        for guess in self.guesses:
            fewer = tuple(other for other in needed if other is not guess)
            if self._under(fewer).verdict is guessed.verdict:
                needed, guessed = fewer, self._under(fewer)
        outcome = replace(_conditional(guessed, *needed), counterexample=unguessed.counterexample)
        return min(unguessed, outcome, key=_length) if unguessed.verdict in _HOLDS else outcome


def _length(outcome: Outcome) -> int:
    return sum(condition.size for condition in outcome.conditions)


def _conditional(outcome: Outcome, *conditions: Term) -> Outcome:
    if not conditions:
        return outcome
    together = tuple(dict.fromkeys((*outcome.conditions, *conditions)))
    return replace(outcome, verdict=Verdict.CONDITIONAL, conditions=together)


def _success(trials: Sequence[_Trial]) -> Outcome | None:
    conventions: dict[Term | None, list[_Trial]] = {}
    for trial in trials:
        conventions.setdefault(trial.reading.convention, []).append(trial)
    found = {convention: _first_proof(group) for convention, group in conventions.items()}
    holding = [(convention, outcome) for convention, outcome in found.items() if outcome]
    if not holding:
        return None
    convention, best = min(holding, key=lambda item: item[1].verdict is not Verdict.PROVED)
    rivals = [other for other, outcome in found.items() if not outcome or outcome.verdict is not best.verdict]
    if convention is None or not rivals:
        return best
    differences = [
        [part for part in conjuncts(convention) if not other or part not in conjuncts(other)] for other in rivals
    ]
    fewest = min(map(len, differences))
    return _conditional(
        best, *(part for parts in differences if len(parts) == fewest for part in parts or (convention,))
    )


def _first_proof(trials: Iterable[_Trial]) -> Outcome | None:
    return next((trial.outcome for trial in trials if trial.outcome.verdict in _HOLDS), None)


def _first_likely(trials: Iterable[_Trial]) -> Outcome | None:
    """For the choice of a message, an equation's agreement at samples is enough. An inequality must be proved."""
    for trial in trials:
        outcome, claim = trial.outcome, trial.reading.claim
        equation = claim.op != "rel" or claim.relation == "="
        if outcome.verdict is Verdict.PROVED or (equation and (outcome.verdict in _HOLDS or outcome.agreed)):
            return outcome
    return None


def _failure(step: Step, trials: Sequence[_Trial]) -> Outcome:
    """The outcome of a step that no reading proves. Any reservation gives way only to a slip of the pen."""
    telling = (trial.outcome for trial in trials if not trial.reading.tentative or trial.reading.claim.op == "rel")
    if plausible := next((outcome for outcome in telling if outcome.contradictory or outcome.agreed), None):
        return plausible
    counted = [trial for trial in trials if trial.counts]
    refuted = [trial for trial in counted if trial.outcome.verdict is Verdict.REFUTED]
    undecided = [trial.outcome for trial in counted if trial not in refuted]
    if not refuted:
        return undecided[0] if undecided else Outcome(Verdict.OPEN, step.doubt or "there is no formula to check")
    if refuted[0].guesses and (unguessed := refuted[0].unguessed()).verdict in _HOLDS:
        return unguessed
    fullest = [trial for trial in refuted if trial.reading.convention is refuted[0].reading.convention][-1]
    if step.expected is Verdict.REFUTED:
        return fullest.outcome
    certain = not (step.reservation or undecided)
    distances = {reading.claim.args[:1] for reading in step.readings if reading.excuse}
    # A hint is about the sides as they are written, and not about how far apart rounding lets them be.
    refuted = [trial for trial in refuted if trial.reading.claim.args[:1] not in distances] or refuted
    for trial in _distinct(refuted)[:_MOST_SEARCHES] if len(refuted) > 1 or not certain else ():
        if (outcome := trial.explained(_SLIPS_OF_THE_PEN)).slip:
            same = trial.reading.convention is fullest.reading.convention
            return replace(fullest.outcome, hint=outcome.hint, slip=outcome.slip) if same else outcome
    if not certain:
        return Outcome(Verdict.OPEN, step.reservation) if step.reservation else undecided[0]
    outcome = refuted[0].explained()
    return replace(fullest.outcome, hint=outcome.hint, slip=outcome.slip)


def _distinct(trials: Sequence[_Trial]) -> list[_Trial]:
    """One trial for each claim, and of several the one that assumes most."""
    return list({trial.reading.claim: trial for trial in trials}.values())


def settle(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> tuple[Outcome, ...]:
    """The outcomes with their suspects, each held against the verdicts of the lines that it borrowed from."""
    page = _Page(steps, outcomes)
    for position in sorted(range(len(steps)), key=page.turn):
        page.settle(position)
    return tuple(page.outcomes)


class _Page:
    def __init__(self, steps: Sequence[Step], outcomes: Sequence[Outcome]) -> None:
        self.steps, self.outcomes = steps, list(outcomes)
        #: For a step whose chain has failed so far, the position of its worst failure.
        self.failed: dict[int | None, int] = {}

    def lemmas(self, position: int) -> tuple[Lemma, ...]:
        """What a proof borrows, or for a refutation, what any reading does."""
        outcome, readings = self.outcomes[position], self.steps[position].readings
        if outcome.verdict is Verdict.REFUTED:
            return tuple(lemma for reading in readings if not reading.tentative for lemma in reading.lemmas)
        return readings[outcome.reading].lemmas if outcome.verdict in _HOLDS else ()

    def turn(self, position: int) -> tuple[int, bool]:
        """A theorem waits for the proof that follows it."""
        last = max((lemma.step for lemma in self.lemmas(position) if lemma.step), default=position)
        return max(position, last), last > position

    def alarming(self, position: int) -> bool:
        return self.outcomes[position].verdict is Verdict.REFUTED or self.outcomes[position].suspect is not None

    def settle(self, position: int) -> None:
        step, outcome = self.steps[position], self._borrowing(position)
        if step.suspect and outcome.verdict not in (*_HOLDS, Verdict.REFUTED):
            verdict = Verdict.OPEN if outcome.verdict is Verdict.ASSUMED else outcome.verdict
            outcome = replace(outcome, verdict=verdict, suspect=step.suspect)
        if outcome.echo and step.previous is not None and self.alarming(step.previous):
            line = self.steps[step.previous].place.line
            reason = f"it follows from the row before line {line}, so only the slip reported there stands in its way"
            outcome = Outcome(Verdict.OPEN, reason, seconds=outcome.seconds)
        used = sorted({lemma.step for lemma in self.lemmas(position) if lemma.step is not None})
        self.outcomes[position] = outcome = replace(outcome, rests_on=tuple(self.steps[at].place for at in used))
        earlier = self.failed.get(step.previous)
        if earlier is not None and (self.alarming(earlier) or not self.alarming(position)):
            self.failed[position] = earlier
        elif outcome.verdict not in (*_HOLDS, Verdict.ASSUMED):
            self.failed[position] = position

    def _borrowing(self, position: int) -> Outcome:
        """A verdict is void if it borrows from a refuted line, and a proof conditional if from an open one."""
        outcome = self.outcomes[position]
        for lemma in self.lemmas(position):
            failed = self.failed.get(lemma.step)
            if outcome.verdict is Verdict.REFUTED and (failed is None or not self.alarming(failed)):
                continue
            if lemma.step is None:
                outcome = outcome if lemma.resumed else _conditional(outcome, lemma.statement)
            elif lemma.step > position and self.steps[lemma.step].role is Role.PREMISE:
                outcome = _conditional(outcome, lemma.statement)
            elif failed is None:
                outcome = outcome if lemma.resumed else _conditional(outcome, *self.outcomes[lemma.step].carried)
            elif self.alarming(failed) or lemma.step > position or lemma.statement is self.steps[position].written:
                state = "a suspect" if self.outcomes[failed].suspect else self.outcomes[failed].verdict
                reason = f"it rests on line {self.steps[failed].place.line}, which is {state}"
                return Outcome(Verdict.OPEN, reason, reading=outcome.reading, seconds=outcome.seconds)
            elif not lemma.resumed:
                outcome = _conditional(outcome, lemma.statement)
        return outcome
