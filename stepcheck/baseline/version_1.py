"""An entry of version 1, restated as a later version would have recorded it.

Version 1 kept a file's assumptions, definitions and facts from the text in one list each, and no qualifier of a
`claim`. What it did not keep is taken to have been as it is today. It kept a script's formulas as SymPy evaluated them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import starmap

from ..report.records import FileRecord, StepRecord
from ..run.files import is_python
from .entries import DefinitionEntry, FileEntry, ResultEntry, StepEntry, guarded_steps, step_entry
from .formulas import Formulas
from .grounds import named_by
from .normal_forms import Level
from .pairing import Pairing


class Restating:
    def __init__(self, before: FileEntry, now: FileEntry, file: FileRecord, formulas: Formulas) -> None:
        self.before, self.now, self.file, self.formulas = before, now, file, formulas
        self.steps = list(guarded_steps(file))
        old, new = ([known.equation for known in entry.definitions] for entry in (before, now))
        pairs = self._pairs(old, new, most=Level.ARITHMETIC)
        self.definitions = {
            text: now.definitions[pairs[at]] if at in pairs else before.definitions[at] for at, text in enumerate(old)
        }
        self.redefined = {known.name for known in set(now.definitions) - set(self.definitions.values())}
        self.assumptions = self._respelled(before.assumptions, now.assumptions)
        given = {text for step in self.steps for text in step["given"]}
        recorded = self._respelled(before.given, sorted(given), most=Level.ARITHMETIC)
        self.added = given.difference(recorded)
        self.dropped = sorted({*self.assumptions, *recorded}.difference(now.assumptions, given))

    def entry(self) -> FileEntry:
        before, entries = self.before, list(map(step_entry, self.steps))
        pairs = self._pairs(
            [step.claim for step in before.steps],
            [step.claim for step in entries],
            lambda old, new: before.steps[old][1:4] == entries[new][1:4],
        )
        claims = self._respelled([one.claim for one in before.findings], [one.claim for one in self.now.findings])
        return before._replace(
            assumptions=self.assumptions,
            definitions=tuple(self.definitions.values()),
            findings=tuple(one._replace(claim=claim) for one, claim in zip(before.findings, claims, strict=True)),
            results=tuple(map(self._result, before.results)),
            steps=tuple(
                self._step(step, self.steps[pairs[at]]) if at in pairs else step for at, step in enumerate(before.steps)
            ),
        )

    def _step(self, step: StepEntry, successor: StepRecord) -> StepEntry:
        definitions = tuple(sorted(set(self._definitions(successor))))
        given = self._given(successor["facts"])
        return step._replace(claim=step_entry(successor).claim, given=given, definitions=definitions)

    def _definitions(self, step: StepRecord) -> Iterator[str]:
        """Today's, except that one which version 1 would have recorded, and did not, gives way to those that it did."""
        for known in starmap(DefinitionEntry, step["values"].items()):
            if known.equation in self.added or (known.name in self.redefined and known.name in step["defined"]):
                earlier = (*(old.equation for old in self.definitions.values()), *self.dropped)
                name = named_by(self.formulas.term(known.equation))
                yield from (text for text in earlier if named_by(self.formulas.term(text)) is name and " = " in text)
            else:
                yield known.equation

    def _given(self, facts: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(facts).difference(self.added).union(self.dropped)))

    def _result(self, result: ResultEntry) -> ResultEntry:
        successors = [new for new in self.file["results"] if new["label"] == result.label]
        [statement] = self._respelled([result.statement], [new["statement"] for new in successors])
        same = [new for new in successors if new["statement"] == statement][:1] or successors
        given = self._given(text for new in same for text in new["given"])
        known = (self.definitions.get(text) for text in result.definitions)
        definitions = (one.equation if one else text for one, text in zip(known, result.definitions, strict=True))
        return ResultEntry(result.label, statement, given, tuple(definitions))

    def _respelled(self, old: Sequence[str], new: Sequence[str], most: Level = Level.EXPANSION) -> tuple[str, ...]:
        pairs = self._pairs(old, new, most=most)
        return tuple(new[pairs[at]] if at in pairs else text for at, text in enumerate(old))

    def _pairs(
        self,
        old: Sequence[str],
        new: Sequence[str],
        fits: Callable[[int, int], bool] = lambda *_: True,
        most: Level = Level.EXPANSION,
    ) -> dict[int, int]:
        pairing, formulas = Pairing(old, new, self.formulas, fits), self.formulas
        pairing.by_meaning(most)
        if pairing.old and is_python(self.file["path"]):
            facts = list(map(formulas.term, self.now.assumptions))
            pairing.by_test(lambda was, now: formulas.evaluates_to(formulas.term(now), formulas.term(was), None))
            pairing.by_test(lambda was, now: formulas.evaluates_to(formulas.term(now), formulas.term(was), facts))
        return pairing.pairs
