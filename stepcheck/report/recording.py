"""From checked sheets to records."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from ..check.findings import counted_steps, failure, findings_of
from ..model import CheckedSheet, Finding, Outcome, Reading, Verdict
from ..printing import latex
from ..terms import Term, rel
from .records import FileRecord, FindingRecord, StepRecord, empty_record


def record_of(path: str, sheets: Iterable[CheckedSheet]) -> FileRecord:
    """The record of one file, which may hold several derivations."""
    record = empty_record(path)
    for checked in sheets:
        sheet, recorder = checked.sheet, _Recorder(checked)
        record["steps"] += map(recorder.step, counted_steps(sheet))
        record["findings"] += map(recorder.finding, findings_of(sheet))
        record["assumptions"] += recorder.written(sheet.assumptions)
        record["skipped"] += sheet.skipped
        record["notes"] += sheet.notes
        for step, outcome in zip(sheet.steps, checked.outcomes, strict=True):
            if outcome.contradictory and not record["error"]:
                record["error"] = f"{step.place.path}:{step.place.line}: {outcome.reason}"
    return record


class _Recorder:
    def __init__(self, checked: CheckedSheet) -> None:
        self.checked = checked
        self.steps = checked.sheet.steps
        self.latex = cache(latex)
        self.following = {step.previous: at for at, step in enumerate(self.steps) if step.previous is not None}

    def written(self, terms: Iterable[Term]) -> list[str]:
        return list(map(self.latex, terms))

    def finding(self, finding: Finding) -> FindingRecord:
        why = failure(self.checked, finding)
        return FindingRecord(
            title=finding.title,
            expected=str(self.steps[finding.quoted].expected),
            passed=why is None,
            failure=why,
            quoted=self.step(finding.quoted),
            corrections=[self.step(position) for position in finding.corrections],
        )

    def step(self, position: int) -> StepRecord:
        step, outcome, reading = self.steps[position], self.checked.outcomes[position], self._reading(position)
        place, example = step.place, outcome.counterexample
        shown = step.written or (reading.claim if reading else None)
        statement = self._statement(position)
        relation = _relation(statement) if statement else None
        definitions = reading.context.defined.values() if reading else ()
        before = None if step.previous is None else self.steps[step.previous].place
        return StepRecord(
            path=place.path,
            cell=place.cell,
            line=place.line,
            end_line=max(place.line, place.end_line),
            column=place.column,
            source=_excerpt(place.excerpt, place.column),
            claim=self.latex(shown) if shown else step.text,
            relation=relation,
            previous_line=before.line if before and (before.path, before.cell) == (place.path, place.cell) else None,
            label=step.label,
            role=step.role.value,
            verdict=outcome.verdict.value,
            reason=_reason(outcome),
            conditions=self.written(outcome.conditions),
            chain_conditions=self.written(outcome.carried),
            counterexample=dict(example.point) if example else None,
            left=example.left if example else None,
            right=example.right if example else None,
            hint=outcome.hint,
            suspect=outcome.suspect,
            rules=list(outcome.rules),
            inferences=list(reading.inferences) if reading else [],
            directives=list(step.wanted) if outcome.verdict is Verdict.OPEN else [],
            seconds=round(outcome.seconds, 6),
            statement=self.latex(statement) if statement else step.text,
            sides=self.written(statement.args[:2]) if statement and relation else [],
            result=self._result(position) if step.label else None,
            definitions=self.written(rel("=", definition.name, definition.value) for definition in definitions),
            assumptions=self.written(reading.context.facts) if reading else [],
        )

    def _reading(self, position: int) -> Reading | None:
        readings = self.steps[position].readings
        return readings[self.checked.outcomes[position].reading] if readings else None

    def _statement(self, position: int) -> Term | None:
        """The step as written, or else its likeliest reading: neither changes with the verdict."""
        step = self.steps[position]
        return step.written or (step.readings[0].claim if step.readings else None)

    def _result(self, position: int) -> str:
        """What a label names: its chain from the first side to the last, or to this step if a later one has a label."""
        chain = [position]
        while (before := self.steps[chain[-1]].previous) is not None:
            chain.append(before)
        chain.reverse()
        rest = [position]
        while rest[-1] in self.following:
            rest.append(self.following[rest[-1]])
        if all(self.steps[later].label in (None, self.steps[position].label) for later in rest):
            chain += rest[1:]
        claims = [claim for claim in map(self._statement, chain) if claim and _relation(claim)]
        if len(claims) < len(chain) or len(chain) == 1:
            statement = self._statement(position)
            return self.latex(statement) if statement else self.steps[position].text
        return ", ".join(self.written(_ends(claims)))


def _relation(claim: Term) -> str | None:
    if claim.op in ("rel", "similar"):
        return str(claim.data)
    return claim.op if claim.op in ("implies", "iff") else None


def _ends(claims: Sequence[Term]) -> list[Term]:
    """The chain's first and last sides, under each of its relations that is not an equality or equivalence."""
    weaker = [claim for claim in claims if _relation(claim) not in ("=", "iff")] or claims[:1]
    ends = (claims[0].args[0], claims[-1].args[1])
    return list(dict.fromkeys(claim.with_args((*ends, *claim.args[2:])) for claim in weaker))


def _reason(outcome: Outcome) -> str:
    example = outcome.counterexample
    return outcome.reason or (f"left is {example.left}, right is {example.right}" if example else "")


def _excerpt(line: str, column: int, width: int = 110) -> str:
    """The source line, or of a long one the part that starts just before the step."""
    if len(line) <= width:
        return line.strip()
    start = max(0, min(column - 21, len(line) - width))
    cut_before, cut_after = bool(line[:start].strip()), start + width < len(line)
    return "… " * cut_before + line[start : start + width].strip() + " …" * cut_after
