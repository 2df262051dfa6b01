"""A document as a list of formulas, each with its sentence and its part in the argument."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ...latex import Display, Formula, formula, read_display
from ..files import Kind, Piece
from .between import prose_in, words_between_rows
from .flow import Flow, plain_words
from .hedges import changes_the_setting, makes_all_complex, revokes
from .prose import Sentence

_THEOREMS = r"theorem|thm|lemma|lem|proposition|prop|prp|corollary|cor|claim"
_PARTS = rf"{_THEOREMS}|proof|definition|defn|def|example|exercise|problem|remark|question"
_OPENING = rf"[ \t>]*+(?:\*\*?|__?|\\(?:textbf|textit|emph|paragraph)\{{)?(?P<word>{_PARTS})(?=[ \d]{{0,9}}[.:(*_}}])"
#: Each alternative starts with one character that has no case, which lets the search skip the words in between.
_MARK = re.compile(rf"\\(?P<end>begin|end)\{{(?P<environment>{_PARTS})\*?\}}|\n{_OPENING}", re.IGNORECASE)
_NAMED_PART = re.compile(rf"(?:^|[{{.#:])\s*({_PARTS})\b", re.IGNORECASE)
_ALIGNED = re.compile(r"\\begin\{(?:align|gather|split|eqnarray|equation|multline|flalign)")
_CONDITION = re.compile(r"\b(?:if|for|for all|for every|for any|when|whenever|unless|at|as)\s*$", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.。](?:\s|\\[,;: \\]|\\(?:end|label|tag)\*?\{[^{}]*\}|\\nonumber)*$")
_ITEM = re.compile(r"\\item\b|\n[ \t>]*(?:[-+*]|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)])\s")
#: The word as mathematics has it, and not as in "a more complex model".
_COMPLEX = re.compile(
    r"\b[Cc]omplex(?:\s+\w+){0,2}?[\s-]+(?:space|number|field|scalar|valued|inner|conjugat)|\\mathbb ?\{?C|ℂ"
)
_ASSIGNMENT = re.compile(r"\\(?:leftarrow|gets)\b|←")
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
    in_sentence: bool = False
    """Whether it is a display that was written as inline mathematics."""
    revoked: int | None = None
    """The number of the first passage after words such as "we now drop this assumption", or that of `x ← x + 1`."""
    setting: int = 0
    """How many sentences so far have opened with words such as "in general", which may end a special case."""
    item: int = 0
    """How many items of lists its section has begun."""
    over_complexes: bool = False
    """Whether its section, or the page at its top, has said that all its numbers are complex."""
    after_complexes: bool = False
    """Whether the page so far has spoken of complex numbers or spaces, or written ℂ."""
    interrupts: int | None = None
    """For a formula in the words between two rows, the offset of those words in the display."""
    between_rows: Sequence[Passage] = ()
    """For a display, those formulas. They follow it on the page's list."""
    interludes: Sequence[tuple[int, Sentence]] = ()
    """For a display, each sentence that leads from words between its rows to the next row, with its offset."""

    within: frozenset[int] = frozenset()
    """The sections of the headings above its own, whose introductions it shares."""

    def sentence_at(self, offset: int) -> Sentence:
        """The sentence that leads up to this place in it."""
        return next((sentence for start, sentence in reversed(self.interludes) if start < offset), self.sentence)

    @property
    def mark(self) -> str:
        """What stands for an inline formula among the words."""
        return f"${'0' if self.relates else ''}{self.number}$"


