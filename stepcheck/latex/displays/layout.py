"""Lays a display out: which rows continue a side or a chain, and which words are reasons or qualifiers."""

from __future__ import annotations

import re
from itertools import pairwise

from ..errors import OWN_FAILURES, own_failure
from ..formula import Formula, tokens_of
from ..lexer.rows import GAPS, Row, rows
from ..lexer.symbols import (
    ARROWS,
    BINARY,
    MATRIX,
    PUNCTUATION,
    RELATIONS,
    SIGNS,
    TRANSPOSES,
    is_capital,
    is_connective,
    is_letter,
    is_number,
    is_words,
    predicate,
    word,
)
from ..lexer.tokens import FAULT, NOTE, SPACE, WORDS, Token, placed, spell
from ..wording import (
    Caveat,
    Tie,
    caveat_in,
    caveat_in_description,
    gives_reason,
    negates,
    quantifier,
    tie_of,
    unknown_words,
)
from .arrows import settle_arrows
from .display import Display, Link, Statement
from .doubts import add_doubts
from .inner import brace_claims, modulus_at, remark_tokens, with_systems
from .remarks import is_margin, is_prose, starts_with_formula
from .ties import (
    bears_on_a_bound_variable,
    is_loosely_joined,
    is_mentioned,
    takes_predicate,
    tie_by_relation,
    tie_by_words,
)

_LOGIC = {
    r"\forall": "for all",
    r"\exists": "there exists",
    r"\nexists": "there exists no",
    r"\neg": "not",
    r"\because": "because",
    r"\lor": "or",
    r"\land": "and",
}
_PAUSES = frozenset((*GAPS, *PUNCTUATION, ":"))
_CLAUSE_ENDS = (r"\quad", ",")
_MODULI = (r"\pmod", r"\mod", r"\bmod")
_OF_INTEREST = _PAUSES.union(ARROWS, RELATIONS, _LOGIC, _MODULI, ("(", "[", "|", r"\to"))
_WORDY = (NOTE, WORDS, r"\mathrm")
_IN_VARIABLES = (r"\propto", r"\uptoconstant", r"\samemaximiser", r"\approx", r"\sim", r"\to")
#: Remarks stand inside one another to this depth.
_DEEPEST_REMARK = 2
_OF_MATRICES = frozenset((MATRIX, r"\lVert", *TRANSPOSES))
_NEGATED_ARROWS = (r"\nRightarrow", r"\nLeftrightarrow")
_NO_ROW = Row([])
_REFERENCE = r"\\eqref\{([^}]*)\}"
_TAG = r"\((\d[\d.]*[a-z]?|\*+|\\star|\\dagger)\)"


def read_display(source: str) -> Display:
    """Lay out displayed or inline mathematics. What cannot be understood shows only when a side is read."""
    try:
        tokens = with_systems(tokens_of(source))
        layout = _Layout(of_matrices=any(token[0] in _OF_MATRICES for token in tokens))
        for number, row in enumerate(rows(tokens)):
            layout.add_row(number, row)
        return Display(tuple(layout.finished()))
    except OWN_FAILURES as error:
        return Display((Statement(0, 0, len(source), tokens=[(FAULT + own_failure(error), 0, len(source), False)]),))


