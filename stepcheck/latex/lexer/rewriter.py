"""The pass over tokens that gives each formula one spelling. `typography` has its table of commands."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..errors import DEEPEST_NESTING, TOO_DEEP
from .characters import as_latex
from .symbols import GREEK, INVISIBLE, LETTERS, SCRIPTS, SPACES, SYNONYMS, commands, upright
from .tokens import FAULT, Token, lex, placed, pop_argument, split_number, upcoming

#: Takes a command's arguments from the stack and adds to the output. The last parameter is the font in force.
Command = Callable[["Rewriter", Token, list[Token], str], None]

_PLAIN = LETTERS.union("()[]+-<>,;!'&/*|0123456789", (r"\sum", r"\prod", r"\int", r"\cdot", r"\infty"))
#: Two tokens that are one symbol.
_JOINED = {
    (":", "="): ":=",
    ("=", ":"): "=:",
    (r"\perp", r"\perp"): r"\perp",
    **{(upright("arg"), upright(kind)): upright("arg" + kind) for kind in ("max", "min")},
}
_INFIXES = frozenset(commands("over choose atop brack brace"))
_SECOND_HALVES = frozenset(second for _, second in _JOINED)


class Rewriter:
    def __init__(self, tokens: list[Token], commands: Mapping[str, Command]) -> None:
        self.stack = tokens[::-1]
        self.commands = commands
        self.depth = 0
        self.environments: list[list[str]] = []
        """For each open environment, the tokens that its end stands for."""
        self.lefts: list[tuple[list[Token], int, str]] = []
        r"""For each open `\left`: the output, its position there, and its delimiter."""
        self.bars: list[tuple[list[Token], int]] = []
        """For each bar that says that it opens: the output, and its position there."""
        self.wrapped = False
        """Whether a line has been broken."""

    def everything(self) -> list[Token]:
        out: list[Token] = []
        while self.stack:
            if stray := self._sequence(out, ""):
                out += placed([FAULT + "this } closes no {"], stray)
        return out

    def _sequence(self, out: list[Token], font: str) -> Token | None:
        """Rewrite tokens up to a closing brace, and return that brace."""
        stack = self.stack
        while stack:
            token = stack.pop()
            if token[0] in _PLAIN and not font:
                out.append(token)
            elif token[0] == "}":
                return token
            else:
                self.item(token, out, font)
        return None

    def item(self, token: Token, out: list[Token], font: str) -> None:
        text = token[0]
        if text in SYNONYMS:
            text = SYNONYMS[text]
            token = (text, token[1], token[2], token[3])
        if command := self.commands.get(text):
            if self.depth > DEEPEST_NESTING + 1:
                self.stack.append(token)
                pop_argument(self.stack)
                out += placed([FAULT + TOO_DEEP], token)
                return
            self.depth += 1
            command(self, token, out, font)
            self.depth -= 1
        elif text in INVISIBLE:
            pass
        elif text[0] == "`" and len(text) > 1:  # inline code of R Markdown or Quarto
            self.push_group(placed([text.strip("`")], token), token)
            self.stack += placed([r"\Sexpr"], token)
        elif font and (text in LETTERS or text in ("0", "1")):
            out.append((in_font(text, font), *token[1:]))
        elif text in _SECOND_HALVES and out and (joined := _JOINED.get((out[-1][0], text))):
            out[-1] = (joined, out[-1][1], *token[2:])
        elif not text.isascii() and (latex := self._translated(text)):
            self.stack += placed((part[0] for part in reversed(lex(latex))), token)
            self.item(self.stack.pop(), out, font)
        elif len(text) > 1 and text.isalpha():
            out += placed([upright(text)], token)
        else:
            out.append(token)

    def _translated(self, text: str) -> str | None:
        """The LaTeX for a Unicode character. The letter Σ is typed for a sum in `Σᵢ` and `Σxᵢ`."""
        ahead = "".join(token[0] for token in self.stack[:-4:-1])
        return r"\sum" if text == "Σ" and ("ᵢ" in ahead and "ⱼ" not in ahead) else as_latex(text)

    def argument(self, owner: Token, font: str) -> list[Token]:
        """The next argument, between braces."""
        stack = self.stack
        while stack and stack[-1][0] in SPACES:
            stack.pop()
        if not stack or stack[-1][0] in ("}", "&", "\\\\"):
            return placed([f"{FAULT}{owner[0]} lacks its argument"], owner)
        if stack[-1][0] == "{":
            out = [stack.pop()]
            if last := self._sequence(out, font):
                out.append(last)
            else:
                out[:1] = placed([FAULT + "this { is never closed"], out[0])
            return out
        split_number(stack)
        first = stack.pop()
        out = [("{", first[1], first[2], False)]
        if first[0] in _PLAIN and not font:
            out.append(first)
        else:
            self.item(first, out, font)
        out.append(("}", out[-1][1], out[-1][2], False))
        return out

    def contents(self, owner: Token, font: str) -> list[Token]:
        """The next argument without its braces, stretched over them and over its command."""
        found = self.argument(owner, font)
        if found[0][0] != "{":
            return found
        inside = found[1:-1]
        if inside:
            inside[0] = (inside[0][0], min(owner[1], inside[0][1]), *inside[0][2:])
            inside[-1] = (*inside[-1][:2], max(found[-1][2], inside[-1][2]), inside[-1][3])
        return inside

    def place(self, inside: list[Token], out: list[Token], keep: bool = False) -> None:
        """Keep braces only where they say what a script or a fraction bar applies to."""
        if len(inside) > 1:
            texts = [token[0] for token in inside]
            scripted = upcoming(self.stack) in SCRIPTS and texts.count("(") == texts.count(")")
            if keep or scripted or not _INFIXES.isdisjoint(texts):
                inside = [("{", *inside[0][1:]), *inside, ("}", *inside[-1][1:])]
        out += inside

    def push_group(self, inside: list[Token], at: Token) -> None:
        self.stack += [*placed("}", inside[-1] if inside else at), *reversed(inside), *placed("{", at)]


def in_font(letter: str, font: str) -> str:
    return (r"\boldsymbol" if font == r"\mathbf" and letter in GREEK else font) + f"{{{letter}}}"
