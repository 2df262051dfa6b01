"""Showing steps in a REPL, and as mathematics in Jupyter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..model import Step
from ..printing import latex, plain
from ..terms import Term, sym

_SIDE = sym("Z")


class Displayed:
    """Something with steps to show. Showing them checks nothing."""

    def _shown(self) -> Sequence[tuple[int, Step, str]]:
        """Each step with its position and a word or two to put beside it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        rows = [(" ".join(row[:2]).strip() if row[0] else f"  {row[1]}", row[2]) for row in self._rows(plain)]
        return "\n".join(f"{row}    [{note}]" if note else row for row, note in rows)

    def _repr_latex_(self) -> str:
        rows = (
            f"{left} & {right}" + (rf" && \text{{{note}}}" if note else "") for left, right, note in self._rows(latex)
        )
        return "$$\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}$$"

    def _rows(self, written: Callable[[Term], str]) -> Iterator[tuple[str, str, str]]:
        before = None
        for position, step, note in self._shown():
            if step.readings:
                claim = step.readings[0].claim
                if claim.op in ("rel", "similar", "iff", "implies"):
                    continues = step.previous is not None and step.previous == before
                    rest = written(claim.with_args((_SIDE, *claim.args[1:]))).removeprefix("Z").strip()
                    yield "" if continues else written(claim.args[0]), rest, note
                else:
                    yield written(claim), "", note
            before = position
