"""Results as plain data, with formulas in LaTeX. Reports, the cache and baselines need no terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from ..model import Place

#: From best to worst.
VERDICTS = ("proved", "assumed", "conditional", "open", "unread", "refuted")
#: Starts a condition that is a choice between readings of some notation.
READING = "reading: "


class Span(TypedDict):
    """A stretch of a file or cell. It ends just before `end_column`, or with its last line if that is 0."""

    path: str
    cell: int | None
    line: int
    end_line: int
    column: int
    end_column: int


class RepairRecord(Span):
    """The edit that is proved to make a step true."""

    old: str
    new: str


class StepRecord(Span):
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
    repair: RepairRecord | None
    suspect: str | None
    rests_on: list[Span]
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
    claimed: bool
    """Whether the author has asked for its proof, in a script or with the directive `claim`."""
    plain_conditions: list[str]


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
    offers: dict[str, dict[str, list[str]]]
    """Once directives have been sought, for "all" steps or the "claimed" ones: those that work, by place."""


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
        offers={},
    )


def joined(parts: Sequence[FileRecord]) -> FileRecord:
    """The record of a file from those of its parts, in order."""
    record = empty_record(parts[0]["path"], next((part["error"] for part in parts if part["error"]), None))
    for part in parts:
        record["steps"] += part["steps"]
        record["findings"] += part["findings"]
        record["results"] += part["results"]
        record["skipped"] += part["skipped"]
        record["unchecked"] += part["unchecked"]
        record["notes"] += part["notes"]
        record["inputs"] += part["inputs"]
        record["assumptions"] = list(dict.fromkeys((*record["assumptions"], *part["assumptions"])))
        for name, values in part["definitions"].items():
            record["definitions"][name] = list(dict.fromkeys((*record["definitions"].get(name, ()), *values)))
    return record


def span_of(place: Place) -> Span:
    return Span(
        path=place.path,
        cell=place.cell,
        line=place.line,
        end_line=max(place.line, place.end_line),
        column=place.column,
        end_column=place.end_column,
    )


def steps_and_findings(file: FileRecord) -> list[StepRecord]:
    """The file's steps, then the lines of its findings."""
    return file["steps"] + [step for found in file["findings"] for step in (found["quoted"], *found["corrections"])]


def is_problem(step: StepRecord) -> bool:
    return step["verdict"] not in ("proved", "assumed") or step["suspect"] is not None


def is_mistake(step: StepRecord) -> bool:
    return step["verdict"] == "refuted" or step["suspect"] is not None


def count_verdicts(files: Iterable[FileRecord]) -> dict[str, int]:
    counts = Counter(step["verdict"] for file in files for step in file["steps"])
    return {verdict: counts[verdict] for verdict in VERDICTS}


def is_unusable(files: Sequence[FileRecord], allow_empty: bool = False) -> bool:
    """Whether a file is in error, or no step was found at all."""
    is_empty = not any(file["steps"] or file["findings"] for file in files)
    return any(file["error"] for file in files) or (is_empty and not allow_empty)


def exit_status(files: Sequence[FileRecord], allow_empty: bool = False, fail_on: str = "any") -> int:
    if is_unusable(files, allow_empty or (fail_on == "mistake" and bool(files))):
        return 2
    counts = count_verdicts(files)
    if counts["refuted"] or not all(finding["passed"] for file in files for finding in file["findings"]):
        return 1
    if fail_on == "mistake":
        return int(any(is_mistake(step) for file in files for step in file["steps"]))
    return 3 if counts["conditional"] or counts["open"] or counts["unread"] else 0
