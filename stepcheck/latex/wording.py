"""What the words in a formula do: stand for a sign, tie two statements, give a reason, or change what is claimed.

Words count for nothing only if `vocabulary.py` knows each of them. Other words that give a reason may bring in a
premise, so they let a proof stand but no counterexample. Any others may change the claim in any way.
"""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .vocabulary import is_harmless, names_a_ground


class Tie(Enum):
    """What a statement is to the one before it."""

    NEW = auto()
    AND = auto()
    OR = auto()
    SO = auto()
    WHERE = auto()
    CONDITION = auto()
    FOR_ALL = auto()
    EXCEPTION = auto()
    REASON = auto()


class Caveat(NamedTuple):
    """Words or a mark that may change what a statement says. If it `denies`, not even a definition can be trusted."""

    cause: str
    denies: bool = False
    narrows: bool = False
    """Whether it can only make the statement say less, so that a proof stands and a counterexample may not."""


def _phrases(text: str) -> list[str]:
    return text.split(", ")


_SIGNS = {
    phrase: sign
    for sign, phrases in {
        r"\iff": "iff, if and only if, exactly when, exactly if, precisely when, when and only when, only for, "
        "is equivalent to, which is equivalent to, genau dann wenn, gdw, si et seulement si, ssi, si y solo si, "
        "se e solo se, se e somente se, тогда и только тогда когда, 当且仅当",
        r"\implies": "implies, implies that, only if, only when",
        "=": "equals, is equal to, which equals, which is equal to",
        r"\ne": "does not equal, is not equal to, differs from",
        "<": "is less than, is smaller than",
        ">": "is greater than, is larger than, exceeds",
        r"\le": "is at most",
        r"\ge": "is at least",
        r"\mod": "mod, modulo",
        r"\dots": "higher order terms, higher-order terms, terms of higher order, h.o.t",
    }.items()
    for phrase in _phrases(phrases)
}
_TIES = {
    phrase: tie
    for tie, phrases in {
        Tie.NEW: "either, in general, generally, clearly, now, finally",
        Tie.AND: "and, but, while, whereas, also, and also, similarly, likewise, as well as, und, et, e, y, и, 且",
        Tie.OR: "or, or else, oder, ou, o, oppure, или, 或",
        Tie.SO: "so, so that, thus, hence, then, therefore, whence, consequently, ie, that is, equivalently, "
        "or equivalently, in particular, in other words, giving, gives, yields, yielding, implying, implies, "
        "implies that, means, means that, leads to, it follows that, we get, we have, we obtain, we find, daher, "
        "somit, dann, donc, alors, luego, entonces, quindi, então, тогда, 所以, 则",
        Tie.WHERE: "where, with, here, let, letting, define, defining, wobei, mit, où, avec, donde, con, dove, onde, "
        "где, 其中",
        Tie.CONDITION: "if, for, when, whenever, at, on, provided, provided that, given, given that, assuming, "
        "assuming that, assume, suppose, as long as, in case, case, under, subject to, st, such that, set, setting, "
        "put, putting, take, taking, substitute, substituting, für, falls, wenn, pour, si, lorsque, para, cuando, se, "
        "per, если, для, при, 若, 当, 如果",
        Tie.FOR_ALL: "for all, for each, for every, for any, for arbitrary, for any choice of, "
        "für alle, pour tout, para todo, per ogni, "
        "для всех",
        Tie.EXCEPTION: "unless, except, except if, except when, except for, except at, except where",
    }.items()
    for phrase in _phrases(phrases)
}
#: What may stand before a connective and adds nothing to it.
_PADDING = re.compile(r"(?:(?:and|which|this|that) )?(?:(?:is )?(?:valid|true) |holds )?")
_QUANTIFIED = re.compile(r"(for(?: all| each| every| any)?) ([a-z -]+)")
_REASON = re.compile(
    r"(?:and )?(?:since|because|as(?! long)|by|using|use[sd]?|via|from|due|owing|thanks|according|apply|applying|"
    r"recall|recalling|note|noting|observe|remember|see|cf|da|weil|wegen|nach|denn|car|par|puisque|d'après|por|porque|"
    r"ya que|pues|pois|poiché|perché|так как|поскольку|по)\b|因为|由|根据"
)
_NEGATION = r"(?:\b(?:not|never|cannot|no longer|nicht|nie|pas|non|не)\b|n['’]t\b)"
_DENYING = re.compile(
    r"\b(?:false\w*|wrong\w*|incorrect\w*|untrue|invalid|mistake\w*|erroneous\w*|fallac\w+|absurd|impossible|"
    r"contradict\w+|nonsense|struck out|counterexample|fails?|there exists?|for (?:some|no)|there (?:is|are)(?: an?|"
    r" some|"
    r" no)?$|(?:one|none) of|"
    r"(?:no|one|unique) solutions?|falsch|widerspruch|faux|fausse|fals[oa]|"
    r"errad[oa]|errato|sbagliato|неверн\w*|ложн\w*)\b|(?:^|true|correct|right|equal)\?|[✗✘❌↯]|错误|不成立|不等|不对|誤り|"
    rf"{_NEGATION}(?! all)(?: \w+){{0,2}}? (?:true|correct|right|valid|holds?|equal\w*|always|general\w*|so|case|"
    rf"necessarily|"
    r"impl\w+|follow|equivalent|same|identity|exact\w*|immer|richtig|wahr|vrai|toujours|vero|верно)\b|"
    rf"(?:{_NEGATION}|^no|\bneither|\bnor)$"
)
#: Words that make a statement say more, even within a reason.
_STRENGTHENING = re.compile(
    r"\b(?:iff|only(?= (?:if|when|for|at|on|in|\w+ solution)\b|$)|exactly|"
    r"converse\w*|vice versa|reversible|reverse (?:ineq|impl|direc)\w+|and back|"
    r"both (?:directions|ways)|strict\w*|with equality|equality (?:holds|is|if)|attained|"
    r"sharp|otherwise|else|"
    r"genau dann|seulement|только)\b|仅当"
)
#: Words that make it speak of other things than real numbers.
_OTHER_KINDS = re.compile(
    r"\b(?:modulo|mod|base \w+|binary|degrees(?! of)|per ?cent|characteristic \w+$|"
    r"operators?|commutators?|quaternions?|"
    r"non-?commut\w+|rings?|groups? of|fields?|compos\w+|complex(?! exponential)|imaginary|random|primes?)\b"
)
_OF_MATRICES = re.compile(r"\b(?:matri\w+|vectors?|tensors?|(?:cross|dot|inner|outer|wedge) products?)\b")
#: Words that go on with the formula.
_ARITHMETIC = re.compile(r"(?:plus|minus|times|squared|cubed)\b")
#: Single words that are no name of a quantity, although nothing else about them is known.
_LIMITING = re.compile(
    r"unless|except|provided|assuming|approx\w*|roughly|asymptotically|a\.[se]|w\.?h\.?p|sometimes|eventually|"
    r"if|when|for|not|never|or|at|near|given|is|are|e\.g|even|odd|(?:non-?)?(?:positive|negative|zero)|rounded|"
    r"remainder"
)
#: Words after a symbol that say no more than the default does.
_CONSTANT = re.compile(
    r"and|(?:is |are |as )?(?:an? |some |any )?(?:(?:arbitrary|fixed|real|const\w*|parameters?|numbers?) ?)+(?:and)?|"
    r"(?:does|do)(?: not|n['’]t) depend on"
)
#: Words that make it no constant.
_VARYING = re.compile(r"jacobian|hessian|function|solution|\bdependent")
_QUOTES = " .!`'\"“”"
_CLAUSE_END = re.compile(r"(?<!\bor),|[;:()\[\]]|\bbut (?=\w)")


