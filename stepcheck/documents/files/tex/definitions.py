"""The commands that define others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ....latex.lexer.symbols import commands
from .conditionals import FALSE, UNDECIDED, UNDEFINED
from .meanings import Alias, Body, Conditional, Macro, Meaning, Primitive, Uncertain
from .parameters import STAR, Form, Parameter, bracketed, pattern, specification
from .tokens import Missing, Token, text_of

if TYPE_CHECKING:
    from .expander import Expander

#: These mean the same to a reader, however a class has them typeset.
_FIXED = commands("\\ begin end label tag item par relax else fi left right")
#: So do these, if they are rebuilt from LaTeX's internals.
_DELIMITERS = (r"\[", r"\]", r"\(", r"\)")
_UNFOLLOWED = Uncertain("is set by a command that stepcheck does not follow")


def _outcome(tex: Expander, name: str, meaning: Meaning | None, definer: str) -> Meaning | None:
    r"""LaTeX keeps a macro against a second `\newcommand`, though it complains. MathJax does not."""
    old, provides = tex.meanings.get(name), "provide" in definer.lower()
    if old is None or (isinstance(old, Alias) and old.text in UNDEFINED):
        return meaning
    if isinstance(old, Macro) and not old.certain:
        return Uncertain() if provides and old != meaning else meaning
    refused = definer.lower().startswith(r"\new") and tex.scoped and isinstance(old, Macro)
    return old if provides or (refused and old is not tex.given.get(name)) else meaning


def _assign(tex: Expander, name: str, meaning: Meaning | None, definer: str = "") -> None:
    prefixes, tex.prefixes = tex.prefixes, set()
    if isinstance(meaning, Macro):
        if name in _DELIMITERS and meaning.uses_internals:
            return
        meaning = replace(meaning, robust=True) if r"\protected" in prefixes else meaning
    if name.startswith("\\") and name not in _FIXED:
        globally = r"\global" in prefixes or not tex.scoped
        tex.scopes.define(name, _outcome(tex, name, meaning, definer), globally)


def _name(tex: Expander) -> str:
    return text_of(tex.input.argument()).strip()


def _body(tokens: Sequence[Token], count: int, first: int = 0) -> Body:
    """With `count` arguments, which stand from position `first` among the macro's."""
    parts: list[str | int] = []
    marked = False
    for text in [token.text for token in tokens if token.text[0] != "%"]:
        if not marked:
            parts.append(text)
        elif "1" <= text[0] <= str(min(count, 9)):
            parts[-1:] = [first + int(text[0]) - 1, *filter(None, [text[1:]])]
        elif text != "#":
            parts.append(text)
        marked = text == "#" and not marked
    return tuple(parts)


def _def(tex: Expander, token: Token, expands: bool = False, globally: bool = False) -> None:
    name, parameters, tokens = _name(tex), pattern(tex.input), tex.input.argument()
    count = sum(parameter.form is not Form.PREFIX for parameter in parameters)
    tex.prefixes |= {r"\global"} if globally else set()
    _assign(tex, name, Macro(_body(tex.expanded(tokens) if expands else tokens, count), parameters))


def _meaning_of(tex: Expander, text: str) -> Meaning:
    return tex.meanings.get(text) or (UNDECIDED if text.startswith(r"\if") and text != r"\iff" else Alias(text))


def _let(tex: Expander, token: Token) -> None:
    name = _name(tex)
    tex.input.skip("=")
    if other := tex.input.visible():
        _assign(tex, name, _meaning_of(tex, other.text))


def _futurelet(tex: Expander, token: Token) -> None:
    name, first, second = _name(tex), tex.input.single(), tex.input.single()
    if first and second:
        tex.input.push([first, second])
        _assign(tex, name, _meaning_of(tex, second.text))


def _copy(tex: Expander, token: Token) -> None:
    _assign(tex, _name(tex), _meaning_of(tex, _name(tex)))


def _head(tex: Expander) -> tuple[str, tuple[Parameter, ...]]:
    r"""The name and parameters of a `\newcommand`. Beamer's `<>` adds an overlay, which is the last argument."""
    overlaid = tex.input.optional("<", ">") is not None
    tex.input.skip("*")
    name, count = _name(tex), text_of(tex.input.optional() or ()).strip()
    parameters = [Parameter()] * (int(count) if len(count) == 1 and "1" <= count <= "9" else 0)
    if parameters and (default := tex.input.optional()) is not None:
        parameters[0] = bracketed(default)
    return name, (*[Parameter(Form.OVERLAY)] * overlaid, *parameters)


def _macro(tokens: Sequence[Token], parameters: tuple[Parameter, ...], definer: str) -> Macro:
    body = _body(tokens, len(parameters))
    if parameters and parameters[0].form is Form.OVERLAY:
        body = tuple((part + 1) % len(parameters) if isinstance(part, int) else part for part in body)
    robust = any(word in definer.lower() for word in ("robust", "document")) and "Expandable" not in definer
    optional = any(parameter.form is Form.OPTIONAL for parameter in parameters)
    return Macro(body, parameters, robust or optional, new="renew" not in definer.lower())


def _command(tex: Expander, token: Token) -> None:
    name, parameters = _head(tex)
    _assign(tex, name, _macro(tex.input.argument(), parameters, token.text), token.text)


def _specified(tex: Expander) -> tuple[Parameter, ...] | None:
    letters = tex.listed(tex.input.argument())
    try:
        return tuple(specification(letters))
    except Missing:
        return None


