"""The report for programs."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence

from .messages import Message
from .records import FileRecord, StepRecord, count_verdicts

_VERSION = 1
#: What only baselines and terminals need.
_PRIVATE = ("statement", "facts", "values", "source_column", "claimed", "plain_conditions")
_MOST_DIRECTIVES = 5


def as_json(files: Sequence[FileRecord], status: int, regressions: Sequence[Message] | None = None) -> str:
    report: dict[str, object] = {
        "version": _VERSION,
        "status": status,
        "error": None,
        "files": [_file(file) for file in files],
        "counts": count_verdicts(files),
        "directives": _most_lacked(files),
    }
    if regressions is not None:
        report["regressions"] = [
            {"path": message.path, "line": message.step and message.step["line"], "message": message.headline}
            for message in regressions
        ]
    return json.dumps(report)


def _most_lacked(files: Sequence[FileRecord]) -> list[dict[str, object]]:
    """The conditions that the most steps lack. An equation is left out, since it is a result and no side condition."""
    lacking = Counter(
        (step["path"], f"assume {condition}")
        for file in files
        for step in file["steps"]
        for condition in step["conditions"]
        if " = " not in re.sub(r"_\{.*?\}", "", condition)
    )
    commonest = lacking.most_common(_MOST_DIRECTIVES)
    return [{"path": path, "directive": text, "steps": number} for (path, text), number in commonest]


def usage_error(message: str) -> str:
    return json.dumps({"version": _VERSION, "status": 2, "error": message, "files": []})


def _file(file: FileRecord) -> dict[str, object]:
    findings = [
        {
            **finding,
            "quoted": public_step(finding["quoted"]),
            "corrections": [*map(public_step, finding["corrections"])],
        }
        for finding in file["findings"]
    ]
    public = {key: value for key, value in file.items() if key != "offers"}
    return {**public, "steps": [*map(public_step, file["steps"])], "findings": findings}


def public_step(step: StepRecord) -> dict[str, object]:
    return {key: value for key, value in step.items() if key not in _PRIVATE}
