r"""Sized brackets, environments and line breaks."""

from __future__ import annotations

import re

from .setter import Command, Setter
from .symbols import CASES, CLOSER_OF, END, MATRIX, SYNONYMS, commands
from .tokens import FAULT, Token, as_written, placed, pop_argument, pop_covered, pop_optional, skip, upcoming

_SIZES = (r"\middle", *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")))
_WITH_COLUMNS = frozenset(("array", "subarray", "alignat", "alignedat", "IEEEeqnarray"))
_LAYOUTS = _WITH_COLUMNS.union(
    ("equation", "align", "aligned", "flalign", "split", "gather", "gathered", "multline", "multlined"),
    ("eqnarray", "displaymath", "math", "subequations", "dmath"),
)
_MATRICES = frozenset(f"{fence}{size}matrix" for fence in ("", "p", "b", "B", "v", "V") for size in ("", "small"))
_BARS = {"|": r"\lvert", r"\|": r"\lVert", "v": r"\lvert", "V": r"\lVert"}


def _delimiter(setter: Setter, token: Token) -> str:
    """The bracket ahead, which now starts where its size does. A `.` for none is taken."""
    stack = setter.stack
    if not stack:
        return ""
    text, start, end, spaced = stack.pop()
    if text[0] == ".":
        stack += [(text[1:], start + 1, end, False)] if text[1:] else []
        return "."
    text = {"<": r"\langle", ">": r"\rangle"}.get(text) or SYNONYMS.get(text, text)
    stack.append((text, min(start, token[1]), end, spaced))
    return text


def _size(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    _delimiter(setter, token)


def _left(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    setter.lefts.append((out, len(out), _delimiter(setter, token)))


def _right(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    r"""A pair of sized bars is a pair of brackets, and `\left. … \right|_a` shows what is evaluated."""
    stack = setter.stack
    closer = _delimiter(setter, token)
    owner, at, opener = setter.lefts.pop() if setter.lefts else (None, 0, "")
    if owner is not out or at >= len(out):
        return
    evaluates = closer == "|" or (closer == "]" and not setter.wrapped)
    if opener == closer == out[at][0] and opener in ("|", r"\|"):
        out[at] = (_BARS[opener], *out[at][1:])
        out += placed([CLOSER_OF[_BARS[opener]]], stack.pop())
    elif opener == "." and evaluates and len(stack) > 1 and stack[-2][0] in ("_", "^"):
        out.insert(at, ("{", *out[at][1:]))
        out += placed(["}", r"\at"], stack.pop())
    elif closer == r"\}" and out[at][0] == CASES:
        stack.pop()


def _begin(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    """An array is a matrix inside brackets, cases after a brace, and otherwise only layout."""
    letters, token = pop_covered(setter.stack, token)
    name = as_written(letters).rstrip("*")
    if name in _LAYOUTS and as_written(setter.stack[:-4:-1]) in ("[t]", "[b]", "[c]"):
        pop_optional(setter.stack)
    if name in _WITH_COLUMNS:
        pop_argument(setter.stack)
    before = out[-1][0] if out else ""
    opening: list[str] = []
    if before == r"\{" and (name in _LAYOUTS or name == "matrix"):
        token, opening = out.pop(), [CASES]
    elif name in ("cases", "dcases"):
        opening = [CASES]
    elif name in _MATRICES or (name == "array" and before in ("(", "[", "|", r"\|")):
        opening = [_BARS[name[0]], MATRIX] if name[0] in _BARS else [MATRIX]
    elif name not in _LAYOUTS:
        out += placed([f"{FAULT}the environment {name} is unknown"], token)
    out += placed(opening, token)
    setter.environments.append([CLOSER_OF[text] for text in reversed(opening)])


def _end(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    out += placed(setter.environments.pop() if setter.environments else [END], pop_covered(setter.stack, token)[1])


def _row(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    r"""A star right after `\\` forbids a page break, and a length in brackets adds space."""
    stack = setter.stack
    if upcoming(stack) == "*" and not stack[-1][3]:
        skip(stack, "*")
    if upcoming(stack) == "[" and re.match(
        r"\[-?[\d.]+ ?(pt|mm|cm|em|ex|in|\\[a-z]+skip|\\jot)\]", as_written(stack[:-8:-1])
    ):
        pop_optional(stack)
    out.append(token)
    setter.wrapped = True


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(_SIZES, _size),
    **dict.fromkeys(commands("left mleft"), _left),
    **dict.fromkeys(commands("right mright"), _right),
    r"\begin": _begin,
    r"\end": _end,
    "\\\\": _row,
}
