"""The commands that a document starts with: TeX's primitives, and those of LaTeX and its packages that steer it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ..environments import DISPLAYS, INNER
from ..source import Source
from . import conditionals, definitions, overlays
from .expander import Expander
from .meanings import Macro, Meaning, Primitive
from .tokens import Input, Token, text_of

_DEFINED_IN_TEX = r"""
\let\bgroup={ \let\egroup=}
\def\long{} \def\outer{} \def\makeatletter{} \def\makeatother{} \def\ignorespaces{} \def\ignorespacesafterend{}
\def\unskip{} \def\leavevmode{} \def\delimsize{} \def\empty{} \def\@empty{} \def\space{ } \def\xspace{ }
\def\@gobble#1{} \def\@gobbletwo#1#2{} \def\@firstofone#1{#1} \def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2}
\let\require\@gobble \let\pdfstringdefDisableCommands\@gobble \let\robustify\@gobble \let\MakeRobust\@gobble
\let\includeonly\@gobble \let\texorpdfstring\@firstoftwo \let\AtEndOfPackage\@firstofone \let\AtEndOfClass\@firstofone
\let\setcounter\@gobbletwo \let\addtocounter\@gobbletwo \let\stepcounter\@gobble \let\refstepcounter\@gobble
\let\setlength\@gobbletwo \let\addtolength\@gobbletwo \let\index\@gobble
\let\operator@font\rm \def\qopname#1#2#3{\operatorname{#3}}
\def\mathchoice#1#2#3#4{#1} \def\mathpalette#1#2{#1\displaystyle{#2}} \def\TextOrMath{\@choose{\unless\ifmmode}}
\newcommand\newcolumntype[1]{\@newcolumntype} \newcommand\@newcolumntype[2][]{}
\def\@namedef#1{\expandafter\def\csname#1\endcsname} \def\@nameuse#1{\csname#1\endcsname}
\let\csdef\@namedef \let\csuse\@nameuse \def\csgdef{\global\csdef} \def\undef#1{\let#1\undefined}
\def\@ifstar#1{\@ifnextchar*{\@firstoftwo{#1}}} \let\kernel@ifnextchar\@ifnextchar \let\new@ifnextchar\@ifnextchar
\def\@ifundefined#1{\@choose{\unless\ifcsname#1\endcsname}}
\def\ifdef#1{\@choose{\ifdefined#1}} \def\ifundef#1{\@choose{\unless\ifdefined#1}}
\def\ifcsdef#1{\@choose{\ifcsname#1\endcsname}} \let\ifcsundef\@ifundefined
\def\@ifpackageloaded#1{\@choose\if@unknown} \let\@ifclassloaded\@ifpackageloaded
\let\IfPackageLoadedTF\@ifpackageloaded \let\IfClassLoadedTF\@ifpackageloaded
\def\ifstrempty#1{\ifstrequal{#1}{}} \def\notblank#1#2#3{\ifblank{#1}{#3}{#2}} \def\ifdefempty#1{\@choose{\ifx#1\empty}}
\def\newbool#1{\expandafter\newif\csname if#1\endcsname} \def\setbool#1#2{\csname#1#2\endcsname}
\def\booltrue#1{\setbool{#1}{true}} \def\boolfalse#1{\setbool{#1}{false}}
\def\ifbool#1{\@choose{\csname if#1\endcsname}} \def\notbool#1#2#3{\ifbool{#1}{#3}{#2}}
\def\providebool#1{\@ifundefined{if#1}{\newbool{#1}}{}}
\let\newboolean\newbool \let\setboolean\setbool \let\provideboolean\providebool
\def\newtoggle#1{\newbool{@#1}} \def\providetoggle#1{\providebool{@#1}} \def\settoggle#1{\setbool{@#1}}
\def\toggletrue#1{\booltrue{@#1}} \def\togglefalse#1{\boolfalse{@#1}}
\def\iftoggle#1{\ifbool{@#1}} \def\nottoggle#1{\notbool{@#1}}
\def\@testboolean#1{\ifbool{#1}TF} \def\@testisempty#1{\ifblank{#1}TF} \def\@testisundefined#1{\ifundef{#1}TF}
\def\IfNoValueTF#1{\ifstrequal{#1}{-NoValue-}} \def\IfValueTF#1#2#3{\IfNoValueTF{#1}{#3}{#2}}
\def\IfBooleanTF#1{\ifstrequal{#1}{\BooleanTrue}} \let\IfBlankTF\ifblank
""" + "".join(
    rf"\def\If{test}T#1#2{{\If{test}TF{{#1}}{{#2}}{{}}}} \def\If{test}F#1{{\If{test}TF{{#1}}{{}}}}"
    for test in ("NoValue", "Value", "Boolean", "Blank")
)
_FINISH = "\\finish environment "


def _expandafter(tex: Expander, token: Token) -> None:
    first, second = tex.input.single(), tex.input.single()
    if second and not tex.expand_once(second):
        tex.input.put_back(second)
    tex.input.push([first] if first else [])


def _csname(tex: Expander, token: Token) -> None:
    tex.input.push(token.replaced(conditionals.spelled_name(tex)))


def _detokenize(tex: Expander, token: Token) -> None:
    """The characters that spell the argument, with a stand-in for each that would act."""
    text = text_of(tex.input.argument()).translate(dict.fromkeys(map(ord, "\\{}$%#"), "?"))
    tex.input.push(token.replaced(*filter(None, [text])))


def _ensuremath(tex: Expander, token: Token) -> None:
    inside = tex.input.argument()
    opener, closer = token.replaced(*("$$" if tex.in_formula else (r"\begin{math}", r"\end{math}")))
    tex.input.push(inside if tex.in_maths else [opener, *inside, closer])


def _boundary(tex: Expander, token: Token) -> tuple[str, Token, bool]:
    r"""For `\begin` or `\end`: the environment, one token for both, and whether the document defines it."""
    name = tex.name()
    text = f"{token.text}{{{name}}}"
    if token.use or tex.input.waiting:
        [whole] = token.replaced(text)
    else:
        whole = Token(text, token.source, token.start, tex.input.read_until)
    own = all(isinstance(tex.meanings.get(prefix + name), Macro) for prefix in ("\\", r"\end"))
    return name, whole, own and name not in DISPLAYS and name != "document"


def _begin(tex: Expander, token: Token) -> None:
    name, whole, own = _boundary(tex, token)
    if name != "document":
        tex.scopes.open(name)
    opening = [whole._replace(text="\\" + name)] if own else []
    tex.input.push(opening if own and tex.in_formula else [whole, *opening])


def _end(tex: Expander, token: Token) -> None:
    name, whole, own = _boundary(tex, token)
    if own:
        tex.input.push([whole._replace(text=r"\end" + name), *whole.replaced(_FINISH, "{", name, "}")])
    else:
        tex.scopes.close(name)
        tex.input.push([whole])


def _finish(tex: Expander, token: Token) -> None:
    name = text_of(tex.input.argument())
    tex.scopes.close(name)
    tex.input.push([] if tex.in_formula else token.replaced(rf"\end{{{name}}}"))


_PRIMITIVES: dict[str, Meaning] = {
    r"\expandafter": Primitive(_expandafter),
    r"\csname": Primitive(_csname),
    r"\detokenize": Primitive(_detokenize),
    r"\string": Primitive(_detokenize),
    r"\noexpand": Primitive(lambda tex, token: None),
    r"\begingroup": Primitive(lambda tex, token: tex.scopes.open(r"\begingroup"), expands=False),
    r"\endgroup": Primitive(lambda tex, token: tex.scopes.close(r"\begingroup"), expands=False),
    r"\ensuremath": Primitive(_ensuremath, expands=False),
    r"\begin": Primitive(_begin, expands=False),
    r"\end": Primitive(_end, expands=False),
    _FINISH: Primitive(_finish, expands=False),
    r"\ExplSyntaxOn": Primitive(lambda tex, token: tex.input.use_expl3_names(True), expands=False),
    r"\ExplSyntaxOff": Primitive(lambda tex, token: tex.input.use_expl3_names(False), expands=False),
}


@cache
def kernel() -> Mapping[str, Meaning]:
    r"""An environment's code may call the two halves of another, as in `\equation` and `\endequation`."""
    tex = Expander({**_PRIMITIVES, **conditionals.MEANINGS, **definitions.MEANINGS, **overlays.MEANINGS})
    with tex.reading(Input(tex.budget, Source("", ""), _DEFINED_IN_TEX)):
        while tex.next():
            pass
    for name in DISPLAYS - INNER:
        tex.meanings |= {"\\" + name: Macro((rf"\begin{{{name}}}",)), r"\end" + name: Macro((rf"\end{{{name}}}",))}
    return tex.meanings
