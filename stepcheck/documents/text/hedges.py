"""Words that negate a formula, offer a choice, or widen it, so that the page does not grant what it says."""

from __future__ import annotations

import re

_NOT = r"(?:\b(?:not|never|cannot|no longer|nor|neither|pas|jamais|nicht|keine?|не)\b|n['’]t\b)"
_LISTED = r"(?:,? (?:and )?\$\d+\$)*"
#: What ends the reach of the words before it: a new clause that asserts something of its own.
_FRESH_CLAUSE = re.compile(
    r";|\b(?:but|yet|still|however|so|then|hence|thus|therefore|because|since|where|provided|as long as)\b|"
    r"\band (?:we |now |only |just )*(?:let|assume|suppose|take|fix|define|set|put|require)\b|"
    r", (?=(?:and )?(?:we|let|assume|suppose|take|fix|define|set|the|this|it|with|if|for(?! example| instance))\b)|"
    r"\b(?:without loss of generality|if and only if|not only)\b|\([^()]*\)"
)
_GIVING_UP = (
    r"\b(?:drop|relax|remov|abandon|forget|lift|dispens|discard|giv\w+ up|without)\w* (?:\w+ ){0,3}?"
    r"(?:assum|requir|restrict|condition|hypothes|constraint|positivity)"
)
_NEGATING = re.compile(
    rf"{_NOT}|{_GIVING_UP}|\b(?:no|nothing|without|sans|ohne|unless|except|excluding|"
    r"other than|apart from|false|wrong\w*|untrue|"
    r"fails?|violat\w+|whether|regardless|irrespective|even (?:if|when|though)|instead of|rather than|contrary|"
    r"opposite of|negation|possibly|possible that|perhaps|maybe|might|(?:may|can|could) (?:have|happen)|sometimes|"
    r"refrain\w*|avoid\w*|unnecessary|needless|one of|usually|typically|ideally|tempt\w+|previously|so far|until now|"
    r"some \w+ (?:assume|require))\b"
)
_DENIED_AFTERWARDS = re.compile(
    rf"[^$。]*(?:ない|ません|限ら|nicht (?:voraus|an))|"
    rf"{_LISTED},? (?:unless|(?:only )?if(?! and)|when(?:ever)?|with probability|for (?:some|at least|exactly))\b|"
    rf"{_LISTED},? (?:(?:is|are|be|was|were|does|do|did|needs?|will|would|has been|must) )?"
    rf"(?:\w+ly |now )?(?:\w*{_NOT}|false|unnecessary|dropped|relaxed|removed|violated|optional|impossible|fails?|"
    rf"(?:may|might|can) (?:fail|not|or))|[^$]*?{_NOT} (?:\w+ )?(?:assum|requir|need|guarant|impos)\w*(?![^,;]*\$)|"
    r"[^$]*\bwe (?:do|shall|will) not\W*$"
)
#: "Or" between the formula, which is $0$, and another case.
_CHOICE = re.compile(
    rf"\beither\b.*\$0\$|\$,? (?:and/)?or,? (?:\w+,? ){{0,3}}(?:\$\d+\$,? (?:and )?)*\$0\$|\w or \$0\$|"
    rf"\$0\${_LISTED},? \(?(?:and/)?or\b(?!,? (?:equivalently|in other words))"
)
_WITHDRAWN = re.compile(
    rf"{_NOT} (?:\w+ ){{0,2}}?(?:assum|requir|need(?! to [^a])|necess|impos|restrict|insist|suppos)\w*"
    rf"(?: [\w$]+){{0,4}}$|"
    rf"{_GIVING_UP}\w*(?: [\w$]+){{0,3}}$|\bno (?:assumption|restriction|condition)s? (?:\w+ ){{0,4}}(?:on|about|of)$|"
    r"\ballow(?:ing)?$|\bfor (?:any|all|every|arbitrary) real(?: numbers?)?$"
)
_FREED = re.compile(
    rf"{_LISTED},? (?:need not|no longer (?:has|needs|holds)|"
    r"(?:is|are) (?:now )?(?:no longer|not necessarily|not assumed|not required|"
    r"dropped|relaxed|allowed to be|unrestricted|of (?:either|any) sign)|(?:does|do) not (?:need|have) to|"
    r"(?:may|can|could|might) (?:\w+ )?(?:be (?:\w+ or )?(?:negative|zero|any)|(?:have|take) (?:either|any)))"
)
_HEDGED_DESCRIPTION = re.compile(
    rf"{_NOT}|\bnon-?(?!negative|zero|random|singular|empty)\w|\bhalf-|"
    r"\b(?:or|either|possibly|perhaps|usually|typically|often|mostly|almost|nearly|approximately|necessarily|"
    r"unless|except|eventually|sometimes|skew|anti|gaussian integers?|algebraic integers?)\b"
)
_ZERO_OR_ONE = re.compile(r"\b(?:either )?(?:0|zero) or (?:1|one)\b")
_MORE_CHOICES = re.compile(r"(?:is|are|be) [^,;]*(?:, [\w -]{1,20})*,? \(?(?:or|unless|except|only|if|when|for some)\b")
#: A description that is only possible, or in which the kind of number named is not that of the symbol.
_INDIRECT = re.compile(
    rf"{_LISTED},? (?:may|can|could|might) |{_LISTED},? (?:is|are|be|denotes?) "
    r"(?:(?!with |of |for |and |such |which |that |whose |in |on )[\w-]+ )*?"
    r"(?:between|than|minus|half|times|plus|from|by|over|[\w-]+(?<!and)(?<!both)(?<!also)(?<!again) an?) "
    r"(?:an? |two |the )?(?:\w+ )?(?:positive|negative|non|integer|natural)|[ -]+(?:axis|direction)"
)
_REVOKING = re.compile(
    r"(?:[Dd]rop|[Rr]elax|[Rr]emov|[Aa]bandon|[Ww]ithout|no longer (?:mak|need|impos))\w*\s+(?:this|that|the last)\s+"
    r"(?:assumption|restriction|condition|hypothesis|requirement)|(?:not|no longer)\s+(?:assume|require)\s+this"
    r"|\b(?:Otherwise|Case (?:[2-9]|I{2,3}|\(?[b-d]\)))"
)
#: The words with which a sentence turns to another case, time or place.
_SETTING = re.compile(
    r"\b(?:In(?= )(?! (?:this|that|particular|fact|other words|"
    r"addition|summary|total|terms|turn)\b)|Under|Case|Otherwise|Later|"
    r"Now|Next|After|Conversely|Generally|More generally|For(?= )(?! (?:this|these|that)\b)|Then at|When|If|"
    r"En général|Sinon|Im Allgemeinen|Sonst)(?![a-z])|\b(?:impossible|contradiction|absurd)\b"
)
#: What may follow a special value in its sentence and leave it as it stands.
_AFTER_A_VALUE = re.compile(
    r"$|[^a-z%]|(?:and|then|so|thus|hence|where|which|we|to (?:get|obtain|find|be)|gives?|yields?|"
    r"into|in (?:\$|the (?:above|"
    r"equation|formula))|throughout|here|for simplicity|be (?:given|fixed)|et|alors|und|dann|ist|gilt)\b"
)
_ALL_COMPLEX = re.compile(
    r"\bwork\w* (?:over|in|with) (?:the )?(?:field of )?complex (?:numbers|field)|"
    r"\b(?:all|every) (?:\w+ )?(?:numbers?|variables?|quantit\w+|scalars?|symbols?) (?:\w+ ){0,3}(?:is|are|be) complex"
)
#: Without one of these, a sentence withdraws nothing.
WITHDRAWING_WORDS = (
    *("not ", "n't", "n’t", "no ", "assum", "restrict", "condition", "hypothes", "requir", "constraint"),
    *("allow", "any", "sign", "zero", "dropped", "relaxed"),
)


