"""The last lines of a report: what is left of each file once its mistakes are shown, and the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from .messages import abridged, conditions_of, counted, is_shown_in_full, place_of, readings_of
from .records import FileRecord, StepRecord, count_verdicts, is_mistake, is_problem

#: The characters of an indented line on a narrow terminal.
_WIDTH = 78
_MOST_MISTAKES = 30


def remainders(files: Sequence[FileRecord]) -> list[tuple[str, list[str]]]:
    """For each file or input with problems that are not shown in full, at most three lines on them."""
    by_path: dict[str, dict[str, StepRecord]] = {}
    for step in (step for file in files for step in file["steps"] if is_problem(step) and not is_shown_in_full(step)):
        by_path.setdefault(step["path"], {})[place_of(step)] = step
    return [(path, list(_remainder(list(steps.values())))) for path, steps in by_path.items()]


def _remainder(steps: Sequence[StepRecord]) -> Iterator[str]:
    if conditional := [step for step in steps if step["verdict"] == "conditional"]:
        needs = _signs_joined([text for step in conditional for text in (*conditions_of(step), *readings_of(step))])
        likeliest = sorted(needs, key=lambda text: (len(text) > _WIDTH // 3, -needs[text], len(text)))
        yield _fitted("takes for granted ", likeliest, f": {counted(len(conditional), 'step')}")
    if undecided := [step for step in steps if step["verdict"] == "open"]:
        yield _lines("not decided: ", undecided)
    if unread := [step for step in steps if step["verdict"] == "unread"]:
        yield f"{_lines('not read: ', unread)} ({'first: ' * (len(unread) > 1)}{abridged(unread[0]['reason'], 40)})"


def _signs_joined(conditions: Sequence[str]) -> Counter[str]:
    """How often each is needed. Beside `x > 0`, or beside each other, `x ≠ 0` and `x ≥ 0` count as that."""
    present, needs = set(conditions), Counter[str]()
    for text in conditions:
        if text.endswith((" ≠ 0", " ≥ 0")):
            strict, halves = f"{text[:-4]} > 0", {f"{text[:-4]} ≠ 0", f"{text[:-4]} ≥ 0"}
            text = strict if strict in present or halves <= present else text
        needs[text] += 1
    return needs


def _lines(lead: str, steps: Sequence[StepRecord]) -> str:
    """Neighbouring lines are given as a range."""
    runs: list[tuple[int | None, int, int]] = []
    for cell, line in dict.fromkeys((step["cell"], step["line"]) for step in steps):
        goes_on = runs and runs[-1][0] == cell and runs[-1][2] + 1 == line
        runs.append((cell, runs.pop()[1] if goes_on else line, line))
    names = [
        f"cell {cell}:" * (cell is not None) + f"{first}" + f"-{last}" * (last > first) for cell, first, last in runs
    ]
    noun = "" if runs[0][0] is not None else "lines " if len(runs) > 1 or runs[0][2] > runs[0][1] else "line "
    return _fitted(lead + noun, names, "")


def _fitted(lead: str, items: Sequence[str], trail: str) -> str:
    """One line with as many of the items as it has room for."""

    def line(count: int) -> str:
        more = f" and {len(items) - count:,} more" * (count < len(items))
        return lead + ", ".join(items[:count]) + more + trail

    count = next((count for count in range(min(len(items), _WIDTH), 1, -1) if len(line(count)) <= _WIDTH), 1)
    if (excess := len(line(count)) - _WIDTH) > 0:
        items = [items[0][: -excess - 1] + "…", *items[1:]]
    return line(count)


def summary_of(files: Sequence[FileRecord], *, is_long: bool = False) -> list[str]:
    """A long report says again where the mistakes are, since they have left the screen."""
    steps = [step for file in files for step in file["steps"]]
    mistakes = [f"  {place_of(step)}" for step in steps if is_long and is_mistake(step)]
    if len(mistakes) > _MOST_MISTAKES:
        mistakes[_MOST_MISTAKES:] = [f"  and {len(mistakes) - _MOST_MISTAKES:,} more"]
    lines = ["The mistakes, shown in full above, are at:", *mistakes, ""] if mistakes else []
    return [*lines, totals(files)]


def next_moves(files: Sequence[FileRecord]) -> str:
    """How to learn more about the steps that were only summed up."""
    left = {
        step["verdict"] for file in files for step in file["steps"] if is_problem(step) and not is_shown_in_full(step)
    }
    if "conditional" in left:
        return "-v explains each step; `stepcheck annotate` states what is taken for granted"
    return "-v explains each step"


def totals(files: Sequence[FileRecord]) -> str:
    counts = count_verdicts(files)
    where = counted(len(files), "file")
    verdicts = ", ".join(
        f"{number:,} {verdict}" + " (not checked)" * (verdict == "assumed")
        for verdict, number in counts.items()
        if number
    )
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
