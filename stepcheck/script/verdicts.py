"""Checking from Python, without the command line."""

from __future__ import annotations

from collections.abc import Sequence

from ..model import CheckedSheet, Outcome, Step, Verdict
from .display import Displayed
from .manuscript import Manuscript


class Verdicts(Displayed):
    """What the checker says of some steps. It is true if `stepcheck verify` would pass them."""

    def __init__(self, checked: CheckedSheet, positions: Sequence[int] | None) -> None:
        from ..checking.findings import counted_steps
        from ..report.recording import record_of

        counted = counted_steps(checked.sheet)
        self._positions = counted if positions is None else list(positions)
        self._checked = checked
        self._record = record_of(checked.sheet.title, [checked])
        if positions is not None:
            by_position = dict(zip(counted, self._record["steps"], strict=True))
            self._record["steps"] = [by_position[position] for position in positions]
            self._record["findings"] = []

    @property
    def outcomes(self) -> list[Outcome]:
        """For each step in order: its verdict, with any conditions, counterexample and hint."""
        return [self._checked.outcomes[position] for position in self._positions]

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict of each step in order. Each equals its name as a string."""
        return [outcome.verdict for outcome in self.outcomes]

    def __bool__(self) -> bool:
        from ..report.records import exit_status

        return exit_status([self._record]) == 0

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n\n{self._report()}"

    def _repr_markdown_(self) -> str:
        indented = "".join(f"    {line}\n" for line in self._report().splitlines())
        return f"{self._repr_latex_()}\n\n{indented}"

    def _report(self) -> str:
        from ..report.terminal import text_report

        return text_report([self._record])

    def _shown(self) -> list[tuple[Step, str]]:
        steps, outcomes = self._checked.sheet.steps, self._checked.outcomes
        return [(steps[position], outcomes[position].verdict.value) for position in self._positions]


def checked(manuscript: Manuscript, positions: Sequence[int] | None = None) -> Verdicts:
    """The verdicts of the steps at some positions, or of the whole derivation."""
    from ..run import check_sheet

    return Verdicts(check_sheet(manuscript.sheet(finished=False)), positions)
