"""What has got worse since a baseline was recorded, in words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..report.messages import Message, message_of
from ..report.records import FileRecord, StepRecord, empty_record, is_problem
from .entries import FileEntry, StepEntry, file_entry, finding_entry, guarded_steps, result_entry, step_entry
from .stored import Baseline

_RANKS = {"proved": 0, "conditional": 1, "open": 2, "unread": 3, "refuted": 4}
_ASSUMED = {"definition": "a definition", "premise": "a premise", "cited": "cited"}


def regressions(baseline: Baseline, files: Sequence[FileRecord], paths: Iterable[str]) -> list[Message]:
    """Compare a run on the paths. A recorded file under them that the run did not find counts as emptied."""
    found = {baseline.name_of(file["path"]): file for file in files}
    gone = {name: empty_record(baseline.path_of(name)) for name in baseline.names_under(paths) if name not in found}
    return [
        message
        for name, file in (found | gone).items()
        if not file["error"]
        for message in _Comparison(baseline.files.get(name, FileEntry()), file).regressions()
    ]


class _Comparison:
    def __init__(self, before: FileEntry, file: FileRecord) -> None:
        self.before, self.now, self.file = before, file_entry(file), file
        self.new_assumptions = Counter(self.now.assumptions) - Counter(before.assumptions)
        self.vanished: defaultdict[str, list[StepEntry]] = defaultdict(list)
        """By claim, the recorded steps that no step of today has been matched with."""
        for entry in (Counter(before.steps) - Counter(self.now.steps)).elements():
            self.vanished[entry.claim].append(entry)

    def regressions(self) -> Iterator[Message]:
        yield from self._steps()
        yield from self._skipped()
        for assumption in self.new_assumptions:
            yield self._message(f"an assumption was added: {assumption}")
        yield from self._given()
        yield from self._definitions()
        yield from self._results()
        yield from self._findings()

    def _message(self, headline: str, step: StepRecord | None = None, *details: str) -> Message:
        return Message("baseline", headline, step["path"] if step else self.file["path"], step, details)

    def _steps(self) -> Iterator[Message]:
        unchanged = Counter(self.before.steps)
        for step in guarded_steps(self.file):
            entry = step_entry(step)
            unchanged[entry] -= 1
            if unchanged[entry] >= 0:
                continue
            earlier = self.vanished[entry.claim]
            if headline := (_worsening(earlier.pop(), entry) if earlier else self._novelty(step, entry)):
                problem = message_of(step)
                details = (f"{problem.kind}: {problem.headline}", *problem.details) if is_problem(step) else ()
                yield self._message(headline, step, *details)

    def _novelty(self, step: StepRecord, entry: StepEntry) -> str | None:
        if is_problem(step):
            return f"a new problem: this step is {'suspect' if entry.suspect else entry.verdict}"
        if entry.verdict == "cited" or (entry.verdict == "premise" and entry.claim not in self.new_assumptions):
            return f"an assumption was added: {entry.claim}"
        for claim in step["stronger"]:
            if any(earlier.verdict == "proved" for earlier in self.vanished[claim]):
                return f"this step was weakened from {claim}"
        return None

    def _skipped(self) -> Iterator[Message]:
        added = Counter(self.now.skipped) - Counter(self.before.skipped)
        gone = (entry for entries in self.vanished.values() for entry in entries)
        if added and (lost := [entry for entry in gone if entry.verdict in ("proved", "conditional")]):
            details = (*(f"skipped: {text}" for text in added), *(f"was {old.verdict}: {old.claim}" for old in lost))
            yield self._message(f"a {max(old.verdict for old in lost)} step is now skipped", None, *details)

    def _given(self) -> Iterator[Message]:
        """A new step may bring its own setting, but a recorded one may not come to rest on more."""
        known = {*self.before.given, *self.new_assumptions}
        recorded = {entry.claim for entry in self.before.steps}
        for step in self.file["steps"]:
            if step_entry(step).claim in recorded and (added := [text for text in step["given"] if text not in known]):
                known.update(added)
                yield self._message(f"an assumption was added or changed in the text: {', '.join(added)}", step)

    def _definitions(self) -> Iterator[Message]:
        replaced = dict(sorted(set(self.before.definitions) - set(self.now.definitions)))
        known = {name for name, _ in self.before.definitions}
        proved = {entry.claim for entry in self.before.steps if entry.verdict == "proved"}
        users = {
            name: step for step in self.file["steps"] if step_entry(step).claim in proved for name in step["defined"]
        }
        for name, value in sorted(set(self.now.definitions) - set(self.before.definitions)):
            if name in users and name not in known:
                yield self._message(
                    f"this step was proved for any {name}, which is now defined as {value}", users[name]
                )
            if name in replaced:
                yield self._message(
                    f"the definition of {name} changed", None, f"was: {replaced[name]}", f"now: {value}"
                )

    def _results(self) -> Iterator[Message]:
        before, now = Counter(self.before.results), Counter(map(result_entry, self.file["results"]))
        successors = {result.label: result for result in now - before}
        steps = {step["label"]: step for step in guarded_steps(self.file)}
        for old in before - now:
            if (new := successors.get(old.label)) is None:
                yield self._message(f"the labelled result {old.label} disappeared", None, f"was: {old.statement}")
                continue
            was, is_now = (
                " where ".join(
                    [result.statement, *(text for text in result.definitions if text not in other.definitions)]
                )
                for result, other in ((old, new), (new, old))
            )
            headline = f"the labelled result {old.label} changed"
            yield self._message(headline, steps.get(old.label), f"was: {was}", f"now: {is_now}")

    def _findings(self) -> Iterator[Message]:
        for finding in self.file["findings"]:
            if not finding["passed"] and finding_entry(finding) not in self.before.findings:
                yield self._message(f"a finding now fails: {finding['title']}: {finding['failure']}", finding["quoted"])
        kept = {(entry.claim, entry.expected) for entry in self.now.findings}
        for entry in self.before.findings:
            if not entry.failed and (entry.claim, entry.expected) not in kept:
                yield self._message("a finding changed or disappeared", None, f"was {entry.expected}: {entry.claim}")


def _worsening(old: StepEntry, new: StepEntry) -> str | None:
    was, now = (_ASSUMED.get(entry.verdict, entry.verdict) for entry in (old, new))
    if new.verdict in _ASSUMED:
        is_worse = old.verdict not in _ASSUMED or (old.verdict == "definition" and new.verdict != "definition")
    else:
        is_worse = _RANKS[new.verdict] > _RANKS.get(old.verdict, 0)
    if is_worse:
        return f"this step was {was} and is now {now}"
    if new.suspect and not old.suspect and old.verdict != "refuted":
        return "a new problem: this step is now suspect"
    if old.verdict == "conditional" and (added := [text for text in new.conditions if text not in old.conditions]):
        return f"this step needs a further condition: {' and '.join(added)}"
    return None
