"""What prose says of random variables: "εₜ is white noise with variance σ²", "stationary", "independent of x"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from ...terms import Term, node
from ...terms.distributions import WHITE_NOISE
from ..text.prose import Sentence

_WHITE = re.compile(r"(?<![\w-])(?<!not )white.noise")
_STATIONARY = re.compile(r"(?<![\w-])(?<!not )(?<!non )(?:covariance-)?stationary(?! (?:point|state|distribution))")
_VARIANCE = re.compile(r"[^.;$]*?(?:\$\d+\$[^.;$]*?)?variance (?:equal to |of )?\$(\d+)\$")
_INDEPENDENT = re.compile(r",? ?(?:which )?(?:is|be)? ?independent of \$(\d+)\$")


def said_of(subject: Term, words: str, sentence: Sentence, formula: Callable[[int], Term | None]) -> Iterator[Term]:
    """The facts in the words that describe a symbol, and in the rest of its sentence. `formula` gives one by number."""
    if subject.op == "idx" and len(subject.args) == 1 and subject.args[0].op == "sym":
        if _WHITE.search(words):
            stated = _VARIANCE.match(sentence.after)
            variance = stated and formula(int(stated[1]))
            yield node("distributed", subject, node("law", 0, *[variance] if variance else (), data=WHITE_NOISE))
        elif _STATIONARY.search(words):
            yield node("stationary", subject)
    apart = _INDEPENDENT.match(sentence.after)
    if apart and (other := formula(int(apart[1]))) and other.op == subject.op == "sym":
        yield node("independent", subject, other)


def is_about_a_series(statement: Term) -> bool:
    return statement.op == "stationary" or (statement.op == "distributed" and statement.args[1].name == WHITE_NOISE)