def _clause(before: str) -> str:
    return _FRESH_CLAUSE.split(before)[-1]


def _spaced(after: str) -> str:
    return after if after[:1] == "," else " " + after


def hedges(before: str, after: str) -> bool:
    """Whether the words round a formula keep it from being asserted."""
    clause, after = _clause(before), _spaced(after)
    return bool(_NEGATING.search(clause) or _DENIED_AFTERWARDS.match(after) or _CHOICE.search(f"{clause} $0${after}"))


def withdraws(before: str, after: str) -> bool:
    """Whether they take back what was assumed of its symbols."""
    return bool(_WITHDRAWN.search(_clause(before)) or _FREED.match(_spaced(after)))


def changes_the_setting(words: str) -> bool:
    return bool(_SETTING.search(words))


def qualifies_a_value(after: str) -> bool:
    """Whether words such as "million", "on average" or "for treated units" follow it."""
    return not _AFTER_A_VALUE.match(after)


def makes_all_complex(words: str) -> bool:
    return "complex" in words and bool(_ALL_COMPLEX.search(" ".join(words.lower().split())))


def hedges_description(words: str, before: str, after: str) -> bool:
    """Whether the `words` that describe a symbol leave its sign or kind in doubt."""
    choice = _HEDGED_DESCRIPTION.search(_ZERO_OR_ONE.sub("", words)) or _MORE_CHOICES.match(_ZERO_OR_ONE.sub("", after))
    around = _CHOICE.search(f"{_clause(before)} $0${_spaced(after)}") or _NEGATING.search(_clause(before))
    return bool(choice or around or _INDIRECT.match(_spaced(after)))


def revokes(words: str) -> bool:
    """Whether the words give up the last assumption without naming it."""
    return any(stem in words for stem in ("this", "that", "last", "Otherwise", "Case")) and bool(
        _REVOKING.search(words)
    )
