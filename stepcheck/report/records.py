"""Results as plain data, with formulas in LaTeX. Reports, the cache and baselines need no terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

#: From best to worst.
VERDICTS = ("proved", "assumed", "conditional", "open", "unread", "refuted")


class StepRecord(TypedDict):
    path: str
    cell: int | None
    line: int
    end_line: int
    column: int
    source: str
    source_column: int
    claim: str
    relation: str | None
    previous_line: int | None
    label: str | None
    role: str
    verdict: str
    reason: str
    conditions: list[str]
    chain_conditions: list[str]
    counterexample: dict[str, str] | None
    left: str | None
    right: str | None
    hint: str | None
    suspect: str | None
    rules: list[str]
    inferences: list[str]
    given: list[str]
    """What a proof took unchecked from the text around it."""
    defined: list[str]
    """The defined names that it depends on."""
    directives: list[str]
    seconds: float
    statement: str
    """The claim in a form that does not depend on which reading the verdict is about."""
    facts: list[str]
    """All that it rests on unchecked: `given`, qualifiers, assumptions and cited results."""
    values: dict[str, str]
    """The definitions that it rests on."""


class ResultRecord(TypedDict):
    """What a label names, with the facts and definitions that give it its meaning."""

    label: str
    statement: str
    given: list[str]
    definitions: list[str]
    faulty: bool
    """Whether a step of its chain is refuted, unread or suspect."""


class FindingRecord(TypedDict):
    title: str
    expected: str
    passed: bool
    failure: str | None
    quoted: StepRecord
    corrections: list[StepRecord]


class UncheckedRecord(TypedDict):
    """Mathematics that is no step, and why."""

    path: str
    cell: int | None
    line: int
    column: int
    text: str
    reason: str


class FileRecord(TypedDict):
    path: str
    error: str | None
    steps: list[StepRecord]
    findings: list[FindingRecord]
    results: list[ResultRecord]
    assumptions: list[str]
    definitions: dict[str, list[str]]
    """The values that each name is given."""
    skipped: list[str]
    unchecked: list[UncheckedRecord]
    notes: list[str]
    inputs: list[str]


def empty_record(path: str, error: str | None = None) -> FileRecord:
    return FileRecord(
        path=path,
        error=error,
        steps=[],
        findings=[],
        results=[],
        assumptions=[],
        definitions={},
        skipped=[],
        unchecked=[],
        notes=[],
        inputs=[],
    )


def steps_and_findings(file: FileRecord) -> list[StepRecord]:
    """The file's steps, then the lines of its findings."""
    return file["steps"] + [step for found in file["findings"] for step in (found["quoted"], *found["corrections"])]


def is_problem(step: StepRecord) -> bool:
    return step["verdict"] not in ("proved", "assumed") or step["suspect"] is not None


def count_verdicts(files: Iterable[FileRecord]) -> dict[str, int]:
    counts = Counter(step["verdict"] for file in files for step in file["steps"])
    return {verdict: counts[verdict] for verdict in VERDICTS}


def is_unusable(files: Sequence[FileRecord], allow_empty: bool = False) -> bool:
    """Whether a file is in error, or no step was found at all."""
    is_empty = not any(file["steps"] or file["findings"] for file in files)
    return any(file["error"] for file in files) or (is_empty and not allow_empty)


def exit_status(files: Sequence[FileRecord], allow_empty: bool = False) -> int:
    if is_unusable(files, allow_empty):
        return 2
    counts = count_verdicts(files)
    if counts["refuted"] or not all(finding["passed"] for file in files for finding in file["findings"]):
        return 1
    return 3 if counts["conditional"] or counts["open"] or counts["unread"] else 0
