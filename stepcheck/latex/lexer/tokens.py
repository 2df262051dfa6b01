"""Source text as TeX's tokens, each with its place."""

from __future__ import annotations

import re
from collections.abc import Iterable

#: The text, the offsets of its start and end, and whether white space stands before it.
Token = tuple[str, int, int, bool]

#: A token that starts with one of these marks is prose, a label or reference, or the cause of a failure.
WORDS, NOTE, FAULT = '" ', "% ", "! "
#: A note that a space is set here, which may keep a word or a bracket apart from the side before it.
SPACE = NOTE + "space"

_BLANK = r"[\s\u200b-\u200d\u2060-\u2064\ufeff]"
_TOKEN = re.compile(
    rf"""({_BLANK}*+ (?: %[^\n]*+ (?:{_BLANK}|%[^\n]*+)*+ | ))
    ( \\(?:[a-zA-Z]+|.) | `(?:r|\{{\w+\}})\ [^`]*+` | [(){{}}^_+]
    | [a-zA-Z](?![a-zA-Z\u0300-\u036f\u20d7]) | [0-9]+(?:\.[0-9]+)? | \.[0-9]+
    | (?:(?<=\\begin\{{)|(?<=\\end\{{))[a-zA-Z]+
    | (?:Var|Cov|Pr|KL|exp|log|ln|(?:arc)?(?:sin|cos|tan)h?|det|max|min|sqrt)(?=\s*(?:[(\[]|\\left|\\[bB]ig))
    | (?<![A-Za-z])(?:[tT]r|trace|[vV]ar|[cC]ov|diag|rank|logit)(?=(?:_\w|_\{{\w+\}})?\s*(?:[(\[]|\\left|\\[bB]ig))
    | (?<![A-Za-z])(?:sin|cos|tan|log|ln)(?![A-Za-z])
    | (?:[RTE]SS|SS[ERT]|R?MSE|[AB]IC|ELBO|SNR)(?![A-Za-z])
    | := | =: | ==(?!=) | <=> | <= | >= | => | -> | (?<=\s)!=(?=\s) | \.\.\.+ | &(?:lt|gt|amp); | \#+[0-9]+
    | [²³¹ʲˣᵀᵃ-ᵡᶜ⁰-ⁿ]+ | [ᵢ-ᵪ₀-ₜⱼ]+ | .[\u0300-\u036f\u20d7]* | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_COMMAND_END = re.compile(r"\\[a-zA-Z]+\Z")


def lex(source: str) -> list[Token]:
    end = 0
    return [
        (text, start := end + len(space), end := start + len(text), space != "")
        for space, text in _TOKEN.findall(source)
        if text
    ]


def placed(texts: Iterable[str], at: Token) -> list[Token]:
    """New tokens that stand where `at` does."""
    return [(text, at[1], at[2], False) for text in texts]


def upcoming(stack: list[Token]) -> str:
    """The next text of a stack, which holds the tokens still to be read, the next one last."""
    return stack[-1][0] if stack else ""


def skip(stack: list[Token], text: str) -> bool:
    found = upcoming(stack) == text
    if found:
        stack.pop()
    return found


def split_number(stack: list[Token]) -> None:
    r"""Make the next digit a token of its own: the first argument of `\frac12` is `1`."""
    text, start, end, spaced = stack[-1]
    if len(text) > 1 and text[0].isdigit():
        middle = min(start + 1, end)
        stack[-1:] = [(text[1:], middle, end, False), (text[0], start, middle, spaced)]


def pop_until(stack: list[Token], closer: str) -> list[Token]:
    """The tokens before the next `closer` that is outside all braces. The closer is taken too."""
    found: list[Token] = []
    depth = 0
    while stack:
        token = stack.pop()
        if token[0] == closer and not depth:
            break
        depth += (token[0] == "{") - (token[0] == "}")
        found.append(token)
    return found


def pop_argument(stack: list[Token]) -> list[Token]:
    """A group without its braces, or one token."""
    if skip(stack, "{"):
        return pop_until(stack, "}")
    if upcoming(stack) in ("", "}"):
        return []
    split_number(stack)
    return [stack.pop()]


def pop_covered(stack: list[Token], command: Token) -> tuple[list[Token], Token]:
    """The argument of a command, and the command stretched to the argument's end."""
    braced = upcoming(stack) == "{"
    inside = pop_argument(stack)
    end = inside[-1][2] + braced if inside and inside[-1][2] > command[2] else command[2]
    return inside, (command[0], command[1], end, command[3])


def pop_optional(stack: list[Token]) -> list[Token] | None:
    return pop_until(stack, "]") if skip(stack, "[") else None


def as_written(tokens: Iterable[Token]) -> str:
    return "".join(" " + text if spaced else text for text, _, _, spaced in tokens).strip()


def spell(texts: Iterable[str]) -> str:
    """The shortest LaTeX for the tokens: spaces only after commands, and no braces round a one-character script."""
    parts: list[str] = []
    for text in texts:
        if text.startswith(WORDS):
            text = rf"\text{{{text.removeprefix(WORDS)}}}"
        if text == "}" and len(parts) > 2 and parts[-2] == "{" and parts[-3] in "_^" and len(parts[-1]) == 1:
            del parts[-2]
        elif parts and text[:1].isalpha() and _COMMAND_END.search(parts[-1]):
            parts.append(" " + text)
        else:
            parts.append(text)
    return "".join(parts)
