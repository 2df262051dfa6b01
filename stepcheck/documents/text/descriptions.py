"""What the words around an inline formula call it."""

from __future__ import annotations

import re

from .prose import Sentence

#: In a flow of words, the inline formula with this number. A leading 0 marks a relation.
FORMULA = re.compile(r"\$(\d+)\$")

#: Without one of these, or a formula that may be a size, words describe nothing.
DESCRIPTIVE = (
    *("random", "noise", "iid", "i.i.d", "constant", "known", "fixed", "design", "determ", "matri", "vector", "-dim"),
    *("scalar", "number", "integer", "positive", "negative", "orthog", "idemp", "projec", "binary", "indic", " or "),
    *("distribut", "complex", "imaginary", "quaternion", "行列", "矩阵", "матриц"),
    *("stationary", "independent of", "symmetric"),
    *("operator", "linear", "morphism", "permutation", "strings", "-form", "element", "sets"),
    *("ordinal", "cardinal", "languages"),
)

_DESCRIBING = re.compile("|".join(map(re.escape, (*DESCRIPTIVE, "$"))))
_LISTED = r"(?:,? (?:and |or )?\$\d+\$)"
_PREDICATE = re.compile(
    rf"{_LISTED}{{0,8}},? (?:is|are|be|denotes?|(?:may|can|could|might|to) be) (?!not)"
    r"((?:[^\w,.;(]|(?!(?:with|of|for|and (?:\$|the)|such|which|that|whose|in|on)\b)\w+)*+)"
)
_COMPLEX_LATER = re.compile(
    r"[^$;]{0,50}?(?:(?:possibly|perhaps|generally|may be|can be) complex|(?:of|in|on) the complex plane)\b"
)
_MEMBER = re.compile(
    rf"{_LISTED}{{0,8}} (?:is|are|be) (?:an? |any |two )?elements? of (?:an?|the) ((?:[\w-]+ ){{0,2}}?(?:group|ring))\b"
)
_LIST_BEFORE = re.compile(r"\$\d+\$,? (?:and )?(?:\$\d+\$,? (?:and )?){0,7}$")
_LIST_ENDS = ("$ ", "$, ", " and ")
#: In "the slope in t is positive", it is not t that is described.
_GOVERNED = re.compile(
    r"(?:(?<!each )(?<!all )(?<!both )\b(?:of|in|at|on|to|by|from|between|over)"
    r"(?: (?:the|an?)(?: [\w-]+){1,2})?|\btwice)$"
)
_CLAUSE_END = re.compile(r"[,;:()]")
_PHRASE_STARTS = frozenset(
    ("a", "an", "the", "of", "with", "and", "for", "to", "by", "in", "on", "let", "that", "is", "are", "if", "from")
).union(("between", "as", "over", "where"))
_NAMED_KINDS = ("matrix", "vector", "vectors", "variable", "variables")


def description(sentence: Sentence) -> str:
    """What a formula is called: "random vector" in "the random vector X" and in "let X be a random vector".

    It is empty if the words could declare nothing.
    """
    before, after = sentence.before[-160:] + " ", sentence.after
    if before.endswith(_LIST_ENDS):
        before = _LIST_BEFORE.sub("", before)
    words = _CLAUSE_END.split(before)[-1].split(" ")
    start = len(words) - 1
    while start and (word := words[start - 1]) not in _PHRASE_STARTS:
        if start > 1 and words[start - 2] in _NAMED_KINDS and FORMULA.fullmatch(word):
            break
        start -= 1
    predicate = _PREDICATE.match(after if after[:1] == "," else " " + after)
    is_subject = not _GOVERNED.search(" ".join(words).rstrip())
    called = f"{' '.join(words[start:])}{predicate[1] if predicate and is_subject else ''}".strip()
    called += f" {member[1]} element" if (member := _MEMBER.match(" " + after)) else ""
    called += " complex" if _COMPLEX_LATER.match(after) else ""
    return called if _DESCRIBING.search(called) else ""