def _clauses(words: str) -> list[str]:
    return [clause for part in _CLAUSE_END.split(words.lower()) if (clause := part.strip(_QUOTES))]


def sign_for(words: str) -> str | None:
    """The sign that the words spell out, as "iff" and "equals" do."""
    return _SIGNS.get(" ".join(_clauses(words))) if words[:1] not in "([" else None


@lru_cache(maxsize=1024)
def tie_of(words: str) -> Tie | None:
    """How the words before a statement tie it to the last one, if their last clause is understood."""
    last = quantifier(words)[0] or "".join(_clauses(words)[-1:]).replace(".", "").replace(",", "")
    padding = _PADDING.match(last)
    if tie := _TIES.get(last) or _TIES.get(last[padding.end() if padding else 0 :]):
        return tie
    return Tie.REASON if gives_reason(last) else None


def quantifier(words: str) -> tuple[str, str]:
    """The two parts of "for all real" or "for even", or nothing for other words."""
    found = _QUANTIFIED.fullmatch("".join(_clauses(words)[-1:]))
    return (found[1], found[2]) if found and found[2] in PROPERTIES else ("", "")


#: Words that say what kind of number a symbol is, each with its one spelling.
PROPERTIES = {
    **{word: word for word in ("even", "odd", "positive", "negative", "nonnegative", "nonzero", "real", "complex")},
    **{word: word for word in ("small", "large")},
    "non-negative": "nonnegative",
    "non-zero": "nonzero",
    "reals": "real",
    "real numbers": "real",
    "complex numbers": "complex",
    "integer": "integer",
    "integers": "integer",
    **dict.fromkeys(("positive integer", "positive integers", "natural", "natural numbers"), "natural"),
}


