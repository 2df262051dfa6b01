"""Reading a whole page: its formulas section by section, then each row with all that the page has said."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, groupby
from operator import attrgetter

from ..latex import OWN_FAILURES, Formula, Notation, ParseError, formula, own_failure
from ..model import InputError, Role, Step, Unchecked
from ..terms import Context, Term
from .accounts import unchecked_in
from .directives import Directives, Mode, is_skipping_inline, sketch, stated_by
from .doubts import Doubt
from .files import Kind
from .knowledge import Knowledge
from .quantities import unquantified
from .readings.reader import Reader
from .roles.chains import read_display
from .roles.claims import claimed_rows
from .roles.course import Course
from .roles.inline import inline_rows
from .roles.remarks import read_remark
from .roles.rows import Row
from .symbols.declarations import Declarations
from .symbols.sections import Section, formulas_of, read_lines
from .text.passages import Passage

_EXPLAINING = ("where", "with", "for ", "if ", "provided", "when", "since", "because", "as ")


def read_page(passages: Sequence[Passage], assume: Sequence[str]) -> Page:
    """If a pass over all the formulas fails, those on which it fails alone are unread."""
    try:
        return Page(passages, assume)
    except OWN_FAILURES:
        return Page([_unread_if_failing(passage) for passage in passages], assume)


def _unread_if_failing(passage: Passage) -> Passage:
    try:
        Page([passage], ())
    except OWN_FAILURES as error:
        passage.piece.kind, passage.piece.cause = Kind.UNREAD, own_failure(error)
        return replace(passage, layout=None, verb="", argument=None)
    return passage


class Page:
    def __init__(self, passages: Sequence[Passage], assume: Sequence[str]) -> None:
        self.rows: list[Row] = []
        self.steps: list[Step] = []
        self.shown: dict[Passage, range] = {}
        """The positions of each display's steps."""
        self.skipped: list[str] = []
        self.unchecked: list[Unchecked] = []
        self.inline_steps: list[Step] = []
        self._inline_rows: dict[int, list[tuple[Row, int]]] = {}
        """For each section, those rows with the number of displayed ones before them."""
        self.knowledge, self.declarations = Knowledge(), Declarations()
        options = {text: formula(text) for text in assume}
        self.notation = _notation_of(passages, options)
        self.directives = Directives(_assumed(options, self.notation))
        for statement in self.directives.assumptions:
            self.declarations.state(statement)
        self._run: list[Passage] = []
        # Pass by pass is faster than section by section. Knowledge is looked up by place, so none comes early.
        self._lines = read_lines(passages, self.notation)
        sections = [self._section(list(group)) for _, group in groupby(passages, key=attrgetter("section"))]
        ends = list(map(self._follow, sections))
        for section, end in zip(sections, ends, strict=True):
            self._add_steps(section, end)
        self._obey()
        self.steps += (Step(row.place, (), row.role, row.text, row.reason) for row in self.rows[len(self.steps) :])

    def _section(self, passages: list[Passage]) -> Section:
        assumptions = [passage for passage in passages if passage.verb == "assume"]
        for fact in sketch(assumptions, self.notation).facts if assumptions else ():
            self.declarations.state(fact)
        return Section(passages, self.notation, self.declarations, self._lines)

    def _follow(self, section: Section) -> int:
        """Add the section's rows, learn from its remarks, and return how many rows there now are."""
        course = Course(section, self.rows, self.knowledge, self.directives)
        continued: Passage | None = None
        for passage in section.passages:
            if passage.piece.kind is Kind.INLINE:
                with self._contained(passage):
                    self._inline(passage, course, continued)
            elif passage.piece.kind is Kind.DIRECTIVE:
                self._run.append(passage)
            else:
                self._display(passage, course)
                continued = passage
        return len(self.rows)

    @contextmanager
    def _contained(self, passage: Passage) -> Iterator[None]:
        """A failure of our own costs the formula, and not the file."""
        first = len(self.rows)
        try:
            yield
        except OWN_FAILURES as error:
            for row in self.rows[first:]:  # others may already refer to them
                row.role, row.claim, row.reason = Role.UNREAD, None, own_failure(error)
            if len(self.rows) == first:
                self._add_unread(passage, own_failure(error))

    def _inline(self, passage: Passage, course: Course, continued: Passage | None) -> None:
        section = course.section
        if afresh := passage.sentence.starts_afresh:
            course.equations.clear()
        if passage.relates and not (course.unusual or (self._run and is_skipping_inline(self._run[-1]))):
            rows = inline_rows(passage, section)
            self._inline_rows.setdefault(section.number, []).extend((row, len(self.rows)) for row in rows)
        if passage.relates or section.described.get(passage) or afresh:
            explained = continued.number if continued and _continues(continued, passage) else None
            read_remark(passage, explained, section, self.knowledge)

    def _add_steps(self, section: Section, end: int) -> None:
        reader = Reader(section, self.knowledge, self.directives)
        for row in self.rows[len(self.steps) : end]:
            self.steps.append(reader.step(row, None if row.previous is None else self.steps[row.previous]))
        for row, after in self._inline_rows.get(section.number, ()):
            step = reader.step(row, None)
            readings = tuple(reading for reading in step.readings if not reading.mend)
            self.inline_steps.append(replace(step, readings=readings, text=row.text, suspect=None, inline_after=after))

    def _obey(self) -> tuple[Mode, bool]:
        """Take in the directives since the last display, and say whether all were read."""
        run, self._run = self._run, []
        mode, unread = self.directives.obey(run, self.notation) if run else (Mode(), [])
        for passage, error in unread:
            self._add_unread(passage, f"in this directive, {error.cause}", error.offset)
        return mode, not unread

    def _add_unread(self, passage: Passage, cause: str, offset: int = 0) -> None:
        piece = passage.piece
        self.rows.append(Row(piece.place(offset), (passage.number, 0), Role.UNREAD, text=piece.written(), reason=cause))

    def _display(self, passage: Passage, course: Course) -> None:
        mode, understood = self._obey()
        first = len(self.rows)
        if mode.verb == "skip":
            self.skipped.append(passage.piece.written().strip())
        elif passage.piece.kind is Kind.UNREAD:
            self._add_unread(passage, passage.piece.cause)
        else:
            with self._contained(passage):
                self.unchecked += unchecked_in(passage, course.section.lines(passage))
                if mode.verb == "claim":
                    self.rows += claimed_rows(passage, self._own_notation(passage, course.section), first)
                else:
                    read_display(course, passage, mode.source if mode.verb == "given" else None)
        for row in self.rows[first:] if not understood else ():
            row.doubt = Doubt("a directive before it was not read", firm=True)
        self.shown[passage] = range(first, len(self.rows))

    def _own_notation(self, passage: Passage, section: Section) -> Notation:
        """The notation that the display and the directives about its symbols settle, and nothing else."""
        terms = [term for line in section.lines(passage) for term in line.terms]
        context = self.directives.context(passage.number, *terms)
        return Notation.of(context).surveying(formulas_of([passage]))


def _notation_of(passages: Sequence[Passage], options: dict[str, Formula]) -> Notation:
    """What the page's formulas show of its letters, and its directives, which are read twice to come in any order."""
    notation = Notation().surveying(chain(options.values(), formulas_of(passages)))
    directives = [passage for passage in passages if passage.verb]
    facts = sketch(directives, notation).assume(*_assumed(options, notation)).facts
    declared = notation.including(Context((), tuple(fact for fact in facts if unquantified(fact).op != "rel")))
    notation = notation.including(sketch(directives, declared).assume(*_assumed(options, declared)))
    return replace(notation, bare=notation.bare | (notation.families - notation.functions))


def _continues(display: Passage, inline: Passage) -> bool:
    """Whether an inline formula stands in a clause such as "where ..." that explains the display."""
    clause = display.sentence.after.lstrip(", ")
    return clause.startswith(_EXPLAINING) and inline.mark in clause


def _assumed(options: dict[str, Formula], notation: Notation) -> list[Term]:
    statements = []
    for text, option in options.items():
        try:
            statements.append(stated_by(option, notation))
        except ParseError as error:
            raise InputError(f"--assume '{text}', column {error.offset + 1}: {error.cause}") from None
    return statements
