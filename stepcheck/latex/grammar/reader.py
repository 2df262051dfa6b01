"""The reader: sums, products and factors, with a table that says what each other token starts.

The rules in the other modules recurse through the reader that they are given, so their imports form no cycle.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from ...terms import INFINITY, Term, call, number, sym
from ...terms.patterns import GAPS
from ..errors import DEEPEST_NESTING, LONGEST_NUMBER, TOO_DEEP, NoMeaning, ParseError
from ..lexer.brackets import Brackets, shown
from ..lexer.symbols import (
    ARROWS,
    BINARY,
    BRACKETS,
    CLOSER_OF,
    CLOSERS,
    COMPARISONS,
    FORMAL,
    LETTERS,
    LOOSE_OPERATORS,
    NAMED_FUNCTIONS,
    RELATIONS,
    SCRIPTS,
    SIGNS,
    TIGHT_OPERATORS,
    TIMES,
    ends_operand,
    is_connective,
    is_letter,
    is_number,
    is_unknown,
    is_words,
    upright,
)
from ..lexer.tokens import Token
from ..notation import Notation
from . import (
    binders,
    calls,
    derivatives,
    dots,
    evaluation,
    groups,
    integrals,
    letters,
    named,
    powers,
    products,
    statements,
)
from .ranges import Range
from .unknown import joined, listing, opaque, slot, verbatim

#: So many tokens tell one place of a choice from another.
_LONGEST_KEY = 40

T = TypeVar("T")
#: The positions of a run of tokens: the first, and the one after the last.
Span = tuple[int, int]


class Choice(NamedTuple):
    """A place where the notation allows two readings. Places that raise the same question share a key."""

    key: str
    taken: str
    other: str
    offset: int

    @property
    def is_disputed(self) -> bool:
        """Whether careful readers differ, as on a/bc. Elsewhere custom decides, as it does for E(X − μ)²."""
        return self.key.startswith(("index:", "indices:", "reach:", "convention:"))


_EXPONENT_MARKS = frozenset(("e", "E", upright("e"), upright("E")))


def _plain(words: str) -> str:
    return re.sub(r"\\(math[a-z]+|boldsymbol)|[\\{};]", "", words)


def _number(reader: Reader) -> Term:
    r"""A number, whose digits may be spaced in threes, as in `10\,000`."""
    digits = reader.take()
    while is_number(reader.peek):
        if "." in digits or len(reader.peek.partition(".")[0]) != 3 or len(digits) > LONGEST_NUMBER:
            in_bracket = reader.depth > 1  # as in the row [1 2 3]
            raise (reader.no_meaning if in_bracket else reader.error)("two numbers stand side by side")
        digits += reader.take()
    if len(digits) > LONGEST_NUMBER:
        raise reader.error(f"the number has more than {LONGEST_NUMBER:,} digits", reader.at - 1)
    if (
        digits == "1"
        and reader.peek in BRACKETS
        and statements.is_statement(reader, (reader.at + 1, reader.closers[reader.at]))
    ):
        return call("indicator", reader.within(reader.group(), statements.event))
    value = Fraction(digits) if "." in digits else int(digits)
    term = Term("num", (), value.numerator if value.denominator == 1 else value)
    if reader.peek in _EXPONENT_MARKS and (exponent := _decimal_exponent(reader, digits)):
        return term * number(10) ** exponent
    mixed = reader.peek == r"\frac" and "." not in digits and _is_mixed_number(reader)
    return term + reader.factor() if mixed else term


def _decimal_exponent(reader: Reader, digits: str) -> Term | None:
    """The exponent of `1e-3` or `2.5E+10`. Nobody writes 1e for e, but `2e-3` is 2e − 3 where e has other uses."""
    at, texts = reader.at, reader.texts
    signed = texts[at + 1] in ("+", "-")
    last = at + 1 + signed
    if not texts[last].isdecimal() or texts[last + 1] in SCRIPTS:
        return None
    if signed and digits != "1":
        if any(spaced for _, _, _, spaced in reader.tokens[at : last + 1]):
            return None
        words = f"{digits}{texts[at]} starts a power of ten", f"{digits}{texts[at]} is a product"
        likely = ("." in digits or texts[at] not in reader.notation.bare) and not is_letter(texts[last + 1])
        if not reader.prefers(f"exponent:{digits}", likely, *words, at):
            return None
    reader.at = last + 1
    return reader.value((at + 1, last + 1))


def _is_mixed_number(reader: Reader) -> bool:
    r"""Whether the fraction ahead is that of `2\frac{1}{2}`, which is mostly a product."""
    at, texts = reader.at, reader.texts
    top, bottom = texts[at + 2], texts[reader.closers[at + 1] + 2]
    if texts[at + 3 : at + 7 : 3] != ["}", "}"] or not (top.isdecimal() and bottom.isdecimal()):
        return False
    words = "a whole number before a fraction is added to it", "a whole number before a fraction is a factor"
    return (len(top), top) < (len(bottom), bottom) and reader.prefers("convention:mixed number", False, *words, at)


def _sign_as_function(reader: Reader) -> Term:
    """As in `∘(x)`, which rounds."""
    return opaque(reader.take() + "(#1)", listing(calls.arguments(reader)[0]))


def _infinity(reader: Reader) -> Term:
    reader.at += 1
    return INFINITY


@lru_cache(maxsize=4096)
def _plain_term(text: str) -> Term | None:
    """The term of a token that means the same wherever it stands alone."""
    if text in letters.ORDINARY:
        return sym(text)
    return number(int(text)) if is_number(text) and "." not in text and len(text) <= LONGEST_NUMBER else None


_ENDS_TERM = SIGNS.union(RELATIONS, ARROWS, ("", ",", ";", r"\land", r"\lor"))
#: The signs whose lack of an operand is a slip. Any other may be a mark or a function.
_ARITHMETIC = SIGNS | {r"\cdot", r"\times"}
_MARKS = BINARY | {".", "|", r"\|"}
_BEFORE_ITEM, _AFTER_ITEM = (frozenset((*brackets, "&", "\\\\")) for brackets in (CLOSER_OF, CLOSERS))
_CLAIMING = frozenset((*COMPARISONS, *ARROWS, r"\approx", r"\equiv", r"\propto"))
_NO_MARKS = (LETTERS - _EXPONENT_MARKS) | SIGNS | CLOSERS | {"", "=", ",", "/", r"\cdot", r"\sum"}
_INSIDE_EXPRESSIONS = frozenset((*BINARY, "_", "^", "'", "!", r"\at"))
_OPERANDS: dict[str, Callable[[Reader], Term]] = {
    r"\infty": _infinity,
    **groups.OPERANDS,
    **binders.OPERANDS,
    **derivatives.OPERANDS,
    **integrals.OPERANDS,
    **named.OPERANDS,
    **dots.OPERANDS,
}


@lru_cache(maxsize=4096)
def _operand_at(text: str) -> Callable[[Reader], Term] | None:
    """What reads the operand that this token starts, if it starts one."""
    if text in _OPERANDS:
        return _OPERANDS[text]
    if is_letter(text) or (is_words(text) and not is_connective(text)):
        return letters.letter
    return _number if is_number(text) else None


class Reader:
    """A position in a formula's tokens, and what has been learnt on the way there."""

    def __init__(self, tokens: list[Token], brackets: Brackets, notation: Notation) -> None:
        self.tokens, self.notation = tokens, notation
        self.texts, self.closers, self.level = brackets.texts.copy(), brackets.closers, brackets.level
        self.present = brackets.present
        self.at = 0
        self.depth = 0
        self.bound: list[str] = []
        """The variables of the sums, integrals and limits around this position."""
        self.counters: list[str] = []
        """Those of them that count, and so are indices in a subscript."""
        self.ranges: list[Range] = []
        """The indices of the sums around this position, with their limits."""
        self.consumed: dict[int, int] = {}
        """Where a differential inside a numerator starts and ends, once its integral has taken it."""
        self.choices: dict[str, Choice] = {}

    @cached_property
    def subscripted(self) -> set[str]:
        """The tokens that stand in the subscript of a letter."""
        texts = self.texts
        starts = (at + 1 for at, text in enumerate(texts) if text == "_" and is_letter(texts[at - 1]))
        return {text for start in starts for text in texts[start : self.closers.get(start, start)]}

    @property
    def peek(self) -> str:
        return self.texts[self.at]

    def take(self) -> str:
        self.at += 1
        return self.texts[self.at - 1]

    def skip(self, text: str) -> bool:
        found = self.texts[self.at] == text
        self.at += found
        return found

    def offset(self, at: int) -> int:
        return self.tokens[at][1] if at < len(self.tokens) else self.tokens[-1][2]

    def error(self, cause: str, at: int | None = None, suspect: bool = False) -> ParseError:
        return ParseError(cause, self.offset(self.at if at is None else at), suspect)

    def no_meaning(self, cause: str, at: int | None = None) -> NoMeaning:
        return NoMeaning(cause, self.offset(self.at if at is None else at))

    def unexpected(self) -> ParseError:
        """Something missing is an error. A known sign in a place where it has no rule only lacks a meaning."""
        text = self.tokens[self.at][0] if self.at < len(self.tokens) else ""
        before = self.texts[self.at - 1] if self.at else ""
        signs = BINARY.intersection((before, text))
        odd = bool(signs) and (self._is_in_script() or (before != text and not signs <= _ARITHMETIC))
        if not (
            text in FORMAL or (odd and self.depth) or (text in SCRIPTS and before in BINARY) or self._is_among_marks()
        ):
            if before in BINARY and (not self.peek or text in CLOSERS or text in BINARY or text in RELATIONS):
                return self.error(f"nothing follows this {before}", self.at - 1, suspect=not odd)
            if text in BINARY:
                return self.error(f"nothing stands before this {text}", suspect=bool(self.at) and not odd)
            if not self.peek or text in CLOSERS:
                return self.error("an expression is missing here")
            if not self.depth and not is_unknown(text):
                return self.error(f"{shown(text)} is not expected here")
        return self.no_meaning(f"{shown(text)} is not understood here")

    def _is_in_script(self) -> bool:
        """There a sign may be a mark, as in `Y^{s+}`."""
        opener = max((start for start, end in self.closers.items() if start < self.at <= end), default=0)
        return opener > 0 and self.tokens[opener - 1][0] in SCRIPTS

    def _is_among_marks(self) -> bool:
        r"""Whether the bracket or cell here holds signs alone, as in `x^{++}`, or after a number, as in `f(0-)`."""
        tokens, start, end = self.tokens, self.at, self.at
        while start and tokens[start - 1][0] in _MARKS:
            start -= 1
        while end < len(tokens) and tokens[end][0] in _MARKS:
            end += 1
        if not 0 < start < end < len(tokens):
            return False
        start -= start > 1 and end == start + 1 and is_number(tokens[start - 1][0]) and tokens[start][0] in SIGNS
        return tokens[start - 1][0] in _BEFORE_ITEM and tokens[end][0] in _AFTER_ITEM

    def prefers(self, key: str, likely: bool, yes: str, no: str, at: int) -> bool:
        """Answer an open question as is likely, unless the notation flips it, and record the choice."""
        answer = likely != (key in self.notation.flipped)
        if key not in self.choices:
            taken, other = (yes, no) if answer else (no, yes)
            self.choices[key] = Choice(key, _plain(taken), _plain(other), self.offset(at))
        return answer

    def spelt(self, start: int, end: int) -> str:
        """The first tokens of a run, to tell it from other runs in a key."""
        return " ".join(self.texts[start : min(end, start + _LONGEST_KEY)])

    def within(self, span: Span, read: Callable[[Reader], T]) -> T:
        """Read exactly these tokens, and stay in place."""
        start, end = span
        resume, depth, hidden = self.at, self.depth, self.texts[end]
        self.at, self.texts[end] = start, ""
        try:
            result = read(self)
            if self.at != end:
                raise self.unexpected()
            return result
        finally:
            self.at, self.depth, self.texts[end] = resume, depth, hidden

    def value(self, span: Span) -> Term:
        if span[1] == span[0] + 1 and (term := _plain_term(self.texts[span[0]])):
            return term
        return self.within(span, Reader.expression)

    def group(self) -> Span:
        """Pass over a bracket, and return what is inside it."""
        start = self.at
        if start not in self.closers:
            raise self.unexpected()
        self.at = self.closers[start] + 1
        return start + 1, self.at - 1

    def scripts(self, below: Span | None = None, above: Span | None = None) -> tuple[Span | None, Span | None]:
        """Pass over a subscript and a superscript, in either order."""
        while (mark := self.texts[self.at]) in ("_", "^"):
            if below if mark == "_" else above:
                raise self.error(f"a second {mark} needs braces")
            self.at += 1
            if self.closers.get(self.at) == self.at + 1:
                raise self.error(f"{mark} lacks its argument", self.at - 1)
            below, above = (self.group(), above) if mark == "_" else (below, self.group())
        return below, above

    def past_scripts(self, at: int) -> int:
        while self.texts[at] in SCRIPTS:
            at = at + 1 if self.texts[at] == "'" else self.closers[at + 1] + 1
        return at

    @contextmanager
    def binding(self, names: Iterable[str], counting: bool = False) -> Iterator[None]:
        outer = self.bound, self.counters
        self.bound = [*self.bound, *names]
        self.counters = [*self.counters, *self.bound[len(outer[0]) :]] if counting else self.counters
        try:
            yield
        finally:
            self.bound, self.counters = outer

    def top(self, span: Span) -> list[str]:
        """The texts that are inside no further bracket."""
        return [self.texts[at] for at in self.level(*span)]

    def split(self, span: Span, separator: str) -> list[Span]:
        cuts = [at for at in self.level(*span) if self.texts[at] == separator]
        return list(zip([span[0], *(cut + 1 for cut in cuts)], [*cuts, span[1]], strict=True))

    def ahead(self, start: int) -> Iterator[int]:
        """The positions at this level, up to the end of the expression."""
        while (text := self.texts[start]) in _INSIDE_EXPRESSIONS or _operand_at(text):
            yield start
            start = self.closers.get(start, start) + 1

    def starts_operand(self, at: int) -> bool:
        return _operand_at(self.texts[at]) is not None

    def clause(self) -> Term:
        """An expression or a statement, as an item of a list may be."""
        return statements.clause(self)

    def expression(self) -> Term:
        first = self._sum()
        while self.texts[self.at] == r"\mod":
            self.at += 1
            first = call("mod", first, self._sum())
        if self.texts[self.at] not in LOOSE_OPERATORS:
            return first
        parts, signs = [first], []
        while self.peek in LOOSE_OPERATORS:
            signs.append(self.take())
            parts.append(self._sum())
        return joined(parts, signs)

    def _sum(self) -> Term:
        texts = self.texts
        terms: list[Term] = []
        while not terms or texts[self.at] in SIGNS:
            read = products.product if self.depth else Reader._whole_term
            term = self.signed(read) if texts[self.at] in SIGNS else read(self)
            if texts[self.at] == r"\mid" and texts[self.at + 1] in ("_", "^"):
                term = evaluation.evaluated_terms(self, terms, term)
            terms.append(term)
        if len(terms) == 1 and terms[0].op != "neg":
            return terms[0]
        if r"\bmod" in self.present and (remainder := products.remainder_of_sum(self, terms)):
            return remainder
        if len(terms) == 1:
            return terms[0]
        return dots.series(terms) if not GAPS.isdisjoint(terms) else Term("add", tuple(terms))

    def _whole_term(self) -> Term:
        """A product outside all brackets. One with no meaning is kept whole, since a part may be an operator."""
        start = self.at
        try:
            term = products.product(self)
            if self.peek not in FORMAL or self.peek in BINARY:
                return term
        except NoMeaning:
            self.depth = 0
        self.at, texts = start, self.texts
        while texts[self.at] not in _ENDS_TERM or (self.at > start and texts[self.at - 1] in (*TIMES, "/", *FORMAL)):
            if not texts[self.at] or is_connective(texts[self.at]):
                break
            self.at = self.closers.get(self.at, self.at) + 1
        return self.as_written(start, self.at)

    def as_written(self, start: int, end: int) -> Term:
        """The tokens as an opaque term, unless that might hide a claim, or nothing of them is understood."""
        texts = self.texts
        refused = [at for at in range(start, end) if is_unknown(texts[at])] or list(self._relations_in(start, end))
        if refused or all(text == "?" for text in texts[start:end]):
            at = (*refused, start)[0]
            raise self.error(f"{shown(texts[at])} is not understood here", at)
        return verbatim(self, (start, end))

    def _relations_in(self, start: int, end: int) -> Iterator[int]:
        """Those that may claim something, and so are not in a script, argument or set."""
        texts, at = self.texts, start
        while at < end:
            text, before = texts[at], texts[at - 1] if at > start else ""
            if text in _CLAIMING:
                yield at
            argument = (
                text in BRACKETS and (ends_operand(before) or before in NAMED_FUNCTIONS) and not is_number(before)
            )
            at = self.closers.get(at, at) + 1 if argument or before in SCRIPTS or text == r"\{" else at + 1

    def signed(self, read: Callable[[Reader], Term]) -> Term:
        start = self.at
        while self.texts[self.at] in SIGNS:
            self.at += 1
        end = self.at
        term = read(self)
        while end > start:
            end -= 1
            sign = self.texts[end]
            if sign != "+":
                term = Term("neg", (term,)) if sign == "-" else opaque(f"{sign} {slot(term)}", term)
        return term

    def factor(self) -> Term:
        """An operand with its powers and other marks."""
        start = self.at
        text = self.texts[start]
        if (term := _plain_term(text)) and self.texts[start + 1] in _NO_MARKS:
            self.at += 1
            return term
        self.depth += 1
        if self.depth > DEEPEST_NESTING + 1:
            raise self.error(TOO_DEEP)
        is_function = text in TIGHT_OPERATORS and self.texts[start + 1] == "("
        if not (operand := _sign_as_function if is_function else _operand_at(text)):
            raise self.unexpected()
        term = operand(self)
        if self.texts[self.at] in powers.MARKS:
            term = powers.marked(self, term, start)
        self.depth -= 1
        return term

    def is_matrix(self, term: Term) -> bool:
        """Whether a matrix or vector takes part in the term."""
        known = self.notation.matrices
        return any(
            part.is_a("matrix", "identity", "zeros", "ones")
            or (part.op == "call" and part.function == "transpose")
            or (part.op == "sym" and (part.name in known or part.name.partition("_")[0] in known))
            or (part.is_a("idx", "apply") and part.name in known)
            for part in term.walk()
        )
