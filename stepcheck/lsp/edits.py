"""A first answer to an edit of a long text: the mistakes on the changed lines, among the last verdicts on the rest."""

from __future__ import annotations

from typing import NamedTuple

from ..report.records import FileRecord, StepRecord, is_mistake


class Edit(NamedTuple):
    """The lines of the new text that differ from the old, and how far those after them have moved."""

    first: int
    last: int
    shift: int

    @staticmethod
    def between(old: str, new: str) -> Edit:
        before, after = old.split("\n"), new.split("\n")
        head = _common(before, after)
        tail = _common(before[head:][::-1], after[head:][::-1])
        return Edit(head + 1, max(head + 1, len(after) - tail), len(after) - len(before))

    def touches(self, step: StepRecord) -> bool:
        return step["line"] <= self.last and step["end_line"] >= self.first


def _common(one: list[str], other: list[str]) -> int:
    differing = (at for at, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(differing, min(len(one), len(other)))


def updated(earlier: FileRecord, edit: Edit, nearby: FileRecord) -> FileRecord:
    """Only a mistake is taken from the `nearby` text, since the rest of the page may settle what is open there."""
    own = [step for step in nearby["steps"] if step["path"] == nearby["path"]]
    lines = {step["line"] for step in own if edit.touches(step)}
    fresh = [step for step in own if edit.touches(step) or step["previous_line"] in lines]
    lines |= {step["line"] for step in fresh}
    moved = (_moved(step, edit) for step in earlier["steps"] if step["path"] == earlier["path"])
    kept = [step for step in moved if step and step["line"] not in lines]
    record = earlier.copy()
    record["steps"], record["notes"] = sorted([*kept, *filter(is_mistake, fresh)], key=lambda step: step["line"]), []
    return record


def _moved(step: StepRecord, edit: Edit) -> StepRecord | None:
    """None if the edit has changed it."""
    if step["end_line"] < edit.first:
        return step
    if step["line"] <= edit.last - edit.shift:
        return None
    moved = step.copy()
    moved["line"] += edit.shift
    moved["end_line"] += edit.shift
    if (previous := step["previous_line"]) and previous > edit.last - edit.shift:
        moved["previous_line"] = previous + edit.shift
    return moved
