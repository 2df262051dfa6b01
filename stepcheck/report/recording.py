"""From checked sheets to records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ..checking.findings import counted_steps, failure, findings_of
from ..model import CheckedSheet, Finding, Outcome, Reading, Unchecked, Verdict
from ..printing import latex, plain
from ..printing.signs import SIGNS
from ..terms import Term, conjunction, conjuncts, rel
from .conditions import tidied, with_ranges
from .records import (
    READING,
    FileRecord,
    FindingRecord,
    RepairRecord,
    ResultRecord,
    StepRecord,
    UncheckedRecord,
    empty_record,
    span_of,
)
from .reliance import reliances_of
from .results import definitions_behind, definitions_in, ends_of, given_to, labelled_chains, relation_of, statement_of

_GREEK = {name[1:]: sign.plain for name, sign in SIGNS.items() if name[0] == "\\" and "\u0370" < sign.plain < "\u0400"}


def record_of(path: str, sheets: Iterable[CheckedSheet]) -> FileRecord:
    """The record of one file, which may hold several derivations."""
    record = empty_record(path)
    for checked in sheets:
        sheet, recorder = checked.sheet, _Recorder(checked)
        record["steps"] += map(recorder.step, counted_steps(sheet))
        record["findings"] += map(recorder.finding, findings_of(sheet))
        record["results"] += (recorder.result(label, chain) for label, chain in labelled_chains(sheet.steps))
        record["assumptions"] += recorder.written(dict.fromkeys(conjuncts(conjunction(*sheet.assumptions))))
        for known in definitions_in(sheet.steps):
            record["definitions"].setdefault(recorder.latex(known.name), []).append(recorder.latex(known.value))
        record["inputs"] += sheet.inputs
        record["skipped"] += sheet.skipped
        record["unchecked"] += map(_unchecked, sheet.unchecked)
        record["notes"] += sheet.notes
        for step, outcome in zip(sheet.steps, checked.outcomes, strict=True):
            if outcome.contradictory and not record["error"]:
                record["error"] = f"{step.place.path}:{step.place.line}: {outcome.reason}"
    return record


def _unchecked(item: Unchecked) -> UncheckedRecord:
    place = item.place
    return UncheckedRecord(
        path=place.path, cell=place.cell, line=place.line, column=place.column, text=item.text, reason=item.reason
    )


class _Recorder:
    def __init__(self, checked: CheckedSheet) -> None:
        self.checked = checked
        self.steps = checked.sheet.steps
        self.reliances = reliances_of(checked)
        self.latex = cache(latex)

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
        place, example, repair = step.place, outcome.counterexample, outcome.repair
        shown = step.written or (reading.claim if reading else None)
        statement = statement_of(step)
        source, source_column = _excerpt(place.excerpt, place.column)
        holds = outcome.verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
        facts, values = self.reliances[position]
        before = None if step.previous is None else self.steps[step.previous].place
        return StepRecord(
            **span_of(place),
            source=source,
            source_column=source_column,
            claim=self.latex(shown) if shown else step.text,
            relation=relation_of(statement) if statement else None,
            previous_line=before.line if before and (before.path, before.cell) == (place.path, place.cell) else None,
            label=step.label,
            role=step.role.value,
            verdict=outcome.verdict.value,
            reason=_reason(outcome),
            conditions=self.written(map(tidied, outcome.conditions)),
            chain_conditions=self.written(map(tidied, outcome.carried)),
            counterexample=dict(example.point) if example else None,
            left=example.left if example else None,
            right=example.right if example else None,
            hint=outcome.hint,
            repair=RepairRecord(**span_of(repair.place), old=repair.old, new=repair.new) if repair else None,
            suspect=outcome.suspect,
            rests_on=list(map(span_of, outcome.rests_on)),
            rules=list(outcome.rules),
            inferences=list(reading.inferences) if reading else [],
            given=self.written(given_to(reading)) if reading and holds else [],
            defined=self.written(known.name for known in definitions_in([step])),
            directives=list(outcome.wanted) if outcome.verdict is Verdict.OPEN else [],
            seconds=round(outcome.seconds, 6),
            statement=self.latex(statement) if statement else step.text,
            facts=self.written(facts),
            values=dict(zip(self.written(values), self.written(values.values()), strict=True)),
            claimed=step.claimed or place.path.lower().endswith(".py"),
            plain_conditions=list(map(_in_plain_text, with_ranges(outcome.conditions))),
        )

    def _reading(self, position: int) -> Reading | None:
        readings = self.steps[position].readings
        return readings[self.checked.outcomes[position].reading] if readings else None

    def result(self, label: str, chain: Sequence[int]) -> ResultRecord:
        steps = [self.steps[position] for position in chain]
        outcomes = [self.checked.outcomes[position] for position in chain]
        statements = ends_of(steps)
        definitions = (rel("=", known.name, known.value) for known in definitions_behind(statements, steps))
        return ResultRecord(
            label=label,
            statement=", ".join(self.written(statements)) or steps[-1].text,
            given=sorted({self.latex(fact) for position in chain for fact in self.reliances[position].facts}),
            definitions=sorted(self.written(definitions)),
            faulty=any(outcome.suspect or outcome.verdict in (Verdict.REFUTED, Verdict.UNREAD) for outcome in outcomes),
        )


def _in_plain_text(condition: Term) -> str:
    """A directive must spell a Greek letter out in the words of a reading, and a message need not."""
    text = plain(condition)
    if not text.startswith(READING):
        return text
    return re.sub("[A-Za-z]{2,}", lambda word: _GREEK.get(word[0], word[0]), text)


def _reason(outcome: Outcome) -> str:
    example = outcome.counterexample
    return outcome.reason or (f"left is {example.left}, right is {example.right}" if example else "")


def _excerpt(line: str, column: int, width: int = 110) -> tuple[str, int]:
    """The source line, or of a long one the part that starts just before the step, and the step's column in that."""
    start = max(0, min(column - 21, len(line) - width))
    part = line[start : start + width]
    lead, trail = "… " * bool(line[:start].strip()), " …" * (start + width < len(line))
    return lead + part.strip() + trail, max(1, len(lead) + column - start - (len(part) - len(part.lstrip())))
