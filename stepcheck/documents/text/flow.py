"""Cutting running text into the sentence of each formula."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from .descriptions import DESCRIPTIVE
from .hedges import WITHDRAWING_WORDS
from .prose import AFRESH_WORDS, Sentence

_MARKUP = re.compile(
    r"\](?:\([^()\s]*\))?|\\(?:(?:eq|c|auto)?ref\{[^{}]*\}|(?:text..|emph|noindent)\b)|\[|\*|_|\{|\}|\$|~"
)
_STOP = r"(?<!\b[a-z].)\s+(?=[A-ZÀ-ÝА-Я(\d\\])"
#: Each alternative starts with one literal character, which lets the search skip the words in between.
_SENTENCE_END = re.compile(rf"\.{_STOP}|!{_STOP}|\?\s+(?=[A-Z])|。|．|\n[ \t]*\n|\\item\b")
_LONGEST_SENTENCE = 400
#: A formula this near the start of a sentence may have no words of its own before it.
_INDENT = 12
_TELLING = (*DESCRIPTIVE, *AFRESH_WORDS, *WITHDRAWING_WORDS)


def plain_words(text: str) -> str:
    return _MARKUP.sub("", text)


class Flow:
    """The words between two displays, with each inline formula as its number between dollars.

    The formulas' sentences are filled in when it is closed. `opener` is that of the display before it.
    """

    def __init__(self, opener: Sentence | None = None) -> None:
        self.parts: list[str] = []
        self.gives_sizes = False
        """Whether one of its formulas may be the size of a matrix, which describes another without a word."""
        self._length = 0
        self._opener = opener
        self._formulas: list[tuple[Sentence, int, int, bool]] = []

    def write(self, words: str) -> None:
        self.parts.append(words)
        self._length += len(words)

    def mention(self, sentence: Sentence, mark: str, states: bool) -> None:
        """Add a formula. Unless it `states` something itself, its words are kept only if they may tell something."""
        self._formulas.append((sentence, self._length, self._length + len(mark), states))
        if mark:
            self.write(mark)

    def close(self) -> None:
        if not (self._formulas or self._opener):
            return
        text = _Text("".join(self.parts))
        if self._opener:
            self._opener.after = text.after(0)
            self._opener.ended |= "".join(self.parts[:2]).lstrip()[:1].isupper()
        for sentence, start, end, states in self._formulas:
            sentence.telling = self.gives_sizes or text.is_telling(start)
            if states or sentence.telling:
                (sentence.before, sentence.stopped), sentence.after = text.before(start), text.after(end)


class _Text:
    """A finished flow, cut into sentences once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lower = text.replace("İ", "I").lower().replace("\n", " ")  # in lower case, İ alone is two characters
        stops = list(_SENTENCE_END.finditer(text))
        self._starts = [0, *[stop.end() for stop in stops]]
        self._ends = [*[stop.start() + (stop[0][0] == "?") for stop in stops], len(text)]
        self._telling: set[int] = set()
        for stem in filter(self._lower.__contains__, _TELLING):
            at = -1
            while (at := self._lower.find(stem, at + 1)) >= 0:
                self._telling.add(bisect_right(self._starts, at))

    def is_telling(self, at: int) -> bool:
        """Whether a telling word is in the sentence here or, if it starts here, in the one before."""
        number = bisect_right(self._starts, at)
        return number in self._telling or (number - 1 in self._telling and at - self._starts[number - 1] < _INDENT)

    def before(self, at: int) -> tuple[str, bool]:
        """The words that lead up to this place, and whether a full stop ends them."""
        first = max(0, at - _LONGEST_SENTENCE)
        lead = self._lower[first:at].rstrip()
        last = first + len(lead.rstrip(" .:。．"))
        start = self._starts[bisect_right(self._starts, last) - 1]
        return " ".join(self._lower[max(start, first) : last].split()), lead.endswith((".", "。", "．"))

    def after(self, at: int) -> str:
        limit = at + _LONGEST_SENTENCE
        while self._text[at : at + 1] == "\n" and at < limit:
            at += 1
        return " ".join(self._lower[at : min(self._ends[bisect_left(self._ends, at)], limit)].split())
