"""The last lines of a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .messages import counted, directive
from .records import FileRecord, count_verdicts

#: A run with fewer undecided steps than this is short enough to read whole.
_LONG_RUN = 5


def summary_of(files: Sequence[FileRecord]) -> list[str]:
    return [*_advice(files), totals(files)]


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
    counts, best = count_verdicts(files), best_directives(files)
    if counts["open"] + counts["conditional"] < _LONG_RUN or not best:
        return []
    lines = [f"  {path}: {directive(path, text)} ({counted(number, 'step')})" for path, text, number in best]
    return ["The directives that the most open or conditional steps lack:", *lines, ""]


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
