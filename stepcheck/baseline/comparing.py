"""What has got worse since a baseline was recorded, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..report.messages import Message, message_of
from ..report.records import FileRecord, StepRecord, empty_record, is_problem
from ..run.files import is_python
from ..terms import rel
from .chains import Link, Routes, entails, joined
from .entries import (
    FileEntry,
    ResultEntry,
    StepEntry,
    file_entry,
    finding_entry,
    guarded_steps,
    result_entry,
    step_entry,
)
from .formulas import Formulas
from .grounds import Grounds, declared_by, widens
from .losses import Remains
from .pairing import Pairing
from .stored import Baseline
from .version_1 import Restating

_RANKS = {"proved": 0, "conditional": 1, "open": 2, "unread": 3, "refuted": 4}
_ASSUMED = {"definition": "a definition", "premise": "a premise", "cited": "cited"}

#: A headline, and its details.
_Change = tuple[str, ...]


def regressions(baseline: Baseline, files: Sequence[FileRecord], paths: Iterable[str]) -> list[Message]:
    """Compare a run on the paths. A recorded file under them that the run did not find counts as emptied."""
    found = {baseline.name_of(file["path"]): file for file in files}
    gone = {name: baseline.files[name] for name in baseline.names_under(paths) if name not in found}
    changed = []
    for name, file in found.items():
        now = file_entry(file)
        renamed = next((old for old in gone if gone[old] == now), None) if name not in baseline.files else None
        before = gone.pop(renamed) if renamed else baseline.files.get(name, FileEntry())
        if before != now and not file["error"]:
            changed.append(_Comparison(before, now, file))
    changed += (_Comparison(before, FileEntry(), empty_record(baseline.path_of(name))) for name, before in gone.items())
    return [message for comparison in changed for message in comparison.regressions(changed)]


class _Comparison:
    def __init__(self, before: FileEntry, now: FileEntry, file: FileRecord) -> None:
        self.formulas = Formulas(before, now)
        self.before = Restating(before, now, file, self.formulas).entry() if before.version == 1 else before
        self.now, self.file = now, file
        unchanged = Counter(self.before.steps)
        steps = []
        for step in guarded_steps(file):
            unchanged[entry := step_entry(step)] -= 1
            if unchanged[entry] < 0:
                steps.append((step, entry))
        old = list(unchanged.elements())
        claims = [entry.claim for entry in old], [entry.claim for _, entry in steps]
        pairing = Pairing(*claims, self.formulas, lambda was, now: not any(self._changes(old[was], steps[now][1])))
        pairing.by_meaning()
        partners = {now: old[was] for was, now in pairing.pairs.items()}
        self.changed = [(step, entry, partners.get(at)) for at, (step, entry) in enumerate(steps)]
        """Each step that is not exactly as recorded, with what it was, unless it is new."""
        self.new = [(step, entry) for step, entry, partner in self.changed if not partner]
        self.vanished = [old[at] for at in pairing.old]
        kept = {entry.claim for entry in now.steps} | {entry.claim for entry in self.vanished}
        self.rewritten = [entry for entry in before.steps if entry.verdict == "proved" and entry.claim not in kept]
        self.remains = Remains(now.steps, [entry for _, entry in self.new], self.formulas)

    def regressions(self, files: Sequence[_Comparison]) -> Iterator[Message]:
        """Mathematics that has left this file may have moved to another of the changed files."""
        places = [self, *(file for file in files if file is not self)]
        said = set()
        for message in (
            *self._steps(places),
            *self._losses(places),
            *self._assumptions(places),
            *self._results(places),
        ):
            shared = message.headline.startswith(("an assumption", "the definition"))
            if not shared or message.headline not in said:
                said.add(message.headline)
                yield message
        yield from self._findings()

    def _message(self, step: StepRecord | None, headline: str, *details: str) -> Message:
        return Message("baseline", headline, step["path"] if step else self.file["path"], step, details)

    def _steps(self, places: Sequence[_Comparison]) -> Iterator[Message]:
        moved = Counter(entry.fate for place in places[1:] for entry in place.vanished) if self.new else Counter()
        for step, entry, partner in self.changed:
            if not partner and moved[entry.fate]:
                moved[entry.fate] -= 1
                continue
            for change in self._changes(partner, entry) if partner else self._novelty(step, entry):
                problem = message_of(step)
                details = (f"{problem.kind}: {problem.headline}", *problem.details) if is_problem(step) else ()
                yield self._message(step, *change, *details)

    def _changes(self, old: StepEntry, new: StepEntry) -> Iterator[_Change]:
        was, now = (_ASSUMED.get(entry.verdict, entry.verdict) for entry in (old, new))
        if new.verdict in _ASSUMED:
            is_worse = old.verdict not in _ASSUMED or (old.verdict == "definition" and new.verdict != "definition")
        else:
            is_worse = _RANKS[new.verdict] > _RANKS.get(old.verdict, 0)
        if is_worse:
            yield (f"this step was {was} and is now {now}",)
        elif new.suspect and not old.suspect and old.verdict != "refuted":
            yield ("a new problem: this step is now suspect",)
        elif new.holds and old.verdict not in _ASSUMED:
            grounds = Grounds.of(self.formulas, old)
            if old.holds and (added := [text for text in new.conditions if not grounds.imply(text)]):
                yield (f"this step needs a further condition: {' and '.join(added)}",)
            yield from grounds.changes_in(Grounds.of(self.formulas, new._replace(conditions=())), mending=not old.holds)

    def _novelty(self, step: StepRecord, entry: StepEntry) -> Iterator[_Change]:
        if is_problem(step):
            yield (f"a new problem: this step is {'suspect' if entry.suspect else entry.verdict}",)
        elif entry.verdict == "cited" or (entry.verdict == "premise" and self._is_added(entry.claim)):
            yield (f"an assumption was added: {entry.claim}",)

    def _assumptions(self, places: Sequence[_Comparison]) -> Iterator[Message]:
        for text in Counter(self.now.assumptions) - Counter(self.before.assumptions):
            moved = any(text in place.before.assumptions and text not in place.now.assumptions for place in places)
            if not moved and self._is_added(text):
                yield self._message(None, f"an assumption was added: {text}")
        used = {text for step in self.now.steps for text in step.definitions}
        old, new = ([known.equation for known in entry.definitions] for entry in (self.before, self.now))
        if unused := set(new).difference(old, used):
            replaced = Grounds(self.formulas, (), (), sorted(set(old).difference(new)))
            for change in replaced.redefinitions_in(Grounds(self.formulas, (), (), sorted(unused))):
                yield self._message(None, *change)

    def _is_added(self, assumption: str) -> bool:
        """A weaker assumption is not, nor is the kind or range of a symbol that only new steps use."""
        fact = self.formulas.term(assumption)
        if widens(fact):
            return False
        subject = declared_by(fact)
        if subject in self._claimed.symbols and subject not in self._assumed.symbols:
            return False
        return not self._assumed.imply(assumption)

    @cached_property
    def _claimed(self) -> Grounds:
        return Grounds.of(self.formulas, *(step for step in self.now.steps if step.verdict != "premise"))

    @cached_property
    def _assumed(self) -> Grounds:
        old, new = (
            [*entry.assumptions, *(step.claim for step in entry.steps if step.verdict == "premise")]
            for entry in (self.before, self.now)
        )
        claims = [*old, *(step.claim for step in self.before.steps)]
        if self.before.version == 1 and not is_python(self.file["path"]):
            old = sorted(set(old).difference(new))  # it did not record where on the page each was in force
        elif self.before.version > 1:
            old += (text for step in self.before.steps for text in step.given)
        return Grounds(self.formulas, claims, old, [known.equation for known in self.before.definitions])

    def _losses(self, places: Sequence[_Comparison]) -> Iterator[Message]:
        """Checked mathematics that is no longer checked, and displays that are newly left out."""
        claims = [entry for entry in self.vanished if entry.verdict not in _ASSUMED]
        lost = self.remains.lost(
            claims,
            self.rewritten,
            [place.remains for place in places[1:] if place.new],
            guarded=self.before.version > 1,
        )
        earlier = Routes(claims, self.formulas)
        for step, entry in self.new if claims else ():
            if entry.holds and (old := earlier.stronger_than(Link.of(self.formulas.term(entry.claim)))):
                lost = [other for other in lost if other != old]
                yield self._message(step, f"this step was weakened from {old.claim}")
        if self.before.version == 1 and len(lost) <= sum(entry.holds for _, entry in self.new):
            lost = []  # it let a step be rewritten, and holds a script's steps only as SymPy rewrote them
        known = {"".join(text.split()) for place in places for text in place.before.skipped}
        skipped = [text for text in self.now.skipped if "".join(text.split()) not in known]
        if skipped and lost:
            details = (*(f"skipped: {text}" for text in skipped), *(f"was {old.verdict}: {old.claim}" for old in lost))
            yield self._message(None, f"a {max(old.verdict for old in lost)} step is now skipped", *details)
        else:
            yield from (self._message(None, f"a display is now skipped: {text}") for text in skipped)
            yield from (self._message(None, f"a {old.verdict} step is no longer checked: {old.claim}") for old in lost)

    def _says(self, result: str, other: str) -> bool:
        """Whether a result has the sides of another, and says at least as much of them."""
        links, goals = (Link.all_of(self.formulas.term(text)) for text in (result, other))
        is_chain = len({(link.left, link.right) for link in links}) == 1
        if is_chain and not joined(links) and len(links) > len(goals):  # as with both ≤ and ≥ between its ends
            return False
        return all(any(entails(link, goal, self.formulas) for link in links) for goal in goals)

    def _results(self, places: Sequence[_Comparison]) -> Iterator[Message]:
        for old in Counter(self.before.results) - Counter(map(result_entry, self.file["results"])):
            successors = [(place, new) for place in places for new in place.successors_of(old.label)]
            is_known = self.before.version > 1  # what it rested on; otherwise that is left to its steps
            changes = [
                (place, list(place.changes_of(old if is_known else old._replace(given=new.given), new)))
                for place, new in successors
            ]
            if not changes:
                yield self._message(None, f"the labelled result {old.label} disappeared", f"was: {old.statement}")
            elif all(details for _, details in changes):
                place, details = changes[0]
                step = next((step for step in guarded_steps(place.file) if step["label"] == old.label), None)
                yield self._message(step, f"the labelled result {old.label} changed", *details)

    def successors_of(self, label: str) -> list[ResultEntry]:
        today = Counter(result_entry(result) for result in self.file["results"] if result["label"] == label)
        return list(today - Counter(self.before.results)) if today else []

    def changes_of(self, old: ResultEntry, new: ResultEntry) -> Iterator[str]:
        if not (self._says(new.statement, old.statement) or self._carries_on(new.statement, old.statement)):
            yield from (f"was: {old.statement}", f"now: {new.statement}")
        was, now = (Grounds(self.formulas, [one.statement], one.given, one.definitions) for one in (old, new))
        for change in was.changes_in(now):
            yield from change

    def _carries_on(self, statement: str, old_statement: str) -> bool:
        """Whether the chain has only gained equal lines after what was its last."""
        new, old = (Link.of(self.formulas.term(text)) for text in (statement, old_statement))
        tail = Link.of(rel("=", old.right, new.right))
        is_kept = entails(new._replace(right=old.right), old, self.formulas)
        return is_kept and self.remains.routes.establish(old) and self.remains.new_routes.establish(tail)

    def _findings(self) -> Iterator[Message]:
        old, new = self.before.findings, [finding_entry(finding) for finding in self.file["findings"]]
        claims = [entry.claim for entry in old], [entry.claim for entry in new]
        pairing = Pairing(*claims, self.formulas, lambda was, now: old[was][1:] == new[now][1:])
        pairing.by_meaning()
        kept = {was: now for was, now in pairing.pairs.items() if old[was].expected == new[now].expected}
        accepted = {now for was, now in kept.items() if old[was].failed}
        for position, finding in enumerate(self.file["findings"]):
            if not finding["passed"] and position not in accepted:
                yield self._message(finding["quoted"], f"a finding now fails: {finding['title']}: {finding['failure']}")
        for position, entry in enumerate(old):
            if not entry.failed and position not in kept:
                yield self._message(None, "a finding changed or disappeared", f"was {entry.expected}: {entry.claim}")
