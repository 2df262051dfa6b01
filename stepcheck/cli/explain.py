"""Show the working of the step at a line: what its author skipped, and the law behind each move. Exit status: 0 it is
proved or assumed; 2 a wrong call, or no step is there; otherwise that of `verify` for this step."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Iterator

from ..handout.contents import Why
from ..handout.explanations import Explainer, sentence
from ..handout.statements import statement_of, writes_ln
from ..model import CheckedSheet, Outcome, Place, Verdict
from ..printing import plain
from ..printing.boxes import EMPTY, row
from ..printing.formats import in_plain
from ..printing.layout import Layout
from ..report.terminal import harmless, show
from ..run import check_paths
from ..run.options import Options, UsageError
from ..run.pool import Pool
from ..run.workings import Workings
from .arguments import add_checking, options_of

_TARGET = re.compile(r"(?P<path>.+?)(?::cell (?P<cell>\d{1,9}))?:(?P<line>\d{1,9})(?::\d+)?:?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    parser.usage = "%(prog)s [options] FILE:LINE ..."


def run(arguments: argparse.Namespace) -> int:
    options = options_of(arguments)
    with Pool(options.jobs) as pool:
        statuses = {_explain(target, options, pool) for target in arguments.paths}
    return next((status for status in (2, 1, 3) if status in statuses), 0)


def _explain(target: str, options: Options, pool: Pool) -> int:
    found = _TARGET.fullmatch(target)
    if not found or os.path.isdir(found["path"]):
        raise UsageError(f"{target}: name a step as FILE:LINE, or in a notebook as 'FILE:cell N:LINE'")
    path, line, cell = found["path"], int(found["line"]), int(found["cell"]) if found["cell"] else None
    (file,) = check_paths([path], options, keep_sheets=True, pool=pool)
    if file.record["error"]:
        show([file.record])
        return 2
    steps = [
        (checked, at, step.place)
        for checked in file.sheets
        for at, step in enumerate(checked.sheet.steps)
        if path == "-" or os.path.realpath(step.place.path) == os.path.realpath(path)
    ]
    here = [
        each for each in steps if each[2].cell == cell and each[2].line <= line <= max(each[2].line, each[2].end_line)
    ]
    if not here:
        nearest = min(
            (place for *_, place in steps), key=lambda place: (place.cell != cell, abs(place.line - line)), default=None
        )
        raise UsageError(f"{target}: no step is there" + (f"; the nearest is at {_where(nearest)}" if nearest else ""))
    for checked, at, _ in here:
        print("\n".join(map(harmless, _explanation(checked, at, Workings(options, pool)))), end="\n\n")
    verdicts = [checked.outcomes[at] for checked, at, _ in here]
    if any(outcome.verdict is Verdict.REFUTED or outcome.suspect for outcome in verdicts):
        return 1
    return 0 if all(outcome.verdict in (Verdict.PROVED, Verdict.ASSUMED) for outcome in verdicts) else 3


def _where(place: Place) -> str:
    return f"{place.path}{f':cell {place.cell}' * (place.cell is not None)}:{place.line}"


def _explanation(checked: CheckedSheet, position: int, workings: Workings) -> Iterator[str]:
    steps, outcome, statement = checked.sheet.steps, checked.outcomes[position], statement_of(checked, position)
    layout = Layout(flat=True, ln=writes_ln([steps[position]]) or writes_ln(steps))
    shown = in_plain(layout.box(statement)) if statement else steps[position].text
    yield f"{_where(steps[position].place)}: {outcome.verdict}: {shown}"
    if outcome.verdict is Verdict.ASSUMED:
        yield f"      Its role is {steps[position].role}, so there is nothing to work out."
        return
    if outcome.verdict is not Verdict.PROVED:
        yield from (f"      {remark}" for remark in _remarks(outcome) if remark)
        if not outcome.conditions:
            yield "      only a proved step has a working"
            return

    def where(at: int) -> str:
        place = steps[at].place
        return (
            f"line {place.line}" if place.cell is None and place.path == steps[position].place.path else _where(place)
        )

    explainer = Explainer(lambda at: sentence(where(at)), layout, layout.box)
    lines = explainer.lines(workings.of(checked, [position])[position])
    if not lines:
        yield from (f"      Warning: {warning}." for warning in workings.warnings(checked))
        yield "      No working was found." + " The proof used these laws." * bool(outcome.rules)
        yield from (text for why in explainer.laws(outcome.rules) for text in _reason(why))
    for line in lines:
        if line.supposing:
            yield f"  Suppose that {in_plain(line.supposing)}."
        if len(lines) > 1:
            yield from ("", f"    {in_plain(line.left)}") if line.left != EMPTY else ()
            yield f"  {in_plain(row(line.relation, line.right)).strip()}"
        yield from (text for why in line.reasons for text in _reason(why))


def _remarks(outcome: Outcome) -> Iterator[str | None]:
    yield outcome.suspect
    if outcome.conditions:
        yield f"the working takes for granted: {'; '.join(map(plain, outcome.conditions))}"
    else:
        point = ", ".join(map(" = ".join, outcome.counterexample.point)) if outcome.counterexample else ""
        yield f"at {point}: " * bool(point) + outcome.reason
    yield outcome.hint


def _reason(why: Why) -> Iterator[str]:
    yield f"        {why.name.plain}" + f":  {why.statement.plain}" * bool(why.statement)
    if why.grounds:
        yield f"          here {why.grounds.plain}"
