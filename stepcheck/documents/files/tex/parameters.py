r"""The parameters of a macro, as `\def` and `\NewDocumentCommand` describe them, and the arguments that fit them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from .tokens import Input, Missing, Token, text_of

NO_VALUE = "-NoValue-"
_BRACKETS = {"o": ("[", "]"), "g": ("{", "}")}


class Form(Enum):
    ORDINARY = auto()
    DELIMITED = auto()
    BEFORE_BRACE = auto()
    OPTIONAL = auto()
    """Between an opener and a closer, which may be braces."""
    NESTING = auto()
    """Likewise, with pairs of them inside."""
    FLAG = auto()
    SCRIPT = auto()
    """One of several that come in any order, each after its own opener."""
    PREFIX = auto()
    """Tokens that must follow the name. They are no argument."""
    BODY = auto()
    """All of an environment."""
    OVERLAY = auto()
    """Beamer's `<2->`, with its brackets."""


class Parameter(NamedTuple):
    form: Form = Form.ORDINARY
    opener: str = ""
    closer: tuple[str, ...] = ()
    default: tuple[str, ...] = (NO_VALUE,)


STAR = Parameter(Form.FLAG, "*")


def bracketed(default: Sequence[Token] = (), opener: str = "[", closer: str = "]") -> Parameter:
    return Parameter(Form.OPTIONAL, opener, (closer,), tuple([token.text for token in default]))


def pattern(source: Input) -> tuple[Parameter, ...]:
    r"""The parameters between the name of a `\def` and its body."""
    *tokens, brace = source.collect(lambda token: token.text == "{", singly=True)
    source.put_back(brace)
    runs: list[list[str]] = [[]]
    for token in tokens:
        if token.text == "#":
            runs.append([])
        else:
            runs[-1].append(" " if token.text.isspace() else token.text)
    found = [Parameter(Form.PREFIX, closer=tuple(runs[0]))] if runs[0] else []
    for run in runs[1:]:
        if run:
            found.append(Parameter(Form.DELIMITED if run[1:] else Form.ORDINARY, closer=tuple(run[1:])))
        elif found:
            found[-1] = Parameter(Form.BEFORE_BRACE)
    return tuple(found)


def specification(source: Input) -> Iterator[Parameter]:
    r"""The parameters that the letters of a `\NewDocumentCommand` stand for. Raises `Missing` at an unknown one."""

    def texts() -> tuple[str, ...]:
        return tuple([token.text for token in source.argument()])

    def characters() -> tuple[str, ...]:
        return tuple(part for text in texts() for part in ([text] if text[0] == "\\" else text))

    while token := source.visible():
        match letter := token.text:
            case "+" | "!":
                pass
            case "m":
                yield Parameter()
            case "s" | "t":
                yield STAR if letter == "s" else Parameter(Form.FLAG, text_of(source.argument()))
            case "o" | "O" | "d" | "D" | "r" | "R" | "g" | "G":
                opener, closer = _BRACKETS.get(letter.lower()) or ("".join(texts()), "".join(texts()))
                yield Parameter(Form.NESTING, opener, (closer,), texts() if letter.isupper() else (NO_VALUE,))
            case "e":
                yield from (Parameter(Form.SCRIPT, opener) for opener in characters() if opener.strip())
            case "u" if closers := characters():
                yield Parameter(Form.DELIMITED, closer=closers)
            case "l" | "b":
                yield Parameter(Form.BEFORE_BRACE if letter == "l" else Form.BODY)
            case _:
                raise Missing


def arguments(source: Input, parameters: Sequence[Parameter], name: Token) -> list[list[Token]]:
    """If one is missing, those before it go back into the input."""
    found: list[list[Token]] = []
    scripts: dict[str, list[Token]] = {}
    try:
        for parameter in parameters:
            if parameter.form is Form.PREFIX:
                if not all(text == " " or source.skip(text) for text in parameter.closer):
                    raise Missing
                continue
            if parameter.form is Form.SCRIPT:
                openers = [other.opener for other in parameters if other.form is Form.SCRIPT]
                while opener := next((text for text in openers if text not in scripts and source.skip(text)), None):
                    scripts[opener] = source.argument()
                given = scripts.get(parameter.opener)
            else:
                given = _argument(source, parameter, name)
            found.append(name.replaced(*parameter.default) if given is None else given)
    except Missing:
        source.push([token for argument in found for token in name.braced(argument)])
        raise
    return found


def _argument(source: Input, parameter: Parameter, name: Token) -> list[Token] | None:
    match parameter.form:
        case Form.ORDINARY:
            return source.argument()
        case Form.DELIMITED:
            return source.until(parameter.closer)
        case Form.FLAG:
            return name.replaced(r"\BooleanTrue" if source.skip(parameter.opener) else r"\BooleanFalse")
        case Form.BEFORE_BRACE:
            *tokens, brace = source.collect(lambda token: token.text == "{")
            source.put_back(brace)
            return tokens
        case Form.BODY:
            return _body(source)
        case Form.OVERLAY:
            slides = source.optional("<", ">")
            return [] if slides is None else [*name.replaced("<"), *slides, *name.replaced(">")]
    if not source.skip(parameter.opener):
        return None
    if parameter.opener == "{":
        source.push(name.replaced("{"))
        return source.argument()
    nests = parameter.form is Form.NESTING and parameter.opener not in parameter.closer
    return source.until(parameter.closer, parameter.opener if nests else "")


def _body(source: Input) -> list[Token]:
    depth = 1

    def ends(token: Token) -> bool:
        nonlocal depth
        depth += (token.text == r"\begin") - (token.text == r"\end")
        return not depth

    *tokens, end = source.collect(ends)
    source.put_back(end)
    return tokens
