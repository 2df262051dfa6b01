"""A document as a list of formulas, each with its sentence and its part in the argument."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..latex import Display, Formula, Macros, formula, read_display
from .files import Kind, Piece
from .prose import Sentence, plain_words

_THEOREMS = r"theorem|thm|lemma|lem|proposition|prop|prp|corollary|cor|claim"
_PARTS = rf"{_THEOREMS}|proof|definition|defn|def|example|exercise|problem|remark|question"
_MARK = re.compile(
    rf"\\(?P<end>begin|end)\{{(?P<environment>{_PARTS})\*?\}}"
    rf"|(?:^|(?<=\n))[ \t>]*(?:\*\*?|__?|\\(?:textbf|textit|emph|paragraph)\{{)?(?P<word>{_PARTS})"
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
    layout: Display | None = None
    sentence: Sentence = Sentence()  # noqa: RUF009
    verb: str = ""
    """A directive's first word."""
    argument: Formula | None = None


class Layout:
    """Lays out each formula with the macros in force there, and hands it the words around it."""

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.macros = Macros()
        self.section, self.zone = 0, Zone.TEXT
        self._flow: list[str] = []
        self._length = 0
        self._inline: list[tuple[Passage, int, int]] = []
        self._display: Passage | None = None
        self._laid_out: dict[str, Display] = {}

    def add(self, piece: Piece) -> None:
        match piece.kind:
            case Kind.MACROS:
                self.macros.learn(piece.text)
                self._laid_out.clear()
            case Kind.WORDS:
                self._words(piece.text)
            case Kind.HEADING:
                self.flush()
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
                    self._laid_out[piece.text] = read_display(piece.text, self.macros)
                passage.layout = self._laid_out[piece.text]
                start = self._length
                self._write(f"${passage.number}$")
                self._inline.append((passage, start, self._length))
            case Kind.DISPLAY:
                flow = self.flush()
                self._display = self._passage(piece)
                self._display.layout = read_display(piece.text, self.macros)
                self._display.sentence = Sentence.within(flow, len(flow), len(flow))
            case Kind.UNCLOSED:
                self._passage(piece)

    def flush(self) -> str:
        """End a stretch of words."""
        flow = "".join(self._flow)
        for passage, start, end in self._inline:
            passage.sentence = Sentence.within(flow, start, end)
        if self._display:
            self._display.sentence = replace(self._display.sentence, after=Sentence.within(flow, 0, 0).after)
        self._flow, self._length, self._inline, self._display = [], 0, [], None
        return flow

    def _passage(self, piece: Piece) -> Passage:
        self.passages.append(Passage(piece, len(self.passages), self.section, self.zone))
        return self.passages[-1]

    def _write(self, words: str) -> None:
        self._flow.append(words)
        self._length += len(words)

    def _words(self, text: str) -> None:
        starts_a_line = not self._flow or self._flow[-1].endswith("\n")
        for mark in _MARK.finditer(text):
            if mark["end"] == "end":
                self.zone = Zone.TEXT
            elif mark["environment"] or (mark["word"][0].isupper() and (mark.start() or starts_a_line)):
                self._enter(mark["environment"] or mark["word"])
        self._write(plain_words(text))

    def _enter(self, part: str) -> None:
        part = part.lower()
        if part == "proof":
            self.zone = Zone.PROOF
            return
        self.section += 1
        self.zone = (
            Zone.THEOREM if re.fullmatch(_THEOREMS, part) else Zone.DEFINITION if part[:3] == "def" else Zone.TEXT
        )
