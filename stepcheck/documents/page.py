"""Reading a whole page: its formulas section by section, then each row with all that the page has said."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, groupby
from operator import attrgetter

from ..latex import OWN_FAILURES, Formula, Notation, ParseError, formula, own_failure
from ..model import InputError, Role, Step, Unchecked
from ..terms import Context, Term
from ..terms.allusions import differentiated
from ..terms.statements import unquantified
from .accounts import unchecked_in
from .chapters import Chapter
from .directives import Directives, Mode, is_skipping_inline, sketch, stated_by
from .files import Kind
from .pool.hypotheses import Pool
from .pool.learning import learn_fact
from .pool.sentences import read_sentence
from .quantities import symbols
from .steps.chains import read_display
from .steps.claims import claimed_rows
from .steps.inline import inline_rows
from .steps.roles import Argument
from .steps.written import WrittenStep
from .symbols.declarations import Declarations
from .symbols.sections import Section, formulas_of, read_lines
from .text.lines import Line
from .text.passages import Layout, Passage
from .verdicts.steps import step_of
from .verdicts.suspects import note_slips


def read_page(chapter: Chapter, assume: Sequence[str], rows: Sequence[WrittenStep]) -> Page:
    """If a pass over all the formulas fails, those on which it fails alone are unread."""
    passages, earlier = Layout((*chapter.earlier, *chapter.pieces)).passages, set(chapter.earlier)
    start = sum(passage.piece in earlier for passage in passages)
    try:
        return Page(passages, assume, start, rows)
    except OWN_FAILURES:
        return Page([_unread_if_failing(passage) for passage in passages], assume, start, rows)


def _unread_if_failing(passage: Passage) -> Passage:
    try:
        Page([passage], ())
    except OWN_FAILURES as error:
        passage.piece.kind, passage.piece.cause = Kind.UNREAD, own_failure(error)
        return replace(passage, layout=None, verb="", argument=None)
    return passage


class Page:
    """The passages before `start` are learnt from and not checked. `rows` are those of the chapters before it."""

    def __init__(
        self, passages: Sequence[Passage], assume: Sequence[str], start: int = 0, rows: Sequence[WrittenStep] = ()
    ) -> None:
        self.rows, self._first_row, self._start = list(rows), len(rows), start
        self.steps: list[Step] = []
        self.shown: dict[Passage, range] = {}
        """The positions of each display's steps."""
        self.skipped: list[str] = []
        self.unchecked: list[Unchecked] = []
        self.inline_steps: list[Step] = []
        self._inline_rows: dict[int, list[tuple[WrittenStep, int]]] = {}
        """For each section, those rows with the number of displayed ones before them."""
        self.pool, self.declarations = Pool(), Declarations()
        options = {text: formula(text) for text in assume}
        self.notation = _notation_of(passages, options)
        self.directives = Directives(_assumed(options, self.notation))
        for statement in self.directives.assumptions:
            self.declarations.state(statement)
        self._run: list[Passage] = []
        # Pass by pass is faster than section by section. The pool is looked up by place, so nothing comes early.
        self._lines = read_lines(passages, self.notation)
        sections = [self._section(list(group)) for _, group in groupby(passages, key=attrgetter("section"))]
        self._uses = _uses_in(sections)
        subscripted = Counter(name for section in sections for name in section.subscripted())
        ends = list(map(self._follow, sections))
        parts = zip(sections, (self._first_row, *ends), ends, strict=False)
        note_slips([(row, one) for one, start, end in parts for row in self.rows[start:end]], subscripted)
        for section, end in zip(sections, ends, strict=True):
            self._add_steps(section, end)
        self._obey()
        self.steps += (Step(row.place, (), row.role, row.text, row.reason) for row in self._without_steps())

    def _without_steps(self, end: int | None = None) -> list[WrittenStep]:
        return self.rows[self._first_row + len(self.steps) : end]

    def _section(self, passages: list[Passage]) -> Section:
        assumptions = [passage for passage in passages if passage.verb == "assume"]
        for fact in sketch(assumptions, self.notation).facts if assumptions else ():
            self.declarations.state(fact)
        return Section(passages, self.notation, self.declarations, self._lines)

    def _follow(self, section: Section) -> int:
        """Add the section's rows, learn from its remarks, and return how many rows there now are."""
        argument = Argument(section, self.rows, self.pool, self.directives, self._uses)
        continued: Passage | None = None
        for passage in section.passages:
            if passage.number < self._start:
                self._recall(passage, section)
            elif passage.piece.kind is Kind.INLINE:
                with self._contained(passage):
                    self._inline(passage, argument, continued)
            elif passage.piece.kind is Kind.DIRECTIVE:
                self._run.append(passage)
            else:
                self._display(passage, argument)
                continued = passage
        return len(self.rows)

    def _recall(self, passage: Passage, section: Section) -> None:
        """What cannot be read here has been reported in its own chapter."""
        with suppress(*OWN_FAILURES):
            if passage.piece.kind is Kind.DIRECTIVE:
                self._run.append(passage)
            elif passage.relates or section.described.get(passage):
                read_sentence(passage, None, section, self.pool)
        if self._run and passage.number + 1 == self._start:
            self.directives.obey(self._run, self.notation)
            self._run = []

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

    def _inline(self, passage: Passage, argument: Argument, continued: Passage | None) -> None:
        section = argument.section
        if afresh := passage.sentence.starts_afresh:
            argument.last = None
        if passage.relates and not (argument.unusual or (self._run and is_skipping_inline(self._run[-1]))):
            rows = inline_rows(passage, section)
            self._inline_rows.setdefault(section.number, []).extend((row, len(self.rows)) for row in rows)
        if passage.relates or section.described.get(passage) or afresh or passage.sentence.generalises:
            explained = continued.number if continued and _continues(continued, passage) else None
            read_sentence(passage, explained, section, self.pool)

    def _add_steps(self, section: Section, end: int) -> None:
        def step(row: WrittenStep) -> Step:
            before = None if row.previous is None else self.rows[row.previous]
            return step_of(row, before, section, self.pool, self.directives)

        self.steps += map(step, self._without_steps(end))
        for row, after in self._inline_rows.get(section.number, ()):
            self.inline_steps.append(replace(step(row), text=row.text, suspect=None, inline_after=after))

    def _obey(self) -> tuple[Mode, bool]:
        """Take in the directives since the last display, and say whether all were read."""
        run, self._run = self._run, []
        mode, unread = self.directives.obey(run, self.notation) if run else (Mode(), [])
        for passage, error in unread:
            self._add_unread(passage, f"in this directive, {error.cause}", error.offset)
        return mode, not unread

    def _add_unread(self, passage: Passage, cause: str, offset: int = 0) -> None:
        piece = passage.piece
        self.rows.append(
            WrittenStep(piece.place(offset), (passage.number, 0), Role.UNREAD, text=piece.written(), reason=cause)
        )

    def _display(self, passage: Passage, argument: Argument) -> None:
        mode, understood = self._obey()
        first = len(self.rows)
        for fact in argument.section.described.get(passage, ()):
            learn_fact(fact, (passage.number, 0), argument.section, self.pool)
        if mode.verb == "skip":
            self.skipped.append(passage.piece.written().strip())
        elif passage.piece.kind is Kind.UNREAD:
            self._add_unread(passage, passage.piece.cause)
        else:
            with self._contained(passage):
                self.unchecked += unchecked_in(passage, argument.section.lines(passage))
                if mode.verb == "claim":
                    self.rows += claimed_rows(passage, self._own_notation(passage, argument.section), first)
                else:
                    read_display(argument, passage, mode.source if mode.verb == "given" else None)
        for row in self.rows[first:] if not understood else ():
            row.doubt = "a directive before it was not read"
        self.shown[passage] = range(first, len(self.rows))

    def _own_notation(self, passage: Passage, section: Section) -> Notation:
        """The notation that the display and the directives about its symbols settle, and nothing else."""
        terms = [term for line in section.lines(passage) for term in line.terms]
        context = self.directives.context(passage.number, *terms)
        return Notation.of(context).surveying(formulas_of([passage]))


