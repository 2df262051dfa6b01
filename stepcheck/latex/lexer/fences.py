r"""Sized brackets, environments and line breaks."""

from __future__ import annotations

import re

from ..errors import DEEPEST_NESTING
from .rewriter import Command, Rewriter
from .symbols import CASES, CLOSER_OF, CLOSERS, END, MATRIX, RELATIONS, SYNONYMS, commands
from .tokens import FAULT, Token, as_written, placed, pop_argument, pop_covered, pop_optional, pop_until, skip, upcoming

_SIZES = (r"\middle", *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")))
_WITH_COLUMNS = frozenset(("array", "subarray", "alignat", "alignedat", "xalignat", "xxalignat")).union(
    ("IEEEeqnarray", "IEEEeqnarraybox", "NiceArray", "empheq")
)
_LAYOUTS = _WITH_COLUMNS.union(
    ("equation", "align", "aligned", "flalign", "split", "gather", "gathered", "multline", "multlined"),
    ("eqnarray", "displaymath", "math", "subequations", "dmath", "dgroup", "subeqnarray", "lgathered", "rgathered"),
)
_MATRICES = frozenset(f"{fence}{size}matrix" for fence in ("", "p", "b", "B", "v", "V") for size in ("", "small"))
_WITH_OPTIONS = ("dmath", "dgroup", "empheq", "IEEEeqnarray", "IEEEeqnarraybox")
_POSITION = re.compile(r"\[[tbc]\]")
_EXTRA_SPACE = re.compile(r"\[-?(?:[\d.]+ ?(?:pt|mm|cm|em|ex|in|mu)|[\d.]* ?\\(?:[a-z]+skip(?:amount)?|jot))\]")
_COLUMNS = re.compile(r"\[[lcr|]+\]")
_BARS = {"|": r"\lvert", r"\|": r"\lVert", "v": r"\lvert", "V": r"\lVert"}
_SIDED_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}


def _delimiter(rewriter: Rewriter, token: Token) -> str:
    """The bracket ahead, which now starts where its size does. A `.` for none is taken."""
    stack = rewriter.stack
    if not stack:
        return ""
    text, start, end, spaced = stack.pop()
    if text[0] == ".":
        stack += [(text[1:], start + 1, end, False)] if text[1:] else []
        return "."
    text = {"<": r"\langle", ">": r"\rangle", **_SIDED_BARS}.get(text) or SYNONYMS.get(text, text)
    stack.append((text, min(start, token[1]), end, spaced))
    return text


