"""A formula: tokens that can be read, again and again, under a notation."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from ..terms import Context, Term, sym
from .errors import DEEPEST_TERM, TOO_DEEP, ParseError
from .grammar import statements
from .grammar.reader import Choice, Reader
from .lexer.brackets import Brackets
from .lexer.macros import expand
from .lexer.symbols import (
    BACKSLASH,
    BINARY,
    CASES,
    CLOSER_OF,
    CLOSERS,
    EMPTY_GROUP,
    END,
    LETTER_FUNCTIONS,
    MATRIX,
    PUNCTUATION,
    RELATIONS,
    SCRIPTS,
    commands,
    ends_operand,
    is_letter,
    is_number,
    is_unknown,
    predicate,
    upright,
    word,
)
from .lexer.tokens import FAULT, NOTE, SPACE, Token, lex, placed, spell
from .lexer.typography import regular
from .notation import Notation
from .wording import is_no_name, unknown_words

_LAYOUT = frozenset(("&", "\\\\", r"\quad"))
_ENVIRONMENTS = frozenset((MATRIX, CASES, END))
_NEVER_AFTER_A_RELATION = SCRIPTS | BINARY - {"-"} | {"", "{", ",", "!"}
_SPECIAL = frozenset(
    (
        *LETTER_FUNCTIONS,
        *commands("int sum prod dots pi mathbb{P}"),
        "!",
        "P",
        *map(upright, ("erf", "erfc", "lim", "Pr")),
    )
)
_NOTHING = Context()
_text = itemgetter(0)
#: Brackets take more memory than their formula, so only the latest are kept.
_brackets_of = lru_cache(maxsize=128)(Brackets)


class Parsed(NamedTuple):
    term: Term
    choices: tuple[Choice, ...] = ()


class Formula:
    """An expression or a statement that begins at the offset `start` of its source."""

    __slots__ = ("_texts", "_tokens", "_worded", "empty", "start")

    def __init__(self, tokens: list[Token], offset: int = 0) -> None:
        texts = tuple(map(_text, tokens))
        self._worded = " " in "".join(texts)  # as in prose, a note or a fault
        if self._worded or not _LAYOUT.isdisjoint(texts) or (texts and texts[-1] in PUNCTUATION):
            tokens = _without_layout(tokens)
            texts = tuple(map(_text, tokens))
        self._tokens, self._texts = tokens, texts
        self.empty = not tokens
        self.start = tokens[0][1] if tokens else offset

    @property
    def brackets(self) -> Brackets:
        return _brackets_of(self._texts)

    @property
    def letters(self) -> list[Term]:
        """Its letters as symbols, even if it cannot be read."""
        return [sym(text) for text in dict.fromkeys(self._texts) if is_letter(text)]

    @property
    def is_own_function(self) -> bool:
        """Whether it is the `Φ(x)` or `B(a, b)` of a letter that has a standard meaning too, with plain arguments."""
        name, *rest = self._texts or ("",)
        marks, arguments = rest[::2], rest[1::2]
        plain = marks[:1] == ["("] and marks[-1] == ")" and set(marks[1:-1]) <= {","} and all(map(is_letter, arguments))
        return name in LETTER_FUNCTIONS and plain

    @property
    def is_elementary(self) -> bool:
        """Whether it has letters, and nothing of which a special function or a probability could be made."""
        return any(map(is_letter, self._texts)) and _SPECIAL.isdisjoint(self._texts)

    @property
    def may_hide_a_relation(self) -> bool:
        """Whether it has one in a bracket, or a command that is unknown or has failed."""
        return any(text in RELATIONS or is_unknown(text) or text.startswith(FAULT) for text in self._texts)

    @property
    def unknown_commands(self) -> frozenset[str]:
        return frozenset(filter(is_unknown, self._texts))

    @property
    def has_only_unknown_quantities(self) -> bool:
        r"""Whether its unknown commands leave it something that is known, and stand where no relation could.

        That is so of `\foo_i + 1`, `2 \foo{x}` or `f(a \foo b)`, and not of `a \foo b`.
        """
        texts = self.brackets.texts
        return not all(map(is_unknown, self._texts)) and not any(
            is_unknown(texts[at]) and at and _may_relate(texts[at - 1], texts[at + 1])
            for at in self.brackets.level(0, len(self._texts))
        )

    def with_stand_ins(self) -> Formula:
        """The formula with a name for each unknown command: a function of the groups that follow it, if any do."""
        tokens, closers = list(self._tokens), self.brackets.closers
        for at, text in enumerate(self._texts):
            if is_unknown(text):
                tokens[at] = (upright(BACKSLASH + text[1:]), *tokens[at][1:])
                start = at + 1
                while self.brackets.texts[start] == "{" and (end := closers.get(start)):
                    last = self.brackets.texts[end + 1] != "{"
                    tokens[start] = ("(" if start == at + 1 else r"\quad", *tokens[start][1:])
                    tokens[end], start = (")" if last else ",", *tokens[end][1:]), end + 1
        return Formula(tokens, self.start)

    def read(self, notation: Notation) -> Parsed:
        """The likeliest reading."""
        if self.empty:
            raise ParseError("an expression is missing here", self.start)
        for text, start, _, _ in self._tokens if self._worded else ():
            if text.startswith(FAULT):
                raise ParseError(text.removeprefix(FAULT), start)
        brackets = self.brackets
        reader = Reader(self._tokens, brackets, notation)
        if brackets.fault:
            at, problem = brackets.fault
            typo = r"\langle" not in problem and r"\rangle" not in problem and "|" not in problem
            raise reader.error(problem, at, suspect=typo)
        try:
            term = reader.within((0, len(self._tokens)), statements.statement)
        except RecursionError:
            raise ParseError(TOO_DEEP, self.start) from None
        if term.size > DEEPEST_TERM and _is_too_deep(term):
            raise ParseError(TOO_DEEP, self.start)
        return Parsed(term, tuple(reader.choices.values()))

    def readings(self, notation: Notation, limit: int = 6) -> list[Parsed]:
        return [parsed for (parsed,) in joint_readings([self], notation, limit)]


def joint_readings(
    formulas: Sequence[Formula], notation: Notation, limit: int = 6, only_disputed: bool = False
) -> list[tuple[Parsed, ...]]:
    """The likeliest reading of the formulas together, then those that differ from it in one choice, then in two."""
    first = tuple(formula.read(notation) for formula in formulas)
    found = {tuple(parsed.term for parsed in first): first}
    choices = (choice for parsed in first for choice in parsed.choices if choice.is_disputed or not only_disputed)
    keys = list(dict.fromkeys(choice.key for choice in choices))[: 2 * limit]
    for flipped in (*combinations(keys, 1), *combinations(keys[:limit], 2)):
        if len(found) >= limit:
            break
        try:
            other = tuple(formula.read(notation.flipping(flipped)) for formula in formulas)
        except ParseError:
            continue
        found.setdefault(tuple(parsed.term for parsed in other), other)
    return list(found.values())


def tokens_of(source: str) -> list[Token]:
    return regular(expand(lex(source)))


def formula(text: str) -> Formula:
    return Formula(tokens_of(text))


def parse(text: str, context: Context = _NOTHING) -> Term:
    """The likeliest reading of an expression or a statement. Raises `ParseError`."""
    whole = formula(text)
    return whole.read(Notation.of(context).surveying([whole])).term


def canonical_name(text: str) -> str:
    r"""The one spelling of a name: `\bar{x}_1` for `\overline x_{1}`, and an upright word for a run of letters."""
    if len(text) > 1 and text.isascii() and text.isalpha():
        return upright(text)
    return spell(token[0] for token in tokens_of(text))


def _without_layout(tokens: list[Token]) -> list[Token]:
    """Drop labels, final punctuation, and the marks that align rows, except in a matrix or cases.

    A word that is no name is a fault. In a bracket it only leaves that without a meaning, or is part of a label.
    """
    kept: list[Token] = []
    depth, brackets, spaced = 0, 0, False
    for at, token in enumerate(tokens):
        text = token[0]
        if text in _LAYOUT:
            if brackets and not depth and _separates_entries(tokens, at):
                kept += placed([EMPTY_GROUP], token)
            if not depth or text == r"\quad":
                continue
        elif text in _ENVIRONMENTS:
            depth += -1 if text == END else 1
        elif text.startswith(NOTE + "mark "):
            kept += placed([f"{FAULT}the {text.removeprefix(NOTE)} on a relation is not understood"], token)
            continue
        elif text[0] == NOTE[0]:
            spaced = text == SPACE
            continue
        elif spaced and not depth and not predicate(text) and is_no_name(word(text)):
            kept += placed([EMPTY_GROUP if brackets else FAULT + unknown_words(word(text)).cause], token)
        brackets += (text in CLOSER_OF) - (text in CLOSERS)
        spaced = False
        kept.append(token)
    while kept and kept[-1][0] in PUNCTUATION:
        kept.pop()
    return kept


def _separates_entries(tokens: list[Token], at: int) -> bool:
    r"""Whether a wide gap in a bracket may be that of a row vector, as in `(1 \quad -1)`."""
    around = [token[0] for token in tokens[max(at - 2, 0) : at + 4] if token[0] != SPACE]
    if _LAYOUT.intersection(around) != {r"\quad"} or around.count(r"\quad") > 1 + (around[-1] == r"\quad"):
        return False
    before, _, after = ["", *around, ""][(gap := around.index(r"\quad")) : gap + 3]
    return ends_operand(before) and (after in ("-", r"\frac", r"\sqrt") or is_letter(after) or is_number(after))


def _may_relate(before: str, after: str) -> bool:
    """Whether a relation could stand between these tokens."""
    return (ends_operand(before) or is_unknown(before)) and after not in _NEVER_AFTER_A_RELATION


def _is_too_deep(term: Term) -> bool:
    level = {term}
    for depth in range(DEEPEST_TERM, 0, -1):
        level = {arg for part in level if part.size > depth for arg in part.args}
        if not level:
            return False
    return True
