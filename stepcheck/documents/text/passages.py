"""A document as a list of formulas, each with its sentence and its part in the argument."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from ...latex import Display, Formula, Macros, formula, read_display
from ..files import Kind, Piece
from .prose import Flow, Sentence, plain_words

_THEOREMS = r"theorem|thm|lemma|lem|proposition|prop|prp|corollary|cor|claim"
_PARTS = rf"{_THEOREMS}|proof|definition|defn|def|example|exercise|problem|remark|question"
_MARK = re.compile(
    rf"\\(?P<end>begin|end)\{{(?P<environment>{_PARTS})\*?\}}"
    rf"|(?:\A|\n)[ \t>]*(?:\*\*?|__?|\\(?:textbf|textit|emph|paragraph)\{{)?(?P<word>{_PARTS})"
    r"(?=[ \d]{0,9}[.:(*_}])",
    re.IGNORECASE,
)
_NAMED_PART = re.compile(rf"(?:^|[{{.#:])\s*({_PARTS})\b", re.IGNORECASE)
_VERB = re.compile(r"\s*(\S*)\s*")


class Zone(Enum):
    TEXT = auto()
    THEOREM = auto()
    PROOF = auto()
    DEFINITION = auto()


@dataclass(eq=False, slots=True)
class Passage:
    """An inline formula, a display or a directive. `number` is its position among the page's passages."""

    piece: Piece
    number: int
    section: int
    zone: Zone
    sentence: Sentence
    layout: Display | None = None
    verb: str = ""
    """A directive's first word."""
    argument: Formula | None = None
    relates: bool = False
    """Whether it is an inline formula with a relation."""

    @property
    def mark(self) -> str:
        """What stands for an inline formula among the words."""
        return f"${'0' if self.relates else ''}{self.number}$"


class Layout:
    """Lays out each formula with the macros in force there, and hands it the words around it."""

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.macros = Macros()
        self.section, self.zone = 0, Zone.TEXT
        self._flow = Flow()
        self._laid_out: dict[str, tuple[Display, bool]] = {}

    def add(self, piece: Piece) -> None:
        match piece.kind:
            case Kind.MACROS:
                self.macros.learn(piece.text)
                self._laid_out.clear()
            case Kind.WORDS:
                self._words(piece.text)
            case Kind.HEADING:
                self._flow = Flow()
                part = _NAMED_PART.search(plain_words(piece.text.replace("{", ".")))
                if part or piece.level:
                    self._enter(part[1] if part else "")
            case Kind.DIRECTIVE:
                passage = self._passage(piece)
                verb = _VERB.match(piece.text)
                assert verb
                passage.verb = verb[1].lower()
                if passage.verb in ("assume", "define"):
                    passage.argument = formula(" " * verb.end() + piece.text[verb.end() :], self.macros)
            case Kind.INLINE:
                passage = self._passage(piece)
                if piece.text not in self._laid_out:
                    layout = read_display(piece.text, self.macros)
                    self._laid_out[piece.text] = layout, any(statement.links for statement in layout.statements)
                passage.layout, passage.relates = self._laid_out[piece.text]
                self._flow.write(passage.mark)
                passage.sentence.end = self._flow.length
            case Kind.DISPLAY:
                passage = self._passage(piece)
                passage.layout = read_display(piece.text, self.macros)
                self._flow = passage.sentence.trailing = Flow()
                passage.sentence.end = 0
            case Kind.UNCLOSED:
                self._passage(piece)

    def _passage(self, piece: Piece) -> Passage:
        sentence = Sentence(self._flow, self._flow.length, self._flow, self._flow.length)
        self.passages.append(Passage(piece, len(self.passages), self.section, self.zone, sentence))
        return self.passages[-1]

    def _words(self, text: str) -> None:
        starts_a_line = not self._flow.parts or self._flow.parts[-1].endswith("\n")
        for mark in _MARK.finditer(text) if "\n" in text or "\\" in text or starts_a_line else ():
            if mark["end"] == "end":
                self.zone = Zone.TEXT
            elif mark["environment"] or (mark["word"][0].isupper() and (mark.start() or starts_a_line)):
                self._enter(mark["environment"] or mark["word"])
        self._flow.write(plain_words(text))

    def _enter(self, part: str) -> None:
        part = part.lower()
        if part == "proof":
            self.zone = Zone.PROOF
            return
        self.section += 1
        self.zone = (
            Zone.THEOREM if re.fullmatch(_THEOREMS, part) else Zone.DEFINITION if part[:3] == "def" else Zone.TEXT
        )
