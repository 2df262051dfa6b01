"""The last lines of a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .messages import counted, directive, place_of
from .records import FileRecord, count_verdicts

#: A run with fewer undecided steps than this is short enough to read whole.
_LONG_RUN = 5
_MOST_ALARMS = 30


def summary_of(files: Sequence[FileRecord]) -> list[str]:
    counts = count_verdicts(files)
    is_long = counts["open"] + counts["conditional"] >= _LONG_RUN
    return [*_advice(files), *_alarms(files), totals(files)] if is_long else [totals(files)]


def best_directives(files: Sequence[FileRecord], most: int = 5) -> list[tuple[str, str, int]]:
    """The directives that the most undecided steps lack, each with its file and the number of those steps."""
    lacking = Counter(
        (step["path"], text)
        for file in files
        for step in file["steps"]
        for text in dict.fromkeys((*step["directives"], *(f"assume {condition}" for condition in step["conditions"])))
    )
    return [(path, text, number) for (path, text), number in lacking.most_common(most)]


def _advice(files: Sequence[FileRecord]) -> list[str]:
    best = best_directives(files)
    lines = [f"  {path}: {directive(path, text)} ({counted(number, 'step')})" for path, text, number in best]
    return ["The directives that the most open or conditional steps lack:", *lines, ""] if lines else []


def _alarms(files: Sequence[FileRecord]) -> list[str]:
    """Where the likely mistakes are, which the undecided steps would otherwise bury."""
    alarms = [step for file in files for step in file["steps"] if step["verdict"] == "refuted" or step["suspect"]]
    lines = [f"  {place_of(step)}" for step in alarms[:_MOST_ALARMS]]
    if len(alarms) > _MOST_ALARMS:
        lines.append(f"  and {len(alarms) - _MOST_ALARMS:,} more")
    return ["The refuted and suspect steps are at:", *lines, ""] if lines else []


def totals(files: Sequence[FileRecord]) -> str:
    counts = count_verdicts(files)
    where = counted(len(files), "file")
    verdicts = ", ".join(f"{number:,} {verdict}" for verdict, number in counts.items() if number)
    parts = [
        f"{counted(sum(counts.values()), 'step')} in {where}: {verdicts}" if verdicts else f"no step found in {where}"
    ]
    if suspects := sum(step["suspect"] is not None for file in files for step in file["steps"]):
        parts.append(counted(suspects, "suspect"))
    passed = [finding["passed"] for file in files for finding in file["findings"]]
    for outcome, word in ((True, "confirmed"), (False, "failed")):
        if outcome in passed:
            parts.append(f"{counted(passed.count(outcome), 'finding')} {word}")
    if errors := sum(file["error"] is not None for file in files):
        parts.append(f"{counted(errors, 'file')} in error")
    return "; ".join(parts)
