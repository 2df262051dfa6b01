"""Expansion in TeX's order: macros are replaced, and definitions, conditionals and groups are obeyed."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ....latex.errors import DEEPEST_NESTING, LONGEST_EXPANSION, LONGEST_GROWTH
from ....latex.lexer.symbols import ACCENTS, FONTS, commands
from ..source import Source
from . import conditionals
from .meanings import Alias, Alternatives, Conditional, Macro, Meaning, Primitive, Scopes, Uncertain, size_of
from .parameters import arguments
from .tokens import TOKENS_PER_CHARACTER, Budget, Input, Missing, Overflow, Token, Use, text_of

#: How many arguments built-in commands take. A macro that stands for one is all of it, as in `\frac\a\b`.
_ARGUMENTS = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"), 2),
    **dict.fromkeys((*ACCENTS, *FONTS, *commands("sqrt underbrace overbrace boxed text mathrm")), 1),
}


class _Brace(NamedTuple):
    awaited: int
    """How many arguments of a built-in command come after the group."""
    alternatives: Alternatives | None
    """For the argument of an unknown command in the preamble, which TeX may run or not, and without its braces."""


class Expander:
    """Gives the tokens that are left to be typeset. Outside formulas, the `reserved` commands are among them."""

    def __init__(self, given: Mapping[str, Meaning], scoped: bool = True) -> None:
        self.meanings = dict(given)
        self.scopes = Scopes(self.meanings)
        self.reserved: Container[str] = ()
        self.given = given
        """The meanings that the document did not ask for, and may define anew."""
        self.budget = Budget()
        self.input: Input = Input(self.budget, Source("", ""))
        self.conditions: list[conditionals.Condition] = []
        self.in_formula = False
        self.in_maths: bool = False
        r"""Mathematics pauses in a formula's `\text`."""
        self.in_preamble = True
        self.scoped = scoped
        """Whether groups end the definitions in them. For MathJax they do not."""
        self.prefixes: set[str] = set()
        r"""`\global` and its like, which wait for a definition."""
        self.depth = 0
        """How many expansions wait for this one."""
        self.growth = 0
        """The tokens that macros have added to the formula."""
        self.pauses = 0
        """The slide that beamer's `+` stood for last."""
        self.skipped: list[tuple[Token, list[Token]]] = []
        """Each conditional or macro that left something out, with what it left out."""
        self._uses: dict[tuple[Source, int], Use] = {}
        self._endless: dict[str, Meaning] = {}
        """The macros that have passed their limit once, and are not tried again."""
        self._braces: list[_Brace] = []
        self._awaited, self._after_unknown = 0, False

    @contextmanager
    def reading(self, source: Input) -> Iterator[Input]:
        outer, self.input = self.input, source
        try:
            yield source
        finally:
            self.input = outer

    def listed(self, tokens: Sequence[Token]) -> Input:
        """An input of these tokens alone."""
        source = Input(self.budget, self.input.source)
        source.push(tokens)
        return source

    def next(self, waiting_only: bool = False) -> Token | None:
        """With `waiting_only`, the file itself is read for arguments alone."""
        while (self.input.waiting or not waiting_only) and (token := self.input.take()):
            text = token.text
            if text[0] == "\\" and (self.in_formula or text not in self.reserved):
                meaning = self.meanings.get(text) or conditionals.presumed(self, token)
                if isinstance(meaning, Alias):
                    [token] = token.replaced(meaning.text)
                elif meaning:
                    if failure := self._obey(token, meaning):
                        return failure
                    continue
            self._typeset(token.text)
            return token
        return None

    def _obey(self, token: Token, meaning: Meaning) -> Token | None:
        """Returns what stands for the command if it fails. In prose, its arguments are read as prose too."""
        self._after_unknown = False
        if self._awaited and isinstance(meaning, Macro) and meaning.size > 1 and not meaning.parameters:
            self.input.push(token.braced([token]))
            return None
        try:
            if isinstance(meaning, Uncertain):
                return token.fault(f"the meaning of {token.text} {meaning.cause}") if self.in_formula else token
            self._run(token, meaning)
        except Missing:
            return token.fault(f"{token.text} lacks an argument") if self.in_formula else token
        except Overflow as error:
            if token.use:
                self.input.waiting[:] = [other for other in self.input.waiting if other.use is not token.use]
            return token.overflow(error)
        return None

    def _run(self, token: Token, meaning: Meaning) -> None:
        if isinstance(meaning, Macro):
            self._call(token, meaning)
        elif isinstance(meaning, Conditional):
            conditionals.begin(self, token, meaning)
        elif isinstance(meaning, Primitive):
            meaning.run(self, token)

    def _typeset(self, text: str) -> None:
        """Follow the groups, and the arguments of commands that are not ours to expand."""
        if text == "{":
            unsure = self._after_unknown and self.in_preamble and not self.in_formula
            self._braces.append(_Brace(max(self._awaited - 1, 0), self.scopes.branch() if unsure else None))
            self._awaited, self._after_unknown = 0, False
            if not unsure:
                self.scopes.open("{")
        elif text == "}":
            self._awaited, alternatives = self._braces.pop() if self._braces else _Brace(0, None)
            self._after_unknown = alternatives is not None
            if alternatives:
                self.scopes.next_branch(alternatives)
                self.scopes.join(alternatives, only_new=True)
            elif self.scopes.innermost == "{":
                self.scopes.close("{")
        elif text[0] == "\\":
            self._awaited = _ARGUMENTS.get(text) or max(self._awaited - 1, 0)
            self._after_unknown = text[-1] != "}"
        elif (self._awaited or self._after_unknown) and (visible := text.strip()):
            self._awaited = max(self._awaited - len(visible), 0)
            self._after_unknown &= visible[-1] in "]>*"

    def _call(self, token: Token, macro: Macro) -> None:
        """The tokens of the body stand where the macro is used, and those of its arguments keep their own places."""
        given = arguments(self.input, macro.parameters, token) if macro.parameters else []
        sizes = [sum([size_of(part.text) for part in argument]) for argument in given]
        _, source, start, end, use = token
        if not use:
            allowance = LONGEST_EXPANSION + TOKENS_PER_CHARACTER * sum(sizes)
            use = self._uses.setdefault((source, start), Use(token.text, allowance))
        for last in (*given[-1][-1:], self.input.closer) if given else ():
            end = max(end, last.end) if last and last.source is source else end
        size = 1 + macro.size + (sum([sizes[part] for part in macro.body if isinstance(part, int)]) if given else 0)
        use.allowance -= size
        self.growth += size
        if use.allowance < 0 and use.name not in self.given and use.name in self.meanings:
            self._endless[use.name] = self.meanings[use.name]
        endless = self._endless.get(token.text) is macro
        if use.allowance < 0 or endless or (self.in_formula and self.growth > LONGEST_GROWTH):
            raise Overflow(f"the macro {use.name} refers to itself or expands past the limit")
        self.budget.spend(size)
        if given and not self.in_formula:
            self.skipped += [(token, argument) for at, argument in enumerate(given) if at not in macro.body]
        waiting = self.input.waiting
        for part in reversed(macro.body):
            if isinstance(part, int):
                waiting += reversed(given[part])
            else:
                waiting.append(Token(part, source, start, end, use))

    def expand_once(self, token: Token) -> bool:
        """Put what the token expands to into the input, if it expands."""
        meaning = self.meanings.get(token.text) or conditionals.presumed(self, token)
        if not (isinstance(meaning, Macro | Conditional) or (isinstance(meaning, Primitive) and meaning.expands)):
            return False
        if self.depth > DEEPEST_NESTING:
            raise Overflow(f"{token.text} is expanded more than {DEEPEST_NESTING} levels deep")
        self.depth += 1
        try:
            self._run(token, meaning)
        finally:
            self.depth -= 1
        return True

    def unexpandable(self) -> Token | None:
        """The next single token that does not expand."""
        while (token := self.input.single()) and self.expand_once(token):
            pass
        return token

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        r"""The tokens as `\edef` leaves them."""
        found: list[Token] = []
        with self.reading(self.listed(tokens)) as source:
            while token := source.take():
                meaning = self.meanings.get(token.text)
                if token.text in (r"\noexpand", r"\protect", r"\unexpanded"):
                    found += source.argument()
                elif isinstance(meaning, Uncertain):
                    found.append(token.fault(f"the meaning of {token.text} {meaning.cause}"))
                elif (isinstance(meaning, Macro) and meaning.robust) or not self.expand_once(token):
                    found.append(token)
        return found

    def name(self) -> str:
        """The next argument, expanded, as text."""
        return text_of(self.expanded(self.input.argument())).strip()
