"""The words with which an author brings in a law from outside."""

from __future__ import annotations

import re

_NAME = r"[A-ZÀ-Þ]\w+(?:(?:-+|–| and )[A-ZÀ-Þ]\w+)*"
_OWNER = rf"(?:{_NAME}['’]s?(?: [a-z]+){{0,2}}?|[Tt]he {_NAME}(?: [a-z]+)??)"
#: Such a law is no theorem, so whatever a sentence has by it is the law itself.
_LAW = re.compile(
    rf"\b(?:{_OWNER} (?:[Ll]aw|[Pp]rinciple|[Ee]quation)s?\b|[Tt]he(?: [a-z]+){{1,2}} (?:law|principle)\b"
    r"|(?:[Tt]he )?[Cc]onservation of (?:[a-z]+ )??(?:energy|momentum|mass|charge))"
)
#: What a sentence has "by" a theorem is a result of the author's, so the theorem itself must be said to follow.
_THEOREM = re.compile(rf"\b{_OWNER} (?:[Tt]heorem|[Ll]emma|[Ii]dentity|[Ii]nequality|[Ff]ormula|[Rr]ule)\b")
_STATING = re.compile(r"\b(?:states?|says?|reads?|asserts?|recall)\b|\bis\W*$", re.IGNORECASE)
_DERIVING = re.compile(
    r"\b(?:prov(?:e|ing)|proof|show|deriv(?:e|ing)|substitut|combin|solv|rearrang|simplif|differentiating|integrating"
    r"|insert|plug|becomes|reduces|(?:therefore|hence|thus|so|solutions?)\b)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?][*_}]*\s+(?=\S)|\n\s*\n(?=\s*\S)")
_MARKUP = re.compile(r"\\(?:emph|text[a-z]{2})\b|\\(?=[^A-Za-z]).|[*_{}]")
_PROOF = re.compile(r"(?:\W|\\(?:begin|end|textbf|emph)\b|theorem|lemma|proposition)*proof\b", re.IGNORECASE)


def law_cited(before: str, after: str) -> str | None:
    """The name of the law that the display between these words states, unless the author goes on to prove it."""
    sentence = " ".join(_MARKUP.sub("", _SENTENCE_END.split(before)[-1]).replace("~", " ").split())
    if _DERIVING.search(sentence) or _PROOF.match(after):
        return None
    found = _LAW.search(sentence) or (_STATING.search(sentence) and _THEOREM.search(sentence))
    return re.sub("-{2,}", "–", found[0]) if found else None