def _uses_in(sections: Sequence[Section]) -> dict[str, list[int]]:
    """For each name, the number of the formula of each statement that has it."""
    uses: dict[str, list[int]] = {}
    for section in sections:
        for passage in section.passages:
            for name in (name for line in section.lines(passage) if line.states for name in _names_in(line)):
                uses.setdefault(name, []).append(passage.number)
    return uses


def _names_in(line: Line) -> set[str]:
    """A derivative uses its function's name too."""
    return {name.name for symbol in symbols(line.terms) for name in (symbol, differentiated(symbol)) if name}


def _notation_of(passages: Sequence[Passage], options: dict[str, Formula]) -> Notation:
    """What the page's formulas show of its letters, and its directives, which are read twice to come in any order."""
    notation = Notation().surveying(chain(options.values(), formulas_of(passages)))
    statements = (one for passage in passages if passage.layout for one in passage.layout.statements)
    for name, value, *_ in (one.sides for one in statements if one.links and one.links[0].symbol in ("=", ":=")):
        if name.is_own_function and value.is_elementary:
            notation = notation.defining(name)
    directives = [passage for passage in passages if passage.verb]
    facts = sketch(directives, notation).assume(*_assumed(options, notation)).facts
    declared = notation.including(Context((), tuple(fact for fact in facts if unquantified(fact).op != "rel")))
    notation = notation.including(sketch(directives, declared).assume(*_assumed(options, declared)))
    return replace(notation, bare=notation.bare | (notation.families - notation.functions))


def _continues(display: Passage, inline: Passage) -> bool:
    """Whether an inline formula stands in the rest of the display's sentence, and draws no conclusion from it."""
    return inline.mark in display.sentence.after and not (display.sentence.ended or inline.sentence.concludes)


def _assumed(options: dict[str, Formula], notation: Notation) -> list[Term]:
    statements = []
    for text, option in options.items():
        try:
            statements.append(stated_by(option, notation))
        except ParseError as error:
            raise InputError(f"--assume '{text}', column {error.offset + 1}: {error.cause}") from None
    return statements
