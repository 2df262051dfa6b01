"""What the words around a formula say about it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .hedges import hedges, withdraws


def _words(pattern: str) -> re.Pattern[str]:
    """Scripts that put no space between words have no boundary to match."""
    return re.compile(rf"(?<![a-zà-ÿа-я])(?:{pattern})(?![a-zà-ÿа-я])")


#: Verbs that introduce what follows them, in English, French, German, Spanish, Italian, Portuguese, Russian, Chinese.
_LETTING = (
    r"let(?!'s|’s| us)|assum(?:e|es|ed|ing|ption)|suppos(?:e|ing|ons|ez)|consider|soi(?:t|ent)|considérons|sei(?:en)?|"
    r"angenommen|betrachte\w*|sean?|supongamos|sia(?:no)?|supponiamo|sejam?|suponha|пусть|предположим|设|假设|令"
)
_SUPPOSING = (
    rf"{_LETTING}|given(?! (?:by|as|in|this|these|the above)| (?!that)[^,$]*,$)|subject to|"
    r"(?:under|with) the constraints?"
)
_STIPULATING = re.compile(
    r"\b(?:(?:assum\w+|suppos\w+)(?: that| que)?|subject to|(?:under|with) the constraints?|angenommen|"
    r"sous (?:la|les) contraintes?|unter der (?:neben)?bedingung|"
    rf"(?:{_LETTING})\b.*\b(?:satisf(?:y|ies|ying)|such that|tel(?:le)?s? que|tal(?:es)? que|mit))\W*$"
)
_NAMING = (
    r"defin(?:e|es|ed|ing|imos|iamo)|(?<!by )(?<!by the )(?<!from the )(?<!using the )definitions?|denot\w+|introduc\w+"
    r"|(?<!can )(?<!may )writ(?:e|ing)(?= \$|\W*$)|put|call|abbreviat\w+|(?:take|use)(?=\W*$)"
    r"|(?:set|setting|substituting|substitute)(?= \$|:?$)"
    r"|défini\w*|pos(?:ons|e|ant)|not(?:ons|ant)|definier\w+|setzen?(?=\W*$)"
    r"|обозначим|положим|определим|定义"
)
#: Japanese and Korean put the verb after the formula.
_NAMED_AFTERWARDS = re.compile(
    r"\W*(?:と(?:する|おく|置く|し[、て]|おき|定義|定め|仮定)|で定義|(?:이?라|으?로) ?(?:하자|정의))"
)
_WHERE = "where|with|here|où|avec|wobei|mit|donde|dove|onde|где|ただし|ここで|其中"
_CLAUSE = re.compile(rf"[,、， ]*(?:{_WHERE})(?![a-z])")
_CONCLUDING = (
    r"thus|therefore|hence|so|then|consequently|finally|gets?|gives?|giving|yields?|yielding|obtain\w*|becomes?"
    r"|it follows|follows that|that is|impl(?:ies|y)|find|leads?|have|reads?|deriv(?:e|ed)|deduce|arrive|results? in"
    r"|reduces?|simplif\w+|expand\w*|rewrit\w+|rearrang\w+|written|developed|equals|factor\w*|collect\w*|combin\w+"
    r"|plugging|using|subtract\w*|add(?:ing)?|divid\w+|multipl(?:y|ying)|cancel\w*"
    r"|donc|alors|ainsi|d['’]où|obt(?:ient|enons)|donne|also(?= \$|\W*$)"
    r"|dann|daher|folgt|ergibt|erhält|erhalten|gilt|entonces|"
    r"allora|quindi|então|тогда|получаем|よって|したがって|ゆえに|所以|因此"
)
_CUES = _words(rf"(?P<supposing>{_SUPPOSING})|(?P<naming>{_NAMING})|(?P<concluding>{_CONCLUDING})|(?P<clause>{_WHERE})")
#: A word that leads straight to a result, or the name of something that is worked out from what is given.
_DERIVING = _words(
    r"(?:thus|therefore|hence|consequently|gets?|gives?|giving|yields?|yielding|obtains?|finds?(?: that)?|donc|d['’]où"
    r"|obt(?:ient|enons)|donne|daher|folgt|ergibt(?: sich)?|erhält man|erhalten wir|obtenemos|quindi|получаем"
    r"|よって|したがって|ゆえに|所以|因此)\W*$"
    r"|^(?:integrating|differentiating|inverting|solving|summing|substituting)\b.*"
    r"|(?:solutions?|roots?|eigen(?:value|vector)s?|transform|antiderivative|m(?:in|ax)imi[sz]er"
    r"|(?:its|their) (?:inverse|(?:partial )?derivatives?|gradient|integral|sum|product|determinant|limit|mean"
    r"|variance|trace|hessian|jacobian|characteristic polynomial)|racines?|valeurs? propres?"
    r"|lösung(?:en)?|eigenwerte?|soluci(?:ón|ones)|soluzion[ei]|решение|корни)(?: (?:of|de|von) [^,.]*)? "
    r"(?:is|are|est|sont|ist|sind|lautet|lauten|es|son|è|sono)(?: then| now| thus| given by)?\W*$"
)
_SOLVING = _words(r"solv(?:e|es|ing)|(?:roots?|zeros|solutions) of|résou\w+|résolvons|löse\w*|resuelv\w+|решим")
_VANISHING = re.compile(
    r"\b(?:set|sett|equat|equal|put)\w*\b.*\b(?:zero|0)\b|first.order|(?:stationary|critical) point|\broots? of\b|"
    r"\bannul|premier ordre|\bnull ?(?:ge)?setz|\bsetz\w*\b.*\bnull\b|erster ordnung|"
    r"\bigual\w* a cero|(?:ゼロ|0\$?|零) ?と(?:お|置)"
)
_SYSTEM = _words(r"system|simultaneous\w*|equations|conditions|constraints|derivatives|identities|relations")
#: Words that make an inline equation in symbols a condition on them, or a consequence of one.
_IMPOSING = _words(
    r"equations?|conditions?|constraints?|satisf\w+|obeys?|such that|so that|requir\w+|must|want|need|iff|means?|"
    r"(?:if|when|whenever)\b.*\$\d+|impl\w+|find|determine|check|curve|line|circle|surface|lies? on|equilibrium|"
    r"balanc\w+|updat\w+|orthogonal|perpendicular|commut\w+|characteristic"
)
#: Words that report a line without agreeing with it, or leave ordinary arithmetic.
_DISTANCING = _words(
    r"would|beware|believe[sd]?|claim(?:s|ed)?|thinks?|trap|naive\w*|naïve\w*|should not|special cases?|falsch|faux|"
    r"falso|integer division|remainder|floating.point|clock|shapes?|dimensions|sense"
)
#: Words that make a displayed equation one.
_EQUATING = _words(
    r"satisf\w+|conditions?|equating|conservation|pythagora\w+|(?:exactly|only) (?:if|when)|if and only if|iff"
)
_SOLVED = re.compile(
    r",? ?(?:has|have|for(?! (?:(?:all|any|every) \$|\$0))|at|only|gives|yields|implies|means|holds (?:for|at|only)|"
    r"is (?:an? )?(?:equation|sol))\b"
)
_ASSERTING = _words(r"identit(?:y|ies)|formulas?|rules?|theorem(?=\W*$)|for all")
_PROVING = _words(r"(?:prove|show|verify|claim) that|(?:want|need|have|wish|remains) to (?:prove|show)")
_APPROXIMATING = _words(
    r"approximat(?:ely|ing|ion)|small|neglect\w*|(?:first|second|leading|lowest) order in|to \w+ order|lineari[sz]\w+"
)
_IN_A_LIMIT = _words(r"for (?:\w+ )?(?:large|small)|in the (?:\w+ ){0,2}limit|to \w+ order")
#: Words after a formula that reject it, and words before one that hold it at a distance.
_REJECTING = _words(
    r"absurd|contradict\w+|impossible|inconsistent|nonsense|fails|(?:does not|doesn.t|cannot) (?:hold|be)|no!|"
    r"not (?:an?|the) (?:solution|root)|not satisfied|widerspruch|absurde"
)
_WONDERING = re.compile(r"\b(?:would|hope|expect|for wh(?:ich|at)|(?:find|spot) the (?:error|flaw))\b|\bif$")
_REWORKING = _words(r"substitut\w+|plug\w*|insert\w*|replac\w+|equivalent\w*|also|in terms of|equations?|einsetz\w+")
_PARTIAL = _words(r"homogeneous|complementary|guess|trial|initial|start\w*|iterat\w+")
_DISCLAIMING = re.compile(
    r"\b(?:mistake|wrong|incorrect|false|fallacy|tempt|erroneous|not true|no solution|erreur|fau(?:x|sse)\b|fehler\b|"
    r"falsch)|誤り|間違"
)
_UNUSUAL = _words(
    r"modulo|mod|boolean|in (?:binary|base|characteristic)|finite fields?|field with|quaternions?|anticommut\w+|"
    r"idempoten\w+|contradiction|tropical|\d+-bit arithmetic|integer division|homogeneous coordinates|"
    r"gf\(\d+\)"
)
_INEXACT = _words(r"floating.point arithmetic|(?:integer|floor) division|machine arithmetic")
#: Words which say that the sides are equal only in part.
_NEGLECTING = _words(
    r"(?:up to|apart from|except for|(?:drop|ignor|omitt?|discard|neglect|absorb|renam|relabel)\w*) (?:[\w-]+ ){0,3}"
    r"(?:constants?|terms?|factors?)|absorbing|à une constante près|bis auf|"
    r"(?:constants?|terms?|factors?) (?:[\w-]+ ){0,3}(?:dropped|ignored|omitted|absorbed)|"
    r"cross.terms? (?:vanish|is|are)\w*|(?:keep|retain)\w* only|as a percentage|in (?:thousands|millions|per ?cent)|"
    r"stirling|redefining|taking magnitudes|holding \$\d+\$ (?:fixed|constant)|stop.gradient"
)
_BRANCHING = _words(r"(?:if|when)\b.*\$\d+|case|otherwise|for (?:\w+ )?\$0\d+")
_APPEALING = _words(
    r"since|because|the fact|by symmetry|recall|(?:is|are|has|have) [^,]+, so|(?:with|for|at|\w+ing) \$0\d+"
)
#: Without one of these, a sentence takes nothing back.
AFRESH_WORDS = ("now", "instead", "arbitrary", "any", "general")
_AFRESH = re.compile(r"\b(?:instead|now,? (?:let|suppose|assume|take|fix)|(?:let|suppose|assume) now)(?: that)?,?$")
_UNRESTRICTED = re.compile(r"(?:is|are|be) (?:an? )?(?:arbitrary|any)\b")
_GENERIC = re.compile(r"\b(?:an arbitrary|a general|any)(?: [a-z-]+){0,2} function$")
#: Words that pick out one point or index, and words that range over all of them.
_PICKING = _words(
    r"such that|satisf\w+|for some|there (?:is|exists)|choose|pick|induct\w+|(?:an?|the \w+) (?:index|point)"
    r"|fixed point|meets?|intersects?|boundary|equilibrium|tel(?:le)? que|il existe|es gibt"
)
_RANGING = _words(r"all|each|every|any|tout|alle")
_DOMAIN = re.compile(r",? ?(?:for|on|where)(?: all| any| every)? \$\d+\$|, \$0\d+\$")
_CONDITION = re.compile(
    r"(?<!not )(?<!except )\b(?:if|when|whenever|for(?: all| any| every| each)?) \$(\d+)\$(?!,? or)"
)
_LONGEST_CASE = 24
_CASE = re.compile(
    r"\b(?:if|iff|when|whenever|unless|for(?: all| any| every| each)?|case|at|either|or|not|to|on|"
    r"si|pour(?: tout)?|lorsque|quand|cas|ou|wenn|falls|für(?: alle)?|fall|oder|para|cuando|se|per|если|при|для)\W*$"
)
#: A relation is only spoken of after these words, or before those.
_MENTIONING = re.compile(
    r"\b(?:(?:event|chance|probability|time|(?:number|set|fraction) of [\w-]+|case|model|function that .*|compare\w*)"
    r" (?:that|with|where|for which|in which)|event|region|once|until|as soon as)$"
)
_MENTIONED = re.compile(r"(?:has|being|is (?!an? |the |given|assumed|fixed|known|constant|independent|uncorrelated))")
_CASE_AFTERWARDS = re.compile(r" ?(?:のとき|の時|の場合|なら|または|时)")


@dataclass(eq=False, slots=True)
class Sentence:
    """The words around a formula, in lower case, as far as its sentence or a neighbouring display."""

    before: str = ""
    after: str = ""
    stopped: bool = False
    """Whether the words before end with a full stop."""
    ended: bool = False
    """Whether a display ends its sentence: it has a full stop, or a capital follows it."""
    telling: bool = False
    """Whether it may describe the formula or take something back."""
    relates: bool = False
    """Whether the formula is an inline relation."""
    _cues: dict[str | None, int] | None = None

    @property
    def closed(self) -> bool:
        """Whether the words before make a whole sentence about other formulas."""
        return self.stopped and "$" in self.before and not self.before.endswith((".e", ".g"))

    def _last(self, kind: str) -> int:
        """Where the last word of this kind ends."""
        if self._cues is None:
            self._cues = {cue.lastgroup: cue.end() for cue in _CUES.finditer(self.before)}
        return self._cues.get(kind, 0)

    @property
    def supposes(self) -> bool:
        """As in "let", "assume" and "given", with no conclusion drawn since."""
        before = not self.closed and self._last("supposing") > self._last("concluding")
        return (before or bool(_NAMED_AFTERWARDS.match(self.after))) and not self.is_hedged

    @property
    def introduces(self) -> bool:
        """A word such as "let" or "define" governs the formula itself, and not an earlier one in the sentence."""
        rest = self.before[max(self._last("supposing"), self._last("naming")) :]
        return (self.supposes or self.names) and (
            "$0" not in rest or rest.rstrip(" :,").endswith((" and", " et", " und"))
        )

    @property
    def is_hedged(self) -> bool:
        """As in "we do not assume" and "either … or"."""
        return hedges("" if self.stopped else self.before, self.after)

    @property
    def stipulates(self) -> bool:
        """The formula itself is what is assumed."""
        return bool(_STIPULATING.search(self.before)) and not self.is_hedged

    @property
    def names(self) -> bool:
        return not self.closed and self._last("naming") > self._last("concluding")

    @property
    def explains(self) -> bool:
        """As in "where" and "with", which explain a formula that came before."""
        opens = bool(_CLAUSE.match(self.before))
        ends = self._last("clause") == len(self.before) > 0 and not self.stopped
        return (opens or ends) and not (self.closed or self.concludes)

    @property
    def concludes(self) -> bool:
        return self._last("concluding") > max(self._last("supposing"), self._last("naming"), self._last("clause"))

    @property
    def derives(self) -> bool:
        """The formula is presented as worked out."""
        return bool(_DERIVING.search(self.before[-80:]))

    @property
    def solves(self) -> bool:
        return bool(_SOLVING.search(self.before)) and not self.concludes

    @property
    def equates(self) -> bool:
        return not self.closed and bool(_EQUATING.search(self.before))

    @property
    def sets_to_zero(self) -> bool:
        return bool(_VANISHING.search(self.before))

    def vouches(self, *, symbolic: bool, approximate: bool = False) -> bool:
        """An inline formula is presented as true, and not supposed, asked about, or there to be solved."""
        imposed = symbolic and (_IMPOSING.search(self.before) or _SOLVED.match(self.after))
        distant = _DISTANCING.search(f"{self.before} {self.after[:40].replace('as claimed', '')}")
        supposed = self.supposes or self.names or self.picks_a_case or self.solves
        loose = self.disclaims or (self.approximates and not approximate) or self.changes_the_rules
        return not (imposed or distant or supposed or loose or self.is_hedged)

    @property
    def asserts(self) -> bool:
        """The formula is called a general truth, so it is no premise."""
        return bool(_ASSERTING.search(self.before[-60:]))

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
    def reworks(self) -> bool:
        """It gives another form of an earlier formula."""
        return self.continues or bool(_REWORKING.search(self.before))

    @property
    def approximates(self) -> bool:
        return bool(_APPROXIMATING.search(self.before) or _IN_A_LIMIT.search(f"{self.before} {self.after[:40]}"))

    @property
    def solves_in_part(self) -> bool:
        """A value for an unknown may be a guess, or solve only a part of its equation."""
        return bool(_PARTIAL.search(self.before[-60:]))

    @property
    def disclaims(self) -> bool:
        """The formula is asked about, or shown as a mistake."""
        words = f"{self.before} {self.after[:40]}"
        doubted = _WONDERING.search(self.before[-60:]) or _REJECTING.search(self.after[:80])
        return "?" in words or "whether" in words or self.warns or bool(doubted)

    @property
    def warns(self) -> bool:
        """It is shown as a mistake."""
        return bool(_DISCLAIMING.search(f"{self.before} {self.after[:40]}"))

    @property
    def neglects(self) -> bool:
        """A part of a side is said to be left out."""
        return bool(_NEGLECTING.search(f"{self.before} {self.after[:120]}"))

    @property
    def changes_the_rules(self) -> bool:
        return bool(_UNUSUAL.search(self.before))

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
    def starts_afresh(self) -> bool:
        """As in "suppose instead" and "let x be arbitrary", which take back what was assumed before."""
        if not self.telling:
            return False
        afresh = _AFRESH.search(self.before) or _UNRESTRICTED.match(self.after)
        return bool(afresh) or withdraws("" if self.stopped else self.before, self.after)

    @property
    def generalises(self) -> bool:
        """As in "let f be any function", which takes back a formula for it."""
        return self.telling and bool(_UNRESTRICTED.match(self.after) or _GENERIC.search(self.before))

    @property
    def picks_a_point(self) -> bool:
        """As in "choose k such that", after which a formula in k need not hold for any other k."""
        words = f"{'' if self.closed else self.before} {'' if self.ended else self.after[:60]}"
        return bool(_PICKING.search(words)) and not _RANGING.search(words)

    @property
    def domain(self) -> str:
        """The words beside the formula that limit its variable, as "for x > 0" does."""
        after = None if self.ended else _DOMAIN.match(self.after)
        return found[0] if (found := after or (not self.closed and _CONDITION.match(self.before))) else ""

    @property
    def rewrites(self) -> bool:
        """Its last verb is "write", which may as well give another form of a name as a new meaning."""
        return "writ" in self.before[: self._last("naming")][-7:]

    @property
    def leaves_the_reals(self) -> bool:
        """Even a ring's laws, or those of division, may fail."""
        return bool(_INEXACT.search(self.before))

    def is_under(self, number: int) -> bool:
        """Whether the sentence makes the inline relation with this number its condition, as "for x > 0" does."""
        return not self.closed and any(int(found) == number for found in _CONDITION.findall(self.before))

    @property
    def picks_a_case(self) -> bool:
        """As in "if" and "for", which hold only nearby."""
        start = max(0, len(self.before) - _LONGEST_CASE)
        subject = self.relates and _MENTIONED.match(self.after) and not (self.supposes or self.explains)
        mentioned = subject or (self.relates and _MENTIONING.search(self.before))
        return bool(_CASE.search(self.before, start) or _CASE_AFTERWARDS.match(self.after) or mentioned)
