"""Cutting expanded TeX into words, formulas, headings and directives."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from ..clues import PROSE, RELATION, holds_display
from ..document import Document, is_missing_input
from ..environments import DISPLAYS, INNER, TABLES
from ..source import Kind, Piece, Source
from . import conditionals, overlays
from .expander import Expander
from .formulas import OpenFormula
from .fragments import directive
from .inputs import Inputs
from .kernel import kernel
from .pieces import piece_of
from .tokens import FAULT, Input, Missing, Overflow, Token, is_blank_line, text_of
from .verbatim import Verbatim

_LEVELS = {r"\title": 0, r"\part": 1, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4}
_OPENERS = {
    r"\(": (Kind.INLINE, r"\)"),
    r"\begin{math}": (Kind.INLINE, r"\end{math}"),
    r"\[": (Kind.DISPLAY, r"\]"),
    **{rf"\begin{{{name}}}": (Kind.DISPLAY, rf"\end{{{name}}}") for name in DISPLAYS},
}
#: None of these can stand in a formula, so one that is open there was never closed.
_INTERRUPTING = frozenset(
    (r"\[", r"\begin{document}", r"\end{document}", r"\end{frame}", r"\chapter", r"\section", r"\subsection")
).union(rf"\begin{{{name}}}" for name in DISPLAYS - INNER)
_PROSE = re.compile(PROSE)


class TexReader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tex = Expander(kernel(), scoped=not document.markdown)
        self.inputs, self._verbatim = Inputs(self), Verbatim(self.tex)
        self._commands: dict[str, Callable[[Token], object]] = {
            **self.inputs.commands,
            **self._verbatim.commands,
            **dict.fromkeys(_LEVELS, self._heading),
            **dict.fromkeys((r"\AtBeginDocument", r"\AtEndPreamble"), self._hook),
        }
        self.tex.reserved = self._commands
        self._words: list[Token] = []
        self._formula: OpenFormula | None = None
        self._preamble: int | None = None
        """How many pieces the document had when its preamble started, until that ends."""
        self.body_start: int | None = None
        """How many it had when its preamble ended."""
        self._hooks: list[Token] = []
        self._noted = {r"\iffalse"}
        self._openers: set[tuple[Source, int]] = set()
        """Where each formula has started."""

    def read(self, source: Source, text: str, offset: int = 0) -> None:
        """Read a file, or a block of TeX that stands at `offset` in one."""
        tex, outer = self.tex, self._formula
        tex.budget.allow(len(text))
        conditions = len(tex.conditions)
        with tex.reading(Input(tex.budget, source, text, offset)):
            while token := tex.next():
                self._take(token)
        self._finish(conditions, outer)

    def read_command(self, source: Source, text: str, offset: int, start: int) -> int:
        """Read the command at `start`, with any formula that it opens, and return the offset of what follows."""
        tex, conditions = self.tex, len(self.tex.conditions)
        with tex.reading(Input(tex.budget, source, text, offset, start - offset)) as stream:
            first = stream.take()
            stream.push([first] if first else [])
            while token := tex.next(waiting_only=not self._formula):
                self._take(token)
        self._finish(conditions, None)
        return stream.read_until

    def go_on_with(self, document: Document) -> None:
        """Keep the macros, and cut another document."""
        self._leave()
        self.document, self.inputs.chapter, self._words = document, None, []
        self._preamble = None if self._preamble is None else 0

    @property
    def in_preamble(self) -> bool:
        """Whether a class has been loaded, and the document has not begun."""
        return self._preamble is not None

    def start_preamble(self) -> None:
        if self.tex.in_preamble and self._preamble is None:
            self.flush()
            self._preamble = len(self.document.pieces)

    def flush(self) -> None:
        if self._words:
            self.document.pieces.append(piece_of(Kind.WORDS, self._words))
            self._words = []

    def _finish(self, conditions: int, outer: OpenFormula | None) -> None:
        if self._formula and self._formula is not outer:
            self._abandon(self._formula)
        self.flush()
        conditionals.end_all(self.tex, conditions)
        for command, tokens in self.tex.skipped if not (self.in_preamble or self.inputs.packages) else ():
            self._note_skipped(command, [token for token in tokens if not token.use])
        self.tex.skipped.clear()

    def _note_skipped(self, command: Token, tokens: list[Token]) -> None:
        """A switch or a macro may hide displays from this build of the document, unless it shows them elsewhere."""
        name = command.use.name if command.use else command.text
        shown = any((token.source, token.start) in self._openers for token in tokens)
        if name not in self._noted and not shown and holds_display(text_of(tokens)):
            self._noted.add(name)
            self.document.note(_piece(command), f"what {name} leaves out is not typeset, and so not checked")

    def _take(self, token: Token) -> None:
        text = token.text
        if text[0] == "%":
            self.flush()
            self.document.pieces += directive(self.tex, token)
        elif self._formula:
            self._continue(self._formula, token)
        elif text[0] not in "\\$":
            self._words.append(token)
        elif text == "$":
            doubled = self._takes_dollar()
            self._open(Kind.DISPLAY if doubled else Kind.INLINE, token, "$$" if doubled else "$")
        elif text in _OPENERS:
            kind, closer = _OPENERS[text]
            self._open(kind, token, closer)
        elif token.overflowed:
            self.flush()
            self.document.pieces.append(_piece(token).unread(text[len(FAULT) : -1]))
        elif not (overlays.is_mark(text) or text.startswith(FAULT)):
            self._obey(self._commands.get(text, self._other_command), token)

    def _obey(self, command: Callable[[Token], object], token: Token) -> None:
        try:
            with suppress(Missing):
                command(token)
        except Overflow as error:
            self._take(token.overflow(error))

    def _other_command(self, token: Token) -> None:
        text, stream = token.text, self.tex.input
        name = text[len(r"\begin{") : -1] if text.startswith(r"\begin{") else ""
        if name == "document":
            self._begin_document()
        elif text == r"\end{document}":
            if not conditionals.is_undecided(self.tex):
                stream.waiting.clear()
                stream.close()
        elif not self._verbatim.skips(name):
            self._words.append(token)
            if text in overlays.OVERLAID:
                overlays.skip_specification(self.tex)
            for _ in range(TABLES.get(name, 0)):
                stream.optional()
                stream.argument()

    def _takes_dollar(self) -> bool:
        return self.tex.input.peek() == "$" and bool(self.tex.input.take())

    def _open(self, kind: Kind, opener: Token, closer: str) -> None:
        """An environment of the author's that only starts a formula is not among the words."""
        if self._words and self._words[-1].text.startswith(r"\begin{") and self._words[-1].start == opener.start:
            self._words.pop()
        self.flush()
        self._formula = OpenFormula(kind, opener, closer)
        self._openers.add((opener.source, opener.start))
        if kind is Kind.DISPLAY and closer.startswith(r"\end"):
            self._formula.tokens.append(opener)
        self.tex.scopes.open("$")
        self._follow_cells(opener.text)
        self.tex.in_formula, self.tex.in_maths, self.tex.growth = True, True, 0

    def _continue(self, formula: OpenFormula, token: Token) -> None:
        text = token.text
        if text[0] == "\\" and text in self.inputs.commands:
            self._obey(self.inputs.commands[text], token)
        elif self._closes(formula, text):
            if formula.kind is Kind.DISPLAY and text.startswith(r"\end"):
                formula.add(token)
            self._leave()
            self.document.pieces += formula.pieces()
        elif self._interrupts(formula, text):
            self._abandon(formula)
            self._take(token)
        else:
            formula.add(token)
            self.tex.in_maths = formula.in_maths
            self._follow_cells(text)
            if text in overlays.OVERLAID:
                self._obey(lambda _: overlays.skip_specification(self.tex), token)

    def _follow_cells(self, text: str) -> None:
        """Each cell of an alignment is a group."""
        scopes = self.tex.scopes
        if text.startswith(r"\begin{"):
            scopes.open("&")
        elif (text == "\\\\" or ("&" in text and text[0] != "\\")) and scopes.innermost == "&":
            scopes.close("&")
            scopes.open("&")

    def _closes(self, formula: OpenFormula, text: str) -> bool:
        if text == "$":
            if formula.closer == "$$":
                return not formula.in_dollars and self._takes_dollar()
            return formula.closer == "$" and not formula.in_group
        return text == formula.closer and not (formula.environments > 0 and text[len(r"\end{") : -1] in INNER)

    def _interrupts(self, formula: OpenFormula, text: str) -> bool:
        inline = formula.kind is Kind.INLINE
        if text in _INTERRUPTING:
            nested = (
                formula.in_group or formula.environments > 0 or not (inline or text_of(formula.tokens[-9:]).strip())
            )
            return not (nested and text in _OPENERS)
        if text == "}":
            return inline and not formula.in_group
        return is_blank_line(text) and (inline or (not formula.in_group and bool(_PROSE.match(self.tex.input.peek()))))

    def _leave(self) -> None:
        self._formula = None
        self.tex.scopes.close("$")
        self.tex.in_formula = self.tex.in_maths = False

    def _abandon(self, formula: OpenFormula) -> None:
        """After a lone dollar the others pair up wrongly, so a relation may be in the words before."""
        self._leave()
        pieces, opener = self.document.pieces, formula.opener
        before = pieces[-1].text.rpartition("\n\n")[2] if pieces and pieces[-1].kind is Kind.WORDS else ""
        if formula.kind is Kind.DISPLAY or RELATION.search(before + text_of(formula.tokens)):
            name = formula.closer if opener.text == "$" else opener.text
            pieces.append(Piece(Kind.UNREAD, opener.source, opener.start, name, cause=f"this {name} is never closed"))

    def _heading(self, token: Token) -> None:
        """A heading's relations are read as a paragraph after it."""
        stream = self.tex.input
        stream.skip("*")
        stream.optional()
        if stream.peek() != "{":
            return
        title, level = stream.argument(), _LEVELS[token.text]
        self.flush()
        text = piece_of(Kind.WORDS, title).text if title else ""
        self.document.pieces.append(
            Piece(Kind.HEADING if level else Kind.TITLE, token.source, token.start, text, level=level)
        )
        if RELATION.search(text):
            stream.push([*token.braced(title), *token.replaced("\n\n")])

    def _hook(self, token: Token) -> None:
        code = self.tex.input.argument()
        if self._preamble is None or self.inputs.packages:
            self.tex.input.push(code)
        else:
            self._hooks += code

    def _begin_document(self) -> None:
        """The words of a preamble are not typeset, so neither is a formula that is left open there."""
        if self._preamble is not None:
            self._words, pieces = [], self.document.pieces
            pieces[self._preamble :] = [
                piece
                for piece in pieces[self._preamble :]
                if piece.kind is not Kind.WORDS and (piece.kind is not Kind.UNREAD or is_missing_input(piece))
            ]
            self.body_start = len(pieces)
            self.tex.skipped.clear()
        self._preamble, self.tex.in_preamble = None, False
        self.tex.input.push(self._hooks)
        self._hooks = []


def _piece(token: Token) -> Piece:
    return piece_of(Kind.WORDS, [token])
