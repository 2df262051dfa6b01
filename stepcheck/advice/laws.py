"""How an author brings in a law from outside: by its name, or by posing an equation that nothing above could give."""

from __future__ import annotations

import re
from collections.abc import Set

from ..terms import Op, Term
from .outline import letters_of

_NAME = r"[A-ZÀ-Þ]\w+(?:(?:-+|–| and )[A-ZÀ-Þ]\w+)*"
_OWNER = rf"(?:{_NAME}['’]s?(?: [a-z]+){{0,2}}?|[Tt]he {_NAME}(?: [a-z]+)??)"
#: Such a law is no theorem, so whatever a sentence has by it is the law itself.
_LAW = re.compile(
    rf"\b(?:{_OWNER} (?:[Ll]aw|[Pp]rinciple|[Ee]quation|[Pp]ostulate)s?\b|[Tt]he(?: [a-z]+){{1,2}} (?:law|principle)\b"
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
_CONCLUDING = re.compile(
    r"\b(?:get|obtain|find|follows|claim|result|yields?|implies|leads|then|known|turns out|answer|see|check|verify)",
    re.IGNORECASE,
)
#: An equation with anything else in it, such as a sum or an expectation, has a value that could be worked out.
_MODELLING: tuple[Op, ...] = ("rel", "sym", "idx", "apply", "num", "const", "add", "neg", "mul", "div", "pow", "diff")
_SENTENCE_END = re.compile(r"[.!?][*_}]*\s+(?=\S)|\n\s*\n(?=\s*\S)")
_MARKUP = re.compile(r"\\(?:emph|text[a-z]{2})\b|\\(?=[^A-Za-z]).|[*_{}]")
_PROOF = re.compile(r"(?:\W|\\(?:begin|end|textbf|emph)\b|theorem|lemma|proposition)*proof\b", re.IGNORECASE)


def law_cited(before: str, after: str) -> str | None:
    """The name of the law that the display between these words states, unless the author goes on to prove it."""
    sentence = _introduction(before, after)
    found = _LAW.search(sentence) or (_STATING.search(sentence) and _THEOREM.search(sentence))
    return re.sub("-{2,}", "–", found[0]) if found else None


def is_posed(equation: Term, shown: Set[Term], before: str, after: str) -> bool:
    """Whether it ties together symbols that no display above has `shown`, as a balance of forces does.

    One new symbol may be a slip, and a value for a name may be a solution with its constants.
    """
    sentence = _introduction(before, after)
    if len(sentence.split()) < 2 or _CONCLUDING.search(sentence) or equation.op != "rel" or equation.relation != "=":
        return False
    left, right = equation.args
    plain = all(
        part.is_a(*_MODELLING) or part.function in ("sqrt", "sin", "cos", "exp", "log") for part in equation.walk()
    )
    is_value = left.is_a("sym", "idx", "apply") and left.head not in right.free
    ties = not is_value and len(left.free ^ right.free) > 1
    return plain and ties and len(letters_of(equation.free) - shown) > 1


def _introduction(before: str, after: str) -> str:
    """The sentence that leads to the display, unless it derives it or a proof follows."""
    sentence = " ".join(_MARKUP.sub("", _SENTENCE_END.split(before)[-1]).replace("~", " ").split())
    return "" if _DERIVING.search(sentence) or _PROOF.match(after) else sentence
