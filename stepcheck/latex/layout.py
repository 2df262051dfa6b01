"""Lays a display out: which rows continue a side or a chain, and which words are reasons or qualifiers."""

from __future__ import annotations

import re

from .display import Display, Link, Statement
from .formula import tokens_of
from .rows import GAPS, Row, rows
from .symbols import (
    ARROWS,
    BINARY,
    BRACKETS,
    PUNCTUATION,
    RELATIONS,
    SCRIPTS,
    SIGNS,
    bare_letter,
    ends_operand,
    is_connective,
    is_letter,
    is_number,
    is_words,
    predicate,
    word,
)
from .tokens import NOTE, WORDS, Token, spell

_LOGIC = {r"\forall": "for all", r"\lor": "or", r"\land": "and"}
_PAUSES = frozenset((*GAPS, *PUNCTUATION, ":"))
_CLAUSE_ENDS = (r"\quad", ",")
_OF_INTEREST = _PAUSES.union(ARROWS, RELATIONS, _LOGIC, ("(", "|", r"\to"))
_WORDY = (NOTE, WORDS, r"\mathrm")
_CONDITIONS = frozenset(("for", "if", "when", "whenever", "provided", "given", "subject", "s.t.", "such"))
_CAUSES = frozenset(("since", "as", "because", "by", "using"))
_JOINING = frozenset(("and", "or", "where", "with", "so", "thus", "hence", "then", "therefore", "i.e.", "let"))
_NO_ROW = Row([])
_REFERENCE = r"\\eqref\{([^}]*)\}"
_TAG = r"\((\d[\d.]*[a-z]?|\*+|\\star|\\dagger)\)"


def read_display(source: str) -> Display:
    """Lay out displayed or inline mathematics. What cannot be understood shows only when a side is read."""
    layout = _Layout()
    for number, row in enumerate(rows(tokens_of(source))):
        layout.add_row(number, row)
    return Display(tuple(layout.statements))


def _first_word(words: str) -> str:
    return words.lstrip("([ ").partition(" ")[0].lower()


