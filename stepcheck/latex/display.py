"""The layout of a display: its statements, their sides and relations, and the words between them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from .formula import Formula, tokens_of
from .macros import Macros
from .statements import predicate, word
from .symbols import (
    ARROWS,
    BINARY,
    CASES,
    CLOSER_OF,
    CLOSERS,
    END,
    MATRIX,
    RELATIONS,
    SCRIPTS,
    SIGNS,
    ends_operand,
    is_connective,
    is_letter,
    is_number,
    is_word,
    is_words,
)
from .tokens import NOTE, Token, spell

_ROW, _GAPS, _PUNCTUATION = "\\\\", ("&", r"\quad"), (",", ";", ".")
_QUALIFYING = re.compile(r"\W*(for|if|when|whenever|provided|given|since|as|because|by|using|subject|s\.t|such)\b")
_JOINING = frozenset(("and", "or", "where", "with", "so", "thus", "hence", "then", "therefore", "i.e", "let"))
_REFERENCE = re.compile(r"\\eqref\{([^}]*)\}")
_TAG = re.compile(r"\((\d[\d.]*[a-z]?|\*+|\\star|\\dagger)\)")


@dataclass
class Link:
    """A relation between two sides. `start` and `end` cover it and its new side."""

    symbol: str
    start: int
    end: int
    row: int
    opens_row: bool
    reason: str = ""
    references: tuple[str, ...] = ()
    over: str = ""
    labels: tuple[str, ...] = ()


@dataclass
class Statement:
    """A chain of sides with a link between each two, or a bare expression."""

    row: int
    start: int
    end: int
    arrow: str | None = None
    """How it follows from the statement before: `=>`, `<=>` or `<=`."""
    lead: str = ""
    """The words just before it."""
    qualifies: bool = False
    """Whether it says where or why the statement before holds."""
    trail: str = ""
    """The words just after it."""
    labels: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    _sides: list[list[Token]] = field(default_factory=lambda: [[]], repr=False)
    _tokens: list[Token] = field(default_factory=list, repr=False)

    @cached_property
    def sides(self) -> tuple[Formula, ...]:
        offsets = (self.start, *(link.end for link in self.links))
        return tuple(map(Formula, self._sides, offsets))

    @cached_property
    def whole(self) -> Formula:
        return Formula(self._tokens, self.start)


@dataclass(frozen=True)
class Display:
    statements: tuple[Statement, ...]


def read_display(source: str, macros: Macros | None = None) -> Display:
    """Lay out displayed or inline mathematics. What cannot be understood shows only when a side is read."""
    layout = _Layout()
    for number, row in enumerate(_rows(tokens_of(source, macros))):
        layout.add_row(number, row)
    return Display(tuple(layout.statements))


#: A row as its tokens outside brackets, each bracket with all that it encloses being one piece.
_Row = list[list[Token]]


def _rows(tokens: list[Token]) -> list[_Row]:
    """A bracket may span a line break, but one that is left open ends where the next row's relation begins."""
    rows: list[_Row] = [[]]
    depth = environments = 0
    for at, token in enumerate(tokens):
        text = token[0]
        if text == _ROW and not environments and (not depth or _restarts(tokens, at + 1)):
            rows.append([])
            depth = 0
            continue
        if depth:
            rows[-1][-1].append(token)
        else:
            rows[-1].append([token])
        if text in CLOSER_OF:
            depth += 1
            environments += text in (MATRIX, CASES)
        elif text in CLOSERS and depth:
            depth -= 1
            environments -= text == END and environments > 0
    return rows


def _restarts(tokens: list[Token], start: int) -> bool:
    """Whether the row that starts here has a relation at its start or at an alignment mark."""
    for at in range(start, len(tokens)):
        text = tokens[at][0]
        if text == _ROW:
            break
        aligned = at == start or tokens[at - 1][0] == "&" or (at + 1 < len(tokens) and tokens[at + 1][0] == "&")
        if aligned and (text in RELATIONS or text in ARROWS):
            return True
    return False


