"""Commands that only frame, colour, move or space what they hold."""

from __future__ import annotations

import re

from .rewriter import Command, Rewriter
from .symbols import commands
from .tokens import Token, as_written, placed, pop_argument, pop_optional, skip, upcoming

#: How many arguments come before the contents of a box.
_BOXES = {
    **dict.fromkeys(commands("fbox framebox makebox mathmakebox tcboxmath tcbhighmath tcbox bbox smash hiderel"), 0),
    **dict.fromkeys(commands("hyperref MoveEqLeft ovalbox shadowbox doublebox structure"), 0),
    **dict.fromkeys(commands("hl uline mathlarger mathsmaller medmath vcenter"), 0),
    **dict.fromkeys(commands("scalebox raisebox rotatebox adjustbox colorbox parbox textcolor mathcolor"), 1),
    **dict.fromkeys(commands("href hyperlink class cssId style htmlClass htmlId htmlStyle htmlData enclose"), 1),
    r"\tikzmarknode": 1,
    **dict.fromkeys(commands("resizebox fcolorbox multicolumn IEEEeqnarraymulticol"), 2),
    **dict.fromkeys(commands("eqnmark eqnmarkbox"), 1),
}
#: How many arguments a command has that prints nothing of a formula.
SILENT = {
    **dict.fromkeys(commands("hspace vspace mspace phantom hphantom vphantom color pagecolor index noalign cline"), 1),
    **dict.fromkeys(commands("tikzmark leftroot uproot raisetag pushQED cellcolor rowcolor cite citep citet"), 1),
    **dict.fromkeys(commands("stepcounter refstepcounter"), 1),
    **dict.fromkeys(commands("rule setlength addtolength setcounter addtocounter fontsize"), 2),
    **dict.fromkeys(commands("allowdisplaybreaks displaybreak linebreak pagebreak nopagebreak"), 0),
}
#: A length of about a `\quad` or more.
_WIDE = re.compile(r"[1-9][\d.]*(?:em|cm|in)|0?\.[3-9]\d*(?:cm|in)|[1-9]\d+(?:pt|mm)|[4-9]mm")
_LENGTH = re.compile(r"=? ?-? ?(?:[\d.]+ ?(?:pt|mm|cm|em|ex|in|mu|bp|sp|fill?)|[\d.]*\\[a-z]+)")


def _box(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """Contents with dollars are text, unless they are one formula."""
    stack = rewriter.stack
    skip(stack, "*")
    for _ in range(_BOXES[token[0]]):
        _skip_options(stack)
        pop_argument(stack)
    _skip_options(stack)
    if upcoming(stack) == "{":
        inside = pop_argument(stack)
        dollars = [at for at, one in enumerate(inside) if one[0] == "$"]
        one_formula = dollars == [0, len(inside) - 1]
        rewriter.push_group(inside[1:-1] if one_formula else inside, token)
        rewriter.stack += placed([r"\text"], token) if (dollars or token[0] == r"\parbox") and not one_formula else ()


def _skip_options(stack: list[Token]) -> None:
    while pop_optional(stack) is not None:
        pass


def _silent(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    skip(rewriter.stack, "*")
    pop_optional(rewriter.stack)
    for _ in range(SILENT[token[0]]):
        argument = pop_argument(rewriter.stack)
        if token[0] == r"\hspace" and _WIDE.fullmatch(as_written(argument).replace(" ", "")):
            rewriter.stack += placed([r"\quad"], token)


def skip_length(stack: list[Token]) -> bool:
    size = next((size for size in range(1, 8) if _LENGTH.fullmatch(as_written(stack[: -size - 1 : -1]))), 0)
    del stack[len(stack) - size :]
    return size > 0


def _kern(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    skip_length(rewriter.stack)
    for word in ("plus", "minus"):
        if as_written(rewriter.stack[: -len(word) - 1 : -1]) == word:
            del rewriter.stack[-len(word) :]
            skip_length(rewriter.stack)


def _penalty(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    skip(rewriter.stack, "=")
    skip(rewriter.stack, "-")
    if upcoming(rewriter.stack).isdecimal():
        rewriter.stack.pop()


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(_BOXES, _box),
    **dict.fromkeys(SILENT, _silent),
    **dict.fromkeys(commands("kern mkern hskip mskip vskip"), _kern),
    **dict.fromkeys(commands("penalty postdisplaypenalty predisplaypenalty interdisplaylinepenalty"), _penalty),
}