def gives_reason(words: str) -> bool:
    return any(_REASON.match(clause) for clause in _clauses(words)[:1])


@lru_cache(maxsize=1024)
def caveat_in(
    words: str, *, leading: bool = False, in_reason: bool = False, of_matrices: bool = False
) -> Caveat | None:
    """What keeps words from being a plain reason. If they are `leading` a statement, a last connective is none.

    Beside a formula that is plainly `of_matrices`, words about matrices say nothing new.
    """
    clauses = [clause for part in _CLAUSE_END.split(words) if (clause := part.strip(_QUOTES))]
    if leading and tie_of(words) not in (None, Tie.REASON):
        clauses = clauses[:-1]
    if any(_DENYING.search(clause.lower()) for clause in clauses):
        return unknown_words(words, denies=True)
    if any(_widens(clause.lower(), of_matrices) for clause in clauses):
        return unknown_words(words)
    explains = in_reason or gives_reason(words) or names_a_ground(words) or (leading and words.endswith(":"))
    unknown = [clause for clause in clauses if not (_is_filler(clause) or (explains and is_harmless(clause)))]
    narrows = explains or (not leading and all(map(is_harmless, unknown)))
    return unknown_words(words)._replace(narrows=narrows) if unknown else None


def _widens(clause: str, of_matrices: bool = False) -> bool:
    found = _STRENGTHENING.search(clause) or _OTHER_KINDS.search(clause) or _ARITHMETIC.match(clause)
    return bool(found or (not of_matrices and _OF_MATRICES.search(clause)))


def _is_filler(clause: str) -> bool:
    """Whether it is a connective that adds no condition, or only numbers a row."""
    numbering = re.fullmatch(r"(?:first|second|third|last|[ivx]+|[a-z]|\\eqref\{[^}]*\})?[\W\d]*", clause.lower())
    return bool(numbering) or _TIES.get(clause.lower()) in (Tie.NEW, Tie.AND, Tie.SO)


def is_no_name(word: str) -> bool:
    """Whether one upright word is known to deny, limit or widen a statement."""
    word = word.strip(_QUOTES + "()[],:")
    return bool(_DENYING.search(word) or (word.isalpha() and _widens(word)) or _LIMITING.fullmatch(word))


def unknown_words(words: str, denies: bool = False) -> Caveat:
    return Caveat(f'the words "{words.strip(" ,.:()[]")}" may change what is claimed, and are not understood', denies)


def caveat_in_description(words: str, *, in_reason: bool) -> Caveat | None:
    """Words after a symbol may say more of it than the default does, as "large" and "is a matrix" do."""
    text = " ".join(_clauses(words))
    if _CONSTANT.fullmatch(text):
        return None
    is_a_number = not (_widens(text) or _VARYING.search(text) or re.search(r"\bno[nt]?\b", text))
    names_it = text.startswith(("is the", "are the", "denotes the", "denote the"))
    return unknown_words(words)._replace(narrows=is_a_number and (in_reason or names_it))


def negates(words: str) -> bool:
    return bool(re.search(_NEGATION, words.lower()))


#: Marks that cite a line or name a rule, that impose an equation, or that say nothing.
_PLAIN_MARK = re.compile(
    r"(?:\\eqref\{[^}]*\}|\([^()]*\)|\[[^\[\]]*\]|[\d.,;*!†^ ]|\\(?:star|ast|dagger|checkmark))*|H"
)
_OF_ANOTHER_RELATION = re.compile(
    r"d|p|as|ae|ms|wp|dist\w*|law|prob|mod\w*|asymp\w*|formal\w*|weak\w*|fdd|lex|st|loc|unif\w*|iso\w*"
)


def changes_relation(mark: str) -> bool:
    r"""Whether what is written over a relation may make it another, as `d` does. A reference or a reason does not."""
    if _OF_ANOTHER_RELATION.fullmatch(re.sub(r"[\W\d]", "", mark).lower()) and not re.fullmatch(r"\([a-z]\)", mark):
        return True
    if not re.search(r"[^\W\d_]['’.-]?[^\W\d_]", re.sub(r"\\eqref\{[^}]*\}|\\[a-zA-Z]+", " ", mark)):
        return mark == "." or not _PLAIN_MARK.fullmatch(mark)
    caveat = caveat_in(mark)
    return caveat is not None and not caveat.narrows
