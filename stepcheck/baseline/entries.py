"""What a baseline keeps of a file: sorted, and free of line numbers and prose."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..report.records import FileRecord, FindingRecord, ResultRecord, StepRecord

VERSION = 2


class StepEntry(NamedTuple):
    claim: str
    verdict: str
    """For an assumed step, its role instead: `definition`, `premise` or `cited`."""
    conditions: tuple[str, ...] = ()
    suspect: bool = False
    given: tuple[str, ...] = ()
    """All that is in force there and that no step checks: assumptions, qualifiers, kinds and facts from the text."""
    definitions: tuple[str, ...] = ()
    """As equations."""

    @property
    def fate(self) -> StepEntry:
        """The claim and how it fared, without what it rests on."""
        return StepEntry(self.claim, self.verdict, self.conditions, self.suspect)

    @property
    def holds(self) -> bool:
        return self.verdict in ("proved", "conditional")


class ResultEntry(NamedTuple):
    label: str
    statement: str
    given: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()


class FindingEntry(NamedTuple):
    claim: str
    expected: str
    failed: bool = False


class DefinitionEntry(NamedTuple):
    name: str
    value: str

    @property
    def equation(self) -> str:
        return f"{self.name} = {self.value}"


class FileEntry(NamedTuple):
    version: int = VERSION
    """That of the baseline in which the file was last recorded."""
    assumptions: tuple[str, ...] = ()
    definitions: tuple[DefinitionEntry, ...] = ()
    findings: tuple[FindingEntry, ...] = ()
    given: tuple[str, ...] = ()
    """In version 1, what any proof took from the text."""
    results: tuple[ResultEntry, ...] = ()
    skipped: tuple[str, ...] = ()
    steps: tuple[StepEntry, ...] = ()


def file_entry(file: FileRecord) -> FileEntry:
    definitions = {DefinitionEntry(name, value) for name, values in file["definitions"].items() for value in values}
    return FileEntry(
        assumptions=tuple(sorted(file["assumptions"])),
        definitions=tuple(sorted(definitions)),
        findings=tuple(sorted(map(finding_entry, file["findings"]))),
        results=tuple(sorted(result_entry(result) for result in file["results"] if not result["faulty"])),
        skipped=tuple(sorted(map(_on_one_line, file["skipped"]))),
        steps=tuple(sorted(map(step_entry, guarded_steps(file)))),
    )


def guarded_steps(file: FileRecord) -> Iterator[StepRecord]:
    """The steps, and the corrections that belong to a finding alone."""
    yield from file["steps"]
    yield from (step for finding in file["findings"] for step in finding["corrections"] if step not in file["steps"])


def step_entry(step: StepRecord) -> StepEntry:
    return StepEntry(
        _on_one_line(step["statement"] or step["reason"]),  # a theorem may be cited in words alone
        step["role"] if step["verdict"] == "assumed" else step["verdict"],
        tuple(sorted(step["conditions"])),
        step["suspect"] is not None,
        tuple(sorted(step["facts"])),
        tuple(sorted(DefinitionEntry(*known).equation for known in step["values"].items())),
    )


def result_entry(result: ResultRecord) -> ResultEntry:
    return ResultEntry(result["label"], result["statement"], tuple(result["given"]), tuple(result["definitions"]))


def finding_entry(finding: FindingRecord) -> FindingEntry:
    return FindingEntry(finding["quoted"]["statement"], finding["expected"], not finding["passed"])


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
