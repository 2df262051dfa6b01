"""Tables of LaTeX's symbols: which are letters, relations and brackets, and which mean the same."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import get_args

from ...terms import Extremum, FunctionName, Relation
from ...terms.functions import FUNCTIONS
from ..wording import PROPERTIES, tie_of
from .tokens import WORDS


def commands(names: str) -> tuple[str, ...]:
    return tuple("\\" + name for name in names.split())


#: Begins the word that stands for a command with no definition, so that it is printed as it was typed.
BACKSLASH = "\\backslash "


def upright(word: str) -> str:
    return rf"\mathrm{{{word}}}"


def _meaning(table: dict[str, str]) -> dict[str, str]:
    return {spelling: canonical for canonical, spellings in table.items() for spelling in spellings.split()}


GREEK = frozenset(
    commands(
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi "
        "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega "
        "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
    )
)
LETTERS = (
    frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
    | GREEK
    | {r"\ell", r"\hbar", r"\wp", r"\gimel", r"\daleth", r"\Bbbk", r"\digamma"}
)
#: Letters that are an index wherever they stand in a subscript.
INDEX_LETTERS = frozenset(("i", "j", "k", "l", "t", r"\ell"))

SPACES = frozenset(("~", "\\ ", "\\\n", "\\\r", "\\\t", *commands(", ; : > ! enspace thinspace space xspace")))
#: Commands that change only the look of what follows, and those that also hide their first argument.
INVISIBLE = SPACES.union(
    commands(
        "/ medspace thickspace negthinspace negmedspace negthickspace nobreak allowbreak relax protect "
        "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere qed checkmark "
        "hline strut null "
        "mathstrut tiny scriptsize footnotesize small normalsize large Large LARGE huge boldmath pause it "
        "mathop mathrel mathbin mathord mathopen mathclose mathinner mathpunct mathnormal ensuremath boxed "
        "IEEEyesnumber IEEEnonumber IEEEyessubnumber IEEEnosubnumber IEEEeqnarraynumspace popQED numberthis eqno leqno "
        "hdashline toprule midrule bottomrule hfil hss centering raggedleft raggedright noindent selectfont normalfont "
        "smallskip medskip bigskip unboldmath mit "
        "mathclap mathllap mathrlap clap llap rlap lefteqn shoveleft shoveright alert Aboxed"
    )
)

FONTS = _meaning(
    {
        r"\mathbf": r"\mathbf \boldsymbol \bm \pmb \bold \symbf \mathbfit \symbfit \mathbfup \mathbold",
        r"\mathbb": r"\mathbb \Bbb \mathds \mathbbm \symbb \mathbbold",
        r"\mathcal": r"\mathcal \mathscr \symcal \EuScript",
        r"\mathfrak": r"\mathfrak",
    }
)
ACCENTS = _meaning(
    {
        r"\bar": r"\bar \overline \widebar",
        r"\hat": r"\hat \widehat",
        r"\tilde": r"\tilde \widetilde",
        r"\check": r"\check \widecheck",
        r"\vec": r"\vec \overrightarrow \vv",
        **{
            accent: accent
            for accent in commands(
                "dot ddot dddot ddddot breve acute grave mathring underline overleftarrow utilde slashed"
            )
        },
    }
)

#: The known functions by token. Those spelt with one letter are apart, since the letter has other uses.
NAMED_FUNCTIONS: dict[str, FunctionName] = {}
LETTER_FUNCTIONS: dict[str, FunctionName] = {}
for _name, _function in FUNCTIONS.items():
    for _spelling in _function.spellings:
        if "\\" + _spelling in GREEK:
            LETTER_FUNCTIONS["\\" + _spelling] = _name
        elif len(_spelling) == 1:
            LETTER_FUNCTIONS[_spelling] = LETTER_FUNCTIONS[upright(_spelling)] = _name
        else:
            NAMED_FUNCTIONS[upright(_spelling)] = _name

OPTIMA: dict[str, Extremum] = {upright(kind): kind for kind in get_args(Extremum)}
LIMITS = frozenset(map(upright, ("lim", "limsup", "liminf", "plim")))
_OPERATOR_NAMES = frozenset((*NAMED_FUNCTIONS, *OPTIMA, *LIMITS))
_OTHER_NAMES = ("deg", "dim", "hom", "ker", "lg", "Pr", "Var", "Cov", "var", "cov")

SYNONYMS = {
    **{"\\" + name[len(r"\mathrm{") : -1]: name for name in (*_OPERATOR_NAMES, *map(upright, _OTHER_NAMES))},
    **{rf"\var{letter[1:]}": letter for letter in GREEK if letter[1].isupper()},
    **{rf"\up{letter[1:]}": letter for letter in GREEK},
    **_meaning(
        {
            r"\le": r"\leq \leqslant \leqq <=",
            r"\ge": r"\geq \geqslant \geqq >=",
            r"\ne": r"\neq !=",
            "=": "==",
            "<": r"\lt &lt;",
            ">": r"\gt &gt;",
            "&": "&amp;",
            ":=": r"\coloneqq \coloneq \triangleq \defeq \eqdef \doteq \Coloneqq",
            "=:": r"\eqqcolon \eqcolon",
            ":": r"\colon \vcentcolon",
            r"\approx": r"\simeq \cong \approxeq \thickapprox",
            r"\propto": r"\varpropto",
            r"\perp": r"\bot \Perp \indep \upmodels",
            r"\succeq": r"\succcurlyeq",
            r"\to": r"\rightarrow \longrightarrow ->",
            r"\leftarrow": r"\gets \longleftarrow",
            r"\implies": r"\Rightarrow \Longrightarrow \Downarrow \therefore \leadsto \rightsquigarrow =>",
            r"\iff": r"\Leftrightarrow \Longleftrightarrow \Updownarrow \leftrightarrow \longleftrightarrow <=>",
            r"\impliedby": r"\Leftarrow \Longleftarrow \Uparrow",
            r"\land": r"\wedge",
            r"\lor": r"\vee",
            r"\neg": r"\lnot",
            r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotso \dotsi \hdots \vdots \ddots \iddots ... ....",
            r"\cdot": r"\cdotp \centerdot",
            "*": r"\ast \*",
            "/": r"\slash \divisionsymbol",
            "_": r"\_ \sb",
            r"\top": r"\intercal",
            r"\setminus": r"\backslash \smallsetminus",
            r"\emptyset": r"\varnothing",
            "(": r"\lparen \lgroup",
            ")": r"\rparen \rgroup",
            "[": r"\lbrack",
            "]": r"\rbrack",
            r"\{": r"\lbrace \empheqlbrace",
            r"\}": r"\rbrace \empheqrbrace",
            "|": r"\vert \mid \textbar \arrowvert",
            r"\|": r"\Vert \parallel",
            r"\dagger": r"\dag",
            r"\ref": r"\autoref \Cref \vref",
            r"\cancel": r"\sout",
            r"\square": r"\qedsymbol",
            r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
            r"\binom": r"\dbinom \tbinom",
            r"\surd": "sqrt",
            r"\int": r"\intop",
            r"\pmod": r"\pod",
            r"\underline": r"\underbar",
            r"\underbrace": r"\underbracket",
            r"\overbrace": r"\overbracket",
            r"\operatorname": r"\operatornamewithlimits",
            r"\mathrm": r"\mathup \symup \symrm",
            upright("j"): r"\jmath",
            r"\quad": r"\qquad \hfill",
            "\\\\": r"\cr \newline",
            r"\hbar": r"\hslash",
            upright("i"): r"\imath",
        }
    ),
}

#: Each relation, with the symbol that a display reports for it.
RELATIONS = {
    **{symbol: symbol for symbol in ("=", "<", ">", ":=", "=:")},
    r"\ne": "!=",
    r"\le": "<=",
    r"\ge": ">=",
    r"\iid": "sim",
    r"\ind": "sim",
    r"\uptoconstant": "up_to_constant",
    r"\samemaximiser": "same_maximiser",
    **{command: command[1:] for command in commands("equiv approx propto sim in succ succeq perp to")},
    **dict.fromkeys(
        commands(
            "notin ni subset subseteq subsetneq supset supseteq prec preceq ll gg lesssim gtrsim asymp mapsto "
            "leftarrow downarrow uparrow searrow nearrow nless ngtr nleq ngeq nsim nmid vdash dashv models vDash "
            "sqsubset sqsubseteq sqsupseteq lessapprox gtrapprox lessgtr gtrless rightleftharpoons hookrightarrow "
            "twoheadrightarrow rightrightarrows rightharpoonup longmapsto nsubseteq nsupseteq supsetneq lneq gneq "
            "ncong "
            "nparallel doteqdot fallingdotseq lll ggg triangleleft trianglelefteq nrightarrow nRightarrow "
            "nLeftrightarrow"
        ),
        "other",
    ),
}
COMPARISONS: dict[str, Relation] = {"=": "=", "<": "<", ">": ">", r"\ne": "!=", r"\le": "<=", r"\ge": ">="}
ARROWS = {r"\implies": "=>", r"\iff": "<=>", r"\impliedby": "<="}
SIGNS = frozenset(("+", "-", r"\pm", r"\mp"))
TIMES = frozenset((r"\cdot", r"\times", "*"))
#: Operators that bind as `+` does, and as `\times` does, and that have no meaning to the checker.
LOOSE_OPERATORS = frozenset(commands("cup cap setminus oplus ominus triangle sqcup sqcap uplus boxplus amalg"))
TIGHT_OPERATORS = frozenset(
    commands(
        "circ odot oslash star bullet circledast boxtimes ltimes rtimes diamond wr restriction & "
        "veebar barwedge triangleright bigcirc boxdot boxminus circledcirc dotplus lhd rhd frown smile lrcorner"
    )
)
BINARY = SIGNS | TIMES | LOOSE_OPERATORS | TIGHT_OPERATORS | {"/", r"\otimes", r"\bmod", r"\mod"}
#: Commands whose arguments are kept in their braces, and mean nothing to the checker.
UNINTERPRETED = commands("Sexpr ce ch pu genfrac sideset prescript tensor indices hdotsfor")
#: Prints as nothing, and leaves its term without a meaning. It carries the script of `{}^nC_r`, for one.
EMPTY_GROUP = "{}"
#: Signs that are well formed and mean nothing to the checker. A term that has one is kept as it is written.
FORMAL = frozenset(("?", EMPTY_GROUP, *UNINTERPRETED)).union(
    commands(
        "angle measuredangle triangle Box square # $ pounds euro AA S eth mho dagger ddagger sharp flat natural top "
        "star bullet brack brace atop variation oiint iiiint idotsint fint llbracket "
        "ulcorner ket bra complement heartsuit clubsuit diamondsuit spadesuit bigstar triangledown bigtriangledown "
        "bigtriangleup vartriangle blacktriangle blacktriangleright blacksquare lozenge Diamond yen textdollar"
    )
)
SCRIPTS = frozenset(("_", "^", "'"))
PUNCTUATION = (",", ";", ".")

MATRIX, CASES, END = r"\begin{matrix}", r"\begin{cases}", r"\end"
CLOSER_OF = {
    "(": ")",
    "[": "]",
    "{": "}",
    r"\{": r"\}",
    r"\langle": r"\rangle",
    r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil",
    r"\lvert": r"\rvert",
    r"\lVert": r"\rVert",
    r"\llbracket": r"\rrbracket",
    r"\ulcorner": r"\urcorner",
    r"\ket": r"\endket",
    r"\bra": r"\endbra",
    MATRIX: END,
    CASES: END,
}
CLOSERS = frozenset(CLOSER_OF.values())
BRACKETS = frozenset(("(", "[", r"\{"))
SEPARATORS = frozenset((",", ";", ":", r"\mid", r"\parallel"))
INTEGRALS = {r"\int": 1, r"\iint": 2, r"\iiint": 3, r"\oint": 1}
OTHER_BINDERS = frozenset(
    commands("bigcup bigcap bigoplus bigotimes bigvee bigwedge coprod bigsqcup biguplus bigodot bigtimes")
)
#: Operators whose subscript introduces a variable.
BINDERS = frozenset((r"\sum", r"\prod", *OPTIMA, *LIMITS, *OTHER_BINDERS))
DIFFERENTIALS = frozenset(("d", upright("d")))
TRANSPOSES = frozenset((r"\top", upright("T"), upright("t"), r"\mathbf{T}"))

#: Words that join statements or say something of a symbol. No other single word is prose.
_KEYWORDS = frozenset(
    re.split(
        " ",
        "and or if for where with otherwise else when whenever since as by because using given then so thus hence "
        "therefore provided let but that such subject s.t i.e e.g in is are from on at not unless except only which "
        "random iid i.i.d ind indep independent symmetric invertible orthogonal even odd continuous allows",
    )
)
_PREDICATES = frozenset(("random", "iid", "independent", "symmetric", "invertible", "orthogonal", "stationary")).union(
    ("positive definite", "positive semidefinite", "continuous", "allows differentiation under the integral")
)
_FILLERS = frozenset(("is", "are", "a", "an", "number", "variable", "variables"))

_KNOWN = LETTERS.union(
    *(RELATIONS, ARROWS, BINARY, FORMAL, CLOSER_OF, CLOSERS, INTEGRALS, BINDERS, SEPARATORS, ACCENTS.values()),
    commands("infty dots partial nabla frac binom sqrt surd over choose emptyset quad forall exists nexists because"),
    commands("land lor neg not at prime pmod underbrace overbrace"),
)
_FONT_OR_ACCENT = tuple(f"{command}{{" for command in {*FONTS.values(), *ACCENTS.values(), r"\boldsymbol", r"\mathrm"})


@lru_cache(maxsize=4096)
def is_letter(text: str) -> bool:
    """Whether the token can name a variable: a letter in any font and with any accent, or an upright word."""
    return text in LETTERS or (text.startswith(_FONT_OR_ACCENT) and text not in _OPERATOR_NAMES)


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    return "0" <= text[-1:] <= "9" and text[0] in "0123456789."


@lru_cache(maxsize=4096)
def is_unknown(text: str) -> bool:
    """Whether a token that typography has left is a command that no table has."""
    return text[:1] == "\\" and text[1:].isalpha() and text not in _KNOWN


def is_words(text: str) -> bool:
    return text.startswith(WORDS)


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """The plain words of a prose token or an upright word, or nothing for any other token."""
    if is_words(text):
        return text.removeprefix(WORDS).lower().strip(" ,.:")
    return bare_letter(text).lower() if text.startswith(r"\mathrm") and is_word(text) else ""


@lru_cache(maxsize=4096)
def predicate(text: str) -> str:
    """The property that words such as "are i.i.d." state, if it is a known one."""
    if not text:
        return ""
    parts = [part for part in word(text).replace(".", "").replace("-", "").split() if part not in _FILLERS]
    found = " ".join(part for part in parts if part not in ("vector", "matrix"))
    if found in ("ind", "indep"):
        return "independent"
    if found in PROPERTIES:
        return PROPERTIES.get(" ".join(parts), " ".join(parts))  # a real matrix is no real number
    return found if found in _PREDICATES else ""


def starts_with_keyword(words: str) -> bool:
    first = words.lstrip(", ").partition(" ")[0].lower().rstrip(",:.")
    return first in _KEYWORDS or (len(words) > 3 and " " in words and tie_of(words) is not None)


def is_connective(text: str) -> bool:
    """Whether the token is prose that cannot be the name of a quantity."""
    return is_words(text) and (text[2:3] in "()[" or starts_with_keyword(text.removeprefix(WORDS)))


@lru_cache(maxsize=4096)
def ends_operand(text: str) -> bool:
    return text in CLOSERS or text in ("'", "!", r"\infty", r"\dots", r"\%") or is_letter(text) or is_number(text)


def bare_letter(name: str) -> str:
    r"""The letter or word inside a name's accents and fonts: `x` for `\hat{\mathbf{x}}_0`."""
    while name.startswith(_FONT_OR_ACCENT):
        name = name[name.index("{") + 1 :]
    name = name.lstrip("_").removeprefix(BACKSLASH)
    for mark in "}_^'":
        name = name.partition(mark)[0]
    return name


def is_capital(name: str) -> bool:
    return bare_letter(name).lstrip("\\")[:1].isupper()


def is_word(name: str) -> bool:
    letter = bare_letter(name)
    return len(letter) > 1 and letter[0] != "\\"


def is_bold(name: str) -> bool:
    return any(mark in name.partition("_")[0] for mark in (r"\mathbf{", r"\boldsymbol{", r"\vec{"))
