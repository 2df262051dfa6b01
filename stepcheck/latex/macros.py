"""Macros: the author's definitions and those of common packages, expanded on tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .errors import LONGEST_EXPANSION, LONGEST_GROWTH
from .tokens import FAULT, Token, lex, lex_from, placed, pop_argument, pop_optional, pop_until, skip, spell, upcoming

_DEFINERS = frozenset(
    "\\" + name
    for name in [
        "newcommand",
        "renewcommand",
        "providecommand",
        "DeclareRobustCommand",
        "def",
        "gdef",
        "edef",
        "let",
        "DeclareMathOperator",
        "DeclarePairedDelimiter",
    ]
)
_DEFINITION = re.compile(rf"\\(?:{'|'.join(sorted(name[1:] for name in _DEFINERS))})(?![a-zA-Z])")
#: What `\let` puts before a command, so that it keeps its built-in meaning when the command is redefined.
_BUILT_IN = "\\built-in "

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


class _Macro(NamedTuple):
    body: list[Token]
    arity: int = 0
    default: list[Token] | None = None
    """The value of an optional first argument."""
    starred: bool = False
    r"""Whether a star or a size such as `[\big]` may follow the name."""
    closers: tuple[str, ...] = ()
    r"""For `\def`, the token that ends each argument, or "" for an ordinary argument."""


@cache
def _package_macros(name: str) -> list[_Macro]:
    default = lex("1") if name in _WITH_ORDER else None
    arities = (max(map(int, re.findall(r"#(\d)", body)), default=0) for body in _PACKAGES[name])
    return [_Macro(lex(body), arity, default, True) for body, arity in zip(_PACKAGES[name], arities, strict=True)]


_ALWAYS_EXPANDED = _DEFINERS.union(_PACKAGES)


class Macros:
    """The macros defined so far."""

    def __init__(self) -> None:
        self._defined: dict[str, _Macro] = {}

    def learn(self, text: str) -> list[tuple[int, int]]:
        """Take in every definition in the text, and return the offsets of each."""
        spans: list[tuple[int, int]] = []
        for match in _DEFINITION.finditer(text):
            if not spans or match.start() >= spans[-1][1]:
                tokens = _definition_at(lex_from(text, match.start()))
                stack = tokens[::-1]
                self._define(stack.pop()[0], stack)
                spans.append((match.start(), tokens[-len(stack) - 1][2]))
        return spans

    def _define(self, definer: str, stack: list[Token]) -> None:
        skip(stack, "*")
        name = "".join(token[0] for token in pop_argument(stack))
        if definer == r"\let":
            skip(stack, "=")
            meaning = "".join(token[0] for token in pop_argument(stack))
            macro = self._defined.get(meaning) or _Macro([(_BUILT_IN + meaning, 0, 0, False)] if meaning else [])
        elif definer == r"\DeclareMathOperator":
            macro = _Macro([*lex(r"\operatorname{"), *pop_argument(stack), *lex("}")])
        elif definer == r"\DeclarePairedDelimiter":
            opener, closer = pop_argument(stack), pop_argument(stack)
            macro = _Macro([*lex(r"\left"), *opener, *lex(r"#1\right"), *closer], 1, starred=True)
        elif definer.endswith("def"):
            pattern = [token[0] for token in pop_until(stack, "{")]
            closers = tuple(
                "" if after.startswith("#") else after
                for text, after in zip(pattern, [*pattern[1:], ""], strict=False)
                if text.startswith("#")
            )
            macro = _Macro(pop_until(stack, "}"), len(closers), closers=closers)
        else:
            count = "".join(token[0] for token in pop_optional(stack) or ())
            default = pop_optional(stack)
            macro = _Macro(pop_argument(stack), int(count) if re.fullmatch("[1-9]", count) else 0, default)
        if name.startswith("\\") and not (definer == r"\providecommand" and name in self._defined):
            self._defined[name] = macro

    def expand(self, tokens: list[Token]) -> list[Token]:
        """Tokens of a macro's body stand where the macro is used; those of its arguments keep their own places."""
        texts = [token[0] for token in tokens]
        if _ALWAYS_EXPANDED.isdisjoint(texts) and not (self._defined and self._defined.keys() & texts):
            return tokens
        stack = tokens[::-1]
        found: list[Token] = []
        failed: set[str] = set()
        growth = 0
        while stack:
            use, kept, floor, produced = stack[-1], len(found), len(stack) - 1, 0
            while len(stack) > floor:
                token = stack.pop()
                if token[0] in _DEFINERS:
                    self._define(token[0], stack)
                elif token[0] in self._defined or token[0] in _PACKAGES:
                    body = self._substituted(token, stack)
                    floor = min(floor, len(stack))
                    stack.extend(reversed(body))
                    produced += len(body) + 1
                    if produced > LONGEST_EXPANSION or growth > LONGEST_GROWTH or token[0] in failed:
                        failed.add(use[0])
                        del stack[floor:]
                        cause = f"the macro {use[0]} refers to itself or expands past the limit"
                        found[kept:] = placed([FAULT + cause], use)
                else:
                    found.append((token[0].removeprefix(_BUILT_IN), *token[1:]))
            growth += produced
        return found

    def expanded(self, text: str) -> str:
        """The source with the author's macros written out. It is left alone if one of them fails."""
        tokens = lex(text) if self._defined else []
        if not tokens or self._defined.keys().isdisjoint([token[0] for token in tokens]):
            return text
        parts = [part for word, _, _, spaced in self.expand(tokens) for part in (" " * spaced, word) if part]
        return text if any(part.startswith(FAULT) for part in parts) else spell(parts).strip()

    def _substituted(self, use: Token, stack: list[Token]) -> list[Token]:
        """The body of the macro, with the arguments that it takes from the stack."""
        macro, *longer = [self._defined[use[0]]] if use[0] in self._defined else _package_macros(use[0])
        if macro.starred:
            skip(stack, "*")
            if macro.arity and macro.default is None:
                pop_optional(stack)
        arguments = []
        if macro.default is not None:
            given = pop_optional(stack)
            arguments.append(_moved(macro.default, use) if given is None else given)
        for position in range(len(arguments), macro.arity):
            closer = macro.closers[position] if macro.closers else ""
            arguments.append(pop_until(stack, closer) if closer else pop_argument(stack))
        while longer and upcoming(stack) == "{":
            macro = longer.pop(0)
            arguments.append(pop_argument(stack))
        body: list[Token] = []
        for text, start, end, spaced in _moved(macro.body, use):
            if len(body) > LONGEST_EXPANSION:
                break
            if text[0] == "#" and len(text) == 2 and "1" <= text[1] <= str(len(arguments)):
                body += arguments[int(text[1]) - 1]
            else:
                body.append((text[1:] if text.startswith("##") else text, start, end, spaced))
        return body


def _moved(tokens: list[Token], use: Token) -> list[Token]:
    return [(token[0], use[1], use[2], token[3]) for token in tokens]


def _definition_at(tokens: Iterator[Token]) -> list[Token]:
    """Enough tokens to hold the definition that they start with: three groups, or a run of tokens outside groups."""
    found: list[Token] = []
    depth = groups = loose = 0
    for token in tokens:
        found.append(token)
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0:
            groups += token[0] == "}"
            loose += 1
        if groups > 3 or loose > 30 or len(found) > LONGEST_EXPANSION:
            break
    return found
