"""From checked derivations to the contents of a handout."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from .. import model
from ..checking.findings import counted_steps, failure, findings_of
from ..latex import ParseError, parse
from ..model import CheckedSheet, Outcome, Role, Verdict
from ..printing.boxes import EMPTY, Box, row
from ..printing.formats import in_latex
from ..printing.layout import Layout
from ..printing.statements import relation, sides
from ..printing.typed import typed
from ..run.files import DOCUMENT_SUFFIXES
from ..run.workings import Workings
from ..terms import Term
from ..working import Working
from .blanks import Blanks, Mask, formulas_in_words, stand_in_for
from .contents import Block, Display, Edition, Finding, Handout, Heading, Part, Prose, Remark, Step, Why, WorkedLine
from .counterexamples import as_formulas
from .directives import SKIP, Directives
from .examples import worked
from .exercises import Hints, parts_of, room_for
from .explanations import Explainer, sentence
from .numbers import SourceLines, numbered
from .prose import Reader, Text
from .statements import (
    blocks_of,
    continues,
    displays_of,
    has_sides,
    reading_of,
    shown_steps,
    statement_of,
    unstated,
    writes_ln,
)

_SETTLED = (Verdict.PROVED, Verdict.ASSUMED)
_MARKS = {
    Role.DEFINITION: "definition",
    Role.PREMISE: "assumed",
    Role.CITED: "cited",
    "up_to_constant": "up to a constant",
    "same_maximiser": "same maximiser",
}


def verifies(checked: CheckedSheet) -> bool:
    settled = all(checked.outcomes[position].verdict in _SETTLED for position in counted_steps(checked.sheet))
    return settled and not any(failure(checked, finding) for finding in findings_of(checked.sheet))


def outline(
    sheets: Sequence[CheckedSheet],
    workings: Workings,
    edition: Edition = Edition.FULL,
    title: str | None = None,
    *,
    explained: bool = False,
    detail: bool = False,
) -> Handout:
    """One derivation; or, with a title or several derivations, a pack whose steps are numbered 1.1, 1.2, ...

    Finding the workings takes time, so the steps have them only if they are to be `explained`.
    """
    pack, figures = title is not None or len(sheets) > 1, count(1)
    parts = tuple(
        _Outliner(checked, workings, edition, f"{number}." * pack, figures, explained=explained).part()
        for number, checked in enumerate(sheets, 1)
    )
    heading = Reader({}, typed).phrase(title or "Derivations") if pack else parts[0].title
    return Handout(heading, edition, parts, pack, detail)


def _as_typed(source: str, side: Term) -> Box | None:
    """The author's own signs and brackets, provided that they read as the side that was checked."""
    box = typed(source)
    with suppress(ParseError):
        return box if parse(in_latex(box)) is side else None
    return None


def _with_sides(outcome: Outcome) -> model.Counterexample | None:
    """A step that fails in a limit, or by its dimensions, has no values of its sides to show."""
    return outcome.counterexample if outcome.counterexample and outcome.counterexample.right else None


def _explanation(outcome: Outcome) -> str:
    """The checker's remarks as sentences, without one that the counterexample or the conditions would repeat."""
    remarks = (outcome.suspect, None if _with_sides(outcome) or outcome.conditions else outcome.reason, outcome.hint)
    return " ".join(
        re.sub(r"^(a |[a-z]{2})", lambda start: start[0].capitalize(), remark.rstrip(".")) + "."
        for remark in remarks
        if remark
    )


def _at_first_relation(box: Box) -> tuple[Box, Box, Box]:
    """The sides of a statement such as `x ∈ S` or `X random`, so that it lines up with equations."""
    joints = [at for at, part in enumerate(box.parts) if part.kind in ("relation", "text")]
    if box.form != "row" or len(joints) != 1:
        return EMPTY, EMPTY, box
    left, (joint, *right) = row(*box.parts[: joints[0]]), box.parts[joints[0] :]
    return (left, joint, row(*right)) if joint.kind == "relation" and right else (left, EMPTY, row(joint, *right))