class Layout:
    """Lays out each formula, and hands it the words around it."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.passages: list[Passage] = []
        self.section, self.zone = 0, Zone.TEXT
        self._setting = self._item = 0
        self._over_complexes = self._complex_throughout = self._after_complexes = False
        self._headings: dict[int, int] = {}
        self._within: frozenset[int] = frozenset()
        self._flow = Flow()
        self._laid_out: dict[str, tuple[Display, bool]] = {}
        for piece in pieces:
            self._add(piece)
        self._flow.close()

    def _add(self, piece: Piece) -> None:
        in_sentence = piece.kind is Kind.INLINE and not piece.level and self._is_displayed(piece.text)
        if in_sentence:
            piece.kind = Kind.DISPLAY
        if piece.kind is not Kind.CODE and ("omplex" in piece.text or "mathbb" in piece.text or "ℂ" in piece.text):
            self._after_complexes = self._after_complexes or bool(_COMPLEX.search(piece.text))
        match piece.kind:
            case Kind.WORDS:
                self._words(piece.text)
            case Kind.INLINE:
                self._inline(self._passage(piece))
            case Kind.DISPLAY:
                passage = self._passage(piece)
                passage.layout, passage.in_sentence = read_display(piece.text), in_sentence
                passage.sentence.ended = bool(_FULL_STOP.search(piece.text[-60:]))
                self._flow.mention(passage.sentence, "", states=True)
                if "intertext" in piece.text:
                    self._read_between_rows(passage)
                self._break_flow(passage.sentence)
            case Kind.HEADING:
                self._break_flow()
                part = _NAMED_PART.search(plain_words(piece.text.replace("{", ".")))
                if part or piece.level:
                    self._enter(part[1] if part else "")
                if piece.level:
                    self._headings = {level: at for level, at in self._headings.items() if level < piece.level}
                    self._within = frozenset(() if part else self._headings.values())
                    self._headings |= {} if part else {piece.level: self.section}
            case Kind.DIRECTIVE:
                passage = self._passage(piece)
                verb = _VERB.match(piece.text)
                assert verb
                passage.verb = verb[1].lower()
                if passage.verb in ("assume", "define"):
                    passage.argument = formula(" " * verb.end() + piece.text[verb.end() :])
            case Kind.UNREAD:
                self._passage(piece)

    def _read_between_rows(self, display: Passage) -> None:
        for start, end in words_between_rows(display.piece.text):
            self._break_flow()
            for piece in prose_in(display.piece, start, end):
                if piece.kind is Kind.WORDS:
                    self._words(piece.text)
                else:
                    self._inline(passage := self._passage(piece))
                    passage.interrupts = start
            display.interludes = (*display.interludes, (start, sentence := Sentence()))
            self._flow.mention(sentence, "", states=True)
        display.between_rows = self.passages[display.number + 1 :]

    def _is_displayed(self, text: str) -> bool:
        """Whether inline mathematics is set as a display, has a relation, and is no condition of its sentence."""
        styled = r"\displaystyle" in text and not _CONDITION.search("".join(self._flow.parts[-1:])[-30:])
        return (styled or bool(_ALIGNED.search(text))) and any(
            statement.links for statement in read_display(text).statements
        )

    def _inline(self, passage: Passage) -> None:
        text = passage.piece.text
        if text not in self._laid_out:
            layout = read_display(text)
            self._laid_out[text] = layout, any(statement.links for statement in layout.statements)
        passage.layout, passage.relates = self._laid_out[text]
        passage.sentence.relates = passage.relates
        self._flow.mention(passage.sentence, passage.mark, passage.relates)
        if _ASSIGNMENT.search(text):
            passage.revoked = passage.number
        if "times" in text or "×" in text:
            self._flow.gives_sizes = True

    def _passage(self, piece: Piece) -> Passage:
        passage = Passage(piece, len(self.passages), self.section, self.zone, Sentence())
        passage.over_complexes, passage.within = self._over_complexes, self._within
        passage.setting, passage.item, passage.after_complexes = self._setting, self._item, self._after_complexes
        self.passages.append(passage)
        return passage

    def _break_flow(self, opener: Sentence | None = None) -> None:
        self._flow.close()
        self._flow = Flow(opener)

    def _words(self, text: str) -> None:
        starts_a_line = not self._flow.parts or self._flow.parts[-1].endswith("\n")
        lines = "\n" + text if starts_a_line else text
        for mark in _MARK.finditer(lines) if "\n" in lines or "\\" in lines else ():
            if mark["end"] == "end":
                self.zone = Zone.TEXT
            elif mark["environment"] or mark["word"][0].isupper():
                self._enter(mark["environment"] or mark["word"])
        self._setting += changes_the_setting(text)
        self._item += bool(_ITEM.search(lines))
        if revokes(text) and (last := next((one for one in reversed(self.passages[-50:]) if one.relates), None)):
            last.revoked = len(self.passages)
        if makes_all_complex(text):
            self._over_complexes, self._complex_throughout = True, not self.passages
        self._flow.write(plain_words(text))

    def _enter(self, part: str) -> None:
        part = part.lower()
        if part == "proof":
            self.zone = Zone.PROOF
            return
        self.section, self._within, self._item = self.section + 1, frozenset(), 0
        self._over_complexes &= self._complex_throughout
        self.zone = (
            Zone.THEOREM if re.fullmatch(_THEOREMS, part) else Zone.DEFINITION if part[:3] == "def" else Zone.TEXT
        )
