"""A letter with its decorations: a symbol, a constant, a member of a family, or a function with its arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import ONE, Head, Term, call, fresh, node, sym
from ..lexer.symbols import (
    BRACKETS,
    DIFFERENTIALS,
    INDEX_LETTERS,
    LETTERS,
    SCRIPTS,
    TRANSPOSES,
    ends_operand,
    is_capital,
    is_letter,
    is_number,
    is_word,
    is_words,
    upright,
)
from ..lexer.tokens import spell
from . import calls, derivatives, powers, probability, standard, subscripts, transforms
from .unknown import listing, opaque

if TYPE_CHECKING:
    from .reader import Reader, Span

ORDINARY = LETTERS - {*standard.CONSTANTS, *standard.UNITS, "i", "j", "d", "E", r"\Delta", r"\delta"}
_DECORATIONS = SCRIPTS | BRACKETS
#: The highest derivative that is written out.
_HIGHEST_ORDER = 20
#: Superscripts that are words, though they are set in italics.
_WORDS_ABOVE = frozenset(("net", "tot", "ext", "int", "eff", "max", "min", "new", "old", "out", "avg", "ref", "opt"))


def letter(reader: Reader) -> Term:
    start = reader.at
    name = reader.take()
    if name in ORDINARY and (term := _undecorated(reader, name)):
        return term
    if start in reader.consumed:
        reader.at = reader.consumed[start]
        return ONE
    if name in DIFFERENTIALS and (term := derivatives.slashed(reader, start) or derivatives.differential(reader, name)):
        return term
    notation = reader.notation
    if name in derivatives.OF_FIELDS and name not in notation.defined and reader.starts_operand(reader.at):
        return derivatives.of_field(reader, name)
    is_prefix = name == r"\Delta" or name in notation.variations
    if is_prefix and is_letter(reader.peek) and name not in notation.values and name not in notation.matrices:
        name = spell((name, reader.take()))
    return _Letter(reader, start, spell([name]) if is_words(name) else name).read()


def _undecorated(reader: Reader, name: str) -> Term | None:
    """The commonest uses, which leave nothing to decide: `x`, the x of `x^2`, and `x_i`."""
    texts, at = reader.texts, reader.at
    if (mark := texts[at]) not in _DECORATIONS:
        return sym(name)
    if mark not in ("^", "_") or reader.closers.get(at + 1) != at + 3 or texts[at + 4] in _DECORATIONS:
        return None
    script, notation = texts[at + 2], reader.notation
    if mark == "^":
        return sym(name) if is_number(script) else None
    if script not in INDEX_LETTERS or notation.names or notation.vectors:
        return None
    reader.at += 4
    return Term("idx", (sym(script),), Head(name, "_"))


class _Letter:
    """The name grows as its decorations are told from indices and exponents."""

    def __init__(self, reader: Reader, start: int, letter: str) -> None:
        self.reader, self.start, self.letter = reader, start, letter
        self.name = letter
        self.indices: tuple[Term, ...] = ()
        self.marks = ""
        self.primes = 0
        self.below: Span | None = None
        self.above: Span | None = None
        while reader.texts[reader.at] in SCRIPTS:
            self.primes += reader.skip("'")
            self.below, self.above = reader.scripts(self.below, self.above)

    def read(self) -> Term:
        reader, letter = self.reader, self.letter
        if letter in probability.MOMENTS and not self.primes:
            if term := probability.moment(reader, letter, self.below, self.above):
                return term
        elif letter in standard.UNITS and (term := standard.unit(reader, letter, self.below)):
            return self._finished(term, transposed=self.primes == 1)
        elif not (self.below or self.primes) and (term := transforms.transform(reader, letter, self._exponent())):
            return term
        elif self._is_unit_impulse():
            return self._finished(call("delta", reader.value(reader.group()), 0))
        bracket = reader.texts[reader.at] in BRACKETS
        if self.below:
            called = reader.peek == "(" and (letter in "fghp" or calls.has_arguments(reader))
            label, self.indices = subscripts.subscript(reader, letter, self.below, called)
            self.name += label
            self.marks = "_" * len(self.indices)
        orders = self._orders() if bracket and self.above else ()
        if self.above:
            self._upper_label(*self.above)
        if orders or (bracket and self._is_called()):
            return self._finished(self._applied(orders))
        transposed = self.primes == 1 and letter in reader.notation.matrices and self._is_in_product()
        self.name += "" if transposed else "'" * self.primes
        return self._entry_of_a_result() or self._finished(self._value(), transposed)

    def _is_unit_impulse(self) -> bool:
        r"""Whether it is the δ of `\delta[n - k]`."""
        reader = self.reader
        if (
            self.letter != r"\delta"
            or reader.peek != "["
            or self.below
            or self.primes
            or self.letter in reader.notation.defined
        ):
            return False
        return calls.is_whole_time(reader.top((reader.at + 1, reader.closers[reader.at])))

    def _entry_of_a_result(self) -> Term | None:
        """`A^T_{ij}` and `A^{-1}_{ij}` are entries of the transpose and of the inverse."""
        exponent = self._exponent()
        of_the_matrix = exponent == ["-", "1"] or (len(exponent) == 1 and exponent[0] in ("T", *TRANSPOSES))
        if not of_the_matrix and self.above and self.marks == "__" and self.name in self.reader.notation.matrices:
            words = "the power is that of the matrix", "the power is that of the entry"
            of_the_matrix = self.reader.prefers("entry:power", False, *words, self.start)
        if not (self.above and of_the_matrix and self.marks == "__" and is_capital(self.name)):
            return None
        if self.name in self.reader.notation.families and self.name not in self.reader.notation.bare:
            return None  # a family of blocks
        return node("entry", powers.raised(self.reader, sym(self.name), self.above), *self.indices)

    def _finished(self, term: Term, transposed: bool = False) -> Term:
        term = call("transpose", term) if transposed else term
        return powers.raised(self.reader, term, self.above) if self.above else term

    def _is_in_product(self) -> bool:
        r"""A lone `\theta'` is another value of θ, even if that is a vector."""
        reader = self.reader
        before = reader.texts[self.start - 1]
        after = reader.starts_operand(reader.at) and reader.peek not in DIFFERENTIALS
        return is_capital(self.letter) or after or (ends_operand(before) and before not in DIFFERENTIALS)

    def _exponent(self) -> list[str]:
        return self.reader.texts[self.above[0] : self.above[1]] if self.above else []

    def _orders(self) -> tuple[Term, ...]:
        """The orders of the derivative `f^{(2)}(x)`, `f^{(n)}(x)` or `f^{(1, 0)}(x, y)`."""
        reader = self.reader
        start, end = self.above or (0, 0)
        if reader.texts[start] != "(" or reader.closers[start] != end - 1 or self.letter in standard.CONSTANTS:
            return ()
        first = reader.texts[start + 1]
        function = self.letter in ("f", "g", r"\psi") or self.letter in reader.notation.functions
        if (
            first in ("i", "j", "l", "t")
            or is_word(first)
            or is_capital(first)
            or not (function or calls.has_arguments(reader))
        ):
            return ()
        self.above = None
        return tuple(map(reader.value, reader.split((start + 1, end - 1), ",")))

    def _upper_label(self, start: int, end: int) -> None:
        r"""Take from the superscript what is no exponent: the `(i)` of `x^{(i)T}`, the star of `x^*`, a word."""
        reader = self.reader
        texts = reader.texts
        if self.letter in standard.CONSTANTS and not self.below and texts[start] != "*":
            return
        stop = reader.closers.get(start, start) + 1
        if texts[start] in ("(", "[") and self._is_upper_index(texts[start + 1 : stop - 1], texts[stop:end]):
            label, indices = subscripts.subscript(reader, self.letter, (start + 1, stop - 1))
            if indices and not label:
                self.indices += indices
                self.marks += "^" * len(indices)
            else:
                self.name += subscripts.label_of(texts[start:stop], "^")
        elif "".join(texts[start:end]) in _WORDS_ABOVE and set(reader.bound).isdisjoint(texts[start:end]):
            self.name, stop = self.name + subscripts.label_of([upright("".join(texts[start:end]))], "^"), end
        elif self._is_mark(texts[start], alone=stop == end) or (self.letter, texts[start], reader.peek) == (
            r"\chi",
            "2",
            "(",
        ):
            self.name += subscripts.label_of(texts[start:stop], "^")
        else:
            return
        self.above = (stop, end) if stop < end else None

    def _is_mark(self, text: str, alone: bool) -> bool:
        notation = self.reader.notation
        if text in ("*", r"\star"):
            return self.letter not in notation.complexes
        if text in powers.SIGNS_ABOVE:
            is_later = text in ("+", "-") and (self.letter in notation.signed or not is_capital(self.letter))
            return alone and text != r"\circ" and (is_later or self.letter not in notation.matrices)
        if alone and text in notation.labels and text not in notation.indices:
            words = f"the superscript {text} is a label", f"the superscript {text} is a power"
            return self.reader.prefers(f"index:^{text}", True, *words, self.start)
        return alone and (is_words(text) or (text.startswith(r"\mathrm") and is_word(text)))

    def _is_upper_index(self, inside: list[str], rest: list[str]) -> bool:
        """Whether a bracket in the superscript holds an index: `x^{(i)}` does, and `x^{(n-1)}` is mostly a power."""
        follows = rest in ([], ["T"], ["2"], ["-", "1"]) or (len(rest) == 1 and rest[0] in TRANSPOSES)
        if not inside or len(inside) > 4 or not follows:
            return False
        if len(inside) == 1 or inside[1] in (",", "'"):
            return True
        shifted = inside[0] in INDEX_LETTERS and inside[1] in ("+", "-") and inside[-1].isdigit()
        if not shifted or self.letter not in self.reader.notation.families:
            return False
        words = f"the superscript of {self.letter} is an index", f"the superscript of {self.letter} is a power"
        return self.reader.prefers(f"index:{self.letter}", not self.below, *words, self.start)

    def _is_called(self) -> bool:
        reader = self.reader
        if self.name in (upright("i"), upright("j"), upright("e"), reader.notation.imaginary):
            return False
        if self.primes and self.letter not in reader.notation.matrices and reader.peek == "(":
            return not is_capital(self.letter) or self.letter in "FGHM" or calls.has_arguments(reader)
        exponent = self._exponent()
        if exponent and (
            self.letter in standard.CONSTANTS or not (exponent == ["-", "1"] or "".join(exponent).isdigit())
        ):
            is_function = self.letter in ("f", "g") and self.letter not in reader.notation.values
            if is_function and calls.has_arguments(reader) and not calls.has_several(reader):
                raise reader.no_meaning("this may be a power, an iterate or a derivative", self.start)
            return calls.has_several(reader)
        return calls.is_call(
            reader, self.name, self.letter, self.start, plain=exponent in ([], ["-", "1"]) and not self.indices
        )

    def _applied(self, orders: tuple[Term, ...]) -> Term:
        reader = self.reader
        span, side = calls.approach(reader)
        items, marks = ([reader.value(span)], "(") if side else calls.arguments_as_written(reader)
        if not side:
            return self._value_at(items, marks, orders)
        reader.group()
        x = fresh(sym("t" if self.letter == "x" else "x"), items[0].free.union(*(one.free for one in self.indices)))
        return node("limit", x, self._value_at([x], marks, orders), items[0], data=side)

    def _value_at(self, items: list[Term], marks: str, orders: tuple[Term, ...]) -> Term:
        reader, name = self.reader, self.name
        if self._exponent() == ["-", "1"]:
            name, self.above = name + "^{-1}", None
        if name.startswith((r"\dot{", r"\ddot{")) and "^" not in name:
            self.primes += name.index("o") - 1
            name = self.letter[name.index("{") + 1 : -1] + name.removeprefix(self.letter)
        if self.primes:
            orders = (node("num", data=self.primes),)
        may_repeat = self._exponent() == ["2"] and name in ("f", "g") and marks == "(" and not (orders or self.indices)
        words = f"{name} is applied twice", f"{name} is squared"
        if may_repeat and reader.prefers("call:twice", False, *words, self.start):
            items, self.above = [Term("apply", tuple(items), Head(name, marks))], None
        if not self.indices and name not in reader.notation.defined:
            term = standard.applied(reader, name, items, marks, orders, self.start)
            if term := term or (None if orders else probability.applied(name, items, marks)):
                return term
        head = Head(name, self.marks + marks)
        counts = [order.integer for order in orders if order.op == "num" and order.number in range(_HIGHEST_ORDER)]
        if orders and not len(orders) == len(counts) == len(items):
            return opaque("{#1}^{(#2)}", Term("apply", (*self.indices, *items), head), listing(orders))
        if any(counts):
            head = head._replace(orders=(*(0 for _ in self.indices), *counts))
        return Term("apply", (*self.indices, *items), head)

    def _value(self) -> Term:
        name, indices = self.name, self.indices
        notation = self.reader.notation
        if not indices:
            return standard.constant(self.reader, name, self._exponent(), self.start) or sym(name)
        if self.marks == "_" and notation.vectors and (vector := subscripts.vector_of(self.reader, name)):
            return node("entry", sym(vector), *indices)
        if self.marks == "__":
            if name == r"\delta" and name not in notation.defined:
                return call("delta", *indices)
            if name in notation.matrices and name in notation.bare and is_capital(name):
                return node("entry", sym(name), *indices)
        return Term("idx", indices, Head(name, self.marks))
