"""Showing steps in a REPL, and as mathematics in Jupyter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..latex.dollars import FORMULA
from ..model import Step
from ..printing.boxes import EMPTY, Box, row, words
from ..printing.formats import in_latex, in_plain
from ..printing.layout import Layout
from ..printing.statements import relation, sides
from ..printing.typed import typed
from ..terms import Op, Term
from .manuscript import REFERENCE

_TWO_SIDED: tuple[Op, ...] = ("rel", "similar", "iff", "implies")


class Displayed:
    """Something with steps to show. Showing them checks nothing."""

    def _shown(self) -> Sequence[tuple[Step, str]]:
        """Each step with its verdict, if it has one yet."""
        raise NotImplementedError

    def _unstarted(self) -> Term | None:
        """What to show where there is no step."""
        return None

    def __repr__(self) -> str:
        lines = []
        for left, right, note in self._rows(Layout(flat=True)):
            formula = ("  " if left == EMPTY else "") + in_plain(row(left, right)).strip()
            lines.append(formula if note == EMPTY else f"{formula}    [{in_plain(note)}]")
        return "\n".join(lines)

    def _repr_latex_(self) -> str:
        rows = (" & ".join(map(in_latex, (left, right, EMPTY, note))) for left, right, note in self._rows(Layout()))
        return "$$\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}$$"

    def _rows(self, layout: Layout) -> Iterator[tuple[Box, Box, Box]]:
        """The left side unless the row before ends with it; the rest; the verdict and the reason."""
        if start := self._unstarted():
            yield layout.box(start), EMPTY, EMPTY
        last = None
        for step, verdict in self._shown():
            note = _phrase(": ".join(filter(None, (verdict, step.reason))))
            claim = step.readings[0].claim if step.readings else None
            if claim and claim.op in _TWO_SIDED:
                left, right = sides(layout, claim)
                continues = step.previous is not None and claim.args[0] is last
                yield EMPTY if continues else left, row(relation(layout, claim), right), note
                last = claim.args[1]
            else:
                yield EMPTY, layout.box(claim) if claim else EMPTY, note
                last = None


def _phrase(text: str) -> Box:
    """Words with `$maths$` in them. A reference shows its label."""
    text, parts, position = REFERENCE.sub(r"(\1)", text), list[Box](), 0
    for found in re.finditer(FORMULA, text):
        parts += (words(text[position : found.start()]), typed(found["formula"] or found["display"]))
        position = found.end()
    return row(*parts, words(text[position:]))
