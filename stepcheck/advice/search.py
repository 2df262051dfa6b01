"""The search for directives that improve a verdict and harm none.

A search is a generator that yields jobs and is sent their results, so that many can share the workers, and one that is
no longer wanted can be dropped. Directives are tried in batches, and a batch that does harm is halved. Open steps take
most of a check's time, so they are left out until the directives are chosen, and only then is the whole file checked.
"""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..documents.files import Kind
from ..model import InputError, Place, Reading, Sheet, Step, Verdict
from ..report.conditions import with_ranges
from ..run.checking import sheets_of
from ..run.files import is_python
from ..run.jobs import Done, Job, merged
from ..run.pool import Pool
from ..terms import Context, Term
from .agreement import Question, oppositions, questions
from .comments import Comment, Unwritable
from .conditions import halves_of, is_simple
from .drafts import Directive, DocumentDrafts, ScriptDrafts, Way
from .laws import is_posed, law_cited
from .outline import subjects_of
from .trials import Judged, Key, Trial, harmed, improved, trial_of, undecided

#: Meeting one condition may bring another to light, and a condition has up to four ways to be met.
_MOST_ROUNDS = 16
#: How many more checks of a file it is worth to find the directives that others imply.
_SPARE_CHECKS = 4

_T = TypeVar("_T")
_Asking = Generator[Job, Done, _T]


class Offer(NamedTuple):
    comment: Comment
    steps: list[Place]
    """Those that it was tried for, and that now fare better."""


class Advice(NamedTuple):
    """Directives that work together. Without any one of them some step would fare worse."""

    offers: Sequence[Offer] = ()
    before: Mapping[str, str | bytes] = {}
    after: Mapping[str, str | bytes] = {}
    """The content of the files that they go into, by real path."""
    remembered: str | None = None
    refusal: str | None = None
    """Why the file could not be advised on."""


Search = _Asking[Advice]


def searching(job: Job, is_wanted: Callable[[Place], bool] = lambda place: True) -> Search:
    """Advice for the wanted steps of the file that a job checks. Harm counts at every step."""
    try:
        return (yield from _Search(job, is_wanted).advice())
    except (InputError, OSError, RecursionError, Unwritable) as error:
        return Advice(refusal=str(error))


def advise(searches: Sequence[Search], pool: Pool) -> list[Advice]:
    """Take each search to its end, side by side."""
    advice: dict[int, Advice] = {}
    answers: dict[int, Done | None] = dict.fromkeys(range(len(searches)))
    while answers:
        jobs: dict[int, Job] = {}
        for number, done in answers.items():
            try:
                jobs[number] = searches[number].send(done) if done else next(searches[number])
            except StopIteration as end:
                advice[number] = end.value
        numbers = {id(job): number for number, job in jobs.items()}
        answers = {numbers[id(job)]: done for job, done in filter(None, pool.results(list(jobs.values())))}
    return [advice[number] for number in range(len(searches))]


def _doubled(directives: Sequence[Directive]) -> list[Directive]:
    """Those about an expression, such as K/L ≥ 0, that the bounds on its symbols may well imply."""
    facts = [directive.fact for directive in directives if directive.fact]
    bounded = {symbol for fact in facts if is_simple(fact) for symbol in subjects_of(fact)}
    return [one for one in directives if one.fact and not is_simple(one.fact) and subjects_of(one.fact) & bounded]


def _reading_order(directive: Directive) -> tuple[bool, list[str], str]:
    """Those about one symbol stand together, and `given` next to its display."""
    names = sorted(symbol.name for symbol in subjects_of(directive.fact)) if directive.fact else []
    return not directive.fact, names, directive.comment.text