class _Outliner:
    def __init__(
        self,
        checked: CheckedSheet,
        workings: Workings,
        edition: Edition,
        prefix: str,
        figures: Iterator[int],
        *,
        explained: bool,
    ) -> None:
        self.checked, self.steps, self.figures = checked, checked.sheet.steps, figures
        self.worksheet = edition is Edition.WORKSHEET
        self.blocks, self.layout = blocks_of(checked.sheet), Layout(ln=writes_ln(self.steps))
        order = shown_steps(self.blocks)
        self.edition, self.explained = edition, explained and not self.worksheet
        self.numbers = numbered(self.steps, order, prefix)
        self.source_lines = SourceLines(self.steps, self.numbers)
        blanks = None if edition is Edition.FULL else Blanks(checked, order)
        self.blanks = blanks.positions if blanks else set()
        self.mask = Mask({}, {})
        if blanks and self.worksheet:
            hidden = [(self.numbers[at], at) for at in sorted(self.blanks)]
            self.mask = Mask(
                {name: blanks.secrets[at] for name, at in hidden}, {name: blanks.solved[at] for name, at in hidden}
            )
        proved = [at for at in order if checked.outcomes[at].verdict is Verdict.PROVED]
        self.workings = workings.of(checked, proved if self.explained else self.blanks.intersection(proved))
        self.explainer, self.ln_explainer = self._explainer(self.layout), self._explainer(Layout(ln=True))
        self.hints = Hints(self.explainer, lambda term: self.mask.term(term) is not term)
        labels = {step.label: self.numbers[at] for at, step in enumerate(self.steps) if step.label}
        self.reader = Reader(labels, self.mask.typed)
        is_page = any(step.place.path.lower().endswith(DOCUMENT_SUFFIXES) for step in self.steps[:1])
        self.heading = self.reader.markdown_heading if is_page else self.reader.phrase
        self.reason = self.reader.latex_phrase if is_page else self.reader.phrase
        self.directives = Directives(checked, fresh=prefix in ("", "1."))
        self.counted = counted_steps(checked.sheet)
        self.chained = {at for block in self.blocks if isinstance(block, model.Chain) for at in block.steps}
        self.findings: list[Finding] = []

    def part(self) -> Part:
        sheet, outcomes = self.checked.sheet, self.checked.outcomes
        headings = [block for block in self.blocks if isinstance(block, model.Heading)]
        if headings and (headings[0].level, headings[0].text) == (1, sheet.title):
            self.blocks.remove(headings.pop(0))
        top = min((heading.level for heading in headings), default=1)
        blocks = tuple(shown for at in range(len(self.blocks)) for shown in self._block(at, top))
        counts = Counter(outcomes[position].verdict for position in self.counted)
        premises = {
            statement_of(self.checked, at): self.numbers[at]
            for at in self.numbers
            if self.steps[at].role is Role.PREMISE
        }
        doubtful = {at for at in self.counted if outcomes[at].verdict not in _SETTLED}
        doubtful.update(finding.quoted for finding in findings_of(sheet) if failure(self.checked, finding))
        facts, definitions = unstated(self.checked)
        return Part(
            title=self.heading(sheet.title),
            assumptions=tuple(
                (self._formula(fact), premises.get(fact)) for fact in dict.fromkeys((*sheet.assumptions, *facts))
            ),
            definitions=self._formulas(definitions),
            blocks=blocks,
            counts={verdict.value: counts[verdict] for verdict in Verdict if counts[verdict]},
            findings=tuple(self.findings),
            assumed=tuple(self._row(at) for at in self.numbers if outcomes[at].verdict is Verdict.ASSUMED),
            verified=verifies(self.checked),
            skipped=len(sheet.skipped),
            doubts=tuple(self.numbers[at] for at in self.numbers if at in doubtful),
        )

    def _block(self, at: int, top: int) -> Iterator[Block]:
        match block := self.blocks[at]:
            case model.Heading():
                yield Heading(self.heading(block.text), min(3, block.level - top + 1))
            case model.Prose() if block.markdown.strip():
                yield Prose(self.reader.markdown(block.markdown))
            case model.Chain():
                yield from (self._display(positions) for positions in displays_of(self.checked, block.steps))
            case model.Finding():
                self.findings.append(self._finding(block))
                yield self.findings[-1]
            case model.Example():
                example = worked(block, self.reader.phrase, self._formula, self.figures, self.edition, self._after(at))
                if example.tables or example.values or example.results or example.figures:
                    yield example

    def _after(self, at: int) -> Iterator[Term]:
        """The formulas that follow a block."""
        later = self.blocks[at + 1 :]
        yield from filter(None, (statement_of(self.checked, position) for position in shown_steps(later)))
        yield from formulas_in_words(self.checked.sheet, later)

    def _formula(self, term: Term) -> Box:
        return self.layout.box(self.mask.term(term))

    def _explainer(self, layout: Layout) -> Explainer:
        return Explainer(
            lambda at: Text("reference", value=self.numbers[at]), layout, lambda term: layout.box(self.mask.term(term))
        )

    def _formulas(self, terms: Iterable[Term]) -> tuple[Box, ...]:
        return tuple(map(self._formula, dict.fromkeys(terms)))

    def _display(self, positions: list[int], *, quoted: bool = False, restated: bool = False) -> Display | Remark:
        rows: list[Step] = []
        for before, position in zip([None, *positions], positions, strict=False):
            first, *rest = self._exercise(position) if position in self.blanks else [self._row(position)]
            rows += (
                replace(first, left=EMPTY)
                if before is not None and continues(self.checked, before, position)
                else first,
                *rest,
            )
        if quoted or restated:
            rows = [replace(each, restated=restated, doubtful=each.doubtful and not quoted) for each in rows]
        if rows[0].right == EMPTY:
            return Remark(rows[0])
        unchecked = quoted or restated or self.worksheet or not statement_of(self.checked, positions[0])
        return Display(tuple(rows), SKIP if unchecked else self.directives.before(positions))

    def _exercise(self, position: int) -> list[Step]:
        """The rows of a blank. Its parts are numbered 7.i and 7.ii, and the last has the number of the step."""
        whole, statement = self._row(position), statement_of(self.checked, position)
        assert statement
        parts, rows = parts_of(statement, self.workings.get(position, ())), []
        for at, part in enumerate(parts):
            working, moves = self._working(position, part.working)
            shown = replace(whole, working=working, moves=moves)
            if part is not parts[-1]:
                shown = replace(shown, number=whole.number.part(at), right=sides(self.layout, part.statement)[1])
            if self.worksheet:
                shown = replace(shown, right=room_for(part.statement.args[1] if has_sides(statement) else statement))
            given = sentence() if at else whole.reason
            reason = self.hints.of(given, part.reasons, self.checked.outcomes[position].rules)
            rows.append(replace(shown, left=EMPTY if at else shown.left, reason=reason))
        return rows

    def _working(self, position: int, working: Working) -> tuple[tuple[WorkedLine, ...], tuple[Why, ...]]:
        """The lines that a step skips, or else what it does in one."""
        outcome = self.checked.outcomes[position]
        if not self.explained or outcome.verdict is not Verdict.PROVED:
            return (), ()
        explainer = self.ln_explainer if writes_ln([self.steps[position]]) else self.explainer
        lines = explainer.lines(working)
        if len(lines) > 1:
            return lines, ()
        return (), lines[0].reasons if lines else explainer.laws(outcome.rules)

    def _row(self, position: int) -> Step:
        step, outcome = self.steps[position], self.checked.outcomes[position]
        reading, hidden = reading_of(self.checked, position), self.worksheet and position in self.blanks
        used = dict.fromkeys((*reading.uses, *(lemma.step for lemma in reading.lemmas))) if reading else {}
        shown = Step(
            self.numbers[position],
            step.role,
            outcome.verdict,
            self._mark(position),
            self.reason("" if outcome.verdict is Verdict.UNREAD else step.reason),
            *self._sides(position, hidden=hidden),
            source="" if reading else step.text,
            blank=position in self.blanks,
            doubtful=outcome.verdict not in _SETTLED,
            uses=tuple(self.numbers[at] for at in used if at is not None),
        )
        if hidden:
            return shown
        quiet = outcome.verdict in _SETTLED or (self.worksheet and reading) or outcome.verdict is step.expected
        working, moves = self._working(position, self.workings.get(position, ()))
        return replace(
            shown,
            working=working,
            moves=moves,
            explanation="" if quiet else self.source_lines.renumbered(_explanation(outcome), position),
            counterexample=as_formulas(example) if (example := _with_sides(outcome)) else None,
            conditions=self._formulas(outcome.conditions),
            rules=outcome.rules,
            inferences=reading.inferences if reading and not self.worksheet else (),
            facts=self._formulas(reading.context.facts) if reading else (),
        )

    def _mark(self, position: int) -> str:
        statement, role = statement_of(self.checked, position), self.steps[position].role
        return _MARKS.get(
            statement.similarity if statement and statement.op == "similar" and role is Role.CLAIM else role, ""
        )

    def _sides(self, position: int, *, hidden: bool) -> tuple[Box, Box, Box]:
        statement = statement_of(self.checked, position)
        if statement is None:
            unread = self.checked.outcomes[position].verdict is Verdict.UNREAD
            return EMPTY, EMPTY, EMPTY if unread else self.mask.typed(self.steps[position].text)
        if not has_sides(statement):
            return (EMPTY, EMPTY, room_for(statement)) if hidden else _at_first_relation(self._formula(statement))
        whole, before = self.mask.term(statement), self.steps[position].previous
        if whole.op != statement.op and not hidden:
            return EMPTY, EMPTY, self.layout.box(whole)
        args = list(whole.args if whole.op == statement.op else map(self.mask.term, statement.args))
        if self.worksheet and before is not None and before in self.blanks:
            args[0] = stand_in_for(self.numbers[before])
        left, right = sides(self.layout, statement.with_args(args))
        if written := self.steps[position].typed:
            left, right = _as_typed(written[0], args[0]) or left, _as_typed(written[1], args[1]) or right
        return left, relation(self.layout, statement), room_for(statement.args[1]) if hidden else right

    def _finding(self, finding: model.Finding) -> Finding:
        remark: Text | None = self.reader.markdown(finding.remark) if finding.remark.strip() else None
        return Finding(
            number=len(self.findings) + 1,
            title=self.reader.phrase(finding.title),
            quoted=self._display([finding.quoted], quoted=True),
            row=self._row(finding.quoted),
            corrections=tuple(
                self._display(positions, restated=positions[0] in self.chained)
                for positions in displays_of(self.checked, finding.corrections)
            ),
            remark=remark,
            failure=failure(self.checked, finding),
        )