class _Layout:
    def __init__(self, nested: bool = False) -> None:
        self.nested = nested
        self.statements: list[Statement] = []
        self.current: Statement | None = None
        """The statement that takes the next token."""
        self.chain: Statement | None = None
        """The statement that a row starting with a relation continues."""
        self.beside: Statement | None = None
        """Likewise, in a second column."""
        self.arrow: str | None = None
        self.lead = ""
        self.labels: tuple[str, ...] = ()
        """The arrow, words and labels that wait for the next statement."""
        self.row = _NO_ROW
        self.number = 0
        self.opening = True
        """Whether the row has shown no mathematics yet."""

    def add_row(self, number: int, row: Row) -> None:
        self.number, self.row, self.opening = number, row, True
        texts, first = row.texts, row.next(0)
        if not self._wraps(first):
            self.current = None
        elif texts[first] == self._last() and (texts[first] in BINARY or texts[first] in RELATIONS):
            texts[first] = r"\quad"
        for at, piece in enumerate(row.pieces):
            text = texts[at]
            if text not in _OF_INTEREST and (len(text) < 3 or not text.startswith(_WORDY)):
                self._take(piece)
            elif text in _PAUSES:
                self._pause(at, text)
            elif text.startswith(NOTE):
                self._note(*text.removeprefix(NOTE).split(" ", 1))
            elif text in ARROWS or (text == r"\to" and self._joins_statements(at)):
                self.arrow, self.current = ARROWS.get(text, "=>"), None
            elif text in RELATIONS:
                self._relation(at, text)
            elif text in _LOGIC and (text == r"\forall" or self._joins_statements(at)):
                self._words(at, _LOGIC[text])
            elif self._is_prose(at, text):
                self._words(at, text.removeprefix(WORDS) if is_words(text) else word(text))
            elif text == "|" and self._is_margin(at):
                self._add_reason(
                    spell(token[0] for piece in row.pieces[at + 1 :] for token in piece if token[0] not in GAPS)
                )
                break
            elif not (text == "(" and self._aside(at)):
                self._take(piece)

    def _last(self) -> str:
        return self.current.tokens[-1][0] if self.current and self.current.tokens else ""

    def _is_complete(self) -> bool:
        last = self._last()
        return ends_operand(last) or last in ("|", r"\|") or is_words(last)

    def _wraps(self, first: int) -> bool:
        """Whether the row goes on with the side that the row before left off in."""
        row, current = self.row, self.current
        text = row.texts[first]
        if current is None or not text:
            return current is not None
        if text in ARROWS or is_connective(text):
            return False
        if not self._is_complete():
            return text not in RELATIONS or text == self._last()
        if not row.has_relation(first, _CLAUSE_ENDS):
            only_dots = text == r"\dots" and not row.texts[row.next(first + 1)]
            return current is self.chain and (bool(current.links) or text in BINARY) and not only_dots
        return text in BINARY and (text not in SIGNS or not current.links or row.texts[0] in GAPS)

    def _joins_statements(self, at: int) -> bool:
        linked = self.current is not None and bool(self.current.links)
        return (linked or self.opening) and self.row.has_relation(at + 1, _CLAUSE_ENDS)

    def _is_margin(self, at: int) -> bool:
        r"""Whether a lone bar after a gap starts a remark in the margin: `\quad | \cdot 2`."""
        texts = self.row.texts
        apart = texts[at - 1] in GAPS and (not self.current or self._is_complete())
        return apart and (
            (texts[at + 1] in BINARY and "|" not in texts[at + 1 :])
            or texts[at + 1] == ":"
            or len(word(texts[at + 1])) > 3
            or is_words(texts[at + 1])
        )

    def _pause(self, at: int, text: str) -> None:
        """A gap or a comma ends a statement if another follows."""
        row, current = self.row, self.current
        if current is None or (text in GAPS and (self.opening or row.texts[at + 1] in GAPS)):
            return
        after = row.next(at + 1)
        following = row.texts[after]
        if text in GAPS:
            starts = following not in RELATIONS and (
                following not in BINARY or (following == "-" and "&" in row.texts[at - 1 : after])
            )
            ends = bool(current.links) and starts and self._is_complete() and row.has_relation(after, (r"\quad",))
        else:
            ends = (
                text == "."
                or not following
                or (text == ":" and not current.links)
                or self._separates(current, at, after)
            )
        if ends:
            self.current = None
        elif text not in GAPS:
            self._take(row.pieces[at])

    def _separates(self, current: Statement, at: int, after: int) -> bool:
        r"""The commas of `X, Y > 0`, `0 < p, q < 1` and `i = 1, \dots, n` separate no statements."""
        row, texts = self.row, self.row.texts
        if is_connective(texts[after]) or texts[after] == r"\forall" or texts[after] in ARROWS:
            return True
        if not current.links:
            return False
        if row.has_relation(after, (",",)):
            bounded = current.cuts == [1, 2] and len(current.tokens) == 3 and is_number(current.tokens[0][0])
            return not (bounded and current.links[0].symbol[0] == "<" and texts[after + 1] in ("<", r"\le"))
        if self._last() == r"\dots" or r"\dots" in texts[after : after + 3]:
            return False
        return r"\quad" in texts[at:after] or (is_letter(texts[after]) and row.has_relation(after))

    def _note(self, kind: str, text: str) -> None:
        statement = self.current or (self.statements[-1] if self.statements else None)
        if kind == "label":
            if statement is None or (self.opening and self.row.texts[self.row.next(0)]):
                self.labels += (text,)
            else:
                (self.chain if self.chain and statement.qualifies else statement).add_labels((text,))
        elif statement and statement.links and not self.arrow and not self.opening:
            link = statement.links[-1]
            link.references += (text,) if kind == "reference" else tuple(re.findall(_REFERENCE, text))
            if kind == "over":
                link.over = re.sub(_REFERENCE, "", text).strip(" ,")
                link.reason = text if len(link.over.replace(".", "")) > 3 else link.reason

    def _relation(self, at: int, text: str) -> None:
        texts, token = self.row.texts, self.row.pieces[at][0]
        second_column = texts[max(at - 2, 0) : at] == ["&", "&"] and not self.opening and self._is_complete()
        if second_column and self.beside and self.chain and self.current is self.chain and self.chain.links:
            self.current = self.beside
        elif self.current is None and not self.arrow:
            self.current = self.chain if self.opening or self.statements[-1:] == [self.chain] else None
            self.lead = ""
        statement = self.current or self._begin(token)
        if not statement.links and statement is not self.chain and not statement.lead:
            statement.qualifies |= self._restricts(statement, at)
        statement.add_link(Link(RELATIONS[text], token[1], token[2], self.number, self.opening), self.row.pieces[at])
        statement.add_labels(self.labels)
        self.labels, self.opening = (), False

    def _restricts(self, statement: Statement, at: int) -> bool:
        r"""Whether a statement beside another gives the range of its symbols: `t > 0` or `i = 1, \dots, n`."""
        texts = self.row.texts
        symbols = all(is_letter(text) or is_number(text) or text in ",_{}" for text, _, _, _ in statement.tokens)
        listed = r"\dots" in texts[at : at + 7] and texts[at + 2] == ","
        return symbols and (listed or RELATIONS[texts[at]] in ("in", "<", "<=", ">", ">=", "!="))

    def _is_prose(self, at: int, text: str) -> bool:
        """Words are a quantity's name where an operand is due, or if they take arguments or scripts."""
        if is_connective(text):
            return self._last() not in BINARY or text.startswith(WORDS + "(")
        single = not is_words(text)
        if single and not (is_letter(text) and len(word(text)) > 2 and bare_letter(text)[1:].islower()):
            return False
        following = self.row.texts[self.row.next(at + 1)]
        if following in SCRIPTS or (following in BRACKETS and (single or not self.current)):
            return False
        operand = following in RELATIONS or following in BINARY
        if self.current is None:
            return not operand and (not single or not self.opening or bool(self.statements and not following))
        return self._is_complete() and (not single or (self.row.texts[at - 1] in GAPS and not operand))

    def _words(self, at: int, words: str) -> None:
        following = self.row.texts[self.row.next(at + 1)]
        before = self.current or (self.statements[-1] if self.statements else None)
        words = words.strip(" ,:")
        if before and (tag := re.fullmatch(_TAG, words)):
            before.add_labels((tag[1],))
        elif self.current and (name := predicate(self.row.texts[at])):
            self.current.trail = words
            if name != "independent" or not self.current.links:
                self.current.add(self.row.pieces[at])
        else:
            if words.lower() in _JOINING or (following and following not in PUNCTUATION):
                self.lead = f"{self.lead} {words}".strip()
            elif before:
                before.trail = words
            if (
                words.lower() not in _JOINING
                and _first_word(words) not in _CONDITIONS
                and not (self.opening and following)
            ):
                self._add_reason(words)
        self.current = None

    def _add_reason(self, words: str) -> None:
        if self.chain and self.chain.links and len(self.chain.links[-1].reason) < 1000:
            link = self.chain.links[-1]
            link.reason = f"{link.reason} {words}".strip()
            link.references += tuple(re.findall(_REFERENCE, words))
        self.current = None

    def _aside(self, at: int) -> bool:
        r"""Take a bracket after a gap that ends a row and holds a tag, words or a condition: `\quad (x > 0)`."""
        row, piece = self.row, self.row.pieces[at]
        apart = row.texts[at - 1] in GAPS and row.texts[row.next(at + 1)] in ("", *PUNCTUATION)
        if (
            self.nested
            or self.opening
            or not apart
            or piece[-1][0] != ")"
            or (self.current and not self._is_complete())
        ):
            return False
        texts = [token[0] for token in piece]
        if self.statements and (tag := re.fullmatch(_TAG, spell(texts))):
            self.statements[-1].add_labels((tag[1],))
            return True
        inner = _Layout(nested=True)
        inner.add_row(self.number, inside := rows(piece[1:-1])[0])
        worded = any(map(is_words, inside.texts)) or (len(inside.pieces) == 1 and len(word(inside.texts[0])) > 3)
        if not worded and RELATIONS.keys().isdisjoint(inside.texts):
            return False
        for statement in inner.statements:
            statement.qualifies = True
        self.statements += [statement for statement in inner.statements if statement.links]
        self._add_reason(" ".join(filter(None, map(word, inside.texts))) if worded else "")
        return True

    def _begin(self, token: Token) -> Statement:
        first = _first_word(self.lead) if self.lead else ""
        remark = bool(first) and not self.opening and first not in _JOINING
        qualifies = bool(self.statements) and not self.arrow and (remark or first in _CONDITIONS or first in _CAUSES)
        statement = Statement(self.number, token[1], token[2], self.arrow, self.lead, qualifies, labels=self.labels)
        self.statements.append(statement)
        if self.arrow or (self.opening and not qualifies) or self.chain is None or not self.chain.links:
            self.chain = statement
        elif not self.lead:
            self.beside = statement
        self.current, self.arrow, self.lead, self.labels = statement, None, "", ()
        return statement

    def _take(self, piece: list[Token]) -> None:
        (self.current or self._begin(piece[0])).add(piece)
        self.opening = False