def _size(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""The bar of `\bigl|` opens, as `\lvert` does, and that of `\bigr|` closes."""
    written = upcoming(rewriter.stack)
    if (bar := _delimiter(rewriter, token)) in ("|", r"\|"):
        sided = {"l": _BARS[bar], "r": CLOSER_OF[_BARS[bar]]}.get(token[0][-1], written)
        rewriter.stack[-1] = (sided, *rewriter.stack[-1][1:])


def _sided_bar(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""`\lvert` and `\rvert` are brackets if they pair up. Otherwise each is a bar, as in `P(A \lvert B)`."""
    bar, opened = _SIDED_BARS[token[0]], rewriter.bars
    if token[0] in CLOSER_OF:
        opened.append((out, len(out)))
    elif 0 < len(opened) <= DEEPEST_NESTING:
        owner, at = opened.pop()
        texts = [text for text, _, _, _ in out[at:]] if owner is out else []
        if texts[:1] == [bar] and _is_one_expression(texts[1:]):
            out[at] = (_BARS[bar], *out[at][1:])
            bar = token[0]
    out.append((bar, *token[1:]))


def _is_one_expression(texts: list[str]) -> bool:
    depth = 0
    for text in texts:
        depth += (text in CLOSER_OF) - (text in CLOSERS)
        if depth < 0 or (not depth and text in RELATIONS):
            return False
    return not depth


def _left(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    rewriter.lefts.append((out, len(out), _delimiter(rewriter, token)))


def _right(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""A pair of sized bars is a pair of brackets, and `\left. … \right|_a` shows what is evaluated."""
    stack = rewriter.stack
    closer = _delimiter(rewriter, token)
    owner, at, opener = rewriter.lefts.pop() if rewriter.lefts else (None, 0, "")
    if owner is not out or at >= len(out):
        return
    evaluates = closer == "|" or (closer in ("]", ")") and not rewriter.wrapped)
    if opener == closer == out[at][0] and opener in ("|", r"\|"):
        out[at] = (_BARS[opener], *out[at][1:])
        out += placed([CLOSER_OF[_BARS[opener]]], stack.pop())
    elif opener == "." and evaluates and len(stack) > 1 and stack[-2][0] in ("_", "^"):
        out.insert(at, ("{", *out[at][1:]))
        out += placed(["}", r"\at"], stack.pop())
    elif closer == r"\}" and (out[at][0] == CASES or opener == "."):
        stack.pop()


def _begin(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """An array is a matrix inside brackets, cases after a brace, and otherwise only layout."""
    letters, token = pop_covered(rewriter.stack, token)
    name = as_written(letters).rstrip("*")
    worded = name.endswith("cases") and as_written(letters).endswith("*")
    name = name.replace("NiceMatrix", "matrix")
    ahead = as_written(rewriter.stack[:-12:-1])
    if (
        name in _WITH_OPTIONS
        or name == "array"
        or _POSITION.match(ahead)
        or (name in _MATRICES and _COLUMNS.match(ahead))
    ):
        pop_optional(rewriter.stack)
    if name in ("numcases", "subnumcases"):
        left = pop_argument(rewriter.stack)
        rewriter.stack += reversed([*left, *placed([r"\begin", "{", "dcases*", "}"], token)])
        return
    if name in _WITH_COLUMNS:
        pop_argument(rewriter.stack)
    if worded:
        _set_conditions_as_text(rewriter.stack)
    before = out[-1][0] if out else ""
    opening: list[str] = []
    if before == r"\{" and (name in _LAYOUTS or name == "matrix"):
        token, opening = out.pop(), [CASES]
    elif name in ("cases", "dcases", "rcases", "drcases"):
        opening = [CASES]
    elif name in _MATRICES or (name == "array" and before in ("(", "[", "|", r"\|")):
        opening = [_BARS[name[0]], MATRIX] if name[0] in _BARS else [MATRIX]
    elif name not in _LAYOUTS:
        out += placed([f"{FAULT}the environment {name} is unknown"], token)
    out += placed(opening, token)
    rewriter.environments.append([CLOSER_OF[text] for text in reversed(opening)])


def _set_conditions_as_text(stack: list[Token]) -> None:
    """The second column of `cases*` and `numcases` is text."""
    if upcoming(stack) in ("", r"\end"):
        return
    body = pop_until(stack, r"\end")
    rest, found = body[::-1], []
    while rest:
        row = pop_until(rest, "\\\\")[::-1]
        found += pop_until(row, "&")
        if row:
            found += (*placed(["&", r"\text", "{"], row[-1]), *reversed(row), *placed("}", row[0]))
        found += placed(["\\\\" if rest else r"\end"], found[-1] if found else body[0])
    stack += reversed(found)


def _end(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    out += placed(
        rewriter.environments.pop() if rewriter.environments else [END], pop_covered(rewriter.stack, token)[1]
    )


def _row(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""A star right after `\\` forbids a page break, and a length in brackets adds space."""
    stack = rewriter.stack
    if upcoming(stack) == "*" and not stack[-1][3]:
        skip(stack, "*")
    if upcoming(stack) == "[" and _EXTRA_SPACE.match(as_written(stack[:-8:-1])):
        pop_optional(stack)
    out.append(token)
    rewriter.wrapped = True


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(_SIZES, _size),
    **dict.fromkeys(_SIDED_BARS, _sided_bar),
    **dict.fromkeys(commands("left mleft"), _left),
    **dict.fromkeys(commands("right mright"), _right),
    r"\begin": _begin,
    r"\end": _end,
    "\\\\": _row,
}