class _Layout:
    def __init__(self, aside: Tie | None = None, depth: int = 0, of_matrices: bool = False) -> None:
        self.depth, self.of_matrices = depth, of_matrices
        self.aside = aside
        """For a remark beside a statement, the tie of those of its own statements that no word ties."""
        self.statements: list[Statement] = []
        self.remarks: dict[Statement, list[Statement]] = {}
        """What is said in brackets, over a relation or in the margin of a statement."""
        self.current: Statement | None = None
        """The statement that takes the next token."""
        self.chain: Statement | None = None
        """The statement that a row starting with a relation continues."""
        self.beside: Statement | None = None
        """Likewise, in a second column."""
        self.stated: list[Statement] = []
        """The statements in the order in which they were begun or continued."""
        self.arrow: str | None = None
        self.lead = ""
        self.labels: tuple[str, ...] = ()
        self.caveat: Caveat | None = None
        """The arrow, words, labels and caveat that wait for the next statement or link."""
        self.unexplained: Statement | None = None
        """A statement after words that are no known connective. They may be one if it has a relation."""
        self.interrupted = False
        """Whether a reason or a qualifier has broken the chain off, so that the next row may go on with its side."""
        self.row = _NO_ROW
        self.number = 0
        self.opening = True
        """Whether the row has shown no mathematics yet."""
        self.in_tag = self.in_last_column = False
        """Whether the row has gone on to words in a column of their own, where reasons are given."""

    @property
    def subject(self) -> Statement | None:
        """The last statement that qualifies no other."""
        while self.stated and self.stated[-1].qualifies:
            self.stated.pop()
        return self.stated[-1] if self.stated else None

    def finished(self) -> list[Statement]:
        """The statements, each followed by the remarks on it."""
        found: list[Statement] = []
        for first, second in pairwise(self.statements):
            if is_loosely_joined(first, second):
                first.caveat = Caveat('it is not clear what a comma or an "and" joins here', denies=True)
        settle_arrows(self.statements)
        add_doubts(self.statements)
        subject = None
        for statement in self.statements:
            subject = subject if statement.qualifies else statement
            remarks = self.remarks.get(statement, ())
            if subject and any(bears_on_a_bound_variable(one, subject) for one in (statement, *remarks)):
                subject.add_caveat(Caveat("a condition on a variable that the formula binds is not understood"))
            if adjective := statement.qualifies and quantifier(statement.lead)[1]:
                statement.add(placed([WORDS + adjective], statement.tokens[-1]))
            for claim in () if self.aside else brace_claims(statement.tokens):
                for part in self._inner(claim, Tie.REASON, statement):
                    part.braced = True
            found += (statement, *self.remarks.get(statement, ()))
        return found

    def add_row(self, number: int, row: Row) -> None:
        self.number, self.row, self.opening, self.in_last_column = number, row, True, self.in_tag
        texts, first = row.texts, row.next(0)
        if self.chain and self.chain.links and self._resumes(texts[first]):
            self.current = self.chain
        if not self._wraps(first):
            self.current = None
        elif texts[first] == self._last() and (texts[first] in BINARY or texts[first] in RELATIONS):
            texts[first] = r"\quad"
        self.interrupted &= not texts[first] or is_words(texts[first])
        resume = 0
        for at, piece in enumerate(row.pieces):
            text = texts[at]
            if at < resume:
                continue
            if text not in _OF_INTEREST and (len(text) < 3 or not text.startswith(_WORDY)):
                self._take(piece)
            elif text in _PAUSES:
                self._pause(at, text)
            elif text.startswith(NOTE):
                self._note(piece[0])
            elif text in ARROWS or (text == r"\to" and self._joins_statements(at)):
                self.arrow, self.current = ARROWS.get(text, "=>"), None
            elif text in _NEGATED_ARROWS:
                self.arrow, self.current, self.caveat = "=>", None, Caveat("a negated arrow is not understood", True)
            elif text in RELATIONS:
                self._relation(at, text)
            elif text in _LOGIC and self._is_logic(at, text):
                self._words(at, _LOGIC[text])
            elif (statement := self.current or self.subject) and (found := modulus_at(row, at, statement)):
                modulus, resume = found
                beside = (one for one in self.statements[-9:] if one.row == number and one.lacks_a_modulus)
                for congruence in dict.fromkeys((statement, *beside)):
                    congruence.add_modulus(Formula(modulus))
            elif is_prose(row, at, self.current, opening=self.opening, first=not self.statements):
                self._words(at, text.removeprefix(WORDS) if is_words(text) else word(text))
            elif text == "|" and not self.aside and is_margin(row, at, self.current):
                margin = [token for piece in row.pieces[at + 1 :] for token in piece if token[0] not in GAPS]
                if any(token[0] in RELATIONS for token in margin):
                    self._inner(margin, Tie.CONDITION, self.subject)
                self._add_reason(spell(token[0] for token in margin))
                break
            elif not (text in ("(", "[") and self._aside(at)):
                self._take(piece)

    def _last(self) -> str:
        return self.current.last if self.current else ""

    def _is_complete(self) -> bool:
        return self.current is not None and self.current.is_complete

    def _resumes(self, first: str) -> bool:
        """Whether a row may go on with the chain's last side, although something else has come between."""
        if self.arrow or self.lead or (self.current and not (self.current.qualifies and self._is_complete())):
            return False
        return first in BINARY or (self.interrupted and not is_words(first))

    def _wraps(self, first: int) -> bool:
        """Whether the row goes on with the side that the row before left off in."""
        row, current = self.row, self.current
        text = row.texts[first]
        if current is None or not text:
            return current is not None
        if text in ARROWS or text in _LOGIC or is_connective(text):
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

    def _is_logic(self, at: int, text: str) -> bool:
        """Whether a sign of logic stands between statements, and not in one."""
        if text == r"\neg":
            return self.row.texts[at + 1] in _LOGIC
        return text not in (r"\lor", r"\land") or self._joins_statements(at)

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
            said = bool(current.links) or current.tie is Tie.FOR_ALL
            ends = said and starts and self._is_complete() and row.has_relation(after, (r"\quad",))
            if said and starts and not ends and self._is_complete() and starts_with_formula(row, at, after):
                ends, self.lead = True, "("
        else:
            current.introduces = text == ":" and (current.qualifies or current.caveat is not None or not current.links)
            if current.introduces and not current.qualifies and self._may_be_ratio(current, after):
                self.caveat = Caveat("a colon here may be a ratio or a division", denies=True)
            if text == "." and self._may_be_product(current, after):
                self.caveat = Caveat("a full stop here may be a product", denies=True)
                current.add_caveat(self.caveat)
            ends = text == "." or not following or current.introduces or self._separates(current, at, after)
        if ends:
            self.current = None
        elif text not in GAPS:
            self._take(row.pieces[at])

    def _may_be_product(self, current: Statement, after: int) -> bool:
        """Whether a full stop has a bare expression on one side, as in `2 . 3 = 6`. A number may label a row."""
        texts = self.row.texts
        goes_on = (is_letter(texts[after]) and not word(texts[after])) or is_number(texts[after]) or texts[after] == "("
        spaced = texts[after - 1] in (*GAPS, SPACE)
        return goes_on and not spaced and not (current.links and self.row.has_relation(after))

    def _may_be_ratio(self, current: Statement, after: int) -> bool:
        """Whether the colon is like that of `6 : 2 = 3`, and unlike that of a label such as `H_0:`."""
        plain = not any(is_capital(text) or is_words(text) or text == "_" for text, _, _, _ in current.tokens)
        plain |= len(current.tokens) == 1 and is_capital(current.last) and is_capital(self.row.texts[after])
        return plain and not current.lead and self.row.texts[self.row.next(after + 1)] in RELATIONS

    def _separates(self, current: Statement, at: int, after: int) -> bool:
        r"""The commas of `X, Y > 0`, `0 < p, q < 1` and `i = 1, \dots, n` separate no statements."""
        row, texts = self.row, self.row.texts
        if is_connective(texts[after]) or texts[after] in _LOGIC or texts[after] in ARROWS:
            return True
        if not current.links:
            listed = texts[after] == r"\dots" or row.is_symbol(after)
            return current.tie is Tie.FOR_ALL and not listed
        if row.has_relation(after, (",",)):
            bounded = current.cuts == [1, 2] and len(current.tokens) == 3 and is_number(current.tokens[0][0])
            return not (bounded and current.links[0].symbol[0] == "<" and texts[after + 1] in ("<", r"\le"))
        if self._last() == r"\dots" or r"\dots" in texts[after : after + 3]:
            return False
        return r"\quad" in texts[at:after] or (is_letter(texts[after]) and row.has_relation(after))

    def _note(self, token: Token) -> None:
        kind, _, text = token[0].removeprefix(NOTE).partition(" ")
        statement = self.current or (self.statements[-1] if self.statements else None)
        if kind == "label":
            if statement is None or (self.opening and self.row.texts[self.row.next(0)]):
                self.labels += (text,)
            else:
                (self.chain if self.chain and statement.qualifies else statement).add_labels((text,))
        elif kind in ("remark", "between") and not self.aside:
            self._inner(remark_tokens(text, token), Tie.CONDITION, self.subject, prose=kind == "between", in_note=True)
        elif kind == "mark":
            caveat = Caveat(f"the mark {text} on this relation is not understood", denies=True)
            if self.arrow or not (statement and statement.links):
                self.caveat = caveat
            else:
                statement.links[-1].caveat = caveat
        elif kind in ("over", "reference") and statement and statement.links and not (self.arrow or self.opening):
            link = statement.links[-1]
            link.references += (text,) if kind == "reference" else tuple(re.findall(_REFERENCE, text))
            if kind == "over":
                link.over = re.sub(_REFERENCE, "", text).strip(" ,")
                link.reason = text if len(link.over.replace(".", "")) > 3 else link.reason
                if (unknown := caveat_in(link.over)) and unknown.narrows and len(link.over) > 3:
                    link.caveat = link.caveat or unknown

    def _relation(self, at: int, text: str) -> None:
        texts, piece = self.row.texts, self.row.pieces[at]
        second_column = texts[max(at - 2, 0) : at] == ["&", "&"] and not self.opening and self._is_complete()
        if second_column and self.beside and self.chain and self.current is self.chain and self.chain.links:
            self.current = self.beside
        elif self.current is None and not self.arrow:
            self.current = self.chain if self.opening or self.statements[-1:] == [self.chain] else None
            self.caveat, self.lead = self.caveat or caveat_in(self.lead), ""
        statement = self.current or self._begin(piece[0])
        if not statement.links:
            self._settle_tie(statement, at)
        link = Link(RELATIONS[text], piece[0][1], piece[0][2], self.number, caveat=self.caveat)
        statement.add_link(link, piece)
        if link.variables and text == r"\equiv":
            link.symbol = "congruent"
        elif link.variables and text not in _IN_VARIABLES:
            link.caveat = Caveat("the subscript on this relation is not understood", denies=True)
        elif text == r"\equiv" and statement.links[-2:-1] and statement.links[-2].symbol == "congruent":
            link.symbol, link.variables = "congruent", statement.links[-2].variables
        statement.add_labels(self.labels)
        self.stated.append(statement)
        self.labels, self.caveat, self.opening = (), None, False

    def _settle_tie(self, statement: Statement, at: int) -> None:
        if statement is self.unexplained or (statement.tie is Tie.REASON and negates(statement.lead)):
            statement.caveat = unknown_words(statement.lead)
        if statement is self.statements[-1]:
            statement.tie = tie_by_relation(self.statements, self.chain, self.row.texts[at : at + 9], self.number)
        if statement.qualifies and self.chain is statement:
            self.chain = self.subject or statement

    def _words(self, at: int, words: str) -> None:
        row, current = self.row, self.current
        self.in_last_column |= not self.opening and "&" in row.texts[max(at - 2, 0) : at]
        following = row.texts[row.next(at + 1)]
        before = current or (self.statements[-1] if self.statements else None)
        if current and is_mentioned(current) and not predicate(row.texts[at]) and any(map(str.isalpha, words)):
            if all(is_letter(token[0]) or token[0] == "," for token in current.tokens):
                current.caveat = current.caveat or caveat_in_description(words, in_reason=current.tie is not Tie.WHERE)
            current.tie = Tie.REASON
        if before and (tag := re.fullmatch(_TAG, words.strip(" ,:"))):
            before.add_labels((tag[1],))
        elif current and (name := predicate(row.texts[at])) and takes_predicate(current):
            current.trail = words
            if name != "independent" or not current.links:
                current.add(row.pieces[at])
            if not current.links and (current.tie is Tie.WHERE or current is not self.chain or self.aside):
                current.tie = current.tie if current.qualifies else Tie.CONDITION
        elif words.endswith((")", "]")) and current and not current.qualifies and following in BINARY:
            self._plain_words(words, before)
            self.current = current
            return
        elif following in ("", *PUNCTUATION) and not (words.endswith(":") or tie_of(words) not in (None, Tie.REASON)):
            self._plain_words(f"{self.lead} {words}".strip(), before)
            self.lead = ""
        else:
            self.lead = f"{self.lead} {words}".strip()[-1000:]
            if tie_of(words) in (None, Tie.REASON) and not (self.opening and following):
                self._add_reason(words.strip(" ,:"))
        self.current = None

    def _plain_words(self, words: str, before: Statement | None) -> None:
        """Words that no statement follows."""
        if before:
            before.trail = words.strip(" ,:")
        caveat = caveat_in(words, in_reason=self._is_in_reason() or self.in_last_column, of_matrices=self.of_matrices)
        if before and before is self.current and before.links and before.qualifies and before.tie is not Tie.REASON:
            caveat = caveat or (None if gives_reason(words) or not words[0].isalpha() else unknown_words(words))
        if self.subject and self.subject.arrow:  # what is done to both sides may take the premise for an identity
            caveat = caveat or unknown_words(words)._replace(narrows=True)
        if caveat:
            self._warn(caveat)
            self.caveat = caveat if self.opening or self.subject is None else None
        self._add_reason(words.strip(" ,:"))

    def _is_in_reason(self) -> bool:
        last = self.statements[-1] if self.statements else None
        return bool(last and last.tie is Tie.REASON and last.row == self.number)

    def _warn(self, caveat: Caveat) -> None:
        last = self.statements[-1] if self.statements else None
        for statement in filter(None, (self.subject, last if last and last.qualifies else None)):
            statement.add_caveat(caveat)

    def _add_reason(self, words: str) -> None:
        if self.chain and self.chain.links and len(self.chain.links[-1].reason) < 1000:
            link = self.chain.links[-1]
            link.reason = f"{link.reason} {words}".strip()
            link.references += tuple(re.findall(_REFERENCE, words))
        self.interrupted |= self.current is not None and self.current is self.chain
        self.current = None

    def _aside(self, at: int) -> bool:
        r"""Take a bracket that stands apart and holds a tag, words or a condition: `\quad (x > 0)`."""
        row, piece = self.row, self.row.pieces[at]
        if (
            self.depth > _DEEPEST_REMARK
            or self.opening
            or piece[-1][0] not in ")]"
            or (self.current and not self._is_complete())
        ):
            return False
        following = row.texts[row.next(at + 1)]
        last = following in ("", *PUNCTUATION) or is_connective(following)
        prose = len(piece) > 2 and is_connective(piece[1][0])
        if (self.lead or self.arrow) and not prose:
            return False
        if not prose and not (last and row.texts[at - 1] in (*GAPS, SPACE, ",")):
            return False
        if self.statements and (tag := re.fullmatch(_TAG, spell(token[0] for token in piece))):
            self.statements[-1].add_labels((tag[1],))
            return True
        inside = rows(piece[1:-1])[0]
        final = [SPACE, *inside.texts[: len(inside.pieces)]][-2:]
        worded = any(map(is_words, inside.texts)) or (final[0] == SPACE and len(word(final[-1])) > 1)
        if not worded and RELATIONS.keys().isdisjoint(inside.texts) and _LOGIC.keys().isdisjoint(inside.texts):
            return False
        current = self.current
        self._inner(piece[1:-1], Tie.CONDITION, self.subject)
        self._add_reason(" ".join(filter(None, map(word, inside.texts))) if worded else "")
        self.current = None if last else current
        return True

    def _inner(
        self, tokens: list[Token], tie: Tie, owner: Statement | None, prose: bool = False, in_note: bool = False
    ) -> list[Statement]:
        """Lay out a remark on a statement. Of whole sentences of `prose`, only a denial bears on the next link."""
        inner = _Layout(aside=Tie.REASON if prose else tie, depth=self.depth + 1, of_matrices=self.of_matrices)
        inner.in_tag = in_note
        for row in rows(tokens):
            inner.add_row(self.number, row)
        found = inner.finished()
        single = word(tokens[0][0]) if len(tokens) == 1 else ""
        caveats = [
            inner.caveat,
            caveat_in(inner.lead or single, in_reason=in_note, of_matrices=self.of_matrices),
            *(statement.caveat for statement in found),
        ]
        if prose:
            caveats = [caveat for caveat in caveats if caveat and caveat.denies]
            found = [statement for statement in found if statement.links]
            for statement in found:
                statement.tie, statement.caveat, statement.in_sentence = Tie.REASON, None, True
        if caveat := next(filter(None, caveats), None):
            if self.arrow or not owner or (prose and self.opening):
                self.caveat = caveat
            else:
                owner.add_caveat(caveat)
        if owner := owner or self.current:
            self.remarks.setdefault(owner, []).extend(found)
        else:
            self.statements += found
        return found

    def _begin(self, token: Token) -> Statement:
        lead, in_reason = self.lead, self._is_in_reason()
        tie = tie_by_words(lead, opening=self.opening, in_reason=in_reason, aside=self.aside)
        label = self.opening and (not self.subject or not lead[:1].islower() or lead.endswith(":"))
        if (tie is None and label and not self.aside) or (tie and self.arrow and not (self.aside and lead)):
            tie = Tie.NEW
        statement = Statement(self.number, token[1], token[2], self.arrow, lead.strip(" ,:"), tie or Tie.REASON)
        statement.labels, self.unexplained = self.labels, None if tie else statement
        statement.caveat = self.caveat or caveat_in(
            lead, leading=True, in_reason=in_reason or self.in_last_column, of_matrices=self.of_matrices
        )
        if token[0] == "+" and self.subject and (lead or not self.opening):
            statement.caveat = Caveat("words or a full stop stand in the middle of a sum", denies=True)
        if statement.caveat and not (self.caveat or label):
            self._warn(statement.caveat)
        statement.caveat = statement.caveat or self._lasting_caveat()
        self._adopt(statement)
        self.current, self.arrow, self.lead, self.labels, self.caveat = statement, None, "", (), None
        return statement

    def _lasting_caveat(self) -> Caveat | None:
        """Words that are not understood may govern the rest of their row, and a quantifier all that follows."""
        last = self.statements[-1] if self.statements else None
        return last.caveat if last and (last.row == self.number or (last.introduces and not last.qualifies)) else None

    def _adopt(self, statement: Statement) -> None:
        chain, last = self.chain, self.statements[-1] if self.statements else None
        self.statements.append(statement)
        if statement.qualifies:
            self.interrupted |= not self.opening
            self.chain = chain or statement
            return
        self.stated.append(statement)
        introduced = statement.tie is Tie.SO or (last is not None and last.introduces)
        if statement.arrow or self.opening or introduced or chain is None or chain.qualifies or not chain.links:
            self.chain = statement
        elif not statement.lead:
            self.beside = statement

    def _take(self, piece: list[Token]) -> None:
        (self.current or self._begin(piece[0])).add(piece)
        self.opening = False