class _Search:
    def __init__(self, job: Job, is_wanted: Callable[[Place], bool]) -> None:
        self._job, self._is_wanted = job._replace(keep_sheets=True), is_wanted
        self._drafts = ScriptDrafts(self._job) if is_python(job.path) else DocumentDrafts(self._job)
        self._remembered = job.remembered or "{}"
        self._given_up = job.given_up
        self._left_out: dict[tuple[str, int], str] = {}
        """The steps that trials do not judge for now, as `Job.given_up` names them."""
        self._trials: dict[frozenset[Directive], Trial | None] = {}
        self._idle: dict[Directive, set[Term | None]] = {}
        """Of those tried, the harmless ones that met no condition, with the conditions that they were tried for."""
        self._start: Trial = {}
        self._meant: dict[Directive, dict[Key, Term | None]] = {}
        """The steps that each directive was proposed for, and the condition that it should meet there."""
        self._tried: set[Directive] = set()
        self._refused: set[Directive] = set()
        """Of those tried, the ones that disagree with the page or do harm."""
        self._lacked: dict[Key, set[Term]] = {}
        """The conditions that each step had when directives were last proposed."""
        self._objects: dict[Question, bool] = {}
        self._ways: dict[tuple[Term, Place], list[Way]] = {}

    def advice(self) -> Search:
        self._start = (yield from self._trial([])) or {}
        chosen = yield from self._harmless([], list(self._laws()))
        self._left_out = dict.fromkeys(undecided((yield from self._verdicts(chosen))), "it is open")
        for _ in range(_MOST_ROUNDS):
            if not (proposed := self._proposals((yield from self._verdicts(chosen)))):
                break
            self._tried.update(proposed)
            self._idle = {
                directive: conditions for directive, conditions in self._idle.items() if directive not in proposed
            }
            agreeable = yield from self._agreeable(proposed)
            batch = yield from self._harmless(chosen, self._each_once(agreeable))
            self._refused.update(self._tried.intersection(proposed).difference(batch))
            now = yield from self._verdicts(chosen := [*chosen, *batch])
            chosen = yield from self._without(chosen, [one for one in batch if self._is_idle(one, now)])
        chosen = yield from self._confirmed((yield from self._joined((yield from self._needed(chosen)))))
        chosen.sort(key=_reading_order)
        better = improved(self._start, (yield from self._verdicts(chosen)))
        offers = [
            Offer(directive.comment, [self._start[key].place for key in self._meant[directive] if key in better])
            for directive in chosen
        ]
        if isinstance(self._drafts, ScriptDrafts):
            return Advice(offers)
        return Advice(offers, self._drafts.contents, self._drafts.changed(chosen), self._remembered)

    def _laws(self) -> Iterator[Directive]:
        """`given`, for a display that is one open step: a law by name, or a premise from which the page goes on."""
        if not isinstance(drafts := self._drafts, DocumentDrafts):
            return
        outline = drafts.outline
        entries = {key: outline.find(judged.place) for key, judged in self._start.items()}
        counts = Counter(entries.values())
        waiting: dict[int | None, list[Key]] = {}
        for key, judged in self._start.items():
            for place in judged.outcome.rests_on if judged.outcome.verdict is Verdict.CONDITIONAL else ():
                waiting.setdefault(outline.find(place), []).append(key)
        for key, entry in entries.items():
            step, outcome = (judged := self._start[key]).step, judged.outcome
            is_open = outcome.verdict is Verdict.OPEN and not step.claimed and not any(judged.alarm)
            if entry is None or counts[entry] > 1 or not is_open or not self._is_wanted(judged.place):
                continue
            if step.previous is not None or outline.entries[entry].piece.kind is not Kind.DISPLAY:
                continue
            before, after = outline.words_around(entry)
            law = law_cited(before, after)
            posed = (
                entry in waiting and step.written and is_posed(step.written, outline.shown_before(entry), before, after)
            )
            if (law or posed) and (comment := drafts.comment(f"given {law or 'the model'}", entry)):
                self._meant[directive := Directive(comment, None)] = {key: None}
                yield directive

    def _proposals(self, now: Trial) -> dict[Directive, Sequence[Term]]:
        """For each condition that is still lacking, the weakest way not yet tried, with what the page says of it."""
        proposed = {}
        self._lacked = {key: set(with_ranges(one.outcome.conditions)) for key, one in now.items()}
        for key, judged in now.items():
            if judged.outcome.verdict is Verdict.CONDITIONAL and self._is_wanted(judged.place):
                for condition in judged.conditions.lacked_by(judged.position):
                    for directive, said, nearer in self._ways_to_meet(judged, condition):
                        one = nearer if nearer and directive in self._refused else directive
                        if not self._is_spent(one, condition):
                            proposed[one] = said
                            self._meant.setdefault(one, {})[key] = condition
                            break
        waiting = _doubled(list(proposed))
        return {directive: said for directive, said in proposed.items() if directive not in waiting}

    def _ways_to_meet(self, judged: Judged, condition: Term) -> list[Way]:
        if (condition, judged.place) not in self._ways:
            facts = judged.conditions.ways_to_meet(judged.position, condition)
            ways = (self._drafts.assuming(fact, judged.place) for fact in facts)
            self._ways[condition, judged.place] = list(filter(None, ways))
        return self._ways[condition, judged.place]

    def _each_once(self, directives: Sequence[Directive]) -> list[Directive]:
        """The first of several with the same text holds for the steps of the others. They wait in case it fails."""
        firsts: dict[tuple[str, int], Directive] = {}
        for directive in directives:
            if (first := firsts.setdefault((directive.comment.text, directive.scope), directive)) is not directive:
                self._meant[first] |= self._meant[directive]
                self._tried.remove(directive)
        return list(firsts.values())

    def _is_spent(self, directive: Directive, condition: Term) -> bool:
        """One that did no harm, and was only of no use, may yet meet another condition."""
        return directive in self._tried and condition in self._idle.get(directive, (condition,))

    def _is_idle(self, directive: Directive, now: Trial) -> bool:
        """Whether each step that it was meant for still has the condition, or if it is weaker, a new one instead."""
        for key, condition in self._meant[directive].items():
            if condition and (fact := directive.fact) and key in now:
                left = set(with_ranges(now[key].outcome.conditions))
                new = left - self._lacked[key] if fact is not condition else ()
                if condition not in left and all(subjects_of(fact).isdisjoint(other.free) for other in new):
                    return False
        self._idle[directive] = set(self._meant[directive].values())
        return True

    def _agreeable(self, proposed: Mapping[Directive, Sequence[Term]]) -> _Asking[list[Directive]]:
        """Those that are at odds neither with the page and its directives, nor with what a later step needs."""
        needs: dict[Term, int] = {}
        for judged in self._start.values():
            needs |= dict.fromkeys(judged.outcome.conditions, self._drafts.entry_of(judged.place))
        asked: dict[Directive, list[Question]] = {}
        for one, said in proposed.items():
            assert one.fact
            later = (need for need, entry in needs.items() if entry >= one.entry and need.free <= one.fact.free)
            asked[one] = [
                *questions(one.fact, said),
                *oppositions(one.fact, (*later, *self._drafts.assumed(one.scope))),
            ]
        if new := list(dict.fromkeys(one for some in asked.values() for one in some if one not in self._objects)):
            readings = (Reading(claim, Context().assume(fact)) for claim, fact, _ in new)
            # A refutation that is expected gets no hint, which would take most of the time.
            steps = tuple(Step(Place("", 1), (reading,), expected=Verdict.REFUTED) for reading in readings)
            done = yield self._job._replace(sheets=pickle.dumps([Sheet("", steps)]), remembered=None)
            if not done.sheets:
                return []
            answers = zip(new, sheets_of(done)[0].outcomes, strict=True)
            self._objects |= {question: outcome.verdict is question.verdict for question, outcome in answers}
        return [directive for directive, some in asked.items() if not any(self._objects[one] for one in some)]

    def _harmless(self, chosen: Sequence[Directive], batch: list[Directive]) -> _Asking[list[Directive]]:
        """Those of the batch that can join the chosen ones."""
        if not batch or (yield from self._is_no_worse([*chosen, *batch], chosen)):
            return batch
        if len(batch) == 1:
            return []
        first = yield from self._harmless(chosen, batch[: len(batch) // 2])
        return first + (yield from self._harmless([*chosen, *first], batch[len(batch) // 2 :]))

    def _needed(self, chosen: list[Directive]) -> _Asking[list[Directive]]:
        """Drop those that no verdict depends on. Directives that have nothing in common are left out together."""
        if not improved(self._start, (yield from self._verdicts(chosen))):
            return []
        careful, quick = (self._unrelated(chosen[::-1], by_symbol) for by_symbol in (True, False))
        for group in (_doubled(chosen), *(careful if len(careful) <= len(quick) + _SPARE_CHECKS else quick)):
            rest = [directive for directive in chosen if directive not in group]
            now, without = (yield from self._verdicts(chosen)), (yield from self._trial(rest))
            worse = set(harmed(now, now if without is None else without))
            idle = [one for one in chosen if one in group and worse.isdisjoint(self._meant[one])]
            chosen = yield from self._without(chosen, idle)
        return chosen

    def _confirmed(self, chosen: list[Directive]) -> _Asking[list[Directive]]:
        """Those that are harmless to the steps that were left out too, where one might raise an alarm."""
        if self._left_out:
            self._left_out, self._trials = {}, {frozenset(): self._start}
        harmless = yield from self._harmless([], chosen)
        return chosen if harmless == chosen else (yield from self._needed(harmless))

    def _joined(self, chosen: list[Directive]) -> _Asking[list[Directive]]:
        """With `m > 0` for `m ≥ 0` and `m ≠ 0`, which would only say it at more length."""
        by_fact = {(one.fact, one.entry): one for one in chosen}
        joined = list(chosen)
        for one in chosen:
            halves = one.fact and halves_of(one.fact)
            if not (halves and (other := by_fact.get((halves[0], one.entry)))):
                continue
            if whole := self._drafts.stating(halves[1], one.entry):
                self._meant[whole] = self._meant[one] | self._meant[other]
                joined = [*(kept for kept in joined if kept not in (one, other, whole)), whole]
        return joined if (yield from self._is_no_worse(joined, chosen)) else chosen

    def _without(self, chosen: list[Directive], idle: list[Directive]) -> _Asking[list[Directive]]:
        rest = [directive for directive in chosen if directive not in idle]
        if not idle or (yield from self._is_no_worse(rest, chosen)):
            return rest
        if len(idle) == 1:
            return chosen
        chosen = yield from self._without(chosen, idle[: len(idle) // 2])
        return (yield from self._without(chosen, idle[len(idle) // 2 :]))

    def _unrelated(self, directives: Sequence[Directive], by_symbol: bool) -> list[list[Directive]]:
        """Groups within which no two directives share a step, nor, if asked, a symbol."""
        groups: list[tuple[list[Directive], set[object]]] = []
        for directive in directives:
            symbols = directive.fact.free if directive.fact and by_symbol else ()
            own = {*self._meant[directive], *((directive.scope, symbol) for symbol in symbols)}
            if not (group := next((group for group in groups if own.isdisjoint(group[1])), None)):
                groups.append(group := ([], set()))
            group[0].append(directive)
            group[1].update(own)
        return [members for members, _ in groups]

    def _is_no_worse(self, directives: Sequence[Directive], than: Sequence[Directive]) -> _Asking[bool]:
        before, after = (yield from self._verdicts(than)), (yield from self._trial(directives))
        given = [key for directive in directives if not directive.fact for key in self._meant[directive]]
        return after is not None and not any(harmed(before, after, given))

    def _verdicts(self, directives: Sequence[Directive]) -> _Asking[Trial]:
        """Under directives that are known to leave the file usable."""
        return (yield from self._trial(directives)) or {}

    def _trial(self, directives: Sequence[Directive]) -> _Asking[Trial | None]:
        """None if the file is then in error, as it is under assumptions that contradict each other."""
        if (key := frozenset(directives)) not in self._trials:
            skipped = {**self._left_out, **self._given_up}
            done = yield self._drafts.job(directives)._replace(remembered=self._remembered, given_up=skipped)
            self._given_up = self._given_up if directives else done.given_up
            self._remembered = merged(self._remembered, done.remembered)
            sheets = sheets_of(done)
            lines = self._drafts.lines_before((step.place for one in sheets for step in one.sheet.steps), directives)
            self._trials[key] = None if done.record["error"] else trial_of(sheets, lines)
        return self._trials[key]
