"""Cutting expanded TeX into words, formulas, headings and directives."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..document import Document, is_missing_input
from ..environments import DISPLAYS, INNER, TABLES, VERBATIM
from ..signs import PROSE, RELATION, holds_display
from ..source import DIRECTIVE, Kind, Piece, Source
from . import conditionals, definitions, overlays
from .expander import Expander
from .formulas import OpenFormula
from .inputs import Inputs
from .kernel import kernel
from .meanings import Alias, Macro, Meaning
from .pieces import piece_of
from .tokens import FAULT, Input, Missing, Overflow, Token, is_blank_line, text_of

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
_INLINE_VERBATIM = {r"\verb": 0, r"\Verb": 0, r"\lstinline": 0, r"\url": 0, r"\href": 0, r"\mintinline": 1, r"\mint": 1}
_DEFINING_VERBATIM = (r"\lstnewenvironment", r"\DefineVerbatimEnvironment", r"\excludecomment", r"\newtcblisting")
_DEFINING_TEXT = (r"\newtheorem", r"\includecomment", r"\specialcomment")
_LONGEST_VERBATIM = 500
_PROSE = re.compile(PROSE)
_NAME = re.compile(r"\\(?:(?:begin|end) *\{([^{}]*)\}|([a-zA-Z@]+|.))", re.DOTALL)
_DEF = re.compile(r"\s*\\[^{$]{1,80}\{")
_DEFINED = re.compile(r"(?:<>)?\*?\s*(?:\{|\\)")


class TexReader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.inputs = Inputs(self)
        self._commands: dict[str, Callable[[Token], object]] = {
            **self.inputs.commands,
            **dict.fromkeys(_LEVELS, self._heading),
            **dict.fromkeys(_INLINE_VERBATIM, self._inline_verbatim),
            **dict.fromkeys(_DEFINING_VERBATIM, self._define_verbatim),
            **dict.fromkeys(_DEFINING_TEXT, self._define_text),
            r"\AtBeginDocument": self._hook,
            r"\AtEndPreamble": self._hook,
            r"\Sexpr": lambda _: self.tex.input.argument(),
        }
        self.tex: Expander = Expander(kernel(), self._commands)
        self.tex.scoped = not document.markdown
        self._kernel = kernel()
        self._words: list[Token] = []
        self._formula: OpenFormula | None = None
        self._verbatim: set[str] = set(VERBATIM)
        self._preamble: int | None = None
        """How many pieces the document had when its preamble started, until that ends."""
        self.body_start: int | None = None
        """How many it had when its preamble ended."""
        self._hooks: list[Token] = []
        self._noted: set[str] = set()

    def read(self, source: Source, text: str, offset: int = 0) -> None:
        """Read a file, or a block of TeX that stands at `offset` in one."""
        tex, outer = self.tex, self._formula
        tex.budget.allow(len(text))
        conditions = len(tex.conditions)
        with tex.reading(Input(tex.budget, source, text, offset)):
            while token := tex.next():
                self._take(token)
        self._finish(conditions, outer)

    def acts_in_prose(self, text: str, start: int, end: int) -> bool:
        """Whether the command that stands here in Markdown defines, inputs, or is one of the author's."""
        [name] = [f"\\{environment or command}" for environment, command in _NAME.findall(text, start, end)]
        if name in definitions.MEANINGS or name in (r"\input", r"\include", r"\usepackage"):
            return bool((_DEF if name.endswith("def") else _DEFINED).match(text, end))
        meaning: Meaning | None = self.tex.meanings.get(name)
        return isinstance(meaning, Macro | Alias) and meaning is not self._kernel.get(name)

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

    def expanded(self, piece: Piece) -> list[Piece]:
        """A formula of Markdown, or the like, with its macros written out, after any directives in it."""
        if not self._needs_expansion(piece.text):
            return [piece]
        tex, found = self.tex, []
        state = tex.in_formula, tex.in_maths, tex.growth, len(tex.conditions)
        formula = OpenFormula(piece.kind, Token("$", piece.source, piece.start, piece.start), "")
        tex.in_formula, tex.in_maths, tex.growth = True, True, 0
        with tex.reading(Input(tex.budget, piece.source, piece.text, piece.start)):
            while token := tex.next():
                if token.text[0] == "%":
                    found += self._directive(token) if piece.kind is Kind.DISPLAY else []
                else:
                    formula.add(token)
                    tex.in_maths = formula.in_maths
        tex.in_formula, tex.in_maths, tex.growth, conditions = state
        conditionals.end_all(tex, conditions)
        return found + [replace(part, label=piece.label, level=piece.level) for part in formula.pieces()]

    def _needs_expansion(self, text: str) -> bool:
        if "%" in text and DIRECTIVE.search(text):
            return True
        meanings = self.tex.meanings
        for environment, command in _NAME.findall(text) if "\\" in text else ():
            name = "\\" + (environment or command)
            if name in meanings and not (environment in DISPLAYS and meanings[name] is self._kernel.get(name)):
                return True
        return False

    def may_define(self, text: str) -> bool:
        """Whether a file has a command that defines or inputs, or a macro that is made of one."""
        acting = definitions.MEANINGS.keys() | self.inputs.commands.keys()
        names = {f"\\{environment or command}" for environment, command in set(_NAME.findall(text))}
        macros = (meaning for meaning in map(self.tex.meanings.get, names) if isinstance(meaning, Macro))
        return not acting.isdisjoint(names) or any(not acting.isdisjoint(macro.body) for macro in macros)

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
        for name, skipped in self.tex.skipped:
            if name.text != r"\iffalse" and name.text not in self._noted and holds_display(text_of(skipped)):
                self._noted.add(name.text)
                self.document.note(_piece(name), f"what {name.text} leaves out is not typeset, and so not checked")
        self.tex.skipped.clear()

    def _take(self, token: Token) -> None:
        text = token.text
        if text[0] == "%":
            self.flush()
            self.document.pieces += self._directive(token)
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
        elif name in self._verbatim and stream.skip_verbatim(rf"\end{{{name}}}"):
            self.tex.scopes.close(name)
        else:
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

    def _directive(self, token: Token) -> list[Piece]:
        prefix = DIRECTIVE.search(token.text)
        assert prefix
        piece = Piece(Kind.DIRECTIVE, token.source, token.start + prefix.end(), token.text[prefix.end() :].rstrip())
        return self.expanded(piece) or [piece]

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

    def _inline_verbatim(self, token: Token) -> None:
        stream = self.tex.input
        if token.text != r"\verb" and stream.peek().startswith("["):
            stream.optional()
        for _ in range(_INLINE_VERBATIM[token.text]):
            stream.argument()
        stream.skip_delimited(_LONGEST_VERBATIM)

    def _define_verbatim(self, token: Token) -> None:
        name = self.tex.name()
        if token.text != r"\excludecomment" or not conditionals.is_undecided(self.tex):
            self._verbatim.add(name)

    def _define_text(self, token: Token) -> None:
        self.tex.input.skip("*")
        self._verbatim.discard(self.tex.name())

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
        self._preamble, self.tex.in_preamble = None, False
        self.tex.input.push(self._hooks)
        self._hooks = []


def _piece(token: Token) -> Piece:
    return piece_of(Kind.WORDS, [token])
