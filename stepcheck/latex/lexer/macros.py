"""The commands of common packages, expanded on tokens. A document's own macros are written out before it is cut."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from ..errors import LONGEST_GROWTH
from . import physics, siunitx
from .symbols import commands
from .tokens import FAULT, Token, as_written, lex, placed, pop_argument, pop_optional, skip, upcoming

#: What stands for a macro that could not be written out. Its argument is the cause.
_FAILURE = r"\errmessage"

_QUICK_WORDS = (
    *("if", "then", "else", "otherwise", "unless", "given", "using", "assume", "since", "let", "for", "all", "even"),
    *("odd", "integer", "and", "or", "as", "in"),
)

#: Commands of physics, braket, mathtools, breqn, plain TeX and KaTeX, each with its other names. Of several bodies, the
#: number of groups that follow picks one. An optional argument comes first, and is a derivative's order.
_BODIES = {
    "dv derivative odv": (
        r"\frac{\mathrm{d}^{#1}}{\mathrm{d}{#2}^{#1}}",
        r"\frac{\mathrm{d}^{#1}#2}{\mathrm{d}{#3}^{#1}}",
    ),
    "pdv pderivative partialderivative": (
        r"\frac{\partial^{#1}}{\partial{#2}^{#1}}",
        r"\frac{\partial^{#1}#2}{\partial{#3}^{#1}}",
        r"\frac{\partial^2#2}{\partial#3\partial#4}",
    ),
    "fdv fderivative functionalderivative": (
        r"\frac{\variation^{#1}}{\variation{#2}^{#1}}",
        r"\frac{\variation^{#1}#2}{\variation{#3}^{#1}}",
    ),
    "abs absolutevalue vqty": (r"\left|#1\right|",),
    "norm": (r"\left\|#1\right\|",),
    "floor": (r"\lfloor#1\rfloor",),
    "ceil": (r"\lceil#1\rceil",),
    "set Set Bqty": (r"\{#1\}",),
    "order": (r"\mathcal{O}(#1)",),
    "pqty": ("(#1)",),
    "bqty": ("[#1]",),
    "comm commutator": ("[#1,#2]",),
    "acomm acommutator anticommutator pb poissonbracket": (r"\{#1;#2\}",),
    "bra Bra": (r"\langle#1|",),
    "ket Ket": (r"|#1\rangle",),
    "op dyad ketbra outerproduct": (r"|#1\rangle\langle#1|", r"|#1\rangle\langle#2|"),
    "ev expval expectationvalue": (r"\langle#1\rangle", r"\langle#2|#1|#2\rangle"),
    "vev": (r"\langle0|#1|0\rangle",),
    "mel matrixel matrixelement": (r"\langle#1|#2|#3\rangle",),
    "vb vectorbold": (r"\mathbf{#1}",),
    "va vectorarrow": (r"\vec{#1}",),
    "vu vectorunit": (r"\hat{\mathbf{#1}}",),
    "pmqty Pmqty spmqty sPmqty pmatrix bordermatrix kbordermatrix": (r"\begin{pmatrix}#1\end{pmatrix}",),
    "bmqty sbmqty": (r"\begin{bmatrix}#1\end{bmatrix}",),
    "vmqty svmqty mdet smdet matrixdeterminant": (r"\begin{vmatrix}#1\end{vmatrix}",),
    "matrix": (r"\begin{matrix}#1\end{matrix}",),
    "cases": (r"\begin{cases}#1\end{cases}",),
    "eqalign displaylines": ("#1",),
    "flatfrac": ("#1/#2",),
    "splitfrac splitdfrac": ("#1#2",),
    "xrightarrow": (r"\overset{#1}{\to}",),
    "xleftarrow": (r"\overset{#1}{\leftarrow}",),
    "xRightarrow xLongrightarrow": (r"\overset{#1}{\implies}",),
    "xLeftrightarrow xLongleftrightarrow": (r"\overset{#1}{\iff}",),
    "xlongequal": (r"\overset{#1}{=}",),
    "qq qqtext": (r"\quad\text{#1}\quad",),
    "qc qcomma": (r",\quad",),
    "qcc": (r"\mathrm{cc}",),
    "dif": (r"\mathrm{d}",),
    "grad gradient": (r"\nabla",),
    "divergence": (r"\nabla\cdot",),
    "curl": (r"\nabla\times",),
    "laplacian": (r"\nabla^2",),
    "vdot dotproduct": (r"\cdot",),
    "cross cp crossproduct": (r"\times",),
    "mathbfcal": (r"\boldsymbol{\mathcal{#1}}",),
    "degree textdegree": (r"^\circ",),
    "varlimsup": (r"\limsup",),
    "varliminf": (r"\liminf",),
    **{name: (rf"\operatorname{{{name}}}",) for name in ("Res", "PV", "arccsc", "arcsec", "arccot", "acsc", "asec")},
    **{f"q{word}": (rf"\quad\text{{{word}}}\quad",) for word in _QUICK_WORDS},
    **{letter: (rf"\mathbb{{{letter}}}",) for letter in "RNZQCE"},
}
_PACKAGES = {name: bodies for names, bodies in _BODIES.items() for name in commands(names)}
_WITH_ORDER = frozenset(name for name, bodies in _PACKAGES.items() if bodies[0].startswith(r"\frac"))
_COMMANDS = physics.COMMANDS | siunitx.COMMANDS
_EXPANDED = frozenset((_FAILURE, *_PACKAGES, *_COMMANDS))


class _Macro(NamedTuple):
    body: list[Token]
    arity: int


@cache
def _macros(name: str) -> list[_Macro]:
    return [_Macro(lex(body), max(map(int, re.findall(r"#(\d)", body)), default=0)) for body in _PACKAGES[name]]


def expand(tokens: list[Token]) -> list[Token]:
    """Tokens of a command's body stand where it is used; those of its arguments keep their own places."""
    if _EXPANDED.isdisjoint([token[0] for token in tokens]):
        return tokens
    stack = tokens[::-1]
    found: list[Token] = []
    growth = 0
    while stack:
        token = stack.pop()
        if token[0] == _FAILURE:
            found += placed([FAULT + as_written(pop_argument(stack))], token)
        elif token[0] not in _EXPANDED:
            found.append(token)
        elif (growth := growth + len(body := _COMMANDS.get(token[0], _substituted)(token, stack))) > LONGEST_GROWTH:
            found += placed([f"{FAULT}the macro {token[0]} expands past the limit"], token)
        else:
            stack += reversed(body)
    return found


def _substituted(use: Token, stack: list[Token]) -> list[Token]:
    r"""The body, with the arguments that it takes from the stack. A star or a size such as `[\big]` may come first."""
    macro, *longer = _macros(use[0])
    skip(stack, "*")
    if macro.arity:
        physics.skip_size(stack)
    optional = pop_optional(stack) if macro.arity else None
    arguments = [placed("1", use) if optional is None else optional] if use[0] in _WITH_ORDER else []
    arguments += [pop_argument(stack) for _ in range(len(arguments), macro.arity)]
    while longer and upcoming(stack) == "{":
        macro = longer.pop(0)
        arguments.append(pop_argument(stack))
    body: list[Token] = []
    for text, _, _, spaced in macro.body:
        body += arguments[int(text[1]) - 1] if text[0] == "#" else [(text, use[1], use[2], spaced)]
    return body