def _document_command(tex: Expander, token: Token) -> None:
    name, parameters, body = _name(tex), _specified(tex), tex.input.argument()
    _assign(tex, name, _UNFOLLOWED if parameters is None else _macro(body, parameters, token.text), token.text)


def _assign_environment(tex: Expander, name: str, begin: Macro, end: Macro, definer: str) -> None:
    """One of LaTeX's own that is rebuilt from its internals stays what it was."""
    if begin.new or "\\" + name in tex.meanings or not begin.uses_internals:
        _assign(tex, "\\" + name, begin, definer)
        _assign(tex, r"\end" + name, end, definer)


def _environment(tex: Expander, token: Token) -> None:
    name, parameters = _head(tex)
    begin, end = _macro(tex.input.argument(), parameters, token.text), _macro(tex.input.argument(), (), token.text)
    _assign_environment(tex, name, begin, end, token.text)


def _document_environment(tex: Expander, token: Token) -> None:
    """Its end has the arguments too, so its beginning defines it."""
    name, parameters, opening, closing = _name(tex), _specified(tex), tex.input.argument(), tex.input.argument()
    if parameters is not None:
        tokens = [*token.replaced(r"\def", r"\end" + name), *token.braced(closing), *opening]
        _assign_environment(tex, name, _macro(tokens, parameters, token.text), Macro((), new=True), token.text)


def _environ(tex: Expander, token: Token) -> None:
    r"""The environ package names the contents `\BODY`."""
    name, parameters = _head(tex)
    parts = _body([*tex.input.argument(), *(tex.input.optional() or ())], len(parameters))
    body = tuple(len(parameters) if part == r"\BODY" else part for part in parts)
    begin = Macro(body, (*parameters, Parameter(Form.BODY)), new=True)
    _assign_environment(tex, name, begin, Macro((), new=True), token.text)


def _operator(tex: Expander, token: Token) -> None:
    tex.input.skip("*")
    _assign(tex, _name(tex), Macro((r"\operatorname", "{", *_body(tex.input.argument(), 0), "}"), new=True))


def _paired_delimiter(tex: Expander, token: Token) -> None:
    """A star or a size may follow the name. The form `X` has a body, and `XPP` also code before and after."""
    name, parameters = _head(tex) if "X" in token.text else (_name(tex), (Parameter(),))

    def part(wanted: bool = True) -> Body:
        return _body(tex.input.argument(), len(parameters), first=2) if wanted else ()

    framed = token.text.endswith("PP")
    before, opener, closer, after = part(framed), part(), part(), part(framed)
    inside = part() if "X" in token.text else (2,)
    body = (*before, r"\left", *(opener or "."), " ", *inside, r"\right", *(closer or "."), *after)
    _assign(tex, name, Macro(body, (STAR, bracketed(), *parameters), robust=True, new=True))


def _newif(tex: Expander, token: Token) -> None:
    name = _name(tex)
    tex.scopes.define(name, FALSE)
    for value in ("true", "false"):
        tex.scopes.define(f"\\{name[3:]}{value}", Macro((r"\let", name, rf"\if{value}"), new=True))


def _unfollowed(tex: Expander, token: Token, others: int) -> None:
    """A command that changes a macro, in a way that is not known here, and has so many other arguments."""
    tex.input.skip("*")
    tex.input.optional()
    name = _name(tex)
    while tex.input.optional() is not None:
        pass
    for _ in range(others):
        tex.input.argument()
    if isinstance(tex.meanings.get(name), Macro | Conditional) or token.text.endswith("commandx"):
        _assign(tex, name, _UNFOLLOWED)


def _forget(tex: Expander, token: Token) -> None:
    """The name is now a register or a symbol, and no macro."""
    _assign(tex, _name(tex), None)


_Definer = Callable[["Expander", Token], None]
_DEFINERS: dict[str, _Definer] = {
    "def": _def,
    "gdef": partial(_def, globally=True),
    "edef protected@edef": partial(_def, expands=True),
    "xdef protected@xdef": partial(_def, expands=True, globally=True),
    "global protected": lambda tex, token: tex.prefixes.add(token.text),
    "let": _let,
    "futurelet": _futurelet,
    "LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy": _copy,
    "newcommand renewcommand providecommand DeclareRobustCommand": _command,
    "newrobustcmd renewrobustcmd providerobustcmd": _command,
    "newenvironment renewenvironment": _environment,
    "NewEnviron RenewEnviron": _environ,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP": _paired_delimiter,
    "newif": _newif,
    "appto preto gappto gpreto g@addto@macro newcommandx renewcommandx": partial(_unfollowed, others=1),
    "apptocmd pretocmd xapptocmd xpretocmd": partial(_unfollowed, others=3),
    "patchcmd xpatchcmd": partial(_unfollowed, others=4),
    "newlength newcount newdimen chardef mathchardef DeclareMathSymbol DeclareMathAlphabet DeclareMathAccent": _forget,
    **{
        f"{verb}{noun}": definer
        for verb in ("New", "Renew", "Provide", "Declare")
        for noun, definer in (
            ("DocumentCommand", _document_command),
            ("ExpandableDocumentCommand", _document_command),
            ("DocumentEnvironment", _document_environment),
        )
    },
}
MEANINGS: dict[str, Meaning] = {
    "\\" + name: Primitive(definer, expands=False) for names, definer in _DEFINERS.items() for name in names.split()
}
