"""The words that are known to leave a formula as it is: they name a move, a law or a place in the text.

A word that is missing here costs a verdict and never makes one wrong, so list only what is harmless in any sentence.
"""

from __future__ import annotations

import re
from functools import lru_cache

#: What is done to a formula, and the laws by which it is done. English endings may follow.
_MOVES = """
    add addition algebra algebraic antiderivative appl arithmetic arrang associat assoc bayes binomial bracket
    calculat calculus cancel cancell chain chang clear collect combin comm commutativ commut complet comput condens
    convert cross-multipl def defin definit defn deriv derivativ difference differentiat distrib distribut distributiv
    divid divis evaluat exchang expand expans exponentiat express extract factor factoris factoriz flip foil formula
    formulae gather identit ineq inequalit insert integral integrat interchang invert isolat law lemma lhs lin
    linearit logarithm lotus manipulat marginalis marginaliz merg mov multipl multiplic multiplicat plug plugg propert
    proposition prop pull push rationalis rationaliz re-index rearrang recognis recogniz reduc regroup reindex relabel
    renam reorder replac rewrit rhs rule separat shift simplif simplific solv split splitt subst substitut subtract swap
    swapp switch telescop theorem thm transpos treat trig trigonometr unfold writ written corollar cor eq eqn equation
    step exercis requir claim desir done proof prov qed check trivial obvious always identical why
"""
_ENDINGS = r"(?:e|es|s|ed|d|ing|ion|ions|ation|ations|ity|y|ies|ied|ying|ly|ally|ive|ivity)?"
#: The same in other languages, by the way in which a word starts.
_FOREIGN_MOVES = """
    ausklammer ausmultipli ableit binomisch einsetz erweiter formel kettenregel kürz linearit produktregel regel satz
    umform umstell vereinfach zusammenfass definition définition développ factoris formule linéarit règle simplifi
    théorème desarroll definici fórmula linealidad regla sustitu teorema definizion raccogl regola semplifi sostitu
    svilupp definiç desenvolv regra substitui определени подстав правил раскры теорем упро формул
"""
#: In scripts without spaces, anywhere in a phrase.
_UNSPACED_MOVES = "展开|展開|化简|代入|定义|定義|公式|定理|整理|因式分解|因数分解|线性|線形|法则|전개|정의|정리|대입"
#: Grounds for a step that the formulas may not show.
_GROUNDS = re.compile(
    r"\b(?:ind|indep\w*|indép\w*|unabh\w*|i\.?i\.?d|symm\w*|assum\w+|hypoth\w+|i\.?h|induction|ortho\w+|continu\w+|"
    r"conve[xr]\w*|concav\w+|monoton\w+|normali[sz]\w+|unbiased|uncorrelated|disjoint|conserv\w+|exists?|constraint|"
    r"linear|absorb\w*|summation)\b"
)
#: What a move is done to, and the small words of a sentence.
_HARMLESS = """
    a an the this that these those it its them their we us our now then next last final finally again
    and also both each all of on onto in into out outside inside to from by via with as so thus hence therefore
    together through apart back off around across over is are was be been have has had can will just simply which
    here there above below before previous earlier side line row term like piece two half
    use used using take taking get give gives yield obtain make form put bring note recall observe see cf
    since because sum product quotient fraction numerator denominator power exponent exponential log ln root
    square cube polynomial parenthese parenthesis sign constant coefficient variable index indices
    bound expression result function expectation mean variance covariance trace determinant total tower iterated
    triangle geometric series partial double angle sine cosine sin cos fundamental cyclic inner outer middle cross
    ii iii iv v vi b c d e f g i
    der die das den dem des und nach mit von le la les du de en et par carré el del los las por se y cuadrado binomio
    il lo di per si quadrato do da pela pelo по скобки
"""
#: Phrases that are harmless although a word of theirs is not.
_PHRASES = re.compile(
    r"\b(?:with respect to|w\.?r\.?t|common (?:factor|denominator)s?|(?:solv|substitut|rule|formul|express)\w* for|"
    r"(?:order|limits) of|by parts|(?:left|right)(?:.hand)? sides?|"
    r"sum(?:ming)? over|group(?:ing)?(?= (?:the|like|terms))|grouping|"
    r"(?:does|do) not (?:depend on|matter|change)|for the (?:first|second|third|last))\b|"
    r"\\eqref\{[^}]*\}|\\[a-zA-Z]+"
)
#: The names of laws that are exact.
_NAMES = re.compile(
    r"\b(?:cauchy|schwarz|jensen|markov|chebyshev|fubini|leibniz|pythagoras|woodbury|l['’]h[oô]s?pital)\b(?:['’]s?)?"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")

_MOVE = re.compile(
    rf"(?:{'|'.join(_MOVES.split())}){_ENDINGS}|(?:{'|'.join(_FOREIGN_MOVES.split())})\w*|\w*(?:{_UNSPACED_MOVES})\w*"
)
_HARMLESS_WORDS = frozenset(_HARMLESS.split())


def _words(text: str) -> list[str]:
    """A name, and a harmless phrase, each count as the word "rule"."""
    return _WORD.findall(_PHRASES.sub(" rule ", _NAMES.sub(" rule ", text.lower())))


@lru_cache(maxsize=1024)
def names_a_ground(text: str) -> bool:
    """Whether it names a move, a law or a property that a step could rest on."""
    return any(map(_MOVE.fullmatch, _words(text))) or bool(_GROUNDS.search(text.lower()))


@lru_cache(maxsize=1024)
def is_harmless(text: str) -> bool:
    """Whether each word is known."""
    return all(
        word in _HARMLESS_WORDS or word.removesuffix("s") in _HARMLESS_WORDS or _MOVE.fullmatch(word)
        for word in _words(text)
    )
