"""What a baseline keeps of a file: sorted, and free of line numbers and prose."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..report.records import FileRecord, FindingRecord, ResultRecord, StepRecord


class StepEntry(NamedTuple):
    claim: str
    verdict: str
    """For an assumed step, its role instead: `definition`, `premise` or `cited`."""
    conditions: tuple[str, ...] = ()
    suspect: bool = False


class ResultEntry(NamedTuple):
    label: str
    statement: str
    definitions: tuple[str, ...] = ()


class FindingEntry(NamedTuple):
    claim: str
    expected: str
    failed: bool = False


class DefinitionEntry(NamedTuple):
    name: str
    value: str


class FileEntry(NamedTuple):
    assumptions: tuple[str, ...] = ()
    definitions: tuple[DefinitionEntry, ...] = ()
    findings: tuple[FindingEntry, ...] = ()
    given: tuple[str, ...] = ()
    results: tuple[ResultEntry, ...] = ()
    skipped: tuple[str, ...] = ()
    steps: tuple[StepEntry, ...] = ()


def file_entry(file: FileRecord) -> FileEntry:
    definitions = {DefinitionEntry(name, value) for name, values in file["definitions"].items() for value in values}
    return FileEntry(
        assumptions=tuple(sorted(file["assumptions"])),
        definitions=tuple(sorted(definitions)),
        findings=tuple(sorted(map(finding_entry, file["findings"]))),
        given=tuple(sorted({text for step in file["steps"] for text in step["given"]})),
        results=tuple(sorted(result_entry(result) for result in file["results"] if not result["faulty"])),
        skipped=tuple(sorted(map(_on_one_line, file["skipped"]))),
        steps=tuple(sorted(map(step_entry, guarded_steps(file)))),
    )


def guarded_steps(file: FileRecord) -> Iterator[StepRecord]:
    """The steps, and the corrections that belong to a finding alone."""
    yield from file["steps"]
    yield from (step for finding in file["findings"] for step in finding["corrections"] if step not in file["steps"])


def step_entry(step: StepRecord) -> StepEntry:
    verdict = step["role"] if step["verdict"] == "assumed" else step["verdict"]
    claim = _on_one_line(step["statement"] or step["reason"])  # a theorem may be cited in words alone
    return StepEntry(claim, verdict, tuple(sorted(step["conditions"])), step["suspect"] is not None)


def result_entry(result: ResultRecord) -> ResultEntry:
    return ResultEntry(result["label"], result["statement"], tuple(result["definitions"]))


def finding_entry(finding: FindingRecord) -> FindingEntry:
    return FindingEntry(finding["quoted"]["statement"], finding["expected"], not finding["passed"])


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
