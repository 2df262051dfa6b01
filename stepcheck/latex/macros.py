"""The commands of common packages, expanded on tokens. A document's own macros are written out before it is cut."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from .errors import LONGEST_GROWTH
from .tokens import FAULT, Token, as_written, lex, placed, pop_argument, pop_optional, skip, upcoming

#: What stands for a macro that could not be written out. Its argument is the cause.
_FAILURE = r"\errmessage"

#: Commands of physics, braket, mathtools and KaTeX. Of several bodies, the number of groups that follow picks one.
#: An optional argument comes first, and is a derivative's order.
_PACKAGES = {
    r"\dv": (r"\frac{\mathrm{d}^{#1}}{\mathrm{d}{#2}^{#1}}", r"\frac{\mathrm{d}^{#1}#2}{\mathrm{d}{#3}^{#1}}"),
    r"\pdv": (
        r"\frac{\partial^{#1}}{\partial{#2}^{#1}}",
        r"\frac{\partial^{#1}#2}{\partial{#3}^{#1}}",
        r"\frac{\partial^2#2}{\partial#3\partial#4}",
    ),
    r"\abs": (r"\left|#1\right|",),
    r"\norm": (r"\left\|#1\right\|",),
    r"\floor": (r"\lfloor#1\rfloor",),
    r"\ceil": (r"\lceil#1\rceil",),
    r"\set": (r"\{#1\}",),
    r"\eval": (r"\left.#1\right|",),
    r"\order": (r"\mathcal{O}(#1)",),
    r"\pqty": ("(#1)",),
    r"\bqty": ("[#1]",),
    r"\comm": ("[#1,#2]",),
    r"\bra": (r"\langle#1|",),
    r"\ket": (r"|#1\rangle",),
    r"\braket": (r"\langle#1\rangle", r"\langle#1|#2\rangle"),
    r"\expval": (r"\langle#1\rangle", r"\langle#2|#1|#2\rangle"),
    r"\ev": (r"\langle#1\rangle", r"\langle#2|#1|#2\rangle"),
    r"\mel": (r"\langle#1|#2|#3\rangle",),
    r"\vb": (r"\mathbf{#1}",),
    r"\va": (r"\vec{#1}",),
    r"\vu": (r"\hat{\mathbf{#1}}",),
    r"\pmqty": (r"\begin{pmatrix}#1\end{pmatrix}",),
    r"\bmqty": (r"\begin{bmatrix}#1\end{bmatrix}",),
    r"\pmatrix": (r"\begin{pmatrix}#1\end{pmatrix}",),
    r"\flatfrac": ("(#1)/(#2)",),
    r"\splitfrac": ("#1#2",),
    r"\xrightarrow": (r"\overset{#1}{\to}",),
    r"\xRightarrow": (r"\overset{#1}{\implies}",),
    r"\xlongequal": (r"\overset{#1}{=}",),
    r"\qq": (r"\quad\text{#1}\quad",),
    r"\qty": ("",),
    r"\dd": (r"\mathrm{d}",),
    r"\dif": (r"\mathrm{d}",),
    r"\grad": (r"\nabla",),
    r"\laplacian": (r"\nabla^2",),
    r"\vdot": (r"\cdot",),
    r"\cross": (r"\times",),
    **{rf"\{letter}": (rf"\mathbb{{{letter}}}",) for letter in "RNZQCE"},
}
_WITH_ORDER = (r"\dv", r"\pdv")
_EXPANDED = frozenset((_FAILURE, *_PACKAGES))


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
        elif token[0] not in _PACKAGES:
            found.append(token)
        elif (growth := growth + len(body := _substituted(token, stack))) > LONGEST_GROWTH:
            found += placed([f"{FAULT}the macro {token[0]} expands past the limit"], token)
        else:
            stack += reversed(body)
    return found


def _substituted(use: Token, stack: list[Token]) -> list[Token]:
    r"""The body, with the arguments that it takes from the stack. A star or a size such as `[\big]` may come first."""
    macro, *longer = _macros(use[0])
    skip(stack, "*")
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
