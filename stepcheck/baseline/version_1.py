"""An entry of version 1, restated as a later version would have recorded it.

Version 1 kept a file's assumptions, definitions and facts from the text in one list each, and no qualifier of a
`claim`. What it did not keep is taken to have been as it is today. It kept a script's formulas as SymPy evaluated them,
and `a ≈ b` as a bound on `|a - b|`. Its reader saw less of the prose, so a fact may be new only to the record.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import starmap

from ..report.records import FileRecord, StepRecord
from ..run.files import is_python
from ..terms import call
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
        pairs = self._pairing(old, new, most=Level.ARITHMETIC).pairs
        self.definitions = {
            text: now.definitions[pairs[at]] if at in pairs else before.definitions[at] for at, text in enumerate(old)
        }
        self.redefined = {known.name for known in set(now.definitions) - set(self.definitions.values())}
        self.assumptions = self._respelled(before.assumptions, now.assumptions)
        given = {text for step in self.steps for text in step["given"]}
        recorded = self._respelled(before.given, sorted(given), most=Level.ARITHMETIC)
        self.added = given.difference(recorded)
        self.dropped_assumptions = set(self.assumptions).difference(now.assumptions)
        self.dropped = sorted(set(recorded).difference(given))
        self.rounded: list[str] = []
        """Today's claims with ≈ that were recorded as bounds."""

    def entry(self) -> FileEntry:
        before, steps = self.before, self._steps()
        claims = self._respelled([one.claim for one in before.findings], [one.claim for one in self.now.findings])
        return before._replace(
            assumptions=self.assumptions,
            definitions=tuple(self.definitions.values()),
            findings=tuple(one._replace(claim=claim) for one, claim in zip(before.findings, claims, strict=True)),
            results=tuple(map(self._result, before.results)),
            steps=steps,
        )

    def _steps(self) -> tuple[StepEntry, ...]:
        old, new = self.before.steps, list(map(step_entry, self.steps))
        claims = [step.claim for step in old], [step.claim for step in new]
        pairing = self._pairing(*claims, lambda was, now: old[was][1:4] == new[now][1:4])
        unpaired = dict(pairing.new)
        pairing.by_test(self._is_rounded)
        self.rounded += (claim for at, claim in unpaired.items() if at not in pairing.new)
        pairs = pairing.pairs
        return tuple(self._step(step, self.steps[pairs[at]]) if at in pairs else step for at, step in enumerate(old))

    def _is_rounded(self, was: str, now: str) -> bool:
        left, sign, right = now.partition(r" \approx ")
        if not sign or (bound := self.formulas.term(was)).op != "rel" or bound.relation != "<=":
            return False
        distance = call("abs", self.formulas.term(left) - self.formulas.term(right))
        return self.formulas.form(bound.args[0], Level.ORDER) == self.formulas.form(distance, Level.ORDER)

    def _step(self, step: StepEntry, successor: StepRecord) -> StepEntry:
        """An open step established nothing, so it loses nothing by resting on more of the text."""
        today = step_entry(successor)
        if step.verdict == "open":
            return step._replace(claim=today.claim, given=today.given, definitions=today.definitions)
        given = self.dropped_assumptions.union(today.given)
        if not self.added.isdisjoint(given):
            given = given.difference(self.added).union(self.dropped)
        definitions = set(self._definitions(successor))
        return step._replace(claim=today.claim, given=tuple(sorted(given)), definitions=tuple(sorted(definitions)))

    def _definitions(self, step: StepRecord) -> Iterator[str]:
        """Today's, except that one which version 1 would have recorded, and did not, gives way to those that it did."""
        for known in starmap(DefinitionEntry, step["values"].items()):
            if known.equation in self.added or (known.name in self.redefined and known.name in step["defined"]):
                earlier = (*(old.equation for old in self.definitions.values()), *self.dropped)
                name = named_by(self.formulas.term(known.equation))
                yield from (text for text in earlier if named_by(self.formulas.term(text)) is name and " = " in text)
            else:
                yield known.equation

    def _result(self, result: ResultEntry) -> ResultEntry:
        statements = [new["statement"] for new in self.file["results"] if new["label"] == result.label]
        figures = tuple(claim[claim.index(r" \approx ") :] for claim in self.rounded)
        rounded = (text for text in statements if text.endswith(figures))
        statement = next(rounded, None) or self._respelled([result.statement], statements)[0]
        known = (self.definitions.get(text) for text in result.definitions)
        definitions = (one.equation if one else text for one, text in zip(known, result.definitions, strict=True))
        return ResultEntry(result.label, statement, definitions=tuple(definitions))

    def _respelled(self, old: Sequence[str], new: Sequence[str], most: Level = Level.EXPANSION) -> tuple[str, ...]:
        pairs = self._pairing(old, new, most=most).pairs
        return tuple(new[pairs[at]] if at in pairs else text for at, text in enumerate(old))

    def _pairing(
        self,
        old: Sequence[str],
        new: Sequence[str],
        fits: Callable[[int, int], bool] = lambda *_: True,
        most: Level = Level.EXPANSION,
    ) -> Pairing:
        pairing, formulas = Pairing(old, new, self.formulas, fits), self.formulas
        pairing.by_meaning(most)
        if pairing.old and is_python(self.file["path"]):
            facts = list(map(formulas.term, self.now.assumptions))
            pairing.by_test(lambda was, now: formulas.evaluates_to(formulas.term(now), formulas.term(was), None))
            pairing.by_test(lambda was, now: formulas.evaluates_to(formulas.term(now), formulas.term(was), facts))
        return pairing
