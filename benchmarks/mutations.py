"""Change a sign or a factor in rows that were proved, and count how many of the changes are caught.

python -m benchmarks.mutations FOLDER [--rows 300] [--seed 0] [-v]
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from stepcheck.documents import read_document
from stepcheck.model import Reading, Sheet, Step, Verdict
from stepcheck.run import check_sheet
from stepcheck.terms import node

_CHAIN_ROW = re.compile(r"\s*(&\s*=|=\s*&|&\s*\\(overset|stackrel)\{.*?\}\{=\})\s*")
_NOT_AN_OPERAND = re.compile(r"_\{[^{}]*\}|_\d|\\(?:eqref|label|tag|text|hspace)\{[^{}]*\}|\\quad.*|%.*")
_HARMLESS = "kept the value"
_SIGN = re.compile(r"[+-](?!\s*\\infty)")
_FACTOR = re.compile(r"(?<![\^\d.])(?<!\^\{)(?<!\^\{-)[2-9](?![\d.])")


def mutant(row, chance):
    """The row with one sign or one numerical factor changed. A row with no such place gains one at its front."""
    start = _CHAIN_ROW.match(row).end()
    bare = _NOT_AN_OPERAND.sub(lambda match: " " * len(match[0]), row)
    pattern = chance.choice((_SIGN, _FACTOR))
    if places := list(pattern.finditer(bare, start)):
        at = chance.choice(places).start()
        new = {"+": "-", "-": "+"}.get(row[at]) or str(int(row[at]) + 1)
        return row[:at] + new + row[at + 1 :]
    start += row.startswith("-", start)
    return row[:start] + ("- " if pattern is _SIGN else r"2 \cdot ") + row[start:]


def step_at(checked, line):
    """The one step that the line holds in full, if there is just one, and its outcome."""
    pairs = zip(checked.sheet.steps, checked.outcomes, strict=True)
    found = [(step, outcome) for step, outcome in pairs if step.place.line <= line <= step.place.end_line]
    return found[0] if len(found) == 1 and found[0][0].place.line == line else None


def proved_rows(folder):
    for page in sorted(folder.rglob("*.md")):
        checked, lines = check_sheet(read_document(page)), page.read_text("utf-8").split("\n")
        for step, outcome in zip(checked.sheet.steps, checked.outcomes, strict=True):
            line = step.place.line
            if outcome.verdict is Verdict.PROVED and _CHAIN_ROW.match(lines[line - 1]) and step_at(checked, line):
                yield page, line, step.readings[outcome.reading]


def changes_value(place, original, changed):
    """Whether the evaluator, which shares no algebra with the prover, finds a point where the new sides differ."""
    before, new = changed.claim.args[:2]
    # Where more of the page's definitions are written out than at first, the side before stands for the old value.
    old = original.claim.args[1] if before is original.claim.args[0] else before
    claim = node("rel", old, new, data="=") if original.claim.op == "rel" else node("iff", old, new)
    reading = Reading(claim, changed.context.given(*original.context.facts))
    return check_sheet(Sheet("", (Step(place, (reading,)),))).outcomes[0].verdict is Verdict.REFUTED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each change that is not caught")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    rows = list(proved_rows(arguments.folder))
    chance.shuffle(rows)
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for page, line, reading in islice(cycle(rows), 2 * arguments.rows):
            if tally.total() - tally[_HARMLESS] == arguments.rows:
                break
            lines = page.read_text("utf-8").split("\n")
            lines[line - 1] = mutant(lines[line - 1], chance)
            copy = Path(folder, page.name)
            copy.write_text("\n".join(lines), "utf-8")
            step, outcome = step_at(check_sheet(read_document(copy)), line)
            result = "suspect" if outcome.suspect else str(outcome.verdict)
            if outcome.verdict in (Verdict.PROVED, Verdict.CONDITIONAL):
                changed = changes_value(step.place, reading, step.readings[outcome.reading])
                result = f"wrongly {result}" if changed else _HARMLESS
            tally[result] += 1
            if arguments.verbose and result not in ("refuted", "suspect", _HARMLESS):
                print(f"{result}: {page.name}:{line} {lines[line - 1].strip()}\n    {outcome.reason}")
    harmless = tally.pop(_HARMLESS, 0)
    share = (tally["refuted"] + tally["suspect"]) / max(tally.total(), 1)
    counts = ", ".join(f"{count} {result}" for result, count in tally.most_common())
    print(f"{tally.total()} changes to {min(len(rows), tally.total())} proved rows: {counts} ({share:.0%} caught)")
    print(f"{harmless} further changes kept the row's value, as -0 does")
    return 0 if share >= 0.9 and not tally["wrongly proved"] else 1


if __name__ == "__main__":
    sys.exit(main())