class _Layout:
    def __init__(self) -> None:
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
        self.row: _Row = []
        self.texts: list[str] = []
        self.number = 0
        self.opening = True
        """Whether the row has shown no mathematics yet."""

    def add_row(self, number: int, row: _Row) -> None:
        self.number, self.row, self.opening = number, row, True
        self.texts = [piece[0][0] for piece in row] + [""]
        first = self._next(0)
        if not self._wraps(first):
            self.current = None
        elif self.texts[first] == self._last() and self._last() in (*BINARY, *RELATIONS):
            self.texts[first] = r"\quad"
        for at, text in enumerate(self.texts[:-1]):
            if text in _GAPS or text in _PUNCTUATION or text == ":":
                self._pause(at, text)
            elif text.startswith(NOTE):
                self._note(*text.removeprefix(NOTE).split(" ", 1))
            elif text in ARROWS or (text == r"\to" and self._is_arrow(at)):
                self.arrow, self.current = ARROWS.get(text, "=>"), None
            elif text in RELATIONS:
                self._relation(at, text)
            elif text == r"\forall" or self._is_prose(at, text):
                self._words(at, "for all" if text == r"\forall" else text[2:] if is_words(text) else word(text))
            elif not (text == "(" and self._aside(at)):
                self._take(row[at])

    def _next(self, at: int) -> int:
        """The first position from here that is no gap or label."""
        while self.texts[at] in _GAPS or self.texts[at].startswith(NOTE):
            at += 1
        return at

    def _last(self) -> str:
        return self.current._tokens[-1][0] if self.current and self.current._tokens else ""

    def _is_complete(self) -> bool:
        last = self._last()
        return ends_operand(last) or last in ("|", r"\|") or is_words(last)

    def _relation_ahead(self, start: int, stops: tuple[str, ...] = ()) -> int | None:
        for at in range(start, len(self.row)):
            text = self.texts[at]
            if text in RELATIONS:
                return at
            if text in stops or text in ARROWS or is_connective(text):
                break
        return None

    def _wraps(self, first: int) -> bool:
        """Whether the row goes on with the side that the row before left off in."""
        text = self.texts[first]
        if self.current is None or not text:
            return self.current is not None
        if text in ARROWS or is_connective(text) or self._last() in _PUNCTUATION:
            return False
        if not self._is_complete():
            return text not in RELATIONS or text == self._last()
        if text in RELATIONS:
            return False
        if self._relation_ahead(first, (r"\quad", ",")) is None:
            return (
                self.current is self.chain
                and (bool(self.current.links) or text in BINARY)
                and not (text == r"\dots" and not self.texts[self._next(first + 1)])
            )
        return text in BINARY and (text not in SIGNS or not self.current.links or self.texts[0] in _GAPS)

    def _is_arrow(self, at: int) -> bool:
        linked = self.current is not None and bool(self.current.links)
        return (linked or self.opening) and self._relation_ahead(at + 1, (r"\quad", ",")) is not None

    def _pause(self, at: int, text: str) -> None:
        """A gap or a comma ends a statement if another follows."""
        current = self.current
        if current is None:
            return
        after = self._next(at + 1)
        if text in _GAPS:
            if (
                not self.opening
                and current.links
                and self._is_complete()
                and self.texts[after] not in (*RELATIONS, *BINARY - {"-"})
            ):
                if self._relation_ahead(after, (r"\quad",)) is not None and (self.texts[after] != "-" or text == "&"):
                    self.current = None
        elif text == "." or not self.texts[after] or (text == ":" and not current.links) or self._separates(at, after):
            self.current = None
        else:
            self._take(self.row[at])

    def _separates(self, at: int, after: int) -> bool:
        r"""The commas of `X, Y > 0` and `i = 1, \dots, n` separate no statements."""
        assert self.current
        if is_connective(self.texts[after]) or self.texts[after] in (r"\forall", *ARROWS):
            return True
        if not self.current.links or self._last() == r"\dots" and self._relation_ahead(after, (",",)) is None:
            return False
        if self._relation_ahead(after, (",",)) is not None or r"\quad" in self.texts[at:after]:
            return not self._shares_bounds(after)
        relation = self._relation_ahead(after)
        return relation is not None and is_letter(self.texts[after]) and r"\dots" not in self.texts[after : after + 3]

    def _shares_bounds(self, after: int) -> bool:
        """Whether the comma is that of `0 < p, q < 1`."""
        assert self.current
        sides = self.current._sides
        return (
            len(sides) == 2
            and len(sides[0]) == len(sides[1]) == 1
            and is_number(sides[0][0][0])
            and self.current.links[0].symbol[0] == "<"
            and self.texts[after + 1] in ("<", r"\le")
        )

    def _note(self, kind: str, text: str) -> None:
        statement = self.current or (self.statements[-1] if self.statements and not self.opening else None)
        if kind == "label":
            if statement is None or (self.opening and self.texts[self._next(0)]):
                self.labels += (text,)
            else:
                self._label(self.chain if self.chain and statement.qualifies else statement, (text,))
        elif statement and statement.links and not self.arrow:
            link = statement.links[-1]
            if kind == "reference":
                link.references += (text,)
            else:
                link.references += tuple(_REFERENCE.findall(text))
                link.over = _REFERENCE.sub("", text).strip(" ,")
                if len(link.over) > 3 and link.over.replace(".", "") != "iid":
                    link.reason = text

    def _label(self, statement: Statement, labels: tuple[str, ...]) -> None:
        statement.labels += labels
        if statement.links:
            statement.links[-1].labels += labels

    def _relation(self, at: int, text: str) -> None:
        second_column = self.texts[max(at - 2, 0) : at] == ["&", "&"] and not self.opening and self.beside
        if second_column and self.current is self.chain and self._is_complete() and self.chain and self.chain.links:
            self.current = self.beside
        elif self.current is None and not self.arrow:
            self.current = self.chain if self.opening or self.statements[-1:] == [self.chain] else None
            self.lead = ""
        token = self.row[at][0]
        statement = self.current or self._begin(token)
        if self.opening and not self.lead:
            self.chain = statement
        waiting = statement.labels if not statement.links else ()
        statement.links += (Link(RELATIONS[text], token[1], token[2], self.number, self.opening, labels=waiting),)
        statement._sides.append([])
        statement._tokens.append(token)
        statement.end = max(statement.end, token[2])
        self._label(statement, self.labels)
        self.labels, self.opening = (), False
        if len(statement.links) == 1 and statement is not self.chain and not statement.lead:
            subjects = all(
                is_letter(part[0]) or part[0] in ",_{}" or is_number(part[0]) for part in statement._sides[0]
            )
            listing = r"\dots" in self.texts[at : at + 7] and self.texts[at + 2] == ","
            statement.qualifies |= subjects and (RELATIONS[text] in ("in", "<", "<=", ">", ">=", "!=") or listing)

    def _is_prose(self, at: int, text: str) -> bool:
        """Words are a quantity's name where an operand is due, or if they take arguments or scripts."""
        if is_connective(text):
            return not (self.current and not self._is_complete() and text[2] != "(" and self._last() in BINARY)
        if not is_words(text) and not (text.startswith(r"\mathrm") and is_word(text) and len(text) > 12):
            return False
        following = self.texts[self._next(at + 1)]
        if following in SCRIPTS or (following == "(" and not is_words(text)):
            return False
        if self.current is None:
            return (
                following not in RELATIONS
                and following not in BINARY
                and following != "("
                and (is_words(text) or not following and bool(self.statements))
            )
        return self._is_complete() and (is_words(text) or (self.texts[at - 1] in _GAPS and not following))

    def _words(self, at: int, words: str) -> None:
        after = self.texts[self._next(at + 1)]
        before = self.current or (self.statements[-1] if self.statements else None)
        if before and (tag := _TAG.fullmatch(words)):
            self._label(before, (tag[1],))
        elif before and self.current and predicate(self.texts[at]):
            before._tokens += self.row[at]
            before.trail = words
        else:
            words = words.strip(" ,:")
            if after and after not in _PUNCTUATION or words.lower() in _JOINING:
                self.lead = f"{self.lead} {words}".strip()
            elif before:
                before.trail = words
            if (
                self.chain
                and self.chain.links
                and not self.opening
                and words.lower() not in _JOINING
                and not words.lower().startswith(("for", "if"))
            ):
                link = self.chain.links[-1]
                link.reason = f"{link.reason} {words}".strip()
                link.references += tuple(_REFERENCE.findall(words))
        self.current = None

    def _aside(self, at: int) -> bool:
        r"""A bracket at the end of a row, after a gap, that holds a tag, words or a condition: `\quad (x > 0)`."""
        piece = self.row[at]
        if self.opening or self.texts[at - 1] not in _GAPS or self.texts[self._next(at + 1)] not in ("", *_PUNCTUATION):
            return False
        if piece[-1][0] != ")" or (self.current and not self._is_complete()):
            return False
        texts = [token[0] for token in piece]
        if self.statements and (tag := _TAG.fullmatch(spell(texts))):
            self._label(self.statements[-1], (tag[1],))
            return True
        inner = _Layout()
        inner.add_row(self.number, row := [part for row in _rows(piece[1:-1]) for part in row]) if len(
            piece
        ) < 200 and texts.count("(") < 9 else (row := [])
        if not any(
            part[0][0] in RELATIONS or is_words(part[0][0]) or is_word(part[0][0]) and len(row) == 1 for part in row
        ):
            return False
        for statement in inner.statements:
            statement.qualifies = True
        self.statements += [statement for statement in inner.statements if statement.links]
        if self.chain and self.chain.links and (words := " ".join(filter(None, map(word, texts)))):
            self.chain.links[-1].reason = words
        self.current = None
        return True

    def _begin(self, token: Token) -> Statement:
        qualifies = bool(self.statements) and not self.arrow and _QUALIFYING.match(self.lead.lower()) is not None
        statement = Statement(self.number, token[1], token[2], self.arrow, self.lead, qualifies, labels=self.labels)
        self.statements.append(statement)
        if self.arrow or (self.opening and not qualifies) or self.chain is None or not self.chain.links:
            self.chain = statement
        elif not self.lead:
            self.beside = statement
        self.current, self.arrow, self.lead, self.labels = statement, None, "", ()
        return statement

    def _take(self, piece: list[Token]) -> None:
        statement = self.current or self._begin(piece[0])
        statement._sides[-1] += piece
        statement._tokens += piece
        if piece[-1][2] > statement.end:
            statement.end = piece[-1][2]
            if statement.links:
                statement.links[-1].end = statement.end
        self.opening = False
