"""What the words around a formula say about it."""

from __future__ import annotations

import re
from dataclasses import dataclass

#: In a flow of words, the inline formula with this number.
FORMULA = re.compile(r"\$(\d+)\$")

_MARKUP = re.compile(r"\]\([^()\s]*\)|\\(?:eq|c|auto)?ref\{[^{}]*\}|\\(?:text..|emph|noindent)\b|[\[\]*_{}$~]")
_SENTENCE_END = re.compile(r"(?<!\b[a-z])[.!?]\s+(?=[A-Z(\d\\])|\n[ \t]*\n|\\item\b")
_LONGEST_SENTENCE = 400


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


_SUPPOSING = _words(
    r"let(?!'s|’s| us)|assum\w+|suppos\w+|given(?! by| as| in)|consider(?:ing)?|subject to|constraints?"
)
_STIPULATING = re.compile(r"\b(?:(?:assum\w+|suppos\w+)(?: that)?|subject to|satisf(?:y|ies|ying)|constraints?)\W*$")
_NAMING = _words(
    r"defin(?:e|es|ed|ing|itions?)|denot\w+|introduc\w+|writ(?:e|ing)(?= \$|\W*$)|put|call|abbreviat\w+|take(?=\W*$)"
    r"|(?:set|setting|substituting|substitute)(?= \$|\W*$)"
)
_CLAUSE = _words(r"where|with|here")
_CONCLUDING = _words(
    r"thus|therefore|hence|so|then|consequently|finally|gets?|gives?|giving|yields?|yielding|obtain\w*|becomes?"
    r"|it follows|follows that|impl(?:ies|y)|find|leads?|have|reads?|deriv(?:e|ed)|deduce|arrive|results? in|reduces?|simplif\w+"
    r"|expand\w*|rewrit\w+|rearrang\w+|written|developed|equals|factor\w*|collect\w*|combin\w+|plugging|using|that is|subtract\w*|add(?:ing)?|divid\w+|multipl(?:y|ying)|cancel\w*"
)
_SOLVING = _words(r"solv(?:e|es|ing)|roots?|zeros|solutions of")
_VANISHING = re.compile(
    r"\b(?:set|sett|equat|equal|put)\w*\b.*\b(?:zero|0)\b|first.order|stationary|critical|\broots?\b"
)
_SYSTEM = _words(r"system|simultaneous\w*|equations|conditions|constraints|derivatives|identities|relations")
_PROVING = re.compile(r"\b(?:prove|show|verify|claim)\s+that\b")
_APPROXIMATING = _words(
    r"approximat(?:ely|ing|ion)|small|neglect\w*|(?:first|second|leading|lowest) order in|to \w+ order|lineari[sz]\w+"
)
_BRANCHING = _words(r"if|when|case|otherwise|for \$\d+")
_APPEALING = _words(
    r"since|because|the fact|by symmetry|recall|(?:is|are|has|have) [^,]+, so|(?:with|for|at|\w+ing) \$\d+"
)
_CASE = re.compile(r"\b(?:if|iff|when|whenever|unless|for(?: all| any| every| each)?|case|at|either|or|not|to)\W*$")


def plain_words(text: str) -> str:
    return _MARKUP.sub("", text)


