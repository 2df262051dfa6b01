"""The report for programs."""

from __future__ import annotations

import json
from collections.abc import Sequence

from .messages import Message
from .records import FileRecord, StepRecord, count_verdicts
from .summary import best_directives

_VERSION = 1
#: What only baselines and terminals need.
_PRIVATE = ("statement", "facts", "values", "source_column")


def as_json(files: Sequence[FileRecord], status: int, regressions: Sequence[Message] | None = None) -> str:
    report: dict[str, object] = {
        "version": _VERSION,
        "status": status,
        "error": None,
        "files": [_file(file) for file in files],
        "counts": count_verdicts(files),
        "directives": [{"path": path, "directive": text, "steps": n} for path, text, n in best_directives(files)],
    }
    if regressions is not None:
        report["regressions"] = [
            {"path": message.path, "line": message.step and message.step["line"], "message": message.headline}
            for message in regressions
        ]
    return json.dumps(report)


def usage_error(message: str) -> str:
    return json.dumps({"version": _VERSION, "status": 2, "error": message, "files": []})


def _file(file: FileRecord) -> dict[str, object]:
    findings = [
        {**finding, "quoted": _step(finding["quoted"]), "corrections": [*map(_step, finding["corrections"])]}
        for finding in file["findings"]
    ]
    return {**file, "steps": [*map(_step, file["steps"])], "findings": findings}


def _step(step: StepRecord) -> dict[str, object]:
    return {key: value for key, value in step.items() if key not in _PRIVATE}