@dataclass(frozen=True, slots=True)
class Sentence:
    """The words before and after a formula, as far as its sentence or a neighbouring display, in lower case."""

    before: str = ""
    after: str = ""
    closed: bool = False
    """Whether the words before make a whole sentence about other formulas."""

    @staticmethod
    def around(before: str, after: str) -> Sentence:
        lead = _SENTENCE_END.split(before.rstrip(" \t\n.:"))[-1]
        tail = _SENTENCE_END.split(after.lstrip("\n"), 1)[0]
        closed = before.rstrip().endswith(".") and "$" in lead and not lead.endswith((".e", ".g"))
        return Sentence(" ".join(lead.lower().split()), " ".join(tail.lower().split()), closed)

    @staticmethod
    def within(flow: str, start: int, end: int, following: str | None = None) -> Sentence:
        after = flow[end : end + _LONGEST_SENTENCE] if following is None else following[:_LONGEST_SENTENCE]
        return Sentence.around(flow[max(0, start - _LONGEST_SENTENCE) : start], after)

    def _last(self, pattern: re.Pattern[str]) -> int:
        return max((match.end() for match in pattern.finditer(self.before)), default=0)

    @property
    def supposes(self) -> bool:
        """As in "let", "assume" and "given", with no conclusion drawn since."""
        return not self.closed and self._last(_SUPPOSING) > self._last(_CONCLUDING)

    @property
    def stipulates(self) -> bool:
        """The formula itself is what is assumed."""
        return bool(_STIPULATING.search(self.before))

    @property
    def names(self) -> bool:
        return not self.closed and self._last(_NAMING) > self._last(_CONCLUDING)

    @property
    def explains(self) -> bool:
        """As in "where" and "with", which explain a formula that came before."""
        return (
            not self.closed
            and bool(_CLAUSE.match(self.before.lstrip(", ")) or _CLAUSE.search(self.before[-6:]))
            and not self.concludes
        )

    @property
    def concludes(self) -> bool:
        return self._last(_CONCLUDING) > max(self._last(_SUPPOSING), self._last(_NAMING), self._last(_CLAUSE))

    @property
    def solves(self) -> bool:
        return bool(_SOLVING.search(self.before))

    @property
    def sets_to_zero(self) -> bool:
        return bool(_VANISHING.search(self.before))

    @property
    def lists(self) -> bool:
        """Several separate statements may follow."""
        return bool(_SYSTEM.search(self.before[-60:]))

    @property
    def sets_out_to_prove(self) -> bool:
        return bool(_PROVING.search(self.before))

    @property
    def continues(self) -> bool:
        """It goes on from the display before: there are no words between, or they draw a conclusion."""
        return self.before in ("", "or") or self.concludes

    @property
    def approximates(self) -> bool:
        return bool(_APPROXIMATING.search(self.before))

    @property
    def appeals(self) -> bool:
        """A reason is given in words, as with "because"."""
        return bool(_APPEALING.search(self.before) or _APPEALING.match(self.after.lstrip(", ")))

    @property
    def is_a_case(self) -> bool:
        """What follows holds in one case of several."""
        return bool(_BRANCHING.search(self.before) or _BRANCHING.match(self.after.lstrip(", ")))

    @property
    def is_plural(self) -> bool:
        return " are " in f"{self.before} " and not self.concludes

    @property
    def picks_a_case(self) -> bool:
        """As in "if" and "for", which hold only nearby."""
        return bool(_CASE.search(self.before))


_LISTED = r"(?:,? (?:and |or )?\$\d+\$)"
_PREDICATE = re.compile(
    rf"{_LISTED}{{0,8}},? (?:is|are|be|denotes?) (?!not)(.*?)(?:[,.;(]|\b(?:with|of|for|and \$|such|which|that|whose|in|on)\b|$)"
)
_PHRASE_START = re.compile(
    r".*\b(?:an?|the|of|with|and|for|to|by|in|on|let|that|is|are|if|from|between|as|over|where|(?:matrix|vector|variable)s? \$\d+\$) "
)


def description(sentence: Sentence) -> str:
    """What a formula is called: "random vector" in "the random vector X" and in "let X be a random vector"."""
    lead = re.sub(r"(?:\$\d+\$,? (?:and )?){1,8}$", "", sentence.before[-160:] + " ")
    epithet = _PHRASE_START.sub("", re.split(r"[,;:()]", lead)[-1])
    predicate = _PREDICATE.match(sentence.after if sentence.after[:1] == "," else " " + sentence.after)
    return f"{epithet}{predicate[1] if predicate else ''}".strip()
